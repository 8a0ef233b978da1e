/* Finds single elements in this rank's memory, whatever the array's layout is. */
#ifndef HPFC_RUNTIME_LOCATOR_H
#define HPFC_RUNTIME_LOCATOR_H

#include "arrays/handle.h"
#include "irregular/table.h"

typedef struct {
    int rank;
    bool owns_any;
    Box owned; /* a hull */
    Share shares[HPFC_MAX_RANK];
    Addressing addressing;
    /* Where the array lies by a table: the dimension that does, and its link with the table's. */
    const Table *table;
    Link link;
    int64_t latest_slot;
} Locator;

/* The store that has the elements' memory. */
static inline Store *locator_holder(const hpfc_array *array)
{
    return array->store->dealt ? array->store->dealt : array->store;
}

void hpfc_rt_locator_begin(Locator *locator, const hpfc_array *array);

/* Whether this rank owns an element, and if so its offset. `subscripts` are those of the dimensions
 * from `first` on. */
static inline bool locator_find(Locator *locator, int first, const int64_t *subscripts,
                                int64_t *offset)
{
    *offset = locator->addressing.start;
    for (int d = first; d < locator->rank; d++) {
        int64_t x = subscripts[d - first];
        const Share *share = &locator->shares[d];
        if (x < locator->owned.along[d].lower || x > locator->owned.along[d].upper ||
            (share->spread.cyclic && hpfc_rt_spread_position(&share->spread, x) != share->position))
            return false;
        if (locator->table && d == locator->link.dimension) {
            x = hpfc_rt_table_slot(locator->table, locator->link.stride * x + locator->link.offset,
                                   locator->latest_slot);
            if (x < 0)
                return false;
            locator->latest_slot = x;
        }
        *offset += ruler_bytes(&locator->addressing.along[d], x);
    }
    return locator->owns_any;
}

/* The subscripts of the element that has this number in array element order, from 0. */
void hpfc_rt_element_subscripts(const Layout *layout, int64_t element, int64_t *subscripts);

/* Collective: fills in the ASKED_PEER of rows that name elements. Where an element has several
 * owners, a row is either sent to one of them or repeated for all. */
void hpfc_rt_locate_owners(const hpfc_array *array, Rows *rows, bool wants_all);

#endif
