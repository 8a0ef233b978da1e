/* The transformations that optimize.c tries on each loop, and what they share. */
#ifndef HPFC_OPTIMIZE_STEPS_H
#define HPFC_OPTIMIZE_STEPS_H

#include "analysis/flow.h"
#include "analysis/nest.h"
#include "poly/poly.h"
#include "translate.h"

enum { VECTOR_BYTES = 32 };

typedef struct {
    Translation *translation;
    Program *program;
    Unit *kernel;
    Flow *flow;
    Symbol **sides;
} Optimizer;

/* optimize.c */

/* Whether it is a DO loop with a unit step and invariant bounds. */
bool optimize_is_plain_loop(const Nest *nest, const Loop *loop, bool may_start_anywhere);

bool optimize_is_index(const Nest *nest, const Symbol *variable);

bool optimize_has_calls(const Nest *nest);

/* Whether it divides, or takes roots or exponentials. */
bool optimize_has_costly_terms(const Stmt *loop);

/* Whether each iteration of the `depth` outer loops has a scalar to itself. */
bool optimize_is_private(const Optimizer *optimizer, const Nest *nest, Symbol *variable, int depth);

/* Whether the nest holds only assignments, IFs and DO loops, and each scalar that it changes is a
 * reduction or is private to the iterations of `depth` loops. */
bool optimize_has_plain_statements(const Optimizer *optimizer, const Nest *nest, int depth);

/* Both, with invariant starts. */
bool optimize_is_plain(const Optimizer *optimizer, const Nest *nest, int depth);

/* Whether the variable accumulates, and may do so in another order. */
bool optimize_may_reassociate(const Optimizer *optimizer, const Nest *nest, const Symbol *variable);

bool optimize_is_innermost(const Stmt *loop);

/* Whether the accesses may depend on each other from one iteration of the loop to another. */
bool optimize_carries(Poly *poly, const Access *source, const Access *sink, const Loop *loop);

/* Each of these returns what stands for the nest, or null if it does not apply. */

/* product.c: tiles a matrix product, and keeps blocks of it in registers. */
Stmt **product_block(const Optimizer *optimizer, const Nest *nest);

/* dense.c: puts the loop of the first dimension innermost. */
Stmt **dense_reorder(const Optimizer *optimizer, const Nest *nest);

/* sink.c: does so for the outer loop of a nest that is not perfect. */
Stmt **sink_rows(const Optimizer *optimizer, const Nest *nest);

/* recurrence.c: interleaves the recurrences of several columns. */
Stmt **recurrence_interleave(const Optimizer *optimizer, const Nest *written);

/* components.c: a copy without its short innermost loops, whose indices must not be needed after
 * them. `components` is set to the greatest of their lengths, or to 1. */
Stmt *components_written_out(const Stmt *loop, int *components);

/* columns.c: runs a light inner loop for several iterations of the outer one at once. */
Stmt **columns_jam(const Optimizer *optimizer, const Nest *nest);

/* guards.c: splits an innermost loop around the one index that it skips. */
Stmt **guards_split(const Optimizer *optimizer, const Nest *nest);

/* lanes.c: keeps an innermost loop scalar, where vectors would be slower. */
Stmt **lanes_refuse(const Optimizer *optimizer, const Nest *nest);

/* invariants.c: keeps elements that an innermost loop does not move along in scalars. */
Stmt **invariants_hoist(const Optimizer *optimizer, const Nest *nest);

/* lanes.c: lets an innermost loop accumulate in vector lanes. */
Stmt **lanes_reduce(const Optimizer *optimizer, const Nest *nest);

/* align.c: runs an innermost loop up to an aligned element first. */
Stmt **align_by_peeling(const Optimizer *optimizer, const Nest *nest);

/* dense.c: whether the access would jump through memory if the loop were innermost. */
bool dense_jumps(const Access *access, const Loop *loop);

/* align.c: how many elements of a window lie from this row to the next aligned one. */
Expr *align_distance(const Optimizer *optimizer, const Symbol *array, Expr *row);

/* lanes.c */

/* Whether no iteration of the outermost loop needs an element that another stores. */
bool lanes_are_independent(const Nest *nest);

/* Tells the back end so. */
void lanes_declare(const Nest *nest);

/* jam.c */

/* A copy with `value` for each mention of the variable. */
Stmt **jam_replaced(Stmt **stmts, const Symbol *variable, const Expr *value);

/* A copy in which the loop's index is `by` steps further on. */
Stmt **jam_shifted(Stmt **stmts, const Stmt *loop, int64_t by);

/* Copies of the loop's body for `count` iterations in a row, each with its own private scalars. */
Stmt ***jam_copies(const Optimizer *optimizer, const Stmt *loop, int count);

/* The copies as one body, with their inner loops fused. */
Stmt **jam_fused(Stmt ***copies);

/* A loop that runs `body` for `count` iterations at a time, and the loop itself for the rest. */
Stmt **jam_in_groups(const Optimizer *optimizer, Stmt *loop, int count, Stmt **body);

/* The condition that a loop with a unit step has at least so many iterations. */
Expr *jam_has_iterations(const Loop *loop, int64_t count);

/* A copy of the loop with another body. */
Stmt *jam_around(const Stmt *loop, Stmt **body);

/* Whether a loop is long and counts up by one, in an index that can hold a step over a tile. */
bool jam_can_tile(const Loop *loop);

/* Narrows such a loop to a tile, and returns the loop over the tiles. */
Stmt *jam_tiles(const Optimizer *optimizer, Stmt *loop, int64_t length);

/* How many iterations of such a loop came before this one. */
Expr *jam_place(const Stmt *loop);

/* A new array of the kernel, whose subscripts start at 0. */
Symbol *jam_table(const Optimizer *optimizer, const char *name, Type type, const int64_t *extents);

/* carry.c: keeps what an iteration stores for the next one in scalars. The loop must not be empty.
 */
Stmt **carry_in_scalars(const Optimizer *optimizer, Stmt *loop);

#endif
