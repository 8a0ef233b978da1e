/* Tells the runtime, before each statement, what that reads and writes of carved arrays. A nest is
 * announced as a whole, and so is any other loop that stays at home. What is lent to a callee is
 * left for the callee to announce. */
#include "analysis/effects.h"
#include "carve/carve.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "lower/slices.h"

typedef struct {
    Lowering *lowering;
    Position at;
    Stmt **fetches, **claims;
} Announcement;

static bool is_carved(const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL && expr->symbol->is_carved;
}

static Stmt **in_order(const Announcement *announcement)
{
    Stmt **stmts = announcement->fetches;
    APPEND_ALL(stmts, announcement->claims);
    return stmts;
}

/* Arguments */

/* Where a run starts, in ordinary memory. */
static Expr *start_at_home(const Program *program, const Expr *run)
{
    Symbol *array = expr_variable(run);
    Symbol *home = array->layout ? array->layout->actual : array;
    Expr **subscripts = NULL;
    for (int d = 0; d + 1 < COUNT(run->operands); d++) {
        const Expr *subscript = run->operands[d + 1];
        const Expr *first = subscript->kind == EXPR_TRIPLET ? subscript->operands[0] : subscript;
        arrput(subscripts, first ? copy_expr(first) : build_inquiry(program, "lbound", home, d));
    }
    Expr *start = subscripts ? build_subscript(build_symbol(home), subscripts) : build_symbol(home);
    start->at = run->at;
    start->keyword = run->keyword;
    return start;
}

static bool is_repeatable(const Expr *expr)
{
    return effects_expr_is_local(expr) && !expr_mentions_mapped(expr) && !expr_has(expr, is_carved);
}

/* A callee that reaches an unknown distance may reach the end of the pool. */
static void announce_run(Announcement *announcement, const Expr *call, int operand)
{
    Program *program = announcement->lowering->program;
    Expr *start = copy_plain(call->operands[operand]);
    Expr *size = carve_argument_size(program, call, operand);
    for (int d = 1; d < COUNT(start->operands); d++)
        if (!is_repeatable(start->operands[d])) {
            start = start->operands[0];
            size = NULL;
        }
    Expr *last = size && is_repeatable(size) ? build_subtract(size, build_integer(1))
                                             : runtime_constant(program, "assumed");
    Position at = announcement->at;
    arrput(announcement->fetches,
           extents_at_home(program, at, "fetch", start, build_integer(0), last));
    if (effects_call_defines(call, operand))
        arrput(announcement->claims, extents_at_home(program, at, "claim", copy_expr(start),
                                                     build_integer(0), copy_expr(last)));
}

static bool goes_by_address(const Program *program, const Expr *call, int operand)
{
    const Expr *actual = call->operands[operand];
    const Symbol *array = expr_variable(actual);
    if (!array || !array->is_carved || call->symbol->owner == program->runtime ||
        !carve_is_run(call, operand))
        return false;
    return carve_is_lent(call, operand) || actual->rank == 0 ||
           (actual->kind == EXPR_SYMBOL && !(array->layout && versions_can_map(call, operand)));
}

static Expr *subscripts_of(const Expr *designator)
{
    return build_index_array(designator->kind == EXPR_SUBSCRIPT ? copy_subscripts(designator)
                                                                : copy_exprs(designator->operands));
}

/* Passes runs by their addresses at home. In `shadow`, a copy of the call, only their subscripts
 * are left to announce. */
static void pass_addresses(Announcement *announcement, Expr *call, Expr *shadow)
{
    int *operands = NULL;
    FOR_INDEX (i, call->operands)
        if (goes_by_address(announcement->lowering->program, call, i))
            arrput(operands, i);
    FOR_EACH (i, operands)
        call->operands[i] = start_at_home(announcement->lowering->program, call->operands[i]);
    FOR_EACH (i, operands) {
        if (!carve_is_lent(call, i))
            announce_run(announcement, call, i);
        shadow->operands[i] = subscripts_of(call->operands[i]);
    }
}

static void pass_all_addresses(Announcement *announcement, Stmt *stmt, Stmt *shadow)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    Expr **shadows = walk_flat_own_exprs(shadow);
    for (int e = COUNT(exprs) - 1; e >= 0; e--)
        if (exprs[e]->kind == EXPR_CALL)
            pass_addresses(announcement, exprs[e], shadows[e]);
}

/* Statements */

/* For the analysis alone, implied DOs are loops. */
static Stmt **transfers_of(const Stmt *io, Expr **items, int first)
{
    Stmt **stmts = NULL;
    for (int i = first; i < COUNT(items); i++) {
        Expr **parts = items[i]->operands;
        arrput(stmts, items[i]->kind == EXPR_IMPLIED_DO
                          ? build_do(io->at, parts[IMPLIED_VARIABLE]->symbol, parts[IMPLIED_FIRST],
                                     parts[IMPLIED_LAST], parts[IMPLIED_STEP],
                                     transfers_of(io, parts, IMPLIED_ITEMS))
                          : NEW(Stmt, .kind = STMT_IO, .at = io->at, .name = io->name,
                                .items = EXPRS(items[i])));
    }
    return stmts;
}

static Stmt **announce_own(Lowering *lowering, Stmt *stmt)
{
    Announcement announcement = {.lowering = lowering, .at = stmt->at};
    if (!stmt_has(stmt, is_carved) || stmt->kind == STMT_DEALLOCATE)
        return NULL;
    Stmt *shadow = copy_without_body(stmt);
    shadow->advice = NULL;
    pass_all_addresses(&announcement, stmt, shadow);
    if (stmt->kind == STMT_IO) {
        shadow->body = transfers_of(stmt, shadow->items, 0);
        shadow->items = NULL;
    }
    if (stmt->kind == STMT_ALLOCATE) { /* which only reads its bounds */
        shadow->kind = STMT_CASE;
        FOR_INDEX (i, shadow->items)
            shadow->items[i] = subscripts_of(shadow->items[i]);
    }
    extents_announce(lowering, shadow, &announcement.fetches, &announcement.claims);
    return in_order(&announcement);
}

/* For the analysis alone, a run of a vector is the section that the callee can reach. */
static bool limit_runs(Expr **slot, void *program)
{
    Expr *call = *slot;
    FOR_INDEX (i, call->operands) {
        Symbol *array = call->kind == EXPR_CALL ? expr_variable(call->operands[i]) : NULL;
        if (!array || !array->is_carved || array->layout || COUNT(array->dimensions) > 1 ||
            !carve_is_run(call, i))
            continue;
        Expr *start = start_at_home(program, call->operands[i]);
        Expr *first = start->operands ? start->operands[1] : copy_expr(array->dimensions[0].lower);
        if (!first)
            first = build_inquiry(program, "lbound", array, 0);
        Expr *size = carve_argument_size(program, call, i);
        Expr *last =
            size ? build_add(copy_expr(first), build_subtract(size, build_integer(1))) : NULL;
        call->operands[i] = build_subscript(build_symbol(array),
                                            EXPRS(last ? build_triplet(first, last, NULL) : first));
    }
    return true;
}

static Stmt **announce_whole(Lowering *lowering, const Stmt *stmt)
{
    Announcement announcement = {.lowering = lowering, .at = stmt->at};
    Stmt *shadow = copy_stmt(stmt);
    walk_all_exprs(STMTS(shadow), limit_runs, lowering->program);
    extents_announce(lowering, shadow, &announcement.fetches, &announcement.claims);
    return in_order(&announcement);
}

static bool is_slice(const Expr *expr)
{
    return is_carved(expr) && expr->symbol->layout;
}

static bool stays_at_home(const Program *program, Stmt *loop)
{
    Stmt **stmts = walk_flat_stmts(STMTS(loop));
    FOR_EACH (stmt, stmts)
        if (carve_calls_out(stmt) || stmt->kind == STMT_ALLOCATE || stmt->kind == STMT_DEALLOCATE)
            return false;
    Expr **exprs = walk_flat_exprs(STMTS(loop));
    FOR_EACH (expr, exprs)
        if (is_slice(expr) || (expr->kind == EXPR_CALL && effects_call_is_foreign(expr) &&
                               !effects_foreign_is_pure(expr->symbol)))
            return false;
    return nest_of(program, loop)->is_complete;
}

static bool runs_as_one(Lowering *lowering, Stmt *stmt)
{
    return hmgeti(lowering->plans, stmt) >= 0 || stmt_is_masked(stmt) ||
           stmt->kind == STMT_CONCURRENT ||
           (stmt_is_loop(stmt) && stays_at_home(lowering->program, stmt));
}

/* The callee might take the target back after it has been claimed. */
static Stmt *split_off_value(Lowering *lowering, Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || !expr_variable(stmt->target)->is_carved ||
        stmt->value->rank > 0 || !carve_calls_out(stmt))
        return NULL;
    Symbol *value = build_variable(lowering->unit, "value", stmt->target->type);
    Stmt *first = build_assign(stmt->at, build_symbol(value), stmt->value);
    stmt->value = build_symbol(value);
    return first;
}

Stmt **announce_uses(Lowering *lowering, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        if (!stmts_have(STMTS(stmt), is_carved)) {
            arrput(out, stmt);
            continue;
        }
        if (runs_as_one(lowering, stmt)) {
            APPEND_ALL(out, announce_whole(lowering, stmt));
            arrput(out, stmt);
            continue;
        }
        Stmt *value = split_off_value(lowering, stmt);
        APPEND_ALL(out, announce_uses(lowering, value ? STMTS(value) : NULL));
        Wrapping wrapping = {stmt->at, .before = announce_own(lowering, stmt)};
        stmt->body = announce_uses(lowering, stmt->body);
        stmt->otherwise = announce_uses(lowering, stmt->otherwise);
        if (stmt->kind == STMT_WHILE && wrapping.before)
            replicated_test_within(stmt, &wrapping);
        APPEND_ALL(out, wrapping.before);
        arrput(out, stmt);
    }
    return out;
}
