/* Integer sets for a band: the outer `depth` loops of a nest, each of which holds just the next.
 *
 * An iteration of the band is a vector of counters, which rise by 1 from one iteration of their
 * loop to the next. A counter is the index if the step is 1, its negative if the step is -1, and
 * (index - start) / step otherwise. */
#ifndef HPFC_POLY_BAND_H
#define HPFC_POLY_BAND_H

#include "poly/poly.h"

/* The indices of the band's loops, given their counters in any other terms. */
Affine *poly_band_indices(const Nest *nest, const Affine *counters);

/* For each of several dependences, the differences of counters between its two ends. */
typedef struct Distances Distances;

Distances *poly_distances_new(Poly *poly, int depth);
void poly_distances_free(Distances *distances);

/* Adds the dependence of `sink` on `source`, which lie within the band, if there may be one. */
void poly_distances_add(Distances *distances, const Access *source, const Access *sink);

typedef struct {
    const Access *source, *sink;
    int64_t *distance; /* a vector; null if the question was past the budget */
} Witness;

/* Looks for a distance that rows[0] to rows[level - 1] map to 0, and rows[level] to a value with
 * one of the `signs`. `witness` may be null. */
bool poly_distances_find(Distances *distances, int64_t *const *rows, int level, unsigned signs,
                         Witness *witness);

typedef struct {
    bool is_known, is_empty;
    Affine *conditions; /* no iteration runs unless each is at least 0 */
    /* Of each new loop. Their parameters are the nest's, followed by the new outer indices. */
    Interval *intervals;
} Scan;

/* Bounds for new loops that visit each iteration of the band once, given the old indices in terms
 * of the new ones. */
Scan poly_band_scan(Poly *poly, const Affine *indices);

#endif
