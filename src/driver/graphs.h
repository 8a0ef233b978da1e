/* The dependence graphs in the report of `hpfc explain`. */
#ifndef HPFC_DRIVER_GRAPHS_H
#define HPFC_DRIVER_GRAPHS_H

#include "driver/options.h"
#include "explain/report.h"

/* Adds the graph that --graph asks for and, for a page, small ones of other nests. With --trace it
 * runs the program. False after errors. */
bool graphs_add(const Translation *translated, const Options *options);

/* Prints the summary of the graph that was asked for, if any. */
void graphs_print(const json_t *report, FILE *out);

#endif
