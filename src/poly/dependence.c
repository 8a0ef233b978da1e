/* Dependences between two accesses, as sets of [source indices, sink indices, element]. */
#include "poly/sets.h"

#include "ir/walk.h"

static int sink_frame(const Access *source)
{
    return nest_depth(source->point->loop);
}

static __isl_give isl_aff *index_at(__isl_keep isl_set *set, int position)
{
    return isl_aff_var_on_domain(isl_local_space_from_space(isl_set_get_space(set)), isl_dim_set,
                                 (unsigned)position);
}

isl_set *sets_with_sign(isl_set *set, int from, int to, unsigned sign)
{
    if (sign == SIGN_ZERO)
        return isl_set_equate(set, isl_dim_set, from, isl_dim_set, to);
    isl_aff *low = index_at(set, sign == SIGN_POSITIVE ? from : to);
    isl_aff *high = index_at(set, sign == SIGN_POSITIVE ? to : from);
    return isl_set_intersect(set, isl_aff_lt_set(low, high));
}

/* pairs ∩ { source runs before sink, and the outer `same_depth` indices are equal } */
static __isl_give isl_set *in_order(__isl_take isl_set *pairs, const Access *source,
                                    const Access *sink, int same_depth)
{
    int common = nest_common_depth(source->point->loop, sink->point->loop);
    int frame = sink_frame(source);
    isl_set *ordered = isl_set_empty(isl_set_get_space(pairs));
    for (int depth = 0; depth < common; depth++) {
        int64_t step = nest_loop_at(source->point->loop, depth)->step;
        if (depth >= same_depth && step >= 0)
            ordered = isl_set_union(
                ordered, sets_with_sign(isl_set_copy(pairs), depth, frame + depth, SIGN_POSITIVE));
        if (depth >= same_depth && step <= 0)
            ordered = isl_set_union(
                ordered, sets_with_sign(isl_set_copy(pairs), depth, frame + depth, SIGN_NEGATIVE));
        pairs = sets_with_sign(pairs, depth, frame + depth, SIGN_ZERO);
    }
    if (source->point->order < sink->point->order && same_depth <= common)
        return isl_set_union(ordered, pairs);
    isl_set_free(pairs);
    return ordered;
}

/* { the access runs at the indices at `frame`, and touches the element at `element` } */
static __isl_give isl_set *touching(Poly *poly, const Access *access, int frame, int element)
{
    isl_basic_set *bounded = sets_universe(poly, element + COUNT(access->array->dimensions), 0);
    bounded = sets_iterate(bounded, access->point->loop, frame);
    FOR_INDEX (d, access->array->dimensions)
        bounded = sets_subscript(bounded, &access->subscripts[d], frame, element + d);
    isl_set *set = isl_set_from_basic_set(bounded);
    for (const Loop *loop = access->point->loop; loop; loop = loop->parent)
        set = sets_constrain(set, loop->congruences, frame);
    for (const Branch *branch = access->point->branch; branch; branch = branch->parent)
        set = sets_constrain(set, branch->constraints, frame);
    return set;
}

/* { [i, j, e] : source touches e at i, and sink touches e at j } */
static __isl_give isl_set *conflicts(Poly *poly, const Access *source, const Access *sink)
{
    struct AccessPair pair = {source, sink};
    if (hmgeti(poly->conflicts, pair) < 0) {
        int frame = sink_frame(source);
        int element = frame + nest_depth(sink->point->loop);
        isl_set *both = isl_set_intersect(touching(poly, source, 0, element),
                                          touching(poly, sink, frame, element));
        hmput(poly->conflicts, pair, both);
    }
    return isl_set_copy(hmget(poly->conflicts, pair));
}

isl_set *sets_dependences(Poly *poly, const Access *source, const Access *sink)
{
    return in_order(conflicts(poly, source, sink), source, sink, 0);
}

static bool are_at_other_levels(const Expr *left, const Expr *right, int dimension)
{
    return left->kind == EXPR_SUBSCRIPT && right->kind == EXPR_SUBSCRIPT &&
           expr_levels_differ(left->operands[dimension + 1], right->operands[dimension + 1]);
}

bool sets_are_plainly_apart(const Access *left, const Access *right)
{
    FOR_INDEX (d, left->array->dimensions) {
        const Subscript *one = &left->subscripts[d];
        const Subscript *other = &right->subscripts[d];
        int64_t distance = 0;
        if (nest_subscript_is_fixed(one) && nest_subscript_is_fixed(other) &&
            (affine_distance(&one->lower, &other->lower, &distance)
                 ? distance != 0
                 : are_at_other_levels(left->reference, right->reference, d)))
            return true;
    }
    return false;
}

bool poly_depends(Poly *poly, const Access *source, const Access *sink, int same_depth)
{
    if (source->array != sink->array || sets_are_plainly_apart(source, sink))
        return false;
    sets_begin(poly);
    return !sets_is_empty(in_order(conflicts(poly, source, sink), source, sink, same_depth));
}

unsigned poly_distance_signs(Poly *poly, const Access *source, const Access *sink,
                             const Loop *source_loop, const Loop *sink_loop)
{
    if (source->array != sink->array || sets_are_plainly_apart(source, sink))
        return 0;
    sets_begin(poly);
    isl_set *dependences = sets_dependences(poly, source, sink);
    unsigned signs = 0;
    for (unsigned sign = SIGN_NEGATIVE; sign <= SIGN_POSITIVE; sign *= 2)
        if (!sets_is_empty(sets_with_sign(isl_set_copy(dependences), source_loop->depth,
                                          sink_frame(source) + sink_loop->depth, sign)))
            signs |= sign;
    isl_set_free(dependences);
    return signs;
}

/* Whether a write has run whenever a later read does, while `*same_depth` loops stand still. A
 * write in a branch has if the read is in the same run of that branch. */
static bool certainly_precedes(const Poly *poly, const Access *write, const Access *read,
                               int *same_depth)
{
    const Branch *branch = read->point->branch;
    while (branch && branch != write->point->branch)
        branch = branch->parent;
    if (branch && branch->depth > *same_depth)
        *same_depth = branch->depth;
    for (const Loop *loop = write->point->loop; loop; loop = loop->parent)
        if (!loop->is_exact && loop->depth >= *same_depth) {
            if (!nest_encloses(loop, read->point->loop))
                return false;
            *same_depth = loop->depth + 1;
        }
    return write->overwrites && branch == write->point->branch && !poly->nest->has_jumps;
}

/* { [j, e] : read touches e at j } - ∪ { [j, e] : a write overwrote e at some i before j } */
isl_set *sets_exposed(Poly *poly, const Access *read, int same_depth)
{
    isl_set *exposed = touching(poly, read, 0, nest_depth(read->point->loop));
    FOR_EACH (write, poly->nest->accesses) {
        int depth = same_depth;
        if (write->array != read->array || sets_are_plainly_apart(write, read) ||
            !certainly_precedes(poly, write, read, &depth))
            continue;
        isl_set *covered = in_order(conflicts(poly, write, read), write, read, depth);
        covered = isl_set_project_out(covered, isl_dim_set, 0, (unsigned)sink_frame(write));
        exposed = isl_set_subtract(exposed, covered);
    }
    return exposed;
}

bool poly_is_covered(Poly *poly, const Access *read, int same_depth)
{
    sets_begin(poly);
    return sets_is_empty(sets_exposed(poly, read, same_depth));
}
