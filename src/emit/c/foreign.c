/* The few things that our C holds or passes in another way than the back end's code does, and so
 * cannot share with a library. Our descriptors are laid out as gfortran's; flang has others, for
 * scalar pointers and allocatables too. */
#include "emit/c/printer.h"

#include "support/back_end.h"

static bool is_held_string(const Symbol *symbol)
{
    return form_is_held(symbol) && symbol->type.base == TYPE_CHARACTER;
}

/* Our descriptors have room for any rank. */
static bool has_own_layout(Type type)
{
    Symbol **components = type.base == TYPE_DERIVED ? type.derived->members : NULL;
    FOR_EACH (component, components)
        if (form_is_described(component) || is_held_string(component) ||
            (form_is_held(component) ? HPFC_FLANG : has_own_layout(component->type)))
            return true;
    return false;
}

static void refuse(Position at, const char *what)
{
    flatten_refuse(at, pool_format("passing %s to or from a library", what));
}

static void check_type(Type type, Position at)
{
    if (has_own_layout(type))
        refuse(at, "a type with pointer or allocatable arrays");
}

static void check_dummy(const Symbol *dummy, bool is_bind_c, Position at)
{
    check_type(dummy->type, at);
    if (is_held_string(dummy))
        refuse(at, "a pointer or allocatable string");
    else if ((is_bind_c || HPFC_FLANG) && (form_is_described(dummy) || form_is_held(dummy)))
        refuse(at, is_bind_c ? "a C descriptor" : "one of flang's descriptors");
    else if ((dummy->attributes & ATTR_VALUE) && !form_is_by_value(dummy))
        refuse(at, "a VALUE of this kind");
}

void c_check_shared(const Unit *procedure, Position at)
{
    bool is_bind_c = procedure->self && c_is_bind_c(procedure->self);
    FOR_EACH (dummy, procedure->dummies)
        if (dummy)
            check_dummy(dummy, is_bind_c, at);
    const Symbol *result = procedure->result;
    if (!result)
        return;
    check_dummy(result, is_bind_c, at);
    bool is_indirect = result->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE);
    bool has_explicit_size = !is_indirect || (result->dimensions && result->dimensions[0].lower);
    if ((form_allocates_result(result) && has_explicit_size) ||
        (is_bind_c && result->type.base == TYPE_CHARACTER))
        refuse(at, "a result of this shape or length");
}

void c_check_foreign_call(const Expr *call)
{
    if (form_callee(call->symbol)) {
        c_check_shared(form_callee(call->symbol), call->at);
        return;
    }
    FOR_EACH (argument, call->operands)
        if (argument)
            check_type(argument->type, call->at);
}
