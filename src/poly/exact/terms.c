/* Reads integer and logical expressions as piecewise quasi-affine functions and as sets. isl passes
 * a null operand on, which here stands for an expression that is neither. */
#include <ctype.h>
#include <isl/ilp.h>
#include <isl/val.h>

#include "analysis/affine.h"
#include "emit/fortran.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "poly/exact/instances.h"

Name poly_parameter_name(const char *text)
{
    char *name = NULL;
    for (; *text; text++)
        if (*text != ' ')
            arrput(name, (char)tolower((unsigned char)*text));
    arrput(name, '\0');
    return name_of(name);
}

static __isl_give isl_pw_aff *number(const Terms *terms, int64_t value)
{
    isl_val *constant = isl_val_int_from_si(isl_local_space_get_ctx(terms->space), value);
    return isl_pw_aff_from_aff(isl_aff_val_on_domain(isl_local_space_copy(terms->space), constant));
}

isl_pw_aff *terms_dimension(const Terms *terms, int dimension)
{
    return isl_pw_aff_var_on_domain(isl_local_space_copy(terms->space), isl_dim_set,
                                    (unsigned)dimension);
}

static bool is_number(Terms *terms, const Expr *expr, int64_t *value)
{
    isl_pw_aff *function = terms_value(terms, expr);
    bool is_constant =
        isl_pw_aff_is_cst(function) == isl_bool_true && isl_pw_aff_n_piece(function) == 1;
    isl_val *greatest = isl_pw_aff_max_val(function);
    is_constant = is_constant && isl_val_is_int(greatest) == isl_bool_true &&
                  isl_val_cmp_si(greatest, INT32_MAX) <= 0 &&
                  isl_val_cmp_si(greatest, -INT32_MAX) >= 0;
    *value = is_constant ? isl_val_get_num_si(greatest) : 0;
    isl_val_free(greatest);
    return is_constant;
}

static __isl_give isl_pw_aff *divisor(Terms *terms, const Expr *expr)
{
    int64_t value = 0;
    return is_number(terms, expr, &value) && value != 0 ? number(terms, value) : NULL;
}

static __isl_give isl_pw_aff *power(Terms *terms, const Expr *base, const Expr *exponent)
{
    enum { LARGEST_EXPONENT = 62 };
    int64_t count = 0;
    if (!is_number(terms, exponent, &count) || count < 0 || count > LARGEST_EXPONENT)
        return NULL;
    isl_pw_aff *product = number(terms, 1);
    for (; count > 0; count--)
        product = isl_pw_aff_mul(product, terms_value(terms, base));
    return product;
}

static __isl_give isl_pw_aff *binary(Terms *terms, const Expr *expr)
{
    static isl_pw_aff *(*const operations[])(isl_pw_aff *, isl_pw_aff *) = {
        [OP_ADD] = isl_pw_aff_add, [OP_SUBTRACT] = isl_pw_aff_sub, [OP_MULTIPLY] = isl_pw_aff_mul};
    if (expr->op == OP_POWER)
        return power(terms, expr->operands[0], expr->operands[1]);
    isl_pw_aff *left = terms_value(terms, expr->operands[0]);
    if (expr->op == OP_DIVIDE)
        return isl_pw_aff_tdiv_q(left, divisor(terms, expr->operands[1]));
    return operations[expr->op](left, terms_value(terms, expr->operands[1]));
}

static __isl_give isl_pw_aff *intrinsic(Terms *terms, const Expr *call)
{
    Name name = intrinsic_generic_name(call);
    isl_pw_aff *value = terms_value(terms, call->operands[0]);
    if (name_is(name, "abs"))
        return isl_pw_aff_max(isl_pw_aff_neg(value), terms_value(terms, call->operands[0]));
    if (name_is(name, "mod"))
        return isl_pw_aff_tdiv_r(value, divisor(terms, call->operands[1]));
    if (name_is(name, "modulo")) {
        isl_pw_aff *times = isl_pw_aff_floor(
            isl_pw_aff_div(isl_pw_aff_copy(value), divisor(terms, call->operands[1])));
        return isl_pw_aff_sub(value, isl_pw_aff_mul(times, divisor(terms, call->operands[1])));
    }
    for (int i = 1; i < COUNT(call->operands) && !name_is(name, "int"); i++)
        if (call->operands[i])
            value = (name_is(name, "min") ? isl_pw_aff_min : isl_pw_aff_max)(
                value, terms_value(terms, call->operands[i]));
    return value;
}

static Parameter *parameter_named(const Terms *terms, Name name)
{
    FOR_INDEX (i, terms->nest->parameters)
        if (terms->nest->parameters[i].name == name)
            return &terms->nest->parameters[i];
    return NULL;
}

/* A given value replaces even that of a named constant, and so those that are defined by it. */
static __isl_give isl_pw_aff *invariant(Terms *terms, const Expr *expr)
{
    Name name = poly_parameter_name(emit_fortran_expr(expr));
    int64_t value = 0;
    if (!affine_is_invariant(&(AffineScope){.written = terms->nest->written}, expr))
        return constant_integer(expr, &value) ? number(terms, value) : NULL;
    if (!parameter_named(terms, name)) {
        isl_pw_aff *defined = expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_CONSTANT
                                  ? terms_value(terms, expr->symbol->initial)
                                  : NULL;
        if (defined || constant_integer(expr, &value))
            return defined ? defined : number(terms, value);
        value = terms->nest->guess(expr, terms->nest->context);
        arrput(terms->nest->parameters, ((Parameter){.name = name, .value = value}));
    }
    Parameter *parameter = parameter_named(terms, name);
    parameter->is_used = true;
    return number(terms, parameter->value);
}

isl_pw_aff *terms_value(Terms *terms, const Expr *expr)
{
    if (expr->type.base != TYPE_INTEGER || expr->rank != 0)
        return NULL;
    if (expr->kind == EXPR_INTEGER)
        return number(terms, expr->value);
    if (expr->kind == EXPR_PAREN || expr->kind == EXPR_UNARY) {
        isl_pw_aff *operand = terms_value(terms, expr->operands[0]);
        return expr->kind == EXPR_UNARY && expr->op == OP_SUBTRACT ? isl_pw_aff_neg(operand)
                                                                   : operand;
    }
    if (expr->kind == EXPR_BINARY)
        return binary(terms, expr);
    if (expr->kind == EXPR_INTRINSIC &&
        name_among(intrinsic_generic_name(expr), "abs int max min mod modulo") &&
        expr->operands[0]->type.base == TYPE_INTEGER)
        return intrinsic(terms, expr);
    FOR_EACH (known, terms->known)
        if (expr->kind == EXPR_SYMBOL && known.variable == expr->symbol)
            return isl_pw_aff_copy(known.value);
    return invariant(terms, expr);
}

isl_set *terms_condition(Terms *terms, const Expr *expr)
{
    static isl_set *(*const comparisons[])(isl_pw_aff *, isl_pw_aff *) = {
        [OP_EQ] = isl_pw_aff_eq_set, [OP_NE] = isl_pw_aff_ne_set, [OP_LT] = isl_pw_aff_lt_set,
        [OP_LE] = isl_pw_aff_le_set, [OP_GT] = isl_pw_aff_gt_set, [OP_GE] = isl_pw_aff_ge_set};
    if (expr->kind == EXPR_PAREN)
        return terms_condition(terms, expr->operands[0]);
    if (expr->kind == EXPR_UNARY)
        return isl_set_complement(terms_condition(terms, expr->operands[0]));
    if (expr->kind != EXPR_BINARY || expr->op > OP_OR)
        return NULL;
    if (expr->op <= OP_GE) {
        isl_pw_aff *left = terms_value(terms, expr->operands[0]);
        return comparisons[expr->op](left, left ? terms_value(terms, expr->operands[1]) : NULL);
    }
    isl_set *left = terms_condition(terms, expr->operands[0]);
    isl_set *right = terms_condition(terms, expr->operands[1]);
    return expr->op == OP_AND ? isl_set_intersect(left, right) : isl_set_union(left, right);
}

/* { x : (x - first) mod step = 0, and x lies between first and last } */
isl_set *terms_progression(Terms *terms, int dimension, const Expr *first, const Expr *last,
                           const Expr *step, bool *descends)
{
    int64_t stride = 1;
    if (step && (!is_number(terms, step, &stride) || stride == 0))
        return NULL;
    *descends = stride < 0;
    isl_set *(*precedes)(isl_pw_aff *, isl_pw_aff *) =
        *descends ? isl_pw_aff_ge_set : isl_pw_aff_le_set;
    isl_pw_aff *start = terms_value(terms, first), *x = terms_dimension(terms, dimension);
    isl_set *set = precedes(isl_pw_aff_copy(start), isl_pw_aff_copy(x));
    set = isl_set_intersect(set, precedes(isl_pw_aff_copy(x), terms_value(terms, last)));
    isl_val *modulus =
        isl_val_int_from_si(isl_local_space_get_ctx(terms->space), *descends ? -stride : stride);
    return isl_set_intersect(
        set, isl_pw_aff_zero_set(isl_pw_aff_mod_val(isl_pw_aff_sub(x, start), modulus)));
}
