/* Refers to arrays and to views of them, and fills and shows them. */
#include <assert.h>
#include <string.h>

#include "generator.h"

enum { THROUGH_FILES = 80 }; /* percent */

static const char *linear_subscript(const Array *array, const char **subscripts)
{
    assert(subscripts);
    const char *sum =
        pool_format("%s%s", subscripts[0], procedure_offset(1 - array->declared[0].least));
    for (int d = 1; d < array->rank; d++)
        sum = pool_format("%s + (%s%s) * %s", sum, subscripts[d],
                          procedure_offset(-array->declared[d].least), array->pitches[d]);
    return strcmp(array->origin, "0") == 0 ? sum : pool_format("%s + %s", sum, array->origin);
}

const char *array_reference(const Array *array, const char **subscripts)
{
    if (array->origin)
        return pool_format("%s(%s)", array->name, linear_subscript(array, subscripts));
    const char *list = NULL;
    FOR_EACH (subscript, subscripts)
        list = procedure_list(list, subscript);
    return array->before ? pool_format("%s%s%s", array->before, list, array->after)
                         : pool_format("%s(%s)", array->name, list);
}

const char *array_first_element(const Array *array)
{
    if (array->origin)
        return pool_format("%s(%s + 1)", array->name, array->origin);
    const char **subscripts = NULL;
    for (int d = 0; d < array->rank; d++)
        arrput(subscripts, pool_format("%d", array->declared[d].least));
    return array_reference(array, subscripts);
}

static int volume(int rank, const Range *ranges)
{
    int size = 1;
    for (int d = 0; d < rank; d++)
        size *= range_length(ranges[d]);
    return size;
}

int array_size(const Array *array)
{
    return volume(array->rank, array->declared);
}

static int used_size(const Array *array)
{
    return array->origin ? array_size(array) : volume(array->rank, array->bounds);
}

bool array_is_all_in_use(const Array *array)
{
    return !array->has_open_end && volume(array->rank, array->bounds) == array_size(array);
}

const char *array_used_part(const Procedure *procedure, const Array *array)
{
    if (array->origin)
        return pool_format("%s(%s + 1:%s + %d)", array->name, array->origin, array->origin,
                           array_size(array));
    if (!array->before && array_is_all_in_use(array))
        return array->name;
    return array_reference(array, WORDS(procedure_bounds(procedure, array->rank, array->bounds)));
}

void array_linearize(Procedure *procedure, Array *array, const char *origin, const char *size)
{
    array->origin = origin;
    for (int d = 1; d < array->rank; d++) {
        int extent = range_length(array->declared[d - 1]);
        const char *length =
            draw_chance(85) && extent < 2 * procedure->n
                ? pool_format("(%s%s)", size, procedure_offset(extent - procedure->n))
                : pool_format("%d", extent);
        array->pitches[d] = d == 1 ? length : pool_format("%s * %s", array->pitches[d - 1], length);
    }
}

Array *array_new_vector(Procedure *procedure, const char *stem, int length)
{
    Range bounds = {1, length};
    Array *vector = NEW(Array, .name = procedure_fresh_name(procedure, stem), .rank = 1,
                        .declared = {bounds}, .bounds = {bounds});
    declare(procedure, "%s :: %s(%s)", procedure_type(procedure->is_real), vector->name,
            procedure_number(procedure, length));
    return vector;
}

static bool goes_through_file(const Array *array)
{
    return draw_chance(array->origin ? THROUGH_FILES / 2 : THROUGH_FILES) &&
           used_size(array) <= NUMBERS_ON_FILE;
}

/* The end of a name in support.c, and the arguments that stand for the array. */
static const char *as_arguments(const Procedure *procedure, const Array *array)
{
    if (array->origin)
        return pool_format("@T_0(%d, %s", array_size(array), array_first_element(array));
    return pool_format("@T_%d(%s", array->rank, array_used_part(procedure, array));
}

void array_fill(Procedure *procedure, const Array *array)
{
    int seed = draw_between(0, 96);
    if (goes_through_file(array))
        say(procedure, "read (%d, pos=%d) %s", 11 + procedure->is_real, 8 * seed + 1,
            array_used_part(procedure, array));
    else
        say(procedure, "call fill_%s, %d)", as_arguments(procedure, array), seed);
}

void array_show(Procedure *procedure, const Array *array)
{
    if (goes_through_file(array))
        say(procedure, "write (13, pos=1) %s\ncall digest_@T(%d)",
            array_used_part(procedure, array), used_size(array));
    else
        say(procedure, "call show_%s)", as_arguments(procedure, array));
}

void array_reduce(Procedure *procedure, const Array *array)
{
    if (!array->origin) {
        const char *part = array_used_part(procedure, array);
        say(procedure, "%s = modulo(%s, top)", part, part);
        return;
    }
    const char **indices = NULL;
    for (int d = array->rank - 1; d >= 0; d--) {
        arrins(indices, 0, pool_format("%c", "ijm"[d]));
        say(procedure, "do %s = %d, %s", indices[0], array->bounds[d].least,
            procedure_number(procedure, array->bounds[d].greatest));
    }
    const char *element = array_reference(array, indices);
    say(procedure, "%s = modulo(%s, top)", element, element);
    FOR_INDEX (d, indices)
        say(procedure, "end do");
}
