/* Completes variables and named constants: their types, bounds and initial values.
 *
 * `REAL A(N)` may come before `INTEGER N`, so an entity is resolved when it is first needed, or
 * else at the end of the declarations. One that is needed while it is being resolved is circular.
 */
#include "front/capacity.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/expr.h"

static bool resolve_bound(Scope *scope, const Expr *written, Expr **bound)
{
    *bound = copy_expr(written);
    return !written || written->kind == EXPR_STAR ||
           expr_resolve_scalar(scope, *bound, TYPE_INTEGER, "an array bound");
}

static Expr *default_one(const Scope *scope)
{
    return build_integer_of_kind(1, scope->sema->program->kinds.integer);
}

static bool resolve_dimension(Scope *scope, const Symbol *symbol, const Expr *written,
                              Bounds *bounds)
{
    bool is_triplet = written->kind == EXPR_TRIPLET;
    if (is_triplet && (written->operands[2] || (!written->operands[0] && written->operands[1]) ||
                       (written->operands[0] && written->operands[0]->kind == EXPR_STAR)))
        return sema_error(scope, written->at, "these are not valid bounds for '%s'", symbol->name);
    if (!resolve_bound(scope, is_triplet ? written->operands[0] : NULL, &bounds->lower) ||
        !resolve_bound(scope, is_triplet ? written->operands[1] : written, &bounds->upper))
        return false;
    bool is_deferred = !bounds->upper && (symbol->attributes & (ATTR_ALLOCATABLE | ATTR_POINTER));
    if (!bounds->lower && !is_deferred)
        bounds->lower = default_one(scope);
    return true;
}

bool entity_resolve_bounds(Scope *scope, Symbol *symbol, Expr **dimensions)
{
    if (COUNT(dimensions) > MAX_RANK)
        return sema_error(scope, symbol->at, "arrays of rank above %d are not supported", MAX_RANK);
    Bounds *resolved = NULL;
    bool is_valid = true;
    FOR_EACH (written, dimensions) {
        Bounds bounds = {0};
        if (!resolve_dimension(scope, symbol, written, &bounds)) {
            bounds = (Bounds){default_one(scope), default_one(scope)};
            is_valid = false;
        }
        arrput(resolved, bounds);
    }
    symbol->dimensions = resolved;
    return is_valid;
}

static bool resolve_type(Binding *binding)
{
    Scope *scope = binding->scope;
    Symbol *symbol = binding->symbol;
    const Written *written = &binding->written;
    Type earlier = symbol->type;
    if (!written->type) {
        if (earlier.base == TYPE_NONE && symbol->kind <= SYMBOL_CONSTANT)
            symbol->type = scope_implicit_type(scope, symbol->name, symbol->at);
        return true;
    }
    if (!type_resolve(scope, written->type, written->length, symbol->at, &symbol->type))
        return false;
    return earlier.base == TYPE_NONE || type_equal(earlier, symbol->type) ||
           sema_error(scope, symbol->at, "'%s' is used as %s before it is declared as %s",
                      symbol->name, type_spelling(earlier), type_spelling(symbol->type));
}

bool entity_complete(Binding *binding)
{
    Scope *scope = binding->scope;
    Symbol *symbol = binding->symbol;
    if (binding->is_broken || binding->progress == FINISHED)
        return !binding->is_broken;
    if (binding->progress == UNDER_WAY || !sema_descend(scope, symbol->at)) {
        binding->is_broken = true;
        return sema_error(scope, symbol->at, "the declaration of '%s' depends on itself",
                          symbol->name);
    }
    binding->progress = UNDER_WAY;
    binding->is_broken |= !resolve_type(binding);
    if (binding->written.dimensions)
        binding->is_broken |= !entity_resolve_bounds(scope, symbol, binding->written.dimensions);
    binding->progress = FINISHED;
    sema_ascend(scope);
    return !binding->is_broken;
}

bool entity_require_type(Binding *binding, Position use)
{
    Symbol *symbol = binding->symbol;
    if (!entity_complete(binding))
        return false;
    if (symbol->type.base == TYPE_NONE)
        symbol->type = scope_implicit_type(binding->scope, symbol->name, use);
    if (symbol->type.base != TYPE_NONE)
        return true;
    binding->is_broken = true;
    return sema_error(binding->scope, use, "'%s' is not declared, and has no implicit type",
                      symbol->name);
}

/* In a constant, `*` stands for what the value has. */
static void take_from_value(Symbol *constant, const Expr *value)
{
    const Expr *length = constant->type.length;
    int64_t characters = 0;
    if (length && length->kind == EXPR_STAR && constant_length(value, &characters))
        constant->type.length = value->type.length ? value->type.length : build_integer(characters);
    FOR_INDEX (d, constant->dimensions) {
        Bounds *bounds = &constant->dimensions[d];
        int64_t extent = 0;
        if (bounds->upper && bounds->upper->kind == EXPR_STAR && constant_extent(value, d, &extent))
            bounds->upper = build_add(copy_expr(bounds->lower), build_integer(extent - 1));
    }
}

bool entity_resolve_initial(Scope *scope, Symbol *symbol, Expr *value)
{
    if (!expr_resolve(scope, value))
        return false;
    if ((symbol->attributes & ATTR_POINTER) && expr_variable(value))
        return sema_error(scope, value->at, "an initial target other than NULL() is not supported");
    if (expr_is_intrinsic(value, "null") != !!(symbol->attributes & ATTR_POINTER))
        return sema_error(scope, value->at, "a pointer starts as NULL(), and nothing else does");
    if (!check_is_constant(value))
        return sema_error(scope, value->at, "the value of '%s' must be a constant", symbol->name);
    if (symbol->kind == SYMBOL_CONSTANT)
        take_from_value(symbol, value);
    if (!(symbol->attributes & ATTR_POINTER) &&
        !check_assignable(scope, build_symbol(symbol), value))
        return false;
    symbol->initial = value;
    return true;
}

void entity_define_constant(Binding *binding, Expr *value)
{
    Scope *scope = binding->scope;
    Symbol *symbol = binding->symbol;
    if (!value || symbol->kind != SYMBOL_VARIABLE || symbol->common ||
        (symbol->attributes & (ATTR_DUMMY | ATTR_RESULT))) {
        binding->is_broken = true;
        sema_error(scope, value ? value->at : symbol->at,
                   value ? "'%s' cannot be made a constant" : "the constant '%s' has no value",
                   symbol->name);
        return;
    }
    symbol->kind = SYMBOL_CONSTANT;
    if (!entity_require_type(binding, symbol->at) || !entity_resolve_initial(scope, symbol, value))
        binding->is_broken = true;
    constant_is_known(build_symbol(symbol)); /* in order, so that chains need no depth */
}

static bool is_any(const Symbol *symbol, const Unit *unit)
{
    (void)symbol;
    (void)unit;
    return true;
}

static bool is_undefined_on_entry(const Symbol *variable, const Unit *unit)
{
    return variable->owner == unit && !variable->common && !(variable->attributes & ATTR_DUMMY);
}

static const Expr *find_in_shape(const Symbol *symbol, bool (*test)(const Symbol *, const Unit *))
{
    const Expr *found = check_find_read(symbol->type.length, test, symbol->owner);
    FOR_EACH (bounds, symbol->dimensions) {
        found = found ? found : check_find_read(bounds.lower, test, symbol->owner);
        found = found ? found : check_find_read(bounds.upper, test, symbol->owner);
    }
    return found;
}

static bool varies(const Expr *bound)
{
    return bound && !check_is_constant(bound);
}

bool entity_is_automatic(const Symbol *symbol)
{
    FOR_EACH (bounds, symbol->dimensions)
        if (varies(bounds.lower) || varies(bounds.upper))
            return true;
    return varies(symbol->type.length);
}

static bool check_bound_variables(Scope *scope, const Symbol *symbol)
{
    UnitKind where = symbol->owner->kind;
    bool is_static = where == UNIT_PROGRAM || where == UNIT_MODULE || where == UNIT_BLOCK_DATA ||
                     symbol->kind != SYMBOL_VARIABLE || symbol->common ||
                     (symbol->attributes & ATTR_SAVE);
    const Expr *variable = find_in_shape(symbol, is_static ? is_any : is_undefined_on_entry);
    if (!variable)
        return true;
    return sema_error(scope, variable->at,
                      is_static ? "the size of '%s' must be constant, but '%s' is a variable"
                                : "the size of '%s' depends on '%s', which has no value on entry",
                      symbol->name, variable->symbol->name);
}

static const char *shape_fault(const Symbol *symbol, int dimension)
{
    const Bounds *bounds = &symbol->dimensions[dimension];
    bool is_dummy = symbol->attributes & ATTR_DUMMY;
    if (symbol->attributes & (ATTR_ALLOCATABLE | ATTR_POINTER))
        return bounds->lower ? "is allocatable or a pointer, so each of its bounds is ':'" : NULL;
    if (!bounds->upper != !symbol->dimensions[0].upper)
        return "mixes ':' with explicit bounds";
    if (!bounds->upper)
        return is_dummy ? NULL : "has no bounds, so it must be allocatable, a pointer or a dummy";
    if (bounds->upper->kind != EXPR_STAR || symbol->kind == SYMBOL_CONSTANT)
        return NULL;
    if (dimension < COUNT(symbol->dimensions) - 1)
        return "may have '*' only as its last bound";
    return is_dummy ? NULL : "has an assumed size, so it must be a dummy argument";
}

static bool has_length(const Symbol *symbol, ExprKind kind)
{
    return symbol->type.length && symbol->type.length->kind == kind;
}

static const char *length_fault(const Symbol *symbol)
{
    if (has_length(symbol, EXPR_TRIPLET) &&
        !(symbol->attributes & (ATTR_ALLOCATABLE | ATTR_POINTER)))
        return "has a deferred length, so it must be allocatable or a pointer";
    if (has_length(symbol, EXPR_STAR) && symbol->kind != SYMBOL_CONSTANT &&
        !(symbol->attributes & (ATTR_DUMMY | ATTR_RESULT)))
        return "has an assumed length, so it must be a dummy argument or a constant";
    return NULL;
}

bool entity_is_out_of_reach(const Expr *index)
{
    int64_t value = 0, reach = INT64_C(1) << MOST_ADDRESS_BITS;
    return constant_integer(index, &value) && (value > reach || value < -reach);
}

static bool is_too_large(const Symbol *symbol)
{
    int64_t bytes = 1;
    if (entity_is_out_of_reach(symbol->type.length))
        return true;
    constant_type_bytes(symbol->type, &bytes);
    FOR_EACH (bounds, symbol->dimensions) {
        int64_t lower = 0, upper = 0;
        if (entity_is_out_of_reach(bounds.lower) || entity_is_out_of_reach(bounds.upper))
            return true;
        if (constant_integer(bounds.lower, &lower) && constant_integer(bounds.upper, &upper) &&
            __builtin_mul_overflow(bytes, upper < lower ? 0 : upper - lower + 1, &bytes))
            return true;
    }
    return bytes > INT64_C(1) << MOST_ADDRESS_BITS;
}

bool entity_check_shape(Scope *scope, const Symbol *symbol)
{
    const char *fault = length_fault(symbol);
    FOR_INDEX (d, symbol->dimensions)
        fault = fault ? fault : shape_fault(symbol, d);
    if (fault)
        return sema_error(scope, symbol->at, "'%s' %s", symbol->name, fault);
    if (is_too_large(symbol))
        return sema_error(scope, symbol->at,
                          "'%s' has more bytes, or larger bounds, than the limit of 2**%d",
                          symbol->name, MOST_ADDRESS_BITS);
    return check_bound_variables(scope, symbol);
}

void entity_finish(Binding *binding)
{
    Scope *scope = binding->scope;
    Symbol *symbol = binding->symbol;
    Expr *initial = binding->written.initial;
    if (!entity_complete(binding))
        return;
    if (symbol->kind > SYMBOL_CONSTANT) {
        if (binding->written.type && has_length(symbol, EXPR_TRIPLET))
            sema_error(scope, symbol->at, "'%s' has a deferred length, so it needs an interface",
                       symbol->name);
        return;
    }
    if (!attributes_agree(scope, symbol)) {
        binding->is_broken = true;
        return;
    }
    if (initial && (symbol->attributes & (ATTR_DUMMY | ATTR_RESULT | ATTR_ALLOCATABLE)))
        sema_error(scope, initial->at, "'%s' cannot have an initial value", symbol->name);
    else if (initial && entity_resolve_initial(scope, symbol, initial) && !symbol->common)
        symbol->attributes |= ATTR_SAVE;
    binding->is_broken |= !entity_check_shape(scope, symbol);
    if (symbol->attributes & ATTR_RESULT)
        entity_require_type(binding, symbol->at);
}
