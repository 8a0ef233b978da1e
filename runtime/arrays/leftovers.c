/* A short list, oldest first. */
#include "arrays/leftovers.h"

#include "arrays/backlog.h"
#include "arrays/debts.h"

enum { MOST_LEFTOVERS = 8 };

static Store *leftovers[MOST_LEFTOVERS];
static int count;

static Store *remove_leftover(int index)
{
    Store *store = leftovers[index];
    count--;
    for (int l = index; l < count; l++)
        leftovers[l] = leftovers[l + 1];
    return store;
}

void hpfc_rt_leftover_add(Store *store)
{
    if (!(store->is_claimed || store->is_twin) || !store_can_hand_memory(store) ||
        store->memory.is_sparse) {
        hpfc_rt_store_free(store);
        return;
    }
    if (count == MOST_LEFTOVERS)
        hpfc_rt_store_free(remove_leftover(0));
    leftovers[count++] = store;
}

static bool fits(const Store *leftover, const Store *store)
{
    return leftover->rank == store->rank && leftover->element_bytes == store->element_bytes &&
           leftover->stays_in_core == store->stays_in_core &&
           leftover->has_free_pitch == store->has_free_pitch &&
           hpfc_rt_box_equals(store->rank, &leftover->owned, &store->owned) &&
           hpfc_rt_box_contains(store->rank, &leftover->kept, &store->kept);
}

void hpfc_rt_leftover_take(Store *store)
{
    int index = store_is_irregular(store) ? -1 : count - 1;
    while (index >= 0 && !fits(leftovers[index], store))
        index--;
    if (index < 0)
        return;
    Store *leftover = remove_leftover(index);
    store->kept = leftover->kept;
    store->has_chosen_pitch = true;
    store->is_twin = leftover->is_twin;
    hpfc_rt_store_hand_memory(store, leftover);
    hpfc_rt_backlog_hand_claims(store, leftover);
    hpfc_rt_debts_clear(store);
    hpfc_rt_store_free(leftover);
}

void hpfc_rt_leftovers_free(void)
{
    while (count > 0)
        hpfc_rt_store_free(remove_leftover(0));
}
