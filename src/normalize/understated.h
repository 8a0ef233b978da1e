/* Dummy arrays that are declared shorter than their procedures take them to be. */
#ifndef HPFC_NORMALIZE_UNDERSTATED_H
#define HPFC_NORMALIZE_UNDERSTATED_H

#include "translate.h"

/* Gives each an assumed size. */
void normalize_understated_dummies(Translation *translation);

#endif
