/* Constructors of typed nodes, for the passes that generate code. */
#include "ir/build.h"

#include <string.h>

#include "ir/directive.h"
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

Expr *build_inquiry(const Program *program, const char *name, Symbol *array, int dimension)
{
    Expr *number = build_integer_of_kind(dimension + 1, program->kinds.integer);
    return intrinsic_call(program, name, EXPRS(build_symbol(array), number));
}

Expr *build_index_array(Expr **elements)
{
    return NEW(Expr, .kind = EXPR_ARRAY, .type = type_integer(INDEX_KIND), .rank = 1, .value = 1,
               .operands = elements);
}

Stmt *build_assign(Position at, Expr *target, Expr *value)
{
    return NEW(Stmt, .kind = STMT_ASSIGN, .at = at, .target = target, .value = value);
}

Stmt *build_call_statement(Position at, Expr *call)
{
    return NEW(Stmt, .kind = STMT_CALL, .at = at, .value = call);
}

Stmt *build_if(Position at, Expr *condition, Stmt **body, Stmt **otherwise)
{
    return NEW(Stmt, .kind = STMT_IF, .at = at, .condition = condition, .body = body,
               .otherwise = otherwise);
}

Stmt *build_do(Position at, Symbol *index, Expr *first, Expr *last, Expr *step, Stmt **body)
{
    return NEW(Stmt, .kind = STMT_DO, .at = at, .target = build_symbol(index), .first = first,
               .last = last, .step = step, .body = body);
}

Stmt *build_while(Position at, Expr *condition, Stmt **body)
{
    return NEW(Stmt, .kind = STMT_WHILE, .at = at, .condition = condition, .body = body);
}

void build_test_within(Stmt *loop, Stmt **before)
{
    static const int UNNAMED = -1; /* no other construct has it, and the nearest is the loop */
    if (!loop->construct)
        loop->construct = UNNAMED;
    Stmt *exit = NEW(Stmt, .kind = STMT_EXIT, .at = loop->at, .construct = loop->construct);
    arrput(before, build_if(loop->at, build_unary(OP_NOT, loop->condition), STMTS(exit), NULL));
    APPEND_ALL(before, loop->body);
    loop->body = before;
    loop->condition = NULL;
}

Stmt *build_comment(Position at, const char *text)
{
    return NEW(Stmt, .kind = STMT_COMMENT, .at = at, .name = text);
}

Advice *build_own_advice(Stmt *loop)
{
    loop->advice =
        loop->advice ? pool_copy(loop->advice, sizeof(Advice)) : NEW(Advice, .at = loop->at);
    return loop->advice;
}

int build_fresh_label(Unit *unit)
{
    enum { GREATEST_LABEL = 99999 };
    Stmt **stmts = walk_flat_stmts(unit->body);
    APPEND_ALL(stmts, unit->formats);
    for (;;) {
        int label = GREATEST_LABEL - unit->fresh_labels++;
        bool is_used = false;
        FOR_EACH (stmt, stmts)
            is_used |= stmt->label == label;
        if (!is_used)
            return label;
    }
}

Symbol *build_declared(Unit *unit, SymbolKind kind, const char *name)
{
    Symbol *symbol = NEW(Symbol, .kind = kind, .name = name_of(name), .at = unit->at, .owner = unit,
                         .attributes = ATTR_GENERATED);
    arrput(unit->symbols, symbol);
    return symbol;
}

Symbol *build_variable(Unit *unit, const char *name, Type type)
{
    Symbol *symbol = build_declared(unit, SYMBOL_VARIABLE, name);
    symbol->type = type;
    return symbol;
}

Symbol *build_allocatable(Unit *unit, const char *name, Type type, int rank)
{
    Symbol *symbol = build_variable(unit, name, type);
    symbol->attributes |= ATTR_ALLOCATABLE;
    for (int d = 0; d < rank; d++)
        arrput(symbol->dimensions, (Bounds){0});
    return symbol;
}

Symbol *build_vector(Unit *unit, const char *name, Type type, int length)
{
    Symbol *symbol = build_variable(unit, name, type);
    symbol->dimensions = VECTOR(Bounds, {build_integer(1), build_integer(length)});
    return symbol;
}

void build_move_symbol(Symbol *symbol, Unit *to)
{
    int position = POSITION_OF(symbol->owner->symbols, symbol);
    if (position >= 0)
        arrdel(symbol->owner->symbols, position);
    symbol->owner = to;
    arrput(to->symbols, symbol);
    FOR_EACH (member, symbol->members)
        if (member->kind == SYMBOL_COMPONENT)
            member->owner = to;
}

Stmt *build_allocate(Position at, Symbol *array, const Bounds *bounds)
{
    Expr **triplets = NULL;
    FOR_INDEX (d, array->dimensions)
        arrput(triplets, build_triplet(bounds[d].lower, bounds[d].upper, NULL));
    Expr *item = triplets ? build_subscript(build_symbol(array), triplets) : build_symbol(array);
    return NEW(Stmt, .kind = STMT_ALLOCATE, .at = at, .items = EXPRS(item));
}

Stmt *build_deallocate(Position at, Symbol *array)
{
    return NEW(Stmt, .kind = STMT_DEALLOCATE, .at = at, .items = EXPRS(build_symbol(array)));
}
