/* Reads expressions as affine forms. Whatever is invariant but not linear becomes a parameter. */
#include "analysis/affine.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

/* Beyond this, products of coefficients could overflow. */
static const int64_t LARGEST_FACTOR = 1 << 30;

int64_t affine_parameter(const Affine *affine, int number)
{
    return number < COUNT(affine->parameters) ? affine->parameters[number] : 0;
}

Affine affine_add(Affine left, int64_t factor, Affine right)
{
    Affine sum = {.constant = left.constant + factor * right.constant};
    for (int depth = 0; depth < MAX_DEPTH; depth++)
        sum.loops[depth] = left.loops[depth] + factor * right.loops[depth];
    for (int i = 0; i < COUNT(left.parameters) || i < COUNT(right.parameters); i++)
        arrput(sum.parameters, affine_parameter(&left, i) + factor * affine_parameter(&right, i));
    return sum;
}

int affine_loop_count(const Affine *affine)
{
    int count = 0;
    for (int depth = 0; depth < MAX_DEPTH; depth++)
        count += affine->loops[depth] != 0;
    return count;
}

int affine_innermost(const Affine *affine)
{
    int depth = MAX_DEPTH - 1;
    while (depth >= 0 && affine->loops[depth] == 0)
        depth--;
    return depth;
}

Affine affine_without_loops(Affine affine)
{
    return (Affine){.parameters = affine.parameters, .constant = affine.constant};
}

bool affine_is_constant(const Affine *affine)
{
    FOR_EACH (coefficient, affine->parameters)
        if (coefficient != 0)
            return false;
    return affine_innermost(affine) < 0;
}

bool affine_distance(const Affine *left, const Affine *right, int64_t *distance)
{
    for (int depth = 0; depth < MAX_DEPTH; depth++)
        if (left->loops[depth] != right->loops[depth])
            return false;
    for (int i = 0; i < COUNT(left->parameters) || i < COUNT(right->parameters); i++)
        if (affine_parameter(left, i) != affine_parameter(right, i))
            return false;
    *distance = left->constant - right->constant;
    return true;
}

bool affine_equal(const Affine *left, const Affine *right)
{
    int64_t distance = 0;
    return affine_distance(left, right, &distance) && distance == 0;
}

Expr *affine_expr(const Affine *affine, Expr *const *parameters)
{
    Expr *sum = build_integer(0);
    FOR_INDEX (i, affine->parameters)
        if (affine->parameters[i] > 0)
            sum = build_add(sum, build_multiply(build_integer(affine->parameters[i]),
                                                copy_expr(parameters[i])));
    FOR_INDEX (i, affine->parameters)
        if (affine->parameters[i] < 0)
            sum = build_subtract(sum, build_multiply(build_integer(-affine->parameters[i]),
                                                     copy_expr(parameters[i])));
    return build_add(sum, build_integer(affine->constant));
}

static bool is_nonzero_constant(const Expr *expr)
{
    int64_t value = 0;
    return constant_integer(expr, &value) && value != 0;
}

static bool are_invariant(const AffineScope *scope, const Expr *expr, int first)
{
    for (int i = first; i < COUNT(expr->operands); i++)
        if (expr->operands[i] && !affine_is_invariant(scope, expr->operands[i]))
            return false;
    return true;
}

static bool is_always_there(const Symbol *symbol)
{
    return !(symbol->attributes & (ATTR_OPTIONAL | ATTR_POINTER | ATTR_VOLATILE));
}

static bool is_invariant_intrinsic(const AffineScope *scope, const Expr *call)
{
    Name name = intrinsic_generic_name(call);
    if (name_among(name, "size lbound ubound")) {
        const Expr *array = call->operands[0];
        return array->kind == EXPR_SYMBOL && are_invariant(scope, call, 1) &&
               !((array->symbol->attributes & ATTR_TEMPORARY) && !array->symbol->layout &&
                 CONTAINS(scope->written, array->symbol)) &&
               (array->symbol->layout || is_always_there(array->symbol));
    }
    if (name_among(name, "mod modulo"))
        return is_nonzero_constant(call->operands[1]) && are_invariant(scope, call, 0);
    return name_among(name, "min max abs sign int merge iand ior ishft number_of_processors") &&
           are_invariant(scope, call, 0);
}

bool affine_is_invariant(const AffineScope *scope, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_REAL:
    case EXPR_LOGICAL:
        return true;
    case EXPR_SYMBOL:
        return expr->symbol->kind == SYMBOL_CONSTANT ||
               (expr_variable(expr) && !expr->symbol->layout && is_always_there(expr->symbol) &&
                !(expr->symbol->attributes & ATTR_ALLOCATABLE) &&
                !effects_touch(scope->written, expr->symbol));
    case EXPR_COMPONENT:
        return !(expr->symbol->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE)) &&
               are_invariant(scope, expr, 0);
    case EXPR_BINARY:
        return (expr->op != OP_DIVIDE || is_nonzero_constant(expr->operands[1])) &&
               are_invariant(scope, expr, 0);
    case EXPR_UNARY:
    case EXPR_PAREN:
    case EXPR_SUBSCRIPT:
        return are_invariant(scope, expr, 0);
    case EXPR_INTRINSIC:
        return is_invariant_intrinsic(scope, expr);
    default:
        return false;
    }
}

static Affine parameter_for(AffineScope *scope, const Expr *expr)
{
    Affine affine = {0};
    int number = 0;
    for (; number < COUNT(scope->parameters) && !expr_equal(scope->parameters[number], expr);
         number++)
        arrput(affine.parameters, 0);
    if (number == COUNT(scope->parameters)) {
        arrput(scope->parameters, copy_expr(expr));
        arrlast(scope->parameters)->keyword = NULL;
    }
    arrput(affine.parameters, 1);
    return affine;
}

static bool is_small(const Affine *affine)
{
    int64_t *values = VECTOR(int64_t, affine->constant);
    APPEND_ALL(values, affine->parameters);
    for (int depth = 0; depth < MAX_DEPTH; depth++)
        arrput(values, affine->loops[depth]);
    FOR_EACH (value, values)
        if (value > LARGEST_FACTOR || value < -LARGEST_FACTOR)
            return false;
    return true;
}

static bool affine_of_operation(AffineScope *scope, const Expr *expr, Affine *result)
{
    Affine left = {0};
    Affine right = {0};
    if (expr->op > OP_MULTIPLY || !affine_of(scope, arrlast(expr->operands), &right) ||
        (expr->kind == EXPR_BINARY && !affine_of(scope, expr->operands[0], &left)))
        return false;
    if (expr->op != OP_MULTIPLY) {
        *result = affine_add(left, expr->op == OP_ADD ? 1 : -1, right);
        return true;
    }
    Affine factor = affine_is_constant(&left) ? left : right;
    if (!is_small(&left) || !is_small(&right) || !affine_is_constant(&factor))
        return false;
    *result = affine_add((Affine){0}, factor.constant, affine_is_constant(&left) ? right : left);
    return true;
}

static bool is_transparent(const Expr *expr)
{
    return expr->kind == EXPR_PAREN || (expr_is_intrinsic(expr, "int") && expr->type.kind >= 4);
}

bool affine_of(AffineScope *scope, const Expr *expr, Affine *result)
{
    if (!expr || expr->type.base != TYPE_INTEGER || expr->rank != 0)
        return false;
    *result = (Affine){0};
    if (constant_integer(expr, &result->constant))
        return result->constant / LARGEST_FACTOR / LARGEST_FACTOR == 0;
    if (expr->kind == EXPR_SYMBOL)
        FOR_EACH (binding, scope->bindings)
            if (binding.variable == expr->symbol) {
                *result = binding.value;
                return !binding.envelope;
            }
    if (is_transparent(expr) && affine_of(scope, expr->operands[0], result))
        return true;
    if ((expr->kind == EXPR_BINARY || expr->kind == EXPR_UNARY) &&
        affine_of_operation(scope, expr, result))
        return true;
    if (!affine_is_invariant(scope, expr))
        return false;
    *result = parameter_for(scope, expr);
    return true;
}
