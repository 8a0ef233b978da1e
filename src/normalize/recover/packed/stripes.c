/* Iteration j over a packed triangle touches the elements j*(j-1)/2 + 1 to j*(j+1)/2, its stripe.
 * If stripes follow one another, a rank's iterations touch one run of the array; and if they do not
 * overlap, the iterations are independent. */
#include "normalize/recover/packed/packed.h"

#include "ir/build.h"

/* A bound on the subscripts of one iteration: the least for the sign 1, the greatest for -1. */
static Polynomial end_of_stripe(const Survey *survey, const Reference *references, int dimension,
                                int sign)
{
    Polynomial end = NULL;
    FOR_INDEX (r, references) {
        Polynomial subscript = polynomial_scale(references[r].subscripts[dimension], sign, 1);
        Polynomial *bounds = ranges_least(references[r].ranges, survey->range, subscript);
        FOR_EACH (bound, bounds) {
            if (end && ranges_order(survey->range, end, bound))
                continue;
            if (end && !ranges_order(survey->range, bound, end))
                return NULL;
            end = bound;
        }
        if (!bounds)
            return NULL;
    }
    return pairs_is_known(survey, survey->range, end) ? polynomial_scale(end, sign, 1) : NULL;
}

/* Whether both ends move in the direction of `sign`, and, if asked, the stripes stay apart. */
static bool move_on(const Range *range, const Polynomial *ends, int sign, bool must_be_apart)
{
    Polynomial steps[2];
    for (int end = 0; end < 2; end++) {
        steps[end] = polynomial_scale(polynomial_difference(ends[end], range->index), sign, 1);
        if (!polynomial_is_whole(ends[end]) || !polynomial_is_plain_in(ends[end], range->index) ||
            polynomial_is(steps[end], 0) || !ranges_prove(range, steps[end]))
            return false;
    }
    Polynomial length = polynomial_offset(polynomial_subtract(ends[1], ends[0]), 1);
    return !must_be_apart || ranges_order(range, length, steps[sign < 0]);
}

static Expr *section_of(const Survey *survey, Symbol *array, int dimension, const Polynomial *ends)
{
    int kind = survey->program->kinds.integer;
    Expr **triplets = NULL;
    Expr *stripe = build_triplet(polynomial_wide_expr(survey->program, ends[0], kind),
                                 polynomial_wide_expr(survey->program, ends[1], kind), NULL);
    FOR_INDEX (d, array->dimensions)
        arrput(triplets, d == dimension ? stripe : build_triplet(NULL, NULL, NULL));
    return build_subscript(build_symbol(array), triplets);
}

static Expr *stripe_of(const Survey *survey, const Packing *packing, const Reference *references,
                       int dimension)
{
    const Range *range = packing ? &packing->range : survey->range;
    bool is_written = false;
    FOR_INDEX (r, references) {
        if (!references[r].subscripts ||
            !polynomial_mentions(references[r].subscripts[dimension], survey->range->index))
            return NULL;
        is_written |= references[r].writes;
    }
    Polynomial ends[2];
    for (int end = 0; end < 2; end++) {
        ends[end] = end_of_stripe(survey, references, dimension, end ? -1 : 1);
        ends[end] = packing ? collapse_translate(survey, packing, ends[end]) : ends[end];
    }
    bool is_affine = !polynomial_atoms(polynomial_difference(ends[0], range->index));
    if (is_affine || !(move_on(range, ends, 1, is_written) || move_on(range, ends, -1, is_written)))
        return NULL;
    return section_of(survey, references[0].array, dimension, ends);
}

static bool has_product(const Reference *references, int dimension)
{
    FOR_INDEX (r, references) {
        Polynomial subscript =
            references[r].subscripts ? references[r].subscripts[dimension] : NULL;
        for (int i = 0; subscript && i < COUNT(subscript->terms); i++)
            if (COUNT(subscript->terms[i].factors) > 1)
                return true;
    }
    return false;
}

Expr **stripes_find(const Survey *survey, const Packing *packing)
{
    Symbol **arrays = references_arrays(survey->references);
    Expr **stripes = NULL;
    FOR_EACH (array, arrays) {
        Reference *references = references_to(survey->references, array);
        Expr *stripe = NULL;
        for (int d = COUNT(array->dimensions) - 1; d >= 0 && !stripe; d--)
            stripe = has_product(references, d) ? stripe_of(survey, packing, references, d) : NULL;
        if (stripe)
            arrput(stripes, stripe);
    }
    return stripes;
}
