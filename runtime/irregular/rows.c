/* A radix sort, and the one exchange in which ranks do not know beforehand who sends to them. */
#include "irregular/rows.h"

#include "arrays/box.h"
#include "hpfc/job.h"
#include "hpfc/tasks.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

static Rows rows_new(int width, int64_t count)
{
    Rows rows = {.width = width, .count = count};
    rows.words.count = rows.words.capacity = count * width;
    rows.words.at = hpfc_rt_resize(NULL, (size_t)(count * width + 1) * sizeof(int64_t));
    return rows;
}

static uint64_t digit_of(int64_t word, int64_t least, int shift)
{
    return ((uint64_t)word - (uint64_t)least) >> shift & (DIGITS - 1);
}

static void sort_by_digit(const Rows *from, Rows *to, int64_t least, int shift)
{
    int64_t starts[DIGITS + 1] = {0};
    for (int64_t r = 0; r < from->count; r++)
        starts[digit_of(*rows_at(from, r), least, shift) + 1]++;
    for (int digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (int64_t r = 0; r < from->count; r++) {
        const int64_t *row = rows_at(from, r);
        int64_t *place = rows_at(to, starts[digit_of(*row, least, shift)]++);
        for (int w = 0; w < from->width; w++)
            place[w] = row[w];
    }
}

void hpfc_rt_rows_sort(Rows *rows)
{
    int64_t least = INT64_MAX, greatest = INT64_MIN;
    bool is_sorted = true;
    for (int64_t r = 0; r < rows->count; r++) {
        int64_t word = *rows_at(rows, r);
        is_sorted &= word >= greatest;
        least = lesser(least, word);
        greatest = greater(greatest, word);
    }
    if (is_sorted)
        return;
    Rows spare = rows_new(rows->width, rows->count);
    uint64_t span = (uint64_t)greatest - (uint64_t)least;
    for (int shift = 0; span > 0; shift += DIGIT_BITS, span >>= DIGIT_BITS) {
        Rows unsorted = *rows;
        sort_by_digit(&unsorted, &spare, least, shift);
        *rows = spare;
        spare = unsorted;
    }
    hpfc_rt_rows_free(&spare);
}

int64_t hpfc_rt_rows_group_end(const Rows *rows, int64_t first)
{
    int64_t end = first + 1;
    while (end < rows->count && *rows_at(rows, end) == *rows_at(rows, first))
        end++;
    return end;
}

/* The members of a task have no communicator of their own. */
static void swap_counts_in_task(const int64_t *going, int64_t *coming)
{
    for (int distance = 0, ranks = hpfc_ranks(); distance < ranks; distance++) {
        int to = (hpfc_rank() + distance) % ranks, from = (hpfc_rank() - distance + ranks) % ranks;
        MPI_Request requests[] = {
            hpfc_rt_receive(&coming[from], sizeof *coming, from, TAG_COLLECTIVE),
            hpfc_rt_send(&going[to], sizeof *going, to, TAG_COLLECTIVE)};
        hpfc_rt_wait(requests, 2);
    }
}

/* For each rank the number of rows that go to it, and then the number that come from it. */
static int64_t *count_mail(const Rows *rows)
{
    int ranks = hpfc_ranks();
    int64_t *counts = hpfc_rt_zeroed(2 * (size_t)ranks * sizeof *counts);
    for (int64_t r = 0; r < rows->count; r++)
        counts[*rows_at(rows, r)]++;
    if (ranks < hpfc_processors()) {
        swap_counts_in_task(counts, counts + ranks);
        return counts;
    }
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Ialltoall(counts, 1, MPI_INT64_T, counts + ranks, 1, MPI_INT64_T, hpfc_rt_world(),
                  &request);
    hpfc_rt_wait(&request, 1);
    return counts;
}

Rows hpfc_rt_rows_mail(Rows *rows)
{
    int ranks = hpfc_ranks(), request_count = 0;
    hpfc_rt_rows_sort(rows);
    int64_t *going = count_mail(rows), *coming = going + ranks, total = 0;
    for (int peer = 0; peer < ranks; peer++)
        total += coming[peer];
    Rows arrived = rows_new(rows->width, total);
    int64_t bytes = rows->width * (int64_t)sizeof(int64_t), sent = 0, received = 0;
    MPI_Request *requests = hpfc_rt_resize(NULL, 2 * (size_t)ranks * sizeof(MPI_Request));
    for (int peer = 0; peer < ranks; sent += going[peer], received += coming[peer], peer++) {
        int64_t *place = rows_at(&arrived, received);
        if (going[peer] > 0 && peer == hpfc_rank())
            memcpy(place, rows_at(rows, sent), (size_t)(going[peer] * bytes));
        else if (going[peer] > 0)
            requests[request_count++] =
                hpfc_rt_send(rows_at(rows, sent), going[peer] * bytes, peer, TAG_LIST);
        if (coming[peer] > 0 && peer != hpfc_rank())
            requests[request_count++] =
                hpfc_rt_receive(place, coming[peer] * bytes, peer, TAG_LIST);
    }
    hpfc_rt_wait(requests, request_count);
    received = 0;
    for (int peer = 0; peer < ranks; peer++)
        for (int64_t r = 0; r < coming[peer]; r++)
            *rows_at(&arrived, received++) = peer;
    free(requests);
    free(going);
    return arrived;
}

void hpfc_rt_rows_free(Rows *rows)
{
    free(rows->words.at);
    *rows = (Rows){.width = rows->width};
}
