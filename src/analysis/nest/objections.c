/* The jumps, calls and overlapping variables that tie a nest to its place in its procedure. */
#include "analysis/nest/reader.h"

#include "analysis/effects.h"
#include "analysis/flow.h"
#include "analysis/stopwatch.h"
#include "ir/build.h"
#include "ir/directive.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

void reader_object(Reader *reader, const Stmt *stmt, const char *what)
{
    if (reader->nest->objection)
        return;
    reader->nest->objection = pool_format("%s on line %d", what, stmt->at.line);
    reader->nest->objector = stmt;
}

static void leave_loops(Loop *from, const Loop *to)
{
    for (Loop *loop = from; loop && !(to && nest_encloses(loop, to)); loop = loop->parent)
        loop->is_left_early = true;
}

/* Only forward jumps keep statements in their textual order within an iteration. */
static void check_jump(Reader *reader, const Point *jump, int label)
{
    FOR_EACH (point, reader->nest->points)
        if (point->stmt->kind == STMT_LABEL && point->stmt->label == label) {
            if (point->order < jump->order ||
                (point->loop && !nest_encloses(point->loop, jump->loop)))
                reader_object(reader, jump->stmt, "it jumps backward");
            leave_loops(jump->loop, point->loop);
            return;
        }
    reader_object(reader, jump->stmt, "control leaves it");
}

/* Whether a probe answers for the variable: for it, or for all that changes in its COMMON block. */
static bool is_probed(const Nest *nest, const Symbol *variable)
{
    FOR_EACH (array, nest->probed_globals)
        if (array == variable ||
            (array->common && variable->common && array->common->name == variable->common->name))
            return true;
    return false;
}

void reader_find_probed(Reader *reader)
{
    Nest *nest = reader->nest;
    Expr **names = nest->root->advice ? nest->root->advice->probed_globals : NULL;
    FOR_EACH (name, names)
        arrput(nest->probed_globals, name->symbol);
    for (int i = COUNT(nest->scope.written) - 1; i >= 0; i--)
        if (is_probed(nest, nest->scope.written[i]) &&
            !(nest->scope.written[i]->attributes & ATTR_WORKSPACE))
            arrdel(nest->scope.written, i);
    FOR_EACH (array, nest->probed_globals)
        ADD_ONCE(nest->scope.written, array);
}

static void check_call(Reader *reader, const Stmt *stmt, const Expr *call)
{
    if (call->kind == EXPR_INTRINSIC && intrinsic_class(call) >= INTRINSIC_RANDOM)
        reader_object(reader, stmt, pool_format("it calls %s", call->name));
    if (call->kind != EXPR_CALL)
        return;
    const Effects *effects = effects_of_call(call);
    const char *trouble = NULL;
    bool keeps_time = CONTAINS(reader->timed_calls, call);
    FOR_EACH (variable, effects->reads)
        if ((effects_touch(reader->nest->scope.written, variable) &&
             !is_probed(reader->nest, variable)) ||
            (!keeps_time && effects_touch(reader->nest->timers, variable)))
            trouble = pool_format("reads %s", variable->name);
    if (call->symbol->kind == SYMBOL_STATEMENT_FUNCTION)
        trouble = "cannot be expanded";
    if (call->operands && call->operands[0] && expr_variable(call->operands[0]) &&
        (expr_variable(call->operands[0])->attributes & ATTR_HANDLE) && !call->symbol->definition)
        trouble = "looks up a mapped component";
    if (effects->maps)
        trouble = "uses distributed arrays";
    for (int w = COUNT(effects->writes) - 1; w >= 0 && !keeps_time; w--)
        if (!is_probed(reader->nest, effects->writes[w]))
            trouble = pool_format("changes %s", effects->writes[w]->name);
    if ((effects->acts || effects->is_opaque) && !keeps_time)
        trouble = "may have side effects";
    if (trouble)
        reader_object(reader, stmt,
                      pool_format("it calls %s, which %s,", call->symbol->name, trouble));
}

/* A kernel sees a mapped array as a plain one that is always there, and a scalar as a copy. */
static void check_argument(Reader *reader, const Stmt *stmt, const Use *use)
{
    const Symbol *dummy = usage_taker(use), *variable = use->variable;
    if (variable->layout && usage_starts_sequence(use))
        reader_object(reader, stmt,
                      pool_format("an element of %s stands for an array", variable->name));
    bool passes_status = variable->layout && use->designator->kind == EXPR_SYMBOL && dummy &&
                         symbol_may_lack_storage(dummy) && symbol_may_lack_storage(variable);
    bool is_compared = use->call && expr_is_intrinsic(use->call, "associated") &&
                       use->designator->kind == EXPR_SYMBOL && (variable->attributes & ATTR_TARGET);
    if (passes_status || is_compared)
        reader_object(reader, stmt,
                      pool_format("it passes on more than the values of %s", variable->name));
}

void reader_check_point(Reader *reader, Point *point)
{
    if (point->stmt->is_task)
        reader_object(reader, point->stmt, "it holds a task");
    if (point->stmt->is_entered && point->loop)
        reader_object(reader, point->stmt, "control enters it");
    Expr **labels = flow_jump_labels(point->stmt);
    FOR_EACH (label, labels)
        check_jump(reader, point, (int)label->value);
    Expr **exprs = walk_flat_own_exprs(point->stmt);
    FOR_EACH (expr, exprs) {
        check_call(reader, point->stmt, expr);
        if (expr->kind == EXPR_ARRAY && expr->type.length && usage_of_expr(expr->type.length))
            reader_object(reader, point->stmt, "an array constructor has a varying length");
    }
    FOR_EACH (use, point->uses)
        FOR_EACH (written, reader->nest->scope.written)
            if (written != use.variable && effects_may_share_storage(written, use.variable))
                reader_object(reader, point->stmt,
                              pool_format("%s may overlap %s", use.variable->name, written->name));
    FOR_EACH (use, point->uses)
        if (effects_touch(reader->nest->timers, use.variable))
            reader_object(reader, point->stmt,
                          pool_format("it uses the timer %s", use.variable->name));
    FOR_EACH (use, point->uses)
        check_argument(reader, point->stmt, &use);
    point->is_conditional |= reader->nest->has_jumps;
}

/* Under INDEPENDENT, the timers that calls keep are set aside from what the nest changes. */
void reader_find_timers(Reader *reader)
{
    Nest *nest = reader->nest;
    if (!nest->root->advice || !nest->root->advice->independent)
        return;
    Expr **exprs = walk_flat_exprs(STMTS(nest->root));
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL && stopwatch_explains(expr, &nest->timers))
            arrput(reader->timed_calls, expr);
    for (int i = COUNT(nest->scope.written) - 1; i >= 0; i--)
        if (effects_touch(nest->timers, nest->scope.written[i]))
            arrdel(nest->scope.written, i);
}
