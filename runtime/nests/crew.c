/* Shares a nest's iterations among the ranks. */
#include "nests/survey.h"

#include "hpfc/job.h"

/* The spread of an axis's indices, or for a cyclic axis of its steps. */
static Spread axis_spread(const hpfc_axis_description *axis, Spread home, Interval bounds)
{
    if (axis->kind == HPFC_AXIS_CYCLIC)
        return spread_compose(home, axis->stride * axis->step,
                              axis->stride * axis->first + axis->offset);
    if (home.cyclic)
        home =
            (Spread){.positions = home.positions,
                     .stride = 1,
                     .offset = -bounds.lower,
                     .block = greater(ceiling_divide(interval_length(bounds), home.positions), 1)};
    return spread_compose(home, axis->stride, axis->offset);
}

static void attach_axis(Layout *crew, const Layout *home, const hpfc_axis_description *axis, int x)
{
    int64_t d = axis->dimension - 1;
    for (int a = 0; a < home->axis_count; a++) {
        if (d < 0 || home->grid[a].dimension != d)
            continue;
        Interval bounds = home->bounds.along[d];
        if (axis->kind == HPFC_AXIS_FIXED) {
            int64_t subscript = clamp(axis->offset, bounds.lower, bounds.upper);
            int64_t position = hpfc_rt_spread_position(&home->spreads[d], subscript);
            crew->grid[a].used = (Interval){position, position};
        } else {
            crew->grid[a].dimension = x;
            crew->spreads[x] = axis_spread(axis, home->spreads[d], bounds);
        }
    }
}

static void lay_out_crew(Survey *survey)
{
    Layout *crew = &survey->crew;
    if (survey->home == NONE)
        *crew = hpfc_rt_layout_replicated(0, &(Box){0}, (Interval){0, hpfc_ranks() - 1});
    const Layout *home =
        survey->home == NONE ? crew : &survey->site->arrays.at[survey->home]->layout;
    crew->rank = survey->axis_count;
    crew->axis_count = home->axis_count;
    for (int a = 0; a < home->axis_count; a++) {
        crew->grid[a] = home->grid[a];
        crew->grid[a].dimension = NO_DIMENSION;
    }
    for (int x = 0; x < survey->axis_count; x++) {
        const hpfc_axis_description *axis = &survey->axes[x];
        Interval range = {axis->first, axis->last};
        if (axis->kind == HPFC_AXIS_CYCLIC)
            range = (Interval){0, floor_divide(axis->last - axis->first, axis->step)};
        else if (axis->kind == HPFC_AXIS_FIXED)
            range = (Interval){axis->offset, axis->offset};
        crew->bounds.along[x] = range;
        crew->spreads[x] = NOT_SPREAD;
        if (axis->kind != HPFC_AXIS_CHUNK)
            attach_axis(crew, home, axis, x);
    }
}

/* The question about a box: `likely` if that is the one, or else a new one. */
static int64_t ask_once(Survey *survey, const Box *box, int64_t likely)
{
    bool is_asked = likely != NO_QUESTION &&
                    hpfc_rt_box_equals(survey->axis_count, box, &survey->questions.at[likely]);
    return is_asked ? likely : hpfc_rt_survey_ask(survey, box);
}

/* The leader runs its box even if no rank has an iteration. */
void hpfc_rt_crew_seat(Survey *survey, Runner *runner, int rank)
{
    const Layout *crew = &survey->crew;
    hpfc_rt_layout_seat(crew, rank, &runner->seat);
    runner->rank = rank;
    runner->runs = runner->seat.inside;
    runner->first_tile = NONE;
    for (int x = 0; x < crew->rank && runner->seat.inside; x++) {
        const hpfc_axis_description *axis = &survey->axes[x];
        Share share = layout_share(crew, &runner->seat, x);
        Interval slots = hpfc_rt_share_slots(&share, crew->bounds.along[x]);
        runner->box.along[x] =
            axis->kind == HPFC_AXIS_CYCLIC ? (Interval){axis->first, axis->last} : slots;
        if (axis->encloses_all && interval_is_empty(slots))
            runner->runs = rank == survey->plan->leader;
    }
    runner->question =
        runner->runs ? ask_once(survey, &runner->box, survey->questions.count - 1) : NO_QUESTION;
    if (rank == hpfc_rank())
        survey->me = runner;
}

int64_t hpfc_rt_crew_ask_team(Survey *survey, const Team *team, int64_t likely)
{
    const Layout *crew = &survey->crew;
    Box box = crew->bounds;
    for (int x = 0; x < crew->rank; x++)
        if (survey->axes[x].kind == HPFC_AXIS_CYCLIC)
            box.along[x] = (Interval){survey->axes[x].first, survey->axes[x].last};
    for (int a = 0; a < crew->axis_count; a++) {
        int64_t x = crew->grid[a].dimension;
        if (x != NO_DIMENSION && survey->axes[x].kind != HPFC_AXIS_CYCLIC)
            box.along[x] = hpfc_rt_blocks_hull(&crew->spreads[x], team->along[a], box.along[x]);
    }
    return ask_once(survey, &box, likely);
}

/* The first worker is the leader. If there are no iterations, it is the only one. */
static void find_workers(Survey *survey)
{
    const Layout *crew = &survey->crew;
    Box busy = crew->bounds;
    bool is_idle = false;
    for (int x = 0; x < crew->rank; x++) {
        is_idle |= survey->axes[x].encloses_all && interval_is_empty(busy.along[x]);
        if (!survey->axes[x].encloses_all)
            busy.along[x] = NO_INTERVAL;
    }
    hpfc_rt_team_of_owners(crew, &busy, &survey->workers);
    for (int a = 0; is_idle && a < crew->axis_count; a++)
        survey->workers.along[a].upper = survey->workers.along[a].lower;
    survey->plan->leader = hpfc_rt_team_member(crew, &survey->workers, 0);
}

/* A pipeline's ranks depend on all that are upstream, and it takes as long to fill anyway. */
static bool is_pipeline(const Survey *survey)
{
    for (int w = 0; w < survey->windows.count; w++)
        if (survey->windows.at[w].mode == HPFC_FLOWS)
            return true;
    return false;
}

static int64_t ask_witness(Survey *survey, int rank)
{
    if (survey->seats_all)
        return survey->runners.at[rank].question;
    Runner witness;
    hpfc_rt_crew_seat(survey, &witness, rank);
    return witness.question;
}

/* One worker is too few for a tree. */
static void ask_witnesses(Survey *survey)
{
    int64_t workers = team_size(&survey->crew, &survey->workers);
    survey->witnesses[0] = survey->witnesses[1] = NO_QUESTION;
    if (hpfc_ranks() < SMALLEST_TREE || workers == 1)
        return;
    survey->witnesses[0] = ask_witness(survey, survey->plan->leader);
    survey->witnesses[1] =
        ask_witness(survey, hpfc_rt_team_member(&survey->crew, &survey->workers, workers - 1));
}

void hpfc_rt_crew_form(Survey *survey)
{
    const Layout *crew = &survey->crew;
    lay_out_crew(survey);
    find_workers(survey);
    hpfc_rt_survey_ask(survey, &crew->bounds); /* NO_QUESTION */
    survey->seats_all = hpfc_ranks() <= FEW_RANKS || is_pipeline(survey);
    VECTOR_RESIZE(survey->runners, survey->seats_all ? hpfc_ranks() : 1);
    for (int rank = 0; survey->seats_all && rank < hpfc_ranks(); rank++)
        hpfc_rt_crew_seat(survey, &survey->runners.at[rank], rank);
    if (!survey->seats_all)
        hpfc_rt_crew_ask_team(survey, &survey->workers, NO_QUESTION);
    survey->overview_end = survey->questions.count;
    ask_witnesses(survey);
    if (!survey->seats_all)
        hpfc_rt_crew_seat(survey, &survey->runners.at[0], hpfc_rank());
}

static void list_indices(const Survey *survey, int x, IndexList *indices)
{
    Share share = layout_share(&survey->crew, &survey->me->seat, x);
    Run range = {survey->axes[x].first,
                 survey->me->runs ? interval_length(survey->crew.bounds.along[x]) : 0,
                 survey->axes[x].step};
    hpfc_rt_indices_list(indices, &survey->site->index_tables[x], &share, range);
}

void hpfc_rt_crew_plan(Survey *survey)
{
    Plan *plan = survey->plan;
    const Runner *me = survey->me;
    plan->axis_count = survey->axis_count;
    plan->counts = me->runs && hpfc_rt_layout_is_first_copy(&survey->crew, &me->seat);
    plan->boxes.count = 0;
    Box box = me->box;
    for (int x = 0; x < survey->axis_count; x++) {
        if (survey->axes[x].kind == HPFC_AXIS_CYCLIC) {
            list_indices(survey, x, &plan->indices[x]);
            plan->index_lists[x] = plan->indices[x].list.at;
            box.along[x] = (Interval){1, plan->indices[x].list.count};
        }
    }
    if (me->runs)
        *VECTOR_ADD(plan->boxes) = box;
}
