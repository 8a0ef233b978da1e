/* The shape of a cursor's box. */
#include "arrays/cursor.h"

#include "transfer.h"

enum { GROWTH = 4, ELEMENTS_PER_USE = 16 };

Cursor hpfc_rt_cursor_new(const hpfc_array *array, int64_t bytes, int64_t most)
{
    Cursor cursor = {.rank = hpfc_rt_array_rank(array)};
    for (int d = 0; d < cursor.rank; d++) {
        cursor.bounds.along[d] = (Interval){hpfc_lbound(array, d + 1), hpfc_ubound(array, d + 1)};
        cursor.shape[d] = 1;
    }
    cursor.room = lesser(most, 1 + bytes / (hpfc_rt_element_bytes(array) + 1));
    cursor.room = lesser(cursor.room, 1 + hpfc_size(array, 0));
    return cursor;
}

int64_t hpfc_rt_cursor_position(const Cursor *cursor, const Box *box, const int64_t *subscripts)
{
    int64_t position = 0;
    for (int d = cursor->rank - 1; d >= 0; d--) {
        Interval range = box->along[d];
        if (!interval_holds(range, subscripts[d]))
            return 0;
        position = position * interval_length(range) + (subscripts[d] - range.lower);
    }
    return position + 1;
}

static void grow_shape(Cursor *cursor, int dimension)
{
    int64_t others = 1;
    for (int d = 0; d < cursor->rank; d++)
        others *= d == dimension ? 1 : cursor->shape[d];
    int64_t limit =
        lesser(cursor->room / greater(others, 1), interval_length(cursor->bounds.along[dimension]));
    cursor->shape[dimension] = lesser(GROWTH * cursor->shape[dimension], limit);
}

static void adapt_shape(Cursor *cursor, const int64_t *subscripts)
{
    bool well_used =
        cursor->uses * ELEMENTS_PER_USE >= hpfc_rt_box_volume(cursor->rank, &cursor->held);
    for (int d = 0; d < cursor->rank; d++) {
        if (!well_used)
            cursor->shape[d] = (cursor->shape[d] + GROWTH - 1) / GROWTH;
        else if (!interval_holds(cursor->held.along[d], subscripts[d]))
            grow_shape(cursor, d);
    }
}

Box hpfc_rt_cursor_advance(Cursor *cursor, const int64_t *subscripts)
{
    if (cursor->is_loaded)
        adapt_shape(cursor, subscripts);
    Box box = {0};
    for (int d = 0; d < cursor->rank; d++) {
        Interval whole = cursor->bounds.along[d];
        int64_t width = greater(cursor->shape[d], 1);
        box.along[d] = block_of(whole, width, (subscripts[d] - whole.lower) / width);
    }
    return box;
}
