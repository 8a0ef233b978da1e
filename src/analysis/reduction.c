/* The shapes that reductions take in source. */
#include "analysis/reduction.h"

#include "ir/intrinsic.h"
#include "ir/walk.h"

static const Expr *without_parens(const Expr *expr)
{
    while (expr->kind == EXPR_PAREN)
        expr = expr->operands[0];
    return expr;
}

static ReduceOperation operation_of(const Expr *expr)
{
    static const ReduceOperation of_operator[OP_DEFINED + 1] = {
        [OP_ADD] = REDUCE_SUM, [OP_SUBTRACT] = REDUCE_SUM, [OP_MULTIPLY] = REDUCE_PRODUCT,
        [OP_AND] = REDUCE_AND, [OP_OR] = REDUCE_OR,        [OP_NEQV] = REDUCE_XOR,
        [OP_EQV] = REDUCE_EQV,
    };
    static const char *const intrinsics[] = {
        [REDUCE_MAX] = "max", [REDUCE_MIN] = "min",  [REDUCE_AND] = "iand",
        [REDUCE_OR] = "ior",  [REDUCE_XOR] = "ieor",
    };
    if (expr->kind == EXPR_BINARY)
        return of_operator[expr->op];
    for (int i = REDUCE_MAX; expr->kind == EXPR_INTRINSIC && i < LENGTH_OF(intrinsics); i++)
        if (name_is(intrinsic_generic_name(expr), intrinsics[i]))
            return (ReduceOperation)i;
    return REDUCE_NONE;
}

/* Whether `target` is one term of `expr` under the operation, and the others do not mention it. */
static bool accumulates(const Expr *expr, const Expr *target, ReduceOperation operation)
{
    expr = without_parens(expr);
    if (expr_equal(expr, target))
        return true;
    if (operation_of(expr) != operation)
        return false;
    int found = -1;
    FOR_INDEX (i, expr->operands)
        if (expr_mentions(expr->operands[i], expr_variable(target))) {
            if (found >= 0)
                return false;
            found = i;
        }
    bool is_subtracted = expr->kind == EXPR_BINARY && expr->op == OP_SUBTRACT && found == 1;
    return found >= 0 && !is_subtracted && accumulates(expr->operands[found], target, operation);
}

/* A scalar or array of a numeric or logical type, or a part of one that it does not subscript. */
static bool is_accumulator(const Expr *target)
{
    const Symbol *variable = expr_variable(target);
    if (!variable || variable->type.base == TYPE_CHARACTER || variable->type.base == TYPE_DERIVED)
        return false;
    for (int i = 1; i < COUNT(target->operands); i++)
        if (expr_mentions(target->operands[i], variable))
            return false;
    return true;
}

static ReduceOperation operation_of_assignment(const Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || !is_accumulator(stmt->target) ||
        stmt->value->type.base != stmt->target->type.base)
        return REDUCE_NONE;
    ReduceOperation operation = operation_of(without_parens(stmt->value));
    return operation && accumulates(stmt->value, stmt->target, operation) ? operation : REDUCE_NONE;
}

/* Whether the condition is `update`'s value against its target, perhaps among other conjuncts. */
static bool compares(const Expr *condition, bool is_negated, Search *search)
{
    const Expr *best = search->update->target;
    condition = without_parens(condition);
    if (condition->kind == EXPR_UNARY && condition->op == OP_NOT)
        return compares(condition->operands[0], !is_negated, search);
    if (condition->kind != EXPR_BINARY)
        return false;
    const Expr *left = without_parens(condition->operands[0]);
    const Expr *right = without_parens(condition->operands[1]);
    bool is_on_left = expr_mentions(left, expr_variable(best));
    if (is_on_left && expr_mentions(right, expr_variable(best)))
        return false;
    if (condition->op == OP_AND && !is_negated)
        return compares(is_on_left ? left : right, false, search);
    if (condition->op < OP_LT || condition->op > OP_GE ||
        !expr_equal(is_on_left ? left : right, best) ||
        !expr_equal(is_on_left ? right : left, without_parens(search->update->value)))
        return false;
    bool is_greater = condition->op >= OP_GT;
    search->operation = (is_greater != is_on_left) != is_negated ? REDUCE_MAX : REDUCE_MIN;
    search->takes_nan = is_negated && best->type.base == TYPE_REAL;
    search->keeps_first = (condition->op == OP_LT || condition->op == OP_GT) != is_negated;
    return true;
}

static bool add_companions(const Stmt *stmt, Search *search)
{
    FOR_EACH (assignment, stmt->body) {
        if (assignment == search->update)
            continue;
        if (assignment->target->kind != EXPR_SYMBOL || assignment->target->rank > 0)
            return false;
        FOR_EACH (other, stmt->body)
            if (expr_mentions(assignment->value, expr_variable(other->target)) ||
                expr_mentions(stmt->condition, assignment->target->symbol))
                return false;
        ADD_ONCE(search->companions, assignment->target->symbol);
    }
    return true;
}

bool reduction_search_of(const Stmt *stmt, Search *search)
{
    if (stmt->kind != STMT_IF || stmt->otherwise)
        return false;
    FOR_EACH (assignment, stmt->body)
        if (assignment->kind != STMT_ASSIGN)
            return false;
    FOR_EACH (assignment, stmt->body) {
        Type stored = assignment->target->type;
        *search = (Search){.update = assignment};
        if (is_accumulator(assignment->target) && assignment->target->rank == 0 &&
            stored.base == assignment->value->type.base &&
            stored.kind >= assignment->value->type.kind && compares(stmt->condition, false, search))
            return add_companions(stmt, search);
    }
    return false;
}

bool reduction_point_uses(const Point *point, const Symbol *variable)
{
    FOR_EACH (use, point->uses)
        if (use.variable == variable && use.flags != USE_SHAPE)
            return true;
    return false;
}

ReduceOperation reduction_of(const Nest *nest, const Symbol *variable)
{
    if (nest_declares(nest, variable))
        return REDUCE_NONE;
    ReduceOperation common = REDUCE_NONE;
    const Stmt *guarded_update = NULL;
    FOR_EACH (point, nest->points) {
        if (!reduction_point_uses(point, variable) || point->stmt == guarded_update)
            continue;
        const Stmt *update = point->stmt;
        ReduceOperation operation = operation_of_assignment(update);
        Search search = {0};
        if (reduction_search_of(point->stmt, &search) && !search.companions) {
            update = guarded_update = search.update;
            operation = search.operation;
        }
        if (!operation || expr_variable(update->target) != variable ||
            (common && common != operation))
            return REDUCE_NONE;
        common = operation;
    }
    return common;
}

bool reduction_may_reorder(ReduceOperation operation, Type type, bool keeps_order)
{
    bool rounds = operation <= REDUCE_PRODUCT && type.base != TYPE_INTEGER;
    return operation && !(keeps_order && rounds);
}

const char *reduction_name(ReduceOperation operation)
{
    static const char *const names[] = {
        [REDUCE_SUM] = "sum",     [REDUCE_PRODUCT] = "product", [REDUCE_MAX] = "maximum",
        [REDUCE_MIN] = "minimum", [REDUCE_AND] = "and",         [REDUCE_OR] = "or",
        [REDUCE_XOR] = "xor",     [REDUCE_EQV] = "eqv",
    };
    return names[operation];
}
