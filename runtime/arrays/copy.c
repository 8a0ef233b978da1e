/* Copies a piece, or the range of its elements that one segment of a message holds. */
#include "arrays/piece.h"

#include "arithmetic.h"
#include "disk/budget.h"
#include "disk/pager.h"

#include <string.h>

/* Inlined for each common size, so that the memcpy is one move. */
static inline void copy_strided(char *to, const char *from, int64_t count, const int64_t *step,
                                int64_t bytes)
{
    int64_t from_step = step[FROM], to_step = step[TO];
    for (int64_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, (size_t)bytes);
}

HOT static void copy_evenly(char *to, const char *from, int64_t count, const int64_t *step,
                            int64_t bytes)
{
    if (bytes == 8)
        copy_strided(to, from, count, step, 8);
    else if (bytes == 4)
        copy_strided(to, from, count, step, 4);
    else if (bytes == 16)
        copy_strided(to, from, count, step, 16);
    else
        copy_strided(to, from, count, step, bytes);
}

static void copy_run(const Copy *copy, const int64_t *offset, int64_t count, const int64_t *step,
                     int64_t bytes)
{
    char *to = copy->base[TO] + offset[TO];
    const char *from = copy->base[FROM] + offset[FROM];
    bool contiguous = step[FROM] == bytes && step[TO] == bytes;
    if (copy->operation) {
        int64_t together = contiguous ? count : 1;
        for (int64_t i = 0; i < count; i += together)
            hpfc_rt_combine(to + i * step[TO], from + i * step[FROM], together, copy->type,
                            copy->operation);
    } else if (contiguous) {
        if (count * bytes < SHORTEST_FILE_COPY || !hpfc_rt_pager_copy(to, from, count * bytes))
            memcpy(to, from, (size_t)(count * bytes));
    } else {
        copy_evenly(to, from, count, step, bytes);
    }
}

typedef struct {
    const Piece *piece;
    const Span *spans;
    const Copy *copy;
} Copier;

static void copy_level(const Copier *copier, int depth, const int64_t *origin, Interval wanted);

/* `wanted` numbers the elements from the span's first. */
static void copy_span(const Copier *copier, int depth, const Span *span, const int64_t *origin,
                      Interval wanted)
{
    int64_t each = copier->piece->levels[depth].elements;
    int64_t index = wanted.lower > 0 ? wanted.lower / each : 0;
    int64_t repeat = index > 0 ? index / span->count : 0, within = index - repeat * span->count;
    while (repeat < span->repeats && index * each <= wanted.upper) {
        int64_t offset[2], done = 1;
        for (int side = FROM; side <= TO; side++)
            offset[side] = origin[side] + span->start[side] + repeat * span->jump[side] +
                           within * span->step[side];
        if (depth == 0) {
            done = lesser(span->count - within, wanted.upper + 1 - index);
            copy_run(copier->copy, offset, done, span->step, copier->piece->element_bytes);
        } else {
            copy_level(copier, depth - 1, offset,
                       (Interval){wanted.lower - index * each, wanted.upper - index * each});
        }
        index += done;
        within += done;
        if (within == span->count) {
            within = 0;
            repeat++;
        }
    }
}

static void copy_cycle(const Copier *copier, int depth, const int64_t *origin, Interval wanted)
{
    const Level *level = &copier->piece->levels[depth];
    const Span *span = copier->spans + level->first_span;
    for (int64_t s = 0; s < level->span_count && wanted.upper >= 0; s++, span++) {
        int64_t elements = span->count * span->repeats * level->elements;
        if (wanted.lower < elements)
            copy_span(copier, depth, span, origin, wanted);
        wanted = (Interval){wanted.lower - elements, wanted.upper - elements};
    }
}

static void copy_level(const Copier *copier, int depth, const int64_t *origin, Interval wanted)
{
    const Level *level = &copier->piece->levels[depth];
    int64_t each = level->cycle * level->elements;
    int64_t last = lesser(wanted.upper, level->indices * level->elements - 1);
    for (int64_t cycle = wanted.lower < each ? 0 : wanted.lower / each; cycle * each <= last;
         cycle++) {
        int64_t start[] = {origin[FROM] + cycle * level->jump[FROM],
                           origin[TO] + cycle * level->jump[TO]};
        copy_cycle(copier, depth, start,
                   (Interval){wanted.lower - cycle * each, last - cycle * each});
    }
}

HOT void hpfc_rt_piece_copy(const Piece *piece, const Spans *spans, const Copy *copy, int64_t begin,
                            int64_t end)
{
    const Strips *strips = &piece->strips;
    if (strips->count > 0 && end - begin == piece->elements && !copy->operation &&
        hpfc_rt_budget == 0) {
        copy_evenly(copy->base[TO] + (strips->start[TO] + copy->shift[TO]),
                    copy->base[FROM] + (strips->start[FROM] + copy->shift[FROM]), strips->count,
                    strips->jump, strips->bytes);
        return;
    }
    int64_t bytes = piece->element_bytes;
    int64_t origin[] = {piece->start[FROM] + copy->shift[FROM], piece->start[TO] + copy->shift[TO]};
    if (piece->level_count == 0)
        copy_run(copy, origin, end - begin, (int64_t[]){bytes, bytes}, bytes);
    else
        copy_level(&(Copier){piece, spans->at, copy}, piece->level_count - 1, origin,
                   (Interval){begin, end - 1});
}
