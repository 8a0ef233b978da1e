/* What the passes decided and why. Warnings and reports both read this record. */
#ifndef HPFC_EXPLAIN_RECORD_H
#define HPFC_EXPLAIN_RECORD_H

#include "ir/tree.h"

typedef enum {
    DECISION_LAYOUT,    /* an array is stored in parts */
    DECISION_PARTITION, /* a loop nest is shared among the ranks */
    DECISION_EXCHANGE,  /* a nest reads or writes data of other ranks */
    DECISION_REORDER,   /* the loops of a kernel run in another order */
    DECISION_ONCE,      /* a call runs on rank 0 alone */
    DECISION_FALLBACK,  /* right but slow: the subject of -Wfallback */
} DecisionKind;

typedef struct {
    DecisionKind kind;
    Position at;
    const char *text;
} Decision;

typedef struct {
    Decision *decisions;
    struct {
        char *key;
        bool value;
    } * seen;
} Record;

/* A decision that is already there, as from another clone of a routine, is not added again. */
void record_decision(Record *record, DecisionKind kind, Position at, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Whether a fallback on this line is to be recorded as a mere decision from now on. */
void record_excuse(Record *record, Position at, bool is_excused);

/* Reports each fallback as a warning, or as an error. */
void record_report_fallbacks(const Record *record, bool as_errors);

/* Lists the decisions in source order. */
void record_print(const Record *record, FILE *out);

#endif
