/* The loops that run through the dimensions of an array expression. A loop here is a STMT_DO
 * without a body, and a vector of them starts with the outermost. */
#ifndef HPFC_NORMALIZE_ARRAY_AXIS_H
#define HPFC_NORMALIZE_ARRAY_AXIS_H

#include "normalize/array/rewriter.h"

typedef struct {
    Stmt *loop;     /* null where the position is no longer a loop's own */
    Expr *position; /* from 0 */
    Expr *extent;
} Axis;

/* An axis for each dimension. Its index is the leading operand's subscript where that keeps other
 * subscripts affine. Dense axes all have a step of 1. */
Axis *axes_over(Rewriter *rewriter, Expr *array, bool are_dense);

/* Axes whose indices count from 1. */
Axis *axes_of_extents(Rewriter *rewriter, Expr **extents);

/* The axis of one dimension, whose index is named as that of dimension `named_as`. */
Axis axis_along(Rewriter *rewriter, Expr *array, int dimension, int named_as);

Axis *axes_without(const Axis *axes, int dimension);

/* The loop's step, or 0 if it is not a constant. */
int64_t loop_step(const Stmt *loop);

/* Copies of the loops around `body`. */
Stmt **loops_around(Stmt *const *loops, Stmt **body);

/* The least or greatest value of `expr` in the loops, as an invariant. Null if it is not known. */
Expr *loops_extreme(Rewriter *rewriter, Stmt *const *loops, Expr *expr, bool is_greatest);

/* Interchanges perfectly nested loops, in any order of which the nest must be right, so that the
 * inner ones follow the first subscripts of what it stores. */
void loops_order(Stmt **nest);

/* Gives the axes the extents that are constant in an operand of `value`, which conforms to them. */
void axes_conform(Axis *axes, const Expr *value);

#endif
