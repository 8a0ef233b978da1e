/* Time levels as subscripts: `u(i, new) = u(i - 1, old)`. */
#ifndef HPFC_NORMALIZE_LEVELS_H
#define HPFC_NORMALIZE_LEVELS_H

#include "translate.h"

/* Puts each such nest under a test that its levels differ, and marks them so in that branch. */
void normalize_levels(Translation *translation);

#endif
