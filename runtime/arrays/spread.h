/* How the indices of one dimension are dealt to a row of positions.
 *
 * Index x lies on the cell `stride * x + offset` of a template dimension whose cells count from 0.
 * Every integer has a position: blocks at the ends take the cells beyond them, and cycles go on. */
#ifndef HPFC_RUNTIME_SPREAD_H
#define HPFC_RUNTIME_SPREAD_H

#include "arrays/box.h"

/* There is no padding, so that spreads can be compared and hashed as bytes. */
typedef struct {
    int64_t positions;
    int64_t stride, offset;
    int64_t block;       /* cells to a block */
    int32_t cyclic;      /* whether blocks go round the positions */
    int32_t usage;       /* if not 0, the blocks follow what is in use: see usage.h */
    const int64_t *cuts; /* for blocks of any sizes: the first cell of each position */
} Spread;

#define NOT_SPREAD ((Spread){.positions = 1})

/* The indices that one position has. */
typedef struct {
    Spread spread;
    int64_t position;
} Share;

#define WHOLE_SHARE ((Share){.spread = {.positions = 1}})

/* The indices first, first + step, ...; the step is positive. */
typedef struct {
    int64_t first, count, step;
} Run;

/* The spread that puts x where this one puts `stride * x + offset`. */
static inline Spread spread_compose(Spread spread, int64_t stride, int64_t offset)
{
    spread.offset += spread.stride * offset;
    spread.stride *= stride;
    return spread;
}

static inline Run run_over(Interval interval)
{
    return (Run){interval.lower, interval_length(interval), 1};
}

int64_t hpfc_rt_spread_position(const Spread *spread, int64_t index);

/* Of two numbers that are not negative. */
int64_t hpfc_rt_common_divisor(int64_t a, int64_t b);

/* After how many steps of `step` indices a cyclic spread repeats; 1 for blocks. */
int64_t hpfc_rt_spread_period(const Spread *spread, int64_t step);

/* A range of positions that takes in the owners of `span`. */
Interval hpfc_rt_spread_owners(const Spread *spread, Interval span);

/* The indices of `within` that a range of positions has, where the spread is not cyclic. */
Interval hpfc_rt_blocks_hull(const Spread *spread, Interval positions, Interval within);

/* An interval that holds the share's indices of `within`, and for blocks no others. */
Interval hpfc_rt_share_hull(const Share *share, Interval within);

/* Takes from `rest` the next run of the share's indices, if there is one. Along that run,
 * hpfc_rt_share_slot advances by a constant. */
bool hpfc_rt_share_next(const Share *share, Run *rest, Run *run);

/* Where an index is stored. In a block that is the index itself; a cyclic share's indices get
 * consecutive slots, and any other index the slot of the next that is the share's. */
int64_t hpfc_rt_share_slot(const Share *share, int64_t index);

/* The slots of the share's indices of `within`. */
Interval hpfc_rt_share_slots(const Share *share, Interval within);

#endif
