/* An exchange moves pieces: to other ranks, from them, and within this one. It is planned once and
 * may run many times. All that goes to one peer is one message, which travels in segments if it is
 * big, so that buffers stay small. */
#ifndef HPFC_RUNTIME_EXCHANGE_H
#define HPFC_RUNTIME_EXCHANGE_H

#include "arrays/memory.h"
#include "arrays/piece.h"

/* Memory that pieces name by number, as it is for one run of the exchange. */
typedef struct {
    char *base;
    bool changing;       /* it may be written before the sends end, so they need a copy */
    bool current;        /* the pieces that have it as their subject need not move this time */
    int type, operation; /* how those pieces combine with their destination, if they do */
} Port;

typedef struct {
    int peer;
    int piece_count;
    int64_t first_piece;
    /* While it travels: */
    int64_t bytes, segment;
    char *in_place;        /* where it lies as it is, or null */
    const Strips *strips;  /* how, if it does */
    int64_t buffer_offset; /* of its segment, otherwise */
    char *segment_start;   /* in this round */
    int64_t segment_bytes;
} Message;

typedef VECTOR(Message) Messages;
typedef VECTOR(MPI_Request) Requests;

typedef struct {
    VECTOR(Piece) pieces;
    Messages sends, receives, copies;
    int tag;
    /* Messages go whole, and all arrivals, this rank's own too, take effect in rank order. */
    bool ordered;
    bool recurs; /* it is likely to, and no other that is runs beside it: see replays.h */
    /* While it runs: */
    bool holds_back;
    bool unpacks; /* some message arrives in the buffers */
    const Port *ports;
    int64_t rounds;
    Requests sending, receiving;
    Memory buffers;

    Spans spans;
} Exchange;

void hpfc_rt_exchange_reset(Exchange *exchange, int tag, bool ordered);

/* Adds a send if `to` is null, a receive if `from` is, and otherwise a copy. The two ranks must add
 * the same selections in the same order. Add all sends to one peer in a row, and likewise all
 * receives from one. */
void hpfc_rt_exchange_add(Exchange *exchange, int peer, int subject, const Selection *selection,
                          const Addressing *from, const Addressing *to);

static inline bool exchange_is_empty(const Exchange *exchange)
{
    return exchange->pieces.count == 0;
}

/* The size of a message with all of its pieces. */
static inline int64_t message_bytes(const Exchange *exchange, const Message *message)
{
    const Piece *pieces = &exchange->pieces.at[message->first_piece];
    int64_t bytes = 0;
    for (int64_t p = 0; p < message->piece_count; p++)
        bytes += pieces[p].elements * pieces[p].element_bytes;
    return bytes;
}

/* For a message that travels by other means: packs it if `side` is FROM, and else unpacks it. */
void hpfc_rt_message_copy(const Exchange *exchange, const Message *message, const Port *ports,
                          int side, char *packed);

/* Starts the messages and makes the copies. */
void hpfc_rt_exchange_begin(Exchange *exchange, const Port *ports);

/* Likewise, but nothing changes on this rank until hpfc_rt_exchange_receive. */
void hpfc_rt_exchange_begin_sending(Exchange *exchange, const Port *ports);

/* After the beginning: whether something is yet to arrive, and the sources may change meanwhile. */
bool hpfc_rt_exchange_can_overlap(const Exchange *exchange);

/* Waits until all that this rank receives is in its place, and no source is needed any more unless
 * its port does not change. */
void hpfc_rt_exchange_receive(Exchange *exchange);

/* Waits for the last sends. */
void hpfc_rt_exchange_end(Exchange *exchange);

/* All three steps. */
void hpfc_rt_exchange_run(Exchange *exchange, const Port *ports);

#endif
