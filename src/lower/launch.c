/* What stands where a nest stood: its plan, the calls of its kernel, and the collectives after
 * which the ranks agree on the replicated variables again. */
#include "emit/fortran.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/outline.h"
#include "lower/runtime.h"
#include "optimize/optimize.h"
#include "partition/report.h"
#include "partition/schedule.h"

typedef struct {
    Lowering *lowering;
    Program *program;
    const Partition *partition;
    Position at;
    Symbol *site;
    Stmt **out;
    ScheduleArguments schedule;
} Launch;

Symbol *launch_helper(Lowering *lowering, const char *name, Type type, int length)
{
    Name key = name_of(name);
    if (hmgeti(lowering->helpers, key) < 0) {
        Symbol *helper = length ? build_vector(lowering->unit, name, type, length)
                                : build_variable(lowering->unit, name, type);
        hmput(lowering->helpers, key, helper);
    }
    Symbol *helper = hmget(lowering->helpers, key);
    if (length && helper->dimensions[0].upper->value < length)
        helper->dimensions[0].upper->value = length;
    return helper;
}

static void emit(Launch *launch, const char *name, Expr **arguments)
{
    arrput(launch->out, runtime_call(launch->program, launch->at, name, arguments));
}

static Expr *ask(const Launch *launch, const char *name, Type result, Expr *argument)
{
    Expr **arguments = EXPRS(build_symbol(launch->site));
    if (argument)
        arrput(arguments, argument);
    return runtime_function(launch->program, name, result, arguments);
}

/* A pointer to the start of some memory, which a kernel's dummy then gives its shape. */
static Symbol *point_at(Launch *launch, const char *name, Type type, Expr *address, Symbol **taken)
{
    Unit *unit = launch->lowering->unit;
    int64_t length = 0;
    outline_reach_type(unit, type);
    if (constant_integer(type.length, &length))
        type.length = build_integer(length);
    Symbol *pointer = NULL;
    FOR_EACH (known, launch->lowering->pointers)
        if (name_is(known->name, name) && types_agree(known->type, type) &&
            known->type.derived == type.derived && expr_equal(known->type.length, type.length) &&
            !CONTAINS(taken, known))
            pointer = known;
    if (!pointer) {
        pointer = build_pointer(unit, name, type, 1);
        arrput(launch->lowering->pointers, pointer);
    }
    arrput(launch->out,
           runtime_point(launch->program, launch->at, address, pointer, build_integer(1)));
    return pointer;
}

static ScheduleArguments point_at_lists(Launch *launch)
{
    ScheduleArguments arguments = launch->schedule;
    FOR_EACH (list, launch->partition->schedule->lists)
        for (int s = -1; s < COUNT(list->streams); s++) {
            const char *name = pool_format(s < 0 ? "%s_list" : "%s_slots", list->array->name);
            Expr *base = kernel_view_base(launch->program, arguments.views, COUNT(arguments.parts));
            Symbol *part = point_at(launch, name, s < 0 ? list->array->type : type_integer(4), base,
                                    arguments.parts);
            arrput(arguments.parts, part);
        }
    return arguments;
}

static KernelArguments start(Launch *launch)
{
    const Partition *partition = launch->partition;
    Type index = type_integer(INDEX_KIND);
    Type view = runtime_type(launch->program, "view");
    Type pointer = runtime_pointer_type(launch->program);
    KernelArguments arguments = {
        .box = launch_helper(launch->lowering, "box", index, 2),
        .views = launch_helper(launch->lowering, "views", view,
                               COUNT(partition->windows) + !partition->windows)};
    emit(launch, "start", EXPRS(build_symbol(launch->site), build_symbol(arguments.views)));
    FOR_INDEX (w, partition->windows) {
        const Symbol *array = partition->windows[w]->array;
        Expr *base = kernel_view_base(launch->program, arguments.views, w);
        Symbol *part = point_at(launch, pool_format("%s_part", array->name), array->type, base,
                                arguments.parts);
        arrput(arguments.parts, part);
    }
    if (partition->schedule)
        arguments.schedule = point_at_lists(launch);
    FOR_INDEX (a, partition->axes)
        if (partition->axes[a].kind == AXIS_CYCLIC) {
            const char *name = kernel_indices_name(&partition->axes[a]);
            Symbol *indices =
                point_at(launch, name, index, ask(launch, "indices", pointer, build_integer(a + 1)),
                         arguments.indices);
            arrput(arguments.indices, indices);
        }
    FOR_INDEX (e, partition->elections) {
        const Election *election = &partition->elections[e];
        Symbol *key = build_vector(launch->lowering->unit,
                                   pool_format("%s_place", election->variables[0]->name), index,
                                   kernel_key_length(launch->program, partition, election));
        arrput(launch->out, build_assign(launch->at, build_symbol(key), build_integer(0)));
        arrput(arguments.keys, key);
    }
    return arguments;
}

static void begin_reductions(Launch *launch)
{
    FOR_EACH (reduction, launch->partition->reductions) {
        emit(launch, "reduce_begin",
             EXPRS(build_symbol(reduction.variable), build_integer_of_kind(1, INDEX_KIND),
                   runtime_type_code(launch->program, reduction.variable->type),
                   describe_operation(launch->program, reduction.operation)));
        if (reduction.keeps_nan)
            emit(launch, "reduce_by_tests", NULL);
    }
}

static void end_reductions(Launch *launch)
{
    Reduction *reductions = launch->partition->reductions;
    Type flag = {.base = TYPE_LOGICAL, .kind = 1};
    FOR_EACH (reduction, reductions)
        emit(launch, "reduce_add",
             EXPRS(build_symbol(reduction.variable), ask(launch, "counts", flag, NULL)));
    if (reductions)
        emit(launch, "reduce_all", NULL);
    FOR_EACH (reduction, reductions)
        emit(launch, "reduce_end", EXPRS(build_symbol(reduction.variable)));
}

/* The loops that set the replayed variables, with nothing else in them. */
static Stmt **skeleton_of(const Partition *partition, Stmt **stmts)
{
    Stmt **loops = NULL;
    FOR_EACH (stmt, stmts) {
        Stmt **inner = skeleton_of(partition, stmt->body);
        if (stmt->kind != STMT_DO)
            APPEND_ALL(loops, inner);
        else if (inner || CONTAINS(partition->replayed, stmt->target->symbol))
            arrput(loops, build_do(stmt->at, stmt->target->symbol, copy_expr(stmt->first),
                                   copy_expr(stmt->last), copy_expr(stmt->step), inner));
    }
    return loops;
}

static Stmt **broadcasts(const Launch *launch, const Expr *root, Symbol **variables)
{
    Stmt **stmts = NULL;
    FOR_EACH (variable, variables) {
        Expr *data = build_symbol(variable);
        arrput(stmts,
               runtime_call(launch->program, launch->at, "broadcast_from",
                            EXPRS(copy_expr(root), data, runtime_bytes(launch->program, data))));
    }
    return stmts;
}

static void hold_election(Launch *launch, const Election *election, Symbol *key)
{
    Program *program = launch->program;
    Expr **arguments = NULL;
    if (election->best)
        arguments =
            EXPRS(build_symbol(election->best), runtime_type_code(program, election->best->type),
                  describe_operation(program, election->search.operation));
    APPEND_ALL(arguments, EXPRS(build_symbol(key), copy_expr(key->dimensions[0].upper)));
    Expr *winner = build_symbol(launch_helper(launch->lowering, "winner", type_integer(4), 0));
    arrput(launch->out,
           build_assign(launch->at, copy_expr(winner),
                        runtime_function(program, election->best ? "elect_by" : "elect",
                                         type_integer(4), arguments)));
    arrput(launch->out,
           build_if(launch->at, build_binary(OP_GE, copy_expr(winner), build_integer(0)),
                    broadcasts(launch, winner, election->variables), NULL));
}

/* Where the home's first subscript starts, if that is a constant and the nest is a stencil. */
static Expr *stencil_start(const Partition *partition)
{
    bool is_stencil = false;
    FOR_EACH (window, partition->windows)
        for (int d = 0; d < MAX_RANK; d++)
            is_stencil |= window->halo_below[d] || window->halo_above[d];
    const Loop *loop = is_stencil ? nest_subscript_loop(partition->home, 0) : NULL;
    if (!loop || !loop->has_start || loop->step != 1 ||
        nest_subscript_stride(partition->home, 0) != 1)
        return NULL;
    Affine first =
        affine_add(loop->start, 1, affine_without_loops(partition->home->subscripts[0].lower));
    FOR_INDEX (p, first.parameters) {
        if (first.parameters[p] && !name_is(partition->nest->scope.parameters[p]->name, "lbound"))
            return NULL;
        first.constant += first.parameters[p]; /* most arrays start at 1 */
    }
    return affine_innermost(&first) < 0 ? build_integer_of_kind(first.constant, INDEX_KIND) : NULL;
}

static void request_halos(const Partition *partition, const Window *window)
{
    Halo *halo = layout_halo(window->array->layout);
    halo->first = halo->first ? halo->first : stencil_start(partition);
    for (int d = 0; d < MAX_RANK; d++) {
        if (window->halo_below[d] > halo->below[d])
            halo->below[d] = window->halo_below[d];
        if (window->halo_above[d] > halo->above[d])
            halo->above[d] = window->halo_above[d];
    }
}

/* Returns what has to follow the nest. */
static Stmt **plan(Launch *launch)
{
    const Partition *partition = launch->partition;
    Symbol **arrays = partition->home ? VECTOR(Symbol *, partition->home->array) : NULL;
    FOR_EACH (window, partition->windows) {
        ADD_ONCE(arrays, window->array);
        if (window->array->layout)
            request_halos(partition, window);
    }
    Wrapping wrapping = {.at = launch->at};
    Expr **handles = NULL;
    FOR_EACH (array, arrays)
        arrput(handles, array->layout ? runtime_handle(launch->program, array)
                                      : arguments_wrap(launch->lowering, array, &wrapping));
    if (partition->schedule)
        launch->schedule = schedule_begin(launch->lowering, partition, &wrapping);
    stamps_add(launch->lowering, partition, &wrapping);
    APPEND_ALL(launch->out, wrapping.before);
    arrput(launch->out, describe_nest(launch->lowering, partition, launch->site, arrays, handles));
    if (partition->schedule)
        APPEND_ALL(launch->out,
                   schedule_choose(launch->lowering, partition, launch->site, &launch->schedule));
    return wrapping.after;
}

static KernelArguments run_kernel(Launch *launch)
{
    Stmt **before = launch->out;
    launch->out = NULL;
    KernelArguments arguments = start(launch);
    Expr *has_box = ask(launch, "next", type_logical(), build_symbol(arguments.box));
    Stmt *call = kernel_outline(launch->lowering, launch->partition, &arguments);
    optimize_kernel(launch->lowering->translation, call->value->symbol->definition,
                    arguments.lower_sides);
    arrput(launch->out, build_while(launch->at, has_box, STMTS(call)));
    APPEND_ALL(before, launch->partition->schedule
                           ? STMTS(schedule_passes(launch->program, &launch->schedule, launch->out))
                           : launch->out);
    launch->out = before;
    return arguments;
}

Stmt **launch_nest(Lowering *lowering, const Partition *partition)
{
    Program *program = lowering->program;
    Stmt *root = partition->nest->root;
    Symbol *site = runtime_state(program, lowering->unit, "plan", root->at);
    Launch launch = {lowering, program, partition, root->at, .site = site};
    arrput(launch.out, build_comment(root->at, pool_format("%s %s", runtime_place_text(root->at),
                                                           report_summary(partition))));
    APPEND_ALL(launch.out, scales_even_out(lowering, partition));
    Stmt **skeleton = skeleton_of(partition, STMTS(root));
    Stmt **cleanup = plan(&launch);
    begin_reductions(&launch);
    APPEND_ALL(launch.out, timers_keep_apart(lowering, partition->nest));
    KernelArguments arguments = {0};
    if (partition->is_task) {
        APPEND_ALL(launch.out, task_launch(lowering, partition, site));
    } else {
        arguments = run_kernel(&launch);
    }
    if (partition->nest->timers)
        emit(&launch, "rejoin", NULL);
    end_reductions(&launch);
    APPEND_ALL(launch.out, skeleton);
    FOR_INDEX (e, arguments.keys)
        hold_election(&launch, &partition->elections[e], arguments.keys[e]);
    APPEND_ALL(launch.out, broadcasts(&launch, ask(&launch, "leader", type_integer(4), NULL),
                                      partition->from_leader));
    APPEND_ALL(launch.out, cleanup);
    return launch.out;
}
