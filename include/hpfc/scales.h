/* Gives the ranks equal work in a loop whose iterations differ in size, by cutting the blocks of
 * its home anew. Before the nest:
 *
 *     if (hpfc_scales(&scales, ...))
 *         for (index = first; index <= last; index++) hpfc_weigh(scales, points(index));
 *     hpfc_even_out(scales, home, dimension);
 *
 * All arrays that are declared like the home move with it. Nothing moves unless the dimension is a
 * plain BLOCK, hpfc_balance was called, and the move has come to pay. */
#ifndef HPFC_SCALES_H
#define HPFC_SCALES_H

#include "hpfc/array.h"

/* The state of one loop of the source. It starts as null. */
typedef struct hpfc_weights hpfc_weights;

/* `key` holds the first and last index, the stride and offset of the home's subscript, and then all
 * else that the weights depend on. True if they are not known for it yet. */
bool hpfc_scales(hpfc_weights **scales, const int64_t *key, int key_count);

void hpfc_weigh(hpfc_weights *scales, int64_t points);
void hpfc_even_out(hpfc_weights *scales, const hpfc_array *home, int dimension);

#endif
