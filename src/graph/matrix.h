/* Small square matrices of integers, as vectors of rows. */
#ifndef HPFC_GRAPH_MATRIX_H
#define HPFC_GRAPH_MATRIX_H

#include "support/pool.h"

/* Within these limits, no product of a matrix and a nest's bounds overflows. */
enum { MATRIX_MOST_ROWS = 6, MATRIX_LARGEST_ENTRY = 100 };

typedef int64_t **Matrix;

Matrix matrix_identity(int size);

/* Why the rows are no unimodular matrix within the limits, or null if they are one. */
const char *matrix_flaw(Matrix matrix);

/* Of a matrix without a flaw. */
Matrix matrix_inverse(Matrix matrix);

/* "(1, -1)" */
const char *matrix_row_text(const int64_t *row);

/* "(1, 1), (0, 1)", as in the directive */
const char *matrix_text(Matrix matrix);

/* matrix · column */
int64_t *matrix_apply(Matrix matrix, const int64_t *column);

#endif
