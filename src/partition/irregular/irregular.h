/* Nests with index arrays, other subscripts that are not affine, or INDIRECT layouts. */
#ifndef HPFC_PARTITION_IRREGULAR_H
#define HPFC_PARTITION_IRREGULAR_H

#include "partition/steps.h"

/* A partition with a schedule, where that is right and the regular choice would gather. */
Choice irregular_improve(const Trial *trial, Choice regular);

/* Whether a loop that is not shared does best as the frame of inner loops with schedules. */
bool irregular_lies_within(const Trial *trial);

/* Whether it is a recurrence over short inner loops with bounds from data, as in a sparse
 * triangular solve. Those would each cost an inspection, and gain nothing. */
bool irregular_is_recurrence(const Nest *nest);

/* indirect.c: the nest with each iteration where a map puts it, planned; or null. */
Stmt **indirect_plan(Planner *planner, const Trial *trial);

/* tables.c: adopts a partition that has a schedule, and returns what stands for its nest. */
Stmt *irregular_adopt(Planner *planner, const Partition *partition);

#endif
