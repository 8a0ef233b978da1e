/* The calls of include/hpfc/schedule.h that stand around a nest's plan and its kernel. */
#include "partition/schedule.h"
#include "analysis/guards.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"

static Expr *description_of(Program *program, const List *list)
{
    static const char *const modes[] = {
        [LIST_READS] = "list_reads",     [LIST_SNAPSHOT] = "list_snapshot",
        [LIST_REDUCES] = "list_reduces", [LIST_SCATTERS] = "list_scatters",
        [LIST_UPDATES] = "list_updates", [LIST_TESTED] = "list_tested",
    };
    bool reduces = list->mode == LIST_REDUCES;
    Expr **numbers =
        EXPRS(runtime_constant(program, modes[list->mode]), build_integer(list->leading),
              build_integer(list->stage),
              reduces ? runtime_type_code(program, (list->field ? list->field : list->array)->type)
                      : build_integer(0),
              reduces ? describe_operation(program, list->operation) : build_integer(0),
              build_integer(COUNT(list->order)), build_integer(list->runs_in_blocks),
              build_integer(COUNT(list->streams)));
    FOR_EACH (stream, list->streams) {
        Expr *kind = runtime_constant(program, stream->writes ? "note_writes" : "note_reads");
        arrput(numbers,
               stream->is_run ? build_add(kind, runtime_constant(program, "note_runs")) : kind);
    }
    return build_index_array(numbers);
}

/* The back end lays structures out, so the runtime is shown a specimen. */
static Stmt *name_field(Lowering *lowering, Position at, const List *list, Symbol *state)
{
    Symbol *specimen = build_variable(lowering->unit, pool_format("%s_specimen", list->array->name),
                                      list->array->type);
    Expr *field = build_component(build_symbol(specimen), list->field);
    return runtime_call(lowering->program, at, "list_field",
                        EXPRS(build_symbol(state), build_symbol(specimen), field,
                              runtime_bytes(lowering->program, field)));
}

/* The nest as it was written, for every rank to run on gathered data. */
static Stmt **serial_copy(Lowering *lowering, const Schedule *schedule, const Stmt *root)
{
    bool may_clash = false;
    FOR_EACH (list, schedule->lists)
        FOR_EACH (stream, list->streams)
            may_clash |=
                list->mode == LIST_TESTED || (list->mode == LIST_SCATTERS && stream->is_run);
    if (!may_clash)
        return NULL;
    Stmt *copy = clone_stmts(lowering->unit, STMTS((Stmt *)root))[0];
    hmput(lowering->plans, copy, ((Plan){.kind = PLAN_GATHERED}));
    return replicated_lower(lowering, STMTS(copy));
}

ScheduleArguments schedule_begin(Lowering *lowering, const Partition *partition, Wrapping *wrapping)
{
    Program *program = lowering->program;
    const Schedule *schedule = partition->schedule;
    Position at = wrapping->at;
    ScheduleArguments arguments = {.schedule =
                                       runtime_state(program, lowering->unit, "schedule", at),
                                   .stage = launch_helper(lowering, "stage", type_integer(4), 0)};
    Expr *state = build_symbol(arguments.schedule);
    if (schedule->frame) {
        build_move_symbol(schedule->frame, lowering->unit);
        arrput(wrapping->before, build_allocate(at, schedule->frame, &schedule->frame_bounds));
        arrput(wrapping->after, build_deallocate(at, schedule->frame));
    }
    arrput(wrapping->before, runtime_call(program, at, "schedule", EXPRS(state)));
    int views = 0;
    FOR_EACH (list, schedule->lists) {
        Expr *handle = list->array->layout ? runtime_handle(program, list->array)
                                           : arguments_wrap(lowering, list->array, wrapping);
        arrput(wrapping->before,
               runtime_call(program, at, "list",
                            EXPRS(copy_expr(state), handle, description_of(program, list))));
        if (list->field)
            arrput(wrapping->before, name_field(lowering, at, list, arguments.schedule));
        views += 1 + COUNT(list->streams);
    }
    arguments.views = launch_helper(lowering, "lists", runtime_type(program, "view"), views);
    Stmt **serial = serial_copy(lowering, schedule, partition->nest->root);
    Expr *clashed = runtime_function(program, "clashed", type_logical(), EXPRS(copy_expr(state)));
    if (serial)
        arrput(wrapping->after, build_if(at, clashed, serial, NULL));
    return arguments;
}

/* What is not there has no bytes. */
static Stmt **watch(Program *program, Position at, Symbol *state, Expr *watched)
{
    Expr **guards = NULL;
    guards_find(program, watched, &guards);
    Stmt *stmt = runtime_call(
        program, at, "watch",
        EXPRS(build_symbol(state), copy_expr(watched), runtime_bytes(program, watched)));
    Expr **nothing =
        EXPRS(build_symbol(state), build_symbol(state), build_integer_of_kind(0, INDEX_KIND));
    return guards_around(at, guards, STMTS(stmt),
                         STMTS(runtime_call(program, at, "watch", nothing)));
}

Stmt **schedule_choose(Lowering *lowering, const Partition *partition, Symbol *site,
                       const ScheduleArguments *arguments)
{
    Program *program = lowering->program;
    const Schedule *schedule = partition->schedule;
    Position at = partition->nest->root->at;
    Expr *handles = build_array(runtime_pointer_type(program), NULL);
    FOR_EACH (array, schedule->index_arrays)
        arrput(handles->operands, runtime_handle(program, array));
    if (!handles->operands)
        arrput(handles->operands, runtime_null(program));
    Expr *parameters = build_index_array(copy_exprs(schedule->parameters));
    describe_define_key(lowering, parameters);
    Stmt **stmts =
        STMTS(runtime_call(program, at, "choose",
                           EXPRS(build_symbol(arguments->schedule), build_symbol(site), handles,
                                 build_integer(COUNT(schedule->index_arrays)), parameters,
                                 build_integer(COUNT(schedule->parameters)))));
    if (schedule->is_distrusted)
        arrput(stmts,
               runtime_call(program, at, "distrust", EXPRS(build_symbol(arguments->schedule))));
    else
        FOR_EACH (watched, schedule->watched)
            APPEND_ALL(stmts, watch(program, at, arguments->schedule, watched));
    return stmts;
}

Stmt *schedule_passes(Program *program, const ScheduleArguments *arguments, Stmt **pass)
{
    Expr *goes_on =
        runtime_function(program, "pass", type_logical(),
                         EXPRS(build_symbol(arguments->schedule), build_symbol(arguments->views),
                               build_symbol(arguments->stage)));
    return build_while(pass[0]->at, goes_on, pass);
}
