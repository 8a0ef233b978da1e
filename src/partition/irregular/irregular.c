/* A nest with a schedule is partitioned as if its listed accesses were not there. What remains
 * chooses the home, and has windows as ever. */
#include "partition/irregular/irregular.h"

#include "ir/build.h"
#include "ir/walk.h"
#include "mapping/layout.h"
#include "partition/irregular/steps.h"

/* The kernel holds a copy of some statements for each stage, and labels cannot be copied. */
static bool can_be_inspected(const Nest *nest)
{
    FOR_EACH (point, nest->points)
        if (point->stmt->kind == STMT_LABEL || point->stmt->kind == STMT_BLOCK ||
            point->stmt->kind == STMT_WHERE || point->stmt->kind == STMT_FORALL ||
            point->stmt->kind == STMT_CONCURRENT)
            return false;
    return nest->root->kind == STMT_DO && !nest->objection && !nest->timers;
}

static Nest *without_lists(const Nest *nest, List **lists)
{
    Nest *rest = pool_copy(nest, sizeof *nest);
    rest->accesses = rest->homes = NULL;
    FOR_EACH (access, nest->accesses) {
        bool is_listed = false;
        FOR_EACH (list, lists)
            is_listed |= list->array == access->array && CONTAINS(list->accesses, access);
        if (!is_listed)
            arrput(rest->accesses, access);
    }
    FOR_EACH (home, nest->homes) {
        bool is_regular = true;
        FOR_INDEX (d, home->array->dimensions)
            is_regular &= !lists_is_irregular(home, d);
        if (is_regular)
            arrput(rest->homes, home);
    }
    return rest;
}

/* An array with an element for each iteration of the loop, in equal blocks. */
static Access *frame_of(const Trial *trial, const Loop *loop, Schedule *schedule)
{
    const Program *program = trial->planner->translation->program;
    const Stmt *stmt = loop->stmt;
    Symbol *index = stmt->target->symbol;
    schedule->frame =
        build_allocatable(NEW(Unit, 0), pool_format("%s_blocks", index->name), type_logical(), 1);
    layout_give(schedule->frame,
                NEW(Mapping, .formats = VECTOR(Format, {FORMAT_BLOCK, build_integer(1)})));
    schedule->frame_bounds = build_hull(program, stmt->first, stmt->last);
    Access *home = NEW(
        Access, .point = NEW(Point, .stmt = loop->stmt, .loop = (Loop *)loop),
        .array = schedule->frame,
        .reference = build_subscript(build_symbol(schedule->frame), EXPRS(build_symbol(index))));
    home->subscripts[0].kind = SUBSCRIPT_AFFINE;
    home->subscripts[0].lower.loops[loop->depth] = home->subscripts[0].upper.loops[loop->depth] = 1;
    return home;
}

static bool shares_only(const Partition *partition, const Loop *loop)
{
    FOR_EACH (axis, partition->axes)
        FOR_EACH (shared, axis.loops)
            if (shared != loop)
                return false;
    return true;
}

static bool is_usable(const Choice *choice, const Exclusion *exclusion)
{
    return choice->grade < GRADE_READS_ALL && axes_share_loops(choice->partition) &&
           (!exclusion->arrays || shares_only(choice->partition, exclusion->loop));
}

static Choice partition_rest(const Trial *trial, const Exclusion *exclusion, Schedule *schedule)
{
    Nest *rest = without_lists(trial->nest, schedule->lists);
    Trial reduced = {trial->planner, trial->flow, rest, trial->poly};
    Choice choice = choice_of_windows(&reduced);
    const Loop *loop = exclusion->loop ? exclusion->loop : rest->loops[0];
    if (is_usable(&choice, exclusion) || loop->stmt->target->type.base != TYPE_INTEGER ||
        !affine_is_invariant(&rest->scope, loop->stmt->first) ||
        !affine_is_invariant(&rest->scope, loop->stmt->last))
        return choice;
    rest->homes = VECTOR(Access *, frame_of(trial, loop, schedule));
    choice = choice_of_windows(&reduced);
    if (choice.partition && choice.partition->home != rest->homes[0])
        schedule->frame = NULL;
    return choice;
}

/* A scatter's writes are put in serial order by the indices down to the innermost shared loop. */
static bool find_order(const Partition *partition, List *list)
{
    const Loop *shared = axes_innermost_shared(partition, list->accesses[0]->point->loop);
    FOR_EACH (access, list->accesses)
        if (axes_innermost_shared(partition, access->point->loop) != shared)
            return false;
    list->runs_in_blocks =
        !shared->parent && COUNT(partition->axes) == 1 && partition->axes[0].kind == AXIS_BLOCK;
    for (const Loop *loop = shared; loop; loop = loop->parent) {
        if (loop->stmt->kind != STMT_DO || loop->step == 0 ||
            loop->stmt->target->type.base != TYPE_INTEGER)
            return false;
        arrins(
            list->order, 0,
            build_multiply(build_integer(loop->step > 0 ? 1 : -1), copy_expr(loop->stmt->target)));
    }
    return true;
}

static bool can_write(const Partition *partition, List *list)
{
    FOR_EACH (access, list->accesses)
        if (!axes_all_enclose(partition, access->point->loop))
            return false;
    return list->mode != LIST_SCATTERS || find_order(partition, list);
}

static bool follows(const Access *access, int dimension, const Loop *loop)
{
    const Subscript *subscript = &access->subscripts[dimension];
    if (subscript->kind == SUBSCRIPT_AFFINE)
        return nest_encloses(loop, access->point->loop) && subscript->lower.loops[loop->depth];
    return access->reference->operands && loop->stmt->target &&
           expr_mentions(access->reference->operands[dimension + 1], loop->stmt->target->symbol);
}

/* Whether the access has an element for each iteration of the loops. */
static bool spans(const Access *access, const Loop **loops)
{
    int varying = nest_varying_subscripts(access);
    FOR_EACH (loop, loops) {
        bool is_followed = false;
        FOR_INDEX (d, access->array->dimensions)
            is_followed |= follows(access, d, loop);
        if (!is_followed)
            return false;
    }
    return varying >= COUNT(loops) || (access->array->type.base == TYPE_INTEGER && !access->writes);
}

/* Whether a stream is no longer than some array is. Otherwise it is better to gather. */
static bool is_affordable(Inspection *inspection, const Stream *stream)
{
    const Access *first = stream->accesses[0];
    const Place *anchor = anchors_place(inspection, stream->anchor);
    const Loop **loops = NULL;
    for (const Loop *loop = anchor->point->loop; loop; loop = loop->parent) {
        bool is_own = false;
        FOR_INDEX (d, first->array->dimensions)
            is_own |= nest_subscript_loop(first, d) == loop;
        if (!is_own && loop->lower && loop->upper && !(loop->parent && nest_loop_is_short(loop)))
            arrput(loops, loop);
    }
    if (!loops || (COUNT(loops) == 1 && stream->list->mode != LIST_REDUCES &&
                   partition_loop_axis(inspection->partition, loops[0])))
        return true;
    FOR_EACH (access, inspection->trial->nest->accesses)
        if (spans(access, loops))
            return true;
    return false;
}

static bool complete(const Trial *trial, Partition *partition, Schedule *schedule)
{
    Inspection inspection = {trial, partition, .schedule = schedule};
    anchors_survey(&inspection);
    FOR_EACH (list, schedule->lists) {
        if ((list->mode > LIST_SNAPSHOT && !can_write(partition, list)) ||
            !anchors_find(&inspection, list))
            return false;
        FOR_EACH (stream, list->streams)
            if (!is_affordable(&inspection, stream))
                return false;
    }
    FOR_INDEX (a, partition->axes) { /* streams are in the order of one whole box */
        Axis *axis = &partition->axes[a];
        axis->reach_below = axis->reach_above = 0;
        if (!affine_is_constant(&axis->offset))
            arrput(schedule->parameters,
                   affine_expr(&axis->offset, partition->nest->scope.parameters));
    }
    return slices_find(&inspection);
}

Choice irregular_attempt(const Trial *trial, const Exclusion *exclusion)
{
    Schedule *schedule = NEW(Schedule, 0);
    if (can_be_inspected(trial->nest))
        schedule->lists = lists_find(trial, exclusion);
    if (!schedule->lists)
        return (Choice){.grade = GRADE_NONE};
    Choice choice = partition_rest(trial, exclusion, schedule);
    if (!is_usable(&choice, exclusion) || !complete(trial, choice.partition, schedule))
        return (Choice){.grade = GRADE_NONE};
    choice.partition->schedule = schedule;
    return choice;
}

/* Whether the partition leaves an access to gathered data, or to blocks instead of its map. To
 * share the entries of sparse rows, every rank would have to gather the bounds of all. */
static bool does_badly(const Partition *partition)
{
    bool shares_entries = false;
    FOR_EACH (axis, partition->axes)
        FOR_EACH (loop, axis.loops)
            shares_entries |= lists_is_ragged(loop);
    FOR_EACH (access, partition->nest->accesses)
        FOR_INDEX (d, access->array->dimensions) {
            bool is_irregular = lists_is_irregular(access, d);
            if (axes_is_wide(partition, access, d)
                    ? is_irregular || shares_entries
                    : is_irregular && access->array->layout->dimensions[d].is_indirect)
                return true;
        }
    return false;
}

Choice irregular_improve(const Trial *trial, Choice regular)
{
    if (regular.partition && !does_badly(regular.partition))
        return regular;
    Exclusion exclusion = indirect_exclusion(trial->nest);
    Choice choice = irregular_attempt(trial, &exclusion);
    return choice.partition ? choice : regular;
}

static bool has_irregular_access(const Nest *nest, const Loop *loop)
{
    FOR_EACH (access, nest->accesses)
        FOR_INDEX (d, access->array->dimensions)
            if (nest_encloses(loop, access->point->loop) && lists_is_irregular(access, d))
                return true;
    return false;
}

bool irregular_is_recurrence(const Nest *nest)
{
    bool stores_in_root = false;
    FOR_EACH (access, nest->accesses)
        FOR_INDEX (d, access->array->dimensions)
            stores_in_root |= access->writes && access->array->layout &&
                              access->subscripts[d].kind != SUBSCRIPT_RANGE &&
                              nest_depth(access->point->loop) == 1 &&
                              !nest_subscript_is_fixed(&access->subscripts[d]);
    FOR_EACH (loop, nest->loops)
        if (loop->parent && !nest_loop_is_short(loop) &&
            !(has_irregular_access(nest, loop) && !(loop->lower && loop->upper)))
            return false;
    return stores_in_root && COUNT(nest->loops) > 1 && !nest->objection;
}

bool irregular_lies_within(const Trial *trial)
{
    bool is_found = false;
    FOR_EACH (loop, trial->nest->loops) {
        if (is_found || !loop->parent || nest_loop_is_short(loop) ||
            !has_irregular_access(trial->nest, loop))
            continue;
        Trial inner = choice_begin(trial->planner, loop->stmt);
        is_found = choice_make(&inner).partition;
        poly_free(inner.poly);
    }
    return is_found;
}
