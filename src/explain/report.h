/* The report of `hpfc explain`: one JSON document, whose schema is in docs/explain.md. The text and
 * the page are both made from it. */
#ifndef HPFC_EXPLAIN_REPORT_H
#define HPFC_EXPLAIN_REPORT_H

#include <jansson.h>

#include "translate.h"

/* An empty report. From then on, JSON values come from the pool and need not be released. */
json_t *report_new(void);

/* A pass that adds the routines and loops of the source, if there is a report to add them to. */
void report_survey(Translation *translation);

/* Adds what the passes decided, and the text of the source. */
void report_finish(Translation *translation);

/* A JSON string of any bytes, or JSON's null. Text that is not UTF-8 is read as Latin-1. */
json_t *report_text(const char *text);

/* A new object with the members "file", "line" and "column". */
json_t *report_place(json_t *report, Position at);

#endif
