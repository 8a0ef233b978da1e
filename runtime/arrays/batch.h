/* Runs the parts of tasks in order, but several updates of one matrix in one pass: see hpfc_batch.
 */
#ifndef HPFC_RUNTIME_BATCH_H
#define HPFC_RUNTIME_BATCH_H

#include "arrays/backlog.h"

typedef struct {
    Task *task;
    Box box;
} Part;

/* Runs some of the first parts as a batch, if it can, and returns how many. The first one's task
 * offers a batch. */
int64_t hpfc_rt_batch_run(const Part *parts, int64_t count);

#endif
