/* Constructors of typed expressions, for the passes that generate code. */
#include "ir/build.h"

#include <string.h>

#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

Type type_integer(int kind)
{
    return (Type){.base = TYPE_INTEGER, .kind = kind};
}

Type type_logical(void)
{
    return (Type){.base = TYPE_LOGICAL, .kind = 4};
}

static int larger(int left, int right)
{
    return left > right ? left : right;
}

Expr *build_integer_of_kind(int64_t value, int kind)
{
    return NEW(Expr, .kind = EXPR_INTEGER, .type = type_integer(kind), .value = value);
}

Expr *build_integer(int64_t value)
{
    return build_integer_of_kind(value, value < -INT32_MAX || value > INT32_MAX ? 8 : 4);
}

Expr *build_logical(bool value)
{
    return NEW(Expr, .kind = EXPR_LOGICAL, .type = type_logical(), .value = value);
}

Expr *build_string(const char *text)
{
    int64_t length = (int64_t)strlen(text);
    Type type = {.base = TYPE_CHARACTER, .kind = 1, .length = build_integer(length)};
    return NEW(Expr, .kind = EXPR_STRING, .type = type, .text = text, .value = length);
}

Expr *build_label(int label)
{
    return NEW(Expr, .kind = EXPR_LABEL, .value = label);
}

Expr *build_star(void)
{
    return NEW(Expr, .kind = EXPR_STAR);
}

Expr *build_symbol(Symbol *symbol)
{
    return NEW(Expr, .kind = EXPR_SYMBOL, .symbol = symbol, .type = symbol->type,
               .rank = COUNT(symbol->dimensions));
}

/* The rank of what stands left of the last part, as in p(:)%x(1). */
static int parent_rank(const Expr *array)
{
    return array->kind == EXPR_COMPONENT ? array->operands[0]->rank : 0;
}

Expr *build_subscript(Expr *array, Expr **subscripts)
{
    Expr *expr = NEW(Expr, .kind = EXPR_SUBSCRIPT, .at = array->at, .type = array->type,
                     .rank = parent_rank(array), .operands = EXPRS(array));
    FOR_EACH (subscript, subscripts) {
        arrput(expr->operands, subscript);
        expr->rank += subscript->kind == EXPR_TRIPLET || subscript->rank > 0;
    }
    return expr;
}

Expr *build_component(Expr *structure, Symbol *component)
{
    return NEW(Expr, .kind = EXPR_COMPONENT, .at = structure->at, .symbol = component,
               .type = component->type, .operands = EXPRS(structure),
               .rank = larger(structure->rank, COUNT(component->dimensions)));
}

Expr *build_triplet(Expr *first, Expr *last, Expr *stride)
{
    return NEW(Expr, .kind = EXPR_TRIPLET, .operands = EXPRS(first, last, stride));
}

Expr *build_paren(Expr *operand)
{
    return NEW(Expr, .kind = EXPR_PAREN, .at = operand->at, .type = operand->type,
               .rank = operand->rank, .operands = EXPRS(operand));
}

Expr *build_unary(Operator op, Expr *operand)
{
    Expr *expr = build_paren(operand);
    expr->kind = EXPR_UNARY;
    expr->op = op;
    return expr;
}

static Type type_of_operation(Operator op, Type left, Type right)
{
    if (op >= OP_EQ && op <= OP_GE)
        return type_logical();
    if (op == OP_CONCAT)
        return (Type){.base = TYPE_CHARACTER, .kind = left.kind};
    Type result = left.base >= right.base ? left : right;
    if ((left.base == TYPE_INTEGER) == (right.base == TYPE_INTEGER))
        result.kind = larger(left.kind, right.kind);
    return result;
}

Expr *build_binary(Operator op, Expr *left, Expr *right)
{
    return NEW(Expr, .kind = EXPR_BINARY, .op = op, .at = left->at,
               .type = type_of_operation(op, left->type, right->type),
               .rank = larger(left->rank, right->rank), .operands = EXPRS(left, right));
}

static Expr *joined(Operator op, Expr *left, Expr *right)
{
    if (!left || !right)
        return left ? left : right;
    return build_binary(op, left, right);
}

Expr *build_and(Expr *left, Expr *right)
{
    return joined(OP_AND, left, right);
}

Expr *build_or(Expr *left, Expr *right)
{
    return joined(OP_OR, left, right);
}

Expr *build_call(Symbol *procedure, Expr **arguments)
{
    return NEW(Expr, .kind = EXPR_CALL, .symbol = procedure, .type = procedure->type,
               .operands = arguments);
}

/* Small enough that sums and products of two cannot overflow. */
static bool is_small_literal(const Expr *expr)
{
    return expr->kind == EXPR_INTEGER && expr->value >= -INT32_MAX && expr->value <= INT32_MAX;
}

static Expr *folded(int64_t value, const Expr *left, const Expr *right)
{
    Expr *literal = build_integer(value);
    literal->type.kind = larger(literal->type.kind, larger(left->type.kind, right->type.kind));
    return literal;
}

/* `expr + sign * constant`, merged with a constant that ends `expr`. */
static Expr *offset_by(Expr *expr, const Expr *constant, int sign)
{
    int64_t offset = sign * constant->value;
    if (is_small_literal(expr))
        return folded(expr->value + offset, expr, constant);
    if (expr->kind == EXPR_BINARY && expr->op <= OP_SUBTRACT &&
        is_small_literal(expr->operands[1])) {
        offset += expr->op == OP_ADD ? expr->operands[1]->value : -expr->operands[1]->value;
        expr = expr->operands[0];
    }
    if (offset == 0)
        return expr;
    return build_binary(offset > 0 ? OP_ADD : OP_SUBTRACT, expr,
                        folded(offset > 0 ? offset : -offset, constant, constant));
}

Expr *build_add(Expr *left, Expr *right)
{
    if (is_small_literal(right))
        return offset_by(left, right, 1);
    if (is_small_literal(left))
        return offset_by(right, left, 1);
    return build_binary(OP_ADD, left, right);
}

Expr *build_subtract(Expr *left, Expr *right)
{
    if (is_small_literal(right))
        return offset_by(left, right, -1);
    if (is_small_literal(left) && left->value == 0)
        return build_unary(OP_SUBTRACT, right);
    return build_binary(OP_SUBTRACT, left, right);
}

Expr *build_multiply(Expr *left, Expr *right)
{
    if (is_small_literal(left) && is_small_literal(right))
        return folded(left->value * right->value, left, right);
    if (is_small_literal(right))
        return build_multiply(right, left);
    if (is_small_literal(left) && left->value == 1)
        return right;
    if (is_small_literal(left) && left->value == -1)
        return build_unary(OP_SUBTRACT, right);
    return build_binary(OP_MULTIPLY, left, right);
}

Expr *build_converted(const Program *program, Expr *integer, int kind)
{
    if (integer->type.base == TYPE_INTEGER && integer->type.kind == kind)
        return integer;
    if (is_small_literal(integer) && kind >= 4)
        return build_integer_of_kind(integer->value, kind);
    Expr *kind_argument =
        kind == program->kinds.integer ? NULL : build_integer_of_kind(kind, program->kinds.integer);
    return intrinsic_call(program, "int", EXPRS(integer, kind_argument));
}

Expr *build_index(const Program *program, Expr *integer)
{
    return build_converted(program, integer, INDEX_KIND);
}

Expr *build_extreme(const Program *program, const char *name, Expr **operands)
{
    if (COUNT(operands) == 1)
        return operands[0];
    int kind = 1;
    FOR_EACH (operand, operands)
        kind = larger(kind, operand->type.kind);
    FOR_INDEX (i, operands)
        operands[i] = build_converted(program, operands[i], kind);
    return intrinsic_call(program, name, operands);
}

Bounds build_hull(const Program *program, const Expr *first, const Expr *last)
{
    return (Bounds){build_extreme(program, "min", EXPRS(copy_expr(first), copy_expr(last))),
                    build_extreme(program, "max", EXPRS(copy_expr(first), copy_expr(last)))};
}

Expr *build_floor_quotient(const Program *program, Expr *value, int64_t divisor)
{
    if (divisor == 1)
        return value;
    Expr *rest =
        intrinsic_call(program, "modulo",
                       EXPRS(copy_expr(value), build_integer_of_kind(divisor, value->type.kind)));
    return build_binary(OP_DIVIDE, build_subtract(value, rest), build_integer(divisor));
}

Expr *build_element(Symbol *vector, int index)
{
    return build_subscript(build_symbol(vector), EXPRS(build_integer(index)));
}

Expr *build_full_section(Expr *array)
{
    Expr **triplets = NULL;
    for (int d = 0; d < array->rank; d++)
        arrput(triplets, build_triplet(NULL, NULL, NULL));
    return build_subscript(array, triplets);
}

Expr *build_inquiry(const Program *program, const char *name, Symbol *array, int dimension)
{
    Expr *number = build_integer_of_kind(dimension + 1, program->kinds.integer);
    return intrinsic_call(program, name, EXPRS(build_symbol(array), number));
}

Expr **build_all_bounds(const Program *program, Symbol *array)
{
    Expr **bounds = NULL;
    FOR_INDEX (d, array->dimensions) {
        arrput(bounds, build_inquiry(program, "lbound", array, d));
        arrput(bounds, build_inquiry(program, "ubound", array, d));
    }
    return bounds;
}

Expr *build_bound(const Program *program, Symbol *array, int dimension, bool is_upper)
{
    Bounds bounds = array->dimensions[dimension];
    int64_t value = 0;
    if (constant_integer(is_upper ? bounds.upper : bounds.lower, &value))
        return build_integer(value);
    return build_inquiry(program, is_upper ? "ubound" : "lbound", array, dimension);
}

Expr *build_array(Type type, Expr **elements)
{
    return NEW(Expr, .kind = EXPR_ARRAY, .type = type, .rank = 1, .operands = elements);
}

Expr *build_index_array(Expr **elements)
{
    Expr *array = build_array(type_integer(INDEX_KIND), elements);
    array->value = 1;
    return array;
}
