/* The steps by which irregular.c finds a schedule for a nest. */
#ifndef HPFC_PARTITION_IRREGULAR_STEPS_H
#define HPFC_PARTITION_IRREGULAR_STEPS_H

#include "partition/schedule.h"
#include "partition/steps.h"

/* The index of `loop` picks elements of `arrays` that no other iteration of it touches. */
typedef struct {
    const Loop *loop;
    Symbol **arrays;
    int *dimensions; /* in which it does, for each of those */
} Exclusion;

/* irregular.c: the nest's partition with a schedule, if it has one. */
Choice irregular_attempt(const Trial *trial, const Exclusion *exclusion);

/* indirect.c: of the loop that runs along an INDIRECT dimension; it has none if there is none. */
Exclusion indirect_exclusion(const Nest *nest);

/* lists.c */

/* Whether the bounds of a loop come from data, as those over the entries of a sparse row do. */
bool lists_is_ragged(const Loop *loop);

/* Whether only a list can tell which subscripts of a distributed dimension the access takes. */
bool lists_is_irregular(const Access *access, int dimension);

/* A list, without streams, for each array that needs one. Null if one cannot have it. */
List **lists_find(const Trial *trial, const Exclusion *exclusion);

/* fields.c */

/* The component of its element that an access names, or null. */
Symbol *fields_of(const Access *access);

/* The operation with which every use of the component accumulates into it, if any. */
ReduceOperation fields_reduction(const Trial *trial, const Symbol *array, Symbol *field);

/* anchors.c */

/* A statement's place in the nest. */
typedef struct Place {
    const Point *point;
    const struct Place *parent, *previous;
    int first, end; /* it and the statements within it, among all places */
} Place;

typedef struct {
    const Trial *trial;
    const Partition *partition;
    Place **places; /* in the order of the text */
    struct {
        const Stmt *key;
        Place *value;
    } * by_stmt;
    Schedule *schedule;
} Inspection;

void anchors_survey(Inspection *inspection);
const Place *anchors_place(Inspection *inspection, const Stmt *stmt);

/* Gives the list its streams. */
bool anchors_find(Inspection *inspection, List *list);

/* The subscripts of a stream's record. */
Expr **anchors_subscripts(const Stream *stream);

/* slices.c: puts streams into stages, splits the lists that are read in several, and finds what
 * each stage runs. */
bool slices_find(Inspection *inspection);

/* inputs.c: notes what an expression that the inspector evaluates takes from outside the nest. */
void inputs_add(Inspection *inspection, Expr *expr);

/* report.c */
void irregular_report(Record *record, const Partition *partition);

#endif
