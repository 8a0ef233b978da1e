/* Looks for an element whose value passes from one iteration to another. An array without one may
 * still need to be private, or copied. */
#include "explain/verdict/judge.h"

Touches arrays_touches(const Judge *judge, const Symbol *array)
{
    struct {
        const Expr *key;
        const Access *value;
    } *outer = NULL;
    if (judge->depth > 0)
        FOR_EACH (access, judge->setting->nest->accesses)
            if (access->array == array)
                hmput(outer, access->reference, access);
    Touches touches = {0};
    FOR_EACH (access, judge->nest->accesses) {
        if (access->array != array || !access->point->loop)
            continue;
        Twin twin = {access, hmget(outer, access->reference)};
        if (access->reads)
            arrput(touches.reads, twin);
        if (access->writes)
            arrput(touches.writes, twin);
    }
    return touches;
}

/* Each of the two nests has all real dependences, and may rule out others. */
static bool carries(const Judge *judge, Twin source, Twin sink)
{
    return poly_carries(judge->poly, source.own, sink.own, 0) &&
           (!source.outer || !sink.outer ||
            poly_carries(judge->setting->poly, source.outer, sink.outer, judge->depth));
}

static bool carries_value(const Judge *judge, Twin write, Twin read, ValueFlow *flow)
{
    return poly_carries_value(judge->poly, write.own, read.own, 0, flow) &&
           (!write.outer || !read.outer ||
            poly_carries_value(judge->setting->poly, write.outer, read.outer, judge->depth, NULL));
}

/* CAUSE_RECURRENCE if the elements that it touches are known. */
static Cause doubt_about(const Access *access)
{
    FOR_EACH (use, access->point->uses)
        if (use.designator == access->reference && use.call && use.call->kind == EXPR_CALL &&
            (access->reference->rank > 0 || usage_starts_sequence(&use)))
            return CAUSE_ARGUMENT;
    FOR_INDEX (d, access->array->dimensions)
        if (!nest_subscript_is_bounded(&access->subscripts[d]))
            return CAUSE_SUBSCRIPT;
    return CAUSE_RECURRENCE;
}

static Blocker blocker_between(const Access *source, const Access *sink)
{
    Cause causes[] = {doubt_about(source), doubt_about(sink)};
    int common = nest_common_depth(source->point->loop, sink->point->loop);
    return (Blocker){causes[causes[1] > causes[0]],
                     source->array,
                     {source->reference, source->point->stmt->at},
                     {sink->reference, sink->point->stmt->at},
                     .loop = nest_loop_at(source->point->loop, common - 1)};
}

static bool follows_the_loop(const Access *access)
{
    FOR_INDEX (d, access->array->dimensions)
        if (access->subscripts[d].lower.loops[0] || access->subscripts[d].upper.loops[0])
            return true;
    return false;
}

static Cause cause_of_flow(const Judge *judge, Touches touches, const Access *write,
                           const Access *read)
{
    if (follows_the_loop(write) || follows_the_loop(read))
        return CAUSE_RECURRENCE;
    bool is_first_read = touches.reads[0].own == read;
    return is_first_read && touches.writes[0].own->point->order < read->point->order &&
                   poly_depends(judge->poly, touches.writes[0].own, read, 1)
               ? CAUSE_SCRATCH
               : CAUSE_STATE;
}

/* Of the writes that reach a read, the nearest is the one whose value it gets. */
static bool find_flow(const Judge *judge, Touches touches, Twin read, Blocker *found)
{
    const Access *nearest = NULL;
    ValueFlow least = {0};
    for (int w = COUNT(touches.writes) - 1; w >= 0 && !(nearest && least.lags[0].least <= 1); w--) {
        ValueFlow flow;
        if (carries_value(judge, touches.writes[w], read, &flow) &&
            (!nearest || flow.lags[0].least < least.lags[0].least)) {
            nearest = touches.writes[w].own;
            least = flow;
        }
    }
    if (!nearest)
        return false;
    *found = blocker_between(nearest, read.own);
    if (!verdict_is_doubt(found->cause)) {
        found->cause = cause_of_flow(judge, touches, nearest, read.own);
        found->flow = least;
    }
    return true;
}

static bool find_pair(const Judge *judge, Twin *sources, Twin *sinks, Blocker *found)
{
    FOR_EACH (source, sources)
        FOR_EACH (sink, sinks)
            if (carries(judge, source, sink)) {
                *found = blocker_between(source.own, sink.own);
                return true;
            }
    return false;
}

static void judge_reuse(Judge *judge, Symbol *array, Touches touches)
{
    Blocker reuse;
    if (find_pair(judge, touches.writes, touches.writes, &reuse)) {
        reuse.is_output = true;
        if (verdict_is_doubt(reuse.cause) && !touches.reads)
            judge_block(judge, reuse);
        else
            arrput(judge->verdict.privates, array);
    } else if (find_pair(judge, touches.reads, touches.writes, &reuse)) {
        arrput(judge->verdict.copied, array);
    }
}

void arrays_judge(Judge *judge, Symbol *array)
{
    Touches touches = arrays_touches(judge, array);
    int64_t pairs = 0;
    Blocker blocker = {0};
    FOR_EACH (read, touches.reads) {
        Blocker next;
        if ((pairs += COUNT(touches.writes)) > MOST_PAIRS ||
            (blocker.variable && !verdict_is_doubt(blocker.cause)))
            break;
        if (find_flow(judge, touches, read, &next) &&
            (!blocker.variable || !verdict_is_doubt(next.cause)))
            blocker = next;
    }
    if (blocker.variable && scalars_accumulate(judge, array))
        return;
    if (blocker.variable)
        judge_block(judge, blocker);
    else if (pairs + (int64_t)COUNT(touches.writes) * COUNT(touches.writes) > MOST_PAIRS)
        judge_obstruct(judge, CAUSE_SIZE, judge->nest->root,
                       pool_format("it has too many references to %s to compare", array->name));
    else
        judge_reuse(judge, array, touches);
}
