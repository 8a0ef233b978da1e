/* The iteration-space dependence graph of one loop nest, within a region.
 *
 * Its points are iterations, and its arrows are the value-based dependences between different
 * ones. Loops with the same DO variable lie on the same axis. static.c finds the arrows with isl,
 * and trace/ by running the program. */
#ifndef HPFC_GRAPH_GRAPH_H
#define HPFC_GRAPH_GRAPH_H

#include "explain/sizes.h"
#include "graph/request.h"
#include "hpfc/trace.h"
#include "poly/exact.h"

enum { MOST_AXES = HPFC_TRACE_AXES, IN_CALLEE = -1 };

/* What a size is taken to be if neither the user nor the program says: all of it can be drawn. */
enum { GRAPH_USUAL_SIZE = 10 };

typedef struct {
    Stmt *stmt;
    int parent, axis; /* the parent is -1 for the nest's own loop */
} GraphLoop;

/* A reference in the nest, or in a procedure that it calls. */
typedef struct {
    Reference reference;
    const char *pattern; /* with a blank for each subscript: "g%u(#, #)" */
    Unit *unit;
    int loop;       /* the innermost around it, or IN_CALLEE */
    bool is_passed; /* to a procedure whose own references are sites */
} Site;

typedef hpfc_trace_iteration Iteration;

/* Of all that an iteration touches, the element that best says where it belongs. */
typedef struct {
    Iteration key;
    int site; /* -1 before any */
    int64_t element[MAX_RANK];
} GraphPoint;

/* Where one pair of references shares many elements, this has the first. */
typedef struct {
    hpfc_trace_link key; /* its iterations are positions among the points */
    int64_t element[MAX_RANK];
} Arrow;

typedef struct {
    const Program *program;
    Unit *unit;
    Stmt *root;
    Symbol **written;
    GraphLoop *loops;
    int depth;
    Span *axes;
    Parameter *parameters;
    Sizes *sizes; /* for the parameters that are not given */
    Site *sites;  /* statement by statement, reads first */
    Name *variables;
    GraphPoint *points; /* a map */
    Arrow *arrows;      /* a map */
    int most_arrows;
    bool is_traced;
    const char **notes;  /* where the graph is less than exact */
    const char *problem; /* why there is none */
} Graph;

/* A graph with just its loops and axes. The effects of procedures must be known.
 * Axes that `region` does not name get a few values, or somewhat more if `is_wide`. */
Graph *graph_new(const Program *program, ChosenLoop chosen, const NamedRange *region, bool is_wide);

/* The position of an iteration among the points, and of a name among the variables. Each is added
 * if it is new. */
int graph_point(Graph *graph, const Iteration *iteration);
int graph_variable(Graph *graph, Name name);

/* Adds an arrow, or a touch. False once there are too many. */
bool graph_link(Graph *graph, hpfc_trace_link link, const int64_t *element);

/* A loop's integer index. Without one, it is drawn over the count of its iterations. */
Symbol *graph_loop_index(const Stmt *loop);

/* The loop on this axis that is around the statements of `loop`, or -1. */
int graph_loop_on_axis(const Graph *graph, int loop, int axis);

/* Adds the note unless it is there. */
void graph_note(Graph *graph, const char *note);

/* sites.c */

/* Adds the sites of the nest, and of the procedures that it may call, which are returned. */
Unit **graph_find_sites(Graph *graph);

/* static.c */

/* Fills in the points and arrows, or else the problem. */
void graph_solve(Graph *graph, unsigned long operations);

#endif
