/* A nest in the shape of a matrix product: each element of a matrix takes in a series of terms. */
#ifndef HPFC_OPTIMIZE_PRODUCT_H
#define HPFC_OPTIMIZE_PRODUCT_H

#include "optimize/steps.h"

/* The loops have unit steps, and their bodies do not count. */
typedef struct {
    const Stmt *rows, *columns, *terms;
    Expr *result; /* a scalar, or an element whose first subscript moves with `rows` */
    Expr *value;  /* what it becomes, by one term */
} Product;

/* A tile of the left factor takes half of the smallest second-level caches in use. A block of the
 * result, two vectors by six columns, fills the vector registers. */
enum { TILE_ROW_BYTES = 1024, TILE_TERMS = 256, BLOCK_ROW_BYTES = 64, BLOCK_COLUMNS = 6 };

/* Each of these returns what stands for the nest, or null if its terms share too little to gain. */

/* triangles.c: where the bounds of the rows move with the column, or the other way round. */
Stmt **triangles_of_product(const Optimizer *optimizer, const Nest *nest, Product product,
                            bool rows_move);

/* product.c: where all bounds are invariant. */
Stmt **product_of_rectangle(const Optimizer *optimizer, const Nest *nest, const Product *product);

/* blocks.c: where, besides, the result is an element. */
Stmt **blocks_of_product(const Optimizer *optimizer, const Product *product);

#endif
