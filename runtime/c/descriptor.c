/* Makes descriptors of arrays and of their parts. A descriptor from a Fortran library has room for
 * its own rank only, so one that is given is never copied whole. */
#include "hpfc/c/storage.h"

static void set_offset(hpfc_descriptor *array)
{
    array->offset = 0;
    for (int d = 0; d < array->rank; d++)
        array->offset -= array->dim[d].lower * array->dim[d].stride;
}

static int64_t extent_of(const hpfc_descriptor *array, int d)
{
    return hpfc_extent(array->dim[d].lower, array->dim[d].upper);
}

/* The same elements, with no dimensions yet. */
static hpfc_descriptor heading_of(const hpfc_descriptor *array)
{
    return (hpfc_descriptor){.base = array->base,
                             .element_bytes = array->element_bytes,
                             .span = array->span ? array->span : array->element_bytes};
}

static void add_dimension(hpfc_descriptor *array, int64_t stride, int64_t lower, int64_t upper)
{
    array->dim[array->rank].stride = stride;
    array->dim[array->rank].lower = lower;
    array->dim[array->rank++].upper = upper;
}

static void add_bounds(hpfc_descriptor *array, int64_t stride, int rank, const int64_t *bounds)
{
    for (int d = 0; d < rank; d++) {
        add_dimension(array, stride, bounds[2 * d], bounds[2 * d + 1]);
        stride *= extent_of(array, d);
    }
    set_offset(array);
}

hpfc_descriptor *hpfc_describe_array(hpfc_descriptor *result, void *base, int64_t bytes, int rank,
                                     const int64_t *bounds)
{
    *result = (hpfc_descriptor){.base = base, .element_bytes = bytes, .span = bytes};
    add_bounds(result, 1, rank, bounds);
    return result;
}

hpfc_descriptor *hpfc_describe_section(hpfc_descriptor *result, const hpfc_descriptor *array,
                                       const int64_t *subscripts)
{
    *result = heading_of(array);
    int64_t start = 0;
    for (int d = 0; d < array->rank; d++) {
        const int64_t *triplet = subscripts + 3 * d;
        start += (triplet[0] - array->dim[d].lower) * array->dim[d].stride;
        if (triplet[2] != 0)
            add_dimension(result, array->dim[d].stride * triplet[2], 1,
                          hpfc_trips(triplet[0], triplet[1], triplet[2]));
    }
    if (result->base && hpfc_count(result) > 0)
        result->base = (char *)result->base + start * result->span;
    set_offset(result);
    return result;
}

hpfc_descriptor *hpfc_describe_field(hpfc_descriptor *result, const hpfc_descriptor *array,
                                     int64_t offset, int64_t bytes)
{
    *result = heading_of(array);
    result->base = (char *)array->base + offset;
    result->element_bytes = bytes;
    for (int d = 0; d < array->rank; d++)
        add_dimension(result, array->dim[d].stride, 1, extent_of(array, d));
    set_offset(result);
    return result;
}

void hpfc_adopt(hpfc_descriptor *array, const hpfc_descriptor *actual, const int64_t *lowers)
{
    if (!actual || !actual->base) {
        *array = (hpfc_descriptor){0};
        return;
    }
    hpfc_descriptor result = heading_of(actual);
    int64_t scale = 1;
    if (result.element_bytes > 0 && result.span % result.element_bytes == 0) {
        scale = result.span / result.element_bytes;
        result.span = result.element_bytes;
    }
    for (int d = 0; d < actual->rank; d++) {
        int64_t lower = lowers ? lowers[d] : actual->dim[d].lower;
        add_dimension(&result, actual->dim[d].stride * scale, lower,
                      lower + extent_of(actual, d) - 1);
    }
    set_offset(&result);
    *array = result;
}

void hpfc_adopt_as(hpfc_descriptor *array, const hpfc_descriptor *actual, int rank,
                   const int64_t *bounds)
{
    hpfc_descriptor result = heading_of(actual);
    add_bounds(&result, actual->dim[0].stride, rank, bounds);
    *array = result;
}

int64_t hpfc_count(const hpfc_descriptor *array)
{
    int64_t count = 1;
    for (int d = 0; d < array->rank; d++)
        count *= extent_of(array, d);
    return count;
}

bool hpfc_is_contiguous(const hpfc_descriptor *array)
{
    int64_t bytes = array->element_bytes;
    for (int d = 0; d < array->rank; d++) {
        if (extent_of(array, d) > 1 && array->dim[d].stride * array->span != bytes)
            return hpfc_count(array) == 0;
        bytes *= extent_of(array, d);
    }
    return true;
}

bool hpfc_is_associated(const hpfc_descriptor *pointer, const hpfc_descriptor *target)
{
    if (!pointer->base || pointer->base != target->base)
        return false;
    for (int d = 0; d < pointer->rank; d++) {
        bool is_spaced_alike =
            pointer->dim[d].stride * pointer->span == target->dim[d].stride * target->span;
        if (extent_of(pointer, d) != extent_of(target, d) ||
            (extent_of(pointer, d) > 1 && !is_spaced_alike))
            return false;
    }
    return hpfc_count(pointer) > 0;
}
