/* Reads numbers and bounds back out of isl. */
#include <isl/constraint.h>
#include <isl/val.h>

#include "poly/sets.h"

int64_t sets_take_value(isl_val *value, bool *fits)
{
    *fits &= isl_val_is_int(value) == isl_bool_true && isl_val_cmp_si(value, INT64_MAX / 4) < 0 &&
             isl_val_cmp_si(value, -INT64_MAX / 4) > 0;
    int64_t number = *fits ? isl_val_get_num_si(value) : 0;
    isl_val_free(value);
    return number;
}

static isl_stat add_inequalities(__isl_take isl_constraint *constraint, void *list)
{
    bool fits = true;
    Inequality inequality = {0};
    if (isl_constraint_dim(constraint, isl_dim_set) > 0)
        inequality.coefficient =
            sets_take_value(isl_constraint_get_coefficient_val(constraint, isl_dim_set, 0), &fits);
    inequality.rest.constant = sets_take_value(isl_constraint_get_constant_val(constraint), &fits);
    for (int i = 0; i < isl_constraint_dim(constraint, isl_dim_param); i++)
        arrput(inequality.rest.parameters,
               sets_take_value(isl_constraint_get_coefficient_val(constraint, isl_dim_param, i),
                               &fits));
    Inequality **inequalities = list;
    if (fits)
        arrput(*inequalities, inequality);
    if (fits && isl_constraint_is_equality(constraint) == isl_bool_true)
        arrput(*inequalities, ((Inequality){-inequality.coefficient,
                                            affine_add((Affine){0}, -1, inequality.rest)}));
    isl_constraint_free(constraint);
    return isl_stat_ok;
}

Inequality *sets_inequalities(isl_basic_set *set)
{
    Inequality *inequalities = NULL;
    set = isl_basic_set_remove_redundancies(isl_basic_set_remove_divs(set));
    isl_basic_set_foreach_constraint(set, add_inequalities, &inequalities);
    isl_basic_set_free(set);
    return inequalities;
}

Interval sets_interval(const Inequality *inequalities)
{
    Interval interval = {0};
    FOR_INDEX (i, inequalities) {
        Inequality inequality = inequalities[i];
        if (inequality.coefficient > 0)
            arrput(interval.lower,
                   ((Bound){affine_add((Affine){0}, -1, inequality.rest), inequality.coefficient}));
        else if (inequality.coefficient < 0)
            arrput(interval.upper, ((Bound){inequality.rest, -inequality.coefficient}));
    }
    return interval;
}
