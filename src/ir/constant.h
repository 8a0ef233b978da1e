/* The values of constant expressions in a valid tree. */
#ifndef HPFC_IR_CONSTANT_H
#define HPFC_IR_CONSTANT_H

#include "ir/tree.h"

/* False where `expr` is null, or not a scalar integer whose value is known. */
bool constant_integer(const Expr *expr, int64_t *value);

/* Whether it is known at all; and whether to be this value. */
bool constant_is_known(const Expr *expr);
bool constant_is(const Expr *expr, int64_t value);

/* Whether both are known, and equal. */
bool constant_integers_agree(const Expr *left, const Expr *right);

/* The elements of a constant integer array, as a vector. */
bool constant_integers(const Expr *expr, int64_t **values);

/* Whether a step or a stride is 1, as one that is left out is. */
bool constant_is_unit_step(const Expr *step);

/* The extent of an array expression along a dimension (from 0), and its number of elements. */
bool constant_extent(const Expr *array, int dimension, int64_t *extent);
bool constant_size(const Expr *array, int64_t *size);

/* The length of a string, also where it follows from the values of constants. */
bool constant_length(const Expr *string, int64_t *length);

/* A bit for each dimension that is known to hold just a few components. */
unsigned constant_short_dimensions(const Expr *array);

/* The storage size of a scalar. False for derived types and for lengths that are not constant. */
bool constant_type_bytes(Type type, int64_t *bytes);

/* Likewise of a whole variable. */
bool constant_bytes(Symbol *variable, int64_t *bytes);

typedef struct {
    Symbol *symbol;
    int64_t start, end; /* in bytes */
    int64_t alignment;
    bool is_sized; /* else its bytes are unknown, and count as none */
} CommonMember;

/* Where the members lie in one declaration of a block, with the back end's padding. */
CommonMember *constant_common_layout(const Common *common);

/* The number of values in first:last:step, unless the step is 0 or the count overflows. */
bool constant_trip_count(int64_t first, int64_t last, int64_t step, int64_t *count);

#endif
