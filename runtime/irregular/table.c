/* Builds translation tables, and answers questions of ownership from the ranks that keep them. */
#include "irregular/table.h"

#include "hpfc/job.h"

#include <stdlib.h>

Table *hpfc_rt_table_new(Interval bounds)
{
    static int64_t serials;
    int64_t block = greater(ceiling_divide(interval_length(bounds), hpfc_ranks()), 1);
    int64_t first = bounds.lower + hpfc_rank() * block;
    Interval known = interval_meet(bounds, (Interval){first, first + block - 1});
    Table *table = hpfc_rt_resize(NULL, sizeof *table);
    *table =
        (Table){.users = 1, .serial = ++serials, .bounds = bounds, .block = block, .known = known};
    table->owners = hpfc_rt_memory_take(interval_length(known) * (int64_t)sizeof(int32_t), false);
    return table;
}

void hpfc_rt_table_publish(Table *table)
{
    Rows notices = {.width = 2};
    for (int64_t x = table->known.lower; x <= table->known.upper; x++) {
        int64_t *notice = rows_add(&notices);
        notice[0] = table_owners(table)[x - table->known.lower];
        notice[1] = x;
    }
    Rows mine = hpfc_rt_rows_mail(&notices);
    hpfc_rt_rows_free(&notices);
    Memory names = hpfc_rt_memory_take(mine.count * (int64_t)sizeof(int64_t), false);
    for (int64_t r = 0; r < mine.count; r++)
        ((int64_t *)names.data)[r] = rows_at(&mine, r)[1];
    table->count = mine.count;
    table->names = names;
    hpfc_rt_rows_free(&mine);
}

Table *hpfc_rt_table_aligned(Table *target, Interval bounds, int64_t stride, int64_t offset)
{
    if (stride == 1 && offset == 0 && bounds.lower == target->bounds.lower &&
        bounds.upper == target->bounds.upper) {
        target->users++;
        return target;
    }
    Table *table = hpfc_rt_table_new(bounds);
    Rows cells = {.width = 1};
    for (int64_t x = table->known.lower; x <= table->known.upper; x++)
        *rows_add(&cells) = clamp(stride * x + offset, target->bounds.lower, target->bounds.upper);
    hpfc_rt_table_look_up(target, &cells);
    for (int64_t r = 0; r < cells.count; r++)
        table_owners(table)[r] = (int32_t)*rows_at(&cells, r);
    hpfc_rt_rows_free(&cells);
    hpfc_rt_table_publish(table);
    return table;
}

void hpfc_rt_table_look_up(const Table *table, Rows *rows)
{
    enum { KEEPER, ROW, VALUE, WIDTH };
    Rows questions = {.width = WIDTH};
    for (int64_t r = 0; r < rows->count; r++) {
        int64_t *question = rows_add(&questions);
        question[ROW] = r;
        question[VALUE] = *rows_at(rows, r);
        question[KEEPER] = (question[VALUE] - table->bounds.lower) / table->block;
    }
    Rows asked = hpfc_rt_rows_mail(&questions);
    hpfc_rt_rows_free(&questions);
    for (int64_t r = 0; r < asked.count; r++) {
        int64_t *value = &rows_at(&asked, r)[VALUE];
        *value = table_owners(table)[*value - table->known.lower];
    }
    Rows answers = hpfc_rt_rows_mail(&asked);
    hpfc_rt_rows_free(&asked);
    for (int64_t r = 0; r < answers.count; r++)
        *rows_at(rows, rows_at(&answers, r)[ROW]) = rows_at(&answers, r)[VALUE];
    hpfc_rt_rows_free(&answers);
}

int64_t hpfc_rt_table_slot(const Table *table, int64_t subscript, int64_t guess)
{
    const int64_t *names = table_names(table);
    for (int64_t slot = greater(guess, 0); slot <= guess + 1 && slot < table->count; slot++)
        if (names[slot] == subscript)
            return slot;
    int64_t first = 0;
    for (int64_t length = table->count; length > 1; length -= length / 2)
        first += names[first + length / 2] <= subscript ? length / 2 : 0;
    return table->count > 0 && names[first] == subscript ? first : -1;
}

void hpfc_rt_table_release(Table *table)
{
    if (!table || --table->users > 0)
        return;
    hpfc_rt_memory_give(&table->owners);
    hpfc_rt_memory_give(&table->names);
    free(table);
}
