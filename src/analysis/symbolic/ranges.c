/* Takes the indices out of a polynomial, innermost first: where it only rises or only falls with
 * one, it is least at an end of that index's range. Tests and positive parts split into cases. */
#include "analysis/symbolic/ranges.h"

enum { STEPS_PER_QUESTION = 300 };

typedef struct {
    const Range *ranges;
    int steps;
} Question;

static bool prove(Question *question, Polynomial polynomial);

/* An atom with two cases that depends on `index`, or on anything if that is null. */
static const Atom *atom_with_cases(Polynomial polynomial, const Symbol *index)
{
    const Atom **atoms = polynomial_atoms(polynomial);
    FOR_EACH (atom, atoms)
        if (atom->operand && (!index || polynomial_mentions(atom->operand, index))) {
            const Atom *inner = atom_with_cases(atom->operand, index);
            return inner ? inner : atom;
        }
    return NULL;
}

/* Its value in the case where the atom is not 0. */
static Polynomial where_nonzero(const Range *ranges, Polynomial polynomial, const Atom *atom)
{
    if (atom->kind == ATOM_POSITIVE_PART)
        return polynomial_replace(polynomial, atom, atom->operand);
    polynomial = polynomial_replace(polynomial, atom, polynomial_constant(1));
    while (ranges && !polynomial_mentions(atom->operand, ranges->index))
        ranges = ranges->outer;
    Polynomial root = ranges ? polynomial_root(atom->operand, ranges->index) : NULL;
    return root ? polynomial_substitute(polynomial, ranges->index, root) : polynomial;
}

static Polynomial *cases_of(const Range *ranges, Polynomial polynomial, const Atom *atom)
{
    return VECTOR(Polynomial, polynomial_replace(polynomial, atom, polynomial_constant(0)),
                  where_nonzero(ranges, polynomial, atom));
}

/* Polynomials that are a step nearer to being free of the range's index. */
static Polynomial *lower_along(Question *question, const Range *range, Polynomial polynomial)
{
    const Atom *atom = atom_with_cases(polynomial, range->index);
    if (atom)
        return cases_of(question->ranges, polynomial, atom);
    if (!polynomial_is_plain_in(polynomial, range->index))
        return NULL;
    Polynomial at_lower = polynomial_substitute(polynomial, range->index, range->lower);
    Polynomial at_upper = polynomial_substitute(polynomial, range->index, range->upper);
    Polynomial slope = polynomial_difference(polynomial, range->index);
    if (prove(question, slope))
        return VECTOR(Polynomial, at_lower);
    if (prove(question, polynomial_scale(slope, -1, 1)))
        return VECTOR(Polynomial, at_upper);
    Polynomial bend = polynomial_difference(slope, range->index);
    return prove(question, polynomial_scale(bend, -1, 1)) ? VECTOR(Polynomial, at_lower, at_upper)
                                                          : NULL;
}

static bool add_least(Question *question, const Range *outer, Polynomial polynomial,
                      Polynomial **least)
{
    if (!polynomial || question->steps++ > STEPS_PER_QUESTION)
        return false;
    const Range *range = question->ranges;
    while (range != outer && !polynomial_mentions(polynomial, range->index))
        range = range->outer;
    if (range == outer) {
        arrput(*least, polynomial);
        return true;
    }
    Polynomial *lower = lower_along(question, range, polynomial);
    FOR_EACH (next, lower)
        if (!add_least(question, outer, next, least))
            return false;
    return lower != NULL;
}

Polynomial *ranges_least(const Range *ranges, const Range *outer, Polynomial polynomial)
{
    Polynomial *least = NULL;
    return add_least(&(Question){.ranges = ranges}, outer, polynomial, &least) ? least : NULL;
}

/* Whether each term is a positive multiple of atoms that are never negative. */
static bool is_plainly_nonnegative(Polynomial polynomial)
{
    FOR_EACH (term, polynomial->terms) {
        FOR_EACH (factor, term.factors)
            if (factor->kind == ATOM_VALUE)
                return false;
        if (term.coefficient < 0)
            return false;
    }
    return true;
}

static bool prove_above(Question *question, const Symbol *variable, Polynomial least,
                        Polynomial polynomial)
{
    Range above = {question->ranges, variable, .lower = least};
    question->ranges = &above;
    bool holds = prove(question, polynomial);
    question->ranges = above.outer;
    return holds;
}

/* A loop that runs has lower <= upper, which bounds the variables in those. */
static bool follows_from_running(Question *question, Polynomial polynomial)
{
    Symbol **variables = polynomial_variables(polynomial);
    for (const Range *range = question->ranges; range; range = range->outer) {
        Polynomial span = polynomial_subtract(range->upper, range->lower);
        int64_t excess = 0;
        if (polynomial_is_constant(polynomial_subtract(polynomial, span), &excess) && excess >= 0)
            return true;
        FOR_EACH (variable, variables) {
            Polynomial least = polynomial_root(span, variable);
            if (polynomial_is_constant(least, &excess) &&
                polynomial_is(polynomial_difference(span, variable), 1) &&
                prove_above(question, variable, least, polynomial))
                return true;
        }
    }
    return false;
}

static bool prove_without_indices(Question *question, Polynomial polynomial)
{
    if (is_plainly_nonnegative(polynomial) || follows_from_running(question, polynomial))
        return true;
    const Atom *atom = atom_with_cases(polynomial, NULL);
    Polynomial *cases = atom ? cases_of(NULL, polynomial, atom) : NULL;
    return cases && prove(question, cases[0]) && prove(question, cases[1]);
}

static bool prove(Question *question, Polynomial polynomial)
{
    int64_t value = 0;
    Polynomial *least = NULL;
    if (polynomial_is_constant(polynomial, &value))
        return value >= 0;
    if (!add_least(question, NULL, polynomial, &least))
        return false;
    FOR_EACH (bound, least)
        if (!prove_without_indices(question, bound))
            return false;
    return true;
}

bool ranges_prove(const Range *ranges, Polynomial polynomial)
{
    return prove(&(Question){.ranges = ranges}, polynomial);
}

static Polynomial decide(const Atom *atom, const void *ranges)
{
    Polynomial operand = atom->operand;
    Polynomial negated = polynomial_scale(operand, -1, 1);
    if (atom->kind == ATOM_POSITIVE_PART && ranges_prove(ranges, operand))
        return operand;
    if (atom->kind == ATOM_POSITIVE_PART && ranges_prove(ranges, negated))
        return polynomial_constant(0);
    if (atom->kind == ATOM_IS_ZERO && (ranges_prove(ranges, polynomial_offset(operand, -1)) ||
                                       ranges_prove(ranges, polynomial_offset(negated, -1))))
        return polynomial_constant(0);
    return polynomial_of_atom(atom);
}

Polynomial ranges_simplify(const Range *ranges, Polynomial polynomial)
{
    return atom_with_cases(polynomial, NULL) ? polynomial_map(polynomial, decide, ranges)
                                             : polynomial;
}
