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
    bool keeps_first; /* of equal values */
    Symbol **companions;
} Search;

bool reduction_search_of(const Stmt *stmt, Search *search);

/* The operation with which every use of the variable in the nest accumulates into it, if any. */
ReduceOperation reduction_of(const Nest *nest, const Symbol *variable);

/* Whether another order of accumulation may round differently. */
bool reduction_rounds(ReduceOperation operation, Type type);

/* "sum", "maximum" */
const char *reduction_name(ReduceOperation operation);

bool reduction_point_uses(const Point *point, const Symbol *variable);

#endif
