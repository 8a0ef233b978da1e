/* Arrays that are distributed by a map.
 *
 * Such an array has a BLOCK layout too, and is in one of two states. It is *dealt* when a list
 * first needs it: each rank then has just the elements that the table gives it, side by side in a
 * store of their own. Whatever works on boxes first has it undealt. */
#ifndef HPFC_RUNTIME_DEAL_H
#define HPFC_RUNTIME_DEAL_H

#include "arrays/handle.h"

/* Both are collective, and do nothing to a store that is in that state. */
void hpfc_rt_store_deal(Store *store);
void hpfc_rt_store_undeal(Store *store);

static inline void store_undeal(Store *store)
{
    if (store && store->dealt)
        hpfc_rt_store_undeal(store);
}

/* The address of an element of a dealt array if this rank owns it, and otherwise null. */
char *hpfc_rt_dealt_element(hpfc_array *array, const int64_t *subscripts);

/* Collective. */
int hpfc_rt_dealt_owner(const hpfc_array *array, const int64_t *subscripts);

/* Collective: gives an array that was just mapped the table that its root has, or none. */
void hpfc_rt_array_inherit_table(hpfc_array *array);

/* Frees the lists that hpfc_own_indices keeps for the ranks at work. */
void hpfc_rt_indices_forget(void);

#endif
