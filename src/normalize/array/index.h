/* Integer arithmetic on subscripts and bounds. Results are sums of terms with like terms
 * collected, so that `(n - 1) - n` comes out as a constant. */
#ifndef HPFC_NORMALIZE_ARRAY_INDEX_H
#define HPFC_NORMALIZE_ARRAY_INDEX_H

#include "ir/tree.h"

Expr *index_add(Expr *left, Expr *right);
Expr *index_subtract(Expr *left, Expr *right);
Expr *index_multiply(Expr *left, Expr *right);
Expr *index_offset(Expr *expr, int64_t offset);
Expr *index_scale(Expr *expr, int64_t factor);

/* The number of values from `first` to `last` in steps of `step`. It may be negative for none. */
Expr *index_trips(Expr *first, Expr *last, Expr *step);

/* Whether `left - right` is a constant. */
bool index_difference(Expr *left, Expr *right, int64_t *difference);

/* Whether `left >= right` whatever the values of the variables. */
bool index_at_least(Expr *left, Expr *right);

/* Writes `expr` as `coefficient * index + rest`. False if the rest still mentions the index. */
bool index_split(Expr *expr, const Symbol *index, int64_t *coefficient, Expr **rest);

#endif
