/* Plausible numbers for what only a run can know, so that a report can draw layouts and count work
 * and bytes. A variable has the value that the user gives it, or the one that the program plainly
 * does; a loop's index lies in the middle of its range; anything else is assumed. */
#ifndef HPFC_EXPLAIN_SIZES_H
#define HPFC_EXPLAIN_SIZES_H

#include <jansson.h>

#include "ir/tree.h"

typedef struct Sizes Sizes;

/* Both ends belong to it. */
typedef struct {
    int64_t first, last;
} Range;

/* `given` maps names to the user's values. What has to be assumed is added to `assumed`, and is at
 * most `largest_guess` unless that is 0. */
Sizes *sizes_new(int ranks, const json_t *given, json_t *assumed, int largest_guess);

/* Notes how a procedure defines its variables and its callees' dummies. It needs the effects. */
void sizes_learn(Sizes *sizes, Unit *unit);

/* The value of an integer expression at a place. False if generated code computes it. */
bool sizes_value(Sizes *sizes, const Expr *expr, Position at, int64_t *value);

/* The same, with a default for that case and for a null expression. */
int64_t sizes_value_or(Sizes *sizes, const Expr *expr, Position at, int64_t otherwise);

Range sizes_bounds(Sizes *sizes, const Symbol *array, int dimension, Position at);

/* How far loops run along dimensions that are declared up to a constant: to `declared`, unless they
 * end at a variable. */
int64_t sizes_last_used(Sizes *sizes, int64_t declared);

/* The whole array of the same rank that some call passes for a dummy, or null. */
const Symbol *sizes_actual(Sizes *sizes, const Symbol *dummy);

static inline int64_t range_length(Range range)
{
    return range.last < range.first ? 0 : range.last - range.first + 1;
}

static inline Range range_meet(Range a, Range b)
{
    return (Range){a.first > b.first ? a.first : b.first, a.last < b.last ? a.last : b.last};
}

static inline Range range_hull(Range a, Range b)
{
    return (Range){a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
}

#endif
