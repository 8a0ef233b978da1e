/* Times a simulated job, when it is linked into the program. Each rank appends to the file that
 * BENCH_TIMES names the simulated time at which it ends MPI. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int MPI_Finalize(void)
{
    double now = PMPI_Wtime();
    const char *path = getenv("BENCH_TIMES");
    int status = PMPI_Finalize();
    FILE *file = path ? fopen(path, "a") : NULL;
    if (file) {
        fprintf(file, "%.9f\n", now);
        fclose(file);
    }
    return status;
}

/* SimGrid's Fortran binding would go around the function above. */
void mpi_finalize_(int *status)
{
    *status = MPI_Finalize();
}
