#include "normalize/block_bounds.h"

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Unit *unit;
    const Stmt *block;
    Stmt ***out;
} Hoisting;

static bool is_declared_in(const Expr *expr, const void *scope)
{
    return expr->symbol && expr->symbol->owner == scope;
}

static bool hoist_value(Expr **slot, void *context)
{
    const Hoisting *hoisting = context;
    Expr *expr = *slot;
    if (constant_is_known(expr) || expr->kind == EXPR_IMPLIED_DO)
        return false;
    if (expr->rank > 0 || expr->type.base != TYPE_INTEGER ||
        expr_any(expr, is_declared_in, hoisting->block->scope))
        return true;
    Symbol *bound = build_variable(hoisting->unit, "bound", expr->type);
    arrput(*hoisting->out,
           build_assign(hoisting->block->at, build_symbol(bound), copy_plain(expr)));
    *slot = build_symbol(bound);
    (*slot)->keyword = expr->keyword;
    return false;
}

/* Passes copy loop limits and subscripts out of the BLOCK, where its constants are unknown. */
static bool fold_value(Expr **slot, void *scope)
{
    const Expr *expr = *slot;
    int64_t value = 0;
    if (expr->rank > 0 || expr->type.base != TYPE_INTEGER ||
        !expr_any(expr, is_declared_in, scope) || !constant_integer(expr, &value))
        return true;
    *slot = build_integer_of_kind(value, expr->type.kind);
    (*slot)->keyword = expr->keyword;
    return false;
}

static void hoist_before(Stmt *stmt, Stmt ***out, void *unit)
{
    Symbol **declared = stmt->kind == STMT_BLOCK ? stmt->scope->symbols : NULL;
    FOR_EACH (symbol, declared)
        if (symbol->kind == SYMBOL_VARIABLE && !symbol->initial)
            walk_declaration(symbol, hoist_value, &(Hoisting){unit, stmt, out});
    if (declared)
        walk_all_exprs(stmt->body, fold_value, stmt->scope);
    arrput(*out, stmt);
}

void normalize_block_bounds(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        unit->body = walk_rewrite(unit->body, hoist_before, unit);
}
