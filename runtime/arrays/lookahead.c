/* All ranks see the same reads and writes, and so move their cursors alike. */
#include "arrays/lookahead.h"

#include "arrays/cursor.h"
#include "hpfc/job.h"

enum { SHORTEST_RUN = 16, LOOKAHEAD_BYTES = 1 << 18 };

struct Lookahead {
    Cursor cursor;
    char elements[];
};

static void load(hpfc_array *array, const Box *box)
{
    Cursor *cursor = &array->lookahead->cursor;
    hpfc_array *copy =
        hpfc_rt_array_wrap(array->lookahead->elements, cursor->rank, box,
                           array->store->element_bytes, (Interval){0, hpfc_ranks() - 1});
    hpfc_rt_array_assign(copy, array, box);
    hpfc_free(&copy);
    cursor->is_loaded = true;
    cursor->held = *box;
    cursor->uses = 0;
}

const char *hpfc_rt_look_ahead(hpfc_array *array, const int64_t *subscripts)
{
    int64_t bytes = array->store->element_bytes;
    if (array->version_read != array->store->version)
        array->reads = 0;
    array->version_read = array->store->version;
    if (++array->reads < SHORTEST_RUN)
        return NULL;
    if (array->reads == SHORTEST_RUN) {
        Cursor cursor = hpfc_rt_cursor_new(array, LOOKAHEAD_BYTES, INT64_MAX);
        array->lookahead = hpfc_rt_resize(array->lookahead,
                                          sizeof(struct Lookahead) + (size_t)(cursor.room * bytes));
        array->lookahead->cursor = cursor;
    }
    Cursor *cursor = &array->lookahead->cursor;
    if (!cursor->is_loaded || !hpfc_rt_cursor_position(cursor, &cursor->held, subscripts)) {
        Box box = hpfc_rt_cursor_advance(cursor, subscripts);
        load(array, &box);
    }
    cursor->uses++;
    return array->lookahead->elements +
           (hpfc_rt_cursor_position(cursor, &cursor->held, subscripts) - 1) * bytes;
}
