/* Chooses the printed names, from the outermost scope inwards, so that none collides with another
 * or hides one that is needed. Names that the linker or a namelist file sees come first, then the
 * user's other names, then ours. */
#include <string.h>

#include "emit/names.h"
#include "front/capacity.h"
#include "ir/build.h"
#include "ir/walk.h"

enum { LONGEST_BASE = LONGEST_NAME - 11 }; /* leaves room for a suffix */

typedef enum {
    CLAIM_FIXED,
    CLAIM_USER,
    CLAIM_USED,
    CLAIM_UNMENTIONED, /* generics, whose calls name their specifics, and the main program */
    CLAIM_BOUND,
    CLAIM_GENERATED,
    CLAIM_COUNT,
} Claim;

/* Global names must come out the same in every file, so they depend on nothing but themselves. */
static Name global_name(Name name, bool is_ours)
{
    if (!is_ours && strncmp(name, "hpfc_", strlen("hpfc_")) == 0)
        name = pool_format("user_%s", name);
    if (strlen(name) > LONGEST_NAME)
        name = pool_format("%.*s_%08x", LONGEST_BASE, name,
                           (unsigned)stbds_hash_string((char *)name, 0));
    return name_of(name);
}

Name names_of_module(const Unit *module)
{
    bool is_generated = module->self && (module->self->attributes & ATTR_GENERATED);
    return global_name(is_generated ? module->self->name : module->name,
                       is_generated || !module->at.file);
}

Name names_of_common(const Common *common)
{
    return global_name(common->name, !common->at.file);
}

Name names_of_component(const Symbol *type, const Symbol *component)
{
    if (!type || !(component->attributes & ATTR_GENERATED))
        return component->name;
    bool must_change = strlen(component->name) > LONGEST_NAME;
    FOR_EACH (other, type->members)
        must_change |= other != component && other->name == component->name;
    return must_change ? name_of(pool_format("%.*s__%d", LONGEST_BASE, component->name,
                                             POSITION_OF(type->members, component)))
                       : component->name;
}

static bool is_spelt(NameScope *scope, Name name)
{
    while (scope->parent)
        scope = scope->parent;
    return hmgeti(scope->spellings, name) >= 0;
}

Name names_unused(NameScope *scope, Name base)
{
    Name name = base;
    while (hmgeti(scope->holders, name) >= 0 || is_spelt(scope, name) ||
           strlen(name) > LONGEST_NAME) {
        int suffix = hmget(scope->last_suffixes, base) + 1;
        hmput(scope->last_suffixes, base, suffix);
        name = name_of(pool_format("%.*s_%d", LONGEST_BASE, base, suffix));
    }
    return name;
}

/* Whether the linker knows it by name. */
static bool is_global(const Local *local)
{
    const Symbol *symbol = local->symbol;
    if (local->is_heading)
        return !local->inner->parent && local->inner->unit->kind != UNIT_PROGRAM;
    bool is_abstract = symbol->interface && symbol->interface->is_interface &&
                       !(symbol->attributes & ATTR_EXTERNAL);
    return symbol->kind == SYMBOL_PROCEDURE && !local->module && !is_abstract &&
           !(symbol->attributes & (ATTR_DUMMY | ATTR_INTRINSIC | ATTR_POINTER));
}

static Claim claim_of(const Local *local)
{
    const Symbol *symbol = local->symbol;
    bool is_in_namelist =
        symbol->kind == SYMBOL_NAMELIST || (symbol->attributes & ATTR_IN_NAMELIST);
    if (local->module)
        return CLAIM_USED;
    if (is_global(local) || is_in_namelist || (symbol->attributes & ATTR_INTRINSIC) ||
        strchr(symbol->name, '('))
        return CLAIM_FIXED;
    if (symbol->attributes & ATTR_GENERATED)
        return CLAIM_GENERATED;
    if (symbol->kind == SYMBOL_GENERIC || (local->is_heading && !local->inner->parent))
        return CLAIM_UNMENTIONED;
    return symbol->attributes & ATTR_CONSTRUCT_INDEX || local->is_bound ? CLAIM_BOUND : CLAIM_USER;
}

static void hold(NameScope *scope, Local *local, Name name)
{
    local->name = name;
    hmput(scope->holders, name, local);
}

static void settle_fixed(NameScope *scope, Local *local)
{
    const Symbol *symbol = local->symbol;
    const Unit *code = symbol->definition;
    bool is_ours = (symbol->attributes | (code ? code->self->attributes : 0)) & ATTR_GENERATED;
    Name name = is_global(local) ? global_name(symbol->name, is_ours) : symbol->name;
    Local *holder = hmget(scope->holders, name);
    if (holder && holder->symbol->kind == SYMBOL_PROCEDURE && symbol->kind == SYMBOL_PROCEDURE) {
        local->name = name;
        local->twin = holder;
    } else {
        hold(scope, local, name);
    }
}

static bool has_same_type(const Symbol *left, const Symbol *right)
{
    return types_agree(left->type, right->type) && left->type.derived == right->type.derived &&
           expr_equal(left->type.length, right->type.length);
}

/* Whether an index can borrow the declaration of a variable that has its name. */
static bool can_share(const Local *local, const Local *holder)
{
    const Symbol *symbol = holder->symbol;
    return local->is_bound && symbol->kind == SYMBOL_VARIABLE && !symbol->dimensions &&
           has_same_type(local->symbol, symbol) &&
           !(symbol->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_ASSOCIATED)) &&
           symbol->name == local->symbol->name;
}

static void settle_flexible(Names *names, NameScope *scope, Local *local)
{
    Name wish = local->symbol->name;
    if (local->module) {
        NameScope *module = hmget(names->roots, local->module);
        const Local *there = module ? hmget(module->table, local->symbol) : NULL;
        wish = local->module_name = there ? there->name : wish;
    }
    if (local->is_heading && !local->inner->parent) /* the main program's name is global too */
        wish = global_name(wish, false);
    Local *holder = hmget(scope->holders, wish);
    /* Other files know a module's symbols by name, so these do not give way to intrinsics. */
    bool is_exported = scope->unit->kind == UNIT_MODULE && claim_of(local) == CLAIM_USER;
    bool is_free = (is_exported ? !holder : hmgeti(scope->holders, wish) < 0) &&
                   strlen(wish) <= LONGEST_NAME && !local->is_hidden &&
                   claim_of(local) != CLAIM_GENERATED;
    if (holder && can_share(local, holder))
        local->twin = holder;
    else
        hold(scope, local, is_free ? wish : names_unused(scope, wish));
}

/* A result that bears its function's name follows it, unless the function may call itself. */
static Name name_from_heading(const NameScope *scope, const Local *local)
{
    FOR_EACH (heading, scope->headings)
        if (heading.code->result == local->symbol && heading.code->name == local->symbol->name &&
            (!scope->unit->is_recursive || scope->is_interface))
            return heading.self->name;
    return NULL;
}

static bool hides_intrinsic(NameScope *scope, Name intrinsic)
{
    for (; scope; scope = scope->is_interface ? NULL : scope->parent) {
        const Local *holder = hmget(scope->holders, intrinsic);
        if (holder)
            return !(holder->symbol->attributes & ATTR_INTRINSIC);
    }
    return false;
}

static void alias_hidden_intrinsics(Names *names, NameScope *scope)
{
    for (int i = 0; i < hmlen(scope->intrinsics); i++) {
        Name intrinsic = scope->intrinsics[i].key;
        if (!hides_intrinsic(scope, intrinsic))
            continue;
        Local *alias =
            NEW(Local, .home = scope, .module = &names->aliases, .module_name = intrinsic,
                .symbol = build_declared(&names->aliases, SYMBOL_PROCEDURE, intrinsic));
        hold(scope, alias, names_unused(scope, intrinsic));
        arrput(scope->locals, alias);
        scope->intrinsics[i].value = alias;
    }
}

static void add_in_order(Local *local, Local ***ordered)
{
    if (local->is_ordered)
        return;
    local->is_ordered = true;
    if (local->twin && local->twin->home == local->home)
        add_in_order(local->twin, ordered);
    FOR_EACH (need, local->needs)
        add_in_order(need, ordered);
    arrput(*ordered, local);
}

static void settle_scope(Names *names, NameScope *scope)
{
    FOR_EACH (local, scope->outer)
        hmput(scope->holders, local->name, local);
    FOR_EACH (heading, scope->headings)
        if (heading.self->home != scope)
            hmput(scope->holders, heading.self->name, heading.self);
    for (Claim claim = 0; claim < CLAIM_COUNT; claim++)
        FOR_EACH (local, scope->locals) {
            if (claim_of(local) != claim)
                continue;
            if (name_from_heading(scope, local))
                local->name = name_from_heading(scope, local);
            else if (claim == CLAIM_FIXED)
                settle_fixed(scope, local);
            else
                settle_flexible(names, scope, local);
        }
    alias_hidden_intrinsics(names, scope);

    Local **ordered = NULL;
    FOR_EACH (local, scope->locals)
        add_in_order(local, &ordered);
    scope->locals = ordered;
    for (int i = 0; i < hmlen(scope->children); i++)
        settle_scope(names, scope->children[i].value);
}

static void find_hidden(NameScope *scope)
{
    NamedLocal *fixed = NULL;
    for (int i = 0; scope->outer && i < COUNT(scope->locals); i++)
        if (claim_of(scope->locals[i]) == CLAIM_FIXED)
            hmput(fixed, scope->locals[i]->symbol->name, scope->locals[i]);
    FOR_EACH (local, scope->outer)
        local->is_hidden |= fixed && hmgeti(fixed, local->symbol->name) >= 0;
    for (int i = 0; i < hmlen(scope->children); i++)
        find_hidden(scope->children[i].value);
}

static void settle_root(Names *names, NameScope *root, const Unit ***order)
{
    if (!root || root->is_settled)
        return;
    root->is_settled = true;
    FOR_EACH (module, root->modules)
        settle_root(names, hmget(names->roots, module), order);
    find_hidden(root);
    settle_scope(names, root);
    arrput(*order, root->unit);
}

const Unit **names_settle(Names *names)
{
    const Unit **order = NULL;
    names->aliases = (Unit){.kind = UNIT_MODULE, .name = name_of("hpfc_intrinsic_aliases")};
    for (int i = 0; i < hmlen(names->roots); i++)
        settle_root(names, names->roots[i].value, &order);
    names->is_settled = true;
    return order;
}
