/* Keeps a mark for each word of the probed arrays. */
#include "hpfc/probe.h"

#include "arrays/vector.h"
#include "nests/site.h"
#include "tasks/states.h"

#include <stdlib.h>

enum { WORD_BYTES = 4 };
enum { UNTOUCHED, WRITTEN, READ_FIRST };

struct hpfc_finding {
    Values key;
    bool passed;
};

typedef struct {
    uintptr_t start, bytes;
    unsigned char *marks;
} Marked;

static VECTOR(Marked) arrays;
static bool has_failed;

bool hpfc_probe(hpfc_finding **probe, const int64_t *key, int key_count)
{
    hpfc_rt_state_choose(probe);
    if (!*probe)
        *probe = hpfc_rt_zeroed(sizeof **probe);
    has_failed = hpfc_rt_nest_has_begun = false;
    return key_count < 0 || hpfc_rt_values_change(&(*probe)->key, key, key_count);
}

void hpfc_probe_array(const void *data, int64_t bytes)
{
    *VECTOR_ADD(arrays) =
        (Marked){(uintptr_t)data, (uintptr_t)bytes, hpfc_rt_zeroed((size_t)bytes / WORD_BYTES + 1)};
}

/* An address outside the arrays is in a copy that the back end made, or out of bounds. */
static unsigned char *marks_of(const void *element, int64_t bytes)
{
    for (int64_t a = 0; a < arrays.count; a++) {
        uintptr_t offset = (uintptr_t)element - arrays.at[a].start;
        if (offset < arrays.at[a].bytes && offset + (uintptr_t)bytes <= arrays.at[a].bytes &&
            bytes % WORD_BYTES == 0)
            return &arrays.at[a].marks[offset / WORD_BYTES];
    }
    has_failed = true;
    return NULL;
}

void hpfc_probe_read(const void *element, int64_t bytes)
{
    unsigned char *marks = marks_of(element, bytes);
    for (int64_t w = 0; marks && w < bytes / WORD_BYTES; w++)
        if (marks[w] == UNTOUCHED)
            marks[w] = READ_FIRST;
}

void hpfc_probe_write(const void *element, int64_t bytes)
{
    unsigned char *marks = marks_of(element, bytes);
    for (int64_t w = 0; marks && w < bytes / WORD_BYTES; w++) {
        has_failed |= marks[w] == READ_FIRST;
        marks[w] = WRITTEN;
    }
}

/* Of a nest, on slices that a callee has made, each rank would have seen only its own share. */
bool hpfc_probe_passed(hpfc_finding *probe)
{
    if (arrays.count > 0)
        probe->passed = !has_failed && !hpfc_rt_nest_has_begun;
    while (arrays.count > 0)
        free(arrays.at[--arrays.count].marks);
    return probe->passed;
}
