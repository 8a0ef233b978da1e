/* Decides at a procedure's entry whether it runs on slices or, as serial code, at home. */
#include "slices/pool.h"

#include "arrays/usage.h"
#include "hpfc/slice.h"

enum {
    /* Moves may cost this many times the slices' size before they are judged, and then this
     * fraction of the work. */
    FREE_MOVES = 3,
    FREE_BYTES = 1 << 20,
    WASTE_FRACTION = 8,
};

typedef struct {
    Pool *pool;
    Interval span;
    int role;
    int64_t uses, stores;
} Proposal;

static VECTOR(Proposal) proposals;

void hpfc_propose(void *array, int64_t bytes, int role, int64_t uses, int64_t stores)
{
    if (bytes <= 0)
        return;
    Pool *pool = hpfc_rt_pool_at(array);
    int64_t place = pool ? pool_place(pool, array) : 0;
    Interval span = {place, place + lesser(bytes, POOL_REACH) - 1};
    *VECTOR_ADD(proposals) = (Proposal){pool, span, role, uses, stores};
}

/* A program whose serial parts keep asking for the data does better without slices. */
static void review(Pool *pool)
{
    if (pool->is_given_up || pool->waste < FREE_MOVES * (double)pool->slice_bytes + FREE_BYTES ||
        pool->waste * WASTE_FRACTION < pool->work)
        return;
    pool->is_given_up = true;
    for (int64_t s = pool->slices.count - 1; s >= 0; s--)
        if (!slice_is_bound(pool->slices.at[s]))
            hpfc_rt_pool_evict(pool, s);
}

static bool can_be_slice(const Proposal *proposal)
{
    if (!proposal->pool)
        return false;
    review(proposal->pool);
    return !proposal->pool->is_given_up && hpfc_rt_pool_contains(proposal->pool, proposal->span);
}

static bool clash(const Proposal *left, const Proposal *right)
{
    return left->pool && left->pool == right->pool &&
           ((left->stores & right->uses) || (left->uses & right->stores)) &&
           !interval_is_empty(interval_meet(left->span, right->span));
}

bool hpfc_accepts(void)
{
    int64_t count = proposals.count, work = 0;
    proposals.count = 0;
    for (const Proposal *proposal = proposals.at; count > 0; proposal++, count--) {
        if (proposal->role != HPFC_AT_HOME && !can_be_slice(proposal))
            return false;
        if (proposal->role != HPFC_AT_HOME)
            work +=
                interval_length(proposal->span) * (proposal->role == HPFC_DWELT_ON ? DWELLING : 1);
        for (const Proposal *earlier = proposals.at; earlier < proposal; earlier++)
            if (clash(earlier, proposal))
                return false;
    }
    return work == 0 || work >= LEAST_SHARED_BYTES;
}
