/* Keeps the pools, and finds the one that an address lies in. */
#include "slices/pool.h"

#include "hpfc/slice.h"

#include <stdlib.h>

static VECTOR(Pool *) pools;

bool hpfc_rt_pool_contains(const Pool *pool, Interval span)
{
    for (int64_t b = 0; b < pool->memory.count; b++) {
        Interval own = pool->memory.at[b].along[0];
        if (own.lower <= span.lower && span.upper <= own.upper)
            return true;
    }
    return false;
}

Pool *hpfc_rt_pool_at(const void *address)
{
    for (int64_t p = 0; p < pools.count; p++) {
        int64_t place = pool_place(pools.at[p], address);
        if (hpfc_rt_pool_contains(pools.at[p], (Interval){place, place}))
            return pools.at[p];
    }
    return NULL;
}

static Pool *pool_new(void *origin, int object, bool has_values)
{
    Pool *pool = hpfc_rt_zeroed(sizeof *pool);
    Interval all = {-POOL_REACH, POOL_REACH};
    pool->origin = origin;
    pool->object = object;
    pool->home =
        (Slice){.pool = pool, .span = all, .rank = 1, .bounds = {{all}}, .element_bytes = 1};
    *VECTOR_ADD(pool->ledger) = (Entry){-FAR, has_values ? &pool->home : NULL};
    *VECTOR_ADD(pools) = pool;
    return pool;
}

void hpfc_pool(void *array, int64_t bytes, int object, int has_values)
{
    if (bytes <= 0)
        return;
    Pool *pool = NULL;
    for (int64_t p = 0; p < pools.count && !pool; p++)
        if (object ? pools.at[p]->object == object : pools.at[p]->origin == array)
            pool = pools.at[p];
    if (!pool)
        pool = pool_new(array, object, has_values);
    int64_t place = pool_place(pool, array);
    Interval span = {place, place + bytes - 1};
    if (!hpfc_rt_pool_contains(pool, span))
        hpfc_rt_boxes_unite(1, &pool->memory, &(Box){{span}});
}

static void free_answers(Slice *slice)
{
    free(slice->fresh.at);
    free(slice->sole.at);
}

void hpfc_rt_pool_drop(Pool *pool, int64_t number)
{
    Slice *slice = pool->slices.at[number];
    pool->slices.at[number] = pool->slices.at[--pool->slices.count];
    pool->slice_bytes -= slice->bytes_in_use;
    hpfc_free(&slice->array);
    free_answers(slice);
    free(slice);
}

void hpfc_pool_end(void *array)
{
    int64_t number = 0;
    while (number < pools.count && pools.at[number]->origin != array)
        number++;
    if (number == pools.count)
        return;
    Pool *pool = pools.at[number];
    pools.at[number] = pools.at[--pools.count];
    while (pool->slices.count > 0)
        hpfc_rt_pool_drop(pool, 0);
    free_answers(&pool->home);
    free(pool->memory.at);
    free(pool->slices.at);
    free(pool->ledger.at);
    free(pool);
}
