/* All progress is one step: to bring a level up to some slot from one of its ends. Going from the
 * newest task to the oldest, each one's share of that follows from what the later ones are about to
 * touch; the shares then run from the oldest to the newest. Repeating the step at rising slots
 * gives a skewed wavefront.
 *
 * Slots are multiplied by `side`, 1 from the lower end and -1 from the upper one. */
#include "arrays/wavefront.h"

#include "arrays/batch.h"
#include "disk/budget.h"
#include "profile.h"

enum { READERS, WRITERS };

/* A demand for more than this fraction of the work is met by working off all of it. */
enum { LARGE_FRACTION = 4 };

/* A step of the wavefront fits the second-level cache with room to spare. The whole wavefront may
 * spill into the third level, as long rows gain more than narrow bands would. */
enum { STEPS_PER_CACHE = 2, WAVEFRONT_CACHES = 12 };

/* But a step takes a few slices if it can. Neighbours share loads, and kernels may run so many
 * columns at once. */
enum { FEW_SLICES = 4, WIDEST_STEP_CACHES = 2 };

/* A batch of updates loads little, and costs many small calls at each step. */
enum { BATCH_SLICES = 32 };

/* An end of a level. */
typedef struct {
    int level, side;
} Way;

static Interval oriented(Interval interval, int side)
{
    return side > 0 ? interval : (Interval){-interval.upper, -interval.lower};
}

static Interval slots_along(const Store *store, const Box *slots, Way way)
{
    return way.level <= store->tiled ? oriented(slots->along[store->tiled - way.level], way.side)
                                     : (Interval){0, 0};
}

static Interval pending_indices(const Task *task, Way way)
{
    int axis = task->axes[way.level];
    return oriented(axis == INDIVISIBLE ? (Interval){0, 0} : task->pending.along[axis], way.side);
}

static Interval pace_of(const Claim *claim, Way way)
{
    return oriented((Interval){claim->paces[way.level].least, claim->paces[way.level].greatest},
                    way.side);
}

/* The last slot that an index touches, of a claim that moves. */
static int64_t reach_of(const Claim *claim, Way way, int64_t index)
{
    return claim->paces[way.level].stride * index + pace_of(claim, way).upper;
}

/* The last index that touches no slot beyond `slot`, likewise. */
static int64_t last_within(const Claim *claim, Way way, int64_t slot)
{
    return floor_divide(slot - pace_of(claim, way).upper, claim->paces[way.level].stride);
}

/* The last index that touches a slot up to `slot`. */
static int64_t last_touching(const Claim *claim, Way way, int64_t slot)
{
    if (slots_along(claim->store, &claim->slots, way).lower > slot)
        return -FAR;
    int64_t stride = claim->paces[way.level].stride;
    return stride ? floor_divide(slot - pace_of(claim, way).lower, stride) : FAR;
}

static void raise_to(int64_t *limit, int64_t value)
{
    *limit = greater(*limit, value);
}

static void forget_demands(const Tasks *tasks)
{
    FOR_TASKS (task, tasks)
        FOR_CLAIMS (claim, task)
            claim->store->due[READERS] = claim->store->due[WRITERS] = -FAR;
}

static void demand(Store *store, int64_t slot, bool writing)
{
    raise_to(&store->due[WRITERS], slot);
    if (writing)
        raise_to(&store->due[READERS], slot);
}

/* The claim by which a task's progress at a level is measured, or null. */
static const Claim *leading_claim(const Task *task, int level)
{
    FOR_CLAIMS (claim, task)
        if (claim_moves(claim, level))
            return claim;
    return NULL;
}

/* Sets each task's `cut`: what the demands need of it, and at least what reaches `front`. */
static void find_cuts(const Tasks *tasks, Way way, int64_t front)
{
    for (Task *task = tasks->at + tasks->count; task-- > tasks->at;) {
        if (task->is_done)
            continue;
        const Claim *leader = leading_claim(task, way.level);
        Interval pending = pending_indices(task, way);
        int64_t cut = leader && front > -FAR ? last_within(leader, way, front) : -FAR;
        FOR_CLAIMS (claim, task)
            raise_to(&cut, last_touching(claim, way,
                                         claim->store->due[claim->writes ? WRITERS : READERS]));
        task->cut = lesser(cut, pending.upper);
        if (task->cut < pending.lower)
            continue;
        FOR_CLAIMS (claim, task) {
            int64_t last = slots_along(claim->store, &claim->slots, way).upper;
            if (claim_moves(claim, way.level))
                last = lesser(last, reach_of(claim, way, task->cut));
            demand(claim->store, last, claim->writes);
        }
    }
}

/* Takes the part up to the task's cut out of what is pending. False if that is nothing. */
static bool take_part(Task *task, Way way, Box *part)
{
    Interval pending = pending_indices(task, way);
    if (task->is_done || task->cut < pending.lower)
        return false;
    *part = task->pending;
    task->is_done = task->cut == pending.upper;
    if (!task->is_done) {
        int axis = task->axes[way.level];
        part->along[axis] = oriented((Interval){pending.lower, task->cut}, way.side);
        task->pending.along[axis] = oriented((Interval){task->cut + 1, pending.upper}, way.side);
    }
    return true;
}

static void run_box(Task *task, const Box *box)
{
    hpfc_rt_profile_place(task->place);
    task->run(&box->along[0].lower, task->views.at, task->axis_indices, task->integers,
              task->reals);
}

void hpfc_rt_task_run(Task *task, const Box *part)
{
    if (interval_is_empty(task->ahead)) {
        run_box(task, part);
        return;
    }
    Interval sides[] = {{-FAR, task->ahead.lower - 1}, {task->ahead.upper + 1, FAR}};
    for (int s = 0; s < 2; s++) {
        Box box = *part;
        Interval *along = &box.along[task->axes[0]];
        *along = interval_meet(*along, sides[s]);
        if (!interval_is_empty(*along))
            run_box(task, &box);
    }
}

static void run_cuts(const Tasks *tasks, Way way)
{
    static VECTOR(Part) parts;
    VECTOR_RESIZE(parts, tasks->count);
    Part *end = parts.at;
    FOR_TASKS (task, tasks) {
        end->task = task;
        end += take_part(task, way, &end->box);
    }
    for (const Part *part = parts.at; part < end;) {
        int64_t batched = part->task->rows.batch ? hpfc_rt_batch_run(part, end - part) : 0;
        if (batched == 0)
            hpfc_rt_task_run(part->task, &part->box);
        part += greater(batched, 1);
    }
}

/* The slots that the tasks' progress runs over. The indices of a loop whose bounds are not known
 * beforehand reach far beyond them. */
static Interval span_of(const Tasks *tasks, Way way)
{
    Interval span = {FAR, -FAR};
    FOR_TASKS (task, tasks) {
        const Claim *leader = task->is_done ? NULL : leading_claim(task, way.level);
        if (leader) {
            Interval pending = pending_indices(task, way);
            Interval slots = slots_along(leader->store, &leader->slots, way);
            span.lower =
                lesser(span.lower, greater(reach_of(leader, way, pending.lower), slots.lower));
            raise_to(&span.upper, lesser(reach_of(leader, way, pending.upper), slots.upper));
        }
    }
    return span;
}

static void sweep(const Tasks *tasks, int64_t width)
{
    Way way = {0, 1};
    Interval span = span_of(tasks, way);
    for (int64_t front = span.lower + width - 1; front < span.upper; front += width) {
        forget_demands(tasks);
        find_cuts(tasks, way, front);
        run_cuts(tasks, way);
    }
    FOR_TASKS (task, tasks)
        task->cut = pending_indices(task, way).upper;
    run_cuts(tasks, way);
}

/* Sweeps only the band of level 1 that reaches `front`. */
static void sweep_band(const Tasks *tasks, int64_t front, int64_t width)
{
    Way way = {1, 1};
    forget_demands(tasks);
    find_cuts(tasks, way, front);
    FOR_TASKS (task, tasks) {
        Box band;
        bool has_band = take_part(task, way, &band);
        task->has_later = !task->is_done;
        task->later = task->pending;
        task->is_done = !has_band;
        if (has_band)
            task->pending = band;
    }
    sweep(tasks, width);
    FOR_TASKS (task, tasks) {
        task->pending = task->later;
        task->is_done = !task->has_later;
    }
}

/* Other claims are likely to take in the other components. */
static int64_t slice_bytes_of(const Claim *claim)
{
    const Store *store = claim->store;
    int64_t bytes = store->element_bytes * hpfc_rt_box_volume(store->tiled, &claim->slots);
    for (int d = store->tiled + 1; d < store->rank; d++)
        bytes *= interval_length(store->kept.along[d]);
    return bytes;
}

/* The bytes in one slice of level 0 of all the stores, and how many slices a wavefront holds. */
static void measure(const Tasks *tasks, int64_t *slice_bytes, int64_t *depth)
{
    *slice_bytes = 1;
    *depth = 2;
    forget_demands(tasks);
    FOR_TASKS (task, tasks) {
        int64_t reach = 0;
        FOR_CLAIMS (claim, task) {
            Store *store = claim->store;
            if (task->is_done || !claim_moves(claim, 0))
                continue;
            raise_to(&reach, claim->paces[0].greatest - claim->paces[0].least);
            int64_t counted = greater(store->due[READERS], 0);
            raise_to(&store->due[READERS], slice_bytes_of(claim));
            *slice_bytes += store->due[READERS] - counted;
        }
        *depth += (reach + 1) / 2;
    }
}

static int64_t step_width(const Tasks *tasks, int64_t slice_bytes)
{
    int64_t cache = hpfc_rt_cache_bytes(), width = cache / (STEPS_PER_CACHE * slice_bytes);
    FOR_TASKS (task, tasks)
        if (task->rows.batch)
            width = greater(width, BATCH_SLICES);
    if (width >= FEW_SLICES)
        return width - width % FEW_SLICES;
    return clamp(WIDEST_STEP_CACHES * cache / slice_bytes, 1, FEW_SLICES);
}

static bool touches_disk(const Tasks *tasks)
{
    FOR_TASKS (task, tasks)
        FOR_CLAIMS (claim, task)
            if (claim->store->memory.is_on_disk)
                return true;
    return false;
}

/* Each band would be a pass over the disk, so a wavefront that is too deep runs as two chains. */
static void sweep_disk(const Tasks *tasks, int64_t slice_bytes, int64_t depth)
{
    int64_t width = step_width(tasks, slice_bytes), half = tasks->count / 2;
    if (half == 0 || 2 * (depth + width) * slice_bytes <= budget_for_frames()) {
        sweep(tasks, width);
        return;
    }
    hpfc_rt_wavefront_run(&(Tasks){tasks->at, half, 0});
    hpfc_rt_wavefront_run(&(Tasks){tasks->at + half, tasks->count - half, 0});
}

void hpfc_rt_wavefront_run(Tasks *tasks)
{
    int64_t slice_bytes = 0, depth = 0;
    measure(tasks, &slice_bytes, &depth);
    if (touches_disk(tasks)) {
        sweep_disk(tasks, slice_bytes, depth);
        return;
    }
    Interval rows = span_of(tasks, (Way){1, 1});
    int64_t row_bytes = greater(slice_bytes / greater(interval_length(rows), 1), 1);
    int64_t cache = hpfc_rt_cache_bytes();
    int64_t band = greater(WAVEFRONT_CACHES * cache / (depth * row_bytes), 1);
    int64_t bands = ceiling_divide(interval_length(rows), band);
    if (bands > 1) {
        band = ceiling_divide(interval_length(rows), bands);
        slice_bytes = band * row_bytes;
    }
    int64_t width = step_width(tasks, slice_bytes);
    for (int64_t front = rows.lower + band - 1; bands > 1 && front < rows.upper; front += band)
        sweep_band(tasks, front, width);
    sweep(tasks, width);
}

/* How far the slots reach into the store from that end, as a fraction. */
static double depth_of(const Store *store, const Box *slots, Way way)
{
    Interval kept = slots_along(store, &store->kept, way);
    return (double)(slots_along(store, slots, way).upper - kept.lower + 1) /
           (double)interval_length(kept);
}

/* Finds the cuts for one demand, and returns the fraction of the pending work that they take in. */
static double try_way(const Tasks *tasks, Store *store, const Box *slots, bool writing, Way way)
{
    forget_demands(tasks);
    demand(store, slots_along(store, slots, way).upper, writing);
    find_cuts(tasks, way, -FAR);
    double cut = 0, all = 1;
    FOR_TASKS (task, tasks) {
        Interval pending = pending_indices(task, way);
        if (task->is_done)
            continue;
        cut += task->weight * (double)interval_length((Interval){pending.lower, task->cut}) /
               (double)interval_length(pending);
        all += task->weight;
    }
    return cut / all;
}

bool hpfc_rt_wavefront_run_wedge(Tasks *tasks, Store *store, const Box *slots, bool writing)
{
    static const Way ways[] = {{0, 1}, {0, -1}, {1, 1}, {1, -1}};
    enum { WAYS = sizeof ways / sizeof *ways };
    int nearest = 0;
    for (int w = 1; w < WAYS; w++)
        if (depth_of(store, slots, ways[w]) < depth_of(store, slots, ways[nearest]))
            nearest = w;
    for (int w = 0; w < WAYS; w++) {
        Way way = ways[nearest ^ w];
        if (try_way(tasks, store, slots, writing, way) * LARGE_FRACTION < 1) {
            run_cuts(tasks, way);
            return true;
        }
    }
    return false;
}

/* Whether each index of the task touches one slice, the same of every store. */
static bool keeps_to_slices(const Task *task)
{
    FOR_CLAIMS (claim, task)
        if (claim->paces[0].stride != 1 || claim->paces[0].least != claim->paces[0].greatest ||
            claim->paces[0].least != task->claims.at[0].paces[0].least)
            return false;
    return task->claims.count > 0;
}

/* The pending indices that touch these slices, with those that ran ahead and any between. */
static Interval ahead_with(const Task *task, Interval slices)
{
    Interval wanted = interval_meet(interval_image(slices, 1, -task->claims.at[0].paces[0].least),
                                    task->pending.along[task->axes[0]]);
    if (interval_is_empty(wanted) || interval_is_empty(task->ahead))
        return interval_is_empty(wanted) ? task->ahead : wanted;
    return (Interval){lesser(wanted.lower, task->ahead.lower),
                      greater(wanted.upper, task->ahead.upper)};
}

bool hpfc_rt_wavefront_run_slices(Tasks *tasks, const Store *store, const Box *slots)
{
    Way way = {0, 1};
    Interval slices = slots_along(store, slots, way);
    if (store->tiled == 0 || interval_length(slices) * LARGE_FRACTION >
                                 interval_length(slots_along(store, &store->kept, way)))
        return false;
    FOR_TASKS (task, tasks) {
        if (task->is_done)
            continue;
        if (!keeps_to_slices(task))
            return false;
        Interval ahead = ahead_with(task, slices);
        if (interval_length(ahead) > interval_length(task->ahead) + interval_length(slices))
            return false;
    }
    FOR_TASKS (task, tasks) {
        Interval ahead = task->is_done ? NO_INTERVAL : ahead_with(task, slices);
        if (interval_is_empty(ahead))
            continue;
        Box part = task->pending;
        part.along[task->axes[0]] = interval_meet(ahead, part.along[task->axes[0]]);
        hpfc_rt_task_run(task, &part);
        task->ahead = ahead;
    }
    return true;
}
