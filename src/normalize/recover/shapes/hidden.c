/* A routine such as AXPY (n, a, x, y) runs over a whole grid as one vector. In that shape the data
 * would lie differently, and move at each call. So its callers tell it their strides. */
#include "normalize/recover/shapes/shapes.h"

#include "ir/build.h"
#include "ir/walk.h"

/* The strides of an argument, in terms that mean the same at any call in its procedure. */
static Polynomial *strides_given(Strides *strides, const Call *call, int operand)
{
    const Expr *actual = call->expr->operands[operand];
    if (!actual || actual->kind != EXPR_SYMBOL || !expr_variable(actual) ||
        (call->expr->symbol->interface &&
         call->expr->symbol->interface != call->expr->symbol->definition))
        return NULL;
    Polynomial *given = hints_strides(strides, actual->symbol);
    FOR_EACH (stride, given) {
        Symbol **variables = polynomial_variables(stride);
        FOR_EACH (variable, variables)
            if (variable->dimensions ||
                !(variable->owner == call->caller || variable->owner->kind == UNIT_MODULE))
                return NULL;
        if (!polynomial_is_whole(stride))
            return NULL;
    }
    return given;
}

/* How many strides a dummy's arguments have, if all have equally many. */
static int count_given(Strides *strides, const Calls *procedure, int operand)
{
    const Symbol *dummy = procedure->callee->dummies[operand];
    if (!dummy || !strides_may_have(dummy) || hmget(strides, dummy))
        return 0;
    int count = -1;
    FOR_EACH (call, procedure->calls) {
        Polynomial *given = strides_given(strides, &call, operand);
        count = count < 0 || count == COUNT(given) ? COUNT(given) : 0;
    }
    return count;
}

static bool are_given_alike(Strides *strides, const Calls *procedure, int left, int right)
{
    FOR_EACH (call, procedure->calls) {
        Polynomial *given[] = {strides_given(strides, &call, left),
                               strides_given(strides, &call, right)};
        FOR_INDEX (s, given[0])
            if (COUNT(given[0]) != COUNT(given[1]) || !polynomial_equal(given[0][s], given[1][s]))
                return false;
    }
    return true;
}

static Polynomial *add_dummies(const Program *program, Strides *strides, const Calls *procedure,
                               int operand, int count)
{
    Unit *callee = procedure->callee;
    int kind = program->kinds.integer;
    Polynomial *own = NULL;
    for (int s = 0; s < count; s++) {
        Symbol *dummy = build_variable(callee, "stride", type_integer(kind));
        dummy->attributes |= ATTR_DUMMY | ATTR_IN;
        FOR_EACH (call, procedure->calls) {
            Polynomial stride = strides_given(strides, &call, operand)[s];
            arrput(call.expr->operands,
                   build_converted(program, polynomial_expr(program, stride, kind), kind));
        }
        arrput(callee->dummies, dummy);
        arrput(own, polynomial_variable(dummy));
    }
    return own;
}

static bool pass_strides(const Program *program, const Calls *procedure, Strides **strides)
{
    Symbol **dummies = NULL;
    APPEND_ALL(dummies, procedure->callee->dummies);
    int first = -1;
    Polynomial *own = NULL;
    FOR_INDEX (i, dummies) {
        int count = count_given(*strides, procedure, i);
        if (count > 0 && !own) {
            first = i;
            own = add_dummies(program, *strides, procedure, i, count);
        }
        if (count > 0 && are_given_alike(*strides, procedure, first, i))
            hmput(*strides, dummies[i], own);
    }
    return own != NULL;
}

bool hidden_pass_strides(const Program *program, const Calls *procedures, Strides **strides)
{
    bool has_passed = false;
    FOR_INDEX (p, procedures) {
        const Unit *callee = procedures[p].callee;
        if (stmts_hold_do(callee->body) && !callee->is_pure && !callee->is_recursive)
            has_passed |= pass_strides(program, &procedures[p], strides);
    }
    return has_passed;
}
