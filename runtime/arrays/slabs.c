/* Brings arrays into slabs and back, without a copy where they lie so already. */
#include "arrays/slabs.h"

#include "collective.h"
#include "hpfc/job.h"
#include "irregular/deal.h"

hpfc_array *hpfc_rt_slabs_new(int rank, const Box *bounds, int dimension, int64_t block)
{
    int64_t formats[2 * HPFC_MAX_RANK] = {HPFC_WHOLE};
    formats[2 * dimension] = HPFC_BLOCK;
    formats[2 * dimension + 1] = block;
    hpfc_array *slabs = hpfc_rt_array_new("", rank, bounds);
    slabs->layout = hpfc_rt_layout_distributed(rank, bounds, formats, NULL);
    return slabs;
}

/* Whether the array is all of its store, in the same order. */
static bool fills_store(const hpfc_array *array)
{
    const Store *store = array->store;
    if (store->rank != array->layout.rank)
        return false;
    for (int d = 0; d < store->rank; d++) {
        const Link *link = &array->view.links[d];
        if (link->dimension != d || link->stride != 1 ||
            interval_length(store->layout.bounds.along[d]) != hpfc_size(array, d + 1))
            return false;
    }
    return true;
}

/* Halos grow as each rank needs them, so the ranks have to compare notes. */
static bool has_no_halo(const Store *store)
{
    return !hpfc_rt_holds_anywhere(store->has_part &&
                                   !hpfc_rt_box_equals(store->rank, &store->owned, &store->kept));
}

hpfc_array *hpfc_rt_slabs_for(hpfc_array *array, int dimension, int64_t block)
{
    const Layout *layout = &array->layout;
    store_undeal(array->store);
    hpfc_array *slabs = hpfc_rt_slabs_new(layout->rank, &layout->bounds, dimension, block);
    if (fills_store(array) && hpfc_rt_layouts_agree(layout, &slabs->layout) &&
        has_no_halo(array->store)) {
        hpfc_free(&slabs);
        store_reserve(array->store, &array->store->layout.bounds);
        Alignment same = hpfc_rt_alignment_identity(layout->rank);
        return hpfc_rt_array_view(array, layout->rank, &layout->bounds, &same);
    }
    hpfc_rt_array_new_store(slabs, array->store->element_bytes);
    return slabs;
}

void hpfc_rt_slabs_assign(hpfc_array *to, hpfc_array *from)
{
    if (to->store != from->store && hpfc_size(to, 0) > 0)
        hpfc_rt_array_assign(to, from, &to->layout.bounds);
}

hpfc_array *hpfc_rt_slabs_read(hpfc_array *array, int dimension)
{
    hpfc_array *slabs = hpfc_rt_slabs_for(array, dimension, 0);
    hpfc_rt_slabs_assign(slabs, array);
    return slabs;
}

void hpfc_rt_slabs_write(hpfc_array *array, hpfc_array **slabs)
{
    hpfc_rt_slabs_assign(array, *slabs);
    store_note_write(array->store, &array->store->layout.bounds);
    hpfc_free(slabs);
}

Interval hpfc_rt_slabs_own(const hpfc_array *slabs, int dimension)
{
    Seat seat;
    Box own = slabs->layout.bounds;
    hpfc_rt_layout_seat(&slabs->layout, hpfc_rank(), &seat);
    return hpfc_rt_layout_narrow(&slabs->layout, &seat, &own) ? own.along[dimension] : NO_INTERVAL;
}
