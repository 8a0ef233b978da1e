/* Plans pieces. Regular runs fold into spans, and dimensions that continue one another
 * into one level, so a plan stays small and a contiguous piece is one memcpy. */
#include "arrays/piece.h"

#include <string.h>

/* Shorter periods are taken several at a time, so that copying spends its time within spans. */
enum { SHORTEST_PERIOD = 1024 };

void hpfc_rt_addressing_dense(Addressing *addressing, int rank, const Box *box,
                              int64_t element_bytes)
{
    int64_t pitch = element_bytes;
    addressing->start = 0;
    for (int d = 0; d < rank; d++) {
        ruler_make_plain(&addressing->along[d], pitch);
        addressing->start -= pitch * box->along[d].lower;
        pitch *= interval_length(box->along[d]);
    }
}

/* Makes `last` take in `next`, a single run, if that is one more of its repeats. */
static bool span_repeats(Span *last, const Span *next)
{
    if (last->count != next->count)
        return false;
    int64_t jump[2];
    for (int side = FROM; side <= TO; side++) {
        int64_t distance = next->start[side] - last->start[side];
        jump[side] = last->repeats == 1 ? distance : last->jump[side];
        if (distance != jump[side] * last->repeats || last->step[side] != next->step[side])
            return false;
    }
    memcpy(last->jump, jump, sizeof jump);
    last->repeats++;
    return true;
}

/* Turns repeats that follow on from one another into one run. */
static void span_flatten(Span *span)
{
    if (span->count == 1)
        memcpy(span->step, span->jump, sizeof span->step);
    else if (span->jump[FROM] != span->count * span->step[FROM] ||
             span->jump[TO] != span->count * span->step[TO])
        return;
    span->count *= span->repeats;
    span->repeats = 1;
}

/* Makes one run of two, if `next` goes on where `last` ends. */
static bool span_extends(Span *last, const Span *next)
{
    if (last->repeats > 1 || next->repeats > 1)
        return false;
    int64_t step[2];
    for (int side = FROM; side <= TO; side++) {
        int64_t distance = next->start[side] - last->start[side];
        step[side] = last->count > 1 ? last->step[side] : distance;
        if (distance != last->count * step[side] ||
            (next->count > 1 && next->step[side] != step[side]))
            return false;
    }
    memcpy(last->step, step, sizeof step);
    last->count += next->count;
    return true;
}

/* Joins what it can of the level whose spans are the last of `spans`. */
static void level_compact(Level *level, Spans *spans)
{
    Span *first = &spans->at[level->first_span];
    int64_t kept = 0;
    for (Span *span = first; span < first + level->span_count; span++) {
        if (span->repeats > 1)
            span_flatten(span);
        if (kept == 0 || !span_extends(&first[kept - 1], span))
            first[kept++] = *span;
    }
    level->span_count = kept;
    spans->count = level->first_span + kept;
}

typedef struct {
    Spans *spans;
    Level level;
    const Ruler *rulers[2]; /* null for a message */
    int64_t packed_pitch;
} LevelPlan;

static void level_add_run(LevelPlan *plan, Run run)
{
    Span span = {.count = run.count, .repeats = 1};
    for (int side = FROM; side <= TO; side++) {
        const Ruler *ruler = plan->rulers[side];
        span.start[side] =
            ruler ? ruler_bytes(ruler, run.first) : plan->level.indices * plan->packed_pitch;
        if (run.count > 1)
            span.step[side] = ruler ? ruler_bytes(ruler, run.first + run.step) - span.start[side]
                                    : plan->packed_pitch;
    }
    plan->level.indices += run.count;
    if (plan->level.span_count == 0 || !span_repeats(VECTOR_LAST(*plan->spans), &span)) {
        *VECTOR_ADD(*plan->spans) = span;
        plan->level.span_count++;
    }
}

/* Adds the indices of `run` that the selection's shares from number `which` on have. */
static void level_select(LevelPlan *plan, const Selection *selection, int d, int which, Run run)
{
    if (which == 2) {
        if (run.count > 0)
            level_add_run(plan, run);
        return;
    }
    const Share *shares = selection->shares[which];
    if (!shares || shares[d].spread.positions == 1) {
        level_select(plan, selection, d, which + 1, run);
        return;
    }
    for (Run part; hpfc_rt_share_next(&shares[d], &run, &part);)
        level_select(plan, selection, d, which + 1, part);
}

static Span *single_run(const Level *level, const Spans *spans)
{
    Span *span = &spans->at[level->first_span];
    return level->span_count == 1 && span->count == level->indices ? span : NULL;
}

/* The least multiple of `period` after which a spread repeats as well, or FAR if that is vast. */
static int64_t joint_period(int64_t period, const Spread *spread, int64_t stride)
{
    int64_t own = hpfc_rt_spread_period(spread, stride);
    int64_t factor = own / hpfc_rt_common_divisor(period, own);
    return period > FAR / factor ? FAR : period * factor;
}

/* Narrows `all` to the block shares, and finds after how many indices the cyclic ones repeat. */
static int64_t level_period(const LevelPlan *plan, const Selection *selection, int d, Interval *all)
{
    int64_t period = 1;
    for (int side = FROM; side <= TO; side++) {
        const Ruler *ruler = plan->rulers[side];
        if (ruler)
            period = joint_period(period, &ruler->slots.spread, ruler->stride);
        if (selection->shares[side]) {
            *all = hpfc_rt_share_hull(&selection->shares[side][d], *all);
            period = joint_period(period, &selection->shares[side][d].spread, 1);
        }
    }
    return period == 1 ? FAR : period * ceiling_divide(SHORTEST_PERIOD, period);
}

/* Makes a level that holds the indices of one period stand for all those of `all`. */
static void level_repeat(LevelPlan *plan, const Selection *selection, int d, Run all,
                         int64_t period)
{
    Level *level = &plan->level;
    LevelPlan rest = *plan;
    rest.level = (Level){0};
    level_select(&rest, selection, d, 0, (Run){all.first, all.count % period, 1});
    plan->spans->count -= rest.level.span_count;
    level->indices = all.count / period * level->cycle + rest.level.indices;

    Span *span = &plan->spans->at[level->first_span];
    bool goes_on = level->span_count == 1 && span->repeats == 1;
    for (int side = FROM; side <= TO; side++) {
        const Ruler *ruler = plan->rulers[side];
        level->jump[side] =
            ruler ? ruler_bytes(ruler, all.first + period) - ruler_bytes(ruler, all.first)
                  : level->cycle * plan->packed_pitch;
        goes_on = goes_on && level->jump[side] == span->count * span->step[side];
    }
    if (goes_on)
        span->count = level->cycle = level->indices;
}

/* Two cyclic shares can meet in millions of short runs, so only one period of them is planned. */
static void level_plan(LevelPlan *plan, const Selection *selection, int d)
{
    Interval indices = selection->box->along[d];
    int64_t period = interval_length(indices) > SHORTEST_PERIOD
                         ? level_period(plan, selection, d, &indices)
                         : SHORTEST_PERIOD;
    Run all = run_over(indices);
    level_select(plan, selection, d, 0, (Run){all.first, lesser(all.count, period), 1});
    level_compact(&plan->level, plan->spans);
    plan->level.cycle = plan->level.indices;
    if (all.count > period && plan->level.cycle > 0)
        level_repeat(plan, selection, d, all, period);
}

/* Absorbs a new level that has one index, or that repeats the single run of the last level. */
static bool piece_absorbs(Piece *piece, const Level *level, const Spans *spans)
{
    const Span *outer = single_run(level, spans);
    if (!outer)
        return false;
    if (outer->count > 1) {
        if (piece->level_count == 0)
            return false;
        Level *last = &piece->levels[piece->level_count - 1];
        Span *inner = single_run(last, spans);
        if (!inner)
            return false;
        inner->repeats = outer->count;
        memcpy(inner->jump, outer->step, sizeof inner->jump);
        span_flatten(inner);
        last->indices = last->cycle = last->indices * outer->count;
    }
    piece->start[FROM] += outer->start[FROM];
    piece->start[TO] += outer->start[TO];
    return true;
}

static Strips find_strips(const Piece *piece, const Spans *spans)
{
    int64_t bytes = piece->element_bytes;
    Strips strips = {1, bytes, {piece->start[FROM], piece->start[TO]}, {0, 0}};
    if (piece->level_count == 0)
        return strips;
    const Level *level = &piece->levels[0];
    const Span *span = &spans->at[level->first_span];
    bool is_contiguous = span->step[FROM] == bytes && span->step[TO] == bytes;
    if (piece->level_count > 1 || level->span_count > 1 || level->cycle < level->indices ||
        (span->repeats > 1 && !is_contiguous))
        return (Strips){0};
    strips.count = is_contiguous ? span->repeats : span->count;
    strips.bytes *= is_contiguous ? span->count : 1;
    for (int side = FROM; side <= TO; side++) {
        strips.start[side] += span->start[side];
        strips.jump[side] = is_contiguous ? span->jump[side] : span->step[side];
    }
    return strips;
}

bool hpfc_rt_piece_plan(Piece *piece, Spans *spans, const Selection *selection,
                        const Addressing *from, const Addressing *to)
{
    const Addressing *places[] = {from, to};
    int64_t spans_before = spans->count;
    piece->level_count = 0;
    piece->element_bytes = selection->element_bytes;
    piece->elements = 1;
    for (int side = FROM; side <= TO; side++) {
        piece->ports[side] = places[side] ? places[side]->port : 0;
        piece->start[side] = places[side] ? places[side]->start : 0;
    }
    for (int d = 0; d < selection->rank; d++) {
        LevelPlan plan = {spans,
                          {.first_span = spans->count, .elements = piece->elements},
                          {from ? &from->along[d] : NULL, to ? &to->along[d] : NULL},
                          piece->elements * piece->element_bytes};
        level_plan(&plan, selection, d);
        if (plan.level.indices == 0) {
            spans->count = spans_before;
            return false;
        }
        piece->elements *= plan.level.indices;
        if (piece_absorbs(piece, &plan.level, spans))
            spans->count--;
        else
            piece->levels[piece->level_count++] = plan.level;
    }
    piece->strips = find_strips(piece, spans);
    return piece->element_bytes > 0;
}

bool hpfc_rt_piece_extent(const Piece *piece, const Spans *spans, int side, Interval *offsets)
{
    *offsets = (Interval){piece->start[side], piece->start[side]};
    for (const Level *level = piece->levels; level < piece->levels + piece->level_count; level++) {
        Interval all = {FAR, -FAR};
        for (int64_t s = 0; s < level->span_count; s++) {
            const Span *span = &spans->at[level->first_span + s];
            Interval run =
                interval_image((Interval){0, span->count - 1}, span->step[side], span->start[side]);
            Interval jumps = interval_image((Interval){0, span->repeats - 1}, span->jump[side], 0);
            all = (Interval){lesser(all.lower, run.lower + jumps.lower),
                             greater(all.upper, run.upper + jumps.upper)};
        }
        if (level->cycle < level->indices)
            return false;
        *offsets = (Interval){offsets->lower + all.lower, offsets->upper + all.upper};
    }
    return true;
}

bool hpfc_rt_piece_as_run(const Piece *piece, const Spans *spans, Span *run)
{
    int64_t bytes = piece->element_bytes;
    *run = (Span){.count = 1, .repeats = 1, .step = {bytes, bytes}};
    if (piece->level_count > 0) {
        const Span *only = single_run(&piece->levels[0], spans);
        if (piece->level_count > 1 || !only)
            return false;
        *run = *only;
    }
    run->start[FROM] += piece->start[FROM];
    run->start[TO] += piece->start[TO];
    return true;
}
