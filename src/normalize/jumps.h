/* Takes jumps out of loops, where that lets them be shared. */
#ifndef HPFC_NORMALIZE_JUMPS_H
#define HPFC_NORMALIZE_JUMPS_H

#include "ir/tree.h"

/* Turns CYCLE and GOTO that skip forward into IF and ELSE. */
void normalize_skips(Unit *procedure);

/* Moves an error exit, an IF that prints and stops, to after its nest. */
void normalize_error_exits(Unit *procedure);

#endif
