/* Resolves an expression by its kind, types literals, and says what each context demands. */
#include "sema/expr.h"

#include <string.h>

#include "ir/build.h"
#include "ir/intrinsic_table.h"
#include "sema/declare.h"
#include "sema/flow.h"

static bool resolve_literal(Scope *scope, Expr *expr, BaseType base)
{
    TypeSyntax syntax = {.base = base,
                         .kind = expr->written_type ? expr->written_type->type.kind : NULL,
                         .is_double = base == TYPE_REAL && strpbrk(expr->text, "dD")};
    expr->written_type = NULL;
    if (!type_resolve(scope, &syntax, NULL, expr->at, &expr->type))
        return false;
    if (base == TYPE_REAL && strpbrk(expr->text, "qQ"))
        expr->type.kind = 16;
    if (base == TYPE_CHARACTER)
        expr->type.length->value = expr->value;
    return true;
}

static bool resolve_complex(Scope *scope, Expr *expr)
{
    Type widest = {0};
    FOR_EACH (part, expr->operands) {
        if (!expr_resolve(scope, part))
            return false;
        if ((part->type.base != TYPE_INTEGER && part->type.base != TYPE_REAL) || part->rank > 0 ||
            !check_is_constant(part))
            return sema_error(scope, part->at,
                              "a part of a complex literal must be a constant; use CMPLX");
        widest = intrinsic_wider_type(widest, part->type);
    }
    int kind = widest.base == TYPE_REAL ? widest.kind : scope->sema->program->kinds.real;
    expr->type = (Type){.base = TYPE_COMPLEX, .kind = kind};
    return true;
}

static bool resolve_paren(Scope *scope, Expr *expr)
{
    if (!expr_resolve(scope, expr->operands[0]))
        return false;
    expr->type = expr->operands[0]->type;
    expr->rank = expr->operands[0]->rank;
    return true;
}

bool expr_resolve_argument(Scope *scope, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_INTEGER:
        return resolve_literal(scope, expr, TYPE_INTEGER);
    case EXPR_REAL:
        return resolve_literal(scope, expr, TYPE_REAL);
    case EXPR_LOGICAL:
        return resolve_literal(scope, expr, TYPE_LOGICAL);
    case EXPR_STRING:
        return resolve_literal(scope, expr, TYPE_CHARACTER);
    case EXPR_COMPLEX:
        return resolve_complex(scope, expr);
    case EXPR_HOLLERITH:
    case EXPR_BOZ:
        return true;
    case EXPR_LABEL:
        return flow_refer(scope, expr, LABEL_TARGET);
    case EXPR_NAME:
        return reference_resolve_name(scope, expr);
    case EXPR_APPLY:
        return reference_resolve_apply(scope, expr);
    case EXPR_COMPONENT:
        return reference_resolve_component(scope, expr);
    case EXPR_PAREN:
        return resolve_paren(scope, expr);
    case EXPR_UNARY:
    case EXPR_BINARY:
        return operator_resolve(scope, expr);
    case EXPR_ARRAY:
        return constructor_resolve_array(scope, expr);
    default:
        return sema_error(scope, expr->at, "an expression is needed here");
    }
}

bool expr_resolve(Scope *scope, Expr *expr)
{
    return expr_resolve_argument(scope, expr) && check_has_value(scope, expr);
}

static bool check_scalar(Scope *scope, const Expr *expr, const char *what)
{
    return expr->rank == 0 || sema_error(scope, expr->at, "%s must be a scalar", what);
}

static bool check_base(Scope *scope, const Expr *expr, BaseType base, const char *what)
{
    return expr->type.base == base ||
           sema_error(scope, expr->at, "%s must be %s, not %s", what, type_base_spelling(base),
                      type_spelling(expr->type));
}

bool expr_check_scalar(Scope *scope, const Expr *expr, BaseType base, const char *what)
{
    return check_base(scope, expr, base, what) && check_scalar(scope, expr, what);
}

bool expr_resolve_scalar(Scope *scope, Expr *expr, BaseType base, const char *what)
{
    return !expr || (expr_resolve(scope, expr) && expr_check_scalar(scope, expr, base, what));
}

bool expr_resolve_index(Scope *scope, Expr *expr, const char *what)
{
    if (!expr)
        return true;
    if (!expr_resolve(scope, expr))
        return false;
    if (expr->type.base == TYPE_REAL) {
        Expr *real = pool_copy(expr, sizeof *expr);
        *expr = *intrinsic_call(scope->sema->program, "int", EXPRS(real));
        expr->at = real->at;
    }
    return check_base(scope, expr, TYPE_INTEGER, what);
}

bool expr_resolve_scalar_index(Scope *scope, Expr *expr, const char *what)
{
    return !expr || (expr_resolve_index(scope, expr, what) && check_scalar(scope, expr, what));
}

bool expr_resolve_variable(Scope *scope, Expr *expr)
{
    const Expr *name = expr->kind == EXPR_APPLY ? expr->operands[0] : NULL;
    if (name && name->kind == EXPR_NAME && !scope_lookup(scope, name->name)) {
        Binding *unknown = scope_imply(scope, name->name, name->at);
        if (!unknown)
            return false;
        unknown->is_broken = true;
        return sema_error(scope, name->at, "'%s' is not declared as an array", name->name);
    }
    return expr_resolve(scope, expr) && check_definable(scope, expr) &&
           flow_check_not_loop_index(scope, expr);
}

bool expr_resolve_loop_bounds(Scope *scope, Expr *loop)
{
    bool is_valid = true;
    for (int i = IMPLIED_FIRST; i <= IMPLIED_STEP; i++)
        is_valid &= expr_resolve_scalar_index(scope, loop->operands[i], "a loop bound");
    return is_valid;
}

bool expr_resolve_implied_do(Scope *scope, Expr *loop, ExprResolver *resolve_item)
{
    Scope *inner = scope_nest(scope);
    bool is_valid = expr_resolve_loop_bounds(scope, loop);
    is_valid &= scope_bind_index(inner, loop->operands[IMPLIED_VARIABLE], NULL);
    for (int i = IMPLIED_ITEMS; i < COUNT(loop->operands); i++)
        is_valid &= resolve_item(inner, loop->operands[i]);
    return is_valid;
}
