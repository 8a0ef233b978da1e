/* Where a list's records lie. A store may grow, and the next array at a site may be stored in
 * another shape; each rank then translates its slots alone, without inspecting again. */
#include "irregular/list.h"

#include <string.h>

/* Stores that differ only in a halo this wide get the same slots, and so can share streams. */
enum { SPARE_RECORDS = 4 };

/* The other half of a slot's range is for halos and ghosts. */
#define MOST_OWN_RECORDS (INT32_MAX / 2)

static int64_t volume_from(int first, int rank, const Box *box)
{
    int64_t volume = 1;
    for (int d = first; d < rank; d++)
        volume *= interval_length(box->along[d]);
    return volume;
}

/* Whether the leading dimensions are whole here, and the store's own leading ones. */
static bool has_plain_records(const List *list, const Store *holder)
{
    const hpfc_array *array = list->array;
    for (int d = 0; d < list->leading; d++)
        if (d >= holder->rank || array->view.links[d].dimension != d ||
            array->view.links[d].stride != 1 || holder->shares[d].spread.positions > 1 ||
            holder->shares[d].spread.cyclic)
            return false;
    return true;
}

bool hpfc_rt_list_can_lie_in_place(const List *list)
{
    const Store *holder = locator_holder(list->array);
    Locator locator;
    hpfc_rt_locator_begin(&locator, list->array);
    bool is_private =
        list->mode == HPFC_LIST_READS ||
        (list_writes(list) && list->counts && !hpfc_rt_layout_has_copies(&list->array->layout));
    return is_private && !store_is_wrapped(holder) && holder->has_part && locator.owns_any &&
           holder->element_bytes > 0 && has_plain_records(list, holder) &&
           volume_from(list->leading, holder->rank, &holder->owned) <= MOST_OWN_RECORDS;
}

static void frame_in_place(const List *list, int64_t least_offset, Frame *frame)
{
    const Store *holder = locator_holder(list->array);
    for (int d = 0; d < list->leading; d++)
        frame->record.along[d] = interval_image(holder->kept.along[d], 1, -frame->view[d].offset);
    frame->record_bytes = holder->element_bytes * hpfc_rt_box_volume(list->leading, &frame->record);
    int64_t pitch = 1, first = 0, span = 1;
    for (int s = list->leading; s < holder->rank; s++) {
        Interval slots = holder->owned.along[s];
        if (frame->view[s].dimension == NO_DIMENSION)
            slots.lower = slots.upper =
                hpfc_rt_share_slot(&holder->shares[s], frame->view[s].span.lower);
        frame->pitches[s] = pitch;
        first += pitch * (slots.lower - holder->kept.along[s].lower);
        span += pitch * (slots.upper - slots.lower);
        pitch *= interval_length(holder->kept.along[s]);
    }
    frame->origin = first * frame->record_bytes;
    int64_t end = greater(pitch, ceiling_divide(least_offset, frame->record_bytes));
    frame->first_ghost = greater(end - first, span + SPARE_RECORDS);
}

Frame hpfc_rt_list_frame(const List *list, int64_t least_offset)
{
    const hpfc_array *array = list->array;
    const Store *holder = locator_holder(array);
    Frame frame = {0};
    memcpy(frame.view, array->view.links, (size_t)holder->rank * sizeof(Link));
    memcpy(frame.kept.along, holder->kept.along, (size_t)holder->rank * sizeof(Interval));
    memcpy(frame.record.along, array->layout.bounds.along,
           (size_t)list->leading * sizeof(Interval));
    frame.record_bytes = holder->element_bytes * list_record_length(list);
    if (list->in_place)
        frame_in_place(list, least_offset, &frame);
    if (frame.first_ghost + list->ghost_count > INT32_MAX)
        hpfc_rt_fail("a loop reaches too many elements of array '%s' on one rank", array->name);
    return frame;
}

static bool have_same_pitches(const Frame *a, const Frame *b)
{
    return memcmp(a->pitches, b->pitches, sizeof a->pitches) == 0;
}

bool hpfc_rt_frames_differ_in_slots(const Frame *a, const Frame *b)
{
    return a->first_ghost != b->first_ghost || !have_same_pitches(a, b);
}

static int32_t with_pitches(int64_t slot, const Frame *old, const Frame *frame)
{
    int64_t translated = 0;
    for (int s = HPFC_MAX_RANK - 1; s >= 0; s--)
        if (old->pitches[s] > 0) {
            translated += slot / old->pitches[s] * frame->pitches[s];
            slot %= old->pitches[s];
        }
    return (int32_t)translated;
}

static void translate_stream(Stream *stream, const Frame *old, const Frame *frame)
{
    int32_t *slots = stream_slots(stream);
    bool keeps_pitches = have_same_pitches(old, frame);
    for (int64_t p = 0; p < stream->count; p++) {
        if (slots[p] >= old->first_ghost)
            slots[p] += (int32_t)(frame->first_ghost - old->first_ghost);
        else if (!keeps_pitches)
            slots[p] = with_pitches(slots[p], old, frame);
    }
}

void hpfc_rt_list_reframe(List *list, const Frame *frame)
{
    if (hpfc_rt_frames_differ_in_slots(&list->frame, frame))
        for (int64_t s = 0; s < list->streams.count; s++)
            translate_stream(&list->streams.at[s], &list->frame, frame);
    if (memcmp(list->frame.view, frame->view, sizeof frame->view) != 0)
        list->fetched = 0;
    list->frame = *frame;
    list->is_filled = false;
    hpfc_rt_list_address(list);
}

/* The user's elements are numbered ghost by ghost, and addressed from the first ghost. */
static void address_ghosts(const List *list, End *end)
{
    const Box *bounds = &list->array->layout.bounds, *record = &list->frame.record;
    for (int64_t e = 0; e < end->count; e++) {
        int64_t rest = end_elements(end)[e], offset = 0, pitch = list->array->store->element_bytes;
        for (int d = 0; d < list->leading; d++) {
            int64_t extent = greater(interval_length(bounds->along[d]), 1);
            offset += pitch * (bounds->along[d].lower + rest % extent - record->along[d].lower);
            pitch *= interval_length(record->along[d]);
            rest /= extent;
        }
        end_offsets(end)[e] = offset + rest * pitch;
    }
}

static void address_owned(const List *list, End *end)
{
    Locator locator;
    hpfc_rt_locator_begin(&locator, list->array);
    int64_t subscripts[HPFC_MAX_RANK] = {0};
    for (int64_t e = 0; e < end->count; e++) {
        end_offsets(end)[e] = DROPPED;
        if (end_elements(end)[e] == DROPPED)
            continue;
        hpfc_rt_element_subscripts(&list->array->layout, end_elements(end)[e], subscripts);
        locator_find(&locator, 0, subscripts, &end_offsets(end)[e]);
    }
}

void hpfc_rt_list_address(List *list)
{
    address_ghosts(list, &list->fetches.user);
    address_ghosts(list, &list->stores.user);
    address_owned(list, &list->fetches.owner);
    address_owned(list, &list->stores.owner);
}
