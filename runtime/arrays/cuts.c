/* Tables of cuts, and the cuts that share work best. */
#include "arrays/cuts.h"

#include "arrays/vector.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

const int64_t *hpfc_rt_cuts_keep(int64_t *cuts, int64_t positions)
{
    typedef struct {
        int64_t *cuts, positions;
    } Table;
    static VECTOR(Table) tables;
    for (int64_t t = tables.count - 1; t >= 0; t--) {
        const Table *table = &tables.at[t];
        if (table->positions == positions &&
            memcmp(table->cuts, cuts, (size_t)positions * sizeof *cuts) == 0) {
            free(cuts);
            return table->cuts;
        }
    }
    *VECTOR_ADD(tables) = (Table){cuts, positions};
    return cuts;
}

/* The end of the longest piece from `first` that weighs at most `limit`. */
static int64_t piece_end(const int64_t *before, int64_t count, int64_t first, int64_t limit)
{
    int64_t low = first, high = count;
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        if (before[middle] - before[first] <= limit)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* Gives each position in turn all that it can take. False if items are left over. */
static bool fill(const int64_t *before, int64_t count, int64_t positions, int64_t limit,
                 int64_t *cuts)
{
    int64_t next = 0;
    for (int64_t position = 0; position < positions; position++) {
        cuts[position] = next;
        next = piece_end(before, count, next, limit);
    }
    return next == count;
}

int64_t hpfc_rt_cuts_even(const int64_t *before, int64_t count, int64_t positions, int64_t *cuts)
{
    int64_t low = 0, high = before[count];
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (fill(before, count, positions, middle, cuts))
            high = middle;
        else
            low = middle + 1;
    }
    fill(before, count, positions, low, cuts);
    return low;
}
