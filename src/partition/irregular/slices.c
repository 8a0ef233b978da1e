/* Finds the statements that a stream's subscripts depend on, which are all that the inspector runs.
 * They may change only what is private to the nest, and may read only what the nest has not changed
 * yet. A stream whose subscripts come through other streams is noted in a later stage than those.
 */
#include "ir/walk.h"
#include "partition/irregular/steps.h"

enum { UNSTAGED = 0, BEING_STAGED = -1 };

typedef struct {
    Inspection *inspection;
    bool *is_needed; /* by place */
    const Stream **streams;
    bool fails;
} Slicer;

static bool find_stage(Inspection *inspection, Stream *stream);
static void need_place(Slicer *slicer, const Place *place);

/* Whether the inspector may set a variable, and leave the real work none the worse. */
static bool is_private(const Inspection *inspection, Symbol *variable)
{
    const Partition *partition = inspection->partition;
    if (variable->dimensions)
        return CONTAINS(partition->scratch, variable) && !(variable->attributes & ATTR_TEMPORARY);
    FOR_EACH (election, partition->elections)
        if (election.best && CONTAINS(election.variables, variable))
            return false;
    return !flow_needed_at_start(inspection->trial->flow, variable);
}

static void need_writers_within(Slicer *slicer, const Place *place, const Symbol *variable)
{
    for (int p = place->first; p < place->end; p++)
        if (usage_writes(slicer->inspection->places[p]->point->uses, variable))
            need_place(slicer, slicer->inspection->places[p]);
}

static bool carries(const Slicer *slicer, const Stmt *loop, Symbol *variable)
{
    return stmt_is_loop(loop) &&
           (variable->dimensions ||
            flow_needed_across(slicer->inspection->trial->flow, loop, variable));
}

static bool sets(const Stmt *stmt, StmtKind kind, const Symbol *variable)
{
    return stmt->kind == kind && stmt->target->kind == EXPR_SYMBOL &&
           stmt->target->symbol == variable;
}

/* Those whose value of a private variable may reach the place. */
static void need_writers(Slicer *slicer, const Place *place, Symbol *variable)
{
    if (place->point->stmt->kind == STMT_WHILE)
        need_writers_within(slicer, place, variable);
    for (; place; place = place->parent) {
        for (const Place *earlier = place->previous; earlier; earlier = earlier->previous) {
            need_writers_within(slicer, earlier, variable);
            if (sets(earlier->point->stmt, STMT_ASSIGN, variable))
                return;
        }
        if (place->parent && sets(place->parent->point->stmt, STMT_DO, variable))
            return;
        if (place->parent && carries(slicer, place->parent->point->stmt, variable))
            need_writers_within(slicer, place->parent, variable);
    }
}

static const Access *access_of(const Nest *nest, const Use *use)
{
    FOR_EACH (access, nest->accesses)
        if (access->array == use->variable) {
            const Expr *part = use->designator;
            while (part != access->reference && part->kind != EXPR_SYMBOL)
                part = part->operands[0];
            if (part == access->reference)
                return access;
        }
    return NULL;
}

static Stream *stream_of(const Schedule *schedule, const Access *access)
{
    FOR_EACH (list, schedule->lists)
        FOR_EACH (stream, list->streams)
            if (CONTAINS(stream->accesses, access))
                return stream;
    return NULL;
}

static void need_stream(Slicer *slicer, Stream *stream)
{
    if (CONTAINS(slicer->streams, stream))
        return;
    arrput(slicer->streams, stream);
    slicer->fails |= stream->list->mode > LIST_SNAPSHOT || !find_stage(slicer->inspection, stream);
}

static void need_use(Slicer *slicer, const Place *place, const Use *use)
{
    const Trial *trial = slicer->inspection->trial;
    const Access *read = access_of(trial->nest, use);
    Stream *stream = read ? stream_of(slicer->inspection->schedule, read) : NULL;
    if (stream) {
        need_stream(slicer, stream);
    } else if (!CONTAINS(trial->nest->scope.written, use->variable)) {
        return;
    } else if (is_private(slicer->inspection, use->variable)) {
        need_writers(slicer, place, use->variable);
    } else {
        slicer->fails |= !read || CONTAINS(slicer->inspection->partition->scratch, use->variable);
        FOR_EACH (write, trial->nest->accesses)
            slicer->fails = slicer->fails || (write->array == use->variable && write->writes &&
                                              poly_depends(trial->poly, write, read, 0));
    }
}

static void need_place(Slicer *slicer, const Place *place)
{
    if (!place || slicer->is_needed[place->first])
        return;
    slicer->is_needed[place->first] = true;
    need_place(slicer, place->parent);
    FOR_EACH (use, place->point->uses) {
        if (use.flags & USE_MAY_WRITE)
            slicer->fails |= !is_private(slicer->inspection, use.variable);
        if (use.flags & USE_READ)
            need_use(slicer, place, &use);
    }
}

/* Returns whether it needed one that it did not before. */
static bool need_jumps(Slicer *slicer)
{
    bool is_new = false;
    FOR_EACH (place, slicer->inspection->places) {
        const Stmt *jump = place->point->stmt;
        if ((jump->kind != STMT_EXIT && jump->kind != STMT_CYCLE) ||
            slicer->is_needed[place->first])
            continue;
        const Place *left = place->parent;
        while (left->point->stmt->construct != jump->construct)
            left = left->parent;
        if (slicer->is_needed[left->first]) {
            need_place(slicer, place);
            is_new = true;
        }
    }
    return is_new;
}

static Slicer slicer_new(Inspection *inspection)
{
    return (Slicer){inspection, pool_allocate((size_t)COUNT(inspection->places) * sizeof(bool)),
                    NULL, false};
}

/* The kernel narrows the shared loops in every pass. */
static void need_subscripts(Slicer *slicer, const Stream *stream)
{
    Inspection *inspection = slicer->inspection;
    const Place *anchor = anchors_place(inspection, stream->anchor);
    const Place *reader = anchors_place(inspection, stream->accesses[0]->point->stmt);
    need_place(slicer, stream->is_run ? anchor : anchor->parent);
    Expr **subscripts = anchors_subscripts(stream);
    FOR_EACH (subscript, subscripts) {
        Use *uses = usage_of_expr(subscript);
        FOR_EACH (use, uses)
            if (use.flags != USE_SHAPE)
                need_use(slicer, stream->is_run ? reader : anchor, &use);
    }
    FOR_EACH (axis, inspection->partition->axes)
        FOR_EACH (loop, axis.loops)
            need_place(slicer, anchors_place(inspection, loop->stmt));
    for (bool goes_on = true; goes_on;)
        goes_on = need_jumps(slicer);
}

static bool find_stage(Inspection *inspection, Stream *stream)
{
    if (stream->stage != UNSTAGED)
        return stream->stage != BEING_STAGED;
    stream->stage = BEING_STAGED;
    Slicer slicer = slicer_new(inspection);
    need_subscripts(&slicer, stream);
    if (slicer.fails)
        return false;
    stream->stage = 1;
    FOR_EACH (needed, slicer.streams)
        if (needed->stage >= stream->stage)
            stream->stage = needed->stage + 1;
    return true;
}

/* An array that is only read has a list for each stage, as in p(p(p(i))). */
static List **lists_by_stage(const List *whole)
{
    List **lists = NULL;
    FOR_EACH (stream, whole->streams) {
        List *list = NULL;
        FOR_EACH (known, lists)
            if (known->stage == stream->stage || whole->mode > LIST_SNAPSHOT)
                list = known;
        if (!list) {
            list = pool_copy(whole, sizeof *whole);
            list->streams = NULL;
            arrput(lists, list);
        }
        list->stage = stream->stage > list->stage ? stream->stage : list->stage;
        stream->list = list;
        arrput(list->streams, stream);
    }
    return lists;
}

static bool add_inputs(Expr **slot, void *inspection)
{
    inputs_add(inspection, *slot);
    return false;
}

static Slice slice_of_stage(Inspection *inspection, int stage)
{
    Slicer slicer = slicer_new(inspection);
    FOR_EACH (list, inspection->schedule->lists)
        for (int s = 0; list->stage == stage && s < COUNT(list->streams); s++) {
            need_subscripts(&slicer, list->streams[s]);
            Expr **subscripts = anchors_subscripts(list->streams[s]);
            FOR_EACH (subscript, subscripts)
                inputs_add(inspection, subscript);
        }
    Slice slice = {.streams = slicer.streams};
    FOR_EACH (place, inspection->places)
        if (slicer.is_needed[place->first]) {
            arrput(slice.stmts, place->point->stmt);
            walk_own_exprs(place->point->stmt, add_inputs, inspection);
        }
    return slice;
}

bool slices_find(Inspection *inspection)
{
    Schedule *schedule = inspection->schedule;
    int stages = 0;
    FOR_EACH (list, schedule->lists)
        FOR_EACH (stream, list->streams) {
            if (!find_stage(inspection, stream))
                return false;
            stages = stream->stage > stages ? stream->stage : stages;
        }
    List **staged = NULL;
    FOR_EACH (list, schedule->lists)
        APPEND_ALL(staged, lists_by_stage(list));
    schedule->lists = staged;
    for (int stage = 1; stage <= stages; stage++)
        arrput(schedule->slices, slice_of_stage(inspection, stage));
    return true;
}
