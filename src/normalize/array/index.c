/* Reads an integer expression as a linear form over the parts that are not sums or multiples, does
 * the arithmetic there, and writes it back. */
#include "normalize/array/index.h"

#include <stdlib.h>

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Expr *atom;
    int64_t coefficient;
} Term;

typedef struct {
    Term *terms;
    int64_t constant;
} Linear;

/* Wraps as the program's own arithmetic would. */
static int64_t multiply_add(int64_t sum, int64_t left, int64_t right)
{
    return (int64_t)((uint64_t)sum + (uint64_t)left * (uint64_t)right);
}

static void add_term(Linear *sum, Expr *atom, int64_t coefficient)
{
    FOR_INDEX (i, sum->terms)
        if (expr_equal(sum->terms[i].atom, atom)) {
            sum->terms[i].coefficient = multiply_add(sum->terms[i].coefficient, coefficient, 1);
            if (sum->terms[i].coefficient == 0)
                arrdel(sum->terms, i);
            return;
        }
    if (coefficient != 0)
        arrput(sum->terms, ((Term){atom, coefficient}));
}

/* sum += factor * expr */
static void accumulate(Linear *sum, Expr *expr, int64_t factor)
{
    Expr **operands = expr->operands;
    int64_t signed_factor = multiply_add(0, factor, expr->op == OP_SUBTRACT ? -1 : 1);
    int64_t value = 0;
    bool is_product = expr->kind == EXPR_BINARY && expr->op == OP_MULTIPLY;
    if (expr->kind == EXPR_PAREN || expr->kind == EXPR_UNARY) {
        accumulate(sum, operands[0], signed_factor);
    } else if (expr->kind == EXPR_BINARY && expr->op <= OP_SUBTRACT) {
        accumulate(sum, operands[0], factor);
        accumulate(sum, operands[1], signed_factor);
    } else if (is_product && constant_integer(operands[0], &value)) {
        accumulate(sum, operands[1], multiply_add(0, factor, value));
    } else if (is_product && constant_integer(operands[1], &value)) {
        accumulate(sum, operands[0], multiply_add(0, factor, value));
    } else if (constant_integer(expr, &value)) {
        sum->constant = multiply_add(sum->constant, factor, value);
    } else {
        add_term(sum, expr, factor);
    }
}

/* left + factor * right */
static Linear combination(Expr *left, Expr *right, int64_t factor)
{
    Linear sum = {0};
    if (left)
        accumulate(&sum, left, 1);
    accumulate(&sum, right, factor);
    return sum;
}

static Expr *magnitude(Term term)
{
    return build_multiply(build_integer(llabs(term.coefficient)), term.atom);
}

/* What is added comes before what is subtracted. */
static Expr *expr_of(Linear sum)
{
    Expr *expr = NULL;
    FOR_EACH (term, sum.terms)
        if (term.coefficient > 0)
            expr = expr ? build_binary(OP_ADD, expr, magnitude(term)) : magnitude(term);
    Expr *constant = build_integer(sum.constant);
    Expr *result = expr ? expr : constant;
    FOR_EACH (term, sum.terms)
        if (term.coefficient < 0)
            result = build_subtract(result, magnitude(term));
    return expr ? build_add(result, constant) : result;
}

Expr *index_add(Expr *left, Expr *right)
{
    return expr_of(combination(left, right, 1));
}

Expr *index_subtract(Expr *left, Expr *right)
{
    return expr_of(combination(left, right, -1));
}

Expr *index_multiply(Expr *left, Expr *right)
{
    return index_scale(build_binary(OP_MULTIPLY, left, right), 1);
}

Expr *index_offset(Expr *expr, int64_t offset)
{
    return index_add(expr, build_integer(offset));
}

Expr *index_scale(Expr *expr, int64_t factor)
{
    return expr_of(combination(NULL, expr, factor));
}

Expr *index_trips(Expr *first, Expr *last, Expr *step)
{
    Expr *reach = index_add(index_subtract(last, first), step);
    int64_t divisor = 0;
    if (!constant_integer(step, &divisor) || divisor == 0)
        return build_binary(OP_DIVIDE, reach, step);
    Linear quotient = combination(NULL, reach, divisor < 0 ? -1 : 1);
    divisor = llabs(divisor);
    bool is_exact = !COUNT(quotient.terms) || quotient.constant % divisor == 0;
    FOR_EACH (term, quotient.terms)
        is_exact &= term.coefficient % divisor == 0;
    if (!is_exact)
        return build_binary(OP_DIVIDE, expr_of(quotient), build_integer(divisor));
    quotient.constant /= divisor;
    FOR_INDEX (i, quotient.terms)
        quotient.terms[i].coefficient /= divisor;
    return expr_of(quotient);
}

bool index_difference(Expr *left, Expr *right, int64_t *difference)
{
    Linear sum = combination(left, right, -1);
    *difference = sum.constant;
    return COUNT(sum.terms) == 0;
}

bool index_at_least(Expr *left, Expr *right)
{
    int64_t difference = 0;
    return index_difference(left, right, &difference) && difference >= 0;
}

bool index_split(Expr *expr, const Symbol *index, int64_t *coefficient, Expr **rest)
{
    Linear sum = combination(NULL, expr, 1);
    Linear others = {.constant = sum.constant};
    *coefficient = 0;
    FOR_EACH (term, sum.terms)
        if (term.atom->kind == EXPR_SYMBOL && term.atom->symbol == index)
            *coefficient = term.coefficient;
        else
            arrput(others.terms, term);
    *rest = expr_of(others);
    return !expr_mentions(*rest, index);
}
