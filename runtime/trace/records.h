/* The file that a trace writes. Running out of memory or disk ends the process with a message. */
#ifndef HPFC_RUNTIME_TRACE_RECORDS_H
#define HPFC_RUNTIME_TRACE_RECORDS_H

#include <stddef.h>

#include "hpfc/trace.h"

/* The number of an iteration. It is written if it is new, to the file that is opened then. */
int hpfc_records_iteration(const char *path, const hpfc_trace_iteration *iteration);

/* Writes the link if it is new. */
void hpfc_records_link(hpfc_trace_link link, int rank, const int64_t *subscripts);

/* Exits if anything has been written. */
void hpfc_records_finish(void);

/* realloc, and tsearch's entry for a key that is not in the tree yet. */
void *hpfc_records_resize(void *block, size_t bytes);
void *hpfc_records_insert(void **tree, const void *key, size_t bytes,
                          int (*compare)(const void *, const void *));

#endif
