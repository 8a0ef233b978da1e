/* MPI has no way to ask about the launcher, so this file knows the variables of MPICH's and of
 * Open MPI's, and those of Slurm's srun. */
#include "environment.h"

#include "hpfc/job.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* For each launcher, the variables with a process's number and with how many were started. */
static const struct {
    const char *rank, *ranks;
} LAUNCHERS[] = {{"PMI_RANK", "PMI_SIZE"},
                 {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                 {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};

enum { LAUNCHER_COUNT = sizeof LAUNCHERS / sizeof *LAUNCHERS };

/* Prefixes of all the variables that place a process in a job. */
static const char *const MEMBERSHIPS[] = {
    "PMI_",         "PMIX_",          "OMPI_COMM_WORLD_", "OMPI_UNIVERSE_SIZE",
    "OMPI_MCA_ess", "OMPI_MCA_orte_", "OMPI_MCA_pmix",    "SLURM_STEP_NUM_TASKS"};

static long number_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : 0;
}

/* A step of one task may be an interactive shell. */
bool hpfc_rt_has_launcher(void)
{
    return getenv("PMI_RANK") || getenv("PMI_ID") || getenv("PMIX_RANK") ||
           getenv("OMPI_COMM_WORLD_RANK") || number_in("SLURM_STEP_NUM_TASKS") > 1;
}

bool hpfc_rt_is_on_one_host(void)
{
    long ranks = number_in("PMI_SIZE");
    return ranks > 0 && number_in("MPI_LOCALNRANKS") == ranks;
}

void hpfc_rt_advise_mpi(void)
{
    /* hwloc would read every PCI device in search of network cards, which can take longer than the
     * rest of the start. A job on one node needs none. */
    if (hpfc_rt_is_on_one_host())
        setenv("HWLOC_COMPONENTS", "-linuxio,-pci", false);
    /* Open MPI would add its own words to those of a rank that fails. */
    setenv("OMPI_MCA_orte_execute_quiet", "1", false);
    /* For a lone rank it would start a daemon, and make a directory that a failure leaves behind.
     */
    if (!hpfc_rt_has_launcher()) {
        setenv("OMPI_MCA_ess_singleton_isolated", "1", false);
        setenv("OMPI_MCA_orte_create_session_dirs", "0", false);
    }
}

/* Each process would run the whole program, and all would write the same files. The others end
 * without a failure, lest the launcher kill the first before it has given the reason. */
void hpfc_rt_check_launcher(void)
{
    for (int i = 0; i < LAUNCHER_COUNT; i++) {
        long started = number_in(LAUNCHERS[i].ranks);
        if (started == 0)
            continue;
        if (started == 1 || hpfc_ranks() > 1)
            return;
        MPI_Finalize();
        if (number_in(LAUNCHERS[i].rank) != 0)
            exit(EXIT_SUCCESS);
        hpfc_rt_fail(
            "%ld processes were started, but MPI finds each alone; use the launcher of the "
            "MPI that hpfc was built with, or another --mpi option of srun",
            started);
    }
}

static bool is_membership(const char *entry)
{
    for (size_t i = 0; i < sizeof MEMBERSHIPS / sizeof *MEMBERSHIPS; i++)
        if (strncmp(entry, MEMBERSHIPS[i], strlen(MEMBERSHIPS[i])) == 0)
            return true;
    return false;
}

void hpfc_rt_forget_launcher(void)
{
    char **kept = environ;
    for (char **entry = environ; *entry; entry++)
        if (!is_membership(*entry))
            *kept++ = *entry;
    *kept = NULL;
}
