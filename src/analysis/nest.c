/* Questions about the loops and subscripts of a nest. nest/ reads them from the tree. */
#include "analysis/nest.h"

int nest_depth(const Loop *loop)
{
    return loop ? loop->depth + 1 : 0;
}

const Loop *nest_loop_at(const Loop *loop, int depth)
{
    while (loop && loop->depth > depth)
        loop = loop->parent;
    return loop;
}

bool nest_encloses(const Loop *outer, const Loop *inner)
{
    return nest_loop_at(inner, outer->depth) == outer;
}

bool nest_declares(const Nest *nest, const Symbol *symbol)
{
    return CONTAINS(nest->fresh, symbol) && symbol->owner->kind == UNIT_CONSTRUCT;
}

int nest_common_depth(const Loop *left, const Loop *right)
{
    while (left && !nest_encloses(left, right))
        left = left->parent;
    return nest_depth(left);
}

int nest_greatest_depth(const Nest *nest)
{
    int depth = 0;
    FOR_EACH (loop, nest->loops)
        depth = nest_depth(loop) > depth ? nest_depth(loop) : depth;
    return depth;
}

const Loop *nest_loop_of(const Nest *nest, const Stmt *stmt)
{
    FOR_EACH (loop, nest->loops)
        if (loop->stmt == stmt)
            return loop;
    return NULL;
}

static bool any_depends_on(const Affine *bounds, int depth)
{
    FOR_INDEX (b, bounds)
        if (bounds[b].loops[depth])
            return true;
    return false;
}

bool nest_shapes_inner_loops(const Nest *nest, const Loop *outer)
{
    FOR_EACH (loop, nest->loops)
        if (nest_encloses(outer, loop) && (any_depends_on(loop->lower, outer->depth) ||
                                           any_depends_on(loop->upper, outer->depth)))
            return true;
    return false;
}

const Loop *nest_subscript_loop(const Access *access, int dimension)
{
    const Subscript *subscript = &access->subscripts[dimension];
    if (subscript->kind != SUBSCRIPT_AFFINE || affine_loop_count(&subscript->lower) != 1)
        return NULL;
    return nest_loop_at(access->point->loop, affine_innermost(&subscript->lower));
}

int64_t nest_subscript_stride(const Access *access, int dimension)
{
    const Affine *subscript = &access->subscripts[dimension].lower;
    return subscript->loops[affine_innermost(subscript)];
}

bool nest_subscript_is_fixed(const Subscript *subscript)
{
    return subscript->kind == SUBSCRIPT_AFFINE && affine_innermost(&subscript->lower) < 0;
}

bool nest_subscript_is_bounded(const Subscript *subscript)
{
    return subscript->kind == SUBSCRIPT_AFFINE || subscript->kind == SUBSCRIPT_RANGE;
}

int nest_varying_subscripts(const Access *access)
{
    int varying = 0;
    FOR_INDEX (d, access->array->dimensions)
        varying += !nest_subscript_is_fixed(&access->subscripts[d]);
    return varying;
}

bool nest_keep_in_step(const Access *left, const Access *right, int depth)
{
    FOR_INDEX (d, left->array->dimensions) {
        const Loop *loop = nest_subscript_loop(left, d);
        if (loop && loop->depth == depth && nest_subscript_loop(right, d) == loop &&
            affine_equal(&left->subscripts[d].lower, &right->subscripts[d].lower))
            return true;
    }
    return false;
}

bool nest_loop_is_short(const Loop *loop)
{
    enum { FEW = 12 };
    int64_t span = 0;
    FOR_INDEX (l, loop->lower)
        FOR_INDEX (u, loop->upper)
            if (affine_distance(&loop->upper[u], &loop->lower[l], &span) && span < FEW)
                return true;
    return false;
}

bool nest_loop_is_rectangular(const Loop *loop)
{
    Affine *bounds = NULL;
    APPEND_ALL(bounds, loop->lower);
    APPEND_ALL(bounds, loop->upper);
    FOR_INDEX (i, bounds)
        if (affine_innermost(&bounds[i]) >= 0)
            return false;
    return loop->lower && loop->upper;
}
