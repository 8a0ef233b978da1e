/* Memory for arrays and buffers: aligned to cache lines, and cheap to take again and again. */
#ifndef HPFC_RUNTIME_MEMORY_H
#define HPFC_RUNTIME_MEMORY_H

#include <stdbool.h>
#include <stdint.h>

enum { CACHE_LINE = 64 };

typedef struct {
    char *data; /* null if nothing is held */
    void *block;
    int64_t capacity, bytes;
    bool is_sparse, is_on_disk;
    bool is_new; /* its pages may not be mapped yet */
} Memory;

static inline int64_t whole_lines(int64_t bytes)
{
    return (bytes + CACHE_LINE - 1) & -(int64_t)CACHE_LINE;
}

/* On disk if it is too much for the budget of a program that has one. */
Memory hpfc_rt_memory_take(int64_t bytes, bool zeroed);
Memory hpfc_rt_memory_take_in_core(int64_t bytes, bool zeroed);

/* Whether the system would grant a big block now. */
bool hpfc_rt_memory_would_grant(int64_t bytes);

/* Zeroed memory in a scratch file: see disk/pager.h. */
Memory hpfc_rt_memory_take_on_disk(int64_t bytes);

/* Zeroed memory that is to stay mostly untouched, and so is not on huge pages. */
Memory hpfc_rt_memory_take_sparse(int64_t bytes);

/* Asks for huge pages for a range of sparse memory after all. */
void hpfc_rt_memory_will_fill(const Memory *memory, int64_t first, int64_t bytes);

/* For memory that is about to be filled. One call maps its small pages in half the time of their
 * faults. */
void hpfc_rt_memory_populate(Memory *memory);

/* Gives back what is held, if anything. */
void hpfc_rt_memory_give(Memory *memory);

/* The first `bytes` will not be read again, so their pages may go at once. */
void hpfc_rt_memory_discard(const Memory *memory, int64_t bytes);

#endif
