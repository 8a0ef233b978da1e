/* How a nest reaches the elements whose subscripts are known only at run time.
 * include/hpfc/schedule.h is the runtime's side of it, and explains lists, streams and stages. */
#ifndef HPFC_PARTITION_SCHEDULE_H
#define HPFC_PARTITION_SCHEDULE_H

#include "partition/partition.h"

typedef enum {
    LIST_READS,
    LIST_SNAPSHOT,
    LIST_REDUCES,
    LIST_SCATTERS,
    LIST_UPDATES,
    LIST_TESTED,
} ListMode;

typedef struct List List;

/* Accesses that name the same record, which is looked up before the statement `anchor`. */
typedef struct {
    const List *list;
    const Access **accesses;
    const Stmt *anchor;
    bool is_run; /* the anchor is a loop, whose index runs along consecutive records */
    bool writes;
    bool is_speculative; /* the anchor may be passed although no access then follows */
    int stage;
} Stream;

struct List {
    Symbol *array;
    ListMode mode;
    ReduceOperation operation;
    Symbol *field; /* the component that LIST_REDUCES accumulates into; null for the element */
    int leading;   /* dimensions that lie within a record */
    int stage;
    const Access **accesses;
    Stream **streams;
    Expr **order;        /* of LIST_SCATTERS: values that rise in serial order */
    bool runs_in_blocks; /* and of which each rank has one interval */
};

/* What one stage of the inspection runs of the nest. */
typedef struct {
    const Stmt **stmts;
    const Stream **streams; /* of earlier stages, which those statements read */
} Slice;

struct Schedule {
    List **lists;
    Slice *slices;

    /* What the subscripts depend on: */
    Symbol **index_arrays;
    Expr **parameters;
    Expr **watched;     /* ordinary variables, or parts of them */
    bool is_distrusted; /* and something that cannot be compared */

    /* A home that is made for the nest, if it has no other: an array with these bounds. */
    Symbol *frame;
    Bounds frame_bounds;
};

#endif
