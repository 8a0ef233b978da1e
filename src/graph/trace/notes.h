/* Notes: the statements that tell the runtime's tracer about one site. */
#ifndef HPFC_GRAPH_TRACE_NOTES_H
#define HPFC_GRAPH_TRACE_NOTES_H

#include "graph/graph.h"

typedef struct {
    Program *program;
    Graph *graph;
    /* For each dummy of a callee, a local variable that says which variable it is part of. */
    struct {
        const Symbol *key;
        Symbol *value;
    } * origins;
} Tracer;

/* The notes of the site with this number. `around` lists the FORALLs that its statement lies in. */
Stmt **notes_of_site(Tracer *tracer, int number, Stmt **around);

/* Sets the origin of a dummy. */
Stmt *notes_of_dummy(Tracer *tracer, Symbol *dummy);

#endif
