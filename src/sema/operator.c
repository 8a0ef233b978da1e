/* Types unary and binary operations. One that Fortran does not define for its operands becomes a
 * call of the user's operator. */
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic_table.h"
#include "sema/declare.h"
#include "sema/expr.h"

static const char *spelling_of(const Expr *operation)
{
    static const char *const spellings[] = {
        [OP_ADD] = "+",      [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*", [OP_DIVIDE] = "/",
        [OP_POWER] = "**",   [OP_CONCAT] = "//",  [OP_EQ] = "==",      [OP_NE] = "/=",
        [OP_LT] = "<",       [OP_LE] = "<=",      [OP_GT] = ">",       [OP_GE] = ">=",
        [OP_NOT] = ".not.",  [OP_AND] = ".and.",  [OP_OR] = ".or.",    [OP_EQV] = ".eqv.",
        [OP_NEQV] = ".neqv."};
    return operation->op == OP_DEFINED ? pool_format(".%s.", operation->name)
                                       : spellings[operation->op];
}

static Type concatenation(Type left, Type right)
{
    int64_t first = 0, second = 0, total = 0;
    bool is_known = constant_integer(left.length, &first) &&
                    constant_integer(right.length, &second) && first >= 0 && second >= 0 &&
                    !__builtin_add_overflow(first, second, &total);
    left.length = is_known ? build_integer(total) : NULL;
    return left;
}

static bool can_compare(Operator op, Type left, Type right)
{
    bool is_equality = op == OP_EQ || op == OP_NE;
    if (check_is_numeric(left) && check_is_numeric(right))
        return is_equality || (left.base != TYPE_COMPLEX && right.base != TYPE_COMPLEX);
    return left.base == TYPE_CHARACTER && type_equal(left, right);
}

/* TYPE_NONE where the operation is not intrinsic. A typeless operand takes the other's type. */
static Type intrinsic_result(const Scope *scope, Operator op, Type left, Type right)
{
    left = left.base == TYPE_NONE ? right : left;
    right = right.base == TYPE_NONE ? left : right;
    if (op <= OP_POWER && check_is_numeric(left) && check_is_numeric(right))
        return intrinsic_wider_type(left, right);
    if (op == OP_CONCAT && left.base == TYPE_CHARACTER && type_equal(left, right))
        return concatenation(left, right);
    if (op >= OP_EQ && op <= OP_GE && can_compare(op, left, right))
        return (Type){.base = TYPE_LOGICAL, .kind = scope->sema->program->kinds.integer};
    if (op >= OP_NOT && op <= OP_NEQV && left.base == TYPE_LOGICAL && right.base == TYPE_LOGICAL)
        return intrinsic_wider_type(left, right);
    return (Type){0};
}

static bool try_defined(Scope *scope, Expr *operation)
{
    Name generic = name_of(pool_format("operator(%s)", spelling_of(operation)));
    return call_try_generic(scope, generic, operation, false);
}

static bool report_undefined(Scope *scope, const Expr *operation)
{
    const char *types = type_spelling(operation->operands[0]->type);
    if (operation->kind == EXPR_BINARY)
        types = pool_format("%s and %s", types, type_spelling(operation->operands[1]->type));
    return !scope_may_have_lost_names(scope) &&
           sema_error(scope, operation->at, "the operator %s is not defined for %s",
                      spelling_of(operation), types);
}

/* The classes of IEEE_ARITHMETIC are compared as the integers that they hold. */
static void unwrap_classes(const Scope *scope, Expr *comparison)
{
    FOR_INDEX (i, comparison->operands) {
        Expr **operand = &comparison->operands[i];
        const Symbol *derived = (*operand)->type.derived;
        if (!derived || !derived->owner->scope->is_builtin ||
            !name_is(derived->name, "ieee_class_type") || (*operand)->rank > 1)
            continue;
        Expr *mold = build_integer(0);
        if ((*operand)->rank == 1)
            mold = build_array(mold->type, EXPRS(mold));
        *operand = intrinsic_call(scope->sema->program, "transfer", EXPRS(*operand, mold));
    }
}

bool operator_resolve(Scope *scope, Expr *expr)
{
    bool is_valid = true;
    FOR_EACH (operand, expr->operands)
        is_valid &= expr_resolve(scope, operand);
    if (!is_valid)
        return false;
    if (expr->op == OP_EQ || expr->op == OP_NE)
        unwrap_classes(scope, expr);
    const Expr *left = expr->operands[0], *right = arrlast(expr->operands);
    Type type = intrinsic_result(scope, expr->op, left->type, right->type);
    bool ranks_agree = left->rank == right->rank || left->rank == 0 || right->rank == 0;
    if ((type.base == TYPE_NONE || !ranks_agree) && try_defined(scope, expr))
        return arguments_conform(scope, expr);
    if (type.base == TYPE_NONE)
        return report_undefined(scope, expr);
    expr->type = type;
    expr->rank = left->rank > right->rank ? left->rank : right->rank;
    return left == right || check_conformable(scope, expr->at, left, right);
}
