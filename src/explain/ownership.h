/* Which rank owns which elements of an array, for given sizes and a given number of ranks. It
 * follows runtime/arrays/distribute.c, from the directives or else from what the Layout says. */
#ifndef HPFC_EXPLAIN_OWNERSHIP_H
#define HPFC_EXPLAIN_OWNERSHIP_H

#include "explain/account.h"
#include "ir/directive.h"

enum { NO_POSITION = -1 };

/* One axis of the grid of ranks, and how the indices of a dimension are dealt to its positions. */
typedef struct {
    int unit, extent;       /* a rank's coordinate is rank / unit % extent */
    int first, step, count; /* position p has the coordinate first + step * p */
    int dimension;          /* of the array, or -1 if the axis takes none, and then: */
    int pinned;             /* the one position that has the array; NO_POSITION if all have */
    int64_t stride, offset; /* index x lies on the cell stride * x + offset, counted from 0 */
    int64_t block;
    bool is_cyclic;
    bool is_schematic; /* blocks stand for what only a run can know */
    int64_t *cuts;     /* of GEN_BLOCK: the first cell of each position */
} Dealing;

typedef struct {
    Range *bounds;
    Dealing *axes;
} Ownership;

/* The mapping that an array has where `reaching`, which may be null, holds. */
const Mapping *ownership_mapping(const Symbol *array, const Reaching *reaching);

/* An array that is not mapped has one axis, with a copy at each position. */
Ownership ownership_of(Account *account, const Symbol *array, const Reaching *reaching,
                       Position at);

/* The axis that takes a dimension, or null. */
const Dealing *ownership_axis(const Ownership *ownership, int dimension);

/* Whether a rank lies on all of the axes, so that it may own something. */
bool ownership_seats(const Ownership *ownership, int rank);

/* An axis that takes no dimension, and has a copy at each position. */
Dealing dealing_whole(int unit, int64_t extent);

/* The position of a rank; NO_POSITION if it is off the axis, or off a pinned position. */
int dealing_seat(const Dealing *dealing, int rank);

/* A rank's number is the sum of these over the axes. */
int dealing_rank_term(const Dealing *dealing, int position);

int dealing_position(const Dealing *dealing, int64_t index);

/* The dealing that puts x where this one puts stride * x + offset. */
Dealing dealing_composed(Dealing dealing, int64_t stride, int64_t offset);

/* The indices of `within` that a position has; for a cyclic dealing, all of them. */
Range dealing_share(const Dealing *dealing, int position, Range within);

/* Adds to each position's count how many it has of the indices from range.first on by `step`. With
 * a `filter`, only the indices count which that gives to `filtered`. */
void dealing_tally(const Dealing *dealing, Range range, int64_t step, const Dealing *filter,
                   int filtered, double *counts);

#endif
