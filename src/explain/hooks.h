/* What the passes tell a report beyond the words of their decisions. These cost nothing, and do
 * nothing, unless the record belongs to a report. */
#ifndef HPFC_EXPLAIN_HOOKS_H
#define HPFC_EXPLAIN_HOOKS_H

#include "partition/partition.h"

/* survey.c: whether the report calls a loop parallel, or a reduction. */
bool explain_is_parallel(Record *record, const Stmt *loop);

/* treatment.c */

/* The main program may come to this version of a procedure, whose layouts are then recorded. */
void explain_reached(Record *record, const Unit *unit);

/* Every rank runs a loop over mapped arrays. */
void explain_unshared(Record *record, const Stmt *loop, const char *objection);

/* The choice of layouts leaves a loop to every rank, though they could share it. */
void explain_declined(Record *record, const Stmt *loop, const char *why);

/* `details` are those of the partition's decision. Its exchanges become decisions too. */
void explain_partition(Record *record, struct json_t *details, const Partition *partition);

/* layouts.c */

/* The layouts of a unit's arrays, and the arrays that have none. */
void explain_layouts(Record *record, const Unit *unit);

/* `details` are those of the decision that a REDISTRIBUTE or REALIGN moves the array. */
void explain_remap(Record *record, struct json_t *details, const Symbol *array, const Stmt *remap);

/* exchanges.c */

/* A statement that every rank runs reads one element. */
void explain_broadcast(Record *record, const Expr *element, Position at);

/* `details` are those of the decision that a schedule moves elements of the array. */
void explain_schedule(Record *record, struct json_t *details, const Symbol *array, Position at);

/* `details` are those of the decision that every rank gets all of the array. */
void explain_gather(Record *record, struct json_t *details, const Symbol *array, const Stmt *stmt);

#endif
