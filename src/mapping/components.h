/* Mapped components of derived types, and mapped pointers. */
#ifndef HPFC_MAPPING_COMPONENTS_H
#define HPFC_MAPPING_COMPONENTS_H

#include "translate.h"

/* Makes each of them a handle. Procedures then use it through an ordinary mapped array of their
 * own, and structures are copied and ended with what they own. Comes after select_whole_arrays. */
void components_to_handles(Translation *translation);

#endif
