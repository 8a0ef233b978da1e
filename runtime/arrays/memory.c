/* Small blocks come from the heap. Big ones are mapped, on huge pages, and stay untouched until
 * they are used. A few blocks that were given back are kept as spares; big spares are kept only for
 * sizes that recur, and go before anything new is mapped, so they never raise the peak.
 * Only a job of many ranks keeps a reserve beyond that: there, faults take as long as the work. */
#include "arrays/memory.h"

#include "arrays/leftovers.h"
#include "disk/budget.h"
#include "disk/pager.h"
#include "hpfc/job.h"
#include "process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    BIG = 1 << 18,
    PAGE = 1 << 12,
    HUGE_PAGE = 1 << 21,
    LEAST_POPULATED = 8 * PAGE,
    SPARES = 16,
    MANY_RANKS = 32,
    RESERVE = 32 << 20,
    /* Big blocks start at different offsets, or equal arrays would compete for cache sets. */
    STAGGERS = 16,
    STAGGER = 4096 + 5 * CACHE_LINE,
};

static struct {
    Memory spares[SPARES];
    int spare_count;
    int64_t unmapped[SPARES]; /* the capacities of the last big blocks that went */
    unsigned unmapped_count, mapped_count;
} pool;

static int64_t capacity_for(int64_t bytes)
{
    if (bytes >= BIG)
        return (bytes + BIG - 1) & -(int64_t)BIG;
    int64_t capacity = CACHE_LINE;
    while (capacity < bytes)
        capacity *= 2;
    return capacity;
}

static size_t mapped_bytes(int64_t capacity)
{
    return (size_t)capacity + HUGE_PAGE + STAGGERS * STAGGER;
}

static bool is_mapped(int64_t capacity)
{
    return capacity >= BIG;
}

static void release(const Memory *memory)
{
    if (!is_mapped(memory->capacity)) {
        free(memory->block);
        return;
    }
    munmap(memory->block, mapped_bytes(memory->capacity));
    pool.unmapped[pool.unmapped_count++ % SPARES] = memory->capacity;
}

static Memory remove_spare(int index)
{
    Memory spare = pool.spares[index];
    spare.is_new = false;
    pool.spare_count--;
    for (int s = index; s < pool.spare_count; s++)
        pool.spares[s] = pool.spares[s + 1];
    return spare;
}

/* The bytes that the reserve can still take; negative if the spares exceed it. */
static int64_t reserve_left(void)
{
    int64_t left = hpfc_ranks() > MANY_RANKS && hpfc_rt_budget == 0 ? RESERVE : 0;
    for (int s = 0; s < pool.spare_count; s++)
        left -= pool.spares[s].capacity;
    return left;
}

/* Releases big spares, oldest first, that make up for `bytes` of new memory. */
static void make_way(int64_t bytes)
{
    for (int s = 0; s < pool.spare_count && bytes > 0 && reserve_left() < 0;) {
        if (!is_mapped(pool.spares[s].capacity)) {
            s++;
            continue;
        }
        Memory spare = remove_spare(s);
        bytes -= spare.capacity;
        release(&spare);
    }
}

static Memory map_block(int64_t capacity, bool is_sparse)
{
    hpfc_rt_leftovers_free();
    make_way(capacity);
    char *block = mmap(NULL, mapped_bytes(capacity), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return (Memory){0};
    char *aligned = block + (-(uintptr_t)block & (HUGE_PAGE - 1));
    madvise(aligned, (size_t)(capacity & -(int64_t)HUGE_PAGE),
            is_sparse ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
    return (Memory){aligned + pool.mapped_count++ % STAGGERS * STAGGER,
                    block,
                    capacity,
                    0,
                    is_sparse,
                    false,
                    true};
}

bool hpfc_rt_memory_would_grant(int64_t bytes)
{
    Memory trial = map_block(capacity_for(bytes), true);
    return trial.data && munmap(trial.block, mapped_bytes(trial.capacity)) == 0;
}

static Memory heap_block(int64_t capacity)
{
    char *block = aligned_alloc(CACHE_LINE, (size_t)capacity);
    return (Memory){block, block, capacity, 0, false, false, true};
}

static Memory hand_out(Memory memory, int64_t bytes)
{
    if (!memory.data)
        hpfc_rt_fail("out of memory for an array or buffer of %" PRId64 " bytes", bytes);
    memory.bytes = bytes;
    hpfc_rt_profile_memory(bytes);
    return memory;
}

Memory hpfc_rt_memory_take_on_disk(int64_t bytes)
{
    hpfc_rt_leftovers_free();
    int64_t stagger = pool.mapped_count++ % STAGGERS * STAGGER;
    char *block = hpfc_rt_pager_map(stagger + bytes);
    return (Memory){.data = block + stagger, .block = block, .bytes = bytes, .is_on_disk = true};
}

HOT Memory hpfc_rt_memory_take(int64_t bytes, bool zeroed)
{
    return bytes >= BIG && budget_spills_buffer(bytes) ? hpfc_rt_memory_take_on_disk(bytes)
                                                       : hpfc_rt_memory_take_in_core(bytes, zeroed);
}

HOT Memory hpfc_rt_memory_take_in_core(int64_t bytes, bool zeroed)
{
    int64_t capacity = capacity_for(bytes);
    int spare = pool.spare_count - 1;
    while (spare >= 0 && pool.spares[spare].capacity != capacity)
        spare--;
    bool fresh_pages = spare < 0 && is_mapped(capacity);
    Memory memory;
    if (spare >= 0)
        memory = remove_spare(spare);
    else
        memory = fresh_pages ? map_block(capacity, false) : heap_block(capacity);
    memory = hand_out(memory, bytes);
    if (zeroed && !fresh_pages) {
        hpfc_rt_memory_populate(&memory);
        memset(memory.data, 0, (size_t)bytes);
    }
    return memory;
}

/* A smaller block is quicker to clear than to map again. */
Memory hpfc_rt_memory_take_sparse(int64_t bytes)
{
    return bytes < HUGE_PAGE ? hpfc_rt_memory_take_in_core(bytes, true)
                             : hand_out(map_block(capacity_for(bytes), true), bytes);
}

void hpfc_rt_memory_will_fill(const Memory *memory, int64_t first, int64_t bytes)
{
    char *start = memory->data + first, *end = start + bytes;
    start += -(uintptr_t)start & (HUGE_PAGE - 1);
    end -= (uintptr_t)end & (HUGE_PAGE - 1);
    if (end > start)
        madvise(start, (size_t)(end - start), MADV_HUGEPAGE);
}

void hpfc_rt_memory_populate(Memory *memory)
{
    if (!memory->is_new)
        return;
    memory->is_new = false;
#ifdef MADV_POPULATE_WRITE
    char *start = memory->data + (memory->capacity & -(int64_t)HUGE_PAGE);
    char *end = memory->data + memory->bytes;
    start -= (uintptr_t)start & (PAGE - 1);
    if (end - start >= LEAST_POPULATED)
        madvise(start, (size_t)(end - start), MADV_POPULATE_WRITE);
#endif
}

static bool is_worth_keeping(int64_t capacity)
{
    if (!is_mapped(capacity) || capacity <= reserve_left())
        return true;
    for (int u = 0; u < SPARES; u++)
        if (pool.unmapped[u] == capacity)
            return true;
    return false;
}

HOT void hpfc_rt_memory_give(Memory *memory)
{
    if (!memory->data)
        return;
    if (memory->is_on_disk) {
        hpfc_rt_pager_unmap(memory->block);
        memory->data = NULL;
        return;
    }
    hpfc_rt_profile_memory(-memory->bytes);
    if (!memory->is_sparse && is_worth_keeping(memory->capacity)) {
        if (pool.spare_count == SPARES) {
            Memory oldest = remove_spare(0);
            release(&oldest);
        }
        pool.spares[pool.spare_count++] = *memory;
    } else {
        release(memory);
    }
    memory->data = NULL;
}

void hpfc_rt_memory_discard(const Memory *memory, int64_t bytes)
{
    if (!is_mapped(memory->capacity))
        return;
    char *end = memory->data + bytes;
    end -= (uintptr_t)end & (HUGE_PAGE - 1);
    if (end > memory->data)
        madvise(memory->block, (size_t)(end - (char *)memory->block), MADV_DONTNEED);
}
