/* Whether code defines all that it reads of an array. */
#ifndef HPFC_PARTITION_COVERS_H
#define HPFC_PARTITION_COVERS_H

#include "analysis/nest.h"

/* As nest_of, but it also knows the calls that overwrite an ordinary array. */
Nest *covers_nest_of(const Program *program, Stmt *root);

/* A CoversArray, whose context is the program. */
bool covers_in_loop(Stmt *loop, Symbol *array, void *program);

/* The same for some of a procedure's statements. */
bool covers_in_stmts(const Program *program, Unit *unit, Stmt **stmts, Symbol *array);

/* Whether each call of the procedure defines all that its own statements read of the array. */
bool covers_in_unit(const Program *program, Unit *unit, const Symbol *array);

/* Statements of a procedure as one. */
Stmt *covers_block_of(Unit *unit, Position at, Stmt **stmts);

/* The code of a procedure as one statement, with `last` in place of a final RETURN. */
Stmt *covers_body_of(Unit *unit, Stmt *last);

#endif
