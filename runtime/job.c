/* The orderly start and end of the job. The start takes no message, and the end one for each rank:
 * MPI_Finalize would not notice a rank that failed on its way there, so rank 0 first hears from all
 * of them. The program's last reduction may travel in those messages. */
#include "hpfc/job.h"

#include "datatypes.h"
#include "failure.h"
#include "finalize.h"
#include "hpfc/nest.h"
#include "job.h"
#include "launch.h"
#include "nests/sweep.h"
#include "process.h"
#include "profile.h"
#include "replays.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int profiles; /* how many of the ranks that it speaks for keep one */
    _Alignas(max_align_t) char data[];
} Farewell;

typedef struct {
    Merge *merge; /* or null */
    const void *context;
} Merger;

static bool is_alone;

void hpfc_init(int ranks)
{
    hpfc_rt_launch(ranks);
    MPI_Init(NULL, NULL);
    hpfc_rt_join();
    hpfc_rt_land();
    hpfc_rt_watch_failures();
    hpfc_rt_open_named_input();
    hpfc_rt_profile_start();
}

bool hpfc_rt_is_alone(void)
{
    return is_alone;
}

static void merge_farewells(void *lower, const void *higher, const void *context)
{
    Farewell *kept = lower;
    const Farewell *added = higher;
    const Merger *merger = context;
    kept->profiles += added->profiles;
    if (merger->merge)
        merger->merge(kept->data, added->data, merger->context);
}

static void leave_mpi(void)
{
    hpfc_rt_stop_watching();
    hpfc_rt_replays_forget();
    hpfc_rt_datatypes_free();
    hpfc_rt_finalize();
}

void hpfc_rt_dismiss(void *data, int64_t bytes, Merge *merge, const void *context)
{
    hpfc_settle();
    hpfc_post_end();
    hpfc_rt_sweep_abandon();
    size_t size = sizeof(Farewell) + (size_t)bytes;
    Farewell *farewell = memset(hpfc_rt_resize(NULL, size), 0, size);
    void *spare = hpfc_rt_resize(NULL, size);
    bool profiles_program = hpfc_rt_profiling;
    farewell->profiles = profiles_program && hpfc_rank() != 0;
    hpfc_rt_profiling = profiles_program && merge; /* a bare farewell is not the program's */
    if (merge)
        memcpy(farewell->data, data, (size_t)bytes);
    hpfc_rt_merge_to_first(farewell, spare, (int64_t)size, merge_farewells,
                           &(Merger){merge, context});
    hpfc_rt_profiling = profiles_program;
    if (merge)
        memcpy(data, farewell->data, (size_t)bytes);
    int profiles = farewell->profiles;
    free(farewell);
    free(spare);
    if (hpfc_rank() != 0) {
        hpfc_rt_profile_send();
        leave_mpi();
        hpfc_rt_retire();
    }
    hpfc_rt_profile_receive(profiles);
    is_alone = true;
}

void hpfc_finish(void)
{
    if (!is_alone)
        hpfc_rt_dismiss(NULL, 0, NULL, NULL);
    hpfc_rt_profile_write();
    leave_mpi();
}
