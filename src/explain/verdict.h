/* What a loop of the source is, by its own dependences: whatever the layouts are, and whatever hpfc
 * makes of it. */
#ifndef HPFC_EXPLAIN_VERDICT_H
#define HPFC_EXPLAIN_VERDICT_H

#include "analysis/flow.h"
#include "analysis/reduction.h"
#include "poly/carried.h"

typedef enum { LOOP_PARALLEL, LOOP_REDUCTION, LOOP_PIPELINED, LOOP_SERIAL } LoopKind;

typedef enum {
    CAUSE_RECURRENCE, /* an element passes between iterations */
    CAUSE_STATE,      /* likewise, and the loop's index is not in the subscripts */
    CAUSE_SCRATCH,    /* likewise, but an iteration stores some of the array before it reads */
    CAUSE_SCALAR,
    CAUSE_COUNTER,     /* a scalar that grows by an invariant amount */
    CAUSE_RUNNING_SUM, /* one that grows by other amounts */
    /* The rest are doubts, which a closer look may dispel. */
    CAUSE_SOMETIMES_SET, /* a scalar */
    CAUSE_SUBSCRIPT,     /* one that is not affine */
    CAUSE_ARGUMENT,      /* a callee may touch any of it */
    CAUSE_CALL,
    CAUSE_IO,
    CAUSE_EXIT,
    CAUSE_WHILE,
    CAUSE_SIZE, /* too much to analyze */
    CAUSE_OTHER,
} Cause;

/* One end of a dependence. */
typedef struct {
    const Expr *reference; /* null where the statement itself is in the way */
    Position statement;
} End;

typedef struct {
    Cause cause;
    const Symbol *variable; /* null if it is no dependence: there are then a text and a sink */
    End source, sink;
    bool is_output; /* both ends write */
    ValueFlow flow;
    const Loop *loop; /* the innermost around both ends */
    const char *text;
} Blocker;

typedef struct {
    const Symbol *variable;
    ReduceOperation operation;
} Accumulator;

typedef struct {
    LoopKind kind;
    Blocker *blockers;
    Symbol **privates;
    Symbol **last_values; /* those of the private scalars that are read after the loop */
    Symbol **copied;      /* arrays whose old values are read, and overwritten later */
    Accumulator *accumulators;
    const Stmt **swaps;  /* the inner loops that it may change places with */
    const Stmt *partner; /* the inner loop of a pipeline */
    bool holds_parallel; /* its first inner loop is parallel */
    bool is_asserted;    /* INDEPENDENT dispelled a doubt */
} Verdict;

/* An outermost loop. Within it, more is known of the values that an inner loop starts from. */
typedef struct {
    const Program *program;
    Flow *flow; /* through the procedure */
    const Nest *nest;
    Poly *poly;
} Setting;

/* `inner` is the verdict on the first loop within it, or null. */
Verdict verdict_of(const Setting *setting, Stmt *loop, const Verdict *inner);

/* The reference's own line, which may be a continuation of its statement. */
Position verdict_position(End end);

bool verdict_is_doubt(Cause cause);

/* verdict/wording.c */

const char *wording_of_blocker(const Blocker *blocker);

/* What would remove the blocker of a loop with this verdict. */
const char *wording_of_remedy(const Blocker *blocker, const Verdict *verdict);

#endif
