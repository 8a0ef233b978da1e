/* The arithmetic of BLOCK, GEN_BLOCK and CYCLIC(k) under any stride and offset. */
#include "arrays/spread.h"

static int64_t first_cell(const Spread *spread, int64_t position)
{
    if (position == 0)
        return -FAR;
    if (position == spread->positions)
        return FAR;
    return spread->cuts ? spread->cuts[position] : position * spread->block;
}

int64_t hpfc_rt_spread_position(const Spread *spread, int64_t index)
{
    int64_t cell = spread->stride * index + spread->offset;
    if (spread->cyclic)
        return modulo(floor_divide(cell, spread->block), spread->positions);
    int64_t low = 0, high = spread->positions - 1;
    while (low < high) {
        int64_t middle = (low + high + 1) / 2;
        if (first_cell(spread, middle) <= cell)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

Interval hpfc_rt_spread_owners(const Spread *spread, Interval span)
{
    if (interval_is_empty(span) || (spread->cyclic && span.lower < span.upper))
        return (Interval){0, spread->positions - 1};
    int64_t a = hpfc_rt_spread_position(spread, span.lower);
    int64_t b = hpfc_rt_spread_position(spread, span.upper);
    return (Interval){lesser(a, b), greater(a, b)};
}

Interval hpfc_rt_blocks_hull(const Spread *spread, Interval positions, Interval within)
{
    Interval cells = {first_cell(spread, positions.lower),
                      first_cell(spread, positions.upper + 1) - 1};
    return hpfc_rt_interval_preimage(cells, spread->stride, spread->offset, within);
}

Interval hpfc_rt_share_hull(const Share *share, Interval within)
{
    const Spread *spread = &share->spread;
    if (spread->positions == 1)
        return within;
    if (spread->cyclic) {
        bool missed = within.lower == within.upper &&
                      hpfc_rt_spread_position(spread, within.lower) != share->position;
        return missed ? NO_INTERVAL : within;
    }
    return hpfc_rt_blocks_hull(spread, (Interval){share->position, share->position}, within);
}

int64_t hpfc_rt_common_divisor(int64_t a, int64_t b)
{
    while (a != 0) {
        int64_t rest = b % a;
        b = a;
        a = rest;
    }
    return b;
}

int64_t hpfc_rt_spread_period(const Spread *spread, int64_t step)
{
    if (!spread->cyclic)
        return 1;
    int64_t cells = spread->block * spread->positions;
    return cells / hpfc_rt_common_divisor(modulo(spread->stride * step, cells), cells);
}

/* The run's first items among those of a cyclic share, which has the items whose cell's phase in
 * the cycle is below the block size. `cells` gives the cell of each item. */
static Run first_in_cycle(const Spread *cells, int64_t position, int64_t count)
{
    int64_t block = cells->block, step = cells->stride, period = block * cells->positions;
    int64_t orbit = hpfc_rt_spread_period(cells, 1), grain = period / orbit;
    int64_t phase = modulo(cells->offset - position * block, period);
    int64_t item = 0;
    while (phase >= block) {
        if (orbit == 1 || item >= orbit)
            return (Run){count, 0, 1};
        int64_t skip = step > 0 ? ceiling_divide(period - phase, step)
                                : ceiling_divide(phase - block + 1, -step);
        item += skip;
        phase = modulo(phase + skip * step, period);
    }
    if (grain >= block)
        return (Run){item, ceiling_divide(count - item, orbit), orbit};
    int64_t in_block = (step > 0 ? (block - 1 - phase) / step : phase / -step) + 1;
    return (Run){item, lesser(in_block, count - item), 1};
}

bool hpfc_rt_share_next(const Share *share, Run *rest, Run *run)
{
    if (rest->count <= 0)
        return false;
    Share items = {spread_compose(share->spread, rest->step, rest->first), share->position};
    Run taken = items.spread.cyclic
                    ? first_in_cycle(&items.spread, items.position, rest->count)
                    : run_over(hpfc_rt_share_hull(&items, (Interval){0, rest->count - 1}));
    if (taken.count <= 0)
        return false;
    *run = (Run){rest->first + taken.first * rest->step, taken.count, taken.step * rest->step};
    int64_t used =
        items.spread.cyclic ? taken.first + (taken.count - 1) * taken.step + 1 : rest->count;
    rest->first += used * rest->step;
    rest->count -= used;
    return true;
}

/* The sum of floor((a * i + b) / m) over 0 <= i < n, for a and b that are not negative. As in
 * Euclid's algorithm, each round counts the same lattice points with the axes swapped. */
static int64_t sum_of_floors(int64_t n, int64_t m, int64_t a, int64_t b)
{
    int64_t sum = a / m * (n * (n - 1) / 2) + b / m * n;
    int64_t top = a % m * n + b % m;
    return top < m ? sum : sum + sum_of_floors(top / m, a % m, m, top % m);
}

/* How many i, 0 <= i < n, have a phase (a * i + b) mod period that is below `block`. */
static int64_t count_in_phase(int64_t n, int64_t period, int64_t a, int64_t b, int64_t block)
{
    return sum_of_floors(n, period, a, b + period) -
           sum_of_floors(n, period, a, b + period - block);
}

int64_t hpfc_rt_share_slot(const Share *share, int64_t index)
{
    const Spread *spread = &share->spread;
    if (!spread->cyclic)
        return index;
    int64_t block = spread->block, period = block * spread->positions;
    int64_t offset = spread->offset - share->position * block;
    if (spread->stride == 1) {
        int64_t cycle = floor_divide(index + offset, period);
        return cycle * block + lesser(index + offset - cycle * period, block);
    }
    int64_t a = modulo(spread->stride, period), b = modulo(offset, period);
    return floor_divide(index, period) * count_in_phase(period, period, a, b, block) +
           count_in_phase(modulo(index, period), period, a, b, block);
}

Interval hpfc_rt_share_slots(const Share *share, Interval within)
{
    if (!share->spread.cyclic)
        return hpfc_rt_share_hull(share, within);
    if (interval_is_empty(within))
        return NO_INTERVAL;
    return (Interval){hpfc_rt_share_slot(share, within.lower),
                      hpfc_rt_share_slot(share, within.upper + 1) - 1};
}
