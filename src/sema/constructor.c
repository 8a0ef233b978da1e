/* Array constructors and structure constructors. */
#include "ir/build.h"
#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/expr.h"

static bool resolve_item(Scope *scope, Expr *item)
{
    if (item->kind == EXPR_IMPLIED_DO)
        return expr_resolve_implied_do(scope, item, resolve_item);
    return expr_resolve(scope, item);
}

/* Unless the type is spelt out, it is that of the first item, and all must have it. */
static bool check_items(Scope *scope, Expr *constructor, const Expr *list, int first)
{
    for (int i = first; i < COUNT(list->operands); i++) {
        const Expr *item = list->operands[i];
        if (item->kind == EXPR_IMPLIED_DO) {
            if (!check_items(scope, constructor, item, IMPLIED_ITEMS))
                return false;
        } else if (constructor->value) {
            if (!check_convertible(scope, constructor->type, item))
                return false;
        } else if (constructor->type.base == TYPE_NONE) {
            constructor->type = item->type;
        } else if (!type_equal(constructor->type, item->type)) {
            return sema_error(scope, item->at, "this item is %s, but the constructor is %s",
                              type_spelling(item->type), type_spelling(constructor->type));
        }
    }
    return true;
}

bool constructor_resolve_array(Scope *scope, Expr *expr)
{
    const Declaration *written = expr->written_type;
    bool is_valid = !written || type_resolve(scope, &written->type, NULL, expr->at, &expr->type);
    if (expr->type.length && expr->type.length->type.base != TYPE_INTEGER)
        is_valid = sema_error(scope, expr->at, "a constructor's length cannot be '*' or ':'");
    expr->value = written != NULL;
    expr->written_type = NULL;
    expr->rank = 1;
    FOR_EACH (item, expr->operands)
        is_valid &= resolve_item(scope, item);
    if (!is_valid || !check_items(scope, expr, expr, 0))
        return false;
    return expr->type.base != TYPE_NONE ||
           sema_error(scope, expr->at, "this constructor needs a type, as in [integer ::]");
}

static bool check_component_value(Scope *scope, const Expr *constructor, Symbol *component,
                                  const Expr *value)
{
    if (!value)
        return component->initial || (component->attributes & ATTR_ALLOCATABLE) ||
               sema_error(scope, constructor->at, "component '%s' is given no value",
                          component->name);
    if (expr_is_intrinsic(value, "null"))
        return true;
    return check_has_value(scope, value) && check_assignable(scope, build_symbol(component), value);
}

bool constructor_resolve_structure(Scope *scope, Expr *expr, Symbol *derived)
{
    Name *keywords = NULL;
    Expr **slots = NULL;
    FOR_EACH (component, derived->members)
        arrput(keywords, component->name);
    if (!arguments_arrange(scope, expr, keywords, true, &slots))
        return false;
    arguments_install(expr, slots);
    expr->kind = EXPR_STRUCTURE;
    expr->name = NULL;
    expr->type = (Type){.base = TYPE_DERIVED, .derived = derived};
    bool is_valid = true;
    FOR_INDEX (i, slots)
        is_valid &= check_component_value(scope, expr, derived->members[i], slots[i]);
    return is_valid;
}
