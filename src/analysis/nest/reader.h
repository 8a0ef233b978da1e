/* The state in which a nest is read, in program order. */
#ifndef HPFC_ANALYSIS_NEST_READER_H
#define HPFC_ANALYSIS_NEST_READER_H

#include "analysis/nest.h"

typedef struct {
    const Program *program;
    Nest *nest;
    Loop *loop;
    Stmt **constructs;
    const Branch *branch;
    int order;
    Expr **timed_calls;
} Reader;

/* The least and the greatest that an integer may be. Each only rises or only falls with the index
 * of `loop`, if there is one. */
typedef struct Envelope {
    const Loop *loop;
    Expr *ends[2];
} Envelope;

/* envelope.c: null if none is known. */
const Envelope *reader_envelope(Reader *reader, const Expr *expr);

/* accesses.c */
Access *reader_access(Reader *reader, const Point *point, Expr *designator, unsigned flags);
void reader_accesses(Reader *reader, Point *point);

/* objections.c */

/* Notes the first reason why the nest cannot run apart from its procedure. */
void reader_object(Reader *reader, const Stmt *stmt, const char *what);

/* These two follow the reading. */
void reader_find_timers(Reader *reader);
void reader_find_probed(Reader *reader);
void reader_check_point(Reader *reader, Point *point);

#endif
