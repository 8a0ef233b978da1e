/* The steps that prepare nests over packed and triangular arrays. Their subscripts and bounds are
 * beyond the affine model, so what is proved of them here reaches the partitioner as advice. */
#ifndef HPFC_NORMALIZE_RECOVER_PACKED_PACKED_H
#define HPFC_NORMALIZE_RECOVER_PACKED_PACKED_H

#include "analysis/flow.h"
#include "analysis/symbolic/references.h"

/* A loop and its references. */
typedef struct {
    const Program *program;
    Unit *unit;
    Stmt *loop;
    const Range *range;
    Changes changes;
    Reference *references;
} Survey;

/* A loop that holds just another, and some assignments that prepare for that. */
typedef struct {
    Survey outer, inner;
    Stmt **prelude;
} Pair;

/* A pair whose iterations are numbered by one index. */
typedef struct {
    Range range;
    Polynomial inner_index; /* in terms of that one and the outer index */
} Packing;

/* pairs.c */

/* False if the loop's index has no known range. */
bool pairs_survey(Survey *survey, const Program *program, Unit *unit, const Values *values,
                  Stmt *loop);

/* Both loops step by 1, and nothing needs the last values of their indices or of the prelude. */
bool pairs_find(Pair *pair, const Survey *outer, const Values *values, Flow *flow);

/* Whether a value depends on nothing that the loop changes, other than the indices in `ranges`. */
bool pairs_is_known(const Survey *survey, const Range *ranges, Polynomial value);

/* Arrays of which each iteration stores into all that it reads, if the margins are at least 0. */
typedef struct {
    Expr **arrays;
    Polynomial *margins;
} Scratch;

/* scratch.c. The margins can be tested before `outermost`, which is the loop or one around it. */
Scratch scratch_find(const Survey *survey, const Survey *outermost);

/* stripes.c: for the arrays with polynomial subscripts, the sections that one iteration keeps to.
 * With a packing, which may be null, they are in terms of its index. */
Expr **stripes_find(const Survey *survey, const Packing *packing);

/* collapse.c */

/* False unless the pair is a triangle. */
bool collapse_number(const Pair *pair, Packing *packing);

/* A value in terms of the packed index. Null unless that suffices. */
Polynomial collapse_translate(const Survey *inner, const Packing *packing, Polynomial value);

/* Whether the pair's indices are used as one to subscript an array. */
bool collapse_helps(const Pair *pair, const Packing *packing);

/* Makes one loop of the outer one. */
void collapse_pair(const Pair *pair, const Packing *packing);

/* swaps.c: what stands for a transposition in place; or null if the pair is none. */
Stmt **swaps_split(const Pair *pair, Flow *flow);

#endif
