/* The forms of array expressions, and their extents as arithmetic on the bounds of whole arrays.
 * Dimensions count from 0. */
#ifndef HPFC_NORMALIZE_ARRAY_SHAPE_H
#define HPFC_NORMALIZE_ARRAY_SHAPE_H

#include "normalize/array/rewriter.h"

/* How an element of an array expression follows from elements of its operands. */
typedef enum {
    FORM_SCALAR,
    FORM_DESIGNATOR,
    FORM_ELEMENTAL, /* operators, parentheses and elemental procedures */
    FORM_SHIFT,
    FORM_TRANSPOSE,
    FORM_SPREAD,
    FORM_CONSTRUCTOR,
    FORM_OPAQUE, /* it does not: the value has to be computed as a whole */
} Form;

Form shape_form(const Expr *expr);

/* The DIM of an intrinsic: `absent` if there is none, or SHAPE_RUN_TIME. */
enum { SHAPE_ALL = -1, SHAPE_RUN_TIME = -2 };
int shape_dimension(const Expr *call, int absent);

/* Whether it is an array whose elements come, one by one, from those of a mapped array. */
bool shape_is_mapped(const Expr *expr);

/* The part of an array designator that gives it its rank: a section or a whole array. */
Expr *shape_ranked_part(Expr *designator);

/* Whether it is an array with bounds of its own. */
bool shape_is_whole(const Expr *expr);

/* The subscripts that one dimension runs through in the operand that leads the expression. */
typedef struct {
    Expr *first, *last, *stride;
    Expr *extent; /* may be negative for none */
} Span;

Span shape_span(Rewriter *rewriter, Expr *array, int dimension);

Span shape_from_one(Expr *extent);

/* A triplet, or all if it is null, in one dimension of a whole array. */
Span shape_triplet(Rewriter *rewriter, Expr *whole, int dimension, const Expr *triplet);

/* The extent, but never negative. */
Expr *shape_size(Rewriter *rewriter, Expr *array, int dimension);

/* How many elements an item of a constructor gives: a scalar, a vector, or an implied DO of one
 * scalar. */
Expr *shape_item_size(Rewriter *rewriter, Expr *item);

/* The step of an implied DO, or of a FORALL index. */
Expr *shape_step(const Expr *implied_do);

#endif
