/* Moves a list's data: ghosts are filled before the kernel, and written ones go home after it. */
#include "irregular/list.h"

#include "arithmetic.h"

#include <stdlib.h>

int64_t hpfc_rt_list_end(const List *list)
{
    const Frame *frame = &list->frame;
    return frame->origin + (frame->first_ghost + list->ghost_count) * frame->record_bytes;
}

static char *first_ghost(const List *list)
{
    if (!list->in_place || list->ghost_count == 0)
        return list->ghosts.data;
    return locator_holder(list->array)->data + list->frame.origin +
           list->frame.first_ghost * list->frame.record_bytes;
}

/* Nothing travels if no rank has written to the array since the last time. */
static void fetch(List *list, bool keeps_ghosts)
{
    const Store *store = list->array->store;
    if (list->fetched != store->version) {
        hpfc_rt_route_carry(&list->fetches.owner, locator_holder(list->array)->data,
                            &list->fetches.user, store->element_bytes);
        list->fetched = store->version;
        list->is_filled = false;
    }
    if (!list->is_filled || (list->in_place && !keeps_ghosts))
        hpfc_rt_end_store(&list->fetches.user, first_ghost(list), store->element_bytes);
    list->is_filled = !list_writes(list);
}

static void clear_ghosts(const List *list, int64_t bytes)
{
    int64_t element_bytes = list->array->store->element_bytes;
    bool is_whole = list->field.bytes == element_bytes;
    int64_t length = (is_whole ? bytes : list->field.bytes) / hpfc_rt_type_bytes(list->type);
    for (int64_t offset = list->field.offset; offset < bytes;
         offset += is_whole ? bytes : element_bytes)
        hpfc_rt_fill_identity(first_ghost(list) + offset, length, list->type, list->operation);
}

static bool image_of_writes(const List *list, Box *image)
{
    if (!list_writes(list) || hpfc_rt_box_volume(list->array->layout.rank, &list->written) == 0)
        return false;
    hpfc_rt_alignment_image(&list->array->view, &list->written, image);
    return true;
}

void hpfc_rt_list_open(List *list, bool keeps_ghosts, hpfc_view *view)
{
    Store *holder = locator_holder(list->array);
    int64_t bytes = list->ghost_count * list->frame.record_bytes;
    Box image;
    if (image_of_writes(list, &image))
        store_expect_write(list->array->store, &image);
    char *data = store_data(holder);
    if (!list->in_place && !list->ghosts.data)
        list->ghosts = hpfc_rt_memory_take(bytes + list->frame.record_bytes, true);
    if (list_fetches(list))
        fetch(list, keeps_ghosts);
    if (list->mode == HPFC_LIST_REDUCES && bytes > 0)
        clear_ghosts(list, bytes);
    view->base = list->in_place ? data + list->frame.origin : list->ghosts.data;
    for (int d = 0; d < list->leading; d++) {
        view->lower[d] = list->frame.record.along[d].lower;
        view->upper[d] = list->frame.record.along[d].upper;
    }
}

void hpfc_rt_list_close(List *list)
{
    Box image;
    if (!image_of_writes(list, &image))
        return;
    Route *route = &list->stores;
    Field field = list->field;
    char *owned = locator_holder(list->array)->data + field.offset;
    hpfc_rt_route_carry(&route->user,
                        list->ghost_count > 0 ? first_ghost(list) + field.offset : NULL,
                        &route->owner, field.bytes);
    if (list->mode == HPFC_LIST_REDUCES)
        hpfc_rt_end_combine(&route->owner, owned, field.bytes, list->type, list->operation);
    else
        hpfc_rt_end_store(&route->owner, owned, field.bytes);
    store_note_expected_write(list->array->store);
}

void hpfc_rt_list_free(List *list)
{
    for (int64_t s = 0; s < list->streams.count; s++)
        hpfc_rt_memory_give(&list->streams.at[s].slots);
    free(list->streams.at);
    hpfc_rt_route_free(&list->fetches);
    hpfc_rt_route_free(&list->stores);
    hpfc_rt_memory_give(&list->ghosts);
}
