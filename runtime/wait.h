/* How a rank waits for MPI. Every wait of the runtime comes here through process.h. */
#ifndef HPFC_RUNTIME_WAIT_H
#define HPFC_RUNTIME_WAIT_H

#include <mpi.h>

/* Returns when all the requests are complete. */
void hpfc_rt_await(MPI_Request *requests, int count);

/* Collective: a duplicate of MPI_COMM_WORLD. */
MPI_Comm hpfc_rt_await_new_world(void);

#endif
