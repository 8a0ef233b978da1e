/* Old codes keep work arrays in COMMON, where each procedure has its own name for them. */
#include "analysis/effects.h"
#include "analysis/usage.h"
#include "auto/probe.h"
#include "auto/probe/skeleton.h"
#include "ir/walk.h"
#include "partition/workspace.h"

static bool are_declared_alike(const Common *left, const Common *right)
{
    bool are_alike = COUNT(left->members) == COUNT(right->members);
    FOR_INDEX (m, left->members)
        are_alike = are_alike && workspace_members_are_alike(left->members[m], right->members[m]);
    return are_alike;
}

Symbol *globals_name_in(const Unit *unit, Symbol *variable)
{
    for (; unit; unit = unit->host) {
        if (variable->owner == unit || (!variable->common && variable->owner->kind == UNIT_MODULE))
            return variable;
        FOR_EACH (block, unit->commons)
            if (variable->common && block->name == variable->common->name)
                return are_declared_alike(block, variable->common)
                           ? block->members[POSITION_OF(variable->common->members, variable)]
                           : NULL;
    }
    return NULL;
}

typedef struct {
    Unit *unit;
    Unit **visited;
    Symbol **arrays;
    bool has_failed;
} Search;

static void add_written(Search *search, const Unit *callee, Stmt **body)
{
    Stmt **stmts = walk_flat_stmts(body);
    FOR_EACH (stmt, stmts) {
        Use *uses = usage_of_stmt(stmt);
        FOR_EACH (use, uses) {
            if (!(use.flags & USE_MAY_WRITE) || !effects_outlives(callee, use.variable))
                continue;
            Symbol *array = globals_name_in(search->unit, use.variable);
            if (array && array->dimensions)
                ADD_ONCE(search->arrays, array);
            else
                search->has_failed = true;
        }
    }
}

static bool visit_call(Expr **slot, void *context)
{
    Search *search = context;
    const Expr *call = *slot;
    Unit *callee = call->kind == EXPR_CALL ? call->symbol->definition : NULL;
    if (callee && effects_of_call(call)->writes && !CONTAINS(search->visited, callee)) {
        arrput(search->visited, callee);
        search->has_failed |= callee->kind == UNIT_ENTRY;
        add_written(search, callee, callee->body);
        walk_all_exprs(callee->body, visit_call, search);
    }
    return !search->has_failed;
}

Symbol **probe_globals(Unit *unit, Stmt *loop)
{
    Search search = {.unit = unit};
    walk_all_exprs(loop->body, visit_call, &search);
    Symbol **written = effects_written(loop->body);
    Symbol **by_calls = NULL;
    APPEND_ALL(by_calls, search.arrays);
    FOR_EACH (variable, written)
        FOR_EACH (array, by_calls)
            if (variable->common && variable->common == array->common &&
                !(variable->attributes & ATTR_WORKSPACE)) {
                ADD_ONCE(search.arrays, variable);
                search.has_failed |= !variable->dimensions;
            }
    return search.has_failed ? NULL : search.arrays;
}
