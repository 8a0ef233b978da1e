/* A pool is one object of the program's memory, with the slices that stand for parts of it.
 *
 * Places in a pool are byte offsets from its origin, since addresses differ from rank to rank. All
 * else here is alike on all ranks. */
#ifndef HPFC_RUNTIME_POOL_H
#define HPFC_RUNTIME_POOL_H

#include "arrays/handle.h"

/* Past any place, and yet safe to compute with. */
#define POOL_REACH ((int64_t)1 << 56)

/* How many times over a procedure that dwells on a slice is taken to use it. */
enum { DWELLING = 32 };

typedef struct Pool Pool;
typedef VECTOR(Interval) Runs;

/* The home is a slice too: a vector of bytes without an array, whose subscripts are places. */
typedef struct Slice {
    Pool *pool;
    hpfc_array *array;
    Interval span;
    int rank;
    Box bounds;
    int64_t element_bytes;
    unsigned distributed; /* a bit for each dimension that was asked to be */
    int64_t bytes_in_use, last_bound;
    /* Answers that need not be looked up again: boxes that are up to date, and those among them of
     * which no other slice has a copy. */
    Boxes fresh, sole;
} Slice;

/* From `start` up to the next entry, `holder` has the newest values. Null stands for memory that
 * was never written, which is zero everywhere. */
typedef struct {
    int64_t start;
    Slice *holder;
} Entry;

typedef VECTOR(Entry) Ledger;

struct Pool {
    char *origin;
    int object;
    Boxes memory; /* the places that are known to be its own */
    Slice home;
    VECTOR(Slice *) slices;
    Ledger ledger;
    int64_t slice_bytes;
    double work, waste; /* in bytes: what statements used of slices, and what had to move */
    bool is_given_up;
};

/* pool.c */

/* The pool around an address, or null. */
Pool *hpfc_rt_pool_at(const void *address);

static inline int64_t pool_place(const Pool *pool, const void *address)
{
    return (int64_t)((uintptr_t)address - (uintptr_t)pool->origin);
}

bool hpfc_rt_pool_contains(const Pool *pool, Interval span);

/* Frees slice number `number`, whose values are lost. */
void hpfc_rt_pool_drop(Pool *pool, int64_t number);

/* ledger.c */

/* Gives sorted, disjoint runs to `holder`. */
void hpfc_rt_ledger_assign(Ledger *ledger, const Runs *runs, Slice *holder);

/* Adds the parts of sorted, disjoint runs that `holder` has to `found`. */
void hpfc_rt_ledger_select(const Ledger *ledger, const Runs *runs, const Slice *holder,
                           Runs *found);

/* places.c: between a slice's subscripts and places in its pool */

int64_t hpfc_rt_slice_place(const Slice *slice, const int64_t *subscripts);

/* Finds the element around a place, and returns the place's distance from its start. */
int64_t hpfc_rt_slice_locate(const Slice *slice, int64_t place, int64_t *subscripts);

/* From the first to the last byte of a box. */
Interval hpfc_rt_slice_span(const Slice *slice, const Box *box);

/* A box around the slice's elements within a span. False if it has none. */
bool hpfc_rt_slice_hull(const Slice *slice, Interval span, Box *hull);

/* Makes `runs` those of a box, in order. */
void hpfc_rt_slice_runs(const Slice *slice, const Box *box, Runs *runs);

/* move.c */

/* Collective: copies sorted runs that lie within both slices. */
void hpfc_rt_slice_move(Slice *to, Slice *from, const Runs *runs);

/* coherence.c */

/* Collective: sends home what only this slice has, and frees it. It must have no other handles. */
void hpfc_rt_pool_evict(Pool *pool, int64_t number);

static inline bool slice_is_bound(const Slice *slice)
{
    return slice->array->store->users > 1;
}

#endif
