/* The names and types of functions, by gfortran's conventions: arguments go by reference, the
 * lengths of strings follow the others, and a result that is received comes first. */
#include "emit/c/printer.h"

Unit *c_unit_of(Printer *printer, const Symbol *procedure)
{
    if (procedure->attributes & ATTR_DUMMY)
        return NULL;
    Unit *unit = hmget(printer->units, procedure);
    const Unit *definition = procedure->definition;
    if (!unit && definition && definition->self->name == procedure->name)
        unit = hmget(printer->units, definition->self);
    return unit ? unit : hmget(printer->units, name_of(c_label_of(printer, procedure)));
}

bool c_is_bind_c(const Symbol *procedure)
{
    const Unit *callee = form_callee(procedure);
    const Symbol *model = callee && callee->self ? callee->self : procedure;
    return (procedure->attributes | model->attributes) & ATTR_BIND_C;
}

/* A procedure that borrows another's interface has its BIND, but not its label. */
Code c_label_of(const Printer *printer, const Symbol *procedure)
{
    if (c_is_bind_c(procedure)) {
        const Unit *callee = form_callee(procedure);
        const Symbol *model = callee && callee->name == procedure->name ? callee->self : NULL;
        Code label = procedure->binding || !model ? procedure->binding : model->binding;
        if (!label || label[0])
            return label ? label : procedure->name;
    }
    Code label = c_exported_label(printer, procedure);
    return label ? label : pool_format("%s_", procedure->name);
}

Code c_dummy_type(Printer *printer, const Symbol *dummy)
{
    Code type = c_stored_type(printer, dummy);
    return dummy->kind == SYMBOL_PROCEDURE || form_is_by_value(dummy) ? type : c_pointer_to(type);
}

bool c_has_hidden_length(const Symbol *dummy, bool is_bind_c)
{
    return dummy->type.base == TYPE_CHARACTER && !is_bind_c;
}

static void declare(Printer *printer, const Signature *signature, Code suffix)
{
    Code parameters = signature->parameters ? c_join(signature->parameters, ", ") : "void";
    c_add_lines(&printer->prototypes, 0,
                pool_format("%s%s(%s)%s;", signature->is_static ? "static " : "",
                            c_declarator(signature->result, signature->name), parameters, suffix));
}

static void add_result(Printer *printer, Signature *signature, const Unit *unit)
{
    const Symbol *result = unit->result;
    signature->result = CONTAINS(unit->dummies, NULL) ? "int32_t" : "void";
    if (!result)
        return;
    if (!form_is_received(result->type, COUNT(result->dimensions))) {
        signature->result = c_stored_type(printer, result);
        return;
    }
    arrput(signature->parameters, c_pointer_to(c_stored_type(printer, result)));
    if (c_decays(result))
        arrput(signature->parameters, "int64_t");
}

bool c_is_exported(const Printer *printer, const Unit *unit)
{
    if (unit->host)
        return unit->host->kind == UNIT_MODULE && c_exported_label(printer, unit->self);
    return !(unit->self->attributes & ATTR_GENERATED) ||
           CONTAINS(printer->crossings, name_of(c_label_of(printer, unit->self)));
}

const Signature *c_signature(Printer *printer, const Unit *unit)
{
    Signature *signature = hmget(printer->signatures, unit);
    if (signature)
        return signature;
    signature = NEW(Signature, .is_static = !c_is_exported(printer, unit));
    hmput(printer->signatures, unit, signature);
    Code suffix = "", name = unit->self->name;
    if (!signature->is_static)
        signature->name = c_linked_name(printer, c_label_of(printer, unit->self), &suffix);
    else if (unit->host)
        signature->name = c_global_name(
            printer, pool_format("%s_%s", unit->host->name ? unit->host->name : "main", name));
    else
        signature->name = c_global_name(printer, name);
    add_result(printer, signature, unit);
    FOR_EACH (dummy, unit->dummies)
        if (dummy)
            arrput(signature->parameters, c_dummy_type(printer, dummy));
    FOR_EACH (dummy, unit->dummies)
        if (dummy && c_has_hidden_length(dummy, c_is_bind_c(unit->self)))
            arrput(signature->parameters, "int64_t");
    declare(printer, signature, suffix);
    return signature;
}

const Signature *c_foreign_signature(Printer *printer, const Symbol *procedure, Signature use)
{
    Name label = name_of(c_label_of(printer, procedure));
    Signature *signature = hmget(printer->signatures, label);
    if (signature)
        return signature;
    Code suffix = NULL;
    signature = pool_copy(&use, sizeof use);
    signature->name = c_linked_name(printer, label, &suffix);
    hmput(printer->signatures, label, signature);
    declare(printer, signature, suffix);
    return signature;
}
