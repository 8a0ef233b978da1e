/* Unroll-and-jam. Whether it is right is for the caller to know. */
#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "optimize/steps.h"

typedef struct {
    const Symbol *symbol;
    const Expr *value;
} Replacement;

static bool replace(Expr **slot, void *context)
{
    const Replacement *replacement = context;
    Expr *expr = *slot;
    if (expr_is_symbol(expr, replacement->symbol)) {
        *slot = copy_expr(replacement->value);
        return false;
    }
    /* i + 1 becomes i + 3, not i + 2 + 1. */
    if (expr->kind != EXPR_BINARY || expr->op > OP_SUBTRACT || expr->type.base != TYPE_INTEGER ||
        expr->operands[1]->kind != EXPR_INTEGER || expr->rank > 0)
        return true;
    walk_expr(&expr->operands[0], replace, context);
    *slot = (expr->op == OP_ADD ? build_add : build_subtract)(expr->operands[0], expr->operands[1]);
    return false;
}

static int64_t step_of(const Stmt *loop)
{
    int64_t step = 1;
    return constant_integer(loop->step, &step) ? step : 1;
}

static Expr *steps(const Stmt *loop, int64_t count)
{
    return build_integer_of_kind(count * step_of(loop), loop->target->type.kind);
}

Stmt **jam_replaced(Stmt **stmts, const Symbol *variable, const Expr *value)
{
    Stmt **copy = copy_stmts(stmts);
    walk_all_exprs(copy, replace, &(Replacement){variable, value});
    return copy;
}

Stmt **jam_shifted(Stmt **stmts, const Stmt *loop, int64_t by)
{
    return jam_replaced(stmts, loop->target->symbol,
                        build_add(copy_expr(loop->target), steps(loop, by)));
}

static bool is_inner_index(const Stmt *loop, const Symbol *variable)
{
    Stmt **inner = walk_flat_stmts(loop->body);
    FOR_EACH (stmt, inner)
        if (stmt->kind == STMT_DO && stmt->target->symbol == variable)
            return true;
    return false;
}

Stmt ***jam_copies(const Optimizer *optimizer, const Stmt *loop, int count)
{
    Symbol **privates = NULL;
    Symbol **written = effects_written(loop->body);
    Flow *flow = flow_of_stmts(loop->body);
    FOR_EACH (variable, written)
        if (!variable->dimensions && !is_inner_index(loop, variable) &&
            !flow_needed_at_start(flow, variable))
            arrput(privates, variable);
    Stmt ***copies = NULL;
    for (int c = 0; c < count; c++) {
        Stmt **copy = jam_shifted(loop->body, loop, c);
        for (int p = 0; c > 0 && p < COUNT(privates); p++) {
            Symbol *own = build_variable(
                optimizer->kernel, pool_format("%s_%d", privates[p]->name, c), privates[p]->type);
            copy = jam_replaced(copy, privates[p], build_symbol(own));
        }
        arrput(copies, copy);
    }
    return copies;
}

Stmt **jam_fused(Stmt ***copies)
{
    Stmt **fused = NULL;
    Stmt **model = copies[0];
    for (int first = 0, end = 0; first < COUNT(model); first = end + 1) {
        for (end = first; end < COUNT(model) && model[end]->kind != STMT_DO;)
            end++;
        Stmt ***bodies = NULL;
        FOR_EACH (copy, copies) {
            for (int i = first; i < end; i++)
                arrput(fused, copy[i]);
            if (end < COUNT(model))
                arrput(bodies, copy[end]->body);
        }
        if (bodies) {
            model[end]->body = jam_fused(bodies);
            arrput(fused, model[end]);
        }
    }
    return fused;
}

Stmt **jam_in_groups(const Optimizer *optimizer, Stmt *loop, int count, Stmt **body)
{
    Expr *last = /* an empty loop may end at -HUGE */
        build_extreme(
            optimizer->program, step_of(loop) > 0 ? "max" : "min",
            EXPRS(copy_expr(loop->last), build_subtract(copy_expr(loop->first), steps(loop, 1))));
    Stmt *groups = build_do(loop->at, loop->target->symbol, loop->first,
                            build_subtract(last, steps(loop, count - 1)), steps(loop, count), body);
    loop->first = copy_expr(loop->target);
    return STMTS(groups, loop);
}

Expr *jam_has_iterations(const Loop *loop, int64_t count)
{
    const Stmt *stmt = loop->stmt;
    return build_binary(loop->step > 0 ? OP_LE : OP_GE,
                        build_add(copy_expr(stmt->first),
                                  build_integer_of_kind((count - 1) * loop->step, INDEX_KIND)),
                        copy_expr(stmt->last));
}

Stmt *jam_around(const Stmt *loop, Stmt **body)
{
    Stmt heading = *loop;
    heading.body = NULL;
    Stmt *copy = copy_stmt(&heading);
    copy->body = body;
    return copy;
}

bool jam_can_tile(const Loop *loop)
{
    const Stmt *stmt = loop->stmt;
    return stmt->kind == STMT_DO && stmt->target->type.base == TYPE_INTEGER &&
           stmt->target->type.kind >= 4 && loop->step == 1 && !nest_loop_is_short(loop);
}

Stmt *jam_tiles(const Optimizer *optimizer, Stmt *loop, int64_t length)
{
    Symbol *start = build_variable(
        optimizer->kernel, pool_format("%s_tile", loop->target->symbol->name), loop->target->type);
    Stmt *tiles =
        build_do(loop->at, start, loop->first, copy_expr(loop->last), steps(loop, length), NULL);
    loop->first = build_symbol(start);
    loop->last =
        build_extreme(optimizer->program, "min",
                      EXPRS(loop->last, build_add(build_symbol(start), steps(loop, length - 1))));
    return tiles;
}

Expr *jam_place(const Stmt *loop)
{
    return build_subtract(copy_expr(loop->target), copy_expr(loop->first));
}

Symbol *jam_table(const Optimizer *optimizer, const char *name, Type type, const int64_t *extents)
{
    Symbol *table = build_variable(optimizer->kernel, name, type);
    FOR_EACH (extent, extents)
        arrput(table->dimensions, ((Bounds){build_integer(0), build_integer(extent - 1)}));
    return table;
}
