/* How many ranks a dimension that pipelines run along should be spread over.
 *
 * To fill a pipeline takes a message for each rank in turn. Where that costs more than the ranks
 * save, the blocks are made longer, and the last ranks are left with nothing. */
#ifndef HPFC_RUNTIME_WIDTH_H
#define HPFC_RUNTIME_WIDTH_H

#include <stdint.h>

typedef struct {
    int64_t used;       /* of the positions */
    double work, fills; /* lately: bytes touched by light loops, and pipelines started empty */
} Width;

/* Takes another number of positions, up to `most`, if that would by now have saved `patience` times
 * what it costs to move `bytes`. Returns the number in use. */
int64_t hpfc_rt_width_choose(Width *width, int64_t most, int64_t bytes, double patience);

#endif
