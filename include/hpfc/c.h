/* All that a program printed by --lang=c includes: the runtime, and Fortran's meanings in C. */
#ifndef HPFC_C_H
#define HPFC_C_H

#include "hpfc/c/ieee.h"
#include "hpfc/c/io.h"
#include "hpfc/c/numbers.h"
#include "hpfc/c/storage.h"
#include "hpfc/c/text.h"
#include "hpfc/hpfc.h"
#include "hpfc/trace.h"

/* Starts gfortran's library. */
void hpfc_begin_program(int count, char **words);

/* Any procedure. It is cast to its real type where it is called. */
typedef void (*hpfc_procedure)(void);

/* Hides a procedure's type, for a call that does not agree with it. */
static inline hpfc_procedure hpfc_untyped(hpfc_procedure procedure)
{
    return procedure;
}

/* Says how the next loop may use vector lanes. Compile with -fopenmp-simd -DHPFC_SIMD. */
#ifdef HPFC_SIMD
#define HPFC_LOOP(...) _Pragma(#__VA_ARGS__)
#else
#define HPFC_LOOP(...)
#endif

#endif
