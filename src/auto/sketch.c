/* Asks the real passes what they would make of a procedure, on a copy of its body. */
#include <limits.h>

#include "auto/model.h"
#include "auto/probe.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "normalize/array_syntax.h"
#include "normalize/jumps.h"
#include "partition/covers.h"
#include "partition/steps.h"

static bool is_worth_loops(Symbol *variable)
{
    enum { FEW = 32 };
    int64_t size = 0;
    return variable->kind == SYMBOL_VARIABLE && variable->dimensions &&
           !variable->replicated_because &&
           !(constant_size(build_symbol(variable), &size) && size <= FEW);
}

static bool map_for_now(Expr **slot, void *arrays)
{
    Symbol *array = (*slot)->kind == EXPR_SYMBOL ? (*slot)->symbol : NULL;
    if (array && !array->layout && is_worth_loops(array)) {
        array->layout = layout_new();
        array->layout->dimensions[COUNT(array->dimensions) - 1].spread = SPREAD_BLOCK;
        arrput(*(Symbol ***)arrays, array);
    }
    return true;
}

/* Advice is shared between copies, and the passes add to it. */
static void note_originals(Sketch *sketch, Stmt **copies, Stmt **originals)
{
    FOR_INDEX (i, copies) {
        copies[i]->advice = copy_advice(copies[i]->advice);
        if (copies[i]->kind == STMT_DO)
            hmput(sketch->originals, copies[i], originals[i]);
    }
}

/* Only statements on mapped arrays become loops, so all arrays pass for such meanwhile. */
static void normalize(Translation *translation, Unit *unit)
{
    Symbol **mapped = NULL;
    int symbol_count = COUNT(unit->symbols);
    walk_all_exprs(unit->body, map_for_now, &mapped);
    normalize_error_exits(unit);
    normalize_array_syntax(translation, unit);
    for (int i = symbol_count; i < COUNT(unit->symbols); i++)
        arrput(mapped, unit->symbols[i]);
    FOR_EACH (array, mapped)
        array->layout = NULL;
}

Sketch *sketch_of(Model *model, Unit *unit)
{
    Sketch *sketch = hmget(model->sketches, unit);
    if (sketch)
        return sketch;
    sketch = NEW(Sketch, .unit = unit);
    hmput(model->sketches, unit, sketch);
    Stmt **body = unit->body;
    int symbol_count = COUNT(unit->symbols);
    unit->body = copy_stmts(body);
    note_originals(sketch, walk_flat_stmts(unit->body), walk_flat_stmts(body));
    normalize(model->translation, unit);
    sketch->body = unit->body;
    sketch->flow = flow_of_unit(unit);
    unit->body = body;
    TRUNCATE(unit->symbols, symbol_count);
    return sketch;
}

Verdict *sketch_verdict(Model *model, Sketch *sketch, Stmt *loop)
{
    Verdict *verdict = hmget(sketch->verdicts, loop);
    if (!verdict) {
        verdict = NEW(Verdict, .nest = covers_nest_of(model->translation->program, loop));
        hmput(sketch->verdicts, loop, verdict);
    }
    return verdict;
}

/* The dependences among all the nests in a time loop would take long to find. */
static bool is_frame(const Nest *nest)
{
    enum { MOST_LOOPS = 4 };
    bool writes_arrays = false;
    FOR_EACH (access, nest->accesses) {
        writes_arrays |= access->writes && COUNT(access->array->dimensions) > 1;
        FOR_INDEX (d, access->array->dimensions)
            if (access->subscripts[d].lower.loops[0] ||
                access->subscripts[d].loop == nest->loops[0])
                return false;
    }
    return writes_arrays && COUNT(nest->loops) > MOST_LOOPS;
}

/* Iterations that use their index for nothing can differ only by what they pass on. */
static bool is_index_used(const Nest *nest)
{
    FOR_EACH (point, nest->points)
        if (point->loop && reduction_point_uses(point, nest->root->target->symbol))
            return true;
    return false;
}

/* An array of assumed size cannot be sent, but may well stand for a distributed one. */
static bool group_as_mapped(const Trial *trial, Partition *partition)
{
    Symbol **mapped = NULL;
    FOR_EACH (access, trial->nest->accesses)
        if (!partition_can_wrap(access->array) && !access->array->replicated_because) {
            access->array->layout = layout_new();
            arrput(mapped, access->array);
        }
    bool is_right = windows_group(trial, partition);
    FOR_EACH (array, mapped)
        array->layout = NULL;
    return is_right;
}

static void try_sharing(const Trial *trial, Verdict *verdict)
{
    const Nest *nest = trial->nest;
    Axis axis = {.kind = AXIS_BLOCK, .stride = 1, .loops = VECTOR(const Loop *, nest->loops[0])};
    Partition partition = {.nest = nest, .axes = VECTOR(Axis, axis)};
    if (privates_classify(trial, &partition) && group_as_mapped(trial, &partition))
        verdict->sharing = windows_are_pipelined(&partition) ? SHARING_PIPELINE : SHARING_PARALLEL;
    verdict->privates = partition.scratch;
    verdict->reductions = NULL;
    FOR_EACH (window, partition.windows)
        if (window->mode == WINDOW_REDUCES)
            arrput(verdict->reductions, window->array);
}

/* Whether a statement sets some of the array afresh, or a call may. */
static bool may_be_scratch(const Nest *nest, const Symbol *array)
{
    FOR_EACH (access, nest->accesses)
        if (access->array == array && access->writes &&
            (access->overwrites || access->point->stmt->kind != STMT_ASSIGN))
            return !reduction_of(nest, array);
    return false;
}

/* Adds the array to those that a test is to find private, if there can be such a test. */
static bool add_probed(Model *model, Sketch *sketch, Verdict *verdict, Symbol *array)
{
    Stmt *original = hmget(sketch->originals, verdict->nest->root);
    if (!original || !probe_is_possible(model->translation->program, sketch->unit, original, array))
        return false;
    if (!verdict->probing)
        verdict->probing = build_own_advice(verdict->nest->root);
    arrput(verdict->probing->probed, build_symbol(array));
    verdict->nest->root->advice = verdict->probing;
    return true;
}

static void probe_globals_of(Model *model, Sketch *sketch, Verdict *verdict)
{
    Stmt *loop = verdict->nest->root;
    Symbol **globals = probe_globals(sketch->unit, loop);
    FOR_EACH (array, globals)
        if (!add_probed(model, sketch, verdict, array))
            return;
    if (!globals)
        return;
    verdict->probing->probed_globals = copy_exprs(verdict->probing->probed);
    verdict->nest = covers_nest_of(model->translation->program, loop);
}

static bool probe_scratch_of(Model *model, Sketch *sketch, Verdict *verdict)
{
    bool adds = false;
    FOR_EACH (array, verdict->nest->scope.written)
        if (array->dimensions && !CONTAINS(verdict->privates, array) &&
            !CONTAINS(verdict->nest->probed_globals, array) && may_be_scratch(verdict->nest, array))
            adds |= add_probed(model, sketch, verdict, array);
    return adds;
}

static Trial trial_of(const Model *model, const Sketch *sketch, const Nest *nest)
{
    Planner *planner = NEW(Planner, model->translation, sketch->unit, sketch->flow,
                           .keeps_order = model->translation->options.strict_fp);
    return (Trial){planner, flow_of_stmts(STMTS(nest->root)), nest, poly_new(nest)};
}

void sketch_judge(Model *model, Sketch *sketch, Verdict *verdict)
{
    Stmt *loop = verdict->nest->root;
    bool was_judged = verdict->is_judged;
    verdict->is_judged = true;
    if (was_judged || loop->kind != STMT_DO || loop->target->type.base != TYPE_INTEGER ||
        is_frame(verdict->nest))
        return;
    Advice *advice = loop->advice;
    bool may_probe = is_index_used(verdict->nest);
    if (verdict->nest->objection && may_probe)
        probe_globals_of(model, sketch, verdict);
    if (!verdict->nest->objection) {
        Trial trial = trial_of(model, sketch, verdict->nest);
        try_sharing(&trial, verdict);
        if (!verdict->sharing && may_probe && probe_scratch_of(model, sketch, verdict))
            try_sharing(&trial, verdict);
        poly_free(trial.poly);
    }
    loop->advice = advice;
}

static Stmt **fission_parts(const Trial *trial)
{
    enum { MOST_CUTS = 8 };
    int *cuts = fission_cuts(trial);
    Stmt **parts = NULL;
    for (int c = 0; cuts && COUNT(cuts) <= MOST_CUTS && c <= COUNT(cuts); c++)
        arrput(parts,
               fission_part(trial, c ? cuts[c - 1] : 0, c < COUNT(cuts) ? cuts[c] : INT_MAX));
    return parts;
}

static bool frees_a_nest(Model *model, Sketch *sketch, Stmt **parts)
{
    bool frees = false;
    FOR_EACH (part, parts) {
        Verdict *verdict = sketch_verdict(model, sketch, part);
        verdict->is_part = true;
        sketch_judge(model, sketch, verdict);
        frees |= verdict->sharing == SHARING_PARALLEL && COUNT(verdict->nest->loops) > 1;
    }
    return frees;
}

Stmt **sketch_parts(Model *model, Sketch *sketch, Stmt *loop)
{
    Verdict *verdict = sketch_verdict(model, sketch, loop);
    const Nest *nest = verdict->nest;
    if (verdict->is_judged || verdict->is_part || COUNT(nest->loops) < 2 || is_frame(nest))
        return verdict->parts;
    sketch_judge(model, sketch, verdict);
    Trial trial = trial_of(model, sketch, nest);
    for (int crosses = 0; crosses < 2 && !verdict->sharing && !verdict->parts; crosses++) {
        Stmt **parts = crosses ? crossing_parts(&trial) : fission_parts(&trial);
        verdict->parts = frees_a_nest(model, sketch, parts) ? parts : NULL;
    }
    poly_free(trial.poly);
    return verdict->parts;
}
