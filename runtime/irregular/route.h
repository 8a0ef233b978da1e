/* Single elements that travel between their owners and the ranks that use them, again and again. */
#ifndef HPFC_RUNTIME_ROUTE_H
#define HPFC_RUNTIME_ROUTE_H

#include "arrays/memory.h"
#include "irregular/rows.h"

/* The words of a row that asks for an element. More may follow. */
enum { ASKED_PEER, ASKED_GHOST, ASKED_ELEMENT, ASKED_WIDTH };

/* An element, and its offset, that arrives only to be thrown away. */
#define DROPPED INT64_MIN

typedef struct {
    int peer;
    int64_t first, count;
} Batch;

/* One rank's elements of a route, in batches by peer. */
typedef struct {
    int64_t count;
    Memory numbers; /* for each element its number, and then for each its offset in bytes */
    VECTOR(Batch) batches;
    Memory values;
} End;

typedef struct {
    End user, owner;
} Route;

static inline int64_t *end_elements(const End *end)
{
    return (int64_t *)end->numbers.data;
}

static inline int64_t *end_offsets(const End *end)
{
    return end_elements(end) + end->count;
}

/* From rows that are sorted by peer, with the elements' numbers in word `column`. */
End hpfc_rt_end_of(const Rows *rows, int column, int64_t element_bytes);

/* Collective: packs the values of `from`, and delivers them to the other ranks' `to`. */
void hpfc_rt_route_carry(End *from, const char *base, End *to, int64_t element_bytes);

/* Stores what was last delivered. */
void hpfc_rt_end_store(const End *end, char *base, int64_t element_bytes);

/* Combines it with what is there instead, in rank order. */
void hpfc_rt_end_combine(const End *end, char *base, int64_t bytes, int type, int operation);

void hpfc_rt_route_free(Route *route);

#endif
