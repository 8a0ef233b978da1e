/* The dependences that one loop of a nest carries, and the sets that reports print. Past the budget
 * of poly.h, a dependence is taken to exist. */
#ifndef HPFC_POLY_CARRIED_H
#define HPFC_POLY_CARRIED_H

#include "poly/poly.h"

/* The iterations of one loop from a write to the reads of its value. */
typedef struct {
    bool has_least, has_greatest;
    int64_t least, greatest;
} Lag;

typedef struct {
    Lag *lags;            /* for the carrying loop, and those within it around both accesses */
    const char *function; /* from a reading iteration to its lags, in isl's notation; or null */
} ValueFlow;

/* Whether the accesses touch one element in different iterations of the loop at `depth`, the
 * source first, while the loops around it stand still. */
bool poly_carries(Poly *poly, const Access *source, const Access *sink, int depth);

/* Likewise, but only where the reading iteration has not overwritten the element itself. `flow` may
 * be null. */
bool poly_carries_value(Poly *poly, const Access *write, const Access *read, int depth,
                        ValueFlow *flow);

/* Whether exchanging two loops around both accesses would put some sink before its source. */
bool poly_swap_reverses(Poly *poly, const Access *source, const Access *sink, int outer, int inner);

/* In isl's notation: the map from the iterations that the clamps leave to a rank, to the elements
 * that an access touches in them. Null past the budget. */
const char *poly_access_text(Poly *poly, const Access *access, const Clamp *clamps);

#endif
