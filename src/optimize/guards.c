/* `IF (j /= i)` around all of a loop's body, as in a sum over the other particles, becomes a loop
 * on either side of i. */
#include "ir/build.h"
#include "ir/walk.h"
#include "optimize/steps.h"

/* The one index for which the condition is `outcome`, or null. */
static Expr *sole_index(const Nest *nest, const Expr *condition, bool outcome)
{
    if (condition->kind == EXPR_PAREN || condition->kind == EXPR_UNARY)
        return sole_index(nest, condition->operands[0], outcome == (condition->kind == EXPR_PAREN));
    if (condition->kind != EXPR_BINARY || condition->op != (outcome ? OP_EQ : OP_NE))
        return NULL;
    const Expr *index = nest->root->target;
    for (int side = 0; side < 2; side++) {
        Expr *other = condition->operands[1 - side];
        if (expr_equal(condition->operands[side], index) && other->kind == EXPR_SYMBOL &&
            other->type.base == TYPE_INTEGER && other->type.kind == index->type.kind &&
            affine_is_invariant(&nest->scope, other))
            return other;
    }
    return NULL;
}

Stmt **guards_split(const Optimizer *optimizer, const Nest *nest)
{
    Stmt *above = nest->root;
    const Stmt *guard = COUNT(above->body) == 1 ? above->body[0] : NULL;
    if (!guard || guard->kind != STMT_IF || (COUNT(guard->body) && COUNT(guard->otherwise)))
        return NULL;
    Expr *skipped = sole_index(nest, guard->condition, !COUNT(guard->body));
    if (!skipped || nest->loops[0]->step != 1 || !optimize_is_plain(optimizer, nest, 1))
        return NULL;
    above->body = COUNT(guard->body) ? guard->body : guard->otherwise;
    Stmt *below = copy_stmt(above);
    /* The skipped index is brought near the range first, as it may be HUGE. */
    const Program *program = optimizer->program;
    Expr *gap_start = build_extreme(program, "max", copy_exprs(EXPRS(skipped, above->first)));
    Expr *gap_end = build_extreme(program, "min", copy_exprs(EXPRS(skipped, above->last)));
    below->last = build_extreme(program, "min",
                                EXPRS(below->last, build_subtract(gap_start, build_integer(1))));
    above->first =
        build_extreme(program, "max", EXPRS(above->first, build_add(gap_end, build_integer(1))));
    return STMTS(below, above);
}
