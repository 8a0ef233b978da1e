/* What the recovering passes share. */
#ifndef HPFC_NORMALIZE_RECOVER_COMMON_H
#define HPFC_NORMALIZE_RECOVER_COMMON_H

#include "analysis/symbolic/polynomial.h"

/* Whether every loop of the procedure is entered at its top, as the symbolic analyses assume. */
bool recover_can_follow(const Unit *unit);

Stmt *recover_assignment(const Program *program, Position at, Symbol *variable, Polynomial value);

/* Gives a reference another subscript, counted from 0. */
void recover_set_subscript(const Program *program, Expr *reference, int dimension,
                           Polynomial value);

/* Removes the assignments to these integers whose values nothing reads. */
void recover_remove_dead(Unit *unit, Symbol **variables);

#endif
