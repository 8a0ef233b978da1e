/* Finds the schedule that still holds. Its key is made of what all ranks know alike: layouts,
 * parameters, and the versions of the index arrays. So a hit takes no message, unless ordinary
 * arrays have to be compared. */
#include "collective.h"
#include "hpfc/job.h"
#include "irregular/deal.h"
#include "irregular/schedule.h"
#include "tasks/states.h"

#include <stdlib.h>
#include <string.h>

static void add_words(Words *words, const void *data, int64_t count)
{
    VECTOR_RESIZE(*words, words->count + count);
    if (count > 0)
        memcpy(words->at + words->count - count, data, (size_t)count * sizeof(int64_t));
}

void hpfc_schedule(hpfc_schedules **schedules)
{
    hpfc_rt_state_choose(schedules);
    if (!*schedules)
        *schedules = hpfc_rt_zeroed(sizeof **schedules);
    hpfc_schedules *own = *schedules;
    own->announced.count = own->descriptions.count = own->outlets.count = own->watch_count = 0;
    own->stage = BEFORE_PASSES;
}

/* Any element may be named, so all need room before the nest is planned. */
static void reserve_all(hpfc_array *array)
{
    Box all;
    if (hpfc_size(array, 0) == 0)
        return;
    hpfc_rt_alignment_image(&array->view, &array->layout.bounds, &all);
    array->store->is_listed = true;
    store_reserve(array->store, &all);
}

void hpfc_list(hpfc_schedules *schedules, hpfc_array *array,
               const hpfc_list_description *description)
{
    array = array ? array : hpfc_rt_no_array();
    reserve_all(array);
    *VECTOR_ADD(schedules->announced) =
        (Announcement){array, {0, array->store->element_bytes}, schedules->descriptions.count};
    add_words(&schedules->descriptions, description,
              (int64_t)(sizeof *description / sizeof(int64_t)) + description->stream_count);
}

void hpfc_list_field(hpfc_schedules *schedules, const void *element, const void *field,
                     int64_t bytes)
{
    VECTOR_LAST(schedules->announced)->field =
        (Field){(const char *)field - (const char *)element, bytes};
}

/* An array lies by its table only if everything in the nest can address it so. */
static bool suits_table(const hpfc_schedules *schedules, const Store *store)
{
    for (int64_t a = 0; a < schedules->site->arrays.count; a++)
        if (schedules->site->arrays.at[a]->store == store)
            return false;
    for (int64_t l = 0; l < schedules->announced.count; l++) {
        const hpfc_array *array = schedules->announced.at[l].array;
        if (array->store == store && array->view.links[store->table_dimension].dimension <
                                         schedules_description(schedules, l)->leading)
            return false;
    }
    return true;
}

static void key_layout(Words *key, const Layout *layout, const Alignment *view)
{
    Description description;
    description.count = 0;
    hpfc_rt_layout_describe(layout, view, &description);
    add_words(key, description.words, (int64_t)description.count);
}

/* Columns of one matrix, taken in turn, share a schedule. */
static void key_list(hpfc_schedules *schedules, const hpfc_array *array)
{
    Store *store = array->store;
    if (store->table && suits_table(schedules, store))
        hpfc_rt_store_deal(store);
    else
        store_undeal(store);
    Alignment view = array->view;
    for (int s = 0; s < view.target_rank; s++)
        view.links[s].span = NO_INTERVAL;
    key_layout(&schedules->key, &array->layout, &view);
    key_layout(&schedules->key, &store->layout, &(Alignment){0});
    int64_t traits[] = {store->element_bytes, store_is_wrapped(store),
                        store->dealt ? store->table->serial : 0};
    add_words(&schedules->key, traits, sizeof traits / sizeof *traits);
}

static void empty_schedule(Schedule *schedule)
{
    for (int64_t l = 0; l < schedule->lists.count; l++)
        hpfc_rt_list_free(&schedule->lists.at[l]);
    schedule->lists.count = 0;
}

static void free_schedule(Schedule *schedule)
{
    empty_schedule(schedule);
    for (int64_t w = 0; w < schedule->watches.count; w++)
        hpfc_rt_memory_give(&schedule->watches.at[w].copy);
    free(schedule->watches.at);
    free(schedule->lists.at);
    free(schedule->versions.at);
    free(schedule->key.at);
    free(schedule);
}

static bool version_exists(int64_t version)
{
    const hpfc_array *array = hpfc_rt_arrays();
    while (array && !(array->store && array->store->version == version))
        array = array->older;
    return array;
}

static int64_t bytes_of(const Schedule *schedule)
{
    enum { PER_MOVED_ELEMENT = 48 };
    int64_t bytes = 0;
    for (int64_t l = 0; l < schedule->lists.count; l++) {
        const List *list = &schedule->lists.at[l];
        bytes += PER_MOVED_ELEMENT * (list->fetches.user.count + list->stores.user.count);
        for (int64_t s = 0; s < list->streams.count; s++)
            bytes += list->streams.at[s].count * (int64_t)sizeof(int32_t);
    }
    return bytes;
}

/* The bytes of the job's arrays. */
static double bytes_of_arrays(void)
{
    double bytes = 0;
    for (const hpfc_array *array = hpfc_rt_arrays(); array; array = array->older)
        if (array->store && !array->borrows)
            bytes += (double)hpfc_size(array, 0) * (double)array->store->element_bytes;
    return bytes;
}

/* Collective. Schedules for other parameters or index arrays may recur, as those for the colours or
 * the levels of a mesh do. They are kept while they are smaller than the program's arrays. */
static void make_room(hpfc_schedules *schedules)
{
    enum { ALWAYS_AFFORDABLE = 1 << 20 };
    int64_t bytes[KEPT_SCHEDULES], spare[KEPT_SCHEDULES];
    int count = schedules->kept_count;
    for (int k = 0; k < count; k++)
        bytes[k] = bytes_of(schedules->kept[k]);
    if (count > 0)
        hpfc_rt_sum_all(bytes, spare, count);
    double room = ALWAYS_AFFORDABLE + bytes_of_arrays();
    schedules->kept_count = 0;
    for (int k = 0; k < count; k++) {
        Schedule *schedule = schedules->kept[k];
        bool is_kept = schedules->kept_count < KEPT_SCHEDULES - 1 && (double)bytes[k] <= room;
        for (int64_t v = 0; v < schedule->versions.count; v++)
            is_kept = is_kept && version_exists(schedule->versions.at[v]);
        room -= is_kept ? (double)bytes[k] : 0;
        if (is_kept)
            schedules->kept[schedules->kept_count++] = schedule;
        else
            free_schedule(schedule);
    }
}

static int find_or_add(hpfc_schedules *schedules, hpfc_array *const *arrays, int array_count)
{
    const Words *key = &schedules->key;
    schedules->is_stale = false;
    for (int k = 0; k < schedules->kept_count; k++) {
        const Words *known = &schedules->kept[k]->key;
        if (known->count == key->count &&
            memcmp(known->at, key->at, (size_t)key->count * sizeof *key->at) == 0)
            return k;
    }
    Schedule *added = hpfc_rt_zeroed(sizeof *added);
    add_words(&added->key, key->at, key->count);
    for (int a = 0; a < array_count; a++)
        if (arrays[a])
            *VECTOR_ADD(added->versions) = arrays[a]->store->version;
    make_room(schedules);
    schedules->is_stale = true;
    schedules->kept[schedules->kept_count] = added;
    return schedules->kept_count++;
}

void hpfc_choose(hpfc_schedules *schedules, hpfc_site *nest, hpfc_array *const *arrays,
                 int array_count, const int64_t *parameters, int parameter_count)
{
    Words *key = &schedules->key;
    schedules->site = nest;
    key->count = 0;
    add_words(key, parameters, parameter_count);
    key_layout(key, &nest->arrays.at[0]->layout, &(Alignment){0});
    for (int64_t l = 0; l < schedules->announced.count; l++)
        key_list(schedules, schedules->announced.at[l].array);
    for (int a = 0; a < array_count; a++) {
        const hpfc_array *array = arrays[a] ? arrays[a] : hpfc_rt_no_array();
        key_layout(key, &array->layout, &array->view);
        *VECTOR_ADD(*key) = array->store->version;
    }
    int k = find_or_add(schedules, arrays, array_count);
    Schedule *chosen = schedules->kept[k];
    for (; k > 0; k--)
        schedules->kept[k] = schedules->kept[k - 1];
    schedules->kept[0] = chosen;
}

void hpfc_watch(hpfc_schedules *schedules, const void *data, int64_t bytes)
{
    Schedule *schedule = schedules->kept[0];
    if (schedules->watch_count == schedule->watches.count)
        *VECTOR_ADD(schedule->watches) = (Watch){.whole_bytes = -1};
    Watch *watch = &schedule->watches.at[schedules->watch_count++];
    int64_t share = ceiling_divide(bytes, hpfc_ranks()), first = lesser(hpfc_rank() * share, bytes);
    size_t length = (size_t)lesser(share, bytes - first);
    const char *own = (const char *)data + first;
    if (watch->whole_bytes == bytes && (length == 0 || memcmp(watch->copy.data, own, length) == 0))
        return;
    hpfc_rt_memory_give(&watch->copy);
    *watch = (Watch){bytes, hpfc_rt_memory_take((int64_t)length, false)};
    if (length > 0)
        memcpy(watch->copy.data, own, length);
    schedules->is_stale = true;
}

void hpfc_distrust(hpfc_schedules *schedules)
{
    schedules->is_stale = true;
}

static List list_of(const hpfc_list_description *description, int rank, bool counts)
{
    List list = {.mode = (int)description->mode,
                 .leading = (int)lesser(description->leading, rank - 1),
                 .stage = (int)description->stage,
                 .type = (int)description->type,
                 .operation = (int)description->operation,
                 .order_length = (int)description->order_length,
                 .runs_in_blocks = description->runs_in_blocks,
                 .counts = counts};
    for (int64_t s = 0; s < description->stream_count; s++)
        *VECTOR_ADD(list.streams) =
            (Stream){.writes = description->stream_kinds[s] & HPFC_NOTE_WRITES,
                     .has_runs = description->stream_kinds[s] & HPFC_NOTE_RUNS};
    return list;
}

Schedule *hpfc_rt_schedule_confirm(hpfc_schedules *schedules)
{
    static int64_t serials;
    Schedule *schedule = schedules->kept[0];
    if (schedules->watch_count > 0)
        schedules->is_stale = hpfc_rt_holds_anywhere(schedules->is_stale);
    if (schedules->is_stale) {
        empty_schedule(schedule);
        schedule->serial = ++serials;
    }
    for (int64_t l = 0; l < schedules->announced.count; l++) {
        hpfc_array *array = schedules->announced.at[l].array;
        if (schedules->is_stale)
            *VECTOR_ADD(schedule->lists) =
                list_of(schedules_description(schedules, l), array->layout.rank,
                        hpfc_counts(schedules->site));
        schedule->lists.at[l].array = array;
        schedule->lists.at[l].field = schedules->announced.at[l].field;
    }
    for (List *list = schedule->lists.at; list < schedule->lists.at + schedule->lists.count; list++)
        for (int64_t s = -1; s < list->streams.count; s++)
            *VECTOR_ADD(schedules->outlets) = (Outlet){list, s < 0 ? NULL : &list->streams.at[s]};
    return schedule;
}
