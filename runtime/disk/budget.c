/* Reads the budget, and exempts arrays from it. */
#include "disk/budget.h"

#include "arrays/handle.h"
#include "hpfc/disk.h"
#include "hpfc/job.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_BUDGET = 1 << 30, LEAST_BUDGET = 64 << 10 };

int64_t hpfc_rt_budget;

static int64_t read_size(const char *text)
{
    static const char units[] = "KMGT";
    char *rest = NULL;
    double bytes = strtod(text, &rest);
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    if (unit) {
        bytes *= (double)((int64_t)1 << 10 * (unit - units + 1));
        rest++;
    }
    rest += toupper((unsigned char)*rest) == 'B';
    if (*rest || !(bytes >= LEAST_BUDGET))
        hpfc_rt_fail("HPFC_MEMORY is '%s', but must be a size of at least 64K, such as 256M or 2G",
                     text);
    return bytes < (double)FAR ? (int64_t)bytes : FAR;
}

void hpfc_use_disk(void)
{
    const char *setting = hpfc_rank() == 0 ? getenv("HPFC_MEMORY") : NULL;
    hpfc_rt_budget = setting && *setting ? read_size(setting) : USUAL_BUDGET;
    hpfc_broadcast_from(0, &hpfc_rt_budget, sizeof hpfc_rt_budget);
}

void hpfc_keep_in_core(hpfc_array *array)
{
    array->store->stays_in_core = true;
}
