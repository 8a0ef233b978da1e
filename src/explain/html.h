/* The report as one page that needs no other file and no network. */
#ifndef HPFC_EXPLAIN_HTML_H
#define HPFC_EXPLAIN_HTML_H

#include <jansson.h>
#include <stdio.h>

typedef struct {
    const char *name; /* relative to src/explain/page */
    const char *text;
} PageFile;

/* Made by embed.cmake. The last entry has no name. */
extern const PageFile page_files[];

void html_print(const json_t *report, FILE *out);

#endif
