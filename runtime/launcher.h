/* The launcher, where it is started for the user: by a program itself, or by `hpfc check`. */
#ifndef HPFC_RUNTIME_LAUNCHER_H
#define HPFC_RUNTIME_LAUNCHER_H

#include <stdbool.h>
#include <stdlib.h>

static inline const char *launcher_program(const char *configured)
{
    const char *chosen = getenv("HPFC_MPIEXEC");
    return chosen && *chosen ? chosen : configured;
}

/* These make Open MPI's launcher behave as MPICH's does, unless the user has set them. */
static inline void launcher_set_defaults(void)
{
    /* Ranks may outnumber cores, and several jobs must not all be bound to the first cores. */
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", false);
    setenv("OMPI_MCA_hwloc_base_binding_policy", "none", false);
    /* A job that fails has closed its files before it aborts. */
    setenv("OMPI_MCA_odls_base_sigkill_timeout", "0", false);
}

#endif
