/* The one place that knows which fields of a node hold its children. */
#include "ir/walk.h"

#include <string.h>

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

Stmt **stmts_slice(Stmt **stmts, int first, int end)
{
    Stmt **part = NULL;
    for (int i = first; i < end; i++)
        arrput(part, stmts[i]);
    return part;
}

static void add_units(Unit **units, Unit ***all)
{
    FOR_EACH (unit, units)
        if (!unit->is_imported) {
            arrput(*all, unit);
            add_units(unit->contained, all);
        }
}

Unit **walk_units(const Program *program)
{
    Unit **all = NULL;
    add_units(program->units, &all);
    return all;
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

bool expr_any(const Expr *expr, bool (*test)(const Expr *, const void *), const void *context)
{
    if (!expr)
        return false;
    if (test(expr, context))
        return true;
    FOR_EACH (operand, expr->operands)
        if (expr_any(operand, test, context))
            return true;
    return false;
}

static bool is_mention(const Expr *expr, const void *symbol)
{
    return expr->kind == EXPR_SYMBOL && expr->symbol == symbol;
}

bool expr_mentions(const Expr *expr, const Symbol *symbol)
{
    return expr_any(expr, is_mention, symbol);
}

static bool is_mapped(const Expr *expr, const void *unused)
{
    (void)unused;
    return expr->kind == EXPR_SYMBOL && expr->symbol->layout;
}

bool expr_mentions_mapped(const Expr *expr)
{
    return expr_any(expr, is_mapped, NULL);
}

static bool find_mapped(Expr **slot, void *found)
{
    *(bool *)found |= is_mapped(*slot, NULL);
    return !*(bool *)found;
}

bool stmts_mention_mapped(Stmt **stmts)
{
    bool found = false;
    walk_all_exprs(stmts, find_mapped, &found);
    return found;
}

static bool same_text(const Expr *left, const Expr *right)
{
    switch (left->kind) {
    case EXPR_STRING:
    case EXPR_HOLLERITH:
        return memcmp(left->text, right->text, (size_t)left->value) == 0;
    case EXPR_REAL:
    case EXPR_BOZ:
        return strcmp(left->text, right->text) == 0;
    default:
        return left->kind != EXPR_INTRINSIC || left->name == right->name;
    }
}

bool expr_equal(const Expr *left, const Expr *right)
{
    if (!left || !right)
        return left == right;
    if (left->kind != right->kind || left->op != right->op || left->symbol != right->symbol ||
        left->value != right->value || left->type.base != right->type.base ||
        left->type.kind != right->type.kind || COUNT(left->operands) != COUNT(right->operands) ||
        !same_text(left, right))
        return false;
    FOR_INDEX (i, left->operands)
        if (!expr_equal(left->operands[i], right->operands[i]))
            return false;
    return true;
}

Symbol *expr_variable(const Expr *expr)
{
    while (expr && (expr->kind == EXPR_SUBSCRIPT || expr->kind == EXPR_SUBSTRING ||
                    expr->kind == EXPR_COMPONENT))
        expr = expr->operands[0];
    bool is_variable = expr && expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_VARIABLE;
    return is_variable ? expr->symbol : NULL;
}

Expr *stmt_specifier(const Stmt *stmt, const char *keyword)
{
    FOR_EACH (specifier, stmt->specifiers)
        if (name_is(specifier->keyword, keyword))
            return specifier;
    return NULL;
}

Unit *unit_procedure(Unit *scope)
{
    while (scope->kind == UNIT_CONSTRUCT || scope->kind == UNIT_ENTRY)
        scope = scope->host;
    return scope;
}

Expr *copy_substituting(const Expr *expr, const Symbol *symbol, const Expr *value)
{
    if (!expr)
        return NULL;
    if (symbol && is_mention(expr, symbol)) {
        Expr *copy = copy_expr(value);
        copy->keyword = expr->keyword;
        return copy;
    }
    Expr *copy = pool_copy(expr, sizeof *expr);
    copy->operands = NULL;
    FOR_EACH (operand, expr->operands)
        arrput(copy->operands, copy_substituting(operand, symbol, value));
    return copy;
}

Expr *copy_expr(const Expr *expr)
{
    return copy_substituting(expr, NULL, NULL);
}

Expr **copy_exprs(Expr *const *exprs)
{
    Expr **copies = NULL;
    FOR_INDEX (i, exprs)
        arrput(copies, copy_expr(exprs[i]));
    return copies;
}

Stmt *copy_stmt(const Stmt *stmt)
{
    Stmt *copy = pool_copy(stmt, sizeof *stmt);
    copy->target = copy_expr(stmt->target);
    copy->value = copy_expr(stmt->value);
    copy->condition = copy_expr(stmt->condition);
    copy->first = copy_expr(stmt->first);
    copy->last = copy_expr(stmt->last);
    copy->step = copy_expr(stmt->step);
    copy->items = copy_exprs(stmt->items);
    copy->specifiers = copy_exprs(stmt->specifiers);
    copy->body = copy_stmts(stmt->body);
    copy->otherwise = copy_stmts(stmt->otherwise);
    return copy;
}

Stmt *copy_heading(const Stmt *original)
{
    Stmt *stmt = pool_copy(original, sizeof *original);
    stmt->items = copy_exprs(original->items);
    stmt->specifiers = copy_exprs(original->specifiers);
    return stmt;
}

Stmt **copy_stmts(Stmt *const *stmts)
{
    Stmt **copies = NULL;
    FOR_INDEX (i, stmts)
        arrput(copies, copy_stmt(stmts[i]));
    return copies;
}

bool expr_may_be_absent(const Expr *argument)
{
    return argument && argument->kind == EXPR_SYMBOL &&
           (argument->symbol->attributes & ATTR_OPTIONAL);
}

bool stmt_is_loop(const Stmt *stmt)
{
    return stmt->kind == STMT_DO || stmt->kind == STMT_WHILE || stmt->kind == STMT_CONCURRENT;
}

bool stmts_hold_do(Stmt **stmts)
{
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_DO || stmts_hold_do(stmt->body) || stmts_hold_do(stmt->otherwise))
            return true;
    return false;
}
