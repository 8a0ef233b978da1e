/* Questions about expressions that are resolved already, and the errors that they lead to. */
#include <inttypes.h>

#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/expr.h"

bool check_is_numeric(Type type)
{
    return type.base >= TYPE_INTEGER && type.base <= TYPE_COMPLEX;
}

bool check_is_assumed_size(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE && symbol_has_assumed_size(symbol);
}

static bool is_builtin_call(const Expr *expr)
{
    return expr->kind == EXPR_CALL && expr->symbol->owner->scope->is_builtin;
}

/* An inquiry does not read its first argument. */
static int first_read_operand(const Expr *expr)
{
    bool is_inquiry = intrinsic_is_inquiry(expr);
    return is_inquiry || is_builtin_call(expr) ? 1 : 0;
}

static bool is_variable(const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_VARIABLE &&
           !(expr->symbol->attributes & ATTR_CONSTRUCT_INDEX);
}

const Expr *check_find_read(const Expr *expr, bool (*test)(const Symbol *, const Unit *),
                            const Unit *unit)
{
    if (!expr || is_variable(expr))
        return expr && test(expr->symbol, unit) ? expr : NULL;
    const Expr *found = NULL;
    for (int i = first_read_operand(expr); !found && i < COUNT(expr->operands); i++)
        found = check_find_read(expr->operands[i], test, unit);
    return found;
}

static bool is_constant_inquiry(const Expr *call)
{
    int64_t value = 0, *values = NULL;
    if (name_among(call->name, "number_of_processors processors_shape"))
        return false;
    if (!name_among(call->name, "size shape lbound ubound len sizeof"))
        return true;
    return constant_integer(call, &value) || constant_integers(call, &values) ||
           check_is_constant(call->operands[0]) ||
           (name_is(call->name, "sizeof") && call->operands[0]->type.base == TYPE_DERIVED);
}

bool check_is_constant(const Expr *expr)
{
    if (is_variable(expr) || (expr->kind == EXPR_CALL && !is_builtin_call(expr)))
        return false;
    if (expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_CONSTANT)
        return expr->symbol->initial; /* or it is the one being defined */
    if (expr->kind == EXPR_INTRINSIC) {
        IntrinsicClass class = intrinsic_class(expr);
        if (class >= INTRINSIC_RANDOM || (class == INTRINSIC_INQUIRY && !is_constant_inquiry(expr)))
            return false;
    }
    for (int i = first_read_operand(expr); i < COUNT(expr->operands); i++)
        if (expr->operands[i] && !check_is_constant(expr->operands[i]))
            return false;
    return true;
}

bool check_has_value(Scope *scope, const Expr *expr)
{
    if (expr->kind == EXPR_LABEL)
        return sema_error(scope, expr->at, "a label cannot stand here");
    if (expr->kind != EXPR_SYMBOL)
        return true;
    const Symbol *symbol = expr->symbol;
    if (symbol->kind > SYMBOL_CONSTANT)
        return sema_error(scope, expr->at, "'%s' is not a variable or a constant", symbol->name);
    return !check_is_assumed_size(symbol) ||
           sema_error(scope, expr->at, "'%s' has an assumed size, so it needs subscripts here",
                      symbol->name);
}

bool check_definable(Scope *scope, const Expr *expr)
{
    bool through_pointer = false;
    const Expr *base = expr;
    for (; base->kind >= EXPR_SUBSCRIPT && base->kind <= EXPR_COMPONENT; base = base->operands[0])
        through_pointer |=
            base->kind == EXPR_COMPONENT && (base->symbol->attributes & ATTR_POINTER);
    if (base->kind == EXPR_CALL || base->kind == EXPR_INTRINSIC)
        return sema_error(scope, expr->at, "'%s' is not an array, so this is not a variable",
                          base->kind == EXPR_CALL ? base->symbol->name : base->name);
    if (base->kind != EXPR_SYMBOL)
        return sema_error(scope, expr->at, "a variable is needed here");
    const Symbol *symbol = base->symbol;
    if (symbol->kind != SYMBOL_VARIABLE)
        return sema_error(scope, expr->at, "'%s' is %s, and cannot be given a value", symbol->name,
                          symbol->kind == SYMBOL_CONSTANT ? "a constant" : "not a variable");
    if ((symbol->attributes & (ATTR_IN | ATTR_OUT | ATTR_POINTER | ATTR_VALUE)) == ATTR_IN &&
        !through_pointer)
        return sema_error(scope, expr->at, "'%s' is INTENT(IN), and cannot be given a value",
                          symbol->name);
    return !(symbol->attributes & ATTR_CONSTRUCT_INDEX) ||
           sema_error(scope, expr->at, "the index '%s' cannot be given a value", symbol->name);
}

bool check_conformable(Scope *scope, Position at, const Expr *left, const Expr *right)
{
    if (left->rank == 0 || right->rank == 0)
        return true;
    if (left->rank != right->rank)
        return sema_error(scope, at, "arrays of rank %d and rank %d do not conform", left->rank,
                          right->rank);
    for (int d = 0; d < left->rank; d++) {
        int64_t first = 0, second = 0;
        if (constant_extent(right, d, &second) && constant_extent(left, d, &first) &&
            first != second)
            return sema_error(scope, at,
                              "the arrays do not conform: their extents are %" PRId64
                              " and %" PRId64 " in dimension %d",
                              first, second, d + 1);
    }
    return true;
}

/* gfortran converts between integers and logicals too. */
static bool is_convertible(Type to, Type from)
{
    if (from.base == TYPE_NONE || (check_is_numeric(to) && check_is_numeric(from)))
        return true;
    if (to.base == TYPE_DERIVED || from.base == TYPE_DERIVED)
        return type_equal(to, from);
    return to.base == from.base || (to.base == TYPE_INTEGER && from.base == TYPE_LOGICAL) ||
           (to.base == TYPE_LOGICAL && from.base == TYPE_INTEGER);
}

bool check_convertible(Scope *scope, Type target, const Expr *value)
{
    if (expr_is_intrinsic(value, "null"))
        return sema_error(scope, value->at, "NULL() is for pointers, and has no value");
    return is_convertible(target, value->type) ||
           sema_error(scope, value->at, "cannot convert %s to %s", type_spelling(value->type),
                      type_spelling(target));
}

bool check_assignable(Scope *scope, const Expr *target, const Expr *value)
{
    if (!check_convertible(scope, target->type, value))
        return false;
    if (target->rank == 0 && value->rank > 0)
        return sema_error(scope, value->at, "an array of rank %d cannot be assigned to a scalar",
                          value->rank);
    return check_conformable(scope, value->at, target, value);
}
