/* Reads what a run wrote to HPFC_PROFILE. */
#ifndef HPFC_EXPLAIN_PROFILE_H
#define HPFC_EXPLAIN_PROFILE_H

#include <jansson.h>

/* The records of the ranks, in order. Null after an error, which names `path`. */
json_t *profile_parse(const char *text, const char *path);

/* Adds the member "profile", which lists the same figures by line. */
void profile_add(json_t *report, json_t *ranks, const char *path);

#endif
