/* Times a simulated job, when it is linked into the program. Each rank appends to the file that
 * BENCH_TIMES names the simulated time at which it ends MPI. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* From caches.c, if that is in use, and from the linker. */
__attribute__((weak)) void caches_hold_program(char *start, const char *end);
extern __attribute__((visibility("hidden"))) char __ehdr_start[], _end[];

__attribute__((constructor)) static void announce_program(void)
{
    if (caches_hold_program)
        caches_hold_program(__ehdr_start, _end);
}

static double start;

/* SimGrid takes longer over this call than some kernels run, so the time starts after it. */
void mpi_cart_create_(const MPI_Fint *old, const int *rank, const int *extents, const int *periodic,
                      const int *reorders, MPI_Fint *created, int *status)
{
    MPI_Comm grid;
    *status = MPI_Cart_create(MPI_Comm_f2c(*old), *rank, extents, periodic, *reorders, &grid);
    *created = MPI_Comm_c2f(grid);
    MPI_Barrier(grid);
    start = MPI_Wtime();
}

int MPI_Finalize(void)
{
    double seconds = MPI_Wtime() - start;
    const char *path = getenv("BENCH_TIMES");
    int status = PMPI_Finalize();
    FILE *file = path ? fopen(path, "a") : NULL;
    if (file) {
        fprintf(file, "%.9f\n", seconds);
        fclose(file);
    }
    return status;
}

/* SimGrid's Fortran binding would go around the function above. */
void mpi_finalize_(int *status)
{
    *status = MPI_Finalize();
}
