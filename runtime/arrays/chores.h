/* Work on the elements of stores that the runtime gives itself. It takes its turn in the backlog,
 * so that it does not end a chain of nests. */
#ifndef HPFC_RUNTIME_CHORES_H
#define HPFC_RUNTIME_CHORES_H

#include "arrays/store.h"

/* In these, both stores keep the same slots, and the boxes are of those. */

/* Copies from `from`, or fills with zeros if that is null. */
void hpfc_rt_chore_copy(Store *to, Store *from, const Boxes *boxes);

/* The stores swap their memory, but each keeps its values within the boxes. */
void hpfc_rt_chore_swap_except(Store *first, Store *second, const Boxes *boxes);

#endif
