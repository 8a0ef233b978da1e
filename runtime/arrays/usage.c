/* Decides when to cut blocks anew. There are three reasons:
 *
 * - The written cells lie unevenly, and the work done on them since the last cut is some times what
 *   a move would cost. That is at once for the first nest, before which there is nothing to move,
 *   and takes twice as long after each cut.
 * - They have grown until some rank holds more than its declared block. The new blocks then cover
 *   twice as many cells, or all of them.
 * - Pipelines would do better on fewer ranks, or on more again: see width.h. */
#include "arrays/usage.h"

#include "arrays/cuts.h"
#include "arrays/width.h"
#include "hpfc/job.h"

#include <stdlib.h>
#include <string.h>

enum { ALIKE_FRACTION = 32, ALIKE_CELLS = 2, FIRST_PATIENCE = 2 };

/* Cells count from the declared lower bound. */
typedef struct {
    int64_t positions;
    Width width;
    int64_t extent, longest; /* of the first dimension to have it, and of any */
    Interval written;
    int64_t origin, block; /* the block is 0 while each spread has its declared one */
    const int64_t *cuts;   /* for equal work, in place of the blocks */
    double work, awaited;  /* bytes since the last cut, and how many are worth another look */
    double patience;
    bool is_apart, needs_look;
} Usage;

static struct {
    VECTOR(Usage) usages;
    bool has_begun, needs_look;
    int64_t least_shared_bytes, era;
} ledger;

static Usage *usage_numbered(int number)
{
    return &ledger.usages.at[number - 1];
}

void hpfc_rt_usage_begin(int64_t least_shared_bytes)
{
    ledger.has_begun = true;
    ledger.least_shared_bytes = least_shared_bytes;
}

HOT bool hpfc_rt_usage_has_begun(void)
{
    return ledger.has_begun;
}

HOT bool hpfc_rt_usage_needs_look(void)
{
    return ledger.needs_look;
}

HOT int64_t hpfc_rt_usage_era(void)
{
    return ledger.era;
}

static int find_usage(int64_t positions, int64_t extent, bool is_apart)
{
    for (int number = 1; number <= ledger.usages.count; number++) {
        const Usage *usage = usage_numbered(number);
        if (usage->positions == positions && usage->is_apart == is_apart &&
            llabs(usage->extent - extent) <= extent / ALIKE_FRACTION + ALIKE_CELLS)
            return number;
    }
    *VECTOR_ADD(ledger.usages) = (Usage){.positions = positions,
                                         .width.used = positions,
                                         .extent = extent,
                                         .written = {FAR, -FAR},
                                         .patience = FIRST_PATIENCE,
                                         .is_apart = is_apart};
    return (int)ledger.usages.count;
}

void hpfc_rt_usage_attach(Spread *spread, int64_t extent, bool is_apart)
{
    if (!ledger.has_begun || extent <= spread->positions)
        return;
    spread->usage = find_usage(spread->positions, extent, is_apart);
    Usage *usage = usage_numbered(spread->usage);
    usage->longest = greater(usage->longest, extent);
    spread->cuts = usage->cuts;
    if (usage->block > 0) {
        spread->offset -= usage->origin;
        spread->block = usage->block;
    }
}

static Interval cells_of(const Spread *spread, Interval subscripts)
{
    const Usage *usage = usage_numbered(spread->usage);
    Interval cells = interval_image(subscripts, spread->stride, spread->offset + usage->origin);
    return interval_meet(cells, (Interval){0, usage->extent - 1});
}

static void ask_for_look(Usage *usage)
{
    usage->needs_look = ledger.needs_look = true;
}

bool hpfc_rt_usage_widen(const Layout *layout, const Box *box)
{
    bool widens = false;
    for (int d = 0; d < layout->rank; d++) {
        if (!layout->spreads[d].usage)
            continue;
        Usage *usage = usage_numbered(layout->spreads[d].usage);
        Interval cells = cells_of(&layout->spreads[d], box->along[d]), *known = &usage->written;
        if (interval_is_empty(cells) ||
            (cells.lower >= known->lower && cells.upper <= known->upper))
            continue;
        *known = (Interval){lesser(known->lower, cells.lower), greater(known->upper, cells.upper)};
        ask_for_look(usage);
        widens = true;
    }
    return widens;
}

static bool is_well_short(const Usage *usage, int64_t cells)
{
    return 4 * cells < 3 * usage->extent;
}

static bool may_gain(const Usage *usage)
{
    return !usage->cuts && is_well_short(usage, interval_length(usage->written));
}

static bool may_narrow(const Usage *usage)
{
    return !usage->cuts && usage->positions == hpfc_ranks() && hpfc_ranks() > RANKS_ON_ONE_NODE;
}

void hpfc_rt_loads_add(Loads *loads, const Layout *layout, const Box *box, int64_t element_bytes)
{
    for (int d = 0; d < layout->rank; d++) {
        int number = layout->spreads[d].usage;
        if (!number || !(may_gain(usage_numbered(number)) || may_narrow(usage_numbered(number))))
            continue;
        Load *load = loads->at;
        while (load < loads->at + loads->count && load->usage != number)
            load++;
        if (load == loads->at + loads->count) {
            load = VECTOR_ADD(*loads);
            *load = (Load){.usage = number, .effort = 1};
        }
        load->cells =
            greater(load->cells, interval_length(cells_of(&layout->spreads[d], box->along[d])));
        load->bytes += element_bytes * hpfc_rt_box_volume(layout->rank, box);
    }
}

/* Work on a few of the written cells lies on few ranks however they are cut. */
static bool is_shared(const Load *load)
{
    return load->bytes >= ledger.least_shared_bytes &&
           2 * load->cells > interval_length(usage_numbered(load->usage)->written) + 1;
}

HOT void hpfc_rt_loads_count(const Loads *loads)
{
    for (const Load *load = loads->at; load < loads->at + loads->count; load++) {
        Usage *usage = usage_numbered(load->usage);
        if (!is_shared(load))
            continue;
        if (may_narrow(usage))
            usage->width.work += (double)load->bytes * load->effort;
        if (may_gain(usage))
            usage->work += (double)load->bytes;
        if ((may_gain(usage) && usage->work >= usage->awaited) ||
            usage->width.used < usage->positions)
            ask_for_look(usage);
    }
}

void hpfc_rt_loads_count_fill(const Loads *loads)
{
    for (const Load *load = loads->at; load < loads->at + loads->count; load++) {
        Usage *usage = usage_numbered(load->usage);
        if (may_narrow(usage) && is_shared(load)) {
            usage->width.fills++;
            ask_for_look(usage);
        }
    }
}

static int64_t declared_block(const Usage *usage)
{
    return ceiling_divide(usage->longest, usage->width.used);
}

/* The most written cells that any position has. */
static int64_t busiest_share(const Usage *usage)
{
    Spread spread = {.positions = usage->positions,
                     .stride = 1,
                     .offset = -usage->origin,
                     .block = usage->block > 0 ? usage->block : declared_block(usage)};
    Interval owners = hpfc_rt_spread_owners(&spread, usage->written);
    int64_t ends_and_middle[] = {owners.lower, owners.upper, (owners.lower + owners.upper) / 2};
    int64_t most = 0;
    for (int p = 0; p < 3; p++) {
        Share share = {spread, ends_and_middle[p]};
        most = greater(most, interval_length(hpfc_rt_share_hull(&share, usage->written)));
    }
    return most;
}

static Interval cells_with_room(const Usage *usage)
{
    int64_t length = 2 * interval_length(usage->written);
    if (!is_well_short(usage, length))
        return (Interval){0, usage->longest - 1};
    int64_t lower = usage->written.lower < usage->origin ? usage->written.upper + 1 - length
                                                         : usage->written.lower;
    lower = clamp(lower, 0, usage->extent - length);
    return (Interval){lower, lower + length - 1};
}

/* The cells to share equally from now on; none if the blocks should stay. */
static Interval cells_to_share(int number, int64_t (*cost)(int usage))
{
    Usage *usage = usage_numbered(number);
    int64_t width = usage->width.used;
    if (may_narrow(usage) && hpfc_rt_width_choose(&usage->width, usage->positions, cost(number),
                                                  usage->patience) != width)
        return may_gain(usage) ? usage->written : (Interval){0, usage->longest - 1};
    int64_t busiest = busiest_share(usage);
    int64_t even = ceiling_divide(interval_length(usage->written), width);
    bool is_uneven = may_gain(usage) && 4 * busiest > 5 * even;
    usage->awaited = is_uneven ? 0 : (double)FAR;
    if (is_uneven && usage->work > 0) {
        usage->awaited = usage->patience * (double)cost(number);
        if (usage->work >= usage->awaited)
            return usage->written;
    }
    return busiest > declared_block(usage) ? cells_with_room(usage) : NO_INTERVAL;
}

bool hpfc_rt_usage_next_recut(int64_t (*cost)(int usage), Recut *recut)
{
    for (int number = 1; ledger.needs_look && number <= ledger.usages.count; number++) {
        Usage *usage = usage_numbered(number);
        Interval cells =
            usage->needs_look && !usage->cuts ? cells_to_share(number, cost) : NO_INTERVAL;
        usage->needs_look = false;
        if (interval_is_empty(cells))
            continue;
        usage->block = ceiling_divide(interval_length(cells), usage->width.used);
        *recut = (Recut){number, usage->origin - cells.lower, usage->block, NULL};
        usage->origin = cells.lower;
        usage->work = 0;
        usage->patience *= 2;
        ledger.era++;
        return true;
    }
    ledger.needs_look = false;
    return false;
}

bool hpfc_rt_usage_impose(int number, const int64_t *cuts, double lost, int64_t bytes, Recut *recut)
{
    enum { BYTES_PER_POINT = 16 }; /* that a rank moves in the time of one point */
    Usage *usage = usage_numbered(number);
    if (lost * BYTES_PER_POINT * (double)usage->positions < usage->patience * (double)bytes)
        return false;
    size_t size = (size_t)usage->positions * sizeof *cuts;
    usage->cuts =
        hpfc_rt_cuts_keep(memcpy(hpfc_rt_resize(NULL, size), cuts, size), usage->positions);
    usage->block = usage->block > 0 ? usage->block : declared_block(usage);
    usage->patience *= 2;
    ledger.era++;
    *recut = (Recut){number, 0, usage->block, usage->cuts};
    return true;
}
