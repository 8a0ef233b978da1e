/* Serves a long run of hpfc_get on an array that does not change, such as a loop that prints it,
 * from boxes that every rank fetches ahead. */
#ifndef HPFC_RUNTIME_LOOKAHEAD_H
#define HPFC_RUNTIME_LOOKAHEAD_H

#include "arrays/handle.h"

/* Collective. The address of a copy of the element, or null if the run is too short as yet. */
const char *hpfc_rt_look_ahead(hpfc_array *array, const int64_t *subscripts);

#endif
