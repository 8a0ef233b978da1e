/* Evaluating an expression ahead of the conditions and loops around it, where the program itself
 * might not evaluate it at all. */
#ifndef HPFC_ANALYSIS_GUARDS_H
#define HPFC_ANALYSIS_GUARDS_H

#include "ir/tree.h"

/* Whether it is a quotient or a remainder by an integer that may be 0. */
bool guards_is_risky_division(const Expr *expr);

/* Whether tests can make that safe. If so they are added to `guards`, and each is safe once those
 * before it hold. */
bool guards_find(const Program *program, Expr *expr, Expr ***guards);

/* The statements under all of the guards, and a copy of `otherwise` for where one fails. */
Stmt **guards_around(Position at, Expr **guards, Stmt **stmts, Stmt **otherwise);

#endif
