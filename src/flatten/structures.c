/* Default values and constructors of derived types, as assignments to components. */
#include "flatten/steps.h"

static bool is_in_place(const Symbol *component)
{
    return !(component->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE));
}

bool flatten_has_defaults(Type type)
{
    Symbol **components = type.base == TYPE_DERIVED ? type.derived->members : NULL;
    FOR_EACH (component, components)
        if (component->initial || (is_in_place(component) && flatten_has_defaults(component->type)))
            return true;
    return false;
}

static void set_component(Rewriter *rewriter, Expr *component, Expr *value)
{
    const Symbol *whole = form_whole(value);
    if (component->symbol->attributes & ATTR_POINTER) {
        say_point(rewriter, component, value);
    } else if (!expr_is_intrinsic(value, "null")) {
        bool may_be_empty = (component->symbol->attributes & ATTR_ALLOCATABLE) && whole &&
                            (whole->attributes & ATTR_ALLOCATABLE);
        rewriter_open(rewriter);
        say_assign(rewriter, component, value);
        say_if(rewriter, may_be_empty ? INTRINSIC(rewriter, "allocated", value) : NULL);
    }
}

static void set_defaults(Rewriter *rewriter, Expr *structure, void *unused)
{
    (void)unused;
    FOR_EACH (member, structure->type.derived->members) {
        Expr *component = build_component(structure, member);
        if (member->initial)
            set_component(rewriter, component, member->initial);
        else if (is_in_place(member))
            flatten_defaults(rewriter, component);
    }
}

void flatten_defaults(Rewriter *rewriter, Expr *variable)
{
    if (flatten_has_defaults(variable->type))
        say_for_each(rewriter, variable, set_defaults, NULL);
}

static void empty_components(Rewriter *rewriter, Expr *structure, void *unused)
{
    (void)unused;
    FOR_EACH (member, structure->type.derived->members)
        flatten_empty(rewriter, build_component(structure, member));
}

void flatten_empty(Rewriter *rewriter, Expr *variable)
{
    if (variable->symbol->attributes & ATTR_ALLOCATABLE)
        say_deallocate(rewriter, variable);
    else if (is_in_place(variable->symbol) && form_has_parts(variable->type))
        say_for_each(rewriter, variable, empty_components, NULL);
}

Expr *flatten_structure(Rewriter *rewriter, Expr *constructor)
{
    Symbol *type = constructor->type.derived;
    Expr *structure = say_temporary(rewriter, type->name, constructor->type, 0);
    flatten_empty(rewriter, structure);
    FOR_INDEX (i, type->members) {
        Expr *value =
            constructor->operands[i] ? constructor->operands[i] : type->members[i]->initial;
        if (value)
            set_component(rewriter, build_component(structure, type->members[i]), value);
    }
    return structure;
}
