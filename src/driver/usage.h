/* The summary of the command line, which is usage.txt, and the advice that it gives on mistakes. */
#ifndef HPFC_DRIVER_USAGE_H
#define HPFC_DRIVER_USAGE_H

#include <stdbool.h>

/* Prints it to standard output. False if that fails. */
bool usage_print(void);

/* Reports a word that starts like an option but is none. */
void usage_reject_option(const char *word);

#endif
