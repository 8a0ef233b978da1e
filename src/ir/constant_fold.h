/* What the parts of constant folding share. Passes use ir/constant.h. */
#ifndef HPFC_IR_CONSTANT_FOLD_H
#define HPFC_IR_CONSTANT_FOLD_H

#include "ir/constant.h"

/* The type of the expression says which it is. A logical is the integer 0 or 1. */
typedef union {
    int64_t integer;
    double real;
} Number;

/* Changes a number from one type to another, as assignment does. */
bool constant_convert(Type from, Type to, Number *number);

/* An operator or an elemental intrinsic, on one value for each operand that is present. */
bool constant_operate(const Expr *operation, const Number *operands, Number *result);

/* An intrinsic whose result follows from types, shapes or strings. Where the result has a value
 * for each dimension of the argument, `dimension` selects one. */
bool constant_inquire(const Expr *call, int dimension, Number *result);

/* SELECTED_INT_KIND and SELECTED_REAL_KIND; an absent operand is 0. */
int constant_integer_kind(int64_t range);
int constant_real_kind(int64_t precision, int64_t range);

/* The number of elements in an array constructor, or in an implied DO of one. */
bool constant_items_size(const Expr *list, int64_t *size);

#endif
