/* A mapped array starts without values, so those that it is given at birth become assignments. */
#ifndef HPFC_MAPPING_INITIAL_H
#define HPFC_MAPPING_INITIAL_H

#include "ir/tree.h"

/* Turns ALLOCATE with SOURCE= or MOLD= into a plain one and assignments, where its arrays may be
 * mapped. */
void initial_split_allocations(const Program *program, Unit *unit);

/* The same for one statement: returns what stands for it. */
Stmt **initial_split_allocation(const Program *program, Stmt *stmt);

/* Turns the DATA and initial values of the unit's mapped arrays into assignments that run once.
 * Those of BLOCK DATA, and of COMMON in a procedure, stay. */
void initial_assign_values(const Program *program, Unit *unit);

/* Whether an array whose type has default values can be mapped. If it is, the second function
 * assigns those wherever the array begins, ahead of any initial values. */
bool initial_can_give_defaults(const Symbol *array);
void initial_assign_defaults(const Program *program, Unit *unit);

#endif
