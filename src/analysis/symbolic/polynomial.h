/* Integer expressions as polynomials with rational coefficients, for the subscripts that affine
 * forms cannot hold: I + (J-1)*N, and I*(I-1)/2 + J.
 *
 * Polynomials never change. Null stands for a value that is not known, or has grown too large, and
 * each function here gives null for it. */
#ifndef HPFC_ANALYSIS_SYMBOLIC_POLYNOMIAL_H
#define HPFC_ANALYSIS_SYMBOLIC_POLYNOMIAL_H

#include "ir/tree.h"

typedef const struct Polynomial *Polynomial;

typedef enum {
    ATOM_VALUE,         /* `expr`: a variable, or an expression that is not taken apart */
    ATOM_IS_ZERO,       /* 1 where `operand` is 0, and else 0 */
    ATOM_POSITIVE_PART, /* max(0, `operand`) */
} AtomKind;

typedef struct Atom {
    AtomKind kind;
    const Expr *expr;
    Polynomial operand;
    Polynomial alone; /* the polynomial that is just this atom */
} Atom;

typedef struct {
    int64_t coefficient;
    const Atom **factors; /* in no order; a power repeats its atom */
} Term;

/* The sum of the terms, over the denominator. It is in lowest terms. */
struct Polynomial {
    Term *terms;
    int64_t denominator;
};

/* polynomial.c */

const Atom *polynomial_atom_of(const Symbol *variable);

Polynomial polynomial_constant(int64_t value);
Polynomial polynomial_variable(const Symbol *variable);
Polynomial polynomial_opaque(const Expr *expr);
Polynomial polynomial_of_term(Term term, int64_t denominator);

Polynomial polynomial_add(Polynomial left, Polynomial right);
Polynomial polynomial_subtract(Polynomial left, Polynomial right);
Polynomial polynomial_multiply(Polynomial left, Polynomial right);
Polynomial polynomial_negate(Polynomial polynomial);
Polynomial polynomial_offset(Polynomial polynomial, int64_t constant);

/* polynomial * numerator / denominator, without rounding. */
Polynomial polynomial_scale(Polynomial polynomial, int64_t numerator, int64_t denominator);

Polynomial polynomial_is_zero(Polynomial operand);
Polynomial polynomial_positive_part(Polynomial operand);

/* False if either is null. */
bool polynomial_equal(Polynomial left, Polynomial right);
bool polynomial_atoms_equal(const Atom *left, const Atom *right);

bool polynomial_is_constant(Polynomial polynomial, int64_t *value);
bool polynomial_is(Polynomial polynomial, int64_t value);

/* The greatest power of the atom. */
int polynomial_degree(Polynomial polynomial, const Atom *atom);

/* Its atoms, each once, without those inside them. */
const Atom **polynomial_atoms(Polynomial polynomial);

/* The variables that it depends on. */
Symbol **polynomial_variables(Polynomial polynomial);
bool polynomial_mentions(Polynomial polynomial, const Symbol *variable);

/* Puts `map`'s result in place of each atom, those inside others first. */
typedef Polynomial AtomMap(const Atom *atom, const void *context);
Polynomial polynomial_map(Polynomial polynomial, AtomMap *map, const void *context);

Polynomial polynomial_replace(Polynomial polynomial, const Atom *atom, Polynomial value);
Polynomial polynomial_substitute(Polynomial polynomial, const Symbol *variable, Polynomial value);

/* calculus.c */

/* p(variable + 1) - p(variable) */
Polynomial polynomial_difference(Polynomial polynomial, const Symbol *variable);

/* Whether the variable appears only as itself, and inside no other atom. */
bool polynomial_is_plain_in(Polynomial polynomial, const Symbol *variable);

/* The value of the variable at which the polynomial is 0, if its coefficient is 1 or -1. */
Polynomial polynomial_root(Polynomial polynomial, const Symbol *variable);

/* Newton's series: the polynomial is the sum over k of element k times (atom choose k). */
Polynomial *polynomial_series(Polynomial polynomial, const Atom *atom);

/* The sum over variable = 0 to count - 1. The count must not be negative. */
Polynomial polynomial_sum(Polynomial polynomial, const Symbol *variable, Polynomial count);

/* Whether its value is whole for all whole values of its atoms. */
bool polynomial_is_whole(Polynomial polynomial);

/* `if_zero` where the test is 0, and `otherwise` elsewhere. */
Polynomial polynomial_choice(Polynomial test, Polynomial if_zero, Polynomial otherwise);

/* Its value where none of its tests finds a 0. */
Polynomial polynomial_usual(Polynomial polynomial);

/* The sum of the terms for which `test` holds. */
typedef bool TermTest(Polynomial term, const void *context);
Polynomial polynomial_select(Polynomial polynomial, TermTest *test, const void *context);

/* 1 or -1 if all its terms but the constant have that sign, and there are some; or else 0. */
int polynomial_trend(Polynomial polynomial);

/* The quotient of a long division; the remainder has no multiple of the divisor's leading term. */
Polynomial polynomial_quotient(Polynomial dividend, Polynomial divisor);

/* Null unless it is whole and leaves no remainder. */
Polynomial polynomial_exact_quotient(Polynomial dividend, Polynomial divisor);

/* spelling.c */

/* An expression in terms of its own variables. Null unless it is a scalar integer that can be
 * evaluated anywhere, with no effect. */
Polynomial polynomial_read(const Expr *expr);

/* Likewise, with help for MOD and MODULO by a variable. */
typedef struct {
    Polynomial (*remainder)(const Expr *call, const void *context);
    const void *context;
} Reading;

Polynomial polynomial_read_with(const Reading *reading, const Expr *expr);

/* An expression whose arithmetic has the given kind. The polynomial must be whole. */
Expr *polynomial_expr(const Program *program, Polynomial polynomial, int kind);

/* Likewise, in a kind so wide that no product overflows where the result fits `kind`. */
Expr *polynomial_wide_expr(const Program *program, Polynomial polynomial, int kind);

#endif
