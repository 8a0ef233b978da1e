/* Procedures that use carved arrays: see carve/carve.h. */
#ifndef HPFC_LOWER_SLICES_H
#define HPFC_LOWER_SLICES_H

#include "lower/lowering.h"

/* slices.c */

/* Translates `unit->body`, and says what it decides to `translation`. */
typedef void BodyLowerer(Translation *translation, Versions *versions, Unit *unit);

/* Has the body translated, with what its pools and slices need around it. */
void slices_lower(Translation *translation, Versions *versions, Unit *unit, BodyLowerer *lower);

/* Adds a slice with these bounds and formats on the memory of `home`. */
Symbol *slices_declare(Unit *unit, const char *name, Symbol *home, Bounds *bounds, Format *formats);

/* pools.c: the body, with the beginnings and ends of the pools of the arrays that it names. */
Stmt **pools_around(Program *program, Unit *unit, Symbol **named, Stmt **body);

/* fold.c */

/* Another form of a procedure's body, for when `search` has made `is_found` true. */
typedef struct {
    Stmt **search;
    Expr *is_found;
    Symbol **slices;
    Stmt **body; /* null if there is none */
} Folding;

Folding fold_vectors(Program *program, Unit *unit, Symbol **slices);

/* announce.c: puts announcements among statements that are planned, but not yet lowered. */
Stmt **announce_uses(Lowering *lowering, Stmt **stmts);

/* extents.c: appends what announces the accesses of a statement to `fetches` and to `claims`. */
void extents_announce(Lowering *lowering, Stmt *stmt, Stmt ***fetches, Stmt ***claims);

/* `first` and `last` count elements from `start`, which is an array at home or an element of one.
 */
Stmt *extents_at_home(Program *program, Position at, const char *verb, Expr *start, Expr *first,
                      Expr *last);

#endif
