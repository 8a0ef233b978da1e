/* What the parts of src/explain share while a report is made. */
#ifndef HPFC_EXPLAIN_ACCOUNT_H
#define HPFC_EXPLAIN_ACCOUNT_H

#include "explain/report.h"
#include "explain/sizes.h"
#include "explain/verdict.h"

/* What hpfc does with a loop. Where its copies or parts differ, the one listed last holds. */
typedef enum {
    RUNS_NEVER,
    RUNS_EVERYWHERE,
    RUNS_WITHIN, /* a nest or a call that the ranks share */
    RUNS_ON_OWNER,
    RUNS_IN_CHUNKS, /* of a pipeline */
    RUNS_SHARED,
    RUNS_AS_PIPELINE,
} Treatment;

/* A loop as it was written. */
typedef struct SourceLoop {
    struct SourceLoop *parent;
    int number;
    Position at;
    Name index;             /* or the word that starts the loop */
    Name *changed;          /* the arrays that it may change */
    bool has_calls;         /* of the program's own procedures */
    bool has_array_heading; /* whose loops have its position too */
    json_t *json;
    Verdict verdict;
    Treatment treatment;
    const char *how;       /* in words */
    const char *objection; /* why it, or a part of it, is not shared */
    const char *declined;  /* why no layout was chosen for it */
    bool holds_shared;
} SourceLoop;

/* A position as a key. Column 0 stands for the whole line. */
typedef struct {
    const SourceFile *file;
    int line, column;
} Spot;

static inline Spot spot_of(Position at)
{
    return (Spot){at.file, at.line, at.column};
}

struct Account {
    json_t *report;
    int ranks;
    bool shows_sets;
    Sizes *sizes;
    bool recuts;         /* the runtime lets plain blocks follow what is in use */
    Range *slice_bounds; /* that later slices take their blocks from */
    SourceLoop **loops;
    struct {
        Spot key;
        SourceLoop *value;
    } * starts, *lines; /* the loop at each position, and the innermost around each line */
    struct {
        Spot key;
        json_t *value;
    } * routines,        /* by the position of the heading */
        *work, *counted; /* the work of a nest, by its first and by its last statement */
    struct {
        const Unit *key;
        bool value;
    } * called_within; /* shared nests */
};

/* survey.c */

SourceLoop *survey_loop_at(Account *account, Position at);

/* The innermost loop that holds a statement and is not that statement; or null. */
SourceLoop *survey_loop_around(Account *account, Position at);

/* The routine's member of the report, or null for a generated one. */
json_t *survey_routine(Account *account, const Unit *unit);

/* treatment.c: adds what became of each loop to the report. */
void treatment_finish(Account *account);

#endif
