/* Determinants and inverses by cofactors, which is exact, and quick for so few rows. */
#include "graph/matrix.h"

#include <inttypes.h>
#include <stdlib.h>

Matrix matrix_identity(int size)
{
    Matrix identity = NULL;
    for (int row = 0; row < size; row++) {
        arrput(identity, NULL);
        for (int column = 0; column < size; column++)
            arrput(identity[row], row == column);
    }
    return identity;
}

static int64_t determinant(Matrix matrix);

static int64_t cofactor(Matrix matrix, int row, int column)
{
    Matrix minor = NULL;
    FOR_INDEX (r, matrix) {
        int64_t *rest = NULL;
        FOR_INDEX (c, matrix[r])
            if (c != column)
                arrput(rest, matrix[r][c]);
        if (r != row)
            arrput(minor, rest);
    }
    return (row + column) % 2 ? -determinant(minor) : determinant(minor);
}

static int64_t determinant(Matrix matrix)
{
    int64_t sum = COUNT(matrix) == 0;
    FOR_INDEX (column, matrix)
        if (matrix[0][column] != 0)
            sum += matrix[0][column] * cofactor(matrix, 0, column);
    return sum;
}

Matrix matrix_inverse(Matrix matrix)
{
    int64_t sign = determinant(matrix);
    Matrix inverse = matrix_identity(COUNT(matrix));
    FOR_INDEX (row, inverse)
        FOR_INDEX (column, inverse)
            inverse[row][column] = sign * cofactor(matrix, column, row);
    return inverse;
}

static bool has_small_entries(Matrix matrix)
{
    FOR_EACH (row, matrix)
        FOR_EACH (entry, row)
            if (entry < -MATRIX_LARGEST_ENTRY || entry > MATRIX_LARGEST_ENTRY)
                return false;
    return true;
}

const char *matrix_flaw(Matrix matrix)
{
    FOR_EACH (row, matrix)
        if (COUNT(row) != COUNT(matrix))
            return "it is not square";
    if (COUNT(matrix) == 0 || COUNT(matrix) > MATRIX_MOST_ROWS)
        return pool_format("it must have 1 to %d rows", MATRIX_MOST_ROWS);
    if (!has_small_entries(matrix))
        return pool_format("it has an entry beyond %d", MATRIX_LARGEST_ENTRY);
    if (llabs(determinant(matrix)) != 1)
        return pool_format("its determinant is %" PRId64 ", not 1 or -1", determinant(matrix));
    if (!has_small_entries(matrix_inverse(matrix)))
        return pool_format("its inverse has an entry beyond %d", MATRIX_LARGEST_ENTRY);
    return NULL;
}

const char *matrix_row_text(const int64_t *row)
{
    const char *text = "";
    FOR_INDEX (i, row)
        text = pool_list(text, pool_format("%" PRId64, row[i]));
    return pool_format("(%s)", text);
}

const char *matrix_text(Matrix matrix)
{
    const char *text = "";
    FOR_INDEX (i, matrix)
        text = pool_list(text, matrix_row_text(matrix[i]));
    return text;
}

int64_t *matrix_apply(Matrix matrix, const int64_t *column)
{
    int64_t *product = NULL;
    FOR_EACH (row, matrix) {
        arrput(product, 0);
        FOR_INDEX (i, row)
            arrlast(product) += row[i] * column[i];
    }
    return product;
}
