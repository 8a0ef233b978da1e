/* Assembles parsed statements into constructs and program units. */
#ifndef HPFC_FRONT_BLOCKS_H
#define HPFC_FRONT_BLOCKS_H

#include "front/parser.h"

typedef struct Frame Frame;

typedef struct {
    Unit **units;
    Frame *frames;       /* what is open, outermost first */
    Advice *independent; /* directives that wait for their statement */
    Name *independent_indices;
    Advice *unimodular;
    Advice *on;
    bool is_abandoned; /* a limit was passed, so the rest of the file is skipped */
} Blocks;

Surroundings blocks_surroundings(const Blocks *blocks);
void blocks_add(Blocks *blocks, const Parsed *parsed);

/* Reports what is still open. */
void blocks_finish(Blocks *blocks);

#endif
