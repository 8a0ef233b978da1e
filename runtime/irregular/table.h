/* The translation table of an INDIRECT dimension. No rank has all of it: each knows the owners of
 * one block of the subscripts, and the subscripts that it owns itself. */
#ifndef HPFC_RUNTIME_TABLE_H
#define HPFC_RUNTIME_TABLE_H

#include "arrays/box.h"
#include "arrays/memory.h"
#include "irregular/rows.h"

typedef struct Table {
    int users;
    int64_t serial; /* that no other table has */
    Interval bounds;
    int64_t block;  /* rank r keeps the owners of so many subscripts, from the r-th block on */
    Interval known; /* this rank's block */
    Memory owners;  /* 32 bits for each of those */
    int64_t count;
    Memory names; /* the subscripts that this rank owns, ascending */
} Table;

static inline int32_t *table_owners(const Table *table)
{
    return (int32_t *)table->owners.data;
}

static inline const int64_t *table_names(const Table *table)
{
    return (const int64_t *)table->names.data;
}

/* A table whose owners the caller fills in, and then publishes. */
Table *hpfc_rt_table_new(Interval bounds);

/* Collective: tells each rank what it owns. */
void hpfc_rt_table_publish(Table *table);

/* Collective: the table that puts x where `target` puts stride * x + offset. */
Table *hpfc_rt_table_aligned(Table *target, Interval bounds, int64_t stride, int64_t offset);

/* Collective: replaces the subscript that starts each row by its owner. */
void hpfc_rt_table_look_up(const Table *table, Rows *rows);

/* The place of a subscript among this rank's, or -1. `guess` and the place after it are quick. */
int64_t hpfc_rt_table_slot(const Table *table, int64_t subscript, int64_t guess);

void hpfc_rt_table_release(Table *table);

#endif
