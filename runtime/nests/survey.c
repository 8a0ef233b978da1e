/* Asks a nest about boxes of iterations, keeps its answers, and then has the plan made. */
#include "nests/survey.h"

#include "hpfc/job.h"

#include <string.h>

static void forget_answers(Survey *survey)
{
    survey->questions.count = survey->reports.count = survey->touches.count = 0;
    survey->asked = survey->chunks = 0;
    survey->inner_question = NONE;
    survey->stage = ASKING_OVERVIEW;
}

void hpfc_rt_survey_begin(Survey *survey, hpfc_site *site)
{
    survey->site = site;
    survey->plan = site->plan;
    survey->plan->is_paced = false;
    survey->home = NONE;
    survey->effort = 1;
    survey->axis_count = 0;
    survey->windows.count = 0;
    forget_answers(survey);
}

int64_t hpfc_rt_survey_ask(Survey *survey, const Box *box)
{
    int64_t first_report = survey->reports.count;
    VECTOR_RESIZE(survey->reports, first_report + survey->windows.count);
    for (int64_t r = first_report; r < survey->reports.count; r++)
        survey->reports.at[r].first[READS] = survey->reports.at[r].first[WRITES] = NONE;
    *VECTOR_ADD(survey->questions) = *box;
    return survey->questions.count - 1;
}

void hpfc_rt_survey_record(Survey *survey, int window, Access access, const int64_t *bounds)
{
    const Window *through = &survey->windows.at[window];
    int rank = through->layout.rank;
    Touch *touch = VECTOR_ADD(survey->touches);
    for (int d = 0; d < rank; d++) {
        Interval along = {bounds[2 * d], bounds[2 * d + 1]};
        Interval valid = through->layout.bounds.along[d];
        if (through->follows[d].axis != NONE) {
            const hpfc_axis_description *axis = &survey->axes[through->follows[d].axis];
            along = interval_meet(along, (Interval){axis->first, axis->last});
            if (!interval_is_empty(along))
                along = hpfc_rt_interval_preimage(along, axis->step, axis->first, valid);
        }
        touch->box.along[d] = interval_meet(along, valid);
        if (interval_is_empty(touch->box.along[d])) {
            survey->touches.count--;
            return;
        }
    }
    Report *report = &survey->reports.at[survey->asked * survey->windows.count + window];
    if (report_is_empty(report))
        report->hull = touch->box;
    else
        hpfc_rt_box_join(rank, &report->hull, &touch->box);
    touch->next = report->first[access];
    report->first[access] = survey->touches.count - 1;
}

static void find_kin(Survey *survey, int w)
{
    Window *window = &survey->windows.at[w];
    window->first_kin = w;
    window->previous_kin = NONE;
    window->has_later_kin = false;
    for (int earlier = w - 1; earlier >= 0 && window_can_share(window); earlier--) {
        Window *other = &survey->windows.at[earlier];
        if (other->array == window->array && window_can_share(other)) {
            window->first_kin = other->first_kin;
            window->previous_kin = earlier;
            other->has_later_kin = true;
            return;
        }
    }
}

static void open_window(Survey *survey, int w)
{
    Window *window = &survey->windows.at[w];
    const hpfc_array *array = survey_array(survey, window);
    Layout *layout = &window->layout;
    *layout = array->layout;
    window->element_bytes = array->store->element_bytes;
    window->shared.count = 0;
    for (int d = 0; d < layout->rank; d++) {
        Follow *follow = &window->follows[d];
        if (follow->axis == NONE)
            continue;
        layout->bounds.along[d] =
            hpfc_rt_interval_preimage(layout->bounds.along[d], follow->stride, follow->offset,
                                      survey->crew.bounds.along[follow->axis]);
        layout->spreads[d] = spread_compose(layout->spreads[d], follow->stride, follow->offset);
        follow->in_step =
            memcmp(&layout->spreads[d], &survey->crew.spreads[follow->axis], sizeof(Spread)) == 0;
    }
    hpfc_rt_layout_seat(layout, hpfc_rank(), &window->my_seat);
    find_kin(survey, w);
}

static void complete_plan(Survey *survey)
{
    Plan *plan = survey->plan;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        hpfc_rt_exchange_reset(&plan->phases[phase], phase < STORES ? TAG_FETCH : TAG_STORE,
                               phase == REDUCTIONS || phase < FETCHES);
    /* Within a node, MPI starts a new request as quickly as a persistent one. */
    plan->phases[FETCHES].recurs = hpfc_ranks() > RANKS_ON_ONE_NODE;
    hpfc_rt_load_reserve(survey);
    hpfc_rt_windows_place(survey);
    hpfc_rt_traffic_plan(survey);
    hpfc_rt_crew_plan(survey);
    hpfc_rt_split_plan(survey);
    hpfc_rt_pipeline_plan(survey);
    plan->is_pipeline = survey->chunks > 0;
    plan->busy_phases = 0;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        plan->busy_phases |= exchange_is_empty(&plan->phases[phase]) ? 0 : 1U << phase;
    plan->quiet = plan->buffer_bytes == 0 && survey->chunks == 0 && plan->busy_phases == 0;
}

static void ask_overview(Survey *survey)
{
    hpfc_rt_crew_form(survey);
    for (int w = 0; w < survey->windows.count; w++)
        open_window(survey, w);
    survey->asked = FIRST_QUESTION;
}

static void take_overview(Survey *survey)
{
    if (hpfc_rt_load_measure(survey)) {
        forget_answers(survey);
        ask_overview(survey);
        return;
    }
    hpfc_rt_sources_find_homes(survey);
    hpfc_rt_tree_choose(survey);
    hpfc_rt_sources_find_suppliers(survey);
    survey->stage = survey->seats_all ? ASKING_PARTNERS : ASKING_TEAMS;
    if (!survey->seats_all)
        hpfc_rt_partners_begin(survey);
}

/* With all answers in, takes the next step, which may ask more. False if none is left. */
static bool advance(Survey *survey)
{
    switch (survey->stage) {
    case ASKING_OVERVIEW:
        take_overview(survey);
        return true;
    case ASKING_TEAMS:
        if (hpfc_rt_partners_search(survey))
            survey->stage = ASKING_PARTNERS;
        return true;
    case ASKING_PARTNERS:
        survey->stage = ASKING_PARTS;
        hpfc_rt_pipeline_ask_tiles(survey);
        if (survey->chunks == 0)
            hpfc_rt_split_ask(survey);
        return true;
    default:
        return false;
    }
}

bool hpfc_rt_survey_next(Survey *survey, int64_t *box)
{
    if (survey->questions.count == 0)
        ask_overview(survey);
    else
        survey->asked++;
    while (survey->asked == survey->questions.count) {
        if (!advance(survey)) {
            complete_plan(survey);
            return false;
        }
    }
    memcpy(box, &survey->questions.at[survey->asked],
           (size_t)survey->axis_count * sizeof(Interval));
    return true;
}
