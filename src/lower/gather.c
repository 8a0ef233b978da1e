/* The fallback that is always right: every rank gets a whole copy of an array, runs the statement
 * as written, and keeps its own part of what changed. */
#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"

/* An absent or unallocated array has an unallocated copy, which means the same as an argument. */
static Stmt **if_present(Program *program, Symbol *array, Stmt **stmts)
{
    if (!(array->attributes & (ATTR_OPTIONAL | ATTR_ALLOCATABLE)))
        return stmts;
    return STMTS(build_if(stmts[0]->at, runtime_is_set(program, runtime_handle(program, array)),
                          stmts, NULL));
}

/* A callee has its own name for a component or a pointer. */
static bool may_store_into(const Effects *callee, const Symbol *array)
{
    return array->attributes & ATTR_HANDLE ? callee->maps : effects_touch(callee->writes, array);
}

Return gather_return(Stmt **stmts, const Symbol *array)
{
    bool is_written = false, is_written_by_callee = false;
    FOR_EACH (stmt, stmts) {
        is_written |= usage_writes(usage_of_stmt(stmt), array);
        Expr **exprs = walk_flat_own_exprs(stmt);
        FOR_EACH (expr, exprs)
            is_written_by_callee |=
                expr->kind == EXPR_CALL && may_store_into(effects_of_call(expr), array);
    }
    if (!is_written)
        return RETURN_NOTHING;
    return is_written_by_callee ? RETURN_CHANGES : RETURN_ALL;
}

Symbol *gather_section(Lowering *lowering, const Expr *section, Return returned, Wrapping *wrapping)
{
    Program *program = lowering->program;
    Position at = wrapping->at;
    Symbol *array = expr_variable(section);
    Symbol *copy = build_allocatable(lowering->unit, pool_format("%s_whole", array->name),
                                     array->type, section->rank);
    Wrapping view = {.at = at};
    Expr *handle = arguments_handle(lowering, section, &view);
    Bounds bounds[MAX_RANK];
    for (int d = 0; d < section->rank; d++) {
        Expr **question = EXPRS(handle, build_integer(d + 1));
        bounds[d].lower =
            runtime_function(program, "lbound", type_integer(INDEX_KIND), copy_exprs(question));
        bounds[d].upper =
            runtime_function(program, "ubound", type_integer(INDEX_KIND), copy_exprs(question));
    }
    Stmt **before =
        STMTS(build_allocate(at, copy, bounds),
              runtime_call(program, at, "gather", EXPRS(copy_expr(handle), build_symbol(copy))));
    Stmt **after = STMTS(build_deallocate(at, copy));
    if (returned == RETURN_ALL)
        arrins(after, 0, runtime_call(program, at, "scatter", EXPRS(handle, build_symbol(copy))));
    if (returned == RETURN_CHANGES) {
        Symbol *former = build_allocatable(lowering->unit, pool_format("%s_before", array->name),
                                           array->type, section->rank);
        arrput(before, build_assign(at, build_symbol(former), build_symbol(copy)));
        arrins(after, 0,
               runtime_call(program, at, "scatter_changes",
                            EXPRS(handle, build_symbol(copy), build_symbol(former))));
        arrput(after, build_deallocate(at, former));
    }
    APPEND_ALL(wrapping->before, view.before);
    APPEND_ALL(wrapping->before, if_present(program, array, before));
    APPEND_ALL(wrapping->after, if_present(program, array, after));
    APPEND_ALL(wrapping->after, view.after);
    return copy;
}

static bool replace_array(Expr **slot, void *context)
{
    Symbol **pair = context;
    Expr *expr = *slot;
    if (expr_is_symbol(expr, pair[0]))
        expr->symbol = pair[1];
    return !expr_is_intrinsic(expr, "present");
}

void gather_array(Lowering *lowering, Stmt *stmt, bool with_body, Symbol *array, Wrapping *wrapping)
{
    Stmt **stmts = with_body ? walk_flat_stmts(STMTS(stmt)) : STMTS(stmt);
    Symbol *pair[] = {array, gather_section(lowering, build_symbol(array),
                                            gather_return(stmts, array), wrapping)};
    FOR_EACH (inner, stmts)
        walk_own_exprs(inner, replace_array, pair);
}
