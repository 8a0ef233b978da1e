/* What can fail is a subscript, a division, and a variable that is not there. */
#include "analysis/guards.h"

#include <assert.h>

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

bool guards_is_risky_division(const Expr *expr)
{
    int64_t value = 0;
    bool divides = expr->kind == EXPR_BINARY
                       ? expr->op == OP_DIVIDE
                       : expr->kind == EXPR_INTRINSIC &&
                             name_among(intrinsic_generic_name(expr), "mod modulo");
    return divides && expr->operands && expr->operands[1]->type.base == TYPE_INTEGER &&
           !(constant_integer(expr->operands[1], &value) && value > 0);
}

static bool guard_element(const Program *program, Expr *element, Expr ***guards)
{
    assert(element->operands[0]);
    Symbol *array = element->operands[0]->symbol;
    bool is_open = !array->layout && symbol_has_assumed_size(array);
    for (int d = 0; d < COUNT(array->dimensions) - is_open; d++) {
        const Expr *subscript = element->operands[d + 1];
        Expr *ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] = build_binary(
                end ? OP_LE : OP_GE, copy_expr(subscript),
                intrinsic_call(program, end ? "ubound" : "lbound",
                               EXPRS(copy_expr(element->operands[0]), build_integer(d + 1))));
        arrput(*guards, build_binary(OP_AND, ends[0], ends[1]));
    }
    return !is_open || (array->attributes & ATTR_GENERATED); /* a list has all its slots */
}

static bool guard_variable(const Program *program, Expr *variable, Expr ***guards)
{
    const Symbol *symbol = variable->symbol;
    const char *question = NULL;
    if (symbol->layout)
        return true;
    if (symbol->attributes & ATTR_OPTIONAL)
        arrput(*guards, intrinsic_call(program, "present", EXPRS(copy_expr(variable))));
    if (symbol->attributes & (ATTR_ALLOCATABLE | ATTR_POINTER))
        question = symbol->attributes & ATTR_POINTER ? "associated" : "allocated";
    if (question)
        arrput(*guards, intrinsic_call(program, question, EXPRS(copy_expr(variable))));
    return true;
}

bool guards_find(const Program *program, Expr *expr, Expr ***guards)
{
    int64_t exponent = 0;
    if (intrinsic_is_inquiry(expr))
        return expr->operands && expr->operands[0]->kind == EXPR_SYMBOL &&
               !expr_may_be_absent(expr->operands[0]);
    FOR_EACH (operand, expr->operands)
        if (operand && !guards_find(program, operand, guards))
            return false;
    if (guards_is_risky_division(expr))
        arrput(*guards, build_binary(OP_NE, copy_expr(expr->operands[1]), build_integer(0)));
    switch (expr->kind) {
    case EXPR_SYMBOL:
    case EXPR_COMPONENT:
        return guard_variable(program, expr, guards);
    case EXPR_SUBSCRIPT:
        return expr->rank == 0 && guard_element(program, expr, guards);
    case EXPR_BINARY:
        return expr->op != OP_POWER ||
               (constant_integer(expr->operands[1], &exponent) && exponent >= 0);
    case EXPR_INTRINSIC:
        return intrinsic_class(expr) == INTRINSIC_ELEMENTAL;
    default:
        return expr->kind != EXPR_CALL && expr->kind != EXPR_SUBSTRING &&
               expr->kind != EXPR_IMPLIED_DO;
    }
}

Stmt **guards_around(Position at, Expr **guards, Stmt **stmts, Stmt **otherwise)
{
    for (int g = COUNT(guards) - 1; g >= 0; g--)
        stmts = STMTS(build_if(at, guards[g], stmts, copy_stmts(otherwise)));
    return stmts;
}
