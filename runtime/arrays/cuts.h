/* Blocks of any sizes. */
#ifndef HPFC_RUNTIME_CUTS_H
#define HPFC_RUNTIME_CUTS_H

#include <stdint.h>

/* Takes over a table of each position's first cell. Equal tables become one, which lasts, so that
 * spreads can be compared by its address. */
const int64_t *hpfc_rt_cuts_keep(int64_t *cuts, int64_t positions);

/* Cuts `count` items into at most `positions` pieces, of which the heaviest is as light as it can
 * be, and uses the fewest pieces that reach that. `before[i]` is the weight of the first i items.
 * Fills in the first item of each position, and returns the heaviest weight. */
int64_t hpfc_rt_cuts_even(const int64_t *before, int64_t count, int64_t positions, int64_t *cuts);

/* Factors `ranks` over the first `count` of `extents` so that the cuts have the least area, which
 * is returned as a fraction of the volume. */
double hpfc_rt_cuts_grid(int64_t ranks, int count, const int64_t *extents, int64_t *factors);

#endif
