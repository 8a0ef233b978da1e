/* The latest sets of messages are known by their hashes. One gets requests when it comes again. */
#include "replays.h"

#include "arrays/identity.h"
#include "disk/budget.h"
#include "post.h"
#include "profile.h"

enum { KNOWN_SETS = 32 };

typedef struct {
    int count; /* 0 until it has come twice */
    MPI_Request requests[MOST_TRANSFERS];
} Replay;

static struct {
    int oldest;
    uint64_t hashes[KNOWN_SETS];
    Replay replays[KNOWN_SETS];
} known;

static uint64_t hash_transfers(const Transfer *transfers, int count, int tag)
{
    uint64_t hash = hash_word(1, tag);
    for (const Transfer *t = transfers; t < transfers + count; t++) {
        hash = hash_word(hash_word(hash, (int64_t)(intptr_t)t->data), t->bytes);
        hash = hash_word(hash_word(hash, t->runs), t->jump);
        hash = hash_word(hash, 2 * hpfc_rt_job_rank(t->peer) + t->receives);
    }
    return hash | 1;
}

static void forget(Replay *replay)
{
    while (replay->count > 0)
        MPI_Request_free(&replay->requests[--replay->count]);
}

/* Null if the set is new. */
static Replay *recall(uint64_t hash)
{
    for (int s = 0; s < KNOWN_SETS; s++)
        if (known.hashes[s] == hash)
            return &known.replays[s];
    forget(&known.replays[known.oldest]);
    known.hashes[known.oldest] = hash;
    known.oldest = (known.oldest + 1) % KNOWN_SETS;
    return NULL;
}

HOT void hpfc_rt_replay(const Transfer *transfers, int count, int tag)
{
    bool is_watched = hpfc_rt_profiling || hpfc_rt_budget > 0 || hpfc_rt_holds_post;
    Replay *replay = is_watched ? NULL : recall(hash_transfers(transfers, count, tag));
    if (!replay) {
        hpfc_rt_start(transfers, count, tag);
        return;
    }
    for (; replay->count < count; replay->count++)
        replay->requests[replay->count] = hpfc_rt_persist(&transfers[replay->count], tag);
    for (int t = 0; t < count; t++)
        *transfers[t].request = replay->requests[t];
    MPI_Startall(count, replay->requests);
}

void hpfc_rt_replays_forget(void)
{
    for (int s = 0; s < KNOWN_SETS; s++)
        forget(&known.replays[s]);
}
