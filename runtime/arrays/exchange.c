/* Runs exchanges in rounds: round r carries segment r of every message that has one. Where a
 * message is cut depends only on its pieces' sizes and the rank count, which both ends know. */
#include "arrays/exchange.h"

#include "hpfc/job.h"

enum {
    BUFFER_BUDGET = 16 << 20, /* shared among the peers; a message within its share goes whole */
    LEAST_SHARE = 256 << 10,
    CROWD = 32, /* with more peers than this each way, a rank takes them a batch at a time */
    BATCH = 8,
    SEGMENT = 512 << 10, /* small enough to stay in the cache between packing and sending */
};

enum { NEITHER_SIDE = -1 };

void hpfc_rt_exchange_reset(Exchange *exchange, int tag, bool ordered)
{
    exchange->tag = tag;
    exchange->ordered = ordered;
    exchange->spans.count = exchange->pieces.count = 0;
    exchange->sends.count = exchange->receives.count = exchange->copies.count = 0;
}

static bool continues_last_message(const Messages *messages, int peer, int64_t piece)
{
    if (messages->count == 0)
        return false;
    const Message *last = VECTOR_LAST(*messages);
    return last->peer == peer && last->first_piece + last->piece_count == piece;
}

void hpfc_rt_exchange_add(Exchange *exchange, int peer, int subject, const Selection *selection,
                          const Addressing *from, const Addressing *to)
{
    int64_t number = exchange->pieces.count;
    Piece *piece = VECTOR_ADD(exchange->pieces);
    piece->subject = subject;
    if (!hpfc_rt_piece_plan(piece, &exchange->spans, selection, from, to)) {
        exchange->pieces.count--;
        return;
    }
    Messages *messages = from ? &exchange->sends : &exchange->receives;
    if (from && to)
        messages = &exchange->copies;
    if (!continues_last_message(messages, peer, number))
        *VECTOR_ADD(*messages) = (Message){.peer = peer, .first_piece = number};
    VECTOR_LAST(*messages)->piece_count++;
}

/* Sizes a message for this run, and returns the room that it needs in the buffers. `side` is the
 * side of its pieces that lies in this rank's memory. */
static int64_t message_prepare(Exchange *exchange, Message *message, int side)
{
    const Piece *only = NULL;
    int64_t widest = 0;
    message->bytes = 0;
    for (int64_t p = 0; p < message->piece_count; p++) {
        const Piece *piece = &exchange->pieces.at[message->first_piece + p];
        if (exchange->ports[piece->subject].current)
            continue;
        only = message->bytes == 0 ? piece : NULL;
        message->bytes += piece->elements * piece->element_bytes;
        widest = greater(widest, piece->element_bytes);
    }
    message->segment = message->bytes;
    if (message->bytes > LEAST_SHARE && !exchange->ordered) {
        int64_t share = greater(BUFFER_BUDGET / hpfc_ranks(), LEAST_SHARE);
        if (message->bytes > share)
            message->segment = lesser(share, SEGMENT);
    }
    if (message->bytes > 0)
        exchange->rounds = greater(exchange->rounds, (message->bytes - 1) / message->segment + 1);
    message->in_place = NULL;
    Span run;
    if (only && hpfc_rt_piece_as_run(only, &exchange->spans, &run) &&
        run.step[side] == only->element_bytes) {
        const Port *port = &exchange->ports[only->ports[side]];
        bool is_plain = !exchange->holds_back && !exchange->ports[only->subject].operation;
        if (side == FROM ? !port->changing : is_plain)
            message->in_place = port->base + run.start[side];
    }
    return message->in_place ? 0 : whole_lines(message->segment + widest);
}

/* The bytes of a message that travel in one round: the elements that start within its segment.
 * If `side` is FROM they are packed, if it is TO they are unpacked, and otherwise only found. */
static Interval message_segment(const Exchange *exchange, const Message *message, int64_t round,
                                int side)
{
    Interval found = NO_INTERVAL;
    int64_t low = round * message->segment, high = low + message->segment, start = 0;
    for (int64_t p = 0; p < message->piece_count && start < high; p++) {
        const Piece *piece = &exchange->pieces.at[message->first_piece + p];
        const Port *subject = &exchange->ports[piece->subject];
        if (subject->current)
            continue;
        int64_t size = piece->element_bytes, bytes = piece->elements * size;
        int64_t begin = low <= start ? 0 : ceiling_divide(low - start, size);
        int64_t end = start + bytes <= high ? piece->elements : ceiling_divide(high - start, size);
        if (begin < end) {
            if (interval_is_empty(found))
                found.lower = start + begin * size;
            found.upper = start + end * size - 1;
        }
        if (begin < end && side != NEITHER_SIDE && !message->in_place) {
            Copy copy = {.type = subject->type, .operation = side == TO ? subject->operation : 0};
            copy.base[side] = exchange->ports[piece->ports[side]].base;
            copy.base[!side] = exchange->buffers.data + message->buffer_offset;
            copy.shift[!side] = start - found.lower;
            hpfc_rt_piece_copy(piece, &exchange->spans, &copy, begin, end);
        }
        start += bytes;
    }
    return found;
}

void hpfc_rt_message_copy(const Exchange *exchange, const Message *message, const Port *ports,
                          int side, char *packed)
{
    const Piece *pieces = &exchange->pieces.at[message->first_piece];
    for (const Piece *piece = pieces; piece < pieces + message->piece_count; piece++) {
        Copy copy = {0};
        copy.base[side] = ports[piece->ports[side]].base;
        copy.base[!side] = packed;
        hpfc_rt_piece_copy(piece, &exchange->spans, &copy, 0, piece->elements);
        packed += piece->elements * piece->element_bytes;
    }
}

/* Whether this rank hears from just the peers that it sends to, as with a stencil. It then waits
 * for them anyway, and so for its sends too. */
static bool is_mutual(const Exchange *exchange)
{
    const Messages *receives = &exchange->receives, *sends = &exchange->sends;
    for (int64_t m = 0; sends->count == receives->count && m < sends->count; m++)
        if (sends->at[m].peer != receives->at[m].peer || receives->at[m].segment_bytes == 0)
            return false;
    return sends->count == receives->count;
}

/* Finds this round's segments, and packs those that are sent. */
static void prepare_round(const Exchange *exchange, const Messages *messages, int64_t round,
                          int side)
{
    for (Message *message = messages->at; message < messages->at + messages->count; message++) {
        Interval segment = message_segment(exchange, message, round, side);
        message->segment_bytes = interval_length(segment);
        message->segment_start = message->in_place
                                     ? message->in_place + segment.lower
                                     : exchange->buffers.data + message->buffer_offset;
    }
}

static void await(Requests *requests)
{
    if (requests->count > 0)
        hpfc_rt_wait(requests->at, (int)requests->count);
    requests->count = 0;
}

static bool is_in_batch(const Message *message, int from, int to, int batch)
{
    return message->segment_bytes > 0 && (to - from + hpfc_ranks()) % hpfc_ranks() / BATCH == batch;
}

/* In a transposition, all messages at once would crowd the network. A batch goes equally far round
 * the ring of ranks at both its ends, so a peer that posts all of its own at once is served too. */
static void run_batches(Exchange *exchange)
{
    const Messages *receives = &exchange->receives, *sends = &exchange->sends;
    int rank = hpfc_rank();
    for (int batch = 0; batch * BATCH < hpfc_ranks(); batch++) {
        await(&exchange->receiving);
        for (const Message *m = receives->at; m < receives->at + receives->count; m++)
            if (is_in_batch(m, m->peer, rank, batch))
                *VECTOR_ADD(exchange->receiving) =
                    hpfc_rt_receive(m->segment_start, m->segment_bytes, m->peer, exchange->tag);
        for (const Message *m = sends->at; m < sends->at + sends->count; m++)
            if (is_in_batch(m, rank, m->peer, batch))
                *VECTOR_ADD(exchange->sending) =
                    hpfc_rt_send(m->segment_start, m->segment_bytes, m->peer, exchange->tag);
    }
}

static void start_round(Exchange *exchange, int64_t round)
{
    const Messages *receives = &exchange->receives, *sends = &exchange->sends;
    prepare_round(exchange, receives, round, NEITHER_SIDE);
    prepare_round(exchange, sends, round, FROM);
    if (receives->count > CROWD && sends->count > CROWD && !exchange->ordered &&
        !exchange->holds_back) {
        run_batches(exchange);
        return;
    }
    for (const Message *m = receives->at; m < receives->at + receives->count; m++)
        if (m->segment_bytes > 0)
            *VECTOR_ADD(exchange->receiving) =
                hpfc_rt_receive(m->segment_start, m->segment_bytes, m->peer, exchange->tag);
    Requests *requests = is_mutual(exchange) ? &exchange->receiving : &exchange->sending;
    for (const Message *m = sends->at; m < sends->at + sends->count; m++)
        if (m->segment_bytes > 0)
            *VECTOR_ADD(*requests) =
                hpfc_rt_send(m->segment_start, m->segment_bytes, m->peer, exchange->tag);
}

static void make_copies(const Exchange *exchange)
{
    for (int64_t m = 0; m < exchange->copies.count; m++) {
        const Message *copies = &exchange->copies.at[m];
        for (int64_t p = 0; p < copies->piece_count; p++) {
            const Piece *piece = &exchange->pieces.at[copies->first_piece + p];
            const Port *ports = exchange->ports, *subject = &ports[piece->subject];
            Copy copy = {.base = {ports[piece->ports[FROM]].base, ports[piece->ports[TO]].base},
                         .type = subject->type,
                         .operation = subject->operation};
            if (!subject->current)
                hpfc_rt_piece_copy(piece, &exchange->spans, &copy, 0, piece->elements);
        }
    }
}

static void prepare_messages(Exchange *exchange)
{
    Messages *lists[] = {[FROM] = &exchange->sends, [TO] = &exchange->receives};
    int64_t room = 0;
    for (int side = FROM; side <= TO; side++) {
        for (int64_t m = 0; m < lists[side]->count; m++) {
            lists[side]->at[m].buffer_offset = room;
            room += message_prepare(exchange, &lists[side]->at[m], side);
        }
    }
    if (room > 0)
        exchange->buffers = hpfc_rt_memory_take(room, false);
}

static void begin(Exchange *exchange, const Port *ports, bool holds_back)
{
    exchange->ports = ports;
    exchange->holds_back = holds_back;
    exchange->rounds = 0;
    if (exchange_is_empty(exchange))
        return;
    prepare_messages(exchange);
    start_round(exchange, 0);
    if (!exchange->ordered && !holds_back)
        make_copies(exchange);
}

void hpfc_rt_exchange_begin(Exchange *exchange, const Port *ports)
{
    begin(exchange, ports, false);
}

void hpfc_rt_exchange_begin_sending(Exchange *exchange, const Port *ports)
{
    begin(exchange, ports, true);
}

bool hpfc_rt_exchange_can_overlap(const Exchange *exchange)
{
    return exchange->rounds == 1 && exchange->receiving.count > 0;
}

static int64_t last_round(const Message *message)
{
    return message->bytes > message->segment ? (message->bytes - 1) / message->segment : 0;
}

/* Empties the buffers that the next round needs. The others can wait: peers are waiting for that
 * round's sends. */
static void finish_round(Exchange *exchange, int64_t round)
{
    const Messages *receives = &exchange->receives;
    await(&exchange->receiving);
    for (const Message *m = receives->at; m < receives->at + receives->count; m++)
        if (!m->in_place && round < last_round(m))
            message_segment(exchange, m, round, TO);
}

static void unpack_last_segments(const Exchange *exchange)
{
    const Messages *receives = &exchange->receives;
    int64_t m = 0;
    if (exchange->ordered) {
        for (; m < receives->count && receives->at[m].peer < hpfc_rank(); m++)
            message_segment(exchange, &receives->at[m], 0, TO);
        make_copies(exchange);
    }
    for (; m < receives->count; m++)
        if (!receives->at[m].in_place)
            message_segment(exchange, &receives->at[m], last_round(&receives->at[m]), TO);
}

void hpfc_rt_exchange_receive(Exchange *exchange)
{
    if (exchange_is_empty(exchange))
        return;
    if (exchange->holds_back && !exchange->ordered)
        make_copies(exchange);
    finish_round(exchange, 0);
    for (int64_t round = 1; round < exchange->rounds; round++) {
        await(&exchange->sending);
        start_round(exchange, round);
        finish_round(exchange, round);
    }
    unpack_last_segments(exchange);
}

void hpfc_rt_exchange_end(Exchange *exchange)
{
    await(&exchange->sending);
    hpfc_rt_memory_give(&exchange->buffers);
}

void hpfc_rt_exchange_run(Exchange *exchange, const Port *ports)
{
    if (exchange_is_empty(exchange))
        return;
    hpfc_rt_exchange_begin(exchange, ports);
    hpfc_rt_exchange_receive(exchange);
    hpfc_rt_exchange_end(exchange);
}
