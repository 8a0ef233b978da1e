/* Reads a loop, or two that nest, for the other steps. */
#include "normalize/recover/packed/packed.h"

#include "analysis/effects.h"
#include "analysis/labels.h"
#include "ir/build.h"
#include "ir/walk.h"

bool pairs_survey(Survey *survey, const Program *program, Unit *unit, const Values *values,
                  Stmt *loop)
{
    Values inside = values_inside(values, loop);
    if (inside.ranges == values->ranges || !inside.ranges->lower || !inside.ranges->upper)
        return false;
    *survey = (Survey){program,
                       unit,
                       loop,
                       inside.ranges,
                       values_changes(unit, STMTS(loop)),
                       references_in(inside, loop->body)};
    Expr **exprs = walk_flat_exprs(loop->body);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL && (effects_reaches_out(expr) || effects_of_call(expr)->reads))
            return false;
    return !labels_leave(loop->body);
}

bool pairs_is_known(const Survey *survey, const Range *ranges, Polynomial value)
{
    Symbol **variables = polynomial_variables(value);
    FOR_EACH (variable, variables) {
        const Range *range = ranges;
        while (range && range->index != variable)
            range = range->outer;
        if (!range && values_is_changed(&survey->changes, variable))
            return false;
    }
    return value != NULL;
}

static bool only_sets_scalars(Stmt **stmts)
{
    Stmt **flat = walk_flat_stmts(stmts);
    FOR_EACH (stmt, flat)
        if (!(stmt->kind == STMT_IF || (stmt->kind == STMT_ASSIGN && stmt->target->rank == 0 &&
                                        stmt->target->kind == EXPR_SYMBOL)))
            return false;
    return true;
}

/* Whether the prelude may run anew in each iteration of the inner loop. It then does not run for an
 * empty row, so no later row may use its values. */
static bool can_repeat(const Pair *pair)
{
    Symbol **written = effects_written(pair->prelude);
    Flow *flow = flow_of_stmts(pair->outer.loop->body);
    FOR_EACH (variable, written)
        if (flow_needed_at_start(flow, variable))
            return false;
    Expr **exprs = walk_flat_exprs(pair->prelude);
    FOR_EACH (expr, exprs)
        if (effects_reaches_out(expr) || (expr->kind == EXPR_SYMBOL && expr_variable(expr) &&
                                          values_is_changed(&pair->inner.changes, expr->symbol)))
            return false;
    return true;
}

bool pairs_find(Pair *pair, const Survey *outer, const Values *values, Flow *flow)
{
    Stmt *loop = outer->loop;
    Stmt *inner = COUNT(loop->body) > 0 ? arrlast(loop->body) : NULL;
    if (!inner || inner->kind != STMT_DO || loop->step || inner->step || loop->advice ||
        inner->advice)
        return false;
    *pair = (Pair){*outer, .prelude = stmts_slice(loop->body, 0, COUNT(loop->body) - 1)};
    if (!only_sets_scalars(pair->prelude))
        return false;
    Values inside = values_inside(values, loop);
    FOR_EACH (stmt, pair->prelude)
        values_step(&inside, stmt);
    if (!pairs_survey(&pair->inner, outer->program, outer->unit, &inside, inner) ||
        !can_repeat(pair))
        return false;
    Symbol **set = effects_written(pair->prelude);
    APPEND_ALL(set, VECTOR(Symbol *, loop->target->symbol, inner->target->symbol));
    FOR_EACH (variable, set)
        if (flow_needed_after(flow, loop, variable, NULL, NULL))
            return false;
    return pairs_is_known(outer, outer->range, pair->inner.range->lower) &&
           pairs_is_known(outer, outer->range, pair->inner.range->upper);
}
