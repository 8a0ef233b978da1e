/* Decides where each window lies on this rank: in its array's store, grown if that costs little,
 * or else in a buffer over the hull of what the rank touches. */
#include "nests/survey.h"

#include "arrays/identity.h"
#include "disk/budget.h"
#include "disk/pager.h"

/* A halo may be this wide, or this fraction of the part if that is more. */
enum { ANY_HALO = 4, HALO_FRACTION = 16 };

static bool may_lie_in_store(const Window *window)
{
    return window->mode == HPFC_ANYWHERE || window->mode == HPFC_FLOWS;
}

static bool is_thin_halo(const Window *window, const Box *part, const Box *hull)
{
    for (int d = 0; d < window->layout.rank; d++) {
        Interval owned = part->along[d], touched = hull->along[d];
        int64_t widest = greater(ANY_HALO, interval_length(owned) / HALO_FRACTION);
        if (window->follows[d].axis == NONE &&
            (interval_is_empty(interval_meet(owned, touched)) ||
             owned.lower - touched.lower > widest || touched.upper - owned.upper > widest))
            return false;
    }
    return true;
}

/* A store that takes the window in saves copying what they share, and may take no more room than
 * the part and a buffer would. */
static bool is_cheaper_than_buffer(const Window *window, const Box *part, const Box *hull)
{
    int rank = window->layout.rank;
    Box both = *part;
    hpfc_rt_box_join(rank, &both, hull);
    int64_t kept = hpfc_rt_box_volume(rank, part), room = hpfc_rt_box_volume(rank, &both);
    return !window->follows_any && 4 * room <= 9 * kept &&
           7 * room <= 8 * (kept + hpfc_rt_box_volume(rank, hull)) &&
           hpfc_rt_box_meet(rank, part, hull, &both);
}

/* Whether a halo around the seat's part should take in `hull`. This depends on no store, so every
 * rank can tell it of every other. */
static bool is_near(const Window *window, const Seat *seat, const Box *hull)
{
    Box part = window->layout.bounds;
    return hpfc_rt_layout_narrow(&window->layout, seat, &part) &&
           (is_thin_halo(window, &part, hull) || is_cheaper_than_buffer(window, &part, hull));
}

static void grow_store(const Survey *survey, const Window *window, const Box *hull)
{
    const hpfc_array *array = survey_array(survey, window);
    Store *store = array->store;
    Box needed = store->kept;
    for (int s = 0; s < store->rank; s++) {
        const Link *link = &array->view.links[s];
        if (link->dimension != NO_DIMENSION && !store->shares[s].spread.cyclic &&
            window->follows[link->dimension].axis == NONE)
            needed.along[s] =
                interval_image(hull->along[link->dimension], link->stride, link->offset);
    }
    if (!hpfc_rt_box_contains(store->rank, &store->kept, &needed) &&
        is_near(window, &window->my_seat, hull))
        hpfc_rt_store_grow(store, &needed);
}

static void address_store(const Survey *survey, Window *window)
{
    array_address(survey_array(survey, window), (int)survey->windows.count + window->array,
                  &window->in_store);
    window_follow_addressing(window, &window->in_store);
}

/* Whether the store has room for the touched indices of one dimension, evenly spaced. If so, the
 * FROM side of `run` says where. */
static bool find_in_store(Survey *survey, const Window *window, int d, Interval touched,
                          int64_t count, Span *run)
{
    const Ruler *ruler = &window->in_store.along[d];
    Share runner = survey_share(survey, window, survey->me, d);
    Share owner = layout_share(&window->layout, &window->my_seat, d);
    bool same_slots =
        window->follows[d].in_step && runner.position == owner.position && ruler->stride == 1;
    if (same_slots || (!runner.spread.cyclic && !owner.spread.cyclic)) {
        run->start[FROM] = ruler_bytes(ruler, hpfc_rt_share_hull(&runner, touched).lower);
        run->step[FROM] = ruler->stride * ruler->pitch;
        return true;
    }
    Addressing from;
    from.port = 0;
    from.start = 0;
    from.along[0] = *ruler;
    Box box;
    box.along[0] = touched;
    Selection selection = {1, 1, &box, {&runner, owner.spread.cyclic ? &owner : NULL}};
    Piece piece;
    survey->spans.count = 0;
    return hpfc_rt_piece_plan(&piece, &survey->spans, &selection, &from, NULL) &&
           piece.elements == count && hpfc_rt_piece_as_run(&piece, &survey->spans, run);
}

/* Whether the halos of the store's block dimensions take in all that this rank touches. */
static bool halo_takes_in(const Survey *survey, const Window *window, const Box *hull)
{
    const hpfc_array *array = survey_array(survey, window);
    const Store *store = array->store;
    for (int s = 0; s < store->rank; s++) {
        int d = (int)array->view.links[s].dimension;
        if (d == NO_DIMENSION || store->shares[s].spread.cyclic)
            continue;
        const Ruler *ruler = &window->in_store.along[d];
        Share runner = survey_share(survey, window, survey->me, d);
        Interval slots = interval_image(hpfc_rt_share_hull(&runner, hull->along[d]), ruler->stride,
                                        ruler->offset);
        if (slots.lower < store->kept.along[s].lower || slots.upper > store->kept.along[s].upper)
            return false;
    }
    return store->has_part && window->my_seat.inside;
}

/* A band of rows of an array on disk, as in a transposition. In place it would bring in all of the
 * array, whereas a buffer is filled and emptied by short transfers. */
static bool is_band_on_disk(const Survey *survey, const Window *window, const Box *hull,
                            const Box *slots)
{
    enum { SPARSEST = 3, LEAST_OF_PANEL = 64 };
    const Store *store = survey_array(survey, window)->store;
    int rank = window->layout.rank, last = store->rank - 1;
    if (!hpfc_rt_store_spills(store) || window->mode != HPFC_ANYWHERE || rank != store->rank)
        return false;
    int64_t bytes = window->element_bytes * hpfc_rt_box_volume(rank, slots);
    int64_t span = window->element_bytes * hpfc_rt_box_volume(last, &store->kept) *
                   interval_length(slots->along[last]);
    return span > budget_for_frames() && span > SPARSEST * bytes && bytes <= budget_for_panel() &&
           bytes * LEAST_OF_PANEL >= budget_for_panel() &&
           window->element_bytes * interval_length(slots->along[0]) >= SHORTEST_FILE_COPY &&
           (window->follows_any || hpfc_rt_layout_owns(&window->layout, &window->my_seat, hull));
}

/* Looks for an explicit-shape array in the store that has `slots` as a corner. A wide step in a
 * later dimension only stretches an earlier extent, and with it that dimension of `slots`. */
static bool fit_in_store(Survey *survey, const Window *window, const Box *hull, Box *slots,
                         int64_t *offset)
{
    if (!may_lie_in_store(window) || window->element_bytes == 0 ||
        !halo_takes_in(survey, window, hull) || is_band_on_disk(survey, window, hull, slots))
        return false;
    Box shape = *slots;
    int last = 0; /* the latest dimension that can stretch */
    int64_t pitch = window->element_bytes, start = window->in_store.start;
    for (int d = 0; d < window->layout.rank; d++) {
        int64_t count = interval_length(slots->along[d]);
        Span run;
        if (!find_in_store(survey, window, d, hull->along[d], count, &run))
            return false;
        start += run.start[FROM];
        if (count == 1)
            continue;
        int64_t step = run.step[FROM];
        if (d == 0 ? step != pitch
                   : step % pitch != 0 || step / pitch < interval_length(slots->along[last]))
            return false;
        if (d > 0)
            shape.along[last].upper = shape.along[last].lower + step / pitch - 1;
        pitch = step;
        last = d;
    }
    *slots = shape;
    *offset = start;
    return true;
}

static void take_in(int rank, Box *hull, bool *any, const Box *box)
{
    if (*any)
        hpfc_rt_box_join(rank, hull, box);
    else
        *hull = *box;
    *any = true;
}

/* The hull of what this rank needs room for; false if that is nothing. */
static bool find_hull(const Survey *survey, int w, Placement *placement, Box *hull)
{
    const Window *window = &survey->windows.at[w];
    bool any = false, merged = window_is_merged(window);
    int64_t first = merged ? FIRST_QUESTION : survey->me->question;
    for (int64_t question = first; question < (merged ? survey->overview_end : first + 1);
         question++)
        if (!report_is_empty(survey_report(survey, question, w)))
            take_in(window->layout.rank, hull, &any, &survey_report(survey, question, w)->hull);
    for (int64_t b = 0; survey->tree.place > 0 && b < window->shared.count; b++)
        take_in(window->layout.rank, hull, &any, &window->shared.at[b]);
    placement->merged = merged && any;
    return any;
}

static void set_view(const Survey *survey, const Window *window, const Box *slots, hpfc_view *view)
{
    for (int d = 0; d < window->layout.rank; d++) {
        int64_t shift = 0;
        if (window->follows[d].axis != NONE) {
            Share share = survey_share(survey, window, survey->me, d);
            Interval steps = survey->crew.bounds.along[window->follows[d].axis];
            shift = 1 - hpfc_rt_share_slots(&share, steps).lower;
        }
        view->lower[d] = slots->along[d].lower + shift;
        view->upper[d] = slots->along[d].upper + shift;
    }
}

/* Starts a long column a few elements early, where a vector of the store starts. */
static void align_window(Survey *survey, int w, Box *slots)
{
    const Window *window = &survey->windows.at[w];
    const Store *store = survey_array(survey, window)->store;
    Placement *placement = &survey->plan->windows.at[w];
    Interval *column = &slots->along[0];
    int64_t length = interval_length(*column), bytes = window->element_bytes;
    bool is_one_column = hpfc_rt_box_volume(window->layout.rank, slots) == length;
    if ((bytes != 4 && bytes != 8) || bytes * length < SHORTEST_ALIGNED_BYTES ||
        window->follows[0].axis != NONE || window->mode == HPFC_REDUCES)
        return;
    int64_t slot = placement->in_place ? placement->claim.slots.along[0].lower : column->lower;
    int64_t early = (slot - store->kept.along[0].lower) & (VECTOR_BYTES / bytes - 1);
    if (placement->in_place) {
        placement->offset -= early * bytes;
        column->upper -= is_one_column ? 0 : early;
    }
    column->lower -= placement->in_place || is_one_column ? early : 0;
}

static bool is_read(const Survey *survey, int w)
{
    for (int64_t question = FIRST_QUESTION; question < survey->overview_end; question++)
        if (survey_report(survey, question, w)->first[READS] != NONE)
            return true;
    return false;
}

static void place_window(Survey *survey, int w)
{
    static const hpfc_view empty_view = {.lower = {1, 1, 1, 1, 1, 1, 1}};
    Window *window = &survey->windows.at[w];
    Plan *plan = survey->plan;
    Placement *placement = &plan->windows.at[w];
    int rank = window->layout.rank;
    placement->array = window->array;
    placement->type = window->type;
    placement->operation = window->operation;
    plan->views.at[w] = empty_view;
    placement->flows = window->mode == HPFC_FLOWS;
    placement->in_place = false;
    placement->read = is_read(survey, w);
    placement->offset = placement->buffer_bytes = 0;
    address_store(survey, window);
    Box hull, slots = {0};
    if (!find_hull(survey, w, placement, &hull))
        return;
    for (int d = 0; d < rank; d++) {
        Share share = survey_share(survey, window, survey->me, d);
        slots.along[d] = hpfc_rt_share_slots(&share, hull.along[d]);
        if (interval_is_empty(slots.along[d]))
            return;
    }
    Box touched = slots;
    placement->in_place = fit_in_store(survey, window, &hull, &slots, &placement->offset);
    if (placement->in_place) {
        set_view(survey, window, &slots, &plan->views.at[w]);
        hpfc_rt_window_claim(survey, w, &touched);
    }
    align_window(survey, w, &slots);
    if (!placement->in_place) {
        if (rank > 1 && window->mode != HPFC_REDUCES && !window->follows_any)
            hpfc_rt_column_pad(&slots.along[0], window->element_bytes);
        placement->offset = plan->buffer_bytes;
        placement->buffer_bytes = hpfc_rt_box_volume(rank, &slots) * window->element_bytes;
        plan->buffer_bytes += whole_lines(placement->buffer_bytes);
    }
    set_view(survey, window, &slots, &plan->views.at[w]);
    hpfc_rt_addressing_dense(&window->in_window, rank, &slots, window->element_bytes);
    window->in_window.port = w;
    for (int d = 0; d < rank && window->follows_any; d++)
        window->in_window.along[d].slots = survey_share(survey, window, survey->me, d);
    if (placement->merged) {
        survey->scratch.count = 0;
        *VECTOR_ADD(survey->scratch) = hull;
        hpfc_rt_traffic_add(survey, &plan->phases[REDUCTIONS], survey->me->rank, w, survey->me,
                            NULL, &window->in_window, &window->in_store);
    }
}

void hpfc_rt_windows_place(Survey *survey)
{
    Plan *plan = survey->plan;
    /* All growth comes first, as two windows may lie in one store. */
    for (int w = 0; w < survey->windows.count; w++) {
        const Report *report = survey_report(survey, survey->me->question, w);
        if (may_lie_in_store(&survey->windows.at[w]) && !report_is_empty(report))
            grow_store(survey, &survey->windows.at[w], &report->hull);
    }
    plan->buffer_bytes = plan->claimed_bytes = plan->unpaced_bytes = 0;
    plan->level_axes[0] = plan->level_axes[1] = INDIVISIBLE;
    for (int w = 0; w < survey->windows.count; w++)
        place_window(survey, w);
}

/* Whether being near is enough for the window to lie in the store. */
static bool sees_store_plainly(const Survey *survey, const Window *window)
{
    const hpfc_array *array = survey_array(survey, window);
    int dimensions = 0;
    for (int s = 0; s < array->view.target_rank; s++) {
        const Link *link = &array->view.links[s];
        if (link->dimension == NO_DIMENSION
                ? s == 0
                : link->stride != 1 || window->layout.spreads[link->dimension].cyclic)
            return false;
        dimensions += link->dimension != NO_DIMENSION;
    }
    return window->mode == HPFC_ANYWHERE && window_can_share(window) && window->shared.count == 0 &&
           dimensions == window->layout.rank;
}

/* Hashes a box in the store's subscripts, so that views of one store agree. */
static uint64_t hash_touch(const hpfc_array *array, int rank, const Box *box)
{
    uint64_t hash = hash_word(1, rank);
    for (int s = 0; s < array->view.target_rank; s++) {
        const Link *link = &array->view.links[s];
        Interval along = link->dimension == NO_DIMENSION
                             ? link->span
                             : interval_image(box->along[link->dimension], 1, link->offset);
        hash = hash_word(hash_word(hash, along.lower), along.upper);
    }
    return hash;
}

uint64_t hpfc_rt_window_halo_signature(const Survey *survey, int last_kin, const Runner *runner)
{
    uint64_t signature = 0;
    for (int w = last_kin; w != NONE; w = survey->windows.at[w].previous_kin) {
        const Window *window = &survey->windows.at[w];
        if (!sees_store_plainly(survey, window))
            return 0;
        const Report *report = survey_report(survey, runner->question, w);
        Seat seat;
        hpfc_rt_layout_seat(&window->layout, runner->rank, &seat);
        if (report->first[READS] == NONE ||
            hpfc_rt_layout_owns(&window->layout, &seat, &report->hull))
            continue;
        if (!is_near(window, &seat, &report->hull))
            return 0;
        FOR_TOUCHES (touch, survey, report, READS)
            if (!hpfc_rt_layout_owns(&window->layout, &seat, &touch->box))
                signature +=
                    hash_touch(survey_array(survey, window), window->layout.rank, &touch->box);
    }
    return signature;
}
