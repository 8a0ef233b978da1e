/* What the files that turn components into handles share. */
#ifndef HPFC_MAPPING_COMPONENTS_PARTS_H
#define HPFC_MAPPING_COMPONENTS_PARTS_H

#include "ir/directive.h"
#include "translate.h"

/* An array component, or a pointer variable, that is to hold a handle. */
typedef struct Holder {
    Symbol *symbol;
    Symbol declared;     /* as it was before that */
    struct Holder *kin;  /* towards the first of those that exchange arrays with it; or null */
    Mapping *mapping;    /* of the first: for those that have no directive */
    const char *problem; /* of the first: why they all stay whole */
} Holder;

static inline bool holder_has_fixed_shape(const Holder *holder)
{
    return holder->declared.dimensions[0].upper;
}

typedef struct {
    Translation *translation;
    Program *program;
    Holder **holders;
    struct {
        const Symbol *key;
        Holder *value;
    } * by_symbol;
} Components;

/* survey.c: finds the holders, and leaves out those that must stay whole. */
void survey_holders(Components *components, Unit **units);

/* The holder that a symbol is, or null. */
Holder *survey_holder(Components *components, const Symbol *symbol);

/* The holder whose whole array the expression is, or null. */
Holder *survey_holder_of(Components *components, const Expr *expr);

Holder *survey_first_kin(Holder *holder);

/* The holders within a structure of this type: only those whose arrays end with it, or all. */
Holder **survey_holders_in(Components *components, Type type, bool only_owners);

/* objections.c: gives a problem to the holders that a unit uses in ways that handles cannot serve.
 */
void objections_to_holders(Components *components, Unit *unit);

/* lifetimes.c: copies and ends the arrays of structures where those are assigned or end. */
void lifetimes_follow(Components *components, Unit *unit);

/* aliases.c */

/* The mapped array through which a procedure uses the holder at the end of `path`. */
typedef struct Alias {
    Holder *holder;
    Expr *path;
    Symbol *array;
    struct Alias *target; /* that it is aligned with, in the same structure */
} Alias;

typedef struct {
    Components *components;
    Program *program;
    Unit *unit;
    Alias **aliases;
} Binder;

void aliases_introduce(Components *components, Unit *unit);

/* The alias whose whole array the expression is, or null. */
Alias *aliases_named(const Binder *binder, const Expr *expr);

/* The handle of such an array; for NULL() or no expression, the null handle. */
Expr *aliases_handle(const Binder *binder, const Expr *array);

/* bindings.c: the statements, with their aliases bound. */
Stmt **bindings_add(Binder *binder, Stmt **stmts);

/* overlaps.c */

/* Those of the statement's aliases that may be one array while it changes them. */
Alias **overlaps_suspects(Stmt *stmt, Alias **aliases);

/* The statement, with a slow version for when some of them are. */
Stmt *overlaps_guard(Program *program, Unit *unit, Stmt *stmt, Alias **suspects);

#endif
