/* What differs between the back ends, gfortran and flang. The rest of the driver speaks gfortran's
 * language of options. */
#ifndef HPFC_DRIVER_VENDOR_H
#define HPFC_DRIVER_VENDOR_H

#include "driver/text.h"
#include "emit/fortran.h"

/* How to print Fortran for the back end. */
EmitOptions vendor_emit_options(bool line_markers);

/* A command line for gfortran, as the back end takes it. */
const char **vendor_options(const char **words);

/* What generated code needs besides. */
const char **vendor_generated_options(void);

/* Warns of each option that would change what a program does, but that the back end lacks. */
void vendor_report_lost_options(const char **options);

/* The options that take away all freedom in rounding. */
const char **vendor_strict_options(void);

/* What to add to the user's options for GCC. */
const char **vendor_gcc_tuning(const char **options);

/* Whether the back end also compiles C and assembly, and has a preprocessor that keeps comments. */
bool vendor_compiles_c(void);

/* The options with which that preprocessor, or else the C compiler's, reads a Fortran file. */
const char **vendor_cpp_options(bool is_fixed_form);

#endif
