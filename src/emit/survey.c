/* Finds, for each symbol that a scope mentions, the scope that declares it or the module that it
 * comes from. A symbol that has neither, such as an index or whatever an interface body needs of
 * its procedure, is declared where it is wanted. */
#include "emit/names.h"

/* The scope that holds the USE statements for this one. */
static NameScope *procedure_scope(NameScope *scope)
{
    while (scope->unit->kind == UNIT_CONSTRUCT)
        scope = scope->parent;
    return scope;
}

static NameScope *root_of(NameScope *scope)
{
    while (scope->parent)
        scope = scope->parent;
    return scope;
}

static Local *add_local(NameScope *scope, const Symbol *symbol)
{
    Local *local = hmget(scope->table, symbol);
    if (local)
        return local;
    local = NEW(Local, .symbol = symbol, .name = symbol->name, .home = scope);
    arrput(scope->locals, local);
    hmput(scope->table, symbol, local);
    NameScope *root = root_of(scope);
    if (!(symbol->attributes & ATTR_GENERATED))
        hmput(root->spellings, symbol->name, local);
    return local;
}

/* Keeps the name from every symbol that would hide it here. */
static void reserve(NameScope *scope, Name name)
{
    for (; scope && hmgeti(scope->holders, name) < 0; scope = scope->parent)
        hmput(scope->holders, name, NULL);
}

/* Scopes */

static const Symbol *self_of(const Unit *unit)
{
    if (unit->self)
        return unit->self;
    Name name = unit->name ? unit->name : name_of("main");
    return NEW(Symbol, .kind = SYMBOL_PROCEDURE, .name = name);
}

static void add_heading(NameScope *scope, const Unit *code)
{
    Local *self = add_local(scope->parent ? scope->parent : scope, self_of(code));
    self->is_heading = true;
    self->inner = scope;
    arrput(scope->headings, ((Heading){self, code}));
}

static void add_own_symbols(NameScope *scope)
{
    const Unit *unit = scope->unit;
    if (unit->kind != UNIT_CONSTRUCT)
        add_heading(scope, unit);
    FOR_EACH (entry, unit->entries)
        add_heading(scope, entry);
    FOR_EACH (symbol, unit->symbols)
        if (!(symbol->attributes & ATTR_CONSTRUCT_INDEX))
            add_local(scope, symbol);
    FOR_EACH (contained, unit->contained) {
        add_local(scope, contained->self)->is_heading = true;
        FOR_EACH (entry, contained->entries)
            add_local(scope, entry->self)->is_heading = true;
    }
    NameScope *root = root_of(scope);
    FOR_EACH (common, unit->commons)
        hmput(root->spellings, common->name, NULL);
}

void names_enter(Names *names, const Unit *unit)
{
    NameScope *parent = names->scope;
    const void *key = unit;
    names->scope = parent ? hmget(parent->children, key) : hmget(names->roots, unit);
    if (names->scope)
        return;
    names->scope = NEW(NameScope, .unit = unit, .parent = parent);
    if (parent)
        hmput(parent->children, key, names->scope);
    else
        hmput(names->roots, unit, names->scope);
    add_own_symbols(names->scope);
}

void names_enter_interface(Names *names, Local *procedure)
{
    if (!procedure->inner) {
        const Unit *code = procedure->symbol->interface;
        const void *key = procedure;
        procedure->inner = NEW(NameScope, .unit = code->kind == UNIT_ENTRY ? code->host : code,
                               .parent = names->scope, .is_interface = true,
                               .headings = VECTOR(Heading, {procedure, code}));
        hmput(names->scope->children, key, procedure->inner);
    }
    names->scope = procedure->inner;
}

void names_leave(Names *names)
{
    names->scope = names->scope->parent;
}

/* Symbols */

static bool is_in_force(const Names *names, const Symbol *symbol)
{
    FOR_EACH (local, names->bound)
        if (local->symbol == symbol)
            return true;
    return false;
}

static Local *use_from_module(NameScope *scope, const Symbol *symbol)
{
    NameScope *root = root_of(scope);
    if (symbol->owner == root->unit)
        return add_local(root, symbol);
    Local *local = add_local(procedure_scope(scope), symbol);
    local->module = symbol->owner;
    ADD_ONCE(root->modules, local->module);
    reserve(local->home, names_of_module(local->module));
    return local;
}

static Local *find_home(NameScope *scope, const Symbol *symbol)
{
    for (NameScope *at = scope; at; at = at->parent) {
        Local *local = hmget(at->table, symbol);
        if (local)
            return local;
        if (at->is_interface && symbol->owner == at->unit)
            return add_local(at, symbol);
    }
    bool is_shared = symbol->owner && symbol->owner->kind == UNIT_MODULE &&
                     !(symbol->attributes & ATTR_CONSTRUCT_INDEX);
    return is_shared ? use_from_module(scope, symbol) : add_local(procedure_scope(scope), symbol);
}

/* An index may share its name only if it neither outlives its construct nor hides anything. */
static void check_indices(const Names *names, Local *mentioned)
{
    if (mentioned->is_bound && !is_in_force(names, mentioned->symbol))
        mentioned->is_bound = false;
    FOR_EACH (index, names->bound)
        if (index != mentioned && index->symbol->name == mentioned->symbol->name)
            index->is_bound = false;
}

Local *names_local(Names *names, const Symbol *symbol)
{
    if (names->is_settled)
        return hmget(names->scope->table, symbol);
    Local *local = find_home(names->scope, symbol);
    for (NameScope *at = names->scope; hmgeti(at->table, symbol) < 0; at = at->parent) {
        hmput(at->table, symbol, local);
        arrput(at->outer, local);
    }
    if (local->home->declaring)
        arrput(local->home->declaring->needs, local);
    check_indices(names, local);
    return local;
}

Name names_of(Names *names, const Symbol *symbol)
{
    return names_local(names, symbol)->name;
}

Name names_of_intrinsic(Names *names, Name intrinsic)
{
    NameScope *scope = procedure_scope(names->scope);
    if (names->is_settled) {
        const Local *alias = hmget(scope->intrinsics, intrinsic);
        return alias ? alias->name : intrinsic;
    }
    hmput(scope->intrinsics, intrinsic, NULL);
    reserve(names->scope, intrinsic);
    return intrinsic;
}

Name names_of_dummy(Names *names, const Symbol *procedure, int position)
{
    const Symbol *dummy = procedure->interface->dummies[position];
    const Local *local = names_local(names, procedure);
    if (local->twin)
        local = local->twin;
    if (local->module) {
        NameScope *module = hmget(names->roots, local->module);
        local = module ? hmget(module->table, local->symbol) : NULL;
    }
    const Local *printed = local && local->inner ? hmget(local->inner->table, dummy) : NULL;
    return printed ? printed->name : dummy->name;
}

void names_bind(Names *names, const Symbol *index)
{
    if (names->is_settled)
        return;
    NameScope *scope = names->scope;
    while (scope->unit->kind == UNIT_CONSTRUCT && scope->unit->symbols &&
           (scope->unit->symbols[0]->attributes & ATTR_ASSOCIATED))
        scope = scope->parent; /* ASSOCIATE has no declarations */
    bool is_listed = !(index->attributes & (ATTR_CONSTRUCT_INDEX | ATTR_DUMMY));
    bool is_new = !is_listed && hmgeti(scope->table, index) < 0;
    Local *local = is_new ? add_local(scope, index) : find_home(names->scope, index);
    local->is_bound |= is_new;
    arrput(names->bound, local);
}

void names_unbind(Names *names, int count)
{
    if (!names->is_settled)
        TRUNCATE(names->bound, COUNT(names->bound) - count);
}
