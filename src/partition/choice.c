/* The best partition of one nest, taken whole. */
#include "emit/fortran.h"
#include "partition/covers.h"
#include "partition/irregular/irregular.h"
#include "partition/steps.h"

Trial choice_begin(const Planner *planner, Stmt *root)
{
    const Nest *nest = covers_nest_of(planner->translation->program, root);
    return (Trial){planner, flow_of_stmts(VECTOR(Stmt *, root)), nest, poly_new(nest)};
}

static bool shares_root(const Partition *partition)
{
    return !partition->nest->loops || partition_loop_axis(partition, partition->nest->loops[0]);
}

/* Under an outer loop that is not shared, the inner loops would read a matrix a slice at a time.
 * That is better than reading it whole, but not than reading it in panels. */
static bool reads_too_much(const Trial *trial, const Partition *partition, const Access *access,
                           int dimension)
{
    const Loop *loop = nest_subscript_loop(access, dimension);
    if (shares_root(partition) || (loop && (CONTAINS(trial->planner->panelled, loop->stmt) ||
                                            panels_wide_read(trial, partition).loop == loop)))
        return false;
    return panels_is_matrix(access) || access->subscripts[dimension].kind == SUBSCRIPT_UNKNOWN;
}

/* A partition is pointless if it leaves whole sweeps to one rank. */
static bool is_worthwhile(const Trial *trial, Partition *partition)
{
    FOR_EACH (access, trial->nest->accesses)
        FOR_INDEX (d, access->array->dimensions)
            if (axes_is_wide(partition, access, d) &&
                (!axes_share_loops(partition) || reads_too_much(trial, partition, access, d)))
                return partition_object(partition, "no loop divides %s among the ranks",
                                        emit_fortran_expr(access->reference));
    return true;
}

bool choice_complete(const Trial *trial, Partition *partition)
{
    return privates_classify(trial, partition) && windows_group(trial, partition) &&
           regions_derive(trial, partition);
}

/* The same axes, with nothing else decided. */
static Partition *restarted(const Partition *partition)
{
    Partition *copy = NEW(Partition, .nest = partition->nest, .home = partition->home,
                          .is_task = partition->is_task);
    FOR_EACH (axis, partition->axes)
        arrput(copy->axes, ((Axis){axis.kind, axis.dimension, axis.grid_axis, axis.stride,
                                   axis.offset, .loops = axis.loops}));
    return copy;
}

/* A recurrence would hop from rank to rank at each step of a cyclic axis. In blocks, the data moves
 * twice instead, all at once. */
static Partition *in_blocks(const Partition *partition)
{
    Partition *blocks = restarted(partition);
    FOR_INDEX (a, blocks->axes)
        if (blocks->axes[a].kind == AXIS_CYCLIC)
            blocks->axes[a].kind = AXIS_BLOCK;
    return blocks;
}

Partition *choice_as_task(const Trial *trial, const Partition *partition)
{
    Partition *task = restarted(partition);
    task->is_task = true;
    return choice_complete(trial, task) ? task : NULL;
}

Partition *choice_with_chunks(const Trial *trial, const Partition *partition, const Loop **loops)
{
    Partition *chunked = restarted(partition);
    arrput(chunked->axes, ((Axis){.kind = AXIS_CHUNK, .stride = 1, .loops = loops}));
    return choice_complete(trial, chunked) && !partition_seeks_last(chunked) ? chunked : NULL;
}

/* The ranks of a pipeline work at the same time only if one more loop is cut into chunks. */
static Partition *with_grain(const Trial *trial, Partition *pipeline)
{
    FOR_EACH (loop, trial->nest->loops) {
        bool is_free = !partition_loop_axis(pipeline, loop) && loop->lower && loop->upper;
        Partition *chunked =
            is_free ? choice_with_chunks(trial, pipeline, VECTOR(const Loop *, loop)) : NULL;
        if (chunked)
            return chunked;
    }
    return pipeline;
}

static Grade grade_of(const Trial *trial, const Partition *partition)
{
    if (windows_are_pipelined(partition))
        return GRADE_PIPELINE;
    Sweep wide = panels_wide_read(trial, partition);
    if (wide.loop && !panels_keep_order(trial, partition, wide))
        return GRADE_READS_ALL;
    FOR_EACH (window, partition->windows)
        FOR_EACH (access, window->accesses)
            if (access->writes && window->mode != WINDOW_REDUCES && !partition->nest->homes &&
                !axes_is_local(partition, access))
                return GRADE_STORES_AWAY;
    return GRADE_LOCAL;
}

/* Under an outer loop that is not shared, these do better as inner nests. A pipeline would hold
 * every rank but one idle. */
static bool is_useful(Partition *partition, Grade grade)
{
    return grade < GRADE_READS_ALL || shares_root(partition) ||
           partition_object(partition, "values pass between the ranks in each iteration");
}

bool choice_is_frame(const Nest *nest)
{
    enum { MOST_LOOPS = 8 };
    FOR_EACH (access, nest->accesses)
        FOR_INDEX (d, access->array->dimensions)
            if (access->array->layout && access->subscripts[d].lower.loops[0])
                return false;
    return COUNT(nest->loops) > MOST_LOOPS && !nest->homes;
}

Choice choice_of_windows(const Trial *trial)
{
    if (choice_is_frame(trial->nest))
        return (Choice){GRADE_NONE, NULL, "its index is in no subscript"};
    Choice choice = {.grade = GRADE_NONE, .objection = trial->nest->objection};
    Partition **candidates = choice.objection ? NULL : axes_candidates(trial->nest);
    FOR_EACH (candidate, candidates) {
        bool is_right = is_worthwhile(trial, candidate) && choice_complete(trial, candidate);
        if (candidate->needs_blocks) {
            candidate = in_blocks(candidate);
            is_right = choice_complete(trial, candidate);
        }
        if (is_right) {
            Grade grade = grade_of(trial, candidate);
            candidate = grade == GRADE_PIPELINE ? with_grain(trial, candidate) : candidate;
            if (is_useful(candidate, grade))
                return (Choice){grade, candidate, NULL};
        }
        choice.objection = choice.objection ? choice.objection : candidate->objection;
    }
    if (!choice.objection)
        choice.objection = "its distributed subscripts are not affine";
    return choice;
}

Choice choice_make(const Trial *trial)
{
    return irregular_improve(trial, choice_of_windows(trial));
}
