/* What the files that lower one procedure share. */
#ifndef HPFC_LOWER_LOWERING_H
#define HPFC_LOWER_LOWERING_H

#include "lower/outline.h"
#include "mapping/versions.h"
#include "partition/partition.h"

typedef struct {
    Translation *translation;
    Program *program;
    Versions *versions;
    Unit *unit;
    PlanEntry *plans;
    Flow *flow;
    Symbol **pointers;
    Symbol **zeroed; /* parameters of plans that may have no value */
    /* Nests do not nest, so they all use the same few variables. */
    struct {
        Name key;
        Symbol *value;
    } * helpers;
} Lowering;

/* Statements that go before and after the one being lowered. */
typedef struct {
    Position at;
    Stmt **before, **after;
} Wrapping;

/* replicated.c: statements that every rank runs */
Stmt **replicated_lower(Lowering *lowering, Stmt **stmts);

/* DO WHILE evaluates its condition again, and so it does what goes before. */
void replicated_test_within(Stmt *loop, Wrapping *wrapping);

/* Whether the use needs the values of a mapped array, rather than its shape or its handle. */
bool replicated_needs_values(const Use *use);

/* Moves a scalar expression into a variable that is set before its statement. */
void replicated_hoist(Lowering *lowering, Expr **slot, const char *name, Wrapping *wrapping);

/* items.c */

/* Whether the statement's I/O list can be streamed. */
bool items_prepare(Lowering *lowering, Stmt *stmt, Wrapping *wrapping);

/* The variables that get their values while the statement runs. */
Symbol **items_late_variables(Stmt *stmt, bool streams);

/* arguments.c */

/* False if the callee has as many versions as it may, and none of them suits the call. */
bool arguments_can_bind(Lowering *lowering, const Expr *call);

/* Gives the call's mapped arguments, other than those in `gathered`, to a version of the callee. */
void arguments_bind(Lowering *lowering, Expr *call, Symbol **gathered, bool maps_result,
                    Wrapping *wrapping);

/* The handle of a mapped array, or a new one on a section of it. */
Expr *arguments_handle(Lowering *lowering, const Expr *section, Wrapping *wrapping);

/* A new handle on an ordinary array. */
Expr *arguments_wrap(Lowering *lowering, Symbol *array, Wrapping *wrapping);

/* gather.c */

/* What goes back from a copy into its array. */
typedef enum { RETURN_NOTHING, RETURN_ALL, RETURN_CHANGES } Return;

/* For the own expressions of these statements, whose callees may store into the array itself. */
Return gather_return(Stmt **stmts, const Symbol *array);

/* A copy, on every rank, of a mapped array or of a section of one. */
Symbol *gather_section(Lowering *lowering, const Expr *section, Return returned,
                       Wrapping *wrapping);

/* Makes the statement's own expressions, and perhaps its body, use such a copy of the array. */
void gather_array(Lowering *lowering, Stmt *stmt, bool with_body, Symbol *array,
                  Wrapping *wrapping);

/* launch.c */
Stmt **launch_nest(Lowering *lowering, const Partition *partition);

/* A variable of the procedure that all its nests share; with a length, an array at least so long.
 */
Symbol *launch_helper(Lowering *lowering, const char *name, Type type, int length);

/* stamps.c: adds to a nest, and around it, what finds the last values of its stamped arrays. */
void stamps_add(Lowering *lowering, const Partition *partition, Wrapping *wrapping);

/* scales.c: what goes before a nest whose blocks should hold equal work. */
Stmt **scales_even_out(Lowering *lowering, const Partition *partition);

/* posts.c: turns the broadcasts in `launch`, which runs the nest stmts[sender], into posts if they
 * can ride with a later statement's data. Returns that statement, which hpfc_post_end must follow.
 */
Stmt *posts_make(Lowering *lowering, Stmt **stmts, int sender, Stmt **launch);

/* task.c: makes the nest a task, and returns the statements that run it. */
Stmt **task_launch(Lowering *lowering, const Partition *partition, Symbol *site);

/* swaps.c */

/* Whether the nest swaps rows within the window, each rank its own part of them. */
bool swaps_rows(const Partition *partition, const Window *window);

/* An end of the rows to describe in place of one of them. */
Expr *swaps_end(Program *program, const Window *window, Expr *row, bool is_upper);

/* timers.c: what goes before the kernel of a nest that keeps timers. */
Stmt **timers_keep_apart(Lowering *lowering, const Nest *nest);

/* describe.c */

/* IF (hpfc_nest (...)) THEN, what a new plan needs to know, END IF. `handles` are of `arrays`. */
Stmt *describe_nest(Lowering *lowering, const Partition *partition, Symbol *site, Symbol **arrays,
                    Expr **handles);

/* The lower and upper bounds of a region's footprint, null where open, and any condition that must
 * hold for it to have elements. */
Expr **describe_box(Lowering *lowering, const Nest *nest, const Region *region, int rank,
                    Expr **condition);

/* The runtime's code for an operation. */
Expr *describe_operation(Program *program, ReduceOperation operation);

/* Gives a value to the variables of a key that may have none. */
void describe_define_key(Lowering *lowering, Expr *key);

/* schedule.c: the calls around a nest with a schedule */

typedef struct {
    Symbol *schedule, *views, *stage;
    Symbol **parts; /* for each list its own, and then those of its streams */
} ScheduleArguments;

/* Announces the lists before the nest is planned, and adds what has to follow the nest. */
ScheduleArguments schedule_begin(Lowering *lowering, const Partition *partition,
                                 Wrapping *wrapping);

/* What follows the plan. */
Stmt **schedule_choose(Lowering *lowering, const Partition *partition, Symbol *site,
                       const ScheduleArguments *arguments);

/* A loop that runs the statements once for each pass. */
Stmt *schedule_passes(Program *program, const ScheduleArguments *arguments, Stmt **pass);

/* inspector.c: the body of a kernel that runs `nest`, or else inspects it. */
Stmt **inspector_add_passes(Outline *outline, const Partition *partition,
                            const ScheduleArguments *arguments, Stmt **nest);

/* kernel.c */

/* The variables that the caller passes. */
typedef struct {
    Unit *host; /* the task that calls it; null if the procedure itself does */
    Symbol *box, *views;
    Symbol **parts;   /* one for each window */
    Symbol **indices; /* one for each cyclic axis */
    Symbol **keys;    /* one for each election */
    ScheduleArguments schedule;
    Symbol **lower_sides; /* set by kernel_outline, for optimize_kernel */
} KernelArguments;

/* Moves the nest into a subroutine of its own, and returns the call. */
Stmt *kernel_outline(Lowering *lowering, const Partition *partition, KernelArguments *arguments);

/* batch.c */

/* What hpfc_batch is to be told of a task, if there are rows or an axis. */
typedef struct {
    Expr **rows;
    int row_axis; /* counted from 1, if it is an update that may run in batches */
    bool is_triangle;
} Batching;

Batching batch_consider(const Translation *translation, const Partition *partition);

/* From a task whose kernel is not yet optimized, and the lengths of its arguments. */
Unit *batch_of_task(Translation *translation, const Unit *task, const int *lengths,
                    bool is_triangle);

/* The address of a window, and the name for the indices of a cyclic axis. */
Expr *kernel_view_base(Program *program, Symbol *views, int window);
const char *kernel_indices_name(const Axis *axis);

Bounds kernel_view_bounds(Symbol *views, int window, int dimension);

/* A window's bounds are not the array's, so none may be left for it to supply. */
void kernel_spell_out_bounds(const Program *program, Expr *reference, Symbol *array);

int kernel_key_length(const Program *program, const Partition *partition, const Election *election);

#endif
