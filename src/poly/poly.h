/* Integer sets for one nest. All use of isl is behind this header. Each question has a budget of
 * operations; past it, or after any isl error, the answer is the one that is always safe. */
#ifndef HPFC_POLY_POLY_H
#define HPFC_POLY_POLY_H

#include "analysis/nest.h"

typedef struct Poly Poly;

Poly *poly_new(const Nest *nest);
void poly_free(Poly *poly);

/* Whether `sink` may touch an element that `source` touched earlier, while the outer
 * `same_depth` loops stand still. A statement's own reads and write do not count. */
bool poly_depends(Poly *poly, const Access *source, const Access *sink, int same_depth);

enum { SIGN_NEGATIVE = 1, SIGN_ZERO = 2, SIGN_POSITIVE = 4 };

/* The signs, over all such pairs, of the index of `sink_loop` less that of `source_loop`. */
unsigned poly_distance_signs(Poly *poly, const Access *source, const Access *sink,
                             const Loop *source_loop, const Loop *sink_loop);

/* Whether all that `read` reads was overwritten before, within one iteration of the outer
 * `same_depth` loops. */
bool poly_is_covered(Poly *poly, const Access *read, int same_depth);

/* The least and greatest value of a subscript less `origin`; false unless both are constants. */
bool poly_offsets(Poly *poly, const Access *access, int dimension, const Affine *origin,
                  int64_t *least, int64_t *greatest);

/* The index of `loop` lies between the two parameters of side `side` of a rank's box. */
typedef struct {
    const Loop *loop;
    int side;
    bool is_within_bounds; /* of the loop, which then need not be stated */
} Clamp;

/* value / divisor, rounded towards the inside of the interval that it bounds. Its parameters are
 * the nest's, followed by the lower and the upper bound of each side of the box. */
typedef struct {
    Affine value;
    int64_t divisor;
} Bound;

typedef struct {
    Bound *lower, *upper; /* none where that end is open */
} Interval;

typedef struct {
    bool is_known; /* false past the budget */
    bool is_empty;
    Interval intervals[MAX_RANK];
    Affine *conditions; /* it is empty, too, unless each of these is at least 0 */
} Footprint;

/* A box around the values that `count` subscripts take in the iterations of `loop` (and those
 * around it) which the clamps leave to a rank. Like questions share the vectors of their answer. */
Footprint poly_footprint(Poly *poly, const Loop *loop, const Subscript *subscripts, int count,
                         const Clamp *clamps);

#endif
