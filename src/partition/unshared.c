/* Loops that every rank runs. Most are only the frame of other work; the rest are the fallback. */
#include "carve/carve.h"
#include "explain/hooks.h"
#include "ir/walk.h"
#include "mapping/layout.h"
#include "partition/irregular/irregular.h"
#include "partition/steps.h"

/* Whether the access moves from rank to rank while the nest runs. */
static bool wanders(const Access *access)
{
    FOR_INDEX (d, access->array->dimensions)
        if (layout_is_spread(access->array, d) && !nest_subscript_is_fixed(&access->subscripts[d]))
            return true;
    return false;
}

/* Whether a distributed subscript varies with an inner loop. */
static bool is_swept_within(const Access *access, int dimension)
{
    const Loop *innermost = access->point->loop;
    const Subscript *subscript = &access->subscripts[dimension];
    if (!layout_is_spread(access->array, dimension) || nest_depth(innermost) < 2)
        return false;
    if (subscript->kind == SUBSCRIPT_AFFINE)
        return affine_innermost(&subscript->lower) > 0;
    return innermost->stmt->kind == STMT_DO && access->reference->operands &&
           expr_mentions(access->reference->operands[dimension + 1],
                         innermost->stmt->target->symbol);
}

static bool sweeps_ranks(const Nest *nest, const Loop *loop)
{
    FOR_EACH (access, nest->accesses)
        for (int d = 0; access->point->loop == loop && d < COUNT(access->array->dimensions); d++)
            if (is_swept_within(access, d))
                return true;
    return false;
}

/* Whether something within the loop is parallel, or needs the arrays to stay as they are. An inner
 * loop that does I/O or jumps out is not; if it reads, the data is better gathered just once. */
static bool has_parallel_body(const Program *program, const Nest *nest, bool reads)
{
    FOR_EACH (loop, nest->loops)
        if (sweeps_ranks(nest, loop) && !(reads && nest_of(program, loop->stmt)->objection))
            return true;
    FOR_EACH (point, nest->points) {
        FOR_EACH (use, point->uses)
            if (use.variable->layout && use.flags != USE_SHAPE &&
                (use.designator->rank > 0 || usage_starts_sequence(&use)))
                return true;
        if (carve_calls_out(point->stmt))
            return true;
    }
    return false;
}

/* Whether all that the loops do is store into mapped arrays. */
static bool only_stores(const Nest *nest)
{
    FOR_EACH (point, nest->points)
        if (point->stmt->kind != STMT_DO && point->stmt->kind != STMT_IF &&
            (point->stmt->kind != STMT_ASSIGN || !expr_variable(point->stmt->target)->layout))
            return false;
    FOR_EACH (access, nest->accesses)
        if (access->array->layout && access->reads)
            return false;
    return !nest->objection;
}

/* Whether a short loop picks single elements out of matrices, which then need not be gathered. */
static bool picks_few_elements(const Nest *nest)
{
    enum { FEW = 4096 };
    const Loop *loop = nest->loops[0];
    int64_t span = 0;
    if (COUNT(nest->loops) > 1 || !loop->lower || !loop->upper ||
        !affine_distance(&loop->upper[0], &loop->lower[0], &span) || span > FEW)
        return false;
    FOR_EACH (access, nest->accesses) {
        int unknown = 0;
        FOR_INDEX (d, access->array->dimensions)
            unknown += access->subscripts[d].kind == SUBSCRIPT_UNKNOWN;
        if (access->array->layout && (unknown < 2 || access->reference->rank > 0))
            return false;
    }
    return true;
}

/* Whether the loops touch elements in only a row, column or plane of some array. To gather all of
 * that array would cost more than the loops do, and in an outer loop it would do so each time. */
static bool touches_a_slice(const Nest *nest)
{
    int depth = nest_greatest_depth(nest);
    FOR_EACH (access, nest->accesses)
        if (access->array->layout && COUNT(access->array->dimensions) > depth)
            return true;
    return false;
}

/* The whole loop as a kernel on every rank, a panel of the data at a time where that can be done.
 */
static Stmt **plan_everywhere(Planner *planner, const Trial *trial, const Access *read)
{
    const Nest *nest = trial->nest;
    Partition *everywhere = NEW(Partition, .nest = nest);
    Sweep sweep = panels_of_root(trial, read);
    if (nest->objection || !choice_complete(trial, everywhere))
        hmput(planner->plans, nest->root, ((Plan){.kind = PLAN_GATHERED}));
    else if (sweep.loop)
        return panels_around(planner, nest->root, sweep);
    else
        strategy_adopt(planner, everywhere);
    return VECTOR(Stmt *, nest->root);
}

/* Whether the loop would be shared, but for the order of rounding that --strict-fp keeps. */
static bool is_serial_on_request(const Trial *trial)
{
    if (!trial->planner->keeps_order)
        return false;
    Planner relaxed = *trial->planner;
    relaxed.keeps_order = false;
    Trial other = *trial;
    other.planner = &relaxed;
    return choice_make(&other).partition;
}

Stmt **unshared_plan(Planner *planner, const Trial *trial, const char *objection)
{
    const Nest *nest = trial->nest;
    Record *record = &planner->translation->record;
    const Access *read = NULL;
    const Access *written = NULL;
    bool takes_input = false;
    FOR_EACH (point, nest->points)
        takes_input |= point->stmt->kind == STMT_IO && name_is(point->stmt->name, "read");
    FOR_EACH (access, nest->accesses)
        if (wanders(access) && access->point->stmt->kind != STMT_IO)
            *(access->reads ? &read : &written) = access;
    bool is_on_request = read && is_serial_on_request(trial);
    bool is_frame = (!read && (!written || takes_input)) ||
                    (!irregular_is_recurrence(nest) &&
                     (has_parallel_body(planner->translation->program, nest, read) ||
                      irregular_lies_within(trial)));
    Stmt **relayed =
        is_on_request || !is_frame ? relay_scalars(planner, trial, written ? written : read) : NULL;
    if (relayed)
        return relayed;
    explain_unshared(record, nest->root, objection);
    if (is_on_request) {
        record_decision(record, DECISION_PARTITION, nest->root->at, "every rank runs it: %s",
                        objection);
        return plan_everywhere(planner, trial, read);
    }
    if (!is_frame && written && only_stores(nest))
        record_decision(record, DECISION_PARTITION, nest->root->at,
                        "a guard leaves each store into %s to its owner: %s", written->array->name,
                        objection);
    else if (!is_frame)
        record_decision(record, DECISION_FALLBACK, nest->root->at,
                        "every rank runs this whole loop over %s: %s",
                        (read ? read : written)->array->name, objection);
    if (!is_frame && read && !picks_few_elements(nest) &&
        !(nest->objection && touches_a_slice(nest)))
        return plan_everywhere(planner, trial, read);
    nest->root->body = strategy_plan(planner, nest->root->body);
    return VECTOR(Stmt *, nest->root);
}
