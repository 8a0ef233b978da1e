/* How far a procedure reaches into an array that it is given. */
#ifndef HPFC_NORMALIZE_REACH_H
#define HPFC_NORMALIZE_REACH_H

#include "ir/tree.h"

typedef struct {
    const Program *program;
    struct {
        const Symbol *key;
        Expr *value;
    } * uppers; /* of assumed sizes, in their procedures' terms; null where there is no telling */
} Reaches;

/* The greatest subscript in a dimension of a dummy, in its procedure's terms; or null. */
const Expr *reach_upper(Reaches *reaches, const Symbol *dummy, int dimension);

/* The greatest subscript less the least, in a dimension of a dummy, in the caller's terms; or null.
 * For an assumed size, it is found from the subscripts that the procedure uses. */
Expr *reach_span(Reaches *reaches, const Expr *call, const Symbol *dummy, int dimension);

#endif
