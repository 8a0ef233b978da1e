/* The runs of a nest's references, as sets with no parameters. */
#ifndef HPFC_POLY_EXACT_INSTANCES_H
#define HPFC_POLY_EXACT_INSTANCES_H

#include <isl/aff.h>
#include <isl/id.h>
#include <isl/map.h>
#include <isl/set.h>
#include <isl/space.h>

#include "poly/exact.h"

typedef struct {
    const Symbol *variable;
    isl_pw_aff *value;
    bool is_index;
} Known;

/* Expressions are read in a flat space: an index for each span, and then MAX_RANK subscripts. */
typedef struct {
    ExactNest *nest;
    isl_local_space *space;
    Known *known; /* the scalars whose values are functions of the indices here */
} Terms;

/* These give null for what is not quasi-affine. */
__isl_give isl_pw_aff *terms_value(Terms *terms, const Expr *expr);
__isl_give isl_set *terms_condition(Terms *terms, const Expr *expr);

__isl_give isl_pw_aff *terms_dimension(const Terms *terms, int dimension);

/* { the dimension is one of first, first + step, ... last }, or null. A null step is 1. */
__isl_give isl_set *terms_progression(Terms *terms, int dimension, const Expr *first,
                                      const Expr *last, const Expr *step, bool *descends);

/* Both maps start from a tuple of the indices, whose id points at the reference. */
typedef struct {
    isl_map *touches; /* -> element */
    isl_map *time;    /* -> a vector whose lexicographic order is the order of execution */
    bool *has_index;  /* for each span */
} Instances;

/* Adds those of each reference. Returns what is not affine, or null. */
const char *instances_read(isl_ctx *ctx, ExactNest *nest, Instances **instances);

#endif
