/* A task that keeps to one section of a mapped array, as in ON HOME(a(:n/2)) CALL work(a(:n/2)),
 * needs only the owners of that. The section becomes an array in its own right, on the same
 * storage, so that no use of it can reach beyond. */
#include "tasks/parts.h"

#include "ir/build.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "mapping/layout.h"

typedef struct {
    const Expr *section;
    Symbol *alias;
} Renaming;

static bool rename_section(Expr **slot, void *context)
{
    const Renaming *renaming = context;
    if (!expr_equal(*slot, renaming->section))
        return true;
    Expr *alias = build_symbol(renaming->alias);
    alias->at = (*slot)->at;
    alias->keyword = (*slot)->keyword;
    *slot = alias;
    return false;
}

/* A section that is used only under some condition may be out of bounds otherwise. */
static bool is_always_used(const Stmt *task, const Expr *section)
{
    FOR_EACH (stmt, task->body) {
        Expr **exprs = walk_flat_own_exprs(stmt);
        FOR_EACH (expr, exprs)
            if (expr_equal(expr, section))
                return true;
    }
    return false;
}

Expr *sections_handle(const Tasks *tasks, Stmt *task, const Touch *touch, Wrapping *wrapping)
{
    Symbol *array = touch->variable;
    Layout *layout = layout_of_section(touch->part);
    if (!layout || (array->attributes & ATTR_OPTIONAL) || !is_always_used(task, touch->part))
        return runtime_handle(tasks->program, array);
    Expr *section = copy_expr(touch->part);
    Symbol *alias = build_variable(tasks->unit, pool_format("%s_own", array->name), array->type);
    for (int d = 0; d < section->rank; d++)
        arrput(alias->dimensions, (Bounds){.lower = build_integer(1)});
    alias->attributes |= ATTR_HANDLE;
    alias->layout = layout;
    walk_all_exprs(task->body, rename_section, &(Renaming){section, alias});
    Lowering lowering = {
        .translation = tasks->translation, .program = tasks->program, .unit = tasks->unit};
    Expr *handle = arguments_handle(&lowering, section, wrapping);
    arrput(wrapping->before, runtime_call(tasks->program, task->at, "bind",
                                          EXPRS(runtime_handle(tasks->program, alias), handle)));
    return runtime_handle(tasks->program, alias);
}
