/* A model of a program's run time, as a function of its arrays' layouts.
 *
 * The program is a graph of phases: loops, and procedures as they are called with certain arrays.
 * Sizes are guesses and times are rough nanoseconds. They need only rank the choices. */
#ifndef HPFC_AUTO_MODEL_H
#define HPFC_AUTO_MODEL_H

#include "analysis/flow.h"
#include "analysis/nest.h"
#include "mapping/layout.h"
#include "mapping/select.h"

/* An array that has storage of its own. */
typedef struct {
    Symbol **symbols; /* each declaration, for a member of COMMON */
    int rank;
    double extents[MAX_RANK];
    bool has_known_extent[MAX_RANK];
    bool is_free;  /* its layout is ours to choose */
    bool is_slice; /* it stands for peers in pools: see carve/carve.h */

    unsigned followed; /* a bit for each dimension along which some loop could be shared */
    Spread spreads[MAX_RANK];
    bool is_settled;      /* by the proposal that search.c is making */
    struct Phase **users; /* the loops that touch it, in the order of the model's phases */
} Root;

/* A name for a root, or for a section of it. */
typedef struct {
    Root *root;
    int dimensions[MAX_RANK]; /* the root's, for each of its own */
} View;

/* How a subscript moves while a loop runs. */
typedef enum { ROLE_FIXED, ROLE_FOLLOWS, ROLE_SWEEPS } Role;

/* Like accesses of one loop to one root. */
typedef struct {
    Root *root;
    Role roles[MAX_RANK];
    double volume; /* in elements */
    bool writes;
    bool is_shifted;   /* it follows the loop, but not in step with the other arrays */
    bool is_scattered; /* nor in their direction */
    bool is_striped;   /* it follows the loop, but by a polynomial, and so cannot be its home */
    bool is_indexed;   /* a subscript comes from data, so a schedule moves just what is named */
    bool is_private, reduces;
} Touch;

/* What a statement that every rank runs costs more if the root is distributed. */
typedef struct {
    Root *root;
    double time;
    Position at;
} Toll;

typedef enum { SHARING_NONE, SHARING_PIPELINE, SHARING_PARALLEL } Sharing;

typedef struct Phase Phase;

typedef struct {
    Phase *phase;
    double count; /* for each iteration */
} Part;

typedef enum {
    WAY_AROUND,    /* every rank runs it, around its parts */
    WAY_GATHERED,  /* every rank runs it, on copies */
    WAY_WITH_DATA, /* shared, after a distributed array */
    WAY_BY_RANGE,  /* shared, in blocks of its own range */
} Way;

typedef struct {
    double time;
    Way way;
    bool maps; /* it calls a procedure that has distributed arrays of its own */
} Outcome;

struct Phase {
    Unit *unit;
    Position at;
    Stmt *loop;     /* in the sketch; null for a procedure */
    Stmt *original; /* null where the source has no such loop */
    Phase *parent;  /* the first that was seen to hold it */
    Phase *outer;   /* the nearest loop among its parents */
    Part *parts;
    Touch *touches;
    Toll *tolls;    /* for each iteration */
    View *dummies;  /* of a procedure */
    Root **globals; /* of a procedure: the roots that it names itself */
    double trips;
    double own_work; /* of each iteration, without the parts */
    double work;     /* of one serial run, with them */
    double runs;     /* in the whole program */
    Sharing sharing;
    const Advice *probing; /* what a test at run time must show for that */
    bool is_tied;          /* to its procedure, so that it cannot be a kernel */
    bool shrinks;          /* its range moves with an outer loop */
    bool is_uneven;        /* its inner loops' ranges move with it */
    bool is_taken;         /* search.c has chosen layouts for it */
    int epoch;             /* in which `outcome` was worked out */
    Outcome outcome;
};

/* An integer's likely value. */
typedef struct {
    double value;    /* NaN if there is no telling */
    bool varies;     /* with a loop */
    bool is_rough;   /* it comes from the extent of an array, which may be far too much */
    bool is_product; /* of values that are not known */
} Guess;

/* A procedure's body with its array statements as loops. */
typedef struct {
    Unit *unit;
    Stmt **body;
    Flow *flow;
    struct {
        const Stmt *key;
        Stmt *value;
    } * originals;
    struct {
        const Stmt *key;
        struct Verdict *value;
    } * verdicts;
    Phase **phases; /* one for each way in which it is called */
    bool is_open;   /* its phase is being built */
} Sketch;

/* What the partitioner would make of a loop, if the data lay well for it. */
typedef struct Verdict {
    const Nest *nest;
    bool is_judged, is_part;
    Stmt **parts;
    Sharing sharing;
    Symbol **privates, **reductions;
    Advice *probing; /* what a test at run time must show */
} Verdict;

typedef struct {
    double latency;      /* that a nest loses by being shared at all */
    double least_shared; /* the work of a nest below which sharing cannot pay */
    double least_judged; /* and below which its dependences are not looked at */
    double upkeep;       /* of a distributed array, in the whole run */
    double get, put;     /* of one element from its owner, and into it */
    /* For each element: to send it to one rank, to all, and to have it gathered and put back. */
    double move, broadcast, gather;
} Costs;

typedef struct {
    Translation *translation;
    double ranks;
    Costs costs;
    Root **roots;
    Phase **phases; /* each after its parts */
    Phase *main;
    int epoch;
    double effort; /* phases costed so far */
    CommonBlocks *commons;
    struct {
        const Symbol *key;
        Root *value;
    } * root_of;
    struct {
        const Unit *key;
        Sketch *value;
    } * sketches;
    struct {
        const void *key;
        Guess value;
    } * guesses;
    struct {
        const Stmt *key;
        double value;
    } * trips;
} Model;

/* roots.c */

/* Notes the layouts that directives give. */
void roots_begin(Model *model, Unit **units);

/* Whether a dummy has a distribution, and so storage, of its own. */
bool roots_is_prescribed(const Symbol *dummy);

/* What an array names within a phase of a procedure. A dummy that is given no view is a root. */
View roots_view(Model *model, const Phase *procedure, Symbol *variable);

/* Makes a dummy that gets no view no larger than the array that it is a part of. */
void roots_limit(Model *model, Symbol *dummy, const Root *whole);

/* Whether the argument lies in a pool, so that the dummy is a slice of its own, or at home. */
bool roots_is_lent(Model *model, const Phase *caller, const Expr *call, int operand);

/* The view that a dummy gets from a call. It has no root if the argument has to be made whole. */
View roots_passed(Model *model, const Phase *caller, const Expr *call, int operand);

/* Takes a root's extents from the bounds that it is declared or allocated with. */
void roots_measure(Model *model, Root *root, const Bounds *bounds);

/* For a root that the program runs past the end of. */
void roots_keep_whole(Model *model, Root *root);

double roots_size(const Root *root);
bool roots_is_spread(const Root *root);

/* guess.c */
Guess guess_of(Model *model, const Expr *expr);
bool guess_is_sure(Guess guess);
void guess_set(Model *model, const Expr *variable, Guess guess);

/* The number of values from `first` to `last`. */
Guess guess_count(Model *model, const Expr *first, const Expr *last, const Expr *step);

/* The time that a statement takes, without its body and its callees. */
double guess_work(Stmt *stmt);

/* How often the body of an IF runs, from 0 to 1. */
double guess_chance(const Stmt *branch);

/* sketch.c */
Sketch *sketch_of(Model *model, Unit *unit);

/* Only its nest is known until sketch_judge has seen it. */
Verdict *sketch_verdict(Model *model, Sketch *sketch, Stmt *loop);
void sketch_judge(Model *model, Sketch *sketch, Verdict *verdict);

/* The loops that the partitioner would cut a serial nest into, if that makes any parallel. */
Stmt **sketch_parts(Model *model, Sketch *sketch, Stmt *loop);

/* phases.c */
void phases_build(Model *model, Unit *program);

/* Whether the outcomes make it a part of a shared loop. */
bool phases_is_shared(const Phase *phase);

/* touches.c */

/* The least extent of the dimensions that the nest's outer loop runs along, or NaN. */
double touches_extent(Model *model, const Phase *procedure, const Nest *nest, Guess count);

void touches_collect(Model *model, const Phase *procedure, Phase *loop, const Verdict *verdict);

/* cost.c */

/* `latency` is the time of a short message. The other costs are taken to be in proportion. */
Costs cost_table(double latency);

/* The time of the whole run with the roots' present layouts. Sets the outcome of each phase. */
double cost_of_run(Model *model);

/* The distributed dimension that follows the loop, or -1. */
int cost_home_dimension(const Touch *touch);

/* search.c: leaves the best layouts found in the roots. */
void search_layouts(Model *model);

/* widen.c: distributes a second dimension, where there are ranks enough for that to pay. */
void widen_layouts(Model *model);

/* advise.c: tells the loops what the outcomes ask of them. */
void advise_loops(Model *model);

/* bottleneck.c */
void bottleneck_warn(Model *model);

/* excuse.c */
void excuse_light_work(Model *model);

#endif
