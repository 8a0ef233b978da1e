/* What integer variables hold at a place in a procedure, as polynomials in the present values of
 * others. A client walks the statements, and moves a Values along with it. */
#ifndef HPFC_ANALYSIS_SYMBOLIC_VALUES_H
#define HPFC_ANALYSIS_SYMBOLIC_VALUES_H

#include "analysis/symbolic/ranges.h"

typedef struct {
    const Symbol *variable;
    Polynomial value;
} Known;

/* It may be copied by assignment. At the start of a procedure, only `unit` is set. */
typedef struct {
    const Unit *unit;
    const Known *known;     /* a vector */
    const Known *at_labels; /* what holds throughout the innermost loop */
    const Range *ranges;
} Values;

/* What some statements may change. */
typedef struct {
    const Unit *unit;
    Symbol **written;
    bool calls_unknown; /* code that may change whatever it can reach */
} Changes;

/* values.c */

/* Whether it is an integer scalar that changes only under its own name. */
bool values_can_track(const Symbol *variable);

/* Whether another procedure can reach it without being given it. */
bool values_is_exposed(const Unit *unit, const Symbol *variable);

Changes values_changes(const Unit *unit, Stmt **stmts);
bool values_is_changed(const Changes *changes, const Symbol *variable);

/* Whether the polynomial is known, and depends on nothing that is changed. */
bool values_is_steady(const Changes *changes, Polynomial polynomial);

/* The value of an expression, with all that is known put in. */
Polynomial values_read(const Values *values, const Expr *expr);

/* What a variable is known to hold, or null. */
Polynomial values_of(const Values *values, const Symbol *variable);

/* Notes that a variable holds a value, which may be null. */
void values_note(Values *values, const Symbol *variable, Polynomial value);

/* Without what the changes may make untrue. */
Values values_despite(const Values *values, const Changes *changes);

/* What holds while the statement's own expressions are evaluated. */
Values values_during(const Values *values, Stmt *stmt);

/* What holds at the start of the statement's body, and of its `otherwise`. */
Values values_inside(const Values *values, Stmt *stmt);

/* Moves past a statement. */
void values_step(Values *values, Stmt *stmt);

/* conditions.c */

/* The ranges in a branch that is taken where the condition has this truth value. The branch makes
 * the given changes. */
const Range *values_ranges_if(const Values *values, const Changes *changes, const Expr *condition,
                              bool holds);

/* `yes` where the condition holds and `no` elsewhere, or null. */
Polynomial values_choice(const Values *values, const Expr *condition, Polynomial yes,
                         Polynomial no);

/* recurrences.c */

/* A variable that a loop changes. Either value may be null. */
typedef struct {
    Symbol *variable;
    Polynomial at_start; /* of an iteration */
    Polynomial at_end;   /* of the loop */
} Recurrence;

typedef struct {
    Changes changes;
    Symbol *counter; /* in no unit: the iterations that are done */
    Polynomial first;
    Polynomial span, trips; /* the number of iterations; the span may be less than 0 for none */
    int64_t step;
    Recurrence *recurrences; /* the index comes first; none if the loop is beyond this analysis */
} Iteration;

/* How the variables of a DO loop move, given what holds before it. */
Iteration recurrences_of(const Values *values, Stmt *loop);

/* The counter in terms of the loop's index, if its step is 1 or -1. */
Polynomial recurrences_counter(const Iteration *iteration);

#endif
