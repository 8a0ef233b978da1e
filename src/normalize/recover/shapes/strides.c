/* Guesses an array's strides from how fast its subscripts move with the indices around them. */
#include "normalize/recover/shapes/shapes.h"

#include <stdlib.h>

#include "ir/walk.h"

/* A smaller constant steps through the components of a point, or passes over points. */
enum { LEAST_CONSTANT_STRIDE = 8, LONGEST_STEP = 4 };

bool strides_may_have(const Symbol *array)
{
    return array->kind == SYMBOL_VARIABLE && COUNT(array->dimensions) == 1 && !array->mapping &&
           array->type.base < TYPE_CHARACTER;
}

static bool is_multiple(Polynomial term, const void *divisor)
{
    return term->terms[0].factors &&
           polynomial_is_whole(polynomial_scale(term, 1, *(const int64_t *)divisor));
}

/* Whether a term tests the index of the rows, as that of a periodic neighbour does. */
static bool is_wrap_around(Polynomial term, const void *along)
{
    const Range *range = along;
    FOR_EACH (atom, term->terms[0].factors)
        if (range && atom->kind == ATOM_IS_ZERO && polynomial_mentions(atom->operand, range->index))
            return true;
    return false;
}

static int64_t floor_quotient(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

/* The multiple of the stride that leaves a remainder from 0 on. */
static Polynomial column_of(const Range *ranges, Polynomial distance, Polynomial stride)
{
    int64_t constant = 0;
    if (!polynomial_is_constant(stride, &constant)) {
        Polynomial column = polynomial_quotient(distance, stride);
        Polynomial row = polynomial_subtract(distance, polynomial_multiply(column, stride));
        const Range *along = ranges_innermost(ranges, row);
        Polynomial wrap = polynomial_select(column, is_wrap_around, along);
        column = polynomial_subtract(column, wrap);
        row = polynomial_add(row, polynomial_multiply(wrap, stride));
        return polynomial_offset(column, -ranges_order(ranges, row, polynomial_constant(-1)));
    }
    Polynomial columns = polynomial_select(distance, is_multiple, &constant);
    Polynomial *least = ranges_least(ranges, NULL, polynomial_subtract(distance, columns));
    int64_t offset = 0;
    for (int i = 0; least && i < COUNT(least[0]->terms); i++)
        if (!least[0]->terms[i].factors)
            offset = floor_quotient(least[0]->terms[i].coefficient, least[0]->denominator) +
                     (polynomial_trend(least[0]) > 0);
    return polynomial_offset(polynomial_scale(columns, 1, constant),
                             floor_quotient(offset, constant));
}

Polynomial *strides_divide(const Polynomial *strides, const Range *ranges, Polynomial distance)
{
    Polynomial *parts = NULL;
    for (int s = COUNT(strides) - 1; s >= 0; s--) {
        Polynomial column = column_of(ranges, distance, strides[s]);
        distance = polynomial_subtract(distance, polynomial_multiply(column, strides[s]));
        if (!polynomial_is_whole(column) || !distance)
            return NULL;
        arrins(parts, 0, column);
    }
    arrins(parts, 0, distance);
    return parts;
}

bool strides_overflow(const Range *ranges, Polynomial row, Polynomial stride)
{
    Polynomial *greatest = ranges_greatest(ranges, NULL, row);
    FOR_EACH (last, greatest)
        if (polynomial_trend(polynomial_subtract(last, stride)) > 0)
            return true;
    return false;
}

/* Whether `multiple` is a whole multiple of `stride`, and if that is constant, which. */
static bool divides(Polynomial stride, Polynomial multiple, int64_t *factor)
{
    Polynomial quotient = polynomial_exact_quotient(multiple, stride);
    *factor = 0;
    polynomial_is_constant(quotient, factor);
    return quotient != NULL;
}

/* Candidates come innermost first, which is their order unless one divides another. */
static void add_candidate(Polynomial **strides, Polynomial slope)
{
    int place = COUNT(*strides);
    for (int s = COUNT(*strides) - 1; s >= 0; s--) {
        int64_t factor = 0;
        if (divides((*strides)[s], slope, &factor) && factor && factor <= LONGEST_STEP)
            return;
        if (!divides(slope, (*strides)[s], &factor))
            continue;
        if (factor && factor <= LONGEST_STEP)
            arrdel(*strides, s);
        place = s;
    }
    arrins(*strides, place, slope);
}

/* A diagonal moves by the sum of two strides. */
static void drop_diagonals(Polynomial **strides)
{
    for (int s = COUNT(*strides) - 1; s >= 0; s--)
        FOR_EACH (other, *strides) {
            int64_t excess = 0;
            if (polynomial_is_constant(polynomial_subtract((*strides)[s], other), &excess) &&
                excess == 1) {
                arrdel(*strides, s);
                break;
            }
        }
}

static bool rows_fit(const Reference *references, Polynomial stride)
{
    FOR_INDEX (r, references) {
        const Reference *reference = &references[r];
        Polynomial subscript = reference->subscripts ? reference->subscripts[0] : NULL;
        Polynomial *parts = strides_divide(VECTOR(Polynomial, stride), reference->ranges,
                                           polynomial_offset(subscript, -1));
        if (parts && !ranges_order(reference->ranges, parts[0], stride))
            return false;
    }
    return true;
}

/* 2*n may be the stride, or a step of two columns of n. */
static Polynomial without_step(const Reference *references, Polynomial stride)
{
    for (int step = LONGEST_STEP; step > 1 && polynomial_atoms(stride); step--) {
        Polynomial shorter = polynomial_scale(stride, 1, step);
        if (shorter && shorter->denominator == 1 && rows_fit(references, shorter))
            return shorter;
    }
    return stride;
}

/* How fast the subscript moves with an index, or with something like (index + 1) / 2. */
static Polynomial slope_along(Reference reference, const Symbol *index)
{
    if (!reference.subscripts)
        return NULL;
    Polynomial subscript = polynomial_usual(reference.subscripts[0]);
    const Atom **atoms = polynomial_atoms(subscript);
    FOR_EACH (atom, atoms)
        if (atom->expr && atom->expr->kind == EXPR_BINARY && expr_mentions(atom->expr, index))
            subscript = polynomial_replace(subscript, atom, polynomial_variable(index));
    reference.subscripts = VECTOR(Polynomial, subscript);
    return references_slope(&reference, 0, index);
}

Polynomial *strides_infer(const Reference *references)
{
    Polynomial *strides = NULL;
    bool has_rows = false;
    FOR_INDEX (r, references)
        for (const Range *range = references[r].ranges; range; range = range->outer) {
            Polynomial slope = slope_along(references[r], range->index);
            int64_t constant = 0;
            if (polynomial_is_constant(slope, &constant) && llabs(constant) < LEAST_CONSTANT_STRIDE)
                has_rows |= constant != 0;
            else if (polynomial_is_whole(slope))
                add_candidate(&strides, constant < 0 || polynomial_trend(slope) < 0
                                            ? polynomial_negate(slope)
                                            : slope);
        }
    drop_diagonals(&strides);
    if (!has_rows || COUNT(strides) == 0 || COUNT(strides) >= MAX_RANK)
        return NULL;
    strides[0] = without_step(references, strides[0]);
    return strides;
}
