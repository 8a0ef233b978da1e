/* The report of `hpfc explain`: one JSON document, whose schema is in docs/explain.md. The text and
 * the page are both made from it. */
#ifndef HPFC_EXPLAIN_REPORT_H
#define HPFC_EXPLAIN_REPORT_H

#include <jansson.h>

#include "translate.h"

typedef struct {
    int ranks;
    json_t *values; /* that the user gives to variables, by name */
    bool shows_sets;
    int largest_guess; /* explain/sizes.h */
} ReportOptions;

/* Makes JSON values come from the pool, so that none need be released. Call it before any is made.
 */
void report_use_pool(void);

/* Gives the translation a report, which its passes then add to. */
void report_begin(Translation *translation, ReportOptions options);

/* A pass that adds the routines and loops of the source, if there is a report to add them to. */
void report_survey(Translation *translation);

/* A second such pass, once arrays have their real dimensions. It judges again the loops that were
 * in doubt, and learns the sizes. */
void report_review(Translation *translation);

/* Adds what the passes decided. */
void report_finish(Translation *translation);

/* A JSON string of any bytes, or JSON's null. Text that is not UTF-8 is read as Latin-1. */
json_t *report_text(const char *text);

/* A new object with the members "file", "line" and "column". The file's text joins the report. */
json_t *report_place(json_t *report, Position at);

/* A count, which may be too large for an integer. */
json_t *report_count(double count);

/* Sets the members that a format of json_pack describes. */
void report_set(json_t *object, const char *format, ...);

/* Members of an object. One that is missing gives null, or 0. */
const char *report_string(const json_t *object, const char *key);
int report_integer(const json_t *object, const char *key);
double report_number(const json_t *object, const char *key);

#define FOR_JSON(element, array)                                                                   \
    for (json_t *element##_all = (array), *(element) = element##_all; element##_all;               \
         element##_all = NULL)                                                                     \
        for (size_t element##_index = 0;                                                           \
             ((element) = json_array_get(element##_all, element##_index)); element##_index++)

#endif
