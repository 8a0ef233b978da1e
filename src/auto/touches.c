/* How a loop's accesses move through each array. */
#include <math.h>
#include <string.h>

#include "auto/model.h"

static bool follows(const Nest *nest, const Access *access, int dimension)
{
    const Subscript *subscript = &access->subscripts[dimension];
    if (subscript->kind == SUBSCRIPT_MONOTONE)
        return subscript->loop == nest->loops[0];
    if (subscript->kind != SUBSCRIPT_AFFINE || !subscript->lower.loops[0])
        return false;
    for (const Loop *loop = access->point->loop; loop->parent; loop = loop->parent)
        if (subscript->lower.loops[loop->depth] && !nest_loop_is_short(loop))
            return false;
    return true;
}

static bool later_subscripts_are_constant(const Access *access, int dimension)
{
    for (int d = dimension + 1; d < COUNT(access->array->dimensions); d++)
        if (access->subscripts[d].kind != SUBSCRIPT_AFFINE ||
            !affine_is_constant(&access->subscripts[d].lower))
            return false;
    return true;
}

/* Old codes go through a whole matrix as `a(i, 1)`, or through a COMMON block as its first member.
 * Only storage order gets that right. normalize/overrun.c tests for the former at run time, and
 * gathers the array if the test fails. Where that is likely, the array had better stay whole. */
static bool runs_past_end(const Access *access, int dimension, const Root *root, int its_dimension,
                          Guess count)
{
    if (!later_subscripts_are_constant(access, dimension) || access->point->is_conditional)
        return false;
    if (count.is_product && dimension + 1 < COUNT(access->array->dimensions))
        return true;
    return root->has_known_extent[its_dimension] && guess_is_sure(count) &&
           count.value > root->extents[its_dimension];
}

static bool offset_varies(Model *model, const Nest *nest, const Affine *offset)
{
    FOR_INDEX (p, offset->parameters) {
        const Expr *parameter = nest->scope.parameters[p];
        if (offset->parameters[p] && parameter->kind != EXPR_INTRINSIC &&
            !guess_is_sure(guess_of(model, parameter)))
            return true;
    }
    return false;
}

double touches_extent(Model *model, const Phase *procedure, const Nest *nest, Guess count)
{
    enum { LONG_VECTOR = 10000 };
    double least = NAN;
    FOR_EACH (access, nest->accesses) {
        View view = roots_view(model, procedure, access->array);
        FOR_INDEX (d, access->array->dimensions) {
            if (!view.root || nest_subscript_loop(access, d) != nest->loops[0])
                continue;
            double extent = view.root->extents[view.dimensions[d]];
            Affine offset = affine_without_loops(access->subscripts[d].lower);
            if (view.root->rank == 1 && extent > LONG_VECTOR && offset_varies(model, nest, &offset))
                extent = sqrt(extent); /* one row of a matrix that is stored as a vector */
            least = fmin(least, extent / fabs((double)nest_subscript_stride(access, d)));
            if (runs_past_end(access, d, view.root, view.dimensions[d], count))
                roots_keep_whole(model, view.root);
        }
    }
    return least;
}

/* The number of values that a subscript takes. */
static double span_of(Model *model, const Access *access, int dimension, double extent)
{
    const Subscript *subscript = &access->subscripts[dimension];
    double span = 1;
    if (subscript->kind == SUBSCRIPT_RANGE || access->reference->rank > 0)
        span = nest_subscript_is_fixed(subscript) ? 1 : extent;
    for (const Loop *loop = access->point->loop; loop; loop = loop->parent) {
        double trips = hmget(model->trips, loop->stmt);
        if (subscript->kind == SUBSCRIPT_UNKNOWN || subscript->is_stripe)
            span *= trips;
        else if (subscript->lower.loops[loop->depth] || subscript->loop == loop)
            span += trips - 1;
    }
    return fmin(span, extent);
}

static void add_touch(Phase *loop, Touch touch)
{
    FOR_INDEX (t, loop->touches) {
        Touch *known = &loop->touches[t];
        if (known->root == touch.root && !memcmp(known->roles, touch.roles, sizeof touch.roles)) {
            known->volume = known->writes && touch.writes
                                ? fmin(known->volume + touch.volume, roots_size(touch.root))
                                : fmax(known->volume, touch.volume);
            known->writes |= touch.writes;
            known->is_shifted |= touch.is_shifted;
            known->is_scattered |= touch.is_scattered;
            return;
        }
    }
    arrput(loop->touches, touch);
}

static bool is_shifted(const Subscript *subscript)
{
    Affine offset = affine_without_loops(subscript->lower);
    return subscript->lower.loops[0] != 1 || !affine_is_constant(&offset) || offset.constant != 0;
}

void touches_collect(Model *model, const Phase *procedure, Phase *loop, const Verdict *verdict)
{
    const Nest *nest = verdict->nest;
    int64_t direction = 0;
    FOR_EACH (access, nest->accesses) {
        View view = roots_view(model, procedure, access->array);
        if (!view.root || access->point->stmt->kind == STMT_IO)
            continue;
        Touch touch = {.root = view.root,
                       .volume = 1,
                       .writes = access->writes,
                       .is_private = CONTAINS(verdict->privates, access->array),
                       .reduces = CONTAINS(verdict->reductions, access->array)};
        FOR_INDEX (d, access->array->dimensions) {
            int its = view.dimensions[d];
            touch.volume *= span_of(model, access, d, view.root->extents[its]);
            if (follows(nest, access, d)) {
                touch.roles[its] = ROLE_FOLLOWS;
                touch.is_striped |= access->subscripts[d].is_stripe;
                touch.is_shifted |= is_shifted(&access->subscripts[d]);
                int64_t stride = access->subscripts[d].lower.loops[0];
                direction = direction ? direction : stride;
                touch.is_scattered |= stride * direction < 0;
                view.root->followed |= loop->sharing ? 1U << its : 0;
            } else if (!nest_subscript_is_fixed(&access->subscripts[d])) {
                touch.roles[its] = ROLE_SWEEPS;
                touch.is_indexed |= access->subscripts[d].kind == SUBSCRIPT_UNKNOWN;
            }
        }
        add_touch(loop, touch);
    }
}
