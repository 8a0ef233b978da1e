/* A scalar that passes between iterations, such as a running sum or a seed, becomes an array that
 * lies along the loop's data. The loop is then a recurrence, which each rank hands to the next. */
#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "mapping/layout.h"
#include "partition/steps.h"

static Symbol **carried_scalars(const Trial *trial)
{
    const Stmt *root = trial->nest->root;
    Symbol **written = effects_written(root->body);
    Symbol **carried = NULL;
    FOR_EACH (variable, written) {
        if (variable->dimensions || !flow_needed_across(trial->flow, root, variable))
            continue;
        ReduceOperation operation = reduction_of(trial->nest, variable);
        if (variable->type.base >= TYPE_CHARACTER || symbol_may_lack_storage(variable) ||
            nest_declares(trial->nest, variable))
            return NULL;
        if (!reduction_may_reorder(operation, variable->type, trial->planner->keeps_order))
            arrput(carried, variable);
    }
    return carried;
}

/* Puts index i where the access lies in iteration i. Null if it does not move with the loop. */
static Mapping *mapping_along(const Nest *nest, const Access *access)
{
    Mapping *mapping = NEW(Mapping, .target = access->array);
    bool follows = false;
    FOR_INDEX (d, access->array->dimensions) {
        AlignSubscript subscript = {.kind = ALIGN_REPLICATE};
        Affine offset = affine_without_loops(access->subscripts[d].lower);
        if (nest_subscript_is_fixed(&access->subscripts[d])) {
            subscript.kind = ALIGN_FIXED;
        } else if (!follows && nest_subscript_loop(access, d) == nest->loops[0] &&
                   access->array->layout->dimensions[d].spread != SPREAD_NONE) {
            subscript = (AlignSubscript){ALIGN_FOLLOW,
                                         .stride = build_integer(nest_subscript_stride(access, d))};
            follows = true;
        }
        subscript.offset = affine_expr(&offset, nest->scope.parameters);
        arrput(mapping->subscripts, subscript);
    }
    return follows ? mapping : NULL;
}

static Expr *element(Symbol *array, const Expr *index, int64_t offset)
{
    return build_subscript(build_symbol(array),
                           EXPRS(build_add(copy_expr(index), build_integer(offset))));
}

Stmt **relay_scalars(Planner *planner, const Trial *trial, const Access *access)
{
    const Nest *nest = trial->nest;
    Stmt *root = nest->root;
    int64_t step = nest->loops[0]->step;
    if (nest->objection || nest->has_jumps || root->kind != STMT_DO || (step != 1 && step != -1) ||
        CONTAINS(planner->panelled, root))
        return NULL;
    Mapping *mapping = mapping_along(nest, access);
    Symbol **carried = mapping ? carried_scalars(trial) : NULL;
    if (!carried)
        return NULL;
    Position at = root->at;
    Stmt *loop = pool_copy(root, sizeof *root);
    loop->body = NULL;
    APPEND_ALL(loop->body, root->body);
    Stmt **before = NULL;
    Stmt **after = NULL;
    int symbol_count = COUNT(planner->unit->symbols);
    FOR_EACH (variable, carried) {
        Symbol *values = build_allocatable(planner->unit, pool_format("%s_values", variable->name),
                                           variable->type, 1);
        layout_give(values, mapping);
        Expr *start = build_subtract(copy_expr(root->first), build_integer(step));
        Bounds bounds = build_hull(planner->translation->program, start, root->last);
        arrput(before, build_allocate(at, values, &bounds));
        arrput(before,
               build_assign(at, element(values, root->first, -step), build_symbol(variable)));
        arrins(loop->body, 0,
               build_assign(at, build_symbol(variable), element(values, root->target, -step)));
        arrput(loop->body,
               build_assign(at, element(values, root->target, 0), build_symbol(variable)));
        arrput(after, build_deallocate(at, values));
    }
    flow_add_part(planner->flow, loop, root, NULL);
    Trial relayed = choice_begin(planner, loop);
    Partition *partition = choice_make(&relayed).partition;
    poly_free(relayed.poly);
    if (!partition) {
        TRUNCATE(planner->unit->symbols, symbol_count);
        return NULL;
    }
    strategy_adopt(planner, partition);
    arrput(before, loop);
    APPEND_ALL(before, after);
    return before;
}
