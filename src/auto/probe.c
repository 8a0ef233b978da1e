/* The skeleton of one iteration stands before the loop. It sets only scalars that each iteration
 * sets before it reads them, so the loop does not notice. */
#include "auto/probe.h"

#include "analysis/effects.h"
#include "auto/probe/skeleton.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "partition/partition.h"

static Stmt **skeleton_of_iteration(Prober *prober, Stmt *loop)
{
    Unit *unit = prober->unit;
    Scope scope = {prober, unit, prober->arrays, .tainted = VECTOR(Symbol *, loop->target->symbol)};
    Flow *flow = flow_of_stmts(STMTS(loop));
    Symbol **written = effects_written(loop->body);
    FOR_EACH (variable, written)
        if (variable->dimensions || flow_needed_across(flow, loop, variable))
            arrput(scope.tainted, variable);
    /* As a loop of one iteration, so that CYCLE keeps its meaning. */
    Stmt *once = clone_stmts(unit, STMTS(loop))[0];
    once->target = build_symbol(build_variable(unit, "once", type_integer(4)));
    once->first = build_integer(1);
    once->last = build_integer(1);
    once->step = NULL;
    return skeleton_of(&scope, STMTS(once));
}

static int long_dimensions(Symbol *array)
{
    return COUNT(array->dimensions) -
           __builtin_popcount(constant_short_dimensions(build_symbol(array)));
}

bool probe_is_possible(Program *program, Unit *unit, Stmt *loop, Symbol *array)
{
    int64_t bytes = 0;
    if (unit->is_pure || unit->is_recursive || loop->step || !partition_can_wrap(array) ||
        !constant_type_bytes(array->type, &bytes) || array->mapping ||
        (array->attributes & ATTR_OPTIONAL) || !effects_expr_is_local(loop->first) ||
        !effects_expr_is_local(loop->last))
        return false;
    Prober prober = {program, unit, VECTOR(Symbol *, array), .is_trial = true,
                     .filling_depth = 1 + long_dimensions(array)};
    int symbol_count = COUNT(unit->symbols);
    skeleton_of_iteration(&prober, loop);
    TRUNCATE(unit->symbols, symbol_count);
    return !prober.has_failed;
}

typedef struct {
    const Prober *prober;
    Flow *flow;
    Expr **key;
    bool is_too_long;
} Keying;

static bool has_constant_subscripts(const Expr *designator)
{
    for (int i = 1; i < COUNT(designator->operands); i++)
        if (!constant_is_known(designator->operands[i]))
            return false;
    return !designator->operands || has_constant_subscripts(designator->operands[0]);
}

static bool add_input(Expr **slot, void *context)
{
    Keying *keying = context;
    const Expr *expr = *slot;
    Symbol *variable = expr_variable(expr);
    if (!variable || CONTAINS(keying->prober->arrays, variable) ||
        (keying->flow && !variable->dimensions && !flow_needed_at_start(keying->flow, variable)))
        return true;
    keying->is_too_long |=
        expr->rank > 0 || expr->type.base != TYPE_INTEGER || !has_constant_subscripts(expr);
    exprs_add_once(&keying->key, copy_expr(expr));
    return false;
}

/* The values that the outcome depends on. False if they are more than some integers. */
static bool find_key(const Prober *prober, Stmt **skeleton, Expr ***key)
{
    Keying keying = {.prober = prober};
    FOR_INDEX (i, prober->inputs) {
        keying.is_too_long |= !prober->inputs[i];
        walk_expr(&prober->inputs[i], add_input, &keying);
    }
    keying.flow = flow_of_stmts(skeleton);
    walk_all_exprs(skeleton, add_input, &keying);
    FOR_EACH (array, prober->arrays)
        APPEND_ALL(keying.key, build_all_bounds(prober->program, array));
    *key = keying.is_too_long ? NULL : keying.key;
    return !keying.is_too_long;
}

Expr *probe_build(Program *program, Unit *unit, Stmt *loop, Expr **names, Stmt ***out)
{
    Symbol **arrays = NULL;
    FOR_EACH (name, names)
        arrput(arrays, name->symbol);
    Position at = loop->at;
    Prober prober = {.program = program, .unit = unit, .arrays = arrays};
    Stmt **skeleton = skeleton_of_iteration(&prober, loop);
    Expr **key = NULL;
    bool can_keep = find_key(&prober, skeleton, &key);
    FOR_EACH (array, arrays) {
        Expr *whole = build_symbol(array);
        arrins(
            skeleton, 0,
            runtime_call(program, at, "probe_array", EXPRS(whole, runtime_bytes(program, whole))));
    }
    Symbol *probe = runtime_state(program, unit, "probe", at);
    Expr *is_new = runtime_function(program, "probe", type_logical(),
                                    EXPRS(build_symbol(probe), build_index_array(key),
                                          build_integer(can_keep ? COUNT(key) : -1)));
    Symbol *passed = build_variable(unit, "is_private", type_logical());
    Expr *outcome =
        runtime_function(program, "probe_passed", type_logical(), EXPRS(build_symbol(probe)));
    Expr *runs = build_binary(OP_LE, copy_expr(loop->first), copy_expr(loop->last));
    arrput(*out, build_assign(at, build_symbol(passed), build_logical(true)));
    arrput(*out, build_if(at, runs,
                          STMTS(build_if(at, is_new, skeleton, NULL),
                                build_assign(at, build_symbol(passed), outcome)),
                          NULL));
    return build_symbol(passed);
}
