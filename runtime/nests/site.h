/* The state of one nest of the source. */
#ifndef HPFC_RUNTIME_SITE_H
#define HPFC_RUNTIME_SITE_H

#include "nests/cache.h"

struct hpfc_site {
    Plan *plan; /* the one in use */
    VECTOR(hpfc_array *) arrays;
    const char *place;
    Words key;

    /* While the nest runs: */
    const Boxes *boxes;
    int64_t next_box;
    bool awaits_fetches;
    bool rehearses; /* the kernel only inspects, and so nothing is stored back */
    VECTOR(Port) ports;
    Memory buffers;
    TaskRows rows; /* for the coming run */

    Cache cache;
    VECTOR(Port) store_ports; /* while stores travel beside the fetches */
    IndexTable *index_tables[MAX_DIMENSIONS];
    int64_t series, last_series; /* how often its sweep has run in a row, now and before */
};

/* Set by every nest, on all ranks, and cleared by whoever wants to know. */
extern bool hpfc_rt_nest_has_begun;

static inline Store *window_store(const hpfc_site *site, const Placement *window)
{
    return site->arrays.at[window->array]->store;
}

/* run.c: whether HPFC_CHECK=1 asks to poison what holds no valid data, so that a missing fetch
 * shows. */
bool hpfc_rt_is_checking(void);

/* run.c: all that hpfc_start and hpfc_next do for a plan that stores nothing back, but for running
 * the kernel. The buffers that the windows lie in become the caller's. */
Memory hpfc_rt_nest_pass_over(hpfc_site *site);

/* run.c: all that they do, with the task as the kernel. */
void hpfc_rt_nest_run(hpfc_site *site, hpfc_task *task, int64_t *integers, double *reals);

/* task.c: settles the elements that the plan's messages touch, and its kernel's debts. */
void hpfc_rt_nest_prepare(const hpfc_site *site);

/* Settles all that the plan touches. */
void hpfc_rt_nest_settle(const hpfc_site *site);

#endif
