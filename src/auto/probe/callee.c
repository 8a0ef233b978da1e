/* A skeleton of a procedure is a subroutine with just its probed and its steady dummies. */
#include "analysis/effects.h"
#include "analysis/usage.h"
#include "auto/probe/skeleton.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/walk.h"
#include "mapping/versions.h"

typedef enum { GIVEN_TAINTED = 't', GIVEN_STEADY = 's', GIVEN_PROBED = 'p' } Given;

static Given given_by(const Scope *caller, const Expr *call, int operand)
{
    Expr *actual = operand < COUNT(call->operands) ? call->operands[operand] : NULL;
    const Symbol *dummy = usage_dummy(call, operand);
    if (!actual || !dummy || dummy->kind != SYMBOL_VARIABLE)
        return GIVEN_TAINTED;
    if (dummy->dimensions && CONTAINS(caller->probed, expr_variable(actual)))
        return GIVEN_PROBED;
    return skeleton_is_steady(caller, actual) && actual->type.base != TYPE_CHARACTER &&
                   !effects_call_defines(call, operand)
               ? GIVEN_STEADY
               : GIVEN_TAINTED;
}

static bool has_steady_declaration(const Scope *scope, Symbol *variable)
{
    Use *uses = usage_of_declaration(variable);
    FOR_EACH (use, uses)
        if (!skeleton_is_steady(scope, use.designator))
            return false;
    return true;
}

/* A variable whose bounds are tainted cannot even be declared. */
static void keep_declarable(Scope *scope)
{
    Unit *unit = scope->unit;
    Symbol **kept = NULL;
    FOR_EACH (symbol, unit->symbols) {
        bool is_dropped_dummy =
            (symbol->attributes & (ATTR_DUMMY | ATTR_RESULT)) && !CONTAINS(unit->dummies, symbol);
        bool is_declarable =
            symbol->kind != SYMBOL_VARIABLE || has_steady_declaration(scope, symbol);
        if (!is_dropped_dummy && is_declarable && symbol->kind != SYMBOL_STATEMENT_FUNCTION)
            arrput(kept, symbol);
        scope->prober->has_failed |= !is_declarable && CONTAINS(unit->dummies, symbol);
        symbol->mapping = NULL;
        if (CONTAINS(scope->probed, symbol))
            symbol->attributes &= ~(unsigned)(ATTR_IN | ATTR_OUT);
    }
    unit->symbols = kept;
}

static void add_probed_globals(Scope *scope)
{
    Prober *prober = scope->prober;
    Expr **exprs = walk_flat_exprs(scope->unit->body);
    FOR_EACH (expr, exprs) {
        Symbol *variable = expr->kind == EXPR_SYMBOL ? expr_variable(expr) : NULL;
        if (!variable || !effects_touch(prober->arrays, variable))
            continue;
        Symbol *known_as = globals_name_in(prober->unit, variable);
        prober->has_failed |= !known_as;
        if (CONTAINS(prober->arrays, known_as))
            ADD_ONCE(scope->probed, variable);
    }
}

/* A dropped dummy that the skeleton sets before it uses it, such as a DO variable, is tainted all
 * the same, and so never appears in it. */
static void reduce_to_skeleton(Prober *prober, Unit *unit, const char *givens, bool is_in_doubt)
{
    Scope scope = {prober, unit, .is_in_doubt = is_in_doubt};
    Symbol **dummies = NULL;
    FOR_INDEX (i, unit->dummies) {
        Symbol *dummy = unit->dummies[i];
        if (givens[i] == GIVEN_TAINTED)
            arrput(scope.tainted, dummy);
        else
            arrput(dummies, dummy);
        if (givens[i] == GIVEN_PROBED)
            arrput(scope.probed, dummy);
    }
    arrput(scope.tainted, unit->result);
    add_probed_globals(&scope);
    unit->body = skeleton_of(&scope, unit->body);
    unit->dummies = dummies;
    keep_declarable(&scope);
    Expr **exprs = walk_flat_exprs(unit->body);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_SYMBOL && expr_variable(expr)) {
            if (effects_outlives(unit, expr->symbol) && !CONTAINS(scope.probed, expr->symbol)) {
                Symbol *input = globals_name_in(prober->unit, expr->symbol);
                arrput(prober->inputs, input ? build_symbol(input) : NULL);
            }
            prober->has_failed |=
                expr->symbol->owner == unit && !CONTAINS(unit->symbols, expr->symbol);
        }
    unit->kind = UNIT_SUBROUTINE;
    unit->result = NULL;
    unit->formats = NULL;
    unit->is_pure = unit->is_elemental = false;
}

static Unit *skeleton_unit(Scope *caller, const Unit *callee, const char *givens)
{
    Prober *prober = caller->prober;
    char *key = pool_format("%p %s %d", (const void *)callee, givens, caller->is_in_doubt);
    if (shgeti(prober->callees, key) >= 0)
        return shget(prober->callees, key);
    shput(prober->callees, key, NULL);
    Unit *unit = clone_unit(callee);
    reduce_to_skeleton(prober, unit, givens, caller->is_in_doubt);
    if (!prober->is_trial) {
        versions_name(prober->program, unit, "probe", ++prober->program->skeletons);
        unit->self->type = (Type){0};
    }
    shput(prober->callees, key, unit);
    return unit;
}

Stmt *callee_skeleton(Scope *caller, Position at, const Expr *call)
{
    const Unit *callee = call->symbol->definition;
    Unit *unit = NULL;
    Expr **arguments = NULL;
    if (callee && callee->kind != UNIT_ENTRY && !callee->entries && !callee->contained &&
        !callee->is_elemental) {
        const char *givens = "";
        FOR_INDEX (i, callee->dummies) {
            Given given = given_by(caller, call, i);
            givens = pool_format("%s%c", givens, given);
            if (given != GIVEN_TAINTED)
                arrput(arguments, copy_expr(call->operands[i]));
        }
        unit = skeleton_unit(caller, callee, givens);
    }
    caller->prober->has_failed |= !unit;
    if (!unit || caller->prober->is_trial)
        return build_comment(at, "");
    Symbol *symbol =
        unit->host ? unit->self : versions_external_symbol(caller->unit, unit, call->symbol);
    symbol->type = (Type){0};
    return build_call_statement(at, build_call(symbol, arguments));
}
