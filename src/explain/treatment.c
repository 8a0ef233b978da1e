/* Follows what becomes of each loop of the source. A loop is known by its position, which its
 * copies and parts keep. */
#include "emit/fortran.h"
#include "explain/hooks.h"
#include "explain/shares.h"
#include "ir/walk.h"
#include "partition/steps.h"

static const char within_share[] = "Each rank runs it within its own share of the nest.";

static void treat(Account *account, const Stmt *stmt, Treatment treatment, const char *how)
{
    SourceLoop *loop = survey_loop_at(account, stmt->at);
    const Symbol *index = stmt->kind == STMT_DO ? stmt->target->symbol : NULL;
    bool is_other = loop && index && index->name != loop->index && treatment > RUNS_EVERYWHERE;
    if (!loop || loop->treatment >= treatment || (is_other && loop->has_array_heading))
        return;
    if (is_other && loop->verdict.blockers && treatment == RUNS_SHARED)
        how = pool_format("hpfc rewrites the nest, and another loop takes its place. %s", how);
    loop->treatment = treatment;
    loop->how = how;
}

void explain_reached(Record *record, const Unit *unit)
{
    explain_layouts(record, unit);
    Stmt **stmts = record->account ? walk_flat_stmts(unit->body) : NULL;
    FOR_EACH (stmt, stmts)
        treat(record->account, stmt, RUNS_EVERYWHERE, NULL);
}

void explain_unshared(Record *record, const Stmt *loop, const char *objection)
{
    SourceLoop *source = record->account ? survey_loop_at(record->account, loop->at) : NULL;
    if (source && !source->objection)
        source->objection = objection;
}

void explain_declined(Record *record, const Stmt *loop, const char *why)
{
    SourceLoop *source = record->account ? survey_loop_at(record->account, loop->at) : NULL;
    if (source)
        source->declined = why;
}

static void treat_callees(Account *account, Stmt **stmts, const char *how)
{
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs) {
        Unit *callee = expr->kind == EXPR_CALL ? expr->symbol->definition : NULL;
        if (!callee || hmget(account->called_within, callee))
            continue;
        hmput(account->called_within, callee, true);
        Stmt **all = walk_flat_stmts(callee->body);
        FOR_EACH (stmt, all)
            treat(account, stmt, RUNS_WITHIN, how);
        treat_callees(account, callee->body, how);
    }
}

/* The partitioner knows more of calls, jumps and scratch storage than the survey did. */
static void dispel_doubts(SourceLoop *source, const Nest *nest)
{
    FOR_EACH (blocker, source->verdict.blockers) {
        bool is_in_nest = false;
        FOR_EACH (point, nest->points)
            is_in_nest |= point->stmt->at.line == blocker.sink.statement.line;
        if (!verdict_is_doubt(blocker.cause) || !(is_in_nest || blocker.cause == CAUSE_EXIT))
            return;
    }
    if (source->verdict.blockers)
        report_set(source->json, "{ss s[]}", "kind",
                   source->verdict.accumulators ? "reduction" : "parallel", "blockers");
}

static bool divides_loops(const Partition *partition)
{
    FOR_EACH (axis, partition->axes)
        if (axis.loops && axis.kind != AXIS_CHUNK)
            return true;
    return false;
}

static json_t *describe_dealing(const Dealing *dealing, Range range)
{
    json_t *ranks = json_array(), *cuts = dealing->cuts ? json_array() : NULL;
    for (int position = 0; position < dealing->count; position++)
        json_array_append_new(ranks, json_integer(dealing_rank_term(dealing, position)));
    FOR_EACH (cut, dealing->cuts)
        json_array_append_new(cuts, json_integer(cut));
    return json_pack("{sI sI sI sI sI sb so? so}", "first", (json_int_t)range.first, "last",
                     (json_int_t)range.last, "stride", (json_int_t)dealing->stride, "offset",
                     (json_int_t)dealing->offset, "block", (json_int_t)dealing->block, "is_cyclic",
                     dealing->is_cyclic, "cuts", cuts, "ranks", ranks);
}

static void treat_loop(const Shares *shares, const Loop *loop, bool is_divided)
{
    Account *account = shares->account;
    const Partition *partition = shares->partition;
    const Axis *axis = partition_loop_axis(partition, loop);
    const char *home = emit_fortran_expr(partition->home->reference);
    const char *where = pool_format("each iteration runs where %s lies", home);
    if (partition->home->array->attributes & ATTR_GENERATED)
        where = "each runs a block of its iterations";
    if (!is_divided)
        treat(account, loop->stmt, RUNS_ON_OWNER,
              pool_format("Only the owner of %s runs it.", home));
    else if (!axis || (axis->kind == AXIS_CHUNK && !windows_are_pipelined(partition)))
        treat(account, loop->stmt, RUNS_WITHIN, within_share);
    else if (axis->kind == AXIS_CHUNK)
        treat(account, loop->stmt, RUNS_IN_CHUNKS,
              "It is cut into chunks, which are the steps of the pipeline.");
    else if (axis->direction)
        treat(account, loop->stmt, RUNS_AS_PIPELINE,
              pool_format("The ranks run it as a pipeline: %s.", where));
    else
        treat(account, loop->stmt, RUNS_SHARED, pool_format("The ranks share it: %s.", where));
    SourceLoop *source = survey_loop_at(account, loop->stmt->at);
    if (!source || !axis || axis->kind == AXIS_CHUNK)
        return;
    ptrdiff_t a = axis - partition->axes;
    if (source->index == loop->stmt->target->symbol->name) /* a matrix may have replaced it */
        report_set(source->json, "{so}", "dealing",
                   describe_dealing(&shares->dealings[a], shares->ranges[a]));
    if (!axis->direction)
        dispel_doubts(source, partition->nest);
}

/* The values of the variables that the figures depend on. */
static json_t *values_of(const Shares *shares)
{
    json_t *values = json_object();
    FOR_EACH (parameter, shares->partition->nest->scope.parameters)
        if (shares->parameters[parameter_index].is_known && parameter->kind == EXPR_SYMBOL &&
            !(parameter->symbol->attributes & ATTR_GENERATED))
            json_object_set_new(values, parameter->symbol->name,
                                json_integer(shares->parameters[parameter_index].value));
    return values;
}

/* The parts of a loop that are decided alike make one decision, and their work adds up. A copy, as
 * in another version of the procedure, has the same last statement, and does not count. */
static void add_work(const Shares *shares, json_t *details)
{
    Account *account = shares->account;
    const Partition *partition = shares->partition;
    Spot root = spot_of(shares->at), last = spot_of(arrlast(partition->nest->points)->stmt->at);
    if (details) {
        report_set(details, "{s{s[] so sb sb}}", "work", "statements", "values", values_of(shares),
                   "is_divided", divides_loops(partition), "is_evened",
                   shares->uneven.cuts != NULL);
        hmput(account->work, root, json_object_get(json_object_get(details, "work"), "statements"));
    } else if (hmget(account->counted, last)) {
        return;
    }
    json_t *sums = hmget(account->work, root);
    hmput(account->counted, last, sums);
    double *counts = shares_work(shares);
    for (size_t rank = 0; rank < (size_t)COUNT(counts); rank++) {
        double before = json_number_value(json_array_get(sums, rank));
        json_array_remove(sums, rank);
        json_array_insert_new(sums, rank, report_count(before + counts[rank]));
    }
}

void explain_partition(Record *record, json_t *details, const Partition *partition)
{
    Account *account = record->account;
    if (!account)
        return;
    Shares shares = shares_of(account, partition);
    exchanges_record(record, &shares);
    if (!partition->home)
        return;
    bool is_divided = divides_loops(partition);
    FOR_EACH (loop, partition->nest->loops)
        treat_loop(&shares, loop, is_divided);
    treat_callees(account, VECTOR(Stmt *, partition->nest->root),
                  pool_format("Its routine is called from the nest on line %d, and each rank runs "
                              "it for its own share of that.",
                              shares.at.line));
    for (SourceLoop *outer = survey_loop_around(account, shares.at); outer && is_divided;
         outer = outer->parent)
        outer->holds_shared = true;
    add_work(&shares, details);
}

static const char *why_everywhere(const SourceLoop *loop)
{
    if (loop->holds_shared)
        return "Every rank runs it, and they share the work within it.";
    for (const SourceLoop *outer = loop; outer; outer = outer->parent)
        if (outer->objection && (outer == loop || !outer->holds_shared) && !outer->has_calls)
            return pool_format(
                "Every rank runs all of it%s: %s.",
                outer == loop ? ""
                              : pool_format(", within %s on line %d", outer->index, outer->at.line),
                outer->objection);
    for (const SourceLoop *outer = loop; outer && !outer->has_calls && !outer->holds_shared;
         outer = outer->parent)
        if (outer->declined)
            return pool_format("Every rank runs all of it: %s.", outer->declined);
    if (loop->has_calls)
        return pool_format("Every rank runs it%s%s. The routines that it calls may share their own "
                           "loops.",
                           loop->objection ? ": " : "", loop->objection ? loop->objection : "");
    return "Every rank runs all of it: none of the arrays that it runs over is distributed.";
}

void treatment_finish(Account *account)
{
    static const char *const names[] = {
        [RUNS_NEVER] = "unused",        [RUNS_EVERYWHERE] = "replicated", [RUNS_WITHIN] = "local",
        [RUNS_ON_OWNER] = "owner",      [RUNS_IN_CHUNKS] = "chunked",     [RUNS_SHARED] = "shared",
        [RUNS_AS_PIPELINE] = "pipeline"};
    FOR_EACH (loop, account->loops) {
        const SourceLoop *outer = loop->parent;
        if (loop->treatment <= RUNS_EVERYWHERE && !loop->objection && outer &&
            outer->treatment > RUNS_EVERYWHERE && !outer->objection) {
            loop->treatment = RUNS_WITHIN; /* it was merged into that one, or moved with it */
            loop->how = within_share;
        }
        const char *how = loop->how;
        if (loop->treatment == RUNS_NEVER)
            how = "No main program here comes to it, or a pass replaced it.";
        else if (loop->treatment == RUNS_EVERYWHERE)
            how = why_everywhere(loop);
        else if (loop->objection)
            how = pool_format("%s A part or a copy of it is not shared: %s.", how, loop->objection);
        report_set(loop->json, "{ss so}", "treatment", names[loop->treatment], "treatment_text",
                   report_text(how));
    }
}
