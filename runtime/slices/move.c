/* Copies runs of a pool between two slices, whatever their shapes and types.
 *
 * Every rank walks the runs, and cuts them into legs that have one owner on either side. The legs
 * of a batch are packed by peer, exchanged and unpacked. Every rank has the home, so what leaves it
 * needs no message, and what enters it goes to all. */
#include "slices/pool.h"

#include "arrays/exchange.h"
#include "hpfc/job.h"
#include "irregular/deal.h"

#include <string.h>

enum { EVERY_RANK = -1, BATCH_BYTES_PER_RANK = 1 << 20 };

typedef struct {
    Interval run;
    int owners[2];
} Leg;

typedef struct {
    Slice *slices[2];
    Addressing addressings[2];
    char *data[2];
} Move;

static VECTOR(Leg) legs; /* of the batch, as far as they concern this rank */

static void cut_after(const Slice *slice, const int64_t *subscripts, Interval *run)
{
    run->upper =
        lesser(run->upper, hpfc_rt_slice_place(slice, subscripts) + slice->element_bytes - 1);
}

/* The owner of the start of a run, which is cut where that one's elements end. */
static int owner_of(const Slice *slice, Interval *run)
{
    if (!slice->array)
        return EVERY_RANK;
    const Layout *layout = &slice->array->layout;
    int64_t subscripts[HPFC_MAX_RANK] = {0};
    hpfc_rt_slice_locate(slice, run->lower, subscripts);
    int owner = hpfc_rt_layout_owner(layout, subscripts);
    Seat seat;
    Box own = slice->bounds;
    hpfc_rt_layout_seat(layout, owner, &seat);
    hpfc_rt_layout_narrow(layout, &seat, &own);
    for (int d = 0; d < slice->rank; d++) {
        subscripts[d] = own.along[d].upper;
        if (interval_length(own.along[d]) < interval_length(slice->bounds.along[d]))
            break;
    }
    cut_after(slice, subscripts, run);
    return owner;
}

/* Where this rank keeps the start of a run, which is cut where it stops being contiguous. */
static char *address_of(const Move *move, int side, Interval *run)
{
    const Slice *slice = move->slices[side];
    if (!slice->array)
        return slice->pool->origin + run->lower;
    const Addressing *addressing = &move->addressings[side];
    int64_t subscripts[HPFC_MAX_RANK] = {0};
    int64_t within = hpfc_rt_slice_locate(slice, run->lower, subscripts);
    int64_t offset = addressing->start + within;
    for (int d = 0; d < slice->rank; d++)
        offset += ruler_bytes(&addressing->along[d], subscripts[d]);
    int64_t dense = slice->element_bytes;
    for (int d = 0; d < slice->rank && (d == 0 || addressing->along[d].pitch == dense); d++) {
        subscripts[d] = slice->bounds.along[d].upper;
        dense *= interval_length(slice->bounds.along[d]);
    }
    cut_after(slice, subscripts, run);
    return move->data[side] + offset;
}

/* Copies a run between the two slices or, where `packed` is given, between it and one side. */
static void copy_run(const Move *move, Interval run, char *packed, int side)
{
    for (Interval part = run; part.lower <= run.upper;
         part = (Interval){part.upper + 1, run.upper}) {
        char *ends[2];
        for (int end = FROM; end <= TO; end++)
            ends[end] = packed && end != side ? packed + (part.lower - run.lower)
                                              : address_of(move, end, &part);
        memcpy(ends[TO], ends[FROM], (size_t)interval_length(part));
    }
}

static bool is_mine(int owner)
{
    return owner == EVERY_RANK || owner == hpfc_rank();
}

/* The peer whose buffer holds a leg that this rank sends (FROM) or receives (TO), or -1. What goes
 * to all is packed once, as if for this rank itself. */
static int buffer_of(const Leg *leg, int side)
{
    int giver = leg->owners[FROM], taker = leg->owners[TO];
    if (side == TO)
        return is_mine(taker) && !is_mine(giver) ? giver : -1;
    if (giver != hpfc_rank() || taker == giver)
        return -1;
    return taker == EVERY_RANK ? giver : taker;
}

typedef struct {
    VECTOR(int64_t) starts; /* of each peer's bytes, and then the end */
    Memory memory;
} Buffers;

static void lay_out(Buffers *buffers, int side)
{
    VECTOR_RESIZE(buffers->starts, hpfc_ranks() + 1);
    int64_t *starts = buffers->starts.at;
    memset(starts, 0, (size_t)buffers->starts.count * sizeof *starts);
    for (int64_t l = 0; l < legs.count; l++) {
        int peer = buffer_of(&legs.at[l], side);
        if (peer >= 0)
            starts[peer + 1] += interval_length(legs.at[l].run);
    }
    for (int peer = 0; peer < hpfc_ranks(); peer++)
        starts[peer + 1] += starts[peer];
    buffers->memory = hpfc_rt_memory_take(starts[hpfc_ranks()], false);
}

static void pack_or_unpack(const Move *move, const Buffers *buffers, int side)
{
    static VECTOR(int64_t) next;
    VECTOR_RESIZE(next, hpfc_ranks());
    memcpy(next.at, buffers->starts.at, (size_t)next.count * sizeof *next.at);
    for (int64_t l = 0; l < legs.count; l++) {
        int peer = buffer_of(&legs.at[l], side);
        if (peer < 0)
            continue;
        copy_run(move, legs.at[l].run, buffers->memory.data + next.at[peer], side);
        next.at[peer] += interval_length(legs.at[l].run);
    }
}

static void exchange(const Buffers *buffers, bool goes_to_all)
{
    static Requests requests;
    requests.count = 0;
    for (int distance = 1; distance < hpfc_ranks(); distance++) {
        int peer = (hpfc_rank() + distance) % hpfc_ranks();
        const int64_t *in = &buffers[TO].starts.at[peer];
        const int64_t *out = &buffers[FROM].starts.at[goes_to_all ? hpfc_rank() : peer];
        if (in[1] > in[0])
            *VECTOR_ADD(requests) =
                hpfc_rt_receive(buffers[TO].memory.data + in[0], in[1] - in[0], peer, TAG_REMAP);
        if (out[1] > out[0])
            *VECTOR_ADD(requests) =
                hpfc_rt_send(buffers[FROM].memory.data + out[0], out[1] - out[0], peer, TAG_REMAP);
    }
    if (requests.count > 0)
        hpfc_rt_wait(requests.at, (int)requests.count);
}

static void run_batch(const Move *move)
{
    static Buffers buffers[2];
    for (int side = FROM; side <= TO; side++)
        lay_out(&buffers[side], side);
    pack_or_unpack(move, &buffers[FROM], FROM);
    exchange(buffers, !move->slices[TO]->array);
    pack_or_unpack(move, &buffers[TO], TO);
    for (int side = FROM; side <= TO; side++)
        hpfc_rt_memory_give(&buffers[side].memory);
    legs.count = 0;
}

static void open_side(Move *move, int side, Interval span)
{
    hpfc_array *array = move->slices[side]->array;
    Box hull;
    store_undeal(array ? array->store : NULL);
    if (!array || !hpfc_rt_slice_hull(move->slices[side], span, &hull))
        return;
    store_reserve(array->store, &hull);
    if (side == TO)
        store_note_write(array->store, &hull);
    array_address(array, side, &move->addressings[side]);
    move->data[side] = store_data(array->store);
}

void hpfc_rt_slice_move(Slice *to, Slice *from, const Runs *runs)
{
    Move move = {.slices = {from, to}};
    for (int side = FROM; side <= TO; side++)
        open_side(&move, side, (Interval){runs->at[0].lower, VECTOR_LAST(*runs)->upper});
    int64_t batch = (int64_t)BATCH_BYTES_PER_RANK * (to->array ? hpfc_ranks() : 1), room = batch;
    for (int64_t r = 0; r < runs->count; r++) {
        for (Interval rest = runs->at[r]; !interval_is_empty(rest);) {
            Leg leg = {.run = {rest.lower, lesser(rest.upper, rest.lower + room - 1)}};
            for (int side = FROM; side <= TO; side++)
                leg.owners[side] = owner_of(move.slices[side], &leg.run);
            if (is_mine(leg.owners[FROM]) && is_mine(leg.owners[TO]))
                copy_run(&move, leg.run, NULL, FROM);
            if (buffer_of(&leg, FROM) >= 0 || buffer_of(&leg, TO) >= 0)
                *VECTOR_ADD(legs) = leg;
            rest.lower = leg.run.upper + 1;
            room -= interval_length(leg.run);
            if (room == 0) {
                run_batch(&move);
                room = batch;
            }
        }
    }
    run_batch(&move);
}
