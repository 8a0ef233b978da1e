/* Set operations on boxes. Both ends of a message run them on the same boxes, and so get the same
 * pieces in the same order. */
#include "arrays/box.h"

#include <string.h>

Box hpfc_rt_box_from(int rank, const int64_t *bounds)
{
    Box box = {0};
    for (int d = 0; d < rank; d++)
        box.along[d] = (Interval){bounds[2 * d], bounds[2 * d + 1]};
    return box;
}

bool hpfc_rt_box_carry(int rank, const Box *bounds, const int64_t *given, int64_t *subscripts)
{
    int64_t carry = 0;
    for (int d = 0; d < rank; d++) {
        Interval range = bounds->along[d];
        if (interval_is_empty(range))
            return false;
        int64_t subscript = given[d] + carry, extent = interval_length(range);
        carry =
            interval_holds(range, subscript) ? 0 : floor_divide(subscript - range.lower, extent);
        subscripts[d] = subscript - carry * extent;
    }
    return carry == 0;
}

/* Adds the parts of `box` outside a hole that overlaps it. Later dimensions are cut first, which
 * keeps runs long. */
static void add_surroundings(int rank, Boxes *boxes, Box box, const Box *hole)
{
    for (int d = rank - 1; d >= 0; d--) {
        Interval all = box.along[d], core = interval_meet(all, hole->along[d]);
        Interval sides[] = {{all.lower, core.lower - 1}, {core.upper + 1, all.upper}};
        for (int side = 0; side < 2; side++) {
            box.along[d] = sides[side];
            if (!interval_is_empty(sides[side]))
                *VECTOR_ADD(*boxes) = box;
        }
        box.along[d] = core;
    }
}

HOT void hpfc_rt_boxes_subtract(int rank, Boxes *boxes, int64_t first, const Box *hole)
{
    for (int64_t i = boxes->count - 1; i >= first; i--) {
        Box core;
        if (!hpfc_rt_box_meet(rank, &boxes->at[i], hole, &core))
            continue;
        add_surroundings(rank, boxes, boxes->at[i], hole);
        boxes->at[i] = boxes->at[--boxes->count];
    }
}

/* Whether two disjoint boxes make one box together. */
static bool box_abuts(int rank, const Box *a, const Box *b)
{
    int differences = 0;
    for (int d = 0; d < rank; d++) {
        Interval x = a->along[d], y = b->along[d];
        if (x.lower == y.lower && x.upper == y.upper)
            continue;
        if (++differences > 1 || (x.upper + 1 != y.lower && y.upper + 1 != x.lower))
            return false;
    }
    return true;
}

/* Joins each box from number `first` on to an earlier one, if it can, and so on from there. */
static void boxes_coalesce(int rank, Boxes *boxes, int64_t first)
{
    int64_t kept = first;
    for (int64_t next = first; next < boxes->count; next++) {
        Box box = boxes->at[next];
        for (int64_t i = kept - 1; i >= 0; i--) {
            if (box_abuts(rank, &boxes->at[i], &box)) {
                hpfc_rt_box_join(rank, &box, &boxes->at[i]);
                boxes->at[i] = boxes->at[--kept];
                i = kept;
            }
        }
        boxes->at[kept++] = box;
    }
    boxes->count = kept;
}

void hpfc_rt_boxes_unite(int rank, Boxes *boxes, const Box *box)
{
    int64_t known = boxes->count;
    *VECTOR_ADD(*boxes) = *box;
    for (int64_t i = 0; i < known && boxes->count > known; i++) {
        Box earlier = boxes->at[i];
        hpfc_rt_boxes_subtract(rank, boxes, known, &earlier);
    }
    if (known > 0)
        boxes_coalesce(rank, boxes, known);
}
