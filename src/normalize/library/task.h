/* The scans, scatters and sorts of HPF_LIBRARY in the runtime's terms, which hpfc/library.h gives.
 * Expressions here share their nodes with the call's. */
#ifndef HPFC_NORMALIZE_LIBRARY_TASK_H
#define HPFC_NORMALIZE_LIBRARY_TASK_H

#include "ir/tree.h"

bool task_is_call(const Expr *expr);

/* What the runtime is to be given as arrays, of the shape of the call's first argument. */
typedef struct {
    Expr *array;
    Type type;        /* that the array's elements must have */
    Expr *mask, *key; /* each may be null, or a scalar, or an optional dummy */
} TaskOperands;

/* `base_extents` are those of a scatter's BASE. */
TaskOperands task_operands(const Program *program, const Expr *call, Expr **base_extents);

/* Whether it is GRADE_UP or GRADE_DOWN without DIM, whose result has a column for each element. */
bool task_has_columns(const Expr *call);

/* Appends to `out` the call of a runtime function, whose arguments are the task, the value of an
 * empty scan, and then `arrays`. */
typedef struct {
    Program *program;
    Unit *unit;
    Position at;
    bool keeps_order;
} TaskSite;

void task_emit(TaskSite site, const char *function, const Expr *call, Expr **arrays, Stmt ***out);

#endif
