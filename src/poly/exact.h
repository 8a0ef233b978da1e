/* The value-based dependences of a loop nest, one by one, for known values of its parameters.
 *
 * The model of analysis/nest.h holds for all values, and includes whatever it cannot rule out.
 * Here the values are known, so products, quotients and remainders of them are exact too. */
#ifndef HPFC_POLY_EXACT_H
#define HPFC_POLY_EXACT_H

#include "ir/tree.h"

/* A variable, element or section that a statement reads or writes. */
typedef struct {
    Stmt *stmt;
    const Expr *designator;
    bool writes;
} Reference;

/* An integer that the nest does not change, by its spelling without blanks. */
typedef struct {
    Name name;
    int64_t value;
    bool is_given, is_used;
} Parameter;

/* The values of one DO variable that the region includes. If they are not known, they are those
 * within `reach` of its first value in the region of the spans before it. */
typedef struct {
    Name index;
    bool is_known;
    int64_t low, high, reach;
} Span;

/* One element that one run of a reference touches: the first, where a section has several. */
typedef struct {
    int reference;
    const int64_t *indices; /* one for each span; 0 where no such loop is around the reference */
    const int64_t *element;
} Touch;

/* To a read from the last write, to the next write from a read, to a write from the last write,
 * and to a read from the last read if no write came between. */
typedef enum { KIND_FLOW, KIND_ANTI, KIND_OUTPUT, KIND_INPUT, KIND_COUNT } DependenceKind;

typedef struct {
    const Program *program;
    Stmt *root;
    int depth;             /* of its deepest loop, counted from 1 */
    Reference *references; /* in the order in which one iteration would make them */
    Symbol **written;
    Parameter *parameters; /* those that are met and not yet here are added, with a guess */
    int64_t (*guess)(const Expr *parameter, void *context);
    Span *spans;
    const Stmt **data_tests;  /* set to the IFs on data, which are taken to run both branches */
    unsigned long operations; /* isl's budget */
    /* Told of what lies in the region, until one of them returns false. */
    bool (*touches)(Touch touch, void *context);
    bool (*depends)(DependenceKind kind, Touch source, Touch sink, void *context);
    void *context;
} ExactNest;

/* Returns what kept it from finishing, or null. */
const char *poly_exact_dependences(ExactNest *nest);

/* The name of a Parameter, given its spelling. */
Name poly_parameter_name(const char *text);

#endif
