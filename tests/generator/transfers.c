/* Draws I/O that takes elements from some arrays to others, through files and strings. */
#include "generator.h"

enum { MOST_ELEMENTS = 2000, FIELD_WIDTH = 12, SHORT_LIST = 30 };

/* An implied DO over `count` elements along one dimension, or null. */
static const char *draw_implied_do(Procedure *procedure, int count)
{
    const Array *array = DRAW_FROM(procedure->arrays);
    int along = draw_between(0, array->rank - 1);
    Range bounds = array->bounds[along];
    if (range_length(bounds) < count)
        return NULL;
    const char **subscripts = NULL;
    for (int d = 0; d < array->rank; d++)
        arrput(subscripts,
               d == along ? "m" : expression_subscript(procedure, array->bounds[d], d, 0).text);
    int first = draw_between(bounds.least, bounds.greatest - count + 1), last = first + count - 1;
    return pool_format("(%s, m = {%d, %d|%d, %d, -1})", array_reference(array, subscripts), first,
                       last, last, first);
}

static void through_string(Procedure *procedure, const char *source, const char *target, int size)
{
    const char *text = procedure_fresh_name(procedure, "text");
    const char *format =
        pool_format(procedure->is_real ? "'(*(f%d.1))'" : "'(*(i%d))'", FIELD_WIDTH);
    declare(procedure, "character(%d) :: %s", FIELD_WIDTH * size + 1, text);
    say(procedure, "write (%s, %s) %s\nread (%s, {*|%s}) %s", text, format, source, text, format,
        target);
}

static void through_file(Procedure *procedure, const char *source, const char *target, int size)
{
    int form = draw_between(0, 2);
    const char *control = form == 0 ? "" : form == 1 ? ", *" : ", rec=2";
    const char *kind = form == 0   ? "form='unformatted'"
                       : form == 1 ? "form='formatted'"
                                   : pool_format("access='direct', recl=%d", 8 * size + 8);
    bool has_count = draw_chance(30);
    say(procedure, "open (14, status='scratch', %s)\nwrite (14%s) %s%s", kind, control,
        has_count ? "step, " : "", source);
    say(procedure, "%s\nread (14%s) %s%s\nclose (14)", form == 2 ? "" : "rewind (14)", control,
        has_count ? "place, " : "", target);
}

void transfers_any(Procedure *procedure)
{
    if (procedure->is_silent)
        return;
    Array **arrays = sections_arrays(procedure);
    Shape shape = {1, {draw_between(1, procedure->n)}};
    const char *source = arrays && draw_chance(70)
                             ? sections_draw(procedure, DRAW_FROM(arrays), &shape, 1)
                             : draw_implied_do(procedure, shape.extents[0]);
    int size = sections_size(shape);
    const char *target = draw_chance(40) ? draw_implied_do(procedure, size) : NULL;
    if (!target && arrays)
        target = sections_draw_alike(procedure, shape);
    if (!source || size > MOST_ELEMENTS)
        return;
    if (!target || (size < SHORT_LIST && draw_chance(30)))
        say(procedure, "print *, %s", source);
    else if (draw_chance(35))
        through_string(procedure, source, target, size);
    else
        through_file(procedure, source, target, size);
}
