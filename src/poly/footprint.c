/* The elements that a rank's iterations touch, as a function of the rank's box:
 *
 *     iterations(box) = { i : i is in the loops' bounds, and each clamped index is in the box }
 *     touched(box)    = subscripts(iterations(box))
 *
 * The runtime evaluates touched for each rank, and intersects it with what the others own. */
#include <isl/ilp.h>
#include <isl/val.h>

#include "poly/question.h"
#include "poly/sets.h"

/* The shadow of `set` on one dimension, or on none if that is -1. */
static __isl_give isl_basic_set *shadow(__isl_keep isl_basic_set *set, int dimension)
{
    int after = isl_basic_set_dim(set, isl_dim_set) - dimension - 1;
    set = isl_basic_set_remove_dims(isl_basic_set_copy(set), isl_dim_set, (unsigned)dimension + 1,
                                    (unsigned)after);
    return dimension > 0 ? isl_basic_set_remove_dims(set, isl_dim_set, 0, (unsigned)dimension)
                         : set;
}

/* Reads one dimension's interval off `touched`, and bounds the same dimension of `box` by it. */
static Interval interval_of(__isl_keep isl_basic_set *touched, int dimension, isl_basic_set **box)
{
    Inequality *inequalities = sets_inequalities(shadow(touched, dimension));
    FOR_EACH (inequality, inequalities) {
        if (inequality.coefficient == 0)
            continue;
        inequality.rest.loops[0] = inequality.coefficient;
        *box = sets_at_most(*box, sets_affine(*box, &(Affine){0}, 0),
                            sets_affine(*box, &inequality.rest, dimension));
    }
    return sets_interval(inequalities);
}

/* iterations(box) */
isl_basic_set *sets_clamped(Poly *poly, const Loop *loop, int count, const Clamp *clamps)
{
    int sides = 0;
    FOR_EACH (clamp, clamps)
        sides = clamp.side >= sides ? clamp.side + 1 : sides;
    isl_basic_set *set = sets_universe(poly, nest_depth(loop) + count, sides);
    FOR_EACH (clamp, clamps) {
        int lower = COUNT(poly->nest->scope.parameters) + 2 * clamp.side;
        set = sets_at_most(set, sets_variable(set, isl_dim_param, lower),
                           sets_variable(set, isl_dim_set, clamp.loop->depth));
        set = sets_at_most(set, sets_variable(set, isl_dim_set, clamp.loop->depth),
                           sets_variable(set, isl_dim_param, lower + 1));
    }
    for (; loop; loop = loop->parent) {
        bool is_bounded = false;
        FOR_EACH (clamp, clamps)
            is_bounded |= clamp.loop == loop && clamp.is_within_bounds;
        set = is_bounded ? set : sets_bound(set, loop, 0);
    }
    return set;
}

static Footprint solve(Poly *poly, const Loop *loop, const Subscript *subscripts, int count,
                       const Clamp *clamps)
{
    sets_begin(poly);
    int depth = nest_depth(loop);
    isl_basic_set *touched = sets_clamped(poly, loop, count, clamps);
    for (int d = 0; d < count; d++)
        touched = sets_subscript(touched, &subscripts[d], 0, depth + d);
    touched = isl_basic_set_remove_dims(touched, isl_dim_set, 0, (unsigned)depth);
    Footprint footprint = {.is_empty = isl_basic_set_is_empty(touched) == isl_bool_true};
    isl_basic_set *box = isl_basic_set_universe(isl_basic_set_get_space(touched));
    for (int d = 0; d < count && !footprint.is_empty; d++)
        footprint.intervals[d] = interval_of(touched, d, &box);
    /* What the intervals' own emptiness does not already say. */
    Inequality *conditions =
        sets_inequalities(isl_basic_set_gist(shadow(touched, -1), shadow(box, -1)));
    FOR_EACH (condition, conditions)
        arrput(footprint.conditions, condition.rest);
    isl_basic_set_free(touched);
    isl_basic_set_free(box);
    footprint.is_known = isl_ctx_last_error(poly->ctx) == isl_error_none;
    return footprint;
}

Footprint poly_footprint(Poly *poly, const Loop *loop, const Subscript *subscripts, int count,
                         const Clamp *clamps)
{
    static struct {
        char *key;
        Footprint value;
    } * answers;
    char *question = question_of_footprint(poly->nest, loop, subscripts, count, clamps);
    if (shgeti(answers, question) < 0) {
        Footprint footprint = solve(poly, loop, subscripts, count, clamps);
        shput(answers, question, footprint);
    }
    return shget(answers, question);
}

/* { e - origin(i) : the access touches e at i } */
bool poly_offsets(Poly *poly, const Access *access, int dimension, const Affine *origin,
                  int64_t *least, int64_t *greatest)
{
    const Subscript *subscript = &access->subscripts[dimension];
    if (subscript->kind != SUBSCRIPT_AFFINE && subscript->kind != SUBSCRIPT_RANGE)
        return false;
    if (affine_distance(&subscript->lower, origin, least) &&
        affine_distance(&subscript->upper, origin, greatest))
        return true;
    sets_begin(poly);
    int depth = nest_depth(access->point->loop);
    isl_basic_set *touched =
        sets_subscript(sets_clamped(poly, access->point->loop, 1, NULL), subscript, 0, depth);
    isl_aff *offset =
        isl_aff_sub(sets_variable(touched, isl_dim_set, depth), sets_affine(touched, origin, 0));
    isl_set *set = isl_set_from_basic_set(touched);
    bool fits = true;
    *least = sets_take_value(isl_set_min_val(set, offset), &fits);
    *greatest = sets_take_value(isl_set_max_val(set, offset), &fits);
    isl_aff_free(offset);
    isl_set_free(set);
    return fits;
}
