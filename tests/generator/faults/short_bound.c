/* A fault to plant with `ld --wrap`: a shared loop that reaches its neighbours' elements ends one
 * iteration early. */
#include "hpfc/nest.h"

typedef void AddAxis(hpfc_site *nest, int home, const hpfc_axis_description *axis);
AddAxis add_axis __asm__("__real_hpfc_axis");
AddAxis add_short_axis __asm__("__wrap_hpfc_axis");

void add_short_axis(hpfc_site *nest, int home, const hpfc_axis_description *axis)
{
    hpfc_axis_description shorter = *axis;
    shorter.last -= axis->reach_below > 0 || axis->reach_above > 0;
    add_axis(nest, home, &shorter);
}
