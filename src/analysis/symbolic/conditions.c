/* What comparisons of integers say about the ranges of indices, and about the values that the two
 * branches of an IF leave. */
#include "analysis/symbolic/values.h"

/* left - right against 0, as one of: == 0, /= 0, > 0. */
typedef struct {
    Operator op;
    Polynomial excess;
} Comparison;

static const Expr *without_negations(const Expr *condition, bool *holds)
{
    while (condition->kind == EXPR_PAREN || condition->kind == EXPR_UNARY) {
        *holds ^= condition->kind == EXPR_UNARY;
        condition = condition->operands[0];
    }
    return condition;
}

static Comparison comparison_of(const Values *values, const Expr *condition, bool holds)
{
    Operator op = condition->op;
    if (condition->kind != EXPR_BINARY || op < OP_EQ || op > OP_GE)
        return (Comparison){OP_GT, NULL};
    Polynomial excess = polynomial_subtract(values_read(values, condition->operands[0]),
                                            values_read(values, condition->operands[1]));
    if (op <= OP_NE)
        return (Comparison){(op == OP_EQ) == holds ? OP_EQ : OP_NE, excess};
    bool is_strict = (op == OP_LT || op == OP_GT) == holds;
    excess = (op >= OP_GT) == holds ? excess : polynomial_negate(excess);
    return (Comparison){OP_GT, polynomial_offset(excess, !is_strict)};
}

static const Range *narrow(const Range *ranges, Comparison comparison)
{
    const Range *range = ranges_innermost(ranges, comparison.excess);
    Polynomial root = range ? polynomial_root(comparison.excess, range->index) : NULL;
    if (!root || comparison.op == OP_NE)
        return ranges_without_root(ranges, comparison.excess);
    if (comparison.op == OP_EQ)
        return ranges_narrowed(ranges, range, root, root);
    bool is_lower = polynomial_is(polynomial_difference(comparison.excess, range->index), 1);
    Polynomial end = polynomial_offset(root, is_lower ? 1 : -1);
    if (is_lower && ranges_order(range->outer, range->lower, end))
        return ranges_narrowed(ranges, range, end, range->upper);
    if (!is_lower && ranges_order(range->outer, end, range->upper))
        return ranges_narrowed(ranges, range, range->lower, end);
    return ranges;
}

const Range *values_ranges_if(const Values *values, const Changes *changes, const Expr *condition,
                              bool holds)
{
    condition = without_negations(condition, &holds);
    if (condition->kind == EXPR_BINARY && condition->op == (holds ? OP_AND : OP_OR)) {
        Values both = *values;
        both.ranges = values_ranges_if(values, changes, condition->operands[0], holds);
        return values_ranges_if(&both, changes, condition->operands[1], holds);
    }
    Comparison comparison = comparison_of(values, condition, holds);
    return values_is_steady(changes, comparison.excess) ? narrow(values->ranges, comparison)
                                                        : values->ranges;
}

/* An inequality can be expressed if it picks the greater or lesser of the values that it compares,
 * or if it holds at just one value. */
Polynomial values_choice(const Values *values, const Expr *condition, Polynomial yes, Polynomial no)
{
    bool holds = true;
    condition = without_negations(condition, &holds);
    Comparison comparison = comparison_of(values, condition, holds);
    Polynomial excess = comparison.excess;
    if (comparison.op != OP_GT)
        return comparison.op == OP_EQ ? polynomial_choice(excess, yes, no)
                                      : polynomial_choice(excess, no, yes);
    Polynomial gain = polynomial_subtract(yes, no);
    for (int slack = 0; slack >= -1; slack--) {
        Polynomial part = polynomial_offset(excess, slack);
        if (polynomial_equal(gain, part))
            return polynomial_add(no, polynomial_positive_part(part));
        if (polynomial_equal(gain, polynomial_negate(part)))
            return polynomial_subtract(no, polynomial_positive_part(part));
    }
    Polynomial beyond = polynomial_offset(excess, -1);
    return gain && ranges_prove(values->ranges, polynomial_negate(beyond))
               ? polynomial_choice(beyond, yes, no)
               : NULL;
}
