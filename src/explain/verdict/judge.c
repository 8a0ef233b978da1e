/* Judges a loop variable by variable. Only a value that passes from one iteration to another makes
 * it serial: storage that is merely used again can be made private, or copied. */
#include "explain/verdict/judge.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "partition/covers.h"

/* A few reasons are enough for a reader. */
enum { MOST_BLOCKERS = 3 };

Position verdict_position(End end)
{
    Position own = end.reference ? end.reference->at : NOWHERE;
    return own.file == end.statement.file && own.line >= end.statement.line ? own : end.statement;
}

bool verdict_is_doubt(Cause cause)
{
    return cause >= CAUSE_SOMETIMES_SET;
}

void judge_block(Judge *judge, Blocker blocker)
{
    const Advice *advice = judge->nest->root->advice;
    if (advice && advice->independent && verdict_is_doubt(blocker.cause) &&
        (blocker.cause < CAUSE_CALL || blocker.cause == CAUSE_SIZE))
        judge->verdict.is_asserted = true;
    else
        arrput(judge->verdict.blockers, blocker);
}

void judge_obstruct(Judge *judge, Cause cause, const Stmt *stmt, const char *text)
{
    judge_block(judge, (Blocker){.cause = cause, .sink.statement = stmt->at, .text = text});
}

static Cause cause_in(Stmt *stmt)
{
    if (stmt->kind == STMT_IO)
        return CAUSE_IO;
    if (flow_jump_labels(stmt) || stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE ||
        stmt->kind == STMT_RETURN || stmt->kind == STMT_STOP)
        return CAUSE_EXIT;
    return stmt_has(stmt, effects_calls_or_reaches_out) ? CAUSE_CALL : CAUSE_OTHER;
}

static const Stmt *exit_of(const Nest *nest)
{
    FOR_EACH (point, nest->points)
        if (point->stmt->kind == STMT_EXIT && point->stmt->construct == nest->root->construct)
            return point->stmt;
    return nest->root;
}

static void judge_control(Judge *judge)
{
    const Nest *nest = judge->nest;
    if (nest->root->kind == STMT_WHILE)
        judge_obstruct(judge, CAUSE_WHILE, nest->root,
                       "each iteration decides if there is another");
    else if (nest->objection)
        judge_obstruct(judge, cause_in((Stmt *)nest->objector), nest->objector, nest->objection);
    else if (nest->loops[0]->is_left_early)
        judge_obstruct(judge, CAUSE_EXIT, exit_of(nest),
                       pool_format("control leaves it on line %d", exit_of(nest)->at.line));
}

static bool is_made_anew(const Nest *nest, const Symbol *variable)
{
    FOR_INDEX (i, nest->fresh)
        if (nest->fresh[i] == variable && nest->fresh_in[i])
            return true;
    return false;
}

static void judge_variables(Judge *judge)
{
    FOR_EACH (variable, judge->nest->scope.written) {
        if (COUNT(judge->verdict.blockers) >= MOST_BLOCKERS)
            return;
        if (is_made_anew(judge->nest, variable) && !scalars_is_index(judge->nest, variable))
            arrput(judge->verdict.privates, variable);
        else if (variable->dimensions)
            arrays_judge(judge, variable);
        else
            scalars_judge(judge, variable);
    }
}

/* Two loops that both carry values, and only forward, can advance as a wavefront. */
static bool is_wavefront(const Verdict *verdict, const Stmt *loop, const Verdict *inner)
{
    FOR_EACH (blocker, verdict->blockers)
        if (verdict_is_doubt(blocker.cause))
            return false;
    return inner && inner->blockers && CONTAINS(verdict->swaps, interchange_sole_loop(loop));
}

Verdict verdict_of(const Setting *setting, Stmt *loop, const Verdict *inner)
{
    if (loop->kind == STMT_FORALL || loop->kind == STMT_CONCURRENT)
        return (Verdict){.kind = LOOP_PARALLEL};
    const Nest *nest = covers_nest_of(setting->program, loop);
    Judge judge = {setting, nest, poly_new(nest), .flow = flow_of_stmts(STMTS(loop))};
    FOR_EACH (known, setting->nest->loops)
        judge.depth = known->stmt == loop ? known->depth : judge.depth;
    judge_control(&judge);
    judge_variables(&judge);
    interchange_find(&judge);
    poly_free(judge.poly);
    Verdict verdict = judge.verdict;
    if (!verdict.blockers)
        verdict.kind = verdict.accumulators ? LOOP_REDUCTION : LOOP_PARALLEL;
    else
        verdict.kind = is_wavefront(&verdict, loop, inner) ? LOOP_PIPELINED : LOOP_SERIAL;
    verdict.partner = verdict.kind == LOOP_PIPELINED ? interchange_sole_loop(loop) : NULL;
    verdict.holds_parallel = inner && !inner->blockers;
    return verdict;
}
