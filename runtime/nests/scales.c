/* Weighs a loop's iterations, and asks for new blocks once the old ones have lost more time than a
 * move would take. Every rank does the same sums, so no message is needed. */
#include "hpfc/scales.h"

#include "arrays/cuts.h"
#include "arrays/handle.h"
#include "arrays/usage.h"
#include "tasks/states.h"

#include <stdlib.h>
#include <string.h>

enum { KEY_FIRST, KEY_LAST, KEY_STRIDE, KEY_OFFSET };

struct hpfc_weights {
    Values key;
    VECTOR(int64_t) before; /* the points before each index, and then all of them */
    Spread judged;          /* the spread of the indices that the next two are about */
    VECTOR(int64_t) cuts;   /* the best, in its cells */
    int64_t gain;           /* in points, on the busiest rank */
    double lost;            /* since the last move */
};

bool hpfc_scales(hpfc_weights **scales, const int64_t *key, int key_count)
{
    hpfc_rt_state_choose(scales);
    if (!*scales)
        *scales = hpfc_rt_zeroed(sizeof **scales);
    hpfc_weights *weights = *scales;
    if (!hpfc_rt_values_change(&weights->key, key, key_count))
        return false;
    VECTOR_RESIZE(weights->before, 1);
    weights->judged = (Spread){0};
    return true;
}

void hpfc_weigh(hpfc_weights *scales, int64_t points)
{
    int64_t total = *VECTOR_LAST(scales->before) + points;
    *VECTOR_ADD(scales->before) = total;
}

static int64_t heaviest_share(const hpfc_weights *weights, const Spread *items)
{
    int64_t heaviest = 0;
    for (int64_t position = 0; position < items->positions; position++) {
        Interval mine = hpfc_rt_share_hull(&(Share){*items, position},
                                           (Interval){0, weights->before.count - 2});
        if (!interval_is_empty(mine))
            heaviest = greater(heaviest,
                               weights->before.at[mine.upper + 1] - weights->before.at[mine.lower]);
    }
    return heaviest;
}

/* `items` is the spread of the indices, counted from 0. */
static void judge(hpfc_weights *weights, const Spread *items)
{
    int64_t count = weights->before.count - 1;
    const int64_t *before = weights->before.at;
    int64_t *by_cell = hpfc_rt_resize(NULL, (size_t)(count + 1) * sizeof *by_cell);
    for (int64_t i = 0; i <= count; i++)
        by_cell[i] = items->stride > 0 ? before[i] : before[count] - before[count - i];
    VECTOR_RESIZE(weights->cuts, items->positions);
    int64_t least = hpfc_rt_cuts_even(by_cell, count, items->positions, weights->cuts.at);
    free(by_cell);
    int64_t first_cell = items->offset + lesser(items->stride * (count - 1), 0);
    for (int64_t position = 0; position < items->positions; position++)
        weights->cuts.at[position] = first_cell + llabs(items->stride) * weights->cuts.at[position];
    int64_t gain = heaviest_share(weights, items) - least;
    weights->gain = gain > least / 32 ? gain : 0;
    weights->judged = *items;
}

void hpfc_even_out(hpfc_weights *scales, const hpfc_array *home, int dimension)
{
    const int64_t *key = scales->key.at;
    if (!home || !home->layout.spreads[dimension - 1].usage || scales->before.count < 2)
        return;
    hpfc_rt_rebalance();
    Spread items = spread_compose(home->layout.spreads[dimension - 1], key[KEY_STRIDE],
                                  key[KEY_STRIDE] * key[KEY_FIRST] + key[KEY_OFFSET]);
    if (memcmp(&items, &scales->judged, sizeof items) != 0)
        judge(scales, &items);
    scales->lost += (double)scales->gain;
    if (scales->gain > 0 && hpfc_rt_rebalance_to(items.usage, scales->cuts.at, scales->lost))
        scales->lost = 0;
}
