/* Finds or makes the slice that an array stands on.
 *
 * An array that is all of an existing slice, a plane of it or most of its columns is a view of that
 * slice, if both want the same dimensions distributed. Any other gets a slice of its own. */
#include "slices/pool.h"

#include "hpfc/slice.h"

#include <stdlib.h>

enum {
    MOST_SLICES = 256,
    MOST_COVERINGS = 3, /* of a pool by its slices */
    /* Bounds are alike if they differ by no more than a few cells and this fraction. */
    ALIKE_CELLS = 3,
    ALIKE_FRACTION = 32,
};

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

/* The largest, so that all arrays within it come to share it. */
static Slice *find_slice(const Slice *wanted, Alignment *alignment)
{
    Slice *found = NULL;
    for (int64_t s = 0; s < wanted->pool->slices.count; s++) {
        Slice *slice = wanted->pool->slices.at[s];
        Alignment within;
        if (lies_within(wanted, slice, &within) &&
            (!found || interval_length(slice->span) > interval_length(found->span))) {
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

static hpfc_array *new_array(const char *name, const Slice *wanted, const int64_t *halo,
                             const int64_t *formats)
{
    Layout layout = hpfc_rt_layout_balanced(wanted->rank, &wanted->bounds, formats, NULL);
    follow_neighbours(&layout);
    hpfc_array *array = hpfc_rt_array_new(name, wanted->rank, &wanted->bounds);
    array->layout = layout;
    for (int h = 0; h < 2 * wanted->rank; h++)
        array->halo[h] = halo[h];
    hpfc_rt_array_new_store(array, wanted->element_bytes);
    hpfc_rt_store_free_pitch(array->store);
    return array;
}

static Slice *add_slice(const Slice *wanted, hpfc_array *array)
{
    Slice *slice = hpfc_rt_resize(NULL, sizeof *slice);
    *slice = *wanted;
    slice->array = array;
    *VECTOR_ADD(slice->pool->slices) = slice;
    slice->pool->slice_bytes += interval_length(slice->span);
    take_unwritten(slice);
    return slice;
}

hpfc_array *hpfc_slice(const char *name, void *home, int rank, const int64_t *bounds,
                       const int64_t *halo, int64_t element_bytes, const int64_t *formats)
{
    static int64_t bindings;
    Slice wanted = {.pool = hpfc_rt_pool_at(home),
                    .rank = rank,
                    .bounds = hpfc_rt_box_from(rank, bounds),
                    .element_bytes = element_bytes};
    int64_t bytes = element_bytes * hpfc_rt_box_volume(rank, &wanted.bounds);
    if (bytes == 0 || !wanted.pool)
        return new_array(name, &wanted, halo, formats);
    int64_t place = pool_place(wanted.pool, home);
    wanted.span = (Interval){place, place + bytes - 1};
    for (int d = 0; d < rank; d++)
        wanted.distributed |= (unsigned)(formats[2 * d] != HPFC_WHOLE) << d;
    Alignment alignment = hpfc_rt_alignment_identity(rank);
    Slice *slice = find_slice(&wanted, &alignment);
    if (!slice) {
        make_room(wanted.pool);
        slice = add_slice(&wanted, new_array(name, &wanted, halo, formats));
    }
    slice->last_bound = ++bindings;
    hpfc_array *view = hpfc_rt_array_view(slice->array, rank, &wanted.bounds, &alignment);
    view->slice = slice;
    return view;
}
