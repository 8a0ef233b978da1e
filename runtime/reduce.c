/* Reductions of replicated variables, and elections of a rank.
 *
 * The variables of one loop lie one after another in a block, so that a single collective combines
 * them all. Each variable's incoming value joins last, so it counts once. */
#include "arithmetic.h"
#include "collective.h"
#include "hpfc/job.h"
#include "job.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, LARGEST_ELEMENT_BYTES = 32 };

typedef struct {
    int64_t offset, bytes, count;
    int type, operation;
    bool keeps_nan;
} Variable;

/* The reduction in progress. Its memory is kept for the next. */
static struct {
    Variable *variables;
    int count, capacity;
    int next; /* the variable that hpfc_reduce_add or hpfc_reduce_end is given next */
    char *incoming, *partial, *spare;
    int64_t bytes, room; /* of each of those blocks */
} reduction;

static Variable *append_variable(int64_t count, int type, int operation)
{
    if (reduction.count == reduction.capacity) {
        reduction.capacity = 2 * reduction.capacity + 1;
        reduction.variables =
            hpfc_rt_resize(reduction.variables, reduction.capacity * sizeof(Variable));
    }
    int64_t bytes = count * hpfc_rt_type_bytes(type);
    int64_t offset = (reduction.bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    int64_t end = offset + bytes;
    if (end > reduction.room || !reduction.partial) {
        hpfc_rt_profile_memory(3 * (end - reduction.room));
        reduction.room = end;
        reduction.incoming = hpfc_rt_resize(reduction.incoming, end);
        reduction.partial = hpfc_rt_resize(reduction.partial, end);
        reduction.spare = hpfc_rt_resize(reduction.spare, end);
    }
    memset(reduction.partial + reduction.bytes, 0, offset - reduction.bytes);
    reduction.bytes = end;
    Variable *variable = &reduction.variables[reduction.count++];
    *variable = (Variable){offset, bytes, count, type, operation, false};
    return variable;
}

void hpfc_reduce_begin(void *values, int64_t count, int type, int operation)
{
    const Variable *variable = append_variable(count > 0 ? count : 0, type, operation);
    memcpy(reduction.incoming + variable->offset, values, variable->bytes);
    hpfc_rt_fill_identity(values, variable->count, type, operation);
}

void hpfc_reduce_by_tests(void)
{
    reduction.variables[reduction.count - 1].keeps_nan = true;
}

void hpfc_reduce_add(const void *values, bool counts)
{
    const Variable *variable = &reduction.variables[reduction.next++];
    char *partial = reduction.partial + variable->offset;
    if (counts)
        memcpy(partial, values, variable->bytes);
    else
        hpfc_rt_fill_identity(partial, variable->count, variable->type, variable->operation);
}

static void merge_variables(void *lower, const void *higher, const void *unused)
{
    (void)unused;
    for (int i = 0; i < reduction.count; i++) {
        const Variable *variable = &reduction.variables[i];
        hpfc_rt_combine((char *)lower + variable->offset, (const char *)higher + variable->offset,
                        variable->count, variable->type, variable->operation);
    }
}

static void join_incoming(void)
{
    for (int i = 0; i < reduction.count; i++) {
        const Variable *variable = &reduction.variables[i];
        char *incoming = reduction.incoming + variable->offset;
        if (!variable->keeps_nan || hpfc_rt_equal(incoming, incoming, variable->type))
            hpfc_rt_combine(incoming, reduction.partial + variable->offset, variable->count,
                            variable->type, variable->operation);
    }
    reduction.next = 0;
}

void hpfc_reduce_all(void)
{
    if (reduction.bytes > 0)
        hpfc_rt_merge_all(reduction.partial, reduction.spare, reduction.bytes, merge_variables,
                          NULL);
    join_incoming();
}

void hpfc_reduce_last(void)
{
    hpfc_rt_dismiss(reduction.partial, reduction.bytes, merge_variables, NULL);
    join_incoming();
}

void hpfc_reduce_end(void *values)
{
    const Variable *variable = &reduction.variables[reduction.next++];
    memcpy(values, reduction.incoming + variable->offset, variable->bytes);
    if (reduction.next == reduction.count) {
        reduction.count = reduction.next = 0;
        reduction.bytes = 0;
    }
}

typedef struct {
    int type, operation; /* 0 where only keys are compared */
    int length;
} Election;

typedef struct {
    _Alignas(ALIGNMENT) char value[LARGEST_ELEMENT_BYTES];
    int64_t rank; /* -1 if it takes no part */
    int64_t key[];
} Candidate;

static int64_t candidate_bytes(const Election *election)
{
    int64_t bytes = (int64_t)(sizeof(Candidate) + election->length * sizeof(int64_t));
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static bool beats(const Candidate *challenger, const Candidate *holder, const Election *election)
{
    if (challenger->rank < 0 || holder->rank < 0)
        return challenger->rank >= 0;
    if (election->type) {
        Candidate best = *holder;
        hpfc_rt_combine(best.value, challenger->value, 1, election->type, election->operation);
        bool challenger_has_it = hpfc_rt_equal(challenger->value, best.value, election->type);
        if (challenger_has_it != hpfc_rt_equal(holder->value, best.value, election->type))
            return challenger_has_it;
    }
    for (int i = 0; i < election->length; i++)
        if (challenger->key[i] != holder->key[i])
            return challenger->key[i] > holder->key[i];
    return false;
}

static void merge_candidates(void *lower, const void *higher, const void *election)
{
    if (beats(higher, lower, election))
        memcpy(lower, higher, candidate_bytes(election));
}

int hpfc_elect_by(const void *value, int type, int operation, const int64_t *key, int length)
{
    Election election = {type, operation, length};
    int64_t bytes = candidate_bytes(&election);
    Candidate *candidate = memset(hpfc_rt_resize(NULL, 2 * bytes), 0, bytes);
    if (value)
        memcpy(candidate->value, value, hpfc_rt_type_bytes(type));
    candidate->rank = key[0] ? hpfc_rank() : -1;
    memcpy(candidate->key, key, length * sizeof *key);

    hpfc_rt_merge_all(candidate, (char *)candidate + bytes, bytes, merge_candidates, &election);
    int winner = (int)candidate->rank;
    free(candidate);
    return winner;
}

int hpfc_elect(const int64_t *key, int length)
{
    return hpfc_elect_by(NULL, 0, 0, key, length);
}
