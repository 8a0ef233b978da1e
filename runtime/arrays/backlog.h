/* Work that this rank has put off, so that it can run several nests over one tile of the arrays
 * while that is in the cache.
 *
 * Messages are never put off. Whatever needs elements, be it a message or a statement, first
 * settles them, which runs just the iterations that they depend on. So each rank decides alone, and
 * the time steps of a stencil fall into split tiles: wedges at the edges now, the middle later. */
#ifndef HPFC_RUNTIME_BACKLOG_H
#define HPFC_RUNTIME_BACKLOG_H

#include "arrays/store.h"
#include "hpfc/nest.h"

/* Tiles cut the stores' tiled dimension, level 0, and the one before it. */
enum { LEVELS = 2, INDIVISIBLE = -1 };

/* What a task touches of a store. At a level where it moves, index x of the task's axis touches the
 * slots from stride * x + least to stride * x + greatest. */
typedef struct {
    Store *store;
    bool writes;
    bool is_dense;   /* its window takes in every one of the slots */
    bool overwrites; /* all of them, and reads none */
    Box slots;
    struct {
        int64_t stride; /* 0 if it does not move */
        int64_t least, greatest;
    } paces[LEVELS];
} Claim;

static inline bool claim_moves(const Claim *claim, int level)
{
    return claim->paces[level].stride != 0;
}

/* What hpfc_batch has said of a task, whose one claim is then on the matrix. */
typedef struct {
    bool are_known;
    hpfc_task *batch;
    int axis, count;
    int64_t fixed[HPFC_MOST_ROWS]; /* subscripts at first, and slots in a task */
    int64_t shift, column_shift;   /* from the one to the other */
    char *memory;                  /* that the store had then */
} TaskRows;

typedef struct {
    hpfc_task *run;
    const char *place;

    int axes[LEVELS]; /* along which it may be cut, and the parts run in any order */
    double weight;    /* the bytes that it touches */
    Box pending;
    Interval ahead; /* along the axis of level 0: indices within `pending` that have run */
    bool is_done;
    TaskRows rows;
    VECTOR(Claim) claims;
    VECTOR(hpfc_view) views;
    int64_t *integers;
    double *reals;
    VECTOR(int64_t) kept_integers, indices;
    VECTOR(double) kept_reals;
    const int64_t *axis_indices[MAX_DIMENSIONS];
    Memory buffers; /* given back when it is done */

    /* While the backlog is worked off: */
    int64_t cut;
    Box later;
    bool has_later;
} Task;

/* A task to fill, which may be an old one, and then to file. */
Task *hpfc_rt_backlog_claim(void);
void hpfc_rt_backlog_file(Task *task);

/* Runs the iterations of a box that have not run ahead. */
void hpfc_rt_task_run(Task *task, const Box *part);

bool hpfc_rt_backlog_is_empty(void);

/* Runs the newest task, and all that are connected with it by the stores that they touch. */
void hpfc_rt_backlog_settle_newest(void);

/* Goes with handing over the memory. */
void hpfc_rt_backlog_hand_claims(Store *to, Store *from);

/* Runs what must come before these slots are read, or written. */
void hpfc_rt_backlog_settle(Store *store, const Box *slots, bool writing);

/* The same for the elements from one byte offset to another, as the corners of a box, whose debts
 * it pays first. */
void hpfc_rt_backlog_settle_bytes(Store *store, Interval offsets, bool writing);

/* The bytes that a tile should fit in: the second-level cache, or HPFC_CACHE. */
int64_t hpfc_rt_cache_bytes(void);

#endif
