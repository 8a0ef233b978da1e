/* The command `hpfc explain`. */
#ifndef HPFC_DRIVER_EXPLAIN_H
#define HPFC_DRIVER_EXPLAIN_H

#include "driver/options.h"
#include "translate.h"

/* Translates the program, and writes the reports that the options ask for, none over one of
 * `files_read`. False after errors.
 */
bool explain_program(Translation *translation, const Options *options, const char **files_read);

#endif
