/* Everything that treats the program as a whole. */
#ifndef HPFC_DRIVER_LINK_H
#define HPFC_DRIVER_LINK_H

#include "driver/gather.h"

/* Translates the whole program, and links, runs, prints or explains it. Returns the exit status. */
int link_program(const Options *options);

/* Compiles and links a translated program. Returns a temporary path, or null after errors. */
const char *link_executable(const WholeProgram *whole, const Options *options);

#endif
