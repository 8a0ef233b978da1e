/* A block is a shared mapping of its file, cut into frames that are closed to all access. Touching
 * a closed frame raises a signal, whose handler opens it and closes the one that has been open the
 * longest. Meanwhile the system reads ahead, and writes closed frames out in the background.
 *
 * Only code that touches elements can raise the signal, so it never interrupts this file. */
#include "disk/pager.h"

#include "arrays/box.h"
#include "arrays/vector.h"
#include "disk/budget.h"
#include "disk/scratch.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,  /* smaller frames make the system map page by page, which is far slower */
    FRAMES_PER_BLOCK = 4, /* for the planes that a stencil reads */
    SPARE_FRAMES = 4,
    MOST_FRAMES = 4096, /* the system limits the mappings of a process */
};

typedef struct {
    char *start, *end;
    int file;
} Block;

static struct {
    int64_t frame_bytes;
    VECTOR(Block) blocks;
    VECTOR(Hold) holds;
    VECTOR(char *) open; /* a ring of frames, and of nulls where there is room */
    int64_t oldest;
    struct sigaction former[2]; /* for SIGSEGV and SIGBUS */
} pager;

static Block *block_at(const char *address)
{
    for (Block *block = pager.blocks.at; block < pager.blocks.at + pager.blocks.count; block++)
        if ((uintptr_t)address - (uintptr_t)block->start < (uintptr_t)(block->end - block->start))
            return block;
    return NULL;
}

static char *frame_at(const Block *block, const char *address)
{
    return block->start + (address - block->start) / pager.frame_bytes * pager.frame_bytes;
}

static size_t frame_length(const char *frame)
{
    return (size_t)lesser(pager.frame_bytes, block_at(frame)->end - frame);
}

static void protect(char *frame, int access)
{
    if (mprotect(frame, frame_length(frame), access) != 0)
        hpfc_rt_fail("cannot page an out-of-core array: %s", strerror(errno));
}

static bool is_held(const char *frame)
{
    for (int64_t h = 0; h < pager.holds.count; h++)
        if (pager.holds.at[h].start < frame + pager.frame_bytes && frame < pager.holds.at[h].end)
            return true;
    return false;
}

static bool is_open(const char *frame)
{
    for (int64_t f = 0; f < pager.open.count; f++)
        if (pager.open.at[f] == frame)
            return true;
    return false;
}

static void close_frame(char **place)
{
    if (!*place)
        return;
    madvise(*place, frame_length(*place), MADV_DONTNEED);
    if (!is_held(*place))
        protect(*place, PROT_NONE);
    *place = NULL;
}

static void open_frame(char *frame)
{
    if (is_open(frame))
        return;
    close_frame(&pager.open.at[pager.oldest]);
    pager.open.at[pager.oldest] = frame;
    pager.oldest = (pager.oldest + 1) % pager.open.count;
    protect(frame, PROT_READ | PROT_WRITE);
}

static void on_fault(int signal, siginfo_t *fault, void *unused)
{
    (void)unused;
    Block *block = fault->si_code > 0 ? block_at(fault->si_addr) : NULL;
    if (block && signal == SIGBUS)
        hpfc_rt_fail("the disk of the scratch directory %s is full, or has failed",
                     hpfc_rt_scratch_directory());
    int kept_errno = errno;
    if (block) {
        open_frame(frame_at(block, fault->si_addr));
    } else { /* a real fault strikes again by itself */
        sigaction(signal, &pager.former[signal == SIGBUS], NULL);
        if (fault->si_code <= 0)
            raise(signal);
    }
    errno = kept_errno;
}

static void catch_faults(void)
{
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigaction(SIGSEGV, &action, &pager.former[0]);
    sigaction(SIGBUS, &action, &pager.former[1]);
}

/* Frames are huge pages if the budget has enough of those for a loop that touches every block. */
static void cut_frames(void)
{
    int64_t bytes = sysconf(_SC_PAGESIZE), room = budget_for_frames();
    int64_t fewest = SPARE_FRAMES + FRAMES_PER_BLOCK * pager.blocks.count;
    while (room / bytes > MOST_FRAMES || (bytes < HUGE_PAGE && room / (2 * bytes) >= fewest))
        bytes *= 2;
    int64_t count = greater(room / bytes, fewest);
    if (bytes == pager.frame_bytes && count == pager.open.count)
        return;
    for (int64_t f = 0; f < pager.open.count; f++)
        close_frame(&pager.open.at[f]);
    pager.frame_bytes = bytes;
    pager.oldest = 0;
    VECTOR_RESIZE(pager.open, count);
}

char *hpfc_rt_pager_map(int64_t bytes)
{
    if (pager.frame_bytes == 0)
        catch_faults();
    int64_t unit = bytes > HUGE_PAGE ? HUGE_PAGE : sysconf(_SC_PAGESIZE);
    int64_t length = ceiling_divide(bytes, unit) * unit;
    int file = hpfc_rt_scratch_open(length);
    char *start = mmap(NULL, (size_t)length, PROT_NONE, MAP_SHARED, file, 0);
    if (start == MAP_FAILED)
        hpfc_rt_fail("cannot map a scratch file of %" PRId64 " bytes in %s: %s", length,
                     hpfc_rt_scratch_directory(), strerror(errno));
    *VECTOR_ADD(pager.blocks) = (Block){start, start + length, file};
    cut_frames();
    if (pager.frame_bytes >= HUGE_PAGE)
        madvise(start, (size_t)length, MADV_HUGEPAGE);
    return start;
}

void hpfc_rt_pager_unmap(const char *block)
{
    Block *ending = block_at(block);
    for (int64_t f = 0; f < pager.open.count; f++)
        if (block_at(pager.open.at[f]) == ending)
            pager.open.at[f] = NULL;
    munmap(ending->start, (size_t)(ending->end - ending->start));
    close(ending->file);
    *ending = pager.blocks.at[--pager.blocks.count];
}

bool hpfc_rt_pager_copy(char *to, const char *from, int64_t bytes)
{
    const Block *target = block_at(to), *source = block_at(from);
    if (!target == !source)
        return false;
    ssize_t done = target ? pwrite(target->file, from, (size_t)bytes, to - target->start)
                          : pread(source->file, to, (size_t)bytes, from - source->start);
    return done == bytes;
}

#define FOR_HELD_FRAMES(frame, block, hold)                                                        \
    for (char *frame = frame_at(block, (hold)->start); frame < (hold)->end;                        \
         frame += pager.frame_bytes)

Hold *hpfc_rt_pager_hold(const void *data, int64_t bytes)
{
    const Block *block = bytes > 0 ? block_at(data) : NULL;
    if (!block)
        return NULL;
    Hold *hold = VECTOR_ADD(pager.holds);
    *hold = (Hold){data, (const char *)data + bytes, MPI_REQUEST_NULL, false};
    FOR_HELD_FRAMES (frame, block, hold)
        protect(frame, PROT_READ | PROT_WRITE);
    return hold;
}

void hpfc_rt_pager_choose_holds(const MPI_Request *requests, int count)
{
    for (int64_t h = 0; h < pager.holds.count; h++)
        for (int r = 0; r < count; r++)
            pager.holds.at[h].is_ending |= pager.holds.at[h].request == requests[r];
}

/* The frames join the ring, and so are closed in their turn. */
void hpfc_rt_pager_end_holds(void)
{
    for (int64_t h = pager.holds.count - 1; h >= 0; h--) {
        Hold hold = pager.holds.at[h];
        if (!hold.is_ending)
            continue;
        pager.holds.at[h] = pager.holds.at[--pager.holds.count];
        const Block *block = block_at(hold.start);
        if (block)
            FOR_HELD_FRAMES (frame, block, &hold)
                open_frame(frame);
    }
}
