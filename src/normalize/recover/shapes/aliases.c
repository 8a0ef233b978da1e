/* Old codes give one array a new name for each phase of a routine, by passing it several times.
 * Where every call does so, the routine is made to use just the first of those dummies. */
#include "normalize/recover/shapes/shapes.h"

#include "analysis/effects.h"
#include "analysis/foreign.h"
#include "ir/walk.h"

typedef struct {
    const Unit *key;
    Expr **value; /* a null among them stands for calls that are not in view */
} Calls;

static bool note_call(Expr **slot, void *context)
{
    Calls **calls = context;
    Expr *expr = *slot;
    const Unit *callee = expr->symbol ? expr->symbol->definition : NULL;
    if (callee) {
        Expr **known = hmget(*calls, callee);
        arrput(known, expr->kind == EXPR_CALL ? expr : NULL);
        hmput(*calls, callee, known);
    }
    return true;
}

static bool are_declared_alike(const Symbol *left, const Symbol *right)
{
    unsigned special = ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_OPTIONAL | ATTR_IN | ATTR_OUT |
                       ATTR_TARGET | ATTR_VOLATILE | ATTR_IN_NAMELIST;
    if (!left || !right || !left->dimensions ||
        ((left->attributes | right->attributes) & special) || left->mapping || right->mapping ||
        left->type.base >= TYPE_CHARACTER || !types_agree(left->type, right->type) ||
        COUNT(left->dimensions) != COUNT(right->dimensions))
        return false;
    FOR_INDEX (d, left->dimensions)
        if (!expr_equal(left->dimensions[d].lower, right->dimensions[d].lower) ||
            !expr_equal(left->dimensions[d].upper, right->dimensions[d].upper))
            return false;
    return true;
}

/* A section might be copied, once for each dummy. */
static bool are_always_same(Expr **calls, int left, int right)
{
    FOR_EACH (call, calls) {
        const Expr *actual = call && right < COUNT(call->operands) ? call->operands[left] : NULL;
        const Symbol *array = expr_variable(actual);
        if (!actual || !array || !array->dimensions || !expr_equal(actual, call->operands[right]) ||
            (actual->rank > 0 && actual->kind != EXPR_SYMBOL) ||
            !(array->dimensions[0].upper || (array->attributes & ATTR_ALLOCATABLE)) ||
            !effects_expr_is_local(actual))
            return false;
    }
    return calls != NULL;
}

static bool has_advice(Stmt *stmt)
{
    return stmt->advice;
}

static void merge_dummies(Unit *unit, Expr **calls)
{
    for (int right = 1; right < COUNT(unit->dummies); right++)
        for (int left = 0; left < right; left++) {
            Symbol *pair[] = {unit->dummies[left], unit->dummies[right]};
            if (!are_declared_alike(pair[0], pair[1]) || !are_always_same(calls, left, right))
                continue;
            if (!stmts_any(unit->body, has_advice))
                walk_rename(unit->body, pair[1], pair[0]);
            break;
        }
}

void aliases_merge(Translation *translation, Unit **units)
{
    Calls *calls = NULL;
    ForeignNames *foreign = foreign_names_of(translation->options.crossings);
    FOR_EACH (unit, units)
        walk_all_exprs(unit->body, note_call, &calls);
    FOR_EACH (unit, units) {
        const Unit *key = unit;
        if (unit->self && !unit->entries && !unit->contained && !foreign_callbacks(foreign, unit))
            merge_dummies(unit, hmget(calls, key));
    }
}
