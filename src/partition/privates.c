/* Replicated variables that a nest changes. Ranks run different iterations, so each variable must
 * be private to an iteration, or a reduction, or the object of a search; and if it is read
 * afterwards, the ranks must agree on it again. */
#include "analysis/effects.h"
#include "ir/walk.h"
#include "partition/steps.h"

static const Point **writers_of(const Nest *nest, const Symbol *variable)
{
    const Point **writers = NULL;
    FOR_EACH (point, nest->points)
        if (usage_writes(point->uses, variable))
            arrput(writers, point);
    return writers;
}

bool privates_is_auxiliary(const Partition *partition, const Point *point)
{
    FOR_EACH (use, point->uses)
        if ((use.flags & USE_MAY_WRITE) && !CONTAINS(partition->locals, use.variable) &&
            !CONTAINS(partition->replayed, use.variable))
            return false;
    return true;
}

/* Elections */

bool partition_seeks_last(const Partition *partition)
{
    return partition->elections || partition->stamped;
}

bool partition_sites_differ(const Partition *partition, const Point **sites)
{
    FOR_EACH (site, sites)
        if (axes_innermost_shared(partition, site->loop) !=
            axes_innermost_shared(partition, sites[0]->loop))
            return true;
    return false;
}

const Loop *partition_site_loop(const Partition *partition, const Point **sites, const Point *site)
{
    return partition_sites_differ(partition, sites) ? site->loop
                                                    : axes_innermost_shared(partition, site->loop);
}

/* Sites are put in serial order by their indices, so the direction of each loop must be known. */
static bool can_be_ordered(const Partition *partition, const Point **sites)
{
    FOR_EACH (site, sites)
        for (const Loop *loop = partition_site_loop(partition, sites, site); loop;
             loop = loop->parent)
            if (loop->stmt->kind != STMT_DO || loop->stmt->target->type.base != TYPE_INTEGER ||
                (!loop->step && !affine_is_invariant(&partition->nest->scope, loop->stmt->step)))
                return false;
    return true;
}

static bool are_same_sites(const Point **left, const Point **right)
{
    if (COUNT(left) != COUNT(right))
        return false;
    FOR_INDEX (i, left)
        if (left[i] != right[i])
            return false;
    return true;
}

bool privates_elect_last(Partition *partition, Symbol *variable, const Point **sites)
{
    bool is_shared = false;
    FOR_EACH (site, sites)
        is_shared |= axes_innermost_shared(partition, site->loop) != NULL;
    if (!is_shared) {
        arrput(partition->from_leader, variable);
        return true;
    }
    if (!can_be_ordered(partition, sites))
        return partition_object(partition, "the last value of %s is needed", variable->name);
    FOR_INDEX (e, partition->elections) {
        Election *election = &partition->elections[e];
        if (!election->best && are_same_sites(election->sites, sites)) {
            arrput(election->variables, variable);
            return true;
        }
    }
    arrput(partition->elections,
           ((Election){.variables = VECTOR(Symbol *, variable), .sites = sites}));
    return true;
}

static bool is_used_only_in(const Nest *nest, const Symbol *variable, const Stmt *search)
{
    FOR_EACH (point, nest->points)
        if (reduction_point_uses(point, variable) && point->stmt != search &&
            !CONTAINS(search->body, point->stmt))
            return false;
    return true;
}

/* Returns the variables that the searches account for. */
static Symbol **find_searches(Partition *partition)
{
    Symbol **found = NULL;
    FOR_EACH (point, partition->nest->points) {
        Election election = {0};
        if (!reduction_search_of(point->stmt, &election.search) || !election.search.companions ||
            election.search.update->target->kind != EXPR_SYMBOL ||
            !axes_innermost_shared(partition, point->loop))
            continue;
        election.best = election.search.update->target->symbol;
        election.variables = VECTOR(Symbol *, election.best);
        APPEND_ALL(election.variables, election.search.companions);
        election.sites = writers_of(partition->nest, election.best);
        bool is_alone = can_be_ordered(partition, election.sites);
        FOR_EACH (variable, election.variables)
            is_alone &= !symbol_may_lack_storage(variable) && privates_is_flat(variable) &&
                        !nest_declares(partition->nest, variable) &&
                        is_used_only_in(partition->nest, variable, point->stmt);
        if (is_alone) {
            arrput(partition->elections, election);
            APPEND_ALL(found, election.variables);
        }
    }
    return found;
}

/* Scalars */

static bool has_replicated_bounds(const Nest *nest, const Loop *loop)
{
    Use *uses = usage_of_stmt(loop->stmt);
    FOR_EACH (use, uses) {
        const Loop *owner = loop->parent;
        while (owner && owner->stmt->target && owner->stmt->target->symbol != use.variable)
            owner = owner->parent;
        if ((use.flags & USE_READ) && !owner &&
            (use.variable->layout || effects_touch(nest->scope.written, use.variable)))
            return false;
    }
    return true;
}

static bool names_symbol_of_inner_block(const Nest *nest, Stmt *stmt)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_SYMBOL && nest_declares(nest, expr->symbol))
            return true;
    return false;
}

/* Whether every rank can find the final value by running the loops with nothing in them. */
static bool can_be_replayed(const Nest *nest, const Point **writers)
{
    FOR_EACH (writer, writers) {
        if (writer->stmt->kind != STMT_DO)
            return false;
        for (const Loop *loop = nest_loop_of(nest, writer->stmt); loop; loop = loop->parent)
            if (loop->stmt->kind != STMT_DO || loop->is_conditional || loop->is_left_early ||
                !has_replicated_bounds(nest, loop) || names_symbol_of_inner_block(nest, loop->stmt))
                return false;
    }
    return true;
}

/* Whether no value passes from an iteration of a shared loop to another, or out of the loop. */
static bool is_private(const Trial *trial, const Partition *partition, Symbol *variable,
                       const Point **writers)
{
    FOR_EACH (axis, partition->axes)
        FOR_EACH (loop, axis.loops) {
            bool is_written = false;
            FOR_EACH (writer, writers)
                is_written |= nest_encloses(loop, writer->loop);
            if (is_written && flow_needed_across(trial->flow, loop->stmt, variable))
                return false;
            if (loop->stmt->target->symbol == variable &&
                flow_needed_after(trial->flow, loop->stmt, variable, NULL, NULL))
                return false;
        }
    return true;
}

static bool keeps_nan(const Nest *nest, const Symbol *variable, const Point **writers)
{
    int tested = 0;
    FOR_EACH (point, nest->points) {
        Search search = {0};
        tested += reduction_search_of(point->stmt, &search) && !search.takes_nan &&
                  expr_is_symbol(search.update->target, variable);
    }
    return variable->type.base == TYPE_REAL && tested == COUNT(writers);
}

static bool add_reduction(const Trial *trial, Partition *partition, Symbol *variable,
                          const Point **writers)
{
    ReduceOperation operation = reduction_of(trial->nest, variable);
    if (!operation)
        return partition_object(partition, "%s, set on line %d, passes between iterations",
                                variable->name, writers[0]->stmt->at.line);
    if (symbol_may_lack_storage(variable))
        return partition_object(partition, "%s accumulates, and may be absent or not allocated",
                                variable->name);
    if (!reduction_may_reorder(operation, variable->type, trial->planner->keeps_order))
        return partition_object(partition, "--strict-fp keeps the order in which %s accumulates",
                                variable->name);
    FOR_EACH (writer, writers)
        if (!axes_all_enclose(partition, writer->loop))
            return partition_object(partition, "%s accumulates at several depths", variable->name);
    arrput(partition->reductions,
           ((Reduction){variable, operation, keeps_nan(trial->nest, variable, writers)}));
    return true;
}

/* One rank has all of the final value only if its last write leaves nothing of older ones. */
static bool is_written_whole(const Partition *partition, const Symbol *variable,
                             const Point **writers)
{
    FOR_EACH (writer, writers) {
        if (writer->stmt->kind == STMT_DO &&
            partition_loop_axis(partition, nest_loop_of(partition->nest, writer->stmt)))
            return false;
        FOR_EACH (use, writer->uses)
            if (use.variable == variable && (use.flags & USE_MAY_WRITE) &&
                use.designator->kind != EXPR_SYMBOL && axes_share_loops(partition))
                return false;
    }
    return true;
}

bool privates_is_flat(const Symbol *variable)
{
    return !type_holds(variable->type, ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_HANDLE);
}

/* Whether `loop` lies where the variable is made anew, within `depth` loops or more. */
bool privates_is_fresh_in(const Nest *nest, const Symbol *variable, const Loop *loop, int depth)
{
    FOR_INDEX (i, nest->fresh)
        if (nest->fresh[i] == variable && nest_depth(nest->fresh_in[i]) >= depth &&
            (!nest->fresh_in[i] || nest_encloses(nest->fresh_in[i], loop)))
            return true;
    return false;
}

static bool are_all_fresh(const Nest *nest, const Symbol *variable, const Point **writers)
{
    FOR_EACH (writer, writers) {
        const Loop *own = nest_loop_of(nest, writer->stmt);
        if (!privates_is_fresh_in(nest, variable, own ? own : writer->loop, 0))
            return false;
    }
    return CONTAINS(nest->fresh, variable);
}

static bool classify_scalar(const Trial *trial, Partition *partition, Symbol *variable)
{
    const Point **writers = writers_of(trial->nest, variable);
    if (!is_private(trial, partition, variable, writers))
        return add_reduction(trial, partition, variable, writers);
    bool is_needed =
        !are_all_fresh(trial->nest, variable, writers) &&
        flow_needed_after(trial->planner->flow, trial->nest->root, variable, NULL, NULL);
    if (is_needed && can_be_replayed(trial->nest, writers)) {
        arrput(partition->replayed, variable);
        is_needed = false;
    }
    bool is_plain = !(variable->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE));
    if (!is_needed && is_plain && !flow_needed_at_start(trial->flow, variable))
        arrput(partition->locals, variable);
    if (!is_needed || !partition->axes)
        return true;
    if (symbol_may_lack_storage(variable) || !privates_is_flat(variable) ||
        !is_written_whole(partition, variable, writers))
        return partition_object(partition, "the last value of %s is needed", variable->name);
    return privates_elect_last(partition, variable, writers);
}

bool privates_classify(const Trial *trial, Partition *partition)
{
    FOR_EACH (axis, partition->axes)
        FOR_EACH (loop, axis.loops)
            if (loop->is_left_early)
                return partition_object(partition, "the loop on line %d may be left early",
                                        loop->stmt->at.line);
    FOR_EACH (point, partition->nest->points) {
        Search search = {0};
        if (trial->planner->keeps_order && reduction_search_of(point->stmt, &search) &&
            search.takes_nan && axes_innermost_shared(partition, point->loop))
            return partition_object(partition,
                                    "--strict-fp keeps what a NaN does to the search on line %d",
                                    point->stmt->at.line);
    }
    Symbol **searched = find_searches(partition);
    FOR_EACH (variable, trial->nest->scope.written) {
        if (variable->layout || CONTAINS(searched, variable))
            continue;
        if (variable->attributes & ATTR_CONSTRUCT_INDEX)
            arrput(partition->locals, variable);
        else if (variable->dimensions ? !scratch_classify(trial, partition, variable)
                                      : !classify_scalar(trial, partition, variable))
            return false;
    }
    return true;
}
