/* OUT_OF_CORE: which arrays the runtime may keep on disk. */
#ifndef HPFC_MAPPING_OUT_OF_CORE_H
#define HPFC_MAPPING_OUT_OF_CORE_H

#include "translate.h"

/* Notes whether the program uses the disk. Only a mapped array can be kept there, so one that has
 * no mapping gets blocks of its last dimension. */
void out_of_core_map(Translation *translation);

/* Whether a mapped array of a program that uses the disk is exempt from that. */
bool out_of_core_exempts(const Program *program, const Symbol *array);

#endif
