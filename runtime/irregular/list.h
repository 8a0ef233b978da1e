/* One array as a kernel with a schedule sees it: see hpfc/schedule.h.
 *
 * Where it can, a list lies in place. Its slots then count records from the first that this rank
 * owns, and the *ghosts*, its copies of other ranks' records, follow in the annex of the store. In
 * any other list, every record is a ghost. */
#ifndef HPFC_RUNTIME_LIST_H
#define HPFC_RUNTIME_LIST_H

#include "hpfc/schedule.h"
#include "irregular/locator.h"
#include "irregular/route.h"

typedef struct Stream {
    bool writes, has_runs;
    int64_t count;
    Memory slots;
    const struct Stream *twin; /* an equal stream, whose slots serve both */

    /* While it is inspected: */
    Interval quick; /* a note of one of these subscripts needs only the slot `shift` further on */
    int64_t shift, room;
    VECTOR(int64_t) orders;  /* a scatter's places in serial order */
    VECTOR(int64_t) lengths; /* of runs, in a list that is written */
} Stream;

/* What slots and offsets depend on that is this rank's own business. It has no padding. */
typedef struct {
    int64_t origin; /* the offset of slot 0 in the store */
    int64_t record_bytes;
    int64_t first_ghost;
    int64_t pitches[HPFC_MAX_RANK]; /* in records, of the store's later dimensions */
    Box record;                     /* the bounds of a record in memory */
    Box kept;
    Link view[HPFC_MAX_RANK];
} Frame;

/* The bytes of each element that a list writes. */
typedef struct {
    int64_t offset, bytes;
} Field;

typedef struct {
    int mode, leading, stage, type, operation, order_length;
    VECTOR(Stream) streams;
    hpfc_array *array; /* this time */
    bool counts, in_place, runs_in_blocks;
    Field field;
    Frame frame;

    /* While it is inspected: */
    Locator slots; /* whose offsets are slots */
    Rows mentions; /* of records that are not in place */
    Interval own_writes;

    int64_t ghost_count;
    Route fetches, stores;
    Box written; /* by any rank */
    bool clashes;

    Memory ghosts;   /* unless it lies in place */
    int64_t fetched; /* the version of the store that the fetches last brought */
    bool is_filled;  /* the ghosts hold that */
} List;

static inline bool list_writes(const List *list)
{
    return list->mode > HPFC_LIST_SNAPSHOT;
}

static inline bool list_fetches(const List *list)
{
    return list->mode != HPFC_LIST_REDUCES && list->mode != HPFC_LIST_SCATTERS;
}

static inline bool list_has_runs(const List *list)
{
    for (int64_t s = 0; s < list->streams.count; s++)
        if (list->streams.at[s].has_runs)
            return true;
    return false;
}

static inline int32_t *stream_slots(const Stream *stream)
{
    return (int32_t *)(stream->twin ? stream->twin : stream)->slots.data;
}

/* The number of elements in a record. */
static inline int64_t list_record_length(const List *list)
{
    return hpfc_rt_box_volume(list->leading, &list->array->layout.bounds);
}

/* frame.c: slots and offsets. */

bool hpfc_rt_list_can_lie_in_place(const List *list);

/* The frame for the store as it is, with ghosts that start no earlier than this offset in it. */
Frame hpfc_rt_list_frame(const List *list, int64_t least_offset);

/* Whether streams have other slots in the two frames. */
bool hpfc_rt_frames_differ_in_slots(const Frame *a, const Frame *b);

/* Gives the list another frame. Streams whose slots change must have no twins. */
void hpfc_rt_list_reframe(List *list, const Frame *frame);

/* Works out the offsets of the routes' elements. */
void hpfc_rt_list_address(List *list);

/* inspect.c: from notes to streams and routes. */

/* Streams start with room for so many notes. */
void hpfc_rt_inspection_begin(List *list, int64_t expected);

/* The usual note, of a record of a block that this rank owns. False if it is not one. */
static inline bool stream_note_quickly(Stream *stream, const int64_t *numbers)
{
    if (numbers[0] < stream->quick.lower || numbers[0] > stream->quick.upper ||
        stream->count == stream->room ||
        (stream->has_runs && numbers[1] - 1 > stream->quick.upper - numbers[0]))
        return false;
    ((int32_t *)stream->slots.data)[stream->count++] = (int32_t)(numbers[0] + stream->shift);
    return true;
}

void hpfc_rt_inspection_note(List *list, Stream *stream, const int64_t *numbers);

/* Collective. */
void hpfc_rt_inspection_end(List *list);

/* claims.c. Collective: makes the routes for the ghosts, which are rows of the words below. */

enum { GHOST_RECORD, GHOST_IS_WRITTEN, GHOST_ORDER };

void hpfc_rt_list_route(List *list, const Rows *ghosts);

/* list.c: the data. */

/* The offset in the store at which the ghosts of a list that lies in place end. */
int64_t hpfc_rt_list_end(const List *list);

/* Collective: fetches or clears the ghosts. `keeps_ghosts` says that nothing else used the annex.
 */
void hpfc_rt_list_open(List *list, bool keeps_ghosts, hpfc_view *view);

/* Collective: what the kernel wrote goes to its owners. */
void hpfc_rt_list_close(List *list);

void hpfc_rt_list_free(List *list);

#endif
