/* Growable arrays. Emptying one keeps its memory, so that planning again allocates nothing. */
#ifndef HPFC_RUNTIME_VECTOR_H
#define HPFC_RUNTIME_VECTOR_H

#include "process.h"

#include <stdbool.h>

#define VECTOR(Type)                                                                               \
    struct {                                                                                       \
        Type *at;                                                                                  \
        int64_t count, capacity;                                                                   \
    }

void *hpfc_rt_zeroed(size_t bytes) __attribute__((returns_nonnull));

void *hpfc_rt_vector_grow(void *items, int64_t *capacity, int64_t needed, size_t item_bytes)
    __attribute__((returns_nonnull));

/* Items that are new to the vector start as zero bytes; those that it had before are as it left
 * them. `at` is never null afterwards. */
#define VECTOR_RESIZE(vector, size)                                                                \
    (((vector).count = (size)) < (vector).capacity                                                 \
         ? (void)0                                                                                 \
         : (void)((vector).at = hpfc_rt_vector_grow((vector).at, &(vector).capacity,               \
                                                    (vector).count, sizeof *(vector).at)))

/* The address of a new last item. */
#define VECTOR_ADD(vector) (VECTOR_RESIZE(vector, (vector).count + 1), VECTOR_LAST(vector))
#define VECTOR_LAST(vector) (&(vector).at[(vector).count - 1])

#define VECTOR_ADD_ALL(vector, other)                                                              \
    for (int64_t item = 0; item < (other).count; item++)                                           \
    *VECTOR_ADD(vector) = (other).at[item]

/* The numbers that some outcome depends on. */
typedef VECTOR(int64_t) Values;

/* Makes `kept` hold these. False if it already did. */
bool hpfc_rt_values_change(Values *kept, const int64_t *values, int count);

#endif
