/* The traced graph: what a run of the instrumented serial program did. */
#ifndef HPFC_GRAPH_TRACE_TRACE_H
#define HPFC_GRAPH_TRACE_TRACE_H

#include "graph/graph.h"

/* Makes the program write the trace of the graph's nest to `path`, for the first run of the nest in
 * which the graph's parameters have their values. Sets the graph's problem if it cannot. */
void trace_instrument(Program *program, Graph *graph, const char *path);

/* Fills in the points and arrows from the contents of that file, or else the problem. */
void trace_read(Graph *graph, const char *records, size_t bytes);

#endif
