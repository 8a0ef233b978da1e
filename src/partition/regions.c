/* What the runtime needs to know of a partition that is right: the elements that a box of
 * iterations touches, the ranges of the axes, and which iterations are local. */
#include <stdlib.h>

#include "mapping/layout.h"
#include "partition/steps.h"

/* Reads further from home than this are not treated as a halo. */
enum { WIDEST_HALO = 16 };

static Subscript index_of(const Loop *loop)
{
    Subscript index = {.kind = SUBSCRIPT_AFFINE};
    index.lower.loops[loop->depth] = 1;
    index.upper = index.lower;
    return index;
}

static bool has_same_element(const Access *left, const Access *right)
{
    FOR_INDEX (d, left->array->dimensions) {
        if (left->subscripts[d].kind != SUBSCRIPT_AFFINE ||
            right->subscripts[d].kind != SUBSCRIPT_AFFINE ||
            !affine_equal(&left->subscripts[d].lower, &right->subscripts[d].lower))
            return false;
    }
    return true;
}

typedef struct {
    const Stmt *key;
    bool value;
} Writers;

static bool always_reach(Writers *writers, Stmt **stmts)
{
    FOR_EACH (stmt, stmts)
        if (hmget(writers, stmt) || (stmt->kind == STMT_IF && always_reach(writers, stmt->body) &&
                                     always_reach(writers, stmt->otherwise)))
            return true;
    return false;
}

/* Whether each path through its loop's body overwrites the element that `write` does. */
static bool is_certain(const Nest *nest, const Window *window, const Access *write)
{
    const Loop *loop = write->point->loop;
    if (!write->point->is_conditional)
        return true;
    if (!loop || loop->is_conditional || nest->has_jumps)
        return false;
    Writers *writers = NULL;
    FOR_EACH (other, window->accesses)
        if (other->overwrites && has_same_element(other, write))
            hmput(writers, other->point->stmt, true);
    return always_reach(writers, loop->stmt->body);
}

/* Whether a write fills the box around it, if no condition skips it. */
static bool fills_its_box(const Window *window, const Access *write)
{
    if (!write->overwrites)
        return false;
    for (const Loop *loop = write->point->loop; loop; loop = loop->parent)
        if (!loop->is_exact || !nest_loop_is_rectangular(loop))
            return false;
    const Loop **seen = NULL;
    FOR_INDEX (d, write->array->dimensions) {
        const Loop *loop = nest_subscript_loop(write, d);
        if (nest_subscript_is_fixed(&write->subscripts[d]))
            continue;
        if (!loop || CONTAINS(seen, loop))
            return false;
        bool is_dense = window->follows[d]
                            ? llabs(loop->step) == 1 || partition_axis_is_tight(window->follows[d])
                            : llabs(loop->step * nest_subscript_stride(write, d)) == 1;
        if (!is_dense)
            return false;
        arrput(seen, loop);
    }
    return true;
}

bool partition_fills_box(const Access *write)
{
    return !write->point->is_conditional && fills_its_box(&(Window){0}, write);
}

/* Widens `into` by `region`, if they differ only by constants within dimensions that no rank
 * boundary crosses. That keeps descriptions short. */
static bool merge_region(const Partition *partition, const Window *window, Region *into,
                         const Region *region, const Access *access)
{
    if (into->loop != region->loop || into->writes != region->writes)
        return false;
    Region merged = *into;
    FOR_INDEX (d, window->array->dimensions) {
        Subscript *subscript = &merged.subscripts[d];
        const Subscript *other = &region->subscripts[d];
        int64_t below = 0;
        int64_t above = 0;
        if (subscript->kind == SUBSCRIPT_UNKNOWN && other->kind == SUBSCRIPT_UNKNOWN)
            continue;
        if (!nest_subscript_is_bounded(subscript) || !nest_subscript_is_bounded(other) ||
            !affine_distance(&subscript->lower, &other->lower, &below) ||
            !affine_distance(&other->upper, &subscript->upper, &above))
            return false;
        if (below <= 0 && above <= 0)
            continue;
        const Layout *layout = window->array->layout;
        if (!layout || layout->dimensions[d].spread != SPREAD_NONE ||
            axes_followed(partition, access, d) || below > WIDEST_HALO || above > WIDEST_HALO)
            return false;
        subscript->kind = SUBSCRIPT_RANGE;
        subscript->lower.constant -= below > 0 ? below : 0;
        subscript->upper.constant += above > 0 ? above : 0;
        merged.reads |= window->mode != WINDOW_REDUCES;
    }
    merged.reads |= region->reads;
    *into = merged;
    return true;
}

static void add_region(const Partition *partition, Window *window, const Access *access)
{
    Region region = {.loop = access->point->loop, .writes = access->writes};
    region.reads =
        window->mode != WINDOW_REDUCES && (access->reads || !fills_its_box(window, access) ||
                                           !is_certain(partition->nest, window, access));
    if (!region.reads && !region.writes)
        return;
    FOR_INDEX (d, window->array->dimensions)
        region.subscripts[d] =
            window->follows[d] ? index_of(nest_subscript_loop(access, d)) : access->subscripts[d];
    FOR_INDEX (r, window->regions)
        if (merge_region(partition, window, &window->regions[r], &region, access))
            return;
    arrput(window->regions, region);
}

/* The runtime keeps each box within the range of its axis. */
static bool range_is_bounds(const Axis *axis)
{
    return COUNT(axis->loops) == 1 && nest_loop_is_rectangular(axis->loops[0]);
}

bool partition_find_footprint(Poly *poly, Region *region, int rank, const Clamp *clamps)
{
    Subscript subscripts[MAX_RANK];
    for (int d = 0; d < rank; d++) {
        const Subscript *subscript = &region->subscripts[d];
        subscripts[d] =
            subscript->kind == SUBSCRIPT_MONOTONE ? index_of(subscript->loop) : *subscript;
    }
    Footprint footprint = poly_footprint(poly, region->loop, subscripts, rank, clamps);
    region->footprint = footprint.is_known ? footprint : (Footprint){0};
    return footprint.is_known;
}

static bool find_footprint(const Trial *trial, const Partition *partition, Region *region, int rank)
{
    Clamp *clamps = NULL;
    FOR_INDEX (a, partition->axes) {
        const Loop *loop = partition_axis_loop(&partition->axes[a], region->loop);
        if (loop)
            arrput(clamps, ((Clamp){loop, a, range_is_bounds(&partition->axes[a])}));
    }
    if (partition_find_footprint(trial->poly, region, rank, clamps))
        return true;
    /* The whole array will do, unless several ranks would then store it. */
    region->reads = true;
    return !region->writes || !clamps;
}

static int64_t at_least(int64_t value, int64_t least)
{
    return value < least ? least : value;
}

/* local(box) = { x in box : each read at x lies where the homes of the box do } is the box less a
 * reach at either end. A read's distance is taken from the home's subscript or, if that is not a
 * constant away, from the window's first access. */
static void measure_reach(const Trial *trial, Axis *axis, Window *window, const Access *read,
                          int dimension)
{
    const Loop *loop = partition_axis_loop(axis, read->point->loop);
    Affine origins[] = {axis->offset,
                        affine_without_loops(window->accesses[0]->subscripts[dimension].lower)};
    for (int i = 0; loop && i < LENGTH_OF(origins); i++) {
        int64_t least = 0;
        int64_t greatest = 0;
        origins[i].loops[loop->depth] = axis->stride;
        if (!poly_offsets(trial->poly, read, dimension, &origins[i], &least, &greatest))
            continue;
        if (least < -WIDEST_HALO || greatest > WIDEST_HALO)
            return;
        window->halo_below[dimension] = at_least(window->halo_below[dimension], -least);
        window->halo_above[dimension] = at_least(window->halo_above[dimension], greatest);
        axis->reach_below = at_least(axis->reach_below, axis->stride > 0 ? -least : greatest);
        axis->reach_above = at_least(axis->reach_above, axis->stride > 0 ? greatest : -least);
        return;
    }
}

static void measure_window(const Trial *trial, Axis *axis, Window *window)
{
    const Layout *layout = window->array->layout;
    FOR_INDEX (d, window->array->dimensions)
        if (layout && layout->dimensions[d].spread == SPREAD_BLOCK &&
            layout->dimensions[d].axis == axis->grid_axis)
            FOR_EACH (access, window->accesses)
                measure_reach(trial, axis, window, access, d);
}

static bool encloses_all(const Partition *partition, const Axis *axis)
{
    FOR_EACH (point, partition->nest->points)
        if (!partition_axis_loop(axis, point->loop) && !privates_is_auxiliary(partition, point))
            return false;
    return true;
}

/* Whether a rank's box may be cut up, and the pieces run in any order. */
static bool is_reorderable(const Trial *trial, const Partition *partition)
{
    FOR_INDEX (a, partition->axes) {
        const Axis *axis = &partition->axes[a];
        if (axis->kind == AXIS_FIXED || (axis->kind == AXIS_CHUNK && !axis->direction))
            continue;
        if (axis->kind != AXIS_BLOCK || axis->direction || !axis->encloses_all)
            return false;
        FOR_EACH (window, partition->windows)
            if (windows_overwrite_signs(trial, partition, window, axis))
                return false;
    }
    return !partition_seeks_last(partition);
}

/* The range of a rectangular loop stands for its bounds, so it must not be narrowed by what follows
 * from the loops around it having iterations. */
static Interval range_of(const Trial *trial, const Loop *loop)
{
    if (nest_loop_is_rectangular(loop)) {
        Interval bounds = {0};
        FOR_EACH (lower, loop->lower)
            arrput(bounds.lower, ((Bound){lower, 1}));
        FOR_EACH (upper, loop->upper)
            arrput(bounds.upper, ((Bound){upper, 1}));
        return bounds;
    }
    Subscript index = index_of(loop);
    Footprint range = poly_footprint(trial->poly, loop, &index, 1, NULL);
    if (range.is_empty)
        return (Interval){VECTOR(Bound, {{.constant = 1}, 1}), VECTOR(Bound, {.divisor = 1})};
    return range.is_known ? range.intervals[0] : (Interval){0};
}

static bool describe_axis(const Trial *trial, const Partition *partition, Axis *axis)
{
    FOR_EACH (loop, axis->loops) {
        Interval range = range_of(trial, loop);
        if (axis->kind != AXIS_BLOCK && !(range.lower && range.upper))
            return false;
        arrput(axis->ranges, range);
    }
    axis->encloses_all = axis->loops && encloses_all(partition, axis);
    FOR_EACH (window, partition->windows)
        if (axis->kind == AXIS_BLOCK)
            measure_window(trial, axis, window);
    return axis->kind != AXIS_CHUNK || axis->encloses_all;
}

bool regions_derive(const Trial *trial, Partition *partition)
{
    bool has_reach = false;
    FOR_INDEX (a, partition->axes) {
        if (!describe_axis(trial, partition, &partition->axes[a]))
            return partition_object(partition, "its bounds are not known beforehand");
        has_reach |= partition->axes[a].reach_below || partition->axes[a].reach_above;
    }
    if (has_reach && !is_reorderable(trial, partition))
        FOR_INDEX (a, partition->axes)
            partition->axes[a].reach_below = partition->axes[a].reach_above = 0;
    FOR_EACH (window, partition->windows) {
        FOR_EACH (access, window->accesses)
            add_region(partition, window, access);
        FOR_INDEX (r, window->regions)
            if (!find_footprint(trial, partition, &window->regions[r],
                                COUNT(window->array->dimensions)))
                return partition_object(partition, "its sets are too complex");
    }
    return true;
}
