/* Loops that may run on from one column of an array into the next. */
#ifndef HPFC_NORMALIZE_OVERRUN_H
#define HPFC_NORMALIZE_OVERRUN_H

#include "translate.h"

/* Puts each under a test, with a last resort for when it does. */
void normalize_overruns(Translation *translation);

#endif
