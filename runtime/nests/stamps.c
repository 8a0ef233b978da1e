/* The ranks agree on the stretch of the array that any of them has stamped, and merge just that. */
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

/* A message holds the stamps, and then the elements. */
typedef struct {
    int64_t count, element_bytes;
} Contents;

void hpfc_stamps_clear(int64_t *stamps, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        stamps[i] = NEVER;
}

static void widen(void *lower, const void *higher, const void *unused)
{
    (void)unused;
    Stretch *all = lower;
    const Stretch *other = higher;
    all->first = other->first < all->first ? other->first : all->first;
    all->end = other->end > all->end ? other->end : all->end;
}

static Stretch stamped_anywhere(const int64_t *stamps, int64_t count)
{
    Stretch stretch = {0, count}, spare;
    while (stretch.first < count && stamps[stretch.first] == NEVER)
        stretch.first++;
    while (stretch.end > 0 && stamps[stretch.end - 1] == NEVER)
        stretch.end--;
    hpfc_rt_merge_all(&stretch, &spare, sizeof stretch, widen, NULL);
    return stretch;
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

void hpfc_stamps_settle(const int64_t *stamps, int64_t count, void *array, int64_t element_bytes)
{
    Stretch stretch = hpfc_ranks() > 1 ? stamped_anywhere(stamps, count) : (Stretch){0};
    Contents contents = {stretch.end - stretch.first, element_bytes};
    if (contents.count <= 0)
        return;
    size_t stamp_bytes = (size_t)contents.count * sizeof *stamps;
    size_t value_bytes = (size_t)(contents.count * element_bytes);
    char *values = (char *)array + stretch.first * element_bytes;
    char *message = hpfc_rt_resize(NULL, stamp_bytes + value_bytes);
    char *spare = hpfc_rt_resize(NULL, stamp_bytes + value_bytes);
    memcpy(message, stamps + stretch.first, stamp_bytes);
    memcpy(message + stamp_bytes, values, value_bytes);
    hpfc_rt_merge_all(message, spare, (int64_t)(stamp_bytes + value_bytes), keep_latest, &contents);
    memcpy(values, message + stamp_bytes, value_bytes);
    free(message);
    free(spare);
}
