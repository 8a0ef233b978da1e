/* Whether a bound or an extent of some array may not fit a default integer. The inquiries that
 * passes generate then have 64 bits; in other programs they match the user's own. */
#ifndef HPFC_NORMALIZE_WIDE_H
#define HPFC_NORMALIZE_WIDE_H

#include "translate.h"

/* Sets the program's `has_wide_bounds`. */
void wide_find_bounds(Translation *translation);

#endif
