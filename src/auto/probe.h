/* A run-time test that arrays are private to a loop's iterations, where no proof can be found.
 * include/hpfc/probe.h is the runtime's side of it. */
#ifndef HPFC_AUTO_PROBE_H
#define HPFC_AUTO_PROBE_H

#include "translate.h"

/* Whether every iteration of the DO touches the same elements of the array, in the same order;
 * and it looks as if it fills the array before it reads it, so that the test is likely to pass. */
bool probe_is_possible(Program *program, Unit *unit, Stmt *loop, Symbol *array);

/* globals.c: the arrays that the loop's calls change besides their arguments, with all else that it
 * changes in their COMMON blocks. Null if there are none, or if not all are arrays that `unit`
 * sees. */
Symbol **probe_globals(Unit *unit, Stmt *loop);

/* Appends the test of those arrays to `out`, and returns the condition that it passed. */
Expr *probe_build(Program *program, Unit *unit, Stmt *loop, Expr **names, Stmt ***out);

#endif
