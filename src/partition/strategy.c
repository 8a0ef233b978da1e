/* Decides, from the outside in, how each loop over mapped arrays runs. In order of preference:
 *
 *   1. as one kernel, whose exchange thereby stands outside all of its loops;
 *   2. cut into parts that do better on their own;
 *   3. as a kernel that stores away from home or reads a whole matrix, or as a pipeline;
 *   4. on every rank, around inner loops that are decided in the same way;
 *   5. on every rank, on gathered data: the fallback. */
#include <limits.h>

#include "analysis/effects.h"
#include "explain/hooks.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "mapping/layout.h"
#include "mapping/remap.h"
#include "partition/covers.h"
#include "partition/irregular/irregular.h"
#include "partition/report.h"
#include "partition/steps.h"
#include "tasks/tasks.h"

static bool touches_mapped(Stmt *stmt)
{
    Stmt **all = walk_flat_stmts(STMTS(stmt));
    FOR_EACH (inner, all) {
        if (inner->advice && expr_mentions_mapped(inner->advice->home))
            return true;
        Use *uses = usage_of_stmt(inner);
        FOR_EACH (use, uses)
            if (use.variable->layout && use.flags != USE_SHAPE)
                return true;
    }
    return false;
}

static Grade grade_of_part(const Planner *planner, Stmt *part)
{
    if (!touches_mapped(part))
        return GRADE_LOCAL;
    Trial trial = choice_begin(planner, part);
    Grade grade = choice_make(&trial).grade;
    poly_free(trial.poly);
    return grade;
}

/* The parts, each as long as it can be without doing worse; or null if they would gain nothing. */
static Stmt **cut_into_parts(const Planner *planner, const Trial *trial, Grade whole)
{
    int *ends = fission_cuts(trial);
    if (!ends)
        return NULL;
    arrput(ends, INT_MAX);
    Stmt **parts = NULL;
    Grade best = GRADE_NONE;
    Grade worst = GRADE_LOCAL;
    for (int first = 0, e = 0; e < COUNT(ends); first = ends[e++]) {
        Stmt *part = fission_part(trial, first, ends[e]);
        Grade grade = grade_of_part(planner, part);
        for (; grade != GRADE_NONE && e + 1 < COUNT(ends); e++) {
            Stmt *longer = fission_part(trial, first, ends[e + 1]);
            if (grade_of_part(planner, longer) > grade)
                break;
            part = longer;
        }
        arrput(parts, part);
        best = touches_mapped(part) && grade < best ? grade : best;
        worst = grade > worst ? grade : worst;
    }
    return COUNT(parts) > 1 && (whole == GRADE_NONE ? best : worst) < whole ? parts : NULL;
}

static Stmt **cut_at_crossing(const Planner *planner, const Trial *trial)
{
    Stmt **parts = crossing_parts(trial);
    FOR_EACH (part, parts)
        if (grade_of_part(planner, part) >= GRADE_PIPELINE)
            return NULL;
    return parts;
}

/* A DO evaluates its bounds once, so those that are not invariant can become so. */
static Stmt **fix_bounds(Planner *planner, Stmt *loop)
{
    Stmt **assignments = NULL;
    AffineScope scope = {.written = effects_written(STMTS(loop))};
    Expr **bounds[] = {&loop->first, &loop->last, &loop->step};
    const char *names[] = {"first", "last", "step"};
    for (int i = 0; i < LENGTH_OF(bounds); i++) {
        Expr *bound = *bounds[i];
        if (!bound ||
            (bound->type.base == loop->target->type.base && affine_is_invariant(&scope, bound)))
            continue;
        Symbol *value = build_variable(planner->unit,
                                       pool_format("%s_%s", loop->target->symbol->name, names[i]),
                                       loop->target->type);
        arrput(assignments, build_assign(loop->at, build_symbol(value), bound));
        *bounds[i] = build_symbol(value);
    }
    return assignments;
}

void strategy_adopt(Planner *planner, const Partition *partition)
{
    hmput(planner->plans, partition->nest->root, ((Plan){PLAN_KERNEL, partition}));
    if (partition->home)
        report_partition(&planner->translation->record, partition);
    else
        explain_partition(&planner->translation->record, NULL, partition);
}

static void add_planned(Planner *planner, Sequence *out, Stmt **stmts)
{
    if (stmts)
        edges_release(planner, out);
    APPEND_ALL(out->stmts, stmts);
}

static void plan_whole(Planner *planner, const Trial *trial, Choice choice, Sequence *out)
{
    Stmt *root = trial->nest->root;
    Partition *partition = choice.partition;
    Sweep wide = partition ? panels_wide_read(trial, partition) : (Sweep){0};
    bool has_panels = wide.loop && panels_keep_order(trial, partition, wide);
    if (partition && !partition->schedule && !has_panels) {
        partition = paces_derive(trial, partition);
        if (edges_hold(planner, out, partition))
            return;
    }
    edges_release(planner, out);
    Stmt **planned = STMTS(root);
    if (partition && partition->schedule)
        planned = STMTS(irregular_adopt(planner, partition));
    else if (has_panels)
        planned = panels_around(planner, root, wide);
    else if (partition)
        strategy_adopt(planner, partition);
    else if (root->kind != STMT_ASSIGN)
        planned = unshared_plan(planner, trial, choice.objection);
    add_planned(planner, out, planned);
}

static void plan_stmts(Planner *planner, Stmt **stmts, Sequence *out);

static void plan_nest(Planner *planner, Stmt *root, Sequence *out)
{
    Trial trial = choice_begin(planner, root);
    Stmt **by_map = indirect_plan(planner, &trial);
    if (by_map) {
        poly_free(trial.poly);
        add_planned(planner, out, by_map);
        return;
    }
    Choice choice = choice_make(&trial);
    Stmt **parts =
        choice.grade == GRADE_LOCAL ? NULL : cut_into_parts(planner, &trial, choice.grade);
    if (!parts && !choice.partition)
        parts = cut_at_crossing(planner, &trial);
    if (parts)
        plan_stmts(planner, parts, out);
    else
        plan_whole(planner, &trial, choice, out);
    poly_free(trial.poly);
}

static bool lies_with_one_owner(const Partition *partition)
{
    FOR_EACH (axis, partition->axes)
        if (axis.kind != AXIS_FIXED)
            return false;
    FOR_EACH (access, partition->nest->accesses)
        if (!axes_is_local(partition, access))
            return false;
    return true;
}

/* Assignments that read elements for a loop which the same owners then run, as in `t = 1 / a(k, k)`
 * before the scaling of column k, join that loop and need no broadcast. Returns how many statements
 * from `first` on became one, or 0. */
static int join_owners_work(Planner *planner, Stmt **stmts, int first, Sequence *out)
{
    enum { MOST_JOINED = 8 };
    Stmt *block = covers_block_of(planner->unit, stmts[first]->at, NULL);
    for (int i = first; i < COUNT(stmts) && i < first + MOST_JOINED &&
                        (i == first || stmts[i - 1]->kind == STMT_ASSIGN);
         i++)
        arrput(block->body, stmts[i]);
    Stmt *loop = arrlast(block->body);
    if (stmts[first]->kind != STMT_ASSIGN || loop->kind != STMT_DO ||
        !touches_mapped(stmts[first]) || !touches_mapped(loop) || tasks_lie_in(loop))
        return 0;
    flow_add_part(planner->flow, block, loop, NULL);
    Trial trial = choice_begin(planner, block);
    Choice choice = choice_make(&trial);
    poly_free(trial.poly);
    if (choice.grade != GRADE_LOCAL || !lies_with_one_owner(choice.partition))
        return 0;
    strategy_adopt(planner, choice.partition);
    add_planned(planner, out, STMTS(block));
    return COUNT(block->body);
}

/* As a nest of no loops, it involves only the owners of its elements. */
static bool copies_elements(Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || !expr_variable(stmt->target)->layout)
        return false;
    bool reads_mapped = false;
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        if (use.variable->layout && use.flags != USE_SHAPE && use.designator->rank > 0)
            return false;
        reads_mapped |= use.variable->layout && (use.flags & USE_READ);
    }
    return reads_mapped;
}

static void plan_stmts(Planner *planner, Stmt **stmts, Sequence *out)
{
    FOR_INDEX (i, stmts) {
        Stmt *stmt = stmts[i];
        if (stmt->reaching) /* the layouts may change */
            edges_release(planner, out);
        remap_assume(stmt);
        if (stmt->is_last_resort) {
            hmput(planner->plans, stmt, ((Plan){.kind = PLAN_GATHERED}));
            add_planned(planner, out, STMTS(stmt));
            continue;
        }
        int joined = join_owners_work(planner, stmts, i, out);
        bool is_loop = stmt->kind == STMT_DO || stmt->kind == STMT_WHILE;
        if (joined) {
            i += joined - 1;
        } else if (is_loop ? touches_mapped(stmt) && !tasks_lie_in(stmt) : copies_elements(stmt)) {
            if (stmt->kind == STMT_DO)
                add_planned(planner, out, fix_bounds(planner, stmt));
            plan_nest(planner, stmt, out);
        } else {
            add_planned(planner, out, STMTS(stmt));
            if (!stmt_is_masked(stmt) && stmt->kind != STMT_CONCURRENT) {
                stmt->body = strategy_plan(planner, stmt->body);
                stmt->otherwise = strategy_plan(planner, stmt->otherwise);
            }
        }
    }
}

Stmt **strategy_plan(Planner *planner, Stmt **stmts)
{
    Sequence out = {0};
    plan_stmts(planner, stmts, &out);
    edges_release(planner, &out);
    return out.stmts;
}

PlanEntry *partition_unit(Translation *translation, Unit *unit)
{
    Planner planner = {translation, unit, .flow = flow_of_unit(unit),
                       .keeps_order = translation->options.strict_fp};
    unit->body = strategy_plan(&planner, unit->body);
    return planner.plans;
}
