/* How one nest runs on many ranks: which iterations each rank runs, through which windows it sees
 * the arrays, and what becomes of the scalars. include/hpfc/nest.h is the runtime's side of it. */
#ifndef HPFC_PARTITION_PARTITION_H
#define HPFC_PARTITION_PARTITION_H

#include "analysis/flow.h"
#include "analysis/reduction.h"
#include "poly/poly.h"
#include "translate.h"

typedef enum { AXIS_BLOCK, AXIS_CYCLIC, AXIS_FIXED, AXIS_CHUNK } AxisKind;

/* Index x of each of `loops` runs where element stride * x + offset of a dimension of the home
 * lies. No two of the loops enclose each other. A statement outside them runs on every rank along
 * the axis. */
typedef struct {
    AxisKind kind;
    int dimension;
    int grid_axis;
    int64_t stride;
    Affine offset;
    const Loop **loops;
    Interval *ranges; /* of each loop */
    bool encloses_all;
    int direction; /* of a pipeline */
    int64_t reach_below, reach_above;
} Axis;

/* Elements that the statements of one loop touch. */
typedef struct {
    const Loop *loop;
    Subscript subscripts[MAX_RANK];
    bool reads, writes;
    Footprint footprint; /* of the index, in a dimension that is monotone or follows an axis */
} Region;

/* Along `axis`, if there is one, index x touches the subscripts stride * x + offset + least to
 * greatest. */
typedef struct {
    const Axis *axis;
    Affine offset;
    int64_t stride, least, greatest;
} Pace;

typedef enum { WINDOW_ANYWHERE, WINDOW_SNAPSHOT, WINDOW_FLOWS, WINDOW_REDUCES } WindowMode;

/* Accesses to one array that lie close together on every rank. */
typedef struct {
    Symbol *array;
    const Access **accesses;
    WindowMode mode;
    ReduceOperation operation;
    bool is_written;
    const Axis *follows[MAX_RANK]; /* the cyclic axis by whose positions a dimension is indexed */
    Pace paces[MAX_RANK];
    Region *regions;
    int64_t halo_below[MAX_RANK], halo_above[MAX_RANK];
} Window;

typedef struct {
    Symbol *variable;
    ReduceOperation operation;
    bool keeps_nan; /* that it starts with */
} Reduction;

/* Variables whose final values are those of one rank: the one that, in serial order, last passed
 * one of the sites. In a search, it is the first or last among those with the best value. */
typedef struct {
    Symbol **variables;
    const Point **sites;
    Symbol *best;
    Search search;
} Election;

typedef struct Schedule Schedule; /* partition/schedule.h */

typedef struct {
    const Nest *nest;
    const Schedule *schedule; /* for the accesses that are not the nest's, if there are any */
    const Access *home;       /* null where every rank runs everything */
    bool is_task;             /* the runtime may put it off */
    Axis *axes;
    Window **windows;
    Reduction *reductions;
    Election *elections;
    Symbol **from_leader;  /* every rank that runs at all computes these */
    Symbol **replayed;     /* DO variables, whose final values every rank works out itself */
    Symbol **locals;       /* scalars whose values neither enter nor leave the nest */
    Symbol **scratch;      /* arrays of which each rank uses its own copy */
    Symbol **stamped;      /* those of them in which each element needs its own last value */
    const char *objection; /* why this partition would give wrong results */
    bool needs_blocks;     /* the objection is to a recurrence along a cyclic axis */
} Partition;

typedef enum {
    PLAN_KERNEL,   /* by `partition` */
    PLAN_GATHERED, /* on every rank, in place, on whole copies of the arrays */
} PlanKind;

typedef struct {
    PlanKind kind;
    const Partition *partition;
} Plan;

typedef struct {
    const Stmt *key;
    Plan value;
} PlanEntry;

/* Chooses the nests of a procedure, splitting loops where that helps, and returns a map from each
 * to its plan. Other statements run on every rank, an element at a time. */
PlanEntry *partition_unit(Translation *translation, Unit *unit);

/* The loop of an axis around a statement in `loop`, or null. */
const Loop *partition_axis_loop(const Axis *axis, const Loop *loop);

/* The first axis that shares out this loop, or null. */
const Axis *partition_loop_axis(const Partition *partition, const Loop *loop);

/* Whether some last value needs each rank to run its iterations in serial order. */
bool partition_seeks_last(const Partition *partition);

/* Whether the sites of an election lie in different shared loops. */
bool partition_sites_differ(const Partition *partition, const Point **sites);

/* The innermost loop whose index is needed to put a site of an election in serial order. */
const Loop *partition_site_loop(const Partition *partition, const Point **sites, const Point *site);

/* Whether a write certainly fills the box around it. */
bool partition_fills_box(const Access *write);

/* Sets a region's footprint. False if that had to be left open on all sides. */
bool partition_find_footprint(Poly *poly, Region *region, int rank, const Clamp *clamps);

/* Whether an ordinary array is a block of memory with known bounds, as the runtime needs. */
bool partition_can_wrap(const Symbol *array);

/* Whether a task can be given this expression as a number. */
bool partition_passes_value(const Partition *partition, const Expr *expr);

/* Whether a cyclic axis lists just the indices of its one loop, step and all. */
bool partition_axis_is_tight(const Axis *axis);

#endif
