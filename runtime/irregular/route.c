/* Packs, sends and unpacks the elements of a route: one message for each peer that has any. */
#include "irregular/route.h"

#include "arithmetic.h"
#include "arrays/exchange.h"
#include "hpfc/job.h"

#include <stdlib.h>
#include <string.h>

End hpfc_rt_end_of(const Rows *rows, int column, int64_t element_bytes)
{
    End end = {.count = rows->count,
               .numbers = hpfc_rt_memory_take(2 * rows->count * (int64_t)sizeof(int64_t), false),
               .values = hpfc_rt_memory_take(rows->count * element_bytes, false)};
    for (int64_t r = 0; r < rows->count; r++)
        end_elements(&end)[r] = rows_at(rows, r)[column];
    for (int64_t first = 0, next = 0; first < rows->count; first = next) {
        next = hpfc_rt_rows_group_end(rows, first);
        *VECTOR_ADD(end.batches) =
            (Batch){(int)rows_at(rows, first)[ASKED_PEER], first, next - first};
    }
    return end;
}

static void pack(char *values, const char *base, const int64_t *offsets, int64_t count,
                 int64_t bytes)
{
    for (int64_t e = 0; e < count; e++)
        element_copy(values + e * bytes, base + offsets[e], bytes);
}

static void unpack(const char *values, char *base, const int64_t *offsets, int64_t count,
                   int64_t bytes)
{
    for (int64_t e = 0; e < count; e++)
        if (offsets[e] != DROPPED)
            element_copy(base + offsets[e], values + e * bytes, bytes);
}

void hpfc_rt_route_carry(End *from, const char *base, End *to, int64_t element_bytes)
{
    static Requests requests;
    char *own_arrivals = NULL;
    requests.count = 0;
    for (int64_t b = 0; b < to->batches.count; b++) {
        Batch batch = to->batches.at[b];
        char *values = to->values.data + batch.first * element_bytes;
        if (batch.peer == hpfc_rank())
            own_arrivals = values;
        else
            *VECTOR_ADD(requests) =
                hpfc_rt_receive(values, batch.count * element_bytes, batch.peer, TAG_LIST);
    }
    for (int64_t b = 0; b < from->batches.count; b++) {
        Batch batch = from->batches.at[b];
        bool stays = batch.peer == hpfc_rank() && own_arrivals;
        char *values = stays ? own_arrivals : from->values.data + batch.first * element_bytes;
        pack(values, base, end_offsets(from) + batch.first, batch.count, element_bytes);
        if (!stays)
            *VECTOR_ADD(requests) =
                hpfc_rt_send(values, batch.count * element_bytes, batch.peer, TAG_LIST);
    }
    hpfc_rt_wait(requests.at, (int)requests.count);
}

void hpfc_rt_end_store(const End *end, char *base, int64_t element_bytes)
{
    unpack(end->values.data, base, end_offsets(end), end->count, element_bytes);
}

void hpfc_rt_end_combine(const End *end, char *base, int64_t bytes, int type, int operation)
{
    enum { CHUNK_BYTES = 4096 };
    _Alignas(CACHE_LINE) char chunk[CHUNK_BYTES];
    int64_t length = bytes / hpfc_rt_type_bytes(type), most = CHUNK_BYTES / bytes;
    for (int64_t b = 0; b < end->batches.count; b++) {
        Batch batch = end->batches.at[b]; /* which names no element twice */
        for (int64_t done = 0; done < batch.count; done += most) {
            int64_t first = batch.first + done, count = lesser(most, batch.count - done);
            pack(chunk, base, end_offsets(end) + first, count, bytes);
            hpfc_rt_combine(chunk, end->values.data + first * bytes, count * length, type,
                            operation);
            unpack(chunk, base, end_offsets(end) + first, count, bytes);
        }
    }
}

static void end_free(End *end)
{
    hpfc_rt_memory_give(&end->numbers);
    hpfc_rt_memory_give(&end->values);
    free(end->batches.at);
    *end = (End){0};
}

void hpfc_rt_route_free(Route *route)
{
    end_free(&route->user);
    end_free(&route->owner);
}
