/* WRITE and PRINT statements at the ends of tasks and between them. */
#ifndef HPFC_TASKS_OUTPUT_H
#define HPFC_TASKS_OUTPUT_H

#include "ir/tree.h"

/* Where the statements that only print begin, at the end of the list. */
int output_start(Stmt **stmts);

/* Moves such statements from between two tasks to after the second, if it changes nothing of
 * theirs.
 */
void output_put_off(Stmt **stmts);

#endif
