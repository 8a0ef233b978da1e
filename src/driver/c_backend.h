/* What the back end needs for --lang=c: the source, the compiler and its options. */
#ifndef HPFC_DRIVER_C_BACKEND_H
#define HPFC_DRIVER_C_BACKEND_H

#include "driver/settings.h"
#include "driver/text.h"

/* Flattens a translated program, and prints it. No data after errors. */
Bytes c_backend_source(Program *program, const Settings *settings, bool line_markers);

/* mpicc, or what HPFC_CC names. */
const char *c_backend_program(void);

const char **c_backend_options(const Settings *settings);

#endif
