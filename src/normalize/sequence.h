/* Elements that are passed to array dummies. */
#ifndef HPFC_NORMALIZE_SEQUENCE_H
#define HPFC_NORMALIZE_SEQUENCE_H

#include "translate.h"

/* Passes a section instead, where one is known to hold just the elements that the dummy has. */
void normalize_sequences(Translation *translation);

/* Once arrays are lowered, keeps only the form as written where neither has any mapped array. */
void normalize_needless_tests(Translation *translation);

#endif
