/* This rank's place in the job, and its messages to the others. */
#include "process.h"

#include "datatypes.h"
#include "disk/budget.h"
#include "disk/pager.h"
#include "hpfc/job.h"
#include "hpfc/tasks.h"
#include "post.h"
#include "profile.h"
#include "replays.h"
#include "wait.h"

#include <limits.h>
#include <stdlib.h>

enum { CHUNK_BYTES = 1 << 30 };

static struct {
    MPI_Comm world;
    int rank, ranks;    /* among those at work: the members of a task, or else all */
    const int *members; /* their ranks in the job, or null */
    int job_rank, job_ranks;
} process = {.ranks = 1, .job_ranks = 1};

MPI_Comm hpfc_rt_world(void)
{
    return process.world;
}

HOT int hpfc_rank(void)
{
    return process.rank;
}

HOT int hpfc_ranks(void)
{
    return process.ranks;
}

void hpfc_rt_join(void)
{
    process.world = MPI_COMM_WORLD;
    MPI_Comm_rank(process.world, &process.job_rank);
    MPI_Comm_size(process.world, &process.job_ranks);
    hpfc_rt_work_among_all();
}

int hpfc_processors(void)
{
    return process.job_ranks;
}

HOT int hpfc_rt_job_rank(int rank)
{
    return process.members ? process.members[rank] : rank;
}

void hpfc_rt_work_among(const int *members, int count, int own)
{
    process.members = members;
    process.ranks = count;
    process.rank = own;
}

void hpfc_rt_work_among_all(void)
{
    hpfc_rt_work_among(NULL, process.job_ranks, process.job_rank);
}

void hpfc_cede_world(void)
{
    hpfc_rt_replays_forget();
    process.world = hpfc_rt_await_new_world();
}

/* A length as MPI takes it, whose counts have only 31 bits. */
typedef struct {
    int count;
    MPI_Datatype type;
} Extent;

static Extent extent_of(int64_t bytes)
{
    if (bytes <= INT_MAX)
        return (Extent){(int)bytes, MPI_BYTE};

    MPI_Datatype chunk, whole;
    MPI_Type_contiguous(CHUNK_BYTES, MPI_BYTE, &chunk);
    int rest = (int)(bytes % CHUNK_BYTES);
    MPI_Type_create_struct(2, (int[]){(int)(bytes / CHUNK_BYTES), rest},
                           (MPI_Aint[]){0, bytes - rest}, (MPI_Datatype[]){chunk, MPI_BYTE},
                           &whole);
    MPI_Type_commit(&whole);
    MPI_Type_free(&chunk);
    return (Extent){1, whole};
}

/* The arguments of one call of MPI. */
typedef struct {
    Extent extent;
    int peer;
} Call;

static Call prepare_call(const Transfer *transfer, int tag)
{
    Call call = {.peer = hpfc_rt_job_rank(transfer->peer)};
    if (!transfer->receives && hpfc_rt_profiling)
        hpfc_rt_profile_message(call.peer, transfer->bytes,
                                tag == TAG_COLLECTIVE || tag == TAG_POST);
    if (transfer->runs > 1)
        call.extent =
            (Extent){1, hpfc_rt_datatype_of_runs(transfer->runs, transfer->bytes / transfer->runs,
                                                 transfer->jump)};
    else
        call.extent = extent_of(transfer->bytes);
    return call;
}

static void release_post(void)
{
    if (hpfc_rt_holds_post)
        hpfc_rt_post_release();
}

HOT void hpfc_rt_start(const Transfer *transfers, int count, int tag)
{
    _Static_assert((int)MOST_TRANSFERS <= KEPT_DATATYPES, "a call may lose its type");
    Call calls[MOST_TRANSFERS];
    for (int t = 0; t < count; t++)
        if (!transfers[t].receives)
            release_post();
    for (int t = 0; t < count; t++)
        calls[t] = prepare_call(&transfers[t], tag);
    MPI_Comm world = process.world;
    bool may_page = hpfc_rt_budget > 0;
    for (int t = 0; t < count; t++) {
        const Transfer *transfer = &transfers[t];
        Extent extent = calls[t].extent;
        Hold *hold = may_page ? hpfc_rt_pager_hold(transfer->data, transfer->bytes) : NULL;
        if (transfer->receives)
            MPI_Irecv(transfer->data, extent.count, extent.type, calls[t].peer, tag, world,
                      transfer->request);
        else
            MPI_Isend(transfer->data, extent.count, extent.type, calls[t].peer, tag, world,
                      transfer->request);
        if (hold)
            hold->request = *transfer->request;
        if (transfer->runs == 1 && transfer->bytes > INT_MAX)
            MPI_Type_free(&extent.type);
    }
}

HOT MPI_Request hpfc_rt_send(const void *data, int64_t bytes, int peer, int tag)
{
    MPI_Request request;
    hpfc_rt_start(&(Transfer){(void *)data, bytes, 1, 0, peer, false, &request}, 1, tag);
    return request;
}

HOT MPI_Request hpfc_rt_receive(void *data, int64_t bytes, int peer, int tag)
{
    MPI_Request request;
    hpfc_rt_start(&(Transfer){data, bytes, 1, 0, peer, true, &request}, 1, tag);
    return request;
}

MPI_Request hpfc_rt_persist(const Transfer *transfer, int tag)
{
    Call call = prepare_call(transfer, tag);
    MPI_Request request;
    if (transfer->receives)
        MPI_Recv_init(transfer->data, call.extent.count, call.extent.type, call.peer, tag,
                      process.world, &request);
    else
        MPI_Send_init(transfer->data, call.extent.count, call.extent.type, call.peer, tag,
                      process.world, &request);
    return request;
}

static void wait_with_accounts(MPI_Request *requests, int count)
{
    double start = hpfc_rt_profiling ? MPI_Wtime() : 0;
    hpfc_rt_pager_choose_holds(requests, count);
    hpfc_rt_await(requests, count);
    hpfc_rt_pager_end_holds();
    if (hpfc_rt_profiling)
        hpfc_rt_profile_wait(MPI_Wtime() - start);
}

HOT void hpfc_rt_wait(MPI_Request *requests, int count)
{
    release_post();
    if (hpfc_rt_profiling || hpfc_rt_budget > 0)
        wait_with_accounts(requests, count);
    else
        hpfc_rt_await(requests, count);
}

void hpfc_rt_send_now(const void *data, int64_t bytes, int peer, int tag)
{
    MPI_Request request = hpfc_rt_send(data, bytes, peer, tag);
    hpfc_rt_wait(&request, 1);
}

HOT void hpfc_rt_receive_now(void *data, int64_t bytes, int peer, int tag)
{
    MPI_Request request = hpfc_rt_receive(data, bytes, peer, tag);
    hpfc_rt_wait(&request, 1);
}

void *hpfc_rt_resize(void *block, size_t bytes)
{
    void *resized = realloc(block, bytes ? bytes : 1);
    if (!resized)
        hpfc_rt_fail("rank %d cannot allocate %zu bytes", process.job_rank, bytes);
    return resized;
}
