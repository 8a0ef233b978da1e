/* The call in a gate (extrinsic/extrinsic.h). Every rank makes that of a local procedure. Rank 0
 * makes that of a serial one, and then shares the ordinary variables that it may have changed. */
#include "lower/once_parts.h"

#include "analysis/effects.h"
#include "extrinsic/extrinsic.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

bool once_is_extrinsic_call(const Once *once, const Stmt *stmt)
{
    return once->scope->is_gate && stmt->value && stmt->value->kind == EXPR_CALL &&
           extrinsic_kind(stmt->value->symbol) != EXTRINSIC_HPF;
}

/* The other ranks allocate the variable as rank 0 has. `state` holds 1 if that is so, and bounds.
 */
static void share_allocation(Once *once, Symbol *variable, Stmt ***out)
{
    Program *program = once->program;
    int rank = COUNT(variable->dimensions);
    Symbol *state = build_vector(once->scope, pool_format("%s_state", variable->name),
                                 type_integer(INDEX_KIND), 1 + 2 * rank);
    Expr **numbers = EXPRS(build_integer(1));
    APPEND_ALL(numbers, build_all_bounds(program, variable));
    Bounds bounds[MAX_RANK];
    for (int d = 0; d < rank; d++)
        bounds[d] = (Bounds){build_element(state, 2 * d + 2), build_element(state, 2 * d + 3)};
    Expr *exists = intrinsic_call(program, "allocated", EXPRS(build_symbol(variable)));
    arrput(*out, build_assign(once->at, build_symbol(state), build_integer(0)));
    once_when(once, copy_expr(exists),
              STMTS(build_assign(once->at, build_symbol(state), build_index_array(numbers))), out);
    once_share(once, build_symbol(state), out);
    Stmt **follow = NULL;
    once_when(once, exists, STMTS(build_deallocate(once->at, variable)), &follow);
    once_when(once, build_binary(OP_EQ, build_element(state, 1), build_integer(1)),
              STMTS(build_allocate(once->at, variable, bounds)), &follow);
    arrput(*out, once_on_other_ranks(once, follow));
}

static bool is_named_by_global_code(const Program *program, const Symbol *variable)
{
    Unit **units = walk_units(program);
    FOR_EACH (unit, units) {
        Expr **exprs = unit->extrinsic == EXTRINSIC_HPF ? walk_flat_exprs(unit->body) : NULL;
        FOR_EACH (expr, exprs)
            if (expr->symbol == variable)
                return true;
    }
    return false;
}

static const char *obstacle_to_sharing(const Symbol *variable)
{
    const Expr *length = variable->type.length;
    if ((variable->attributes & ATTR_POINTER) || !once_is_flat(variable->type, true))
        return "holds pointers or allocatable components";
    if (length && length->kind == EXPR_TRIPLET)
        return "has a deferred length";
    return once_is_unbounded(variable) ? "has no known size" : NULL;
}

static void share_changed(Once *once, const Expr *call, Symbol *variable, Stmt ***out)
{
    const char *obstacle = obstacle_to_sharing(variable);
    if (obstacle && is_named_by_global_code(once->program, variable))
        diagnostic_error(
            once->at, "the serial procedure '%s' may change '%s', which %s; that is not supported",
            call->symbol->name, variable->name, obstacle);
    if (obstacle)
        return;
    if (variable->attributes & ATTR_ALLOCATABLE)
        share_allocation(once, variable, out);
    once_share(once, build_symbol(variable), out);
}

/* The gate's own declaration of a block. */
static const Common *block_in(Unit *gate, const Common *block)
{
    FOR_EACH (own, gate->commons)
        if (own->name == block->name)
            return own;
    return once_redeclare_block(gate, block);
}

static void share_outliving(Once *once, const Expr *call, Stmt ***out)
{
    Symbol **writes = effects_of_call(call)->writes;
    Name *blocks = NULL;
    FOR_EACH (variable, writes) {
        if (variable->common && !CONTAINS(blocks, variable->common->name)) {
            arrput(blocks, variable->common->name);
            const Common *block = block_in(once->scope, variable->common);
            FOR_EACH (member, block->members)
                share_changed(once, call, member, out);
        } else if (!variable->common && variable->owner->extrinsic != EXTRINSIC_SERIAL &&
                   (variable->owner->kind == UNIT_MODULE || variable->owner == once->scope->host)) {
            share_changed(once, call, variable, out);
        }
    }
}

static Stmt **share_changes(Once *once, const Stmt *stmt)
{
    const Expr *call = stmt->value;
    Stmt **shares = NULL;
    FOR_INDEX (i, call->operands) {
        const Expr *changed = once_changed_by(call, i);
        if (changed && (changed->symbol->attributes & ATTR_DUMMY))
            share_changed(once, call, changed->symbol, &shares);
    }
    if (stmt->target)
        share_changed(once, call, stmt->target->symbol, &shares);
    share_outliving(once, call, &shares);
    once_share_globals(once, &shares);
    return shares;
}

void once_lower_extrinsic(Once *once, Stmt *stmt, Stmt ***out)
{
    if (extrinsic_kind(stmt->value->symbol) == EXTRINSIC_SERIAL) {
        arrput(*out, once_on_rank_0(once, STMTS(stmt), NULL));
        once_send(once, share_changes(once, stmt), out);
    } else {
        arrput(*out, stmt);
    }
    if (once->extrinsics_draw)
        once_share_generator(once, out);
}
