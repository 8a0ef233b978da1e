/* Computation partitions. Each reference to a mapped array proposes itself as the home: the loops
 * in its distributed subscripts become axes. The proposals are ranked by the work that each leaves
 * to one rank and by the data that each would move. */
#include <stdarg.h>
#include <stdlib.h>

#include "mapping/layout.h"
#include "partition/steps.h"

/* Costs count as if every loop had TRIPS iterations and every axis RANKS ranks. */
enum { TRIPS = 64, RANKS = 4, MOVE_COST = 4, MOST_CANDIDATES = 6, LONGEST_OBJECTION = 400 };

bool partition_object(Partition *partition, const char *format, ...)
{
    char text[LONGEST_OBJECTION];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    partition->objection = name_of(text);
    return false;
}

const Loop *partition_axis_loop(const Axis *axis, const Loop *loop)
{
    while (loop && !CONTAINS(axis->loops, loop))
        loop = loop->parent;
    return loop;
}

const Axis *partition_loop_axis(const Partition *partition, const Loop *loop)
{
    FOR_INDEX (a, partition->axes)
        if (CONTAINS(partition->axes[a].loops, loop))
            return &partition->axes[a];
    return NULL;
}

bool partition_axis_is_tight(const Axis *axis)
{
    const Loop *loop = axis->loops[0];
    return COUNT(axis->loops) == 1 && loop->is_exact && nest_loop_is_rectangular(loop);
}

bool axes_share_loops(const Partition *partition)
{
    FOR_EACH (axis, partition->axes)
        if (axis.loops)
            return true;
    return false;
}

const Loop *axes_innermost_shared(const Partition *partition, const Loop *loop)
{
    while (loop && !partition_loop_axis(partition, loop))
        loop = loop->parent;
    return loop;
}

bool axes_all_enclose(const Partition *partition, const Loop *loop)
{
    FOR_INDEX (a, partition->axes)
        if (partition->axes[a].loops && !partition_axis_loop(&partition->axes[a], loop))
            return false;
    return true;
}

const Axis *axes_followed(const Partition *partition, const Access *access, int dimension)
{
    const Loop *loop = nest_subscript_loop(access, dimension);
    return loop ? partition_loop_axis(partition, loop) : NULL;
}

static bool mentions_shared_loop(const Partition *partition, const Access *access, int dimension)
{
    const Subscript *subscript = &access->subscripts[dimension];
    if (subscript->kind == SUBSCRIPT_MONOTONE)
        return partition_loop_axis(partition, subscript->loop);
    for (const Loop *loop = access->point->loop; loop; loop = loop->parent)
        if (subscript->lower.loops[loop->depth] && partition_loop_axis(partition, loop))
            return true;
    return false;
}

bool axes_is_wide(const Partition *partition, const Access *access, int dimension)
{
    return layout_is_spread(access->array, dimension) &&
           !nest_subscript_is_fixed(&access->subscripts[dimension]) &&
           !mentions_shared_loop(partition, access, dimension);
}

typedef enum { AT_HOME, NEARBY, FAR } Nearness;

static Nearness nearness_along(const Partition *partition, const Access *access, int dimension)
{
    DimensionLayout layout = layout_along(access->array, dimension);
    const Subscript *subscript = &access->subscripts[dimension];
    Affine offset = affine_without_loops(subscript->lower);
    FOR_EACH (axis, partition->axes) {
        if (axis.kind == AXIS_CHUNK || axis.grid_axis != layout.axis)
            continue;
        const Loop *loop = nest_subscript_loop(access, dimension);
        bool matches = axis.kind == AXIS_FIXED
                           ? nest_subscript_is_fixed(subscript)
                           : loop && CONTAINS(axis.loops, loop) &&
                                 nest_subscript_stride(access, dimension) == axis.stride;
        int64_t distance = 0;
        bool is_constant = affine_distance(&offset, &axis.offset, &distance);
        if (!matches ||
            layout.spread != layout_along(partition->home->array, axis.dimension).spread)
            return FAR;
        if (is_constant && distance == 0)
            return AT_HOME;
        return layout.spread == SPREAD_BLOCK && (is_constant || loop) ? NEARBY : FAR;
    }
    return FAR;
}

static Nearness nearness_of(const Partition *partition, const Access *access)
{
    Nearness worst = AT_HOME;
    FOR_INDEX (d, access->array->dimensions)
        if (layout_is_spread(access->array, d)) {
            Nearness nearness = nearness_along(partition, access, d);
            worst = nearness > worst ? nearness : worst;
        }
    return worst;
}

bool axes_is_local(const Partition *partition, const Access *access)
{
    return nearness_of(partition, access) != FAR;
}

/* Gives an axis the loops of other statements, where they sweep a dimension on its grid axis. */
static void add_sibling_loops(const Partition *partition, Axis *axis, bool of_writes)
{
    FOR_EACH (access, partition->nest->accesses) {
        if (access->writes != of_writes || partition_axis_loop(axis, access->point->loop))
            continue;
        FOR_INDEX (d, access->array->dimensions) {
            const Loop *loop = nest_subscript_loop(access, d);
            bool fits = loop && layout_is_spread(access->array, d) &&
                        layout_along(access->array, d).axis == axis->grid_axis &&
                        nest_subscript_stride(access, d) == axis->stride &&
                        !partition_loop_axis(partition, loop);
            FOR_EACH (other, axis->loops)
                fits = fits && !nest_encloses(loop, other) && !nest_encloses(other, loop);
            if (fits)
                arrput(axis->loops, loop);
        }
    }
}

static void add_axis(Partition *partition, int dimension)
{
    const Access *home = partition->home;
    const Loop *loop = nest_subscript_loop(home, dimension);
    Axis axis = {.kind = AXIS_FIXED,
                 .dimension = dimension,
                 .grid_axis = layout_along(home->array, dimension).axis,
                 .offset = affine_without_loops(home->subscripts[dimension].lower)};
    if (loop) {
        bool is_cyclic = layout_along(home->array, dimension).spread == SPREAD_CYCLIC;
        const Axis *taken = partition_loop_axis(partition, loop);
        if (taken && (is_cyclic || taken->kind == AXIS_CYCLIC))
            return;
        axis.kind = is_cyclic && loop->lower && loop->upper ? AXIS_CYCLIC : AXIS_BLOCK;
        axis.stride = nest_subscript_stride(home, dimension);
        arrput(axis.loops, loop);
    }
    if (loop || nest_subscript_is_fixed(&home->subscripts[dimension]))
        arrput(partition->axes, axis);
}

static Partition *partition_after(const Nest *nest, const Access *home)
{
    Partition *partition = NEW(Partition, .nest = nest, .home = home);
    bool is_spread = false;
    FOR_INDEX (d, home->array->dimensions)
        if (layout_is_spread(home->array, d)) {
            is_spread = true;
            add_axis(partition, d);
        }
    /* A section such as a(:, j) may lie on one rank; this axis leaves the work to that rank. */
    if (!is_spread)
        arrput(partition->axes, ((Axis){.kind = AXIS_FIXED, .grid_axis = -1}));
    for (int pass = 0; pass < 2; pass++)
        FOR_INDEX (a, partition->axes)
            if (partition->axes[a].loops)
                add_sibling_loops(partition, &partition->axes[a], pass == 0);
    return partition;
}

/* The elements that one rank touches. */
static double volume_of(const Partition *partition, const Access *access)
{
    double volume = 1;
    FOR_INDEX (d, access->array->dimensions)
        if (!nest_subscript_is_fixed(&access->subscripts[d]))
            volume *= mentions_shared_loop(partition, access, d) ? TRIPS / RANKS : TRIPS;
    return volume;
}

/* Whether subscripts that keep pace with the home's move over their template at another rate. */
static bool drifts_from_home(const Partition *partition, const Access *access)
{
    FOR_INDEX (d, access->array->dimensions) {
        const Axis *axis = axes_followed(partition, access, d);
        if (!axis || !layout_is_spread(access->array, d))
            continue;
        Spacing own = layout_spacing(access->array, d);
        Spacing home = layout_spacing(partition->home->array, axis->dimension);
        if (own.cells && home.cells && own.target == home.target && own.cells != home.cells)
            return true;
    }
    return false;
}

static double cost_of(const Partition *partition)
{
    double cost = 0;
    Symbol **drifting = NULL;
    FOR_EACH (access, partition->nest->accesses) {
        double work = 1;
        for (const Loop *loop = access->point->loop; loop; loop = loop->parent)
            work *= partition_loop_axis(partition, loop) ? TRIPS / RANKS : TRIPS;
        cost += work;
        Nearness nearness = nearness_of(partition, access);
        if (nearness != FAR && !CONTAINS(drifting, access->array) &&
            drifts_from_home(partition, access)) {
            arrput(drifting, access->array);
            nearness = FAR;
        }
        if (nearness != AT_HOME) /* a write may have to go both ways, and blocks overlap */
            cost += volume_of(partition, access) * MOVE_COST * (access->writes ? 3 : 1) /
                    (nearness == NEARBY ? TRIPS : 1);
    }
    return cost;
}

static bool are_same_axes(const Partition *left, const Partition *right)
{
    if (left->home->array != right->home->array || COUNT(left->axes) != COUNT(right->axes))
        return false;
    FOR_INDEX (a, left->axes) {
        const Axis *axis = &left->axes[a];
        const Axis *other = &right->axes[a];
        if (axis->kind != other->kind || axis->stride != other->stride ||
            (axis->loops && !CONTAINS(other->loops, axis->loops[0])) ||
            !affine_equal(&axis->offset, &other->offset))
            return false;
    }
    return true;
}

typedef struct {
    Partition *partition;
    double cost;
    int order;
} Candidate;

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->order - b->order;
}

static void propose(Candidate **candidates, const Nest *nest, const Access *home, bool is_asked_for)
{
    Partition *partition = partition_after(nest, home);
    FOR_EACH (known, *candidates)
        if (are_same_axes(known.partition, partition))
            return;
    Candidate candidate = {partition, is_asked_for ? 0 : cost_of(partition), COUNT(*candidates)};
    if (partition->axes)
        arrput(*candidates, candidate);
}

Partition **axes_candidates(const Nest *nest)
{
    Candidate *candidates = NULL;
    FOR_EACH (home, nest->homes)
        propose(&candidates, nest, home, true);
    for (int pass = 0; pass < 2; pass++) /* the owner computes, other things being equal */
        FOR_EACH (access, nest->accesses)
            if (access->array->layout && access->writes == (pass == 0) &&
                COUNT(candidates) < MOST_CANDIDATES * MOST_CANDIDATES)
                propose(&candidates, nest, access, false);
    if (candidates)
        qsort(candidates, (size_t)COUNT(candidates), sizeof *candidates, compare_candidates);
    Partition **partitions = NULL;
    for (int i = 0; i < COUNT(candidates) && i < MOST_CANDIDATES; i++)
        arrput(partitions, candidates[i].partition);
    return partitions;
}
