/* The steps that give linearized arrays their dimensions.
 *
 * A vector whose subscripts have the form i + (j-1)*n is passed to a dummy a(n, *). That is right
 * for any n for which each i lies from 1 to n, so the strides may be guesses, and a test at run
 * time stands in for what cannot be proved. */
#ifndef HPFC_NORMALIZE_RECOVER_SHAPES_SHAPES_H
#define HPFC_NORMALIZE_RECOVER_SHAPES_SHAPES_H

#include "analysis/flow.h"
#include "analysis/labels.h"
#include "analysis/symbolic/references.h"
#include "translate.h"

/* A map from an array to the strides of its dimensions but the first, in rising order. */
typedef struct {
    const Symbol *key;
    Polynomial *value;
} Strides;

/* A stretch of an array, as the statements of a region see it. */
typedef struct {
    Symbol *array;
    Polynomial start; /* the subscript of its first element */
    Polynomial *strides;
    Reference *references; /* with the view's subscripts, from 0 */
    Polynomial *lasts;     /* the last dimension reaches to the greatest of these */
    Polynomial *extents;   /* of the other dimensions */
    Symbol *dummy;
} View;

typedef struct {
    Unit *unit;
    Flow *flow;
    Mentions *mentions;
    Changes changes;
    Polynomial *rows; /* the upper bounds of its loops along rows */
    Symbol **sizes;   /* the variables that its loops run over, or up to */
} Procedure;

/* Some statements that follow one another. */
typedef struct {
    const Program *program;
    const Procedure *procedure;
    Values values; /* before them */
    Stmt **stmts;  /* a copy, which may be changed */
    Changes changes;
    Reference *references;
    View *views;
    /* The copy may stand for the original if these are at least 0, and those hold. */
    Polynomial *margins;
    Expr **conditions;
    Stmt **preamble; /* sets the variables that were made for those */
    int number;      /* among the program's regions */
} Region;

/* aliases.c: makes one dummy of those that every call gives the same array. */
void aliases_merge(Translation *translation, Unit **units);

/* strides.c */

/* Whether it is a vector of plain numbers that no directive maps. */
bool strides_may_have(const Symbol *array);

/* What the references to one vector suggest. */
Polynomial *strides_infer(const Reference *references);

/* Cuts a distance from the start of an array into one for each dimension. */
Polynomial *strides_divide(const Polynomial *strides, const Range *ranges, Polynomial distance);

/* Whether a row plainly reaches outside 0 to stride - 1, for arrays of any size. */
bool strides_overflow(const Range *ranges, Polynomial row, Polynomial stride);

/* hints.c: gives strides to arrays that are passed to, or share COMMON with, some that have. */
void hints_spread(Unit **units, Strides **strides);

/* guard.c */

/* A new variable that the preamble sets to a quotient, which is asked to leave no remainder. */
Polynomial guard_quotient(Region *region, Polynomial dividend, Polynomial divisor);

/* Asks that an integer which is at least this be at least 0. False if it cannot be. */
bool guard_require(Region *region, Polynomial least);

/* Likewise of a value that depends on the indices of loops in the region. */
bool guard_require_everywhere(Region *region, const Range *ranges, Polynomial value);

/* Asks that one of the two be at least 0. */
bool guard_require_either(Region *region, Polynomial left, Polynomial right);

/* Takes the short ranges out of the copy: max(2, n - 1) becomes n - 1. */
void guard_assume_sizes(Region *region);

/* Null if nothing is asked. */
Expr *guard_condition(const Region *region);

/* flat.c */

/* Makes the copy's loops that step by a variable step by 1. Returns whether there are any. */
bool flat_count_steps(Region *region);

/* Splits the copy's loops that run over several dimensions. Returns whether there are any.
 */
bool flat_split_loops(Region *region, Strides *strides);

/* views.c */

/* Adds views for all references to the array, or else changes nothing. */
bool views_add(Region *region, Symbol *array, Polynomial *strides);

/* The upper bound that suffices in the last dimension of an array that is not viewed, or null. */
Expr *views_reach(const Region *region, const Symbol *array);

Bounds *views_bounds(const Region *region, const View *view);

/* extract.c */

/* Whether statements would mean the same in a subroutine of its own. */
bool extract_is_possible(const Procedure *procedure, Stmt **stmts);

/* Makes a subroutine of the copy, and returns its call. `last` ends the original. */
Stmt *extract_region(Program *program, Region *region, const Stmt *last);

#endif
