/* Proves that a work array is private to the iterations of a loop, where the part of it that is in
 * use changes from one iteration to the next.
 *
 * A read is covered by an earlier fill: a store that runs, without conditions, in loops of its own
 * whose indices are its subscripts. The read's subscripts are put in for those indices, and must
 * then lie within the loops' bounds. */
#include "normalize/recover/packed/packed.h"

#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    const Survey *survey, *outermost;
    Scratch found;
} Search;

static bool encloses(const Enclosure *outer, const Enclosure *inner)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner == outer;
}

/* The fill's own indices, and the values at which it stores the element that is read. */
typedef struct {
    const Range **ranges;
    Polynomial *values;
} Solution;

static Polynomial put_in(const Atom *atom, const void *context)
{
    const Solution *solution = context;
    FOR_INDEX (i, solution->ranges) {
        const Symbol *index = solution->ranges[i]->index;
        if (expr_mentions(atom->expr, index))
            return atom->expr->kind == EXPR_SYMBOL ? solution->values[i] : NULL;
    }
    return atom->alone;
}

/* The ranges of the loops around the fill alone, outermost first. False if anything else is. */
static bool find_own_loops(const Reference *fill, const Reference *read, Solution *solution)
{
    for (const Enclosure *own = fill->enclosure; !encloses(own, read->enclosure);
         own = own->outer) {
        const Stmt *loop = own->construct;
        if (loop->kind != STMT_DO || loop->step || !own->ranges ||
            own->ranges->index != loop->target->symbol)
            return false;
        arrins(solution->ranges, 0, own->ranges);
        arrput(solution->values, NULL);
    }
    return true;
}

static void solve(const Reference *fill, const Reference *read, Solution *solution)
{
    Polynomial zero = polynomial_constant(0);
    FOR_INDEX (i, solution->ranges)
        FOR_INDEX (d, fill->subscripts) {
            const Symbol *index = solution->ranges[i]->index;
            if (solution->values[i] ||
                !polynomial_is(polynomial_difference(fill->subscripts[d], index), 1))
                continue;
            Polynomial rest = polynomial_substitute(fill->subscripts[d], index, zero);
            solution->values[i] =
                polynomial_subtract(read->subscripts[d], polynomial_map(rest, put_in, solution));
        }
}

/* A packed index is all but sure to end where the fill does, though the two are spelt differently.
 */
static bool is_at_most(Search *search, const Range *ranges, Polynomial value, Polynomial upper)
{
    if (ranges_order(ranges, value, upper))
        return true;
    Polynomial *least = value && value->denominator > 1
                            ? ranges_least(ranges, search->outermost->range->outer,
                                           polynomial_subtract(upper, value))
                            : NULL;
    FOR_EACH (margin, least) {
        if (!polynomial_atoms(margin) || !values_is_steady(&search->outermost->changes, margin))
            return false;
        arrput(search->found.margins, polynomial_scale(margin, margin->denominator, 1));
        if (!arrlast(search->found.margins))
            return false;
    }
    return least != NULL;
}

static bool covers(Search *search, const Reference *fill, const Reference *read)
{
    const Survey *survey = search->survey;
    Solution solution = {0};
    if (!fill->writes || fill->stmt == read->stmt || !find_own_loops(fill, read, &solution))
        return false;
    solve(fill, read, &solution);
    FOR_INDEX (d, fill->subscripts)
        if (!pairs_is_known(survey, fill->ranges, fill->subscripts[d]) ||
            !polynomial_equal(polynomial_map(fill->subscripts[d], put_in, &solution),
                              read->subscripts[d]))
            return false;
    FOR_INDEX (i, solution.ranges) {
        const Range *range = solution.ranges[i];
        if (!pairs_is_known(survey, range, range->lower) ||
            !pairs_is_known(survey, range, range->upper) ||
            !ranges_order(read->ranges, polynomial_map(range->lower, put_in, &solution),
                          solution.values[i]) ||
            !is_at_most(search, read->ranges, solution.values[i],
                        polynomial_map(range->upper, put_in, &solution)))
            return false;
    }
    return true;
}

/* Whether the reference is to an element that does not move with the loop's own index. */
static bool stays_put(const Survey *survey, const Reference *reference)
{
    FOR_EACH (subscript, reference->subscripts)
        if (!subscript || polynomial_mentions(subscript, survey->range->index))
            return false;
    return reference->subscripts &&
           (!reference->writes || reference->stmt->target == reference->designator);
}

static bool is_scratch(Search *search, const Reference *references)
{
    enum { MOST_FILLS = 16 };
    const Reference **fills = NULL;
    bool is_read = false;
    FOR_INDEX (r, references) {
        const Reference *reference = &references[r];
        bool is_covered = false;
        if (!stays_put(search->survey, reference))
            return false;
        for (int f = 0; f < COUNT(fills) && reference->reads && !is_covered; f++) {
            int margin_count = COUNT(search->found.margins);
            is_covered = covers(search, fills[f], reference);
            if (!is_covered)
                TRUNCATE(search->found.margins, margin_count);
        }
        if (reference->reads && !is_covered)
            return false;
        if (!reference->reads && COUNT(fills) < MOST_FILLS)
            arrput(fills, reference);
        is_read |= reference->reads;
    }
    return is_read;
}

static bool is_jump_or_label(Stmt *stmt)
{
    return stmt->kind == STMT_LABEL || stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE;
}

Scratch scratch_find(const Survey *survey, const Survey *outermost)
{
    bool has_jump = stmts_any(survey->loop->body, is_jump_or_label);
    Symbol **arrays = has_jump ? NULL : references_arrays(survey->references);
    Search search = {survey, .outermost = outermost};
    FOR_EACH (array, arrays) {
        int margin_count = COUNT(search.found.margins);
        if (!array->mapping && is_scratch(&search, references_to(survey->references, array)))
            arrput(search.found.arrays, build_symbol(array));
        else
            TRUNCATE(search.found.margins, margin_count);
    }
    return search.found;
}
