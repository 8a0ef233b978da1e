/* The words in which options name loops, values, regions and matrices. Each function reports what
 * is wrong with its text. */
#ifndef HPFC_GRAPH_REQUEST_H
#define HPFC_GRAPH_REQUEST_H

#include "graph/matrix.h"
#include "ir/tree.h"

typedef struct {
    Unit *unit;
    Stmt *loop; /* null after an error */
} ChosenLoop;

/* The outermost DO or DO WHILE at "[FILE:]LINE". The file may lack its directories. */
ChosenLoop request_loop(const Program *program, const char *place, const char *option);

typedef struct {
    const char *place;
    Matrix matrix; /* null after an error */
} Reordering;

/* "[FILE:]LINE:1,1/0,1" */
Reordering request_reordering(const char *text);

typedef struct {
    Name name; /* in lower case, and without blanks */
    int64_t low, high;
} NamedRange;

/* Adds those of "i=1:10,j=4" or, without `has_ranges`, of "n=10,size(a,1)=4". */
void request_ranges(const char *text, bool has_ranges, const char *option, NamedRange **ranges);

#endif
