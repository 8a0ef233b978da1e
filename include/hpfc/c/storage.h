/* Storage that is not mapped: arrays whose shape is a run-time value, the heap and scratch memory.
 * Dimensions count from 1. */
#ifndef HPFC_C_STORAGE_H
#define HPFC_C_STORAGE_H

#include <stddef.h>

#include "hpfc/array.h"
#include "hpfc/c/text.h"

/* Where the elements of an allocatable, a pointer or an assumed shape are. Element (i, j) is
 * `offset + i * dim[0].stride + j * dim[1].stride` spans from `base`, which is null if there is no
 * array. The layout is gfortran's, so that libraries can take assumed shapes. */
typedef struct {
    void *base;
    int64_t offset;
    int64_t element_bytes;
    int32_t version;
    int8_t rank, type;
    int16_t attribute;
    int64_t span;
    struct {
        int64_t stride, lower, upper;
    } dim[HPFC_MAX_RANK];
} hpfc_descriptor;

/* An element, where a span is known to be one element; and its address, where it is not. */
#define HPFC_ELEMENT(type, array, index) ((type *)(array).base)[(array).offset + (index)]
#define HPFC_SPACED(type, array, index)                                                            \
    ((type *)(void *)((char *)(array).base + ((array).offset + (index)) * (array).span))

/* Memory that COMMON or EQUIVALENCE lets a program see with several types. */
#define HPFC_OVERLAID __attribute__((may_alias))
#define HPFC_COMMON __attribute__((common, aligned(32)))
#define HPFC_AT(area, offset) ((void *)((area) + (offset)))

/* These give descriptors that last until the end of the enclosing block: of contiguous storage with
 * a lower and an upper bound for each dimension; of a section, with first, last and stride for
 * each, where a stride of 0 marks a scalar; and of the same bytes within each element. */
#define HPFC_ARRAY(base, bytes, rank, ...)                                                         \
    hpfc_describe_array(&(hpfc_descriptor){0}, base, bytes, rank, (int64_t[]){__VA_ARGS__})
#define HPFC_SECTION(array, ...)                                                                   \
    hpfc_describe_section(&(hpfc_descriptor){0}, array, (int64_t[]){__VA_ARGS__})
#define HPFC_FIELD(array, offset, bytes)                                                           \
    hpfc_describe_field(&(hpfc_descriptor){0}, array, offset, bytes)

hpfc_descriptor *hpfc_describe_array(hpfc_descriptor *result, void *base, int64_t bytes, int rank,
                                     const int64_t *bounds);
hpfc_descriptor *hpfc_describe_section(hpfc_descriptor *result, const hpfc_descriptor *array,
                                       const int64_t *subscripts);
hpfc_descriptor *hpfc_describe_field(hpfc_descriptor *result, const hpfc_descriptor *array,
                                     int64_t offset, int64_t bytes);

/* Makes `array` stand for the elements of `actual`, with these lower bounds. An absent argument is
 * null. Where it can, it makes a span one element. */
void hpfc_adopt(hpfc_descriptor *array, const hpfc_descriptor *actual, const int64_t *lowers);

/* Pointer assignment with new bounds, which may change the rank. */
void hpfc_adopt_as(hpfc_descriptor *array, const hpfc_descriptor *actual, int rank,
                   const int64_t *bounds);

/* SIZE of a dimension with these bounds, and the trip count of a DO loop. */
static inline int64_t hpfc_extent(int64_t lower, int64_t upper)
{
    return upper >= lower ? upper - lower + 1 : 0;
}

static inline int64_t hpfc_trips(int64_t first, int64_t last, int64_t step)
{
    return (step > 0 ? first > last : first < last) ? 0 : (last - first) / step + 1;
}

/* LBOUND and UBOUND of a dimension with these bounds. */
static inline int64_t hpfc_lower(int64_t lower, int64_t upper)
{
    return upper >= lower ? lower : 1;
}

static inline int64_t hpfc_upper(int64_t lower, int64_t upper)
{
    return upper >= lower ? upper : 0;
}

int64_t hpfc_count(const hpfc_descriptor *array);
bool hpfc_is_contiguous(const hpfc_descriptor *array);
bool hpfc_is_associated(const hpfc_descriptor *pointer, const hpfc_descriptor *target);

/* Where a derived type has allocatable components, each of which owns memory. */
typedef enum { HPFC_NO_MORE, HPFC_IN_PLACE, HPFC_HELD, HPFC_HELD_TEXT, HPFC_HELD_ARRAY } hpfc_hold;

typedef struct hpfc_part {
    hpfc_hold hold;
    int64_t offset, count, element_bytes;
    const struct hpfc_part *parts; /* of its own type, or null */
} hpfc_part;

/* Assignment of such a type; and assignment from a value that gives its memory away. */
void hpfc_copy_parts(void *to, const void *from, int64_t bytes, const hpfc_part *parts);
void hpfc_move_parts(void *to, const void *from, int64_t bytes, const hpfc_part *parts);

/* Deallocates the components of `count` elements. */
void hpfc_free_parts(void *elements, int64_t count, int64_t bytes, const hpfc_part *parts);

/* These give zeroed memory. If there is too little, they give none or end the program. */
void *hpfc_allocate(int64_t count, int64_t bytes, bool may_fail);
void hpfc_allocate_text(hpfc_text *text, int64_t length, bool may_fail);
void hpfc_allocate_array(hpfc_descriptor *array, int64_t bytes, int rank, const int64_t *bounds,
                         bool may_fail);

/* `holder` is the address of a pointer, which becomes null and may be so already. */
void hpfc_deallocate(void *holder, int64_t count, int64_t bytes, const hpfc_part *parts);
void hpfc_deallocate_array(hpfc_descriptor *array, const hpfc_part *parts);

/* For temporaries. Adds an element to a vector that has grown from nothing in this way. */
void hpfc_append(hpfc_descriptor *vector);

/* For temporaries. Stores a string, and if it is the first, gives all elements its length. */
void hpfc_store_text(hpfc_descriptor *array, int64_t index, hpfc_text text);

/* For FORALL. A journal is a vector of bytes, empty at first, that holds stores until they are
 * made. */
void hpfc_note_store(hpfc_descriptor *journal, void *place, const void *value, int64_t bytes);
void hpfc_play_back(const hpfc_descriptor *journal);

/* TRANSFER, into a variable. Bytes that the source lacks stay as they are. */
void hpfc_transfer(void *to, int64_t to_bytes, const void *from, int64_t from_bytes);

/* Scratch memory lasts until hpfc_release is given a mark from before it was taken. */
int64_t hpfc_mark(void);
void hpfc_release(int64_t mark);

/* Releases, and returns the value that needed the memory. */
static inline int64_t hpfc_released(int64_t mark, int64_t value)
{
    hpfc_release(mark);
    return value;
}

/* The elements without gaps: in place, or else in scratch memory, from where they are stored back
 * on its release if they `may_change`. */
void *hpfc_packed(const hpfc_descriptor *array, bool may_change);
hpfc_descriptor *hpfc_packed_array(const hpfc_descriptor *array, bool may_change);

/* Ends the program as gfortran's library does. `place` is "file:line". */
_Noreturn void hpfc_fail(const char *place, const char *message);

#endif
