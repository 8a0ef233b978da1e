/* Directives never change results, so a tree without them means the same. */
#include "normalize/hpf.h"

#include "ir/build.h"
#include "ir/directive.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"

static void advise(Stmt *loop, const Advice *on)
{
    Advice *advice =
        loop->advice ? pool_copy(loop->advice, sizeof *advice) : NEW(Advice, .at = on->at);
    Expr **fresh = copy_exprs(advice->fresh);
    APPEND_ALL(fresh, on->fresh);
    advice->fresh = fresh;
    advice->home = advice->home ? advice->home : on->home;
    loop->advice = advice;
}

static Stmt **without_on_blocks(Stmt **stmts, Stmt *loop)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        Stmt *innermost = stmt->kind == STMT_DO ? stmt : loop;
        if (stmt->kind == STMT_ON && stmt->advice && loop)
            advise(loop, stmt->advice);
        stmt->body = without_on_blocks(stmt->body, innermost);
        stmt->otherwise = without_on_blocks(stmt->otherwise, innermost);
        if (stmt->kind == STMT_ON)
            APPEND_ALL(out, stmt->body);
        else
            arrput(out, stmt);
    }
    return out;
}

void normalize_on_blocks(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        unit->body = without_on_blocks(unit->body, NULL);
}

/* The bits of a two's complement integer, less its sign. */
static Expr *ilen_of(const Program *program, const Expr *value)
{
    Expr *flipped = intrinsic_call(program, "not", EXPRS(copy_expr(value)));
    Expr *magnitude = intrinsic_call(program, "max", EXPRS(copy_expr(value), flipped));
    Expr *zeros = intrinsic_call(program, "leadz", EXPRS(magnitude));
    return build_binary(OP_SUBTRACT, build_integer(8L * value->type.kind), zeros);
}

static bool spell_intrinsic(Expr **slot, void *context)
{
    const Translation *translation = context;
    Program *program = translation->program;
    const Expr *call = *slot;
    if (!expr_is_intrinsic(call, "number_of_processors processors_shape ilen"))
        return true;
    Expr *value = NULL;
    if (name_is(call->name, "ilen"))
        value = ilen_of(program, call->operands[0]);
    else if (translation->options.serial)
        value = build_integer(1);
    else
        value = runtime_function(program, "processors", type_integer(4), NULL);
    value = build_converted(program, value, call->type.kind);
    if (name_is(call->name, "processors_shape"))
        value = build_array(call->type, EXPRS(value));
    value->keyword = call->keyword;
    *slot = value;
    return true;
}

static void drop_directive(Stmt *stmt, Stmt ***out, void *unused)
{
    (void)unused;
    stmt->advice = NULL;
    if (stmt->kind != STMT_REMAP)
        arrput(*out, stmt);
}

void normalize_away_hpf(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units) {
        unit->body = walk_rewrite(unit->body, drop_directive, NULL);
        walk_all_exprs(unit->body, spell_intrinsic, translation);
        Symbol **symbols = walk_symbols(unit);
        FOR_EACH (symbol, symbols) {
            symbol->mapping = NULL;
            walk_declaration(symbol, spell_intrinsic, translation);
            if (symbol->interface && symbol->interface->is_interface)
                arrput(units, symbol->interface);
        }
        for (int i = COUNT(unit->symbols) - 1; i >= 0; i--)
            if (unit->symbols[i]->kind == SYMBOL_TEMPLATE ||
                unit->symbols[i]->kind == SYMBOL_PROCESSORS)
                arrdel(unit->symbols, i);
    }
}
