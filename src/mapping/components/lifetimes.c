/* Fortran copies and ends a structure's handles as it would any scalars. These statements do the
 * same for the arrays, other than those of pointers. */
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/exits.h"
#include "lower/runtime.h"
#include "mapping/components/parts.h"

typedef struct {
    Components *components;
    Unit *unit;
    Position at;
} Keeper;

static bool owns_arrays(const Keeper *keeper, Type type)
{
    return survey_holders_in(keeper->components, type, true);
}

static Stmt **for_owned(const Keeper *keeper, const Expr *object, const char *action);

static Stmt **for_elements(const Keeper *keeper, const Expr *array, const char *action)
{
    Program *program = keeper->components->program;
    Expr **subscripts = NULL;
    for (int d = 0; d < array->rank; d++)
        arrput(subscripts, build_symbol(build_variable(keeper->unit, "element",
                                                       type_integer(program->kinds.integer))));
    Stmt **stmts = for_owned(keeper, build_subscript(copy_expr(array), subscripts), action);
    FOR_INDEX (d, subscripts) {
        Expr **question = EXPRS(copy_expr(array), build_integer(d + 1));
        stmts = STMTS(build_do(keeper->at, subscripts[d]->symbol,
                               intrinsic_call(program, "lbound", copy_exprs(question)),
                               intrinsic_call(program, "ubound", question), NULL, stmts));
    }
    return stmts;
}

static Stmt **for_members(const Keeper *keeper, const Expr *structure, const char *action)
{
    Stmt **stmts = NULL;
    FOR_EACH (member, structure->type.derived->members) {
        const Holder *holder = survey_holder(keeper->components, member);
        Expr *part = build_component(copy_expr(structure), member);
        if ((holder ? &holder->declared : member)->attributes & ATTR_POINTER)
            continue;
        if (holder)
            arrput(stmts,
                   runtime_call(keeper->components->program, keeper->at, action, EXPRS(part)));
        else if (owns_arrays(keeper, member->type))
            APPEND_ALL(stmts, for_owned(keeper, part, action));
    }
    return stmts;
}

/* Calls the runtime's `action` on each handle that a structure, or an array of them, owns. */
static Stmt **for_owned(const Keeper *keeper, const Expr *object, const char *action)
{
    Stmt **stmts = object->rank > 0 ? for_elements(keeper, object, action)
                                    : for_members(keeper, object, action);
    return build_if_there(keeper->components->program, keeper->at, object, stmts);
}

/* The value goes through a third structure, as the target may be its source. A function's result
 * and a constructor have no other owner. */
static void assign_structure(const Keeper *keeper, Stmt *stmt, Stmt ***out)
{
    Expr *value = build_symbol(build_variable(keeper->unit, "assigned", stmt->target->type));
    arrput(*out, build_assign(stmt->at, copy_expr(value), stmt->value));
    if (expr_variable(stmt->value))
        APPEND_ALL(*out, for_owned(keeper, value, "duplicate"));
    APPEND_ALL(*out, for_owned(keeper, stmt->target, "free"));
    stmt->value = value;
}

static bool is_reset_by_call(const Use *use)
{
    const Symbol *dummy = usage_taker(use);
    return dummy && (dummy->attributes & (ATTR_IN | ATTR_OUT | ATTR_POINTER)) == ATTR_OUT;
}

static void follow_stmt(Stmt *stmt, Stmt ***out, void *context)
{
    Keeper *keeper = context;
    keeper->at = stmt->at;
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        bool ends = stmt->kind == STMT_DEALLOCATE ? CONTAINS(stmt->items, use.designator)
                                                  : is_reset_by_call(&use);
        if (ends && owns_arrays(keeper, use.designator->type))
            APPEND_ALL(*out, for_owned(keeper, copy_plain(use.designator), "free"));
    }
    if (stmt->kind == STMT_ASSIGN && owns_arrays(keeper, stmt->target->type))
        assign_structure(keeper, stmt, out);
    arrput(*out, stmt);
}

void lifetimes_follow(Components *components, Unit *unit)
{
    enum { OUTLIVES = ATTR_DUMMY | ATTR_RESULT | ATTR_SAVE | ATTR_POINTER };
    Keeper keeper = {components, unit, unit->end};
    Symbol **ending = NULL;
    FOR_EACH (symbol, unit->symbols)
        if (unit_is_procedure(unit) && symbol->kind == SYMBOL_VARIABLE &&
            !(symbol->attributes & OUTLIVES) && owns_arrays(&keeper, symbol->type))
            arrput(ending, symbol);
    Stmt **cleanup = NULL;
    FOR_EACH (symbol, ending)
        APPEND_ALL(cleanup, for_owned(&keeper, build_symbol(symbol), "free"));
    unit->body = exits_with_cleanup(unit, walk_rewrite(unit->body, follow_stmt, &keeper), cleanup);
}
