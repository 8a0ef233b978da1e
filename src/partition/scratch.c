/* Replicated arrays that a nest changes. Each rank may use its own copy of one that is private to
 * an iteration; any other becomes a window. */
#include "carve/carve.h"
#include "partition/covers.h"
#include "partition/steps.h"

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
    return privates_is_fresh_in(partition->nest, access->array, loop,
                                nest_depth(axes_innermost_shared(partition, loop)));
}

static bool is_fresh_array(const Partition *partition, const Symbol *array)
{
    FOR_EACH (access, partition->nest->accesses)
        if (access->array == array && !is_to_fresh_copy(partition, access))
            return false;
    return !CONTAINS(partition->nest->probed_globals, array); /* only calls may access those */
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

bool scratch_classify(const Trial *trial, Partition *partition, Symbol *array)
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
    return !is_needed || privates_elect_last(partition, array, site);
}
