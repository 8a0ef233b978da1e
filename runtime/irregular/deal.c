/* Moves an array between its blocks and the owners that its table names. The rank that keeps the
 * owners of a block of subscripts hands out, or takes back, the slices at those subscripts. */
#include "irregular/deal.h"

#include "hpfc/job.h"
#include "irregular/locator.h"
#include "irregular/route.h"

static Store *dense_store(const Layout *layout, int64_t element_bytes)
{
    Store *store = hpfc_rt_store_new(layout, (int64_t[2 * HPFC_MAX_RANK]){0}, element_bytes);
    hpfc_rt_store_extend(store, &layout->bounds);
    store_memory(store);
    return store;
}

static Store *store_in_table_blocks(const Store *store)
{
    int64_t formats[2 * HPFC_MAX_RANK] = {0};
    formats[2 * store->table_dimension] = HPFC_BLOCK;
    Layout layout = hpfc_rt_layout_distributed(store->rank, &store->layout.bounds, formats, NULL);
    return dense_store(&layout, store->element_bytes);
}

/* The bytes of a slice come in pieces, one for each subscript of the later dimensions. */
typedef struct {
    int64_t bytes, count;
} Pieces;

static Pieces pieces_of(const Store *store)
{
    Pieces pieces = {store->element_bytes, 1};
    for (int d = 0; d < store->rank; d++)
        if (d != store->table_dimension)
            *(d < store->table_dimension ? &pieces.bytes : &pieces.count) *=
                interval_length(store->layout.bounds.along[d]);
    return pieces;
}

/* `slices` has a row for each of a store's slices in turn, which holds the peer that it goes to. */
static End end_of_slices(Rows *slices, int64_t bytes)
{
    for (int64_t r = 0; r < slices->count; r++)
        rows_at(slices, r)[1] = r;
    hpfc_rt_rows_sort(slices);
    End end = hpfc_rt_end_of(slices, 1, bytes);
    for (int64_t e = 0; e < end.count; e++)
        end_offsets(&end)[e] = end_elements(&end)[e] * bytes;
    hpfc_rt_rows_free(slices);
    return end;
}

/* The owner's end is the rank with the block. */
static Route route_of(const Table *table, int64_t bytes)
{
    Rows known = {.width = 2}, owned = {.width = 2};
    for (int64_t k = 0; k < interval_length(table->known); k++)
        *rows_add(&known) = table_owners(table)[k];
    for (int64_t n = 0; n < table->count; n++)
        *rows_add(&owned) = (table_names(table)[n] - table->bounds.lower) / table->block;
    return (Route){.user = end_of_slices(&owned, bytes), .owner = end_of_slices(&known, bytes)};
}

static void move_slices(const Store *store, char *blocks, char *dealt, bool deals)
{
    Pieces pieces = pieces_of(store);
    Route route = route_of(store->table, pieces.bytes);
    End *from = deals ? &route.owner : &route.user, *to = deals ? &route.user : &route.owner;
    for (int64_t p = 0; p < pieces.count; p++) {
        hpfc_rt_route_carry(from, (deals ? blocks : dealt) + p * from->count * pieces.bytes, to,
                            pieces.bytes);
        hpfc_rt_end_store(to, (deals ? dealt : blocks) + p * to->count * pieces.bytes,
                          pieces.bytes);
    }
    hpfc_rt_route_free(&route);
}

static void assign_all(Store *to, Store *from)
{
    hpfc_array target = array_all_of(to), source = array_all_of(from);
    hpfc_rt_array_assign(&target, &source, &to->layout.bounds);
}

void hpfc_rt_store_deal(Store *store)
{
    if (store->dealt)
        return;
    Box bounds = store->layout.bounds;
    bounds.along[store->table_dimension] = (Interval){0, store->table->count - 1};
    Layout own = hpfc_rt_layout_replicated(store->rank, &bounds, (Interval){0, hpfc_ranks() - 1});
    Store *blocks = store->written ? store_in_table_blocks(store) : NULL;
    if (blocks)
        assign_all(blocks, store);
    store_settle(store);
    hpfc_rt_memory_give(&store->memory);
    store->data = NULL;
    store->halos.count = 0;
    Store *dealt = dense_store(&own, store->element_bytes);
    if (blocks)
        move_slices(store, blocks->data, dealt->data, true);
    hpfc_rt_store_release(blocks);
    store->dealt = dealt;
}

void hpfc_rt_store_undeal(Store *store)
{
    Store *dealt = store->dealt, *blocks = store->written ? store_in_table_blocks(store) : NULL;
    store->dealt = NULL;
    if (blocks)
        move_slices(store, blocks->data, dealt->data, false);
    hpfc_rt_store_release(dealt);
    int64_t version = store->version;
    bool changed = store->changed;
    if (blocks)
        assign_all(store, blocks);
    hpfc_rt_store_release(blocks);
    store->version = version; /* the values are the same */
    store->changed = changed;
}

static void subscripts_in_store(const hpfc_array *array, const int64_t *subscripts,
                                int64_t *in_store)
{
    for (int s = 0; s < array->store->rank; s++) {
        Link link = array->view.links[s];
        in_store[s] = link.dimension == NO_DIMENSION
                          ? link.span.lower
                          : link.stride * subscripts[link.dimension] + link.offset;
    }
}

char *hpfc_rt_dealt_element(hpfc_array *array, const int64_t *subscripts)
{
    int64_t in_store[HPFC_MAX_RANK] = {0}, offset = 0;
    subscripts_in_store(array, subscripts, in_store);
    hpfc_array whole = array_all_of(array->store);
    Locator locator;
    hpfc_rt_locator_begin(&locator, &whole);
    return locator_find(&locator, 0, in_store, &offset) ? array->store->dealt->data + offset : NULL;
}

int hpfc_rt_dealt_owner(const hpfc_array *array, const int64_t *subscripts)
{
    const Table *table = array->store->table;
    int64_t in_store[HPFC_MAX_RANK] = {0};
    subscripts_in_store(array, subscripts, in_store);
    int64_t cell = in_store[array->store->table_dimension];
    int keeper = (int)((cell - table->bounds.lower) / table->block);
    int owner = keeper == hpfc_rank() ? table_owners(table)[cell - table->known.lower] : 0;
    hpfc_broadcast_from(keeper, &owner, sizeof owner);
    return owner;
}
