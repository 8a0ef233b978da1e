/* The one place that knows which fields of a node hold its children. */
#include "ir/walk.h"

#include "ir/directive.h"

void walk_expr(Expr **slot, ExprVisitor *visit, void *context)
{
    if (!*slot || !visit(slot, context) || !*slot)
        return;
    Expr *expr = *slot;
    FOR_INDEX (i, expr->operands)
        walk_expr(&expr->operands[i], visit, context);
}

void walk_stmts(Stmt **stmts, StmtVisitor *visit, void *context)
{
    FOR_EACH (stmt, stmts)
        if (visit(stmt, context)) {
            walk_stmts(stmt->body, visit, context);
            walk_stmts(stmt->otherwise, visit, context);
        }
}

void walk_own_exprs(Stmt *stmt, ExprVisitor *visit, void *context)
{
    FOR_INDEX (i, stmt->specifiers)
        walk_expr(&stmt->specifiers[i], visit, context);
    FOR_INDEX (i, stmt->items)
        walk_expr(&stmt->items[i], visit, context);
    Expr **slots[] = {&stmt->condition, &stmt->first, &stmt->last,
                      &stmt->step,      &stmt->value, &stmt->target};
    for (int i = 0; i < LENGTH_OF(slots); i++)
        walk_expr(slots[i], visit, context);
}

void walk_all_exprs(Stmt **stmts, ExprVisitor *visit, void *context)
{
    FOR_EACH (stmt, stmts) {
        walk_own_exprs(stmt, visit, context);
        walk_all_exprs(stmt->body, visit, context);
        walk_all_exprs(stmt->otherwise, visit, context);
    }
}

void walk_declaration(Symbol *symbol, ExprVisitor *visit, void *context)
{
    walk_expr(&symbol->type.length, visit, context);
    FOR_INDEX (d, symbol->dimensions) {
        walk_expr(&symbol->dimensions[d].lower, visit, context);
        walk_expr(&symbol->dimensions[d].upper, visit, context);
    }
    walk_expr(&symbol->initial, visit, context);
}

void walk_mapping(Mapping *mapping, ExprVisitor *visit, void *context)
{
    if (!mapping)
        return;
    FOR_INDEX (d, mapping->formats)
        walk_expr(&mapping->formats[d].argument, visit, context);
    FOR_INDEX (d, mapping->subscripts) {
        walk_expr(&mapping->subscripts[d].stride, visit, context);
        walk_expr(&mapping->subscripts[d].offset, visit, context);
    }
    walk_expr(&mapping->onto, visit, context);
}

void walk_advice(Advice *advice, ExprVisitor *visit, void *context)
{
    if (!advice)
        return;
    Expr **lists[] = {advice->fresh,  advice->reductions, advice->probed,
                      advice->filled, advice->stripes,    advice->probed_globals};
    for (int l = 0; l < LENGTH_OF(lists); l++)
        FOR_INDEX (i, lists[l])
            walk_expr(&lists[l][i], visit, context);
    walk_expr(&advice->home, visit, context);
    walk_expr(&advice->weight, visit, context);
}

typedef struct {
    const Symbol *from;
    Symbol *to;
} Renaming;

static bool rename_symbol(Expr **slot, void *context)
{
    const Renaming *renaming = context;
    if (expr_is_symbol(*slot, renaming->from))
        (*slot)->symbol = renaming->to;
    return true;
}

static bool rename_in_stmt(Stmt *stmt, void *renaming)
{
    walk_own_exprs(stmt, rename_symbol, renaming);
    stmt->advice = copy_advice(stmt->advice);
    walk_advice(stmt->advice, rename_symbol, renaming);
    return true;
}

void walk_rename(Stmt **stmts, const Symbol *from, Symbol *to)
{
    walk_stmts(stmts, rename_in_stmt, &(Renaming){from, to});
}

Symbol **walk_symbols(Unit *unit)
{
    Symbol **symbols = NULL;
    APPEND_ALL(symbols, unit->symbols);
    Stmt **stmts = walk_flat_stmts(unit->body);
    FOR_EACH (stmt, stmts)
        if (stmt->scope && stmt->kind != STMT_ENTRY)
            APPEND_ALL(symbols, stmt->scope->symbols);
    return symbols;
}

Stmt **walk_rewrite(Stmt **stmts, StmtRewriter *rewrite, void *context)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        stmt->body = walk_rewrite(stmt->body, rewrite, context);
        stmt->otherwise = walk_rewrite(stmt->otherwise, rewrite, context);
        rewrite(stmt, &out, context);
    }
    return out;
}

static void add_units(Unit **units, Unit ***all)
{
    FOR_EACH (unit, units)
        if (!unit->is_imported) {
            arrput(*all, unit);
            add_units(unit->contained, all);
        }
}

Unit **walk_units_from(Unit **outermost)
{
    Unit **all = NULL;
    add_units(outermost, &all);
    return all;
}

Unit **walk_units(const Program *program)
{
    return walk_units_from(program->units);
}

static bool add_stmt(Stmt *stmt, void *all)
{
    arrput(*(Stmt ***)all, stmt);
    return true;
}

Stmt **walk_flat_stmts(Stmt **stmts)
{
    Stmt **all = NULL;
    walk_stmts(stmts, add_stmt, &all);
    return all;
}

static bool add_expr(Expr **slot, void *all)
{
    arrput(*(Expr ***)all, *slot);
    return true;
}

Expr **walk_flat_exprs(Stmt **stmts)
{
    Expr **all = NULL;
    walk_all_exprs(stmts, add_expr, &all);
    return all;
}

Expr **walk_flat_own_exprs(Stmt *stmt)
{
    Expr **all = NULL;
    walk_own_exprs(stmt, add_expr, &all);
    return all;
}

Expr **walk_flat_expr(Expr *expr)
{
    Expr **all = NULL;
    walk_expr(&expr, add_expr, &all);
    return all;
}

Expr **walk_flat_declaration(Symbol *symbol)
{
    Expr **all = NULL;
    walk_declaration(symbol, add_expr, &all);
    return all;
}
