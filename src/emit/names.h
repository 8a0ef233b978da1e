/* What each symbol is called in the printed program, and what each scope must declare or USE.
 *
 * The printer runs twice. The first run writes nothing: it only surveys, by asking for names. Then
 * names_settle chooses them, and the second run gets the answers. So there is no second walk of
 * the tree that could disagree with the printer. */
#ifndef HPFC_EMIT_NAMES_H
#define HPFC_EMIT_NAMES_H

#include "ir/tree.h"

typedef struct Local Local;
typedef struct NameScope NameScope;

/* A symbol as one printed scope declares it or takes it from a module. */
struct Local {
    const Symbol *symbol;
    Name name;
    NameScope *home;
    const Unit *module; /* that it is used from */
    Name module_name;   /* what it is called there */
    Local **needs;      /* what must be declared before it */
    Local *twin;        /* another that has the same name, and whose declaration serves for both */
    NameScope *inner;   /* of a procedure: the scope of its dummies */
    bool is_heading;    /* a unit's heading declares it */
    bool is_bound;      /* an index or a statement function's dummy, with no life outside it */
    bool is_hidden;     /* from a scope that needs it, by a name that cannot change */
    bool is_ordered;
};

typedef struct {
    Name key;
    Local *value;
} NamedLocal;

/* A procedure or an ENTRY, with its result. */
typedef struct {
    Local *self;
    const Unit *code;
} Heading;

struct NameScope {
    const Unit *unit;
    NameScope *parent;
    bool is_interface;
    Heading *headings;
    Local **locals; /* once settled, in an order in which they can be declared */
    Local **outer;  /* those of enclosing scopes that this one, or one within it, refers to */
    struct {
        const Symbol *key;
        Local *value;
    } * table; /* both of these */
    struct {
        const void *key;
        NameScope *value;
    } * children;
    NamedLocal *intrinsics; /* that it calls, each with its alias if it needs one */
    NamedLocal *holders;    /* of each name; null for an intrinsic's or a module's */
    struct {
        Name key;
        int value;
    } * last_suffixes;
    int surveyed;     /* how many of its locals have been */
    Local *declaring; /* whose declaration is being surveyed */

    /* Of an outermost scope */
    NamedLocal *spellings; /* every name of the user's in it */
    const Unit **modules;
    bool is_settled;
};

typedef struct {
    struct {
        const Unit *key;
        NameScope *value;
    } * roots;
    NameScope *scope; /* the current one */
    Local **bound;    /* the indices that are in force */
    bool is_settled;
    /* A module that lets a scope call an intrinsic whose name it cannot spare. */
    Unit aliases;
} Names;

/* survey.c */

void names_enter(Names *names, const Unit *unit);
void names_enter_interface(Names *names, Local *procedure);
void names_leave(Names *names);

Local *names_local(Names *names, const Symbol *symbol);
Name names_of(Names *names, const Symbol *symbol);
Name names_of_intrinsic(Names *names, Name intrinsic);
Name names_of_dummy(Names *names, const Symbol *procedure, int position);

/* An index is in force from names_bind until `bound` is cut back by names_unbind. */
void names_bind(Names *names, const Symbol *index);
void names_unbind(Names *names, int count);

/* settle.c */

/* Returns the outermost units, each after the modules that it uses. */
const Unit **names_settle(Names *names);

/* A name like `base` that the scope does not know. */
Name names_unused(NameScope *scope, Name base);

Name names_of_module(const Unit *module);
Name names_of_common(const Common *common);
Name names_of_component(const Symbol *type, const Symbol *component);

#endif
