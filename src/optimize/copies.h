/* Nests that only copy one array to another, which the runtime can often do without: see
 * runtime/arrays/debts.h. */
#ifndef HPFC_OPTIMIZE_COPIES_H
#define HPFC_OPTIMIZE_COPIES_H

#include "partition/partition.h"

/* Gives the copies at the end of a repeated nest's body a nest each. */
void copies_set_apart(const Translation *translation, Unit *unit);

/* If the nest is such a copy, between two windows, the one that it writes; otherwise null. */
const Window *copies_target(const Partition *partition);

#endif
