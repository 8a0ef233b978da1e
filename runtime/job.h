/* The end of the job, for the rest of the runtime. */
#ifndef HPFC_RUNTIME_JOB_H
#define HPFC_RUNTIME_JOB_H

#include "collective.h"

/* Collective, and the last such call: the other ranks end, and rank 0 goes on alone with the merge
 * of everyone's `data`. */
void hpfc_rt_dismiss(void *data, int64_t bytes, Merge *merge, const void *context);

/* Whether the other ranks have ended. */
bool hpfc_rt_is_alone(void);

#endif
