/* The arithmetic of polynomials. They are small, so terms and factors are kept in no order. */
#include "analysis/symbolic/polynomial.h"

#include <stdlib.h>

#include "ir/build.h"
#include "ir/walk.h"

enum { MOST_TERMS = 48, MOST_FACTORS = 8 };

/* Products of two coefficients, and short sums of those, then fit 64 bits. */
static const int64_t LARGEST_COEFFICIENT = 1 << 28;

bool polynomial_atoms_equal(const Atom *left, const Atom *right)
{
    if (left == right || left->kind != right->kind)
        return left == right;
    return left->kind == ATOM_VALUE ? expr_equal(left->expr, right->expr)
                                    : polynomial_equal(left->operand, right->operand);
}

static int power_of(const Atom **factors, const Atom *atom)
{
    int power = 0;
    FOR_EACH (factor, factors)
        power += polynomial_atoms_equal(factor, atom);
    return power;
}

int polynomial_degree(Polynomial polynomial, const Atom *atom)
{
    int degree = 0;
    FOR_EACH (term, polynomial->terms) {
        int power = power_of(term.factors, atom);
        degree = power > degree ? power : degree;
    }
    return degree;
}

static int position_of_like(const Term *terms, const Atom **factors)
{
    FOR_INDEX (i, terms) {
        bool is_like = COUNT(terms[i].factors) == COUNT(factors);
        FOR_EACH (factor, factors)
            is_like = is_like && power_of(factors, factor) == power_of(terms[i].factors, factor);
        if (is_like)
            return i;
    }
    return -1;
}

static void add_term(Term **terms, int64_t coefficient, const Atom **factors)
{
    int like = position_of_like(*terms, factors);
    if (like >= 0)
        (*terms)[like].coefficient += coefficient;
    else
        arrput(*terms, ((Term){coefficient, factors}));
}

static int64_t common_divisor(int64_t left, int64_t right)
{
    return right == 0 ? llabs(left) : common_divisor(right, left % right);
}

static Polynomial in_lowest_terms(Term *terms, int64_t denominator)
{
    int64_t divisor = denominator;
    int kept = 0;
    FOR_EACH (term, terms)
        divisor = common_divisor(divisor, term.coefficient);
    FOR_EACH (term, terms) {
        term.coefficient /= divisor;
        if (llabs(term.coefficient) > LARGEST_COEFFICIENT || COUNT(term.factors) > MOST_FACTORS)
            return NULL;
        if (term.coefficient != 0)
            terms[kept++] = term;
    }
    TRUNCATE(terms, kept);
    if (kept > MOST_TERMS || denominator / divisor > LARGEST_COEFFICIENT)
        return NULL;
    return NEW(struct Polynomial, terms, denominator / divisor);
}

Polynomial polynomial_of_term(Term term, int64_t denominator)
{
    return term.coefficient == INT64_MIN ? NULL : in_lowest_terms(VECTOR(Term, term), denominator);
}

/* The commonest are made only once. */
Polynomial polynomial_constant(int64_t value)
{
    enum { SMALL = 4 };
    static Polynomial small[2 * SMALL + 1];
    if (value < -SMALL || value > SMALL)
        return polynomial_of_term((Term){.coefficient = value}, 1);
    if (!small[value + SMALL])
        small[value + SMALL] = polynomial_of_term((Term){.coefficient = value}, 1);
    return small[value + SMALL];
}

static const Atom *new_atom(AtomKind kind, const Expr *expr, Polynomial operand)
{
    Atom *atom = NEW(Atom, kind, expr, .operand = operand);
    atom->alone = polynomial_of_term((Term){1, VECTOR(const Atom *, atom)}, 1);
    return atom;
}

Polynomial polynomial_opaque(const Expr *expr)
{
    return new_atom(ATOM_VALUE, expr, NULL)->alone;
}

const Atom *polynomial_atom_of(const Symbol *variable)
{
    Symbol *symbol = (Symbol *)variable;
    if (!symbol->atom ||
        symbol->atom->expr->symbol != symbol) /* a copy of a symbol needs its own */
        symbol->atom = new_atom(ATOM_VALUE, build_symbol(symbol), NULL);
    return symbol->atom;
}

Polynomial polynomial_variable(const Symbol *variable)
{
    return polynomial_atom_of(variable)->alone;
}

static Polynomial add_signed(Polynomial left, int sign, Polynomial right)
{
    if (!left || !right)
        return NULL;
    if (polynomial_is(right, 0) || (sign > 0 && polynomial_is(left, 0)))
        return polynomial_is(right, 0) ? left : right;
    Term *terms = NULL;
    FOR_EACH (term, left->terms)
        arrput(terms, ((Term){term.coefficient * right->denominator, term.factors}));
    FOR_EACH (term, right->terms)
        add_term(&terms, sign * term.coefficient * left->denominator, term.factors);
    return in_lowest_terms(terms, left->denominator * right->denominator);
}

Polynomial polynomial_add(Polynomial left, Polynomial right)
{
    return add_signed(left, 1, right);
}

Polynomial polynomial_subtract(Polynomial left, Polynomial right)
{
    return add_signed(left, -1, right);
}

Polynomial polynomial_negate(Polynomial polynomial)
{
    return polynomial_scale(polynomial, -1, 1);
}

Polynomial polynomial_offset(Polynomial polynomial, int64_t constant)
{
    return polynomial_add(polynomial, polynomial_constant(constant));
}

static const Atom **joined(const Atom **left, const Atom **right)
{
    if (!left || !right)
        return left ? left : right;
    const Atom **factors = NULL;
    APPEND_ALL(factors, left);
    APPEND_ALL(factors, right);
    return factors;
}

Polynomial polynomial_multiply(Polynomial left, Polynomial right)
{
    if (!left || !right || COUNT(left->terms) * COUNT(right->terms) > 4 * MOST_TERMS)
        return NULL;
    if (polynomial_is(left, 1) || polynomial_is(right, 1))
        return polynomial_is(left, 1) ? right : left;
    Term *terms = NULL;
    FOR_EACH (one, left->terms)
        FOR_EACH (other, right->terms)
            add_term(&terms, one.coefficient * other.coefficient,
                     joined(one.factors, other.factors));
    return in_lowest_terms(terms, left->denominator * right->denominator);
}

Polynomial polynomial_scale(Polynomial polynomial, int64_t numerator, int64_t denominator)
{
    if (denominator == 1)
        return polynomial_multiply(polynomial, polynomial_constant(numerator));
    if (numerator == INT64_MIN || denominator == INT64_MIN)
        return NULL;
    Term factor = {.coefficient = denominator < 0 ? -numerator : numerator};
    return polynomial_multiply(polynomial, polynomial_of_term(factor, llabs(denominator)));
}

bool polynomial_is_constant(Polynomial polynomial, int64_t *value)
{
    if (!polynomial || polynomial->denominator != 1 || COUNT(polynomial->terms) > 1 ||
        (COUNT(polynomial->terms) == 1 && polynomial->terms[0].factors))
        return false;
    *value = COUNT(polynomial->terms) == 1 ? polynomial->terms[0].coefficient : 0;
    return true;
}

bool polynomial_is(Polynomial polynomial, int64_t value)
{
    int64_t constant = 0;
    return polynomial_is_constant(polynomial, &constant) && constant == value;
}

bool polynomial_equal(Polynomial left, Polynomial right)
{
    if (!left || !right || left->denominator != right->denominator ||
        COUNT(left->terms) != COUNT(right->terms))
        return false;
    FOR_EACH (term, left->terms) {
        int like = position_of_like(right->terms, term.factors);
        if (like < 0 || right->terms[like].coefficient != term.coefficient)
            return false;
    }
    return true;
}

static Polynomial applied(AtomKind kind, Polynomial operand)
{
    int64_t value = 0;
    if (!polynomial_is_constant(operand, &value))
        return operand ? new_atom(kind, NULL, operand)->alone : NULL;
    if (kind == ATOM_IS_ZERO)
        return polynomial_constant(value == 0);
    return polynomial_constant(value > 0 ? value : 0);
}

Polynomial polynomial_is_zero(Polynomial operand)
{
    return applied(ATOM_IS_ZERO, operand);
}

Polynomial polynomial_positive_part(Polynomial operand)
{
    return applied(ATOM_POSITIVE_PART, operand);
}

const Atom **polynomial_atoms(Polynomial polynomial)
{
    const Atom **atoms = NULL;
    for (int i = 0; polynomial && i < COUNT(polynomial->terms); i++)
        FOR_EACH (factor, polynomial->terms[i].factors)
            if (power_of(atoms, factor) == 0)
                arrput(atoms, factor);
    return atoms;
}

static bool add_variable(const Expr *expr, const void *variables)
{
    if (expr->kind == EXPR_SYMBOL && expr_variable(expr))
        ADD_ONCE(*(Symbol ***)variables, expr->symbol);
    return false;
}

static void add_variables(Polynomial polynomial, Symbol ***variables)
{
    for (int i = 0; polynomial && i < COUNT(polynomial->terms); i++)
        FOR_EACH (factor, polynomial->terms[i].factors) {
            expr_any(factor->expr, add_variable, variables);
            add_variables(factor->operand, variables);
        }
}

Symbol **polynomial_variables(Polynomial polynomial)
{
    Symbol **variables = NULL;
    add_variables(polynomial, &variables);
    return variables;
}

bool polynomial_mentions(Polynomial polynomial, const Symbol *variable)
{
    for (int i = 0; polynomial && i < COUNT(polynomial->terms); i++)
        FOR_EACH (factor, polynomial->terms[i].factors)
            if (expr_mentions(factor->expr, variable) ||
                polynomial_mentions(factor->operand, variable))
                return true;
    return false;
}

static Polynomial map_atom(const Atom *atom, AtomMap *map, const void *context)
{
    Polynomial operand = polynomial_map(atom->operand, map, context);
    if (operand == atom->operand)
        return map(atom, context);
    Polynomial anew = applied(atom->kind, operand);
    const Atom **atoms = polynomial_atoms(anew);
    return atoms ? map(atoms[0], context) : anew;
}

/* Most terms stay as they are, and cost no memory. */
Polynomial polynomial_map(Polynomial polynomial, AtomMap *map, const void *context)
{
    Term kept[MOST_TERMS];
    int kept_count = 0;
    Polynomial sum = polynomial_constant(0);
    for (int t = 0; polynomial && t < COUNT(polynomial->terms); t++) {
        Term term = polynomial->terms[t];
        Polynomial images[MOST_FACTORS] = {0};
        bool is_changed = false;
        FOR_INDEX (f, term.factors) {
            images[f] = map_atom(term.factors[f], map, context);
            is_changed |= images[f] != term.factors[f]->alone;
        }
        if (!is_changed) {
            kept[kept_count++] = term;
            continue;
        }
        Polynomial product =
            polynomial_scale(polynomial_constant(term.coefficient), 1, polynomial->denominator);
        FOR_INDEX (f, term.factors)
            product = polynomial_multiply(product, images[f]);
        sum = polynomial_add(sum, product);
    }
    if (!polynomial || kept_count == COUNT(polynomial->terms))
        return polynomial;
    if (kept_count == 0)
        return sum;
    return polynomial_add(
        in_lowest_terms(pool_vector(kept, kept_count * sizeof *kept, sizeof *kept),
                        polynomial->denominator),
        sum);
}

typedef struct {
    const Atom *atom;
    Polynomial value;
} Replacement;

static Polynomial replace(const Atom *atom, const void *context)
{
    const Replacement *replacement = context;
    const Expr *old = replacement->atom->expr;
    if (polynomial_atoms_equal(atom, replacement->atom))
        return replacement->value;
    bool is_buried = old && old->kind == EXPR_SYMBOL && expr_mentions(atom->expr, old->symbol);
    return is_buried ? NULL : atom->alone;
}

Polynomial polynomial_replace(Polynomial polynomial, const Atom *atom, Polynomial value)
{
    return polynomial_map(polynomial, replace, &(Replacement){atom, value});
}

Polynomial polynomial_substitute(Polynomial polynomial, const Symbol *variable, Polynomial value)
{
    if (!polynomial_mentions(polynomial, variable))
        return polynomial;
    return polynomial_replace(polynomial, polynomial_atom_of(variable), value);
}
