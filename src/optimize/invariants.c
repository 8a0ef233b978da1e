/* Keeps in scalars the elements that an innermost loop does not move along, where they would stop
 * it from being vectorized: one that it reads under a condition, and one in which it adds up costly
 * terms, such as the forces on a particle. */
#include "analysis/reduction.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "optimize/steps.h"

static bool stands_still(const Optimizer *optimizer, const Nest *nest, const Access *access)
{
    const Symbol *array = access->array;
    if (array->owner != optimizer->kernel || array->type.base >= TYPE_CHARACTER ||
        access->reference->kind != EXPR_SUBSCRIPT || access->reference->rank > 0 ||
        (array->attributes & (ATTR_OPTIONAL | ATTR_TARGET)))
        return false;
    FOR_INDEX (d, array->dimensions) {
        const Expr *subscript = access->reference->operands[d + 1];
        const Expr *upper = array->dimensions[d].upper;
        if (subscript->kind != EXPR_SYMBOL && subscript->kind != EXPR_INTEGER)
            return false;
        if (!affine_is_invariant(&nest->scope, subscript) || !upper || upper->kind == EXPR_STAR)
            return false;
    }
    return true;
}

/* Whether no other reference touches its element. */
static bool is_alone(const Nest *nest, const Access *access)
{
    Poly *poly = poly_new(nest);
    bool meets = false;
    FOR_EACH (other, nest->accesses)
        if (other->array == access->array && !expr_equal(other->reference, access->reference))
            meets = meets || other->point == access->point ||
                    poly_depends(poly, access, other, 0) || poly_depends(poly, other, access, 0);
    poly_free(poly);
    return !meets;
}

static bool is_worth_a_scalar(const Nest *nest, const Access *access)
{
    if (!CONTAINS(nest->scope.written, access->array))
        return access->point->is_conditional;
    return reduction_of(nest, access->array) == REDUCE_SUM &&
           optimize_has_costly_terms(nest->root) && is_alone(nest, access);
}

/* The loop's own conditions may have kept it from an element that does not exist. */
static Stmt *if_it_exists(const Nest *nest, const Access *access, Expr *target, Expr *value)
{
    Expr *condition = jam_has_iterations(nest->loops[0], 1);
    FOR_INDEX (d, access->array->dimensions) {
        Bounds bounds = access->array->dimensions[d];
        const Expr *subscript = access->reference->operands[d + 1];
        Expr *above = build_binary(OP_GE, copy_expr(subscript), copy_expr(bounds.lower));
        Expr *below = build_binary(OP_LE, copy_expr(subscript), copy_expr(bounds.upper));
        condition = build_binary(OP_AND, build_binary(OP_AND, condition, above), below);
    }
    Position at = nest->root->at;
    return build_if(at, condition, STMTS(build_assign(at, copy_expr(target), copy_expr(value))),
                    NULL);
}

Stmt **invariants_hoist(const Optimizer *optimizer, const Nest *nest)
{
    if (!optimize_is_plain(optimizer, nest, 1))
        return NULL;
    const Access **chosen = NULL;
    FOR_EACH (access, nest->accesses)
        if (stands_still(optimizer, nest, access) && is_worth_a_scalar(nest, access))
            arrput(chosen, access);
    Stmt **before = NULL;
    Stmt **after = NULL;
    FOR_EACH (access, chosen) {
        if (access->reference->kind == EXPR_SYMBOL) /* it went with an equal one */
            continue;
        Symbol *array = access->array;
        Expr *element = copy_expr(access->reference);
        Expr *scalar = build_symbol(
            build_variable(optimizer->kernel, pool_format("%s_here", array->name), array->type));
        arrput(before, if_it_exists(nest, access, scalar, element));
        if (CONTAINS(nest->scope.written, array))
            arrput(after, if_it_exists(nest, access, element, scalar));
        FOR_EACH (other, nest->accesses)
            if (expr_equal(other->reference, element))
                *other->reference = *scalar;
    }
    if (!before)
        return NULL;
    arrput(before, nest->root);
    APPEND_ALL(before, after);
    return before;
}
