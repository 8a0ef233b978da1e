/* The orders in which the backlog's tasks run, a part at a time. */
#ifndef HPFC_RUNTIME_WAVEFRONT_H
#define HPFC_RUNTIME_WAVEFRONT_H

#include "arrays/backlog.h"

/* Oldest first. */
typedef VECTOR(Task) Tasks;

#define FOR_TASKS(task, tasks)                                                                     \
    for (Task *task = (tasks)->at; task < (tasks)->at + (tasks)->count; task++)
#define FOR_CLAIMS(claim, task)                                                                    \
    for (const Claim *claim = (task)->claims.at; claim < (task)->claims.at + (task)->claims.count; \
         claim++)

/* Runs all tasks that are not done, in tiles that fit the cache. */
void hpfc_rt_wavefront_run(Tasks *tasks);

/* These run what must come before the slots are read or written, unless that is much of the work.
 * The first takes a wedge at an edge of the store. The second takes whole slices of level 0 from
 * anywhere, which it can if no task reaches from one slice to another. */
bool hpfc_rt_wavefront_run_wedge(Tasks *tasks, Store *store, const Box *slots, bool writing);
bool hpfc_rt_wavefront_run_slices(Tasks *tasks, const Store *store, const Box *slots);

#endif
