/* The steps that recover the loops of one procedure. */
#ifndef HPFC_NORMALIZE_RECOVER_LOOPS_STEPS_H
#define HPFC_NORMALIZE_RECOVER_LOOPS_STEPS_H

#include "analysis/labels.h"
#include "analysis/symbolic/values.h"
#include "normalize/recover/common.h"

typedef struct Extremes Extremes;

typedef struct {
    const Program *program;
    Unit *unit;
    Mentions *mentions; /* kept up to date while jumps are rewritten */
    int last_construct;
    Symbol **rewritten; /* variables to which some assignments may now be of no use */
    Extremes *extremes;
} Recovery;

/* branches.c */

/* Rewrites arithmetic IFs, and jumps over jumps, as IF (...) GO TO. */
void branches_simplify(Recovery *recovery);

Expr *branches_negate(Expr *condition);

/* The label of a GO TO, or 0 for any other statement. */
int branches_target(const Stmt *stmt);

/* The statement of an IF that holds just one, or null. */
Stmt *branches_guarded(const Stmt *stmt);

/* Counts `change` more mentions of a label. */
void branches_mention(Recovery *recovery, int label, int change);

/* Whether the statement is a label that nothing names any more. */
bool branches_is_idle_label(Recovery *recovery, const Stmt *stmt);

/* goto_loops.c: makes loops of backward jumps, and DO loops of all that count. */
void goto_loops_recover(Recovery *recovery);

/* counted.c: if a DO WHILE counts, makes it a DO and returns the statements that must follow it.
 * Its first value may be taken out of the statements `before` it. */
Stmt **counted_convert(Recovery *recovery, Stmt *loop, Stmt ***before);

/* extremes.c: which integers may be the least or greatest of all. */
Extremes *extremes_find(Unit **units);
bool extremes_reach(Extremes *extremes, Expr *expr);

/* induction.c: gives induction variables their closed forms. */
void induction_substitute(Recovery *recovery);

/* constants.c: makes calls pass copies of the constants that they give to assigned dummies. */
void constants_protect(Unit **units);

#endif
