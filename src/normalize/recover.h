/* Recovers the structure that old programs hide, so that layouts can be chosen for them. */
#ifndef HPFC_NORMALIZE_RECOVER_H
#define HPFC_NORMALIZE_RECOVER_H

#include "translate.h"

/* Makes DO loops of jumps, and closed forms of induction variables. */
void recover_loops(Translation *translation);

#endif
