/* The references to arrays in some statements, with their subscripts as polynomials. */
#ifndef HPFC_ANALYSIS_SYMBOLIC_REFERENCES_H
#define HPFC_ANALYSIS_SYMBOLIC_REFERENCES_H

#include "analysis/symbolic/values.h"

/* One of the two lists of statements in a construct. */
typedef struct Enclosure {
    const struct Enclosure *outer;
    Stmt *construct;
    Values before;       /* the construct */
    const Range *ranges; /* within it */
} Enclosure;

typedef struct {
    Symbol *array;
    Expr *designator;
    Stmt *stmt;
    const Enclosure *enclosure; /* null at the top of the statements */
    const Range *ranges;
    bool reads, writes;
    /* A vector, in which any may be null. It is null unless the reference is to just one element.
     */
    Polynomial *subscripts;
} Reference;

/* In the order of the text, given what holds before the statements. */
Reference *references_in(Values values, Stmt **stmts);

/* Each array once. */
Symbol **references_arrays(const Reference *references);

Reference *references_to(const Reference *references, const Symbol *array);

/* How far a subscript moves when the index grows by 1, if that is alike in all iterations of
 * its loop. */
Polynomial references_slope(const Reference *reference, int dimension, const Symbol *index);

#endif
