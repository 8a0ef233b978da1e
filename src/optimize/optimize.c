/* Offers each loop, from the outside in, to the transformations in turn. The innermost loops come
 * last, as the others may copy them. */
#include "optimize/optimize.h"

#include "analysis/effects.h"
#include "analysis/reduction.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "optimize/steps.h"

/* Larger nests have enough to do in each iteration, and their dependences take long to find. */
enum { MOST_ACCESSES = 48 };

bool optimize_is_innermost(const Stmt *loop)
{
    Stmt **inner = walk_flat_stmts(loop->body);
    FOR_EACH (stmt, inner)
        if (stmt->kind == STMT_DO || stmt->kind == STMT_WHILE)
            return false;
    return loop->kind == STMT_DO;
}

bool optimize_may_reassociate(const Optimizer *optimizer, const Nest *nest, const Symbol *variable)
{
    return reduction_may_reorder(reduction_of(nest, variable), variable->type,
                                 optimizer->translation->options.strict_fp);
}

bool optimize_is_plain_loop(const Nest *nest, const Loop *loop, bool may_start_anywhere)
{
    const Stmt *stmt = loop->stmt;
    return stmt->kind == STMT_DO && stmt->target->type.base == TYPE_INTEGER &&
           !loop->is_conditional && (loop->step == 1 || loop->step == -1) &&
           (may_start_anywhere || affine_is_invariant(&nest->scope, stmt->first)) &&
           affine_is_invariant(&nest->scope, stmt->last);
}

bool optimize_is_index(const Nest *nest, const Symbol *variable)
{
    FOR_EACH (loop, nest->loops)
        if (loop->stmt->target->symbol == variable)
            return true;
    return false;
}

bool optimize_has_calls(const Nest *nest)
{
    Expr **exprs = walk_flat_exprs(STMTS(nest->root));
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL || expr->kind == EXPR_IMPLIED_DO)
            return true;
    return false;
}

bool optimize_has_costly_terms(const Stmt *loop)
{
    Expr **exprs = walk_flat_exprs(loop->body);
    FOR_EACH (expr, exprs)
        if (expr->type.base == TYPE_REAL &&
            (expr->kind == EXPR_BINARY ? expr->op == OP_DIVIDE
                                       : expr_is_intrinsic(expr, "sqrt dsqrt exp dexp")))
            return true;
    return false;
}

bool optimize_is_private(const Optimizer *optimizer, const Nest *nest, Symbol *variable, int depth)
{
    if (variable->owner != optimizer->kernel || variable->type.base >= TYPE_CHARACTER)
        return false;
    FOR_EACH (loop, nest->loops)
        if (loop->depth < depth && loop->stmt->target->symbol != variable &&
            CONTAINS(effects_written(loop->stmt->body), variable) &&
            flow_needed_across(optimizer->flow, loop->stmt, variable))
            return false;
    FOR_EACH (loop, nest->loops)
        if (loop->stmt->target->symbol == variable &&
            flow_needed_after(optimizer->flow, loop->stmt, variable, NULL, NULL))
            return false;
    return true;
}

bool optimize_has_plain_statements(const Optimizer *optimizer, const Nest *nest, int depth)
{
    FOR_EACH (loop, nest->loops)
        if (loop->stmt->kind != STMT_DO)
            return false;
    FOR_EACH (point, nest->points) {
        StmtKind kind = point->stmt->kind;
        if (kind != STMT_DO && kind != STMT_IF &&
            (kind != STMT_ASSIGN || point->stmt->target->rank > 0 ||
             optimize_is_index(nest, expr_variable(point->stmt->target))))
            return false;
    }
    if (optimize_has_calls(nest))
        return false;
    FOR_EACH (variable, nest->scope.written)
        if (!variable->dimensions && (symbol_may_lack_storage(variable) ||
                                      (!optimize_is_private(optimizer, nest, variable, depth) &&
                                       !optimize_may_reassociate(optimizer, nest, variable))))
            return false;
    return true;
}

bool optimize_is_plain(const Optimizer *optimizer, const Nest *nest, int depth)
{
    FOR_EACH (loop, nest->loops)
        if (!optimize_is_plain_loop(nest, loop, false))
            return false;
    return optimize_has_plain_statements(optimizer, nest, depth);
}

bool optimize_carries(Poly *poly, const Access *source, const Access *sink, const Loop *loop)
{
    return (source->writes || sink->writes) &&
           poly_distance_signs(poly, source, sink, loop, loop) & ~(unsigned)SIGN_ZERO;
}

enum { MOST_STEPS = 5 };

/* The first of the steps that applies to a loop is taken. They see no nest with a DO WHILE. */
typedef struct {
    bool is_for_innermost;
    Stmt **(*steps[MOST_STEPS])(const Optimizer *, const Nest *);
} Round;

static const Round rounds[] = {
    {false, {product_block, dense_reorder, sink_rows, recurrence_interleave, columns_jam}},
    {true, {guards_split}},
    {true, {invariants_hoist}},
    {true, {lanes_reduce, lanes_refuse, align_by_peeling}},
};

static Stmt **transformed(const Optimizer *optimizer, Stmt *loop, const Round *round)
{
    if (loop->kind != STMT_DO || loop->is_scalar ||
        optimize_is_innermost(loop) != round->is_for_innermost)
        return NULL;
    const Nest *nest = nest_of(optimizer->program, loop);
    if (nest->objection || COUNT(nest->accesses) > MOST_ACCESSES)
        return NULL;
    FOR_EACH (inner, nest->loops)
        if (inner->stmt->kind == STMT_WHILE)
            return NULL;
    Stmt **result = NULL;
    for (int s = 0; s < MOST_STEPS && round->steps[s] && !result; s++)
        result = round->steps[s](optimizer, nest);
    return result;
}

static Stmt **optimize_stmts(const Optimizer *optimizer, Stmt **stmts, const Round *round)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        Stmt **result = transformed(optimizer, stmt, round);
        if (!result) {
            stmt->body = optimize_stmts(optimizer, stmt->body, round);
            stmt->otherwise = optimize_stmts(optimizer, stmt->otherwise, round);
        }
        APPEND_ALL(out, result ? result : STMTS(stmt));
    }
    return out;
}

void optimize_kernel(Translation *translation, Unit *kernel, Symbol **sides)
{
    for (int r = 0; r < LENGTH_OF(rounds) && !translation->options.keeps_loops; r++) {
        Optimizer optimizer = {translation, translation->program, kernel, flow_of_unit(kernel),
                               sides};
        kernel->body = optimize_stmts(&optimizer, kernel->body, &rounds[r]);
    }
}
