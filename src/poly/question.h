/* Programs repeat their loop bounds and subscripts, so most questions to isl have been asked
 * before. A question's text holds all the numbers that its answer depends on, and no names. */
#ifndef HPFC_POLY_QUESTION_H
#define HPFC_POLY_QUESTION_H

#include "poly/poly.h"

char *question_of_footprint(const Nest *nest, const Loop *loop, const Subscript *subscripts,
                            int count, const Clamp *clamps);

#endif
