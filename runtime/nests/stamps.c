/* The ranks agree on the stretch of the array that any of them has stamped, and merge just that.
 * If the last iteration has stored into all of it, a broadcast does instead. */
#include "hpfc/stamps.h"

#include "collective.h"
#include "hpfc/job.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>

static const int64_t NEVER = INT64_MIN;

typedef struct {
    int64_t first, end;
} Stretch;

typedef struct {
    Stretch stamped;
    int64_t latest, rank; /* the last stamp, and who has it */
    int64_t latest_count; /* the elements that bear it there */
} Outline;

/* A message holds the stamps, and then the elements. */
typedef struct {
    int64_t count, element_bytes;
} Contents;

void hpfc_stamps_clear(int64_t *stamps, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        stamps[i] = NEVER;
}

static void join_outlines(void *lower, const void *higher, const void *unused)
{
    (void)unused;
    Outline *all = lower;
    const Outline *other = higher;
    Stretch stamped = all->stamped;
    if (other->stamped.first < stamped.first)
        stamped.first = other->stamped.first;
    if (other->stamped.end > stamped.end)
        stamped.end = other->stamped.end;
    if (other->latest > all->latest)
        *all = *other;
    all->stamped = stamped;
}

static Outline outline_of_all(const int64_t *stamps, int64_t count)
{
    Outline outline = {.stamped = {count, 0}, .latest = NEVER, .rank = hpfc_rank()}, spare;
    for (int64_t i = 0; i < count; i++) {
        if (stamps[i] == NEVER)
            continue;
        if (outline.latest == NEVER)
            outline.stamped.first = i;
        outline.stamped.end = i + 1;
        if (stamps[i] > outline.latest) {
            outline.latest = stamps[i];
            outline.latest_count = 0;
        }
        outline.latest_count += stamps[i] == outline.latest;
    }
    hpfc_rt_merge_all(&outline, &spare, sizeof outline, join_outlines, NULL);
    return outline;
}

static void keep_latest(void *lower, const void *higher, const void *context)
{
    const Contents *contents = context;
    int64_t *stamps = lower;
    const int64_t *others = higher;
    for (int64_t i = 0; i < contents->count; i++)
        if (others[i] > stamps[i]) {
            int64_t place = contents->count * (int64_t)sizeof *stamps + i * contents->element_bytes;
            stamps[i] = others[i];
            memcpy((char *)lower + place, (const char *)higher + place,
                   (size_t)contents->element_bytes);
        }
}

static void merge_values(const int64_t *stamps, char *values, Contents contents)
{
    size_t stamp_bytes = (size_t)contents.count * sizeof *stamps;
    size_t value_bytes = (size_t)(contents.count * contents.element_bytes);
    char *message = hpfc_rt_resize(NULL, stamp_bytes + value_bytes);
    char *spare = hpfc_rt_resize(NULL, stamp_bytes + value_bytes);
    memcpy(message, stamps, stamp_bytes);
    memcpy(message + stamp_bytes, values, value_bytes);
    hpfc_rt_merge_all(message, spare, (int64_t)(stamp_bytes + value_bytes), keep_latest, &contents);
    memcpy(values, message + stamp_bytes, value_bytes);
    free(message);
    free(spare);
}

void hpfc_stamps_settle(const int64_t *stamps, int64_t count, void *array, int64_t element_bytes)
{
    if (hpfc_ranks() == 1)
        return;
    Outline outline = outline_of_all(stamps, count);
    int64_t first = outline.stamped.first, length = outline.stamped.end - first;
    if (length <= 0)
        return;
    char *values = (char *)array + first * element_bytes;
    if (outline.latest_count == length)
        hpfc_broadcast_from((int)outline.rank, values, length * element_bytes);
    else
        merge_values(stamps + first, values, (Contents){length, element_bytes});
}
