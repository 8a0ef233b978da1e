/* How much of a plain BLOCK dimension the program uses, and which blocks would suit that.
 *
 * Dimensions of about the same extent on the same number of positions share one usage, so arrays
 * that are declared alike stay alike. A spread names its usage by number. All ranks note the same
 * things at the same points, and so come to the same decisions. */
#ifndef HPFC_RUNTIME_USAGE_H
#define HPFC_RUNTIME_USAGE_H

#include "arrays/layout.h"

/* A nest that touches fewer bytes runs no quicker for being shared. */
enum { LEAST_SHARED_BYTES = 32 << 10 };

/* Until this call, no spread has a usage. */
void hpfc_rt_usage_begin(int64_t least_shared_bytes);
bool hpfc_rt_usage_has_begun(void);

/* Gives the spread of a plain BLOCK its usage, and that usage's present blocks. Those that are
 * apart share usages only with each other. */
void hpfc_rt_usage_attach(Spread *spread, int64_t extent, bool is_apart);

/* Notes elements that are about to be written. True if that widens some usage. */
bool hpfc_rt_usage_widen(const Layout *layout, const Box *box);

/* Work that better blocks would share: so many bytes, over so many of a usage's cells. */
typedef struct {
    int usage;
    int64_t cells, bytes;
    int effort; /* see hpfc_effort */
} Load;

typedef VECTOR(Load) Loads;

/* Adds the touching of a box, for each dimension whose blocks may yet change. */
void hpfc_rt_loads_add(Loads *loads, const Layout *layout, const Box *box, int64_t element_bytes);

/* Notes that the work is done once. */
void hpfc_rt_loads_count(const Loads *loads);

/* Notes that it is done by a pipeline that starts empty. */
void hpfc_rt_loads_count_fill(const Loads *loads);

/* New blocks for the spreads of a usage: their offsets grow by `shift`. */
typedef struct {
    int usage;
    int64_t shift, block;
    const int64_t *cuts;
} Recut;

/* Whether anything has happened that may call for a recut. */
bool hpfc_rt_usage_needs_look(void);

/* The next usage to be cut anew, if any. `cost` gives the bytes that would have to move. */
bool hpfc_rt_usage_next_recut(int64_t (*cost)(int usage), Recut *recut);

/* Gives a usage these cuts for good, if the time `lost` without them has paid for moving `bytes`.
 */
bool hpfc_rt_usage_impose(int number, const int64_t *cuts, double lost, int64_t bytes,
                          Recut *recut);

/* How many recuts there have been. */
int64_t hpfc_rt_usage_era(void);

#endif
