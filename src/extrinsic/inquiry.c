/* The inquiries of HPF_LIBRARY and HPF_LOCAL_LIBRARY. Each result is the runtime's answer to one
 * question of include/hpfc/extrinsic.h, whose name follows from the routine's and the argument's.
 */
#include <string.h>

#include "extrinsic/extrinsic.h"
#include "ir/build.h"
#include "ir/intrinsic_table.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"

typedef struct {
    Program *program;
    Unit *unit;
    bool found;
} Asking;

static bool belongs_to(const Expr *expr, const char *module)
{
    return expr && intrinsic_is_inquiry(expr) && name_is(intrinsic_of(expr)->module, module);
}

static bool is_local_inquiry(const Expr *expr)
{
    return belongs_to(expr, "hpf_local_library");
}

typedef struct {
    const Unit *procedure;
    const char *names; /* null for all */
    bool found;
} Quest;

static bool find_question(Expr **slot, void *context)
{
    Quest *quest = context;
    const Expr *call = *slot;
    if (is_local_inquiry(call) && call->operands && expr_variable(call->operands[0]))
        quest->found |= expr_variable(call->operands[0])->owner == quest->procedure &&
                        (!quest->names || name_among(call->name, quest->names));
    return true;
}

static bool asks(Unit *procedure, const char *names)
{
    Quest quest = {procedure, names, false};
    Unit **units = walk_units_from(VECTOR(Unit *, procedure));
    FOR_EACH (unit, units) {
        walk_all_exprs(unit->body, find_question, &quest);
        FOR_EACH (symbol, unit->symbols)
            walk_declaration(symbol, find_question, &quest);
    }
    return quest.found;
}

bool extrinsic_asks(Unit *procedure)
{
    return asks(procedure, NULL);
}

bool extrinsic_asks_bounds(Unit *procedure)
{
    return asks(procedure, "global_lbound global_ubound");
}

/* The parts of a question */

static Expr *lent_array(Program *program, const Expr *call)
{
    const Expr *array = call->operands[0];
    int position =
        array->kind == EXPR_SYMBOL ? POSITION_OF(array->symbol->owner->dummies, array->symbol) : -1;
    if (position < 0)
        diagnostic_error(array->at,
                         "argument 'array' of '%s' must be a dummy argument of a local procedure",
                         call->name);
    return runtime_function(program, "lent", runtime_pointer_type(program),
                            EXPRS(build_integer(position + 1)));
}

/* Of an ordinary array only the bounds matter, so a template stands for it. */
static Expr *global_array(const Asking *asking, const Expr *array, Wrapping *wrapping)
{
    Program *program = asking->program;
    if (layout_of_section(array))
        return arguments_handle(&(Lowering){.program = program, .unit = asking->unit}, array,
                                wrapping);
    if (expr_mentions_mapped(array))
        diagnostic_error(array->at, "only a whole array or a section has a mapping to ask for");
    Expr **bounds = NULL, **halo = NULL;
    for (int d = 0; d < array->rank || d == 0; d++) {
        Expr **question = EXPRS(copy_expr(array), build_integer(d + 1));
        APPEND_ALL(halo, EXPRS(build_integer(0), build_integer(0)));
        if (d < array->rank)
            APPEND_ALL(bounds, EXPRS(intrinsic_call(program, "lbound", copy_exprs(question)),
                                     intrinsic_call(program, "ubound", question)));
    }
    Type pointer = runtime_pointer_type(program);
    Symbol *template = build_variable(asking->unit, "template", pointer);
    Expr **arguments = EXPRS(runtime_text(program, ""), build_integer(array->rank),
                             build_index_array(bounds ? bounds : copy_exprs(halo)),
                             build_index_array(halo), build_integer_of_kind(-1, INDEX_KIND));
    arrput(wrapping->before, build_assign(wrapping->at, build_symbol(template),
                                          runtime_function(program, "new", pointer, arguments)));
    arrput(wrapping->after,
           runtime_call(program, wrapping->at, "free", EXPRS(build_symbol(template))));
    return build_symbol(template);
}

static Expr *given_of(Program *program, const Expr *call)
{
    const Expr *dim = intrinsic_argument(call, "dim"), *proc = intrinsic_argument(call, "proc");
    if (call->type.base == TYPE_NONE && is_local_inquiry(call) && !intrinsic_defines(call, 1))
        return build_index_array(EXPRS(copy_plain(call->operands[1])));
    return build_index_array(EXPRS(dim ? copy_plain(dim) : runtime_constant(program, "absent"),
                                   proc ? copy_plain(proc) : runtime_constant(program, "absent")));
}

/* HPF_TEMPLATE and GLOBAL_TEMPLATE ask the same, and so on. A subgrid is its own embedding. */
static Expr *question_of(Program *program, const Expr *call, int operand)
{
    Name routine = call->name, keyword = intrinsic_keyword(call, operand);
    if (!is_local_inquiry(call) ||
        name_among(routine, "global_alignment global_template global_distribution"))
        routine = strchr(routine, '_') + 1;
    if (name_among(keyword, "lb_embed ub_embed"))
        keyword = pool_string(keyword, strlen("lb"));
    return runtime_constant(program, pool_format("%s_%s", routine, keyword));
}

/* What the directives alone tell */

static const Symbol *ultimate_target(const Symbol *array)
{
    while (array->mapping && array->mapping->target)
        array = array->mapping->target;
    return array;
}

static int count_aligned(const Program *program, const Symbol *target)
{
    int count = 0;
    Unit **units = walk_units(program);
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols)
            count += symbol->kind == SYMBOL_VARIABLE && ultimate_target(symbol) == target &&
                     (symbol == target || !(symbol->attributes & ATTR_GENERATED));
    return count;
}

static Expr *declared_answer(const Program *program, const Expr *call, Name keyword)
{
    const Symbol *array = expr_variable(call->operands[0]);
    const Symbol *target = array && !is_local_inquiry(call) ? ultimate_target(array) : NULL;
    if (name_is(keyword, "number_aligned"))
        return build_integer(target ? count_aligned(program, target) : 1);
    const Symbol *subject = name_is(call->name, "hpf_alignment") ? array : target;
    return build_logical(subject && (subject->attributes & ATTR_DYNAMIC));
}

/* Calls */

static Stmt *reply(Program *program, const Stmt *stmt, int operand, const Expr *array)
{
    const Expr *call = stmt->value;
    Expr *result = copy_plain(call->operands[operand]);
    Name keyword = intrinsic_keyword(call, operand);
    if (name_among(keyword, "number_aligned dynamic"))
        return build_assign(stmt->at, result, declared_answer(program, call, keyword));
    Expr *room =
        result->rank ? intrinsic_call(program, "size", EXPRS(copy_expr(result))) : build_integer(1);
    return runtime_call(program, stmt->at, "reply",
                        EXPRS(copy_expr(array), question_of(program, call, operand),
                              given_of(program, call), result,
                              runtime_element_bytes(program, result), build_index(program, room)));
}

static void lower_subroutine(Stmt *stmt, Stmt ***out, void *context)
{
    Asking *asking = context;
    Program *program = asking->program;
    const Expr *call = stmt->kind == STMT_CALL ? stmt->value : NULL;
    if (!is_local_inquiry(call) && !belongs_to(call, "hpf_library")) {
        arrput(*out, stmt);
        return;
    }
    asking->found = true;
    Wrapping wrapping = {.at = stmt->at};
    const Expr *array = is_local_inquiry(call)
                            ? lent_array(program, call)
                            : global_array(asking, copy_plain(call->operands[0]), &wrapping);
    APPEND_ALL(*out, wrapping.before);
    FOR_INDEX (i, call->operands) {
        const Expr *result = call->operands[i];
        if (!result || !intrinsic_defines(call, i))
            continue;
        Stmt *answer = reply(program, stmt, i, array);
        if (expr_may_be_absent(result))
            answer = build_if_so(program, stmt->at, "present", copy_plain(result), STMTS(answer));
        arrput(*out, answer);
    }
    APPEND_ALL(*out, wrapping.after);
}

static bool lower_function(Expr **slot, void *context)
{
    Asking *asking = context;
    Program *program = asking->program;
    const Expr *call = *slot;
    if (!is_local_inquiry(call))
        return true;
    asking->found = true;
    Expr *value = name_is(call->name, "my_processor")
                      ? runtime_function(program, "rank", type_integer(4), NULL)
                      : runtime_function(
                            program, call->rank ? "answers" : "answer", type_integer(INDEX_KIND),
                            EXPRS(lent_array(program, call), runtime_constant(program, call->name),
                                  given_of(program, call)));
    value->rank = call->rank;
    *slot = build_converted(program, value, call->type.kind);
    (*slot)->keyword = call->keyword;
    return true;
}

bool extrinsic_may_see_layouts(const Program *program)
{
    Unit **units = walk_units(program);
    FOR_EACH (unit, units) {
        Expr **exprs = walk_flat_exprs(unit->body);
        FOR_EACH (expr, exprs)
            if (belongs_to(expr, "hpf_library") && expr->type.base == TYPE_NONE)
                return true;
        if (unit->is_gate)
            return true;
    }
    return false;
}

bool extrinsic_lower_inquiries(Program *program, Unit *unit)
{
    Asking asking = {program, unit, false};
    unit->body = walk_rewrite(unit->body, lower_subroutine, &asking);
    walk_all_exprs(unit->body, lower_function, &asking);
    Symbol **symbols = walk_symbols(unit);
    FOR_EACH (symbol, symbols)
        walk_declaration(symbol, lower_function, &asking);
    return asking.found;
}
