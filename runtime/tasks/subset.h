/* A subset is a section of a grid of ranks. Its members are numbered from 0 in the order of their
 * ranks, and form a grid of their own. */
#ifndef HPFC_RUNTIME_SUBSET_H
#define HPFC_RUNTIME_SUBSET_H

#include "arrays/team.h"

typedef struct {
    int64_t unit, extent; /* as in a GridAxis */
    int64_t first, stride, count;
} SubsetAxis;

typedef struct {
    int64_t axis_count;
    SubsetAxis axes[HPFC_MAX_RANK];
} Section;

typedef struct Subset {
    const struct Subset *within; /* whose members the section counts; null for the whole job */
    Section section;
    int leader; /* as `within` numbers it */
    int own;    /* this rank's number, or NO_MEMBER */
    VECTOR(int) job_ranks;
    int number; /* from 1 on this rank. Other ranks have met other subsets. */
} Subset;

/* The subset of the ranks at work that has a team of their layout. Null if that is all of them. */
const Subset *hpfc_rt_subset_of(const Layout *layout, const Team *team);

const Subset *hpfc_rt_subset_numbered(int number);

/* The subset that is at work, or null. */
const Subset *hpfc_rt_subset_current(void);
void hpfc_rt_subset_work(const Subset *subset);

/* Puts a layout in the subset's terms. False if others own elements, or that cannot be told. */
bool hpfc_rt_subset_confine(const Subset *subset, const Layout *layout, Layout *confined);

#endif
