/* Judges a loop variable by variable. Only a value that passes from one iteration to another makes
 * it serial: storage that is merely used again can be made private, or copied. */
#include "explain/verdict.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "partition/covers.h"

/* A few reasons are enough for a reader, and the pairs of accesses grow with the square. */
enum { MOST_BLOCKERS = 3, MOST_PAIRS = 20000 };

typedef struct {
    const Setting *setting;
    const Nest *nest;
    Poly *poly;
    Flow *flow; /* through the loop alone */
    int depth;  /* of the loop, in the setting's nest */
    Verdict verdict;
} Judge;

Position verdict_position(End end)
{
    Position own = end.reference ? end.reference->at : NOWHERE;
    return own.file == end.statement.file && own.line >= end.statement.line ? own : end.statement;
}

bool verdict_is_doubt(Cause cause)
{
    return cause >= CAUSE_SOMETIMES_SET;
}

static void add_blocker(Judge *judge, Blocker blocker)
{
    const Advice *advice = judge->nest->root->advice;
    if (advice && advice->independent && verdict_is_doubt(blocker.cause) &&
        (blocker.cause < CAUSE_CALL || blocker.cause == CAUSE_SIZE))
        judge->verdict.is_asserted = true;
    else
        arrput(judge->verdict.blockers, blocker);
}

/* Control */

static void add_obstacle(Judge *judge, Cause cause, const Stmt *stmt, const char *text)
{
    add_blocker(judge, (Blocker){.cause = cause, .sink.statement = stmt->at, .text = text});
}

static Cause cause_in(Stmt *stmt)
{
    if (stmt->kind == STMT_IO)
        return CAUSE_IO;
    if (flow_jump_labels(stmt) || stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE ||
        stmt->kind == STMT_RETURN || stmt->kind == STMT_STOP)
        return CAUSE_EXIT;
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL || effects_reaches_out(expr))
            return CAUSE_CALL;
    return CAUSE_OTHER;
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
        add_obstacle(judge, CAUSE_WHILE, nest->root, "each iteration decides if there is another");
    else if (nest->objection)
        add_obstacle(judge, cause_in((Stmt *)nest->objector), nest->objector, nest->objection);
    else if (nest->loops[0]->is_left_early)
        add_obstacle(judge, CAUSE_EXIT, exit_of(nest),
                     pool_format("control leaves it on line %d", exit_of(nest)->at.line));
}

/* Scalars */

static const Use *use_in(const Point *point, const Symbol *variable, unsigned flags)
{
    FOR_INDEX (u, point->uses)
        if (point->uses[u].variable == variable && (point->uses[u].flags & flags))
            return &point->uses[u];
    return NULL;
}

static Cause cause_of_update(const Nest *nest, const Stmt *stmt)
{
    const Expr *sum = stmt->kind == STMT_ASSIGN ? stmt->value : NULL;
    if (!sum || sum->kind != EXPR_BINARY || sum->op > OP_SUBTRACT ||
        !expr_equal(sum->operands[0], stmt->target) ||
        expr_mentions(sum->operands[1], expr_variable(stmt->target)))
        return CAUSE_SCALAR;
    return affine_is_invariant(&nest->scope, sum->operands[1]) ? CAUSE_COUNTER : CAUSE_RUNNING_SUM;
}

static void block_by_scalar(Judge *judge, Symbol *variable)
{
    const Point *first_write = NULL, *write = NULL, *read = NULL;
    FOR_EACH (point, judge->nest->points) {
        if (!read && point->loop && use_in(point, variable, USE_READ))
            read = point;
        if (use_in(point, variable, USE_MAY_WRITE))
            write = point;
        first_write = first_write ? first_write : write;
    }
    if (!read || !write) /* a callee has both ends, and is an obstacle already */
        return;
    const Use *store = use_in(write, variable, USE_MAY_WRITE);
    Cause cause = cause_of_update(judge->nest, write->stmt);
    if (first_write->order < read->order)
        cause = CAUSE_SOMETIMES_SET;
    if (store->call)
        cause = CAUSE_ARGUMENT;
    Lag lag = {true, !write->is_conditional && !verdict_is_doubt(cause), 1, 1};
    add_blocker(judge, (Blocker){cause,
                                 variable,
                                 {store->designator, write->stmt->at},
                                 {use_in(read, variable, USE_READ)->designator, read->stmt->at},
                                 .flow.lags = VECTOR(Lag, lag),
                                 .loop = judge->nest->loops[0]});
}

/* The operation by which the variable is the best value of a search, and is used for no more. */
static ReduceOperation search_for(const Nest *nest, const Symbol *variable)
{
    Search search = {0};
    const Stmt *found = NULL;
    FOR_EACH (point, nest->points) {
        if (!reduction_point_uses(point, variable) || (found && CONTAINS(found->body, point->stmt)))
            continue;
        if (found || !reduction_search_of(point->stmt, &search) ||
            expr_variable(search.update->target) != variable)
            return REDUCE_NONE;
        found = point->stmt;
    }
    return search.operation;
}

static bool add_accumulator(Judge *judge, const Symbol *variable)
{
    ReduceOperation operation = reduction_of(judge->nest, variable);
    operation = operation ? operation : search_for(judge->nest, variable);
    if (operation)
        arrput(judge->verdict.accumulators, ((Accumulator){variable, operation}));
    return operation;
}

static bool is_index(const Nest *nest, const Symbol *variable)
{
    FOR_EACH (loop, nest->loops)
        if (loop->stmt->target && loop->stmt->target->symbol == variable)
            return true;
    return variable->attributes & ATTR_CONSTRUCT_INDEX;
}

static bool is_used(const Nest *nest, const Symbol *variable)
{
    FOR_EACH (point, nest->points)
        if (reduction_point_uses(point, variable))
            return true;
    return false;
}

static void judge_scalar(Judge *judge, Symbol *variable)
{
    Stmt *loop = judge->nest->root;
    if (is_index(judge->nest, variable) || !is_used(judge->nest, variable))
        return;
    if (!flow_needed_across(judge->flow, loop, variable)) {
        arrput(judge->verdict.privates, variable);
        if (flow_needed_after(judge->setting->flow, loop, variable, NULL, NULL))
            arrput(judge->verdict.last_values, variable);
    } else if (!add_accumulator(judge, variable)) {
        block_by_scalar(judge, variable);
    }
}

/* Arrays */

typedef struct {
    const Access *own;
    const Access *outer; /* the same in the setting's nest, if that is another and has it */
} Twin;

typedef struct {
    Twin *reads, *writes;
} Touches;

static Touches touches_of(const Judge *judge, const Symbol *array)
{
    struct {
        const Expr *key;
        const Access *value;
    } *outer = NULL;
    if (judge->depth > 0)
        FOR_EACH (access, judge->setting->nest->accesses)
            if (access->array == array)
                hmput(outer, access->reference, access);
    Touches touches = {0};
    FOR_EACH (access, judge->nest->accesses) {
        if (access->array != array || !access->point->loop)
            continue;
        Twin twin = {access, hmget(outer, access->reference)};
        if (access->reads)
            arrput(touches.reads, twin);
        if (access->writes)
            arrput(touches.writes, twin);
    }
    return touches;
}

/* Each of the two nests has all real dependences, and may rule out others. */
static bool carries(const Judge *judge, Twin source, Twin sink)
{
    return poly_carries(judge->poly, source.own, sink.own, 0) &&
           (!source.outer || !sink.outer ||
            poly_carries(judge->setting->poly, source.outer, sink.outer, judge->depth));
}

static bool carries_value(const Judge *judge, Twin write, Twin read, ValueFlow *flow)
{
    return poly_carries_value(judge->poly, write.own, read.own, 0, flow) &&
           (!write.outer || !read.outer ||
            poly_carries_value(judge->setting->poly, write.outer, read.outer, judge->depth, NULL));
}

/* CAUSE_RECURRENCE if the elements that it touches are known. */
static Cause doubt_about(const Access *access)
{
    FOR_EACH (use, access->point->uses)
        if (use.designator == access->reference && use.call && use.call->kind == EXPR_CALL &&
            (access->reference->rank > 0 || usage_starts_sequence(&use)))
            return CAUSE_ARGUMENT;
    FOR_INDEX (d, access->array->dimensions)
        if (access->subscripts[d].kind != SUBSCRIPT_AFFINE &&
            access->subscripts[d].kind != SUBSCRIPT_RANGE)
            return CAUSE_SUBSCRIPT;
    return CAUSE_RECURRENCE;
}

static Blocker blocker_between(const Access *source, const Access *sink)
{
    Cause causes[] = {doubt_about(source), doubt_about(sink)};
    int common = nest_common_depth(source->point->loop, sink->point->loop);
    return (Blocker){causes[causes[1] > causes[0]],
                     source->array,
                     {source->reference, source->point->stmt->at},
                     {sink->reference, sink->point->stmt->at},
                     .loop = nest_loop_at(source->point->loop, common - 1)};
}

static bool follows_the_loop(const Access *access)
{
    FOR_INDEX (d, access->array->dimensions)
        if (access->subscripts[d].lower.loops[0] || access->subscripts[d].upper.loops[0])
            return true;
    return false;
}

static Cause cause_of_flow(const Judge *judge, Touches touches, const Access *write,
                           const Access *read)
{
    if (follows_the_loop(write) || follows_the_loop(read))
        return CAUSE_RECURRENCE;
    bool is_first_read = touches.reads[0].own == read;
    return is_first_read && touches.writes[0].own->point->order < read->point->order &&
                   poly_depends(judge->poly, touches.writes[0].own, read, 1)
               ? CAUSE_SCRATCH
               : CAUSE_STATE;
}

/* Of the writes that reach a read, the nearest is the one whose value it gets. */
static bool find_flow(const Judge *judge, Touches touches, Twin read, Blocker *found)
{
    const Access *nearest = NULL;
    ValueFlow least = {0};
    for (int w = COUNT(touches.writes) - 1; w >= 0 && !(nearest && least.lags[0].least <= 1); w--) {
        ValueFlow flow;
        if (carries_value(judge, touches.writes[w], read, &flow) &&
            (!nearest || flow.lags[0].least < least.lags[0].least)) {
            nearest = touches.writes[w].own;
            least = flow;
        }
    }
    if (!nearest)
        return false;
    *found = blocker_between(nearest, read.own);
    if (!verdict_is_doubt(found->cause)) {
        found->cause = cause_of_flow(judge, touches, nearest, read.own);
        found->flow = least;
    }
    return true;
}

static bool find_pair(const Judge *judge, Twin *sources, Twin *sinks, Blocker *found)
{
    FOR_EACH (source, sources)
        FOR_EACH (sink, sinks)
            if (carries(judge, source, sink)) {
                *found = blocker_between(source.own, sink.own);
                return true;
            }
    return false;
}

static void judge_reuse(Judge *judge, Symbol *array, Touches touches)
{
    Blocker reuse;
    if (find_pair(judge, touches.writes, touches.writes, &reuse)) {
        reuse.is_output = true;
        if (verdict_is_doubt(reuse.cause) && !touches.reads)
            add_blocker(judge, reuse);
        else
            arrput(judge->verdict.privates, array);
    } else if (find_pair(judge, touches.reads, touches.writes, &reuse)) {
        arrput(judge->verdict.copied, array);
    }
}

static void judge_array(Judge *judge, Symbol *array)
{
    Touches touches = touches_of(judge, array);
    int64_t pairs = 0;
    Blocker blocker = {0};
    FOR_EACH (read, touches.reads) {
        Blocker next;
        if ((pairs += COUNT(touches.writes)) > MOST_PAIRS ||
            (blocker.variable && !verdict_is_doubt(blocker.cause)))
            break;
        if (find_flow(judge, touches, read, &next) &&
            (!blocker.variable || !verdict_is_doubt(next.cause)))
            blocker = next;
    }
    if (blocker.variable && add_accumulator(judge, array))
        return;
    if (blocker.variable)
        add_blocker(judge, blocker);
    else if (pairs + (int64_t)COUNT(touches.writes) * COUNT(touches.writes) > MOST_PAIRS)
        add_obstacle(judge, CAUSE_SIZE, judge->nest->root,
                     pool_format("it has too many references to %s to compare", array->name));
    else
        judge_reuse(judge, array, touches);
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
        if (is_made_anew(judge->nest, variable) && !is_index(judge->nest, variable))
            arrput(judge->verdict.privates, variable);
        else if (variable->dimensions)
            judge_array(judge, variable);
        else
            judge_scalar(judge, variable);
    }
}

/* Interchange */

static bool may_reverse(const Judge *judge, Twin *sources, Twin *sinks, int depth)
{
    FOR_EACH (source, sources)
        FOR_EACH (sink, sinks)
            if (nest_depth(source.own->point->loop) <= depth ||
                nest_depth(sink.own->point->loop) <= depth ||
                poly_swap_reverses(judge->poly, source.own, sink.own, 0, depth))
                return true;
    return false;
}

static bool is_private_to(const Judge *judge, Symbol *variable, const Loop *inner)
{
    if (!variable->dimensions)
        return !flow_needed_across(judge->flow, inner->stmt, variable);
    FOR_EACH (access, judge->nest->accesses)
        if (access->array == variable && access->reads &&
            !poly_is_covered(judge->poly, access, inner->depth + 1))
            return false;
    return CONTAINS(judge->verdict.privates, variable);
}

static bool may_swap(const Judge *judge, const Loop *inner)
{
    FOR_EACH (variable, judge->nest->scope.written) {
        if (is_index(judge->nest, variable) || reduction_of(judge->nest, variable) ||
            is_private_to(judge, variable, inner))
            continue;
        Touches touches = touches_of(judge, variable);
        if (!variable->dimensions ||
            (int64_t)COUNT(touches.writes) * (COUNT(touches.writes) + COUNT(touches.reads)) >
                MOST_PAIRS ||
            may_reverse(judge, touches.writes, touches.reads, inner->depth) ||
            may_reverse(judge, touches.reads, touches.writes, inner->depth) ||
            may_reverse(judge, touches.writes, touches.writes, inner->depth))
            return false;
    }
    return true;
}

/* The loop that is all of another's body but for labels, or null. */
static const Stmt *sole_loop(const Stmt *loop)
{
    FOR_INDEX (i, loop->body)
        if (loop->body[i]->kind != (i == 0 ? STMT_DO : STMT_LABEL))
            return NULL;
    return loop->body ? loop->body[0] : NULL;
}

static void find_swaps(Judge *judge)
{
    Loop **loops = judge->nest->loops;
    for (int depth = 1; depth < COUNT(loops) && !judge->nest->objection; depth++) {
        const Loop *outer = loops[depth - 1], *inner = loops[depth];
        if (outer->stmt->kind != STMT_DO || sole_loop(outer->stmt) != inner->stmt ||
            !inner->is_exact || inner->is_left_early || outer->is_left_early)
            return;
        if (may_swap(judge, inner))
            arrput(judge->verdict.swaps, inner->stmt);
    }
}

/* Two loops that both carry values, and only forward, can advance as a wavefront. */
static bool is_wavefront(const Verdict *verdict, const Stmt *loop, const Verdict *inner)
{
    FOR_EACH (blocker, verdict->blockers)
        if (verdict_is_doubt(blocker.cause))
            return false;
    return inner && inner->blockers && CONTAINS(verdict->swaps, sole_loop(loop));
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
    find_swaps(&judge);
    poly_free(judge.poly);
    Verdict verdict = judge.verdict;
    if (!verdict.blockers)
        verdict.kind = verdict.accumulators ? LOOP_REDUCTION : LOOP_PARALLEL;
    else
        verdict.kind = is_wavefront(&verdict, loop, inner) ? LOOP_PIPELINED : LOOP_SERIAL;
    verdict.partner = verdict.kind == LOOP_PIPELINED ? sole_loop(loop) : NULL;
    verdict.holds_parallel = inner && !inner->blockers;
    return verdict;
}
