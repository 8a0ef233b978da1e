/* What learn.c gathers from the program, and evaluate.c computes with. */
#ifndef HPFC_EXPLAIN_SIZES_FACTS_H
#define HPFC_EXPLAIN_SIZES_FACTS_H

#include "explain/sizes.h"

enum { USUAL_SIZE = 1000 };

typedef struct {
    Position at;
    int last_line;     /* of a DO, which defines its index up to there */
    Expr *value;       /* null for input and the like; of an array, its allocation or its actual */
    Expr *last;        /* of a DO */
    bool is_argument;  /* `value` is an actual argument */
    bool is_evaluated; /* and then: */
    bool is_known;
    int64_t result;
} Definition;

struct Sizes {
    int ranks, chain, largest_guess;
    const json_t *given;
    json_t *assumed;
    struct {
        char *key;
        Definition **value;
    } * definitions;
    struct {
        char *key;
        int64_t value;
    } * limits, /* by name: the largest value that keeps a loop up to it within its arrays */
        *usual; /* by name: what suits its use as a size, a start or an exponent */
    struct {
        int64_t key;
        Definition *value;
    } * sweeps; /* by a constant upper bound: the first loops that run along it */
    struct {
        Unit *key;
        int value;
    } * symbol_counts; /* when the generated variables of a unit were last looked for */
};

/* The last one before the place within its procedure; or else the first argument, or the first. */
Definition *sizes_definition(Sizes *sizes, const Symbol *variable, Position at);

#endif
