/* This process among the ranks: who it is, how it waits and how it fails. */
#ifndef HPFC_RUNTIME_PROCESS_H
#define HPFC_RUNTIME_PROCESS_H

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Symbols that only the runtime uses start with hpfc_rt_, to stay clear of users' C code. */

/* For what runs at every time step. A kernel leaves the caches cold, so that code lies together. */
#define HOT __attribute__((hot))

enum {
    TAG_QUIT = 1,
    TAG_COLLECTIVE,
    TAG_POST,
    TAG_PROFILE,
    TAG_STREAM,
    TAG_FETCH,
    TAG_STORE,
    TAG_PIPELINE,
    TAG_RETURN,
    TAG_LIST,
    TAG_REMAP
};

/* A job with more ranks is taken to span a network. */
enum { RANKS_ON_ONE_NODE = 32 };

/* The communicator of the runtime's messages. */
MPI_Comm hpfc_rt_world(void);

/* Learns this process's place in the job. */
void hpfc_rt_join(void);

/* From now on ranks are numbered by their places in `members`, where this one's is `own`. */
void hpfc_rt_work_among(const int *members, int count, int own);
void hpfc_rt_work_among_all(void);

/* The rank in the whole job of one that is numbered so. */
int hpfc_rt_job_rank(int rank);

/* A message of any size. It lies in one run of bytes, or in several equal ones `jump` apart. */
typedef struct {
    void *data;
    int64_t bytes, runs, jump;
    int peer;
    bool receives;
    MPI_Request *request; /* where that goes */
} Transfer;

/* Starts up to so many messages back to back, and counts them for the profile. */
enum { MOST_TRANSFERS = 16 };
void hpfc_rt_start(const Transfer *transfers, int count, int tag);

/* Likewise for one, in one run. */
MPI_Request hpfc_rt_send(const void *data, int64_t bytes, int peer, int tag);
MPI_Request hpfc_rt_receive(void *data, int64_t bytes, int peer, int tag);

/* A persistent request for a message of under 2 GiB, which is yet to be started. */
MPI_Request hpfc_rt_persist(const Transfer *transfer, int tag);

/* Every wait goes through here: it yields when ranks outnumber cores, and notices failed ranks. */
void hpfc_rt_wait(MPI_Request *requests, int count);

/* One message, and the wait for it. */
void hpfc_rt_send_now(const void *data, int64_t bytes, int peer, int tag);
void hpfc_rt_receive_now(void *data, int64_t bytes, int peer, int tag);

/* Ends the whole job with one message and a non-zero status, from any rank. */
_Noreturn void hpfc_rt_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* realloc that ends the job when memory runs out. */
void *hpfc_rt_resize(void *block, size_t bytes) __attribute__((returns_nonnull));

/* Charges time and messages to `place` ("file:line") from now on, or to no line if it is null.
 * The text is copied. */
void hpfc_rt_profile_place(const char *place);

/* The place that is being charged. */
const char *hpfc_rt_profile_current(void);

/* Notes that this rank's arrays and buffers grew or shrank by so many bytes. */
void hpfc_rt_profile_memory(int64_t change);

#endif
