/* The test at run time that stands before a region. */
#include "normalize/recover/shapes/shapes.h"

#include "ir/build.h"
#include "ir/walk.h"

/* Arrays with a dimension shorter than this may run as they were written. */
enum { FEW = 4 };

static bool is_positive(Polynomial term, const void *unused)
{
    (void)unused;
    return term->terms[0].coefficient > 0;
}

static Expr *wide_expr(const Region *region, Polynomial value)
{
    return polynomial_wide_expr(region->program, value, region->program->kinds.integer);
}

/* For a polynomial without a denominator. */
static Expr *is_not_negative(const Region *region, Polynomial value)
{
    Polynomial left = polynomial_select(value, is_positive, NULL);
    return build_binary(OP_GE, wide_expr(region, left),
                        wide_expr(region, polynomial_subtract(left, value)));
}

/* An integer that is more than -1 is at least 0. */
static Polynomial without_denominator(const Region *region, Polynomial least)
{
    if (!values_is_steady(&region->changes, least))
        return NULL;
    return polynomial_offset(polynomial_scale(least, least->denominator, 1),
                             least->denominator - 1);
}

static bool is_hopeless(Polynomial value)
{
    int64_t constant = 0;
    return !value || (polynomial_is_constant(value, &constant) && constant < 0);
}

bool guard_require(Region *region, Polynomial least)
{
    Polynomial value = without_denominator(region, least);
    if (is_hopeless(value))
        return false;
    FOR_EACH (known, region->margins)
        if (ranges_order(NULL, known, value))
            return true;
    if (!ranges_prove(region->values.ranges, value))
        arrput(region->margins, value);
    return true;
}

bool guard_require_everywhere(Region *region, const Range *ranges, Polynomial value)
{
    if (ranges_prove(ranges, value))
        return true;
    Polynomial *least = ranges_least(ranges, region->values.ranges, value);
    FOR_EACH (bound, least)
        if (!guard_require(region, bound))
            return false;
    return least != NULL;
}

bool guard_require_either(Region *region, Polynomial left, Polynomial right)
{
    Polynomial sides[] = {without_denominator(region, left), without_denominator(region, right)};
    if (is_hopeless(sides[0]) || is_hopeless(sides[1]))
        return guard_require(region, is_hopeless(sides[0]) ? right : left);
    exprs_add_once(&region->conditions, build_binary(OP_OR, is_not_negative(region, sides[0]),
                                                     is_not_negative(region, sides[1])));
    return true;
}

Polynomial guard_quotient(Region *region, Polynomial dividend, Polynomial divisor)
{
    const Program *program = region->program;
    Polynomial exact = polynomial_exact_quotient(dividend, divisor);
    if (exact || !values_is_steady(&region->changes, dividend) ||
        !guard_require(region, polynomial_offset(divisor, -1)))
        return exact;
    Expr *safe = build_extreme(program, "max", EXPRS(build_integer(1), wide_expr(region, divisor)));
    Expr *value = build_binary(OP_DIVIDE, wide_expr(region, dividend), safe);
    Symbol *quotient = NULL;
    FOR_EACH (known, region->preamble)
        quotient = expr_equal(known->value, value) ? known->target->symbol : quotient;
    if (!quotient) {
        Position at = region->stmts[0]->at;
        quotient = NEW(Symbol, .kind = SYMBOL_VARIABLE, .name = name_of("extent"), .at = at,
                       .owner = region->procedure->unit,
                       .type = type_integer(program->kinds.integer), .attributes = ATTR_GENERATED);
        arrput(region->preamble, build_assign(at, build_symbol(quotient), value));
    }
    Polynomial product = polynomial_multiply(polynomial_variable(quotient), divisor);
    if (!product)
        return NULL;
    exprs_add_once(&region->conditions,
                   build_binary(OP_EQ, wide_expr(region, product), wide_expr(region, dividend)));
    return polynomial_variable(quotient);
}

static bool is_constant_term(Polynomial term, const void *unused)
{
    (void)unused;
    return !term->terms[0].factors;
}

/* Whether it is a size, less a few. */
static bool is_likely_positive(const Region *region, Polynomial value)
{
    int64_t constant = 0;
    return polynomial_trend(value) > 0 && values_is_steady(&region->changes, value) &&
           !ranges_innermost(region->values.ranges, value) &&
           polynomial_is_constant(polynomial_select(value, is_constant_term, NULL), &constant) &&
           constant >= -FEW;
}

static bool assume_size(Expr **slot, void *context)
{
    Region *region = context;
    const Expr *call = *slot;
    if (!expr_is_intrinsic(call, "max min") || COUNT(call->operands) != 2)
        return true;
    for (int larger = 0; larger < 2; larger++) {
        Polynomial excess = polynomial_subtract(polynomial_read(call->operands[larger]),
                                                polynomial_read(call->operands[!larger]));
        Expr *chosen = call->operands[name_is(call->name, "max") ? larger : !larger];
        if (is_likely_positive(region, excess) && chosen->type.kind == call->type.kind &&
            guard_require(region, excess)) {
            *slot = chosen;
            break;
        }
    }
    return true;
}

void guard_assume_sizes(Region *region)
{
    walk_all_exprs(region->stmts, assume_size, region);
}

Expr *guard_condition(const Region *region)
{
    Expr **conditions = NULL;
    FOR_INDEX (m, region->margins) {
        bool is_implied = false;
        for (int later = m + 1; later < COUNT(region->margins); later++)
            is_implied |= ranges_order(NULL, region->margins[later], region->margins[m]);
        if (!is_implied)
            arrput(conditions, is_not_negative(region, region->margins[m]));
    }
    APPEND_ALL(conditions, region->conditions);
    Expr *all = NULL;
    FOR_EACH (condition, conditions)
        all = build_and(all, condition);
    return all;
}
