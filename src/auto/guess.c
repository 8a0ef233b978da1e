/* Guesses at values, at the time of statements and at the chance of branches. A variable is taken
 * to keep the value that it was last seen to get. */
#include <math.h>

#include "analysis/effects.h"
#include "auto/model.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

static const Guess NO_GUESS = {.value = NAN};

/* A member of COMMON has a symbol in each procedure, usually of the same name. */
static const void *key_of(const Symbol *variable)
{
    return variable->common ? (const void *)variable->name : variable;
}

void guess_set(Model *model, const Expr *variable, Guess guess)
{
    if (variable->kind == EXPR_SYMBOL && variable->rank == 0 && variable->type.base == TYPE_INTEGER)
        hmput(model->guesses, key_of(variable->symbol), guess);
}

static Guess guess_of_variable(Model *model, const Symbol *variable)
{
    ptrdiff_t known = hmgeti(model->guesses, key_of(variable));
    return known >= 0 ? model->guesses[known].value : guess_of(model, variable->initial);
}

static double result_of(Operator op, double left, double right)
{
    switch (op) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return right == 0 ? NAN : trunc(left / right);
    default:
        return op == OP_POWER ? pow(left, right) : NAN;
    }
}

bool guess_is_sure(Guess guess)
{
    return !isnan(guess.value) && !guess.is_rough && !guess.varies;
}

static Guess guess_of_operation(Operator op, Guess left, Guess right)
{
    bool is_product = op == OP_MULTIPLY && !guess_is_sure(left) && !guess_is_sure(right);
    return (Guess){result_of(op, left.value, right.value), left.varies || right.varies,
                   left.is_rough || right.is_rough,
                   op < OP_DIVIDE && (is_product || left.is_product || right.is_product)};
}

static Guess guess_of_intrinsic(Model *model, const Expr *call)
{
    Name name = intrinsic_generic_name(call);
    if (name_among(name, "int abs"))
        return guess_of(model, call->operands[0]);
    if (!name_among(name, "min max"))
        return NO_GUESS;
    Guess extreme = guess_of(model, call->operands[0]);
    FOR_EACH (operand, call->operands) {
        Guess guess = operand ? guess_of(model, operand) : extreme;
        extreme.varies |= guess.varies;
        extreme.is_rough |= guess.is_rough;
        if (isnan(guess.value) || (guess.value < extreme.value) == name_is(name, "min"))
            extreme.value = isnan(extreme.value) ? NAN : guess.value;
    }
    return extreme;
}

Guess guess_of(Model *model, const Expr *expr)
{
    int64_t value = 0;
    if (!expr || expr->type.base != TYPE_INTEGER || expr->rank > 0)
        return NO_GUESS;
    if (constant_integer(expr, &value))
        return (Guess){.value = (double)value};
    switch (expr->kind) {
    case EXPR_SYMBOL:
        return guess_of_variable(model, expr->symbol);
    case EXPR_PAREN:
        return guess_of(model, expr->operands[0]);
    case EXPR_UNARY:
        return guess_of_operation(expr->op, (Guess){0}, guess_of(model, expr->operands[0]));
    case EXPR_BINARY:
        return guess_of_operation(expr->op, guess_of(model, expr->operands[0]),
                                  guess_of(model, expr->operands[1]));
    case EXPR_INTRINSIC:
        return guess_of_intrinsic(model, expr);
    default:
        return NO_GUESS;
    }
}

Guess guess_count(Model *model, const Expr *first, const Expr *last, const Expr *step)
{
    Guess count = guess_of_operation(OP_SUBTRACT, guess_of(model, last),
                                     first ? guess_of(model, first) : (Guess){.value = 1});
    double stride = step ? guess_of(model, step).value : 1;
    count.value = stride == 0 ? NAN : floor(count.value / stride) + 1;
    if (count.value < 1)
        count.value = guess_is_sure(count) ? 1 : NAN;
    return count;
}

/* The times of operations, in nanoseconds. */
static const double SIMPLE = 0.25, SLOW = 2, LIBRARY = 15, FOREIGN = 200, INPUT_OUTPUT = 500;

static double work_of_expr(const Expr *expr)
{
    double width = expr->type.base == TYPE_COMPLEX ? 3 : 1;
    switch (expr->kind) {
    case EXPR_BINARY:
        if (expr->op == OP_POWER)
            return expr->operands[1]->type.base == TYPE_INTEGER ? SIMPLE : LIBRARY;
        return width * (expr->op == OP_DIVIDE ? SLOW : SIMPLE);
    case EXPR_SUBSCRIPT:
        return width * SIMPLE;
    case EXPR_CALL:
        return effects_call_is_foreign(expr) ? FOREIGN : SLOW;
    case EXPR_INTRINSIC:
        if (name_among(intrinsic_generic_name(expr), "sqrt mod modulo"))
            return SLOW;
        return name_among(intrinsic_generic_name(expr),
                          "exp log log10 sin cos tan asin acos atan atan2 sinh cosh tanh erf erfc "
                          "gamma")
                   ? LIBRARY
                   : SIMPLE;
    default:
        return 0;
    }
}

double guess_work(Stmt *stmt)
{
    double work = stmt->kind == STMT_IO ? INPUT_OUTPUT : SIMPLE;
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        work += work_of_expr(expr);
    return work;
}

static bool acts(Stmt **stmts)
{
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_IO || (stmt->kind == STMT_CALL && stmt->value->kind == EXPR_CALL &&
                                      effects_of_call(stmt->value)->acts))
            return true;
    return false;
}

double guess_chance(const Stmt *branch)
{
    static const double SELDOM = 0.1, EVEN = 0.5;
    if (branch->body && arrlast(branch->body)->kind == STMT_STOP)
        return 0;
    if (branch->otherwise && branch->otherwise[0]->is_last_resort)
        return 1;
    const Expr *condition = branch->condition;
    bool is_equality = condition->kind == EXPR_BINARY && condition->op == OP_EQ;
    return (is_equality && !branch->otherwise) || acts(branch->body) ? SELDOM : EVEN;
}
