/* Makes typed nodes. Arguments become part of the result, so pass copies of what is in use. */
#ifndef HPFC_IR_BUILD_H
#define HPFC_IR_BUILD_H

#include "ir/tree.h"

#define EXPRS(...) VECTOR(Expr *, __VA_ARGS__)
#define STMTS(...) VECTOR(Stmt *, __VA_ARGS__)

/* Indices, counts and sizes have 64 bits. */
enum { INDEX_KIND = 8 };

Type type_integer(int kind);
Type type_logical(void);

/* Of kind 4, or 8 if it takes that. */
Expr *build_integer(int64_t value);
Expr *build_integer_of_kind(int64_t value, int kind);
Expr *build_logical(bool value);
Expr *build_string(const char *text);
Expr *build_label(int label);
Expr *build_star(void);
Expr *build_symbol(Symbol *symbol);
Expr *build_subscript(Expr *array, Expr **subscripts);
Expr *build_component(Expr *structure, Symbol *component);
Expr *build_triplet(Expr *first, Expr *last, Expr *stride);
Expr *build_paren(Expr *operand);
Expr *build_unary(Operator op, Expr *operand);
Expr *build_binary(Operator op, Expr *left, Expr *right);
Expr *build_call(Symbol *procedure, Expr **arguments);

/* A null operand is left out, so conditions can be gathered one by one. */
Expr *build_and(Expr *left, Expr *right);
Expr *build_or(Expr *left, Expr *right);

/* Integer arithmetic that folds constants and drops `+ 0` and `* 1`. */
Expr *build_add(Expr *left, Expr *right);
Expr *build_subtract(Expr *left, Expr *right);
Expr *build_multiply(Expr *left, Expr *right);

/* MAX or MIN of integers, which may differ in kind. */
Expr *build_extreme(const Program *program, const char *name, Expr **operands);

/* From the lesser of two integers to the greater. It copies them. */
Bounds build_hull(const Program *program, const Expr *first, const Expr *last);

/* value / divisor, rounded down. The divisor is positive. */
Expr *build_floor_quotient(const Program *program, Expr *value, int64_t divisor);

/* An integer in the given kind, and in INDEX_KIND. */
Expr *build_converted(const Program *program, Expr *integer, int kind);
Expr *build_index(const Program *program, Expr *integer);

/* vector(index) */
Expr *build_element(Symbol *vector, int index);

/* array(:, :) */
Expr *build_full_section(Expr *array);

/* LBOUND, UBOUND or SIZE of one dimension, counted from 0. */
Expr *build_inquiry(const Program *program, const char *name, Symbol *array, int dimension);

/* LBOUND and UBOUND of each dimension, in turn. */
Expr **build_all_bounds(const Program *program, Symbol *array);

/* A bound as it is now: a constant, or else an inquiry, as its variables may have changed. */
Expr *build_bound(const Program *program, Symbol *array, int dimension, bool is_upper);

/* [elements], which have that type; and [integer(INDEX_KIND) :: elements] */
Expr *build_array(Type type, Expr **elements);
Expr *build_index_array(Expr **elements);

Stmt *build_assign(Position at, Expr *target, Expr *value);
Stmt *build_call_statement(Position at, Expr *call);
Stmt *build_if(Position at, Expr *condition, Stmt **body, Stmt **otherwise);
Stmt *build_do(Position at, Symbol *index, Expr *first, Expr *last, Expr *step, Stmt **body);
Stmt *build_while(Position at, Expr *condition, Stmt **body);
Stmt *build_go_to(Position at, int64_t label);
Stmt *build_comment(Position at, const char *text);

/* IF (inquiry(object)) body, for ALLOCATED, ASSOCIATED or PRESENT. */
Stmt *build_if_so(const Program *program, Position at, const char *inquiry, Expr *object,
                  Stmt **body);

/* The body under those of the three tests that the variable's or component's attributes call for.
 */
Stmt **build_if_there(const Program *program, Position at, const Expr *object, Stmt **body);

/* The loop's advice, perhaps new, which it then shares with no copy of the loop. */
Advice *build_own_advice(Stmt *loop);

/* Moves the condition of a DO WHILE into its body, after the statements `before`. */
void build_test_within(Stmt *loop, Stmt **before);

/* A label that the procedure does not use. */
int build_fresh_label(Unit *unit);

/* Adds a generated symbol to `unit`. Printers make its name unique. */
Symbol *build_declared(Unit *unit, SymbolKind kind, const char *name);
Symbol *build_variable(Unit *unit, const char *name, Type type);
Symbol *build_allocatable(Unit *unit, const char *name, Type type, int rank);

/* A contiguous pointer. */
Symbol *build_pointer(Unit *unit, const char *name, Type type, int rank);

/* A scalar at the end of the unit's dummies. */
Symbol *build_dummy(Unit *unit, const char *name, Type type);

/* A local array with the bounds 1 to `length`. */
Symbol *build_vector(Unit *unit, const char *name, Type type, int length);

/* Gives a symbol to another unit. */
void build_move_symbol(Symbol *symbol, Unit *to);

/* ALLOCATE (array(bounds)) and DEALLOCATE (array). */
Stmt *build_allocate(Position at, Symbol *array, const Bounds *bounds);
Stmt *build_deallocate(Position at, Symbol *array);

#endif
