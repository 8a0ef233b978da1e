/* A store is an explicit-shape array of slots. Block dimensions keep their global subscripts and
 * may have halos; cyclic ones are dense and have none. */
#include "arrays/store.h"

#include "arrays/debts.h"
#include "arrays/identity.h"
#include "arrays/leftovers.h"
#include "arrays/usage.h"
#include "disk/budget.h"
#include "hpfc/job.h"
#include "irregular/table.h"

#include <stdlib.h>
#include <string.h>

/* A store that grows gives up its old pages this many bytes at a time. */
enum { GROWTH_SLAB = 4 << 20 };

int64_t hpfc_rt_version;

Store *hpfc_rt_store_new(const Layout *layout, const int64_t *halo, int64_t element_bytes)
{
    Store *store = hpfc_rt_resize(NULL, sizeof *store);
    *store = (Store){.users = 1, .rank = layout->rank, .element_bytes = element_bytes};
    store->version = ++hpfc_rt_version;
    memcpy(store->halo, halo, 2 * (size_t)store->rank * sizeof *halo);
    hpfc_rt_store_shape(store, layout);
    return store;
}

static int tiled_dimension(const Layout *layout)
{
    enum { MOST_COMPONENTS = 32 };
    int64_t components = 1;
    int d = layout->rank - 1;
    for (; d > 0 && layout->spreads[d].positions == 1; d--) {
        components *= lesser(interval_length(layout->bounds.along[d]), MOST_COMPONENTS + 1);
        if (components > MOST_COMPONENTS)
            break;
    }
    return d;
}

void hpfc_rt_store_shape(Store *store, const Layout *layout)
{
    Seat seat;
    hpfc_rt_layout_seat(layout, hpfc_rank(), &seat);
    store->layout = *layout;
    store->tiled = tiled_dimension(layout);
    store->data = store->memory.data = NULL;
    store->identity = 0;
    store->has_chosen_pitch = false;
    for (int d = 0; d < store->rank; d++) {
        Share share = store->shares[d] = seat.inside ? layout_share(layout, &seat, d) : WHOLE_SHARE;
        Interval bounds = layout->bounds.along[d];
        Interval owned = seat.inside ? hpfc_rt_share_slots(&share, bounds) : NO_INTERVAL;
        store->owned.along[d] = store->kept.along[d] = owned;
        if (!share.spread.cyclic && !interval_is_empty(owned))
            store->kept.along[d] =
                interval_meet(bounds, (Interval){owned.lower - store->halo[2 * d],
                                                 owned.upper + store->halo[2 * d + 1]});
    }
    store->has_part = seat.inside && hpfc_rt_box_volume(store->rank, &store->owned) > 0;
}

HOT void hpfc_rt_store_release(Store *store)
{
    if (!store || --store->users > 0)
        return;
    hpfc_rt_debts_use(store, &store->kept, USE_OVERWRITES);
    hpfc_rt_leftover_add(store);
}

void hpfc_rt_store_free(Store *store)
{
    store_settle(store);
    hpfc_rt_memory_give(&store->memory);
    free(store->halos.at);
    hpfc_rt_store_release(store->dealt);
    hpfc_rt_table_release(store->table);
    free(store);
}

void hpfc_rt_store_settle(Store *store)
{
    hpfc_rt_debts_use(store, &store->kept, USE_WRITES);
    if (store->is_claimed)
        hpfc_settle();
}

HOT void hpfc_rt_store_hand_memory(Store *to, Store *from)
{
    to->data = from->data;
    to->memory = from->memory;
    to->advised = from->advised;
    from->data = from->memory.data = NULL;
}

HOT bool hpfc_rt_store_keep_filled(const Store *store, Box *slots)
{
    Box filled;
    for (int d = 0; d < store->rank; d++)
        filled.along[d] = store->shares[d].spread.cyclic
                              ? hpfc_rt_share_slots(&store->shares[d], store->filled.along[d])
                              : store->filled.along[d];
    return store->written && hpfc_rt_box_meet(store->rank, slots, &filled, slots);
}

/* Whether the program seems to use only a corner of what it declares. */
static bool looks_sparse(const Store *store)
{
    if (!store->written)
        return false;
    for (int d = 0; d < store->rank; d++)
        if (interval_length(store->filled.along[d]) <
            lesser(THINNEST_CORNER, interval_length(store->layout.bounds.along[d]) / 2))
            return false;
    Box used = store->kept;
    return !hpfc_rt_store_keep_filled(store, &used) ||
           2 * hpfc_rt_box_volume(store->rank, &used) <
               hpfc_rt_box_volume(store->rank, &store->kept);
}

/* Huge pages pay from the first filled slot to the last, if half of what lies between is filled. */
static void choose_pages(Store *store)
{
    Box used = store->kept;
    if (!store->data || !store->memory.is_sparse || !hpfc_rt_store_keep_filled(store, &used))
        return;
    int64_t count = hpfc_rt_box_volume(store->rank, &used), first = 0, span = 1, pitch = 1;
    for (int d = 0; d < store->rank; d++) {
        first += pitch * (used.along[d].lower - store->kept.along[d].lower);
        span += pitch * (interval_length(used.along[d]) - 1);
        pitch *= interval_length(store->kept.along[d]);
    }
    if (2 * count < span || 2 * count < 3 * store->advised)
        return;
    store->advised = count;
    hpfc_rt_memory_will_fill(&store->memory, first * store->element_bytes,
                             span * store->element_bytes);
}

void hpfc_rt_store_extend(Store *store, const Box *box)
{
    if (hpfc_rt_box_volume(store->rank, box) == 0)
        return;
    if (store->written)
        hpfc_rt_box_join(store->rank, &store->filled, box);
    else
        memcpy(store->filled.along, box->along, (size_t)store->rank * sizeof(Interval));
    store->written = true;
    hpfc_rt_usage_widen(&store->layout, box);
    choose_pages(store);
}

bool hpfc_rt_store_spills(const Store *store)
{
    return !store->stays_in_core && !store_is_wrapped(store) &&
           budget_spills_part(store->element_bytes * hpfc_rt_box_volume(store->rank, &store->kept));
}

static bool is_mostly_filled(const Store *store)
{
    Box used = store->kept;
    return hpfc_rt_store_keep_filled(store, &used) &&
           4 * hpfc_rt_box_volume(store->rank, &used) >=
               3 * hpfc_rt_box_volume(store->rank, &store->kept);
}

void hpfc_rt_store_allocate(Store *store, bool zeroed)
{
    if (store->dealt)
        hpfc_rt_fail("internal error: an array that lies by its map is addressed by its blocks");
    int64_t bytes = store->element_bytes * hpfc_rt_box_volume(store->rank, &store->kept);
    bytes += store->annex_bytes;
    store->annex_user = 0;
    if (hpfc_rt_store_spills(store))
        store->memory = hpfc_rt_memory_take_on_disk(bytes);
    else if (zeroed && looks_sparse(store))
        store->memory = hpfc_rt_memory_take_sparse(bytes);
    else
        store->memory = hpfc_rt_memory_take_in_core(bytes, zeroed);
    store->data = store->memory.data;
    store->has_chosen_pitch = true;
    store->advised = 0;
    choose_pages(store);
    if (!zeroed || is_mostly_filled(store))
        hpfc_rt_memory_populate(&store->memory);
}

static HaloHistory *history_of(Store *store, Channel channel)
{
    for (int64_t h = 0; h < store->halos.count; h++) {
        HaloHistory *history = &store->halos.at[h];
        if (history->channel.peer == channel.peer && history->channel.receives == channel.receives)
            return history;
    }
    *VECTOR_ADD(store->halos) = (HaloHistory){.channel = channel};
    return VECTOR_LAST(store->halos);
}

HOT bool hpfc_rt_store_recall_halo(Store *store, Channel channel, uint64_t signature)
{
    uint64_t *signatures = history_of(store, channel)->signatures;
    for (int h = 0; h < REMEMBERED_HALOS; h++)
        if (signatures[h] == signature)
            return true;
    memmove(signatures + 1, signatures, (REMEMBERED_HALOS - 1) * sizeof *signatures);
    signatures[0] = signature;
    return false;
}

void hpfc_rt_store_identify(Store *store)
{
    size_t rank = (size_t)store->rank;
    Description description;
    description.count = 0;
    hpfc_rt_description_add(&description, &store->element_bytes, sizeof(int64_t));
    hpfc_rt_description_add(&description, store->kept.along, rank * sizeof(Interval));
    hpfc_rt_description_add(&description, store->shares, rank * sizeof(Share));
    store->identity = hpfc_rt_identify(&description);
}

void hpfc_rt_store_address(const Store *store, int rank, const Alignment *view,
                           Addressing *addressing)
{
    int64_t pitch = store->element_bytes;
    addressing->start = 0;
    for (int d = 0; d < rank; d++)
        ruler_make_plain(&addressing->along[d], 0);
    for (int s = 0; s < store->rank; s++) {
        const Link *link = &view->links[s];
        addressing->start -= pitch * store->kept.along[s].lower;
        if (link->dimension == NO_DIMENSION)
            addressing->start += pitch * hpfc_rt_share_slot(&store->shares[s], link->span.lower);
        else
            addressing->along[link->dimension] =
                (Ruler){store->shares[s], link->stride, link->offset, pitch};
        pitch *= interval_length(store->kept.along[s]);
    }
}

Box hpfc_rt_store_slots(const Store *store, Interval offsets)
{
    Box slots;
    int64_t lower = offsets.lower / store->element_bytes,
            upper = offsets.upper / store->element_bytes;
    for (int d = 0; d < store->rank; d++) {
        Interval kept = store->kept.along[d];
        int64_t extent = greater(interval_length(kept), 1);
        slots.along[d] = (Interval){kept.lower + lower % extent, kept.lower + upper % extent};
        lower /= extent;
        upper /= extent;
    }
    return slots;
}

/* Copies a box of slots into the store. */
static void store_fill(Store *store, const Box *box, const Addressing *from, char *source)
{
    static Spans spans;
    Addressing to = {0};
    hpfc_rt_addressing_dense(&to, store->rank, &store->kept, store->element_bytes);
    Selection selection = {store->rank, store->element_bytes, box, {NULL, NULL}};
    Piece piece;
    spans.count = 0;
    if (hpfc_rt_piece_plan(&piece, &spans, &selection, from, &to))
        hpfc_rt_piece_copy(&piece, &spans, &(Copy){.base = {source, store->data}}, 0,
                           piece.elements);
}

/* Copies slab by slab and discards what is done, so that the array is never held twice. */
static void store_take_over(Store *store, const Box *old_box, const Memory *old)
{
    int last = store->rank - 1;
    Addressing from = {0};
    hpfc_rt_addressing_dense(&from, store->rank, old_box, store->element_bytes);
    Interval all = old_box->along[last];
    int64_t pitch = greater(from.along[last].pitch, 1);
    int64_t thickness = ceiling_divide(GROWTH_SLAB, pitch);
    for (int64_t lower = all.lower; lower <= all.upper; lower += thickness) {
        Box slab = *old_box;
        slab.along[last] = interval_meet(all, (Interval){lower, lower + thickness - 1});
        if (hpfc_rt_store_keep_filled(store, &slab))
            store_fill(store, &slab, &from, old->data);
        hpfc_rt_memory_discard(old, (lower - all.lower) * pitch);
    }
}

void hpfc_rt_store_move(Store *store, const Box *kept)
{
    store_settle(store);
    Box old_box = store->kept;
    Memory old = store->memory;
    store->kept = *kept;
    store->identity = 0;
    store->data = store->memory.data = NULL;
    if (old.data) {
        hpfc_rt_store_allocate(store, true);
        store_take_over(store, &old_box, &old);
        hpfc_rt_memory_give(&old);
    }
}

void hpfc_rt_store_annex(Store *store, int64_t end)
{
    int64_t needed = end - store->element_bytes * hpfc_rt_box_volume(store->rank, &store->kept);
    if (needed <= store->annex_bytes)
        return;
    store->annex_bytes = needed + needed / 2;
    Box kept = store->kept;
    hpfc_rt_store_move(store, &kept);
}

void hpfc_rt_store_grow(Store *store, const Box *needed)
{
    if (hpfc_rt_box_contains(store->rank, &store->kept, needed))
        return;
    Box box = store->kept;
    for (int d = 0; d < store->rank; d++) {
        /* A halo at least doubles, so that one that creeps is not copied at each step. */
        Interval owned = store->owned.along[d], bounds = store->layout.bounds.along[d];
        Interval want = needed->along[d], *kept = &box.along[d];
        if (want.lower < kept->lower)
            kept->lower = clamp(2 * kept->lower - owned.lower, bounds.lower, want.lower);
        if (want.upper > kept->upper)
            kept->upper = clamp(2 * kept->upper - owned.upper, want.upper, bounds.upper);
    }
    hpfc_rt_store_move(store, &box);
}

void hpfc_rt_store_poison(Store *store)
{
    static Boxes halo;
    store_settle(store);
    halo.count = 0;
    *VECTOR_ADD(halo) = store->kept;
    hpfc_rt_boxes_subtract(store->rank, &halo, 0, &store->owned);
    Memory poison = hpfc_rt_memory_take(store->element_bytes, false);
    memset(poison.data, POISON, (size_t)store->element_bytes);
    Addressing everywhere = {0};
    for (int64_t b = 0; b < halo.count; b++)
        store_fill(store, &halo.at[b], &everywhere, poison.data);
    hpfc_rt_memory_give(&poison);
}
