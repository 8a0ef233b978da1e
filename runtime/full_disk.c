/* When a disk is full, gfortran's library drops the output and mostly tells nobody, not even
 * through IOSTAT=. A job would compute for days and end with status 0. flang's library does tell,
 * but hangs if that happens as it closes the files at the end. So the program has its own `write`,
 * which the libraries' calls are bound to, and which ends the job. */
#include "full_disk.h"

#include "hpfc/once.h"
#include "process.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

static struct {
    bool is_watched;
    bool is_handled; /* the statement in progress has IOSTAT= or ERR= */
    bool is_closing;
    int error; /* of the first write that was lost, or 0 */
    int descriptor;
    char path[PATH_MAX];
    int known; /* the descriptor whose failure the program has been told of */
} disk = {.known = -1};

static _Noreturn void report_loss(void)
{
    disk.is_watched = false;
    hpfc_rt_fail("cannot write %s: %s", disk.path, strerror(disk.error));
}

static void note_loss(int descriptor, int error)
{
    if (disk.error || (disk.is_handled && descriptor == disk.known))
        return;
    char link[sizeof "/proc/self/fd/2147483647"];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t length = readlink(link, disk.path, sizeof disk.path - 1);
    if (length > 0 && descriptor != STDOUT_FILENO)
        disk.path[length] = '\0';
    else
        snprintf(disk.path, sizeof disk.path,
                 descriptor == STDOUT_FILENO ? "standard output" : "a file");
    disk.error = error;
    disk.descriptor = descriptor;
    if (disk.is_closing)
        atexit(report_loss); /* once the library has closed the other files */
    else if (!disk.is_handled)
        report_loss();
}

#ifdef HPFC_FLANG
static bool needs_help(const void *address)
{
    (void)address;
    return disk.is_closing;
}
#else
__attribute__((weak)) void gfortran_landmark(void) __asm__("_gfortran_st_write");

/* Whether the caller is gfortran's library. Foreign code and MPI look after their own errors. */
static bool needs_help(const void *address)
{
    Dl_info caller = {0}, library = {0};
    dladdr(address, &caller);
    dladdr((const void *)gfortran_landmark, &library);
    return gfortran_landmark && caller.dli_fbase == library.dli_fbase;
}
#endif

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
__attribute__((weak)) ssize_t write(int descriptor, const void *data, size_t bytes)
{
    ssize_t written = writev(descriptor, &(struct iovec){(void *)data, bytes}, 1);
    int error = errno;
    bool is_full = written < 0 && (error == ENOSPC || error == EDQUOT || error == EFBIG);
    if (is_full && disk.is_watched && descriptor != STDERR_FILENO &&
        needs_help(__builtin_return_address(0))) {
        note_loss(descriptor, error);
        if (disk.is_closing)
            return (ssize_t)bytes;
    }
    errno = error;
    return written;
}

void hpfc_rt_expect_closing(void)
{
    disk.is_closing = true;
}

void hpfc_rt_watch_disks(void)
{
    disk.is_watched = true;
    atexit(hpfc_rt_expect_closing);
}

void hpfc_output_begin(void)
{
    disk.is_handled = true;
}

void hpfc_output_end(int64_t status)
{
    disk.is_handled = false;
    if (!disk.error)
        return;
    if (status == 0)
        report_loss();
    disk.known = disk.descriptor;
    disk.error = 0;
}
