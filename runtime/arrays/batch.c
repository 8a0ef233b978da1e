/* Between the updates come tasks that keep to a few rows, such as the swaps of pivots. Those rows,
 * and the ones that not all updates have, first go through every task in order. The batch then runs
 * over the common rows without a gap, and the few among them are put back as they were. */
#include "arrays/batch.h"

#include <string.h>

enum { MOST_SINGLE_ROWS = 2 * HPFC_BATCH };

/* Shorter columns, as a share of the cache, are not worth the calls for single rows. */
enum { CACHE_BYTES_PER_ROW = 8192 };

/* Rows and columns are slots of the store. */
typedef struct {
    const Part *updates[HPFC_BATCH];
    int64_t part_count;
    Interval columns, rows;
    int single_count;
    int64_t singles[MOST_SINGLE_ROWS];
} Batch;

static const Claim *matrix_of(const Task *task)
{
    return &task->claims.at[0];
}

static Interval columns_of(const Part *part)
{
    return interval_image(part->box.along[part->task->axes[0]], 1,
                          matrix_of(part->task)->paces[0].least);
}

static Interval rows_of(const Part *update)
{
    return interval_image(update->box.along[update->task->rows.axis], 1, update->task->rows.shift);
}

static bool is_like(const Part *update, const Part *first)
{
    const Task *task = update->task;
    Interval columns = columns_of(update), first_columns = columns_of(first);
    return task->rows.batch == first->task->rows.batch &&
           task->rows.shift == first->task->rows.shift &&
           task->rows.column_shift == first->task->rows.column_shift &&
           columns.lower == first_columns.lower && columns.upper == first_columns.upper &&
           interval_is_empty(interval_meet(task->ahead, update->box.along[task->axes[0]]));
}

static bool find_updates(Batch *batch, const Part *parts, int64_t count)
{
    batch->columns = columns_of(parts);
    batch->rows = rows_of(parts);
    int found = 0;
    for (const Part *part = parts; part < parts + count && found < HPFC_BATCH; part++) {
        const Task *task = part->task;
        if (!task->rows.are_known || matrix_of(task)->store != matrix_of(parts->task)->store ||
            (task->rows.batch && !is_like(part, parts)))
            return false;
        if (task->rows.batch) {
            batch->updates[found++] = part;
            batch->rows = interval_meet(batch->rows, rows_of(part));
        }
        batch->part_count++;
    }
    const Store *store = matrix_of(parts->task)->store;
    batch->rows.lower += modulo(store->kept.along[0].lower - batch->rows.lower,
                                greater(VECTOR_BYTES / store->element_bytes, 1));
    return found == HPFC_BATCH &&
           interval_length(batch->rows) > hpfc_rt_cache_bytes() / CACHE_BYTES_PER_ROW;
}

static bool may_write(const Part *part, int64_t row)
{
    if (part->task->rows.batch)
        return interval_holds(rows_of(part), row);
    for (int r = 0; r < part->task->rows.count; r++)
        if (part->task->rows.fixed[r] == row)
            return true;
    return false;
}

static bool add_single(Batch *batch, int64_t row)
{
    for (int s = 0; s < batch->single_count; s++)
        if (batch->singles[s] == row)
            return true;
    if (batch->single_count == MOST_SINGLE_ROWS)
        return false;
    batch->singles[batch->single_count++] = row;
    return true;
}

/* False if a row that an update reads changes before the batch runs. */
static bool find_singles(Batch *batch, const Part *parts)
{
    const Part *end = parts + batch->part_count;
    for (const Part *part = parts; part < end; part++)
        for (int r = 0; r < part->task->rows.count; r++) {
            int64_t row = part->task->rows.fixed[r];
            for (const Part *later = part; part->task->rows.batch && later < end; later++)
                if (may_write(later, row))
                    return false;
            if (interval_holds(batch->rows, row) && !add_single(batch, row))
                return false;
        }
    return true;
}

static Box box_of_rows(const Part *update, Interval rows)
{
    Box box = update->box;
    box.along[update->task->rows.axis] = interval_image(rows, 1, -update->task->rows.shift);
    return box;
}

static void run_rows(const Part *update, Interval rows)
{
    if (interval_is_empty(rows))
        return;
    Box box = box_of_rows(update, rows);
    hpfc_rt_task_run(update->task, &box);
}

static void run_uncommon_rows(const Batch *batch, const Part *update)
{
    run_rows(update, (Interval){rows_of(update).lower, batch->rows.lower - 1});
    run_rows(update, (Interval){batch->rows.upper + 1, rows_of(update).upper});
    for (int s = 0; s < batch->single_count; s++)
        run_rows(update, (Interval){batch->singles[s], batch->singles[s]});
}

static void copy_singles(const Batch *batch, char *saved, bool puts_back)
{
    const Task *task = batch->updates[0]->task;
    const Store *store = matrix_of(task)->store;
    const Interval *kept = store->kept.along;
    int64_t bytes = store->element_bytes;
    for (int64_t column = batch->columns.lower; column <= batch->columns.upper; column++)
        for (int s = 0; s < batch->single_count; s++, saved += bytes) {
            int64_t offset = (column - kept[1].lower) * interval_length(kept[0]) +
                             batch->singles[s] - kept[0].lower;
            char *element = task->rows.memory + offset * bytes;
            memcpy(puts_back ? element : saved, puts_back ? saved : element, (size_t)bytes);
        }
}

static void run_common_rows(const Batch *batch)
{
    static VECTOR(hpfc_view) views;
    static VECTOR(int64_t) integers;
    static VECTOR(double) reals;
    Interval boxes[HPFC_BATCH][2];
    const int64_t *indices[HPFC_BATCH][2];
    views.count = integers.count = reals.count = 0;
    for (int u = 0; u < HPFC_BATCH; u++) {
        const Task *task = batch->updates[u]->task;
        memcpy(boxes[u], box_of_rows(batch->updates[u], batch->rows).along, sizeof boxes[u]);
        memcpy(indices[u], task->axis_indices, sizeof indices[u]);
        VECTOR_ADD_ALL(views, task->views);
        VECTOR_ADD_ALL(integers, task->kept_integers);
        VECTOR_ADD_ALL(reals, task->kept_reals);
    }
    batch->updates[0]->task->rows.batch(&boxes[0][0].lower, views.at, &indices[0][0], integers.at,
                                        reals.at);
}

int64_t hpfc_rt_batch_run(const Part *parts, int64_t count)
{
    static VECTOR(char) saved;
    Batch batch = {0};
    if (!find_updates(&batch, parts, count) || !find_singles(&batch, parts))
        return 0;
    for (const Part *part = parts; part < parts + batch.part_count; part++) {
        if (part->task->rows.batch)
            run_uncommon_rows(&batch, part);
        else
            hpfc_rt_task_run(part->task, &part->box);
    }
    VECTOR_RESIZE(saved, interval_length(batch.columns) * batch.single_count *
                             matrix_of(parts->task)->store->element_bytes);
    copy_singles(&batch, saved.at, false);
    run_common_rows(&batch);
    copy_singles(&batch, saved.at, true);
    return batch.part_count;
}
