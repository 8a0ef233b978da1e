/* Many iterations may look into a small table, as those of a histogram or of particles in cells do.
 * A copy of all of it on each rank then costs less than their slots, and needs no inspection
 * however often the subscripts change. Which is the case shows only at run time, so both plans are
 * made. */
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "mapping/layout.h"
#include "partition/irregular/irregular.h"
#include "partition/irregular/steps.h"

enum { ITERATIONS_PER_ELEMENT = 8 };

/* Null if a list needs more than a copy. */
static Expr *size_of_lists(const Program *program, const Schedule *schedule)
{
    Expr *size = build_integer_of_kind(0, INDEX_KIND);
    FOR_EACH (list, schedule->lists) {
        if (list->mode > LIST_REDUCES)
            return NULL;
        FOR_EACH (access, list->accesses)
            FOR_INDEX (d, list->array->dimensions)
                if (list->array->layout->dimensions[d].is_indirect ||
                    lists_is_ragged(nest_subscript_loop(access, d)))
                    return NULL;
        Expr **arguments = EXPRS(build_symbol(list->array), NULL, build_integer(INDEX_KIND));
        size = build_add(size, intrinsic_call(program, "size", arguments));
    }
    return size;
}

/* The condition, or null where it cannot hold. */
static Expr *tables_are_small(Program *program, const Partition *partition)
{
    const Loop *root = partition->nest->loops[0];
    Expr *size = size_of_lists(program, partition->schedule);
    if (!size || root->step != 1 || !root->is_exact)
        return NULL;
    Expr *cost = build_multiply(build_integer(ITERATIONS_PER_ELEMENT), size);
    Expr *span = build_subtract(build_index(program, copy_expr(root->stmt->last)),
                                copy_expr(root->stmt->first));
    int64_t least_cost = 0;
    int64_t iterations = 0;
    if (constant_integer(cost, &least_cost) && constant_integer(span, &iterations) &&
        least_cost > iterations)
        return NULL;
    Expr *ranks = runtime_function(program, "ranks", type_integer(4), NULL);
    return build_binary(OP_LE, build_multiply(cost, ranks), span);
}

Stmt *irregular_adopt(Planner *planner, const Partition *partition)
{
    Stmt *root = partition->nest->root;
    strategy_adopt(planner, partition);
    irregular_report(&planner->translation->record, partition);
    Expr *condition = tables_are_small(planner->translation->program, partition);
    if (!condition)
        return root;
    Stmt *copy = copy_stmt(root);
    flow_add_part(planner->flow, copy, root, NULL);
    Trial trial = choice_begin(planner, copy);
    Choice choice = choice_of_windows(&trial);
    poly_free(trial.poly);
    if (choice.grade > GRADE_STORES_AWAY ||
        !partition_loop_axis(choice.partition, trial.nest->loops[0]))
        return root;
    hmput(planner->plans, copy, ((Plan){PLAN_KERNEL, choice.partition}));
    Stmt *choosing = build_if(root->at, condition, STMTS(copy), STMTS(root));
    choosing->reaching = root->reaching;
    return choosing;
}
