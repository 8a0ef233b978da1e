/* Loops, and the jumps out of constructs. A DO loop's bounds are evaluated once, and its variable
 * ends one step past the last iteration. */
#include <inttypes.h>

#include "emit/c/printer.h"

void c_open_construct(Printer *printer, const Stmt *stmt)
{
    arrput(printer->function->constructs, NEW(Construct, .stmt = stmt));
}

void c_close_construct(Printer *printer)
{
    const Construct *construct = arrpop(printer->function->constructs);
    if (construct->exit)
        c_line(printer, "%s:;", construct->exit);
}

void c_leave(Printer *printer, const Stmt *jump)
{
    Construct **constructs = printer->function->constructs;
    bool exits = jump->kind == STMT_EXIT, is_nearest = true;
    for (int i = COUNT(constructs) - 1; i >= 0; i--) {
        Construct *construct = constructs[i];
        bool is_loop = stmt_is_loop(construct->stmt);
        if (jump->construct ? construct->stmt->construct != jump->construct : !is_loop) {
            is_nearest &= !is_loop && !(exits && construct->stmt->kind == STMT_SELECT);
            continue;
        }
        Code *label = exits ? &construct->exit : &construct->cycle;
        if (is_nearest && is_loop) {
            c_line(printer, exits ? "break;" : "continue;");
            return;
        }
        if (!*label)
            *label = c_local_name(printer, exits ? "exit" : "cycle");
        c_line(printer, "goto %s;", *label);
        return;
    }
}

static Code lanes_of(Printer *printer, const Stmt *loop)
{
    static const char *const operators[][2] = {{"iand", "&"},   {"ior", "|"},   {"ieor", "^"},
                                               {".and.", "&&"}, {".or.", "||"}, {".neqv.", "^"}};
    Code *words = CODES(loop->is_simd ? "omp simd" : "omp simd safelen(1) simdlen(1)");
    for (int i = 0; loop->is_simd && i < COUNT(loop->lanes); i++) {
        const Expr *lane = loop->lanes[i];
        Code name = c_home(printer, lane->symbol)->name, symbol = lane->keyword;
        for (int k = 0; k < LENGTH_OF(operators); k++)
            if (name_is(lane->keyword, operators[k][0]))
                symbol = operators[k][1];
        arrput(words, symbol ? pool_format("reduction(%s: %s)", symbol, name)
                             : pool_format("private(%s)", name));
    }
    return c_join(words, " ");
}

/* Loops that nest may have indices of the same name in Fortran, but not in C. */
static Code helper_of(Printer *printer, const Stmt *loop, const char *role, Code type)
{
    Code index = c_home(printer, loop->target->symbol)->name;
    return c_helper(printer, pool_format("%s_%s", index, role), type, "0");
}

/* The value as it is now, in a variable unless it is a constant. */
static Code fixed(Printer *printer, const Stmt *loop, const Expr *value, const char *role)
{
    Type type = loop->target->type;
    if (constant_is_known(value))
        return c_term(printer, value);
    Code name = helper_of(printer, loop, role, c_type(printer, type));
    c_store(printer, name,
            value->type.base == TYPE_INTEGER ? c_settled(printer, value)
                                             : c_converted(printer, value, type));
    return name;
}

static void begin_counted(Printer *printer, const Stmt *loop, Code index, Code last)
{
    Type type = loop->target->type;
    Code step = loop->step ? fixed(printer, loop, loop->step, "step") : "1";
    Code trips = helper_of(printer, loop, "trips", "int64_t");
    c_assign(printer, loop->target, loop->first);
    c_store(printer, trips,
            type.base == TYPE_INTEGER
                ? c_call_text("hpfc_trips", CODES(index, last, step))
                : pool_format("(int64_t)((%s - %s) / %s) + ((%s - %s) / %s >= 0)", last, index,
                              step, last, index, step));
    c_line(printer, "for (; %s > 0; %s--, %s += %s) {", trips, trips, index, step);
}

static void begin_do(Printer *printer, const Stmt *loop)
{
    int64_t step = 1;
    Code index = c_lvalue(printer, loop->target), last = fixed(printer, loop, loop->last, "last");
    if (loop->target->type.base != TYPE_INTEGER ||
        (loop->step && !constant_integer(loop->step, &step))) {
        begin_counted(printer, loop, index, last);
        return;
    }
    Code first = loop->first->type.base == TYPE_INTEGER
                     ? c_settled(printer, loop->first)
                     : c_converted(printer, loop->first, loop->target->type);
    bool goes_on = expr_equal(loop->first, loop->target);
    if (!goes_on && (loop->is_simd || loop->is_scalar))
        c_plain_line(printer, pool_format("HPFC_LOOP(%s)", lanes_of(printer, loop)));
    Code advance = step == 1 || step == -1
                       ? pool_format("%s%s", index, step > 0 ? "++" : "--")
                       : pool_format("%s %c= %" PRIu64, index, step > 0 ? '+' : '-',
                                     step > 0 ? (uint64_t)step : -(uint64_t)step);
    Code start = goes_on ? "" : pool_format("%s = %s", c_bare(index), first);
    c_line(printer, "for (%s; %s %s %s; %s) {", start, c_bare(index), step > 0 ? "<=" : ">=", last,
           advance);
}

void c_loop(Printer *printer, const Stmt *loop)
{
    if (loop->kind == STMT_DO)
        begin_do(printer, loop);
    else if (loop->condition)
        c_line(printer, "while (%s) {", c_settled(printer, loop->condition));
    else
        c_line(printer, "for (;;) {");
    c_open_construct(printer, loop);
    c_block(printer, loop->body);
    const Construct *construct = arrlast(printer->function->constructs);
    if (construct->cycle)
        c_line(printer, "%s:;", construct->cycle);
    c_line(printer, "}");
    c_close_construct(printer);
}
