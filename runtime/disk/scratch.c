/* A file that has no name goes when its process does, however that ends. */
#include "disk/scratch.h"

#include "hpfc/job.h"
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *hpfc_rt_scratch_directory(void)
{
    const char *names[] = {getenv("HPFC_SCRATCH"), getenv("TMPDIR")};
    for (int n = 0; n < 2; n++)
        if (names[n] && *names[n])
            return names[n];
    return "/var/tmp";
}

/* Network file systems have no O_TMPFILE, so there the file has a name for a moment. */
static int create_in(const char *directory)
{
    int file = open(directory, O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file >= 0 || (errno != EOPNOTSUPP && errno != EISDIR))
        return file;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/hpfc-XXXXXX", directory);
    file = mkostemp(path, O_CLOEXEC);
    if (file >= 0)
        unlink(path);
    return file;
}

/* A limit on the size of files would otherwise strike as a signal. */
static int reserve(int file, int64_t bytes)
{
    struct sigaction former;
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, &former);
    int error = EINTR;
    while (error == EINTR)
        error = posix_fallocate(file, 0, bytes);
    sigaction(SIGXFSZ, &former, NULL);
    return error;
}

int hpfc_rt_scratch_open(int64_t bytes)
{
    const char *directory = hpfc_rt_scratch_directory();
    int file = create_in(directory);
    if (file < 0)
        hpfc_rt_fail("cannot make a scratch file in %s: %s; HPFC_SCRATCH names another directory",
                     directory, strerror(errno));
    int error = reserve(file, bytes);
    if (error) {
        close(file);
        hpfc_rt_fail("no room on disk for %" PRId64 " bytes of an out-of-core array in %s: %s; "
                     "HPFC_SCRATCH names another directory",
                     bytes, directory, strerror(error));
    }
    return file;
}
