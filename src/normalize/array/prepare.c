/* Evaluates ahead of the loops whatever an array expression needs as a whole: its scalars, the
 * amounts of its shifts, and operands that have no element-by-element form. */
#include "normalize/array/prepare.h"

#include <stdlib.h>

#include "analysis/effects.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "mapping/layout.h"
#include "normalize/array/shape.h"
#include "normalize/array/temporary.h"

/* Each item of a constructor becomes a loop of its own. */
enum { MAX_ITEMS = 8 };

static Expr *prepare_operands(Rewriter *rewriter, Expr *expr, int first)
{
    Expr *node = rewriter_node(expr);
    for (int i = first; i < COUNT(node->operands); i++)
        node->operands[i] = prepare_expr(rewriter, node->operands[i]);
    return node;
}

Expr *prepare_variable(Rewriter *rewriter, Expr *designator)
{
    if (designator->kind == EXPR_SYMBOL)
        return designator;
    Expr *node = prepare_operands(rewriter, designator, 1);
    node->operands[0] = prepare_variable(rewriter, node->operands[0]);
    return node;
}

Expr *prepare_optional(Rewriter *rewriter, Expr *argument)
{
    rewriter->failed |= expr_may_be_absent(argument);
    return prepare_expr(rewriter, argument);
}

static bool takes_absent(const Expr *call, int operand)
{
    if (call->kind != EXPR_CALL)
        return call->kind == EXPR_INTRINSIC && operand >= 2 && !expr_is_intrinsic(call, "merge");
    const Unit *callee =
        call->symbol->interface ? call->symbol->interface : call->symbol->definition;
    return callee->dummies[operand]->attributes & ATTR_OPTIONAL;
}

static Expr *prepare_elemental(Rewriter *rewriter, Expr *expr)
{
    if (expr->kind == EXPR_CALL && !rewriter->takes_all) {
        /* An impure one has to run in array element order. */
        const Effects *effects = effects_of_call(expr);
        rewriter->failed |= effects->acts || effects->writes;
    }
    Expr *node = rewriter_node(expr);
    FOR_INDEX (i, node->operands) {
        Expr *operand = node->operands[i];
        node->operands[i] = operand && operand->rank > 0 && takes_absent(expr, i)
                                ? prepare_optional(rewriter, operand)
                                : prepare_expr(rewriter, operand);
    }
    return node;
}

/* The amount of a CSHIFT, in the form that element.c relies on. */
static Expr *circular_amount(Rewriter *rewriter, Expr *amount, Expr *extent)
{
    int64_t value = 0, size = 0;
    if (!constant_integer(extent, &size))
        size = 0;
    if (constant_integer(amount, &value) && (size > 0 || llabs(value) <= 1))
        return build_integer(size > 0 ? value % size : value);
    const Program *program = rewriter->program;
    Expr *period =
        size > 0 ? extent : build_extreme(program, "max", EXPRS(extent, build_integer(1)));
    Expr *reduced =
        INTRINSIC(rewriter, "modulo", build_index(program, amount), build_index(program, period));
    return rewriter->frame->is_inside ? reduced : rewriter_save(rewriter, "shift", reduced);
}

static bool is_whole_along(const Expr *array, int dimension)
{
    return !shape_is_mapped(array) ||
           (array->kind == EXPR_SYMBOL &&
            array->symbol->layout->dimensions[dimension].spread == SPREAD_NONE);
}

static Expr *prepare_shift(Rewriter *rewriter, Expr *expr)
{
    Expr *call = prepare_operands(rewriter, expr, 0);
    Expr **operands = call->operands;
    int dimension = shape_dimension(call, 0);
    bool is_circular = expr_is_intrinsic(call, "cshift");
    if (!is_circular) {
        rewriter->failed |= expr_may_be_absent(operands[2]);
        operands[2] = operands[2] ? operands[2] : rewriter_zero(rewriter, call->type);
    }
    if (operands[1]->rank > 0 && !is_whole_along(operands[0], dimension))
        operands[0] = temporary_copy_whole_along(rewriter, operands[0], dimension);
    if (operands[1]->rank == 0 && is_circular)
        operands[1] = circular_amount(rewriter, operands[1],
                                      shape_span(rewriter, operands[0], dimension).extent);
    return rewriter->copies_shifts ? temporary_copy(rewriter, call) : call;
}

static bool has_type(const Expr *item, Type type)
{
    return types_agree(item->type, type) &&
           (type.base != TYPE_CHARACTER || expr_equal(item->type.length, type.length));
}

static bool is_plain_item(const Expr *item, Type type)
{
    if (item->kind != EXPR_IMPLIED_DO)
        return item->rank <= 1 && has_type(item, type);
    const Expr *inner = arrlast(item->operands);
    return COUNT(item->operands) == IMPLIED_ITEMS + 1 && inner->kind != EXPR_IMPLIED_DO &&
           inner->rank == 0 && has_type(inner, type) && effects_expr_is_local(inner);
}

static Expr *prepare_constructor(Rewriter *rewriter, Expr *constructor)
{
    Expr **items = constructor->operands;
    bool is_plain = COUNT(items) > 0 && COUNT(items) <= MAX_ITEMS;
    FOR_EACH (item, items)
        is_plain &= is_plain_item(item, constructor->type);
    bool is_one_loop = is_plain && COUNT(items) == 1 && items[0]->kind == EXPR_IMPLIED_DO;
    if (!is_plain || !(is_one_loop || shape_is_mapped(constructor)))
        return rewriter_save(rewriter, "list", constructor);
    Expr *node = rewriter_node(constructor);
    FOR_INDEX (i, items) {
        bool is_loop = items[i]->kind == EXPR_IMPLIED_DO;
        Expr *item = is_loop ? rewriter_node(items[i]) : prepare_expr(rewriter, items[i]);
        for (int k = IMPLIED_FIRST; is_loop && k < IMPLIED_ITEMS; k++)
            item->operands[k] = rewriter_stable(rewriter, item->operands[k]);
        node->operands[i] = item;
    }
    return node;
}

Expr *prepare_expr(Rewriter *rewriter, Expr *expr)
{
    if (!expr)
        return NULL;
    if (expr->kind == EXPR_TRIPLET)
        return prepare_operands(rewriter, expr, 0);
    switch (shape_form(expr)) {
    case FORM_SCALAR:
        return rewriter_stable(rewriter, expr);
    case FORM_DESIGNATOR:
        return prepare_variable(rewriter, expr);
    case FORM_ELEMENTAL:
        return prepare_elemental(rewriter, expr);
    case FORM_SHIFT:
        return prepare_shift(rewriter, expr);
    case FORM_TRANSPOSE:
    case FORM_SPREAD:
        return prepare_operands(rewriter, expr, 0);
    case FORM_CONSTRUCTOR:
        return prepare_constructor(rewriter, expr);
    default:
        return rewriter_save(rewriter, "whole", expr);
    }
}

static bool makes_pieces(const Expr *expr)
{
    return shape_form(expr) == FORM_SHIFT ||
           (expr->kind == EXPR_ARRAY && COUNT(expr->operands) > 1);
}

bool prepare_makes_pieces(const Expr *prepared)
{
    return prepared && prepared->rank > 0 && expr_has(prepared, makes_pieces);
}

Expr *prepare_in_one_piece(Rewriter *rewriter, Expr *prepared)
{
    return prepare_makes_pieces(prepared) ? temporary_copy(rewriter, prepared) : prepared;
}
