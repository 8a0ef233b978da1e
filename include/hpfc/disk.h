/* Arrays whose parts are kept in scratch files, and pass through a budget of memory. */
#ifndef HPFC_DISK_H
#define HPFC_DISK_H

#include "hpfc/array.h"

/* Collective, before any array exists: reads HPFC_MEMORY on rank 0. From then on, large buffers and
 * the runtime's own copies of arrays are kept on disk too. */
void hpfc_use_disk(void);

/* Before the array is mapped: its part is to stay in memory whatever its size. */
void hpfc_keep_in_core(hpfc_array *array);

#endif
