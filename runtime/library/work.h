/* The sequential core of HPF_LIBRARY: scan.c, scatter.c and sort.c work on elements that lie side
 * by side in one process. plain.c gives them whole arrays, and mapped.c one slab on each rank.
 * Programs without MPI link with the core too, so it must not communicate. */
#ifndef HPFC_RUNTIME_LIBRARY_WORK_H
#define HPFC_RUNTIME_LIBRARY_WORK_H

#include "arithmetic.h"
#include "hpfc/library.h"

#include <string.h>

typedef struct {
    char *data; /* null for an absent argument */
    int64_t bytes;
} Elements;

/* `outer` planes of `inner` lines, each of `length` elements that lie `inner` apart. */
typedef struct {
    int64_t inner, length, outer;
} Lines;

typedef struct {
    hpfc_library_task task;
    const void *empty;
    Elements result, array, mask, key;
    int64_t result_size;
    int rank;
    int64_t extents[HPFC_MAX_RANK]; /* of the whole array */
    Lines lines;                    /* of the elements at hand */
    int64_t start;                  /* how many elements of each line come before those */
} Work;

static inline char *element_at(Elements elements, int64_t index)
{
    return elements.data + index * elements.bytes;
}

/* Of a logical of any kind, in either byte order. An absent array is true throughout. */
static inline bool element_is_true(Elements flags, int64_t index)
{
    return !flags.data || element_at(flags, index)[0] || element_at(flags, index + 1)[-1];
}

/* A record is an element of the array and then a place, with room to keep both aligned. */
static inline int64_t record_bytes(const Work *work)
{
    enum { ALIGNMENT = 16 };
    return (work->array.bytes + (int64_t)sizeof(int64_t) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static inline int64_t *record_place(const Work *work, const char *record)
{
    return (int64_t *)(record + record_bytes(work)) - 1;
}

static inline void record_fill(const Work *work, char *record, int64_t index, int64_t place)
{
    element_copy(record, element_at(work->array, index), work->array.bytes);
    *record_place(work, record) = place;
}

static inline int64_t work_size(const Work *work)
{
    return work->lines.inner * work->lines.length * work->lines.outer;
}

static inline bool work_is_scan(const Work *work)
{
    return work->task.function == HPFC_PREFIX || work->task.function == HPFC_SUFFIX;
}

/* work.c */

/* Zeroed, and never null. */
void *hpfc_rt_work_allocate(int64_t bytes);

/* DIM, counted from 0 and checked; -1 if there is none. */
int hpfc_rt_work_dimension(const Work *work);

/* The lines of a part with these extents: along DIM, or else one in array element order. */
Lines hpfc_rt_work_lines(const Work *work, const int64_t *extents);

/* scan.c. Carries are one block that says how far the scan of each line has come. */

int64_t hpfc_rt_carries_bytes(const Work *work);

/* Goes on from the carries, which are all zero at the start, and brings them up to date. */
void hpfc_rt_scan(const Work *work, char *carries);

/* Scans whole lines. */
void hpfc_rt_scan_alone(const Work *work);

/* Makes the carries of a scan that started from nothing those of one that went on from `before`. */
void hpfc_rt_carries_join(const Work *work, const char *before, char *carries);

/* scatter.c */

/* Where an element goes, checked and counted from 0. */
int64_t hpfc_rt_scatter_place(const Work *work, int64_t index);

void hpfc_rt_scatter_combine(const Work *work, void *into, const void *value);

/* Scatters the elements at hand onto the whole of `result`. */
void hpfc_rt_scatter(const Work *work, Elements result);

/* sort.c */

/* Puts the records of one line in order. */
typedef void Ordering(const Work *work, char *records, int64_t count);

/* Negative if `left` comes first. Records with different places never tie. */
int hpfc_rt_records_compare(const Work *work, const char *left, const char *right);
void hpfc_rt_records_order(const Work *work, char *records, int64_t count);

void hpfc_rt_sort(const Work *work, Ordering *order);

#endif
