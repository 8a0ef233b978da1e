/* Prints a valid tree as free-form Fortran. */
#ifndef HPFC_EMIT_FORTRAN_H
#define HPFC_EMIT_FORTRAN_H

#include "ir/tree.h"

typedef struct {
    bool line_markers;      /* so that the back end's messages and -g name the user's lines */
    bool markers_for_flang; /* none before a continuation line, and paths in Fortran's quotes */
    bool directives;        /* print HPF directives too, so that the text parses to the same tree */
} EmitOptions;

void emit_fortran(const Program *program, EmitOptions options, FILE *out);

/* An expression on one line, for messages and comments. */
const char *emit_fortran_expr(const Expr *expr);

/* Likewise a directive, without its sentinel. `prefix` is "" or "re". */
const char *emit_fortran_mapping(const char *prefix, const Symbol *array, const Mapping *mapping);

/* Likewise the declaration of a template or of processors. */
const char *emit_fortran_arrangement(const Symbol *symbol);

#endif
