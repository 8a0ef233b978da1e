/* The runtime that programs compiled by hpfc call. hpfc_runtime.f90 is its Fortran interface. */
#ifndef HPFC_H
#define HPFC_H

#include "hpfc/array.h"
#include "hpfc/disk.h"
#include "hpfc/extrinsic.h"
#include "hpfc/job.h"
#include "hpfc/library.h"
#include "hpfc/nest.h"
#include "hpfc/once.h"
#include "hpfc/probe.h"
#include "hpfc/reorder.h"
#include "hpfc/scales.h"
#include "hpfc/schedule.h"
#include "hpfc/slice.h"
#include "hpfc/stamps.h"
#include "hpfc/tasks.h"

#endif
