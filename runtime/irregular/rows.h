/* Rows of a few words each, which can be sorted and mailed: what inspections are made of. */
#ifndef HPFC_RUNTIME_ROWS_H
#define HPFC_RUNTIME_ROWS_H

#include "arrays/vector.h"

#include <stdbool.h>

typedef struct {
    int width;
    int64_t count;
    VECTOR(int64_t) words;
} Rows;

static inline int64_t *rows_at(const Rows *rows, int64_t row)
{
    return rows->words.at + row * rows->width;
}

static inline int64_t *rows_add(Rows *rows)
{
    VECTOR_RESIZE(rows->words, ++rows->count * rows->width);
    return rows_at(rows, rows->count - 1);
}

/* By their first words. Equal ones keep their order. */
void hpfc_rt_rows_sort(Rows *rows);

/* The row after the last of those from `first` on that start with the same word. */
int64_t hpfc_rt_rows_group_end(const Rows *rows, int64_t first);

/* Collective: sorts the rows, and sends each to the rank that its first word names. Returns those
 * that arrive, by sender and in their order, with the sender as their first word. */
Rows hpfc_rt_rows_mail(Rows *rows);

void hpfc_rt_rows_free(Rows *rows);

#endif
