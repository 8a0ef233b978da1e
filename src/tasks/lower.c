/* Every rank walks through the statements around the tasks, and proposes each task to the runtime.
 * From a procedure's first task to its last, each statement first gets the outcomes that it
 * touches. After the last, and before any jump out of that stretch, all ranks get all of them. */
#include "tasks/parts.h"
#include "tasks/tasks.h"

#include "analysis/flow.h"
#include "analysis/labels.h"
#include "emit/fortran.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/placement.h"
#include "lower/runtime.h"
#include "mapping/remap.h"
#include "partition/covers.h"

static Symbol *home_symbol(const Stmt *task)
{
    const Expr *home = task->advice->home;
    return (home->kind == EXPR_SUBSCRIPT ? home->operands[0] : home)->symbol;
}

/* A template stands for all the processors that it is distributed onto. */
static const Expr *home_processors(const Stmt *task)
{
    const Symbol *home = home_symbol(task);
    if (home->kind == SYMBOL_TEMPLATE)
        return home->mapping ? home->mapping->onto : NULL;
    return home->kind == SYMBOL_PROCESSORS ? task->advice->home : NULL;
}

static Expr *home_bounds(const Expr *home, const Symbol *array)
{
    Expr **bounds = NULL;
    FOR_INDEX (d, array->dimensions) {
        const Expr *subscript = home->kind == EXPR_SUBSCRIPT ? home->operands[d + 1] : NULL;
        for (int end = 0; end < 2; end++) {
            bool is_triplet = subscript && subscript->kind == EXPR_TRIPLET;
            const Expr *bound = is_triplet ? subscript->operands[end] : subscript;
            arrput(bounds, bound && bound->rank == 0 ? copy_expr(bound)
                                                     : build_integer(end ? INT64_MAX : -INT64_MAX));
        }
    }
    return build_index_array(bounds);
}

Stmt *tasks_propose(const Tasks *tasks, const Stmt *task)
{
    Program *program = tasks->program;
    if (home_processors(task))
        return runtime_call(program, task->at, "task_onto",
                            EXPRS(placement_onto(home_processors(task))));
    Symbol *array = home_symbol(task);
    return runtime_call(
        program, task->at, "task_home",
        EXPRS(runtime_handle(program, array), home_bounds(task->advice->home, array)));
}

static const char *objection_to_home(const Stmt *task)
{
    const Symbol *home = home_symbol(task);
    if (!home_processors(task) && (home->kind != SYMBOL_VARIABLE || !home->layout))
        return pool_format("its home %s lies on all of them", home->name);
    Expr **operands = task->advice->home->operands;
    for (int s = 1; s < COUNT(operands); s++)
        if (!needs_is_steady(operands[s], NULL))
            return "its home depends on a call or on a mapped array";
    return NULL;
}

/* A CoversArray, by which tasks can take turns with one work array and yet not wait. */
static bool defines_what_it_reads(Stmt *stmt, Symbol *array, void *context)
{
    const Tasks *tasks = context;
    if (stmt->is_task)
        return array->dimensions && covers_in_stmts(tasks->program, tasks->unit, stmt->body, array);
    return covers_in_loop(stmt, array, tasks->program);
}

static void plan_task(Tasks *tasks, Flow *flow, Stmt *task)
{
    TaskPlan plan = {.needs = needs_of(tasks->translation, tasks->unit, task)};
    const char *objection = objection_to_home(task);
    objection = objection ? objection : plan.needs.objection;
    if (objection) {
        needs_record_objection(tasks->translation, task, objection);
        task->is_task = false;
        task->advice = NULL;
        return;
    }
    const char *shared = "";
    FOR_EACH (touch, plan.needs.touches)
        if (touch.writes && !touch.variable->layout &&
            flow_needed_after(flow, task, touch.variable, defines_what_it_reads, tasks)) {
            shared = pool_format("%s%s%s", shared,
                                 *shared ? ", " : "; other ranks wait for it where they need ",
                                 touch.variable->name);
            arrput(plan.results, touch);
        }
    hmput(tasks->plans, task, plan);
    record_decision(&tasks->translation->record, DECISION_PARTITION, task->at,
                    "a task on %s, if its mapped arrays lie there%s",
                    emit_fortran_expr(task->advice->home), shared);
}

/* A last resort runs on gathered copies, which the analysis does not see. */
static void plan_tasks(Tasks *tasks, Flow *flow, Stmt **stmts, bool is_last_resort)
{
    FOR_EACH (stmt, stmts) {
        bool is_gathered = is_last_resort || stmt->is_last_resort;
        stmt->is_task &= !is_gathered;
        if (stmt->is_task)
            plan_task(tasks, flow, stmt);
        plan_tasks(tasks, flow, stmt->body, is_gathered);
        plan_tasks(tasks, flow, stmt->otherwise, is_gathered);
    }
}

static Stmt *refuse_unless(const Tasks *tasks, Position at, Expr *condition, Stmt *then)
{
    Stmt **refusal = STMTS(runtime_call(tasks->program, at, "task_refuse", NULL));
    return then ? build_if(at, condition, STMTS(then), refusal)
                : build_if(at, build_unary(OP_NOT, condition), refusal, NULL);
}

static Expr *extent_of(const Tasks *tasks, Expr *array, int dimension)
{
    return intrinsic_call(tasks->program, "size", EXPRS(array, build_integer(dimension + 1)));
}

static Stmt *check_fit(const Tasks *tasks, Position at, const Fit *fit)
{
    Expr *fits = NULL;
    FOR_INDEX (d, fit->target->dimensions) {
        Expr *same =
            build_binary(OP_EQ, extent_of(tasks, build_symbol(fit->target), d),
                         extent_of(tasks, copy_expr(fit->like), fit->is_transposed ? 1 - d : d));
        fits = build_and(fits, same);
    }
    Stmt *check = refuse_unless(tasks, at, fits, NULL);
    Symbol **arrays = VECTOR(Symbol *, fit->target, expr_variable(fit->like));
    FOR_EACH (array, arrays)
        if (array->attributes & ATTR_ALLOCATABLE)
            check = refuse_unless(
                tasks, at, intrinsic_call(tasks->program, "allocated", EXPRS(build_symbol(array))),
                check);
    return check;
}

/* All ranks evaluate the home, the fits and the sections, and so need what those read. */
static Touch *read_by_proposal(const Stmt *task, const Needs *needs)
{
    Expr **subscripts = NULL;
    Expr **designators = EXPRS(task->advice->home);
    FOR_EACH (fit, needs->fits)
        arrput(designators, fit.like);
    FOR_EACH (touch, needs->touches)
        if (touch.variable->layout && touch.part)
            arrput(designators, touch.part);
    FOR_EACH (designator, designators)
        for (int s = 1; s < COUNT(designator->operands); s++)
            arrput(subscripts, designator->operands[s]);
    return outcomes_touched_by(&(Stmt){.kind = STMT_CASE, .items = subscripts}, false);
}

static Stmt **name_arrays(const Tasks *tasks, Stmt *task, const Needs *needs, Wrapping *sections)
{
    Stmt **stmts = NULL;
    FOR_EACH (touch, needs->touches) {
        Expr *writes = build_logical(touch.writes);
        writes->type.kind = 1;
        if (touch.variable->layout)
            arrput(stmts,
                   runtime_call(tasks->program, task->at, "task_uses",
                                EXPRS(sections_handle(tasks, task, &touch, sections), writes)));
    }
    return stmts;
}

static void lower_task(Tasks *tasks, Stmt *task, Stmt ***out)
{
    Program *program = tasks->program;
    Position at = task->at;
    TaskPlan plan = hmget(tasks->plans, task);
    arrput(*out, build_comment(at, pool_format("%s is a task on %s", runtime_place_text(at),
                                               emit_fortran_expr(task->advice->home))));
    remap_assume(task);
    APPEND_ALL(*out, outcomes_share(tasks, at, read_by_proposal(task, &plan.needs), false));
    Wrapping sections = {.at = at};
    Stmt **uses = name_arrays(tasks, task, &plan.needs, &sections);
    APPEND_ALL(*out, sections.before);
    arrput(*out, tasks_propose(tasks, task));
    APPEND_ALL(*out, uses);
    FOR_EACH (fit, plan.needs.fits)
        arrput(*out, check_fit(tasks, at, &fit));
    APPEND_ALL(*out, outcomes_share(tasks, at, plan.needs.touches, true));
    FOR_EACH (result, plan.results)
        arrput(*out, build_assign(at, build_symbol(outcomes_find(tasks, &result).holder),
                                  runtime_function(program, "task_subset", type_integer(4), NULL)));
    task->condition = runtime_function(program, "task_begin", type_logical(), NULL);
    task->advice = NULL;
    arrput(task->body, runtime_call(program, at, "task_end", NULL));
    arrput(*out, task);
    APPEND_ALL(*out, sections.after);
}

static Stmt **share_all(const Tasks *tasks, Position at)
{
    return outcomes_share(tasks, at, VECTOR(Touch, {0}), false);
}

static Stmt **lower_stmts(Tasks *tasks, Stmt **stmts, bool may_leave);

/* A construct that holds tasks. What an earlier trip of a farm left is shared before the next. */
static void lower_construct(Tasks *tasks, Stmt *stmt, bool may_leave, Stmt ***out)
{
    Wrapping heading = {stmt->at,
                        outcomes_share(tasks, stmt->at, outcomes_touched_by(stmt, false), false),
                        farm_gather(tasks, stmt)};
    if (heading.after)
        APPEND_ALL(heading.before,
                   outcomes_share(tasks, stmt->at, outcomes_touched_by(stmt, true), false));
    stmt->body = lower_stmts(tasks, stmt->body, may_leave);
    stmt->otherwise = lower_stmts(tasks, stmt->otherwise, may_leave);
    if (stmt->kind == STMT_WHILE && heading.before)
        replicated_test_within(stmt, &heading);
    APPEND_ALL(*out, heading.before);
    arrput(*out, stmt);
    APPEND_ALL(*out, heading.after);
}

/* `may_leave` says that some jump leaves the stretch. */
static Stmt **lower_stmts(Tasks *tasks, Stmt **stmts, bool may_leave)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        if (stmt->is_task) {
            lower_task(tasks, stmt, &out);
        } else if (stmt->kind == STMT_CASE || tasks_lie_in(stmt)) {
            lower_construct(tasks, stmt, may_leave, &out);
        } else {
            APPEND_ALL(
                out, may_leave && labels_leave(STMTS(stmt))
                         ? share_all(tasks, stmt->at)
                         : outcomes_share(tasks, stmt->at, outcomes_touched_by(stmt, true), false));
            arrput(out, stmt);
        }
    }
    return out;
}

void tasks_lower(Translation *translation, Unit *unit)
{
    Tasks tasks = {.translation = translation, .program = translation->program, .unit = unit};
    if (!tasks.program->has_tasks)
        return;
    plan_tasks(&tasks, flow_of_unit(unit), unit->body, false);
    if (!tasks.plans)
        return;
    for (int p = 0; p < hmlen(tasks.plans); p++)
        FOR_EACH (result, tasks.plans[p].value.results)
            outcomes_find(&tasks, &result);
    int first = 0, end = COUNT(unit->body);
    while (!tasks_lie_in(unit->body[first]))
        first++;
    while (!tasks_lie_in(unit->body[end - 1]))
        end--;
    Stmt **body = NULL;
    FOR_EACH (outcome, tasks.outcomes)
        arrput(body, build_assign(unit->at, build_symbol(outcome.holder), build_integer(0)));
    Stmt **stretch = stmts_slice(unit->body, first, end);
    APPEND_ALL(body, stmts_slice(unit->body, 0, first));
    APPEND_ALL(body, lower_stmts(&tasks, stretch, labels_leave(stretch)));
    APPEND_ALL(body, share_all(&tasks, unit->body[end - 1]->at));
    APPEND_ALL(body, stmts_slice(unit->body, end, COUNT(unit->body)));
    unit->body = body;
}
