/* Signs and extremes of polynomials, within the loops around them. */
#ifndef HPFC_ANALYSIS_SYMBOLIC_RANGES_H
#define HPFC_ANALYSIS_SYMBOLIC_RANGES_H

#include "analysis/symbolic/polynomial.h"

/* The index of a loop that is running, so that lower <= index <= upper. Either may be null. */
typedef struct Range {
    const struct Range *outer;
    const Symbol *index;
    Polynomial lower, upper;
} Range;

/* Whether the polynomial is known to be at least 0. */
bool ranges_prove(const Range *ranges, Polynomial polynomial);
bool ranges_order(const Range *ranges, Polynomial low, Polynomial high);

/* Polynomials free of the indices inside `outer`, one of which is at most the given one at each of
 * their values. They need not be whole. Null if there are none to be found. */
Polynomial *ranges_least(const Range *ranges, const Range *outer, Polynomial polynomial);
Polynomial *ranges_greatest(const Range *ranges, const Range *outer, Polynomial polynomial);

/* The range of the innermost index that the polynomial depends on, or null. */
const Range *ranges_innermost(const Range *ranges, Polynomial polynomial);

/* With other bounds for one of them. */
const Range *ranges_narrowed(const Range *ranges, const Range *range, Polynomial lower,
                             Polynomial upper);

/* Where the polynomial is not 0, which may leave out the first or the last value of an index. */
const Range *ranges_without_root(const Range *ranges, Polynomial polynomial);

/* Without those tests and positive parts that the ranges decide. */
Polynomial ranges_simplify(const Range *ranges, Polynomial polynomial);

#endif
