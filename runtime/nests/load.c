/* What a nest writes and how much work it is, over all ranks: see arrays/usage.h. */
#include "nests/survey.h"

/* The hull of what any rank touches through a window, in the store's subscripts. */
static bool find_extent(const Survey *survey, int w, bool only_writes, Box *extent)
{
    const Window *window = &survey->windows.at[w];
    int rank = window->layout.rank;
    bool any = false;
    Box hull;
    for (int d = 0; d < rank; d++)
        hull.along[d] = (Interval){FAR, -FAR};
    for (int64_t question = FIRST_QUESTION; question < survey->overview_end; question++) {
        const Report *report = survey_report(survey, question, w);
        for (Access access = only_writes ? WRITES : READS; access <= WRITES; access++) {
            FOR_TOUCHES (touch, survey, report, access) {
                hpfc_rt_box_join(rank, &hull, &touch->box);
                any = true;
            }
        }
    }
    if (!any)
        return false;
    window_unfollow(window, &hull);
    hpfc_rt_alignment_image(&survey_array(survey, window)->view, &hull, extent);
    return true;
}

static bool is_all_kept(const Store *store)
{
    return store->has_chosen_pitch &&
           hpfc_rt_box_contains(store->rank, &store->kept, &store->owned);
}

void hpfc_rt_load_reserve(const Survey *survey)
{
    for (int w = 0; w < survey->windows.count; w++) {
        Store *store = survey_array(survey, &survey->windows.at[w])->store;
        Box touched;
        if (store->has_free_pitch && !is_all_kept(store) && find_extent(survey, w, false, &touched))
            store_reserve(store, &touched);
    }
}

static bool has_any_usage(const Layout *layout)
{
    for (int d = 0; d < layout->rank; d++)
        if (layout->spreads[d].usage)
            return true;
    return false;
}

static void weigh_windows(const Survey *survey)
{
    Loads *loads = &survey->plan->loads;
    loads->count = 0;
    for (int w = 0; w < survey->windows.count; w++) {
        const Window *window = &survey->windows.at[w];
        const Store *store = survey_array(survey, window)->store;
        Box touched;
        if (has_any_usage(&window->layout) && find_extent(survey, w, false, &touched))
            hpfc_rt_loads_add(loads, &store->layout, &touched, store->element_bytes);
    }
    for (int64_t l = 0; l < loads->count; l++)
        loads->at[l].effort = survey->effort;
}

/* No rank can have kept a plan that widens a usage, so then all of them are here. */
bool hpfc_rt_load_measure(Survey *survey)
{
    Plan *plan = survey->plan;
    bool widens = false;
    VECTOR_RESIZE(plan->windows, survey->windows.count);
    VECTOR_RESIZE(plan->views, survey->windows.count);
    for (int w = 0; w < survey->windows.count; w++) {
        Placement *placement = &plan->windows.at[w];
        const Store *store = survey_array(survey, &survey->windows.at[w])->store;
        placement->written = find_extent(survey, w, true, &placement->changes);
        if (placement->written)
            widens |= hpfc_rt_usage_widen(&store->layout, &placement->changes);
    }
    weigh_windows(survey);
    if (!widens)
        return false;
    hpfc_rt_loads_count(&plan->loads);
    return hpfc_rt_rebalance();
}
