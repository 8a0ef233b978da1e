/* An inner loop with little to do runs for several iterations of the loop around it at once. They
 * share the loads of a column that all of them use, as in an LU update or a product with a vector,
 * and their sums do not wait for one another. */
#include "analysis/effects.h"
#include "analysis/reduction.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "optimize/optimize.h"
#include "optimize/steps.h"
#include "poly/poly.h"

/* With more columns of its own in each iteration, the registers would not hold the addresses. */
enum { ITERATIONS = 4, MOST_OWN_COLUMNS = 2, MOST_STATEMENTS = 2, MOST_OPERATIONS = 4 };

static bool is_light(const Stmt *inner)
{
    int operations = 0;
    Expr **exprs = walk_flat_exprs(inner->body);
    FOR_EACH (expr, exprs) {
        if (expr->kind == EXPR_INTRINSIC && !name_among(expr->name, "abs dabs min max min0 max0"))
            return false;
        operations += expr->kind == EXPR_BINARY && expr->type.base != TYPE_INTEGER;
    }
    FOR_EACH (stmt, inner->body)
        if (stmt->kind != STMT_ASSIGN)
            return false;
    return COUNT(inner->body) <= MOST_STATEMENTS && operations <= MOST_OPERATIONS;
}

static bool moves_with_outer(const Access *access)
{
    FOR_INDEX (d, access->array->dimensions)
        if (access->subscripts[d].kind != SUBSCRIPT_AFFINE || access->subscripts[d].lower.loops[0])
            return true;
    return false;
}

static bool is_repeat(const Nest *nest, const Access *access)
{
    for (int a = 0; nest->accesses[a] != access; a++)
        if (nest->accesses[a]->point->loop == access->point->loop &&
            expr_equal(nest->accesses[a]->reference, access->reference))
            return true;
    return false;
}

/* Counts the columns that the inner loop runs along. False if it also runs across any. */
static bool count_columns(const Nest *nest, int *own, int *shared)
{
    const Loop *inner = nest->loops[1];
    FOR_EACH (access, nest->accesses) {
        bool is_new = access->point->loop == inner && !is_repeat(nest, access);
        for (int d = 0; is_new && d < COUNT(access->array->dimensions); d++) {
            if (!expr_mentions(access->reference->operands[d + 1], inner->stmt->target->symbol))
                continue;
            if (d > 0 || nest_subscript_loop(access, 0) != inner ||
                nest_subscript_stride(access, 0) != 1)
                return false;
            ++*(moves_with_outer(access) ? own : shared);
        }
    }
    return true;
}

/* Whether values pass between iterations of the outer loop only within one of the inner loop. */
static bool can_be_jammed(const Nest *nest)
{
    const Loop *outer = nest->loops[0];
    const Loop *inner = nest->loops[1];
    Poly *poly = poly_new(nest);
    bool can = true;
    FOR_EACH (from, nest->accesses)
        FOR_EACH (to, nest->accesses) {
            if (!can || !(from->writes || to->writes))
                continue;
            bool are_inner = from->point->loop == inner && to->point->loop == inner;
            bool inner_carries = !are_inner || optimize_carries(poly, from, to, inner);
            can = !inner_carries || (!are_inner && !optimize_carries(poly, from, to, outer));
        }
    poly_free(poly);
    return can;
}

static bool is_real_sum(const Optimizer *optimizer, const Nest *nest, const Symbol *variable)
{
    return !variable->dimensions && variable->type.base == TYPE_REAL &&
           reduction_of(nest, variable) == REDUCE_SUM &&
           optimize_may_reassociate(optimizer, nest, variable);
}

/* Gives the copies after the first a part each of a sum that runs through all of them. */
static void divide_sum(const Optimizer *optimizer, Stmt ***copies, Symbol *sum, Stmt ***before,
                       Stmt ***after)
{
    Position at = copies[0][0]->at;
    for (int c = 1; c < ITERATIONS; c++) {
        Symbol *part =
            build_variable(optimizer->kernel, pool_format("%s_%d", sum->name, c), sum->type);
        copies[c] = jam_replaced(copies[c], sum, build_symbol(part));
        arrput(*before, build_assign(at, build_symbol(part), build_integer(0)));
        arrput(*after, build_assign(at, build_symbol(sum),
                                    build_binary(OP_ADD, build_symbol(sum), build_symbol(part))));
    }
}

static bool is_plain(const Optimizer *optimizer, const Nest *nest)
{
    const Stmt *inner = nest->loops[1]->stmt;
    bool may_start_anywhere = inner == arrlast(nest->root->body) && nest->loops[1]->step == 1 &&
                              inner->first->type.base == TYPE_INTEGER &&
                              !expr_has(inner->first, expr_is_subscripted) &&
                              !expr_mentions(inner->first, inner->target->symbol);
    return optimize_is_plain_loop(nest, nest->loops[0], false) &&
           optimize_is_plain_loop(nest, nest->loops[1], may_start_anywhere) &&
           optimize_has_plain_statements(optimizer, nest, 1);
}

/* In a triangle, each copy first runs by itself up to where the last of them starts,
 * or on to an aligned element if an array is given. */
static Stmt **fused_after_heads(const Optimizer *optimizer, Stmt ***copies, const Symbol *aligned)
{
    Stmt *model = arrlast(copies[0]);
    Symbol *start =
        build_variable(optimizer->kernel, pool_format("%s_start", model->target->symbol->name),
                       model->target->type);
    Expr **starts = NULL;
    Stmt **heads = NULL;
    FOR_EACH (copy, copies) {
        Stmt *head = copy_stmt(arrlast(copy));
        arrput(starts, copy_expr(head->first));
        head->last =
            build_extreme(optimizer->program, "min",
                          EXPRS(head->last, build_subtract(build_symbol(start), build_integer(1))));
        head->is_scalar = true;
        head->is_simd = false;
        arrput(heads, head);
    }
    Stmt **fused = jam_fused(copies);
    model->first = build_symbol(start);
    Expr *latest = build_extreme(optimizer->program, "max", starts);
    arrlast(fused) = build_assign(
        model->at, build_symbol(start),
        aligned ? build_add(copy_expr(latest), align_distance(optimizer, aligned, latest))
                : latest);
    APPEND_ALL(fused, heads);
    arrput(fused, model);
    return fused;
}

Stmt **columns_jam(const Optimizer *optimizer, const Nest *nest)
{
    if (COUNT(nest->loops) != 2 || nest_loop_is_short(nest->loops[0]) ||
        nest_loop_is_short(nest->loops[1]) || !is_light(nest->loops[1]->stmt) ||
        !is_plain(optimizer, nest))
        return NULL;
    const Nest *inner = nest_of(optimizer->program, nest->loops[1]->stmt);
    bool sums = false;
    FOR_EACH (variable, inner->scope.written)
        sums |= is_real_sum(optimizer, inner, variable);
    int own = 0;
    int shared = 0;
    if (!count_columns(nest, &own, &shared) || own > MOST_OWN_COLUMNS || !(shared || sums) ||
        !can_be_jammed(nest))
        return NULL;
    Stmt ***copies = jam_copies(optimizer, nest->root, ITERATIONS);
    Stmt **body = NULL;
    Stmt **after = NULL;
    FOR_EACH (variable, nest->scope.written)
        if (is_real_sum(optimizer, nest, variable))
            divide_sum(optimizer, copies, variable, &body, &after);
    bool is_triangle = !affine_is_invariant(&nest->scope, nest->loops[1]->stmt->first);
    Stmt **fused = is_triangle ? fused_after_heads(optimizer, copies, NULL) : jam_fused(copies);
    APPEND_ALL(body, fused);
    APPEND_ALL(body, after);
    record_decision(&optimizer->translation->record, DECISION_REORDER, nest->root->at,
                    "its inner loop runs for %d iterations at once", ITERATIONS);
    return jam_in_groups(optimizer, nest->root, ITERATIONS, body);
}

void optimize_batch(Translation *translation, Unit *kernel, bool is_triangle)
{
    Optimizer optimizer = {translation, translation->program, kernel, NULL, NULL};
    Stmt *columns = arrpop(kernel->body);
    Stmt *rows = arrlast(columns->body);
    rows->is_simd = true;
    Stmt ***copies = jam_copies(&optimizer, columns, ITERATIONS);
    Stmt **body = is_triangle
                      ? fused_after_heads(&optimizer, copies, expr_variable(rows->body[0]->target))
                      : jam_fused(copies);
    Stmt **groups = jam_in_groups(&optimizer, columns, ITERATIONS, body);
    APPEND_ALL(kernel->body, groups);
}
