/* Groups a nest's array accesses into windows, and decides whether the partition is right.
 *
 * A rank fetches what it reads before the nest, and stores what it wrote after it. That is the
 * serial result if
 *   - ranks that run different iterations write different elements, and
 *   - whoever reads a value made in the nest made it itself, in the same window, or is downstream
 *     of its maker in a pipeline. */
#include <stdlib.h>

#include "carve/carve.h"
#include "emit/fortran.h"
#include "ir/constant.h"
#include "mapping/layout.h"
#include "partition/steps.h"

/* Subscripts further apart than this are not worth one window. */
enum { NEAR = 32 };

/* Whether two subscripts are fixed, or follow one axis at one rate, a constant apart. */
static bool run_parallel(const Partition *partition, const Access *left, const Access *right,
                         int dimension, int64_t *distance)
{
    const Axis *axis = axes_followed(partition, left, dimension);
    if (axis ? axis != axes_followed(partition, right, dimension) ||
                   nest_subscript_stride(left, dimension) != nest_subscript_stride(right, dimension)
             : !nest_subscript_is_fixed(&left->subscripts[dimension]) ||
                   !nest_subscript_is_fixed(&right->subscripts[dimension]))
        return false;
    Affine left_offset = affine_without_loops(left->subscripts[dimension].lower);
    Affine right_offset = affine_without_loops(right->subscripts[dimension].lower);
    return affine_distance(&left_offset, &right_offset, distance);
}

static bool coincide(const Partition *partition, const Access *left, const Access *right,
                     int dimension)
{
    int64_t distance = 0;
    return run_parallel(partition, left, right, dimension, &distance) && distance == 0;
}

static bool follows_cyclic(const Partition *partition, const Access *access, int dimension)
{
    const Axis *axis = axes_followed(partition, access, dimension);
    return axis && axis->kind == AXIS_CYCLIC;
}

static bool is_irregular(const Partition *partition, const Access *access, int dimension)
{
    return !axes_followed(partition, access, dimension) &&
           !nest_subscript_is_fixed(&access->subscripts[dimension]);
}

static bool can_share_window(const Partition *partition, const Access *left, const Access *right)
{
    FOR_INDEX (d, left->array->dimensions)
        if ((follows_cyclic(partition, left, d) || follows_cyclic(partition, right, d)) &&
            !coincide(partition, left, right, d))
            return false;
    return true;
}

static bool are_near(const Partition *partition, const Access *left, const Access *right)
{
    const Layout *layout = left->array->layout;
    FOR_INDEX (d, left->array->dimensions) {
        int64_t distance = 0;
        if (layout && layout->dimensions[d].spread != SPREAD_NONE &&
            !(is_irregular(partition, left, d) && is_irregular(partition, right, d)) &&
            !(run_parallel(partition, left, right, d, &distance) && llabs(distance) <= NEAR))
            return false;
    }
    return can_share_window(partition, left, right);
}

static bool keeps_to_stripe(const Access *access, int dimension, const Axis *axis)
{
    const Subscript *subscript = &access->subscripts[dimension];
    return subscript->is_stripe && COUNT(axis->loops) == 1 && subscript->loop == axis->loops[0];
}

/* Writes */

/* Whether a dimension keeps the writes of different indices along the axis apart. */
static bool separates(const Partition *partition, const Access **writes, const Axis *axis,
                      int dimension)
{
    int64_t least = 0;
    int64_t greatest = 0;
    bool are_stripes = axis->kind == AXIS_BLOCK;
    FOR_EACH (write, writes)
        are_stripes &= keeps_to_stripe(write, dimension, axis);
    if (are_stripes)
        return true;
    FOR_EACH (write, writes) {
        int64_t distance = 0;
        if (!CONTAINS(axis->loops, nest_subscript_loop(write, dimension)) ||
            !run_parallel(partition, write, writes[0], dimension, &distance))
            return false;
        least = distance < least ? distance : least;
        greatest = distance > greatest ? distance : greatest;
    }
    return greatest - least < llabs(nest_subscript_stride(writes[0], dimension));
}

static bool are_disjoint_along(const Partition *partition, const Access **writes, const Axis *axis)
{
    bool is_enclosed = false;
    FOR_EACH (write, writes)
        is_enclosed |= partition_axis_loop(axis, write->point->loop) != NULL;
    FOR_INDEX (d, writes[0]->array->dimensions)
        if (separates(partition, writes, axis, d))
            return true;
    return !is_enclosed;
}

static bool check_writes(Partition *partition, const Access **writes)
{
    const char *text = emit_fortran_expr(writes[0]->reference);
    FOR_INDEX (a, partition->axes)
        if (!are_disjoint_along(partition, writes, &partition->axes[a]))
            return partition_object(partition, "several iterations may store into %s", text);
    FOR_EACH (write, writes) {
        if (!can_share_window(partition, write, writes[0]))
            return partition_object(partition, "several iterations may store into %s", text);
        FOR_INDEX (d, write->array->dimensions)
            if (partition->axes && !partition->nest->homes && axes_is_wide(partition, write, d))
                return partition_object(partition, "each rank would store into much of %s", text);
    }
    return true;
}

/* Dependences */

static unsigned signs_along(const Trial *trial, const Partition *partition, const Axis *axis,
                            const Access *source, const Access *sink)
{
    const Loop *source_loop = partition_axis_loop(axis, source->point->loop);
    const Loop *sink_loop = partition_axis_loop(axis, sink->point->loop);
    if (!source_loop || !sink_loop)
        return poly_depends(trial->poly, source, sink, 0) ? SIGN_NEGATIVE | SIGN_POSITIVE : 0;
    FOR_INDEX (d, source->array->dimensions)
        if ((nest_subscript_loop(source, d) == source_loop &&
             nest_subscript_loop(sink, d) == sink_loop && coincide(partition, source, sink, d)) ||
            (keeps_to_stripe(source, d, axis) && keeps_to_stripe(sink, d, axis)))
            return 0;
    return poly_distance_signs(trial->poly, source, sink, source_loop, sink_loop) & ~SIGN_ZERO;
}

static unsigned sign_of_direction(int direction)
{
    if (direction == 0)
        return 0;
    return direction > 0 ? SIGN_POSITIVE : SIGN_NEGATIVE;
}

/* Gives the axis the direction of `signs`, unless they point both ways. */
static bool direct(Axis *axis, unsigned signs)
{
    signs |= sign_of_direction(axis->direction);
    if (signs == (SIGN_NEGATIVE | SIGN_POSITIVE))
        return false;
    if (signs)
        axis->direction = signs == SIGN_POSITIVE ? 1 : -1;
    return true;
}

static bool object_to_flow(Partition *partition, const Access *write, const Access *read)
{
    return partition_object(partition, "%s on line %d may need what another iteration stored in %s",
                            emit_fortran_expr(read->reference), read->point->stmt->at.line,
                            emit_fortran_expr(write->reference));
}

/* Whether a read trails a write by the same distance throughout, be that known only at run time.
 * A pipeline of any other kind would leave most ranks waiting. */
static bool keeps_pace(const Partition *partition, const Access *write, const Access *read)
{
    FOR_INDEX (d, write->array->dimensions) {
        const Axis *axis = axes_followed(partition, write, d);
        if (axis && (axis != axes_followed(partition, read, d) ||
                     nest_subscript_stride(write, d) != nest_subscript_stride(read, d)))
            return false;
    }
    return true;
}

static bool check_flow(const Trial *trial, Partition *partition, Window *window,
                       const Access *write, const Access *read)
{
    FOR_INDEX (a, partition->axes) {
        Axis *axis = &partition->axes[a];
        if (!partition_axis_loop(axis, write->point->loop))
            continue;
        unsigned signs = signs_along(trial, partition, axis, write, read);
        if (!signs)
            continue;
        if (!keeps_pace(partition, write, read) || !direct(axis, signs))
            return object_to_flow(partition, write, read);
        partition->needs_blocks |= axis->kind == AXIS_CYCLIC;
        if (partition->needs_blocks)
            return object_to_flow(partition, write, read);
        window->mode = WINDOW_FLOWS;
    }
    return true;
}

unsigned windows_overwrite_signs(const Trial *trial, const Partition *partition,
                                 const Window *window, const Axis *axis)
{
    unsigned signs = 0;
    FOR_EACH (write, window->accesses) {
        if (!write->writes || window->mode == WINDOW_REDUCES)
            continue;
        if (!partition_axis_loop(axis, write->point->loop))
            return SIGN_NEGATIVE | SIGN_POSITIVE;
        FOR_EACH (read, window->accesses)
            if (read->reads)
                signs |= signs_along(trial, partition, axis, read, write);
    }
    return signs;
}

bool windows_are_pipelined(const Partition *partition)
{
    FOR_EACH (window, partition->windows)
        if (window->mode == WINDOW_FLOWS)
            return true;
    return false;
}

/* A pipeline passes on final values, so no read may want what an upstream box then overwrites.
 * Chunks run in place, one after another, so that holds for them in every window. */
static bool check_pipeline(const Trial *trial, Partition *partition, const Window *window)
{
    FOR_INDEX (a, partition->axes) {
        Axis *axis = &partition->axes[a];
        bool matters =
            axis->kind == AXIS_CHUNK || (axis->direction && window->mode == WINDOW_FLOWS);
        if (matters && !direct(axis, windows_overwrite_signs(trial, partition, window, axis)))
            return partition_object(partition, "values of %s pass both ways between iterations",
                                    window->array->name);
    }
    FOR_EACH (access, window->accesses)
        if (window->mode == WINDOW_FLOWS && !axes_all_enclose(partition, access->point->loop))
            return object_to_flow(partition, window->accesses[0], access);
    return true;
}

/* Grouping */

static Window *add_window(Partition *partition, const Access **accesses, bool is_written)
{
    Window *window = NEW(Window, .array = accesses[0]->array, .is_written = is_written);
    APPEND_ALL(window->accesses, accesses);
    arrput(partition->windows, window);
    return window;
}

static void add_to_read_window(Partition *partition, const Access *read, bool is_overwritten)
{
    Window *found = NULL;
    FOR_EACH (window, partition->windows)
        if (!found && window->array == read->array && !window->is_written &&
            are_near(partition, window->accesses[0], read))
            found = window;
    if (found)
        arrput(found->accesses, read);
    else
        found = add_window(partition, VECTOR(const Access *, read), false);
    if (is_overwritten)
        found->mode = WINDOW_SNAPSHOT;
}

static bool place_read(const Trial *trial, Partition *partition, Window *window,
                       const Access **writes, const Access *read)
{
    bool joins = read->writes || are_near(partition, writes[0], read);
    bool is_overwritten = false;
    FOR_EACH (write, writes) {
        if (!check_flow(trial, partition, window, write, read))
            return false;
        joins = joins || poly_depends(trial->poly, write, read, 0);
        is_overwritten = is_overwritten || (!joins && poly_depends(trial->poly, read, write, 0));
    }
    if (!joins)
        add_to_read_window(partition, read, is_overwritten);
    else if (!can_share_window(partition, writes[0], read))
        return object_to_flow(partition, writes[0], read);
    else if (!read->writes)
        arrput(window->accesses, read);
    return true;
}

static bool add_reduction(const Trial *trial, Partition *partition, const Access **accesses)
{
    const Symbol *array = accesses[0]->array;
    ReduceOperation operation = reduction_of(trial->nest, array);
    if (!reduction_may_reorder(operation, array->type, trial->planner->keeps_order))
        return false;
    FOR_EACH (access, accesses)
        if (!axes_all_enclose(partition, access->point->loop))
            return false;
    Window *window = add_window(partition, accesses, true);
    window->mode = WINDOW_REDUCES;
    window->operation = operation;
    partition->objection = NULL;
    return true;
}

bool partition_can_wrap(const Symbol *array)
{
    const Expr *last = arrlast(array->dimensions).upper;
    if (array->type.base == TYPE_CHARACTER && !constant_is_known(array->type.length))
        return false;
    if (last)
        return !carve_has_assumed_size(array);
    return array->attributes & (ATTR_ALLOCATABLE | ATTR_CONTIGUOUS);
}

static bool group_array(const Trial *trial, Partition *partition, const Symbol *array,
                        const Access **accesses)
{
    const Access **writes = NULL;
    FOR_EACH (access, accesses)
        if (access->writes)
            arrput(writes, access);
    if (!writes) {
        FOR_EACH (read, accesses)
            if (array->layout || partition->is_task) /* which may run after the array has changed */
                add_to_read_window(partition, read, !array->layout);
        return true;
    }
    if (!array->layout && !partition_can_wrap(array))
        return partition_object(partition, "it changes %s, which cannot be sent", array->name);
    if (!check_writes(partition, writes))
        return add_reduction(trial, partition, accesses);
    Window *window = add_window(partition, writes, true);
    FOR_EACH (read, accesses)
        if (read->reads && !place_read(trial, partition, window, writes, read))
            return false;
    return true;
}

static void find_follows(const Partition *partition, Window *window)
{
    FOR_INDEX (d, window->array->dimensions) {
        bool all_follow = follows_cyclic(partition, window->accesses[0], d);
        FOR_EACH (access, window->accesses)
            all_follow = all_follow && coincide(partition, access, window->accesses[0], d);
        if (all_follow)
            window->follows[d] = axes_followed(partition, window->accesses[0], d);
    }
    /* A diagonal that followed its axis twice could only be a buffer the size of the square. */
    const Layout *layout = window->array->layout;
    FOR_INDEX (d, window->array->dimensions)
        FOR_INDEX (other, window->array->dimensions)
            if (layout && layout->dimensions[d].spread == SPREAD_NONE && other != d &&
                window->follows[other] == window->follows[d])
                window->follows[d] = NULL;
}

bool windows_group(const Trial *trial, Partition *partition)
{
    Symbol **arrays = NULL;
    FOR_EACH (access, trial->nest->accesses)
        if (!CONTAINS(partition->scratch, access->array))
            ADD_ONCE(arrays, access->array);
    FOR_EACH (array, arrays) {
        const Access **accesses = NULL;
        FOR_EACH (access, trial->nest->accesses)
            if (access->array == array)
                arrput(accesses, access);
        if (!group_array(trial, partition, array, accesses))
            return false;
    }
    FOR_EACH (window, partition->windows) {
        if (window->is_written && !check_pipeline(trial, partition, window))
            return false;
        find_follows(partition, window);
    }
    return true;
}
