/* The Fortran compiler that turns our output into machine code, and the runtime that it links. */
#ifndef HPFC_DRIVER_BACKEND_H
#define HPFC_DRIVER_BACKEND_H

#include "driver/capsule.h"
#include "driver/process.h"
#include "driver/settings.h"

/* The gfortran or flang that hpfc was built with, or what HPFC_BACKEND names. */
const char *backend_program(void);

/* Runs the back end; the command's words are its arguments, as gfortran spells them. It prints its
 * own errors. */
bool backend_run(Command command);

/* The same for C, assembly and the preprocessor, which flang leaves to the C compiler. */
bool backend_run_for_c(Command command);

/* What a program is linked with: a serial one may call HPF_LIBRARY. Null after an error. */
const char **backend_runtime_libraries(bool with_mpi);

/* The same for --simgrid, whose programs are shared objects that the simulator loads. */
const char **backend_simgrid_libraries(void);

/* Where MPI's headers and modules are, and the options that say so: local code may call MPI. */
const char **backend_mpi_directories(void);
const char **backend_mpi_options(void);

/* These compile a translated tree in a new directory. They return the path of the object, or null
 * after errors, which are reported at the user's lines. A part of a program has its .mod files
 * beside the object; the whole may come from the cache. */
const char *backend_compile_part(const Program *program, const Settings *settings,
                                 const Import *imports, bool verbose);
const char *backend_compile_whole(Program *program, const Settings *settings, bool verbose);

#endif
