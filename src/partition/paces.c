/* Whether the runtime may put a nest off and run it a tile at a time with others (see
 * runtime/arrays/backlog.h), and how far from its indices each iteration then reaches. */
#include "analysis/effects.h"
#include "ir/directive.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "mapping/layout.h"
#include "partition/steps.h"

/* Tiles cut two dimensions in a row: the last ones that are long or distributed. */
static int first_tiled_dimension(const Symbol *array)
{
    int last = COUNT(array->dimensions) - 1;
    while (last > 0 && array->layout && array->layout->dimensions[last].spread == SPREAD_NONE)
        last--;
    return last > 0 ? last - 1 : 0;
}

static bool is_number(Type type)
{
    return type.kind <= 8 &&
           (type.base == TYPE_INTEGER || type.base == TYPE_REAL || type.base == TYPE_LOGICAL);
}

/* An element may be out of bounds where a condition keeps the nest from reading it. */
bool partition_passes_value(const Partition *partition, const Expr *expr)
{
    return (intrinsic_is_inquiry(expr) || expr->kind == EXPR_COMPONENT ||
            expr->kind == EXPR_SYMBOL) &&
           expr->rank == 0 && is_number(expr->type) &&
           affine_is_invariant(&partition->nest->scope, expr) &&
           !expr_has(expr, expr_is_subscripted);
}

/* An ordinary array that is small beside the nest, such as a table of coefficients, is copied. */
static bool can_be_copied(const Nest *nest, const Symbol *array)
{
    int depth = nest_greatest_depth(nest);
    FOR_EACH (access, nest->accesses)
        if (access->array == array && (access->writes || (access->point->is_conditional &&
                                                          (array->attributes & ATTR_ALLOCATABLE))))
            return false;
    return array->kind == SYMBOL_VARIABLE && COUNT(array->dimensions) < depth &&
           partition_can_wrap(array) &&
           !(array->attributes & (ATTR_OPTIONAL | ATTR_POINTER | ATTR_VOLATILE | ATTR_ASSOCIATED));
}

static bool variable_can_wait(const Partition *partition, const Symbol *variable)
{
    if (variable->dimensions)
        return variable->layout || can_be_copied(partition->nest, variable);
    FOR_EACH (reduction, partition->reductions)
        if (reduction.variable == variable)
            return is_number(variable->type) && variable->type.base != TYPE_LOGICAL &&
                   !(variable->attributes & ATTR_VOLATILE);
    return CONTAINS(partition->locals, variable) &&
           !(variable->attributes & (ATTR_OPTIONAL | ATTR_VOLATILE));
}

/* Whether the expression means the same later, or what it needs can be kept until then. */
static bool can_wait(const Partition *partition, const Expr *expr)
{
    if (!expr || partition_passes_value(partition, expr))
        return true;
    const Symbol *symbol = expr->symbol;
    if (expr->type.base >= TYPE_CHARACTER ||
        (intrinsic_is_inquiry(expr) && expr->operands[0] && expr->operands[0]->rank > 0))
        return false;
    if (expr->kind == EXPR_SYMBOL)
        return symbol->kind == SYMBOL_CONSTANT
                   ? symbol->owner->kind == UNIT_MODULE
                   : expr_variable(expr) && variable_can_wait(partition, symbol);
    if (expr->kind == EXPR_CALL &&
        (symbol->owner->kind != UNIT_MODULE || effects_of_call(expr)->reads))
        return false;
    FOR_EACH (operand, expr->operands)
        if (!can_wait(partition, operand))
            return false;
    return true;
}

typedef struct {
    const Partition *partition;
    bool can_wait;
} Verdict;

static bool judge(Expr **slot, void *context)
{
    Verdict *verdict = context;
    verdict->can_wait &= can_wait(verdict->partition, *slot);
    return false;
}

/* A nest that reuses its own results is bound by arithmetic, not by memory, and src/optimize needs
 * it whole. */
static bool carries_values(const Trial *trial, const Partition *partition)
{
    FOR_EACH (window, partition->windows)
        FOR_EACH (write, window->accesses)
            FOR_EACH (read, window->accesses)
                for (const Loop *loop = write->point->loop; loop && write->writes && read->reads;
                     loop = loop->parent)
                    if (!partition_loop_axis(partition, loop) && !nest_loop_is_short(loop) &&
                        nest_encloses(loop, read->point->loop) &&
                        poly_distance_signs(trial->poly, write, read, loop, loop) &
                            ~(unsigned)SIGN_ZERO)
                        return true;
    return false;
}

/* Any other declaration may name a constant of the procedure, which a task does not see. */
static bool declares_only_scalars(const Unit *block)
{
    FOR_EACH (symbol, block->symbols)
        if (walk_flat_declaration(symbol) || symbol->type.base == TYPE_DERIVED)
            return false;
    return true;
}

static bool is_self_contained(const Partition *partition)
{
    if (!partition->home || partition_seeks_last(partition) || partition->from_leader ||
        windows_are_pipelined(partition))
        return false;
    FOR_EACH (window, partition->windows)
        if (window->mode == WINDOW_REDUCES)
            return false;
    Stmt **stmts = walk_flat_stmts(VECTOR(Stmt *, partition->nest->root));
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_BLOCK && !declares_only_scalars(stmt->scope))
            return false;
    Verdict verdict = {partition, true};
    walk_all_exprs(VECTOR(Stmt *, partition->nest->root), judge, &verdict);
    return verdict.can_wait;
}

static bool is_divisible(const Trial *trial, const Partition *partition, const Axis *axis)
{
    if (!axis->encloses_all || axis->direction)
        return false;
    FOR_EACH (window, partition->windows)
        if (windows_overwrite_signs(trial, partition, window, axis))
            return false;
    return true;
}

static bool is_free(const Partition *partition, const Loop *loop)
{
    return loop && !partition_loop_axis(partition, loop) && loop->lower && loop->upper &&
           (loop->step == 1 || loop->step == -1);
}

/* In a block of nests, each has its own loop along the dimension. */
static const Loop **with_siblings(const Partition *partition, const Loop *loop, int dimension)
{
    const Loop **loops = VECTOR(const Loop *, loop);
    FOR_EACH (access, partition->nest->accesses) {
        if (partition->nest->root->kind != STMT_BLOCK || !access->writes ||
            dimension >= COUNT(access->array->dimensions))
            continue;
        const Loop *sibling = nest_subscript_loop(access, dimension);
        bool fits = is_free(partition, sibling);
        FOR_EACH (other, loops)
            fits = fits && sibling != other && !nest_encloses(sibling, other) &&
                   !nest_encloses(other, sibling);
        if (fits)
            arrput(loops, sibling);
    }
    return loops;
}

/* Gives axes to those of the home's last dimensions that no rank boundary crosses. */
static Partition *with_free_axes(const Trial *trial, Partition *partition)
{
    const Access *home = partition->home;
    int rank = COUNT(home->array->dimensions);
    for (int d = rank - 1; d >= first_tiled_dimension(home->array); d--) {
        const Loop *loop = nest_subscript_loop(home, d);
        if (!is_free(partition, loop))
            continue;
        /* With fixed bounds, the back end unrolls it and vectorizes the loop around it. */
        if (nest_loop_is_short(loop) && loop->parent &&
            nest_subscript_loop(home, 0) == loop->parent)
            continue;
        Partition *wider = choice_with_chunks(trial, partition, with_siblings(partition, loop, d));
        if (wider && is_self_contained(wider) && is_divisible(trial, wider, &arrlast(wider->axes)))
            partition = wider;
    }
    return partition;
}

static Pace pace_of(const Trial *trial, const Partition *partition, const Window *window,
                    int dimension)
{
    const Access *first = window->accesses[0];
    const Axis *axis = axes_followed(partition, first, dimension);
    if (!axis || window->follows[dimension])
        return (Pace){.axis = axis, .stride = 1};
    Pace pace = {axis, affine_without_loops(first->subscripts[dimension].lower),
                 nest_subscript_stride(first, dimension), 0, 0};
    FOR_EACH (access, window->accesses) {
        const Loop *loop = partition_axis_loop(axis, access->point->loop);
        Affine origin = pace.offset;
        int64_t least = 0;
        int64_t greatest = 0;
        if (!loop || axis->kind == AXIS_CYCLIC || pace.stride < 1)
            return (Pace){0};
        origin.loops[loop->depth] = pace.stride;
        if (!poly_offsets(trial->poly, access, dimension, &origin, &least, &greatest))
            return (Pace){0};
        pace.least = least < pace.least ? least : pace.least;
        pace.greatest = greatest > pace.greatest ? greatest : pace.greatest;
    }
    return pace;
}

/* A column that all iterations read, as in an LU update, would hold back whoever changes it next.
 */
static void copy_shared_slices(const Partition *partition)
{
    FOR_EACH (moving, partition->windows)
        FOR_EACH (window, partition->windows) {
            int last = COUNT(window->array->dimensions) - 1;
            if (moving->paces[COUNT(moving->array->dimensions) - 1].axis && !window->is_written &&
                window->array == moving->array &&
                nest_subscript_is_fixed(&window->accesses[0]->subscripts[last]))
                window->mode = WINDOW_SNAPSHOT;
        }
}

Partition *paces_derive(const Trial *trial, Partition *partition)
{
    if (!is_self_contained(partition) || carries_values(trial, partition))
        return partition;
    Partition *task = choice_as_task(trial, partition);
    if (!task)
        return partition;
    partition = with_free_axes(trial, task);
    const Axis **divisible = NULL;
    FOR_INDEX (a, partition->axes)
        if (is_divisible(trial, partition, &partition->axes[a]))
            arrput(divisible, &partition->axes[a]);
    FOR_EACH (window, partition->windows) {
        int rank = COUNT(window->array->dimensions);
        for (int d = rank - 1; d >= first_tiled_dimension(window->array); d--) {
            Pace pace = pace_of(trial, partition, window, d);
            if (CONTAINS(divisible, pace.axis))
                window->paces[d] = pace;
        }
    }
    copy_shared_slices(partition);
    return partition;
}
