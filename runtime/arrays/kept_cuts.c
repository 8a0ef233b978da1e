/* The tables of cuts that are in use. */
#include "arrays/cuts.h"

#include "arrays/vector.h"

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
