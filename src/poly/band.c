/* Distance vectors within a band of loops, and the bounds of loops that run it in another order. */
#include "poly/band.h"

#include <isl/point.h>
#include <isl/val.h>

#include "poly/sets.h"

typedef struct {
    const Access *source, *sink;
    isl_set *set;
} Entry;

struct Distances {
    Poly *poly;
    int depth;
    Entry *entries;
};

/* `affine`, with `indices` in place of its own. */
static Affine substituted(const Affine *affine, const Affine *indices)
{
    Affine result = affine_without_loops(*affine);
    FOR_INDEX (depth, indices)
        result = affine_add(result, affine->loops[depth], indices[depth]);
    return result;
}

Affine *poly_band_indices(const Nest *nest, const Affine *counters)
{
    Affine *indices = NULL;
    FOR_INDEX (depth, counters) {
        const Loop *loop = nest->loops[depth];
        bool is_strided = loop->step > 1 || loop->step < -1;
        Affine origin = is_strided ? substituted(&loop->start, indices) : (Affine){0};
        arrput(indices, affine_add(origin, loop->step, counters[depth]));
    }
    return indices;
}

Distances *poly_distances_new(Poly *poly, int depth)
{
    return NEW(Distances, .poly = poly, .depth = depth);
}

void poly_distances_free(Distances *distances)
{
    FOR_EACH (entry, distances->entries)
        isl_set_free(entry.set);
}

static __isl_give isl_basic_set *universe_of(__isl_keep isl_set *set)
{
    return isl_basic_set_universe(isl_set_get_space(set));
}

static Affine *own_counters(int depth)
{
    Affine *counters = NULL;
    for (int i = 0; i < depth; i++) {
        arrput(counters, (Affine){0});
        counters[i].loops[i] = 1;
    }
    return counters;
}

/* { d : source at i and sink at j touch one element, i runs first, and j - i = indices(d) -
 * indices(0) }, for any values of the parameters */
void poly_distances_add(Distances *distances, const Access *source, const Access *sink)
{
    int depth = distances->depth;
    sets_begin(distances->poly);
    isl_set *set = sets_dependences(distances->poly, source, sink);
    set = isl_set_insert_dims(set, isl_dim_set, 0, (unsigned)depth);
    isl_basic_set *all = universe_of(set);
    Affine *indices = poly_band_indices(distances->poly->nest, own_counters(depth));
    FOR_INDEX (i, indices) {
        Affine advance = affine_add(indices[i], -1, affine_without_loops(indices[i]));
        isl_aff *from = sets_variable(all, isl_dim_set, depth + i);
        isl_aff *to = sets_variable(all, isl_dim_set, depth + nest_depth(source->point->loop) + i);
        set = isl_set_intersect(
            set, isl_aff_eq_set(isl_aff_sub(to, from), sets_affine(all, &advance, 0)));
    }
    isl_basic_set_free(all);
    set = isl_set_project_out(set, isl_dim_set, (unsigned)depth,
                              (unsigned)(isl_set_dim(set, isl_dim_set) - depth));
    set = isl_set_coalesce(isl_set_project_out_all_params(set));
    if (sets_is_empty(isl_set_copy(set)))
        isl_set_free(set);
    else
        arrput(distances->entries, ((Entry){source, sink, set}));
}

/* set ∩ { row · d is 0, or has the sign } */
static __isl_give isl_set *with_product(__isl_take isl_set *set, const int64_t *row, unsigned sign)
{
    Constraint constraint = {.relation = sign == SIGN_ZERO ? ZERO : AT_LEAST_ZERO};
    constraint.value.constant = sign == SIGN_ZERO ? 0 : -1;
    FOR_INDEX (i, row)
        constraint.value.loops[i] = sign == SIGN_NEGATIVE ? -row[i] : row[i];
    return sets_constrain(set, VECTOR(Constraint, constraint), 0);
}

/* A member of the set; a short one, if there is one. */
static int64_t *example_of(__isl_keep isl_set *set, int depth)
{
    enum { SHORT = 4 };
    isl_point *point = NULL;
    for (int reach = 1; reach <= SHORT && isl_point_is_void(point) != isl_bool_false; reach++) {
        isl_set *near = isl_set_copy(set);
        for (unsigned i = 0; i < (unsigned)depth && reach < SHORT; i++)
            near = isl_set_upper_bound_si(isl_set_lower_bound_si(near, isl_dim_set, i, -reach),
                                          isl_dim_set, i, reach);
        isl_point_free(point);
        point = isl_set_sample_point(near);
    }
    int64_t *example = NULL;
    bool fits = true;
    for (int i = 0; i < depth; i++)
        arrput(example,
               sets_take_value(isl_point_get_coordinate_val(point, isl_dim_set, i), &fits));
    isl_point_free(point);
    return fits ? example : NULL;
}

static bool find_with_sign(Distances *distances, const Entry *entry, int64_t *const *rows,
                           int level, unsigned sign, Witness *witness)
{
    sets_begin(distances->poly);
    isl_set *set = isl_set_copy(entry->set);
    for (int outer = 0; outer < level; outer++)
        set = with_product(set, rows[outer], SIGN_ZERO);
    set = with_product(set, rows[level], sign);
    bool is_found = !sets_is_empty(isl_set_copy(set));
    if (is_found && witness)
        *witness = (Witness){entry->source, entry->sink, example_of(set, distances->depth)};
    isl_set_free(set);
    return is_found;
}

bool poly_distances_find(Distances *distances, int64_t *const *rows, int level, unsigned signs,
                         Witness *witness)
{
    FOR_EACH (entry, distances->entries)
        for (unsigned sign = SIGN_NEGATIVE; sign <= SIGN_POSITIVE; sign *= 2)
            if ((signs & sign) && find_with_sign(distances, &entry, rows, level, sign, witness))
                return true;
    return false;
}

/* { y : indices(y) is within the bounds of the band's loops } */
static __isl_give isl_basic_set *new_iterations(Poly *poly, const Affine *indices)
{
    isl_basic_set *set = sets_universe(poly, COUNT(indices), 0);
    FOR_INDEX (depth, indices) {
        const Loop *loop = poly->nest->loops[depth];
        FOR_EACH (bound, loop->lower) {
            Affine lower = substituted(&bound, indices);
            set = sets_at_most(set, sets_affine(set, &lower, 0),
                               sets_affine(set, &indices[depth], 0));
        }
        FOR_EACH (bound, loop->upper) {
            Affine upper = substituted(&bound, indices);
            set = sets_at_most(set, sets_affine(set, &indices[depth], 0),
                               sets_affine(set, &upper, 0));
        }
    }
    return set;
}

/* Fourier-Motzkin elimination from the inside out. Each loop is bounded by the constraints that
 * mention its index, and leaves the others to the loops around it. */
Scan poly_band_scan(Poly *poly, const Affine *indices)
{
    sets_begin(poly);
    unsigned parameters = (unsigned)COUNT(poly->nest->scope.parameters);
    isl_basic_set *set = new_iterations(poly, indices);
    Scan scan = {.is_empty = isl_basic_set_is_empty(set) == isl_bool_true};
    for (unsigned depth = (unsigned)COUNT(indices); depth-- > 0 && !scan.is_empty;) {
        set = isl_basic_set_remove_redundancies(set);
        Inequality *inequalities = sets_inequalities(isl_basic_set_move_dims(
            isl_basic_set_copy(set), isl_dim_param, parameters, isl_dim_set, 0, depth));
        arrins(scan.intervals, 0, sets_interval(inequalities));
        set = isl_basic_set_remove_dims(set, isl_dim_set, depth, 1);
    }
    Inequality *conditions = sets_inequalities(set);
    FOR_EACH (condition, conditions)
        arrput(scan.conditions, condition.rest);
    scan.is_known = isl_ctx_last_error(poly->ctx) == isl_error_none;
    FOR_EACH (interval, scan.intervals)
        scan.is_known &= interval.lower && interval.upper;
    return scan;
}
