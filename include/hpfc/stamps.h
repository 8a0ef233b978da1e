/* The last values of a private array, where iterations store into different parts of it.
 *
 * Each rank has a copy, and beside it a stamp for each element: the place in serial order of the
 * last iteration that stored there. */
#ifndef HPFC_STAMPS_H
#define HPFC_STAMPS_H

#include <stdint.h>

/* Makes each stamp earlier than any iteration. */
void hpfc_stamps_clear(int64_t *stamps, int64_t count);

/* Collective: each element gets the value of the rank with the latest stamp for it. */
void hpfc_stamps_settle(const int64_t *stamps, int64_t count, void *array, int64_t element_bytes);

#endif
