/* When the workers read the very same boxes from one owner, as they do the pivot column of a
 * factorization, those boxes go down a binomial tree and not from the owner to each.
 *
 * No rank knows what all the others read. So the first and the last worker are the witnesses, and
 * every worker gets what both of them read. */
#include "nests/survey.h"

#include "hpfc/job.h"

static bool reads_box(const Survey *survey, int64_t question, int w, const Box *box)
{
    FOR_TOUCHES (touch, survey, survey_report(survey, question, w), READS)
        if (hpfc_rt_box_equals(survey->windows.at[w].layout.rank, &touch->box, box))
            return true;
    return false;
}

/* Whether any rank may get some of the box through the window's earlier kin. */
static bool kin_reads_some(const Survey *survey, int w, const Box *box)
{
    const Window *windows = survey->windows.at;
    Box common;
    for (int kin = windows[w].previous_kin; kin != NONE; kin = windows[kin].previous_kin)
        for (int64_t question = FIRST_QUESTION; question < survey->overview_end; question++)
            FOR_TOUCHES (touch, survey, survey_report(survey, question, kin), READS)
                if (hpfc_rt_box_meet(windows[w].layout.rank, &touch->box, box, &common))
                    return true;
    return false;
}

/* The root comes first, and then the workers from the one after it on. */
static bool found_tree(Survey *survey, int root)
{
    const Layout *crew = &survey->crew;
    int64_t workers = team_size(crew, &survey->workers);
    int64_t start = hpfc_rt_team_number(crew, &survey->workers, root);
    int64_t mine = hpfc_rt_team_number(crew, &survey->workers, hpfc_rank());
    Tree tree = {root, start, workers + (start == NO_MEMBER), NONE};
    if (root == hpfc_rank())
        tree.place = 0;
    else if (mine != NO_MEMBER)
        tree.place = start == NO_MEMBER ? mine + 1 : mine - start + (mine < start ? workers : 0);
    if (tree.size < SMALLEST_TREE || hpfc_rt_team_has_gaps(crew, &survey->workers))
        return false;
    survey->tree = tree;
    return true;
}

static int rank_at(const Survey *survey, int64_t place)
{
    const Tree *tree = &survey->tree;
    if (place == 0)
        return tree->root;
    int64_t number = tree->start == NO_MEMBER ? place - 1 : (tree->start + place) % tree->size;
    return hpfc_rt_team_member(&survey->crew, &survey->workers, number);
}

/* The first box that both witnesses read founds the tree. Others join if they have its root. */
static bool joins_tree(Survey *survey, int w, const Box *box)
{
    int root = hpfc_rt_sole_owner(&survey->windows.at[w].layout, box);
    if (root == NO_MEMBER || !reads_box(survey, survey->witnesses[1], w, box) ||
        kin_reads_some(survey, w, box))
        return false;
    return survey->tree.root == NONE ? found_tree(survey, root) : root == survey->tree.root;
}

void hpfc_rt_tree_choose(Survey *survey)
{
    survey->tree = (Tree){.root = NONE, .place = NONE};
    if (survey->witnesses[1] == NO_QUESTION) /* a strided loop may skip the last worker */
        survey->witnesses[1] = survey->witnesses[0];
    for (int w = 0; hpfc_ranks() >= SMALLEST_TREE && w < survey->windows.count; w++) {
        Window *window = &survey->windows.at[w];
        if (!window_can_share(window) || window->stays_home)
            continue;
        FOR_TOUCHES (touch, survey, survey_report(survey, survey->witnesses[0], w), READS)
            if (joins_tree(survey, w, &touch->box))
                hpfc_rt_boxes_unite(window->layout.rank, &window->shared, &touch->box);
    }
}

static void add_edge(Survey *survey, Phase phase, int64_t place)
{
    for (int w = 0; w < survey->windows.count; w++) {
        const Window *window = &survey->windows.at[w];
        const Addressing *here = survey->tree.place == 0 ? &window->in_store : &window->in_window;
        survey->scratch.count = 0;
        for (int64_t b = 0; b < window->shared.count; b++)
            *VECTOR_ADD(survey->scratch) = window->shared.at[b];
        hpfc_rt_traffic_add(survey, &survey->plan->phases[phase], rank_at(survey, place), w,
                            survey->me, NULL, phase == TO_CHILDREN ? here : NULL,
                            phase == FROM_PARENT ? here : NULL);
    }
}

void hpfc_rt_tree_plan(Survey *survey)
{
    const Tree *tree = &survey->tree;
    survey->plan->common_root = tree->size == hpfc_ranks() ? tree->root : NONE;
    if (tree->place == NONE)
        return;
    if (tree->place > 0)
        add_edge(survey, FROM_PARENT, binomial_parent(tree->place));
    FOR_CHILDREN (child, tree->place, tree->size)
        add_edge(survey, TO_CHILDREN, child);
}
