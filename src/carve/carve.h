/* Arrays that are carved out of other storage: by offset from a work array, by reshaping at a call,
 * or by declaring a COMMON block in several ways. include/hpfc/slice.h is the runtime's side of it.
 *
 * Such storage is a *pool*. It stays ordinary memory, and is *lent* to callees by address, as
 * written. An array in a pool is *carved*: a root of it, or a dummy in a version that it was lent
 * to. A carved array with a layout is a *slice*. Any other is used *at home*. */
#ifndef HPFC_CARVE_CARVE_H
#define HPFC_CARVE_CARVE_H

#include "ir/directive.h"
#include "translate.h"

/* Of a root, or of a dummy that a pool may be lent to. Clones share it. */
struct Carving {
    Symbol **roots; /* of a root: all in its pool */
    int object;     /* of a root: the number of a pool that has several; otherwise 0 */
    int64_t
        bytes; /* of a root in COMMON: to the end of the arrays that follow it in any declaration */
    bool has_values; /* of a root: its pool starts with some */
    Symbol **takers; /* the dummies that it is passed to */
    Symbol *
        *peers; /* if it can be a slice: the arrays that should be laid out like it, and itself */
    Format *formats;     /* if it is to be one */
    bool leads_to_slice; /* it is to be one, or a taker leads to one */
};

/* pools.c: finds the pools, and gives an explicit size to their dummies where that can be found. */
void carve_find_pools(Translation *translation);

/* Once `formats` are chosen: forgets the pools that have no slice. */
void carve_keep_useful_pools(Translation *translation);

/* lend.c */

/* Before there was `*`, programs wrote a last bound of 1 for a dummy or in COMMON. */
bool carve_has_assumed_size(const Symbol *array);
bool carve_has_fixed_size(Symbol *array);

/* Whether a procedure can have two forms of its body, as it needs for slices. */
bool carve_can_copy(const Unit *unit);

/* Whether a carved array is a slice, or will be if its procedure uses its elements. */
bool carve_is_for_slice(const Symbol *array);

/* Whether an argument is a run of an array's storage: all of it, an element that starts a sequence
 * or a section that is known to be contiguous. */
bool carve_is_run(const Expr *call, int operand);

/* Whether the call needs a version of its callee that knows this argument to be carved. */
bool carve_is_lent(const Expr *call, int operand);

/* Whether the statement's own calls may use slices, so that nothing stays up to date across them.
 */
bool carve_calls_out(Stmt *stmt);

/* The number of the argument's elements that the callee can reach, or null. */
Expr *carve_argument_size(const Program *program, const Expr *call, int operand);

/* Makes `first` stand for a dummy with the same start and columns too. */
void carve_merge_dummies(const Program *program, Symbol *first, const Symbol *second);

#endif
