/* The tree that all reductions share. */
#ifndef HPFC_RUNTIME_COLLECTIVE_H
#define HPFC_RUNTIME_COLLECTIVE_H

#include <stdbool.h>
#include <stdint.h>

/* Folds what higher ranks contributed into what lower ranks did. */
typedef void Merge(void *lower, const void *higher, const void *context);

/* Collective: every rank's `data` becomes the merge of all, bit for bit the same everywhere.
 * `spare` is room for as many bytes. */
void hpfc_rt_merge_all(void *data, void *spare, int64_t bytes, Merge *merge, const void *context);

/* The same merge, in fewer messages, for rank 0 alone. */
void hpfc_rt_merge_to_first(void *data, void *spare, int64_t bytes, Merge *merge,
                            const void *context);

/* Collective: each count becomes its sum over the ranks. `spare` is room for as many. */
void hpfc_rt_sum_all(int64_t *counts, int64_t *spare, int count);

/* Collective: whether it holds on some rank. */
bool hpfc_rt_holds_anywhere(bool holds);

/* Collective: for each rank the sum of `own` over the ranks before it, and then the sum over all.
 * The caller frees the list. */
int64_t *hpfc_rt_cuts_of(int64_t own);

#endif
