/* Keeps steady assignments and steady control, and turns each use of a probed array into a call
 * that names the element. What is dropped taints what it sets, so this repeats until it settles. */
#include "auto/probe/skeleton.h"

#include "analysis/effects.h"
#include "analysis/guards.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/runtime.h"

typedef struct {
    Scope *scope;
    Flow *flow;
    bool is_last;        /* the taints have settled, so calls can be followed */
    Stmt **loops;        /* around the statement */
    const Stmt *skipped; /* the loop whose iteration may have been cut short, or null */
    int *pending;        /* labels that dropped jumps go to */
    bool may_have_returned;
} Walk;

static Stmt **walk_list(Walk *walk, Stmt **stmts);

static bool is_steady_use(const Scope *scope, const Use *use)
{
    enum { HIDDEN = ATTR_WORKSPACE | ATTR_POINTER | ATTR_OPTIONAL | ATTR_ASSOCIATED };
    const Symbol *variable = use->variable;
    if (CONTAINS(scope->probed, variable))
        return use->flags == USE_SHAPE;
    return !CONTAINS(scope->tainted, variable) && !(variable->attributes & HIDDEN) &&
           (!variable->dimensions || variable->type.base == TYPE_INTEGER);
}

bool skeleton_is_steady(const Scope *scope, Expr *expr)
{
    Use *uses = expr ? usage_of_expr(expr) : NULL;
    FOR_EACH (use, uses)
        if (!is_steady_use(scope, &use))
            return false;
    return !expr_has(expr, effects_calls_or_reaches_out);
}

static bool has_steady_heading(const Scope *scope, Stmt *stmt)
{
    Expr *parts[] = {stmt->condition, stmt->value, stmt->first, stmt->last, stmt->step};
    for (int i = 0; i < LENGTH_OF(parts); i++)
        if (!skeleton_is_steady(scope, parts[i]))
            return false;
    return true;
}

static bool is_in_doubt(const Walk *walk)
{
    return walk->scope->is_in_doubt || walk->skipped || COUNT(walk->pending) > 0 ||
           walk->may_have_returned;
}

static void require(const Walk *walk, bool holds)
{
    walk->scope->prober->has_failed |= !holds;
}

/* Elements */

/* Loops over the triplets of a section, around the call for each element. */
static Stmt *mark(const Walk *walk, Position at, const char *name, const Expr *reference)
{
    Program *program = walk->scope->prober->program;
    Symbol *array = expr_variable(reference);
    Expr *element = build_subscript(build_symbol(array), NULL);
    Stmt **loops = NULL;
    FOR_INDEX (d, array->dimensions) {
        Expr *subscript = reference->kind == EXPR_SYMBOL ? build_triplet(NULL, NULL, NULL)
                                                         : copy_expr(reference->operands[d + 1]);
        if (subscript->kind == EXPR_TRIPLET) {
            Expr **parts = subscript->operands;
            Symbol *index = build_variable(walk->scope->unit, "probed", type_integer(INDEX_KIND));
            arrput(loops, build_do(at, index,
                                   parts[0] ? parts[0] : build_inquiry(program, "lbound", array, d),
                                   parts[1] ? parts[1] : build_inquiry(program, "ubound", array, d),
                                   parts[2], NULL));
            subscript = build_symbol(index);
        }
        arrput(element->operands, subscript);
    }
    element->rank = 0;
    Stmt *stmt =
        runtime_call(program, at, name, EXPRS(element, runtime_element_bytes(program, element)));
    FOR_EACH (loop, loops) {
        loop->body = STMTS(stmt);
        stmt = loop;
    }
    return stmt;
}

static bool is_plain_reference(const Scope *scope, Expr *designator)
{
    if (designator->kind == EXPR_SYMBOL)
        return true;
    if (designator->kind != EXPR_SUBSCRIPT || designator->operands[0]->kind != EXPR_SYMBOL)
        return false;
    for (int i = 1; i < COUNT(designator->operands); i++) {
        Expr *subscript = designator->operands[i];
        if (!skeleton_is_steady(scope, subscript) ||
            (subscript->rank > 0 && subscript->kind != EXPR_TRIPLET))
            return false;
    }
    return true;
}

/* The statement's calls that may use probed arrays without being given them. */
static Expr **calls_on_globals(const Prober *prober, Stmt *stmt)
{
    Expr **calls = NULL;
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        FOR_EACH (array, prober->arrays)
            if (expr->kind == EXPR_CALL && (effects_touch(effects_of_call(expr)->reads, array) ||
                                            effects_touch(effects_of_call(expr)->writes, array)))
                ADD_ONCE(calls, expr);
    return calls;
}

static bool is_implied_do(const Expr *expr)
{
    return expr->kind == EXPR_IMPLIED_DO;
}

static void note_progress(const Walk *walk, Use *uses, const Use *use)
{
    Prober *prober = walk->scope->prober;
    bool fills = (use->flags & USE_MAY_WRITE) && !is_in_doubt(walk);
    FOR_EACH (other, uses)
        fills &=
            other.designator == use->designator || !expr_equal(other.designator, use->designator);
    int depth = prober->depth + use->designator->rank;
    prober->has_filled |= fills && depth >= prober->filling_depth;
    prober->has_read |= (use->flags & USE_READ) && depth > 1;
}

/* A write that may not happen leaves the old value, and so counts as a read too. */
static Stmt **marks_of(Walk *walk, Stmt *stmt)
{
    Stmt **reads = NULL;
    Stmt **writes = NULL;
    Expr **calls = walk->is_last ? calls_on_globals(walk->scope->prober, stmt) : NULL;
    bool has_own_loops = stmt_has(stmt, is_implied_do);
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        if (!CONTAINS(walk->scope->probed, use.variable) || use.flags == USE_SHAPE)
            continue;
        require(walk, !has_own_loops && is_plain_reference(walk->scope, use.designator));
        if (!walk->is_last || walk->scope->prober->has_failed)
            continue;
        if (use.call && use.call->kind == EXPR_CALL &&
            (use.designator->rank > 0 || usage_starts_sequence(&use))) {
            ADD_ONCE(calls, use.call);
            continue;
        }
        note_progress(walk, uses, &use);
        if (use.flags != (USE_MAY_WRITE | USE_OVERWRITE) || is_in_doubt(walk))
            arrput(reads, mark(walk, stmt->at, "probe_read", use.designator));
        if (use.flags & USE_MAY_WRITE)
            arrput(writes, mark(walk, stmt->at, "probe_write", use.designator));
    }
    Scope caller = *walk->scope;
    caller.is_in_doubt = is_in_doubt(walk) || (stmt->kind != STMT_CALL && COUNT(calls) > 1);
    FOR_EACH (call, calls)
        arrput(reads, callee_skeleton(&caller, stmt->at, call));
    APPEND_ALL(reads, writes);
    return reads;
}

/* Statements */

static void taint_written(Walk *walk, Stmt *stmt)
{
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses)
        if (use.flags & USE_MAY_WRITE)
            ADD_ONCE(walk->scope->tainted, use.variable);
}

static bool is_jump(Stmt *stmt)
{
    return stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE || stmt->kind == STMT_RETURN ||
           stmt->kind == STMT_ASSIGNED_GOTO || flow_jump_labels(stmt);
}

/* Whether a construct works on tainted values alone, and control comes out at its end. */
static bool is_inert(const Scope *scope, Stmt *construct)
{
    bool has_taint = false;
    int *constructs = NULL;
    Stmt **stmts = walk_flat_stmts(STMTS(construct));
    FOR_EACH (stmt, stmts) {
        Use *uses = usage_of_stmt(stmt);
        FOR_EACH (use, uses) {
            if (CONTAINS(scope->probed, use.variable))
                return false;
            has_taint |= !is_steady_use(scope, &use);
        }
        Expr **labels = flow_jump_labels(stmt);
        bool stays = !is_jump(stmt) || labels;
        FOR_EACH (label, labels)
            stays &= stmts_hold_label(STMTS(construct), label->value);
        FOR_EACH (number, constructs)
            stays |=
                (stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE) && number == stmt->construct;
        if (!stays || calls_on_globals(scope->prober, stmt))
            return false;
        if (stmt->body)
            arrput(constructs, stmt->construct);
    }
    return has_taint;
}

static void taint_results(Walk *walk, Stmt *construct, Symbol **variables)
{
    FOR_EACH (variable, variables)
        if (variable->dimensions || flow_needed_after(walk->flow, construct, variable, NULL, NULL))
            ADD_ONCE(walk->scope->tainted, variable);
}

/* A jump in doubt is dropped, and puts in doubt what it would skip. */
static void drop_jump(Walk *walk, Stmt *jump)
{
    const Stmt *loop = COUNT(walk->loops) > 0 ? arrlast(walk->loops) : NULL;
    Expr **labels = flow_jump_labels(jump);
    FOR_EACH (label, labels) {
        require(walk, !loop || stmts_hold_label(loop->body, label->value));
        arrput(walk->pending, (int)label->value);
    }
    if (jump->kind == STMT_CYCLE && loop && loop->construct == jump->construct)
        walk->skipped = walk->skipped ? walk->skipped : loop;
    else if (jump->kind == STMT_RETURN && !loop)
        walk->may_have_returned = true;
    else
        require(walk, labels);
}

static Stmt *with_bodies(const Stmt *stmt, Stmt **body, Stmt **otherwise)
{
    Stmt *copy = copy_without_body(stmt);
    copy->advice = NULL;
    copy->body = body;
    copy->otherwise = otherwise;
    return copy;
}

static Stmt **walk_loop(Walk *walk, Stmt *loop)
{
    require(walk,
            has_steady_heading(walk->scope, loop) && (loop->kind == STMT_DO || !is_in_doubt(walk)));
    if (loop->kind == STMT_DO && is_in_doubt(walk))
        taint_results(walk, loop, VECTOR(Symbol *, loop->target->symbol));
    int pending = COUNT(walk->pending);
    arrput(walk->loops, loop);
    Prober *prober = walk->scope->prober;
    prober->depth++;
    Stmt **body = walk_list(walk, loop->body);
    prober->depth--;
    require(walk, !prober->is_trial || prober->has_filled || !prober->has_read);
    (void)arrpop(walk->loops);
    require(walk, COUNT(walk->pending) <= pending); /* or it jumps backward */
    walk->skipped = walk->skipped == loop ? NULL : walk->skipped;
    return STMTS(with_bodies(loop, body, NULL));
}

static Stmt **walk_branches(Walk *walk, Stmt *stmt)
{
    if (has_steady_heading(walk->scope, stmt) && stmt->kind == STMT_IF) {
        Stmt **body = walk_list(walk, stmt->body);
        return STMTS(with_bodies(stmt, body, walk_list(walk, stmt->otherwise)));
    }
    Stmt **out = marks_of(walk, stmt);
    taint_written(walk, stmt);
    bool was_in_doubt = walk->scope->is_in_doubt;
    walk->scope->is_in_doubt = true;
    APPEND_ALL(out, walk_list(walk, stmt->body));
    APPEND_ALL(out, walk_list(walk, stmt->otherwise));
    walk->scope->is_in_doubt = was_in_doubt;
    return out;
}

static bool is_steady_assignment(const Walk *walk, Stmt *stmt)
{
    const Expr *target = stmt->target;
    return stmt->kind == STMT_ASSIGN && target->kind == EXPR_SYMBOL && target->rank == 0 &&
           (target->type.base == TYPE_INTEGER || target->type.base == TYPE_LOGICAL) &&
           !is_in_doubt(walk) && skeleton_is_steady(walk->scope, stmt->target) &&
           skeleton_is_steady(walk->scope, stmt->value);
}

static Stmt **walk_stmt(Walk *walk, Stmt *stmt)
{
    if (stmt->body && is_inert(walk->scope, stmt)) {
        taint_results(walk, stmt, effects_written(STMTS(stmt)));
        return NULL;
    }
    if (stmt->kind == STMT_DO || stmt->kind == STMT_WHILE)
        return walk_loop(walk, stmt);
    if (stmt->kind == STMT_IF || stmt->kind == STMT_SELECT || stmt->kind == STMT_CASE ||
        stmt->kind == STMT_WHERE)
        return walk_branches(walk, stmt);
    require(walk, !stmt->body && stmt->kind != STMT_ALLOCATE && stmt->kind != STMT_POINTER_ASSIGN);
    for (int p = COUNT(walk->pending) - 1; p >= 0 && stmt->kind == STMT_LABEL; p--)
        if (walk->pending[p] == stmt->label)
            arrdel(walk->pending, p);
    bool is_steady_jump = is_jump(stmt) && stmt->kind != STMT_CALL && !is_in_doubt(walk) &&
                          has_steady_heading(walk->scope, stmt);
    if (stmt->kind == STMT_LABEL || is_steady_jump || is_steady_assignment(walk, stmt))
        return STMTS(copy_stmt(stmt));
    Stmt **marks = marks_of(walk, stmt);
    taint_written(walk, stmt);
    if (is_jump(stmt))
        drop_jump(walk, stmt);
    return marks;
}

static bool may_divide_by_zero(const Scope *scope, Stmt *stmt)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (guards_is_risky_division(expr) && skeleton_is_steady(scope, expr))
            return true;
    return false;
}

/* What is kept of a statement in doubt runs without the conditions that protect it. */
static Stmt **walk_list(Walk *walk, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        bool is_unprotected = walk->is_last && is_in_doubt(walk);
        Stmt **kept = walk_stmt(walk, stmt);
        require(walk, !(kept && is_unprotected && may_divide_by_zero(walk->scope, stmt)));
        APPEND_ALL(out, kept);
    }
    return out;
}

Stmt **skeleton_of(Scope *scope, Stmt **stmts)
{
    Flow *flow = flow_of_stmts(stmts);
    for (int count = -1;;) {
        Walk walk = {scope, flow, .is_last = count == COUNT(scope->tainted)};
        count = COUNT(scope->tainted);
        Stmt **skeleton = walk_list(&walk, stmts);
        require(&walk, COUNT(walk.pending) == 0);
        if (walk.is_last || scope->prober->has_failed)
            return skeleton;
    }
}
