/* Allocatables, and the copying and freeing of derived types that have some. Whatever holds memory
 * starts with its address, be it a pointer, a string or a descriptor. */
#include <stdlib.h>
#include <string.h>

#include "c/scratch.h"

void *hpfc_allocate(int64_t count, int64_t bytes, bool may_fail)
{
    void *memory = count > 0 && bytes > 0 ? calloc((size_t)count, (size_t)bytes) : calloc(1, 1);
    if (!memory && !may_fail)
        hpfc_fail(NULL, "Allocation would exceed memory limit");
    return memory;
}

void hpfc_allocate_text(hpfc_text *text, int64_t length, bool may_fail)
{
    *text = hpfc_text_at(hpfc_allocate(length, 1, may_fail), length);
}

void hpfc_allocate_array(hpfc_descriptor *array, int64_t bytes, int rank, const int64_t *bounds,
                         bool may_fail)
{
    int64_t count = 1;
    for (int d = 0; d < rank; d++)
        if (__builtin_mul_overflow(count, hpfc_extent(bounds[2 * d], bounds[2 * d + 1]), &count))
            count = INT64_MAX;
    array->base = hpfc_allocate(count, bytes, may_fail);
    if (array->base)
        hpfc_describe_array(array, array->base, bytes, rank, bounds);
}

static char *address_in(const void *holder)
{
    char *address = NULL;
    memcpy(&address, holder, sizeof address);
    return address;
}

static void set_address(void *holder, void *address)
{
    memcpy(holder, &address, sizeof address);
}

/* The elements of a component. */
typedef struct {
    char *first;
    int64_t count, bytes;
} Elements;

static Elements elements_of(char *structure, const hpfc_part *part)
{
    void *component = structure + part->offset;
    const hpfc_descriptor *array = component;
    switch (part->hold) {
    case HPFC_HELD:
        return (Elements){address_in(component), 1, part->element_bytes};
    case HPFC_HELD_TEXT:
        return (Elements){address_in(component), 1, ((const hpfc_text *)component)->length};
    case HPFC_HELD_ARRAY:
        return (Elements){array->base, hpfc_count(array), array->element_bytes};
    default:
        return (Elements){component, part->count, part->element_bytes};
    }
}

void hpfc_free_parts(void *elements, int64_t count, int64_t bytes, const hpfc_part *parts)
{
    for (int64_t i = 0; elements && parts && i < count; i++)
        for (const hpfc_part *part = parts; part->hold != HPFC_NO_MORE; part++) {
            char *structure = (char *)elements + i * bytes;
            Elements held = elements_of(structure, part);
            if (part->hold == HPFC_IN_PLACE)
                hpfc_free_parts(held.first, held.count, held.bytes, part->parts);
            else
                hpfc_deallocate(structure + part->offset, held.count, held.bytes, part->parts);
        }
}

void hpfc_deallocate(void *holder, int64_t count, int64_t bytes, const hpfc_part *parts)
{
    char *elements = address_in(holder);
    set_address(holder, NULL);
    hpfc_free_parts(elements, count, bytes, parts);
    free(elements);
}

void hpfc_deallocate_array(hpfc_descriptor *array, const hpfc_part *parts)
{
    if (array->base)
        hpfc_deallocate(array, hpfc_count(array), array->element_bytes, parts);
}

static void *duplicate(const void *source, int64_t bytes)
{
    return memcpy(hpfc_rt_regrow(NULL, bytes), source, (size_t)bytes);
}

/* Gives a copy of a structure memory of its own. */
static void unshare_parts(char *structure, const hpfc_part *parts)
{
    for (const hpfc_part *part = parts; part->hold != HPFC_NO_MORE; part++) {
        Elements held = elements_of(structure, part);
        if (held.first && part->hold != HPFC_IN_PLACE) {
            held.first = duplicate(held.first, held.count * held.bytes);
            set_address(structure + part->offset, held.first);
        }
        for (int64_t i = 0; held.first && part->parts && i < held.count; i++)
            unshare_parts(held.first + i * held.bytes, part->parts);
    }
}

void hpfc_move_parts(void *to, const void *from, int64_t bytes, const hpfc_part *parts)
{
    hpfc_free_parts(to, 1, bytes, parts);
    memcpy(to, from, (size_t)bytes);
}

/* The source may be a part of the target. */
void hpfc_copy_parts(void *to, const void *from, int64_t bytes, const hpfc_part *parts)
{
    char *copy = duplicate(from, bytes);
    unshare_parts(copy, parts);
    hpfc_move_parts(to, copy, bytes, parts);
    free(copy);
}

/* The room doubles whenever the count passes a power of two. */
void hpfc_append(hpfc_descriptor *vector)
{
    int64_t count = vector->dim[0].upper++, bytes = vector->element_bytes;
    if ((count & (count - 1)) == 0)
        vector->base = hpfc_rt_regrow(vector->base, 2 * (count + 1) * bytes);
    memset((char *)vector->base + count * bytes, 0, (size_t)bytes);
}

void hpfc_store_text(hpfc_descriptor *array, int64_t index, hpfc_text text)
{
    if (array->element_bytes == 0 && text.length > 0) {
        /* With the room that hpfc_append counts on. */
        array->base = hpfc_rt_regrow(array->base, 2 * hpfc_count(array) * text.length);
        array->element_bytes = array->span = text.length;
    }
    hpfc_set_text(hpfc_text_at(HPFC_SPACED(char, *array, index), array->element_bytes), text);
}

typedef struct {
    void *place;
    int64_t bytes; /* of the value, which follows */
} Note;

static void append_bytes(hpfc_descriptor *journal, const void *data, int64_t bytes)
{
    for (int64_t i = 0; i < bytes; i++)
        hpfc_append(journal);
    memcpy((char *)journal->base + journal->dim[0].upper - bytes, data, (size_t)bytes);
}

void hpfc_note_store(hpfc_descriptor *journal, void *place, const void *value, int64_t bytes)
{
    append_bytes(journal, &(Note){place, bytes}, sizeof(Note));
    append_bytes(journal, value, bytes);
}

void hpfc_play_back(const hpfc_descriptor *journal)
{
    const char *next = journal->base, *end = next + journal->dim[0].upper;
    while (next < end) {
        Note note;
        memcpy(&note, next, sizeof note);
        memcpy(note.place, next + sizeof note, (size_t)note.bytes);
        next += sizeof note + (size_t)note.bytes;
    }
}

void hpfc_transfer(void *to, int64_t to_bytes, const void *from, int64_t from_bytes)
{
    memmove(to, from, (size_t)(to_bytes < from_bytes ? to_bytes : from_bytes));
}
