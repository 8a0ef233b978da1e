/* Pushes a position down through an array expression, until it becomes subscripts. */
#include "normalize/array/element.h"

#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "normalize/array/index.h"
#include "normalize/array/shape.h"

static Axis axis_at(Expr *position, Expr *extent)
{
    return (Axis){.position = position, .extent = extent};
}

static Expr *subscript_at(Span span, Axis axis)
{
    /* A loop with a run-time step has a quotient for its position, which this keeps clear of. */
    const Stmt *loop = axis.loop;
    for (int sign = 1; loop && loop->step && sign >= -1; sign -= 2)
        if (constant_is(index_subtract(span.stride, index_scale(loop->step, sign)), 0))
            return index_add(index_scale(index_subtract(loop->target, loop->first), sign),
                             span.first);
    return index_add(index_multiply(span.stride, axis.position), span.first);
}

static Expr *part_element(Rewriter *rewriter, Expr *part, const Axis *axes, Piece *piece)
{
    bool is_section = part->kind == EXPR_SUBSCRIPT;
    Expr *whole = is_section ? part->operands[0] : part;
    Expr **subscripts = NULL;
    for (int d = 0; d < whole->rank; d++) {
        Expr *subscript = is_section ? part->operands[d + 1] : NULL;
        if (!subscript || subscript->kind == EXPR_TRIPLET) {
            subscript = subscript_at(shape_triplet(rewriter, whole, d, subscript), *axes++);
        } else if (subscript->rank > 0) {
            Axis axis = *axes++;
            subscript = element_of(rewriter, subscript, VECTOR(Axis, axis), piece);
        }
        arrput(subscripts, subscript);
    }
    return build_subscript(whole, subscripts);
}

/* The designator with `element` in place of its ranked part. */
static Expr *with_part(Expr *designator, const Expr *part, Expr *element)
{
    if (designator == part)
        return element;
    Expr *node = rewriter_node(designator);
    node->operands[0] = with_part(designator->operands[0], part, element);
    node->rank = node->kind == EXPR_COMPONENT ? COUNT(node->symbol->dimensions) : 0;
    return node;
}

static Expr *elemental_element(Rewriter *rewriter, Expr *expr, const Axis *axes, Piece *piece)
{
    Expr *node = rewriter_node(expr);
    node->rank = 0;
    FOR_INDEX (i, node->operands)
        node->operands[i] = element_of(rewriter, node->operands[i], axes, piece);
    return node;
}

static Expr *element_moved(Rewriter *rewriter, Expr *call, const Axis *axes, Expr *position,
                           Piece *piece)
{
    int dimension = shape_dimension(call, 0);
    Axis *moved = NULL;
    FOR_INDEX (d, axes)
        arrput(moved, d == dimension ? axis_at(position, axes[d].extent) : axes[d]);
    return element_of(rewriter, call->operands[0], moved, piece);
}

static Expr *boundary_element(Rewriter *rewriter, Expr *call, const Axis *axes, Piece *piece)
{
    return element_of(rewriter, intrinsic_argument(call, "boundary"),
                      axes_without(axes, shape_dimension(call, 0)), piece);
}

/* An amount for each row gives no pieces, but the source is then whole along the dimension. */
static Expr *row_shift_element(Rewriter *rewriter, Expr *call, const Axis *axes, Piece *piece)
{
    int dimension = shape_dimension(call, 0);
    Expr *amount = element_of(rewriter, call->operands[1], axes_without(axes, dimension), piece);
    Expr *position = build_index(rewriter->program, index_add(axes[dimension].position, amount));
    Expr *extent =
        build_extreme(rewriter->program, "max",
                      EXPRS(axes[dimension].extent, build_integer_of_kind(1, INDEX_KIND)));
    Expr *wrapped = INTRINSIC(rewriter, "modulo", position, extent);
    Expr *element = element_moved(rewriter, call, axes, wrapped, piece);
    if (expr_is_intrinsic(call, "cshift"))
        return element;
    return INTRINSIC(rewriter, "merge", element, boundary_element(rewriter, call, axes, piece),
                     build_binary(OP_EQ, position, wrapped));
}

/* The amount of a prepared CSHIFT is at most the extent, and only a constant may be negative. */
static Expr *shift_element(Rewriter *rewriter, Expr *call, const Axis *axes, Piece *piece)
{
    Expr *amount = call->operands[1];
    if (!piece)
        return element_of(rewriter, call->operands[0], axes, NULL);
    if (amount->rank > 0)
        return row_shift_element(rewriter, call, axes, piece);

    Axis axis = axes[shape_dimension(call, 0)];
    Expr *position = index_add(axis.position, amount);
    bool is_circular = expr_is_intrinsic(call, "cshift");
    int64_t value = 0;
    bool is_constant = constant_integer(amount, &value);
    bool may_fall_below = is_constant ? value < 0 : !is_circular;
    bool may_rise_above = !is_constant || value > 0;
    int wraps = 0;
    if (may_fall_below && !piece_holds(piece, position))
        wraps = 1;
    else if (may_rise_above && !piece_is_below(piece, position, axis.extent))
        wraps = -1;
    if (wraps != 0 && !is_circular)
        return boundary_element(rewriter, call, axes, piece);
    return element_moved(rewriter, call, axes, index_add(position, index_scale(axis.extent, wraps)),
                         piece);
}

static Expr *item_element(Rewriter *rewriter, Expr *item, Axis axis, Piece *piece)
{
    if (item->kind != EXPR_IMPLIED_DO)
        return element_of(rewriter, item, VECTOR(Axis, axis), piece);
    Symbol *variable = item->operands[IMPLIED_VARIABLE]->symbol;
    Span span = {.first = item->operands[IMPLIED_FIRST], .stride = shape_step(item)};
    Expr *value = build_converted(rewriter->program, subscript_at(span, axis), variable->type.kind);
    return copy_substituting(item->operands[IMPLIED_ITEMS], variable, value);
}

static Expr *constructor_element(Rewriter *rewriter, Expr *constructor, Axis axis, Piece *piece)
{
    int last = COUNT(constructor->operands) - 1;
    for (int i = 0; piece && i < last; i++) {
        Expr *size = shape_item_size(rewriter, constructor->operands[i]);
        if (piece_is_below(piece, axis.position, size))
            return item_element(rewriter, constructor->operands[i], axis_at(axis.position, size),
                                piece);
        axis = axis_at(index_subtract(axis.position, size), index_subtract(axis.extent, size));
    }
    return item_element(rewriter, constructor->operands[piece ? last : 0], axis, piece);
}

Expr *element_of(Rewriter *rewriter, Expr *expr, const Axis *axes, Piece *piece)
{
    if (rewriter->failed || !axes)
        return expr;
    switch (shape_form(expr)) {
    case FORM_DESIGNATOR: {
        Expr *part = shape_ranked_part(expr);
        return with_part(expr, part, part_element(rewriter, part, axes, piece));
    }
    case FORM_ELEMENTAL:
        return elemental_element(rewriter, expr, axes, piece);
    case FORM_SHIFT:
        return shift_element(rewriter, expr, axes, piece);
    case FORM_TRANSPOSE:
        return element_of(rewriter, expr->operands[0], VECTOR(Axis, axes[1], axes[0]), piece);
    case FORM_SPREAD:
        return element_of(rewriter, expr->operands[0], axes_without(axes, shape_dimension(expr, 0)),
                          piece);
    case FORM_CONSTRUCTOR:
        return constructor_element(rewriter, expr, axes[0], piece);
    default:
        return expr;
    }
}

Expr *element_at(Rewriter *rewriter, Expr *vector, Expr *position)
{
    return element_of(rewriter, vector, VECTOR(Axis, axis_at(position, NULL)), NULL);
}
