/* Runs exchanges in rounds: round r carries segment r of every message that has one. Where a
 * message is cut depends only on its pieces' sizes and the rank count, which both ends know. */
#include "arrays/exchange.h"

#include "disk/budget.h"
#include "hpfc/job.h"
#include "replays.h"

enum {
    BUFFER_BUDGET = 16 << 20, /* shared among the peers; a message within its share goes whole */
    LEAST_SHARE = 256 << 10,
    CROWD = 32, /* with more peers than this each way, a rank takes them a batch at a time */
    BATCH = 8,
    SEGMENT = 512 << 10, /* small enough to stay in the cache between packing and sending */
    SHORTEST_STRIP = 1 << 10,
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

static int64_t last_round(const Message *message)
{
    return message->bytes > message->segment ? (message->bytes - 1) / message->segment : 0;
}

/* A network card can gather long runs by itself. Within a node, MPI packs them slower than we do.
 */
static bool can_travel_in_place(const Message *message, const Strips *strips, int side)
{
    return strips->count == 1 || (strips->count > 1 && strips->bytes >= SHORTEST_STRIP &&
                                  strips->jump[side] > 0 && message->bytes <= LEAST_SHARE &&
                                  hpfc_ranks() > RANKS_ON_ONE_NODE && hpfc_rt_budget == 0);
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
        exchange->rounds = greater(exchange->rounds, last_round(message) + 1);
    message->in_place = NULL;
    if (only && can_travel_in_place(message, &only->strips, side)) {
        const Port *port = &exchange->ports[only->ports[side]];
        bool is_plain = !exchange->holds_back && !exchange->ports[only->subject].operation;
        if (side == FROM ? !port->changing : is_plain)
            message->in_place = port->base + only->strips.start[side];
        message->strips = &only->strips;
    }
    return message->in_place ? 0 : whole_lines(message->segment + widest);
}

/* The bytes of a message that travel in one round: the elements that start within its segment.
 * If `side` is FROM they are packed, if it is TO they are unpacked, and otherwise only found. */
HOT static Interval message_segment(const Exchange *exchange, const Message *message, int64_t round,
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
HOT static void prepare_round(const Exchange *exchange, const Messages *messages, int64_t round,
                              int side)
{
    for (Message *message = messages->at; message < messages->at + messages->count; message++) {
        Interval segment = {0, message->bytes - 1};
        if (exchange->rounds > 1 || (side == FROM && !message->in_place))
            segment = message_segment(exchange, message, round, side);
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

/* Messages that are about to start. */
typedef struct {
    int tag, count;
    Transfer transfers[MOST_TRANSFERS];
} Queue;

static void flush(Queue *queue)
{
    hpfc_rt_start(queue->transfers, queue->count, queue->tag);
    queue->count = 0;
}

/* `requests` has room already, so that the earlier ones in the queue do not move. */
HOT static void enqueue(Queue *queue, const Message *message, int side, Requests *requests)
{
    if (message->segment_bytes == 0)
        return;
    if (queue->count == MOST_TRANSFERS)
        flush(queue);
    const Strips *strips = message->in_place ? message->strips : NULL;
    queue->transfers[queue->count++] = (Transfer){.data = message->segment_start,
                                                  .bytes = message->segment_bytes,
                                                  .runs = strips ? strips->count : 1,
                                                  .jump = strips ? strips->jump[side] : 0,
                                                  .peer = message->peer,
                                                  .receives = side == TO,
                                                  .request = &requests->at[requests->count++]};
}

static void make_room(Requests *requests, int64_t more)
{
    int64_t count = requests->count;
    VECTOR_RESIZE(*requests, count + more);
    requests->count = count;
}

static bool is_in_batch(int from, int to, int batch)
{
    return (to - from + hpfc_ranks()) % hpfc_ranks() / BATCH == batch;
}

/* In a transposition, all messages at once would crowd the network. A batch goes equally far round
 * the ring of ranks at both its ends, so a peer that posts all of its own at once is served too. */
static void run_batches(Exchange *exchange, Queue *queue)
{
    const Messages *receives = &exchange->receives, *sends = &exchange->sends;
    int rank = hpfc_rank();
    make_room(&exchange->sending, sends->count);
    for (int batch = 0; batch * BATCH < hpfc_ranks(); batch++) {
        await(&exchange->receiving);
        for (const Message *m = receives->at; m < receives->at + receives->count; m++)
            if (is_in_batch(m->peer, rank, batch))
                enqueue(queue, m, TO, &exchange->receiving);
        for (const Message *m = sends->at; m < sends->at + sends->count; m++)
            if (is_in_batch(rank, m->peer, batch))
                enqueue(queue, m, FROM, &exchange->sending);
        flush(queue);
    }
}

HOT static void start_round(Exchange *exchange, int64_t round)
{
    const Messages *receives = &exchange->receives, *sends = &exchange->sends;
    prepare_round(exchange, receives, round, NEITHER_SIDE);
    prepare_round(exchange, sends, round, FROM);
    Queue queue;
    queue.tag = exchange->tag;
    queue.count = 0;
    make_room(&exchange->receiving, receives->count + sends->count);
    if (receives->count > CROWD && sends->count > CROWD && !exchange->ordered &&
        !exchange->holds_back) {
        run_batches(exchange, &queue);
        return;
    }
    bool mutual = is_mutual(exchange);
    Requests *requests = mutual ? &exchange->receiving : &exchange->sending;
    make_room(requests, sends->count);
    for (const Message *m = receives->at; m < receives->at + receives->count; m++)
        enqueue(&queue, m, TO, &exchange->receiving);
    for (const Message *m = sends->at; m < sends->at + sends->count; m++)
        enqueue(&queue, m, FROM, requests);
    /* SimGrid loses a persistent send that starts again before its peer has asked for it. */
    if (exchange->recurs && mutual && exchange->rounds == 1 &&
        receives->count + sends->count <= MOST_TRANSFERS)
        hpfc_rt_replay(queue.transfers, queue.count, queue.tag);
    else
        flush(&queue);
}

HOT static void make_copies(const Exchange *exchange)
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
    exchange->unpacks = false;
    for (int side = FROM; side <= TO; side++) {
        for (int64_t m = 0; m < lists[side]->count; m++) {
            lists[side]->at[m].buffer_offset = room;
            room += message_prepare(exchange, &lists[side]->at[m], side);
            exchange->unpacks |= side == TO && !lists[side]->at[m].in_place;
        }
    }
    if (room > 0)
        exchange->buffers = hpfc_rt_memory_take(room, false);
}

HOT static void begin(Exchange *exchange, const Port *ports, bool holds_back)
{
    exchange->ports = ports;
    exchange->holds_back = holds_back;
    exchange->rounds = 0;
    if (exchange_is_empty(exchange))
        return;
    bool copies = !exchange->ordered && !holds_back && exchange->copies.count > 0;
    prepare_messages(exchange);
    if (exchange->rounds > 0)
        start_round(exchange, 0);
    if (copies)
        make_copies(exchange);
}

HOT void hpfc_rt_exchange_begin(Exchange *exchange, const Port *ports)
{
    begin(exchange, ports, false);
}

void hpfc_rt_exchange_begin_sending(Exchange *exchange, const Port *ports)
{
    begin(exchange, ports, true);
}

HOT bool hpfc_rt_exchange_can_overlap(const Exchange *exchange)
{
    return exchange->rounds == 1 && exchange->receiving.count > 0;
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

HOT void hpfc_rt_exchange_receive(Exchange *exchange)
{
    if (exchange_is_empty(exchange))
        return;
    if (exchange->holds_back && !exchange->ordered)
        make_copies(exchange);
    if (exchange->rounds <= 1 && !exchange->unpacks && !exchange->ordered) {
        await(&exchange->receiving);
        return;
    }
    finish_round(exchange, 0);
    for (int64_t round = 1; round < exchange->rounds; round++) {
        await(&exchange->sending);
        start_round(exchange, round);
        finish_round(exchange, round);
    }
    unpack_last_segments(exchange);
}

HOT void hpfc_rt_exchange_end(Exchange *exchange)
{
    await(&exchange->sending);
    if (exchange->buffers.data)
        hpfc_rt_memory_give(&exchange->buffers);
}

HOT void hpfc_rt_exchange_run(Exchange *exchange, const Port *ports)
{
    if (exchange_is_empty(exchange))
        return;
    hpfc_rt_exchange_begin(exchange, ports);
    hpfc_rt_exchange_receive(exchange);
    hpfc_rt_exchange_end(exchange);
}
