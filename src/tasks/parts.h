/* What the files that lower a procedure's tasks share. */
#ifndef HPFC_TASKS_PARTS_H
#define HPFC_TASKS_PARTS_H

#include "lower/lowering.h"
#include "tasks/needs.h"

/* A variable, or a part of one, that a task changes and that is read later. Its holder is an
 * integer of the program: the subset that alone has the value, or 0 if all ranks have it. */
typedef struct {
    Symbol *variable;
    Expr *part; /* with constant subscripts, or null */
    Symbol *holder;
} Outcome;

typedef struct {
    Needs needs;
    Touch *results; /* what it changes of ordinary variables that are read later */
} TaskPlan;

typedef struct {
    Translation *translation;
    Program *program;
    Unit *unit;
    struct {
        Stmt *key;
        TaskPlan value;
    } * plans;
    Outcome *outcomes;
} Tasks;

/* lower.c */

/* hpfc_task_onto or hpfc_task_home. */
Stmt *tasks_propose(const Tasks *tasks, const Stmt *task);

/* outcomes.c */

/* The outcome that stands for a task's result, which is made if there is none. */
Outcome outcomes_find(Tasks *tasks, const Touch *result);

/* What the statement touches, with those in it if `with_body`. A null variable stands for all. */
Touch *outcomes_touched_by(Stmt *stmt, bool with_body);

/* Gives all ranks the outcomes that overlap these, unless the proposed task's ranks hold them. */
Stmt **outcomes_share(const Tasks *tasks, Position at, const Touch *touches, bool is_for_task);

/* Broadcasts a designator from the leader of a subset. */
Stmt *outcomes_broadcast(const Tasks *tasks, Position at, Expr *subset, const Expr *designator);

/* sections.c */

/* The handle of what the task uses of a mapped array. */
Expr *sections_handle(const Tasks *tasks, Stmt *task, const Touch *touch, Wrapping *wrapping);

/* farm.c */

/* If the loop holds a task whose iterations leave their results in different elements, takes those
 * out of the task's plan, and returns what shares them after the loop. */
Stmt **farm_gather(Tasks *tasks, Stmt *loop);

#endif
