/* Turns a kernel's notes into slots. A record that lies in place has its slot at once. The others
 * are sorted at the end, and become ghosts in array element order, each one once. */
#include "irregular/list.h"

#include <stdlib.h>
#include <string.h>

/* The words of a mention. A scatter's place in serial order, and then a run's length, may follow.
 */
enum { MENTION_RECORD, MENTION_PLACE, MENTION_WIDTH };

enum { OUT_OF_BOUNDS = -1 };

static void resize_stream(Stream *stream, int64_t room)
{
    Memory old = stream->slots;
    stream->room = room;
    stream->slots = hpfc_rt_memory_take(room * (int64_t)sizeof(int32_t), false);
    if (stream->count > 0)
        memcpy(stream->slots.data, old.data, (size_t)stream->count * sizeof(int32_t));
    hpfc_rt_memory_give(&old);
}

void hpfc_rt_inspection_begin(List *list, int64_t expected)
{
    list->in_place = hpfc_rt_list_can_lie_in_place(list);
    list->frame = hpfc_rt_list_frame(list, 0);
    list->mentions.width = MENTION_WIDTH + list->order_length + list_has_runs(list);
    list->own_writes = (Interval){FAR, -FAR};
    for (int64_t s = 0; s < list->streams.count; s++) {
        list->streams.at[s].quick = NO_INTERVAL;
        resize_stream(&list->streams.at[s], expected);
    }
    if (!list->in_place)
        return;
    hpfc_rt_locator_begin(&list->slots, list->array);
    Addressing *addressing = &list->slots.addressing;
    for (int d = 0; d < list->leading; d++)
        addressing->start += ruler_bytes(&addressing->along[d], list->frame.record.along[d].lower);
    addressing->start = (addressing->start - list->frame.origin) / list->frame.record_bytes;
    for (int d = list->leading; d < list->slots.rank; d++)
        addressing->along[d].pitch /= list->frame.record_bytes;
}

/* In array element order. A subscript may run on into the next dimension, as it would serially. */
static int64_t record_number(const List *list, const int64_t *subscripts)
{
    const Layout *layout = &list->array->layout;
    int64_t number = 0;
    for (int d = layout->rank - 1; d >= list->leading; d--) {
        int64_t index = 0;
        if (__builtin_sub_overflow(subscripts[d - list->leading], layout->bounds.along[d].lower,
                                   &index) ||
            __builtin_mul_overflow(number, interval_length(layout->bounds.along[d]), &number) ||
            __builtin_add_overflow(number, index, &number))
            return OUT_OF_BOUNDS;
    }
    return clamp(number, -FAR, FAR);
}

/* Whether consecutive subscripts of the first later dimension have consecutive slots. */
static bool is_dense(const List *list)
{
    const Ruler *ruler = &list->slots.addressing.along[list->leading];
    return !list->slots.table && !ruler->slots.spread.cyclic && ruler->stride * ruler->pitch == 1;
}

static bool find_in_place(List *list, const int64_t *subscripts, int64_t length, int64_t *slot)
{
    return list->in_place && locator_find(&list->slots, list->leading, subscripts, slot) &&
           (length == 1 ||
            (is_dense(list) &&
             length - 1 <= list->slots.owned.along[list->leading].upper - subscripts[0]));
}

static void mention(List *list, const Stream *stream, const int64_t *subscripts, int64_t length,
                    const int64_t *order)
{
    int64_t *row = rows_add(&list->mentions);
    row[MENTION_RECORD] = record_number(list, subscripts);
    row[MENTION_PLACE] = (stream->count - 1) * list->streams.count + (stream - list->streams.at);
    for (int w = 0; MENTION_WIDTH + w < list->mentions.width; w++)
        row[MENTION_WIDTH + w] = w < list->order_length ? order[w] : length;
}

static void add_own_writes(List *list, int64_t least, int64_t greatest)
{
    list->own_writes.lower = lesser(list->own_writes.lower, least);
    list->own_writes.upper = greater(list->own_writes.upper, greatest);
}

/* After a note in place, which shows where the rest of a block lies. */
static void make_quick(const List *list, Stream *stream, int64_t subscript, int64_t slot)
{
    if (list->leading + 1 == list->slots.rank && is_dense(list) &&
        (list->order_length == 0 || list->runs_in_blocks) &&
        !(stream->has_runs && list_writes(list))) {
        stream->quick = list->slots.owned.along[list->leading];
        stream->shift = slot - subscript;
    }
}

void hpfc_rt_inspection_note(List *list, Stream *stream, const int64_t *numbers)
{
    int later = list->array->layout.rank - list->leading;
    const int64_t *order = numbers + later + stream->has_runs;
    int64_t length = stream->has_runs ? numbers[later] : 1, last = numbers[later - 1], slot = 0;
    if (stream->count == stream->room)
        resize_stream(stream, 2 * stream->room + 1);
    for (int w = 0; w < list->order_length && !(list->runs_in_blocks && stream->count > 0); w++)
        *VECTOR_ADD(stream->orders) = order[w];
    if (stream->has_runs && list_writes(list))
        *VECTOR_ADD(stream->lengths) = length;
    int32_t *noted = &stream_slots(stream)[stream->count++];
    *noted = 0;
    if (length <= 0)
        return;
    if (!find_in_place(list, numbers, length, &slot)) {
        mention(list, stream, numbers, length, order);
        return;
    }
    *noted = (int32_t)slot;
    if (stream->writes)
        add_own_writes(list, last, later == 1 ? last + length - 1 : last);
    make_quick(list, stream, last, slot);
}

/* Quick notes leave their subscripts only as slots. */
static void add_quick_writes(List *list, const Stream *stream)
{
    if (!stream->writes || interval_is_empty(stream->quick))
        return;
    const int32_t *slots = stream_slots(stream);
    int32_t least = INT32_MAX, greatest = 0, first_ghost = (int32_t)list->frame.first_ghost;
    for (int64_t n = 0; n < stream->count; n++) {
        least = slots[n] < least ? slots[n] : least;
        greatest = slots[n] > greatest && slots[n] < first_ghost ? slots[n] : greatest;
    }
    add_own_writes(list, least - stream->shift, greatest - stream->shift);
}

/* Makes the mention's records the last of the ghosts, and returns the number of its first. */
static int64_t add_ghosts(const List *list, const Stream *stream, const int64_t *mention,
                          Rows *ghosts)
{
    int64_t first = mention[MENTION_RECORD], next = first;
    int64_t length = stream->has_runs ? mention[MENTION_WIDTH + list->order_length] : 1;
    if (ghosts->count > 0)
        next = greater(first, rows_at(ghosts, ghosts->count - 1)[GHOST_RECORD] + 1);
    for (; next < first + length; next++)
        rows_add(ghosts)[GHOST_RECORD] = next;
    int64_t number = ghosts->count - (next - first);
    for (int64_t g = number; stream->writes && g < number + length; g++) {
        int64_t *ghost = rows_at(ghosts, g);
        ghost[GHOST_IS_WRITTEN] = true;
        for (int w = 0; w < list->order_length; w++) /* the latest mention is the last */
            ghost[GHOST_ORDER + w] = mention[MENTION_WIDTH + w];
    }
    return number;
}

static Rows number_ghosts(List *list)
{
    Rows ghosts = {.width = GHOST_ORDER + list->order_length};
    hpfc_rt_rows_sort(&list->mentions);
    for (int64_t m = 0; m < list->mentions.count; m++) {
        const int64_t *mention = rows_at(&list->mentions, m);
        Stream *stream = &list->streams.at[mention[MENTION_PLACE] % list->streams.count];
        stream_slots(stream)[mention[MENTION_PLACE] / list->streams.count] =
            (int32_t)(list->frame.first_ghost + add_ghosts(list, stream, mention, &ghosts));
    }
    hpfc_rt_rows_free(&list->mentions);
    return ghosts;
}

static void end_stream(Stream *stream)
{
    if (stream->room > stream->count + stream->count / 2)
        resize_stream(stream, stream->count);
    free(stream->orders.at);
    free(stream->lengths.at);
    *stream = (Stream){.count = stream->count, .slots = stream->slots};
}

void hpfc_rt_inspection_end(List *list)
{
    Rows ghosts = number_ghosts(list);
    list->ghost_count = ghosts.count;
    for (int64_t s = 0; s < list->streams.count; s++)
        add_quick_writes(list, &list->streams.at[s]);
    hpfc_rt_list_route(list, &ghosts);
    hpfc_rt_rows_free(&ghosts);
    for (int64_t s = 0; s < list->streams.count; s++)
        end_stream(&list->streams.at[s]);
    hpfc_rt_list_address(list);
}
