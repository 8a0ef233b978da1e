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

/* A search for a legal matrix under which the loops from `first` to `last` are parallel. */
typedef struct {
    Band *band;
    int first, last;
    Matrix seen; /* distances that have ruled out earlier tries, as they will most later ones */
} Search;

static unsigned forbidden_signs(const Search *search, int depth)
{
    return SIGN_NEGATIVE | (search->first <= depth && depth <= search->last ? SIGN_POSITIVE : 0);
}

static bool rules_out(const Search *search, Matrix matrix, const int64_t *distance)
{
    const int64_t *image = matrix_apply(matrix, distance);
    FOR_INDEX (depth, image)
        if (image[depth] != 0)
            return forbidden_signs(search, depth) &
                   (image[depth] < 0 ? SIGN_NEGATIVE : SIGN_POSITIVE);
    return false;
}

static bool serves(Search *search, Matrix matrix)
{
    FOR_EACH (distance, search->seen)
        if (rules_out(search, matrix, distance))
            return false;
    Witness witness;
    FOR_INDEX (depth, matrix)
        if (poly_distances_find(search->band->distances, matrix, depth,
                                forbidden_signs(search, depth), &witness)) {
            if (witness.distance)
                arrput(search->seen, witness.distance);
            return false;
        }
    return true;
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
    Search search = {.band = band};
    for (; search.first < band->depth; search.first++, search.last = band->depth - 1)
        FOR_EACH (row, rows) {
            Matrix matrix = completed(row);
            if (matrix && serves(&search, matrix))
                return matrix;
        }
    return NULL;
}
