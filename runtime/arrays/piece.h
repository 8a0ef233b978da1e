/* A piece is a set of elements, a product of index runs, with the two places that it is copied
 * between. Everything that the runtime moves is made of pieces. */
#ifndef HPFC_RUNTIME_PIECE_H
#define HPFC_RUNTIME_PIECE_H

#include "arrays/spread.h"
#include "hpfc/array.h"

/* Index x of a dimension lies `pitch * slot(stride * x + offset)` bytes on. */
typedef struct {
    Share slots;
    int64_t stride, offset, pitch;
} Ruler;

/* In place, since copying a ruler that was just built field by field stalls the processor. */
static inline void ruler_make_plain(Ruler *ruler, int64_t pitch)
{
    static const Ruler plain = {.slots.spread.positions = 1, .stride = 1};
    *ruler = plain;
    ruler->pitch = pitch;
}

static inline int64_t ruler_bytes(const Ruler *ruler, int64_t index)
{
    int64_t subscript = ruler->stride * index + ruler->offset;
    bool dense = ruler->slots.spread.cyclic;
    return ruler->pitch * (dense ? hpfc_rt_share_slot(&ruler->slots, subscript) : subscript);
}

/* Where elements lie, relative to a base address that is given by its number when they move. */
typedef struct {
    int port;
    int64_t start;
    Ruler along[HPFC_MAX_RANK];
} Addressing;

/* Lays out `box` in array element order. */
void hpfc_rt_addressing_dense(Addressing *addressing, int rank, const Box *box,
                              int64_t element_bytes);

/* The elements of `box` that, in each dimension, both shares have. Null shares have all. */
typedef struct {
    int rank;
    int64_t element_bytes;
    const Box *box;
    const Share *shares[2];
} Selection;

enum { FROM, TO };

/* `repeats` runs of `count` indices, as byte offsets at both places. */
typedef struct {
    int64_t count, repeats;
    int64_t start[2], step[2], jump[2];
} Span;

typedef VECTOR(Span) Spans;

/* A dimension of a piece, or several that merged. */
typedef struct {
    int64_t first_span, span_count;
    int64_t elements; /* at each of its indices */
    int64_t indices;
    /* If `cycle` is less, the spans hold only so many indices, and recur at these distances. */
    int64_t cycle, jump[2];
} Level;

/* Most pieces are `count` runs of so many bytes, evenly spaced at both places. */
typedef struct {
    int64_t count; /* 0 if the piece is not of this kind */
    int64_t bytes, start[2], jump[2];
} Strips;

typedef struct {
    int ports[2];
    int subject; /* the port whose state says what to do with the piece */
    int level_count;
    int64_t element_bytes, elements;
    Strips strips;
    int64_t start[2];
    Level levels[HPFC_MAX_RANK];
} Piece;

/* Plans a copy, and adds its spans to `spans`. A null place is a message, where the elements lie
 * packed in array element order. False if nothing is selected. */
bool hpfc_rt_piece_plan(Piece *piece, Spans *spans, const Selection *selection,
                        const Addressing *from, const Addressing *to);

/* Whether the piece is one evenly spaced run at both places, and if so, which. */
bool hpfc_rt_piece_as_run(const Piece *piece, const Spans *spans, Span *run);

/* The least and greatest byte offsets of the piece at one of its places; false if not known. */
bool hpfc_rt_piece_extent(const Piece *piece, const Spans *spans, int side, Interval *offsets);

/* One copy of a piece, or of some of its elements. */
typedef struct {
    char *base[2];
    int64_t shift[2];    /* bytes to add to each offset */
    int type, operation; /* with an operation, values are combined into their destination */
} Copy;

/* Copies the elements numbered from `begin` up to but not including `end`. */
void hpfc_rt_piece_copy(const Piece *piece, const Spans *spans, const Copy *copy, int64_t begin,
                        int64_t end);

#endif
