/* The sets that the questions of poly.h are built from.
 *
 * A set is flat: it lists the indices of one or two statements and perhaps an element, and a frame
 * says where in it one statement's indices start. Its parameters are the nest's, then the bounds
 * of one rank's box. The number of ranks never enters. */
#ifndef HPFC_POLY_SETS_H
#define HPFC_POLY_SETS_H

#include <isl/aff.h>
#include <isl/set.h>

#include "poly/poly.h"

struct Poly {
    isl_ctx *ctx;
    const Nest *nest;
    struct {
        struct AccessPair {
            const Access *source, *sink;
        } key;
        isl_set *value;
    } * conflicts;
};

/* Starts a question's budget. */
void sets_begin(Poly *poly);

__isl_give isl_basic_set *sets_universe(const Poly *poly, int dimensions, int box_sides);

/* An affine form over the indices that start at `frame`; one dimension; one parameter. */
__isl_give isl_aff *sets_affine(__isl_keep isl_basic_set *set, const Affine *affine, int frame);
__isl_give isl_aff *sets_variable(__isl_keep isl_basic_set *set, enum isl_dim_type type, int which);

/* set ∩ { low <= high } */
__isl_give isl_basic_set *sets_at_most(__isl_take isl_basic_set *set, __isl_take isl_aff *low,
                                       __isl_take isl_aff *high);

/* set ∩ { the index of `loop` is within its bounds }, for the indices at `frame` */
__isl_give isl_basic_set *sets_bound(__isl_take isl_basic_set *set, const Loop *loop, int frame);

/* set ∩ iterations(loop): the bounds and strides of the loop, and of those around it */
__isl_give isl_basic_set *sets_iterate(__isl_take isl_basic_set *set, const Loop *loop, int frame);

/* set ∩ { the constraints hold for the indices at `frame` } */
__isl_give isl_set *sets_constrain(__isl_take isl_set *set, const Constraint *constraints,
                                   int frame);

/* set ∩ { dimension `element` is within subscript(indices at `frame`) } */
__isl_give isl_basic_set *sets_subscript(__isl_take isl_basic_set *set, const Subscript *subscript,
                                         int frame, int element);

/* True only if it is known to be. */
bool sets_is_empty(__isl_take isl_set *set);

/* { [i, j, e] : source touches e at i, and sink touches e at a later j } */
__isl_give isl_set *sets_dependences(Poly *poly, const Access *source, const Access *sink);

/* Most pairs in real code differ in a constant subscript, which needs no solver. */
bool sets_are_plainly_apart(const Access *left, const Access *right);

/* { [j, e] : read touches e at j, and nothing overwrote e before while `same_depth` loops stood }
 */
__isl_give isl_set *sets_exposed(Poly *poly, const Access *read, int same_depth);

/* set ∩ { the sign of (dimension `to` - dimension `from`) is `sign` } */
__isl_give isl_set *sets_with_sign(__isl_take isl_set *set, int from, int to, unsigned sign);

/* The iterations that the clamps leave to a rank, with room for `count` subscripts after them. */
__isl_give isl_basic_set *sets_clamped(Poly *poly, const Loop *loop, int count,
                                       const Clamp *clamps);

/* Clears `*fits` unless the value is an integer that is safe to compute with. */
int64_t sets_take_value(__isl_take isl_val *value, bool *fits);

/* A constraint on at most one dimension e: coefficient * e + rest >= 0. */
typedef struct {
    int64_t coefficient;
    Affine rest;
} Inequality;

/* The constraints of a set of at most one dimension, and the bounds that they put on it. */
Inequality *sets_inequalities(__isl_take isl_basic_set *set);
Interval sets_interval(const Inequality *inequalities);

#endif
