/* A kernel with a schedule has a branch for each pass. The last is the nest itself, in which each
 * listed access takes its slot from a stream, at a cursor that advances at the stream's anchor. The
 * others are the nest's slices, with a note at each anchor. */
#include "analysis/guards.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"
#include "partition/schedule.h"

/* A stream within the kernel. */
typedef struct {
    const Stream *stream;
    int number;        /* as the runtime knows it */
    Expr **subscripts; /* of the record, as the program has them */
    Symbol *slots, *cursor;
    Symbol *origin; /* of a run: the slot for the index 0 */
} Channel;

typedef struct {
    Program *program;
    const Partition *partition;
    Outline *outline;
    Symbol *schedule;
    Channel *channels;
    Symbol **cursors;
} Inspector;

static Symbol *local_index(const Inspector *inspector, const char *name)
{
    return build_variable(inspector->outline->unit, name, type_integer(INDEX_KIND));
}

static Symbol *cursor_at(Inspector *inspector, const Stmt *anchor)
{
    FOR_EACH (channel, inspector->channels)
        if (channel.stream->anchor == anchor)
            return channel.cursor;
    arrput(inspector->cursors, local_index(inspector, "cursor"));
    return arrlast(inspector->cursors);
}

static Bounds unbounded_from(int lower)
{
    return (Bounds){build_integer(lower), build_star()};
}

static Expr *slot_at_cursor(const Channel *channel)
{
    return build_subscript(build_symbol(channel->slots), EXPRS(build_symbol(channel->cursor)));
}

/* Makes the stream's accesses name their records by their slots. */
static void translate_accesses(const Inspector *inspector, Channel *channel, Symbol *records)
{
    const Stream *stream = channel->stream;
    int leading = stream->list->leading;
    FOR_EACH (access, stream->accesses) {
        Expr *reference = access->reference;
        kernel_spell_out_bounds(inspector->program, reference, access->array);
        for (int d = leading; access == stream->accesses[0] && d < COUNT(access->array->dimensions);
             d++)
            arrput(channel->subscripts, reference->operands[d + 1]);
        TRUNCATE(reference->operands, leading + 1);
        reference->operands[0] = build_symbol(records);
        arrput(reference->operands, stream->is_run ? build_add(build_symbol(channel->origin),
                                                               copy_expr(stream->anchor->target))
                                                   : slot_at_cursor(channel));
    }
}

/* `number` is the list's own, and its streams have the next. */
static void add_list(Inspector *inspector, const List *list, int number, Symbol *views,
                     Symbol **parts)
{
    Name name = list->array->name;
    Symbol *records = outline_dummy(inspector->outline, pool_format("%s_list", name),
                                    list->array->type, build_symbol(parts[number]));
    for (int d = 0; d < list->leading; d++)
        arrput(records->dimensions, kernel_view_bounds(views, number, d));
    arrput(records->dimensions, unbounded_from(0));
    FOR_EACH (stream, list->streams) {
        Symbol *part = parts[++number];
        Channel channel = {stream, number + 1, .cursor = cursor_at(inspector, stream->anchor)};
        channel.slots = outline_dummy(inspector->outline, pool_format("%s_slots", name), part->type,
                                      build_symbol(part));
        channel.slots->attributes |= ATTR_IN;
        channel.slots->dimensions = VECTOR(Bounds, unbounded_from(1));
        if (stream->is_run)
            channel.origin = local_index(inspector, pool_format("%s_origin", name));
        translate_accesses(inspector, &channel, records);
        arrput(inspector->channels, channel);
    }
}

static Expr **numbers_of(const Inspector *inspector, const Channel *channel)
{
    const Stream *stream = channel->stream;
    const Stmt *loop = stream->anchor;
    Expr **numbers = copy_exprs(channel->subscripts);
    if (stream->is_run) {
        numbers[0] = copy_substituting(numbers[0], loop->target->symbol, build_paren(loop->first));
        Expr *span = build_subtract(build_index(inspector->program, copy_expr(loop->last)),
                                    build_index(inspector->program, copy_expr(loop->first)));
        arrput(numbers, build_add(span, build_integer(1)));
    }
    APPEND_ALL(numbers, copy_exprs(stream->list->order));
    return numbers;
}

/* Subscripts that cannot be evaluated are noted as out of bounds. */
static Stmt **note(Inspector *inspector, const Channel *channel)
{
    Program *program = inspector->program;
    Position at = channel->stream->anchor->at;
    Expr **values = numbers_of(inspector, channel);
    Expr **guards = NULL;
    for (int d = 0; channel->stream->is_speculative && d < COUNT(values); d++)
        guards_find(program, values[d], &guards);
    Expr *numbers = build_index_array(values);
    Stmt **stmts = NULL;
    if (guards) {
        Symbol *kept = build_vector(inspector->outline->unit, "subscripts",
                                    type_integer(INDEX_KIND), COUNT(values));
        stmts =
            guards_around(at, guards, STMTS(build_assign(at, build_symbol(kept), numbers)), NULL);
        arrins(stmts, 0, build_assign(at, build_symbol(kept), build_integer(INT64_MIN / 2)));
        numbers = build_symbol(kept);
    }
    arrput(stmts, runtime_call(program, at, "note",
                               EXPRS(build_symbol(inspector->schedule),
                                     build_integer(channel->number), numbers)));
    return stmts;
}

/* What a pass does before an anchor. `slice` is null in the last. */
static Stmt **look_ups(Inspector *inspector, const Stmt *anchor, const Slice *slice, int stage)
{
    Stmt **stmts = NULL;
    FOR_EACH (channel, inspector->channels) {
        if (channel.stream->anchor != anchor ||
            (slice && !CONTAINS(slice->streams, channel.stream)))
            continue;
        Expr *cursor = build_symbol(channel.cursor);
        if (!stmts)
            arrput(stmts, build_assign(anchor->at, cursor,
                                       build_add(copy_expr(cursor), build_integer(1))));
        if (channel.origin)
            arrput(stmts, build_assign(anchor->at, build_symbol(channel.origin),
                                       build_subtract(build_index(inspector->program,
                                                                  slot_at_cursor(&channel)),
                                                      copy_expr(anchor->first))));
    }
    FOR_INDEX (c, inspector->channels) {
        const Channel *channel = &inspector->channels[c];
        if (channel->stream->anchor == anchor && channel->stream->list->stage == stage)
            APPEND_ALL(stmts, note(inspector, channel));
    }
    return stmts;
}

/* The statements that narrow the nest to a box are not the program's, and run in every pass. */
static bool runs_in(const Inspector *inspector, const Slice *slice, const Stmt *stmt)
{
    if (!slice || stmt->kind == STMT_CASE || CONTAINS(slice->stmts, stmt))
        return true;
    FOR_EACH (point, inspector->partition->nest->points)
        if (point->stmt == stmt)
            return false;
    return true;
}

static Stmt **pass_of(Inspector *inspector, Stmt **stmts, const Slice *slice, int stage)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        APPEND_ALL(out, look_ups(inspector, stmt, slice, stage));
        if (!runs_in(inspector, slice, stmt))
            continue;
        Stmt *copy = copy_without_body(stmt);
        copy->body = pass_of(inspector, stmt->body, slice, stage);
        copy->otherwise = pass_of(inspector, stmt->otherwise, slice, stage);
        arrput(out, copy);
    }
    return out;
}

static bool may_be_twins(const Channel *left, const Channel *right)
{
    bool are_alike = left->stream->anchor == right->stream->anchor && !left->stream->is_run &&
                     !right->stream->is_run && COUNT(left->subscripts) == COUNT(right->subscripts);
    FOR_INDEX (d, left->subscripts)
        are_alike = are_alike && expr_equal(left->subscripts[d], right->subscripts[d]);
    return are_alike;
}

/* Where arrays with the same subscripts lie alike, the runtime gives them one stream. A copy of the
 * last pass for that case loads each slot once. */
static Stmt **with_twins(const Inspector *inspector, Symbol *views, Stmt **last)
{
    Program *program = inspector->program;
    const Channel *channels = inspector->channels;
    Stmt **shared = copy_stmts(last);
    Expr *condition = NULL;
    FOR_INDEX (c, channels) {
        int first = 0;
        while (first < c && !may_be_twins(&channels[first], &channels[c]))
            first++;
        if (first == c)
            continue;
        Expr *are_one =
            runtime_are_same(program, kernel_view_base(program, views, channels[first].number - 1),
                             kernel_view_base(program, views, channels[c].number - 1));
        condition = build_and(condition, are_one);
        walk_rename(shared, channels[c].slots, channels[first].slots);
    }
    return condition ? STMTS(build_if(last[0]->at, condition, shared, last)) : last;
}

Stmt **inspector_add_passes(Outline *outline, const Partition *partition,
                            const ScheduleArguments *arguments, Stmt **nest)
{
    const Schedule *schedule = partition->schedule;
    Position at = outline->unit->at;
    Inspector inspector = {
        outline->program, partition, outline,
        .schedule = outline_value(outline, "schedule", build_symbol(arguments->schedule))};
    Symbol *stage = outline_value(outline, "stage", build_symbol(arguments->stage));
    Symbol *views =
        outline_dummy(outline, "lists", arguments->views->type, build_symbol(arguments->views));
    views->dimensions = VECTOR(Bounds, unbounded_from(1));
    views->attributes |= ATTR_IN;
    FOR_INDEX (l, schedule->lists)
        add_list(&inspector, schedule->lists[l], l + COUNT(inspector.channels), views,
                 arguments->parts);
    Stmt **passes = with_twins(&inspector, views, pass_of(&inspector, nest, NULL, 0));
    for (int s = COUNT(schedule->slices); s > 0; s--)
        passes = STMTS(build_if(at, build_binary(OP_EQ, build_symbol(stage), build_integer(s)),
                                pass_of(&inspector, nest, &schedule->slices[s - 1], s), passes));
    FOR_EACH (cursor, inspector.cursors)
        arrins(passes, 0, build_assign(at, build_symbol(cursor), build_integer(0)));
    return passes;
}
