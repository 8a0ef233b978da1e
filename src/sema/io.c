/* Input and output statements. Passes need to know which specifiers are labels, which are defined
 * by the statement, and whether a unit is internal. The back end checks names and values. */
#include "ir/walk.h"
#include "sema/expr.h"
#include "sema/flow.h"
#include "sema/stmt.h"

static bool is_result(const Stmt *stmt, Name keyword)
{
    if (name_is(stmt->name, "inquire"))
        return !name_among(keyword, "unit file id");
    return name_among(keyword, "iostat iomsg size newunit");
}

static BaseType type_of_specifier(Name keyword)
{
    if (name_among(keyword, "iostat rec recl nextrec pos size number newunit id iolength"))
        return TYPE_INTEGER;
    return name_among(keyword, "exist opened named pending") ? TYPE_LOGICAL : TYPE_CHARACTER;
}

static void resolve_unit(Scope *scope, const Stmt *stmt, Expr *unit)
{
    if (!expr_resolve(scope, unit))
        return;
    if (unit->type.base == TYPE_CHARACTER && name_is(stmt->name, "write"))
        check_definable(scope, unit);
    else if (unit->type.base == TYPE_CHARACTER ? !name_is(stmt->name, "read")
                                               : unit->type.base != TYPE_INTEGER || unit->rank > 0)
        sema_error(scope, unit->at, "a unit must be a scalar integer");
}

static void resolve_format(Scope *scope, Expr *format)
{
    if (format->kind == EXPR_LABEL) {
        flow_refer(scope, format, LABEL_FORMAT);
        return;
    }
    if (!expr_resolve_argument(scope, format))
        return;
    if (format->kind == EXPR_SYMBOL && format->symbol->kind == SYMBOL_NAMELIST)
        format->keyword = name_of("nml");
    else if (name_is(format->keyword, "nml"))
        sema_error(scope, format->at, "NML= needs the name of a NAMELIST group");
    else
        check_has_value(scope, format);
}

static void resolve_specifier(Scope *scope, const Stmt *stmt, Expr *specifier)
{
    Name keyword = specifier->keyword;
    if (specifier->kind == EXPR_STAR && name_among(keyword, "unit fmt"))
        return;
    if (name_among(keyword, "err end eor"))
        flow_refer(scope, specifier, LABEL_TARGET);
    else if (name_among(keyword, "fmt nml"))
        resolve_format(scope, specifier);
    else if (name_is(keyword, "unit"))
        resolve_unit(scope, stmt, specifier);
    else if ((is_result(stmt, keyword) ? expr_resolve_variable : expr_resolve)(scope, specifier))
        expr_check_scalar(scope, specifier, type_of_specifier(keyword),
                          pool_format("specifier '%s'", keyword));
}

/* The variable of an implied DO is here an ordinary one, which keeps its last value. */
static void resolve_items(Scope *scope, Expr **items, int first, ExprResolver *resolve)
{
    for (int i = first; i < COUNT(items); i++) {
        Expr *item = items[i];
        if (item->kind != EXPR_IMPLIED_DO) {
            if (resolve(scope, item) && type_holds(item->type, ATTR_POINTER | ATTR_ALLOCATABLE))
                sema_error(scope, item->at, "this item has a pointer or allocatable component");
            continue;
        }
        stmt_resolve_do_control(scope, item->operands[IMPLIED_VARIABLE],
                                &item->operands[IMPLIED_FIRST]);
        resolve_items(scope, item->operands, IMPLIED_ITEMS, resolve);
    }
}

void io_resolve(Scope *scope, Stmt *stmt)
{
    FOR_EACH (specifier, stmt->specifiers)
        resolve_specifier(scope, stmt, specifier);
    resolve_items(scope, stmt->items, 0,
                  name_is(stmt->name, "read") ? expr_resolve_variable : expr_resolve);
}
