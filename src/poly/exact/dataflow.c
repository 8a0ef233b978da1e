/* Finds the neighbours of each access among those to the same element, and lists the pairs that
 * lie in the region. Accesses outside the region still come between them. */
#include <isl/flow.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/union_map.h>
#include <isl/union_set.h>
#include <isl/val.h>

#include "ir/walk.h"
#include "poly/exact/instances.h"

typedef struct {
    isl_ctx *ctx;
    ExactNest *nest;
    Instances *instances;
    bool is_stopped;
    /* What is being listed. */
    DependenceKind kind;
    int neighbour, reference;
} Analysis;

/* The region */

/* { the runs of the reference within the first `count` spans } */
static __isl_give isl_set *runs_within(const Analysis *analysis, int reference, int count)
{
    const Instances *instances = &analysis->instances[reference];
    isl_set *set = isl_map_domain(isl_map_copy(instances->touches));
    for (unsigned i = 0; i < (unsigned)count; i++) {
        Span span = analysis->nest->spans[i];
        if (!instances->has_index[i])
            continue;
        set = isl_set_lower_bound_val(set, isl_dim_set, i,
                                      isl_val_int_from_si(analysis->ctx, span.low));
        set = isl_set_upper_bound_val(set, isl_dim_set, i,
                                      isl_val_int_from_si(analysis->ctx, span.high));
    }
    return set;
}

static int64_t coordinate(__isl_keep isl_point *point, int position)
{
    isl_val *value = isl_point_get_coordinate_val(point, isl_dim_set, position);
    int64_t number = isl_val_get_num_si(value);
    isl_val_free(value);
    return number;
}

/* Centres a span on the last entry of lexmin { [time(i), index(i)] : i is in the earlier spans }.
 */
static void place_span(Analysis *analysis, int number)
{
    int length = 2 * analysis->nest->depth + 1;
    isl_set *all = isl_set_empty(
        isl_space_set_alloc(analysis->ctx, 0, (unsigned)(length + COUNT(analysis->nest->spans))));
    FOR_INDEX (i, analysis->instances)
        if (analysis->instances[i].has_index[number]) {
            isl_map *time = isl_map_intersect_domain(isl_map_copy(analysis->instances[i].time),
                                                     runs_within(analysis, i, number));
            isl_set *runs = isl_set_flatten(isl_map_wrap(isl_map_reverse(time)));
            all = isl_set_lexmin(isl_set_union(all, runs));
        }
    isl_point *first = isl_set_sample_point(all);
    int64_t centre =
        isl_point_is_void(first) == isl_bool_false ? coordinate(first, length + number) : 0;
    isl_point_free(first);
    Span *span = &analysis->nest->spans[number];
    span->low = centre - span->reach;
    span->high = centre + span->reach;
}

/* Listing */

static int64_t *coordinates(__isl_take isl_point *point, int64_t *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = coordinate(point, i);
    isl_point_free(point);
    return values;
}

static int rank_of(const Analysis *analysis)
{
    const Expr *designator = analysis->nest->references[analysis->reference].designator;
    return COUNT(expr_variable(designator)->dimensions);
}

/* [indices, element] */
static isl_stat list_touch(__isl_take isl_point *point, void *context)
{
    Analysis *analysis = context;
    int spans = COUNT(analysis->nest->spans);
    int64_t values[spans + MAX_RANK];
    coordinates(point, values, spans + rank_of(analysis));
    Touch touch = {analysis->reference, values, values + spans};
    analysis->is_stopped = !analysis->nest->touches(touch, analysis->nest->context);
    return analysis->is_stopped ? isl_stat_error : isl_stat_ok;
}

/* [the neighbour's indices, indices, element] */
static isl_stat list_pair(__isl_take isl_point *point, void *context)
{
    Analysis *analysis = context;
    int spans = COUNT(analysis->nest->spans);
    int64_t values[2 * spans + MAX_RANK];
    coordinates(point, values, 2 * spans + rank_of(analysis));
    Touch neighbour = {analysis->neighbour, values, values + 2 * spans};
    Touch touch = {analysis->reference, values + spans, values + 2 * spans};
    bool is_later = analysis->kind == KIND_ANTI;
    analysis->is_stopped =
        !analysis->nest->depends(analysis->kind, is_later ? touch : neighbour,
                                 is_later ? neighbour : touch, analysis->nest->context);
    return analysis->is_stopped ? isl_stat_error : isl_stat_ok;
}

/* { [runs, e] in the set : no [runs, e'] in it has e' before e in array element order } */
static __isl_give isl_set *first_elements(__isl_take isl_set *set, int rank)
{
    int runs = isl_set_dim(set, isl_dim_set) - rank;
    isl_map *map = isl_map_from_domain(set);
    for (int d = 0; d < rank; d++)
        map = isl_map_move_dims(map, isl_dim_out, 0, isl_dim_in, (unsigned)runs, 1);
    map = isl_map_lexmin(map);
    for (int d = 0; d < rank; d++)
        map = isl_map_move_dims(map, isl_dim_in, (unsigned)runs, isl_dim_out, 0, 1);
    return isl_map_domain(map);
}

/* The budget is for solving; the caller limits the number of points. */
static isl_stat list_points(Analysis *analysis, __isl_take isl_map *map,
                            isl_stat (*list)(isl_point *, void *))
{
    isl_set *set = isl_set_flatten(isl_map_wrap(map));
    if (analysis->nest->references[analysis->reference].designator->rank > 0)
        set = first_elements(set, rank_of(analysis)); /* the others would draw the same arrow */
    isl_ctx_set_max_operations(analysis->ctx, 0);
    isl_stat status = isl_set_foreach_point(set, list, analysis);
    isl_ctx_reset_operations(analysis->ctx);
    isl_ctx_set_max_operations(analysis->ctx, analysis->nest->operations);
    isl_set_free(set);
    return status;
}

static int reference_of(const Analysis *analysis, __isl_take isl_space *space)
{
    isl_id *id = isl_space_get_tuple_id(space, isl_dim_in);
    const Reference *reference = isl_id_get_user(id);
    isl_id_free(id);
    isl_space_free(space);
    return (int)(reference - analysis->nest->references);
}

/* { neighbour -> [run -> element] } */
static isl_stat list_pairs(__isl_take isl_map *map, void *context)
{
    Analysis *analysis = context;
    analysis->neighbour = reference_of(analysis, isl_map_get_space(map));
    analysis->reference =
        reference_of(analysis, isl_space_unwrap(isl_space_range(isl_map_get_space(map))));
    if (analysis->kind == KIND_INPUT && analysis->nest->references[analysis->neighbour].writes) {
        isl_map_free(map);
        return isl_stat_ok;
    }
    isl_set *region = runs_within(analysis, analysis->neighbour, COUNT(analysis->nest->spans));
    return list_points(analysis, isl_map_intersect_domain(map, region), list_pair);
}

/* Dependences */

static __isl_give isl_map *touches_in_region(const Analysis *analysis, int reference)
{
    return isl_map_intersect_domain(isl_map_copy(analysis->instances[reference].touches),
                                    runs_within(analysis, reference, COUNT(analysis->nest->spans)));
}

/* For each read in the region, or each write, the last access to its element that counts for this
 * kind. For anti dependences time runs backward, which makes that the next write. */
static bool list_kind(Analysis *analysis, const Symbol *variable, DependenceKind kind)
{
    isl_union_map *seekers = isl_union_map_empty_ctx(analysis->ctx);
    isl_union_map *sought = isl_union_map_copy(seekers), *times = isl_union_map_copy(seekers);
    FOR_INDEX (i, analysis->instances) {
        const Reference *reference = &analysis->nest->references[i];
        if (expr_variable(reference->designator) != variable)
            continue;
        isl_map *time = isl_map_copy(analysis->instances[i].time);
        times = isl_union_map_add_map(times, kind == KIND_ANTI ? isl_map_neg(time) : time);
        if (reference->writes == (kind == KIND_OUTPUT))
            seekers = isl_union_map_add_map(seekers, touches_in_region(analysis, i));
        if (reference->writes || kind == KIND_INPUT)
            sought = isl_union_map_add_map(sought, isl_map_copy(analysis->instances[i].touches));
    }
    isl_union_access_info *accesses = isl_union_access_info_from_sink(seekers);
    accesses = isl_union_access_info_set_must_source(accesses, sought);
    accesses = isl_union_access_info_set_schedule_map(accesses, times);
    isl_union_flow *flow = isl_union_access_info_compute_flow(accesses);
    isl_union_map *pairs = isl_union_flow_get_full_must_dependence(flow);
    analysis->kind = kind;
    isl_stat status = isl_union_map_foreach_map(pairs, list_pairs, analysis);
    isl_union_map_free(pairs);
    isl_union_flow_free(flow);
    return status == isl_stat_ok;
}

static bool list_all(Analysis *analysis)
{
    FOR_INDEX (i, analysis->nest->spans)
        if (!analysis->nest->spans[i].is_known)
            place_span(analysis, i);
    Symbol **variables = NULL;
    FOR_INDEX (i, analysis->instances) {
        ADD_ONCE(variables, expr_variable(analysis->nest->references[i].designator));
        analysis->reference = i;
        if (list_points(analysis, touches_in_region(analysis, i), list_touch) != isl_stat_ok)
            return false;
    }
    FOR_EACH (variable, variables)
        for (DependenceKind kind = 0; kind < KIND_COUNT; kind++)
            if (!list_kind(analysis, variable, kind))
                return false;
    return true;
}

const char *poly_exact_dependences(ExactNest *nest)
{
    Analysis analysis = {.ctx = isl_ctx_alloc(), .nest = nest};
    isl_options_set_on_error(analysis.ctx, ISL_ON_ERROR_CONTINUE);
    const char *trouble = instances_read(analysis.ctx, nest, &analysis.instances);
    isl_ctx_reset_error(analysis.ctx);
    isl_ctx_reset_operations(analysis.ctx);
    isl_ctx_set_max_operations(analysis.ctx, nest->operations);
    if (!trouble && (!list_all(&analysis) || isl_ctx_last_error(analysis.ctx) != isl_error_none))
        trouble = analysis.is_stopped ? "the region is too large" : "its sets are too complex";
    FOR_EACH (instances, analysis.instances) {
        isl_map_free(instances.touches);
        isl_map_free(instances.time);
    }
    isl_ctx_free(analysis.ctx);
    return trouble;
}
