/* The start of a main program in C: what the Fortran compiler's own `main` would tell its library.
 */
#include "hpfc/c.h"

#ifdef HPFC_FLANG

#include <unistd.h>

void flang_start(int count, char **words, char **environment,
                 const void *defaults) __asm__("_FortranAProgramStart");

void hpfc_begin_program(int count, char **words)
{
    flang_start(count, words, environ, NULL);
}

#else

void gfortran_set_arguments(int count, char **words) __asm__("_gfortran_set_args");
void gfortran_set_options(int count, const int *options) __asm__("_gfortran_set_options");

void hpfc_begin_program(int count, char **words)
{
    /* What gfortran passes for -std=legacy: the standards to warn of and to allow, -pedantic,
     * -fbacktrace, -fsign-zero, -fcheck=bounds and -ffpe-summary. */
    static const int options[] = {0, 4095, 0, 1, 1, 0, 31};
    gfortran_set_arguments(count, words);
    gfortran_set_options(sizeof options / sizeof options[0], options);
}

#endif
