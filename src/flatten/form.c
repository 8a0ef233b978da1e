/* Questions about the storage of variables in C. */
#include "flatten/form.h"

#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

bool form_is_described(const Symbol *symbol)
{
    return symbol->dimensions && !symbol->dimensions[0].upper;
}

bool form_is_held(const Symbol *symbol)
{
    return !symbol->dimensions && (symbol->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE));
}

bool form_is_automatic(const Symbol *symbol)
{
    if (symbol->kind != SYMBOL_VARIABLE || (symbol->attributes & (ATTR_DUMMY | ATTR_RESULT)) ||
        form_is_described(symbol) || form_is_held(symbol))
        return false;
    FOR_EACH (bounds, symbol->dimensions)
        if (!constant_is_known(bounds.lower) || !constant_is_known(bounds.upper))
            return true;
    return symbol->type.base == TYPE_CHARACTER && !constant_is_known(symbol->type.length);
}

bool form_is_saved(const Symbol *symbol)
{
    UnitKind home = symbol->owner ? symbol->owner->kind : UNIT_CONSTRUCT;
    return (symbol->attributes & (ATTR_SAVE | ATTR_IN_DATA)) || symbol->initial || symbol->common ||
           home == UNIT_MODULE || home == UNIT_BLOCK_DATA;
}

bool form_has_assumed_length(const Symbol *symbol)
{
    return symbol->type.length && symbol->type.length->kind == EXPR_STAR;
}

bool form_has_deferred_length(const Symbol *symbol)
{
    return symbol->type.base == TYPE_CHARACTER &&
           (!symbol->type.length || symbol->type.length->kind == EXPR_TRIPLET);
}

bool form_is_built_in(const Symbol *symbol)
{
    const Unit *module = symbol->owner;
    return module && module->is_imported &&
           name_among(module->name,
                      "hpfc_runtime iso_c_binding iso_fortran_env ieee_arithmetic ieee_exceptions");
}

bool form_is_address(Type type)
{
    return type.base == TYPE_DERIVED && form_is_built_in(type.derived) &&
           name_among(type.derived->name, "c_ptr c_funptr");
}

bool form_has_parts(Type type)
{
    return type_holds(type, ATTR_ALLOCATABLE);
}

Symbol *form_whole(const Expr *designator)
{
    bool is_component = designator->kind == EXPR_COMPONENT && designator->operands[0]->rank == 0;
    return is_component || designator->kind == EXPR_SYMBOL ? designator->symbol : NULL;
}

bool form_is_contiguous(const Expr *designator)
{
    if (designator->kind == EXPR_ARRAY)
        return true;
    const Symbol *whole = form_whole(designator);
    if (whole)
        return !form_is_described(whole) ||
               (whole->attributes & (ATTR_ALLOCATABLE | ATTR_CONTIGUOUS));
    if (designator->kind != EXPR_SUBSCRIPT || !form_is_contiguous(designator->operands[0]))
        return false;
    bool is_full = true; /* in the dimensions so far */
    for (int i = 1; i < COUNT(designator->operands); i++) {
        const Expr *subscript = designator->operands[i];
        bool is_triplet = subscript->kind == EXPR_TRIPLET;
        if (subscript->rank > 0 ||
            (is_triplet && !(is_full && constant_is_unit_step(subscript->operands[2]))))
            return false;
        is_full = is_triplet && !subscript->operands[0] && !subscript->operands[1];
    }
    return true;
}

const Unit *form_callee(const Symbol *procedure)
{
    return procedure->interface ? procedure->interface : procedure->definition;
}

const Symbol *form_dummy(const Expr *call, int operand)
{
    const Unit *callee = form_callee(call->symbol);
    return callee && operand < COUNT(callee->dummies) ? callee->dummies[operand] : NULL;
}

bool form_is_by_value(const Symbol *dummy)
{
    if (!dummy || (dummy->attributes & (ATTR_VALUE | ATTR_OPTIONAL)) != ATTR_VALUE)
        return false;
    return dummy->type.base == TYPE_CHARACTER ? constant_is(dummy->type.length, 1)
                                              : !form_has_parts(dummy->type);
}

bool form_is_received(Type type, int rank)
{
    return rank > 0 || type.base == TYPE_CHARACTER;
}

bool form_allocates_result(const Symbol *result)
{
    return result->dimensions || form_is_held(result) ||
           (result->type.base == TYPE_CHARACTER && !form_has_assumed_length(result) &&
            !constant_is_known(result->type.length));
}

static bool is_number(const Expr *expr)
{
    if (expr->kind == EXPR_UNARY)
        return is_number(expr->operands[0]);
    return expr->kind == EXPR_INTEGER || expr->kind == EXPR_REAL || expr->kind == EXPR_LOGICAL;
}

static bool is_arithmetic(const Expr *expr);

/* Each is looked at once, or a chain of them could take exponential time. */
static bool is_arithmetic_constant(const Symbol *constant)
{
    static struct {
        const Symbol *key;
        bool value;
    } * answers;
    if (hmgeti(answers, constant) < 0) {
        bool answer = constant->initial && is_arithmetic(constant->initial);
        hmput(answers, constant, answer);
    }
    return hmget(answers, constant);
}

/* Whether it is arithmetic on numbers and on constants of that kind, which needs no statements. */
static bool is_arithmetic(const Expr *expr)
{
    if (!expr || constant_is_known(expr))
        return true;
    if (expr->rank > 0 || expr->type.base >= TYPE_CHARACTER)
        return false;
    if (expr->kind == EXPR_SYMBOL)
        return is_arithmetic_constant(expr->symbol);
    if (expr_is_intrinsic(expr, "huge tiny epsilon"))
        return true;
    if (expr->kind == EXPR_INTRINSIC && !form_is_inline(expr))
        return false;
    FOR_EACH (operand, expr->operands)
        if (!is_arithmetic(operand))
            return false;
    return true;
}

/* A literal for such a constant would be far longer than its source. */
static bool is_mostly_padding(const Symbol *string)
{
    enum { MOST_BLANKS = 4096 };
    int64_t length = 0;
    return constant_integer(string->type.length, &length) &&
           length > string->initial->value + MOST_BLANKS;
}

bool form_is_initialized(const Symbol *symbol)
{
    const Expr *value = symbol->initial;
    if (!value || symbol->common || (symbol->attributes & ATTR_EQUIVALENCED))
        return false;
    if (symbol->attributes & ATTR_POINTER)
        return value->kind == EXPR_INTRINSIC; /* NULL() */
    if (form_is_address(symbol->type))
        return true;
    bool is_named = symbol->kind == SYMBOL_CONSTANT;
    if (symbol->type.base >= TYPE_CHARACTER)
        return is_named && !symbol->dimensions && value->kind == EXPR_STRING &&
               !is_mostly_padding(symbol);
    if (!symbol->dimensions)
        return is_named ? is_arithmetic_constant(symbol) : is_number(value);
    bool is_list = value->kind == EXPR_ARRAY && value->operands;
    for (int i = 0; is_list && i < COUNT(value->operands); i++)
        is_list = is_number(value->operands[i]) && value->type.base == symbol->type.base &&
                  value->type.kind >= value->operands[i]->type.kind;
    return is_list;
}

bool form_is_inline(const Expr *call)
{
    return intrinsic_class(call) == INTRINSIC_ELEMENTAL &&
           !name_among(intrinsic_generic_name(call),
                       "erfc_scaled bessel_j0 bessel_j1 bessel_y0 bessel_y1 bessel_jn bessel_yn "
                       "sind cosd tand cotand asind acosd atand atan2d");
}
