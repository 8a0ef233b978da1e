/* Value-based dependences. Sets of pairs are [source indices, sink indices, element]. */
#include "poly/carried.h"

#include <isl/ilp.h>
#include <isl/map.h>
#include <isl/space.h>
#include <stdlib.h>
#include <string.h>

#include "emit/fortran.h"
#include "poly/sets.h"

/* pairs ∩ { the sink's iteration of the loop at `depth` is later (1), the same (0) or earlier } */
static __isl_give isl_set *in_direction(__isl_take isl_set *pairs, const Access *source, int depth,
                                        int direction)
{
    int to = nest_depth(source->point->loop) + depth;
    int64_t step = nest_loop_at(source->point->loop, depth)->step;
    if (direction == 0)
        return sets_with_sign(pairs, depth, to, SIGN_ZERO);
    if (step != 0)
        return sets_with_sign(pairs, depth, to,
                              direction * step > 0 ? SIGN_POSITIVE : SIGN_NEGATIVE);
    isl_set *rising = sets_with_sign(isl_set_copy(pairs), depth, to, SIGN_POSITIVE);
    return isl_set_union(rising, sets_with_sign(pairs, depth, to, SIGN_NEGATIVE));
}

static __isl_give isl_set *carried(Poly *poly, const Access *source, const Access *sink, int depth)
{
    isl_set *pairs = sets_dependences(poly, source, sink);
    for (int outer = 0; outer < depth; outer++)
        pairs = in_direction(pairs, source, outer, 0);
    return in_direction(pairs, source, depth, 1);
}

bool poly_carries(Poly *poly, const Access *source, const Access *sink, int depth)
{
    if (nest_keep_in_step(source, sink, depth) || sets_are_plainly_apart(source, sink))
        return false;
    sets_begin(poly);
    return !sets_is_empty(carried(poly, source, sink, depth));
}

static const char *index_name(const Loop *loop)
{
    return loop->stmt->target ? loop->stmt->target->symbol->name : "iteration";
}

/* Names the parameters, and the domain after the loops around an access. */
static const char *text_of(const Poly *poly, __isl_take isl_map *map, const Access *access)
{
    FOR_INDEX (p, poly->nest->scope.parameters)
        map = isl_map_set_dim_name(map, isl_dim_param, (unsigned)p,
                                   emit_fortran_expr(poly->nest->scope.parameters[p]));
    for (const Loop *loop = access->point->loop; loop; loop = loop->parent)
        map = isl_map_set_dim_name(map, isl_dim_in, (unsigned)loop->depth, index_name(loop));
    map = isl_map_drop_unused_params(isl_map_coalesce(map));
    char *printed = map ? isl_map_to_str(map) : NULL;
    const char *text = printed ? pool_string(printed, strlen(printed)) : NULL;
    free(printed);
    isl_map_free(map);
    return text;
}

/* { [j, e] -> j - i : [i, j, e] is a pair }, for the loops from `depth` on, each in its own
 * direction. The least image of a read belongs to the last write before it. */
static __isl_give isl_map *lags_of(__isl_take isl_set *pairs, const Access *write,
                                   const Access *read, int depth)
{
    int frame = nest_depth(write->point->loop);
    isl_map *lags = isl_map_from_domain(pairs);
    for (int d = depth; lags && d < nest_common_depth(write->point->loop, read->point->loop); d++) {
        int sign = nest_loop_at(write->point->loop, d)->step < 0 ? -1 : 1;
        isl_space *space = isl_space_domain(isl_map_get_space(lags));
        isl_aff *lag = isl_aff_zero_on_domain(isl_local_space_from_space(space));
        lag = isl_aff_set_coefficient_si(lag, isl_dim_in, frame + d, sign);
        lag = isl_aff_set_coefficient_si(lag, isl_dim_in, d, -sign);
        lags = isl_map_flat_range_product(lags, isl_map_from_aff(lag));
    }
    return isl_map_project_out(lags, isl_dim_in, 0, (unsigned)frame);
}

static Lag lag_along(__isl_keep isl_set *lags, int position, int64_t step)
{
    Lag lag = {.has_least = step != 0, .has_greatest = step != 0};
    lag.least = sets_take_value(isl_set_dim_min_val(isl_set_copy(lags), position), &lag.has_least);
    lag.greatest =
        sets_take_value(isl_set_dim_max_val(isl_set_copy(lags), position), &lag.has_greatest);
    if (step != 0) {
        lag.least /= llabs(step);
        lag.greatest /= llabs(step);
    }
    return lag;
}

static ValueFlow describe_flow(Poly *poly, __isl_take isl_set *pairs, const Access *write,
                               const Access *read, int depth)
{
    sets_begin(poly);
    isl_map *all = lags_of(pairs, write, read, depth);
    isl_map *last = isl_map_lexmin(isl_map_copy(all)); /* fails where a loop has no bounds */
    isl_set *lags = isl_map_range(isl_map_copy(last ? last : all));
    ValueFlow flow = {0};
    for (int d = depth; d < nest_common_depth(write->point->loop, read->point->loop); d++)
        arrput(flow.lags, lag_along(lags, d - depth, nest_loop_at(write->point->loop, d)->step));
    last = isl_map_project_out(last, isl_dim_in, (unsigned)nest_depth(read->point->loop),
                               (unsigned)COUNT(read->array->dimensions));
    flow.function = text_of(poly, last, read);
    isl_set_free(lags);
    isl_map_free(all);
    return flow;
}

/* carried(write, read) ∩ { [i, j, e] : nothing overwrote e earlier in the iteration of j } */
bool poly_carries_value(Poly *poly, const Access *write, const Access *read, int depth,
                        ValueFlow *flow)
{
    if (!poly_carries(poly, write, read, depth))
        return false;
    sets_begin(poly);
    isl_set *exposed = isl_set_insert_dims(sets_exposed(poly, read, depth + 1), isl_dim_set, 0,
                                           (unsigned)nest_depth(write->point->loop));
    isl_set *pairs = isl_set_intersect(carried(poly, write, read, depth), exposed);
    bool carries = isl_set_is_empty(pairs) != isl_bool_true;
    if (carries && flow)
        *flow = describe_flow(poly, isl_set_copy(pairs), write, read, depth);
    isl_set_free(pairs);
    return carries;
}

/* Whether the first index that differs, in the new order of the loops, goes backward. */
bool poly_swap_reverses(Poly *poly, const Access *source, const Access *sink, int outer, int inner)
{
    int free_loops = 0;
    for (int depth = outer; depth <= inner; depth++)
        free_loops += !nest_keep_in_step(source, sink, depth);
    if (free_loops < 2 || sets_are_plainly_apart(source, sink))
        return false;
    sets_begin(poly);
    isl_set *pairs = sets_dependences(poly, source, sink);
    bool reverses = false;
    for (int place = 0; place < inner && !reverses; place++) {
        int depth = place == outer ? inner : place;
        reverses =
            place >= outer && !sets_is_empty(in_direction(isl_set_copy(pairs), source, depth, -1));
        pairs = in_direction(pairs, source, depth, 0);
    }
    isl_set_free(pairs);
    return reverses;
}

const char *poly_access_text(Poly *poly, const Access *access, const Clamp *clamps)
{
    sets_begin(poly);
    int depth = nest_depth(access->point->loop), rank = COUNT(access->array->dimensions);
    isl_basic_set *touched = sets_clamped(poly, access->point->loop, rank, clamps);
    for (int d = 0; d < rank; d++)
        touched = sets_subscript(touched, &access->subscripts[d], 0, depth + d);
    isl_map *map = isl_map_move_dims(isl_map_from_range(isl_set_from_basic_set(touched)),
                                     isl_dim_in, 0, isl_dim_out, 0, (unsigned)depth);
    FOR_EACH (clamp, clamps) {
        unsigned first = (unsigned)(COUNT(poly->nest->scope.parameters) + 2 * clamp.side);
        const char *index = index_name(clamp.loop);
        map = isl_map_set_dim_name(map, isl_dim_param, first, pool_format("my_first_%s", index));
        map = isl_map_set_dim_name(map, isl_dim_param, first + 1, pool_format("my_last_%s", index));
    }
    return text_of(poly, isl_map_set_tuple_name(map, isl_dim_out, access->array->name), access);
}
