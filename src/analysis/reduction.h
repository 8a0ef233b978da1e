/* Recognizes statements that accumulate, and statements that keep the best value seen. */
#ifndef HPFC_ANALYSIS_REDUCTION_H
#define HPFC_ANALYSIS_REDUCTION_H

#include "analysis/nest.h"

typedef enum {
    REDUCE_NONE,
    REDUCE_SUM,
    REDUCE_PRODUCT,
    REDUCE_MAX,
    REDUCE_MIN,
    REDUCE_AND,
    REDUCE_OR,
    REDUCE_XOR,
    REDUCE_EQV,
} ReduceOperation;

/* IF (e > best) THEN; best = e; companion = ...; END IF, and its variants. */
typedef struct {
    Stmt *update; /* best = e */
    ReduceOperation operation;
    bool takes_nan;   /* its test is negated; the ranks pass over a NaN nonetheless */
    bool keeps_first; /* of equal values */
    Symbol **companions;
} Search;

bool reduction_search_of(const Stmt *stmt, Search *search);

/* The operation with which every use of the variable in the nest accumulates into it, if any. */
ReduceOperation reduction_of(const Nest *nest, const Symbol *variable);

/* Whether there is an operation, and it may accumulate in another order. With `keeps_order` it must
 * then round the same. */
bool reduction_may_reorder(ReduceOperation operation, Type type, bool keeps_order);

/* "sum", "maximum" */
const char *reduction_name(ReduceOperation operation);

bool reduction_point_uses(const Point *point, const Symbol *variable);

#endif
