/* Recovers the structure that old programs hide, so that layouts can be chosen for them. */
#ifndef HPFC_NORMALIZE_RECOVER_H
#define HPFC_NORMALIZE_RECOVER_H

#include "translate.h"

/* Makes DO loops of jumps, and closed forms of induction variables. */
void recover_loops(Translation *translation);

/* Just the first of the two, for views of the statements as they were written. */
void recover_goto_loops(Translation *translation);

/* Moves the nests over linearized arrays to subroutines in which those have their dimensions. */
void recover_shapes(Translation *translation);

/* Prepares the nests over packed arrays for sharing. */
void recover_packed(Translation *translation);

#endif
