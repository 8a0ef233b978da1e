/* Broadcasts and reductions as fixed trees of messages. MPI's own would spin, and promise no order
 * of operations. */
#include "collective.h"

#include "binomial.h"
#include "hpfc/job.h"
#include "process.h"

#include <string.h>

void hpfc_broadcast_from(int root, void *data, int64_t bytes)
{
    int ranks = hpfc_ranks();
    if (ranks == 1 || bytes <= 0)
        return;
    int place = (hpfc_rank() - root + ranks) % ranks;
    if (place != 0)
        hpfc_rt_receive_now(data, bytes, (root + (int)binomial_parent(place)) % ranks,
                            TAG_COLLECTIVE);
    MPI_Request sends[MOST_CHILDREN];
    int count = 0;
    FOR_CHILDREN (child, place, ranks)
        sends[count++] = hpfc_rt_send(data, bytes, (root + (int)child) % ranks, TAG_COLLECTIVE);
    hpfc_rt_wait(sends, count);
}

static void exchange(void *mine, void *theirs, int64_t bytes, int peer)
{
    MPI_Request requests[2];
    Transfer transfers[] = {{mine, bytes, 1, 0, peer, false, &requests[0]},
                            {theirs, bytes, 1, 0, peer, true, &requests[1]}};
    hpfc_rt_start(transfers, 2, TAG_COLLECTIVE);
    hpfc_rt_wait(requests, 2);
}

/* Reductions play among a power of two of ranks. The first ranks pair up, and only the even one of
 * a pair plays. */
typedef struct {
    int players, pairs;
    int player; /* this rank's number, or its partner's */
    bool is_paired;
} Tournament;

static int rank_of_player(const Tournament *tournament, int player)
{
    return player < tournament->pairs ? 2 * player : player + tournament->pairs;
}

/* False for a rank that has handed its data to its partner. */
static bool enter(Tournament *tournament, void *data, void *spare, int64_t bytes, Merge *merge,
                  const void *context)
{
    int rank = hpfc_rank(), players = 1;
    while (players <= hpfc_ranks() / 2)
        players *= 2;
    int pairs = hpfc_ranks() - players;
    bool is_paired = rank < 2 * pairs;
    *tournament = (Tournament){players, pairs, is_paired ? rank / 2 : rank - pairs, is_paired};
    if (is_paired && rank % 2 == 1) {
        hpfc_rt_send_now(data, bytes, rank - 1, TAG_COLLECTIVE);
        return false;
    }
    if (is_paired) {
        hpfc_rt_receive_now(spare, bytes, rank + 1, TAG_COLLECTIVE);
        merge(data, spare, context);
    }
    return true;
}

/* Recursive doubling. Both sides of an exchange merge the same operands in the same order. */
void hpfc_rt_merge_all(void *data, void *spare, int64_t bytes, Merge *merge, const void *context)
{
    Tournament tournament;
    if (!enter(&tournament, data, spare, bytes, merge, context)) {
        hpfc_rt_receive_now(data, bytes, hpfc_rank() - 1, TAG_COLLECTIVE);
        return;
    }
    for (int bit = 1; bit < tournament.players; bit *= 2) {
        exchange(data, spare, bytes, rank_of_player(&tournament, tournament.player ^ bit));
        if (tournament.player & bit) {
            merge(spare, data, context);
            memcpy(data, spare, bytes);
        } else {
            merge(data, spare, context);
        }
    }
    if (tournament.is_paired)
        hpfc_rt_send_now(data, bytes, hpfc_rank() + 1, TAG_COLLECTIVE);
}

void hpfc_rt_merge_to_first(void *data, void *spare, int64_t bytes, Merge *merge,
                            const void *context)
{
    Tournament tournament;
    if (!enter(&tournament, data, spare, bytes, merge, context))
        return;
    for (int bit = 1; bit < tournament.players; bit *= 2) {
        int other = rank_of_player(&tournament, tournament.player ^ bit);
        if (tournament.player & bit) {
            hpfc_rt_send_now(data, bytes, other, TAG_COLLECTIVE);
            return;
        }
        hpfc_rt_receive_now(spare, bytes, other, TAG_COLLECTIVE);
        merge(data, spare, context);
    }
}

static void add_counts(void *lower, const void *higher, const void *count)
{
    for (int k = 0; k < *(const int *)count; k++)
        ((int64_t *)lower)[k] += ((const int64_t *)higher)[k];
}

void hpfc_rt_sum_all(int64_t *counts, int64_t *spare, int count)
{
    hpfc_rt_merge_all(counts, spare, count * (int64_t)sizeof *counts, add_counts, &count);
}

static void merge_either(void *lower, const void *higher, const void *unused)
{
    (void)unused;
    *(bool *)lower |= *(const bool *)higher;
}

bool hpfc_rt_holds_anywhere(bool holds)
{
    hpfc_rt_merge_all(&holds, &(bool){0}, sizeof holds, merge_either, NULL);
    return holds;
}

int64_t *hpfc_rt_cuts_of(int64_t own)
{
    int count = hpfc_ranks() + 1;
    int64_t *cuts = hpfc_rt_resize(NULL, 2 * (size_t)count * sizeof *cuts);
    for (int rank = 0; rank < count; rank++)
        cuts[rank] = rank > hpfc_rank() ? own : 0;
    hpfc_rt_sum_all(cuts, cuts + count, count);
    return cuts;
}
