/* Cuts BLOCK dimensions anew when usage.c says so. All arrays that share a usage move together, and
 * take along only what was ever written. Each store changes in place, so the sections and dummies
 * that see it need only derive their layouts again. */
#include "arrays/handle.h"
#include "arrays/usage.h"

void hpfc_balance(void)
{
    hpfc_rt_usage_begin(LEAST_SHARED_BYTES);
}

static bool has_usage(const Layout *layout, int usage)
{
    for (int d = 0; d < layout->rank; d++)
        if (layout->spreads[d].usage == usage)
            return true;
    return false;
}

static bool store_has_usage(const hpfc_array *array, int usage)
{
    return array->store && has_usage(&array->store->layout, usage);
}

static int64_t written_bytes(int usage)
{
    int64_t bytes = 0;
    for (const hpfc_array *array = hpfc_rt_arrays(); array; array = array->older)
        if (store_has_usage(array, usage) && !array->borrows && array->store->written)
            bytes += array->store->element_bytes *
                     hpfc_rt_box_volume(array->store->rank, &array->store->filled);
    return bytes;
}

static void recut_layout(Layout *layout, const Recut *recut)
{
    for (int d = 0; d < layout->rank; d++) {
        if (layout->spreads[d].usage == recut->usage) {
            layout->spreads[d].offset += recut->shift;
            layout->spreads[d].block = recut->block;
            layout->spreads[d].cuts = recut->cuts;
        }
    }
}

static void recut_store(Store *store, const Recut *recut)
{
    store_settle(store);
    Store former = *store;
    Layout layout = store->layout;
    recut_layout(&layout, recut);
    hpfc_rt_store_shape(store, &layout);
    hpfc_rt_store_free_pitch(store);
    if (store->written) {
        hpfc_array to = array_all_of(store), from = array_all_of(&former);
        hpfc_rt_array_assign(&to, &from, &former.filled);
        store->changed = former.changed;
    }
    hpfc_rt_memory_give(&former.memory);
    store->era = hpfc_rt_usage_era();
}

static void recut_array(hpfc_array *array, const Recut *recut)
{
    Layout *layout = &array->layout;
    if (store_has_usage(array, recut->usage)) {
        if (array->store->era != hpfc_rt_usage_era())
            recut_store(array->store, recut);
        *layout = hpfc_rt_layout_aligned(layout->rank, &layout->bounds, &array->store->layout,
                                         &array->view);
        array->identity = 0;
    } else if (has_usage(layout, recut->usage)) {
        recut_layout(layout, recut);
        array->identity = 0;
    }
}

static void recut_all(const Recut *recut)
{
    for (hpfc_array *array = hpfc_rt_arrays(); array; array = array->older)
        recut_array(array, recut);
}

bool hpfc_rt_rebalance(void)
{
    bool moved = false;
    for (Recut recut; hpfc_rt_usage_next_recut(written_bytes, &recut); moved = true)
        recut_all(&recut);
    return moved;
}

bool hpfc_rt_rebalance_to(int usage, const int64_t *cuts, double lost)
{
    Recut recut;
    bool moves = hpfc_rt_usage_impose(usage, cuts, lost, written_bytes(usage), &recut);
    if (moves)
        recut_all(&recut);
    return moves;
}
