/* Runs a nest's task now, or hands it to the backlog. */
#include "nests/survey.h"

#include "arrays/debts.h"
#include "hpfc/job.h"

#include <string.h>

/* How many nests are put off at most. Each adds to the slices that a wavefront holds, and those of
 * three dimensions are whole planes. */
enum { CHAIN_OF_ROWS = 96, CHAIN_OF_PLANES = 24 };

/* Less data than this stays in the third-level cache anyway, and tiles would only add calls. */
enum { LARGE_IN_CACHES = 6 };

/* Tasks keep their buffers until they have run. */
enum { LARGEST_KEPT_BUFFERS = 1 << 20 };

static void claim_level(Survey *survey, int w, const Box *touched, int level)
{
    const Window *window = &survey->windows.at[w];
    const hpfc_array *array = survey_array(survey, window);
    Placement *placement = &survey->plan->windows.at[w];
    int s = array->store->tiled - level;
    int64_t d = s >= 0 ? array->view.links[s].dimension : NO_DIMENSION;
    if (d == NO_DIMENSION)
        return;
    const Pace *pace = &window->paces[d];
    Interval slots = placement->claim.slots.along[s];
    int *axis = &survey->plan->level_axes[level];
    if (pace->axis == NONE || interval_length(slots) != interval_length(touched->along[d]) ||
        (*axis != INDIVISIBLE && *axis != pace->axis))
        return;
    *axis = pace->axis;
    int64_t shift = slots.lower - survey->plan->views.at[w].lower[d];
    placement->claim.paces[level].stride = pace->stride;
    placement->claim.paces[level].least = shift + pace->least;
    placement->claim.paces[level].greatest = shift + pace->greatest;
}

static bool has_plain_slots(const Store *store)
{
    for (int d = 0; d < store->rank; d++)
        if (store->shares[d].spread.cyclic)
            return false;
    return true;
}

/* A boundary condition has a window that reaches from side to side, and writes only its edges. */
static void list_altered(const Survey *survey, int w, const Report *report)
{
    const Window *window = &survey->windows.at[w];
    const hpfc_array *array = survey_array(survey, window);
    Placement *placement = &survey->plan->windows.at[w];
    placement->altered.count = 0;
    if (!window->follows_any && has_plain_slots(array->store)) {
        FOR_TOUCHES (touch, survey, report, WRITES)
            hpfc_rt_alignment_image(&array->view, &touch->box, VECTOR_ADD(placement->altered));
    } else if (placement->claim.writes) {
        *VECTOR_ADD(placement->altered) = placement->claim.slots;
    }
}

void hpfc_rt_window_claim(Survey *survey, int w, const Box *touched)
{
    const Window *window = &survey->windows.at[w];
    Placement *placement = &survey->plan->windows.at[w];
    const hpfc_view *view = &survey->plan->views.at[w];
    Interval offsets = {placement->offset, placement->offset};
    int64_t pitch = window->element_bytes;
    for (int d = 0; d < window->layout.rank; d++) {
        offsets.upper += pitch * (interval_length(touched->along[d]) - 1);
        pitch *= view->upper[d] - view->lower[d] + 1;
    }
    const Store *store = survey_array(survey, window)->store;
    const Report *report = survey_report(survey, survey->me->question, w);
    const Touch *write = survey_touch(survey, report->first[WRITES]);
    int64_t volume = hpfc_rt_box_volume(window->layout.rank, touched);
    Claim *claim = &placement->claim;
    *claim = (Claim){.writes = write != NULL, .slots = hpfc_rt_store_slots(store, offsets)};
    claim->is_dense = volume == hpfc_rt_box_volume(store->rank, &claim->slots);
    claim->overwrites =
        claim->is_dense && write && write->next == NONE && report->first[READS] == NONE;
    list_altered(survey, w, report);
    survey->plan->claimed_bytes += window->element_bytes * volume;
    for (int level = 0; level < LEVELS; level++)
        claim_level(survey, w, touched, level);
    survey->plan->unpaced_bytes += claim_moves(claim, 0) ? 0 : window->element_bytes * volume;
}

static void settle_place(const hpfc_site *site, const Exchange *exchange, const Piece *piece,
                         int side)
{
    const Plan *plan = site->plan;
    int64_t port = piece->ports[side];
    const Placement *window =
        port >= 0 && port < plan->windows.count ? &plan->windows.at[port] : NULL;
    if (port < 0 || (window && !window->in_place))
        return;
    Store *store = site->arrays.at[window ? window->array : port - plan->windows.count]->store;
    if (!store_is_unsettled(store))
        return;
    int64_t base = window ? window->offset : 0;
    Interval offsets;
    if (hpfc_rt_piece_extent(piece, &exchange->spans, side, &offsets))
        hpfc_rt_backlog_settle_bytes(store, (Interval){base + offsets.lower, base + offsets.upper},
                                     side == TO);
    else
        store_settle(store);
}

HOT static void settle_messages(const hpfc_site *site, const Exchange *exchange,
                                const Messages *messages, int side)
{
    for (const Message *message = messages->at; message < messages->at + messages->count; message++)
        for (int64_t p = 0; p < message->piece_count; p++)
            settle_place(site, exchange, &exchange->pieces.at[message->first_piece + p], side);
}

/* Fetches read a rank's own elements and write halos, which no other store is owed. */
static bool can_fetch_at_once(const hpfc_site *site)
{
    const Plan *plan = site->plan;
    for (int64_t w = 0; w < plan->windows.count; w++) {
        const Store *store = window_store(site, &plan->windows.at[w]);
        if (store->is_claimed || (store->own_debts > 0 && plan->windows.at[w].read))
            return false;
    }
    return true;
}

static void settle_traffic(const hpfc_site *site)
{
    const Plan *plan = site->plan;
    for (int64_t a = 0; a < site->arrays.count && plan->tiles.count > 0; a++)
        if (site->arrays.at[a]->store)
            store_settle(site->arrays.at[a]->store);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        if (!plan_moves_in(plan, phase) || (phase == FETCHES && can_fetch_at_once(site)))
            continue;
        const Exchange *exchange = &plan->phases[phase];
        settle_messages(site, exchange, &exchange->sends, FROM);
        settle_messages(site, exchange, &exchange->receives, TO);
        settle_messages(site, exchange, &exchange->copies, FROM);
        settle_messages(site, exchange, &exchange->copies, TO);
    }
}

static void pay_debts(Store *store, const Placement *window)
{
    if (window->claim.overwrites) {
        hpfc_rt_debts_use(store, &window->claim.slots, USE_OVERWRITES);
        return;
    }
    hpfc_rt_debts_use(store, &window->claim.slots, USE_READS);
    for (int64_t b = 0; b < window->altered.count; b++)
        hpfc_rt_debts_use(store, &window->altered.at[b], USE_WRITES);
}

HOT void hpfc_rt_nest_prepare(const hpfc_site *site)
{
    settle_traffic(site);
    /* Last come the windows that overwrite, as another may read the same elements. */
    for (int last = 0; last < 2 && hpfc_rt_debts_exist(); last++)
        for (int64_t w = 0; w < site->plan->windows.count; w++) {
            const Placement *window = &site->plan->windows.at[w];
            if (window->in_place && window->claim.overwrites == last)
                pay_debts(window_store(site, window), window);
        }
}

HOT void hpfc_rt_nest_settle(const hpfc_site *site)
{
    if (hpfc_rt_backlog_is_empty() && !hpfc_rt_debts_exist())
        return;
    hpfc_rt_nest_prepare(site);
    for (int64_t w = 0; w < site->plan->windows.count && !hpfc_rt_backlog_is_empty(); w++) {
        const Placement *window = &site->plan->windows.at[w];
        if (window->in_place)
            hpfc_rt_backlog_settle(window_store(site, window), &window->claim.slots,
                                   window->claim.writes);
    }
}

/* The wedges that messages settle would take up all of a thin part, and hide no message. */
static bool is_thin_part(const Plan *plan)
{
    return hpfc_ranks() > RANKS_ON_ONE_NODE && plan->boxes.count == 1 &&
           interval_length(plan->boxes.at[0].along[plan->level_axes[0]]) < CHAIN_OF_PLANES;
}

static bool is_worth_putting_off(const Plan *plan)
{
    int64_t large = LARGE_IN_CACHES * hpfc_rt_cache_bytes();
    /* Its first tile would need all of an array, and the tasks before it would run in one piece. */
    if (plan->unpaced_bytes > large)
        return false;
    bool is_large =
        plan->level_axes[0] != INDIVISIBLE && plan->claimed_bytes > large && !is_thin_part(plan);
    if (!is_large && hpfc_rt_backlog_is_empty())
        return false;
    for (int64_t w = 0; w < plan->windows.count; w++)
        if (plan->windows.at[w].written && plan->windows.at[w].buffer_bytes > 0)
            return false;
    return plan->boxes.count == 1 && plan->tiles.count == 0 &&
           hpfc_rt_box_volume(plan->axis_count, &plan->boxes.at[0]) > 0 &&
           plan->buffer_bytes <= LARGEST_KEPT_BUFFERS && !plan_moves_in(plan, STORES);
}

static void keep_indices(Task *task, const Plan *plan)
{
    int64_t count = 0;
    for (int x = 0; x < plan->axis_count; x++)
        count += plan->indices[x].list.count;
    VECTOR_RESIZE(task->indices, count);
    int64_t *next = task->indices.at;
    for (int x = 0; x < plan->axis_count; x++) {
        task->axis_indices[x] = next;
        if (plan->indices[x].list.count > 0)
            next = mempcpy(next, plan->indices[x].list.at,
                           (size_t)plan->indices[x].list.count * sizeof *next);
    }
}

static void keep_rows(Task *task, const hpfc_site *site)
{
    const Plan *plan = site->plan;
    int64_t w = 0;
    while (w < plan->windows.count && !plan->windows.at[w].in_place)
        w++;
    if (task->claims.count != 1 || !plan->windows.at[w].written)
        return;
    const hpfc_array *array = site->arrays.at[plan->windows.at[w].array];
    const Claim *claim = task->claims.at;
    if (array->store->rank != 2 || array->store->tiled != 1 || claim->paces[0].stride != 1 ||
        claim->paces[0].least != claim->paces[0].greatest ||
        array->store->shares[0].spread.cyclic || array->view.links[0].dimension != 0 ||
        array->view.links[0].stride != 1 || array->view.links[1].stride != 1)
        return;
    task->rows = site->rows;
    task->rows.memory = store_memory(array->store);
    task->rows.shift = array->view.links[0].offset;
    task->rows.column_shift = array->view.links[1].offset;
    for (int r = 0; r < task->rows.count; r++)
        task->rows.fixed[r] += task->rows.shift;
}

static Task *put_off(hpfc_site *site, hpfc_task *run)
{
    const Plan *plan = site->plan;
    hpfc_rt_nest_prepare(site);
    Memory buffers = hpfc_rt_nest_pass_over(site);
    Task *task = hpfc_rt_backlog_claim();
    task->run = run;
    task->place = site->place;
    task->buffers = buffers;
    task->weight = (double)plan->claimed_bytes;
    task->pending = plan->boxes.at[0];
    memcpy(task->axes, plan->level_axes, sizeof task->axes);
    VECTOR_RESIZE(task->views, plan->windows.count);
    memcpy(task->views.at, plan->views.at, (size_t)plan->views.count * sizeof(hpfc_view));
    task->claims.count = 0;
    for (int64_t w = 0; w < plan->windows.count; w++)
        if (plan->windows.at[w].in_place) {
            *VECTOR_ADD(task->claims) = plan->windows.at[w].claim;
            VECTOR_LAST(task->claims)->store = window_store(site, &plan->windows.at[w]);
        }
    keep_indices(task, plan);
    if (site->rows.are_known)
        keep_rows(task, site);
    return task;
}

/* Ranks that worked their backlogs off at different times would take turns waiting, so this depends
 * only on what they all see. */
static bool ends_chain(const hpfc_site *site, bool has_results)
{
    static int length;
    length += site->plan->is_paced;
    const Store *store = site->arrays.at[0]->store;
    int longest = store && store->tiled > 1 ? CHAIN_OF_PLANES : CHAIN_OF_ROWS;
    bool ends = has_results || length >= longest;
    length = ends ? 0 : length;
    return ends;
}

HOT void hpfc_batch(hpfc_site *nest, hpfc_task *batch, int row_axis, const int64_t *rows, int count)
{
    nest->rows.are_known = true;
    nest->rows.batch = row_axis > 0 ? batch : NULL;
    nest->rows.axis = row_axis - 1;
    nest->rows.count = count;
    for (int r = 0; r < count; r++)
        nest->rows.fixed[r] = rows[r];
}

HOT void hpfc_run(hpfc_site *nest, hpfc_task *task, int64_t *integers, int integer_count,
                  double *reals, int real_count, bool has_results)
{
    bool is_last = ends_chain(nest, has_results);
    if (is_worth_putting_off(nest->plan)) {
        Task *later = put_off(nest, task);
        VECTOR_RESIZE(later->kept_integers, integer_count);
        VECTOR_RESIZE(later->kept_reals, real_count);
        later->integers = has_results ? integers : later->kept_integers.at;
        later->reals = has_results ? reals : later->kept_reals.at;
        if (!has_results && integer_count > 0) /* an empty list may be null */
            memcpy(later->integers, integers, (size_t)integer_count * sizeof *integers);
        if (!has_results && real_count > 0)
            memcpy(later->reals, reals, (size_t)real_count * sizeof *reals);
        hpfc_rt_backlog_file(later);
        if (has_results)
            hpfc_rt_backlog_settle_newest();
    } else {
        hpfc_rt_nest_run(nest, task, integers, reals);
    }
    if (is_last && !has_results)
        hpfc_settle();
}

/* Whether the plan, of a nest that only copies, takes the same slots from one store to another. */
static bool copies_slots(const hpfc_site *site, const Placement *to, const Placement *from)
{
    const Store *target = window_store(site, to), *source = window_store(site, from);
    return site->plan->quiet && !hpfc_rt_is_checking() && to->in_place && from->in_place &&
           to->claim.overwrites && from->claim.is_dense &&
           hpfc_rt_debts_are_worthwhile(target, source, &to->claim.slots) &&
           hpfc_rt_box_equals(target->rank, &to->claim.slots, &from->claim.slots);
}

HOT void hpfc_run_copy(hpfc_site *nest, int to_window, hpfc_task *task, int64_t *integers,
                       int integer_count)
{
    const Placement *to = &nest->plan->windows.at[to_window - 1];
    const Placement *from = &nest->plan->windows.at[2 - to_window];
    Store *target = window_store(nest, to), *source = window_store(nest, from);
    bool may_swap = copies_slots(nest, to, from);
    if (may_swap && hpfc_rt_box_equals(target->rank, &target->kept, &source->kept)) {
        hpfc_rt_debts_copy(target, source, &to->claim.slots);
        hpfc_rt_nest_pass_over(nest);
        source->is_twin = true;
        if (ends_chain(nest, false))
            hpfc_settle();
        return;
    }
    hpfc_run(nest, task, integers, integer_count, (double[]){0}, 0, false);
    /* To change shape takes as long as several copies, and may not last. */
    target->copies += may_swap;
    if (may_swap && target->copies > 1 && (target->copies & (target->copies - 1)) == 0)
        hpfc_rt_store_make_twins(target, source);
}
