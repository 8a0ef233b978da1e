/* The steps by which strategy.c tries a partition. Those that return false leave an objection. */
#ifndef HPFC_PARTITION_STEPS_H
#define HPFC_PARTITION_STEPS_H

#include "partition/partition.h"

/* One procedure under consideration. */
typedef struct {
    Translation *translation;
    Unit *unit;
    Flow *flow;
    bool keeps_order; /* of floating-point reductions */
    PlanEntry *plans;
    Stmt **panelled; /* loops that run over one panel */
} Planner;

/* One nest under consideration. */
typedef struct {
    const Planner *planner;
    Flow *flow; /* through the nest alone */
    const Nest *nest;
    Poly *poly;
} Trial;

/* Nests that run on one owner, as one. */
typedef struct {
    const Partition *partition;
    Stmt **stmts;
} Edge;

/* The statements that stand for a list, as far as it is planned. After them come the edges. */
typedef struct {
    Stmt **stmts;
    Edge *edges;
} Sequence;

/* strategy.c */
Stmt **strategy_plan(Planner *planner, Stmt **stmts);
void strategy_adopt(Planner *planner, const Partition *partition);

/* edges.c */

/* Takes a nest that sets an edge, for later ones to join. False if it is of another kind. */
bool edges_hold(Planner *planner, Sequence *sequence, const Partition *partition);

/* Adopts the edges, and adds them to the statements. */
void edges_release(Planner *planner, Sequence *sequence);

/* choice.c */

typedef enum { GRADE_LOCAL, GRADE_STORES_AWAY, GRADE_READS_ALL, GRADE_PIPELINE, GRADE_NONE } Grade;

typedef struct {
    Grade grade;
    Partition *partition;
    const char *objection; /* to the cheapest candidate */
} Choice;

/* The caller frees the trial's `poly`. */
Trial choice_begin(const Planner *planner, Stmt *root);

/* Whether it is a time loop, or the like, around many nests. As one kernel it would gain little,
 * and the dependences among all of them would take long to find. */
bool choice_is_frame(const Nest *nest);

Choice choice_make(const Trial *trial);

/* The same among the partitions that need no schedule. */
Choice choice_of_windows(const Trial *trial);

/* Takes a partition that has only its axes through the remaining steps. */
bool choice_complete(const Trial *trial, Partition *partition);

/* The same partition with more loops as one axis that has no home; or null if that is wrong. */
Partition *choice_with_chunks(const Trial *trial, const Partition *partition, const Loop **loops);

/* The same partition with windows on copies of the ordinary arrays that it reads; or null. */
Partition *choice_as_task(const Trial *trial, const Partition *partition);

/* paces.c: returns the partition, as a task if it can be one. */
Partition *paces_derive(const Trial *trial, Partition *partition);

/* unshared.c: returns what stands for a loop that has no partition. */
Stmt **unshared_plan(Planner *planner, const Trial *trial, const char *objection);

/* relay.c: the loop as a pipeline along the access, if only scalars are in the way; or null. */
Stmt **relay_scalars(Planner *planner, const Trial *trial, const Access *access);

/* panels.c */

/* A loop that runs along a distributed dimension of an array. There is none if `loop` is null. */
typedef struct {
    Symbol *array;
    int dimension;
    const Loop *loop;
} Sweep;

/* Whether an access ranges over two dimensions or more. */
bool panels_is_matrix(const Access *access);

/* A read for which each rank would need a whole matrix. */
Sweep panels_wide_read(const Trial *trial, const Partition *partition);

/* The sweep of a read by the nest's outermost loop, which can always run in panels. */
Sweep panels_of_root(const Trial *trial, const Access *read);

/* Whether the nest gives the same results if it runs once for each panel of the sweep. */
bool panels_keep_order(const Trial *trial, const Partition *partition, Sweep sweep);

/* A loop over panels, around the nest, which is planned anew. */
Stmt **panels_around(Planner *planner, Stmt *root, Sweep sweep);

/* axes.c */

/* The partitions that follow each of the nest's references, cheapest first, with axes only. */
Partition **axes_candidates(const Nest *nest);

bool axes_share_loops(const Partition *partition);

/* The innermost shared loop around a statement in `loop`, or null. */
const Loop *axes_innermost_shared(const Partition *partition, const Loop *loop);

/* Whether every axis that has loops has one around a statement in `loop`. */
bool axes_all_enclose(const Partition *partition, const Loop *loop);

/* The axis whose index alone a subscript depends on, or null. */
const Axis *axes_followed(const Partition *partition, const Access *access, int dimension);

/* Whether a distributed dimension's subscript ranges over more than a rank's share. */
bool axes_is_wide(const Partition *partition, const Access *access, int dimension);

/* Whether an access to a mapped array stays with, or next to, the rank that runs it. */
bool axes_is_local(const Partition *partition, const Access *access);

bool partition_object(Partition *partition, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* privates.c: scalars, and the arrays of which each rank may use its own copy */
bool privates_classify(const Trial *trial, Partition *partition);

/* Whether all of a variable's value is in its own bytes, so that a broadcast copies it. */
bool privates_is_flat(const Symbol *variable);

/* Whether a statement changes nothing but the partition's locals. */
bool privates_is_auxiliary(const Partition *partition, const Point *point);

/* Has the ranks agree on the value that the last of the sites gave to the variable. */
bool privates_elect_last(Partition *partition, Symbol *variable, const Point **sites);

bool privates_is_fresh_in(const Nest *nest, const Symbol *variable, const Loop *loop, int depth);

/* scratch.c: the same for one array */
bool scratch_classify(const Trial *trial, Partition *partition, Symbol *array);

/* windows.c: the other arrays, and the dependences among their accesses */
bool windows_group(const Trial *trial, Partition *partition);

/* The nonzero signs that the index of an axis changes by, from a read to a later write in its
 * window. */
unsigned windows_overwrite_signs(const Trial *trial, const Partition *partition,
                                 const Window *window, const Axis *axis);

bool windows_are_pipelined(const Partition *partition);

/* regions.c: footprints, ranges, halos and reaches */
bool regions_derive(const Trial *trial, Partition *partition);

/* crossing.c: the outer loop as three, around the one iteration that the others depend on; or null.
 */
Stmt **crossing_parts(const Trial *trial);

/* fission.c */

/* The orders of the statements before which the nest may be cut in two, ascending. */
int *fission_cuts(const Trial *trial);

/* A copy of the nest's loops around its statements with orders from `first` to before `end`. */
Stmt *fission_part(const Trial *trial, int first, int end);

#endif
