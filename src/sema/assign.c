/* Statements that give a variable a value or storage: assignment in its forms, and allocation. */
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/expr.h"
#include "sema/stmt.h"

/* A defined assignment receives the value of its right side, even if that is the left side. */
static bool try_defined_assignment(Scope *scope, Stmt *stmt)
{
    Expr *target = stmt->target, *value = stmt->value;
    if (expr_variable(value) == expr_variable(target))
        value = build_paren(value);
    Expr *call = NEW(Expr, .at = stmt->at, .operands = EXPRS(target, value));
    if (!call_try_generic(scope, name_of("assignment(=)"), call, true))
        return false;
    arguments_conform(scope, call);
    *stmt = *build_call_statement(stmt->at, call);
    return true;
}

void assign_resolve(Scope *scope, Stmt *stmt)
{
    const Expr *target = stmt->target, *value = stmt->value;
    bool is_valid = expr_resolve_variable(scope, stmt->target);
    if (!expr_resolve(scope, stmt->value) || !is_valid)
        return;
    bool types_agree = check_is_numeric(target->type)
                           ? check_is_numeric(value->type)
                           : target->type.base == value->type.base && !target->type.derived;
    bool is_intrinsic = types_agree && (value->rank == 0 || value->rank == target->rank);
    if (is_intrinsic || !try_defined_assignment(scope, stmt))
        check_assignable(scope, target, value);
}

/* The object, with any bounds after it, must have one of these attributes. */
static bool resolve_object(Scope *scope, Expr *object, unsigned attributes)
{
    if (!expr_resolve(scope, object))
        return false;
    const Symbol *symbol = reference_last_symbol(object);
    if (!symbol || object->kind == EXPR_SUBSTRING)
        return sema_error(scope, object->at, "a variable is needed here");
    return (symbol->attributes & attributes) ||
           sema_error(scope, object->at, "'%s' is not %s", symbol->name,
                      attributes == ATTR_POINTER ? "a pointer" : "allocatable or a pointer");
}

static bool can_be_pointed_at(const Expr *expr)
{
    for (; expr->kind >= EXPR_SUBSCRIPT && expr->kind <= EXPR_COMPONENT; expr = expr->operands[0])
        if (expr->kind == EXPR_COMPONENT && (expr->symbol->attributes & ATTR_POINTER))
            return true;
    if (expr->kind == EXPR_SYMBOL)
        return expr->symbol->attributes & (ATTR_POINTER | ATTR_TARGET | ATTR_ASSOCIATED);
    const Unit *function = expr->kind == EXPR_CALL ? expr->symbol->interface : NULL;
    return function ? function->result->attributes & ATTR_POINTER : expr_is_intrinsic(expr, "null");
}

static bool is_pointer_bound(const Expr *bound)
{
    return bound->kind == EXPR_TRIPLET && bound->operands[0] && !bound->operands[2];
}

/* As in p(0:) => a, or p(1:m, 1:n) => a. */
static bool check_pointer_bounds(Scope *scope, const Expr *pointer, const Expr *target)
{
    if (expr_is_intrinsic(target, "null"))
        return sema_error(scope, pointer->at, "a pointer with bounds cannot be given NULL()");
    for (int i = 1; i < COUNT(pointer->operands); i++) {
        const Expr *bound = pointer->operands[i];
        if (!is_pointer_bound(bound) || !bound->operands[1] != !pointer->operands[1]->operands[1])
            return sema_error(scope, bound->at,
                              "a pointer's bounds must all be 'lower:', or all 'lower:upper'");
    }
    return true;
}

void assign_resolve_pointer(Scope *scope, Stmt *stmt)
{
    const Expr *pointer = stmt->target, *target = stmt->value;
    bool is_valid = resolve_object(scope, stmt->target, ATTR_POINTER);
    if (!expr_resolve(scope, stmt->value) || !is_valid)
        return;
    bool has_bounds = pointer->kind == EXPR_SUBSCRIPT;
    if (has_bounds && !check_pointer_bounds(scope, pointer, target))
        return;
    bool is_remapped = has_bounds && pointer->operands[1]->operands[1] && target->rank > 0;
    if (!can_be_pointed_at(target))
        sema_error(scope, target->at, "what a pointer points at must be a TARGET or a pointer");
    else if (target->type.base == TYPE_NONE)
        return;
    else if (!type_equal(pointer->type, target->type))
        sema_error(scope, target->at, "a pointer to %s cannot point at %s",
                   type_spelling(pointer->type), type_spelling(target->type));
    else if (pointer->rank != target->rank && !is_remapped)
        sema_error(scope, target->at, "a pointer of rank %d cannot point at rank %d", pointer->rank,
                   target->rank);
}

static void make_bounds(Scope *scope, Expr *object)
{
    for (int i = 1; i < COUNT(object->operands); i++) {
        Expr *bound = object->operands[i];
        if (bound->kind != EXPR_TRIPLET && bound->rank == 0) {
            Expr *one = build_integer_of_kind(1, scope->sema->program->kinds.integer);
            object->operands[i] = build_triplet(one, bound, NULL);
        } else if (bound->rank > 0 || !bound->operands[0] || !bound->operands[1] ||
                   bound->operands[2]) {
            sema_error(scope, bound->at, "a bound in ALLOCATE must be 'upper' or 'lower:upper'");
        }
    }
    object->rank = COUNT(object->operands) - 1;
}

static void resolve_allocated(Scope *scope, const Stmt *stmt, Expr *object)
{
    unsigned allowed = stmt->kind == STMT_NULLIFY ? ATTR_POINTER : ATTR_POINTER | ATTR_ALLOCATABLE;
    if (!resolve_object(scope, object, allowed))
        return;
    bool has_bounds = object->kind == EXPR_SUBSCRIPT;
    if (has_bounds && stmt->kind == STMT_ALLOCATE)
        make_bounds(scope, object);
    else if (has_bounds)
        sema_error(scope, object->at, "the whole array is needed here, without subscripts");
    else if (stmt->kind == STMT_ALLOCATE && object->rank > 0 && !stmt_specifier(stmt, "source") &&
             !stmt_specifier(stmt, "mold"))
        sema_error(scope, object->at, "'%s' needs bounds", reference_last_symbol(object)->name);
}

/* Without polymorphism, the type in ALLOCATE tells only a length. SOURCE= can tell that too. */
static void replace_written_type(Scope *scope, Stmt *allocate)
{
    Type type = {0};
    if (!type_resolve(scope, &allocate->declaration->type, NULL, allocate->at, &type) ||
        type.base != TYPE_CHARACTER || type.length->type.base != TYPE_INTEGER)
        return;
    const Program *program = scope->sema->program;
    Expr *blank = build_string(" ");
    blank->type.kind = type.kind;
    Expr *zero = build_integer_of_kind(0, type.length->type.kind);
    Expr *count = intrinsic_call(program, "max", EXPRS(type.length, zero));
    Expr *source = intrinsic_call(program, "repeat", EXPRS(blank, count));
    source->keyword = name_of("source");
    arrput(allocate->specifiers, source);
}

/* An array without bounds takes them from SOURCE= or MOLD=. With bounds, a scalar does too. */
static void check_model(Scope *scope, const Stmt *stmt, const Expr *model)
{
    FOR_EACH (object, stmt->items) {
        if (object->type.base == TYPE_NONE)
            continue;
        if (!type_equal(model->type, object->type))
            sema_error(scope, model->at, "this is %s, and what is allocated is %s",
                       type_spelling(model->type), type_spelling(object->type));
        else if (model->rank != object->rank && (model->rank > 0 || object->kind != EXPR_SUBSCRIPT))
            sema_error(scope, model->at, "this has rank %d, and what is allocated has rank %d%s",
                       model->rank, object->rank, model->rank == 0 ? " and no bounds" : "");
    }
}

static void resolve_specifier(Scope *scope, const Stmt *stmt, Expr *specifier)
{
    Name keyword = specifier->keyword;
    bool is_model = name_among(keyword, "source mold");
    if (!is_model && !name_among(keyword, "stat errmsg"))
        sema_error(scope, specifier->at, "there is no specifier '%s'", keyword);
    else if (is_model && expr_resolve(scope, specifier))
        check_model(scope, stmt, specifier);
    else if (!is_model && expr_resolve_variable(scope, specifier))
        expr_check_scalar(scope, specifier,
                          name_is(keyword, "stat") ? TYPE_INTEGER : TYPE_CHARACTER,
                          pool_format("specifier '%s'", keyword));
}

void assign_resolve_allocation(Scope *scope, Stmt *stmt)
{
    FOR_EACH (object, stmt->items)
        resolve_allocated(scope, stmt, object);
    FOR_EACH (specifier, stmt->specifiers)
        resolve_specifier(scope, stmt, specifier);
    if (stmt->declaration)
        replace_written_type(scope, stmt);
    stmt->declaration = NULL;
}
