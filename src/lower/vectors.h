/* The runtime takes its lists of numbers and handles as array constructors, which read well. But
 * gfortran expands each into two descriptors and a loop, and spends most of a build on folding
 * those away again. So code that only the back end will read fills its vectors element by element.
 */
#ifndef HPFC_LOWER_VECTORS_H
#define HPFC_LOWER_VECTORS_H

#include "translate.h"

void vectors_fill_by_element(Translation *translation);

#endif
