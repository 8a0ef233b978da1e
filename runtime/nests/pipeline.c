/* Runs a recurrence as a pipeline. Each rank's box is cut into tiles along the chunk axis, and
 *
 *     flow(tile of p -> q) = writes(tile) ∩ reads(q)        for each p upstream of q
 *
 * is sent when the tile has run, and taken in by q before its own tile of the same chunk. Returns,
 * for which see sweep.h, are the same sets for each p downstream of q. */
#include "nests/survey.h"

#include "hpfc/job.h"

#include <math.h>

enum {
    /* Passing a tile on costs about as much as computing this many elements: fewer where a
     * recurrence along the chunks keeps the loop from being vectorized. */
    TILE_COST = 4096,
    TILE_COST_ON_NETWORK = 16384,
    SCALAR_TILE_COST = 1024,
    MOST_CHUNKS = 512,
    /* Chunks of the first dimension are runs in memory. Kernels want them long, as far as
     * CHUNKS_PER_STAGE allows. */
    SHORTEST_RUN = 16,
    LONG_RUN = 1024,
    CHUNKS_PER_STAGE = 4,
};

static bool has_direction(const hpfc_axis_description *axis)
{
    return axis->kind == HPFC_AXIS_BLOCK && axis->direction != 0;
}

static bool is_upstream(const Survey *survey, const Runner *earlier, const Runner *later)
{
    if (earlier == later || !earlier->runs || !later->runs ||
        !hpfc_rt_layout_supplies(&survey->crew, &earlier->seat, &later->seat))
        return false;
    for (int x = 0; x < survey->axis_count; x++) {
        int64_t ahead = later->seat.positions[x] - earlier->seat.positions[x];
        bool ascends = (survey->crew.spreads[x].stride > 0) == (survey->axes[x].direction > 0);
        if (has_direction(&survey->axes[x]) ? (ascends ? ahead < 0 : ahead > 0) : ahead != 0)
            return false;
    }
    return true;
}

void hpfc_rt_pipeline_subtract_flows(Survey *survey, int window, const Runner *runner)
{
    int rank = survey->windows.at[window].layout.rank;
    for (int64_t r = 0; r < survey->runners.count && survey->scratch.count > 0; r++) {
        const Runner *other = &survey->runners.at[r];
        if (is_upstream(survey, other, runner))
            FOR_TOUCHES (touch, survey, survey_report(survey, other->question, window), WRITES)
                hpfc_rt_boxes_subtract(rank, &survey->scratch, 0, &touch->box);
    }
}

/* Adds to the scratch list what one question's box writes and another's reads. */
static void list_flows(Survey *survey, int w, int64_t writer, int64_t reader)
{
    int rank = survey->windows.at[w].layout.rank;
    FOR_TOUCHES (written, survey, survey_report(survey, writer, w), WRITES) {
        FOR_TOUCHES (read, survey, survey_report(survey, reader, w), READS) {
            Box both;
            if (hpfc_rt_box_meet(rank, &written->box, &read->box, &both))
                hpfc_rt_boxes_unite(rank, &survey->scratch, &both);
        }
    }
}

bool hpfc_rt_pipeline_returns(const Survey *survey, int window, const Runner *owner,
                              const Runner *runner)
{
    return survey->plan->sweep && survey->windows.at[window].mode == HPFC_FLOWS &&
           is_upstream(survey, runner, owner);
}

static bool writes_for(Survey *survey, int64_t writer, int64_t reader)
{
    survey->scratch.count = 0;
    for (int w = 0; w < survey->windows.count; w++)
        if (survey->windows.at[w].mode == HPFC_FLOWS && survey->scratch.count == 0)
            list_flows(survey, w, writer, reader);
    return survey->scratch.count > 0;
}

/* Whether the writer's tiles pass anything on to the reader, in this run or for the next. */
static bool feeds(Survey *survey, const Runner *writer, const Runner *reader)
{
    return (is_upstream(survey, writer, reader) ||
            (survey->plan->sweep && is_upstream(survey, reader, writer))) &&
           writes_for(survey, writer->question, reader->question);
}

static int chunk_axis(const Survey *survey)
{
    for (int x = 0; x < survey->axis_count; x++)
        if (survey->axes[x].kind == HPFC_AXIS_CHUNK)
            return x;
    return NONE;
}

/* The most elements that values flow through on any one rank; -1 if the nest is no pipeline. */
static int64_t busiest_rank_work(const Survey *survey)
{
    int64_t most = -1;
    for (int64_t r = 0; r < survey->runners.count; r++) {
        int64_t work = 0;
        for (int w = 0; w < survey->windows.count; w++) {
            const Window *window = &survey->windows.at[w];
            const Report *report = survey_report(survey, survey->runners.at[r].question, w);
            if (window->mode != HPFC_FLOWS)
                continue;
            if (!report_is_empty(report))
                work += hpfc_rt_box_volume(window->layout.rank, &report->hull);
            most = greater(most, work);
        }
        if (most < 0)
            break;
    }
    return most;
}

/* Unless the chunk axis says otherwise, it is taken to be the first dimension if no other is. */
static bool chunks_cut_runs(const Survey *survey, int chunked)
{
    for (int x = 0; x < survey->axis_count; x++)
        if (x != chunked && survey->axes[x].dimension == 1)
            return false;
    return survey->axes[chunked].dimension <= 1;
}

/* With s stages to fill, c chunks take (c + s)(work / c + cost), which is least where
 * c * c = s * work / cost. */
static int64_t choose_chunks(const Survey *survey, int64_t stages, int64_t work)
{
    int chunked = chunk_axis(survey);
    if (chunked == NONE)
        return 1;
    int64_t length = interval_length(survey->crew.bounds.along[chunked]), most = length;
    double cost = hpfc_ranks() > RANKS_ON_ONE_NODE ? TILE_COST_ON_NETWORK : TILE_COST;
    if (chunks_cut_runs(survey, chunked)) {
        most = lesser(length / SHORTEST_RUN, greater(CHUNKS_PER_STAGE * stages, length / LONG_RUN));
        if (survey->axes[chunked].direction != 0)
            cost = SCALAR_TILE_COST;
    }
    int64_t best = llround(sqrt((double)stages * (double)work / cost));
    return clamp(best, 1, lesser(most, MOST_CHUNKS));
}

/* Narrows a box to a chunk, numbered in the order of running. */
static Box tile_box(const Survey *survey, Box box, int64_t chunk)
{
    int x = chunk_axis(survey);
    if (survey->chunks == 1)
        return box;
    if (survey->axes[x].direction < 0)
        chunk = survey->chunks - 1 - chunk;
    int64_t length = interval_length(box.along[x]), lower = box.along[x].lower;
    int64_t size = length / survey->chunks, longer = length % survey->chunks;
    box.along[x] = (Interval){lower + chunk * size + lesser(chunk, longer),
                              lower + (chunk + 1) * size + lesser(chunk + 1, longer) - 1};
    return box;
}

/* Whether each element that is written through the window is written by its only owner. */
static bool owners_write(const Survey *survey, int w)
{
    const Layout *layout = &survey->windows.at[w].layout;
    for (int d = 0; d < layout->rank; d++)
        if (layout->spreads[d].cyclic)
            return false;
    for (int rank = 0; rank < survey->runners.count; rank++) {
        Seat seat;
        hpfc_rt_layout_seat(layout, rank, &seat);
        int64_t question = survey->runners.at[rank].question;
        FOR_TOUCHES (touch, survey, survey_report(survey, question, w), WRITES)
            if (!hpfc_rt_layout_owns(layout, &seat, &touch->box))
                return false;
    }
    return !survey->windows.at[w].follows_any && !hpfc_rt_layout_has_copies(layout);
}

/* Like the plan's key, but without what is one rank's own business. 0 if there can be no returns.
 */
static uint64_t sweep_signature(const Survey *survey)
{
    const hpfc_site *site = survey->site;
    for (int w = 0; w < survey->windows.count; w++)
        if (survey->windows.at[w].mode == HPFC_FLOWS && !owners_write(survey, w))
            return 0;
    int64_t identities = 2 * site->arrays.count;
    uint64_t hash =
        hash_words((uintptr_t)site, site->key.at + identities, site->key.count - identities);
    for (int64_t a = 0; a < site->arrays.count; a++) {
        Description description;
        description.count = 0;
        hpfc_rt_layout_describe(&site->arrays.at[a]->layout, &site->arrays.at[a]->view,
                                &description);
        hash = hash_words(hash, description.words, (int64_t)description.count);
    }
    return hash | 1;
}

void hpfc_rt_pipeline_ask_tiles(Survey *survey)
{
    survey->plan->sweep = 0;
    int64_t stages = 0;
    int64_t busy_stages = 0;
    for (int a = 0; a < survey->crew.axis_count; a++) {
        int64_t x = survey->crew.grid[a].dimension;
        if (x != NO_DIMENSION && has_direction(&survey->axes[x])) {
            stages += survey->crew.spreads[x].positions - 1;
            busy_stages += interval_length(survey->workers.along[a]) - 1;
        }
    }
    int64_t work = stages > 0 ? busiest_rank_work(survey) : -1;
    if (work < 0)
        return;
    survey->chunks = choose_chunks(survey, busy_stages, work);
    if (survey->chunks > 1)
        survey->plan->sweep = sweep_signature(survey);
    for (int64_t r = 0; r < survey->runners.count; r++) {
        Runner *runner = &survey->runners.at[r];
        if (runner == survey->me ? !runner->runs : !feeds(survey, runner, survey->me))
            continue;
        runner->first_tile = survey->chunks == 1 ? runner->question : survey->questions.count;
        for (int64_t chunk = 0; survey->chunks > 1 && chunk < survey->chunks; chunk++) {
            Box tile = tile_box(survey, runner->box, chunk);
            hpfc_rt_survey_ask(survey, &tile);
        }
    }
}

/* A whole box may be said to write elements that none of its tiles is. The reader does not fetch
 * those, so they go with the first tile. */
static void list_leftovers(Survey *survey, int w, const Runner *writer, const Runner *reader)
{
    list_flows(survey, w, writer->question, reader->question);
    for (int64_t chunk = 0; chunk < survey->chunks; chunk++)
        FOR_TOUCHES (touch, survey, survey_report(survey, writer->first_tile + chunk, w), WRITES)
            hpfc_rt_boxes_subtract(survey->windows.at[w].layout.rank, &survey->scratch, 0,
                                   &touch->box);
}

static void plan_flows(Survey *survey, const Runner *writer, const Runner *reader)
{
    bool sends = writer == survey->me, returns = is_upstream(survey, reader, writer);
    for (int64_t chunk = 0; chunk < survey->chunks; chunk++) {
        Tile *tile = &survey->plan->tiles.at[chunk];
        Exchange *onward = sends ? &tile->after : &tile->before;
        Exchange *back = sends ? &tile->returning : &tile->returned;
        for (int w = 0; w < survey->windows.count; w++) {
            const Addressing *here = &survey->windows.at[w].in_window;
            if (survey->windows.at[w].mode != HPFC_FLOWS)
                continue;
            survey->scratch.count = 0;
            if (chunk == 0)
                list_leftovers(survey, w, writer, reader);
            list_flows(survey, w, writer->first_tile + chunk, reader->question);
            hpfc_rt_traffic_add(survey, returns ? back : onward,
                                sends ? reader->rank : writer->rank, w, survey->me, NULL,
                                sends ? here : NULL, sends ? NULL : here);
        }
    }
}

/* A tile needs the returns up to the last that has anything that it reads. */
static void count_returns_needed(Survey *survey, const Runner *writer)
{
    int64_t needed = 0;
    for (int64_t chunk = 0; chunk < survey->chunks; chunk++) {
        needed = greater(needed, chunk + 1);
        for (int64_t last = survey->chunks; last > needed; last--)
            if (writes_for(survey, writer->first_tile + last - 1, survey->me->first_tile + chunk))
                needed = last;
        Tile *tile = &survey->plan->tiles.at[chunk];
        tile->returns_needed = greater(tile->returns_needed, needed);
    }
}

void hpfc_rt_pipeline_plan(Survey *survey)
{
    Plan *plan = survey->plan;
    plan->tiles.count = 0;
    if (survey->chunks == 0 || !survey->me->runs)
        return;
    Box box = plan->boxes.at[0];
    VECTOR_RESIZE(plan->tiles, survey->chunks);
    VECTOR_RESIZE(plan->boxes, survey->chunks);
    for (int64_t chunk = 0; chunk < survey->chunks; chunk++) {
        plan->boxes.at[chunk] = tile_box(survey, box, chunk);
        /* Ordered messages go whole, so that no sender waits for its receiver. */
        Tile *tile = &plan->tiles.at[chunk];
        hpfc_rt_exchange_reset(&tile->before, TAG_PIPELINE, true);
        hpfc_rt_exchange_reset(&tile->after, TAG_PIPELINE, true);
        hpfc_rt_exchange_reset(&tile->returning, TAG_RETURN, true);
        hpfc_rt_exchange_reset(&tile->returned, TAG_RETURN, true);
        tile->returns_needed = 0;
    }
    for (int64_t r = 0; r < survey->runners.count; r++) {
        const Runner *other = &survey->runners.at[r];
        if (feeds(survey, other, survey->me)) {
            plan_flows(survey, other, survey->me);
            if (is_upstream(survey, survey->me, other))
                count_returns_needed(survey, other);
        }
        if (feeds(survey, survey->me, other))
            plan_flows(survey, survey->me, other);
    }
}
