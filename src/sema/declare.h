/* Units and their declarations: the steps that turn them into symbols. */
#ifndef HPFC_SEMA_DECLARE_H
#define HPFC_SEMA_DECLARE_H

#include "sema/scope.h"

/* sema.c */

/* The analysed module that a USE names, or null after an error. */
Unit *sema_module(Scope *user, const Declaration *use);

/* builtin_modules.c: the source of an intrinsic module, or null */
Source *builtin_module_source(Name name);

/* externals.c: joins external procedures to their definitions */
void externals_link(Sema *sema);

/* unit.c */

void unit_analyze(Scope *scope);
void unit_analyze_block(Scope *outer, Stmt *block);

/* Makes `unit` the explicit interface of `procedure`. Its declarations wait until it is needed. */
void unit_introduce(Scope *host, Unit *unit, Symbol *procedure);

/* Resolves what a caller needs to know. False if the procedure itself is waiting for that call. */
bool unit_prepare_call(Symbol *procedure);

/* use.c */

void use_declare_all(Scope *scope, Stmt **stmts);

/* Gives a new binding the meanings that USE statements without ONLY have for it. */
void use_fill_binding(Binding *binding);
void use_import(Scope *scope, const Declaration *import);

/* Applies PUBLIC and PRIVATE. */
void use_finish_module(Scope *module);

/* declare.c */

void declare_statement(Scope *scope, const Declaration *declaration);

/* Makes a procedure of a name that has so far only a type, or is only a dummy. */
bool declare_procedure(Scope *scope, Binding *binding, unsigned attribute, Position at);

/* BIND's NAME=, or null. */
const char *declare_binding_label(Scope *scope, const Declaration *declaration);

/* entity.c */

/* Resolves an entity's type and bounds. False if it is broken. */
bool entity_complete(Binding *binding);

/* Likewise, for a use that needs a type. */
bool entity_require_type(Binding *binding, Position use);

/* Resolves the initial value, and checks what holds only once all attributes are known. */
void entity_finish(Binding *binding);
void entity_define_constant(Binding *binding, Expr *value);

bool entity_resolve_bounds(Scope *scope, Symbol *symbol, Expr **dimensions);
bool entity_resolve_initial(Scope *scope, Symbol *symbol, Expr *value);
bool entity_check_shape(Scope *scope, const Symbol *symbol);
bool entity_is_automatic(const Symbol *symbol);

/* Whether it is a constant too large to be a bound, a length or a subscript. False for null. */
bool entity_is_out_of_reach(const Expr *index);

/* attributes.c: false, after an error, for attributes that exclude each other */
bool attributes_agree(Scope *scope, const Symbol *symbol);

/* type.c */

/* `length` is the entity's own, if it has one. */
bool type_resolve(Scope *scope, const TypeSyntax *syntax, Expr *length, Position at, Type *type);
bool type_check_kind(Scope *scope, Type type, Position at);
void type_define(Scope *scope, const Declaration *definition);
void type_define_enum(Scope *scope, const Declaration *definition);
Symbol *type_component(const Symbol *derived, Name name);

/* The same type and kind. */
bool type_equal(Type left, Type right);

/* Without a length that is not constant, as the type of an expression. */
Type type_of_value(Type declared);
const char *type_base_spelling(BaseType base);
const char *type_spelling(Type type);

/* growth.c: false, after an error, for a definition that is too large */

bool growth_check_type(Scope *scope, const Symbol *derived);
bool growth_check_statement_function(Scope *scope, const Symbol *function, Expr *body);

/* interface.c */

void interface_declare(Scope *scope, const Declaration *block);

/* A PROCEDURE statement as the EXTERNAL statement that it amounts to. */
const Declaration *interface_as_externals(Scope *scope, const Declaration *procedures);

/* Looks up the names that an interface block or a PROCEDURE statement refers to. */
void interface_resolve_names(Scope *scope, const Declaration *declaration);

bool interface_is_statement_function(Scope *scope, const Stmt *stmt);
void interface_define_statement_function(Scope *scope, Stmt *definition);

/* storage.c */

/* The block that "/name/" stands for. It may not have been declared yet. */
Common *storage_named_common(Scope *scope, const Entity *entity);
void storage_declare_common(Scope *scope, const Declaration *declaration);

/* NAMELIST, EQUIVALENCE or DATA, once every name is known. */
void storage_resolve(Scope *scope, const Declaration *declaration);

/* Applies a bare SAVE, and checks the COMMON blocks. */
void storage_finish(Scope *scope);

#endif
