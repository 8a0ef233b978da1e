/* Integer expressions that are linear in a nest's loop indices and in its parameters, the values
 * that do not change while it runs. */
#ifndef HPFC_ANALYSIS_AFFINE_H
#define HPFC_ANALYSIS_AFFINE_H

#include "ir/tree.h"

enum { MAX_DEPTH = 12 };

typedef struct {
    int64_t constant;
    int64_t loops[MAX_DEPTH]; /* the coefficients of the enclosing indices, outermost first */
    int64_t *parameters;      /* a vector, by number; it may stop early */
} Affine;

/* A scalar that holds an affine value at the place being read: an index, or a plain copy. With an
 * envelope (nest/reader.h), it is only known to lie within that. */
typedef struct {
    const Symbol *variable;
    Affine value;
    const struct Envelope *envelope;
} Binding;

typedef struct {
    Symbol **written;  /* all that the nest may change */
    Expr **parameters; /* grows as they are met */
    Binding *bindings;
} AffineScope;

bool affine_of(AffineScope *scope, const Expr *expr, Affine *result);

/* Whether the value stays the same while the nest runs, and can safely be computed before it. */
bool affine_is_invariant(const AffineScope *scope, const Expr *expr);

/* left + factor * right */
Affine affine_add(Affine left, int64_t factor, Affine right);

int64_t affine_parameter(const Affine *affine, int number);
int affine_loop_count(const Affine *affine);

/* The depth of the innermost loop with a coefficient, or -1. */
int affine_innermost(const Affine *affine);

Affine affine_without_loops(Affine affine);
bool affine_is_constant(const Affine *affine);

/* Whether left - right is a constant, and which. */
bool affine_distance(const Affine *left, const Affine *right, int64_t *distance);

bool affine_equal(const Affine *left, const Affine *right);

/* The value of an affine form without loops, given its parameters. */
Expr *affine_expr(const Affine *affine, Expr *const *parameters);

#endif
