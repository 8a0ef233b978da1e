/* A task is a kernel that the runtime can call by itself, when the procedure that asked for it may
 * long have returned. It is an external subroutine that holds the kernel, and takes the scalars
 * from two arrays of numbers. */
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"
#include "mapping/layout.h"
#include "optimize/copies.h"
#include "optimize/optimize.h"

enum { INTEGERS, REALS };

typedef struct {
    Program *program;
    Unit *unit;
    Symbol *dummies[2];
    Expr **values[2];    /* what the caller puts into those arrays */
    Symbol **results[2]; /* for each value: the variable that gets it back, or null */
    Stmt **after;
    int copied_window; /* counted from 1, if all that it does is to copy the other one there */
} Task;

static Type number_type(int which)
{
    return (Type){.base = which == REALS ? TYPE_REAL : TYPE_INTEGER, .kind = 8};
}

static Symbol *add_dummy(Unit *unit, const char *name, Type type)
{
    Symbol *dummy = build_dummy(unit, name, type);
    dummy->dimensions = VECTOR(Bounds, {build_integer(1), build_star()});
    return dummy;
}

/* Makes it an external subroutine of the program. */
static Unit *enlisted(Program *program, Unit *unit, const char *role)
{
    unit->name = name_of(pool_format("hpfc_%s_%d_%d", role, unit->at.line, COUNT(program->units)));
    unit->self =
        NEW(Symbol, .kind = SYMBOL_PROCEDURE, .name = unit->name, .at = unit->at, .owner = unit,
            .attributes = ATTR_GENERATED, .interface = unit, .definition = unit);
    arrput(program->units, unit);
    return unit;
}

static Expr *address_of(Lowering *lowering, Unit *unit)
{
    Symbol *name = build_declared(lowering->unit, SYMBOL_PROCEDURE, unit->name);
    name->attributes |= ATTR_EXTERNAL;
    name->definition = unit;
    return runtime_procedure_address(lowering->program, name);
}

static Symbol *point_at(Task *task, const char *name, Type type, Expr *address)
{
    Symbol *pointer = build_pointer(task->unit, name, type, 1);
    arrput(task->unit->body,
           runtime_point(task->program, task->unit->at, address, pointer, build_integer(1)));
    return pointer;
}

static KernelArguments open_windows(Task *task, const Partition *partition)
{
    Type pointer = runtime_pointer_type(task->program);
    KernelArguments arguments = {.host = task->unit,
                                 .box = add_dummy(task->unit, "box", type_integer(INDEX_KIND))};
    arguments.views = add_dummy(task->unit, "views", runtime_type(task->program, "view"));
    Symbol *indices = add_dummy(task->unit, "indices", pointer);
    task->dummies[INTEGERS] = add_dummy(task->unit, "integers", number_type(INTEGERS));
    task->dummies[REALS] = add_dummy(task->unit, "reals", number_type(REALS));
    FOR_INDEX (w, partition->windows) {
        const Symbol *array = partition->windows[w]->array;
        arrput(arguments.parts, point_at(task, pool_format("%s_part", array->name), array->type,
                                         kernel_view_base(task->program, arguments.views, w)));
    }
    FOR_INDEX (a, partition->axes)
        if (partition->axes[a].kind == AXIS_CYCLIC)
            arrput(arguments.indices,
                   point_at(task, kernel_indices_name(&partition->axes[a]),
                            type_integer(INDEX_KIND), build_element(indices, a + 1)));
    return arguments;
}

/* Turns one of the caller's scalars into a number, and returns the task's variable for it. */
static Expr *carry(Task *task, Expr *value, const Symbol *dummy)
{
    Position at = task->unit->at;
    int which = value->type.base == TYPE_REAL ? REALS : INTEGERS;
    Symbol *local = build_variable(task->unit, dummy->name, value->type);
    Expr *number = build_element(task->dummies[which], COUNT(task->values[which]) + 1);
    bool is_result = !(dummy->attributes & ATTR_VALUE);
    if (is_result)
        arrput(task->after, build_assign(at, copy_expr(number), build_symbol(local)));
    arrput(task->results[which], is_result ? value->symbol : NULL);
    if (value->type.base == TYPE_LOGICAL) {
        value = intrinsic_call(task->program, "merge",
                               EXPRS(build_integer(1), build_integer(0), value));
        number = build_binary(OP_NE, number, build_integer(0));
    }
    arrput(task->values[which], value);
    arrput(task->unit->body, build_assign(at, build_symbol(local), number));
    return build_symbol(local);
}

static Stmt **run(Lowering *lowering, const Task *task, Symbol *site)
{
    Program *program = task->program;
    Position at = task->unit->at;
    Expr **arguments = EXPRS(build_symbol(site), address_of(lowering, task->unit));
    if (task->copied_window && !task->after && !task->values[REALS]) {
        arrins(arguments, 1, build_integer(task->copied_window));
        APPEND_ALL(arguments, EXPRS(build_index_array(task->values[INTEGERS]),
                                    build_integer(COUNT(task->values[INTEGERS]))));
        return STMTS(runtime_call(program, at, "run_copy", arguments));
    }
    Stmt **stmts = NULL;
    Stmt **after = NULL;
    for (int which = INTEGERS; which <= REALS; which++) {
        int count = COUNT(task->values[which]);
        Expr *numbers = build_index_array(task->values[which]);
        numbers->type = number_type(which);
        if (task->after && count > 0) {
            Symbol *kept =
                build_vector(lowering->unit, task->dummies[which]->name, numbers->type, count);
            arrput(stmts, build_assign(at, build_symbol(kept), numbers));
            numbers = build_symbol(kept);
            FOR_INDEX (i, task->results[which])
                if (task->results[which][i])
                    arrput(after, build_assign(at, build_symbol(task->results[which][i]),
                                               build_element(kept, i + 1)));
        }
        APPEND_ALL(arguments, EXPRS(numbers, build_integer(count)));
    }
    arrput(arguments, build_logical(task->after != NULL));
    arrlast(arguments)->type.kind = 1;
    arrput(stmts, runtime_call(program, at, "run", arguments));
    APPEND_ALL(stmts, after);
    return stmts;
}

static Stmt *offer_batch(Lowering *lowering, const Task *task, const Partition *partition,
                         Symbol *site, Batching batching)
{
    Program *program = task->program;
    int axes = COUNT(partition->axes);
    int lengths[] = {2 * axes, COUNT(partition->windows), axes, COUNT(task->values[INTEGERS]),
                     COUNT(task->values[REALS])};
    Unit *batch = task->unit; /* ignored without an axis */
    if (batching.row_axis) {
        batch = batch_of_task(lowering->translation, task->unit, lengths, batching.is_triangle);
        enlisted(program, batch, "batch");
    }
    return runtime_call(program, task->unit->at, "batch",
                        EXPRS(build_symbol(site), address_of(lowering, batch),
                              build_integer(batching.row_axis), build_index_array(batching.rows),
                              build_integer(COUNT(batching.rows))));
}

Stmt **task_launch(Lowering *lowering, const Partition *partition, Symbol *site)
{
    Position at = partition->nest->root->at;
    Task task = {lowering->program,
                 .unit = enlisted(lowering->program,
                                  NEW(Unit, .kind = UNIT_SUBROUTINE, .at = at, .end = at), "task")};
    Batching batching = batch_consider(lowering->translation, partition);
    const Window *target = copies_target(partition);
    if (target) {
        task.copied_window = POSITION_OF(partition->windows, target) + 1;
        layout_share_halo(partition->windows[0]->array->layout,
                          partition->windows[1]->array->layout);
    }
    KernelArguments arguments = open_windows(&task, partition);
    Stmt *call = kernel_outline(lowering, partition, &arguments);
    Expr **actuals = call->value->operands;
    FOR_INDEX (i, actuals)
        if (actuals[i]->kind != EXPR_SYMBOL || actuals[i]->symbol->owner != task.unit)
            actuals[i] = carry(&task, actuals[i], call->value->symbol->definition->dummies[i]);
    arrput(task.unit->body, call);
    APPEND_ALL(task.unit->body, task.after);
    Stmt **stmts = NULL;
    if (batching.rows || batching.row_axis)
        arrput(stmts, offer_batch(lowering, &task, partition, site, batching));
    optimize_kernel(lowering->translation, call->value->symbol->definition, arguments.lower_sides);
    Stmt **running = run(lowering, &task, site);
    APPEND_ALL(stmts, running);
    return stmts;
}
