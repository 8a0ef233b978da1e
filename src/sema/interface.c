/* Procedures that declarations introduce: interface blocks, generics, PROCEDURE statements and
 * statement functions. */
#include "sema/declare.h"
#include "sema/expr.h"

/* The scope's own generic of this name. One that came from a module is extended by standing
 * beside it. */
static Symbol *own_generic(Scope *scope, const Declaration *block)
{
    Binding *binding = scope_binding(scope, block->name);
    if (!binding->generics || arrlast(binding->generics)->owner != scope->unit) {
        Symbol *generic = scope_add_symbol(scope, SYMBOL_GENERIC, block->name, block->at);
        arrput(binding->generics, generic);
    }
    return arrlast(binding->generics);
}

static Symbol *declare_body(Scope *scope, const Declaration *block, Unit *body)
{
    Binding *binding = scope_entity(scope, body->name, body->at);
    if (!binding)
        return NULL;
    if (binding->symbol->interface || binding->written.type) {
        sema_error(scope, body->at, "'%s' is already declared, on line %d", body->name,
                   binding->symbol->at.line);
        return NULL;
    }
    if (!declare_procedure(scope, binding, block->is_abstract ? 0 : ATTR_EXTERNAL, body->at))
        return NULL;
    body->is_interface = true;
    unit_introduce(scope, body, binding->symbol);
    arrput(scope->interfaces, body);
    return binding->symbol;
}

void interface_declare(Scope *scope, const Declaration *block)
{
    Symbol *generic = block->name ? own_generic(scope, block) : NULL;
    FOR_EACH (body, block->bodies) {
        Symbol *procedure = declare_body(scope, block, body);
        if (generic && procedure)
            arrput(generic->members, procedure);
    }
    if (generic)
        arrput(scope->procedure_lists, block);
}

const Declaration *interface_as_externals(Scope *scope, const Declaration *procedures)
{
    Declaration *externals = pool_copy(procedures, sizeof *procedures);
    externals->attributes |= ATTR_EXTERNAL;
    if (procedures->name)
        arrput(scope->procedure_lists, procedures);
    return externals;
}

static Symbol *procedure_with_interface(Scope *scope, Name name, Position at)
{
    const Binding *binding = scope_lookup(scope, name);
    /* A generic may hide the host's specific procedure of the same name. */
    while (binding && !binding->symbol && binding->generics)
        binding = scope_lookup(binding->scope->host, name);
    if (binding && binding->symbol && binding->symbol->interface)
        return binding->symbol;
    if (binding ? !binding->is_broken : !scope_may_have_lost_names(scope))
        sema_error(scope, at, "'%s' is not a procedure with an explicit interface", name);
    return NULL;
}

static void gather_specifics(Scope *scope, const Declaration *block)
{
    Symbol *generic = own_generic(scope, block);
    FOR_EACH (entity, block->entities) {
        Symbol *specific = procedure_with_interface(scope, entity.name, entity.at);
        if (specific)
            arrput(generic->members, specific);
        else
            scope_binding(scope, block->name)->is_broken = true;
    }
}

static void share_interface(Scope *scope, const Declaration *procedures)
{
    const Symbol *model = procedure_with_interface(scope, procedures->name, procedures->at);
    FOR_EACH (entity, procedures->entities) {
        Binding *binding = scope_binding(scope, entity.name);
        if (model && binding->symbol && (binding->symbol->attributes & ATTR_EXTERNAL))
            binding->symbol->interface = model->interface;
        else
            binding->is_broken = true;
    }
}

void interface_resolve_names(Scope *scope, const Declaration *declaration)
{
    if (declaration->kind == DECLARE_INTERFACE)
        gather_specifics(scope, declaration);
    else
        share_interface(scope, declaration);
}

bool interface_is_statement_function(Scope *scope, const Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || stmt->target->kind != EXPR_APPLY ||
        scope->unit->kind == UNIT_CONSTRUCT)
        return false;
    Expr **parts = stmt->target->operands;
    FOR_EACH (part, parts)
        if (part->kind != EXPR_NAME || part->keyword)
            return false;
    const Binding *binding = scope_lookup(scope, parts[0]->name);
    if (!binding)
        return !scope_may_have_lost_names(scope);
    return binding->symbol && !binding->is_used && !binding->written.dimensions &&
           !(binding->symbol->attributes & (ATTR_DUMMY | ATTR_RESULT));
}

static Symbol **bind_dummies(Scope *inner, Expr **parts)
{
    Symbol **dummies = NULL;
    for (int i = 1; i < COUNT(parts); i++) {
        Symbol *dummy = scope_shadow(inner, parts[i]->name, parts[i]->at);
        dummy->attributes = ATTR_DUMMY;
        entity_require_type(scope_binding(inner, dummy->name), dummy->at);
        arrput(dummies, dummy);
    }
    return dummies;
}

/* The function is defined after its body is resolved, so it cannot be recursive. */
void interface_define_statement_function(Scope *scope, Stmt *definition)
{
    const Expr *name = definition->target->operands[0];
    Scope *inner = scope_nest(scope);
    Symbol **dummies = bind_dummies(inner, definition->target->operands);
    bool is_valid = expr_resolve(inner, definition->value);

    Binding *binding = scope_entity(scope, name->name, name->at);
    Symbol *function = binding->symbol;
    if (function->kind != SYMBOL_VARIABLE || function->attributes || function->common ||
        binding->is_variable || definition->value->rank > 0)
        is_valid =
            sema_error(scope, name->at,
                       "'%s' is not an array, and cannot be a statement function here", name->name);
    if (!is_valid || !entity_require_type(binding, name->at) ||
        !check_convertible(scope, function->type, definition->value) ||
        !growth_check_statement_function(scope, function, definition->value)) {
        binding->is_broken = true;
        return;
    }
    function->kind = SYMBOL_STATEMENT_FUNCTION;
    function->members = dummies;
    function->initial = definition->value;
}
