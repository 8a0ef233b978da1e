/* Over TCP, the MPI_Finalize of MPICH 4.0 and 4.1 with UCX hangs unless the ranks arrive together.
 * Each asks its peers to confirm what it sent, and then waits in the launcher's barrier, where it
 * no longer answers those who ask later.
 *
 * With that MPI, a job on several hosts therefore ends without it. The ranks wait for each other
 * while they still answer, and then say to the launcher what MPI_Finalize would have said: two
 * lines of the PMI-1 protocol, which mpiexec and srun both speak.
 *
 * Open MPI's launcher often hangs or crashes if rank 0 aborts the job while others are in
 * MPI_Finalize. So there too the ranks wait for each other first. */
#include "finalize.h"

#include "environment.h"
#include "process.h"
#include "wait.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined MPICH_NUMVERSION && MPICH_NUMVERSION < 40200000
enum { IS_OLD_MPICH = true };
#else
enum { IS_OLD_MPICH = false };
#endif

#ifdef OPEN_MPI
enum { IS_OPEN_MPI = true };
#else
enum { IS_OPEN_MPI = false };
#endif

static int launcher = -1; /* its socket, if MPI_Finalize is to be avoided */

static bool uses_ucx(void)
{
    char version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(version, &length);
    return strstr(version, "ch4:ucx");
}

void hpfc_rt_prepare_to_finalize(void)
{
    const char *socket = getenv("PMI_FD");
    if (IS_OLD_MPICH && socket && !hpfc_rt_is_on_one_host() && uses_ucx())
        launcher = (int)strtol(socket, NULL, 10);
}

static void ask_launcher(const char *command)
{
    dprintf(launcher, "cmd=%s\n", command);
    for (char answer = 0; answer != '\n';)
        if (read(launcher, &answer, 1) != 1)
            hpfc_rt_fail("the launcher did not answer at the end of the job");
}

void hpfc_rt_finalize(void)
{
    if (launcher >= 0 || IS_OPEN_MPI) {
        MPI_Request all_arrive;
        MPI_Ibarrier(hpfc_rt_world(), &all_arrive);
        hpfc_rt_await(&all_arrive, 1);
    }
    if (launcher < 0) {
        MPI_Finalize();
        return;
    }
    ask_launcher("barrier_in"); /* no rank closes a connection that another still reads */
    ask_launcher("finalize");
}
