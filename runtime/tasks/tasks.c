/* Members see a task as a smaller job. Their handles get layouts in its terms, on the same stores,
 * so that no other part of the runtime needs to know of tasks.
 *
 * Ranks agree on messages through a history that all of them see, and those that pass a task by
 * miss some of it. So at either end of a task, all ranks forget the history of its arrays. */
#include "hpfc/tasks.h"

#include "arrays/handle.h"
#include "hpfc/job.h"
#include "irregular/deal.h"
#include "nests/sweep.h"
#include "tasks/subset.h"

typedef struct {
    hpfc_array *array;
    bool writes;
} Used;

static struct {
    const Subset *subset; /* null if all ranks run the task */
    VECTOR(Used) arrays;
} proposal;

/* What a handle had before a task. */
typedef struct {
    hpfc_array *array;
    Layout layout;
    int64_t identity;
    bool is_used;
} Former;

/* Tasks nest, by way of calls. Each has the formers from its mark on. */
static VECTOR(Former) formers;
static VECTOR(int64_t) marks;

enum { RUN_BY_ALL = -1 };

static void propose(const Layout *layout, const Box *box)
{
    Team team;
    hpfc_rt_team_of_owners(layout, box, &team);
    proposal.subset = hpfc_rt_subset_of(layout, &team);
    proposal.arrays.count = 0;
}

/* Through an array with an element on each of the processors. */
void hpfc_task_onto(const int64_t *onto)
{
    enum { NUMBERS_PER_DIMENSION = 5 };
    int64_t formats[2 * HPFC_MAX_RANK] = {0};
    Box bounds = {0};
    int rank = 0;
    for (int64_t d = 1; d <= onto[0]; d++)
        if (onto[NUMBERS_PER_DIMENSION * d]) {
            formats[2 * rank] = HPFC_BLOCK;
            formats[2 * rank + 1] = 1;
            bounds.along[rank++] = (Interval){1, hpfc_ranks()};
        }
    Layout layout = hpfc_rt_layout_distributed(rank, &bounds, formats, onto);
    for (int d = 0; d < rank; d++)
        bounds.along[d] = NO_INTERVAL;
    propose(&layout, &bounds);
}

void hpfc_task_home(hpfc_array *array, const int64_t *bounds)
{
    const Layout *layout = array ? &array->layout : &hpfc_rt_no_array()->layout;
    Box box = layout->bounds;
    for (int d = 0; array && d < layout->rank; d++) {
        int64_t one = bounds[2 * d], other = bounds[2 * d + 1];
        box.along[d] =
            interval_meet(box.along[d], (Interval){lesser(one, other), greater(one, other)});
    }
    propose(layout, &box);
}

void hpfc_task_refuse(void)
{
    proposal.subset = NULL;
}

static bool is_resident(const hpfc_array *array)
{
    Layout confined;
    const Store *store = array->store;
    return !array->slice && store && !store->table &&
           hpfc_rt_subset_confine(proposal.subset, &array->layout, &confined);
}

void hpfc_task_uses(hpfc_array *array, bool writes)
{
    if (!array || !proposal.subset)
        return;
    *VECTOR_ADD(proposal.arrays) = (Used){array, writes};
    if (!is_resident(array))
        hpfc_task_refuse();
}

int hpfc_task_subset(void)
{
    return proposal.subset ? proposal.subset->number : 0;
}

int hpfc_task_leader(int subset)
{
    return hpfc_rt_subset_numbered(subset)->leader;
}

static void forget_history(Store *store)
{
    bool was_changed = store->changed;
    store_note_expected_write(store);
    store->changed = was_changed;
}

static bool is_used(const hpfc_array *array)
{
    for (int64_t a = 0; a < proposal.arrays.count; a++)
        if (proposal.arrays.at[a].array == array)
            return true;
    return false;
}

/* What lies elsewhere can only be the target of an alignment, which then replicates. */
static void confine_handles(void)
{
    for (hpfc_array *array = hpfc_rt_arrays(); array; array = array->older) {
        Former *former = VECTOR_ADD(formers);
        *former = (Former){array, array->layout, array->identity, is_used(array)};
        array->identity = 0;
        if (!hpfc_rt_subset_confine(proposal.subset, &former->layout, &array->layout))
            array->layout = hpfc_rt_layout_replicated(former->layout.rank, &former->layout.bounds,
                                                      (Interval){0, hpfc_ranks() - 1});
    }
}

bool hpfc_task_begin(void)
{
    if (!proposal.subset) {
        *VECTOR_ADD(marks) = RUN_BY_ALL;
        return true;
    }
    hpfc_post_end();
    hpfc_rt_sweep_abandon();
    for (const Used *used = proposal.arrays.at; used < proposal.arrays.at + proposal.arrays.count;
         used++) {
        Store *store = used->array->store;
        if (used->writes)
            store_note_write(store, &store->layout.bounds);
        forget_history(store);
    }
    if (proposal.subset->own == NO_MEMBER)
        return false;
    hpfc_rt_no_array(); /* it outlasts the task, and so must not be made in it */
    hpfc_rt_subset_work(proposal.subset);
    *VECTOR_ADD(marks) = formers.count;
    confine_handles();
    return true;
}

void hpfc_task_end(void)
{
    int64_t mark = marks.at[--marks.count];
    if (mark == RUN_BY_ALL)
        return;
    hpfc_rt_indices_forget(); /* no handle that a task made may outlast it */
    hpfc_settle();            /* what is put off would not run beside the other tasks */
    hpfc_post_end();
    hpfc_rt_sweep_abandon();
    for (const Former *former = formers.at + mark; former < formers.at + formers.count; former++) {
        former->array->layout = former->layout;
        former->array->identity = former->identity;
        if (former->is_used)
            forget_history(former->array->store);
    }
    formers.count = mark;
    hpfc_rt_subset_work(hpfc_rt_subset_current()->within);
}
