/* A partition with numbers in it: the iterations that each rank runs, and the bytes that it fetches
 * and stores. Conditions within the nest count as true. */
#ifndef HPFC_EXPLAIN_SHARES_H
#define HPFC_EXPLAIN_SHARES_H

#include "explain/account.h"
#include "explain/ownership.h"
#include "partition/partition.h"

#define EVERY_INDEX ((Range){-(INT64_C(1) << 31), INT64_C(1) << 31})

typedef struct {
    int64_t value;
    bool is_known;
} Number;

typedef struct {
    Account *account;
    const Partition *partition;
    Position at;
    Number *parameters; /* the nest's */
    Ownership home;
    Dealing *dealings; /* of the indices of each of the partition's axes */
    Range *ranges;     /* likewise */
    Dealing uneven;    /* with `cuts`: the home's axis, cut anew for equal work */
} Shares;

/* shares.c */

Shares shares_of(Account *account, const Partition *partition);

/* Of an array that the nest touches. */
Ownership shares_ownership(const Shares *shares, const Symbol *array);

/* False where the form has a parameter without a value. `indices` may be null. */
bool shares_evaluate(const Number *parameters, const Affine *affine, const int64_t *indices,
                     int64_t *value);

/* Bounds that have no value leave their end of `within` as it is. */
Range shares_interval(const Number *parameters, Interval interval, Range within);

bool shares_rank_runs(const Shares *shares, int rank);

/* The assignments and calls that each rank runs, as a vector. */
double *shares_work(const Shares *shares);

/* traffic.c */

typedef struct {
    int from, to;
    double bytes;
} Transfer;

/* What the ranks fetch for a window before the nest, or else store after it. */
Transfer *traffic_of_window(const Shares *shares, const Window *window, bool stores);

/* What moves when an array changes from one ownership to another. */
Transfer *traffic_of_move(int ranks, const Symbol *array, const Ownership *from,
                          const Ownership *to);

/* The bytes that one rank contributes to a window that reduces. */
double traffic_of_reduction(const Shares *shares, const Window *window);

double traffic_element_bytes(const Symbol *variable);

/* exchanges.c */

void exchanges_record(Record *record, const Shares *shares);

/* The member "exchange" of a decision. */
json_t *exchanges_describe(const Symbol *array, const char *pattern, const Transfer *transfers,
                           const char *place);

#endif
