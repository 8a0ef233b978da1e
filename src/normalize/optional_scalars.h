/* Ranks cannot combine their values of a variable that may be absent. */
#ifndef HPFC_NORMALIZE_OPTIONAL_SCALARS_H
#define HPFC_NORMALIZE_OPTIONAL_SCALARS_H

#include "translate.h"

/* Makes the loops that change an OPTIONAL scalar work on a copy of it. */
void normalize_optional_scalars(Translation *translation);

#endif
