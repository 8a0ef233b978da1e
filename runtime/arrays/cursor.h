/* A box that follows a walk through an array. It grows in the direction in which it was left if it
 * was well used, and shrinks if it was not. So sweeps in any order take few messages, and scattered
 * elements take short ones. */
#ifndef HPFC_RUNTIME_CURSOR_H
#define HPFC_RUNTIME_CURSOR_H

#include "arrays/box.h"
#include "hpfc/array.h"

typedef struct {
    int rank;
    Box bounds;
    int64_t room; /* in elements */
    bool is_loaded;
    Box held;
    int64_t uses; /* of `held` */
    int64_t shape[HPFC_MAX_RANK];
} Cursor;

/* It holds nothing, and has room for about `bytes`, but at most for `most` elements. */
Cursor hpfc_rt_cursor_new(const hpfc_array *array, int64_t bytes, int64_t most);

/* An element's position in a box, from 1, or 0 if it lies outside. */
int64_t hpfc_rt_cursor_position(const Cursor *cursor, const Box *box, const int64_t *subscripts);

/* The box to hold next, for an element of the array that is not held. */
Box hpfc_rt_cursor_advance(Cursor *cursor, const int64_t *subscripts);

/* Ranges are cut into blocks of `width`, counting from 0. */
static inline Interval block_of(Interval range, int64_t width, int64_t block)
{
    int64_t lower = range.lower + block * width;
    return (Interval){lower, lesser(lower + width - 1, range.upper)};
}

#endif
