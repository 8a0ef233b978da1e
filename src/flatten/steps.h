/* The steps of flattening. Each emits statements through a rewriter, and those are flattened in
 * their turn, so a step may say in Fortran whatever is simpler than its own input. */
#ifndef HPFC_FLATTEN_STEPS_H
#define HPFC_FLATTEN_STEPS_H

#include "flatten/flatten.h"
#include "flatten/form.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "normalize/array/axis.h"
#include "normalize/array/shape.h"

/* say.c: short ways to emit. */

/* A rewriter with an open frame, and indices of its own. */
Rewriter *say_begin(Program *program, Unit *unit, Position at);

void say_assign(Rewriter *rewriter, Expr *target, Expr *value);
void say_point(Rewriter *rewriter, Expr *pointer, Expr *target);
void say_call(Rewriter *rewriter, const char *runtime_name, Expr **arguments);

/* These close the current frame, and emit its statements within an IF or the axes' loops. */
void say_if(Rewriter *rewriter, Expr *condition);
void say_loops(Rewriter *rewriter, const Axis *axes);

/* Runs `step` for each element of an array variable, in array element order; or for a scalar. */
typedef void ElementStep(Rewriter *rewriter, Expr *element, void *context);
void say_for_each(Rewriter *rewriter, Expr *variable, ElementStep *step, void *context);

/* ALLOCATE and DEALLOCATE as flatten.h has them. The bounds are triplets; `length` may be null. */
Stmt *say_allocate(Rewriter *rewriter, Expr *object, Expr **bounds, Expr *length);
Stmt *say_deallocate(Rewriter *rewriter, Expr *object);
bool say_is_unchecked(const Stmt *allocation);

/* A temporary that the current frame deallocates; and one with these extents. */
Expr *say_temporary(Rewriter *rewriter, const char *name, Type type, int rank);
Expr *say_array(Rewriter *rewriter, const char *name, Type type, Expr **extents, Expr *length);

Expr *say_size(Rewriter *rewriter, Expr *array);

/* values.c: these give an expression in its flat form. Null gives null. */

Expr *flatten_scalar(Rewriter *rewriter, Expr *expr);

/* A variable stays one. Any other array is computed into a temporary. */
Expr *flatten_value(Rewriter *rewriter, Expr *expr);

/* The call with its arguments in their flat forms. */
Expr *flatten_arguments(Rewriter *rewriter, Expr *call);

/* A variable that holds the result of a call whose arguments are flat. The statement that sets it
 * has this name. */
#define RECEIVES "receives"
Expr *flatten_receive(Rewriter *rewriter, Expr *call);

bool flatten_is_designator(const Expr *expr);
bool flatten_has_vector_subscript(const Expr *designator);

/* arrays.c */

void flatten_array_assignment(Rewriter *rewriter, Expr *target, Expr *value);

/* transform.c: computes a transformational intrinsic or an inquiry, as something simpler. */
Expr *flatten_transformation(Rewriter *rewriter, Expr *call);

/* journal.c: for a FORALL that normalize/array/ cannot do. */
void flatten_with_journal(Rewriter *rewriter, Stmt *forall);

/* structures.c */

bool flatten_has_defaults(Type type);
void flatten_defaults(Rewriter *rewriter, Expr *variable);

/* Deallocates the variable, or its components. */
void flatten_empty(Rewriter *rewriter, Expr *variable);
Expr *flatten_structure(Rewriter *rewriter, Expr *constructor);

/* allocation.c */
void flatten_allocation(Rewriter *rewriter, Stmt *stmt);

/* jumps.c: emits what stands for any other jump than GO TO, or a SELECT that is no switch. False
 * for all else. */
bool flatten_jump(Rewriter *rewriter, Stmt *stmt);
void flatten_go_to(Rewriter *rewriter, Expr *condition, const Expr *label);

/* The labels that the unit's ASSIGN statements name. */
Expr **flatten_assigned_labels(Unit *unit, bool are_formats);

/* io.c */
void flatten_io(Rewriter *rewriter, Stmt *stmt);

/* system.c: calls gfortran's library, and gives the result of a function. */
Expr *flatten_system_call(Rewriter *rewriter, Expr *intrinsic);
void flatten_stop(Rewriter *rewriter, Stmt *stmt);

/* statements.c */
Stmt **flatten_stmts(Program *program, Unit *unit, Stmt **stmts);

/* procedures.c: makes procedures of ENTRY, statement functions and intrinsics that are passed. */
void flatten_procedures(Program *program);
Unit *flatten_new_procedure(Unit *host, UnitKind kind, const char *name, Position at);

/* scopes.c: gives a procedure and its constructs the statements that their declarations imply. */
void flatten_scopes(Program *program, Unit *unit);

/* initial.c: makes FLATTEN_START, once all else is flat. */
void flatten_initial_values(Program *program);

/* data.c */
void flatten_data(Rewriter *rewriter, DataSet set);

#endif
