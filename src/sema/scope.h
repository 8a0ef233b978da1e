/* Sema's state: a table of names for each scope, and what the whole run has seen. */
#ifndef HPFC_SEMA_SCOPE_H
#define HPFC_SEMA_SCOPE_H

#include "front/syntax.h"
#include "sema/sema.h"

enum { LETTERS = 26 };

typedef struct Scope Scope;
typedef struct Flow Flow; /* sema/flow.h */
typedef struct Use Use;   /* sema/use.c */

typedef enum { NOT_STARTED, UNDER_WAY, FINISHED } Progress;
typedef enum { ACCESS_DEFAULT, ACCESS_PUBLIC, ACCESS_PRIVATE } Access;

/* What declarations have said of an entity, as written. They come in any order and name each
 * other, so this is resolved only when the entity is first needed. */
typedef struct {
    const TypeSyntax *type;
    Expr *length;
    Expr **dimensions;
    Expr *initial;
} Written;

/* How large a type or a statement function is with all that it refers to written out. */
typedef struct {
    int64_t size;
    int depth;
} Growth;

/* What a name means in one scope: nothing, where all three meanings are empty. */
typedef struct {
    Name name;
    Scope *scope;
    Symbol *symbol;
    Symbol **generics;   /* USE can bring several together */
    Symbol *arrangement; /* a template or processors, whose names only directives see */
    Written written;
    Progress progress; /* of resolving `written` */
    Growth growth;
    Access access;
    Position access_at;
    bool is_used;      /* `symbol` comes from a module */
    bool is_ambiguous; /* from two, which differ */
    bool is_imported;  /* into an interface body */
    bool is_variable;  /* it has been used as one, so it cannot turn out to be a function */
    bool is_broken;    /* an error has been reported, and its uses need no more */
} Binding;

/* A mapping directive, and the derived type whose definition it stands in, if any. */
typedef struct {
    const Declaration *declaration;
    Symbol *type;
} Directive;

typedef struct {
    const Symbol *derived;
    Name name;
} ComponentKey;

typedef struct {
    Name key;
    Unit *value;
} UnitEntry;

/* The state of one run. */
typedef struct {
    Program *program;
    ModuleFinder finder;
    UnitEntry *modules; /* by name */
    Scope **scopes;     /* of every unit that has been analysed */
    Symbol **passed_intrinsics;
    Expr **implicit_calls; /* those without an explicit interface */
    int depth;             /* of definitions that wait for one another */
    Position last_error;
} Sema;

struct Scope {
    Sema *sema;
    Unit *unit;
    Scope *host;
    const Dialect *dialect;
    Flow *flow;

    struct {
        Name key;
        Binding *value;
    } * table;
    Binding **bindings; /* the table's, in order */
    Use *uses;
    const TypeSyntax *implicit[LETTERS]; /* null where the host's rule, or the default, holds */
    struct {
        Name key;
        Common *value;
    } * commons;
    struct {
        ComponentKey key;
        Symbol *value;
    } * components; /* of the types that are defined here */

    /* Work that waits for the end of the declarations. */
    const Declaration **storage, **procedure_lists;
    Stmt **statement_functions;
    Directive *directives;
    Unit **interfaces;

    Progress declarations; /* finished when every name has been entered */
    Progress specification;
    Progress analysis; /* of a module */
    bool is_closed;    /* an interface body, which does not see its host */
    bool implicit_none, saves_all, private_by_default;
    bool is_incomplete; /* a USE has failed, so unknown names are no news */
    bool is_builtin;    /* an intrinsic module */
    bool in_directive;  /* names are not declared implicitly */
    bool is_lenient;    /* errors are only warnings */
};

/* Reports an error, unless one has just been reported at that place. Always false. */
bool sema_error(Scope *scope, Position at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Guards against chains of modules or definitions that would exhaust the stack. */
bool sema_descend(Scope *scope, Position at);
void sema_ascend(Scope *scope);

/* The scope of a unit. */
Scope *scope_open(Sema *sema, Unit *unit, Scope *host, const Dialect *dialect);

/* A scope within a statement: of indices, a statement function's dummies or a directive. */
Scope *scope_nest(Scope *host);

bool binding_is_empty(const Binding *binding);

/* This scope's own binding, which may be new and empty. */
Binding *scope_binding(Scope *scope, Name name);

/* The nearest binding that has a symbol or generics, or that has been reported. May be null. */
Binding *scope_lookup(Scope *scope, Name name);
Symbol *scope_lookup_arrangement(Scope *scope, Name name);

/* A symbol that the scope's unit owns and lists, under no name yet. */
Symbol *scope_add_symbol(Scope *scope, SymbolKind kind, Name name, Position at);

/* The local entity that a declaration names; a variable if it is new. Null after an error. */
Binding *scope_entity(Scope *scope, Name name, Position at);

/* Likewise for a name that must be new. */
Binding *scope_define(Scope *scope, SymbolKind kind, Name name, Position at);

/* Whether a USE has failed here or in a host. */
bool scope_may_have_lost_names(const Scope *scope);

/* Declares a name that is used without a declaration. Null where that is an error. */
Binding *scope_imply(Scope *scope, Name name, Position at);

/* The type that implicit rules give to a name; TYPE_NONE if they give none. */
Type scope_implicit_type(Scope *scope, Name name, Position at);

/* Binds in `inner` a new scalar that has the type which its name has outside, if it has one. */
Symbol *scope_shadow(Scope *inner, Name name, Position at);

/* Turns `name` into the integer index of FORALL, DO CONCURRENT, a constructor or DATA. */
bool scope_bind_index(Scope *inner, Expr *name, const Declaration *written_type);

#endif
