/* A farm is a loop that is nothing but a task, as in
 *
 *     DO k = 1, n;  ON (p(k)) result(k) = work(k);  END DO
 *
 * No iteration needs another's result, so a second loop shares them all after the first. */
#include "tasks/parts.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/runtime.h"

static bool is_own_to_iteration(const Touch *result, const Symbol *index)
{
    for (int s = 1; result->part && s < COUNT(result->part->operands); s++) {
        const Expr *subscript = result->part->operands[s];
        if (expr_is_symbol(subscript, index))
            return !(result->variable->attributes & (ATTR_EQUIVALENCED | ATTR_TARGET));
    }
    return false;
}

static bool can_run_again(Stmt *loop, const Stmt *task)
{
    Symbol **written = effects_written(task->body);
    Expr *home = task->advice->home;
    for (int s = 1; s < COUNT(home->operands); s++)
        if (!needs_is_steady(home->operands[s], written))
            return false;
    arrput(written, loop->target->symbol);
    return needs_is_steady(loop->first, written) && needs_is_steady(loop->last, written) &&
           (!loop->step || needs_is_steady(loop->step, written));
}

/* An iteration that all ranks ran needs no broadcast, but takes no harm from one. */
Stmt **farm_gather(Tasks *tasks, Stmt *loop)
{
    Stmt *task = loop->kind == STMT_DO && COUNT(loop->body) == 1 ? loop->body[0] : NULL;
    if (!task || !task->is_task || !can_run_again(loop, task))
        return NULL;
    TaskPlan *plan = &hmgetp(tasks->plans, task)->value;
    Expr *subset = runtime_function(tasks->program, "task_subset", type_integer(4), NULL);
    Stmt **broadcasts = NULL;
    for (int r = COUNT(plan->results) - 1; r >= 0; r--)
        if (is_own_to_iteration(&plan->results[r], loop->target->symbol)) {
            arrput(broadcasts,
                   outcomes_broadcast(tasks, task->at, copy_expr(subset), plan->results[r].part));
            arrdel(plan->results, r);
        }
    if (!broadcasts)
        return NULL;
    Stmt **body =
        STMTS(tasks_propose(tasks, task),
              build_if(task->at, build_binary(OP_NE, subset, build_integer(0)), broadcasts, NULL));
    Stmt *again = build_do(loop->at, loop->target->symbol, copy_expr(loop->first),
                           copy_expr(loop->last), copy_expr(loop->step), body);
    return STMTS(again);
}
