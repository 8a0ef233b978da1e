/* Plans what moves between the owners and the windows:
 *
 *     fetch(owner -> runner)  = reads(runner) ∩ owned(owner)
 *     store(runner -> owner)  = writes(runner) ∩ owned(owner) - writes(owner)
 *     reduce(runner -> owner) = writes(runner) ∩ owned(owner)
 *
 * Of an array's copies, and of ranks that run the same iterations, one serves each client. */
#include "nests/survey.h"

void hpfc_rt_traffic_add(Survey *survey, Exchange *exchange, int peer, int window,
                         const Runner *runner, const Seat *owner, const Addressing *from,
                         const Addressing *to)
{
    if (survey->scratch.count == 0)
        return;
    const Window *through = &survey->windows.at[window];
    Share touched[HPFC_MAX_RANK], owned[HPFC_MAX_RANK];
    for (int d = 0; d < through->layout.rank; d++) {
        touched[d] = survey_share(survey, through, runner, d);
        owned[d] = owner ? layout_share(&through->layout, owner, d) : WHOLE_SHARE;
    }
    for (int64_t b = 0; b < survey->scratch.count; b++) {
        Selection selection = {
            through->layout.rank, through->element_bytes, &survey->scratch.at[b], {touched, owned}};
        hpfc_rt_exchange_add(exchange, peer, through->first_kin, &selection, from, to);
    }
}

/* A runner and an owner, one of which at least is this rank, as one window sees them. */
typedef struct {
    Survey *survey;
    int w, peer;
    const Window *window;
    const Runner *runner, *owner;
    const Report *report; /* the runner's */
    Seat owner_seat;
    Box part; /* a hull of what the owner has of all that the runner touches */
} Pair;

static void seat_in_window(const Pair *pair, const Runner *runner, Seat *seat)
{
    if (runner == pair->survey->me)
        *seat = pair->window->my_seat;
    else
        hpfc_rt_layout_seat(&pair->window->layout, runner->rank, seat);
}

/* False if the two plainly have nothing to do with each other. */
static bool pair_meets(Pair *pair, int w, Access access)
{
    pair->w = w;
    pair->window = &pair->survey->windows.at[w];
    pair->report = survey_report(pair->survey, pair->runner->question, w);
    if (pair->report->first[access] == NONE ||
        (pair->runner == pair->owner && pair->survey->plan->windows.at[w].in_place))
        return false;
    seat_in_window(pair, pair->owner, &pair->owner_seat);
    for (int d = 0; pair->window->follows_any && d < pair->window->layout.rank; d++) {
        const Follow *follow = &pair->window->follows[d];
        if (follow->in_step &&
            pair->owner_seat.positions[d] != pair->runner->seat.positions[follow->axis])
            return false;
    }
    pair->part = pair->report->hull;
    return hpfc_rt_layout_narrow(&pair->window->layout, &pair->owner_seat, &pair->part);
}

/* Fills the scratch list with disjoint boxes for what the runner touches of `within`. */
static void list_touches(const Pair *pair, Access access, const Box *within)
{
    int rank = pair->window->layout.rank;
    pair->survey->scratch.count = 0;
    FOR_TOUCHES (touch, pair->survey, pair->report, access) {
        Box box;
        if (hpfc_rt_box_meet(rank, &touch->box, within, &box))
            hpfc_rt_boxes_unite(rank, &pair->survey->scratch, &box);
    }
}

static void subtract_touches(const Pair *pair, const Runner *runner, int w, Access access)
{
    Survey *survey = pair->survey;
    FOR_TOUCHES (touch, survey, survey_report(survey, runner->question, w), access)
        hpfc_rt_boxes_subtract(pair->window->layout.rank, &survey->scratch, 0, &touch->box);
}

/* Adds the scratch list to a phase, going into the window or out of it. */
static void add_to_phase(const Pair *pair, Phase phase)
{
    const Runner *me = pair->survey->me;
    const Addressing *store = pair->owner == me ? &pair->window->in_store : NULL;
    const Addressing *window = pair->runner == me ? &pair->window->in_window : NULL;
    hpfc_rt_traffic_add(pair->survey, &pair->survey->plan->phases[phase], pair->peer, pair->w,
                        pair->runner, &pair->owner_seat, phase == FETCHES ? store : window,
                        phase == FETCHES ? window : store);
}

/* What an earlier window on the same array gets from the owner is copied over from there. */
static void plan_relays(const Pair *pair, int kin)
{
    Survey *survey = pair->survey;
    const Placement *placements = survey->plan->windows.at;
    if (placements[kin].in_place && placements[pair->w].in_place)
        return;
    FOR_TOUCHES (touch, survey, survey_report(survey, pair->runner->question, kin), READS) {
        Box common;
        if (!hpfc_rt_box_meet(pair->window->layout.rank, &touch->box, &pair->part, &common))
            continue;
        list_touches(pair, READS, &common);
        hpfc_rt_traffic_add(survey, &survey->plan->phases[RELAYS], pair->runner->rank, pair->w,
                            pair->runner, &pair->owner_seat, &survey->windows.at[kin].in_window,
                            &pair->window->in_window);
    }
}

/* Leaves out of a message what its receiver gets in another way. */
static void subtract_other_sources(const Pair *pair)
{
    Survey *survey = pair->survey;
    const Window *window = pair->window;
    for (int kin = window->previous_kin; kin != NONE; kin = survey->windows.at[kin].previous_kin)
        subtract_touches(pair, pair->runner, kin, READS);
    for (int64_t b = 0; b < window->shared.count; b++)
        hpfc_rt_boxes_subtract(window->layout.rank, &survey->scratch, 0, &window->shared.at[b]);
    if (window->mode == HPFC_FLOWS)
        hpfc_rt_pipeline_subtract_flows(survey, pair->w, pair->runner);
}

/* Moves what the owner writes from the scratch list into pieces that returns can stand in for. */
static void plan_old_values(const Pair *pair)
{
    static Boxes wanted;
    Survey *survey = pair->survey;
    int rank = pair->window->layout.rank;
    Boxes spare = wanted;
    wanted = survey->scratch;
    survey->scratch = spare;
    survey->scratch.count = 0;
    FOR_TOUCHES (touch, survey, survey_report(survey, pair->owner->question, pair->w), WRITES) {
        Box both;
        for (int64_t b = 0; b < wanted.count; b++)
            if (hpfc_rt_box_meet(rank, &wanted.at[b], &touch->box, &both))
                hpfc_rt_boxes_unite(rank, &survey->scratch, &both);
        hpfc_rt_boxes_subtract(rank, &wanted, 0, &touch->box);
    }
    Exchange *fetches = &survey->plan->phases[FETCHES];
    int64_t first = fetches->pieces.count;
    add_to_phase(pair, FETCHES);
    for (int64_t p = first; p < fetches->pieces.count; p++)
        fetches->pieces.at[p].subject = survey_returns_port(survey);
    spare = survey->scratch;
    survey->scratch = wanted;
    wanted = spare;
}

static void plan_fetch(Pair *pair, int w)
{
    Survey *survey = pair->survey;
    if (survey->windows.at[w].mode == HPFC_REDUCES || !pair_meets(pair, w, READS))
        return;
    Seat client;
    seat_in_window(pair, pair->runner, &client);
    if (!hpfc_rt_layout_supplies(&pair->window->layout, &pair->owner_seat, &client))
        return;
    bool remote = pair->owner != pair->runner;
    list_touches(pair, READS, &pair->part);
    if (remote)
        subtract_other_sources(pair);
    if (remote && hpfc_rt_pipeline_returns(survey, w, pair->owner, pair->runner))
        plan_old_values(pair);
    add_to_phase(pair, FETCHES);
    for (int kin = pair->window->previous_kin; remote && pair->runner == survey->me && kin != NONE;
         kin = survey->windows.at[kin].previous_kin)
        plan_relays(pair, kin);
}

/* Whether both run the same indices along the cyclic axes that the window follows. */
static bool follow_alike(const Pair *pair)
{
    for (int d = 0; d < pair->window->layout.rank; d++) {
        int axis = pair->window->follows[d].axis;
        if (axis != NONE && pair->runner->seat.positions[axis] != pair->owner->seat.positions[axis])
            return false;
    }
    return true;
}

static void plan_store(Pair *pair, int w)
{
    Survey *survey = pair->survey;
    if (survey->plan->windows.at[w].merged || !pair_meets(pair, w, WRITES))
        return;
    bool reduces = pair->window->mode == HPFC_REDUCES;
    const Seat *seat = &pair->runner->seat;
    if (reduces ? !hpfc_rt_layout_is_first_copy(&survey->crew, seat)
                : !hpfc_rt_layout_supplies(&survey->crew, seat, &pair->owner->seat))
        return;
    list_touches(pair, WRITES, &pair->part);
    if (!reduces && pair->owner != pair->runner && follow_alike(pair))
        subtract_touches(pair, pair->owner, w, WRITES);
    add_to_phase(pair, reduces ? REDUCTIONS : STORES);
}

static void plan_pair(Survey *survey, const Runner *runner, const Runner *owner)
{
    if (!runner->runs)
        return;
    Pair pair;
    pair.survey = survey;
    pair.runner = runner;
    pair.owner = owner;
    pair.peer = runner == survey->me ? owner->rank : runner->rank;
    int64_t first_fetch = survey->plan->phases[FETCHES].pieces.count;
    for (int w = 0; w < survey->windows.count; w++) {
        const Window *window = &survey->windows.at[w];
        if (window->supplier != NONE || (window->stays_home && runner != owner))
            continue;
        plan_fetch(&pair, w);
        plan_store(&pair, w);
    }
    if (runner != owner)
        hpfc_rt_halos_sign(survey, first_fetch, runner, pair.peer);
}

void hpfc_rt_traffic_plan(Survey *survey)
{
    hpfc_rt_tree_plan(survey);
    survey->plan->halos.count = 0;
    for (int64_t r = 0; r < survey->runners.count; r++) {
        const Runner *other = &survey->runners.at[r];
        plan_pair(survey, survey->me, other);
        if (other != survey->me)
            plan_pair(survey, other, survey->me);
    }
    hpfc_rt_sources_plan(survey);
}
