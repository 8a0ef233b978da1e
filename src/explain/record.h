/* What the passes decided and why. Warnings and reports both read this record. */
#ifndef HPFC_EXPLAIN_RECORD_H
#define HPFC_EXPLAIN_RECORD_H

#include "ir/tree.h"

typedef enum {
    DECISION_LAYOUT,     /* an array is stored in parts */
    DECISION_PARTITION,  /* a loop nest is shared among the ranks */
    DECISION_EXCHANGE,   /* a nest reads or writes data of other ranks */
    DECISION_COLLECTIVE, /* all ranks get a value */
    DECISION_REORDER,    /* the loops of a kernel run in another order */
    DECISION_ONCE,       /* a call runs on rank 0 alone */
    DECISION_FALLBACK,   /* right but slow: the subject of -Wfallback */
} DecisionKind;

typedef struct {
    DecisionKind kind;
    Position at;
    const char *text;
    struct json_t *details; /* more members for its entry in a report */
} Decision;

typedef struct Account Account; /* explain/account.h */

typedef struct {
    Account *account; /* null unless a report is wanted */
    Decision *decisions;
    struct {
        char *key;
        bool value;
    } * seen;
} Record;

/* A decision that is already there, as from another clone of a routine, is not added again.
 * Returns its details, to be filled in; or null if it is not added or no report is wanted. */
struct json_t *record_decision(Record *record, DecisionKind kind, Position at, const char *format,
                               ...) __attribute__((format(printf, 4, 5)));

/* Whether a fallback on this line is to be recorded as a mere decision from now on. */
void record_excuse(Record *record, Position at, bool is_excused);

/* Reports each fallback as a warning, or as an error. */
void record_report_fallbacks(const Record *record, bool as_errors);

Decision *record_in_source_order(const Record *record);

const char *record_kind_name(DecisionKind kind);

#endif
