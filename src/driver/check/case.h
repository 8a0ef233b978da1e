/* One program under test: a source file, or a folder with a Makefile. */
#ifndef HPFC_DRIVER_CHECK_CASE_H
#define HPFC_DRIVER_CHECK_CASE_H

#include "driver/text.h"

/* hpfc must refuse the program, with a message at `line` that contains `word`. */
typedef struct {
    const char *line, *word;
} Refusal;

typedef struct {
    const char *path;
    const char *folder;                  /* absolute, as are the next three */
    const char *source;                  /* null if make builds it */
    const char *input, *expected_output; /* null where there is no such file */
    int expected_status;                 /* that goes with `expected_output` */
    const char **options;
    Refusal *refusals;
} Case;

/* The paths of all cases at or under `path`, in order. Reports a path that cannot be one. */
const char **case_find_all(const char *path);

/* Why the back end cannot take the case, if its comment says so; or null. */
const char *case_reason_to_skip(const char *path);

/* Reads the case's `test:` comments, and looks for the files beside it. Reports bad comments. */
Case case_read(const char *path, const char **options);

/* A new temporary directory with copies of the files that the case may need. */
const char *case_copy_files(const Case *test);

#endif
