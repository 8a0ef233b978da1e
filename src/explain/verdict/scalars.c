/* A scalar that a loop changes is private to an iteration, or accumulates, or blocks the loop. */
#include "explain/verdict/judge.h"

#include "ir/walk.h"

static const Use *use_in(const Point *point, const Symbol *variable, unsigned flags)
{
    FOR_INDEX (u, point->uses)
        if (point->uses[u].variable == variable && (point->uses[u].flags & flags))
            return &point->uses[u];
    return NULL;
}

static Cause cause_of_update(const Nest *nest, const Stmt *stmt)
{
    const Expr *sum = stmt->kind == STMT_ASSIGN ? stmt->value : NULL;
    if (!sum || sum->kind != EXPR_BINARY || sum->op > OP_SUBTRACT ||
        !expr_equal(sum->operands[0], stmt->target) ||
        expr_mentions(sum->operands[1], expr_variable(stmt->target)))
        return CAUSE_SCALAR;
    return affine_is_invariant(&nest->scope, sum->operands[1]) ? CAUSE_COUNTER : CAUSE_RUNNING_SUM;
}

static void block_by_scalar(Judge *judge, Symbol *variable)
{
    const Point *first_write = NULL, *write = NULL, *read = NULL;
    FOR_EACH (point, judge->nest->points) {
        if (!read && point->loop && use_in(point, variable, USE_READ))
            read = point;
        if (use_in(point, variable, USE_MAY_WRITE))
            write = point;
        first_write = first_write ? first_write : write;
    }
    if (!read || !write) /* a callee has both ends, and is an obstacle already */
        return;
    const Use *store = use_in(write, variable, USE_MAY_WRITE);
    Cause cause = cause_of_update(judge->nest, write->stmt);
    if (first_write->order < read->order)
        cause = CAUSE_SOMETIMES_SET;
    if (store->call)
        cause = CAUSE_ARGUMENT;
    Lag lag = {true, !write->is_conditional && !verdict_is_doubt(cause), 1, 1};
    judge_block(judge, (Blocker){cause,
                                 variable,
                                 {store->designator, write->stmt->at},
                                 {use_in(read, variable, USE_READ)->designator, read->stmt->at},
                                 .flow.lags = VECTOR(Lag, lag),
                                 .loop = judge->nest->loops[0]});
}

/* The operation by which the variable is the best value of a search, and is used for no more. */
static ReduceOperation search_for(const Nest *nest, const Symbol *variable)
{
    Search search = {0};
    const Stmt *found = NULL;
    FOR_EACH (point, nest->points) {
        if (!reduction_point_uses(point, variable) || (found && CONTAINS(found->body, point->stmt)))
            continue;
        if (found || !reduction_search_of(point->stmt, &search) ||
            expr_variable(search.update->target) != variable)
            return REDUCE_NONE;
        found = point->stmt;
    }
    return search.operation;
}

bool scalars_accumulate(Judge *judge, const Symbol *variable)
{
    ReduceOperation operation = reduction_of(judge->nest, variable);
    operation = operation ? operation : search_for(judge->nest, variable);
    if (operation)
        arrput(judge->verdict.accumulators, ((Accumulator){variable, operation}));
    return operation;
}

bool scalars_is_index(const Nest *nest, const Symbol *variable)
{
    FOR_EACH (loop, nest->loops)
        if (loop->stmt->target && loop->stmt->target->symbol == variable)
            return true;
    return variable->attributes & ATTR_CONSTRUCT_INDEX;
}

static bool is_used(const Nest *nest, const Symbol *variable)
{
    FOR_EACH (point, nest->points)
        if (reduction_point_uses(point, variable))
            return true;
    return false;
}

void scalars_judge(Judge *judge, Symbol *variable)
{
    Stmt *loop = judge->nest->root;
    if (scalars_is_index(judge->nest, variable) || !is_used(judge->nest, variable))
        return;
    if (!flow_needed_across(judge->flow, loop, variable)) {
        arrput(judge->verdict.privates, variable);
        if (flow_needed_after(judge->setting->flow, loop, variable, NULL, NULL))
            arrput(judge->verdict.last_values, variable);
    } else if (!scalars_accumulate(judge, variable)) {
        block_by_scalar(judge, variable);
    }
}
