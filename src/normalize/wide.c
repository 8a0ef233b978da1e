/* Bounds come from declarations, ALLOCATE and pointer assignments, and extents also from the
 * intrinsics that make arrays of new shapes. */
#include "normalize/wide.h"

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

static bool is_wide(const Expr *bound)
{
    int64_t value = 0;
    if (constant_integer(bound, &value)) /* two of them make an extent */
        return value < INT32_MIN / 2 || value > INT32_MAX / 2;
    return bound && bound->type.base == TYPE_INTEGER && bound->type.kind >= INDEX_KIND;
}

static bool declare_wide_bounds(Symbol **symbols)
{
    FOR_EACH (symbol, symbols) {
        FOR_EACH (bounds, symbol->dimensions)
            if (is_wide(bounds.lower) || is_wide(bounds.upper))
                return true;
        if (symbol->kind == SYMBOL_TYPE && declare_wide_bounds(symbol->members))
            return true;
    }
    return false;
}

/* Of an item of ALLOCATE, or the left side of a pointer assignment. */
static bool gives_wide_bounds(const Expr *object)
{
    for (int d = 1; object->kind == EXPR_SUBSCRIPT && d < COUNT(object->operands); d++)
        FOR_EACH (bound, object->operands[d]->operands)
            if (is_wide(bound))
                return true;
    return false;
}

static bool find_in_stmt(Stmt *stmt, void *found)
{
    if (stmt->kind == STMT_POINTER_ASSIGN)
        *(bool *)found |= gives_wide_bounds(stmt->target);
    if (stmt->kind == STMT_ALLOCATE)
        FOR_EACH (item, stmt->items)
            *(bool *)found |= gives_wide_bounds(item);
    return true;
}

static bool find_in_expr(Expr **slot, void *found)
{
    const Expr *expr = *slot;
    if (expr->kind != EXPR_INTRINSIC)
        return true;
    if (name_is(expr->name, "pack"))
        *(bool *)found |= expr->operands[0]->rank > 1;
    else if (name_is(expr->name, "reshape"))
        *(bool *)found |= is_wide(expr->operands[1]);
    else if (name_is(expr->name, "spread"))
        *(bool *)found |= is_wide(expr->operands[2]);
    return true;
}

void wide_find_bounds(Translation *translation)
{
    bool *found = &translation->program->has_wide_bounds;
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units) {
        *found |= declare_wide_bounds(walk_symbols(unit));
        walk_stmts(unit->body, find_in_stmt, found);
        walk_all_exprs(unit->body, find_in_expr, found);
    }
}
