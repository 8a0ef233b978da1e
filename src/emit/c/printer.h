/* The parts of the C printer. Expressions are returned as text, and statements are added to the
 * current function as lines. Whatever they mention is declared when it is first asked for, so
 * nothing is declared in vain, and everything comes after what it needs. */
#ifndef HPFC_EMIT_C_PRINTER_H
#define HPFC_EMIT_C_PRINTER_H

#include "flatten/flatten.h"
#include "flatten/form.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef const char *Code;

#define CODES(...) VECTOR(Code, __VA_ARGS__)

typedef struct {
    const void *key;
    void *value;
} Entry; /* of a map */

/* How a function reaches a variable. */
typedef struct {
    Code name;
    bool is_indirect; /* the name is that of a pointer to it */
    Code length;      /* of a string whose length is assumed */
    bool has_macro;
} Home;

/* The variables of a host that its internal procedures use. A global points at the latest. */
typedef struct {
    Code name;
    const Symbol **symbols;
    Entry *members, *taken;
} HostFrame;

/* A construct that is open, with the labels that jumps out of it have needed. */
typedef struct {
    const Stmt *stmt;
    Code exit, cycle;
} Construct;

typedef struct {
    const Unit *unit;
    Entry *homes, *taken, *helpers, *read, *targets;
    Entry *pointers; /* the names of those that a store goes through, and so reads */
    Code *locals;    /* the names of all that it declares */
    Code *macros, *macro_names, *declarations, *lines;
    Construct **constructs;
    int level;
    Position at;
    bool has_cleanup, returns_early;
    bool needs_release; /* the current statement takes scratch memory */
} Function;

/* A function as it is declared. */
typedef struct {
    Code name, result;
    Code *parameters; /* their types */
    bool is_static;
} Signature;

typedef struct {
    const Program *program;
    const Name *crossings;
    bool line_markers;
    Entry *taken, *homes, *structures, *parts, *frames, *places, *commons;
    Entry *units;      /* by their symbols and, if they are external, their names */
    Entry *signatures; /* by unit or linker's name */
    Code *types, *globals, *prototypes, *functions;
    Function *function;
} Printer;

/* text.c */

Code c_join(Code const *parts, const char *separator);
Code c_call_text(Code function, Code const *arguments);
Code c_string(const char *text, int64_t length);

/* Without parentheses that enclose it all. */
Code c_bare(Code code);

/* Adds lines at this level of indentation, cut to the width of a page. */
void c_add_lines(Code **lines, int level, Code text);

/* Lines of the current function. A plain one reads no variable, and that of c_store does not read
 * the one that it starts with. */
void c_plain_line(Printer *printer, Code text);
void c_line(Printer *printer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void c_store(Printer *printer, Code target, Code value);
void c_comment(Printer *printer, const char *text);
void c_declare_local(Printer *printer, Code name, Code declaration);
void c_define_macro(Printer *printer, Code name, Code const *parameters, Code text);

/* names.c: identifiers that are not taken yet. */

Code c_new_name(Entry **taken, const char *wish);
Code c_local_name(Printer *printer, const char *wish);
Code c_global_name(Printer *printer, const char *wish);

/* What a declaration needs so that the linker knows it by this label; and the name to declare. */
Code c_linked_name(Printer *printer, const char *label, Code *suffix);

/* gfortran's label for a module's symbol, if foreign code needs it, or that of BIND(C); or null. */
Code c_exported_label(const Printer *printer, const Symbol *symbol);

/* A local of the printer's own, which is the same for the same wish and type. */
Code c_helper(Printer *printer, const char *wish, Code type, Code initial);

/* types.c */

Code c_type(Printer *printer, Type type);
Code c_pointer_to(Code type);
Code c_declarator(Code type, Code name);

/* The type of a variable or a component. Arrays and strings that lie in place `decay`: it is then
 * that of an element or a character, of which there are c_count_in_place. */
Code c_stored_type(Printer *printer, const Symbol *symbol);
bool c_decays(const Symbol *symbol);
int64_t c_count_in_place(const Symbol *symbol);
Code c_object_declaration(Printer *printer, const Symbol *symbol, Code name);

Code c_member(Printer *printer, Type structure, const Symbol *component);

/* The table of a type's allocatable components, or "NULL". */
Code c_parts(Printer *printer, Type type);

/* The suffix of libm's functions for a real or complex type; and that of hpfc/c/numbers.h. */
const char *c_math_suffix(Type type);
Code c_kind_suffix(Type type);

/* overlay.c: COMMON and EQUIVALENCE. */

int64_t c_bytes_of(const Symbol *symbol);
void c_lay_out(Printer *printer, const Unit *unit);

/* Declares a pointer into the area that holds the variable. False if it is in none. */
bool c_declare_overlaid(Printer *printer, const Symbol *variable, Code name);
bool c_is_global_overlay(Printer *printer, const Symbol *variable);

/* variables.c */

Home *c_home(Printer *printer, const Symbol *symbol);
void c_set_home(Printer *printer, const Symbol *symbol, Home home);

/* Where the current function is a host, declares its frame, and returns what restores the last. */
Code c_open_frame(Printer *printer);

/* designator.c */

/* A whole variable or component as it is stored: a descriptor, say, and not its elements. */
Code c_object(Printer *printer, const Expr *whole);
Code c_address_of(Code object);

/* A scalar that is no string. */
Code c_lvalue(Printer *printer, const Expr *designator);

/* A field of its descriptor or its hpfc_text; and the address that a pointer or allocatable holds.
 */
Code c_field(Printer *printer, const Expr *whole, const char *field);
Code c_held_address(Printer *printer, const Expr *whole);

/* The position of an element in its whole array, as the array's form counts. */
Code c_position(Printer *printer, const Expr *element);
Code c_element_address(Printer *printer, const Expr *element);
Code c_bound(Printer *printer, const Expr *whole, int dimension, bool is_upper);
Code c_element_bytes(Printer *printer, const Expr *designator);

/* arrays.c */

/* Where a value is, or its first element; the others follow without gaps. */
Code c_address(Printer *printer, const Expr *value, bool may_change);
Code c_descriptor(Printer *printer, const Expr *value);
Code c_index_list(Code const *numbers);

/* LOC: where a procedure or a variable starts, be there gaps in it. */
Code c_location(Printer *printer, const Expr *subject);

/* The lower and upper bounds in the triplets of ALLOCATE or a pointer assignment. */
Code *c_given_bounds(Printer *printer, const Expr *subscripted);

/* strings.c: the first character, the length, and both as a hpfc_text. */

Code c_chars(Printer *printer, const Expr *string);
Code c_length(Printer *printer, const Expr *string);
Code c_text(Printer *printer, const Expr *string);
Code c_compare_strings(Printer *printer, const Expr *left, const Expr *right, const char *relation);
void c_assign_string(Printer *printer, const Expr *target, const Expr *value);

/* expr.c */

Code c_expr(Printer *printer, const Expr *expr);

/* In parentheses unless it is a single term. */
Code c_term(Printer *printer, const Expr *expr);

/* As assignment converts it. */
Code c_converted(Printer *printer, const Expr *expr, Type type);

/* An integer whose kind does not matter. */
Code c_index(Printer *printer, const Expr *expr);

/* A node that prints as this text, which is a single term. */
Expr *c_verbatim(Code code, Type type);

/* intrinsic.c and inquiry.c */

Code c_intrinsic(Printer *printer, const Expr *original);
Code c_inquiry(Printer *printer, const Expr *call);

/* Fills in a template, as intrinsic.c describes. */
Code c_expand(Printer *printer, const char *template, const Expr *call, Type type);

/* call.c. `receiver` is the variable that gets a result which is received, or null. */

Code c_call(Printer *printer, const Expr *expr, const Expr *receiver);

/* A procedure as a hpfc_procedure. */
Code c_procedure_value(Printer *printer, const Expr *procedure);

/* built_in.c: the runtime and the intrinsic modules. */

Code c_built_in_call(Printer *printer, const Expr *call);
Code c_built_in_constant(const Symbol *constant);

/* signature.c */

Unit *c_unit_of(Printer *printer, const Symbol *procedure);
bool c_is_bind_c(const Symbol *procedure);
Code c_dummy_type(Printer *printer, const Symbol *dummy);

/* Whether the linker knows it. */
bool c_is_exported(const Printer *printer, const Unit *unit);
bool c_has_hidden_length(const Symbol *dummy, bool is_bind_c);
Code c_label_of(const Printer *printer, const Symbol *procedure);

/* These declare the function if it is new. A foreign one gets the types of its first use. */
const Signature *c_signature(Printer *printer, const Unit *unit);
const Signature *c_foreign_signature(Printer *printer, const Symbol *procedure, Signature use);

/* foreign.c: these report what code from gfortran would pass in another way. */

void c_check_foreign_call(const Expr *call);
void c_check_shared(const Unit *procedure, Position at);

/* stmt.c, loop.c and storage.c */

void c_stmts(Printer *printer, Stmt *const *stmts);
void c_block(Printer *printer, Stmt *const *stmts);

/* Finds the labels that are jumped to, which alone are printed. */
void c_note_targets(Printer *printer, Stmt **body);

/* A condition or another integer, after which the scratch memory that it took is released. */
Code c_settled(Printer *printer, const Expr *expr);
void c_loop(Printer *printer, const Stmt *loop);
void c_leave(Printer *printer, const Stmt *jump);
void c_open_construct(Printer *printer, const Stmt *stmt);
void c_close_construct(Printer *printer);

void c_assign(Printer *printer, const Expr *target, const Expr *value);
void c_point(Printer *printer, const Expr *pointer, const Expr *target);
void c_allocate(Printer *printer, const Stmt *stmt);
void c_deallocate(Printer *printer, const Expr *object);
void c_move_allocation(Printer *printer, const Expr *from, const Expr *to);

/* function.c */

void c_function(Printer *printer, const Unit *unit);
void c_return(Printer *printer, const Expr *alternate);

#endif
