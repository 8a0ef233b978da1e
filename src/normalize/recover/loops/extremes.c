/* A search of nothing gives the least or the greatest integer, and a bound that is one beyond it
 * would overflow. Such values are followed through assignments, arguments, results and COMMON. */
#include "normalize/recover/loops/steps.h"

#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct Holder {
    bool is_extreme;
    struct Holder **takers;
} Holder;

struct Extremes {
    struct {
        const void *key;
        Holder *value;
    } * holders;
    Holder *source;
};

/* All members of a COMMON block are one holder, since procedures name them differently. */
static Holder *holder_of_symbol(Extremes *extremes, const Symbol *symbol)
{
    const void *key = symbol->common ? (const void *)symbol->common->name : symbol;
    if (hmgeti(extremes->holders, key) < 0)
        hmput(extremes->holders, key, NEW(Holder, .is_extreme = false));
    return hmget(extremes->holders, key);
}

static bool gives_extreme(const Expr *expr)
{
    if (COUNT(expr->operands) > 0)
        return expr_is_intrinsic(expr, "huge maxval minval");
    int64_t value;
    return constant_integer(expr, &value) && (value >= INT32_MAX || value <= -INT32_MAX);
}

/* Where one node of an expression takes its value from; null if that is of no interest. */
static Holder *holder_of(Extremes *extremes, const Expr *expr)
{
    if (expr->type.base != TYPE_INTEGER)
        return NULL;
    if (gives_extreme(expr))
        return extremes->source;
    const Unit *callee = expr->kind == EXPR_CALL ? expr->symbol->definition : NULL;
    const Symbol *symbol = callee ? callee->result : expr_variable(expr);
    return symbol ? holder_of_symbol(extremes, symbol) : NULL;
}

static void note_flow(Extremes *extremes, Expr *value, const Symbol *target)
{
    Expr **parts =
        value && target && value->type.base == TYPE_INTEGER ? walk_flat_expr(value) : NULL;
    FOR_EACH (part, parts) {
        Holder *giver = holder_of(extremes, part);
        if (giver)
            arrput(giver->takers, holder_of_symbol(extremes, target));
    }
}

static void note_stmt(Extremes *extremes, Stmt *stmt)
{
    if (stmt->kind == STMT_ASSIGN)
        note_flow(extremes, stmt->value, expr_variable(stmt->target));
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        FOR_INDEX (i, expr->operands)
            note_flow(extremes, expr->operands[i], usage_dummy(expr, i));
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses)
        if ((use.flags & USE_MAY_WRITE) && usage_taker(&use))
            note_flow(extremes, build_symbol(usage_taker(&use)), use.variable);
}

static void note_unit(Extremes *extremes, Unit *unit)
{
    Symbol **symbols = walk_symbols(unit);
    FOR_EACH (symbol, symbols)
        note_flow(extremes, symbol->initial, symbol);
    Stmt **stmts = walk_flat_stmts(unit->body);
    FOR_EACH (stmt, stmts)
        note_stmt(extremes, stmt);
}

Extremes *extremes_find(Unit **units)
{
    Extremes *extremes = NEW(Extremes, .source = NEW(Holder, .is_extreme = true));
    FOR_EACH (unit, units)
        note_unit(extremes, unit);
    for (Holder **pending = VECTOR(Holder *, extremes->source); COUNT(pending) > 0;) {
        const Holder *giver = arrpop(pending);
        FOR_EACH (taker, giver->takers)
            if (!taker->is_extreme) {
                taker->is_extreme = true;
                arrput(pending, taker);
            }
    }
    return extremes;
}

bool extremes_reach(Extremes *extremes, Expr *expr)
{
    Expr **parts = walk_flat_expr(expr);
    FOR_EACH (part, parts) {
        const Holder *holder = holder_of(extremes, part);
        if (holder && holder->is_extreme)
            return true;
    }
    return false;
}
