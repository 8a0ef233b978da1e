/* ON blocks that a subset of the ranks runs, while the others go on.
 *
 * From the first pass until it is lowered, a task is an IF (.TRUE.) that has `is_task` set and its
 * home in its advice. So other passes need not know of tasks, and any may treat one as the IF. */
#ifndef HPFC_TASKS_TASKS_H
#define HPFC_TASKS_TASKS_H

#include "translate.h"

/* Turns the ON blocks that are meant as tasks into tasks, and leaves the others. */
void tasks_mark(Translation *translation);

/* Whether the statement is a task or holds one. */
bool tasks_lie_in(Stmt *stmt);

/* Adds the calls around a procedure's tasks, and those that share what the tasks leave in ordinary
 * variables. A task that cannot run apart is left as its statements. */
void tasks_lower(Translation *translation, Unit *unit);

#endif
