/* MPI's types for memory that lies in evenly spaced runs, made once for each shape. */
#ifndef HPFC_RUNTIME_DATATYPES_H
#define HPFC_RUNTIME_DATATYPES_H

#include <mpi.h>
#include <stdint.h>

/* A type stays valid until so many others have been asked for. */
enum { KEPT_DATATYPES = 32 };

/* `count` runs of `bytes`, which start `jump` bytes apart. */
MPI_Datatype hpfc_rt_datatype_of_runs(int64_t count, int64_t bytes, int64_t jump);

/* Before MPI ends. */
void hpfc_rt_datatypes_free(void);

#endif
