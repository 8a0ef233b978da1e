/* Reorders the loops of a kernel for the processor. A kernel is serial code whose arrays do not
 * overlap. Each element's operations keep their order; only reductions may be reassociated. */
#ifndef HPFC_OPTIMIZE_OPTIMIZE_H
#define HPFC_OPTIMIZE_OPTIMIZE_H

#include "translate.h"

/* `sides` are the variables that hold the lower ends of its box. */
void optimize_kernel(Translation *translation, Unit *kernel, Symbol **sides);

/* For a kernel that ends with independent loops over columns and rows, and updates each element
 * several times. */
void optimize_batch(Translation *translation, Unit *kernel, bool is_triangle);

#endif
