/* Tasks: statements that a subset of the ranks runs as a job of its own, while the others go on.
 *
 *     hpfc_task_onto(...);  or  hpfc_task_home(...);
 *     hpfc_task_uses(...); ...
 *     if (hpfc_task_begin()) { ...; hpfc_task_end(); }
 *
 * Every rank makes the calls up to hpfc_task_begin, none of which waits for a task. Within the task
 * hpfc_rank and hpfc_ranks count its members, and so every collective call is among those. */
#ifndef HPFC_TASKS_H
#define HPFC_TASKS_H

#include "hpfc/array.h"

/* These propose a task: for the processors of hpfc_distribute's `onto`, or for the owners of the
 * elements within a lower and an upper bound for each dimension. */
void hpfc_task_onto(const int64_t *onto);
void hpfc_task_home(hpfc_array *array, const int64_t *bounds);

/* Names each mapped array that the task uses. If other ranks own some of it, all ranks run the
 * task. So they do if it is refused. */
void hpfc_task_uses(hpfc_array *array, bool writes);
void hpfc_task_refuse(void);

/* After those: a number for the ranks that run it, which is 0 if all do. */
int hpfc_task_subset(void);

/* The first of the ranks with that number. */
int hpfc_task_leader(int subset);

/* Whether this rank runs the task. */
bool hpfc_task_begin(void);
void hpfc_task_end(void);

/* The ranks of the whole job, within a task too. */
int hpfc_processors(void);

#endif
