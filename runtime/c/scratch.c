/* A stack of blocks for the strings and packed arrays that a statement needs for a moment. */
#include "c/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_RUNTIME_ERROR = 2 };

typedef struct Block {
    struct Block *below;
    hpfc_descriptor *origin; /* where its elements are stored back, if anywhere */
    max_align_t data[];
} Block;

static Block *top;
static int64_t depth;

void hpfc_fail(const char *place, const char *message)
{
    if (place)
        fprintf(stderr, "At %s\n", place);
    fprintf(stderr, "Fortran runtime error: %s\n", message);
    exit(STATUS_RUNTIME_ERROR);
}

void *hpfc_rt_regrow(void *block, int64_t bytes)
{
    block = realloc(block, bytes > 0 ? (size_t)bytes : 1);
    if (!block)
        hpfc_fail(NULL, "Allocation would exceed memory limit");
    return block;
}

void *hpfc_rt_scratch(int64_t bytes)
{
    Block *block = hpfc_rt_regrow(NULL, (int64_t)sizeof(Block) + bytes);
    *block = (Block){.below = top};
    top = block;
    depth++;
    return block->data;
}

/* Moves the array's elements to or from contiguous memory. */
static void move_elements(const hpfc_descriptor *array, char *packed, bool stores_back)
{
    int64_t positions[HPFC_MAX_RANK] = {0};
    size_t bytes = (size_t)array->element_bytes;
    char *element = array->base;
    for (int64_t left = hpfc_count(array); left > 0; left--, packed += bytes) {
        if (!stores_back)
            memcpy(packed, element, bytes);
        else if (memcmp(element, packed, bytes) != 0) /* the array may be a constant */
            memcpy(element, packed, bytes);
        for (int d = 0; d < array->rank; d++) {
            int64_t step = array->dim[d].stride * array->span;
            element += step;
            if (++positions[d] <= array->dim[d].upper - array->dim[d].lower)
                break;
            element -= positions[d] * step;
            positions[d] = 0;
        }
    }
}

int64_t hpfc_mark(void)
{
    return depth;
}

void hpfc_release(int64_t mark)
{
    for (; depth > mark; depth--) {
        Block *block = top;
        if (block->origin)
            move_elements(block->origin, (char *)block->data, true);
        top = block->below;
        free(block);
    }
}

void *hpfc_packed(const hpfc_descriptor *array, bool may_change)
{
    if (!array || !array->base || hpfc_is_contiguous(array))
        return array ? array->base : NULL;
    hpfc_descriptor *origin = NULL;
    if (may_change)
        origin =
            hpfc_describe_field(hpfc_rt_scratch(sizeof *origin), array, 0, array->element_bytes);
    char *packed = hpfc_rt_scratch(hpfc_count(array) * array->element_bytes);
    top->origin = origin;
    move_elements(array, packed, false);
    return packed;
}

hpfc_descriptor *hpfc_packed_array(const hpfc_descriptor *array, bool may_change)
{
    if (!array || !array->base)
        return NULL;
    int64_t bounds[2 * HPFC_MAX_RANK] = {0};
    for (int d = 0; d < array->rank; d++) {
        bounds[2 * d] = array->dim[d].lower;
        bounds[2 * d + 1] = array->dim[d].upper;
    }
    hpfc_descriptor *result = hpfc_rt_scratch(sizeof *result);
    return hpfc_describe_array(result, hpfc_packed(array, may_change), array->element_bytes,
                               array->rank, bounds);
}
