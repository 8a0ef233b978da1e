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

/* Polynomials free of the indices inside `outer`, one of which is at most the given one at each of
 * their values. Null if there are none to be found. */
Polynomial *ranges_least(const Range *ranges, const Range *outer, Polynomial polynomial);

/* Without those tests and positive parts that the ranges decide. */
Polynomial ranges_simplify(const Range *ranges, Polynomial polynomial);

#endif
