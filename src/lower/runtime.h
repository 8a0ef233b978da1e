/* Calls from generated code into the runtime, whose Fortran interface is the module
 * include/hpfc/hpfc_runtime.f90. Names are given without their prefix "hpfc_". */
#ifndef HPFC_LOWER_RUNTIME_H
#define HPFC_LOWER_RUNTIME_H

#include "ir/tree.h"

Stmt *runtime_call(Program *program, Position at, const char *name, Expr **arguments);
Expr *runtime_function(Program *program, const char *name, Type result, Expr **arguments);

/* Whether the statement is such a call. */
bool runtime_is_call(const Program *program, const Stmt *stmt, const char *name);

/* A named constant of kind c_int. */
Expr *runtime_constant(Program *program, const char *name);

/* The runtime's code for an intrinsic type. */
Expr *runtime_type_code(Program *program, Type type);

/* A derived type of the module, and one of its components. */
Type runtime_type(Program *program, const char *name);
Symbol *runtime_component(Type structure, const char *name, Type type, int rank);

/* type(c_ptr), the type of a mapped array's handle. */
Type runtime_pointer_type(Program *program);

/* C_NULL_PTR, and C_ASSOCIATED (pointer). */
Expr *runtime_null(Program *program);
Expr *runtime_is_set(Program *program, Expr *pointer);

/* A saved pointer, in which the runtime keeps what it knows of one place in the source. */
Symbol *runtime_state(Program *program, Unit *unit, const char *role, Position at);

/* C_ASSOCIATED (left, right) */
Expr *runtime_are_same(Program *program, Expr *left, Expr *right);

/* C_FUNLOC (procedure) */
Expr *runtime_procedure_address(Program *program, Symbol *procedure);

/* A string that ends in a null character. */
Expr *runtime_text(Program *program, const char *text);

/* "file:line", as text and as such a string. */
const char *runtime_place_text(Position at);
Expr *runtime_place(Program *program, Position at);

/* CALL C_F_POINTER (address, pointer, [length]) */
Stmt *runtime_point(Program *program, Position at, Expr *address, Symbol *pointer, Expr *length);

/* The size in bytes, of INDEX_KIND, of a variable that is not mapped, or of one element of it. */
Expr *runtime_bytes(const Program *program, const Expr *variable);
Expr *runtime_element_bytes(const Program *program, const Expr *variable);

/* A mapped array as the runtime knows it. Until lower/storage.c turns the symbols of mapped
 * arrays into their handles, this is what tells a handle from a use of the array's values. */
Expr *runtime_handle(Program *program, Symbol *array);
bool runtime_is_handle(const Expr *expr);

#endif
