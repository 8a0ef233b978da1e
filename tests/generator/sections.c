/* Draws array sections, and statements in array syntax. */
#include <stdlib.h>

#include "generator.h"

enum { ATTEMPTS = 8 };

Array **sections_arrays(const Procedure *procedure)
{
    Array **arrays = NULL;
    FOR_EACH (array, procedure->arrays)
        if (!array->origin)
            arrput(arrays, array);
    return arrays;
}

int sections_size(Shape shape)
{
    int size = 1;
    for (int d = 0; d < shape.rank; d++)
        size *= shape.extents[d];
    return size;
}

static const char *draw_triplet(const Procedure *procedure, const Array *array, int dimension,
                                int extent)
{
    Range bounds = array->bounds[dimension];
    int stride = DRAW_AMONG(1, 1, 1, 1, -1, 2, -2, 3);
    if (abs(stride) * (extent - 1) >= range_length(bounds))
        stride = stride > 0 ? 1 : -1;
    if (stride == 1 && !array->has_open_end && extent == range_length(array->declared[dimension]))
        return ":";
    int span = extent > 0 ? abs(stride) * (extent - 1) : 0;
    int least = draw_between(bounds.least, bounds.greatest - span);
    int first = stride > 0 ? least : least + span;
    const char *start = procedure_number(procedure, first);
    const char *end = procedure_number(procedure, first + stride * (extent - 1));
    return pool_format("%s:%s%s", start, end,
                       stride == 1 ? "" : pool_format(":%s", procedure_number(procedure, stride)));
}

/* A section of this shape, or null if the draw does not fit. */
static const char *draw_section(Procedure *procedure, const Array *array, Shape shape)
{
    const char **subscripts = NULL;
    int taken = 0;
    for (int d = 0; d < array->rank; d++) {
        bool takes = draw_between(1, array->rank - d) <= shape.rank - taken &&
                     shape.extents[taken] <= range_length(array->bounds[d]);
        arrput(subscripts, takes ? draw_triplet(procedure, array, d, shape.extents[taken++])
                                 : expression_subscript(procedure, array->bounds[d], d, 1).text);
    }
    return taken == shape.rank ? array_reference(array, subscripts) : NULL;
}

const char *sections_draw(Procedure *procedure, const Array *array, Shape *shape, int shortest)
{
    const char *section = NULL;
    while (!section) {
        shape->rank = draw_chance(70) ? array->rank : draw_between(1, array->rank);
        for (int d = 0; d < shape->rank; d++) {
            int length = range_length(array->bounds[d]);
            shape->extents[d] = draw_chance(30) ? length : draw_between(shortest, length);
        }
        section = draw_section(procedure, array, *shape);
    }
    return section;
}

const char *sections_draw_alike(Procedure *procedure, Shape shape)
{
    Array **arrays = sections_arrays(procedure);
    const char *section = NULL;
    for (int attempt = 0; attempt < ATTEMPTS && !section; attempt++)
        section = draw_section(procedure, DRAW_FROM(arrays), shape);
    return section;
}

/* An expression of that shape; `otherwise` is one. */
static const char *draw_operand(Procedure *procedure, Shape shape, const char *otherwise)
{
    bool transposes = shape.rank == 2 && draw_chance(10);
    if (transposes)
        shape = (Shape){2, {shape.extents[1], shape.extents[0]}};
    const char *section = sections_draw_alike(procedure, shape);
    if (!section)
        return otherwise;
    if (transposes)
        return pool_format("transpose(%s)", section);
    if (!draw_chance(12))
        return section;
    int distance = draw_between(-3, 3);
    return pool_format("{cshift|eoshift}(%s, %d, dim=%d)", section, distance,
                       draw_between(1, shape.rank));
}

void sections_statement(Procedure *procedure)
{
    Array **arrays = sections_arrays(procedure);
    if (!arrays)
        return;
    Shape shape = {0};
    const char *target = sections_draw(procedure, DRAW_FROM(arrays), &shape, 0);
    const char *left = draw_operand(procedure, shape, target);
    const char *right = draw_operand(procedure, shape, target);
    int kind = draw_between(0, 9);
    if (kind < 4)
        say(procedure, "%s = %s", target, left);
    else if (kind < 7)
        say(procedure, "%s = mod(%s + @d * %s + @t, top)", target, left, right);
    else if (kind < 8)
        say(procedure, "where (%s > 40) %s = mix_@T(%s, @e)", left, target, right);
    else if (kind < 9)
        say(procedure, "total = total + sum(%s, mask=%s > 30)", left, right);
    else
        say(procedure, "place = place + sum(%s(%s))", draw_text("maxloc|minloc"), left);
}

/* Opens the indices of a FORALL over the array, and returns their triplets. */
static const char *open_indices(Procedure *procedure, const Array *array)
{
    const char *triplets = NULL;
    for (int d = 0; d < array->rank; d++) {
        Range range = array->bounds[d];
        range.least = range.least < 1 ? 1 : range.least;
        range.greatest = range.greatest > procedure->n ? procedure->n : range.greatest;
        const char *index = pool_format("%c", "ijk"[d]);
        triplets =
            procedure_list(triplets, pool_format("%s = %d:%s{|||:2}", index, range.least,
                                                 procedure_number(procedure, range.greatest)));
        arrput(procedure->loops, ((Loop){.index = {index, range}, .dimension = d}));
    }
    return triplets;
}

/* Its subscripts on the left are its indices, so that no element is stored twice. */
void sections_forall(Procedure *procedure)
{
    const Array *target = DRAW_FROM(procedure->arrays);
    const char *triplets = open_indices(procedure, target), **indices = NULL;
    FOR_INDEX (d, procedure->loops)
        arrput(indices, procedure->loops[d].index.text);
    const char *element = array_reference(target, indices);
    procedure->forall_target = target;
    if (draw_chance(50))
        say(procedure, "forall (%s{||, @c}) %s = @v", triplets, element);
    else if (draw_chance(60))
        say(procedure, "forall (%s{||, @c})\n%s = @v\n%s = @v\nendforall", triplets, element,
            element);
    else
        say(procedure, "do concurrent (%s)\n%s = mod(%s + i, top)\nend do", triplets, element,
            element);
    procedure->loops = NULL;
    procedure->forall_target = NULL;
}
