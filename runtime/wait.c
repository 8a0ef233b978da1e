/* MPI's own waits spin, which starves the awaited rank whenever ranks share a core. So a wait here
 * tests its requests, and gives way the more the longer it lasts: it spins, yields, and naps.
 *
 * A rank learns from the scheduler whether its core is its own, and spins only while it is. That
 * takes no message, and takes other programs into account too. */
#include "wait.h"

#include "failure.h"
#include "hpfc/job.h"
#include "process.h"

#include <sched.h>
#include <sys/resource.h>
#include <time.h>

enum { MOST_SPINS = 1000, POLLS_BETWEEN_NAPS = 32, NAP_NANOSECONDS = 50000 };

static const double SECONDS_BEFORE_NAPS = 0.02;

/* A rank that failed may have run ahead of rank 0, which first goes as far as it can, so that it
 * prints all that the serial program would have. */
static const double SECONDS_BEFORE_SUSPICION = 0.25;

static struct {
    int spins;    /* polls before a wait starts to yield */
    long ousters; /* how often another process has taken this one's core, as last seen */
} patience;

/* Tests the requests from `*next` on, and moves it past those that are complete. Any test makes
 * progress on all of them. */
static bool all_complete(MPI_Request *requests, int count, int *next)
{
    for (; *next < count; ++*next) {
        int complete;
        MPI_Test(&requests[*next], &complete, MPI_STATUS_IGNORE);
        if (!complete)
            return false;
    }
    return true;
}

static void learn_patience(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    if (usage.ru_nivcsw != patience.ousters)
        patience.spins /= 4;
    else if (patience.spins < MOST_SPINS)
        patience.spins = 2 * patience.spins + 1;
    patience.ousters = usage.ru_nivcsw;
}

static void wait_giving_way(MPI_Request *requests, int count)
{
    learn_patience();
    double start = MPI_Wtime();
    int next = 0;
    for (int64_t polls = 1; !all_complete(requests, count, &next); polls++) {
        sched_yield();
        if (polls % POLLS_BETWEEN_NAPS != 0)
            continue;
        double waited = MPI_Wtime() - start;
        if (waited > SECONDS_BEFORE_NAPS)
            nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
        if (waited > SECONDS_BEFORE_SUSPICION && hpfc_rt_job_rank(hpfc_rank()) == 0)
            hpfc_rt_heed_failures();
    }
}

HOT void hpfc_rt_await(MPI_Request *requests, int count)
{
    int next = 0;
    for (int spins = 0; !all_complete(requests, count, &next); spins++) {
        if (spins == patience.spins) {
            wait_giving_way(requests + next, count - next);
            break;
        }
    }
}

MPI_Comm hpfc_rt_await_new_world(void)
{
    MPI_Comm world;
    MPI_Request request;
    MPI_Comm_idup(MPI_COMM_WORLD, &world, &request);
    hpfc_rt_await(&request, 1);
    return world;
}
