/* Makes a FORTRAN 77 subroutine of a region. It gets each variable that the region shares with its
 * procedure as an argument, and each view as an array of explicit shape. */
#include "normalize/recover/shapes/shapes.h"

#include "analysis/effects.h"
#include "analysis/labels.h"
#include "analysis/usage.h"
#include "carve/carve.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "mapping/versions.h"
#include "normalize/recover/common.h"

static bool is_of_module(const Symbol *symbol)
{
    return symbol->owner && symbol->owner->kind == UNIT_MODULE;
}

static bool can_pass(const Use *use)
{
    const Symbol *variable = use->variable;
    unsigned tied = ATTR_POINTER | ATTR_TARGET | ATTR_VOLATILE | ATTR_EQUIVALENCED | ATTR_OPTIONAL |
                    ATTR_ASSOCIATED | ATTR_CONSTRUCT_INDEX;
    bool is_plain = variable->type.base < TYPE_CHARACTER ||
                    (variable->type.base == TYPE_DERIVED && is_of_module(variable->type.derived) &&
                     !effects_holds_pointer(variable));
    return is_plain && !(variable->attributes & tied) && !variable->mapping &&
           !((variable->attributes & ATTR_ALLOCATABLE) && use->designator->kind == EXPR_SYMBOL);
}

static bool is_tied(const Expr *expr, const void *changes)
{
    const Symbol *symbol = expr->symbol;
    if (expr->type.base == TYPE_DERIVED && !is_of_module(expr->type.derived))
        return true;
    if (expr->kind == EXPR_SYMBOL && symbol->kind == SYMBOL_CONSTANT)
        return !is_of_module(symbol) &&
               (symbol->dimensions || symbol->type.base >= TYPE_CHARACTER ||
                expr_any(symbol->initial, is_tied, changes));
    if (expr->kind == EXPR_SYMBOL)
        return symbol->kind != SYMBOL_VARIABLE;
    if (expr->kind != EXPR_CALL)
        return effects_reaches_out(expr);
    FOR_EACH (variable, effects_of_call(expr)->reads)
        if (values_is_changed(changes, variable))
            return true;
    return effects_reaches_out(expr) || symbol->kind != SYMBOL_PROCEDURE ||
           !(is_of_module(symbol) || ((symbol->attributes & ATTR_EXTERNAL) && !symbol->interface));
}

static bool is_plain_stmt(const Stmt *stmt)
{
    static const StmtKind kinds[] = {STMT_ASSIGN, STMT_CALL,  STMT_IF,    STMT_SELECT,
                                     STMT_CASE,   STMT_DO,    STMT_WHILE, STMT_EXIT,
                                     STMT_CYCLE,  STMT_LABEL, STMT_GOTO};
    for (int i = 0; i < LENGTH_OF(kinds); i++)
        if (stmt->kind == kinds[i])
            return !stmt->advice;
    return false;
}

bool extract_is_possible(const Procedure *procedure, Stmt **stmts)
{
    Stmt **flat = walk_flat_stmts(stmts);
    FOR_EACH (stmt, flat) {
        Use *uses = is_plain_stmt(stmt) ? usage_of_stmt(stmt) : NULL;
        FOR_EACH (use, uses)
            if (!can_pass(&use))
                return false;
        if (!is_plain_stmt(stmt))
            return false;
    }
    Changes changes = values_changes(procedure->unit, stmts);
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs)
        if (is_tied(expr, &changes))
            return false;
    return !labels_leave(stmts) && !labels_enter(stmts, procedure->mentions);
}

typedef struct {
    Program *program;
    Region *region;
    Unit *unit;
    Expr **arguments;
    Symbol **locals; /* of the caller: scalars whose values neither enter nor leave */
    Stmt **preamble;
    struct {
        const Symbol *key;
        Symbol *value;
    } * images;
} Extraction;

static Symbol *declare_like(Extraction *extraction, const Symbol *symbol)
{
    Symbol *image = build_declared(extraction->unit, symbol->kind, symbol->name);
    image->type = symbol->type;
    image->at = symbol->at;
    return image;
}

static Symbol *add_dummy(Extraction *extraction, const Symbol *like, Expr *argument)
{
    Symbol *dummy = declare_like(extraction, like);
    dummy->attributes |= ATTR_DUMMY;
    arrput(extraction->unit->dummies, dummy);
    arrput(extraction->arguments, argument);
    return dummy;
}

static bool rename_symbol(Expr **slot, void *context);

/* A local has no value yet where declarations are evaluated, so they get the caller's. */
static bool rename_in_declaration(Expr **slot, void *context)
{
    Extraction *extraction = context;
    Symbol *symbol = (*slot)->symbol;
    if ((*slot)->kind != EXPR_SYMBOL || !CONTAINS(extraction->locals, symbol))
        return rename_symbol(slot, context);
    (*slot)->symbol = add_dummy(extraction, symbol, build_symbol(symbol));
    return false;
}

static Expr *renamed(Extraction *extraction, Expr *expr)
{
    walk_expr(&expr, rename_in_declaration, extraction);
    return expr;
}

/* The values of a bound's variables may have changed since the array was declared. */
static Expr *passed_bound(Extraction *extraction, Symbol *array, int dimension, bool is_upper)
{
    Bounds bounds = array->dimensions[dimension];
    const Expr *bound = is_upper ? bounds.upper : bounds.lower;
    const char *inquiry = is_upper ? "ubound" : "lbound";
    int64_t value = 0;
    if (constant_integer(bound, &value))
        return build_integer(value);
    if (bound && bound->kind == EXPR_STAR)
        return copy_expr(bound);
    if (array->owner == extraction->region->values.unit &&
        values_is_steady(&extraction->region->procedure->changes, polynomial_read(bound)))
        return renamed(extraction, copy_expr(bound));
    Expr *argument = build_inquiry(extraction->program, inquiry, array, dimension);
    Symbol like = {.name = name_of(pool_format("%s_%s", array->name, inquiry)),
                   .at = array->at,
                   .type = argument->type};
    return build_symbol(add_dummy(extraction, &like, argument));
}

static void declare_bounds(Extraction *extraction, Symbol *array, Symbol *dummy)
{
    FOR_INDEX (d, array->dimensions) {
        Bounds bounds = {passed_bound(extraction, array, d, false), NULL};
        bounds.upper = passed_bound(extraction, array, d, true);
        arrput(dummy->dimensions, bounds);
    }
    Expr *reach = carve_has_assumed_size(array) ? views_reach(extraction->region, array) : NULL;
    if (reach && !expr_mentions(reach, array))
        arrlast(dummy->dimensions).upper = renamed(extraction, reach);
    else if (carve_has_assumed_size(array))
        arrlast(dummy->dimensions).upper = build_star();
}

static Symbol *image_of(Extraction *extraction, Symbol *symbol)
{
    const Symbol *key = symbol;
    Symbol *image = hmget(extraction->images, key);
    if (image)
        return image;
    bool is_passed = symbol->kind == SYMBOL_VARIABLE && !CONTAINS(extraction->locals, symbol);
    image = is_passed ? add_dummy(extraction, symbol, build_symbol(symbol))
                      : declare_like(extraction, symbol);
    hmput(extraction->images, key, image);
    if (symbol->kind == SYMBOL_CONSTANT) {
        image->initial = renamed(extraction, copy_expr(symbol->initial));
    } else if (symbol->kind == SYMBOL_PROCEDURE) {
        image->attributes = symbol->attributes;
        image->definition = symbol->definition;
    } else if (symbol->dimensions) {
        declare_bounds(extraction, symbol, image);
    }
    return image;
}

static bool rename_symbol(Expr **slot, void *context)
{
    Extraction *extraction = context;
    Symbol *symbol = (*slot)->symbol;
    int64_t value = 0;
    if ((*slot)->kind == EXPR_INTRINSIC && constant_integer(*slot, &value))
        *slot = build_integer_of_kind(value, (*slot)->type.kind); /* it may ask about a variable */
    else if (symbol && (*slot)->kind != EXPR_COMPONENT && symbol->owner != extraction->unit &&
             (symbol->kind == SYMBOL_VARIABLE || !is_of_module(symbol)))
        (*slot)->symbol = image_of(extraction, symbol);
    return true;
}

static void pass_view(Extraction *extraction, View *view)
{
    const Program *program = extraction->program;
    Expr *actual = build_symbol(view->array);
    if (polynomial_atoms(view->start))
        actual = build_subscript(
            actual, EXPRS(polynomial_wide_expr(program, view->start, program->kinds.integer)));
    Symbol *dummy = add_dummy(extraction, view->array, actual);
    dummy->dimensions = views_bounds(extraction->region, view);
    FOR_EACH (reference, view->references) {
        Expr *element = reference.designator;
        element->operands[0] = build_symbol(dummy);
        FOR_INDEX (d, reference.subscripts) {
            if (d > 0)
                arrput(element->operands, NULL);
            recover_set_subscript(program, element, d,
                                  polynomial_offset(reference.subscripts[d], 1));
        }
    }
    view->dummy = dummy;
}

static bool gives_known_value(const Region *region, Symbol **scalars, const Symbol *variable)
{
    FOR_EACH (scalar, scalars) {
        Polynomial known = values_of(&region->values, scalar);
        if (known && polynomial_mentions(known, variable))
            return true;
    }
    return false;
}

/* A scalar whose value is known becomes a local that is set from that, so that it stays known. */
static void find_locals(Extraction *extraction, const Stmt *last)
{
    Region *region = extraction->region;
    Flow *within = flow_of_stmts(region->stmts);
    Symbol **scalars = NULL;
    Expr **exprs = walk_flat_exprs(region->stmts);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_SYMBOL && expr_variable(expr) && expr->rank == 0)
            ADD_ONCE(scalars, expr->symbol);
    FOR_EACH (scalar, scalars) {
        bool is_changed = values_is_changed(&region->changes, scalar);
        if (is_changed && flow_needed_after(region->procedure->flow, last, scalar, NULL, NULL))
            continue;
        Polynomial known = values_of(&region->values, scalar);
        if (known)
            arrput(extraction->preamble,
                   recover_assignment(extraction->program, last->at, scalar, known));
        if (known || (is_changed && !flow_needed_at_start(within, scalar) &&
                      !gives_known_value(region, scalars, scalar)))
            arrput(extraction->locals, scalar);
    }
}

static Unit *new_subroutine(Program *program, Unit *caller, Position at, int number)
{
    Unit *module = caller->host;
    while (module && module->kind != UNIT_MODULE)
        module = module->host;
    Unit *unit =
        NEW(Unit, .kind = UNIT_SUBROUTINE, .name = name_of(caller->name ? caller->name : "main"),
            .at = at, .end = at, .host = module, .self = NEW(Symbol, .kind = SYMBOL_PROCEDURE),
            .is_recursive = caller->is_recursive);
    versions_name(program, unit, "shaped", number);
    return unit;
}

Stmt *extract_region(Program *program, Region *region, const Stmt *last)
{
    Unit *caller = region->procedure->unit;
    Position at = region->stmts[0]->at;
    Extraction extraction = {program, region,
                             .unit = new_subroutine(program, caller, at, region->number)};
    Unit *unit = extraction.unit;
    FOR_INDEX (v, region->views)
        pass_view(&extraction, &region->views[v]);
    find_locals(&extraction, last);
    unit->body = extraction.preamble;
    APPEND_ALL(unit->body, region->stmts);
    FOR_EACH (view, region->views)
        walk_declaration(view.dummy, rename_in_declaration, &extraction);
    walk_all_exprs(unit->body, rename_symbol, &extraction);
    effects_analyze(VECTOR(Unit *, unit));
    Symbol **integers = NULL;
    FOR_EACH (symbol, unit->symbols)
        if (values_can_track(symbol))
            arrput(integers, symbol);
    recover_remove_dead(unit, integers);
    Symbol *callee = unit->host ? unit->self : versions_external_symbol(caller, unit, &(Symbol){0});
    return build_call_statement(at, build_call(callee, extraction.arguments));
}
