/* Ranks cannot combine their values of a variable that may be absent. */
#ifndef HPFC_NORMALIZE_OPTIONALS_H
#define HPFC_NORMALIZE_OPTIONALS_H

#include "translate.h"

/* Makes the loops that change an OPTIONAL scalar work on a copy of it. */
void normalize_optionals(Translation *translation);

#endif
