/* Paths, and whole files. */
#include "driver/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/process.h"
#include "support/diagnostic.h"

const char *path_join(const char *directory, const char *name)
{
    size_t length = strlen(directory);
    bool has_slash = length > 0 && directory[length - 1] == '/';
    return pool_format("%s%s%s", directory, has_slash ? "" : "/", name);
}

const char *path_absolute(const char *path)
{
    char directory[PATH_MAX];
    if (path[0] == '/' || !getcwd(directory, sizeof directory))
        return path;
    return strcmp(path, ".") == 0 ? pool_format("%s", directory) : path_join(directory, path);
}

const char *path_directory(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : pool_string(path, (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_suffix(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

const char *path_without_suffix(const char *path)
{
    return pool_string(path, strlen(path) - strlen(path_suffix(path)));
}

const char *path_of_self(void)
{
    char path[PATH_MAX];
    return pool_format("%s", realpath("/proc/self/exe", path) ? path : program_invocation_name);
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void report_failure(const char *action, const char *path)
{
    diagnostic_error(NOWHERE, "cannot %s '%s': %s", action, path, strerror(errno));
}

Bytes file_read(const char *path)
{
    struct stat status = {0};
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        diagnostic_error(NOWHERE, "cannot read '%s': it is not a regular file", path);
        return (Bytes){0};
    }
    FILE *in = fopen(path, "rb");
    if (!in) {
        report_failure("read", path);
        return (Bytes){0};
    }
    char *data = pool_allocate((size_t)status.st_size + 1);
    Bytes contents = {data, fread(data, 1, (size_t)status.st_size, in)};
    if (ferror(in)) {
        report_failure("read", path);
        contents = (Bytes){0};
    }
    fclose(in);
    return contents;
}

static bool write_and_close(int descriptor, Bytes contents)
{
    FILE *out = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!out)
        return false;
    bool complete = fwrite(contents.data, 1, contents.length, out) == contents.length;
    return fclose(out) == 0 && complete;
}

/* A parallel make never sees half a file, and an interruption leaves none. */
static bool write_and_rename(const char *path, Bytes contents, mode_t mode)
{
    const char *partial = pool_format("%s/.hpfc-%d", path_directory(path), (int)getpid());
    process_hold_signals(true);
    int descriptor = open(partial, O_WRONLY | O_CREAT | O_EXCL, mode);
    bool done = write_and_close(descriptor, contents) && rename(partial, path) == 0;
    int cause = errno;
    if (!done && descriptor >= 0)
        unlink(partial);
    process_hold_signals(false);
    errno = cause;
    return done;
}

/* What a link leads to is replaced, and the link stays. /dev/stdout and its like stand for a file
 * that is open, and which must therefore stay too. */
static const char *target_of(const char *path)
{
    char target[PATH_MAX];
    if (text_starts_with_any(path, "/dev/ /proc/") || !realpath(path, target))
        return path;
    return pool_format("%s", target);
}

bool file_write(const char *path, Bytes contents, mode_t mode)
{
    const char *target = target_of(path);
    struct stat status;
    bool done = false;
    if (strcmp(path, "-") == 0)
        done = write_and_close(dup(STDOUT_FILENO), contents);
    else if (lstat(target, &status) == 0 && !S_ISREG(status.st_mode)) /* as /dev/null */
        done = write_and_close(open(path, O_WRONLY | O_CREAT | O_TRUNC, mode), contents);
    else
        done = write_and_rename(target, contents, mode);
    if (!done)
        report_failure("write", path);
    return done;
}

bool file_copy(const char *from, const char *to, mode_t mode)
{
    Bytes contents = file_read(from);
    return contents.data && file_write(to, contents, mode);
}

bool file_spares_inputs(const char *output, const char **inputs)
{
    struct stat written, read;
    if (stat(output, &written) != 0 || !S_ISREG(written.st_mode))
        return true;
    FOR_EACH (input, inputs) {
        if (stat(input, &read) == 0 && read.st_dev == written.st_dev &&
            read.st_ino == written.st_ino) {
            diagnostic_error(NOWHERE, "the output '%s' would overwrite the input '%s'", output,
                             input);
            return false;
        }
    }
    return true;
}

const char **directory_list(const char *directory)
{
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);
    if (count < 0)
        report_failure("read", directory);
    const char **paths = NULL;
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            arrput(paths, path_join(directory, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return paths;
}
