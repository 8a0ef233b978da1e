/* Gives each simulated node a cache of its own.
 *
 * SimGrid runs all ranks on one core, so whenever a rank's time is measured, the others have just
 * pushed its data and its code out of the cache. A real node would still hold them. This library is
 * preloaded into the simulator, and reads a rank's memory before its clock starts again. Programs
 * are linked with --wrap for the functions below, which tells it whose memory is whose. */
#include <dlfcn.h>
#include <simgrid/actor.h>
#include <smpi/smpi.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { CACHE_BYTES = 4 << 20, LINE = 64, PAGE = 4096, MOST_RANKS = 1 << 16 };

typedef struct {
    char *start;
    size_t bytes;
} Block;

typedef struct {
    Block *blocks;
    int count;
} Node;

static Node nodes[MOST_RANKS];

static Node *this_node(void)
{
    return &nodes[sg_actor_self_get_pid() % MOST_RANKS];
}

static void *remember(void *start, size_t bytes)
{
    Node *node = this_node();
    node->blocks = realloc(node->blocks, (node->count + 1) * sizeof(Block));
    node->blocks[node->count++] = (Block){start, start && start != MAP_FAILED ? bytes : 0};
    return start;
}

static void *forget(void *start)
{
    Node *node = this_node();
    for (int b = node->count - 1; b >= 0; b--) {
        if (node->blocks[b].start == start) {
            node->blocks[b] = node->blocks[--node->count];
            break;
        }
    }
    return start;
}

void *__wrap_malloc(size_t bytes)
{
    return remember(malloc(bytes), bytes);
}

void *__wrap_aligned_alloc(size_t alignment, size_t bytes)
{
    return remember(aligned_alloc(alignment, bytes), bytes);
}

void *__wrap_realloc(void *start, size_t bytes)
{
    return remember(realloc(forget(start), bytes), bytes);
}

void __wrap_free(void *start)
{
    free(forget(start));
}

void *__wrap_mmap(void *hint, size_t bytes, int protection, int flags, int file, off_t offset)
{
    return remember(mmap(hint, bytes, protection, flags, file, offset), bytes);
}

int __wrap_munmap(void *start, size_t bytes)
{
    return munmap(forget(start), bytes);
}

/* Each rank has its own copy of the program, which calls this as it is loaded. */
void caches_hold_program(char *start, const char *end)
{
    remember(start, end - start);
}

static void touch(const volatile char *start, size_t bytes)
{
    for (size_t offset = 0; offset < bytes; offset += LINE)
        (void)start[offset];
}

/* Leaves out pages that were never used, and blocks that would not fit. Returns the bytes read. */
static size_t warm(Block block, size_t room)
{
    static unsigned char is_used[4 * CACHE_BYTES / PAGE];
    if (block.bytes < 4 * PAGE) {
        touch(block.start, block.bytes);
        return 0;
    }
    char *first = block.start - (uintptr_t)block.start % PAGE;
    size_t pages = (block.start + block.bytes - first + PAGE - 1) / PAGE, used = 0;
    if (pages > sizeof is_used || mincore(first, pages * PAGE, is_used) != 0)
        return 0;
    for (size_t page = 0; page < pages; page++)
        used += (size_t)(is_used[page] & 1) * PAGE;
    for (size_t page = 0; page < pages && used <= room; page++)
        if (is_used[page] & 1)
            touch(first + page * PAGE, PAGE);
    return used <= room ? used : 0;
}

/* SimGrid calls this whenever it returns to the program. */
void smpi_bench_begin(void)
{
    static void (*start_clock)(void);
    static const Node *latest;
    if (!start_clock)
        *(void **)&start_clock = dlsym(RTLD_NEXT, "smpi_bench_begin");
    const Node *node = this_node();
    size_t room = CACHE_BYTES;
    for (int b = node->count - 1; b >= 0 && node != latest; b--)
        room -= warm(node->blocks[b], room);
    latest = node;
    start_clock();
}
