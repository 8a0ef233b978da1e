/* Turns a DISTRIBUTE directive into a layout on the ranks that the job really has. */
#include "arrays/layout.h"

#include "arrays/cuts.h"
#include "arrays/usage.h"
#include "hpfc/job.h"

#include <stdlib.h>
#include <string.h>

/* One dimension's format, as hpfc_distribute gets it. */
typedef struct {
    int64_t kind;
    int64_t size;     /* of a block, or the number of GEN_BLOCK's blocks */
    int64_t blocks[]; /* GEN_BLOCK's sizes */
} Format;

typedef struct {
    int dimension;
    const int64_t *format;
} Distributed;

/* One dimension of ONTO, as hpfc_distribute gets it. */
typedef struct {
    int64_t extent, first, count, stride, takes_dimension;
} Processors;

typedef struct {
    int rank;
    Processors along[HPFC_MAX_RANK];
} Arrangement;

static Arrangement choose_arrangement(const Box *bounds, const Distributed *formats, int count)
{
    int64_t extents[HPFC_MAX_RANK] = {0}, factors[HPFC_MAX_RANK] = {0};
    for (int f = 0; f < count; f++)
        extents[f] = interval_length(bounds->along[formats[f].dimension]);
    hpfc_rt_cuts_grid(hpfc_ranks(), count, extents, factors);
    Arrangement arrangement = {.rank = count};
    for (int f = 0; f < count; f++)
        arrangement.along[f] = (Processors){factors[f], 0, factors[f], 1, true};
    return arrangement;
}

static Interval section_span(const Processors *along)
{
    return interval_image((Interval){0, greater(along->count, 1) - 1}, along->stride, along->first);
}

static bool fits_the_job(const Arrangement *arrangement)
{
    int64_t rest = hpfc_ranks();
    for (int a = 0; a < arrangement->rank; a++) {
        const Processors *along = &arrangement->along[a];
        Interval span = section_span(along);
        if (along->count < 1 || span.lower < 0 || span.upper >= along->extent ||
            rest % along->extent != 0)
            return false;
        rest /= along->extent;
    }
    return rest == 1;
}

/* Gives the arrangement the nearest shape that has all ranks, and scales its section to match. */
static void refit(Arrangement *arrangement)
{
    int64_t extents[HPFC_MAX_RANK] = {0}, factors[HPFC_MAX_RANK] = {0};
    for (int a = 0; a < arrangement->rank; a++)
        extents[a] = greater(arrangement->along[a].extent, 1);
    hpfc_rt_cuts_grid(hpfc_ranks(), arrangement->rank, extents, factors);
    for (int a = 0; a < arrangement->rank; a++) {
        Processors *along = &arrangement->along[a];
        Interval span = section_span(along);
        int64_t first = clamp(span.lower * factors[a] / extents[a], 0, factors[a] - 1);
        int64_t end = clamp((span.upper + 1) * factors[a] / extents[a], first + 1, factors[a]);
        *along = (Processors){factors[a], first, along->takes_dimension ? end - first : 1, 1,
                              along->takes_dimension};
    }
}

/* False if there is no ONTO, or one that does not suit `format_count` distributed dimensions. */
static bool read_arrangement(const int64_t *onto, int format_count, Arrangement *arrangement)
{
    if (!onto || onto[0] < 1 || onto[0] > HPFC_MAX_RANK)
        return false;
    arrangement->rank = (int)onto[0];
    memcpy(arrangement->along, onto + 1, (size_t)arrangement->rank * sizeof(Processors));
    for (int a = 0; a < arrangement->rank; a++) {
        Processors *along = &arrangement->along[a];
        format_count -= along->takes_dimension != 0;
        if (!along->takes_dimension || along->stride == 0)
            along->count = along->stride = 1;
    }
    if (!fits_the_job(arrangement))
        refit(arrangement);
    return format_count == 0;
}

/* With fewer positions than blocks, each takes several in a row. */
static const int64_t *general_cuts(const Format *format, int64_t positions)
{
    int64_t *cuts = hpfc_rt_resize(NULL, (size_t)positions * sizeof *cuts);
    int64_t cell = 0, block = 0;
    for (int64_t position = 0; position < positions; position++) {
        for (; block < ceiling_divide(position * format->size, positions); block++)
            cell += greater(format->blocks[block], 0);
        cuts[position] = cell;
    }
    return hpfc_rt_cuts_keep(cuts, positions);
}

Spread hpfc_rt_spread_of_format(const int64_t *numbers, Interval bounds, int64_t positions)
{
    const Format *format = (const Format *)numbers;
    Spread spread = {.positions = positions, .stride = 1, .offset = -bounds.lower};
    int64_t even = greater(ceiling_divide(interval_length(bounds), greater(positions, 1)), 1);
    if (format->kind == HPFC_GEN_BLOCK) {
        spread.cuts = general_cuts(format, positions);
    } else if (format->kind == HPFC_CYCLIC) {
        spread.block = greater(format->size, 1);
        spread.cyclic = spread.block < even;
    } else {
        spread.block = greater(format->size, even);
    }
    return spread;
}

/* Keeps the formats of the distributed dimensions, and counts them. */
static int read_formats(int rank, const int64_t *numbers, Distributed *formats)
{
    int count = 0;
    for (int d = 0; d < rank; d++) {
        const Format *format = (const Format *)numbers;
        if (format->kind != HPFC_WHOLE)
            formats[count++] = (Distributed){d, numbers};
        numbers += 2 + (format->kind == HPFC_GEN_BLOCK ? format->size : 0);
    }
    return count;
}

/* The arrangement has rank 0 if every rank is to hold the whole array. */
static Arrangement arrange(const Box *bounds, const Distributed *formats, int count,
                           const int64_t *onto)
{
    Arrangement arrangement;
    return read_arrangement(onto, count, &arrangement) ? arrangement
                                                       : choose_arrangement(bounds, formats, count);
}

Layout hpfc_rt_layout_distributed(int rank, const Box *bounds, const int64_t *formats,
                                  const int64_t *onto)
{
    Layout layout = hpfc_rt_layout_replicated(rank, bounds, (Interval){0, hpfc_ranks() - 1});
    Distributed distributed[HPFC_MAX_RANK] = {0};
    int count = read_formats(rank, formats, distributed);
    Arrangement arrangement = arrange(bounds, distributed, count, onto);
    if (arrangement.rank == 0)
        return layout;
    const Distributed *next = distributed;
    int64_t unit = 1;
    layout.axis_count = 0;
    for (int a = 0; a < arrangement.rank; a++) {
        const Processors *along = &arrangement.along[a];
        const Distributed *taken =
            along->takes_dimension && next < distributed + count ? next++ : NULL;
        GridAxis axis = {unit,          along->extent,         along->first,
                         along->stride, {0, along->count - 1}, NO_DIMENSION};
        if (taken && along->count > 1) {
            axis.dimension = taken->dimension;
            layout.spreads[taken->dimension] = hpfc_rt_spread_of_format(
                taken->format, bounds->along[taken->dimension], along->count);
        }
        if (along->extent > 1)
            layout.grid[layout.axis_count++] = axis;
        unit *= along->extent;
    }
    return layout;
}

Layout hpfc_rt_layout_balanced(int rank, const Box *bounds, const int64_t *formats,
                               const int64_t *onto, bool is_apart)
{
    Layout layout = hpfc_rt_layout_distributed(rank, bounds, formats, onto);
    Distributed distributed[HPFC_MAX_RANK];
    for (int f = 0, count = read_formats(rank, formats, distributed); f < count; f++) {
        const Format *format = (const Format *)distributed[f].format;
        int d = distributed[f].dimension;
        if (format->kind == HPFC_BLOCK && format->size == 0 && layout.spreads[d].positions > 1)
            hpfc_rt_usage_attach(&layout.spreads[d], interval_length(bounds->along[d]), is_apart);
    }
    return layout;
}

Distributee hpfc_rt_distributee(int rank, const Box *bounds, const int64_t *formats,
                                const int64_t *onto)
{
    Distributee distributee = {.rank = rank};
    for (int d = 0; d < rank; d++) {
        distributee.along[d].bounds = bounds->along[d];
        distributee.along[d].block = interval_length(bounds->along[d]);
        distributee.along[d].count = distributee.along[d].stride = 1;
    }
    if (!formats)
        return distributee;
    Distributed distributed[HPFC_MAX_RANK] = {0};
    int count = read_formats(rank, formats, distributed);
    Arrangement arrangement = arrange(bounds, distributed, count, onto);
    distributee.processors_rank = arrangement.rank;
    for (int a = 0, f = 0; a < arrangement.rank; a++) {
        const Processors *along = &arrangement.along[a];
        distributee.processors_shape[a] = (int)along->extent;
        if (!along->takes_dimension || f == count)
            continue;
        const int64_t *format = distributed[f].format;
        int d = distributed[f++].dimension;
        distributee.along[d].format = (int)((const Format *)format)->kind;
        distributee.along[d].block =
            hpfc_rt_spread_of_format(format, bounds->along[d], along->count).block;
        distributee.along[d].first = (int)along->first;
        distributee.along[d].count = (int)along->count;
        distributee.along[d].stride = (int)along->stride;
    }
    return distributee;
}
