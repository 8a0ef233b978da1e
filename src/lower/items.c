/* Which I/O lists of mapped arrays can be left for lower/once.h to stream. */
#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"

/* INQUIRE by output list needs only as many elements of the type. */
static void count_items(Lowering *lowering, Expr **items, Wrapping *wrapping)
{
    FOR_INDEX (i, items) {
        if (!layout_of_section(items[i]))
            continue;
        Type index = type_integer(INDEX_KIND);
        Expr *handle = arguments_handle(lowering, items[i], wrapping);
        Expr *size =
            runtime_function(lowering->program, "size", index, EXPRS(handle, build_integer(0)));
        Expr **operands = EXPRS(
            build_symbol(build_variable(lowering->unit, "counter", index)), build_integer(1), size,
            NULL, build_symbol(build_variable(lowering->unit, "specimen", items[i]->type)));
        items[i] = NEW(Expr, .kind = EXPR_IMPLIED_DO, .at = items[i]->at, .operands = operands);
    }
}

/* Such a statement is often one of many in a loop, which the runtime serves by reading ahead. */
static bool prints_elements(Stmt *io)
{
    FOR_EACH (item, io->items)
        if (item->kind == EXPR_IMPLIED_DO ? expr_mentions_mapped(item)
                                          : !effects_expr_is_local(item))
            return false;
    Use *uses = usage_of_stmt(io);
    FOR_EACH (use, uses)
        if (replicated_needs_values(&use) && expr_reference(use.designator)->rank > 0)
            return false;
    return name_is(io->name, "write");
}

/* An array that is read has one stream, which can lend a single value to an item's subscripts. */
static bool overtaxes_stream(Stmt *io, Expr *item)
{
    if (item->kind == EXPR_IMPLIED_DO) {
        FOR_EACH (part, item->operands)
            if (part && overtaxes_stream(io, part))
                return true;
        return false;
    }
    Symbol **lent = NULL;
    Use *uses = usage_of_expr(item);
    FOR_EACH (use, uses) {
        if (!replicated_needs_values(&use) || use.designator == item ||
            !usage_writes(usage_of_stmt(io), use.variable))
            continue;
        if (CONTAINS(lent, use.variable))
            return true;
        arrput(lent, use.variable);
    }
    return false;
}

/* Streams leave the operand of an inquiry as it is. */
static bool asks_with_mapped_values(const Expr *expr)
{
    Use *uses = intrinsic_is_inquiry(expr) ? usage_of_expr((Expr *)expr) : NULL;
    FOR_EACH (use, uses)
        if (replicated_needs_values(&use))
            return true;
    return false;
}

/* Rank 0 streams a list alone, so calls that all ranks must make are made first. */
bool items_prepare(Lowering *lowering, Stmt *stmt, Wrapping *wrapping)
{
    if (stmt->kind == STMT_IO && name_is(stmt->name, "inquire"))
        count_items(lowering, stmt->items, wrapping);
    if (stmt->kind != STMT_IO || !name_among(stmt->name, "read write") || prints_elements(stmt))
        return false;
    bool streams = true;
    FOR_INDEX (i, stmt->items) {
        const Expr *item = stmt->items[i];
        bool is_local = effects_expr_is_local(item) && !overtaxes_stream(stmt, stmt->items[i]) &&
                        !expr_has(item, asks_with_mapped_values);
        Use *uses = usage_of_expr(stmt->items[i]);
        FOR_EACH (use, uses)
            is_local &= !(replicated_needs_values(&use) && use.call &&
                          use.call->kind == EXPR_CALL && use.designator->rank > 0);
        if (!is_local && streams && item->rank == 0 && item->kind != EXPR_IMPLIED_DO &&
            !expr_variable(item))
            replicated_hoist(lowering, &stmt->items[i], "item", wrapping);
        else
            streams &= is_local;
    }
    return streams;
}

static bool is_also_read(const Use *uses, const Symbol *variable)
{
    FOR_INDEX (u, uses)
        if (uses[u].variable == variable && uses[u].flags == USE_READ)
            return true;
    return false;
}

Symbol **items_late_variables(Stmt *stmt, bool streams)
{
    Symbol **variables = NULL;
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_IMPLIED_DO)
            arrput(variables, expr->operands[IMPLIED_VARIABLE]->symbol);
    Use *uses = stmt->kind == STMT_IO ? usage_of_stmt(stmt) : NULL;
    FOR_EACH (use, uses)
        if ((use.flags & USE_MAY_WRITE) &&
            (!use.variable->layout || (!streams && is_also_read(uses, use.variable))))
            arrput(variables, use.variable);
    return variables;
}
