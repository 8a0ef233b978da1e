/* The subroutine is internal to the caller or, as internal procedures do not nest, to the caller's
 * host. Simple scalars are always passed, which lets the back end keep them in registers. */
#include "lower/outline.h"

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Outline *outline;
    Symbol **locals, **written;
} Capture;

Outline outline_begin(Program *program, Unit *caller, const char *name, Position at)
{
    bool is_internal = caller->host && caller->host->kind != UNIT_MODULE;
    Unit *host = is_internal ? caller->host : caller;
    Unit *unit = NEW(Unit, .kind = UNIT_SUBROUTINE, .name = name_of(name), .at = at, .end = at,
                     .host = host, .self = build_declared(host, SYMBOL_PROCEDURE, name));
    unit->self->interface = unit->self->definition = unit;
    arrput(host->contained, unit);
    return (Outline){.program = program, .unit = unit};
}

static bool is_visible(const Unit *scope, const Symbol *symbol)
{
    while (scope && scope != symbol->owner)
        scope = scope->host;
    return scope || !symbol->owner || symbol->owner->kind == UNIT_MODULE;
}

static void reach(Unit *scope, Symbol *symbol);

static bool reach_within(Expr **slot, void *scope)
{
    int64_t value = 0;
    if ((*slot)->kind == EXPR_INTRINSIC && constant_integer(*slot, &value))
        *slot = build_integer_of_kind(value, (*slot)->type.kind); /* it may ask about a variable */
    else if ((*slot)->kind == EXPR_SYMBOL)
        reach(scope, (*slot)->symbol);
    outline_reach_type(scope, (*slot)->type);
    return true;
}

/* Constants, types and external procedures mean the same anywhere, so they move outward. */
static void reach(Unit *scope, Symbol *symbol)
{
    bool is_index = symbol->attributes & ATTR_CONSTRUCT_INDEX;
    if (is_visible(scope, symbol) || (symbol->kind == SYMBOL_VARIABLE && !is_index))
        return;
    build_move_symbol(symbol, scope);
    outline_reach_type(scope, symbol->type);
    walk_declaration(symbol, reach_within, scope);
    FOR_EACH (component, symbol->members) {
        outline_reach_type(scope, component->type);
        walk_declaration(component, reach_within, scope);
    }
}

void outline_reach_type(Unit *scope, Type type)
{
    if (type.base == TYPE_DERIVED)
        reach(scope, type.derived);
}

Symbol *outline_dummy(Outline *outline, const char *name, Type type, Expr *argument)
{
    int64_t length = 0;
    outline_reach_type(outline->unit->host, type);
    if (type.base == TYPE_CHARACTER && constant_integer(type.length, &length))
        type.length = build_integer(length);
    else if (type.base == TYPE_CHARACTER && (!type.length || type.length->kind != EXPR_TRIPLET))
        type.length = build_star();
    arrput(outline->arguments, argument);
    return build_dummy(outline->unit, name, type);
}

Symbol *outline_value(Outline *outline, const char *name, Expr *value)
{
    FOR_INDEX (i, outline->arguments)
        if (expr_equal(outline->arguments[i], value))
            return outline->unit->dummies[i];
    Symbol *dummy = outline_dummy(outline, name, value->type, value);
    dummy->attributes |= ATTR_VALUE;
    return dummy;
}

static Expr *passed_bound(Outline *outline, Symbol *array, int dimension, bool is_upper)
{
    Bounds bounds = array->dimensions[dimension];
    const Expr *bound = is_upper ? bounds.upper : bounds.lower;
    int64_t value = 0;
    if (!bound || bound->kind == EXPR_STAR)
        return copy_expr(bound);
    if (constant_integer(bound, &value))
        return build_integer(value);
    const char *inquiry = is_upper ? "ubound" : "lbound";
    /* The bounds of an absent argument cannot be asked for. */
    Expr *argument = array->attributes & ATTR_OPTIONAL
                         ? copy_expr(bound)
                         : build_inquiry(outline->program, inquiry, array, dimension);
    return build_symbol(
        outline_value(outline, pool_format("%s_%s", array->name, inquiry), argument));
}

/* A dummy that is declared as the variable is. */
static Symbol *mirror(Outline *outline, Symbol *variable)
{
    enum { KEPT = ATTR_OPTIONAL | ATTR_ALLOCATABLE | ATTR_POINTER | ATTR_TARGET | ATTR_CONTIGUOUS };
    Symbol *dummy = outline_dummy(outline, variable->name, variable->type, build_symbol(variable));
    dummy->attributes |= variable->attributes & KEPT;
    FOR_INDEX (d, variable->dimensions) {
        Bounds bounds = {passed_bound(outline, variable, d, false), NULL};
        if (!(variable->attributes & ATTR_OPTIONAL) || symbol_has_assumed_size(variable))
            bounds.upper = passed_bound(outline, variable, d, true);
        arrput(dummy->dimensions, bounds);
    }
    return dummy;
}

static bool is_simple_scalar(const Symbol *variable)
{
    return !variable->dimensions && variable->type.base < TYPE_CHARACTER &&
           !symbol_may_lack_storage(variable) && !(variable->attributes & ATTR_VOLATILE);
}

static Symbol *captured(const Capture *capture, Symbol *variable)
{
    Outline *outline = capture->outline;
    if (!is_simple_scalar(variable))
        return is_visible(outline->unit, variable) ? variable : mirror(outline, variable);
    if (CONTAINS(capture->locals, variable)) {
        Symbol *local = build_variable(outline->unit, variable->name, variable->type);
        local->attributes = variable->attributes & (ATTR_CONSTRUCT_INDEX | ATTR_GENERATED);
        return local;
    }
    Symbol *dummy = CONTAINS(capture->written, variable)
                        ? mirror(outline, variable)
                        : outline_value(outline, variable->name, build_symbol(variable));
    dummy->attributes &= variable->attributes | ~(unsigned)ATTR_GENERATED;
    return dummy;
}

static bool is_own(const Outline *outline, const Symbol *symbol)
{
    return symbol->owner && unit_procedure(symbol->owner) == outline->unit;
}

static bool capture_symbol(Expr **slot, void *context)
{
    const Capture *capture = context;
    Outline *outline = capture->outline;
    Expr *expr = *slot;
    if (expr->type.base == TYPE_DERIVED && !is_own(outline, expr->type.derived))
        outline_reach_type(outline->unit->host, expr->type);
    if ((expr->kind != EXPR_SYMBOL && expr->kind != EXPR_CALL) || is_own(outline, expr->symbol))
        return true;
    if (expr->symbol->kind != SYMBOL_VARIABLE) {
        reach(outline->unit->host, expr->symbol);
        return true;
    }
    if (hmgeti(outline->inside, expr->symbol) < 0) {
        Symbol *inside = captured(capture, expr->symbol);
        hmput(outline->inside, expr->symbol, inside);
    }
    expr->symbol = hmget(outline->inside, expr->symbol);
    return true;
}

/* A BLOCK that only groups statements is not the host of those that it holds. */
static bool adopt_block(Stmt *stmt, void *unit)
{
    if (stmt->scope)
        stmt->scope->host = unit;
    return !stmt->scope || !stmt->scope->symbols;
}

Stmt *outline_end(Outline *outline, Stmt **body, Symbol **locals, Symbol **written)
{
    Unit *unit = outline->unit;
    unit->body = body;
    walk_stmts(body, adopt_block, unit);
    Capture capture = {outline, locals, written};
    walk_all_exprs(body, capture_symbol, &capture);
    Symbol **symbols = walk_symbols(unit);
    FOR_EACH (symbol, symbols)
        if (symbol->owner != unit) {
            walk_declaration(symbol, capture_symbol, &capture);
            outline_reach_type(unit->host, symbol->type);
        }
    return build_call_statement(unit->at, build_call(unit->self, outline->arguments));
}
