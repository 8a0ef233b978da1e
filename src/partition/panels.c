/* Bounds the memory of a nest that reads all of a distributed matrix on every rank. The loop that
 * sweeps the matrix is cut into panels, and the nest runs, and fetches, one panel at a time. */
#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "mapping/layout.h"
#include "partition/steps.h"

/* The last distributed dimension that a plain loop, not yet in panels, sweeps; or -1. */
static int swept_dimension(const Trial *trial, const Partition *partition, const Access *read)
{
    const AffineScope *scope = &trial->nest->scope;
    for (int d = COUNT(read->array->dimensions) - 1; d >= 0 && read->array->layout; d--) {
        const Loop *loop = nest_subscript_loop(read, d);
        if (loop && read->array->layout->dimensions[d].spread != SPREAD_NONE &&
            (!partition || axes_is_wide(partition, read, d)) &&
            (loop->step == 1 || loop->step == -1) && !loop->is_left_early &&
            affine_is_invariant(scope, loop->stmt->first) &&
            affine_is_invariant(scope, loop->stmt->last) &&
            !CONTAINS(trial->planner->panelled, loop->stmt))
            return d;
    }
    return -1;
}

bool panels_is_matrix(const Access *access)
{
    return nest_varying_subscripts(access) > 1;
}

Sweep panels_wide_read(const Trial *trial, const Partition *partition)
{
    FOR_EACH (access, trial->nest->accesses) {
        int dimension = swept_dimension(trial, partition, access);
        if (dimension >= 0 && !access->writes && panels_is_matrix(access))
            return (Sweep){access->array, dimension, nest_subscript_loop(access, dimension)};
    }
    return (Sweep){0};
}

Sweep panels_of_root(const Trial *trial, const Access *read)
{
    int dimension = swept_dimension(trial, NULL, read);
    const Loop *loop = dimension >= 0 ? nest_subscript_loop(read, dimension) : NULL;
    return loop && !loop->parent ? (Sweep){read->array, dimension, loop} : (Sweep){0};
}

static bool is_reduction(const Partition *partition, const Symbol *variable)
{
    FOR_EACH (reduction, partition->reductions)
        if (reduction.variable == variable)
            return true;
    return false;
}

/* No value may pass between the loop's iterations through a scalar, other than a reduction. */
static bool scalars_allow(const Trial *trial, const Partition *partition, const Loop *loop)
{
    Symbol **within = effects_written(STMTS(loop->stmt));
    FOR_EACH (variable, trial->nest->scope.written) {
        if (variable->dimensions || is_reduction(partition, variable))
            continue;
        if (!CONTAINS(partition->locals, variable) ||
            (CONTAINS(within, variable) && variable != loop->stmt->target->symbol &&
             flow_needed_across(trial->flow, loop->stmt, variable)))
            return false;
    }
    FOR_EACH (point, trial->nest->points)
        if (!nest_encloses(loop, point->loop) && !privates_is_auxiliary(partition, point))
            return false;
    return !flow_needed_after(trial->flow, loop->stmt, loop->stmt->target->symbol, NULL, NULL);
}

bool panels_keep_order(const Trial *trial, const Partition *partition, Sweep sweep)
{
    const Loop *loop = sweep.loop;
    if (partition->scratch || partition->elections || partition->from_leader ||
        partition->replayed || windows_are_pipelined(partition) ||
        !scalars_allow(trial, partition, loop))
        return false;
    unsigned backward = loop->step > 0 ? SIGN_NEGATIVE : SIGN_POSITIVE;
    FOR_EACH (source, trial->nest->accesses)
        FOR_EACH (sink, trial->nest->accesses) {
            if (source->array != sink->array || !(source->writes || sink->writes))
                continue;
            if (!nest_encloses(loop, source->point->loop) ||
                !nest_encloses(loop, sink->point->loop) ||
                (poly_distance_signs(trial->poly, source, sink, loop, loop) & backward))
                return false;
        }
    return true;
}

Stmt **panels_around(Planner *planner, Stmt *root, Sweep sweep)
{
    Program *program = planner->translation->program;
    Stmt *loop = sweep.loop->stmt;
    /* The end of the last panel lies past the loop's, where a short integer may not reach. */
    Type type = loop->target->type.kind < 4 ? type_integer(4) : loop->target->type;
    Name index = loop->target->symbol->name;
    Symbol *width = build_variable(planner->unit, pool_format("%s_width", index), type);
    Symbol *start = build_variable(planner->unit, pool_format("%s_panel", index), type);
    Expr *affordable = runtime_function(
        program, "panel", type_integer(INDEX_KIND),
        EXPRS(runtime_handle(program, sweep.array), build_integer(sweep.dimension + 1)));
    bool rises = sweep.loop->step > 0;
    Expr *step = build_multiply(build_integer(sweep.loop->step), build_symbol(width));
    /* There is always a first panel, in which the DO variables get their values. */
    Expr *last =
        build_extreme(program, rises ? "max" : "min", copy_exprs(EXPRS(loop->first, loop->last)));
    Stmt *panels = build_do(root->at, start, loop->first, last, step, NULL);
    Expr *end = build_subtract(build_add(build_symbol(start), copy_expr(step)),
                               build_integer(sweep.loop->step));
    loop->first = build_symbol(start);
    loop->last = build_extreme(program, rises ? "min" : "max", EXPRS(loop->last, end));
    arrput(planner->panelled, loop);
    panels->body = strategy_plan(planner, STMTS(root));
    return STMTS(build_assign(root->at, build_symbol(width), affordable), panels);
}
