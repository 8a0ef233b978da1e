/* Follows each variable back to the definition that precedes its use in the text. That is a guess
 * where control is not straight, and nothing but the figures of a report depends on it. */
#include "explain/sizes/facts.h"

#include <stdlib.h>

#include "ir/constant.h"
#include "ir/intrinsic.h"

enum { LARGEST_VALUE = 1 << 30, LONGEST_CHAIN = 64 };

static int64_t moderate(int64_t value)
{
    return llabs(value) <= LARGEST_VALUE ? value : value / llabs(value) * LARGEST_VALUE;
}

static int64_t assume(Sizes *sizes, const char *name)
{
    const json_t *given = json_object_get(sizes->given, name);
    if (given)
        return moderate(json_integer_value(given));
    int64_t limit = shget(sizes->limits, name);
    int64_t usual = shget(sizes->usual, name), guess = usual ? usual : USUAL_SIZE;
    guess = limit ? moderate(limit) : guess;
    guess = sizes->largest_guess && guess > sizes->largest_guess ? sizes->largest_guess : guess;
    json_object_set_new(sizes->assumed, name, json_integer(guess));
    return guess;
}

/* An element of an array is not followed, so the variable that it defines gives its name. */
static bool is_followed(const Expr *value)
{
    return value && value->type.base == TYPE_INTEGER && value->kind != EXPR_SUBSCRIPT &&
           value->kind != EXPR_COMPONENT && value->kind != EXPR_CALL;
}

static bool evaluate(Sizes *sizes, Definition *definition)
{
    if (definition->is_evaluated || !is_followed(definition->value) ||
        sizes->chain == LONGEST_CHAIN)
        return definition->is_known;
    definition->is_evaluated = true;
    Position before = {definition->at.file, definition->at.line, 0};
    int64_t first = 0, last = 0;
    sizes->chain++;
    definition->is_known =
        sizes_value(sizes, definition->value, before, &first) &&
        sizes_value(sizes, definition->last ? definition->last : definition->value, before, &last);
    sizes->chain--;
    definition->result = (first + last) / 2;
    return definition->is_known;
}

static bool value_of_variable(Sizes *sizes, const Symbol *variable, Position at, int64_t *value)
{
    bool is_given = json_object_get(sizes->given, variable->name);
    Definition *definition = is_given ? NULL : sizes_definition(sizes, variable, at);
    if (definition && evaluate(sizes, definition))
        *value = definition->result;
    else if (variable->attributes & ATTR_GENERATED)
        return false;
    else if (is_given || definition || !constant_integer(variable->initial, value))
        *value = assume(sizes, variable->name);
    return true;
}

static bool value_of_operation(Operator op, int64_t left, int64_t right, int64_t *value)
{
    if (op == OP_POWER) {
        for (*value = 1; right > 0 && right < LONGEST_CHAIN; right--)
            *value = moderate(*value * left);
        return true;
    }
    int64_t results[] = {left + right, left - right, left * right, right ? left / right : 0};
    *value = op <= OP_DIVIDE ? moderate(results[op]) : 0;
    return op <= OP_DIVIDE;
}

/* Operands that have no value do not count. */
static bool value_of_extreme(Sizes *sizes, const Expr *call, bool is_max, Position at,
                             int64_t *value)
{
    bool is_known = false;
    FOR_EACH (operand, call->operands) {
        int64_t next = 0;
        if (operand && sizes_value(sizes, operand, at, &next) &&
            (!is_known || (next > *value) == is_max)) {
            *value = next;
            is_known = true;
        }
    }
    return is_known;
}

static int64_t value_of_inquiry(Sizes *sizes, const Expr *call, Name name, Position at)
{
    const Symbol *array = call->operands[0]->symbol;
    int64_t dimension = sizes_value_or(sizes, call->operands[1], at, 0), size = 1;
    FOR_INDEX (d, array->dimensions) {
        if (dimension && dimension != d + 1)
            continue;
        Range bounds = sizes_bounds(sizes, array, d, at);
        if (!name_is(name, "size"))
            return name_is(name, "lbound") ? bounds.first : bounds.last;
        size = moderate(size * range_length(bounds));
    }
    return size;
}

static bool value_of_intrinsic(Sizes *sizes, const Expr *call, Position at, int64_t *value)
{
    Name name = intrinsic_generic_name(call);
    if (name_among(name, "min max"))
        return value_of_extreme(sizes, call, name_is(name, "max"), at, value);
    if (name_among(name, "size lbound ubound") && call->operands[0]->kind == EXPR_SYMBOL) {
        *value = value_of_inquiry(sizes, call, name, at);
    } else if (name_is(name, "number_of_processors")) {
        *value = sizes->ranks;
    } else if (name_among(name, "int abs mod modulo") &&
               sizes_value(sizes, call->operands[0], at, value)) {
        int64_t divisor = name[0] == 'm' ? sizes_value_or(sizes, call->operands[1], at, 0) : 0;
        *value = name_is(name, "abs") ? llabs(*value) : *value;
        *value = divisor ? *value % divisor : *value;
    } else {
        return false;
    }
    return true;
}

bool sizes_value(Sizes *sizes, const Expr *expr, Position at, int64_t *value)
{
    int64_t left = 0, right = 0;
    if (constant_integer(expr, value)) {
        *value = moderate(*value);
        return true;
    }
    if (!expr || expr->type.base != TYPE_INTEGER)
        return false;
    switch (expr->kind) {
    case EXPR_SYMBOL:
        return value_of_variable(sizes, expr->symbol, at, value);
    case EXPR_PAREN:
        return sizes_value(sizes, expr->operands[0], at, value);
    case EXPR_UNARY:
    case EXPR_BINARY:
        return (expr->kind == EXPR_UNARY || sizes_value(sizes, expr->operands[0], at, &left)) &&
               sizes_value(sizes, arrlast(expr->operands), at, &right) &&
               value_of_operation(expr->op, left, right, value);
    case EXPR_INTRINSIC:
        return value_of_intrinsic(sizes, expr, at, value);
    case EXPR_COMPONENT:
        *value = assume(sizes, expr->symbol->name);
        return true;
    default:
        return false;
    }
}

int64_t sizes_value_or(Sizes *sizes, const Expr *expr, Position at, int64_t otherwise)
{
    int64_t value = 0;
    return sizes_value(sizes, expr, at, &value) ? value : otherwise;
}

int64_t sizes_last_used(Sizes *sizes, int64_t declared)
{
    Definition *sweeps = hmget(sizes->sweeps, declared);
    int64_t last = sweeps ? 0 : declared;
    FOR_EACH (sweep, sweeps) {
        int64_t end = sizes_value_or(sizes, sweep.last, sweep.at, declared);
        last = end > last ? end : last;
    }
    return last;
}

const Symbol *sizes_actual(Sizes *sizes, const Symbol *dummy)
{
    const Definition *definition = sizes_definition(sizes, dummy, NOWHERE);
    const Expr *actual = definition && definition->is_argument ? definition->value : NULL;
    return actual && actual->kind == EXPR_SYMBOL && actual->rank == COUNT(dummy->dimensions)
               ? actual->symbol
               : NULL;
}

static Bounds allocated_bounds(const Definition *definition, int dimension)
{
    if (!definition || definition->is_argument || definition->value->kind != EXPR_SUBSCRIPT)
        return (Bounds){0};
    Expr *bounds = definition->value->operands[dimension + 1];
    return bounds->kind == EXPR_TRIPLET ? (Bounds){bounds->operands[0], bounds->operands[1]}
                                        : (Bounds){NULL, bounds};
}

Range sizes_bounds(Sizes *sizes, const Symbol *array, int dimension, Position at)
{
    Bounds bounds = array->dimensions[dimension];
    Position where = array->at;
    if (!bounds.lower) {
        const Definition *definition = sizes_definition(sizes, array, at);
        bounds = allocated_bounds(definition, dimension);
        where = definition ? definition->at : at;
    }
    if (sizes->chain == LONGEST_CHAIN)
        return (Range){1, USUAL_SIZE};
    sizes->chain++;
    Range range = {.first = sizes_value_or(sizes, bounds.lower, where, 1)};
    if (!sizes_value(sizes, bounds.upper, where, &range.last)) {
        const Symbol *actual = sizes_actual(sizes, array);
        int64_t extent = USUAL_SIZE;
        if (actual)
            extent = range_length(sizes_bounds(sizes, actual, dimension, NOWHERE));
        else if (!(array->attributes & ATTR_GENERATED))
            extent = assume(sizes, pool_format("size(%s,%d)", array->name, dimension + 1));
        range.last = range.first + extent - 1;
    }
    sizes->chain--;
    return range;
}
