/* A clock is an intrinsic one, or foreign code that is named like one and is given no values. A
 * stopwatch is a subroutine that changes no argument, and stores only what comes from a clock. */
#include "analysis/stopwatch.h"

#include <string.h>

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

/* Timers lie few calls deep, and this also ends the search of a recursion. */
enum { DEEPEST_CALL = 6 };

/* One procedure that may read a clock, followed in the order of its text. */
typedef struct {
    Unit *unit;
    int depth;
    Symbol **readings; /* local variables whose values come from a clock */
    Symbol **timers;
} Watch;

static bool follow(Watch *watch);

static bool is_own_scalar(const Watch *watch, const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL && expr->rank == 0 && expr_variable(expr) &&
           !effects_outlives(watch->unit, expr->symbol) && !(expr->symbol->attributes & ATTR_DUMMY);
}

static bool is_only_set_by(const Watch *watch, const Symbol *variable, const Expr *call)
{
    Stmt **stmts = walk_flat_stmts(watch->unit->body);
    FOR_EACH (stmt, stmts) {
        Use *uses = usage_of_stmt(stmt);
        FOR_EACH (use, uses)
            if (use.variable == variable && (use.flags & USE_MAY_WRITE) && use.call != call)
                return false;
    }
    return true;
}

static bool is_foreign_clock(const Watch *watch, const Expr *call)
{
    Name name = call->symbol->name;
    FOR_EACH (operand, call->operands)
        if (!operand || !is_own_scalar(watch, operand) ||
            !is_only_set_by(watch, operand->symbol, call))
            return false;
    return strstr(name, "time") || strstr(name, "clock") || strstr(name, "second");
}

static bool is_clock(const Expr *call, const void *context)
{
    const Watch *watch = context;
    if (call->kind == EXPR_INTRINSIC)
        return name_among(call->name, "cpu_time system_clock second secnds etime mclock mclock8");
    if (call->kind != EXPR_CALL)
        return false;
    if (effects_call_is_foreign(call))
        return is_foreign_clock(watch, call);
    Watch inner = {call->symbol->definition, watch->depth + 1, NULL, NULL};
    return call->type.base != TYPE_NONE && effects_of_call(call)->acts && follow(&inner) &&
           !inner.timers;
}

static bool is_reading(const Expr *expr, const void *context)
{
    const Watch *watch = context;
    return expr->kind == EXPR_SYMBOL ? CONTAINS(watch->readings, expr->symbol)
                                     : is_clock(expr, context);
}

/* Whether the ranks can compare their copies of it, from wherever the loop is. */
static bool can_be_merged(const Symbol *variable)
{
    int64_t size = 0;
    bool is_reachable = variable->common || variable->owner->kind == UNIT_MODULE ||
                        variable->owner->kind == UNIT_PROGRAM;
    Symbol **neighbours = variable->common ? variable->common->members : NULL;
    FOR_EACH (member, neighbours)
        is_reachable &= member->type.base < TYPE_CHARACTER &&
                        !(member->attributes & (ATTR_POINTER | ATTR_EQUIVALENCED)) &&
                        (!member->dimensions || constant_size(build_symbol(member), &size));
    return is_reachable && variable->type.base <= TYPE_REAL && !variable->layout &&
           !(variable->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_EQUIVALENCED));
}

static bool follow_stmt(Watch *watch, Stmt *stmt)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (effects_reaches_out(expr) && !is_clock(expr, watch))
            return false;
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        if (!(use.flags & USE_MAY_WRITE))
            continue;
        bool gets_reading =
            use.call ? is_clock(use.call, watch)
                     : stmt->kind == STMT_ASSIGN && expr_any(stmt->value, is_reading, watch);
        bool outlives = effects_outlives(watch->unit, use.variable);
        if ((use.variable->attributes & ATTR_DUMMY) ||
            (outlives && !(gets_reading && can_be_merged(use.variable))))
            return false;
        if (gets_reading)
            arrput(*(outlives ? &watch->timers : &watch->readings), use.variable);
    }
    return !effects_stmt_acts(stmt);
}

static bool follow(Watch *watch)
{
    if (!watch->unit || watch->unit->kind == UNIT_ENTRY || watch->depth > DEEPEST_CALL)
        return false;
    Stmt **stmts = walk_flat_stmts(watch->unit->body);
    FOR_EACH (stmt, stmts)
        if (!follow_stmt(watch, stmt))
            return false;
    return true;
}

/* The search from one call. */
typedef struct {
    Unit **workers; /* procedures that do other work too */
    Symbol **timers;
    Symbol **read; /* by that work */
} Tour;

static bool visit(Tour *tour, const Expr *call);

static bool visit_work(Tour *tour, Unit *unit, Stmt *stmt)
{
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        if (!effects_outlives(unit, use.variable))
            continue;
        if (use.flags & USE_MAY_WRITE)
            return false;
        ADD_ONCE(tour->read, use.variable);
    }
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL ? !visit(tour, expr) : effects_reaches_out(expr))
            return false;
    return !effects_stmt_acts(stmt);
}

static bool visit(Tour *tour, const Expr *call)
{
    const Effects *effects = effects_of_call(call);
    Watch watch = {.unit = call->symbol->definition};
    if (!effects_reaches_out(call)) {
        APPEND_ALL(tour->read, effects->reads);
        return call->symbol->kind == SYMBOL_PROCEDURE;
    }
    if (!watch.unit || watch.unit->kind == UNIT_ENTRY || watch.unit->is_gate ||
        effects->is_opaque || effects->maps)
        return false;
    if (call->type.base == TYPE_NONE && follow(&watch)) {
        FOR_EACH (timer, watch.timers)
            ADD_ONCE(tour->timers, timer);
        return true;
    }
    if (CONTAINS(tour->workers, watch.unit))
        return true;
    arrput(tour->workers, watch.unit);
    Stmt **stmts = walk_flat_stmts(watch.unit->body);
    FOR_EACH (stmt, stmts)
        if (!visit_work(tour, watch.unit, stmt))
            return false;
    return true;
}

bool stopwatch_explains(const Expr *call, Symbol ***timers)
{
    Tour tour = {0};
    if (!visit(&tour, call) || !tour.timers)
        return false;
    FOR_EACH (variable, tour.read)
        if (effects_touch(tour.timers, variable))
            return false;
    FOR_EACH (timer, tour.timers)
        ADD_ONCE(*timers, timer);
    return true;
}
