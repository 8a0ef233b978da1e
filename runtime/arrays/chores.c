/* A chore is a task like a nest's. Its axes are the dimensions of the stores, its two windows are
 * their memory, and its integers hold the rest. */
#include "arrays/chores.h"

#include "arrays/backlog.h"
#include "profile.h"

#include <assert.h>
#include <string.h>

enum { CLEAR, COPY, SWAP };

typedef struct {
    int64_t action, rank, element_bytes, box_count;
    Box kept, boxes[];
} Chore;

static inline void swap_bytes(char *first, char *second, size_t bytes)
{
    char saved[CACHE_LINE];
    memcpy(saved, first, bytes);
    memcpy(first, second, bytes);
    memcpy(second, saved, bytes);
}

/* Most runs are one element of a row. Constant sizes make the copies plain moves. */
static void swap_run(char *first, char *second, int64_t bytes)
{
    int64_t done = 0;
    for (; done + CACHE_LINE <= bytes; done += CACHE_LINE)
        swap_bytes(first + done, second + done, CACHE_LINE);
    for (; done + 8 <= bytes; done += 8)
        swap_bytes(first + done, second + done, 8);
    for (; done + 4 <= bytes; done += 4)
        swap_bytes(first + done, second + done, 4);
    for (; done < bytes; done++)
        swap_bytes(first + done, second + done, 1);
}

static void act_on_runs(int64_t action, char *to, char *from, int64_t bytes, int64_t count,
                        int64_t pitch)
{
    for (int64_t at = 0; at < count * pitch; at += pitch) {
        if (action == SWAP)
            swap_run(to + at, from + at, bytes);
        else if (action == COPY)
            memcpy(to + at, from + at, (size_t)bytes);
        else
            memset(to + at, 0, (size_t)bytes);
    }
}

/* On the dimensions up to `d` of the box, at an offset that the later ones have given. */
HOT static void act_on_box(const Chore *chore, const hpfc_view *windows, const Box *box, int d,
                           int64_t offset)
{
    int64_t pitch = chore->element_bytes * hpfc_rt_box_volume(d, &chore->kept);
    int64_t count = interval_length(box->along[d]);
    offset += pitch * (box->along[d].lower - chore->kept.along[d].lower);
    if (d > 1) {
        for (int64_t slice = 0; slice < count; slice++)
            act_on_box(chore, windows, box, d - 1, offset + slice * pitch);
        return;
    }
    if (d == 1)
        offset += chore->element_bytes * (box->along[0].lower - chore->kept.along[0].lower);
    act_on_runs(chore->action, (char *)windows[0].base + offset, (char *)windows[1].base + offset,
                chore->element_bytes * interval_length(box->along[0]), d == 1 ? count : 1, pitch);
}

/* NOLINTBEGIN(readability-non-const-parameter): it is an hpfc_task */
HOT static void run_chore(const int64_t *bounds, const hpfc_view *windows,
                          const int64_t *const *indices, int64_t *integers, double *reals)
{
    (void)indices;
    (void)reals;
    const Chore *chore = (const Chore *)integers;
    int rank = (int)chore->rank;
    assert(rank > 0);
    Box part = hpfc_rt_box_from(rank, bounds), box;
    for (int64_t b = 0; b < chore->box_count; b++)
        if (hpfc_rt_box_meet(rank, &chore->boxes[b], &part, &box))
            act_on_box(chore, windows, &box, rank - 1, 0);
}
/* NOLINTEND(readability-non-const-parameter) */

static void add_claim(Task *task, Store *store, bool writes)
{
    Claim *claim = VECTOR_ADD(task->claims);
    *claim = (Claim){.store = store, .writes = writes, .slots = task->pending};
    for (int level = 0; level < LEVELS; level++) {
        claim->paces[level].stride = level <= store->tiled;
        task->axes[level] = level <= store->tiled ? store->tiled - level : INDIVISIBLE;
    }
}

static void describe(Task *task, int64_t action, const Store *store, const Boxes *boxes)
{
    size_t box_bytes = (size_t)boxes->count * sizeof(Box);
    VECTOR_RESIZE(task->kept_integers, (int64_t)((sizeof(Chore) + box_bytes) / sizeof(int64_t)));
    task->integers = task->kept_integers.at;
    Chore *chore = (Chore *)task->integers;
    *chore = (Chore){action, store->rank, store->element_bytes, boxes->count, store->kept};
    task->weight = 0;
    for (int64_t b = 0; b < boxes->count; b++) {
        chore->boxes[b] = boxes->at[b];
        task->weight +=
            (double)(store->element_bytes * hpfc_rt_box_volume(store->rank, &boxes->at[b]));
    }
}

/* `claimed` takes in the boxes. */
HOT static void submit(int64_t action, Store *to, Store *from, const Boxes *boxes,
                       const Box *claimed)
{
    char *bases[] = {store_memory(to), store_memory(from)};
    Task *task = hpfc_rt_backlog_claim();
    task->run = run_chore;
    task->place = hpfc_rt_profile_current();
    task->buffers = (Memory){0};
    task->pending = *claimed;
    VECTOR_RESIZE(task->views, 2);
    task->views.at[0].base = bases[0];
    task->views.at[1].base = bases[1];
    describe(task, action, to, boxes);
    if (hpfc_rt_backlog_is_empty()) {
        run_chore(&claimed->along[0].lower, task->views.at, NULL, task->integers, NULL);
        return;
    }
    task->claims.count = 0;
    add_claim(task, to, true);
    add_claim(task, from, action == SWAP);
    hpfc_rt_backlog_file(task);
}

void hpfc_rt_chore_copy(Store *to, Store *from, const Boxes *boxes)
{
    Box hull = boxes->at[0];
    for (int64_t b = 1; b < boxes->count; b++)
        hpfc_rt_box_join(to->rank, &hull, &boxes->at[b]);
    submit(from ? COPY : CLEAR, to, from ? from : to, boxes, &hull);
}

/* Claims name stores, not memory. So this one writes every slot of both, which keeps each later use
 * of either memory behind each earlier one. */
HOT void hpfc_rt_chore_swap_except(Store *first, Store *second, const Boxes *boxes)
{
    submit(SWAP, first, second, boxes, &first->kept);
    Store former;
    hpfc_rt_store_hand_memory(&former, first);
    hpfc_rt_store_hand_memory(first, second);
    hpfc_rt_store_hand_memory(second, &former);
}
