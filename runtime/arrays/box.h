/* Intervals and boxes of integers, and the arithmetic that goes with them. */
#ifndef HPFC_RUNTIME_BOX_H
#define HPFC_RUNTIME_BOX_H

#include "arrays/vector.h"

#include <stdbool.h>

/* A box spans the dimensions of an array or the axes of a nest. */
enum { MAX_DIMENSIONS = 8 };

/* Both ends belong to it; it is empty if they are out of order. */
typedef struct {
    int64_t lower, upper;
} Interval;

typedef struct {
    Interval along[MAX_DIMENSIONS];
} Box;

typedef VECTOR(Box) Boxes;

#define NO_INTERVAL ((Interval){1, 0})

/* Past any index, and yet safe to add to. */
#define FAR (INT64_MAX / 4)

static inline int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t clamp(int64_t value, int64_t lower, int64_t upper)
{
    return greater(lower, lesser(value, upper));
}

/* In these three the divisor is positive. */
static inline int64_t floor_divide(int64_t a, int64_t divisor)
{
    return divisor == 1 ? a : a / divisor - (a % divisor < 0);
}

static inline int64_t ceiling_divide(int64_t a, int64_t divisor)
{
    return -floor_divide(-a, divisor);
}

static inline int64_t modulo(int64_t a, int64_t divisor)
{
    return a - floor_divide(a, divisor) * divisor;
}

static inline bool interval_is_empty(Interval interval)
{
    return interval.lower > interval.upper;
}

static inline int64_t interval_length(Interval interval)
{
    return interval_is_empty(interval) ? 0 : interval.upper - interval.lower + 1;
}

static inline bool interval_holds(Interval interval, int64_t value)
{
    return interval.lower <= value && value <= interval.upper;
}

static inline Interval interval_meet(Interval a, Interval b)
{
    return (Interval){greater(a.lower, b.lower), lesser(a.upper, b.upper)};
}

/* The least interval that holds stride * x + offset for every x of an interval that has some. */
static inline Interval interval_image(Interval interval, int64_t stride, int64_t offset)
{
    int64_t a = stride * interval.lower + offset, b = stride * interval.upper + offset;
    return (Interval){lesser(a, b), greater(a, b)};
}

/* The x of `within` for which stride * x + offset lies in `image`. */
static inline Interval hpfc_rt_interval_preimage(Interval image, int64_t stride, int64_t offset,
                                                 Interval within)
{
    int64_t low = image.lower - offset, high = image.upper - offset;
    if (stride == 0)
        return low <= 0 && high >= 0 ? within : NO_INTERVAL;
    Interval all = stride > 0
                       ? (Interval){ceiling_divide(low, stride), floor_divide(high, stride)}
                       : (Interval){ceiling_divide(-high, -stride), floor_divide(-low, -stride)};
    return interval_meet(all, within);
}

/* From a lower and an upper bound for each dimension. */
Box hpfc_rt_box_from(int rank, const int64_t *bounds);

static inline int64_t hpfc_rt_box_volume(int rank, const Box *box)
{
    int64_t volume = 1;
    for (int d = 0; d < rank; d++)
        volume *= interval_length(box->along[d]);
    return volume;
}

static inline bool hpfc_rt_box_equals(int rank, const Box *a, const Box *b)
{
    for (int d = 0; d < rank; d++)
        if (a->along[d].lower != b->along[d].lower || a->along[d].upper != b->along[d].upper)
            return false;
    return true;
}

static inline bool hpfc_rt_box_contains(int rank, const Box *outer, const Box *inner)
{
    for (int d = 0; d < rank; d++)
        if (inner->along[d].lower < outer->along[d].lower ||
            inner->along[d].upper > outer->along[d].upper)
            return false;
    return true;
}

/* Whether the boxes overlap; if they do, `both`, which may be one of them, is the overlap. */
static inline bool hpfc_rt_box_meet(int rank, const Box *a, const Box *b, Box *both)
{
    for (int d = 0; d < rank; d++) {
        both->along[d] = interval_meet(a->along[d], b->along[d]);
        if (interval_is_empty(both->along[d]))
            return false;
    }
    return true;
}

/* Grows `hull` to hold `box` too. */
static inline void hpfc_rt_box_join(int rank, Box *hull, const Box *box)
{
    for (int d = 0; d < rank; d++) {
        hull->along[d].lower = lesser(hull->along[d].lower, box->along[d].lower);
        hull->along[d].upper = greater(hull->along[d].upper, box->along[d].upper);
    }
}

/* Old programs let a subscript run on into the next dimension. This finds the subscripts within
 * bounds of the element that a serial program would reach; false if that is outside the array. */
bool hpfc_rt_box_carry(int rank, const Box *bounds, const int64_t *given, int64_t *subscripts);

/* Takes `hole` out of the boxes from number `first` on. Disjoint boxes stay disjoint. */
void hpfc_rt_boxes_subtract(int rank, Boxes *boxes, int64_t first, const Box *hole);

/* Adds to disjoint boxes what they lack of `box`, and joins those that then make one. */
void hpfc_rt_boxes_unite(int rank, Boxes *boxes, const Box *box);

#endif
