/* Finds the programs to test, and reads what each asks for. */
#include "driver/check/case.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/files.h"
#include "driver/options.h"
#include "driver/process.h"
#include "support/back_end.h"
#include "support/diagnostic.h"
#include "support/name.h"

static bool is_fortran(const char *path)
{
    return options_classify(path).kind == INPUT_FORTRAN && file_is_regular(path);
}

/* Not through a link, which could lead in a circle. */
static bool is_subfolder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* NAME_mpi.f90 is a hand-written parallel version, which benchmarks keep beside NAME.f90. */
static bool is_hand_written(const char *path)
{
    return name_is(strrchr(path_without_suffix(path_name(path)), '_'), "_mpi");
}

const char **case_find_all(const char *path)
{
    if (is_fortran(path) || file_is_regular(path_join(path, "Makefile")))
        return WORDS(path);
    if (!file_is_directory(path)) {
        diagnostic_error(NOWHERE, "'%s' is neither a Fortran file nor a folder", path);
        return NULL;
    }
    const char **found = NULL, **entries = directory_list(path);
    FOR_EACH (entry, entries)
        if (is_subfolder(entry) || (is_fortran(entry) && !is_hand_written(entry)))
            APPEND_ALL(found, case_find_all(entry));
    return found;
}

/* The build runs elsewhere, but -IDIR means a directory beside the program. */
static const char *anchored(const char *option, const char *folder)
{
    const char *directory = text_after(option, "-I");
    if (!directory || !*directory || *directory == '/')
        return option;
    return pool_format("-I%s", path_join(folder, directory));
}

static bool read_comment(Case *test, const char **words)
{
    if (COUNT(words) == 1 && name_is(words[0], "fallback")) {
        arrput(test->options, "-Wno-error=fallback");
    } else if (COUNT(words) >= 3 && name_is(words[0], "error") && text_to_count(words[1]) > 0) {
        arrput(test->refusals, ((Refusal){words[1], words[2]}));
    } else if (COUNT(words) == 2 && name_is(words[0], "status") && text_to_count(words[1]) >= 0) {
        test->expected_status = text_to_count(words[1]);
    } else if (COUNT(words) > 1 && name_is(words[0], "options")) {
        for (int i = 1; i < COUNT(words); i++)
            arrput(test->options, anchored(words[i], test->folder));
    } else {
        return COUNT(words) > 1 && name_is(words[0], "gfortran");
    }
    return true;
}

/* What follows `test:` in each comment of the program, or of its Makefile. */
static const char **comments_of(const char *path)
{
    bool is_folder = file_is_directory(path);
    Bytes *lines = text_lines(file_read(is_folder ? path_join(path, "Makefile") : path));
    const char **comments = NULL;
    FOR_EACH (line, lines) {
        const char *comment = text_after(line.data, is_folder ? "# test:" : "! test:");
        if (comment)
            arrput(comments, comment + strspn(comment, " \t"));
    }
    return comments;
}

const char *case_reason_to_skip(const char *path)
{
    const char **comments = HPFC_FLANG ? comments_of(path) : NULL;
    FOR_EACH (comment, comments)
        if (text_after(comment, "gfortran "))
            return text_after(comment, "gfortran ");
    return NULL;
}

static const char *first_existing(const char *folder, const char **names)
{
    FOR_EACH (name, names)
        if (file_is_regular(path_join(folder, name)))
            return path_join(folder, name);
    return NULL;
}

Case case_read(const char *path, const char **options)
{
    Case test = {.path = path, .folder = path_absolute(path)};
    APPEND_ALL(test.options, options);
    const char *name = "prog";
    if (!file_is_directory(path)) {
        test.source = path_absolute(path);
        test.folder = path_directory(test.source);
        name = path_without_suffix(path_name(path));
    }
    const char **comments = comments_of(path);
    FOR_EACH (comment, comments)
        if (!read_comment(&test, text_split(comment, " \t\r")))
            diagnostic_error(NOWHERE, "cannot understand the comment 'test: %s'", comment);
    test.input = first_existing(test.folder, WORDS(pool_format("%s.in", name), "check.in"));
    test.expected_output = first_existing(test.folder, WORDS(pool_format("%s.out", name)));
    return test;
}

/* A single program may lie anywhere, as in a home directory, so subfolders stay behind. So do its
 * neighbours' sources: its own is compiled where it lies. */
static void copy_folder(const char *from, const char *to, bool whole)
{
    const char **entries = directory_list(from);
    FOR_EACH (entry, entries) {
        const char *copy = path_join(to, path_name(entry));
        if (whole && is_subfolder(entry) && mkdir(copy, MODE_PROGRAM) == 0)
            copy_folder(entry, copy, whole);
        else if (file_is_regular(entry) && access(entry, R_OK) == 0 &&
                 (whole || !is_fortran(entry)))
            file_copy(entry, copy, access(entry, X_OK) == 0 ? MODE_PROGRAM : MODE_DATA);
    }
}

const char *case_copy_files(const Case *test)
{
    const char *directory = process_new_directory();
    copy_folder(test->folder, directory, !test->source);
    return directory;
}
