/* A graph as a member of the report, whose schema is in docs/graph.md. */
#ifndef HPFC_GRAPH_DESCRIBE_H
#define HPFC_GRAPH_DESCRIBE_H

#include "explain/report.h"
#include "graph/graph.h"

/* The bands within the graph's nest. Ask before the nest is instrumented. */
json_t *describe_bands(const Translation *translation, const Graph *graph);

/* Equal graphs are described alike, in whatever order their arrows were found. */
json_t *describe_graph(json_t *report, const Graph *graph, json_t *bands);

/* Gives the loops of a described graph their dealings to the ranks, from a report on the program.
 */
void describe_dealings(json_t *graph, const json_t *report);

/* For the text report: the region, and the distances of each kind on each variable. */
json_t *describe_summary(const Graph *graph);

#endif
