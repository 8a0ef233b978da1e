/* Lets rank 0 run an I/O statement on mapped arrays, in bounded memory.
 *
 * A stream holds one box of its array on rank 0. When the statement asks for an element outside it,
 * rank 0 orders all ranks to store that box back and to collect another. */
#include "arrays/cursor.h"
#include "arrays/handle.h"
#include "hpfc/job.h"
#include "hpfc/once.h"
#include "process.h"
#include "transfer.h"

#include <stdlib.h>
#include <string.h>

enum { BUFFER_BYTES = 1 << 20 };

typedef struct {
    hpfc_array *array;
    int access;
    Cursor cursor;
    char *buffer; /* one element more than the cursor's room, for subscripts out of bounds */

    Box section;
    int64_t piece_shape[HPFC_MAX_RANK];
} Stream;

static struct {
    Stream *streams;
    int count;
} statement;

typedef struct {
    enum { ORDER_COLLECT, ORDER_DEAL, ORDER_DISMISS } kind;
    int stream;
    Box box;
} Order;

static int64_t count_blocks(Interval range, int64_t width)
{
    return (interval_length(range) + width - 1) / width;
}

void *hpfc_stream(const char *place, hpfc_array *array, int access)
{
    hpfc_rt_profile_place(place);
    array = array ? array : hpfc_rt_no_array(); /* an implied DO may have no trips */
    Stream stream = {.array = array,
                     .access = access,
                     .cursor = hpfc_rt_cursor_new(array, BUFFER_BYTES, HPFC_STREAM_ROOM - 1)};
    int64_t bytes = (stream.cursor.room + 1) * hpfc_rt_element_bytes(array);
    stream.buffer = hpfc_rt_resize(NULL, hpfc_rank() == 0 ? bytes : 0);

    statement.streams = hpfc_rt_resize(statement.streams, (statement.count + 1) * sizeof stream);
    statement.streams[statement.count++] = stream;
    return stream.buffer;
}

/* Collective: all ranks carry out the order of rank 0. False if it dismisses them. */
static bool obey(Order order)
{
    hpfc_broadcast_from(0, &order, sizeof order);
    if (order.kind == ORDER_DISMISS)
        return false;
    const Stream *stream = &statement.streams[order.stream];
    int64_t bounds[2 * HPFC_MAX_RANK];
    memcpy(bounds, &order.box, sizeof bounds);
    if (order.kind == ORDER_COLLECT)
        hpfc_rt_collect(stream->array, bounds, stream->buffer);
    else
        hpfc_rt_deal(stream->array, bounds, stream->buffer);
    return true;
}

static void unload(Stream *stream)
{
    if (stream->cursor.is_loaded && stream->access != HPFC_STREAM_READS)
        obey((Order){ORDER_DEAL, (int)(stream - statement.streams), stream->cursor.held});
    stream->cursor.is_loaded = false;
}

static void load(Stream *stream, const Box *box, bool needs_values)
{
    if (stream->cursor.is_loaded && memcmp(box, &stream->cursor.held, sizeof *box) == 0)
        return;
    unload(stream);
    if (needs_values)
        obey((Order){ORDER_COLLECT, (int)(stream - statement.streams), *box});
    stream->cursor.is_loaded = true;
    stream->cursor.held = *box;
    stream->cursor.uses = 0;
}

int64_t hpfc_slot(int stream, const int64_t *subscripts)
{
    Stream *open = &statement.streams[stream - 1];
    Cursor *cursor = &open->cursor;
    int64_t position =
        cursor->is_loaded ? hpfc_rt_cursor_position(cursor, &cursor->held, subscripts) : 0;
    if (!position) {
        int64_t within[HPFC_MAX_RANK];
        /* A READ that has failed still works out the subscripts of its remaining items. */
        if (!hpfc_rt_box_carry(cursor->rank, &cursor->bounds, subscripts, within))
            return cursor->room + 1;
        if (!cursor->is_loaded || !hpfc_rt_cursor_position(cursor, &cursor->held, within)) {
            Box box = hpfc_rt_cursor_advance(cursor, within);
            load(open, &box, true);
        }
        position = hpfc_rt_cursor_position(cursor, &cursor->held, within);
    }
    cursor->uses++;
    return position;
}

/* The subscripts of a dimension if it ran on to the end of the array. */
static Interval with_later_dimensions(const Cursor *cursor, int dimension)
{
    int64_t length = 1, lower = cursor->bounds.along[dimension].lower;
    for (int d = dimension; d < cursor->rank; d++)
        length *= interval_length(cursor->bounds.along[d]);
    return (Interval){lower, lower + length - 1};
}

int64_t hpfc_pieces(int stream, const int64_t *bounds)
{
    Stream *open = &statement.streams[stream - 1];
    int64_t pieces = 1, room = open->cursor.room;
    for (int d = 0; d < open->cursor.rank; d++, bounds += 2) {
        Interval whole = open->cursor.bounds.along[d];
        Interval range = interval_meet((Interval){bounds[0], bounds[1]},
                                       with_later_dimensions(&open->cursor, d));
        int64_t length = interval_length(range), extent = interval_length(whole);
        if (length == 0 || extent == 0)
            return 0;
        /* Once a dimension is cut, the room is 1: later ones advance a subscript at a time. */
        int64_t width = lesser(length, room);
        room /= width;
        if (range.upper > whole.upper) { /* no piece may span the end of a column */
            width = range.lower == whole.lower && extent <= width ? extent : 1;
            room = 1;
        }
        open->section.along[d] = range;
        open->piece_shape[d] = width;
        pieces *= count_blocks(range, width);
    }
    return pieces;
}

int64_t hpfc_piece(int stream, int64_t piece)
{
    Stream *open = &statement.streams[stream - 1];
    int rank = open->cursor.rank;
    Box box = {0};
    int64_t rest = piece - 1, corner[HPFC_MAX_RANK] = {0}, within[HPFC_MAX_RANK];
    for (int d = 0; d < rank; d++) {
        int64_t blocks = count_blocks(open->section.along[d], open->piece_shape[d]);
        box.along[d] = block_of(open->section.along[d], open->piece_shape[d], rest % blocks);
        corner[d] = box.along[d].lower;
        rest /= blocks;
    }
    if (!hpfc_rt_box_carry(rank, &open->cursor.bounds, corner, within))
        return 0;
    for (int d = 0; d < rank; d++)
        box.along[d] = interval_image(box.along[d], 1, within[d] - corner[d]);
    load(open, &box, open->access != HPFC_STREAM_OVERWRITES);
    return hpfc_rt_box_volume(rank, &box);
}

void hpfc_serve(void)
{
    if (hpfc_rank() == 0)
        for (int i = 0; i < statement.count; i++)
            unload(&statement.streams[i]);
    while (obey((Order){.kind = ORDER_DISMISS}))
        continue;
    while (statement.count > 0)
        free(statement.streams[--statement.count].buffer);
    hpfc_rt_profile_place(NULL);
}
