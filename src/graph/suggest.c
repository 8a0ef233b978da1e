/* Searches small first rows for a matrix that exposes parallelism.
 *
 * A row that maps every distance to 0 gives a parallel outer loop. Failing that, one that maps
 * every distance to at least 1 is a wavefront, within which all other loops are parallel. The rest
 * of the matrix keeps the old loops, but for one that the first row can stand in for. */
#include <stdlib.h>

#include "graph/band.h"

/* All rows whose entries' magnitudes add up to `norm`, those with positive entries first. */
static void list_rows(int64_t *start, int length, int norm, Matrix *rows)
{
    if (COUNT(start) == length) {
        if (norm == 0)
            arrput(*rows, start);
        return;
    }
    for (int entry = norm; entry >= -norm; entry--) {
        int64_t *longer = NULL;
        APPEND_ALL(longer, start);
        arrput(longer, entry);
        list_rows(longer, length, norm - abs(entry), rows);
    }
}

/* Null if the row has no entry of 1 or -1. */
static Matrix completed(int64_t *row)
{
    int replaced = COUNT(row) - 1;
    while (replaced >= 0 && llabs(row[replaced]) != 1)
        replaced--;
    if (replaced < 0)
        return NULL;
    Matrix matrix = matrix_identity(COUNT(row));
    arrdel(matrix, replaced);
    arrins(matrix, 0, row);
    return matrix;
}

static bool are_parallel(Band *band, Matrix matrix, int first, int last)
{
    for (int depth = first; depth <= last; depth++)
        if (!band_is_parallel(band, matrix, depth))
            return false;
    return true;
}

static Matrix search(Band *band, Matrix rows, int first_parallel, int last_parallel)
{
    FOR_EACH (row, rows) {
        Matrix matrix = completed(row);
        if (matrix && !poly_distances_find(band->distances, matrix, 0, SIGN_NEGATIVE, NULL) &&
            are_parallel(band, matrix, first_parallel, last_parallel) &&
            !band_broken_dependence(band, matrix))
            return matrix;
    }
    return NULL;
}

Matrix band_suggest(Band *band)
{
    /* A nine-point stencil in a time loop takes (4, 2, 1). */
    enum { LARGEST_NORM = 7, MOST_ROWS = 600 };
    Matrix identity = matrix_identity(band->depth), rows = NULL;
    FOR_INDEX (depth, identity)
        if (band_is_parallel(band, identity, depth))
            return NULL;
    for (int norm = 1; norm <= LARGEST_NORM && COUNT(rows) < MOST_ROWS; norm++)
        list_rows(NULL, band->depth, norm, &rows);
    Matrix matrix = search(band, rows, 0, 0);
    for (int first = 1; first < band->depth && !matrix; first++)
        matrix = search(band, rows, first, band->depth - 1);
    return matrix;
}
