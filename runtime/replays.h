/* Messages that start again and again with the same arguments, as halos do. They become persistent
 * requests, which MPI sets up once and starts in one call. */
#ifndef HPFC_RUNTIME_REPLAYS_H
#define HPFC_RUNTIME_REPLAYS_H

#include "process.h"

/* As hpfc_rt_start. All requests of the last call must be complete. */
void hpfc_rt_replay(const Transfer *transfers, int count, int tag);

/* Before MPI ends, or the communicator changes. */
void hpfc_rt_replays_forget(void);

#endif
