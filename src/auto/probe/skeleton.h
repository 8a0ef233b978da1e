/* Code with all taken out but what decides which elements of the probed arrays it touches.
 *
 * A value is steady if it is the same in each iteration of the probed loop, and tainted if it may
 * not be. A statement is in doubt if tainted values decide whether it runs. */
#ifndef HPFC_AUTO_PROBE_SKELETON_H
#define HPFC_AUTO_PROBE_SKELETON_H

#include "analysis/flow.h"

typedef struct {
    Program *program;
    Unit *unit;
    Symbol **arrays;
    bool is_trial;   /* nothing is added to the program */
    bool has_failed; /* tainted values choose the elements */
    Expr **inputs;   /* what callees read besides their arguments; null for each that `unit` cannot
                        see */
    /* A trial also fails if a loop reads before stores this many loops deep have filled the array.
     */
    int filling_depth, depth;
    bool has_filled, has_read;
    struct {
        char *key;
        Unit *value; /* null while it is being built */
    } * callees;
} Prober;

/* The code of one procedure. */
typedef struct {
    Prober *prober;
    Unit *unit;
    Symbol **probed, **tainted;
    bool is_in_doubt;
} Scope;

/* skeleton.c */
Stmt **skeleton_of(Scope *scope, Stmt **stmts);
bool skeleton_is_steady(const Scope *scope, Expr *expr);

/* globals.c: the name by which `unit` knows a variable of another procedure, or null. */
Symbol *globals_name_in(const Unit *unit, Symbol *variable);

/* callee.c: the call of a skeleton of the procedure. */
Stmt *callee_skeleton(Scope *caller, Position at, const Expr *call);

#endif
