/* Tells the other ranks what a statement did on rank 0.
 *
 * Rank 0 packs the values into a parcel of bounded size, and sends it when it is full or the
 * statement's values end. The others take values from the parcel, and wait for the next when it is
 * empty. A parcel's start has a fixed size, so that a few small values cost one broadcast. */
#include "apart.h"
#include "arrays/box.h"
#include "hpfc/job.h"
#include "hpfc/once.h"
#include "job.h"
#include "process.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { START_BYTES = 248, PARCEL_BYTES = 1 << 18, IO_FAILURE_STATUS = 2 };

static struct {
    int64_t length;
    char bytes[PARCEL_BYTES];
    int64_t taken; /* on the other ranks */
} parcel;

static void broadcast_parcel(void)
{
    hpfc_broadcast_from(0, &parcel, sizeof parcel.length + START_BYTES);
    hpfc_broadcast_from(0, parcel.bytes + START_BYTES, parcel.length - START_BYTES);
    if (hpfc_rank() == 0)
        parcel.length = 0;
    parcel.taken = 0;
}

/* Each of these two moves as many of the bytes as the parcel allows, and returns their number. */
static int64_t pack(const char *variable, int64_t bytes)
{
    if (parcel.length == PARCEL_BYTES)
        broadcast_parcel();
    bytes = lesser(bytes, PARCEL_BYTES - parcel.length);
    memcpy(parcel.bytes + parcel.length, variable, bytes);
    parcel.length += bytes;
    return bytes;
}

static int64_t unpack(char *variable, int64_t bytes)
{
    if (parcel.taken == parcel.length)
        broadcast_parcel();
    bytes = lesser(bytes, parcel.length - parcel.taken);
    if (memcmp(variable, parcel.bytes + parcel.taken, bytes) != 0)
        memcpy(variable, parcel.bytes + parcel.taken, bytes);
    parcel.taken += bytes;
    return bytes;
}

void hpfc_share(void *variable, int64_t bytes)
{
    if (hpfc_ranks() == 1 || hpfc_rt_is_apart() || hpfc_rt_is_alone())
        return;
    for (int64_t done = 0; done < bytes;) {
        char *rest = (char *)variable + done;
        done += hpfc_rank() == 0 ? pack(rest, bytes - done) : unpack(rest, bytes - done);
    }
}

void hpfc_share_end(void)
{
    if (hpfc_rank() == 0 && parcel.length > 0)
        broadcast_parcel();
}

int64_t hpfc_reach(int64_t subscript, int64_t *highest, int64_t status)
{
    if (status == 0 && subscript > *highest)
        *highest = subscript;
    return subscript;
}

void hpfc_discard(const void *value)
{
    (void)value;
}

void hpfc_runtime_error(const char *place, const char *message, int64_t length)
{
    hpfc_finish();
    while (length > 0 && message[length - 1] == ' ')
        length--;
    fprintf(stderr, "At %s\nFortran runtime error: %.*s\n", place, (int)length, message);
    exit(IO_FAILURE_STATUS);
}

static struct {
    int depth;
    int output, nowhere; /* descriptors, or 0 before the first use */
} muting;

void hpfc_mute(void)
{
    if (hpfc_rank() == 0 || muting.depth++ > 0)
        return;
    if (!muting.nowhere) {
        muting.output = dup(STDOUT_FILENO);
        muting.nowhere = open("/dev/null", O_WRONLY);
    }
    fflush(stdout);
    dup2(muting.nowhere, STDOUT_FILENO);
}

void hpfc_unmute(void)
{
    if (hpfc_rank() == 0 || --muting.depth > 0)
        return;
    fflush(stdout);
    dup2(muting.output, STDOUT_FILENO);
}
