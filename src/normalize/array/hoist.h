/* Takes out of an expression all that needs a mapped array as a whole: reductions, inquiries about
 * sections, arguments that are array expressions, and calls with mapped results. */
#ifndef HPFC_NORMALIZE_ARRAY_HOIST_H
#define HPFC_NORMALIZE_ARRAY_HOIST_H

#include "normalize/array/rewriter.h"

/* Whether the node is a mapped array, or a call of a function that returns one. */
bool hoist_is_concerned(const Expr *expr);

/* In the result, mapped arrays are used element by element, or are arguments. Null gives null. */
Expr *hoist_expr(Rewriter *rewriter, Expr *expr);

/* The node with its operands hoisted. */
Expr *hoist_operands(Rewriter *rewriter, Expr *expr);

/* For an actual argument or an output item: a mapped value becomes an array or a section. */
Expr *hoist_argument(Rewriter *rewriter, Expr *expr);

#endif
