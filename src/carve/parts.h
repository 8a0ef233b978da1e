/* What the files that find pools share. */
#ifndef HPFC_CARVE_PARTS_H
#define HPFC_CARVE_PARTS_H

#include "carve/carve.h"

/* A run of an array that is passed to a dummy which could be carved. */
typedef struct {
    const Expr *actual;
    Symbol *dummy;
} Passing;

/* What the whole program does with one array. */
typedef struct {
    Symbol *symbol;
    Passing *passings;
    Symbol **givers;  /* that pass runs to it */
    bool is_swept;    /* in loops or array statements of its own procedure */
    bool is_cut;      /* it, or a dummy that gets it, passes an element as an array */
    bool is_reshaped; /* likewise, passes all of itself to a dummy of another shape or type */
    int64_t bytes;    /* as in Carving */
    bool is_elusive;  /* it is used in some way that cannot be announced */
} Habits;

typedef struct {
    Translation *translation;
    Unit **units;
    struct {
        const Symbol *key;
        Habits *value;
    } * habits; /* in the order in which they were met */
} Census;

/* census.c */
void census_take(Census *census);
Habits *census_of(Census *census, Symbol *array);

/* Whether nothing in its declaration, its procedure or its uses keeps an array from being carved.
 */
bool census_allows(Census *census, Symbol *array);

/* Whether a carved array could be a slice. */
bool census_allows_slice(Census *census, Symbol *array);

/* objects.c */

/* Arrays that lie at fixed distances from each other. */
typedef struct {
    Symbol **arrays;
    bool is_shared;     /* by COMMON or EQUIVALENCE */
    bool is_redeclared; /* some of its bytes are in arrays of several shapes */
} Object;

/* All that could be pools. */
Object *objects_of(Census *census);

/* peers.c: sets the peers of what can be a slice in these pools. */
void peers_find(Census *census, Symbol **roots);

#endif
