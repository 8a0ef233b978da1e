/* The time of each phase under the present layouts, in the best of the ways that are open to it. */
#include <math.h>

#include "auto/model.h"

/* What is left of the gain in a pipeline, in blocks of a range that shrinks, and in cycles. */
static const double PIPELINE_YIELD = 0.8, SHRINKING_YIELD = 0.6, CYCLIC_YIELD = 0.95;

/* For each element, where the first dimension is cut: vectors are shorter, and edges strided. */
static const double COST_SHORT_COLUMNS = 0.5;

/* A loop is given a home of its own, or left to fall back, only for a clear gain, unless its data
 * is distributed. */
static const double RANGE_MARGIN = 1.15, GATHERED_MARGIN = 1.25;

/* The time to touch a new element on every rank rather than on one, and the share of the whole
 * run that it is worth to spread all arrays. */
static const double COST_MEMORY = 0.5, MEMORY_SHARE = 0.1;
static const double SMALL_SIZE = 1e5;

/* The share of a mesh's nodes that other ranks name too. Finding them costs as much as moving all.
 */
static const double INDEXED_SHARE = 0.1;

/* A loop over a few components may suit the model's ranks, but would suit no more. */
static const double FEWEST_TRIPS_EACH = 3;

Costs cost_table(double latency)
{
    enum { BYTES_PER_LATENCY = 8000 };
    double byte = latency / BYTES_PER_LATENCY;
    return (Costs){.latency = latency,
                   .least_shared = 4 * latency,
                   .least_judged = latency / 8,
                   .upkeep = 10 * latency,
                   .get = latency / 2,
                   .put = latency / 64,
                   .move = 8 * byte,
                   .broadcast = 16 * byte,
                   .gather = 32 * byte};
}

int cost_home_dimension(const Touch *touch)
{
    for (int d = 0; d < touch->root->rank && !touch->is_striped; d++)
        if (touch->roles[d] == ROLE_FOLLOWS && touch->root->spreads[d] != SPREAD_NONE)
            return d;
    return -1;
}

static bool has_role(const Touch *touch, Role role, bool only_if_spread)
{
    for (int d = 0; d < touch->root->rank; d++)
        if (touch->roles[d] == role && (!only_if_spread || touch->root->spreads[d] != SPREAD_NONE))
            return true;
    return false;
}

/* The spread that the loop takes from its data: from what it writes, if it can. */
static Spread home_spread(const Phase *loop)
{
    Spread spread = SPREAD_NONE;
    FOR_EACH (touch, loop->touches) {
        int dimension = cost_home_dimension(&touch);
        if (dimension >= 0 && (touch.writes || spread == SPREAD_NONE))
            spread = touch.root->spreads[dimension];
        else if (dimension < 0 && touch.writes && !touch.reduces &&
                 has_role(&touch, ROLE_SWEEPS, true))
            return SPREAD_NONE;
    }
    return spread;
}

/* The time of an array's messages, if the loop is shared with this spread. */
static double traffic_of(const Model *model, const Phase *loop, const Touch *touch, Spread spread)
{
    /* What is read at home may have to be gathered from a slice of another shape. */
    bool is_sent = touch->writes || (touch->root->is_slice && has_role(touch, ROLE_FOLLOWS, false));
    if (!roots_is_spread(touch->root))
        return is_sent && !touch->is_private ? model->costs.broadcast * touch->volume : 0;
    int dimension = cost_home_dimension(touch);
    if (dimension < 0 && touch->is_private)
        return INFINITY;
    double moved = model->costs.move * touch->volume * (1 + touch->writes);
    if (has_role(touch, ROLE_FOLLOWS, false))
        moved *= 2 / model->ranks;
    else if (touch->is_indexed)
        moved *= (INDEXED_SHARE + 1 / fmax(loop->runs, 1)) / model->ranks;
    if (dimension < 0 || touch->root->spreads[dimension] != spread)
        return moved;
    if (spread == SPREAD_CYCLIC)
        return touch->is_shifted || loop->sharing == SHARING_PIPELINE ? moved : 0;
    if (touch->is_scattered)
        return moved;
    return touch->is_shifted ? model->costs.move * touch->volume / loop->trips : 0;
}

static bool moves_among_ranks(const Phase *phase)
{
    FOR_EACH (touch, phase->touches)
        if (has_role(&touch, ROLE_FOLLOWS, true) || has_role(&touch, ROLE_SWEEPS, true))
            return true;
    return false;
}

/* A slice is as large as the grid in hand, so its blocks stay even. */
static bool leaves_blocks_idle(const Phase *loop)
{
    FOR_EACH (touch, loop->touches)
        if (touch.root->is_slice && cost_home_dimension(&touch) >= 0)
            return false;
    return loop->shrinks;
}

static double time_if_shared(const Model *model, const Phase *loop, Spread spread, bool is_hoisted)
{
    double speedup = fmin(model->ranks, loop->trips / FEWEST_TRIPS_EACH);
    if (loop->sharing == SHARING_PIPELINE) /* with no inner loop, the ranks take turns */
        speedup = loop->parts || is_hoisted ? speedup * PIPELINE_YIELD : 1;
    if (spread != SPREAD_NONE && (leaves_blocks_idle(loop) || spread == SPREAD_CYCLIC))
        speedup *= spread == SPREAD_CYCLIC ? CYCLIC_YIELD : SHRINKING_YIELD;
    double time =
        loop->work / fmax(speedup, 1) + (is_hoisted ? model->costs.put : model->costs.latency);
    FOR_EACH (touch, loop->touches) {
        time += traffic_of(model, loop, &touch, spread);
        if (touch.root->rank > 1 && touch.root->spreads[0] != SPREAD_NONE)
            time += COST_SHORT_COLUMNS * touch.volume / speedup;
    }
    if (spread != SPREAD_NONE)
        return time;
    return (moves_among_ranks(loop) ? 1 : RANGE_MARGIN) * time + model->costs.latency;
}

/* Whether the partitioner would take the loop whole, rather than go on to its parts. */
static bool is_gathered(const Phase *loop)
{
    FOR_EACH (part, loop->parts) {
        if (moves_among_ranks(part.phase) || part.phase->outcome.way >= WAY_WITH_DATA)
            return false;
        FOR_EACH (view, part.phase->dummies)
            if (view.root && roots_is_spread(view.root))
                return false;
    }
    FOR_EACH (touch, loop->touches)
        if (roots_is_spread(touch.root))
            return !loop->is_tied || moves_among_ranks(loop);
    return false;
}

static double time_if_gathered(const Model *model, const Phase *loop, bool is_hoisted)
{
    double time = (moves_among_ranks(loop) ? GATHERED_MARGIN : 1) * loop->work +
                  (is_hoisted ? model->costs.put : model->costs.latency);
    FOR_EACH (touch, loop->touches)
        if (roots_is_spread(touch.root) && moves_among_ranks(loop))
            time += model->costs.gather * (loop->is_tied ? roots_size(touch.root) : touch.volume);
    return time;
}

static bool may_share_range(const Phase *loop)
{
    return loop->original && loop->sharing == SHARING_PARALLEL && !loop->unit->is_pure &&
           !loop->unit->is_recursive && !loop->unit->is_elemental && !loop->unit->entries;
}

/* A probe notes addresses, so each rank must hold all of the arrays. */
static bool may_be_shared(Model *model, const Phase *loop)
{
    Expr **probed = loop->probing ? loop->probing->probed : NULL;
    FOR_EACH (array, probed) {
        const Root *root = hmget(model->root_of, array->symbol);
        if (root && roots_is_spread(root))
            return false;
    }
    return loop->sharing != SHARING_NONE && !loop->outcome.maps;
}

static void consider(Outcome *outcome, Way way, double time)
{
    if (time < outcome->time) {
        outcome->time = time;
        outcome->way = way;
    }
}

/* `is_hoisted` says that the loop's exchanges can stand outside the loop around it. */
static const Outcome *outcome_of(Model *model, Phase *phase, bool is_hoisted)
{
    Outcome *outcome = &phase->outcome;
    if (phase->epoch == model->epoch)
        return outcome;
    phase->epoch = model->epoch;
    model->effort += 1 + COUNT(phase->touches);
    *outcome = (Outcome){.time = phase->own_work};
    FOR_EACH (toll, phase->tolls)
        outcome->time += roots_is_spread(toll.root) ? toll.time : 0;
    FOR_EACH (root, phase->globals)
        outcome->maps |= roots_is_spread(root);
    FOR_EACH (part, phase->parts) {
        const Outcome *inner = outcome_of(model, part.phase, phase->sharing != SHARING_NONE);
        outcome->time += part.count * inner->time;
        outcome->maps |= inner->maps;
    }
    outcome->time *= phase->trips;
    if (phase->loop && !outcome->maps && is_gathered(phase))
        *outcome = (Outcome){time_if_gathered(model, phase, is_hoisted), WAY_GATHERED, false};
    if (!may_be_shared(model, phase))
        return outcome;
    Spread spread = home_spread(phase);
    if (spread != SPREAD_NONE && outcome->way == WAY_GATHERED)
        outcome->time = INFINITY;
    if (spread != SPREAD_NONE)
        consider(outcome, WAY_WITH_DATA, time_if_shared(model, phase, spread, is_hoisted));
    else if (may_share_range(phase))
        consider(outcome, WAY_BY_RANGE, time_if_shared(model, phase, SPREAD_NONE, false));
    return outcome;
}

double cost_of_run(Model *model)
{
    model->epoch++;
    double time = outcome_of(model, model->main, false)->time;
    double sizes[] = {0, 0};
    FOR_EACH (root, model->roots)
        if (root->is_free) {
            sizes[roots_is_spread(root)] += roots_size(root) < SMALL_SIZE ? 0 : roots_size(root);
            time += roots_is_spread(root) ? model->costs.upkeep : COST_MEMORY * roots_size(root);
        }
    return time * (1 + MEMORY_SHARE * sizes[false] / (sizes[false] + sizes[true] + 1));
}
