/* Passes that rewrite statements leave declarations as they are. */
#ifndef HPFC_NORMALIZE_BLOCK_BOUNDS_H
#define HPFC_NORMALIZE_BLOCK_BOUNDS_H

#include "translate.h"

/* Computes the bounds and lengths that a BLOCK declares in statements just before it, and
 * writes out the integer constants that it declares. */
void normalize_block_bounds(Translation *translation);

#endif
