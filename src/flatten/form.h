/* How variables are stored and passed in C. Flattening and the printer both go by these. */
#ifndef HPFC_FLATTEN_FORM_H
#define HPFC_FLATTEN_FORM_H

#include "ir/tree.h"

/* An array with a descriptor; and a scalar pointer or allocatable. */
bool form_is_described(const Symbol *symbol);
bool form_is_held(const Symbol *symbol);

/* A local whose size is not a constant, and which lies on the heap. */
bool form_is_automatic(const Symbol *symbol);

/* Whether it keeps its value from call to call. */
bool form_is_saved(const Symbol *symbol);

bool form_has_assumed_length(const Symbol *symbol);
bool form_has_deferred_length(const Symbol *symbol);

/* C_PTR or C_FUNPTR. */
bool form_is_address(Type type);

/* Whether the type has allocatable components, at any depth. */
bool form_has_parts(Type type);

/* Whether the elements of an array designator are sure to have no gaps. */
bool form_is_contiguous(const Expr *designator);

/* The variable or component that a designator ends in, if it is all of that; or null. */
Symbol *form_whole(const Expr *designator);

/* What tells a procedure's dummies, if anything does; and the dummy for an operand of a call. */
const Unit *form_callee(const Symbol *procedure);
const Symbol *form_dummy(const Expr *call, int operand);

/* Whether a dummy, which may be null, is passed by value. Other VALUE dummies go by reference, and
 * the procedure copies them. */
bool form_is_by_value(const Symbol *dummy);

/* Whether it comes from an intrinsic module or the runtime's. */
bool form_is_built_in(const Symbol *symbol);

/* An array or a string is received through a first argument. The function allocates it, unless it
 * is a string whose length is constant or assumed. */
bool form_is_received(Type type, int rank);
bool form_allocates_result(const Symbol *result);

/* Whether the declaration in C gives the symbol's initial value. Otherwise a statement does. */
bool form_is_initialized(const Symbol *symbol);

/* Whether an intrinsic is elemental, and needs no help from gfortran's library. */
bool form_is_inline(const Expr *call);

#endif
