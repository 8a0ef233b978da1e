/* Finds the views of one vector in a region: where each starts, the subscripts that its references
 * have in it, and what must hold for those to be within its bounds. */
#include "normalize/recover/shapes/shapes.h"

#include "ir/build.h"

enum { SHORT_ROW = 16 };

typedef struct {
    const Region *region;
    const Reference *reference;
    const Polynomial *strides;
} Context;

static bool moves_along_rows(const Reference *reference)
{
    int64_t slope = 0;
    for (const Range *range = reference->ranges; range; range = range->outer)
        if (polynomial_is_constant(references_slope(reference, 0, range->index), &slope) && slope)
            return true;
    return false;
}

static bool is_foreign(const Context *context, const Atom *atom)
{
    Symbol **variables = polynomial_variables(atom->alone);
    FOR_INDEX (s, context->strides)
        if (polynomial_degree(context->strides[s], atom) > 0)
            return false;
    FOR_EACH (variable, variables)
        if (!CONTAINS(context->region->procedure->sizes, variable))
            return true;
    return false;
}

/* Whether a term says where the view starts, rather than which row or column is meant: it has a
 * variable that no loop is concerned with, and is not just that times a stride. */
static bool is_offset(Polynomial term, const void *data)
{
    const Context *context = data;
    const Atom **atoms = polynomial_atoms(term);
    bool has_foreign = false;
    FOR_EACH (atom, atoms)
        has_foreign |= is_foreign(context, atom);
    if (!has_foreign || !values_is_steady(&context->region->changes, term))
        return false;
    Polynomial quotient = polynomial_quotient(term, context->strides[0]);
    if (polynomial_is(quotient, 0) || !polynomial_atoms(context->strides[0]))
        return moves_along_rows(context->reference) && term->terms[0].coefficient == 1;
    Polynomial planes = polynomial_quotient(term, arrlast(context->strides));
    return planes && COUNT(planes->terms) > 0 && COUNT(planes->terms[0].factors) > 1;
}

/* An allocatable's first subscript is most likely the least that is used, if that is 0 or 1. */
static Polynomial first_subscript(Region *region, Symbol *array, const Reference *references)
{
    Polynomial lower = polynomial_read(array->dimensions[0].lower);
    if (lower && !polynomial_atoms(lower))
        return lower;
    int64_t first = 1;
    FOR_INDEX (r, references) {
        Polynomial *least = ranges_least(references[r].ranges, NULL, references[r].subscripts[0]);
        first = least && polynomial_is(least[0], 0) ? 0 : first;
    }
    Expr *is_right = build_binary(OP_EQ, build_inquiry(region->program, "lbound", array, 0),
                                  build_integer(first));
    arrput(region->conditions, is_right);
    return polynomial_constant(first);
}

static View *view_at(View **views, Symbol *array, Polynomial start, Polynomial *strides)
{
    FOR_INDEX (v, *views)
        if (polynomial_equal((*views)[v].start, start))
            return &(*views)[v];
    arrput(*views, ((View){array, start, .strides = strides}));
    return &arrlast(*views);
}

/* Adds a bound, unless a known one is as great; and drops those that it exceeds. */
static void add_greatest(Polynomial **bounds, Polynomial bound)
{
    for (int i = COUNT(*bounds) - 1; i >= 0; i--) {
        if (ranges_order(NULL, bound, (*bounds)[i]))
            return;
        if (ranges_order(NULL, (*bounds)[i], bound))
            arrdel(*bounds, i);
    }
    arrput(*bounds, bound);
}

static bool add_reach(const Region *region, const Range *ranges, Polynomial value,
                      Polynomial **bounds)
{
    Polynomial *greatest = ranges_greatest(ranges, region->values.ranges, value);
    FOR_EACH (bound, greatest) {
        if (!values_is_steady(&region->changes, bound))
            return false;
        add_greatest(bounds, bound);
    }
    return greatest != NULL;
}

/* A loop to some other variable, with no column in its subscript, most likely runs over them all.
 */
static bool may_run_on(const Reference *reference, Polynomial stride)
{
    for (int d = 1; d < COUNT(reference->subscripts); d++)
        if (!polynomial_is(reference->subscripts[d], 0))
            return false;
    Polynomial *greatest = ranges_greatest(reference->ranges, NULL, reference->subscripts[0]);
    bool is_short = greatest && ranges_order(NULL, greatest[0], polynomial_constant(SHORT_ROW));
    return !is_short && (!greatest || polynomial_atoms(polynomial_subtract(greatest[0], stride)));
}

static bool require_within(Region *region, View *view, const Reference *reference)
{
    if (strides_overflow(reference->ranges, reference->subscripts[0], view->strides[0]) ||
        may_run_on(reference, view->strides[0]))
        return false;
    FOR_INDEX (d, reference->subscripts) {
        Polynomial subscript = reference->subscripts[d];
        if (!guard_require_everywhere(region, reference->ranges, subscript))
            return false;
        if (d == COUNT(view->strides))
            return add_reach(region, reference->ranges, subscript, &view->lasts);
        Polynomial room = polynomial_subtract(view->extents[d], polynomial_offset(subscript, 1));
        if (!guard_require_everywhere(region, reference->ranges, room))
            return false;
    }
    return false;
}

static bool find_extents(Region *region, View *view)
{
    Polynomial below = polynomial_constant(1);
    FOR_EACH (stride, view->strides) {
        arrput(view->extents, guard_quotient(region, stride, below));
        if (!guard_require(region, polynomial_offset(arrlast(view->extents), -1)))
            return false;
        below = stride;
    }
    return true;
}

static bool is_written(const View *view)
{
    FOR_EACH (reference, view->references)
        if (reference.writes)
            return true;
    return false;
}

static Polynomial gap_after(const View *view, Polynomial last, const View *next)
{
    Polynomial size = polynomial_multiply(polynomial_offset(last, 1), arrlast(view->strides));
    return polynomial_subtract(next->start, polynomial_add(view->start, size));
}

/* Dummies must not overlap if one is stored into. */
static bool require_apart(Region *region, const View *left, const View *right)
{
    if (!is_written(left) && !is_written(right))
        return true;
    FOR_EACH (left_last, left->lasts)
        FOR_EACH (right_last, right->lasts)
            if (!guard_require_either(region, gap_after(left, left_last, right),
                                      gap_after(right, right_last, left)))
                return false;
    return true;
}

/* Views at several offsets may each have strides of their own. */
static View *views_of(Region *region, Symbol *array, Polynomial *strides)
{
    Reference *references = references_to(region->references, array);
    FOR_EACH (reference, references)
        if (!reference.subscripts || !reference.subscripts[0])
            return NULL;
    Polynomial first = first_subscript(region, array, references);
    bool has_address = array->dimensions[0].upper || (array->attributes & ATTR_ALLOCATABLE);
    View *views = NULL;
    FOR_EACH (reference, references) {
        Polynomial offset = polynomial_select(reference.subscripts[0], is_offset,
                                              &(Context){region, &reference, strides});
        Polynomial start = has_address ? polynomial_add(first, offset) : first;
        if (!polynomial_is_whole(start))
            return NULL;
        View *view = view_at(&views, array, start, strides);
        arrput(view->references, reference);
    }
    for (int v = 0; COUNT(views) > 1 && v < COUNT(views); v++) {
        Polynomial *own = strides_infer(views[v].references);
        views[v].strides = own ? own : strides;
    }
    return views;
}

static Polynomial *subscripts_in(const View *view, const Reference *reference)
{
    return strides_divide(view->strides, reference->ranges,
                          polynomial_subtract(reference->subscripts[0], view->start));
}

/* An offset may be that of the element before the first, or of the first itself. */
static bool starts_early(const View *view)
{
    FOR_EACH (reference, view->references) {
        Polynomial *parts = subscripts_in(view, &reference);
        Polynomial *least = parts ? ranges_least(reference.ranges, NULL, parts[0]) : NULL;
        if (least && polynomial_is(least[0], -1))
            return polynomial_atoms(view->start) != NULL;
    }
    return false;
}

static bool place_references(Region *region, View *view)
{
    if (!find_extents(region, view))
        return false;
    view->start = polynomial_offset(view->start, -starts_early(view));
    FOR_INDEX (r, view->references) {
        Reference *reference = &view->references[r];
        reference->subscripts = subscripts_in(view, reference);
        if (!reference->subscripts || !require_within(region, view, reference))
            return false;
    }
    return true;
}

bool views_add(Region *region, Symbol *array, Polynomial *strides)
{
    int margin_count = COUNT(region->margins);
    int condition_count = COUNT(region->conditions);
    View *views = views_of(region, array, strides);
    bool fits = views != NULL;
    FOR_INDEX (v, views) {
        fits = fits && place_references(region, &views[v]);
        for (int other = 0; other < v; other++)
            fits = fits && require_apart(region, &views[other], &views[v]);
    }
    if (fits) {
        APPEND_ALL(region->views, views);
    } else {
        TRUNCATE(region->margins, margin_count);
        TRUNCATE(region->conditions, condition_count);
    }
    return fits;
}

static Expr *greatest_expr(const Program *program, const Polynomial *bounds, int offset)
{
    int kind = program->kinds.integer;
    Expr **operands = NULL;
    FOR_INDEX (i, bounds) {
        Polynomial bound = polynomial_offset(bounds[i], offset);
        int64_t divisor = polynomial_is_whole(bound) ? 1 : bound->denominator;
        Expr *multiple = polynomial_wide_expr(program, polynomial_scale(bound, divisor, 1), kind);
        arrput(operands,
               divisor == 1 ? multiple : build_binary(OP_DIVIDE, multiple, build_integer(divisor)));
    }
    return build_extreme(program, "max", operands);
}

Expr *views_reach(const Region *region, const Symbol *array)
{
    Reference *references = references_to(region->references, array);
    Polynomial *bounds = NULL;
    FOR_EACH (reference, references)
        if (!reference.subscripts ||
            !add_reach(region, reference.ranges, arrlast(reference.subscripts), &bounds))
            return NULL;
    return bounds ? greatest_expr(region->program, bounds, 0) : NULL;
}

Bounds *views_bounds(const Region *region, const View *view)
{
    const Program *program = region->program;
    Bounds *bounds = NULL;
    FOR_EACH (extent, view->extents)
        arrput(bounds, ((Bounds){build_integer(1),
                                 polynomial_wide_expr(program, extent, program->kinds.integer)}));
    arrput(bounds, ((Bounds){build_integer(1), greatest_expr(program, view->lasts, 1)}));
    return bounds;
}
