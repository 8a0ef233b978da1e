/* What launchers tell a rank through its environment, and what the rank tells MPI. */
#ifndef HPFC_RUNTIME_ENVIRONMENT_H
#define HPFC_RUNTIME_ENVIRONMENT_H

#include <stdbool.h>

bool hpfc_rt_has_launcher(void);

/* False where the launcher does not say. */
bool hpfc_rt_is_on_one_host(void);

/* Before MPI starts. */
void hpfc_rt_advise_mpi(void);

/* Once it has started. Ends a job whose ranks have not found each other. */
void hpfc_rt_check_launcher(void);

/* A program that this one runs must not take itself for a rank of this job. */
void hpfc_rt_forget_launcher(void);

#endif
