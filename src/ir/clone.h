/* Copies a procedure with all that it owns. */
#ifndef HPFC_IR_CLONE_H
#define HPFC_IR_CLONE_H

#include "ir/tree.h"

/* The copy has the same host and `self`, is in no list of units, and has no layouts or summaries.
 * Its calls of itself go to the original. */
Unit *clone_unit(const Unit *unit);

/* A copy that can stand in the same procedure: its labels and BLOCKs are new ones. */
Stmt **clone_stmts(Unit *unit, Stmt **stmts);

#endif
