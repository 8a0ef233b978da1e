/* A floating-point exception on any rank would have been one of the serial program. */
#include "collective.h"
#include "hpfc/nest.h"

#include <fenv.h>
#include <stddef.h>

static void merge_flags(void *lower, const void *higher, const void *unused)
{
    (void)unused;
    *(int *)lower |= *(const int *)higher;
}

void hpfc_share_exceptions(void)
{
    hpfc_settle();
    int raised = fetestexcept(FE_ALL_EXCEPT);
    hpfc_rt_merge_all(&raised, &(int){0}, sizeof raised, merge_flags, NULL);
    feclearexcept(FE_ALL_EXCEPT); /* MPI may have raised some */
    fesetexcept(raised);
}
