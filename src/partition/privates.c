/* Replicated variables that a nest changes. Ranks run different iterations, so each variable must
 * be private to an iteration, or a reduction, or the object of a search; and if it is read
 * afterwards, the ranks must agree on it again. */
#include "analysis/effects.h"
#include "carve/carve.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "partition/covers.h"
#include "partition/steps.h"

static bool writes(const Point *point, const Symbol *variable)
{
    FOR_EACH (use, point->uses)
        if (use.variable == variable && (use.flags & USE_MAY_WRITE))
            return true;
    return false;
}

static const Point **writers_of(const Nest *nest, const Symbol *variable)
{
    const Point **writers = NULL;
    FOR_EACH (point, nest->points)
        if (writes(point, variable))
            arrput(writers, point);
    return writers;
}

static const Loop *loop_of(const Nest *nest, const Stmt *stmt)
{
    FOR_EACH (loop, nest->loops)
        if (loop->stmt == stmt)
            return loop;
    return NULL;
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

static bool elect_last(Partition *partition, Symbol *variable, const Point **sites)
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
            is_alone &= is_used_only_in(partition->nest, variable, point->stmt);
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

/* Whether every rank can find the final value by running the loops with nothing in them. */
static bool can_be_replayed(const Nest *nest, const Point **writers)
{
    FOR_EACH (writer, writers) {
        if (writer->stmt->kind != STMT_DO)
            return false;
        for (const Loop *loop = loop_of(nest, writer->stmt); loop; loop = loop->parent)
            if (loop->stmt->kind != STMT_DO || loop->is_conditional || loop->is_left_early ||
                !has_replicated_bounds(nest, loop))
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

static bool add_reduction(const Trial *trial, Partition *partition, Symbol *variable,
                          const Point **writers)
{
    ReduceOperation operation = reduction_of(trial->nest, variable);
    if (!operation)
        return partition_object(partition, "%s, set on line %d, passes between iterations",
                                variable->name, writers[0]->stmt->at.line);
    if (trial->planner->keeps_order && reduction_rounds(operation, variable->type))
        return partition_object(partition, "--strict-fp keeps the order in which %s accumulates",
                                variable->name);
    FOR_EACH (writer, writers)
        if (!axes_all_enclose(partition, writer->loop))
            return partition_object(partition, "%s accumulates at several depths", variable->name);
    arrput(partition->reductions, ((Reduction){variable, operation}));
    return true;
}

/* One rank has all of the final value only if its last write leaves nothing of older ones. */
static bool is_written_whole(const Partition *partition, const Symbol *variable,
                             const Point **writers)
{
    FOR_EACH (writer, writers) {
        if (writer->stmt->kind == STMT_DO &&
            partition_loop_axis(partition, loop_of(partition->nest, writer->stmt)))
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
    if (variable->type.base == TYPE_DERIVED)
        FOR_EACH (component, variable->type.derived->members)
            if ((component->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_HANDLE)) ||
                !privates_is_flat(component))
                return false;
    return true;
}

/* Whether `loop` lies where the variable is made anew, within `depth` loops or more. */
static bool is_fresh_in(const Nest *nest, const Symbol *variable, const Loop *loop, int depth)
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
        const Loop *own = loop_of(nest, writer->stmt);
        if (!is_fresh_in(nest, variable, own ? own : writer->loop, 0))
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
    if (!is_plain || (variable->attributes & ATTR_OPTIONAL) || !privates_is_flat(variable) ||
        !is_written_whole(partition, variable, writers))
        return partition_object(partition, "the last value of %s is needed", variable->name);
    return elect_last(partition, variable, writers);
}

/* Arrays */

/* Whether each iteration of the shared loops defines all that it reads of the array. */
static bool is_private_array(const Trial *trial, const Partition *partition, const Symbol *array)
{
    FOR_EACH (access, trial->nest->accesses) {
        if (access->array != array)
            continue;
        int depth = nest_depth(axes_innermost_shared(partition, access->point->loop));
        if (!axes_all_enclose(partition, access->point->loop) ||
            (access->reads && !poly_is_covered(trial->poly, access, depth)))
            return false;
    }
    return true;
}

/* Whether a subscript, or a bound that it depends on, varies with the outer `depth` loops. */
static bool varies(const Access *access, int depth)
{
    Affine *forms = NULL;
    FOR_INDEX (d, access->array->dimensions) {
        arrput(forms, access->subscripts[d].lower);
        arrput(forms, access->subscripts[d].upper);
    }
    for (const Loop *loop = access->point->loop; nest_depth(loop) > depth; loop = loop->parent) {
        if (!loop->is_exact)
            return true;
        APPEND_ALL(forms, loop->lower);
        APPEND_ALL(forms, loop->upper);
    }
    FOR_EACH (form, forms)
        for (int outer = 0; outer < depth; outer++)
            if (form.loops[outer])
                return true;
    return false;
}

static bool is_independent(const Loop *loop)
{
    return loop->stmt->advice && loop->stmt->advice->independent;
}

static bool may_be_set_before(const Trial *trial, const Access *read, int depth)
{
    FOR_EACH (write, trial->nest->accesses)
        if (write->overwrites && write->point->order < read->point->order &&
            poly_depends(trial->poly, write, read, depth))
            return true;
    return false;
}

/* INDEPENDENT says that no iteration reads what another stored, so a missing NEW can be supplied.
 * It is believed of an array that all iterations use alike, and set before they read it. */
static bool is_asserted_private(const Trial *trial, const Partition *partition, const Symbol *array)
{
    FOR_EACH (axis, partition->axes)
        FOR_EACH (loop, axis.loops)
            if (!is_independent(loop))
                return false;
    FOR_EACH (access, trial->nest->accesses) {
        int depth = nest_depth(axes_innermost_shared(partition, access->point->loop));
        if (access->array == array && (!axes_all_enclose(partition, access->point->loop) ||
                                       varies(access, depth) || access->point->is_conditional ||
                                       (access->reads && !may_be_set_before(trial, access, depth))))
            return false;
    }
    return true;
}

static const Point **site_in(const Partition *partition, const Loop *loop)
{
    FOR_EACH (point, partition->nest->points)
        if (loop && point->loop == loop)
            return VECTOR(const Point *, point);
    return NULL;
}

/* Where every iteration overwrites the same elements, the last one's copy is the final value. The
 * result is a site in that loop, or null. */
static const Point **uniform_site(const Partition *partition, const Symbol *array)
{
    const Loop *shared = NULL;
    FOR_EACH (access, partition->nest->accesses) {
        if (access->array != array || !access->writes)
            continue;
        const Loop *loop = axes_innermost_shared(partition, access->point->loop);
        if (!loop || (shared && loop != shared) || !access->overwrites ||
            access->point->is_conditional || varies(access, nest_depth(loop)))
            return NULL;
        shared = loop;
    }
    return site_in(partition, shared);
}

/* Whether the access is to a copy that is made anew within all the shared loops around it. */
static bool is_to_fresh_copy(const Partition *partition, const Access *access)
{
    const Loop *loop = access->point->loop;
    return is_fresh_in(partition->nest, access->array, loop,
                       nest_depth(axes_innermost_shared(partition, loop)));
}

static bool is_fresh_array(const Partition *partition, const Symbol *array)
{
    FOR_EACH (access, partition->nest->accesses)
        if (access->array == array && !is_to_fresh_copy(partition, access))
            return false;
    return true;
}

static bool is_named(Expr **names, const Symbol *array)
{
    FOR_EACH (name, names)
        if (name->symbol == array)
            return true;
    return false;
}

/* The one shared loop that has all of the array's accesses, if it has advice; or null. */
static const Loop *advised_loop(const Partition *partition, const Symbol *array)
{
    const Loop *shared = NULL;
    if (CONTAINS(partition->nest->probed_globals, array)) { /* any call may be an access */
        shared = partition->nest->loops[0];
        FOR_EACH (point, partition->nest->points)
            if (point->loop && axes_innermost_shared(partition, point->loop) != shared)
                return NULL;
    }
    FOR_EACH (access, partition->nest->accesses) {
        if (access->array != array)
            continue;
        const Loop *loop = axes_innermost_shared(partition, access->point->loop);
        if (!loop || (shared && loop != shared) || !axes_all_enclose(partition, loop))
            return NULL;
        shared = loop;
    }
    return shared && shared->stmt->advice ? shared : NULL;
}

static bool can_stamp(const Loop *loop, const Symbol *array)
{
    return !loop->parent && loop->step && partition_can_wrap(array) &&
           array->type.base < TYPE_CHARACTER;
}

static bool classify_array(const Trial *trial, Partition *partition, Symbol *array)
{
    if (!partition->axes || is_fresh_array(partition, array)) {
        arrput(partition->scratch, array);
        return true;
    }
    bool lives_within =
        (array->attributes & ATTR_TEMPORARY) || array->owner->kind == UNIT_CONSTRUCT;
    if (lives_within && CONTAINS(trial->nest->fresh, array))
        return partition_object(partition, "each rank would have only a part of %s", array->name);
    if (!privates_is_flat(array) || (array->attributes & ATTR_OPTIONAL))
        return partition_object(partition, "it changes %s, which cannot be sent", array->name);
    bool is_needed = flow_needed_after(trial->planner->flow, trial->nest->root, array,
                                       covers_in_loop, trial->planner->translation->program);
    const Loop *advised = advised_loop(partition, array);
    bool is_filled = advised && is_named(advised->stmt->advice->filled, array);
    bool is_probed = advised && is_named(advised->stmt->advice->probed, array);
    const Point **probed = is_probed ? site_in(partition, advised) : NULL;
    if (!probed && CONTAINS(trial->nest->probed_globals, array))
        return partition_object(partition, "its calls change %s", array->name);
    const Point **site = is_needed && !probed ? uniform_site(partition, array) : probed;
    if (carve_has_assumed_size(array))
        site = NULL;
    if (is_needed && !site && is_filled && can_stamp(advised, array)) {
        arrput(partition->stamped, array);
        is_needed = false;
    }
    if ((is_needed && !site) ||
        !(probed || is_filled || is_private_array(trial, partition, array) ||
          (!is_needed && is_asserted_private(trial, partition, array))))
        return true;
    arrput(partition->scratch, array);
    return !is_needed || elect_last(partition, array, site);
}

bool privates_classify(const Trial *trial, Partition *partition)
{
    FOR_EACH (axis, partition->axes)
        FOR_EACH (loop, axis.loops)
            if (loop->is_left_early)
                return partition_object(partition, "the loop on line %d may be left early",
                                        loop->stmt->at.line);
    Symbol **searched = find_searches(partition);
    FOR_EACH (variable, trial->nest->scope.written) {
        if (variable->layout || CONTAINS(searched, variable))
            continue;
        if (variable->attributes & ATTR_CONSTRUCT_INDEX)
            arrput(partition->locals, variable);
        else if (variable->dimensions ? !classify_array(trial, partition, variable)
                                      : !classify_scalar(trial, partition, variable))
            return false;
    }
    return true;
}
