/* Turns a kernel's notes into slots. A record that lies in place has its slot at once. The others
 * are sorted at the end, and become ghosts in array element order, each one once. */
#include "irregular/list.h"

#include <stdlib.h>
#include <string.h>

/* The words of a mention. A run's length, or a scatter's place in serial order, may follow. */
enum { MENTION_RECORD, MENTION_PLACE, MENTION_WIDTH };

enum { OUT_OF_BOUNDS = -1 };

static bool has_runs(const List *list)
{
    for (int64_t s = 0; s < list->streams.count; s++)
        if (list->streams.at[s].kind == HPFC_NOTE_RUNS)
            return true;
    return false;
}

void hpfc_rt_inspection_begin(List *list)
{
    list->in_place = hpfc_rt_list_can_lie_in_place(list);
    list->frame = hpfc_rt_list_frame(list, 0);
    list->mentions.width = MENTION_WIDTH + (has_runs(list) ? 1 : list->order_length);
    list->own_writes = (Interval){FAR, -FAR};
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

/* Whether the records after one that lies in place follow it there. */
static bool run_continues(const List *list, int64_t first, int64_t length)
{
    const Locator *locator = &list->slots;
    const Ruler *ruler = &locator->addressing.along[list->leading];
    return length == 1 ||
           (!locator->table && !ruler->slots.spread.cyclic && ruler->stride * ruler->pitch == 1 &&
            length - 1 <= locator->owned.along[list->leading].upper - first);
}

static bool find_in_place(List *list, const int64_t *subscripts, int64_t length, int64_t *slot)
{
    return list->in_place && locator_find(&list->slots, list->leading, subscripts, slot) &&
           run_continues(list, subscripts[0], length);
}

static void mention(List *list, int stream, const int64_t *subscripts, const int64_t *extras)
{
    int64_t *row = rows_add(&list->mentions);
    row[MENTION_RECORD] = record_number(list, subscripts);
    row[MENTION_PLACE] = (list->streams.at[stream].noted.count - 1) * list->streams.count + stream;
    for (int w = MENTION_WIDTH; w < list->mentions.width; w++)
        row[w] = extras[w - MENTION_WIDTH];
}

void hpfc_rt_inspection_note(List *list, int stream, const int64_t *numbers)
{
    Stream *noting = &list->streams.at[stream];
    int later = list->array->layout.rank - list->leading;
    int64_t length = noting->kind == HPFC_NOTE_RUNS ? numbers[later] : 1, slot = 0;
    int32_t *noted = VECTOR_ADD(noting->noted);
    for (int w = 0; w < list->order_length; w++)
        *VECTOR_ADD(noting->orders) = numbers[later + w];
    if (length <= 0)
        return;
    if (!find_in_place(list, numbers, length, &slot)) {
        mention(list, stream, numbers, list->order_length ? numbers + later : &length);
        return;
    }
    *noted = (int32_t)slot;
    if (noting->kind == HPFC_NOTE_WRITES)
        list->own_writes = (Interval){lesser(list->own_writes.lower, numbers[later - 1]),
                                      greater(list->own_writes.upper, numbers[later - 1])};
}

/* Makes the mention's records the last of the ghosts, and returns the number of its first. */
static int64_t add_ghosts(const List *list, const int64_t *mention, Rows *ghosts)
{
    bool has_length = list->mentions.width > MENTION_WIDTH && list->order_length == 0;
    int64_t first = mention[MENTION_RECORD];
    int64_t end = first + (has_length ? mention[MENTION_WIDTH] : 1);
    int64_t next = first;
    if (ghosts->count > 0)
        next = greater(first, rows_at(ghosts, ghosts->count - 1)[GHOST_RECORD] + 1);
    for (; next < end; next++)
        rows_add(ghosts)[GHOST_RECORD] = next;
    return ghosts->count - (next - first);
}

static Rows number_ghosts(List *list)
{
    Rows ghosts = {.width = GHOST_ORDER + list->order_length};
    hpfc_rt_rows_sort(&list->mentions);
    for (int64_t m = 0; m < list->mentions.count; m++) {
        const int64_t *mention = rows_at(&list->mentions, m);
        Stream *stream = &list->streams.at[mention[MENTION_PLACE] % list->streams.count];
        int64_t number = add_ghosts(list, mention, &ghosts), *ghost = rows_at(&ghosts, number);
        stream->noted.at[mention[MENTION_PLACE] / list->streams.count] =
            (int32_t)(list->frame.first_ghost + number);
        ghost[GHOST_IS_WRITTEN] |= stream->kind == HPFC_NOTE_WRITES;
        for (int w = 0; w < list->order_length; w++) /* the latest mention is the last */
            ghost[GHOST_ORDER + w] = mention[MENTION_WIDTH + w];
    }
    hpfc_rt_rows_free(&list->mentions);
    return ghosts;
}

static void keep_slots(Stream *stream)
{
    int64_t bytes = stream->noted.count * (int64_t)sizeof(int32_t);
    stream->slots = hpfc_rt_memory_take(bytes, false);
    if (bytes > 0)
        memcpy(stream->slots.data, stream->noted.at, (size_t)bytes);
    free(stream->noted.at);
    free(stream->orders.at);
    *stream = (Stream){.kind = stream->kind, .count = stream->noted.count, .slots = stream->slots};
}

void hpfc_rt_inspection_end(List *list)
{
    Rows ghosts = number_ghosts(list);
    list->ghost_count = ghosts.count;
    hpfc_rt_list_route(list, &ghosts);
    hpfc_rt_rows_free(&ghosts);
    for (int64_t s = 0; s < list->streams.count; s++)
        keep_slots(&list->streams.at[s]);
    hpfc_rt_list_address(list);
}
