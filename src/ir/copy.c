/* Copies of nodes that keep their symbols. ir/clone.c copies symbols too. */
#include "ir/directive.h"
#include "ir/walk.h"

Expr *copy_substituting(const Expr *expr, const Symbol *symbol, const Expr *value)
{
    if (!expr)
        return NULL;
    if (symbol && expr_is_symbol(expr, symbol)) {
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

bool replace_equal(Expr **slot, void *context)
{
    const Replacements *replacements = context;
    FOR_INDEX (r, replacements->from)
        if (expr_equal(*slot, replacements->from[r])) {
            *slot = copy_expr(replacements->to[r]);
            return false;
        }
    return true;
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

Stmt **stmts_slice(Stmt **stmts, int first, int end)
{
    Stmt **part = NULL;
    for (int i = first; i < end; i++)
        arrput(part, stmts[i]);
    return part;
}

Expr *copy_plain(const Expr *expr)
{
    Expr *copy = copy_expr(expr);
    if (copy)
        copy->keyword = NULL;
    return copy;
}

Expr **copy_subscripts(const Expr *designator)
{
    Expr **subscripts = NULL;
    for (int i = 1; i < COUNT(designator->operands); i++)
        arrput(subscripts, copy_expr(designator->operands[i]));
    return subscripts;
}

Stmt *copy_without_body(const Stmt *stmt)
{
    Stmt heading = *stmt;
    heading.body = heading.otherwise = NULL;
    return copy_stmt(&heading);
}

Advice *copy_advice(const Advice *advice)
{
    if (!advice)
        return NULL;
    Advice *copy = pool_copy(advice, sizeof *advice);
    Expr ***lists[] = {&copy->fresh,  &copy->reductions, &copy->probed,
                       &copy->filled, &copy->stripes,    &copy->probed_globals};
    for (int l = 0; l < LENGTH_OF(lists); l++)
        *lists[l] = copy_exprs(*lists[l]);
    copy->home = copy_expr(advice->home);
    copy->weight = copy_expr(advice->weight);
    return copy;
}

Mapping *copy_mapping(const Mapping *mapping)
{
    Mapping *copy = pool_copy(mapping, sizeof *mapping);
    copy->onto = copy_expr(mapping->onto);
    copy->formats = NULL;
    copy->subscripts = NULL;
    FOR_EACH (format, mapping->formats)
        arrput(copy->formats, ((Format){format.kind, copy_expr(format.argument)}));
    FOR_EACH (subscript, mapping->subscripts) {
        subscript.stride = copy_expr(subscript.stride);
        subscript.offset = copy_expr(subscript.offset);
        arrput(copy->subscripts, subscript);
    }
    return copy;
}
