/* Lays out free-form statements: indentation, labels, continuation lines and line markers. */
#ifndef HPFC_EMIT_WRITER_H
#define HPFC_EMIT_WRITER_H

#include "support/diagnostic.h"
#include "support/pool.h"

/* A blank at which the statement may be continued. */
typedef struct {
    int offset;
    int cost; /* lower is better */
} Gap;

typedef struct {
    FILE *out; /* null to write nothing */
    bool has_markers, markers_for_flang;
    int level;
    Position at; /* where the current statement comes from */

    char *text; /* the current statement, a vector */
    Gap *gaps;
    int depth; /* of parentheses */
    int label;
    const char *sentinel; /* of a directive */
    Position assumed;     /* what the back end takes the next line to be */
} Writer;

void writer_put(Writer *writer, const char *text);
void writer_put_characters(Writer *writer, const char *text, size_t length);
void writer_put_integer(Writer *writer, int64_t value);

/* Text that opens or closes a parenthesis. */
void writer_open(Writer *writer, const char *text);
void writer_close(Writer *writer, const char *text);

/* A gap before an operator of this precedence; 0 for the best kind. */
void writer_gap(Writer *writer, int precedence);
void writer_comma(Writer *writer);

/* Keeps the last position where `at` is unknown. */
void writer_locate(Writer *writer, Position at);

void writer_begin_directive(Writer *writer, const char *text);
void writer_end(Writer *writer);

/* Whole lines */
void writer_line(Writer *writer, const char *text);
void writer_comment(Writer *writer, const char *text);
void writer_blank_line(Writer *writer);

#endif
