/* Counts the points of each iteration of an uneven loop, for include/hpfc/scales.h. The count runs
 * the nest's loops with nothing in them; one whose index no bound depends on is just a factor. */
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"

typedef struct {
    Lowering *lowering;
    const Nest *nest;
    Position at;
    Symbol *indices[MAX_DEPTH], *points;
    Expr **key;
} Counter;

static Expr *value_of(Counter *counter, const Affine *affine)
{
    Affine rest = affine_without_loops(*affine);
    Expr *value = affine_expr(&rest, counter->nest->scope.parameters);
    if (!affine_is_constant(&rest))
        exprs_add_once(&counter->key, copy_expr(value));
    for (int depth = 0; depth < MAX_DEPTH; depth++)
        if (affine->loops[depth])
            value = build_add(build_multiply(build_integer(affine->loops[depth]),
                                             build_symbol(counter->indices[depth])),
                              value);
    return value;
}

static Expr *end_of(Counter *counter, const Loop *loop, bool is_upper)
{
    Affine *bounds = is_upper ? loop->upper : loop->lower;
    Expr **values = NULL;
    FOR_INDEX (b, bounds)
        arrput(values, value_of(counter, &bounds[b]));
    return build_index(counter->lowering->program,
                       build_extreme(counter->lowering->program, is_upper ? "min" : "max", values));
}

static bool is_countable(const Loop *loop)
{
    return loop->lower && loop->upper && loop->step;
}

static Expr *trips_of(Counter *counter, const Loop *loop)
{
    int64_t step = loop->step < 0 ? -loop->step : loop->step;
    Expr *span =
        build_add(build_subtract(end_of(counter, loop, true), end_of(counter, loop, false)),
                  build_integer(step));
    Expr *trips = step == 1 ? span : build_binary(OP_DIVIDE, span, build_integer(step));
    return build_extreme(counter->lowering->program, "max", EXPRS(trips, build_integer(0)));
}

static Symbol *index_of(Counter *counter, const Loop *loop)
{
    const char *name = pool_format("weighed_%d", loop->depth + 1);
    counter->indices[loop->depth] =
        launch_helper(counter->lowering, name, type_integer(INDEX_KIND), 0);
    return counter->indices[loop->depth];
}

/* Adds `factor` times the points of one iteration of `outer`. */
static Stmt **count_within(Counter *counter, const Loop *outer, Expr *factor)
{
    Stmt **stmts = NULL;
    FOR_EACH (loop, counter->nest->loops) {
        if (loop->parent != outer || !is_countable(loop))
            continue;
        if (!nest_shapes_inner_loops(counter->nest, loop)) {
            Expr *product = build_multiply(copy_expr(factor), trips_of(counter, loop));
            APPEND_ALL(stmts, count_within(counter, loop, product));
            continue;
        }
        Symbol *index = index_of(counter, loop);
        arrput(stmts, build_do(counter->at, index, end_of(counter, loop, loop->step < 0),
                               end_of(counter, loop, loop->step > 0),
                               loop->step == 1 ? NULL : build_integer(loop->step),
                               count_within(counter, loop, factor)));
    }
    Expr *points = build_symbol(counter->points);
    return stmts ? stmts
                 : STMTS(build_assign(counter->at, points, build_add(copy_expr(points), factor)));
}

static bool add_to_key(const Expr *expr, const void *context)
{
    Counter *counter = (Counter *)context;
    if (expr->kind == EXPR_SYMBOL && expr->rank == 0 && expr->symbol != counter->indices[0])
        exprs_add_once(&counter->key, copy_expr(expr));
    return false;
}

static Stmt **count_as_advised(Counter *counter, const Stmt *loop)
{
    Expr *weight = copy_substituting(loop->advice->weight, loop->target->symbol,
                                     build_symbol(counter->indices[0]));
    expr_any(weight, add_to_key, counter);
    weight = build_extreme(counter->lowering->program, "max", EXPRS(build_integer(1), weight));
    return STMTS(build_assign(counter->at, build_symbol(counter->points), weight));
}

/* Indices that the step passes over weigh nothing. */
static Stmt **count_iteration(Counter *counter, const Loop *loop)
{
    Stmt **counting = count_within(counter, loop, build_integer(1));
    if (loop->step * loop->step > 1) {
        Expr *distance = build_subtract(build_symbol(counter->indices[0]),
                                        end_of(counter, loop, loop->step < 0));
        Expr *rest = intrinsic_call(counter->lowering->program, "mod",
                                    EXPRS(distance, build_integer_of_kind(loop->step, INDEX_KIND)));
        counting = STMTS(
            build_if(counter->at, build_binary(OP_EQ, rest, build_integer(0)), counting, NULL));
    }
    arrins(counting, 0, build_assign(counter->at, build_symbol(counter->points), build_integer(0)));
    return counting;
}

Stmt **scales_even_out(Lowering *lowering, const Partition *partition)
{
    const Nest *nest = partition->nest;
    const Loop *loop = nest->loops ? nest->loops[0] : NULL;
    const Axis *axis = loop ? partition_loop_axis(partition, loop) : NULL;
    if (!axis || axis->kind != AXIS_BLOCK || !is_countable(loop) || !loop->stmt->advice ||
        !loop->stmt->advice->wants_equal_work)
        return NULL;
    Program *program = lowering->program;
    Position at = nest->root->at;
    Symbol *scales = runtime_state(program, lowering->unit, "scales", at);
    Counter counter = {lowering, nest, at,
                       .points = launch_helper(lowering, "points", type_integer(INDEX_KIND), 0)};
    Symbol *index = index_of(&counter, loop);
    Stmt **body = loop->stmt->advice->weight ? count_as_advised(&counter, loop->stmt)
                                             : count_iteration(&counter, loop);
    arrput(body, runtime_call(program, at, "weigh",
                              EXPRS(build_symbol(scales), build_symbol(counter.points))));
    Expr **others = copy_exprs(counter.key);
    Expr **key = EXPRS(end_of(&counter, loop, false), end_of(&counter, loop, true),
                       build_integer(axis->stride), value_of(&counter, &axis->offset));
    Stmt *weighing = build_do(at, index, copy_expr(key[0]), copy_expr(key[1]), NULL, body);
    APPEND_ALL(key, others);
    Expr *is_new = runtime_function(
        program, "scales", type_logical(),
        EXPRS(build_symbol(scales), build_index_array(key), build_integer(COUNT(key))));
    Expr *home = runtime_handle(program, partition->home->array);
    return STMTS(
        build_if(at, is_new, STMTS(weighing), NULL),
        runtime_call(program, at, "even_out",
                     EXPRS(build_symbol(scales), home, build_integer(axis->dimension + 1))));
}
