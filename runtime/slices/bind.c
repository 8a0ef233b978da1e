/* Finds or makes the slice that an array stands on.
 *
 * An array that is all of an existing slice, a plane of it or most of its columns is a view of that
 * slice, if both want the same dimensions distributed. Any other gets a slice of its own. */
#include "slices/pool.h"

#include "hpfc/slice.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SLICES = 256,
    MOST_COVERINGS = 3, /* of a pool by its slices */
    /* Bounds are alike if they differ by no more than a few cells and this fraction. */
    ALIKE_CELLS = 3,
    ALIKE_FRACTION = 32,
};

/* An array as a slice, which leaves out its undistributed dimensions of one element. */
typedef struct {
    Slice slice;
    int dimensions[HPFC_MAX_RANK]; /* the array's, for each of the slice's */
    int64_t halo[2 * HPFC_MAX_RANK], formats[2 * HPFC_MAX_RANK];
    const Spread *blocks; /* of its one distributed dimension, if it has a leader */
    int led;
} Request;

/* Whether `wanted` is a box of `slice`, and if so, how their subscripts align. */
static bool lies_within(const Slice *wanted, const Slice *slice, Alignment *alignment)
{
    if (wanted->span.lower < slice->span.lower || wanted->span.upper > slice->span.upper ||
        wanted->element_bytes != slice->element_bytes || wanted->rank > slice->rank ||
        wanted->distributed != slice->distributed)
        return false;
    int64_t start[HPFC_MAX_RANK] = {0};
    if (hpfc_rt_slice_locate(slice, wanted->span.lower, start) != 0)
        return false;
    alignment->target_rank = slice->rank;
    for (int d = 0; d < slice->rank; d++) {
        alignment->links[d] = (Link){.dimension = NO_DIMENSION, .span = {start[d], start[d]}};
        if (d >= wanted->rank)
            continue;
        Interval mine = wanted->bounds.along[d], all = slice->bounds.along[d];
        int64_t spare = interval_length(all) - interval_length(mine);
        bool is_lopsided = (slice->distributed >> d & 1) && spare >= interval_length(mine);
        if (start[d] > all.lower + spare || (spare > 0 && d < wanted->rank - 1) || is_lopsided)
            return false;
        alignment->links[d] = (Link){.dimension = d, .stride = 1, .offset = start[d] - mine.lower};
    }
    return true;
}

/* The largest, so that all arrays within it come to share it; and of those, the latest. */
static bool is_better(const Slice *slice, const Slice *other)
{
    int64_t excess = interval_length(slice->span) - interval_length(other->span);
    return excess > 0 || (excess == 0 && slice->last_bound > other->last_bound);
}

static Slice *find_slice(const Request *request, Alignment *alignment)
{
    const Pool *pool = request->slice.pool;
    Slice *found = NULL;
    for (int64_t s = 0; s < pool->slices.count; s++) {
        Slice *slice = pool->slices.at[s];
        Alignment within = {0};
        if (!lies_within(&request->slice, slice, &within) || (found && !is_better(slice, found)))
            continue;
        Spread blocks = spread_compose(slice->array->layout.spreads[request->led], 1,
                                       within.links[request->led].offset);
        if (!request->blocks || memcmp(&blocks, request->blocks, sizeof blocks) == 0) {
            found = slice;
            *alignment = within;
        }
    }
    return found;
}

static bool are_alike(Interval left, Interval right)
{
    int64_t slack = ALIKE_CELLS + interval_length(left) / ALIKE_FRACTION;
    return llabs(left.lower - right.lower) <= slack && llabs(left.upper - right.upper) <= slack;
}

static bool has_plain_blocks(const Layout *layout)
{
    const GridAxis *axis = &layout->grid[0];
    return layout->axis_count == 1 && axis->dimension != NO_DIMENSION &&
           layout->spreads[axis->dimension].stride == 1 &&
           !layout->spreads[axis->dimension].cyclic &&
           interval_length(axis->used) == axis->extent && axis->stride == 1;
}

/* Arrays with and without boundary cells would get blocks that drift apart. So a slice takes the
 * blocks of the oldest array with about its bounds. */
static void follow_neighbours(Layout *layout)
{
    if (!has_plain_blocks(layout))
        return;
    int64_t mine = layout->grid[0].dimension;
    for (const hpfc_array *array = hpfc_rt_arrays(); array; array = array->older) {
        const Layout *other = &array->layout;
        int64_t theirs = other->grid[0].dimension;
        if (!array->borrows && has_plain_blocks(other) &&
            are_alike(layout->bounds.along[mine], other->bounds.along[theirs]))
            layout->spreads[mine] = other->spreads[theirs];
    }
}

static bool is_crowded(const Pool *pool)
{
    int64_t bytes = 0;
    for (int64_t b = 0; b < pool->memory.count; b++)
        bytes += interval_length(pool->memory.at[b].along[0]);
    return pool->slices.count >= MOST_SLICES || pool->slice_bytes > MOST_COVERINGS * bytes;
}

static void make_room(Pool *pool)
{
    while (is_crowded(pool)) {
        int64_t oldest = -1;
        for (int64_t s = 0; s < pool->slices.count; s++)
            if (!slice_is_bound(pool->slices.at[s]) &&
                (oldest < 0 ||
                 pool->slices.at[s]->last_bound < pool->slices.at[oldest]->last_bound))
                oldest = s;
        if (oldest < 0)
            return;
        hpfc_rt_pool_evict(pool, oldest);
    }
}

/* Otherwise the elements that it never writes would break up the ledger. */
static void take_unwritten(Slice *slice)
{
    static Runs all, unwritten;
    all.count = unwritten.count = 0;
    *VECTOR_ADD(all) = slice->span;
    hpfc_rt_ledger_select(&slice->pool->ledger, &all, NULL, &unwritten);
    hpfc_rt_ledger_assign(&slice->pool->ledger, &unwritten, slice);
}

static Request request_for(int rank, const Box *bounds, const int64_t *halo, const int64_t *formats)
{
    Request request = {0};
    for (int d = 0; d < rank; d++) {
        bool is_distributed = formats[2 * d] != HPFC_WHOLE;
        if (!is_distributed && interval_length(bounds->along[d]) == 1)
            continue;
        int kept = request.slice.rank++;
        request.dimensions[kept] = d;
        request.slice.bounds.along[kept] = bounds->along[d];
        request.slice.distributed |= (unsigned)is_distributed << kept;
        request.formats[2 * kept] = formats[2 * d];
        memcpy(&request.halo[2 * kept], &halo[2 * d], 2 * sizeof *halo);
    }
    return request;
}

static void follow_leader(Request *request, const hpfc_array *leader)
{
    Slice *slice = &request->slice;
    if (!leader || !has_plain_blocks(&leader->layout) ||
        (slice->distributed & (slice->distributed - 1)))
        return;
    while (slice->distributed != 1U << request->led)
        request->led++;
    int64_t theirs = leader->layout.grid[0].dimension;
    Interval all = slice->bounds.along[request->led];
    int64_t used = interval_length(interval_meet(all, leader->layout.bounds.along[theirs]));
    request->blocks = &leader->layout.spreads[theirs];
    slice->bytes_in_use = slice->bytes_in_use / interval_length(all) * used;
}

static hpfc_array *new_array(const char *name, const Request *request)
{
    const Slice *slice = &request->slice;
    Layout layout =
        hpfc_rt_layout_balanced(slice->rank, &slice->bounds, request->formats, NULL, false);
    if (request->blocks)
        layout.spreads[request->led] = *request->blocks;
    else
        follow_neighbours(&layout);
    hpfc_array *array = hpfc_rt_array_new(name, slice->rank, &slice->bounds);
    array->layout = layout;
    memcpy(array->halo, request->halo, sizeof array->halo);
    hpfc_rt_array_new_store(array, slice->element_bytes);
    hpfc_rt_store_free_pitch(array->store);
    return array;
}

static Slice *add_slice(const Slice *wanted, hpfc_array *array)
{
    Slice *slice = hpfc_rt_resize(NULL, sizeof *slice);
    *slice = *wanted;
    slice->array = array;
    *VECTOR_ADD(slice->pool->slices) = slice;
    slice->pool->slice_bytes += slice->bytes_in_use;
    take_unwritten(slice);
    return slice;
}

/* An array without elements stands on no slice. */
hpfc_array *hpfc_slice(const char *name, void *home, int rank, const int64_t *bounds,
                       const int64_t *halo, int64_t element_bytes, const int64_t *formats,
                       const hpfc_array *leader)
{
    static int64_t bindings;
    Box box = hpfc_rt_box_from(rank, bounds);
    Pool *pool = hpfc_rt_pool_at(home);
    int64_t bytes = element_bytes * hpfc_rt_box_volume(rank, &box);
    if (bytes == 0 || !pool)
        return hpfc_new(name, rank, bounds, halo, element_bytes);
    Request request = request_for(rank, &box, halo, formats);
    request.slice.pool = pool;
    request.slice.element_bytes = element_bytes;
    request.slice.span = (Interval){pool_place(pool, home), pool_place(pool, home) + bytes - 1};
    request.slice.bytes_in_use = bytes;
    follow_leader(&request, leader);
    Alignment alignment = hpfc_rt_alignment_identity(request.slice.rank);
    Slice *slice = find_slice(&request, &alignment);
    if (!slice) {
        make_room(pool);
        slice = add_slice(&request.slice, new_array(name, &request));
    }
    slice->last_bound = ++bindings;
    for (int d = 0; d < request.slice.rank; d++)
        alignment.links[d].dimension = request.dimensions[d];
    hpfc_array *view = hpfc_rt_array_view(slice->array, rank, &box, &alignment);
    view->slice = slice;
    return view;
}

/* Whether a span is a box of the slice that a folded vector can stand for, and if so, its shape. */
static bool folds_into(const Slice *slice, Interval span, int64_t *shape)
{
    enum { BLOCKS = HPFC_FOLDED_BLOCKS - 1 };
    int blocks = 1;
    while (blocks <= BLOCKS && slice->distributed != 1U << blocks)
        blocks++;
    Box hull;
    if (blocks > BLOCKS || !hpfc_rt_slice_hull(slice, span, &hull))
        return false;
    int64_t bytes = slice->element_bytes;
    for (int f = 0; f < HPFC_FOLDED_RANK; f++) {
        int d = f < BLOCKS ? f : blocks + f - BLOCKS;
        bool is_real = f < BLOCKS ? d < blocks : d < slice->rank;
        shape[f] = is_real ? interval_length(hull.along[d]) : 1;
        bytes *= shape[f];
    }
    Interval covered = hpfc_rt_slice_span(slice, &hull);
    return covered.lower == span.lower && covered.upper == span.upper &&
           bytes == interval_length(span) && shape[BLOCKS] > 1;
}

void hpfc_fold(void *home, int64_t element_bytes, int64_t count, int64_t *shape)
{
    const Pool *pool = shape[0] == 0 && count > 0 ? hpfc_rt_pool_at(home) : NULL;
    int64_t latest = 0, extents[HPFC_FOLDED_RANK];
    for (int64_t s = 0; pool && s < pool->slices.count; s++) {
        const Slice *slice = pool->slices.at[s];
        int64_t place = pool_place(pool, home);
        if (slice->last_bound > latest && slice->element_bytes == element_bytes &&
            folds_into(slice, (Interval){place, place + count * element_bytes - 1}, extents)) {
            latest = slice->last_bound;
            memcpy(shape, extents, sizeof extents);
        }
    }
}
