/* An alias is bound to its handle before each statement that has it, or before the outermost loop
 * that leaves the handle where it is. A statement that gives it another array stores that back. */
#include "analysis/effects.h"
#include "analysis/guards.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "mapping/components/parts.h"
#include "mapping/initial.h"
#include "mapping/select.h"

/* Targets come before what is aligned with them. */
static void add_with_targets(Alias ***aliases, Alias *alias)
{
    if (alias && !CONTAINS(*aliases, alias)) {
        add_with_targets(aliases, alias->target);
        arrput(*aliases, alias);
    }
}

static Alias **aliases_in(const Binder *binder, Expr **exprs)
{
    Alias **aliases = NULL;
    FOR_EACH (expr, exprs)
        add_with_targets(&aliases, aliases_named(binder, expr));
    return aliases;
}

static Stmt *bind(const Binder *binder, Position at, Expr *to, Expr *from)
{
    return runtime_call(binder->program, at, "bind", EXPRS(to, from));
}

static Stmt *store_back(const Binder *binder, Position at, const Alias *alias)
{
    return bind(binder, at, copy_expr(alias->path), runtime_handle(binder->program, alias->array));
}

/* A component with a fixed shape is made when it is first used. */
static Stmt *create(const Binder *binder, Position at, const Alias *alias)
{
    Bounds bounds[MAX_RANK];
    FOR_INDEX (d, alias->array->dimensions)
        bounds[d] = (Bounds){copy_expr(alias->array->dimensions[d].lower),
                             copy_expr(alias->array->dimensions[d].upper)};
    Stmt **stmts = STMTS(build_allocate(at, alias->array, bounds), store_back(binder, at, alias));
    if (alias->holder->declared.initial)
        arrput(stmts, build_assign(at, build_symbol(alias->array),
                                   copy_expr(alias->holder->declared.initial)));
    Expr *exists = runtime_is_set(binder->program, copy_expr(alias->path));
    return build_if(at, build_unary(OP_NOT, exists), stmts, NULL);
}

/* Ahead of its place, the path may lead nowhere. */
static Stmt **binding_of(const Binder *binder, Position at, const Alias *alias, bool is_early)
{
    Expr *handle = runtime_handle(binder->program, alias->array);
    Stmt **stmts = STMTS(bind(binder, at, handle, copy_expr(alias->path)));
    if (holder_has_fixed_shape(alias->holder))
        arrput(stmts, create(binder, at, alias));
    Expr **guards = NULL;
    if (is_early)
        guards_find(binder->program, alias->path, &guards);
    Stmt *nothing = bind(binder, at, copy_expr(handle), runtime_null(binder->program));
    return guards_around(at, guards, stmts, STMTS(nothing));
}

/* The aliases to which the statement itself may give other arrays. */
static Alias **reassociated(const Binder *binder, Stmt *stmt)
{
    Alias **aliases = NULL;
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        Expr *whole = stmt->kind == STMT_ALLOCATE && use.designator->operands
                          ? use.designator->operands[0]
                          : use.designator;
        Alias *alias = aliases_named(binder, whole);
        const Symbol *dummy = usage_taker(&use);
        bool takes_array = use.call ? name_is(use.call->name, "move_alloc") ||
                                          (dummy && (dummy->attributes & ATTR_ALLOCATABLE))
                                    : stmt->kind != STMT_IO && (use.flags & USE_MAY_WRITE);
        if (alias && takes_array && !holder_has_fixed_shape(alias->holder))
            ADD_ONCE(aliases, alias);
    }
    return aliases;
}

static bool may_move_handles(const Binder *binder, Stmt *stmt)
{
    const Symbol *handle = runtime_pointer_type(binder->program).derived;
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL &&
            (effects_of_call(expr)->writes || effects_of_call(expr)->is_opaque))
            return true;
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses)
        if ((use.flags & USE_MAY_WRITE) && use.designator->type.base == TYPE_DERIVED &&
            (!select_is_plain_data(use.designator->type) || use.designator->type.derived == handle))
            return true;
    return reassociated(binder, stmt);
}

/* Whether the aliases can be bound once for all of a construct. */
static bool is_steady(const Binder *binder, Stmt *construct, Alias **aliases)
{
    Stmt **stmts = walk_flat_stmts(STMTS(construct));
    FOR_EACH (stmt, stmts)
        if (may_move_handles(binder, stmt) ||
            (stmt->kind == STMT_LABEL && overlaps_suspects(construct, aliases)))
            return false;
    Symbol **written = effects_written(STMTS(construct));
    FOR_EACH (alias, aliases) {
        Expr **guards = NULL;
        Use *uses = usage_of_expr(alias->path);
        FOR_EACH (use, uses)
            if (use.designator == alias->path ? use.variable->owner->kind == UNIT_CONSTRUCT
                                              : effects_touch(written, use.variable))
                return false;
        if (!guards_find(binder->program, alias->path, &guards))
            return false;
    }
    return true;
}

/* A statement that associates aliases, as one that binds their handles. */
static Stmt **with_handles(Binder *binder, Stmt *stmt)
{
    Position at = stmt->at;
    Stmt **stmts = NULL;
    if (stmt->kind == STMT_POINTER_ASSIGN && aliases_named(binder, stmt->target))
        return STMTS(bind(binder, at, aliases_handle(binder, stmt->target),
                          aliases_handle(binder, stmt->value)));
    if (stmt->kind == STMT_CALL && name_is(stmt->value->name, "move_alloc") &&
        aliases_named(binder, stmt->value->operands[0])) {
        Expr *from = aliases_handle(binder, stmt->value->operands[0]);
        Expr *to = aliases_handle(binder, stmt->value->operands[1]);
        return STMTS(runtime_call(binder->program, at, "free", EXPRS(copy_expr(to))),
                     bind(binder, at, to, copy_expr(from)),
                     bind(binder, at, from, aliases_handle(binder, NULL)));
    }
    for (int i = COUNT(stmt->items) - 1; stmt->kind == STMT_NULLIFY && i >= 0; i--)
        if (aliases_named(binder, stmt->items[i])) {
            arrput(stmts, bind(binder, at, aliases_handle(binder, stmt->items[i]),
                               aliases_handle(binder, NULL)));
            arrdel(stmt->items, i);
        }
    for (int i = 0; stmt->kind == STMT_ALLOCATE && i < COUNT(stmt->items); i++) {
        const Expr *item = stmt->items[i], *array = item->operands ? item->operands[0] : item;
        const Alias *alias = aliases_named(binder, array);
        if (alias && (alias->holder->declared.attributes & ATTR_POINTER)) /* it leaves its target */
            arrput(stmts,
                   bind(binder, at, aliases_handle(binder, array), aliases_handle(binder, NULL)));
    }
    if (stmt->kind != STMT_NULLIFY || COUNT(stmt->items) > 0)
        APPEND_ALL(stmts, stmt->kind == STMT_ALLOCATE
                              ? initial_split_allocation(binder->program, stmt)
                              : STMTS(stmt));
    return stmts;
}

Stmt **bindings_add(Binder *binder, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        Alias **within = aliases_in(binder, walk_flat_exprs(STMTS(stmt)));

        bool is_whole = !within || stmt_is_masked(stmt) ||
                        (stmt_is_loop(stmt) && is_steady(binder, stmt, within));
        if (!is_whole && stmt->kind == STMT_WHILE && aliases_in(binder, walk_flat_own_exprs(stmt)))
            build_test_within(stmt, NULL); /* so that its aliases are bound anew each time */
        Alias **bound = is_whole ? within : aliases_in(binder, walk_flat_own_exprs(stmt));
        FOR_EACH (alias, bound)
            APPEND_ALL(out, binding_of(binder, stmt->at, alias, is_whole || stmt->kind == STMT_IO));
        if (!is_whole) {
            stmt->body = bindings_add(binder, stmt->body);
            stmt->otherwise = bindings_add(binder, stmt->otherwise);
        }
        Alias **changed = bound ? reassociated(binder, stmt) : NULL;
        Alias **suspects = is_whole || stmt->kind == STMT_ASSIGN || stmt->kind == STMT_IO
                               ? overlaps_suspects(stmt, bound)
                               : NULL;
        if (suspects)
            arrput(out, overlaps_guard(binder->program, binder->unit, stmt, suspects));
        else
            APPEND_ALL(out, bound ? with_handles(binder, stmt) : STMTS(stmt));
        FOR_EACH (alias, changed)
            arrput(out, store_back(binder, stmt->at, alias));
    }
    return out;
}
