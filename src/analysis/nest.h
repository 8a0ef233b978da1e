/* A statement, usually a loop, seen as a nest: its loops with their bounds, the statements within
 * them, and their array accesses, all in affine terms where that is possible. What is not known is
 * left open, so the iterations and elements described here include all that really occur. */
#ifndef HPFC_ANALYSIS_NEST_H
#define HPFC_ANALYSIS_NEST_H

#include "analysis/constraint.h"
#include "analysis/usage.h"

typedef struct Loop {
    Stmt *stmt; /* a DO, or a DO WHILE, whose index counts its iterations */
    struct Loop *parent;
    int depth, order;
    Affine *lower, *upper; /* the index is at least, and at most, each of these */
    int64_t step;          /* 0 where it is not a constant */
    bool has_start;
    Affine start;
    Constraint *congruences; /* in place of a start that is not affine */
    bool is_exact;           /* the bounds, start and step give just the iterations that run */
    bool is_conditional;     /* it may be skipped */
    bool is_left_early;
} Loop;

/* Statements that run together or not at all. */
typedef struct Branch {
    const struct Branch *parent;
    int depth; /* the number of loops around it */
    Constraint *constraints;
} Branch;

/* A statement without its body. */
typedef struct {
    Stmt *stmt;
    Loop *loop;           /* the innermost around it, or null */
    int order;            /* in the text */
    const Branch *branch; /* the innermost around it, or null */
    bool is_conditional;
    Use *uses;
} Point;

typedef enum {
    SUBSCRIPT_UNKNOWN,
    SUBSCRIPT_AFFINE,   /* `lower`, which equals `upper` */
    SUBSCRIPT_RANGE,    /* some of `lower` to `upper` */
    SUBSCRIPT_MONOTONE, /* between `ends`, which only rise or only fall with the index of `loop` */
} SubscriptKind;

typedef struct {
    SubscriptKind kind;
    Affine lower, upper;
    const Loop *loop;
    const Expr *ends[2];
    bool is_stripe; /* no other iteration of `loop` touches what one stores into */
} Subscript;

typedef struct {
    const Point *point;
    Symbol *array;
    Expr *reference; /* the array with its subscripts, or alone */
    bool reads, writes;
    bool overwrites; /* whenever its point runs, all of the elements described */
    Subscript subscripts[MAX_RANK];
} Access;

typedef struct {
    Stmt *root;
    AffineScope scope;
    Loop **loops;
    Point **points;
    Access **accesses;
    Access **homes;          /* of ON directives */
    Symbol **fresh;          /* named in NEW, or declared within */
    const Loop **fresh_in;   /* for each of those, the loop that makes it anew, or null */
    Symbol **timers;         /* that its calls keep, and nothing else in it uses */
    Symbol **probed_globals; /* that its calls change, and that are private to its outer loop */
    bool has_jumps;
    bool is_complete;      /* no loop was too deep to be read */
    const char *objection; /* why it cannot run apart from its procedure; null if it can */
    const Stmt *objector;  /* the statement that it is about */
} Nest;

Nest *nest_of(const Program *program, Stmt *root);

/* The loop at `depth` around `loop`, or itself. */
const Loop *nest_loop_at(const Loop *loop, int depth);

bool nest_encloses(const Loop *outer, const Loop *inner);

/* Whether a BLOCK in the nest declares it, so that code before or after the nest cannot name it. */
bool nest_declares(const Nest *nest, const Symbol *symbol);

/* The number of loops around a statement in `loop`, and around statements in both. */
int nest_depth(const Loop *loop);
int nest_common_depth(const Loop *left, const Loop *right);

/* The number of loops around its most deeply nested statement. */
int nest_greatest_depth(const Nest *nest);

/* The loop that a statement is, or null. */
const Loop *nest_loop_of(const Nest *nest, const Stmt *stmt);

/* Whether the bounds of some loop depend on the index of `outer`. */
bool nest_shapes_inner_loops(const Nest *nest, const Loop *outer);

/* The loop whose index is the only one in an affine subscript, or null. */
const Loop *nest_subscript_loop(const Access *access, int dimension);

/* The coefficient of that index. */
int64_t nest_subscript_stride(const Access *access, int dimension);

/* Whether the subscript is the same in all iterations. */
bool nest_subscript_is_fixed(const Subscript *subscript);

/* Whether `lower` and `upper` bound it. */
bool nest_subscript_is_bounded(const Subscript *subscript);

/* The number of subscripts that are not fixed. */
int nest_varying_subscripts(const Access *access);

/* Whether both have one subscript, which follows the loop at `depth` alone. They then touch the
 * same element only in the same iteration of that loop. */
bool nest_keep_in_step(const Access *left, const Access *right, int depth);

/* Whether a loop is known to have only a few iterations. */
bool nest_loop_is_short(const Loop *loop);

/* Whether the bounds of a loop depend on no other loop. */
bool nest_loop_is_rectangular(const Loop *loop);

#endif
