/* Finds the ranks that this one may exchange anything with, without looking at each of the others:
 *
 *     partners = { q : touches(me) ∩ owned(q) ≠ ∅ } ∪ { q : touches(q) ∩ owned(me) ≠ ∅ }
 *
 * The first set follows from the layouts. For the second, the nest is asked about the joint box of
 * a whole team, which touches no less than any member. A team that touches nothing of this rank's
 * is dropped, and any other is halved. */
#include "nests/survey.h"

#include "hpfc/job.h"

#include <stdlib.h>

static void add_members(Survey *survey, const Layout *layout, const Team *team)
{
    Search *search = &survey->search;
    for (int64_t number = team_size(layout, team) - 1; number >= 0; number--) {
        int rank = hpfc_rt_team_member(layout, team, number);
        if (!search->is_found.at[rank])
            *VECTOR_ADD(search->found) = rank;
        search->is_found.at[rank] = true;
    }
}

static void add_owners(Survey *survey, const Window *window, Access access, const Box *box)
{
    const Layout *layout = &window->layout;
    Team owners;
    hpfc_rt_team_of_owners(layout, box, &owners);
    if (access == READS)
        hpfc_rt_team_keep_suppliers(layout, &owners, &window->my_seat);
    for (int a = 0; a < layout->axis_count; a++) {
        int64_t d = layout->grid[a].dimension;
        if (d != NO_DIMENSION && window->follows[d].in_step)
            owners.along[a].lower = owners.along[a].upper =
                survey->me->seat.positions[window->follows[d].axis];
    }
    add_members(survey, layout, &owners);
}

/* Whether the team has a rank that runs this one's indices, along the axes that are in step. */
static bool keeps_step(const Survey *survey, const Window *window, const Team *team)
{
    const Layout *crew = &survey->crew;
    for (int d = 0; window->follows_any && d < window->layout.rank; d++)
        for (int a = 0; window->follows[d].in_step && a < crew->axis_count; a++)
            if (crew->grid[a].dimension == window->follows[d].axis &&
                !hpfc_rt_team_spans(crew, team, a, window->my_seat.positions[d]))
                return false;
    return true;
}

/* What is read from a copy on every rank, or comes down the tree, is not asked of anyone. */
static bool is_read_from_owners(const Window *window, const Box *box)
{
    for (int64_t b = 0; b < window->shared.count; b++)
        if (hpfc_rt_box_contains(window->layout.rank, &window->shared.at[b], box))
            return false;
    return !hpfc_rt_layout_is_everywhere(&window->layout);
}

static bool needs_owners(const Window *window, Access access, const Box *box)
{
    return !window->stays_home && window->supplier == NONE && !window_is_merged(window) &&
           (access == WRITES || is_read_from_owners(window, box));
}

static bool touches_mine(const Survey *survey, const Lead *lead, int w)
{
    const Window *window = &survey->windows.at[w];
    if (window->stays_home || !keeps_step(survey, window, &lead->team))
        return false;
    for (Access access = READS; access <= WRITES; access++) {
        FOR_TOUCHES (touch, survey, survey_report(survey, lead->question, w), access) {
            Box part = touch->box;
            if (needs_owners(window, access, &touch->box) &&
                hpfc_rt_layout_narrow(&window->layout, &window->my_seat, &part))
                return true;
        }
    }
    return false;
}

static void follow_lead(Survey *survey, Lead lead)
{
    bool matters = false;
    for (int w = 0; w < survey->windows.count && !matters; w++)
        matters = touches_mine(survey, &lead, w);
    if (!matters)
        return;
    if (team_size(&survey->crew, &lead.team) <= FEW_RANKS) {
        add_members(survey, &survey->crew, &lead.team);
        return;
    }
    Team halves[2];
    hpfc_rt_team_halve(&survey->crew, &lead.team, halves);
    for (int h = 0; h < 2; h++)
        *VECTOR_ADD(survey->search.leads) =
            (Lead){halves[h], hpfc_rt_crew_ask_team(survey, &halves[h], lead.question)};
}

void hpfc_rt_partners_begin(Survey *survey)
{
    Search *search = &survey->search;
    VECTOR_RESIZE(search->is_found, hpfc_ranks());
    search->found.count = search->leads.count = search->next_lead = 0;
    *VECTOR_ADD(search->found) = hpfc_rank();
    search->is_found.at[hpfc_rank()] = true;
    for (int w = 0; w < survey->windows.count; w++)
        for (Access access = READS; access <= WRITES; access++)
            FOR_TOUCHES (touch, survey, survey_report(survey, survey->me->question, w), access)
                if (needs_owners(&survey->windows.at[w], access, &touch->box))
                    add_owners(survey, &survey->windows.at[w], access, &touch->box);
    *VECTOR_ADD(search->leads) = (Lead){survey->workers, FIRST_QUESTION};
}

static int compare_ranks(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

bool hpfc_rt_partners_search(Survey *survey)
{
    Search *search = &survey->search;
    for (; search->next_lead < search->leads.count; search->next_lead++) {
        if (search->leads.at[search->next_lead].question >= survey->asked)
            return false;
        follow_lead(survey, search->leads.at[search->next_lead]);
    }
    if (search->found.count > 1)
        qsort(search->found.at, (size_t)search->found.count, sizeof(int), compare_ranks);
    VECTOR_RESIZE(survey->runners, search->found.count);
    for (int64_t r = 0; r < search->found.count; r++) {
        search->is_found.at[search->found.at[r]] = false;
        if (search->found.count > 1) /* or else it is this rank, which has its seat */
            hpfc_rt_crew_seat(survey, &survey->runners.at[r], search->found.at[r]);
    }
    return true;
}
