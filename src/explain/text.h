/* The report for a terminal or an editor. Each entry starts with FILE:LINE: and a heading, as a
 * diagnostic does, and its details are indented. */
#ifndef HPFC_EXPLAIN_TEXT_H
#define HPFC_EXPLAIN_TEXT_H

#include <jansson.h>
#include <stdio.h>

void text_print_report(const json_t *report, FILE *out);

/* text_profile.c: the report's member "profile", if it has one. */
void text_print_profile(const json_t *report, FILE *out);

/* "48 B", "1.25 MB" */
const char *text_of_bytes(double bytes);

#endif
