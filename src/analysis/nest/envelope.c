/* Bounds on integers that move with one loop without being affine, as the subscripts of grid
 * transfers do:
 *
 *     jc = (j + 1) / 2
 *     jn = MAX(1, MIN(m, jc + 1 - 2 * MOD(j, 2)))
 *
 * It is interval arithmetic on expressions. The index appears once in each bound, so that is
 * monotone. */
#include "analysis/nest/reader.h"

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

static const Envelope *around(const Loop *loop, Expr *least, Expr *greatest)
{
    return NEW(Envelope, loop, {least, greatest});
}

static const Envelope *of_affine(const Reader *reader, const Affine *affine)
{
    Affine rest = affine_without_loops(*affine);
    Expr *value = affine_expr(&rest, reader->nest->scope.parameters);
    int depth = affine_innermost(affine);
    const Loop *loop = depth >= 0 ? nest_loop_at(reader->loop, depth) : NULL;
    if (affine_loop_count(affine) > 1)
        return NULL;
    if (loop)
        value = build_add(
            build_multiply(build_integer(affine->loops[depth]), copy_expr(loop->stmt->target)),
            value);
    return around(loop, value, copy_expr(value));
}

static const Envelope *of_variable(const Reader *reader, const Symbol *variable)
{
    FOR_EACH (binding, reader->nest->scope.bindings)
        if (binding.variable == variable)
            return binding.envelope;
    return NULL;
}

static Expr *end_of(const Envelope *envelope, bool is_upper)
{
    return copy_expr(envelope->ends[is_upper]);
}

static const Envelope *scaled(const Envelope *envelope, Operator op, const Expr *constant)
{
    int64_t factor = 0;
    if (!envelope || !constant_integer(constant, &factor) || factor == 0)
        return NULL;
    return around(envelope->loop,
                  build_binary(op, end_of(envelope, factor < 0), copy_expr(constant)),
                  build_binary(op, end_of(envelope, factor > 0), copy_expr(constant)));
}

static bool can_combine(const Envelope *left, const Envelope *right)
{
    return left && right && !(left->loop && right->loop);
}

static const Envelope *of_operation(Reader *reader, const Expr *expr)
{
    const Envelope *right = reader_envelope(reader, arrlast(expr->operands));
    if (expr->kind == EXPR_UNARY)
        return expr->op == OP_ADD ? right : scaled(right, OP_MULTIPLY, build_integer(-1));
    const Envelope *left = reader_envelope(reader, expr->operands[0]);
    if (expr->op == OP_MULTIPLY || expr->op == OP_DIVIDE) {
        const Envelope *result = scaled(left, expr->op, expr->operands[1]);
        return result || expr->op == OP_DIVIDE ? result
                                               : scaled(right, expr->op, expr->operands[0]);
    }
    if (expr->op > OP_SUBTRACT || !can_combine(left, right))
        return NULL;
    bool flips = expr->op == OP_SUBTRACT;
    return around(left->loop ? left->loop : right->loop,
                  build_binary(expr->op, end_of(left, false), end_of(right, flips)),
                  build_binary(expr->op, end_of(left, true), end_of(right, !flips)));
}

static const Envelope *of_extreme(Reader *reader, const Expr *call, const char *name)
{
    const Envelope *all = reader_envelope(reader, call->operands[0]);
    for (int i = 1; i < COUNT(call->operands) && call->operands[i]; i++) {
        const Envelope *next = reader_envelope(reader, call->operands[i]);
        if (!can_combine(all, next))
            return NULL;
        Expr *ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] =
                build_extreme(reader->program, name, EXPRS(end_of(all, end), end_of(next, end)));
        all = around(all->loop ? all->loop : next->loop, ends[0], ends[1]);
    }
    return all;
}

static const Envelope *of_intrinsic(Reader *reader, const Expr *call)
{
    enum { SHORT_PERIOD = 16 };
    Name name = intrinsic_generic_name(call);
    int64_t number = 0;
    if (name_among(name, "min max"))
        return of_extreme(reader, call, name);
    if (!name_among(name, "mod modulo iand") || !constant_integer(call->operands[1], &number) ||
        number <= 0 || number > SHORT_PERIOD)
        return NULL;
    int64_t greatest = name_is(name, "iand") ? number : number - 1;
    return around(NULL, build_integer(name_is(name, "mod") ? -greatest : 0),
                  build_integer(greatest));
}

static int size_of(const Expr *expr)
{
    int size = 1;
    FOR_EACH (operand, expr->operands)
        size += operand ? size_of(operand) : 0;
    return size;
}

const Envelope *reader_envelope(Reader *reader, const Expr *expr)
{
    enum { LARGEST = 64 };
    Affine affine = {0};
    const Envelope *envelope = NULL;
    if (expr->type.base != TYPE_INTEGER || expr->rank != 0)
        return NULL;
    if (affine_of(&reader->nest->scope, expr, &affine))
        envelope = of_affine(reader, &affine);
    else if (expr->kind == EXPR_SYMBOL)
        envelope = of_variable(reader, expr->symbol);
    else if (expr->kind == EXPR_PAREN)
        envelope = reader_envelope(reader, expr->operands[0]);
    else if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY)
        envelope = of_operation(reader, expr);
    else if (expr->kind == EXPR_INTRINSIC)
        envelope = of_intrinsic(reader, expr);
    return envelope && size_of(envelope->ends[0]) <= LARGEST ? envelope : NULL;
}
