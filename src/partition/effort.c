/* Counts the operations in a nest, and sets them against its windows. The runtime sees only how
 * much a nest touches, and must not take ranks away from one that does much with it. */
#include "partition/effort.h"

#include "ir/walk.h"

enum { LIGHT_OPERATIONS = 8, INTRINSIC_OPERATIONS = 8, UNKNOWN_EFFORT = 100000 };

static bool count_operations(Expr **slot, void *context)
{
    int64_t *operations = context;
    const Expr *expr = *slot;
    if (expr->kind == EXPR_CALL)
        *operations += UNKNOWN_EFFORT * LIGHT_OPERATIONS;
    else if (expr->kind == EXPR_INTRINSIC || (expr->kind == EXPR_BINARY && expr->op == OP_POWER))
        *operations += INTRINSIC_OPERATIONS;
    else
        *operations += expr->kind == EXPR_BINARY;
    return expr->kind != EXPR_SUBSCRIPT;
}

/* Whether elements are used again and again, as in a product or an inner iteration. */
static bool has_extra_loops(const Partition *partition)
{
    int rank = 0;
    FOR_EACH (window, partition->windows)
        rank = COUNT(window->array->dimensions) > rank ? COUNT(window->array->dimensions) : rank;
    FOR_EACH (loop, partition->nest->loops)
        if (nest_depth(loop) > rank || loop->stmt->kind == STMT_WHILE)
            return true;
    return false;
}

int effort_of(const Partition *partition)
{
    if (has_extra_loops(partition))
        return UNKNOWN_EFFORT;
    int64_t operations = 0;
    FOR_EACH (point, partition->nest->points)
        if (!stmt_is_loop(point->stmt))
            walk_own_exprs(point->stmt, count_operations, &operations);
    int windows = COUNT(partition->windows);
    int64_t effort = 1 + operations / LIGHT_OPERATIONS / (windows > 0 ? windows : 1);
    return effort < UNKNOWN_EFFORT ? (int)effort : UNKNOWN_EFFORT;
}
