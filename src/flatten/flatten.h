/* Brings a translated program down to what C can say. Afterwards:
 *
 * - Assignments are of scalars. Arrays appear whole or as sections without vector subscripts, and
 *   only as arguments, in pointer assignments and in ALLOCATE and DEALLOCATE. An argument may also
 *   be a list of numbers.
 * - A function whose result is received (see form.h) is called only as `variable => call`.
 * - Bounds and lengths are constants or variables of their own, which statements set. So do
 *   statements allocate automatic variables, and give default and initial values.
 * - ALLOCATE and DEALLOCATE have one object and check nothing. ALLOCATE may have "length", and
 *   "stat" if it may fail.
 * - I/O, STOP and the intrinsics that need gfortran's library are calls.
 * - ENTRY, statement functions, ASSOCIATE, WHERE, FORALL, DO CONCURRENT, constructors of structures
 *   and all jumps but GO TO, EXIT, CYCLE and RETURN are gone. A BLOCK has no scope, and the cases
 *   of a SELECT are single integers.
 *
 * The tree is then no longer Fortran: only emit/c/ takes it. */
#ifndef HPFC_FLATTEN_FLATTEN_H
#define HPFC_FLATTEN_FLATTEN_H

#include "ir/tree.h"

/* The subroutine that sets initial values. The main program calls it, if there is one. */
#define FLATTEN_START "hpfc_set_initial_values"

void flatten_program(Program *program);

/* Reports a feature that has no translation to C. */
void flatten_refuse(Position at, const char *feature);

#endif
