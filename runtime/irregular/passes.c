/* Takes a nest through its passes: one for each stage of a stale schedule, and then the last. */
#include "irregular/schedule.h"

#include <string.h>

static bool is_ready(const List *list, int stage)
{
    return stage == LAST_PASS || list->stage < stage;
}

/* Arrays that lie alike and have the same subscripts get equal streams, as the values and the sums
 * of an edge loop do. One copy takes less memory traffic. */
static void join_twins(const hpfc_schedules *schedules)
{
    for (int64_t c = 0; c < schedules->outlets.count; c++) {
        Stream *stream = schedules->outlets.at[c].stream;
        for (int64_t earlier = 0; stream && stream->slots.data && earlier < c; earlier++) {
            const Stream *other = schedules->outlets.at[earlier].stream;
            if (other && other->slots.data && other->count == stream->count &&
                memcmp(other->slots.data, stream->slots.data,
                       (size_t)stream->count * sizeof(int32_t)) == 0) {
                hpfc_rt_memory_give(&stream->slots);
                stream->twin = other;
            }
        }
    }
}

static void part_twins(const hpfc_schedules *schedules)
{
    for (int64_t c = 0; c < schedules->outlets.count; c++) {
        Stream *stream = schedules->outlets.at[c].stream;
        if (!stream || !stream->twin)
            continue;
        stream->slots = hpfc_rt_memory_take(stream->count * (int64_t)sizeof(int32_t), false);
        memcpy(stream->slots.data, stream->twin->slots.data, (size_t)stream->slots.bytes);
        stream->twin = NULL;
    }
}

/* Lists on one store share its annex. */
static int64_t end_of_earlier_ghosts(const Schedule *schedule, const List *list, int stage)
{
    int64_t end = 0;
    for (const List *earlier = schedule->lists.at; earlier < list; earlier++)
        if (is_ready(earlier, stage) && earlier->in_place && earlier->ghost_count > 0 &&
            earlier->array->store == list->array->store)
            end = hpfc_rt_list_end(earlier);
    return end;
}

/* Returns whether any slots changed. */
static bool fit_to_stores(const hpfc_schedules *schedules, Schedule *schedule)
{
    bool changed = false;
    for (int64_t l = 0; l < schedule->lists.count; l++) {
        List *list = &schedule->lists.at[l];
        if (!is_ready(list, schedules->stage))
            continue;
        Frame frame =
            hpfc_rt_list_frame(list, end_of_earlier_ghosts(schedule, list, schedules->stage));
        if (hpfc_rt_frames_differ_in_slots(&frame, &list->frame)) {
            part_twins(schedules);
            changed = true;
        }
        if (memcmp(&frame, &list->frame, sizeof frame) != 0)
            hpfc_rt_list_reframe(list, &frame);
        if (list->in_place && list->ghost_count > 0)
            hpfc_rt_store_annex(locator_holder(list->array), hpfc_rt_list_end(list));
    }
    return changed;
}

static void open_outlets(const hpfc_schedules *schedules, Schedule *schedule, hpfc_view *views)
{
    static _Alignas(CACHE_LINE) char nothing[CACHE_LINE];
    for (int64_t c = 0; c < schedules->outlets.count; c++) {
        List *list = schedules->outlets.at[c].list;
        const Stream *stream = schedules->outlets.at[c].stream;
        views[c] = (hpfc_view){.base = nothing};
        if (!is_ready(list, schedules->stage))
            continue;
        if (stream)
            views[c].base = stream_slots(stream);
        else
            hpfc_rt_list_open(list, locator_holder(list->array)->annex_user == schedule->serial,
                              &views[c]);
    }
    for (int64_t l = 0; l < schedule->lists.count; l++) {
        const List *list = &schedule->lists.at[l];
        if (is_ready(list, schedules->stage) && list->in_place && list->ghost_count > 0)
            locator_holder(list->array)->annex_user = schedule->serial;
    }
}

/* Most streams have a note for each iteration of this rank. */
static int64_t expected_notes(const Plan *plan)
{
    enum { MOST_EXPECTED = 1 << 26 };
    if (plan->boxes.count == 0 || plan->axis_count != 1)
        return 0;
    int64_t iterations = interval_length(plan->boxes.at[0].along[0]);
    return iterations <= MOST_EXPECTED ? iterations : 0;
}

/* Begins the inspection of the lists of the next stage, if there are any. */
static int next_stage(const hpfc_schedules *schedules, Schedule *schedule)
{
    int stage = schedules->stage == BEFORE_PASSES ? 1 : schedules->stage + 1, next = LAST_PASS;
    for (int64_t l = 0; l < schedule->lists.count && schedules->is_stale; l++)
        if (schedule->lists.at[l].stage == stage) {
            hpfc_rt_inspection_begin(&schedule->lists.at[l], expected_notes(schedules->site->plan));
            next = stage;
        }
    return next;
}

static void end_pass(hpfc_schedules *schedules, Schedule *schedule)
{
    schedules->clashed = false;
    for (int64_t l = 0; l < schedule->lists.count; l++) {
        List *list = &schedule->lists.at[l];
        if (schedules->stage == LAST_PASS)
            hpfc_rt_list_close(list);
        else if (list->stage == schedules->stage)
            hpfc_rt_inspection_end(list);
        schedules->clashed |= list->clashes;
    }
}

bool hpfc_pass(hpfc_schedules *schedules, hpfc_view *views, int *stage)
{
    hpfc_site *site = schedules->site;
    hpfc_rt_profile_place(site->place);
    Schedule *schedule = schedules->stage == BEFORE_PASSES ? hpfc_rt_schedule_confirm(schedules)
                                                           : schedules->kept[0];
    end_pass(schedules, schedule);
    bool was_last = schedules->stage == LAST_PASS;
    *stage = schedules->stage = was_last ? LAST_PASS : next_stage(schedules, schedule);
    site->rehearses = *stage != LAST_PASS;
    if (was_last || (*stage == LAST_PASS && schedules->clashed)) {
        hpfc_rt_profile_place(NULL);
        return false;
    }
    bool has_new_slots = fit_to_stores(schedules, schedule) || schedules->is_stale;
    if (has_new_slots && *stage == LAST_PASS)
        join_twins(schedules);
    open_outlets(schedules, schedule, views);
    return true;
}

void hpfc_note(hpfc_schedules *schedules, int stream, const int64_t *numbers)
{
    Outlet outlet = schedules->outlets.at[stream - 1];
    if (!stream_note_quickly(outlet.stream, numbers))
        hpfc_rt_inspection_note(outlet.list, outlet.stream, numbers);
}

bool hpfc_clashed(const hpfc_schedules *schedules)
{
    return schedules->clashed;
}
