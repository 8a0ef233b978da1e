/* What a launcher is told when it is started for the user: by a program itself, or by `hpfc check`.
 *
 * Each setting is a variable, which only Open MPI reads, and which the user's own value overrides.
 * Together they make its launcher behave as MPICH's does. */
#ifndef HPFC_RUNTIME_LAUNCHER_H
#define HPFC_RUNTIME_LAUNCHER_H

#include <stdbool.h>
#include <stdlib.h>

static inline void launcher_set_defaults(void)
{
    /* Ranks may outnumber cores, and several jobs must not all be bound to the first cores. */
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", false);
    setenv("OMPI_MCA_hwloc_base_binding_policy", "none", false);
    /* A job that fails has given its reason and closed its files. */
    setenv("OMPI_MCA_orte_execute_quiet", "1", false);
    setenv("OMPI_MCA_odls_base_sigkill_timeout", "0", false);
}

#endif
