/* The command `hpfc explain`. */
#ifndef HPFC_DRIVER_EXPLAIN_H
#define HPFC_DRIVER_EXPLAIN_H

#include "driver/options.h"
#include "translate.h"

/* Writes the reports that the options ask for, none over one of `files_read`. False after errors.
 */
bool explain_write(Translation *translation, const Options *options, const char **files_read);

#endif
