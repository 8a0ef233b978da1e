/* The variables that one statement reads and defines, not counting what its callees do to others.
 */
#ifndef HPFC_ANALYSIS_USAGE_H
#define HPFC_ANALYSIS_USAGE_H

#include "ir/tree.h"

typedef enum {
    USE_READ = 1,
    USE_MAY_WRITE = 2,
    USE_OVERWRITE = 4, /* with USE_MAY_WRITE: the designator certainly gets a new value */
    USE_SHAPE = 8,     /* alone: only its bounds or status are asked for */
} UseFlags;

typedef struct {
    Expr *designator; /* a variable or a part of one */
    Symbol *variable;
    unsigned flags;
    Expr *call; /* the call whose argument it is, if any */
} Use;

/* The uses in the statement's own expressions, each designator after its subscripts. */
Use *usage_of_stmt(Stmt *stmt);
Use *usage_of_expr(Expr *expr);

/* The uses in a variable's bounds, length and directive. */
Use *usage_of_declaration(Symbol *variable);

/* The uses that are not among the statement's expressions: in the declarations of a BLOCK, and in
 * the directives that a remapping or an ALLOCATE carries out. */
Use *usage_of_specifications(const Stmt *stmt);

/* Whether an element is passed to what may be an array dummy, which then reaches past it. */
bool usage_starts_sequence(const Use *use);

/* The dummy that takes an argument, or null where the callee is not known. */
Symbol *usage_dummy(const Expr *call, int operand);

/* Likewise for a use; null too if it is no argument. */
Symbol *usage_taker(const Use *use);

/* Whether any of the uses may change the variable. */
bool usage_writes(const Use *uses, const Symbol *variable);

#endif
