/* Cuts this rank's box so that iterations run while messages travel. The fetches start first, and
 * then the order is:
 *
 *     the borders that write other ranks' elements, after which the stores are sent;
 *     the inside, after which the fetches are awaited;
 *     the other borders, after which the stores are awaited. */
#include "nests/survey.h"

#include "hpfc/job.h"

/* A part with fewer elements runs too briefly to hide a message. Between nodes less is enough,
 * since a network moves the message and leaves the processor free. */
enum { LEAST_OVERLAPPED = 16384, LEAST_OVERLAPPED_ON_NETWORK = 4096 };

/* This rank's box without the iterations near its neighbours. False if there is no such box, or it
 * would leave strips that are thin along the first dimension. */
static bool find_inner_box(const Survey *survey, Box *inner)
{
    const Box *box = &survey->me->box;
    bool shrunk = false;
    *inner = *box;
    for (int x = 0; x < survey->axis_count; x++) {
        const hpfc_axis_description *axis = &survey->axes[x];
        int64_t below = box->along[x].lower > axis->first ? greater(axis->reach_below, 0) : 0;
        int64_t above = box->along[x].upper < axis->last ? greater(axis->reach_above, 0) : 0;
        if (axis->kind != HPFC_AXIS_BLOCK || below + above == 0)
            continue;
        if (!axis->encloses_all ||
            (axis->dimension == 1 && survey->site->arrays.at[survey->home]->layout.rank > 1))
            return false;
        inner->along[x] = (Interval){box->along[x].lower + below, box->along[x].upper - above};
        shrunk = true;
    }
    return shrunk && hpfc_rt_box_meet(survey->axis_count, inner, box, inner);
}

static bool owns_all_of(const Survey *survey, const Window *window, const Box *box)
{
    for (int d = 0; d < window->layout.rank; d++) {
        Share owned = layout_share(&window->layout, &window->my_seat, d);
        Share touched = survey_share(survey, window, survey->me, d);
        Run rest = run_over(box->along[d]);
        for (Run run, part; hpfc_rt_share_next(&touched, &rest, &run);) {
            int64_t count = run.count;
            if (!hpfc_rt_share_next(&owned, &run, &part) || part.count < count)
                return false;
        }
    }
    return window->my_seat.inside;
}

static bool is_local_through(const Survey *survey, int64_t question, int w, Access access)
{
    const Window *window = &survey->windows.at[w];
    FOR_TOUCHES (touch, survey, survey_report(survey, question, w), access)
        if (window->mode != HPFC_REDUCES && !owns_all_of(survey, window, &touch->box))
            return false;
    return true;
}

static bool is_local(const Survey *survey, int64_t question, Access access)
{
    for (int w = 0; w < survey->windows.count; w++)
        if (survey->windows.at[w].supplier != NONE ||
            !is_local_through(survey, question, w, access))
            return false;
    return true;
}

static bool is_large(const Survey *survey, int64_t question)
{
    int64_t least =
        hpfc_ranks() > RANKS_ON_ONE_NODE ? LEAST_OVERLAPPED_ON_NETWORK : LEAST_OVERLAPPED;
    for (int w = 0; w < survey->windows.count; w++) {
        const Window *window = &survey->windows.at[w];
        const Report *report = survey_report(survey, question, w);
        if (!report_is_empty(report) && window->mode != HPFC_REDUCES &&
            hpfc_rt_box_volume(window->layout.rank, &report->hull) >= least)
            return true;
    }
    return false;
}

void hpfc_rt_split_ask(Survey *survey)
{
    Box inner;
    if (!survey->me->runs || !find_inner_box(survey, &inner) ||
        !is_large(survey, survey->me->question))
        return;
    survey->inner_question = hpfc_rt_survey_ask(survey, &inner);
    survey->scratch.count = 0;
    *VECTOR_ADD(survey->scratch) = survey->me->box;
    hpfc_rt_boxes_subtract(survey->axis_count, &survey->scratch, 0, &inner);
    for (int64_t b = 0; b < survey->scratch.count; b++)
        hpfc_rt_survey_ask(survey, &survey->scratch.at[b]);
}

/* Whether all that the window stores comes from writes to other ranks' elements, and no fetch can
 * land on those. */
static bool can_store_through(const Survey *survey, int w)
{
    const Window *window = &survey->windows.at[w];
    int64_t all = survey->me->question;
    if (window->mode == HPFC_REDUCES || survey_report(survey, all, w)->first[WRITES] == NONE)
        return true;
    if (hpfc_rt_layout_has_copies(&window->layout))
        return false;
    if (is_local_through(survey, all, w, WRITES))
        return true;
    for (int other = 0; other < survey->windows.count; other++)
        if (survey->windows.at[other].array == window->array &&
            survey->windows.at[other].mode != HPFC_SNAPSHOT &&
            !is_local_through(survey, all, other, READS))
            return false;
    return true;
}

static bool can_store_early(const Survey *survey)
{
    if (survey->plan->phases[STORES].sends.count == 0)
        return false;
    for (int w = 0; w < survey->windows.count; w++)
        if (!can_store_through(survey, w))
            return false;
    for (int64_t border = survey->inner_question + 1; border < survey->questions.count; border++)
        if (!is_local(survey, border, WRITES) && !is_local(survey, border, READS))
            return false;
    return true;
}

static void add_part(const Survey *survey, int64_t question)
{
    Box *part = VECTOR_ADD(survey->plan->split);
    *part = survey->plan->boxes.at[0];
    for (int x = 0; x < survey->axis_count; x++)
        if (survey->axes[x].kind == HPFC_AXIS_BLOCK)
            part->along[x] = survey->questions.at[question].along[x];
}

void hpfc_rt_split_plan(Survey *survey)
{
    Plan *plan = survey->plan;
    int64_t inner = survey->inner_question;
    plan->split.count = plan->early_writers = 0;
    if (inner == NONE || !is_large(survey, inner) || !is_local(survey, inner, READS) ||
        !is_local(survey, inner, WRITES))
        return;
    bool stores_early = can_store_early(survey);
    if (!stores_early && plan->phases[FETCHES].receives.count == 0)
        return;
    for (int64_t border = inner + 1; stores_early && border < survey->questions.count; border++)
        if (!is_local(survey, border, WRITES))
            add_part(survey, border);
    plan->early_writers = plan->split.count;
    add_part(survey, inner);
    for (int64_t border = inner + 1; border < survey->questions.count; border++)
        if (!stores_early || is_local(survey, border, WRITES))
            add_part(survey, border);
}
