/* The job as a whole: its start and end, and values that all ranks share. */
#ifndef HPFC_JOB_H
#define HPFC_JOB_H

#include <stdbool.h>
#include <stdint.h>

/* Element types for arithmetic: a class plus the Fortran kind, as in HPFC_REAL + 8. */
enum { HPFC_INTEGER = 100, HPFC_REAL = 200, HPFC_COMPLEX = 300, HPFC_LOGICAL = 400 };

enum {
    HPFC_SUM = 1,
    HPFC_PRODUCT,
    HPFC_MAX,
    HPFC_MIN,
    HPFC_AND, /* of logicals, or of the bits of integers */
    HPFC_OR,
    HPFC_XOR,
    HPFC_EQV,
};

/* Starts MPI. A program that no launcher started first starts itself on `ranks` ranks. */
void hpfc_init(int ranks);

/* Collective, right after hpfc_init: leaves MPI_COMM_WORLD to the program's own messages. */
void hpfc_cede_world(void);

/* Collective: ends MPI. Only rank 0 returns, to end the program with its message and status. A rank
 * that exits or crashes without this call ends the whole job, with that rank's status. */
void hpfc_finish(void);

int hpfc_rank(void);
int hpfc_ranks(void);

/* Collective: every rank gets the bytes of rank `root`. */
void hpfc_broadcast_from(int root, void *data, int64_t bytes);

/* The same, but the root may run ahead with the bytes until hpfc_post_end, to send them together
 * with what a nest fetches from it for all ranks. The others wait that long. */
void hpfc_post(int root, void *data, int64_t bytes);
void hpfc_post_end(void);

/* A reduction of replicated variables. Before the loop, every rank calls hpfc_reduce_begin for
 * each variable; it keeps the incoming values aside and leaves the operation's identity. After
 * the loop, every rank calls hpfc_reduce_add for each, in the same order; hpfc_reduce_all then
 * combines all of them in one collective, in a fixed tree, and hpfc_reduce_end, again in the same
 * order, stores each result. What a rank added with `counts` false is left out. */
void hpfc_reduce_begin(void *values, int64_t count, int type, int operation);
void hpfc_reduce_add(const void *values, bool counts);
void hpfc_reduce_all(void);
void hpfc_reduce_end(void *values);

/* May follow hpfc_reduce_begin for a real scalar that IF statements update: they keep a NaN. */
void hpfc_reduce_by_tests(void);

/* In place of hpfc_reduce_all, where all that follows is for rank 0: the other ranks end here. */
void hpfc_reduce_last(void);

/* Collective: the rank whose key is lexicographically greatest, or -1 if none takes part. A rank
 * takes part if key[0] is not 0. Among equal keys the lowest rank wins. */
int hpfc_elect(const int64_t *key, int length);

/* The same, among the ranks whose `value` is the HPFC_MAX or HPFC_MIN of those that take part. */
int hpfc_elect_by(const void *value, int type, int operation, const int64_t *key, int length);

#endif
