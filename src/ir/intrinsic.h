/* What passes need to know about intrinsic procedures. */
#ifndef HPFC_IR_INTRINSIC_H
#define HPFC_IR_INTRINSIC_H

#include "ir/tree.h"

typedef enum {
    INTRINSIC_ELEMENTAL,        /* MVBITS too */
    INTRINSIC_INQUIRY,          /* reads no values: SIZE, KIND, ALLOCATED, PRESENT, ... */
    INTRINSIC_TRANSFORMATIONAL, /* any other that depends on its arguments alone; MOVE_ALLOC */
    INTRINSIC_RANDOM,           /* reads or changes the state of a generator */
    INTRINSIC_ENVIRONMENT,      /* clocks, the command line, files, the system, EXIT, ABORT */
} IntrinsicClass;

/* Whether any expression is a call of an INTRINSIC_INQUIRY. */
bool intrinsic_is_inquiry(const Expr *expr);

/* Each of these takes an EXPR_INTRINSIC. */
IntrinsicClass intrinsic_class(const Expr *call);

/* "max" for DMAX1; the name itself where no generic means the same, as for AMAX0. */
Name intrinsic_generic_name(const Expr *call);

Name intrinsic_keyword(const Expr *call, int operand);
bool intrinsic_defines(const Expr *call, int operand);

/* The argument with this keyword, or null. */
Expr *intrinsic_argument(const Expr *call, const char *keyword);

/* A typed call. `arguments` is a vector in the standard's order, and may stop early. An
 * inquiry without a KIND gets one where the default might not hold its answer. */
Expr *intrinsic_call(const Program *program, const char *name, Expr **arguments);

#endif
