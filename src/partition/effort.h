/* How much a nest computes for the elements that it touches. */
#ifndef HPFC_PARTITION_EFFORT_H
#define HPFC_PARTITION_EFFORT_H

#include "partition/partition.h"

/* Roughly how many times longer the nest takes than a light stencil on the same windows. */
int effort_of(const Partition *partition);

#endif
