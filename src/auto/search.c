/* A local search. Arrays gain only if they move together, so each heavy loop proposes the layouts
 * that suit it and the loops that share arrays with it. Single changes then polish the proposal. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "auto/model.h"

enum { MOST_SEEDS = 48 };

/* Bounds the time of the search on a large program. */
static const double MOST_EFFORT = 3e7;

typedef struct {
    Spread spreads[MAX_RANK];
} Setting;

static Setting *save(const Model *model)
{
    Setting *settings = NULL;
    FOR_EACH (root, model->roots)
        memcpy(arraddnptr(settings, 1), root->spreads, sizeof(Setting));
    return settings;
}

static void restore(const Model *model, const Setting *settings)
{
    FOR_INDEX (r, settings)
        memcpy(model->roots[r]->spreads, &settings[r], sizeof(Setting));
}

/* With a dimension of -1, the root is whole. Slices have no cycles. */
static void set_layout(Root *root, int dimension, Spread spread)
{
    spread = root->is_slice ? SPREAD_BLOCK : spread;
    for (int d = 0; d < root->rank; d++)
        root->spreads[d] = d == dimension ? spread : SPREAD_NONE;
}

static int following_dimension(const Touch *touch)
{
    int dimension = touch->root->rank - 1;
    while (dimension >= 0 && touch->roles[dimension] != ROLE_FOLLOWS)
        dimension--;
    return dimension;
}

/* `settled` counts the roots that the proposal has given a layout. */
static void take(Phase *loop, Spread spread, int *settled)
{
    loop->is_taken = true;
    for (int pass = 0; pass < 2; pass++) /* what it writes comes first */
        FOR_EACH (touch, loop->touches) {
            int dimension = following_dimension(&touch);
            if (touch.writes != (pass == 0) || !touch.root->is_free ||
                (dimension < 0 && !touch.is_private) || touch.root->is_settled)
                continue;
            set_layout(touch.root, dimension, spread);
            touch.root->is_settled = true;
            ++*settled;
        }
}

static bool lies_in_taken(const Phase *phase)
{
    while (phase && !phase->is_taken)
        phase = phase->outer;
    return phase;
}

static Spread spread_followed(const Phase *loop)
{
    FOR_EACH (touch, loop->touches) {
        int dimension = cost_home_dimension(&touch);
        if (dimension >= 0 && (!touch.root->is_free || touch.root->is_settled))
            return touch.root->spreads[dimension];
    }
    return SPREAD_NONE;
}

static void propose(Model *model, Phase **loops, Phase *seed, Spread spread)
{
    int settled = 0;
    FOR_EACH (root, model->roots)
        root->is_settled = false;
    FOR_EACH (loop, loops)
        loop->is_taken = false;
    take(seed, spread, &settled);
    for (int count = 0; count < settled && model->effort < MOST_EFFORT;) {
        count = settled;
        FOR_EACH (loop, loops) {
            Spread followed = lies_in_taken(loop) ? SPREAD_NONE : spread_followed(loop);
            model->effort += COUNT(loop->touches);
            if (followed != SPREAD_NONE)
                take(loop, followed, &settled);
        }
    }
}

static double polish_root(Model *model, Root *root, double time)
{
    assert(root->rank > 0 && root->rank <= MAX_RANK);
    Setting best;
    memcpy(&best, root->spreads, sizeof best);
    for (int d = root->rank - 1; d >= -1; d--) {
        if (d >= 0 ? !(root->followed & 1U << d) || best.spreads[d] : !roots_is_spread(root))
            continue;
        set_layout(root, d, SPREAD_BLOCK);
        double changed = cost_of_run(model);
        if (changed < time) {
            time = changed;
            memcpy(&best, root->spreads, sizeof best);
        }
        memcpy(root->spreads, &best, sizeof best);
    }
    return time;
}

static double polish(Model *model, double most_effort)
{
    double time = cost_of_run(model);
    for (double before = 2 * time; time < before;) {
        before = time;
        FOR_EACH (root, model->roots)
            if (root->is_free && model->effort < most_effort)
                time = polish_root(model, root, time);
    }
    return time;
}

static int compare_by_work(const void *left, const void *right)
{
    const Phase *a = *(Phase *const *)left;
    const Phase *b = *(Phase *const *)right;
    if (a->runs * a->work != b->runs * b->work)
        return a->runs * a->work > b->runs * b->work ? -1 : 1;
    return a->at.line - b->at.line;
}

static bool is_served(const Phase *loop, Spread spread)
{
    FOR_EACH (touch, loop->touches) {
        int dimension = following_dimension(&touch);
        if (touch.root->is_free && dimension >= 0 && touch.root->spreads[dimension] != spread)
            return false;
    }
    return true;
}

/* Many loops propose the same layouts, and polishing those again would find nothing new. */
static bool is_new_proposal(const Model *model, Setting ***proposals)
{
    Setting *settings = save(model);
    FOR_EACH (known, *proposals)
        if (!settings || !memcmp(known, settings, arrlenu(settings) * sizeof(Setting)))
            return false;
    arrput(*proposals, settings);
    return true;
}

void search_layouts(Model *model)
{
    Phase **loops = NULL;
    FOR_EACH (phase, model->phases)
        if (phase->sharing)
            arrput(loops, phase);
    if (loops)
        qsort(loops, (size_t)COUNT(loops), sizeof(Phase *), compare_by_work);
    double best = cost_of_run(model);
    Setting *settings = save(model), **proposals = NULL;
    for (int l = 0, seeds = 0; l < COUNT(loops) && seeds < MOST_SEEDS; l++)
        for (int cycles = 0; cycles <= loops[l]->shrinks; cycles++) {
            Spread spread = cycles ? SPREAD_CYCLIC : SPREAD_BLOCK;
            if (is_served(loops[l], spread))
                continue;
            seeds++;
            propose(model, loops, loops[l], spread);
            double time = is_new_proposal(model, &proposals)
                              ? polish(model, model->effort + MOST_EFFORT / MOST_SEEDS)
                              : best;
            if (time < best) {
                best = time;
                settings = save(model);
            }
            restore(model, settings);
        }
    polish(model, model->effort + MOST_EFFORT / 2);
    cost_of_run(model);
}
