/* Where variables live and how they start: COMMON, EQUIVALENCE, DATA, SAVE; and NAMELIST. */
#include <string.h>

#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/expr.h"

enum { NOT_STATIC = ATTR_DUMMY | ATTR_RESULT | ATTR_ALLOCATABLE };

static Common *common_of(Scope *scope, Name name, Position at)
{
    Common *common = hmget(scope->commons, name);
    if (!common) {
        common = NEW(Common, .name = name, .at = at);
        hmput(scope->commons, name, common);
        arrput(scope->unit->commons, common);
    }
    return common;
}

Common *storage_named_common(Scope *scope, const Entity *entity)
{
    Name name = name_of(pool_string(entity->name + 1, strlen(entity->name) - 2));
    return common_of(scope, name, entity->at);
}

void storage_declare_common(Scope *scope, const Declaration *declaration)
{
    Name name = declaration->name ? declaration->name : name_of("");
    Common *common = common_of(scope, name, declaration->at);
    FOR_EACH (entity, declaration->entities) {
        Symbol *member = scope_binding(scope, entity.name)->symbol;
        if (member->common) {
            sema_error(scope, entity.at, "'%s' is already in a COMMON block", entity.name);
        } else if (member->kind != SYMBOL_VARIABLE || (member->attributes & NOT_STATIC)) {
            sema_error(scope, entity.at, "'%s' cannot be in a COMMON block", entity.name);
        } else {
            member->common = common;
        }
        arrput(common->members, member);
    }
}

static void resolve_namelist(Scope *scope, const Declaration *declaration)
{
    Binding *group = scope_binding(scope, declaration->name);
    if (!group->symbol || group->is_used || group->symbol->kind != SYMBOL_NAMELIST)
        group = scope_define(scope, SYMBOL_NAMELIST, declaration->name, declaration->at);
    FOR_EACH (entity, declaration->entities) {
        Expr member = {.kind = EXPR_NAME, .at = entity.at, .name = entity.name};
        if (!group || !expr_resolve(scope, &member))
            continue;
        if (member.symbol->kind != SYMBOL_VARIABLE)
            sema_error(scope, entity.at, "'%s' in a NAMELIST must be a variable", entity.name);
        else if (type_holds(member.type, ATTR_POINTER | ATTR_ALLOCATABLE))
            sema_error(scope, entity.at, "'%s' has a pointer or allocatable component",
                       entity.name);
        member.symbol->attributes |= ATTR_IN_NAMELIST;
        arrput(group->symbol->members, member.symbol);
    }
}

/* Resolves an object of EQUIVALENCE or DATA, and marks its variable. */
static bool resolve_static(Scope *scope, Expr *object, unsigned attribute)
{
    if (!expr_resolve(scope, object))
        return false;
    Symbol *variable = expr_variable(object);
    if (!variable || variable->owner != scope->unit || (variable->attributes & NOT_STATIC) ||
        entity_is_automatic(variable))
        return sema_error(scope, object->at, "%s needs a local variable of constant size",
                          attribute == ATTR_IN_DATA ? "DATA" : "EQUIVALENCE");
    if (attribute == ATTR_EQUIVALENCED && (variable->attributes & ATTR_POINTER))
        return sema_error(scope, object->at, "a pointer cannot be in an EQUIVALENCE");
    if (attribute == ATTR_IN_DATA && variable->initial && variable->dimensions)
        return sema_error(scope, object->at, "'%s' already has an initial value", variable->name);
    for (const Expr *part = object; part->kind != EXPR_SYMBOL; part = part->operands[0])
        for (int i = 1; i < COUNT(part->operands); i++) {
            const Expr *subscript = part->operands[i];
            if (subscript && !check_is_constant(subscript))
                return sema_error(scope, subscript->at, "this subscript must be constant");
            if (subscript && entity_is_out_of_reach(subscript))
                return sema_error(scope, subscript->at, "this subscript is out of bounds");
        }
    variable->attributes |= attribute;
    if (attribute == ATTR_IN_DATA && !variable->common)
        variable->attributes |= ATTR_SAVE;
    return true;
}

/* A name in these statements is local, even where the host has it too. */
static void claim(Scope *scope, const Expr *object)
{
    if (object->kind == EXPR_IMPLIED_DO) {
        for (int i = IMPLIED_ITEMS; i < COUNT(object->operands); i++)
            claim(scope, object->operands[i]);
    } else if (object->kind == EXPR_APPLY || object->kind == EXPR_COMPONENT) {
        claim(scope, object->operands[0]);
    } else if (object->kind == EXPR_NAME && !scope_binding(scope, object->name)->symbol) {
        scope_entity(scope, object->name, object->at);
    }
}

static void resolve_equivalence(Scope *scope, Expr **set)
{
    FOR_EACH (object, set) {
        claim(scope, object);
        resolve_static(scope, object, ATTR_EQUIVALENCED);
    }
    arrput(scope->unit->equivalences, set);
}

static bool resolve_data_object(Scope *scope, Expr *object)
{
    if (object->kind == EXPR_IMPLIED_DO)
        return expr_resolve_implied_do(scope, object, resolve_data_object);
    return resolve_static(scope, object, ATTR_IN_DATA);
}

static void resolve_data_value(Scope *scope, Expr *written)
{
    bool repeats = written->kind == EXPR_BINARY && written->op == OP_MULTIPLY;
    Expr *value = repeats ? written->operands[1] : written;
    if (repeats &&
        !expr_resolve_scalar(scope, written->operands[0], TYPE_INTEGER, "a repeat count"))
        return;
    if (!expr_resolve(scope, value))
        return;
    written->type = value->type;
    if (!check_is_constant(written))
        sema_error(scope, written->at, "a value in DATA must be a constant");
}

static void resolve_data(Scope *scope, DataSet set)
{
    FOR_EACH (object, set.objects) {
        claim(scope->unit->scope, object);
        resolve_data_object(scope, object);
    }
    FOR_EACH (value, set.values)
        resolve_data_value(scope, value);
    arrput(scope->unit->data, set);
}

void storage_resolve(Scope *scope, const Declaration *declaration)
{
    if (declaration->kind == DECLARE_NAMELIST)
        resolve_namelist(scope, declaration);
    else if (declaration->kind == DECLARE_EQUIVALENCE)
        resolve_equivalence(scope, declaration->items);
    else
        resolve_data(scope, declaration->data);
}

/* One side of an EQUIVALENCE may be in COMMON, and then the other cannot be saved by itself. */
static void unsave_common_aliases(const Unit *unit)
{
    struct {
        Symbol *key;
        Symbol **value;
    } *partners = NULL;
    Symbol **pending = NULL;
    FOR_EACH (set, unit->equivalences)
        FOR_INDEX (i, set) {
            Symbol *variable = expr_variable(set[i]);
            Symbol *next = expr_variable(set[(i + 1) % COUNT(set)]);
            if (!variable || !next)
                continue;
            Symbol **known = hmget(partners, variable);
            arrput(known, next);
            hmput(partners, variable, known);
            if (variable->common)
                arrput(pending, variable);
        }
    FOR_EACH (alias, pending) {
        alias->attributes &= ~ATTR_SAVE;
        APPEND_ALL(pending, hmget(partners, alias));
        hmput(partners, alias, NULL);
    }
}

static bool can_be_saved(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE && !symbol->common &&
           !(symbol->attributes & (ATTR_DUMMY | ATTR_RESULT | ATTR_CONSTRUCT_INDEX)) &&
           !entity_is_automatic(symbol);
}

void storage_finish(Scope *scope)
{
    const Unit *unit = scope->unit;
    const Unit *procedure = unit_procedure(scope->unit);
    bool saves = scope->saves_all || (scope->dialect->saves_locals && !procedure->is_recursive &&
                                      !procedure->is_pure && !procedure->is_elemental);
    for (int i = 0; saves && i < COUNT(unit->symbols); i++)
        if (can_be_saved(unit->symbols[i]))
            unit->symbols[i]->attributes |= ATTR_SAVE;
    unsave_common_aliases(unit);
    FOR_EACH (common, unit->commons) {
        common->saved |= scope->saves_all && common->name[0] != '\0';
        if (!common->members)
            sema_error(scope, common->at, "there is no COMMON block /%s/ here", common->name);
    }
}
