/* A check such as IF (rho(i, j) < 0) THEN; PRINT *, i, j; STOP; END IF would keep its nest serial.
 * But no later iteration can be observed, so the nest may as well go on to its end. It notes the
 * first failure and the values that the message needs, and the message follows the nest. */
#include "analysis/effects.h"
#include "analysis/flow.h"
#include "analysis/guards.h"
#include "analysis/usage.h"
#include "ir/build.h"

#include "ir/walk.h"
#include "normalize/jumps.h"

typedef struct {
    Unit *unit;
    Symbol **written;
    Stmt **notes;
    bool is_possible;
} Capture;

static bool is_error_exit(const Stmt *stmt)
{
    if (stmt->kind != STMT_IF || COUNT(stmt->body) == 0 || arrlast(stmt->body)->kind != STMT_STOP ||
        name_is(arrlast(stmt->body)->name, "pause"))
        return false;
    FOR_EACH (inner, stmt->body)
        if ((inner->kind != STMT_STOP &&
             (inner->kind != STMT_IO || !name_is(inner->name, "write"))) ||
            flow_jump_labels(inner))
            return false;
    return true;
}

static bool is_unobservable(Stmt *stmt, const Stmt *check)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (!effects_expr_is_local(expr))
            return false;
    return CONTAINS(check->body, stmt) || stmt->kind == STMT_ASSIGN || stmt->kind == STMT_IF ||
           stmt->kind == STMT_DO;
}

static bool capture_value(Expr **slot, void *context)
{
    Capture *capture = context;
    Expr *expr = *slot;
    capture->is_possible &=
        expr->kind != EXPR_IMPLIED_DO &&
        (expr->kind != EXPR_CALL ||
         (!effects_of_call(expr)->reads && expr->symbol->kind != SYMBOL_STATEMENT_FUNCTION)) &&
        (expr->kind != EXPR_SYMBOL || expr->symbol->kind != SYMBOL_NAMELIST);
    bool changes = false;
    Use *uses = expr_variable(expr) ? usage_of_expr(expr) : NULL;
    FOR_EACH (use, uses)
        changes |= effects_touch(capture->written, use.variable);
    if (!changes)
        return true;
    capture->is_possible &= expr->rank == 0 && expr->type.base < TYPE_CHARACTER;
    if (!capture->is_possible)
        return false;
    Symbol *value = build_variable(
        capture->unit, pool_format("%s_failing", expr_variable(expr)->name), expr->type);
    *slot = build_symbol(value);
    (*slot)->keyword = expr->keyword;
    expr->keyword = NULL;
    arrput(capture->notes, build_assign(expr->at, build_symbol(value), expr));
    return false;
}

static bool is_among(const Expr *expr, const void *variables)
{
    return expr->kind == EXPR_SYMBOL && CONTAINS((Symbol **)variables, expr->symbol);
}

static bool may_wrap(const Expr *expr)
{
    return expr->kind == EXPR_INTRINSIC || expr->kind == EXPR_CALL;
}

static bool moves_with(const Expr *expr, Symbol **indices)
{
    return expr_any(expr, is_among, indices) && !expr_has(expr, may_wrap);
}

/* Only such a loop is sure to end soon. A time loop may count on its STOP. */
static bool runs_over_array(Stmt *loop)
{
    Symbol **indices = VECTOR(Symbol *, loop->target->symbol);
    Stmt **stmts = walk_flat_stmts(loop->body);
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SYMBOL &&
            stmt->target->type.base == TYPE_INTEGER && moves_with(stmt->value, indices))
            ADD_ONCE(indices, stmt->target->symbol);
    Expr **exprs = walk_flat_exprs(loop->body);
    FOR_EACH (expr, exprs)
        for (int d = 1; expr->kind == EXPR_SUBSCRIPT && d < COUNT(expr->operands); d++)
            if (expr_is_mapped(expr->operands[0]) && moves_with(expr->operands[d], indices))
                return true;
    return false;
}

static bool may_crash_on(const Expr *expr, const void *variables)
{
    bool is_risky = expr->kind == EXPR_SUBSCRIPT || guards_is_risky_division(expr);
    for (int i = 1; is_risky && i < COUNT(expr->operands); i++)
        if (expr_any(expr->operands[i], is_among, variables))
            return true;
    return false;
}

/* Whether what comes before the check could crash on a value that a failed iteration left. */
static bool may_crash_later(Stmt *loop, int position)
{
    Stmt **before = stmts_slice(loop->body, 0, position);
    arrput(before, copy_without_body(loop->body[position]));
    Flow *flow = flow_of_stmts(before);
    Symbol **written = effects_written(loop->body), **suspects = NULL;
    FOR_EACH (variable, written)
        if (flow_needed_at_start(flow, variable))
            arrput(suspects, variable);
    FOR_EACH (stmt, before) {
        Expr **exprs = walk_flat_exprs(STMTS(stmt));
        bool is_suspect = false;
        FOR_EACH (expr, exprs)
            is_suspect |= is_among(expr, suspects);
        if (is_suspect)
            APPEND_ALL(suspects, effects_written(STMTS(stmt)));
        FOR_EACH (expr, exprs)
            if (may_crash_on(expr, suspects))
                return true;
    }
    return false;
}

/* The nest is perfect and the check stands in its innermost body, so skipping the rest of that body
 * keeps everything that the check protects from running. */
static bool defer_check(Unit *unit, Stmt *root, Stmt ***out)
{
    Stmt *loop = root;
    while (COUNT(loop->body) == 1 && loop->body[0]->kind == STMT_DO)
        loop = loop->body[0];
    int position = 0;
    while (position < COUNT(loop->body) && !is_error_exit(loop->body[position]))
        position++;
    if (position == COUNT(loop->body))
        return false;
    Stmt *check = loop->body[position];
    Stmt **all = walk_flat_stmts(STMTS(root));
    FOR_EACH (stmt, all)
        if (!is_unobservable(stmt, check) ||
            (stmt->kind == STMT_DO &&
             (!CONTAINS(walk_flat_stmts(STMTS(stmt)), check) || !runs_over_array(stmt))))
            return false;
    if (may_crash_later(loop, position))
        return false;
    Stmt **message = copy_stmts(check->body);
    Capture capture = {unit, effects_written(STMTS(root)), NULL, true};
    walk_all_exprs(message, capture_value, &capture);
    if (!capture.is_possible)
        return false;
    Position at = check->at;
    Symbol *failed = build_variable(unit, "failed", type_integer(4));
    arrins(capture.notes, 0, build_assign(at, build_symbol(failed), build_integer(1)));
    check->body = STMTS(build_if(at, build_binary(OP_GT, build_integer(1), build_symbol(failed)),
                                 capture.notes, NULL));
    for (int i = position + 1; i < COUNT(loop->body); i++)
        arrput(check->otherwise, loop->body[i]);
    TRUNCATE(loop->body, position + 1);
    APPEND_ALL(*out, STMTS(build_assign(at, build_symbol(failed), build_integer(0)), root,
                           build_if(at, build_binary(OP_GT, build_symbol(failed), build_integer(0)),
                                    message, NULL)));
    return true;
}

static Stmt **defer_checks(Unit *unit, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts)
        if (stmt->kind != STMT_DO || !defer_check(unit, stmt, &out)) {
            stmt->body = defer_checks(unit, stmt->body);
            stmt->otherwise = defer_checks(unit, stmt->otherwise);
            arrput(out, stmt);
        }
    return out;
}

void normalize_error_exits(Unit *procedure)
{
    procedure->body = defer_checks(procedure, procedure->body);
}
