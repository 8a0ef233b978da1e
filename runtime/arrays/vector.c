/* The slow path of growable arrays. */
#include "arrays/vector.h"

#include <assert.h>
#include <string.h>

void *hpfc_rt_zeroed(size_t bytes)
{
    return memset(hpfc_rt_resize(NULL, bytes), 0, bytes);
}

void *hpfc_rt_vector_grow(void *items, int64_t *capacity, int64_t needed, size_t item_bytes)
{
    size_t before = (size_t)*capacity;
    size_t after = (size_t)(needed + needed / 2 + 1);
    char *grown = hpfc_rt_resize(items, after * item_bytes);
    memset(grown + before * item_bytes, 0, (after - before) * item_bytes);
    *capacity = (int64_t)after;
    return grown;
}

bool hpfc_rt_values_change(Values *kept, const int64_t *values, int count)
{
    size_t bytes = (size_t)count * sizeof *values;
    if (kept->at && kept->count == count && memcmp(kept->at, values, bytes) == 0)
        return false;
    VECTOR_RESIZE(*kept, count);
    assert(kept->at);
    memcpy(kept->at, values, bytes);
    return true;
}
