/* An update of a matrix by a column and a row, as in a factorization, loads and stores an element
 * for each operation. So its task gets a second form, which applies HPFC_BATCH such updates in one
 * pass. That form is several copies of the task in one, with their arguments one after another. */
#include "hpfc/nest.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"
#include "normalize/array/index.h"
#include "optimize/optimize.h"

enum { MOST_ACCESSES = 8 };

static bool is_whole_axis(const Partition *partition, const Loop *loop)
{
    return loop->step == 1 && loop->is_exact && !loop->is_conditional &&
           nest_loop_is_rectangular(loop) && partition_loop_axis(partition, loop);
}

static bool starts_at_diagonal(const Nest *nest)
{
    const Loop *rows = nest->loops[1];
    int64_t distance = 0;
    return rows->step == 1 && rows->is_exact && !rows->is_conditional &&
           affine_is_invariant(&nest->scope, rows->stmt->last) &&
           index_difference(rows->stmt->first, nest->root->target, &distance);
}

/* The axis of the inner loop, if the bounds of each loop are just those of its axis, but for a
 * diagonal. */
static const Axis *row_axis_of(const Partition *partition)
{
    const Nest *nest = partition->nest;
    if (COUNT(nest->loops) != 2 || COUNT(partition->axes) != 2 ||
        !is_whole_axis(partition, nest->loops[0]) ||
        !(is_whole_axis(partition, nest->loops[1]) || starts_at_diagonal(nest)))
        return NULL;
    const Axis *axis = partition_loop_axis(partition, nest->loops[1]);
    return axis && axis->kind != AXIS_CYCLIC ? axis : NULL;
}

/* Scalars are set for each column, and then a loop over the rows makes one assignment. */
static bool has_shape_of_update(const Partition *partition)
{
    const Nest *nest = partition->nest;
    if (partition->reductions || COUNT(nest->accesses) > MOST_ACCESSES)
        return false;
    Stmt *inner = nest->loops[1]->stmt;
    FOR_EACH (stmt, nest->root->body)
        if (stmt != inner && (stmt->kind != STMT_ASSIGN || stmt->target->kind != EXPR_SYMBOL ||
                              stmt->target->rank > 0))
            return false;
    return inner == arrlast(nest->root->body) && COUNT(inner->body) == 1 &&
           inner->body[0]->kind == STMT_ASSIGN && inner->body[0]->target->kind == EXPR_SUBSCRIPT &&
           inner->body[0]->target->rank == 0 && COUNT(inner->body[0]->target->operands) == 3 &&
           expr_equal(inner->body[0]->target->operands[1], inner->target) &&
           expr_equal(inner->body[0]->target->operands[2], nest->root->target) &&
           expr_mentions(inner->body[0]->value, expr_variable(inner->body[0]->target));
}

static bool has_shared_column(const Partition *partition)
{
    FOR_EACH (window, partition->windows)
        if (window->mode == WINDOW_SNAPSHOT)
            return true;
    return false;
}

/* Adds the rows that a window's accesses stay in, but for those of `except`. False if one moves. */
static bool add_fixed_rows(const Nest *nest, const Window *window, const Expr *except, Expr ***rows)
{
    FOR_EACH (access, window->accesses) {
        if (expr_equal(access->reference, except))
            continue;
        if (!nest_subscript_is_fixed(&access->subscripts[0]))
            return false;
        exprs_add_once(rows, affine_expr(&access->subscripts[0].lower, nest->scope.parameters));
    }
    return true;
}

Batching batch_consider(const Translation *translation, const Partition *partition)
{
    const Nest *nest = partition->nest;
    Batching batching = {0};
    if (translation->options.keeps_loops)
        return batching;
    if (COUNT(partition->windows) == 1 && swaps_rows(partition, partition->windows[0])) {
        add_fixed_rows(nest, partition->windows[0], NULL, &batching.rows);
        return COUNT(batching.rows) <= HPFC_MOST_ROWS ? batching : (Batching){0};
    }
    const Axis *row_axis = row_axis_of(partition);
    if (!row_axis || !has_shape_of_update(partition) || !has_shared_column(partition))
        return batching;
    const Expr *result = nest->loops[1]->stmt->body[0]->target;
    FOR_EACH (window, partition->windows)
        if (window->is_written &&
            (window->paces[1].axis != partition_loop_axis(partition, nest->loops[0]) ||
             !add_fixed_rows(nest, window, result, &batching.rows) ||
             COUNT(batching.rows) > HPFC_MOST_ROWS))
            return (Batching){0};
    batching.row_axis = (int)(row_axis - partition->axes) + 1;
    batching.is_triangle = !nest_loop_is_rectangular(nest->loops[1]);
    return batching;
}

typedef struct {
    Symbol **from, **to; /* the dummies of a copy, and of the batch */
    const int *lengths;  /* of each for one update */
    int number;
} Shift;

static bool shift_argument(Expr **slot, void *context)
{
    const Shift *shift = context;
    Expr *expr = *slot;
    bool is_element = expr->kind == EXPR_SUBSCRIPT;
    const Expr *whole = is_element ? expr->operands[0] : expr;
    int d = whole->kind == EXPR_SYMBOL ? POSITION_OF(shift->from, whole->symbol) : -1;
    if (d < 0)
        return true;
    int element = is_element ? (int)expr->operands[1]->value : 1;
    *slot = build_element(shift->to[d], shift->number * shift->lengths[d] + element);
    return false;
}

static void move_variables(Unit *from, Unit *to, Symbol *const *except)
{
    Symbol **symbols = NULL;
    APPEND_ALL(symbols, from->symbols);
    FOR_EACH (symbol, symbols)
        if (symbol->kind == SYMBOL_VARIABLE && !CONTAINS(except, symbol))
            build_move_symbol(symbol, to);
}

/* Both end with the call of their kernel. */
static void join_tasks(Unit *batch, Unit *copy, const Shift *shift)
{
    walk_all_exprs(copy->body, shift_argument, (void *)shift);
    move_variables(copy, batch, copy->dummies);
    Stmt *call = arrpop(batch->body);
    Expr **actuals = arrpop(copy->body)->value->operands;
    APPEND_ALL(call->value->operands, actuals);
    APPEND_ALL(batch->body, copy->body);
    arrput(batch->body, call);
}

/* Both end with the loop over the columns. The copy keeps its own numbers for those. */
static void join_kernels(Unit *batch, Unit *copy)
{
    move_variables(copy, batch, NULL);
    APPEND_ALL(batch->dummies, copy->dummies);
    Stmt *columns = arrpop(batch->body), *its_columns = arrpop(copy->body);
    Stmt *rows = arrpop(columns->body), *its_rows = arrpop(its_columns->body);
    APPEND_ALL(batch->body, copy->body);
    arrput(batch->body, columns);
    Expr *place =
        build_subtract(copy_expr(columns->target), build_paren(copy_expr(columns->first)));
    arrput(columns->body, build_assign(columns->at, its_columns->target,
                                       build_add(its_columns->first, build_paren(place))));
    APPEND_ALL(columns->body, its_columns->body);
    arrput(columns->body, rows);
    Stmt *update = its_rows->body[0];
    walk_own_exprs(update, replace_equal,
                   &(Replacements){EXPRS(copy_expr(update->target)), EXPRS(rows->body[0]->target)});
    update->value = copy_substituting(update->value, its_rows->target->symbol, rows->target);
    arrput(rows->body, update);
}

Unit *batch_of_task(Translation *translation, const Unit *task, const int *lengths,
                    bool is_triangle)
{
    Unit *batch = clone_unit(task);
    for (int number = 1; number < HPFC_BATCH; number++) {
        Unit *copy = clone_unit(task);
        join_tasks(batch, copy, &(Shift){copy->dummies, batch->dummies, lengths, number});
        join_kernels(batch->contained[0], copy->contained[0]);
    }
    optimize_batch(translation, batch->contained[0], is_triangle);
    return batch;
}
