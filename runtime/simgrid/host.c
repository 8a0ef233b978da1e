/* Under SimGrid all ranks are coroutines of one process, and time is simulated. This file takes the
 * place of the three that deal with real processes: launch.c, failure.c and wait.c.
 *
 * smpirun starts the ranks and gives them its standard streams. A rank that fails ends the
 * simulator, and with it the job. Polling would only add to the simulated time. */
#include "failure.h"
#include "launch.h"
#include "process.h"
#include "wait.h"

/* SimGrid's exit for one rank. Its header would also redefine malloc. */
_Noreturn void smpi_exit(int status);

void hpfc_rt_launch(int ranks)
{
    (void)ranks;
}

void hpfc_rt_land(void)
{
}

void hpfc_rt_open_named_input(void)
{
}

void hpfc_rt_watch_failures(void)
{
}

void hpfc_rt_stop_watching(void)
{
}

void hpfc_rt_retire(void)
{
    smpi_exit(0);
}

HOT void hpfc_rt_await(MPI_Request *requests, int count)
{
    if (count > 0)
        MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
}

MPI_Comm hpfc_rt_await_new_world(void)
{
    MPI_Comm world;
    MPI_Comm_dup(MPI_COMM_WORLD, &world);
    return world;
}
