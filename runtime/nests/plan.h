/* A plan: what this rank does each time that a nest runs on the same layouts and parameters. */
#ifndef HPFC_RUNTIME_PLAN_H
#define HPFC_RUNTIME_PLAN_H

#include "arrays/backlog.h"
#include "arrays/exchange.h"
#include "arrays/handle.h"
#include "arrays/usage.h"
#include "hpfc/nest.h"
#include "nests/indices.h"

typedef VECTOR(int64_t) Words;

/* Where a window lies on this rank. Window w is port w of the plan's exchanges, and the arrays'
 * ports come after the windows'. Then come the subject of what returns can replace, and
 * those of the halos. */
typedef struct {
    int array;
    bool in_place, flows;
    bool read;            /* by any rank */
    bool written;         /* by any rank */
    bool merged;          /* a reduction in which all ranks share one box, and all get the result */
    int type, operation;  /* of a reduction, or 0 */
    int64_t offset;       /* of the view's base, in the array's store or in the buffers */
    int64_t buffer_bytes; /* 0 if it is in place */
    Box changes;          /* if it is written: the hull of that, in the store's subscripts */
    Claim claim;          /* if it is in place; without the store, which may be another each time */
    Boxes altered;        /* with the claim: the slots that it may write, more closely */
} Placement;

/* What is fetched of one array in one message, and stays in the receiver's store. */
typedef struct {
    int array;
    Channel channel;
    uint64_t signature;
} Halo;

/* What a pipeline passes on around one tile. */
typedef struct {
    Exchange before, after;
    /* See sweep.h: what this chunk sends upstream, what it gets from downstream, and how many
     * chunks' returns must be in before it runs. */
    Exchange returning, returned;
    int64_t returns_needed;
} Tile;

typedef enum {
    /* Into windows: down a tree, from the owners, and from one window to another on its array. */
    FROM_PARENT,
    TO_CHILDREN,
    FETCHES,
    RELAYS,
    /* Out of them. */
    STORES,
    REDUCTIONS,
    PHASE_COUNT,
} Phase;

/* What every run needs comes first. */
typedef struct Plan {
    Words key;
    struct Plan *successor; /* among archived plans, the one that was last needed after it */
    bool counts;
    bool quiet;                 /* nothing moves, and every window is in place or empty */
    bool is_paced, is_pipeline; /* alike on all ranks */
    unsigned busy_phases;       /* a bit for each that moves anything */
    int leader, axis_count;
    int level_axes[LEVELS];
    int64_t claimed_bytes, unpaced_bytes; /* of all claims, and of those that stand still */
    int64_t buffer_bytes;
    uint64_t sweep; /* alike on all ranks: if its tiles can make returns, its signature */
    Loads loads;
    VECTOR(Placement) windows;
    VECTOR(hpfc_view) views; /* of the windows, with the bases of the latest run */
    Boxes boxes;             /* that the kernel runs: none, one, or one for each tile */
    VECTOR(Tile) tiles;
    /* If not empty, the same iterations in the order of split.c: first so many borders, then the
     * inside. */
    Boxes split;
    int64_t early_writers;
    VECTOR(Halo) halos;
    int common_root;                            /* of a tree that reaches all ranks, or negative */
    const int64_t *index_lists[MAX_DIMENSIONS]; /* those of `indices`, as a task takes them */

    IndexList indices[MAX_DIMENSIONS];
    Exchange phases[PHASE_COUNT];
} Plan;

static inline bool plan_moves_in(const Plan *plan, Phase phase)
{
    return plan->busy_phases & 1U << phase;
}

#endif
