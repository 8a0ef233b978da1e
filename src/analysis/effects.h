/* What statements and procedures read, write and do to the world, across the whole program. */
#ifndef HPFC_ANALYSIS_EFFECTS_H
#define HPFC_ANALYSIS_EFFECTS_H

#include "ir/tree.h"

typedef struct Effects {
    /* Variables that outlive a call: of modules, hosts and COMMON, and saved ones. */
    Symbol **reads, **writes;
    bool *writes_dummy; /* a vector, in the order of the dummies */
    bool acts;          /* I/O on files, STOP, the environment, random numbers or foreign code */
    bool is_opaque;     /* calls a procedure argument, or stores through a pointer */
    bool maps;          /* mentions a mapped array other than its dummies */
} Effects;

/* Summarizes those of the units, and of their callees, that have no summary yet. The other
 * functions here need this first. */
void effects_analyze(Unit **units);

/* Drops the summaries, for a pass after which they would be out of date. */
void effects_forget(Unit **units);

/* The summary of an EXPR_CALL's procedure, with all that it calls. Never null. */
const Effects *effects_of_call(const Expr *call);

/* Whether an EXPR_CALL or EXPR_INTRINSIC may change this operand. */
bool effects_call_defines(const Expr *call, int operand);

/* Whether it is a call that needs other ranks, or changes more than its arguments. */
bool effects_reaches_out(const Expr *expr);

/* Whether it is that, or any call of a procedure. */
bool effects_calls_or_reaches_out(const Expr *expr);

/* Whether the statement itself does I/O on a file, or stops. */
bool effects_stmt_acts(const Stmt *stmt);

/* Whether the variable belongs in the procedure's summary. */
bool effects_outlives(const Unit *unit, const Symbol *variable);

/* Whether evaluating it changes nothing and needs no other rank, so that it may be evaluated on
 * one rank alone, twice or never. Its own mentions of mapped arrays are not considered. */
bool effects_expr_is_local(const Expr *expr);

/* Whether the statement only computes, so that a test may choose between two copies of it. */
bool effects_allow_versions(Stmt *root);

/* Whether code that hpfc did not compile is known to touch nothing but its arguments. */
bool effects_foreign_is_pure(const Symbol *procedure);

/* Whether the call depends on the floating-point exceptions of the statements before it. */
bool effects_uses_exceptions(const Expr *call);

/* Whether the call goes to code that hpfc did not compile. */
bool effects_call_is_foreign(const Expr *call);

/* The variables that these statements may change, through calls too. */
Symbol **effects_written(Stmt **stmts);

/* Whether it is a pointer, or has one among its components. */
bool effects_holds_pointer(const Symbol *variable);

/* Whether two variables may overlap: through COMMON, EQUIVALENCE, pointers or ASSOCIATE. */
bool effects_may_share_storage(const Symbol *left, const Symbol *right);

/* Whether any of the variables may overlap `variable`. Ask this of the lists above. */
bool effects_touch(Symbol *const *variables, const Symbol *variable);

#endif
