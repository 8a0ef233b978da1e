/* A band is some loops of which each holds just the next. A matrix puts its iterations in a new
 * order: the new indices are the matrix times the counters of poly/band.h. */
#ifndef HPFC_GRAPH_BAND_H
#define HPFC_GRAPH_BAND_H

#include "analysis/flow.h"
#include "graph/matrix.h"
#include "poly/band.h"
#include "translate.h"

typedef struct {
    const Translation *translation;
    Flow *flow; /* of its procedure */
    Nest *nest; /* its loops are the first `depth` of the nest's */
    int depth;
    const char *objection; /* why no matrix can be applied */
    Symbol **set_aside;    /* private variables and reductions, whose dependences bind no order */
    Poly *poly;
    Distances *distances;
} Band;

/* The number of DO loops, from this statement inward, of which each holds just the next. */
int band_depth(const Stmt *stmt);

/* The band of `depth` loops at `root`. The effects of procedures must be known. */
Band *band_open(const Translation *translation, Flow *flow, Stmt *root, int depth);

/* The deepest band of two or more loops at `root` that has no objection and is quick to judge, or
 * null. */
Band *band_open_deepest(const Translation *translation, Flow *flow, Stmt *root);

void band_close(Band *band);

/* The DO variable of one of its loops. */
Symbol *band_index(const Band *band, int depth);

/* The dependence that the new order would reverse, in words; or null if the order is legal. */
const char *band_broken_dependence(Band *band, Matrix matrix);

/* Whether a loop of the new order carries no dependence. */
bool band_is_parallel(Band *band, Matrix matrix, int depth);

/* Statements that run the band in the new order, or null if their bounds are past isl's budget. */
Stmt **band_reorder(Band *band, Unit *unit, Matrix matrix);

/* Where no loop of the band is parallel as written, a legal matrix that makes one so; or null. */
Matrix band_suggest(Band *band);

#endif
