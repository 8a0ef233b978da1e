/* Between expressions and polynomials. */
#include "analysis/symbolic/polynomial.h"

#include "analysis/affine.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

static Polynomial read_operation(const Reading *reading, const Expr *expr)
{
    Polynomial right = polynomial_read_with(reading, arrlast(expr->operands));
    Polynomial left = expr->kind == EXPR_BINARY ? polynomial_read_with(reading, expr->operands[0])
                                                : polynomial_constant(0);
    int64_t divisor = 0;
    switch (expr->op) {
    case OP_ADD:
        return polynomial_add(left, right);
    case OP_SUBTRACT:
        return polynomial_subtract(left, right);
    case OP_MULTIPLY:
        return polynomial_multiply(left, right);
    case OP_POWER:
        return polynomial_is(right, 2) ? polynomial_multiply(left, left) : NULL;
    default:
        if (!polynomial_is_constant(right, &divisor) || divisor == 0)
            return NULL;
        left = polynomial_scale(left, 1, divisor);
        return polynomial_is_whole(left) ? left : NULL;
    }
}

/* MERGE(1, 0, a == b), as polynomial_expr writes it. */
static Polynomial read_merge(const Reading *reading, Expr *const *operands)
{
    const Expr *mask = operands[2];
    if (mask->kind != EXPR_BINARY || mask->op != OP_EQ)
        return NULL;
    return polynomial_choice(polynomial_subtract(polynomial_read_with(reading, mask->operands[0]),
                                                 polynomial_read_with(reading, mask->operands[1])),
                             polynomial_read_with(reading, operands[0]),
                             polynomial_read_with(reading, operands[1]));
}

static Polynomial read_intrinsic(const Reading *reading, const Expr *call)
{
    Name name = intrinsic_generic_name(call);
    if (name_is(name, "int") && call->type.kind >= 4)
        return polynomial_read_with(reading, call->operands[0]);
    if (name_is(name, "merge"))
        return read_merge(reading, call->operands);
    if (reading && name_among(name, "mod modulo") &&
        !constant_integer(call->operands[1], &(int64_t){0}))
        return reading->remainder(call, reading->context);
    if (!name_among(name, "max min") || COUNT(call->operands) != 2)
        return NULL;
    Polynomial left = polynomial_read_with(reading, call->operands[0]);
    Polynomial right = polynomial_read_with(reading, call->operands[1]);
    if (name_is(name, "max"))
        return polynomial_add(left, polynomial_positive_part(polynomial_subtract(right, left)));
    return polynomial_subtract(left, polynomial_positive_part(polynomial_subtract(left, right)));
}

Polynomial polynomial_read_with(const Reading *reading, const Expr *expr)
{
    int64_t value = 0;
    if (!expr || expr->type.base != TYPE_INTEGER || expr->rank != 0)
        return NULL;
    if (constant_integer(expr, &value))
        return polynomial_constant(value);
    if (expr->kind == EXPR_SYMBOL)
        return affine_is_invariant(&(AffineScope){0}, expr) ? polynomial_variable(expr->symbol)
                                                            : NULL;
    Polynomial polynomial = NULL;
    if (expr->kind == EXPR_PAREN)
        return polynomial_read_with(reading, expr->operands[0]);
    if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY)
        polynomial = read_operation(reading, expr);
    if (expr->kind == EXPR_INTRINSIC)
        polynomial = read_intrinsic(reading, expr);
    if (polynomial || !affine_is_invariant(&(AffineScope){0}, expr))
        return polynomial;
    Expr *copy = copy_expr(expr);
    copy->keyword = NULL;
    return polynomial_opaque(copy);
}

Polynomial polynomial_read(const Expr *expr)
{
    return polynomial_read_with(NULL, expr);
}

static Expr *atom_expr(const Program *program, const Atom *atom, int kind)
{
    if (atom->kind == ATOM_VALUE) {
        Expr *copy = copy_expr(atom->expr);
        return copy->type.kind < kind ? build_converted(program, copy, kind) : copy;
    }
    Expr *operand = polynomial_expr(program, atom->operand, kind);
    Expr *zero = build_integer_of_kind(0, kind);
    if (atom->kind == ATOM_POSITIVE_PART)
        return build_extreme(program, "max", EXPRS(zero, operand));
    Expr *is_zero = build_binary(OP_EQ, operand, build_integer(0));
    return intrinsic_call(program, "merge", EXPRS(build_integer_of_kind(1, kind), zero, is_zero));
}

/* The terms that add come first, and the constant last. */
static Expr *numerator_expr(const Program *program, Polynomial polynomial, int kind)
{
    Expr *sum = build_integer(0);
    int64_t constant = 0;
    for (int sign = 1; sign >= -1; sign -= 2)
        FOR_EACH (term, polynomial->terms) {
            constant = term.factors ? constant : term.coefficient;
            if (!term.factors || sign * term.coefficient < 0)
                continue;
            Expr *product = build_integer(sign * term.coefficient);
            FOR_EACH (factor, term.factors)
                product = build_multiply(product, atom_expr(program, factor, kind));
            sum = sign > 0 ? build_add(sum, product) : build_subtract(sum, product);
        }
    return build_add(sum, build_integer(constant));
}

/* x * (x - 1) * ... / count! */
static Expr *choices_expr(const Program *program, const Atom *atom, int count, int kind)
{
    Expr *product = build_integer(1);
    int64_t factorial = 1;
    for (int k = 0; k < count; k++) {
        product = build_multiply(product,
                                 build_subtract(atom_expr(program, atom, kind), build_integer(k)));
        factorial *= k + 1;
    }
    return count < 2 ? product : build_binary(OP_DIVIDE, product, build_integer(factorial));
}

/* r + max(0, p) is max(r, r + p), in which a nest's bounds are affine; or null for another form. */
static Expr *extreme_expr(const Program *program, Polynomial polynomial, int kind)
{
    const Atom **atoms = polynomial_atoms(polynomial);
    FOR_EACH (atom, atoms) {
        Polynomial *series =
            atom->kind == ATOM_POSITIVE_PART ? polynomial_series(polynomial, atom) : NULL;
        int64_t sign = 0;
        if (COUNT(series) != 2 || !polynomial_is_constant(series[1], &sign) || sign * sign != 1)
            continue;
        Polynomial other = polynomial_add(series[0], polynomial_scale(atom->operand, sign, 1));
        if (other && COUNT(other->terms) <= 3 && COUNT(series[0]->terms) <= 3)
            return build_extreme(program, sign > 0 ? "max" : "min",
                                 EXPRS(polynomial_expr(program, series[0], kind),
                                       polynomial_expr(program, other, kind)));
    }
    return NULL;
}

/* A fraction is written as Newton's series in its atom of least degree. Each division is then
 * exact, and an index of degree 1 stays outside them, where the back end sees its stride. */
Expr *polynomial_expr(const Program *program, Polynomial polynomial, int kind)
{
    const Atom **atoms = polynomial_atoms(polynomial);
    Expr *extreme = extreme_expr(program, polynomial, kind);
    if (extreme || polynomial->denominator == 1 || !atoms)
        return extreme ? extreme : numerator_expr(program, polynomial, kind);
    if (COUNT(atoms) == 1 && polynomial_degree(polynomial, atoms[0]) == 2)
        return build_binary(OP_DIVIDE, numerator_expr(program, polynomial, kind),
                            build_integer(polynomial->denominator));
    const Atom *least = atoms[0];
    FOR_EACH (atom, atoms)
        if (polynomial_degree(polynomial, atom) < polynomial_degree(polynomial, least))
            least = atom;
    Expr *sum = NULL;
    Polynomial *series = polynomial_series(polynomial, least);
    FOR_INDEX (k, series) {
        if (polynomial_is(series[k], 0))
            continue;
        Expr *term = build_multiply(choices_expr(program, least, k, kind),
                                    polynomial_expr(program, series[k], kind));
        sum = sum ? build_add(sum, term) : term;
    }
    return sum;
}

Expr *polynomial_wide_expr(const Program *program, Polynomial polynomial, int kind)
{
    bool has_product = false;
    FOR_EACH (term, polynomial->terms)
        has_product |= COUNT(term.factors) > 1;
    return polynomial_expr(program, polynomial,
                           has_product && kind < INDEX_KIND ? INDEX_KIND : kind);
}
