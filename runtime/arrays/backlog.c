/* Keeps the tasks, and decides which of them a demand is met with. */
#include "arrays/backlog.h"

#include "arrays/debts.h"
#include "arrays/wavefront.h"
#include "profile.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_TASKS = 256 };

enum { LEAST_CACHE_BYTES = 64, USUAL_CACHE_BYTES = 512 << 10 };

static Tasks tasks;

HOT int64_t hpfc_rt_cache_bytes(void)
{
    static int64_t bytes;
    if (bytes == 0) {
        const char *setting = getenv("HPFC_CACHE");
        bytes = setting ? strtoll(setting, NULL, 10) : sysconf(_SC_LEVEL2_CACHE_SIZE);
        bytes = bytes > 0 ? greater(bytes, LEAST_CACHE_BYTES) : USUAL_CACHE_BYTES;
    }
    return bytes;
}

HOT Task *hpfc_rt_backlog_claim(void)
{
    VECTOR_RESIZE(tasks, tasks.count + 1);
    Task *task = &tasks.at[--tasks.count];
    task->rows = (TaskRows){0};
    return task;
}

static void mark_stores(const Task *task, bool is_claimed)
{
    FOR_CLAIMS (claim, task)
        claim->store->is_claimed = is_claimed;
}

void hpfc_rt_backlog_file(Task *task)
{
    task->is_done = false;
    task->ahead = NO_INTERVAL;
    mark_stores(task, true);
    tasks.count++;
    if (tasks.count == MOST_TASKS)
        hpfc_settle();
}

HOT bool hpfc_rt_backlog_is_empty(void)
{
    return tasks.count == 0;
}

void hpfc_rt_backlog_hand_claims(Store *to, Store *from)
{
    FOR_TASKS (task, &tasks)
        for (int64_t c = 0; c < task->claims.count; c++)
            if (task->claims.at[c].store == from)
                task->claims.at[c].store = to;
    to->is_claimed = from->is_claimed;
    from->is_claimed = false;
}

/* Runs and drops the tasks from number `first` on, which share no store with the others. */
static void work_off(int64_t first)
{
    Tasks chosen = {tasks.at + first, tasks.count - first, 0};
    const char *place = hpfc_rt_profile_current();
    hpfc_rt_wavefront_run(&chosen);
    FOR_TASKS (task, &chosen) {
        hpfc_rt_memory_give(&task->buffers);
        mark_stores(task, false);
    }
    tasks.count = first;
    hpfc_rt_profile_place(place);
}

void hpfc_settle(void)
{
    if (tasks.count > 0)
        work_off(0);
}

static bool has_unmarked_store(const Task *task)
{
    FOR_CLAIMS (claim, task)
        if (!claim->store->is_claimed)
            return true;
    return false;
}

/* Unmarks the stores that are connected with the newest task's, by way of any tasks. */
static void unmark_connected(void)
{
    mark_stores(VECTOR_LAST(tasks), false);
    for (int64_t found = 0, before = -1; found != before;) {
        before = found;
        found = 0;
        FOR_TASKS (task, &tasks)
            if (has_unmarked_store(task)) {
                mark_stores(task, false);
                found++;
            }
    }
}

/* The others have nothing to gain from running now, and may share an array with the next nests. */
void hpfc_rt_backlog_settle_newest(void)
{
    if (tasks.count == 0)
        return;
    unmark_connected();
    int64_t staying = 0;
    for (int64_t t = 0; t < tasks.count - 1; t++) {
        if (has_unmarked_store(&tasks.at[t]))
            continue;
        Task stays = tasks.at[t];
        for (int64_t later = t; later > staying; later--)
            tasks.at[later] = tasks.at[later - 1];
        tasks.at[staying++] = stays;
    }
    work_off(staying);
}

void hpfc_rt_backlog_settle(Store *store, const Box *slots, bool writing)
{
    if (!store->is_claimed)
        return;
    const char *place = hpfc_rt_profile_current();
    if (!hpfc_rt_wavefront_run_wedge(&tasks, store, slots, writing) &&
        !hpfc_rt_wavefront_run_slices(&tasks, store, slots))
        hpfc_settle();
    hpfc_rt_profile_place(place);
}

void hpfc_rt_backlog_settle_bytes(Store *store, Interval offsets, bool writing)
{
    if (store_is_unsettled(store)) {
        Box slots = hpfc_rt_store_slots(store, offsets);
        hpfc_rt_debts_use(store, &slots, writing ? USE_WRITES : USE_READS);
        hpfc_rt_backlog_settle(store, &slots, writing);
    }
}
