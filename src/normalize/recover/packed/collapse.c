/* DO r = 1, n; DO s = 1, r that together walk a packed index become one loop over that index. It
 * has enough iterations for many ranks, and the subscripts that follow it are affine. Each
 * iteration finds its r by a square root, which is exact for any count that fits a default integer.
 */
#include "normalize/recover/packed/packed.h"

#include "ir/build.h"
#include "ir/directive.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "normalize/recover/common.h"

/* In references within a vectorized loop: starting such a loop, and fetching an element of a row,
 * which comes from another rank and misses the cache. */
enum { LOOP_OVERHEAD = 16, ROW_ELEMENT = 150 };

static Polynomial length_of(const Range *range)
{
    return polynomial_offset(polynomial_subtract(range->upper, range->lower), 1);
}

/* The sum over the first `count` values of the range's index. */
static Polynomial sum_over(const Range *range, Polynomial term, Polynomial count)
{
    Polynomial shifted = polynomial_add(polynomial_variable(range->index), range->lower);
    return polynomial_sum(polynomial_substitute(term, range->index, shifted), range->index, count);
}

bool collapse_number(const Pair *pair, Packing *packing)
{
    const Range *outer = pair->outer.range;
    const Range *inner = pair->inner.range;
    Polynomial length = length_of(inner);
    int64_t growth = 0;
    if (!polynomial_is_constant(polynomial_difference(length, outer->index), &growth) ||
        growth * growth != 1 || !ranges_prove(outer, length))
        return false;
    Symbol *index =
        NEW(Symbol, .kind = SYMBOL_VARIABLE, .at = outer->index->at,
            .name = name_of(pool_format("%.20s_%.20s", outer->index->name, inner->index->name)),
            .owner = pair->outer.unit, .type = inner->index->type, .attributes = ATTR_GENERATED);
    Polynomial rows = ranges_simplify(outer->outer, polynomial_positive_part(length_of(outer)));
    Polynomial before = sum_over(
        outer, length, polynomial_subtract(polynomial_variable(outer->index), outer->lower));
    *packing =
        (Packing){{outer->outer, index, polynomial_constant(1), sum_over(outer, length, rows)},
                  polynomial_add(polynomial_subtract(polynomial_variable(index), before),
                                 polynomial_offset(inner->lower, -1))};
    return polynomial_is_whole(packing->range.upper) && polynomial_is_whole(packing->inner_index);
}

Polynomial collapse_translate(const Survey *inner, const Packing *packing, Polynomial value)
{
    value = polynomial_substitute(value, inner->range->index, packing->inner_index);
    return polynomial_mentions(value, inner->range->outer->index) ? NULL : value;
}

/* A subscript in terms of the packed index, if it moves with that alone and has no other form. */
static Polynomial packed_subscript(const Pair *pair, const Packing *packing,
                                   const Reference *reference, int dimension)
{
    Polynomial value = collapse_translate(&pair->inner, packing, reference->subscripts[dimension]);
    return polynomial_mentions(value, packing->range.index) && polynomial_is_whole(value) ? value
                                                                                          : NULL;
}

/* A root is too dear for an iteration that is just one short loop, unless it stores its results. */
bool collapse_helps(const Pair *pair, const Packing *packing)
{
    bool is_packed = false;
    bool is_heavy = false;
    FOR_EACH (reference, pair->inner.references) {
        FOR_INDEX (d, reference.subscripts)
            if (packed_subscript(pair, packing, &reference, d)) {
                is_packed = true;
                is_heavy |= reference.writes && stmts_hold(pair->inner.loop->body, STMT_DO);
            }
    }
    FOR_EACH (stmt, pair->inner.loop->body)
        is_heavy |= stmt->kind == STMT_DO && stmts_hold(stmt->body, STMT_DO);
    return is_packed && is_heavy;
}

static Expr *wide_expr(const Program *program, Polynomial value)
{
    return build_index(program, polynomial_expr(program, value, INDEX_KIND));
}

/* With rows of the lengths a, a + 1, ..., element y from 0 lies in row (sqrt(b*b + 8*y) - b) / 2,
 * for b = 2*a - 1. With a, a - 1, ..., it is row (b - sqrt(b*b - 8*y)) / 2, for b = 2*a + 1. */
static Expr *outer_index_expr(const Pair *pair, const Packing *packing)
{
    const Program *program = pair->outer.program;
    const Range *outer = pair->outer.range;
    Polynomial length = length_of(pair->inner.range);
    int sign = polynomial_is(polynomial_difference(length, outer->index), 1) ? 1 : -1;
    Polynomial first_length = polynomial_substitute(length, outer->index, outer->lower);
    Polynomial b = polynomial_offset(polynomial_scale(first_length, 2, 1), -sign);
    Polynomial y = polynomial_offset(polynomial_variable(packing->range.index), -1);
    Polynomial square = polynomial_add(polynomial_multiply(b, b), polynomial_scale(y, 8 * sign, 1));
    int rounds_up = sign < 0; /* the ceiling of sqrt(x) is the floor of sqrt(x - 1), plus 1 */
    Expr *real = intrinsic_call(program, "dble",
                                EXPRS(wide_expr(program, polynomial_offset(square, -rounds_up))));
    Expr *root = build_index(program, intrinsic_call(program, "sqrt", EXPRS(real)));
    Expr *rest = wide_expr(program, polynomial_offset(b, -rounds_up));
    Expr *twice = sign > 0 ? build_subtract(root, rest) : build_subtract(rest, root);
    Expr *index = build_add(build_binary(OP_DIVIDE, twice, build_integer(2)),
                            wide_expr(program, outer->lower));
    return build_converted(program, index, outer->index->type.kind);
}

/* About how many references one iteration makes. */
static Polynomial work_of(const Pair *pair, const Packing *packing)
{
    const Range *own = pair->inner.range;
    Polynomial work = polynomial_constant(1);
    FOR_EACH (reference, pair->inner.references) {
        bool is_of_row =
            COUNT(reference.subscripts) > 1 && packed_subscript(pair, packing, &reference, 0);
        Polynomial count = polynomial_constant(is_of_row ? ROW_ELEMENT : 1);
        for (const Range *range = reference.ranges; range->index != own->index;
             range = range->outer) {
            Range usual = {.index = range->index,
                           .lower = polynomial_usual(range->lower),
                           .upper = polynomial_usual(range->upper)};
            count = sum_over(&usual, count, length_of(&usual));
            count = polynomial_offset(count, range == reference.ranges ? LOOP_OVERHEAD : 0);
        }
        if (pairs_is_known(&pair->outer, own, count) && polynomial_is_whole(count))
            work = polynomial_add(work, count);
    }
    return work;
}

/* Null if the iterations are alike. */
static Expr *weight_of(const Pair *pair, const Packing *packing)
{
    const Symbol *outer = pair->outer.range->index;
    Polynomial work = polynomial_substitute(work_of(pair, packing), pair->inner.range->index,
                                            packing->inner_index);
    if (!polynomial_mentions(work, outer) && !polynomial_mentions(work, packing->range.index))
        return NULL;
    return copy_substituting(wide_expr(pair->outer.program, work), outer,
                             outer_index_expr(pair, packing));
}

void collapse_pair(const Pair *pair, const Packing *packing)
{
    const Program *program = pair->outer.program;
    Stmt *loop = pair->outer.loop;
    Symbol *index = (Symbol *)packing->range.index;
    arrput(pair->outer.unit->symbols, index);
    FOR_EACH (reference, pair->inner.references)
        FOR_INDEX (d, reference.subscripts) {
            Polynomial packed = packed_subscript(pair, packing, &reference, d);
            if (packed)
                recover_set_subscript(program, reference.designator, d, packed);
        }
    build_own_advice(loop)->weight = weight_of(pair, packing);
    loop->body = STMTS(build_assign(loop->at, loop->target, outer_index_expr(pair, packing)),
                       recover_assignment(program, loop->at, pair->inner.loop->target->symbol,
                                          packing->inner_index));
    APPEND_ALL(loop->body, pair->prelude);
    APPEND_ALL(loop->body, pair->inner.loop->body);
    loop->target = build_symbol(index);
    loop->first = build_integer(1);
    loop->last = polynomial_expr(program, packing->range.upper, index->type.kind);
}
