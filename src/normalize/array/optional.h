/* An optional dummy may be passed on to an intrinsic or an elemental procedure, whose code then
 * depends on whether it is there. The statement is written once without it, and once with it in a
 * form that is sure to be present. */
#ifndef HPFC_NORMALIZE_ARRAY_OPTIONAL_H
#define HPFC_NORMALIZE_ARRAY_OPTIONAL_H

#include "normalize/array/rewriter.h"

bool optional_is_passed_in(Expr *expr);

/* Emits both cases of such a statement, and returns whether they replace it. One with a body stays,
 * and what is emitted computes the values in its heading. */
bool optional_split(Rewriter *rewriter, Stmt *stmt);

#endif
