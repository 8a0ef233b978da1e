/* What a task touches, with all that it calls, and whether some ranks can do that alone. */
#ifndef HPFC_TASKS_NEEDS_H
#define HPFC_TASKS_NEEDS_H

#include "translate.h"

typedef struct {
    Symbol *variable;
    Expr *part; /* with subscripts that stay as they are meanwhile; null for all of it */
    bool writes;
} Touch;

/* An assignment that must find its allocatable target with the shape of `like`. */
typedef struct {
    Symbol *target;
    Expr *like;
    bool is_transposed;
} Fit;

typedef struct {
    Touch *touches; /* one for each variable that outlives the task */
    Fit *fits;
    const char *objection;
} Needs;

/* Why the statements need all ranks whatever the layouts are, or null. */
const char *needs_all_ranks(Unit *unit, Stmt **stmts);

/* The bodies of all procedures that the statements call, directly or not. */
Unit **needs_callees(Stmt **stmts);

Needs needs_of(Translation *translation, Unit *unit, Stmt *task);

/* Whether the expression has the same value throughout the statements, and any rank can tell it. */
bool needs_is_steady(Expr *expr, Symbol **written);

/* Says in reports why all ranks run the block. */
void needs_record_objection(Translation *translation, const Stmt *block, const char *objection);

#endif
