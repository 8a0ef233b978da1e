/* Differences, sums and quotients of polynomials. */
#include "analysis/symbolic/polynomial.h"

#include "ir/walk.h"

Polynomial polynomial_difference(Polynomial polynomial, const Symbol *variable)
{
    if (!polynomial_mentions(polynomial, variable))
        return polynomial ? polynomial_constant(0) : NULL;
    Polynomial next = polynomial_offset(polynomial_variable(variable), 1);
    return polynomial_subtract(polynomial_substitute(polynomial, variable, next), polynomial);
}

bool polynomial_is_plain_in(Polynomial polynomial, const Symbol *variable)
{
    for (int t = 0; polynomial && t < COUNT(polynomial->terms); t++)
        FOR_EACH (atom, polynomial->terms[t].factors)
            if (atom->expr ? atom->expr->kind != EXPR_SYMBOL && expr_mentions(atom->expr, variable)
                           : polynomial_mentions(atom->operand, variable))
                return false;
    return polynomial != NULL;
}

Polynomial polynomial_root(Polynomial polynomial, const Symbol *variable)
{
    int64_t slope = 0;
    if (!polynomial_is_constant(polynomial_difference(polynomial, variable), &slope) ||
        slope * slope != 1)
        return NULL;
    return polynomial_scale(polynomial_substitute(polynomial, variable, polynomial_constant(0)),
                            -slope, 1);
}

/* Other atoms stay as they are, even those that hold this one. */
static Polynomial value_at(Polynomial polynomial, const Atom *atom, int value)
{
    Polynomial sum = polynomial_constant(0);
    FOR_EACH (term, polynomial->terms) {
        Term rest = {.coefficient = term.coefficient};
        FOR_EACH (factor, term.factors)
            if (polynomial_atoms_equal(factor, atom))
                rest.coefficient *= value;
            else
                arrput(rest.factors, factor);
        sum = polynomial_add(sum, polynomial_of_term(rest, polynomial->denominator));
    }
    return sum;
}

Polynomial *polynomial_series(Polynomial polynomial, const Atom *atom)
{
    Polynomial *series = NULL;
    for (int value = 0; value <= polynomial_degree(polynomial, atom); value++)
        arrput(series, value_at(polynomial, atom, value));
    for (int order = 1; order < COUNT(series); order++)
        for (int k = COUNT(series) - 1; k >= order; k--)
            series[k] = polynomial_subtract(series[k], series[k - 1]);
    return series;
}

/* The sum of (x choose k) for x below n is (n choose k + 1). */
Polynomial polynomial_sum(Polynomial polynomial, const Symbol *variable, Polynomial count)
{
    if (!polynomial_is_plain_in(polynomial, variable))
        return NULL;
    Polynomial *series = polynomial_series(polynomial, polynomial_atom_of(variable));
    Polynomial sum = polynomial_constant(0);
    Polynomial choices = polynomial_constant(1);
    FOR_INDEX (k, series) {
        choices =
            polynomial_scale(polynomial_multiply(choices, polynomial_offset(count, -k)), 1, k + 1);
        sum = polynomial_add(sum, polynomial_multiply(series[k], choices));
    }
    return sum;
}

bool polynomial_is_whole(Polynomial polynomial)
{
    if (!polynomial || polynomial->denominator == 1)
        return polynomial != NULL;
    const Atom **atoms = polynomial_atoms(polynomial);
    if (!atoms)
        return false;
    Polynomial *series = polynomial_series(polynomial, atoms[0]);
    FOR_EACH (coefficient, series)
        if (!polynomial_is_whole(coefficient))
            return false;
    return true;
}

Polynomial polynomial_choice(Polynomial test, Polynomial if_zero, Polynomial otherwise)
{
    Polynomial excess = polynomial_subtract(if_zero, otherwise);
    Symbol **variables = polynomial_variables(test);
    FOR_EACH (variable, variables)
        if (polynomial_is(polynomial_substitute(excess, variable, polynomial_root(test, variable)),
                          0))
            return otherwise;
    return polynomial_add(otherwise, polynomial_multiply(polynomial_is_zero(test), excess));
}

static Polynomial without_test(const Atom *atom, const void *unused)
{
    (void)unused;
    return atom->kind == ATOM_IS_ZERO ? polynomial_constant(0) : atom->alone;
}

Polynomial polynomial_usual(Polynomial polynomial)
{
    return polynomial_map(polynomial, without_test, NULL);
}

Polynomial polynomial_select(Polynomial polynomial, TermTest *test, const void *context)
{
    Polynomial sum = polynomial ? polynomial_constant(0) : NULL;
    for (int i = 0; sum && i < COUNT(polynomial->terms); i++) {
        Polynomial term = polynomial_of_term(polynomial->terms[i], polynomial->denominator);
        sum = test(term, context) ? polynomial_add(sum, term) : sum;
    }
    return sum;
}

int polynomial_trend(Polynomial polynomial)
{
    bool has_sign[2] = {false, false};
    for (int i = 0; polynomial && i < COUNT(polynomial->terms); i++)
        if (polynomial->terms[i].factors)
            has_sign[polynomial->terms[i].coefficient > 0] = true;
    return has_sign[true] - has_sign[false];
}

/* term / divisor, if the term has all of the divisor's factors. */
static Polynomial divide_term(Term term, Term divisor)
{
    const Atom **left = NULL;
    APPEND_ALL(left, term.factors);
    FOR_EACH (factor, divisor.factors) {
        int i = 0;
        while (i < COUNT(left) && !polynomial_atoms_equal(left[i], factor))
            i++;
        if (i == COUNT(left))
            return NULL;
        arrdel(left, i);
    }
    Term quotient = {term.coefficient, COUNT(left) > 0 ? left : NULL};
    return polynomial_scale(polynomial_of_term(quotient, 1), 1, divisor.coefficient);
}

Polynomial polynomial_quotient(Polynomial dividend, Polynomial divisor)
{
    enum { MOST_STEPS = 32 };
    if (!divisor || polynomial_is(divisor, 0))
        return NULL;
    Term leading = divisor->terms[0];
    FOR_EACH (term, divisor->terms)
        leading = COUNT(term.factors) > COUNT(leading.factors) ? term : leading;
    Polynomial quotient = polynomial_constant(0);
    for (int step = 0; dividend && step < MOST_STEPS; step++) {
        Polynomial part = NULL;
        FOR_EACH (term, dividend->terms)
            part = part ? part : divide_term(term, leading);
        if (!part)
            return quotient;
        part = polynomial_scale(part, divisor->denominator, dividend->denominator);
        quotient = polynomial_add(quotient, part);
        dividend = polynomial_subtract(dividend, polynomial_multiply(part, divisor));
    }
    return NULL;
}

Polynomial polynomial_exact_quotient(Polynomial dividend, Polynomial divisor)
{
    Polynomial quotient = polynomial_quotient(dividend, divisor);
    bool is_exact = polynomial_equal(polynomial_multiply(quotient, divisor), dividend);
    return is_exact && polynomial_is_whole(quotient) ? quotient : NULL;
}
