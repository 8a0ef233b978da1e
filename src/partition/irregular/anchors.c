/* Finds where each listed access has its record looked up: as early as its subscripts have their
 * values. Accesses to one record thereby meet in one stream, inner loops and conditions that do
 * not bear on the subscripts stay out of the inspection, and so do the data that they test. */
#include "analysis/guards.h"
#include "ir/walk.h"
#include "partition/irregular/steps.h"

static void add_places(Inspection *inspection, Stmt **stmts, const Place *parent)
{
    const Place *previous = NULL;
    FOR_EACH (stmt, stmts) {
        int number = COUNT(inspection->places);
        Place *place = NEW(Place, inspection->trial->nest->points[number], parent,
                           stmt->kind == STMT_CASE ? NULL : previous, .first = number);
        arrput(inspection->places, place);
        hmput(inspection->by_stmt, stmt, place);
        add_places(inspection, stmt->body, place);
        add_places(inspection, stmt->otherwise, place);
        place->end = COUNT(inspection->places);
        previous = place;
    }
}

void anchors_survey(Inspection *inspection)
{
    add_places(inspection, VECTOR(Stmt *, inspection->trial->nest->root), NULL);
}

const Place *anchors_place(Inspection *inspection, const Stmt *stmt)
{
    return hmget(inspection->by_stmt, stmt);
}

static Expr **later_subscripts(const Access *access, int leading)
{
    Expr **subscripts = NULL;
    for (int d = leading; d < COUNT(access->array->dimensions); d++)
        arrput(subscripts, access->reference->operands[d + 1]);
    return subscripts;
}

Expr **anchors_subscripts(const Stream *stream)
{
    return later_subscripts(stream->accesses[0], stream->list->leading);
}

static bool is_exact(const List *list)
{
    return list->mode == LIST_SCATTERS || list->mode == LIST_TESTED;
}

/* One access on its way to its anchor. */
typedef struct {
    Inspection *inspection;
    Symbol **variables;         /* in its subscripts */
    bool is_safe, needs_guards; /* to evaluate those ahead of conditions */
    Stream stream;
} Climb;

/* Whether one of the statements from `first` to before `end` changes the subscripts. */
static bool changes_subscripts(const Climb *climb, int first, int end, const Symbol *apart)
{
    for (int p = first; p < end; p++)
        FOR_EACH (use, climb->inspection->places[p]->point->uses)
            if ((use.flags & USE_MAY_WRITE) && use.variable != apart &&
                CONTAINS(climb->variables, use.variable))
                return true;
    return false;
}

static bool holds_jump(const Inspection *inspection, const Place *place)
{
    for (int p = place->first; p < place->end; p++) {
        StmtKind kind = inspection->places[p]->point->stmt->kind;
        if (kind == STMT_EXIT || kind == STMT_CYCLE)
            return true;
    }
    return false;
}

/* The place before or around `place` where the subscripts are the same, or null. */
static const Place *step_back(Climb *climb, const Place *place)
{
    const Place *next = place->previous ? place->previous : place->parent;
    if (!next)
        return NULL;
    if (next->point->stmt->kind == STMT_CASE)
        next = next->parent;
    const Loop *loop = nest_loop_of(climb->inspection->trial->nest, next->point->stmt);
    bool speculates = !place->previous || holds_jump(climb->inspection, next);
    if ((speculates && (!climb->is_safe || is_exact(climb->stream.list))) ||
        changes_subscripts(climb, next->first,
                           place->previous || loop ? next->end : next->first + 1, NULL) ||
        (!place->previous && loop && partition_loop_axis(climb->inspection->partition, loop)))
        return NULL;
    climb->stream.is_speculative |= speculates;
    return next;
}

/* A list that must know exactly what is touched has runs only where each iteration gets there. */
static bool may_have_run(const Climb *climb, const Access *access, const Place *loop)
{
    const List *list = climb->stream.list;
    if (list->mode == LIST_UPDATES || (list->mode == LIST_SCATTERS && !list->runs_in_blocks))
        return false;
    return !is_exact(list) ||
           (anchors_place(climb->inspection, access->point->stmt)->parent == loop &&
            !holds_jump(climb->inspection, loop));
}

/* The loop whose index runs along the access's records, if they are consecutive. */
static const Loop *run_of(Climb *climb, const Access *access, int leading)
{
    const Subscript *first = &access->subscripts[leading];
    int depth = first->kind == SUBSCRIPT_AFFINE ? affine_innermost(&first->lower) : -1;
    const Loop *loop = depth >= 0 ? nest_loop_at(access->point->loop, depth) : NULL;
    if (!loop || first->lower.loops[depth] != 1 || loop->step != 1 || loop->is_left_early ||
        !climb->is_safe || climb->needs_guards ||
        partition_loop_axis(climb->inspection->partition, loop))
        return NULL;
    const Place *place = anchors_place(climb->inspection, loop->stmt);
    const Symbol *index = loop->stmt->target->symbol;
    if (!may_have_run(climb, access, place))
        return NULL;
    for (int d = leading + 1; d < COUNT(access->array->dimensions); d++)
        if (expr_mentions(access->reference->operands[d + 1], index))
            return NULL;
    FOR_EACH (use, place->point->uses)
        if (use.variable != index && (use.flags & USE_MAY_WRITE))
            return NULL;
    return changes_subscripts(climb, place->first, place->end, index) ? NULL : loop;
}

static Climb begin_climb(Inspection *inspection, const List *list, const Access *access)
{
    const Trial *trial = inspection->trial;
    Climb climb = {inspection, .stream = {list, .writes = access->writes}, .is_safe = true};
    Expr **subscripts = later_subscripts(access, list->leading);
    Expr **guards = NULL;
    FOR_EACH (subscript, subscripts) {
        climb.is_safe &= guards_find(trial->planner->translation->program, subscript, &guards);
        Use *uses = usage_of_expr(subscript);
        FOR_EACH (use, uses) {
            ADD_ONCE(climb.variables, use.variable);
            climb.is_safe &=
                !(use.variable->layout && CONTAINS(trial->nest->scope.written, use.variable));
        }
    }
    climb.needs_guards = guards;
    return climb;
}

static bool find_anchor(Climb *climb, const Access *access)
{
    Stream *stream = &climb->stream;
    const Place *place = anchors_place(climb->inspection, access->point->stmt);
    const Loop *run = run_of(climb, access, stream->list->leading);
    if (run) {
        stream->anchor = run->stmt;
        stream->is_run = true;
        return true;
    }
    if (place->point->stmt->kind == STMT_WHILE &&
        changes_subscripts(climb, place->first, place->end, NULL))
        return false;
    for (const Place *next = place; next; next = step_back(climb, place))
        place = next;
    stream->anchor = place->point->stmt;
    return true;
}

static bool name_same_record(const Stream *known, const Stream *stream, const Access *access)
{
    Expr **subscripts = later_subscripts(access, stream->list->leading);
    Expr **others = anchors_subscripts(known);
    FOR_INDEX (d, subscripts)
        if (!expr_equal(subscripts[d], others[d]))
            return false;
    return known->anchor == stream->anchor && known->is_run == stream->is_run;
}

bool anchors_find(Inspection *inspection, List *list)
{
    FOR_EACH (access, list->accesses) {
        Climb climb = begin_climb(inspection, list, access);
        if (!find_anchor(&climb, access))
            return false;
        Stream *stream = NULL;
        FOR_EACH (known, list->streams)
            if (name_same_record(known, &climb.stream, access))
                stream = known;
        if (!stream) {
            stream = pool_copy(&climb.stream, sizeof *stream);
            arrput(list->streams, stream);
        }
        stream->writes |= access->writes;
        stream->is_speculative &= climb.stream.is_speculative;
        arrput(stream->accesses, access);
    }
    return true;
}
