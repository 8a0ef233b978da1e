/* Memory for the parts of the runtime that only C programs use. They need no MPI. */
#ifndef HPFC_RUNTIME_C_SCRATCH_H
#define HPFC_RUNTIME_C_SCRATCH_H

#include "hpfc/c/storage.h"

/* As realloc, but it ends the program where there is too little. */
void *hpfc_rt_regrow(void *block, int64_t bytes) __attribute__((returns_nonnull));

/* Memory that lasts until its release: see hpfc_mark. */
void *hpfc_rt_scratch(int64_t bytes) __attribute__((returns_nonnull));

#endif
