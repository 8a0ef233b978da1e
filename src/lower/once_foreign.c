/* Decides how code that hpfc did not compile is run.
 *
 * Its effects happen once if rank 0 runs it alone, and then shares all that it may have changed.
 * That fails where it calls back into the program, or changes memory of unknown place or size. Such
 * code runs on every rank; and since foreign routines may keep state in common, all of them do. */
#include "lower/once_parts.h"

#include <string.h>

#include "analysis/effects.h"
#include "extrinsic/extrinsic.h"
#include "ir/build.h"
#include "ir/walk.h"

/* Calls of MPI are the user's own business, on every rank. Extrinsic code says how it runs. */
static bool has_effects(const Symbol *procedure)
{
    return !effects_foreign_is_pure(procedure) && extrinsic_kind(procedure) == EXTRINSIC_HPF &&
           strncmp(procedure->name, "mpi_", strlen("mpi_")) != 0;
}

bool once_is_foreign(const Expr *expr)
{
    return expr->kind == EXPR_CALL && effects_call_is_foreign(expr) && has_effects(expr->symbol);
}

bool once_can_wrap(const Expr *call)
{
    FOR_EACH (operand, call->operands)
        if (operand && operand->kind == EXPR_LABEL)
            return false;
    const Unit *interface = call->symbol->interface;
    if (interface && interface->result && (interface->result->attributes & ATTR_POINTER))
        return false;
    return call->rank == 0 && once_is_flat(call->type, true);
}

static const Symbol *dummy_of(const Expr *call, int operand)
{
    const Unit *interface = call->symbol->interface;
    return interface && operand < COUNT(interface->dummies) ? interface->dummies[operand] : NULL;
}

static bool is_read_only(const Symbol *variable, const Expr *designator)
{
    unsigned intent = variable->attributes & (ATTR_IN | ATTR_OUT | ATTR_POINTER);
    return name_is(designator->keyword, "%val") ||
           (intent == ATTR_IN && once_is_flat(variable->type, true));
}

Expr *once_changed_by(const Expr *call, int operand)
{
    Expr *actual = call->operands[operand];
    const Symbol *variable = expr_variable(actual);
    if (!variable || !effects_call_defines(call, operand) || is_read_only(variable, actual))
        return NULL;
    if (call->kind == EXPR_INTRINSIC || actual->kind != EXPR_SUBSCRIPT || actual->rank > 0)
        return actual;
    /* An element may stand for the array that starts there. */
    const Symbol *dummy = dummy_of(call, operand);
    return dummy && !dummy->dimensions ? actual : actual->operands[0];
}

bool once_can_run_alone(Symbol *procedure)
{
    const Effects *effects = effects_of_call(build_call(procedure, NULL));
    return !effects->acts && !effects->is_opaque && !effects->maps && !effects->writes;
}

bool once_may_be_address(Type type)
{
    return type.base == TYPE_DERIVED || (type.base == TYPE_INTEGER && type.kind >= INDEX_KIND);
}

static bool holds_address(Type type)
{
    return !once_is_flat(type, false);
}

/* Whether an address that foreign code holds may be that of the program's data, or the reverse. */
static bool converts_address(const Expr *expr)
{
    if (expr->kind == EXPR_INTRINSIC)
        return name_is(expr->name, "loc");
    return expr->kind == EXPR_CALL && !(expr->symbol->attributes & ATTR_GENERATED) &&
           name_among(expr->symbol->name, "c_loc c_funloc c_f_pointer c_f_procpointer");
}

static bool is_address_of(const Expr *expr)
{
    return converts_address(expr) || name_is(expr->keyword, "%loc");
}

static const char *argument_obstacle(const Expr *call, int operand, bool addresses_mix)
{
    const Expr *actual = call->operands[operand];
    if (!actual)
        return NULL;
    if (expr_is_procedure(actual))
        return once_can_run_alone(actual->symbol) ? NULL : "is given a procedure with side effects";
    if (expr_has(actual, is_address_of) || (addresses_mix && holds_address(actual->type)))
        return "is given an address";
    const Symbol *dummy = dummy_of(call, operand);
    bool may_allocate = dummy && (dummy->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE));
    if (may_allocate || !once_is_flat(actual->type, true))
        return "is given pointers or allocatables";
    const Expr *changed = once_changed_by(call, operand);
    if (changed && changed->kind == EXPR_SYMBOL && once_is_unbounded(changed->symbol))
        return pool_format("may change '%s', whose size is not known", changed->symbol->name);
    return NULL;
}

/* Why rank 0 cannot make the call alone, or null. */
static const char *call_obstacle(const Expr *call, bool addresses_mix)
{
    if (!once_can_wrap(call))
        return "returns an array or a pointer, or to a label";
    if (addresses_mix && holds_address(call->type))
        return "returns an address";
    FOR_INDEX (i, call->operands) {
        const char *obstacle = argument_obstacle(call, i, addresses_mix);
        if (obstacle)
            return obstacle;
    }
    return NULL;
}

static const char *obstacle_in(const Expr *expr, bool addresses_mix)
{
    if (once_is_foreign(expr))
        return call_obstacle(expr, addresses_mix);
    if (expr_is_procedure(expr) && once_is_foreign(build_call(expr->symbol, NULL)) &&
        !(expr->symbol->attributes & ATTR_INTRINSIC))
        return "is passed as an argument";
    return NULL;
}

void once_entangle(Once *once, Position at, const char *reason)
{
    if (!once->is_entangled)
        record_decision(once->record, DECISION_FALLBACK, at,
                        "foreign code runs on every rank, and may write a file once for each: %s",
                        reason);
    once->is_entangled = true;
}

void once_survey_foreign(Once *once, Name *crossings)
{
    Expr **exprs = NULL;
    Unit **units = walk_units(once->program);
    FOR_EACH (unit, units)
        if (unit->extrinsic == EXTRINSIC_HPF)
            APPEND_ALL(exprs, walk_flat_exprs(unit->body));
    bool addresses_mix = false, calls_foreign = false;
    FOR_EACH (expr, exprs) {
        addresses_mix |= converts_address(expr);
        calls_foreign |=
            once_is_foreign(expr) || (expr->kind == EXPR_CALL && effects_call_is_foreign(expr) &&
                                      extrinsic_kind(expr->symbol) == EXTRINSIC_SERIAL);
    }
    FOR_EACH (expr, exprs) {
        const char *obstacle = obstacle_in(expr, addresses_mix);
        if (obstacle)
            once_entangle(once, expr->at, pool_format("'%s' %s", expr->symbol->name, obstacle));
    }
    if (calls_foreign)
        once_survey_globals(once, crossings);
}
