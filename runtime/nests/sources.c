/* Finds the windows for which no two ranks need compare what they touch and own. If all of a nest's
 * are such, as in a step of a factorization, it has no partners to look for. */
#include "nests/survey.h"

#include <string.h>

/* Along each axis of the grid, the window follows a cyclic axis that deals its indices alike. */
static bool follows_owners(const Survey *survey, const Window *window)
{
    const Layout *layout = &window->layout, *crew = &survey->crew;
    if (layout->axis_count != crew->axis_count)
        return false;
    for (int a = 0; a < layout->axis_count; a++) {
        GridAxis axis = layout->grid[a];
        if (axis.dimension == NO_DIMENSION || window->follows[axis.dimension].axis == NONE ||
            !window->follows[axis.dimension].in_step)
            return false;
        axis.dimension = window->follows[axis.dimension].axis;
        if (memcmp(&axis, &crew->grid[a], sizeof axis) != 0)
            return false;
    }
    return true;
}

static bool is_owned_by_only_worker(const Survey *survey, int w)
{
    if (team_size(&survey->crew, &survey->workers) > 1)
        return false;
    for (int64_t question = FIRST_QUESTION; question < survey->overview_end; question++) {
        const Report *report = survey_report(survey, question, w);
        if (!report_is_empty(report) && hpfc_rt_sole_owner(&survey->windows.at[w].layout,
                                                           &report->hull) != survey->plan->leader)
            return false;
    }
    return true;
}

void hpfc_rt_sources_find_homes(Survey *survey)
{
    for (int w = 0; w < survey->windows.count; w++) {
        Window *window = &survey->windows.at[w];
        window->stays_home = follows_owners(survey, window) || is_owned_by_only_worker(survey, w);
    }
}

static bool reads_all_of(const Survey *survey, int64_t question, int w, const Box *box)
{
    const Window *window = &survey->windows.at[w];
    for (int64_t b = 0; b < window->shared.count; b++)
        if (hpfc_rt_box_contains(window->layout.rank, &window->shared.at[b], box))
            return true;
    if (!survey->seats_all) /* what a team reads, each of its members may not */
        return false;
    FOR_TOUCHES (touch, survey, survey_report(survey, question, w), READS)
        if (hpfc_rt_box_contains(window->layout.rank, &touch->box, box))
            return true;
    return false;
}

/* Whether on every rank, the other window gets all that this one does. */
static bool lies_within(const Survey *survey, int w, int other)
{
    for (int64_t question = FIRST_QUESTION; question < survey->overview_end; question++) {
        const Report *report = survey_report(survey, question, w);
        if (report_is_empty(report))
            continue;
        Box subscripts = report->hull;
        window_unfollow(&survey->windows.at[w], &subscripts);
        if (report->first[WRITES] != NONE || !reads_all_of(survey, question, other, &subscripts))
            return false;
    }
    return true;
}

void hpfc_rt_sources_find_suppliers(Survey *survey)
{
    Window *windows = survey->windows.at;
    for (int w = 0; w < survey->windows.count; w++) {
        Window *window = &windows[w];
        window->supplier = NONE;
        if (window->mode != HPFC_SNAPSHOT || !window->follows_any || window->stays_home)
            continue;
        for (int other = 0; other < survey->windows.count && window->supplier == NONE; other++)
            if (windows[other].array == window->array && windows[other].mode == HPFC_SNAPSHOT &&
                !windows[other].follows_any && lies_within(survey, w, other))
                window->supplier = other;
    }
}

/* The root of a tree sends from its store, and so may not have all in its own window. */
static Addressing supply_of(const Survey *survey, int w)
{
    const Window *window = &survey->windows.at[w];
    Box subscripts = survey_report(survey, survey->me->question, w)->hull;
    window_unfollow(window, &subscripts);
    if (hpfc_rt_sole_owner(&survey_array(survey, window)->layout, &subscripts) == survey->me->rank)
        return window->in_store;
    Addressing from = survey->windows.at[window->supplier].in_window;
    window_follow_addressing(window, &from);
    return from;
}

void hpfc_rt_sources_plan(Survey *survey)
{
    for (int w = 0; w < survey->windows.count; w++) {
        const Window *window = &survey->windows.at[w];
        if (window->supplier == NONE || survey->plan->windows.at[w].buffer_bytes == 0)
            continue;
        Addressing from = supply_of(survey, w);
        survey->scratch.count = 0;
        *VECTOR_ADD(survey->scratch) = survey_report(survey, survey->me->question, w)->hull;
        hpfc_rt_traffic_add(survey, &survey->plan->phases[RELAYS], survey->me->rank, w, survey->me,
                            NULL, &from, &window->in_window);
    }
}
