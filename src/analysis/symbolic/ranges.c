/* Takes the indices out of a polynomial, innermost first: where it only rises or only falls with
 * one, it is least at an end of that index's range. Tests and positive parts split into cases. */
#include "analysis/symbolic/ranges.h"

#include "ir/constant.h"
#include "ir/walk.h"

enum { STEPS_PER_QUESTION = 300 };

typedef struct {
    const Range *ranges;
    int steps;
} Question;

static bool prove(Question *question, Polynomial polynomial);

const Range *ranges_narrowed(const Range *ranges, const Range *range, Polynomial lower,
                             Polynomial upper)
{
    Range *copy = pool_copy(ranges, sizeof *ranges);
    if (ranges == range)
        *copy = (Range){range->outer, range->index, lower, upper};
    else
        copy->outer = ranges_narrowed(ranges->outer, range, lower, upper);
    return copy;
}

const Range *ranges_innermost(const Range *ranges, Polynomial polynomial)
{
    while (ranges && !polynomial_mentions(polynomial, ranges->index))
        ranges = ranges->outer;
    return ranges;
}

const Range *ranges_without_root(const Range *ranges, Polynomial polynomial)
{
    const Range *range = ranges_innermost(ranges, polynomial);
    Polynomial root = range ? polynomial_root(polynomial, range->index) : NULL;
    if (root && polynomial_equal(root, range->lower))
        return ranges_narrowed(ranges, range, polynomial_offset(root, 1), range->upper);
    if (root && polynomial_equal(root, range->upper))
        return ranges_narrowed(ranges, range, range->lower, polynomial_offset(root, -1));
    return ranges;
}

/* An atom with two cases that depends on `index`, or on anything if that is null. */
static const Atom *atom_with_cases(Polynomial polynomial, const Symbol *index)
{
    for (int t = 0; polynomial && t < COUNT(polynomial->terms); t++)
        FOR_EACH (atom, polynomial->terms[t].factors)
            if (atom->operand && (!index || polynomial_mentions(atom->operand, index))) {
                const Atom *inner = atom_with_cases(atom->operand, index);
                return inner ? inner : atom;
            }
    return NULL;
}

static Polynomial where_zero(Polynomial polynomial, const Atom *atom)
{
    return polynomial_replace(polynomial, atom, polynomial_constant(0));
}

static Polynomial where_nonzero(const Range *ranges, Polynomial polynomial, const Atom *atom)
{
    if (atom->kind == ATOM_POSITIVE_PART)
        return polynomial_replace(polynomial, atom, atom->operand);
    polynomial = polynomial_replace(polynomial, atom, polynomial_constant(1));
    const Range *range = ranges_innermost(ranges, atom->operand);
    Polynomial root = range ? polynomial_root(atom->operand, range->index) : NULL;
    return root ? polynomial_substitute(polynomial, range->index, root) : polynomial;
}

/* The least and the greatest value of x / c or MOD(x, c), for a constant c; or null. */
static Polynomial *ends_of_rounding(Question *question, const Expr *expr)
{
    bool is_quotient = expr->kind == EXPR_BINARY && expr->op == OP_DIVIDE;
    int64_t divisor = 0;
    if ((!is_quotient && !expr_is_intrinsic(expr, "mod")) ||
        !constant_integer(expr->operands[1], &divisor) || divisor <= 0)
        return NULL;
    Polynomial dividend = polynomial_read(expr->operands[0]);
    Polynomial *ends =
        VECTOR(Polynomial, polynomial_constant(prove(question, dividend) ? 0 : 1 - divisor),
               polynomial_constant(divisor - 1));
    for (int i = 0; is_quotient && i < COUNT(ends); i++)
        ends[i] = polynomial_scale(polynomial_subtract(dividend, ends[i]), 1, divisor);
    return ends;
}

/* The polynomial at both ends of an atom that rounds the index. */
static Polynomial *without_rounding(Question *question, Polynomial polynomial, const Symbol *index)
{
    const Atom **atoms = polynomial_atoms(polynomial);
    FOR_EACH (atom, atoms) {
        if (!expr_mentions(atom->expr, index) || polynomial_degree(polynomial, atom) > 1)
            continue;
        Polynomial *ends = ends_of_rounding(question, atom->expr);
        FOR_INDEX (i, ends)
            ends[i] = polynomial_replace(polynomial, atom, ends[i]);
        if (ends)
            return ends;
    }
    return NULL;
}

/* Polynomials that are a step nearer to being free of the range's index. */
static Polynomial *lower_along(Question *question, const Range *range, Polynomial polynomial)
{
    if (!polynomial_is_plain_in(polynomial, range->index))
        return without_rounding(question, polynomial, range->index);
    Polynomial at_lower = polynomial_substitute(polynomial, range->index, range->lower);
    Polynomial at_upper = polynomial_substitute(polynomial, range->index, range->upper);
    Polynomial slope = polynomial_difference(polynomial, range->index);
    if (prove(question, slope))
        return VECTOR(Polynomial, at_lower);
    if (prove(question, polynomial_negate(slope)))
        return VECTOR(Polynomial, at_upper);
    Polynomial bend = polynomial_difference(slope, range->index);
    return prove(question, polynomial_negate(bend)) ? VECTOR(Polynomial, at_lower, at_upper) : NULL;
}

static bool add_least(Question *question, const Range *outer, Polynomial polynomial,
                      Polynomial **least);

/* A range may be a narrowed copy of another. */
static bool is_same_loop(const Range *range, const Range *other)
{
    return other && range->index == other->index;
}

/* A positive part that adds is at least either of its cases, so one will do. Null for other atoms.
 */
static Polynomial better_case(Question *question, Polynomial polynomial, const Atom *atom,
                              const Symbol *index)
{
    Polynomial *series = polynomial_series(polynomial, atom);
    int64_t factor = 0;
    if (atom->kind != ATOM_POSITIVE_PART || COUNT(series) != 2 ||
        !polynomial_is_constant(series[1], &factor) || factor < 0 ||
        !polynomial_is_plain_in(series[0], index))
        return NULL;
    Polynomial nonzero = where_nonzero(NULL, polynomial, atom);
    if (prove(question, series[0]))
        return series[0];
    return !polynomial_mentions(nonzero, index) || prove(question, nonzero) ? nonzero : series[0];
}

static bool add_cases(Question *question, const Range *outer, Polynomial polynomial,
                      const Atom *atom, Polynomial **least)
{
    const Range *ranges = question->ranges;
    if (!add_least(question, outer, where_nonzero(ranges, polynomial, atom), least))
        return false;
    if (atom->kind == ATOM_IS_ZERO)
        question->ranges = ranges_without_root(ranges, atom->operand);
    bool is_found = add_least(question, outer, where_zero(polynomial, atom), least);
    question->ranges = ranges;
    return is_found;
}

static bool add_least(Question *question, const Range *outer, Polynomial polynomial,
                      Polynomial **least)
{
    if (!polynomial || question->steps++ > STEPS_PER_QUESTION)
        return false;
    const Range *range = question->ranges;
    while (range && !is_same_loop(range, outer) && !polynomial_mentions(polynomial, range->index))
        range = range->outer;
    if (!range || is_same_loop(range, outer)) {
        arrput(*least, polynomial);
        return true;
    }
    const Atom *atom = atom_with_cases(polynomial, range->index);
    Polynomial better = atom ? better_case(question, polynomial, atom, range->index) : NULL;
    if (atom)
        return better ? add_least(question, outer, better, least)
                      : add_cases(question, outer, polynomial, atom, least);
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
    return atom && prove(question, where_zero(polynomial, atom)) &&
           prove(question, where_nonzero(NULL, polynomial, atom));
}

/* Whether a term is just a variable of which nothing is known. Most questions end here. */
static bool has_free_term(const Range *ranges, Polynomial polynomial)
{
    FOR_EACH (term, polynomial->terms) {
        const Expr *expr = COUNT(term.factors) == 1 ? term.factors[0]->expr : NULL;
        bool is_free =
            expr && expr->kind == EXPR_SYMBOL && polynomial_is_plain_in(polynomial, expr->symbol);
        for (const Range *range = ranges; range && is_free; range = range->outer)
            is_free = range->index != expr->symbol &&
                      !polynomial_mentions(range->lower, expr->symbol) &&
                      !polynomial_mentions(range->upper, expr->symbol);
        if (is_free)
            return true;
    }
    return false;
}

static bool prove(Question *question, Polynomial polynomial)
{
    int64_t value = 0;
    Polynomial *least = NULL;
    if (polynomial_is_constant(polynomial, &value))
        return value >= 0;
    if (!polynomial || has_free_term(question->ranges, polynomial) ||
        !add_least(question, NULL, polynomial, &least))
        return false;
    FOR_EACH (bound, least)
        if (!prove_without_indices(question, bound))
            return false;
    return true;
}

Polynomial *ranges_greatest(const Range *ranges, const Range *outer, Polynomial polynomial)
{
    Polynomial *greatest = ranges_least(ranges, outer, polynomial_negate(polynomial));
    FOR_INDEX (i, greatest)
        greatest[i] = polynomial_negate(greatest[i]);
    return greatest;
}

bool ranges_order(const Range *ranges, Polynomial low, Polynomial high)
{
    return ranges_prove(ranges, polynomial_subtract(high, low));
}

bool ranges_prove(const Range *ranges, Polynomial polynomial)
{
    return prove(&(Question){.ranges = ranges}, polynomial);
}

static Polynomial decide(const Atom *atom, const void *ranges)
{
    Polynomial operand = atom->operand;
    Polynomial negated = polynomial_negate(operand);
    if (atom->kind == ATOM_POSITIVE_PART && ranges_prove(ranges, operand))
        return operand;
    if (atom->kind == ATOM_POSITIVE_PART && ranges_prove(ranges, negated))
        return polynomial_constant(0);
    if (atom->kind == ATOM_IS_ZERO && (ranges_prove(ranges, polynomial_offset(operand, -1)) ||
                                       ranges_prove(ranges, polynomial_offset(negated, -1))))
        return polynomial_constant(0);
    return atom->alone;
}

Polynomial ranges_simplify(const Range *ranges, Polynomial polynomial)
{
    return atom_with_cases(polynomial, NULL) ? polynomial_map(polynomial, decide, ranges)
                                             : polynomial;
}
