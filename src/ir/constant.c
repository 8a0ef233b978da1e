/* Evaluates constant expressions of integer, logical and real type, scalars and arrays alike.
 *
 * The tree is never changed, so the back end still sees what the user wrote. Whatever is not
 * understood here, or overflows, is just not constant. Scalars take no memory to evaluate. */
#include "ir/constant.h"

#include <stdlib.h>
#include <string.h>

#include "ir/constant_fold.h"
#include "ir/intrinsic_table.h"

/* Array constructors that take more steps than this are left to the back end. */
enum { MOST_STEPS = 1 << 20, MOST_OPERANDS = 16 };

typedef struct Folded {
    bool is_known;
    Number *elements; /* only one where the value is a scalar, even that of an array */
} Folded;

/* The implied DOs that are under way, innermost first. */
typedef struct Index {
    const Symbol *symbol;
    int64_t value;
    const struct Index *outer;
    int64_t *steps_left;
} Index;

static bool fold_scalar(const Expr *expr, const Index *indices, Number *result);
static bool fold_array(const Expr *expr, const Index *indices, Number **elements);

static bool fold_integer(const Expr *expr, const Index *indices, int64_t *value)
{
    Number number;
    if (!expr || expr->type.base != TYPE_INTEGER || !fold_scalar(expr, indices, &number))
        return false;
    *value = number.integer;
    return true;
}

static bool fold_optional(const Expr *expr, const Index *indices, int64_t *value)
{
    return !expr || fold_integer(expr, indices, value);
}

static bool append_converted(const Expr *expr, const Index *indices, Type type, Number **elements)
{
    int first = COUNT(*elements);
    if (!fold_array(expr, indices, elements))
        return false;
    for (int i = first; i < COUNT(*elements); i++)
        if (!constant_convert(expr->type, type, &(*elements)[i]))
            return false;
    return true;
}

/* Each named constant is evaluated once, or a chain of them could take exponential time. */
static const Folded *fold_named(const Expr *expr)
{
    Symbol *symbol = expr->symbol;
    if (expr->kind != EXPR_SYMBOL || symbol->kind != SYMBOL_CONSTANT || !symbol->initial)
        return NULL;
    if (!symbol->folded) {
        symbol->folded = NEW(Folded, 0);
        symbol->folded->is_known =
            append_converted(symbol->initial, NULL, symbol->type, &symbol->folded->elements);
    }
    return symbol->folded->is_known ? symbol->folded : NULL;
}

static bool element_at(const Folded *array, int64_t position, Number *result)
{
    if (COUNT(array->elements) == 1)
        position = 0;
    if (position >= COUNT(array->elements))
        return false;
    *result = array->elements[position];
    return true;
}

static bool fold_element(const Expr *expr, const Index *indices, Number *result)
{
    const Expr *array = expr->operands[0];
    const Folded *folded = fold_named(array);
    int64_t size = 0;
    if (!folded || !constant_size(array, &size))
        return false;
    int64_t position = 0;
    for (int d = array->rank - 1; d >= 0; d--) {
        int64_t subscript = 0, lower = 0, upper = 0;
        if (!fold_integer(expr->operands[d + 1], indices, &subscript) ||
            !constant_integer(array->symbol->dimensions[d].lower, &lower) ||
            !constant_integer(array->symbol->dimensions[d].upper, &upper) || subscript < lower ||
            subscript > upper || size == 0)
            return false;
        position = position * (upper - lower + 1) + (subscript - lower);
    }
    return element_at(folded, position, result);
}

/* The expression that gives a scalar component of a constant its value, or null. */
static const Expr *component_value(const Expr *expr)
{
    const Expr *whole = expr->operands[0];
    while (whole && whole->kind != EXPR_STRUCTURE) {
        bool is_named = whole->kind == EXPR_SYMBOL && whole->symbol->kind == SYMBOL_CONSTANT;
        if (whole->kind == EXPR_COMPONENT)
            whole = component_value(whole);
        else
            whole = is_named ? whole->symbol->initial : NULL;
    }
    int position = whole ? POSITION_OF(whole->type.derived->members, expr->symbol) : -1;
    if (position < 0)
        return NULL;
    return whole->operands[position] ? whole->operands[position] : expr->symbol->initial;
}

static bool fold_symbol(const Expr *expr, const Index *indices, Number *result)
{
    for (; indices; indices = indices->outer)
        if (indices->symbol == expr->symbol) {
            result->integer = indices->value;
            return true;
        }
    const Folded *folded = fold_named(expr);
    return folded && element_at(folded, 0, result);
}

static bool fold_real_literal(const Expr *expr, Number *result)
{
    char spelling[128];
    if (!expr->text || snprintf(spelling, sizeof spelling, "%s", expr->text) >= LENGTH_OF(spelling))
        return false;
    char *exponent = strpbrk(spelling, "dDqQ");
    if (exponent)
        *exponent = 'e';
    result->real = strtod(spelling, NULL);
    return constant_convert(expr->type, expr->type, result);
}

static bool fold_operation(const Expr *expr, const Index *indices, Number *result)
{
    Number operands[MOST_OPERANDS] = {0};
    if (COUNT(expr->operands) > MOST_OPERANDS)
        return false;
    FOR_INDEX (i, expr->operands)
        if (expr->operands[i] && !fold_scalar(expr->operands[i], indices, &operands[i]))
            return false;
    return constant_operate(expr, operands, result);
}

static bool fold_reduction(const Expr *call, const Index *indices, Number *result)
{
    Number *elements = NULL;
    if (!name_among(call->name, "sum product maxval minval") || call->type.base != TYPE_INTEGER ||
        intrinsic_argument(call, "mask") || !fold_array(call->operands[0], indices, &elements) ||
        COUNT(elements) == 0)
        return false;
    int64_t total = elements[0].integer;
    for (int i = 1; i < COUNT(elements); i++) {
        int64_t next = elements[i].integer;
        if (name_is(call->name, "sum") && __builtin_add_overflow(total, next, &total))
            return false;
        if (name_is(call->name, "product") && __builtin_mul_overflow(total, next, &total))
            return false;
        if ((name_is(call->name, "maxval") && next > total) ||
            (name_is(call->name, "minval") && next < total))
            total = next;
    }
    result->integer = total;
    return true;
}

static bool fold_intrinsic(const Expr *call, const Index *indices, Number *result)
{
    const Intrinsic *intrinsic = intrinsic_of(call);
    const Expr *first = COUNT(call->operands) ? call->operands[0] : NULL;
    if (intrinsic->class == INTRINSIC_INQUIRY || (first && first->type.base == TYPE_CHARACTER)) {
        int64_t dimension = 0;
        return fold_optional(intrinsic_argument(call, "dim"), indices, &dimension) &&
               dimension >= 0 && dimension <= MAX_RANK &&
               constant_inquire(call, (int)dimension - 1, result);
    }
    if (intrinsic->shape == SHAPE_REDUCED)
        return fold_reduction(call, indices, result);
    return fold_operation(call, indices, result);
}

static bool fold_scalar(const Expr *expr, const Index *indices, Number *result)
{
    if (expr->rank > 0)
        return false;
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_LOGICAL:
        result->integer = expr->value;
        return true;
    case EXPR_REAL:
        return fold_real_literal(expr, result);
    case EXPR_SYMBOL:
        return fold_symbol(expr, indices, result);
    case EXPR_SUBSCRIPT:
        return fold_element(expr, indices, result);
    case EXPR_COMPONENT: {
        const Expr *value = component_value(expr);
        return value && fold_scalar(value, NULL, result) &&
               constant_convert(value->type, expr->type, result);
    }
    case EXPR_PAREN:
        return fold_scalar(expr->operands[0], indices, result);
    case EXPR_UNARY:
    case EXPR_BINARY:
        return fold_operation(expr, indices, result);
    case EXPR_INTRINSIC:
        return fold_intrinsic(expr, indices, result);
    default:
        return false;
    }
}

/* The first value, the step and the trip count of an implied DO. */
static bool fold_control(const Expr *loop, const Index *indices, int64_t *first, int64_t *step,
                         int64_t *count)
{
    int64_t last = 0;
    *step = 1;
    return fold_integer(loop->operands[IMPLIED_FIRST], indices, first) &&
           fold_integer(loop->operands[IMPLIED_LAST], indices, &last) &&
           fold_optional(loop->operands[IMPLIED_STEP], indices, step) &&
           constant_trip_count(*first, last, *step, count);
}

bool constant_items_size(const Expr *list, int64_t *size)
{
    bool is_loop = list->kind == EXPR_IMPLIED_DO;
    int64_t first = 0, step = 0, count = 1;
    if (is_loop && !fold_control(list, NULL, &first, &step, &count))
        return false;
    *size = 0;
    for (int i = is_loop ? IMPLIED_ITEMS : 0; i < COUNT(list->operands); i++) {
        const Expr *item = list->operands[i];
        int64_t part = 0;
        bool is_known = item->kind == EXPR_IMPLIED_DO ? constant_items_size(item, &part)
                                                      : constant_size(item, &part);
        if (!is_known || __builtin_add_overflow(*size, part, size))
            return false;
    }
    return !__builtin_mul_overflow(*size, count, size);
}

/* An item of a constructor of this type, with its implied DOs unrolled. */
static bool fold_item(const Expr *item, const Index *outer, Type type, Number **elements)
{
    if (item->kind != EXPR_IMPLIED_DO)
        return append_converted(item, outer, type, elements) && COUNT(*elements) <= MOST_STEPS;
    int64_t first = 0, step = 0, count = 0, steps_left = MOST_STEPS;
    Index index = {.symbol = item->operands[IMPLIED_VARIABLE]->symbol,
                   .outer = outer,
                   .steps_left = outer ? outer->steps_left : &steps_left};
    if (!fold_control(item, outer, &first, &step, &count) || count > *index.steps_left)
        return false;
    *index.steps_left -= count;
    for (int64_t trip = 0; trip < count; trip++) {
        index.value = first + trip * step;
        for (int i = IMPLIED_ITEMS; i < COUNT(item->operands); i++)
            if (!fold_item(item->operands[i], &index, type, elements))
                return false;
    }
    return true;
}

static bool fold_elementwise(const Expr *expr, const Index *indices, Number **elements)
{
    Folded columns[MOST_OPERANDS] = {0};
    int count = 0;
    if (COUNT(expr->operands) > MOST_OPERANDS)
        return false;
    FOR_INDEX (i, expr->operands) {
        const Expr *operand = expr->operands[i];
        if (operand && !fold_array(operand, indices, &columns[i].elements))
            return false;
        if (operand && operand->rank > 0)
            count = COUNT(columns[i].elements);
    }
    for (int position = 0; position < count; position++) {
        Number operands[MOST_OPERANDS] = {0}, result;
        FOR_INDEX (i, expr->operands)
            if (expr->operands[i] && !element_at(&columns[i], position, &operands[i]))
                return false;
        if (!constant_operate(expr, operands, &result))
            return false;
        arrput(*elements, result);
    }
    return true;
}

static bool append_run(const Folded *array, int64_t first, int64_t step, int64_t count,
                       Number **elements)
{
    for (int64_t i = 0; i < count && count <= MOST_STEPS; i++) {
        int64_t position = first + i * step;
        if (position < 0 || !element_at(array, position, arraddnptr(*elements, 1)))
            return false;
    }
    return count <= MOST_STEPS;
}

/* Only a triplet in a named vector. */
static bool fold_section(const Expr *expr, Number **elements)
{
    const Expr *array = expr->operands[0], *triplet = expr->operands[1];
    const Folded *folded = fold_named(array);
    int64_t lower = 0, step = 1, count = 0;
    if (!folded || array->rank != 1 || triplet->kind != EXPR_TRIPLET ||
        !constant_integer(array->symbol->dimensions[0].lower, &lower))
        return false;
    int64_t first = lower;
    return fold_optional(triplet->operands[0], NULL, &first) &&
           fold_optional(triplet->operands[2], NULL, &step) && constant_size(expr, &count) &&
           !__builtin_sub_overflow(first, lower, &first) &&
           append_run(folded, first, step, count, elements);
}

static bool fold_array_intrinsic(const Expr *call, const Index *indices, Number **elements)
{
    const Intrinsic *intrinsic = intrinsic_of(call);
    if (intrinsic->class == INTRINSIC_ELEMENTAL)
        return fold_elementwise(call, indices, elements);
    if (intrinsic->shape == SHAPE_RESHAPE) {
        Folded source = {0};
        int64_t size = 0;
        return !intrinsic_argument(call, "pad") && !intrinsic_argument(call, "order") &&
               constant_size(call, &size) &&
               fold_array(call->operands[0], indices, &source.elements) &&
               append_run(&source, 0, 1, size, elements);
    }
    if (intrinsic->shape != SHAPE_BOUNDS)
        return false;
    for (int d = 0; d < call->operands[0]->rank; d++)
        if (!constant_inquire(call, d, arraddnptr(*elements, 1)))
            return false;
    return true;
}

/* Appends the elements in array element order. A scalar is one element. */
static bool fold_array(const Expr *expr, const Index *indices, Number **elements)
{
    if (expr->rank == 0)
        return fold_scalar(expr, indices, arraddnptr(*elements, 1));
    switch (expr->kind) {
    case EXPR_SYMBOL: {
        const Folded *folded = fold_named(expr);
        int64_t size = 0;
        return folded && constant_size(expr, &size) && append_run(folded, 0, 1, size, elements);
    }
    case EXPR_SUBSCRIPT:
        return fold_section(expr, elements);
    case EXPR_ARRAY:
        FOR_EACH (item, expr->operands)
            if (!fold_item(item, indices, expr->type, elements))
                return false;
        return true;
    case EXPR_PAREN:
        return fold_array(expr->operands[0], indices, elements);
    case EXPR_UNARY:
    case EXPR_BINARY:
        return fold_elementwise(expr, indices, elements);
    case EXPR_INTRINSIC:
        return fold_array_intrinsic(expr, indices, elements);
    default:
        return false;
    }
}

bool constant_integer(const Expr *expr, int64_t *value)
{
    return fold_integer(expr, NULL, value);
}

bool constant_is_known(const Expr *expr)
{
    return constant_integer(expr, &(int64_t){0});
}

bool constant_is(const Expr *expr, int64_t value)
{
    int64_t actual = 0;
    return constant_integer(expr, &actual) && actual == value;
}

bool constant_integers_agree(const Expr *left, const Expr *right)
{
    int64_t values[2] = {0};
    return constant_integer(left, &values[0]) && constant_integer(right, &values[1]) &&
           values[0] == values[1];
}

bool constant_integers(const Expr *expr, int64_t **values)
{
    Number *elements = NULL;
    if (!expr || expr->type.base != TYPE_INTEGER || !fold_array(expr, NULL, &elements))
        return false;
    *values = NULL;
    FOR_EACH (element, elements)
        arrput(*values, element.integer);
    return true;
}

bool constant_is_unit_step(const Expr *step)
{
    return !step || constant_is(step, 1);
}
