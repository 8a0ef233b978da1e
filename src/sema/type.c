/* Types as written to types as the tree has them; and definitions of derived types and ENUMs. */
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/expr.h"

const char *type_base_spelling(BaseType base)
{
    static const char *const names[] = {"typeless", "integer",   "real",   "complex",
                                        "logical",  "character", "derived"};
    return names[base];
}

const char *type_spelling(Type type)
{
    if (type.base == TYPE_DERIVED)
        return pool_format("type(%s)", type.derived->name);
    if (type.base == TYPE_NONE || (type.base == TYPE_CHARACTER && type.kind == 1))
        return type_base_spelling(type.base);
    return pool_format("%s(%d)", type_base_spelling(type.base), type.kind);
}

bool type_equal(Type left, Type right)
{
    if (left.base != TYPE_DERIVED || right.base != TYPE_DERIVED)
        return types_agree(left, right);
    /* Such a type may be defined again wherever it is needed. */
    unsigned shared = left.derived->attributes & right.derived->attributes;
    return left.derived == right.derived ||
           (left.derived->name == right.derived->name && (shared & (ATTR_SEQUENCE | ATTR_BIND_C)));
}

Type type_of_value(Type declared)
{
    if (!constant_is_known(declared.length))
        declared.length = NULL;
    return declared;
}

bool type_check_kind(Scope *scope, Type type, Position at)
{
    int kind = type.kind;
    bool exists = kind == 1 || kind == 2 || kind == 4 || kind == 8 || kind == 16;
    if (type.base == TYPE_REAL || type.base == TYPE_COMPLEX)
        exists = (exists && kind >= 4) || kind == 10;
    else if (type.base == TYPE_CHARACTER)
        exists = kind == 1 || kind == 4;
    return exists || sema_error(scope, at, "there is no type %s", type_spelling(type));
}

static bool resolve_constant(Scope *scope, const Expr *written, const char *what, int *result)
{
    Expr *expr = copy_expr(written);
    int64_t value = 0;
    if (!expr_resolve_scalar(scope, expr, TYPE_INTEGER, what))
        return false;
    if (!constant_integer(expr, &value) || value < INT32_MIN || value > INT32_MAX)
        return sema_error(scope, expr->at, "%s must be a constant that hpfc can evaluate", what);
    *result = (int)value;
    return true;
}

static bool resolve_kind(Scope *scope, const TypeSyntax *syntax, Type *type)
{
    DefaultKinds kinds = scope->sema->program->kinds;
    if (type->base == TYPE_REAL || type->base == TYPE_COMPLEX)
        type->kind = syntax->is_double ? kinds.double_precision : kinds.real;
    else
        type->kind = type->base == TYPE_CHARACTER ? 1 : kinds.integer;
    const Expr *written = syntax->kind ? syntax->kind : syntax->bytes;
    if (!written)
        return true;
    if (!resolve_constant(scope, written, "a kind", &type->kind))
        return false;
    if (syntax->bytes && type->base == TYPE_COMPLEX)
        type->kind = type->kind % 2 ? 0 : type->kind / 2;
    return type_check_kind(scope, *type, written->at);
}

static bool resolve_length(Scope *scope, const Expr *written, Type *type)
{
    Expr *length = written ? copy_expr(written) : build_integer(1);
    bool is_deferred = length->kind == EXPR_TRIPLET && !length->operands[0] &&
                       !length->operands[1] && !length->operands[2];
    if (written && written->kind != EXPR_STAR && !is_deferred &&
        !expr_resolve_scalar(scope, length, TYPE_INTEGER, "a character length"))
        return false;
    type->length = length;
    return true;
}

static bool resolve_derived(Scope *scope, Name name, Position at, Type *type)
{
    const Binding *binding = scope_lookup(scope, name);
    if (binding && binding->symbol && binding->symbol->kind == SYMBOL_TYPE) {
        *type = (Type){.base = TYPE_DERIVED, .derived = binding->symbol};
        return true;
    }
    if (binding ? binding->is_broken : scope_may_have_lost_names(scope))
        return false;
    return sema_error(scope, at, "there is no derived type named '%s'", name);
}

bool type_resolve(Scope *scope, const TypeSyntax *syntax, Expr *length, Position at, Type *type)
{
    if (syntax->base == TYPE_DERIVED)
        return resolve_derived(scope, syntax->derived, at, type);
    TypeSyntax own = *syntax;
    if (length && syntax->base == TYPE_CHARACTER)
        own.length = length;
    else if (length)
        own = (TypeSyntax){.base = syntax->base, .bytes = length}; /* REAL X*8 */
    Type resolved = {.base = syntax->base};
    if (!resolve_kind(scope, &own, &resolved) ||
        (syntax->base == TYPE_CHARACTER && !resolve_length(scope, own.length, &resolved)))
        return false;
    *type = resolved;
    return true;
}

Symbol *type_component(const Symbol *derived, Name name)
{
    ComponentKey key = {derived, name};
    return hmget(derived->owner->scope->components, key);
}

/* Only a pointer or an allocatable can be of a type that is not yet complete. */
static bool check_component_type(Scope *scope, Symbol *component)
{
    const Symbol *derived = component->type.derived;
    if (!derived || derived->owner != scope->unit ||
        (component->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE)) ||
        scope_binding(scope, derived->name)->progress == FINISHED)
        return true;
    component->type = (Type){0}; /* no walk may meet the cycle */
    return sema_error(scope, component->at, "type '%s' is used before its definition is complete",
                      derived->name);
}

static bool define_component(Scope *scope, Symbol *derived, const Declaration *declaration,
                             const Entity *entity)
{
    if (type_component(derived, entity->name))
        return sema_error(scope, entity->at, "'%s' is already a component", entity->name);
    Symbol *component =
        NEW(Symbol, .kind = SYMBOL_COMPONENT, .name = entity->name, .at = entity->at,
            .owner = scope->unit, .attributes = declaration->attributes);
    ComponentKey key = {derived, entity->name};
    hmput(scope->components, key, component);
    arrput(derived->members, component);
    return type_resolve(scope, &declaration->type, entity->length, entity->at, &component->type) &&
           check_component_type(scope, component) && attributes_agree(scope, component) &&
           entity_resolve_bounds(scope, component,
                                 entity->dimensions ? entity->dimensions
                                                    : declaration->dimensions) &&
           entity_check_shape(scope, component) &&
           (!entity->initial || entity_resolve_initial(scope, component, entity->initial));
}

void type_define(Scope *scope, const Declaration *definition)
{
    Binding *binding = scope_binding(scope, definition->name);
    Symbol *derived = binding->symbol;
    if (derived->kind != SYMBOL_TYPE || binding->progress == FINISHED)
        return; /* the clash has been reported */
    derived->attributes |= definition->attributes & ATTR_BIND_C;
    unsigned privacy = 0;
    FOR_EACH (member, definition->members) {
        if (member->kind == DECLARE_HPF) {
            arrput(scope->directives, ((Directive){member, derived}));
            continue;
        }
        if (member->kind != DECLARE_ENTITIES || (member->entities && !member->type.base)) {
            binding->is_broken = true;
            sema_error(scope, member->at, "only data components are supported in a derived type");
            continue;
        }
        derived->attributes |= member->attributes & ATTR_SEQUENCE;
        if (!member->entities)
            privacy |= member->attributes & ATTR_PRIVATE;
        FOR_EACH (entity, member->entities) {
            binding->is_broken |= !define_component(scope, derived, member, &entity);
            arrlast(derived->members)->attributes |= member->is_public ? 0 : privacy;
        }
    }
    binding->is_broken |= !growth_check_type(scope, derived);
    binding->progress = FINISHED;
}

void type_define_enum(Scope *scope, const Declaration *definition)
{
    int64_t next = 0;
    FOR_EACH (entity, definition->entities) {
        int value = (int)next;
        if (entity.initial)
            resolve_constant(scope, entity.initial, "an enumerator", &value);
        next = (int64_t)value + 1;
        Binding *binding = scope_define(scope, SYMBOL_CONSTANT, entity.name, entity.at);
        if (!binding)
            continue;
        binding->progress = FINISHED;
        binding->symbol->type = type_integer(4);
        binding->symbol->initial = build_integer(value);
    }
}
