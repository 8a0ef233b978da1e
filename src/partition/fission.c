/* Cuts a nest into nests that run one after another, so that each can have its own partition.
 * Statements keep their order; a cut is legal if no dependence runs backward across it. */
#include <limits.h>

#include "analysis/effects.h"
#include "ir/walk.h"
#include "partition/steps.h"

static int order_of(const Nest *nest, const Stmt *stmt)
{
    FOR_EACH (point, nest->points)
        if (point->stmt == stmt)
            return point->order;
    return INT_MAX;
}

static bool is_index_around(const Loop *loop, const Symbol *variable)
{
    for (; loop; loop = loop->parent)
        if (loop->stmt->target && loop->stmt->target->symbol == variable)
            return true;
    return false;
}

/* Whether a copy of the loop's heading, run later, has the same iterations. */
static bool can_be_repeated(const Nest *nest, const Stmt *stmt)
{
    FOR_EACH (point, nest->points)
        if (point->stmt == stmt)
            FOR_EACH (use, point->uses)
                if ((use.flags & USE_READ) && !is_index_around(point->loop, use.variable) &&
                    effects_touch(nest->scope.written, use.variable))
                    return false;
    return stmt->kind == STMT_DO;
}

static void add_cuts(const Nest *nest, const Stmt *loop, int **cuts)
{
    if (!can_be_repeated(nest, loop))
        return;
    FOR_INDEX (i, loop->body) {
        if (i > 0)
            arrput(*cuts, order_of(nest, loop->body[i]));
        add_cuts(nest, loop->body[i], cuts);
    }
}

static bool cuts_between(const int *cuts, int first, int last)
{
    FOR_EACH (cut, cuts)
        if (cut > first && cut <= last)
            return true;
    return false;
}

static int *without_cuts_between(const int *cuts, int first, int last)
{
    int *kept = NULL;
    FOR_INDEX (i, cuts)
        if (cuts[i] <= first || cuts[i] > last)
            arrput(kept, cuts[i]);
    return kept;
}

/* Whether a statement that runs at all runs in the last iteration, too. */
static bool runs_to_the_end(const Point *point)
{
    for (const Loop *loop = point->loop; loop; loop = loop->parent)
        if (!loop->is_exact || !nest_loop_is_rectangular(loop))
            return false;
    return !point->is_conditional;
}

/* The statements that share a scalar stay together. */
static int *respect_scalar(const Trial *trial, int *cuts, Symbol *variable)
{
    int first = INT_MAX;
    int last = -1;
    bool is_only_index = true;
    bool is_needed =
        flow_needed_after(trial->planner->flow, trial->nest->root, variable, NULL, NULL);
    FOR_EACH (point, trial->nest->points)
        if (reduction_point_uses(point, variable) && !is_index_around(point->loop, variable)) {
            first = first < point->order ? first : point->order;
            last = point->order;
            FOR_EACH (use, point->uses)
                is_only_index &= use.variable != variable || use.designator == point->stmt->target;
            is_only_index &= point->stmt->kind == STMT_DO && (!is_needed || runs_to_the_end(point));
        }
    ReduceOperation operation = reduction_of(trial->nest, variable);
    bool is_free = reduction_may_reorder(operation, variable->type, trial->planner->keeps_order);
    return is_only_index || is_free ? cuts : without_cuts_between(cuts, first, last);
}

int *fission_cuts(const Trial *trial)
{
    const Nest *nest = trial->nest;
    int *cuts = NULL;
    if (!nest->objection && !nest->has_jumps && !nest->timers && !nest->probed_globals &&
        !choice_is_frame(nest))
        add_cuts(nest, nest->root, &cuts);
    FOR_EACH (variable, nest->scope.written)
        if (cuts && !variable->dimensions)
            cuts = respect_scalar(trial, cuts, variable);
    FOR_EACH (source, nest->accesses)
        FOR_EACH (sink, nest->accesses) {
            int first = sink->point->order;
            int last = source->point->order;
            if (source->array == sink->array && (source->writes || sink->writes) &&
                cuts_between(cuts, first, last) && poly_depends(trial->poly, source, sink, 0))
                cuts = without_cuts_between(cuts, first, last);
        }
    return cuts;
}

static bool has_cut_within(const Nest *nest, const Stmt *stmt, int cut)
{
    Stmt **inner = walk_flat_stmts(stmt->body);
    return inner && order_of(nest, stmt) < cut && cut <= order_of(nest, arrlast(inner));
}

static Symbol **arrays_read_from(const Nest *nest, int order)
{
    Symbol **arrays = NULL;
    FOR_EACH (access, nest->accesses)
        if (access->reads && access->point->order >= order)
            ADD_ONCE(arrays, access->array);
    return arrays;
}

static Stmt *part_of(const Trial *trial, Stmt *stmt, int first, int end)
{
    const Nest *nest = trial->nest;
    if (!has_cut_within(nest, stmt, first) && !has_cut_within(nest, stmt, end)) {
        int order = order_of(nest, stmt);
        return order >= first && order < end ? stmt : NULL;
    }
    Stmt *loop = copy_stmt(&(Stmt){.kind = STMT_DO,
                                   .at = stmt->at,
                                   .target = stmt->target,
                                   .first = stmt->first,
                                   .last = stmt->last,
                                   .step = stmt->step,
                                   .advice = stmt->advice});
    flow_add_part(trial->planner->flow, loop, stmt, arrays_read_from(nest, end));
    FOR_EACH (inner, stmt->body) {
        Stmt *part = part_of(trial, inner, first, end);
        if (part)
            arrput(loop->body, part);
    }
    return loop;
}

Stmt *fission_part(const Trial *trial, int first, int end)
{
    return part_of(trial, trial->nest->root, first, end);
}
