/* Stores whose arrays have ended, kept for the next array of the same shape.
 *
 * A temporary that is made anew in each time step so inherits the memory, the shape and the
 * waiting tasks of the one before it, and a chain of nests goes on through it. */
#ifndef HPFC_RUNTIME_LEFTOVERS_H
#define HPFC_RUNTIME_LEFTOVERS_H

#include "arrays/store.h"

/* Takes a store that has no users and no debts, and keeps or frees it. */
void hpfc_rt_leftover_add(Store *store);

/* Gives a store that has no memory a leftover's, if one fits. It may then keep other slots. */
void hpfc_rt_leftover_take(Store *store);

/* Comes before more memory is mapped, so that leftovers never raise the peak. */
void hpfc_rt_leftovers_free(void);

#endif
