/* SIZE, SHAPE, LBOUND and UBOUND of what is not a whole array are arithmetic on extents. The other
 * inquiries ask only about a type, which a constant has as well. */
#include "normalize/array/inquiry.h"

#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "normalize/array/hoist.h"
#include "normalize/array/index.h"
#include "normalize/array/prepare.h"
#include "normalize/array/shape.h"

static Expr *inquire_type(Rewriter *rewriter, Expr *call)
{
    int64_t value = 0;
    if (constant_integer(call, &value))
        return build_integer_of_kind(value, call->type.kind);
    Expr *operand = call->operands[0];
    if (!expr_is_intrinsic(call, "huge tiny epsilon") || operand->kind == EXPR_SYMBOL)
        return call;
    Expr *node = rewriter_node(call);
    node->operands[0] = rewriter_zero(rewriter, operand->type);
    return node;
}

static Expr *choose(Rewriter *rewriter, Expr **answers, Expr *dim)
{
    int64_t dimension = 0;
    if (constant_integer(dim, &dimension))
        return answers[dimension - 1];
    rewriter->failed |= expr_may_be_absent(dim);
    Expr *answer = arrlast(answers);
    for (int d = COUNT(answers) - 1; d >= 1; d--)
        answer = INTRINSIC(rewriter, "merge", answers[d - 1], answer,
                           build_binary(OP_EQ, dim, build_integer(d)));
    return answer;
}

Expr *inquiry_reduce(Rewriter *rewriter, Expr *call)
{
    if (!expr_is_intrinsic(call, "size shape lbound ubound"))
        return inquire_type(rewriter, call);
    if (shape_is_whole(call->operands[0]))
        return hoist_operands(rewriter, call);
    if (call->operands[0]->rank == 0)
        return call;

    Expr *array = hoist_expr(rewriter, call->operands[0]);
    array = prepare_expr(rewriter, array);
    Expr *dim = rewriter_stable(rewriter, hoist_expr(rewriter, intrinsic_argument(call, "dim")));
    Expr **answers = NULL;
    for (int d = 0; d < array->rank; d++) {
        Expr *answer =
            expr_is_intrinsic(call, "lbound") ? build_integer(1) : shape_size(rewriter, array, d);
        arrput(answers, build_converted(rewriter->program, answer, call->type.kind));
    }
    if (dim && answers)
        return choose(rewriter, answers, dim);
    if (call->rank > 0)
        return build_array(call->type, answers);
    Expr *size = build_integer_of_kind(1, call->type.kind);
    FOR_EACH (answer, answers)
        size = index_multiply(size, answer);
    return build_converted(rewriter->program, size, call->type.kind);
}
