/* Loops fill the result with what VECTOR, FIELD or PAD gives it, and the runtime's hpfc_reorder
 * then moves the source's elements in. */
#include "normalize/array/reorder.h"

#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "normalize/array/element.h"
#include "normalize/array/index.h"
#include "normalize/array/prepare.h"
#include "normalize/array/reduce.h"
#include "normalize/array/shape.h"
#include "normalize/array/temporary.h"

static Expr *new_result(Rewriter *rewriter, Type type, const Axis *axes)
{
    return temporary_element_in_blocks(rewriter, type, axes, COUNT(axes) - 1);
}

/* A whole mapped array that holds the prepared value, in the shape of `like`. */
static Expr *as_array(Rewriter *rewriter, Expr *value, Expr *like)
{
    Expr *whole = temporary_whole(rewriter, value);
    if (expr_is_mapped(whole))
        return whole;
    Axis *axes = axes_over(rewriter, like, true);
    Expr *element = new_result(rewriter, value->type, axes);
    temporary_fill(rewriter, element, axes, value);
    return element->operands[0];
}

static Expr *operand_array(Rewriter *rewriter, Expr *operand)
{
    Expr *prepared = prepare_expr(rewriter, operand);
    return as_array(rewriter, prepared, prepared);
}

/* `to` is an element of its array; the others are whole arrays, and the masks may be null. */
static void emit_reorder(Rewriter *rewriter, Expr *to, Expr *to_mask, Expr *from, Expr *from_mask)
{
    Program *program = rewriter->program;
    Expr **arguments = EXPRS(to->operands[0], to_mask, from, from_mask);
    FOR_INDEX (i, arguments)
        arguments[i] =
            arguments[i] ? runtime_handle(program, arguments[i]->symbol) : runtime_null(program);
    rewriter_emit(rewriter, runtime_call(program, rewriter->at, "reorder", arguments));
}

static Expr *pack(Rewriter *rewriter, Expr *call)
{
    Expr *source = operand_array(rewriter, call->operands[0]);
    Expr *mask = as_array(rewriter, prepare_expr(rewriter, call->operands[1]), source);
    Expr *vector = prepare_optional(rewriter, call->operands[2]);
    Expr *size = vector ? shape_span(rewriter, vector, 0).extent
                        : reduce_call(rewriter, INTRINSIC(rewriter, "count", mask, NULL,
                                                          build_integer(INDEX_KIND)));
    Axis *axes = axes_of_extents(rewriter, EXPRS(size));
    Expr *result = new_result(rewriter, source->type, axes);
    if (vector)
        temporary_fill(rewriter, result, axes, vector);
    emit_reorder(rewriter, result, NULL, source, mask);
    return temporary_section(result, axes);
}

static Expr *unpack(Rewriter *rewriter, Expr *call)
{
    Expr *vector = operand_array(rewriter, call->operands[0]);
    Expr *mask = operand_array(rewriter, call->operands[1]);
    Expr *field = prepare_expr(rewriter, call->operands[2]);
    Axis *axes = axes_over(rewriter, mask, true);
    Expr *result = new_result(rewriter, vector->type, axes);
    temporary_fill(rewriter, result, axes, field);
    emit_reorder(rewriter, result, mask, vector, NULL);
    return temporary_section(result, axes);
}

/* RESHAPE's dimensions, counted from 1, in the order in which they are filled. */
static bool filling_order(const Expr *call, int64_t **order)
{
    Expr *given = intrinsic_argument(call, "order");
    for (int d = 1; !given && d <= call->rank; d++)
        arrput(*order, d);
    if (given && !constant_integers(given, order))
        return false;
    unsigned seen = 0;
    FOR_EACH (dimension, *order)
        seen |= dimension >= 1 && dimension <= call->rank ? 1U << (dimension - 1) : 0;
    return COUNT(*order) == call->rank && seen == (1U << call->rank) - 1;
}

static Expr **extents_in(Rewriter *rewriter, Expr *shape, const int64_t *order)
{
    int64_t *values = NULL;
    Expr *saved =
        constant_integers(shape, &values) ? NULL : rewriter_save(rewriter, "shape", shape);
    Expr **extents = NULL;
    FOR_EACH (dimension, order) {
        Expr *extent = saved ? element_at(rewriter, saved, build_integer(dimension - 1))
                             : build_integer(values[dimension - 1]);
        arrput(extents, rewriter_stable(rewriter, extent));
    }
    return extents;
}

/* What follows the source in the result: copies of PAD, end to end. */
static Expr *pad_element(Rewriter *rewriter, Expr *pad, Expr *source, const Axis *axes)
{
    Expr *ordinal = build_integer(0);
    for (int d = COUNT(axes) - 1; d >= 0; d--)
        ordinal = index_add(axes[d].position, index_multiply(ordinal, axes[d].extent));
    Expr *kind = build_integer(INDEX_KIND);
    Expr *beyond = index_subtract(ordinal, INTRINSIC(rewriter, "size", source, NULL, kind));
    return element_at(rewriter, pad,
                      INTRINSIC(rewriter, "modulo", build_index(rewriter->program, beyond),
                                INTRINSIC(rewriter, "size", pad, NULL, kind)));
}

static void fill_with_pad(Rewriter *rewriter, Expr *result, const Axis *axes, Expr *source,
                          Expr *given)
{
    rewriter->failed |= expr_may_be_absent(given);
    Expr *list = build_array(given->type, EXPRS(given));
    Expr *pad = rewriter_save(rewriter, "pad", list);
    rewriter_open(rewriter);
    temporary_fill(rewriter, result, axes, pad_element(rewriter, pad, source, axes));
    Stmt **filling = rewriter_close(rewriter);
    Expr *has_some = build_binary(OP_GT, INTRINSIC(rewriter, "size", pad), build_integer(0));
    rewriter_emit(rewriter, build_if(rewriter->at, has_some, filling, NULL));
}

static Expr *reshape(Rewriter *rewriter, Expr *call)
{
    int64_t *order = NULL;
    filling_order(call, &order);
    Expr *source = operand_array(rewriter, call->operands[0]);
    Axis *filled = axes_of_extents(rewriter, extents_in(rewriter, call->operands[1], order));
    Expr *element = new_result(rewriter, source->type, filled);
    if (call->operands[2])
        fill_with_pad(rewriter, element, filled, source, call->operands[2]);
    emit_reorder(rewriter, element, NULL, source, NULL);
    if (!intrinsic_argument(call, "order"))
        return temporary_section(element, filled);

    Axis *axes = NULL;
    FOR_INDEX (d, filled)
        FOR_INDEX (k, order)
            if (order[k] == d + 1)
                arrput(axes, filled[k]);
    Expr *result = temporary_element(rewriter, "copy", source->type, axes, NULL, element);
    return temporary_fill(rewriter, result, axes, element);
}

bool reorder_handles(const Rewriter *rewriter, const Expr *call)
{
    int64_t *order = NULL;
    if (rewriter->frame->is_inside)
        return false;
    return expr_is_intrinsic(call, "pack unpack") ||
           (expr_is_intrinsic(call, "reshape") && filling_order(call, &order));
}

Expr *reorder_call(Rewriter *rewriter, Expr *call)
{
    if (expr_is_intrinsic(call, "reshape"))
        return reshape(rewriter, call);
    return expr_is_intrinsic(call, "pack") ? pack(rewriter, call) : unpack(rewriter, call);
}

Expr *reorder_flatten(Rewriter *rewriter, Expr *array)
{
    Expr *source = operand_array(rewriter, array);
    Expr *size = INTRINSIC(rewriter, "size", source, NULL, build_integer(INDEX_KIND));
    Axis *axes = axes_of_extents(rewriter, EXPRS(size));
    Expr *result = new_result(rewriter, source->type, axes);
    emit_reorder(rewriter, result, NULL, source, NULL);
    return temporary_section(result, axes);
}
