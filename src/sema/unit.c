/* The steps in the analysis of one scoping unit.
 *
 * First comes its specification: the heading and every declaration, after which callers know all
 * that they need. Then come its directives, its statements and the units that it contains. A call
 * asks for the specification of its procedure, so contained procedures can come in any order. */
#include "front/capacity.h"
#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/directive.h"
#include "sema/flow.h"
#include "sema/stmt.h"

static Name result_name(const Unit *code)
{
    return code->heading && code->heading->name ? code->heading->name : code->name;
}

void unit_introduce(Scope *host, Unit *unit, Symbol *procedure)
{
    unit->self = procedure;
    unit->entries = NULL; /* their statements are reported */
    procedure->interface = unit;
    scope_open(host->sema, unit, host, host->dialect);
}

/* A procedure that has no host knows itself. */
static void name_code(Scope *scope, Unit *code)
{
    Binding *binding = NULL;
    bool is_hidden = scope->unit->kind == UNIT_FUNCTION && result_name(code) == code->name;
    if (scope->host)
        binding = scope_define(scope->host, SYMBOL_PROCEDURE, code->name, code->at);
    code->self = binding ? binding->symbol
                         : NEW(Symbol, .kind = SYMBOL_PROCEDURE, .name = code->name, .at = code->at,
                               .owner = scope->unit);
    code->self->interface = code->self->definition = code;
    if (!scope->host && !is_hidden)
        scope_binding(scope, code->name)->symbol = code->self;
}

static void name_procedure(Scope *scope)
{
    name_code(scope, scope->unit);
    FOR_EACH (entry, scope->unit->entries) {
        entry->host = scope->unit;
        name_code(scope, entry);
    }
}

static Symbol *declare_dummy(Scope *scope, const Unit *code, const Entity *entity)
{
    Binding *binding = scope_entity(scope, entity->name, entity->at);
    if (!binding)
        return NULL;
    if (binding->symbol->kind != SYMBOL_VARIABLE || CONTAINS(code->dummies, binding->symbol)) {
        sema_error(scope, entity->at, "'%s' appears twice in this heading", entity->name);
        return NULL;
    }
    binding->symbol->attributes |= ATTR_DUMMY;
    return binding->symbol;
}

static void declare_result(Scope *scope, Unit *code)
{
    Binding *binding = scope_entity(scope, result_name(code), code->at);
    if (!binding)
        return;
    if (binding->symbol->kind != SYMBOL_VARIABLE || (binding->symbol->attributes & ATTR_DUMMY))
        sema_error(scope, code->at, "'%s' cannot name the result as well", binding->name);
    code->result = binding->symbol;
    code->result->attributes |= ATTR_RESULT;
    if (code->heading && code->heading->type.base != TYPE_NONE)
        binding->written.type = &code->heading->type;
}

static void declare_heading(Scope *scope, Unit *code)
{
    const Entity *dummies = code->heading ? code->heading->entities : NULL;
    if (COUNT(dummies) > MOST_ARGUMENTS) {
        sema_error(scope, code->at, "more arguments than the limit of %d", MOST_ARGUMENTS);
        dummies = NULL;
    }
    FOR_INDEX (i, dummies) {
        bool is_label = name_is(dummies[i].name, "*");
        Symbol *dummy = is_label ? NULL : declare_dummy(scope, code, &dummies[i]);
        arrput(code->dummies, dummy);
    }
    if (scope->unit->kind == UNIT_FUNCTION)
        declare_result(scope, code);
}

static void finish_heading(Scope *scope, Unit *code)
{
    if (code->result)
        code->self->type = type_of_value(code->result->type);
    if (code->heading && (code->heading->attributes & ATTR_BIND_C)) {
        code->self->attributes |= ATTR_BIND_C;
        code->self->binding = declare_binding_label(scope, code->heading);
    }
    code->heading = NULL;
}

static void for_each_heading(Scope *scope, void (*step)(Scope *, Unit *))
{
    if (!unit_is_procedure(scope->unit))
        return;
    step(scope, scope->unit);
    FOR_EACH (entry, scope->unit->entries)
        step(scope, entry);
}

/* Types and contained procedures may be named before they are defined. */
static void declare_ahead(Scope *scope, Stmt **stmts)
{
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_DECLARATION && stmt->declaration->kind == DECLARE_TYPE)
            scope_define(scope, SYMBOL_TYPE, stmt->declaration->name, stmt->declaration->at);
    FOR_EACH (contained, scope->unit->contained)
        name_procedure(scope_open(scope->sema, contained, scope, scope->dialect));
}

static bool is_executable(const Stmt *stmt)
{
    if (stmt->kind == STMT_DECLARATION)
        return stmt->declaration->directive.is_executable;
    return stmt->kind != STMT_ENTRY;
}

/* Takes the declarations out of a body. DATA among executable statements stays. A mapping
 * directive is taken wherever it stands. */
static Stmt **take_declarations(Scope *scope, Stmt **stmts)
{
    Stmt **rest = NULL;
    bool has_begun = false;
    FOR_EACH (stmt, stmts) {
        if (!has_begun && interface_is_statement_function(scope, stmt)) {
            arrput(scope->statement_functions, stmt);
            continue;
        }
        has_begun |= is_executable(stmt);
        if (stmt->kind == STMT_DECLARATION && !is_executable(stmt) &&
            (!has_begun || stmt->declaration->kind == DECLARE_HPF))
            declare_statement(scope, stmt->declaration);
        else
            arrput(rest, stmt);
    }
    return rest;
}

static void specify(Scope *scope, Stmt ***body)
{
    if (scope->specification != NOT_STARTED)
        return;
    scope->specification = scope->declarations = UNDER_WAY;
    use_declare_all(scope, *body);
    for_each_heading(scope, declare_heading);
    declare_ahead(scope, *body);
    *body = take_declarations(scope, *body);
    scope->declarations = FINISHED;

    FOR_EACH (declaration, scope->procedure_lists)
        interface_resolve_names(scope, declaration);
    FOR_EACH (binding, scope->bindings)
        if (binding->symbol && !binding->is_used && binding->symbol->kind != SYMBOL_TYPE)
            entity_finish(binding);
    for_each_heading(scope, finish_heading);
    scope->specification = FINISHED;
}

bool unit_prepare_call(Symbol *procedure)
{
    if (!procedure->interface)
        return true;
    Scope *scope = unit_procedure(procedure->interface)->scope;
    if (scope->host && scope->host->declarations != FINISHED)
        return false;
    if (sema_descend(scope, procedure->at)) {
        specify(scope, &scope->unit->body);
        sema_ascend(scope);
    }
    procedure->type = procedure->interface->self->type;
    return scope->specification == FINISHED;
}

static void analyze_specification(Scope *scope, Stmt ***body)
{
    arrput(scope->sema->scopes, scope);
    specify(scope, body);
    FOR_EACH (declaration, scope->storage)
        storage_resolve(scope, declaration);
    FOR_EACH (definition, scope->statement_functions)
        interface_define_statement_function(scope, definition);
    directive_resolve_all(scope);
    FOR_EACH (interface, scope->interfaces)
        unit_analyze(interface->scope);
}

/* Only now is it certain that a name without a type is not a subroutine. */
static void finish(Scope *scope)
{
    FOR_EACH (binding, scope->bindings) {
        Symbol *symbol = binding->is_used ? NULL : binding->symbol;
        if (symbol && symbol->kind == SYMBOL_VARIABLE)
            entity_require_type(binding, symbol->at);
        else if (symbol && symbol->kind == SYMBOL_PROCEDURE)
            unit_prepare_call(symbol);
    }
    storage_finish(scope);
}

void unit_analyze(Scope *scope)
{
    Unit *unit = scope->unit;
    if (unit_is_procedure(unit) && !scope->host)
        name_procedure(scope);
    scope->flow = flow_open(scope);
    analyze_specification(scope, &unit->body);
    unit->body = stmt_resolve_all(scope, unit->body);
    flow_close(scope);
    if (unit->body &&
        (unit->is_interface || !(unit_is_procedure(unit) || unit->kind == UNIT_PROGRAM)))
        sema_error(scope, unit->body[0]->at, "an executable statement cannot stand here");
    FOR_EACH (contained, unit->contained)
        unit_analyze(contained->scope);
    if (unit->kind == UNIT_MODULE)
        use_finish_module(scope);
    finish(scope);
    unit->heading = NULL;
}

void unit_analyze_block(Scope *outer, Stmt *block)
{
    Scope *scope = stmt_open_construct(outer, block);
    analyze_specification(scope, &block->body);
    block->body = stmt_resolve_all(scope, block->body);
    finish(scope);
}
