/* Blocks of memory that lie in scratch files. Any code can address all of such a block, and yet
 * only a budget's worth of frames of all blocks together is in memory at a time. */
#ifndef HPFC_RUNTIME_PAGER_H
#define HPFC_RUNTIME_PAGER_H

#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>

/* A block of zeros. */
char *hpfc_rt_pager_map(int64_t bytes);
void hpfc_rt_pager_unmap(const char *block);

/* Copies between a block and ordinary memory through the file, and so opens no frame and moves no
 * more than it must. False if the caller has to copy after all. */
enum { SHORTEST_FILE_COPY = 512 };
bool hpfc_rt_pager_copy(char *to, const char *from, int64_t bytes);

/* Keeps a range open to system calls and network cards, which cannot ask for frames. */
typedef struct {
    const char *start, *end;
    MPI_Request request; /* that needs it; MPI_REQUEST_NULL unless its taker sets another */
    bool is_ending;
} Hold;

/* Null if the range is in ordinary memory. The result is valid until the next call. */
Hold *hpfc_rt_pager_hold(const void *data, int64_t bytes);

/* These go before and after the end of the holds that have one of the requests. */
void hpfc_rt_pager_choose_holds(const MPI_Request *requests, int count);
void hpfc_rt_pager_end_holds(void);

#endif
