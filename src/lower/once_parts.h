/* What the parts of lower_once offer each other. Functions that take `out` append statements to
 * it, and those that take an expression to keep say so; the rest copy what they use. */
#ifndef HPFC_LOWER_ONCE_PARTS_H
#define HPFC_LOWER_ONCE_PARTS_H

#include "translate.h"

typedef struct {
    const Symbol *key;
    bool value;
} SymbolSet;

typedef struct {
    Program *program;
    Record *record;
    SymbolSet *read_outside_loops; /* variables whose value matters outside loops over them */
    bool is_entangled;             /* foreign code must run on every rank */
    Unit *global_sharer;           /* shares the variables that foreign code names, if any */
    bool extrinsics_draw;          /* random numbers, so that the ranks' generators drift apart */

    Unit *scope;      /* where temporaries are declared */
    Symbol **scratch; /* temporaries of `scope` that serve one statement after another */
    Position at;      /* of the statement at hand */
} Once;

/* once_build.c: small pieces of generated code. */

/* IF (hpfc_rank() == 0) THEN body ELSE others. Keeps both. */
Stmt *once_on_rank_0(Once *once, Stmt **body, Stmt **others);
Stmt *once_on_other_ranks(Once *once, Stmt **body);

/* IF (condition) body, or nothing for an empty body. Keeps both. */
void once_when(Once *once, Expr *condition, Stmt **body, Stmt ***out);

Symbol *once_scratch(Once *once, const char *name, Type type);

/* A new variable for a value like this one; allocatable unless its size is constant. */
Symbol *once_temporary(Once *once, const Expr *value);

/* Evaluates the expression in `slot` into a temporary, which takes its place. */
void once_evaluate(Once *once, Expr **slot, Stmt ***out);

/* LBOUND or UBOUND along a dimension, from 0. */
Expr *once_bound(Once *once, const char *which, const Expr *array, int dimension);

/* A DO loop with the control of an implied DO. Keeps `body`. */
Stmt *once_loop(Once *once, const Expr *implied, Stmt **body);

/* A copy of an implied DO that leaves the user's variable alone. */
Expr *once_with_own_index(Once *once, const Expr *implied);

/* once_index.c: the variables of implied DOs. */

SymbolSet *once_find_read_outside_loops(const Program *program);

/* Whether the program may look at the value that an implied DO leaves in its variable. */
bool once_index_matters(Once *once, const Expr *implied);

/* once_share.c: gives the other ranks the values of rank 0. */

/* Whether a value of this type holds no pointer or allocatable, and, as asked, no C address. */
bool once_is_flat(Type type, bool allow_addresses);

/* Whether it is a dummy array whose declaration does not tell its size. */
bool once_is_unbounded(const Symbol *variable);

/* A variable or a part of one, if it is present, allocated or associated. */
void once_share(Once *once, const Expr *designator, Stmt ***out);

/* All that the designator names for any values of its subscripts. If its variable is unbounded,
 * `highest` is the last subscript that counts. */
void once_share_widely(Once *once, const Expr *designator, Symbol *highest, Stmt ***out);

/* Appends a run of shares, and sends what they have gathered. Keeps `shares`. */
void once_send(Once *once, Stmt **shares, Stmt ***out);

/* Makes RANDOM_NUMBER go on from the state that it has on rank 0. */
void once_share_generator(Once *once, Stmt ***out);

/* once_foreign.c: code that hpfc did not compile. */

/* Whether the expression is a call of foreign code that may have effects. */
bool once_is_foreign(const Expr *expr);

/* Sets `is_entangled` and `global_sharer`. */
void once_survey_foreign(Once *once, Name *crossings);

/* Sets `is_entangled`, and records the first reason. */
void once_entangle(Once *once, Position at, const char *reason);

/* Whether rank 0 can call the procedure alone: it changes nothing but its arguments. */
bool once_can_run_alone(Symbol *procedure);

/* Where every rank runs foreign code, each has addresses of its own, which must not be shared. */
bool once_may_be_address(Type type);

/* Whether statements can be put around the call, and its result be kept in a temporary. */
bool once_can_wrap(const Expr *call);

/* What a call may change through an operand: a variable or a part of one, or null. */
Expr *once_changed_by(const Expr *call, int operand);

/* once_globals.c: the part of once_survey_foreign that follows the linker's symbols. */

void once_survey_globals(Once *once, Name *crossings);

/* Shares all that the survey found, if anything. */
void once_share_globals(Once *once, Stmt ***out);

/* Declares a block in another unit. The copy has the same storage, and needs no constants of the
 * original's scope. */
const Common *once_redeclare_block(Unit *unit, const Common *block);

/* once_extrinsic.c: the call in a gate. */

bool once_is_extrinsic_call(const Once *once, const Stmt *stmt);
void once_lower_extrinsic(Once *once, Stmt *stmt, Stmt ***out);

/* once_call.c: calls that touch the outside world. */

/* Whether the expression is itself such a call. */
bool once_is_outside_call(const Expr *expr);

/* Stands for `result = call`, or without a result for CALL. Keeps both. */
void once_lower_call(Once *once, Expr *call, Expr *result, Stmt ***out);

/* Moves such calls out of an expression or statement, and leaves their results in their place. */
void once_hoist(Once *once, Expr **slot, Stmt ***out);
void once_hoist_from(Once *once, Stmt *stmt, Stmt ***out);

/* The same for every call that all ranks must make, so that the rest can run on rank 0 alone. */
void once_localize(Once *once, Expr **slot, Stmt ***out);

/* once_input.c: what a READ defines through its list. */

/* Reports a list whose side effects depend on what it reads. */
void once_check_input(const Stmt *read);

/* `status` is the statement's IOSTAT, or null if any failure ends the job. The list may change, and
 * then needs the statements in `before`. */
void once_share_input(Once *once, Stmt *read, const Expr *status, Stmt ***before, Stmt ***shares);

/* once_stream.c: mapped arrays. */

/* Whether the expression uses the values of a mapped array. */
bool once_uses_mapped(const Expr *expr);

/* Rewrites an I/O list to use the buffers of streams, which the statements in `out` open. */
void once_stream_items(Once *once, Stmt *io, Stmt ***out);

/* CALL RANDOM_NUMBER (harvest) */
void once_fill_randomly(Once *once, Expr *harvest, Stmt ***out);

/* once_io.c */

void once_lower_io(Once *once, Stmt *io, Stmt ***out);

#endif
