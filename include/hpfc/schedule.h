/* Serves the references of a nest whose subscripts are known only at run time.
 *
 * The kernel sees such an array as a *list* of records, and finds the record of each reference in a
 * *stream* of slots. A record is an element or, if leading dimensions keep their own subscripts, a
 * column or plane. The list is this rank's part of the array, followed by copies of what it uses of
 * other ranks' parts.
 *
 * The kernel runs in passes. The first ones inspect: they only work out subscripts, and note them.
 * There are several if subscripts come from other lists. The last pass does the work, and is the
 * only one while the schedule holds:
 *
 *     hpfc_schedule(&schedule); hpfc_list(schedule, ...);
 *     if (hpfc_nest(&nest, ...)) ...
 *     hpfc_choose(schedule, nest, ...); hpfc_watch(schedule, ...);
 *     while (hpfc_pass(schedule, lists, &stage)) {
 *         hpfc_start(nest, windows);
 *         while (hpfc_next(nest, box)) kernel(box, windows, lists, stage);
 *     }
 *
 * All calls but hpfc_note are collective. */
#ifndef HPFC_SCHEDULE_H
#define HPFC_SCHEDULE_H

#include "hpfc/nest.h"

/* The schedules of one nest of the source. It starts as null. */
typedef struct hpfc_schedules hpfc_schedules;

void hpfc_schedule(hpfc_schedules **schedules);

enum {
    HPFC_LIST_READS,
    /* Likewise, but the nest changes the array by other means, and the list has the old values. */
    HPFC_LIST_SNAPSHOT,
    /* What each rank that counts has accumulated is combined into the owners' elements. */
    HPFC_LIST_REDUCES,
    /* Written but not read. Of the ranks that write an element, the last in serial order wins. */
    HPFC_LIST_SCATTERS,
    /* Read and written, and no two iterations touch the same record. */
    HPFC_LIST_UPDATES,
    /* Read and written. If two ranks meet at a record that is written, see hpfc_clashed. */
    HPFC_LIST_TESTED,
};

/* What a note in a stream stands for: a record that is read or written or, with HPFC_NOTE_RUNS
 * added, consecutive records. A scatter has runs only if it runs in blocks. */
enum { HPFC_NOTE_READS = 0, HPFC_NOTE_WRITES = 1, HPFC_NOTE_RUNS = 2 };

typedef struct {
    int64_t mode;
    int64_t leading;         /* dimensions that lie within a record */
    int64_t stage;           /* the pass that notes its subscripts, from 1 */
    int64_t type, operation; /* of HPFC_LIST_REDUCES */
    int64_t order_length;    /* of HPFC_LIST_SCATTERS */
    int64_t runs_in_blocks;  /* if 1, the places of two ranks in serial order do not interleave */
    int64_t stream_count;
    int64_t stream_kinds[];
} hpfc_list_description;

/* Adds a list with its streams. Lists and streams are numbered together, from 1. */
void hpfc_list(hpfc_schedules *schedules, hpfc_array *array,
               const hpfc_list_description *description);

/* Says that the latest list reduces just so many bytes of each element, at most 4096: those that
 * lie in it as `field` does in `element`. */
void hpfc_list_field(hpfc_schedules *schedules, const void *element, const void *field,
                     int64_t bytes);

/* Chooses the schedule for the nest's home, and for the mapped arrays and the integers that its
 * subscripts depend on. */
void hpfc_choose(hpfc_schedules *schedules, hpfc_site *nest, hpfc_array *const *arrays,
                 int array_count, const int64_t *parameters, int parameter_count);

/* They also depend on these bytes, which every rank has. Each compares a share of them with a copy.
 * hpfc_distrust is for what cannot be compared: the nest is then inspected each time. */
void hpfc_watch(hpfc_schedules *schedules, const void *data, int64_t bytes);
void hpfc_distrust(hpfc_schedules *schedules);

/* Ends the pass before, and begins the next if there is one. `stage` is 0 for the last. `views` get
 * the addresses of lists and streams, and the bounds of records. Slots have 32 bits, and count from
 * 0. */
bool hpfc_pass(hpfc_schedules *schedules, hpfc_view *views, int *stage);

/* For kernels: adds a slot to a stream. `numbers` holds the subscripts after the leading ones; then
 * the length of a run, and a scatter's place in serial order. Subscripts may be out of bounds if
 * the last pass does not use the slot. */
void hpfc_note(hpfc_schedules *schedules, int stream, const int64_t *numbers);

/* Whether the last pass was left out, since the iterations proved to depend on one another, or a
 * scatter's runs to overlap where they leave a rank's part. */
bool hpfc_clashed(const hpfc_schedules *schedules);

/* Follows hpfc_distribute, which has given the dimension BLOCK(1): the elements of that dimension
 * are to lie on the processors that `map` names, and aligned arrays with them. There are so many
 * processors, or with 0 one for each rank. The map is copied, from its subscript `start` on. */
void hpfc_indirect(hpfc_array *array, int dimension, int64_t first_processor, int64_t processors,
                   hpfc_array *map, int64_t start);

/* Likewise, for a map that every rank has. */
void hpfc_indirect_by_values(hpfc_array *array, int dimension, int64_t first_processor,
                             int64_t processors, const int64_t *map, int64_t count);

/* Makes a handle on a vector of a loop's 64-bit indices, in which each rank owns those whose home
 * it owns. `numbers` holds the stride and offset of the home's subscript in `dimension`, and the
 * loop's first, last and step. */
void hpfc_own_indices(hpfc_array **indices, hpfc_array *home, int dimension,
                      const int64_t *numbers);

#endif
