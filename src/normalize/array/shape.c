/* Classifies array expressions, and works out their extents without evaluating them. */
#include "normalize/array/shape.h"

#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "normalize/array/index.h"

int shape_dimension(const Expr *call, int absent)
{
    Expr *dim = intrinsic_argument(call, "dim");
    int64_t value = 0;
    if (!dim)
        return absent;
    if (constant_integer(dim, &value))
        return (int)value - 1;
    const Expr *array = call->operands[0];
    return array && array->rank <= 1 && call->rank <= 1 ? 0 : SHAPE_RUN_TIME;
}

static bool is_elemental_call(const Expr *call)
{
    const Symbol *procedure = call->symbol;
    const Unit *callee = procedure->interface ? procedure->interface : procedure->definition;
    return callee && callee->is_elemental;
}

static Form form_of_intrinsic(const Expr *call)
{
    if (intrinsic_class(call) == INTRINSIC_ELEMENTAL)
        return FORM_ELEMENTAL;
    if (expr_is_intrinsic(call, "transpose"))
        return FORM_TRANSPOSE;
    if (!expr_is_intrinsic(call, "cshift eoshift spread") ||
        shape_dimension(call, 0) == SHAPE_RUN_TIME)
        return FORM_OPAQUE;
    return expr_is_intrinsic(call, "spread") ? FORM_SPREAD : FORM_SHIFT;
}

Form shape_form(const Expr *expr)
{
    if (!expr)
        return FORM_SCALAR;
    /* A call of an elemental subroutine has no rank of its own. */
    bool has_array = expr->rank > 0;
    if (expr->type.base == TYPE_NONE && (expr->kind == EXPR_CALL || expr->kind == EXPR_INTRINSIC))
        FOR_EACH (operand, expr->operands)
            has_array |= operand && operand->rank > 0;
    if (!has_array)
        return FORM_SCALAR;
    switch (expr->kind) {
    case EXPR_SYMBOL:
    case EXPR_SUBSCRIPT:
    case EXPR_SUBSTRING:
    case EXPR_COMPONENT:
        return FORM_DESIGNATOR;
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_PAREN:
        return FORM_ELEMENTAL;
    case EXPR_CALL:
        return is_elemental_call(expr) ? FORM_ELEMENTAL : FORM_OPAQUE;
    case EXPR_INTRINSIC:
        return form_of_intrinsic(expr);
    case EXPR_ARRAY:
        return FORM_CONSTRUCTOR;
    default:
        return FORM_OPAQUE;
    }
}

static bool is_section_subscript(const Expr *subscript)
{
    return subscript->kind == EXPR_TRIPLET || subscript->rank > 0;
}

static bool is_section(const Expr *expr)
{
    for (int i = 1; expr->kind == EXPR_SUBSCRIPT && i < COUNT(expr->operands); i++)
        if (is_section_subscript(expr->operands[i]))
            return true;
    return false;
}

Expr *shape_ranked_part(Expr *designator)
{
    while (!is_section(designator) && !shape_is_whole(designator) &&
           COUNT(designator->operands) > 0)
        designator = designator->operands[0];
    return designator;
}

bool shape_is_whole(const Expr *expr)
{
    return expr->rank > 0 && (expr->kind == EXPR_SYMBOL ||
                              (expr->kind == EXPR_COMPONENT && expr->operands[0]->rank == 0));
}

/* Not so for an array component of one element. */
static bool sweeps_mapped_array(const Expr *designator)
{
    const Expr *array = designator->kind == EXPR_SUBSCRIPT ? designator->operands[0] : designator;
    return expr_is_mapped(array);
}

bool shape_is_mapped(const Expr *expr)
{
    if (expr && expr->kind == EXPR_IMPLIED_DO)
        return expr_mentions_mapped(expr);
    Form form = shape_form(expr);
    if (form == FORM_SCALAR || form == FORM_OPAQUE)
        return false;
    if (form == FORM_DESIGNATOR && sweeps_mapped_array(expr))
        return true;
    FOR_EACH (operand, expr->operands)
        if (shape_is_mapped(operand))
            return true;
    return false;
}

static Expr *inquiry(Rewriter *rewriter, const char *name, Expr *array, int dimension)
{
    return INTRINSIC(rewriter, name, array, build_integer(dimension + 1));
}

static bool declared_bound(Expr *whole, int dimension, bool is_upper, int64_t *value)
{
    if (!shape_is_whole(whole))
        return false;
    Bounds bounds = whole->symbol->dimensions[dimension];
    return constant_integer(is_upper ? bounds.upper : bounds.lower, value);
}

static Expr *lower_bound(Rewriter *rewriter, Expr *whole, int dimension)
{
    int64_t lower = 0;
    return declared_bound(whole, dimension, false, &lower)
               ? build_integer(lower)
               : inquiry(rewriter, "lbound", whole, dimension);
}

/* LBOUND and UBOUND of an empty array are 1 and 0, so neither goes with another declared bound. */
static Expr *upper_bound(Rewriter *rewriter, Expr *whole, int dimension)
{
    int64_t lower = 1, upper = 0;
    if (declared_bound(whole, dimension, false, &lower) &&
        declared_bound(whole, dimension, true, &upper))
        return build_integer(upper);
    if (lower == 1)
        return inquiry(rewriter, "ubound", whole, dimension);
    return index_offset(inquiry(rewriter, "size", whole, dimension), lower - 1);
}

static Span span_of(Expr *first, Expr *last, Expr *stride)
{
    return (Span){first, last, stride, index_trips(first, last, stride)};
}

Span shape_from_one(Expr *extent)
{
    return span_of(build_integer(1), extent, build_integer(1));
}

Span shape_triplet(Rewriter *rewriter, Expr *whole, int dimension, const Expr *triplet)
{
    Expr *const *parts = triplet ? triplet->operands : EXPRS(NULL, NULL, NULL);
    return span_of(parts[0] ? parts[0] : lower_bound(rewriter, whole, dimension),
                   parts[1] ? parts[1] : upper_bound(rewriter, whole, dimension),
                   parts[2] ? parts[2] : build_integer(1));
}

static Span designator_span(Rewriter *rewriter, Expr *designator, int dimension)
{
    Expr *part = shape_ranked_part(designator);
    int seen = 0;
    for (int i = 1; part->kind == EXPR_SUBSCRIPT && i < COUNT(part->operands); i++) {
        Expr *subscript = part->operands[i];
        if (is_section_subscript(subscript) && seen++ == dimension)
            return subscript->kind == EXPR_TRIPLET
                       ? shape_triplet(rewriter, part->operands[0], i - 1, subscript)
                       : shape_span(rewriter, subscript, 0);
    }
    return shape_triplet(rewriter, part, dimension, NULL);
}

/* A mapped operand leads, since loops that follow its subscripts are easiest to share out. */
static Expr *leading_operand(Expr *expr)
{
    Expr *leader = NULL;
    FOR_EACH (operand, expr->operands) {
        if (shape_is_mapped(operand))
            return operand;
        if (!leader && operand && operand->rank > 0)
            leader = operand;
    }
    return leader;
}

static Span spread_span(Rewriter *rewriter, Expr *call, int dimension)
{
    int added = shape_dimension(call, 0);
    if (dimension == added)
        return shape_from_one(intrinsic_argument(call, "ncopies"));
    return shape_span(rewriter, call->operands[0], dimension - (dimension > added));
}

static Span constructor_span(Rewriter *rewriter, Expr *constructor)
{
    Expr *size = build_integer(0);
    FOR_EACH (item, constructor->operands)
        size = index_add(size, shape_item_size(rewriter, item));
    return shape_from_one(size);
}

Span shape_span(Rewriter *rewriter, Expr *array, int dimension)
{
    switch (shape_form(array)) {
    case FORM_DESIGNATOR:
        return designator_span(rewriter, array, dimension);
    case FORM_ELEMENTAL:
        return shape_span(rewriter, leading_operand(array), dimension);
    case FORM_SHIFT:
        return shape_span(rewriter, array->operands[0], dimension);
    case FORM_TRANSPOSE:
        return shape_span(rewriter, array->operands[0], 1 - dimension);
    case FORM_SPREAD:
        return spread_span(rewriter, array, dimension);
    case FORM_CONSTRUCTOR:
        return constructor_span(rewriter, array);
    default:
        rewriter->failed = true;
        return shape_from_one(build_integer(0));
    }
}

static Expr *never_negative(Rewriter *rewriter, Expr *count)
{
    int64_t value = 0;
    if (constant_integer(count, &value))
        return build_integer(value > 0 ? value : 0);
    if (expr_is_intrinsic(count, "size"))
        return count;
    return build_extreme(rewriter->program, "max", EXPRS(count, build_integer(0)));
}

Expr *shape_size(Rewriter *rewriter, Expr *array, int dimension)
{
    return never_negative(rewriter, shape_span(rewriter, array, dimension).extent);
}

Expr *shape_step(const Expr *implied_do)
{
    Expr *step = implied_do->operands[IMPLIED_STEP];
    return step ? step : build_integer(1);
}

Expr *shape_item_size(Rewriter *rewriter, Expr *item)
{
    if (item->kind == EXPR_IMPLIED_DO)
        return never_negative(rewriter,
                              index_trips(item->operands[IMPLIED_FIRST],
                                          item->operands[IMPLIED_LAST], shape_step(item)));
    return item->rank > 0 ? shape_size(rewriter, item, 0) : build_integer(1);
}
