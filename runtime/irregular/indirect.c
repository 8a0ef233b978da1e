/* The INDIRECT format: tables from maps, their way to aligned arrays, and the loops that follow
 * them. */
#include "collective.h"
#include "hpfc/job.h"
#include "hpfc/schedule.h"
#include "irregular/deal.h"
#include "irregular/table.h"
#include "tasks/states.h"

#include <stdlib.h>
#include <string.h>

/* The table of an array or template, and how its dimension is linked with the table's. */
static Table *table_of(const hpfc_array *array, Link *link)
{
    if (!array->store) {
        *link = (Link){.dimension = array->table_dimension, .stride = 1};
        return array->table;
    }
    *link = array->view.links[array->store->table_dimension];
    return link->dimension == NO_DIMENSION ? NULL : array->store->table;
}

/* Takes over one use of the table. A dummy leaves its actual argument as it is. */
static void give_table(hpfc_array *array, Table *table, int dimension)
{
    Store *store = array->store;
    if (array->borrows) {
        hpfc_rt_table_release(table);
        return;
    }
    store_undeal(store);
    hpfc_rt_table_release(store ? store->table : array->table);
    *(store ? &store->table : &array->table) = table;
    *(store ? &store->table_dimension : &array->table_dimension) = dimension;
}

void hpfc_rt_array_inherit_table(hpfc_array *array)
{
    Link outer = {0};
    Table *target = array->root && !array->borrows ? table_of(array->root, &outer) : NULL;
    Link inner = target ? array->alignment.links[outer.dimension] : (Link){0};
    if (!target || inner.dimension == NO_DIMENSION || hpfc_size(array, 0) == 0) {
        give_table(array, NULL, 0);
        return;
    }
    give_table(array,
               hpfc_rt_table_aligned(target, array->layout.bounds.along[inner.dimension],
                                     outer.stride * inner.stride,
                                     outer.stride * inner.offset + outer.offset),
               (int)inner.dimension);
}

/* This rank's block of the map's values. What the map lacks is 0. */
static Memory read_map(hpfc_array *map, int64_t first, const Table *table)
{
    int64_t bytes = map->store->element_bytes;
    Box bounds = {{{first, first + interval_length(table->bounds) - 1}}}, both;
    hpfc_array *copy = hpfc_rt_array_new(map->name, 1, &bounds);
    copy->layout = hpfc_rt_layout_distributed(1, &bounds, (int64_t[]){HPFC_BLOCK, 0}, NULL);
    hpfc_rt_array_new_store(copy, bytes);
    if (hpfc_rt_box_meet(1, &bounds, &map->layout.bounds, &both))
        hpfc_rt_array_assign(copy, map, &both);
    store_data(copy->store);
    Memory values = copy->store->memory;
    copy->store->memory = (Memory){0};
    hpfc_free(&copy);
    return values;
}

static int64_t integer_at(const char *values, int64_t index, int64_t bytes)
{
    switch (bytes) {
    case sizeof(int8_t):
        return ((const int8_t *)values)[index];
    case sizeof(int16_t):
        return ((const int16_t *)values)[index];
    case sizeof(int32_t):
        return ((const int32_t *)values)[index];
    default:
        return ((const int64_t *)values)[index * bytes / (int64_t)sizeof(int64_t)];
    }
}

/* With fewer ranks than processors, neighbours merge. With more, each processor's elements are
 * divided among its ranks by their subscripts. */
static int32_t rank_of(int64_t processor, int64_t processors, int64_t index, int64_t extent)
{
    int64_t ranks = hpfc_ranks();
    int64_t first = processor * ranks / processors, end = (processor + 1) * ranks / processors;
    return (int32_t)(first + (end > first ? index * (end - first) / extent : 0));
}

void hpfc_indirect(hpfc_array *array, int dimension, int64_t first_processor, int64_t processors,
                   hpfc_array *map, int64_t start)
{
    if (!array || !map || array->borrows || hpfc_size(array, 0) == 0)
        return;
    processors = processors > 0 ? processors : hpfc_ranks();
    Table *table = hpfc_rt_table_new(array->layout.bounds.along[dimension - 1]);
    Memory values = read_map(map, start, table);
    for (int64_t k = 0; k < interval_length(table->known); k++) {
        int64_t named = clamp(integer_at(values.data, k, map->store->element_bytes), -FAR, FAR);
        table_owners(table)[k] =
            rank_of(modulo(named - first_processor, processors), processors,
                    table->known.lower - table->bounds.lower + k, interval_length(table->bounds));
    }
    hpfc_rt_memory_give(&values);
    hpfc_rt_table_publish(table);
    give_table(array, table, dimension - 1);
    for (hpfc_array *follower = array->first_follower; follower; follower = follower->next_follower)
        hpfc_rt_array_inherit_table(follower);
}

void hpfc_indirect_by_values(hpfc_array *array, int dimension, int64_t first_processor,
                             int64_t processors, const int64_t *map, int64_t count)
{
    hpfc_array *wrapped = hpfc_wrap((void *)map, 1, (int64_t[]){1, count}, sizeof *map);
    hpfc_indirect(array, dimension, first_processor, processors, wrapped, 1);
    hpfc_free(&wrapped);
}

/* The indices of loops */

/* Index x runs where subscript stride * x + offset of a table lies. It has no padding. */
typedef struct {
    int64_t serial; /* of the table; 0 without one */
    int64_t stride, offset, first, step, count;
} Course;

static void add_index(Rows *indices, const Course *course, int64_t index)
{
    int64_t advance = index - course->first;
    if (advance % course->step == 0 && advance / course->step >= 0 &&
        advance / course->step < course->count)
        *rows_add(indices) = index;
}

/* Rank 0 takes those whose homes are out of bounds. Without a table, all take a block. */
static Rows own_indices(const Course *course, const Table *table)
{
    Rows indices = {.width = 1};
    int64_t block = ceiling_divide(course->count, hpfc_ranks());
    Interval trips = {0, course->count - 1}, homed = NO_INTERVAL;
    if (table)
        homed = hpfc_rt_interval_preimage(table->bounds, course->stride * course->step,
                                          course->stride * course->first + course->offset, trips);
    else
        trips =
            interval_meet(trips, (Interval){hpfc_rank() * block, (hpfc_rank() + 1) * block - 1});
    for (int64_t t = trips.lower; t <= trips.upper && (!table || hpfc_rank() == 0); t++) {
        if (t == homed.lower && !interval_is_empty(homed))
            t = homed.upper;
        else
            *rows_add(&indices) = course->first + t * course->step;
    }
    for (int64_t n = 0; table && n < table->count; n++) {
        int64_t cell = table_names(table)[n] - course->offset;
        if (cell % course->stride == 0)
            add_index(&indices, course, cell / course->stride);
    }
    return indices;
}

static hpfc_array *array_of_indices(const Rows *indices)
{
    int ranks = hpfc_ranks();
    int64_t *cuts = hpfc_rt_cuts_of(indices->count);
    int64_t *formats = hpfc_rt_zeroed((size_t)(ranks + 2) * sizeof *formats);
    formats[0] = HPFC_GEN_BLOCK;
    formats[1] = ranks;
    for (int rank = 0; rank < ranks; rank++)
        formats[2 + rank] = cuts[rank + 1] - cuts[rank];
    hpfc_array *array = hpfc_new("indices", 1, (int64_t[]){1, cuts[ranks]}, NULL, sizeof(int64_t));
    hpfc_distribute(array, formats, NULL);
    store_note_write(array->store, &array->layout.bounds);
    if (indices->count > 0)
        memcpy(store_data(array->store), indices->words.at,
               (size_t)indices->count * sizeof(int64_t));
    free(formats);
    free(cuts);
    return array;
}

/* Lists are kept, the latest first, so that the schedules of their loops stay valid. */
enum { KEPT = 32 };

static struct {
    Course course;
    hpfc_array *array;
} * kept;

void hpfc_rt_indices_forget(void)
{
    hpfc_rt_state_choose(&kept);
    for (int k = 0; kept && k < KEPT; k++)
        hpfc_free(&kept[k].array);
}

static hpfc_array *kept_indices(const Course *course, const Table *table)
{
    hpfc_rt_state_choose(&kept);
    if (!kept)
        kept = hpfc_rt_zeroed(KEPT * sizeof *kept);
    int k = 0;
    while (k < KEPT - 1 && kept[k].array && memcmp(&kept[k].course, course, sizeof *course) != 0)
        k++;
    hpfc_array *array = kept[k].array;
    if (!array || memcmp(&kept[k].course, course, sizeof *course) != 0) {
        hpfc_free(&array);
        Rows indices = own_indices(course, table);
        array = array_of_indices(&indices);
        hpfc_rt_rows_free(&indices);
    }
    memmove(&kept[1], &kept[0], (size_t)k * sizeof *kept);
    kept[0].course = *course;
    return kept[0].array = array;
}

void hpfc_own_indices(hpfc_array **indices, hpfc_array *home, int dimension, const int64_t *numbers)
{
    enum { STRIDE, OFFSET, FIRST, LAST, STEP };
    Link link = {0};
    const Table *table = home ? table_of(home, &link) : NULL;
    Course course = {.first = numbers[FIRST], .step = numbers[STEP]};
    course.count = greater((numbers[LAST] - course.first + course.step) / course.step, 0);
    if (table && link.dimension == dimension - 1) {
        course.serial = table->serial;
        course.stride = link.stride * numbers[STRIDE];
        course.offset = link.stride * numbers[OFFSET] + link.offset;
    }
    hpfc_array *list = kept_indices(&course, course.serial ? table : NULL);
    *indices = hpfc_dummy(list, 1, (int64_t[]){1, HPFC_ASSUMED});
}
