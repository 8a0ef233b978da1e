/* Builds and runs one case. */
#ifndef HPFC_DRIVER_CHECK_JUDGE_H
#define HPFC_DRIVER_CHECK_JUDGE_H

#include "driver/check/case.h"

typedef struct {
    int *rank_counts;
    int time_limit; /* in seconds, for each run */
} Rules;

/* Before any case. False, after an error, if a tool that all of them need is missing. */
bool judge_prepare(void);

/* Says how the case fails, or returns null if it passes. */
const char *judge_case(const Case *test, const Rules *rules);

#endif
