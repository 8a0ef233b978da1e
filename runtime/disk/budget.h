/* How HPFC_MEMORY is spent: half on the frames of scratch files, and half on a nest's buffers. */
#ifndef HPFC_RUNTIME_BUDGET_H
#define HPFC_RUNTIME_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

/* In bytes, and alike on all ranks. 0 in a program that keeps nothing on disk. */
extern int64_t hpfc_rt_budget;

static inline int64_t budget_for_frames(void)
{
    return hpfc_rt_budget / 2;
}

static inline bool budget_spills_buffer(int64_t bytes)
{
    return hpfc_rt_budget > 0 && bytes > hpfc_rt_budget / 2;
}

/* A nest may need two buffers of this size, with their padding. */
static inline int64_t budget_for_panel(void)
{
    return hpfc_rt_budget / 64 * 15;
}

/* Parts that hardly count against the budget are not worth a file. */
static inline bool budget_spills_part(int64_t bytes)
{
    return hpfc_rt_budget > 0 && bytes > hpfc_rt_budget / 64;
}

#endif
