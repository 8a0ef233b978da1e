/* Cuts text into lines, keeps them for diagnostics, and follows cpp's line markers, so that
 * positions name the user's own files. Also looks for included files. */
#include "front/lines.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A marker may name any line, and the table of lines should not follow it far. */
enum { LONGEST_GAP = 100000 };

static SourceFile *file_named(KnownFile **files, const char *path)
{
    SourceFile *file = shget(*files, path);
    if (!file) {
        file = NEW(SourceFile, .path = path);
        shput(*files, path, file);
    }
    return file;
}

/* With a byte order mark, or with a zero in each of the first two characters. */
static bool is_utf16(const char *text, size_t length)
{
    return length >= 4 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                           (!text[0] == !text[2] && !text[1] == !text[3] && !text[0] != !text[1]));
}

/* Text may be padded with zeros, but then it has no other control characters. */
static bool is_binary(const char *text, size_t length)
{
    size_t sample = length < BUFSIZ ? length : BUFSIZ;
    bool has_control = false;
    for (size_t i = 0; i < sample; i++)
        has_control |= text[i] > 0 && text[i] < '\t';
    return has_control && memchr(text, '\0', sample);
}

bool lines_are_text(const char *path, const char *text, size_t length)
{
    Position at = {.file = NEW(SourceFile, .path = path)};
    if (is_utf16(text, length))
        diagnostic_error(at, "the file is in UTF-16; save it as UTF-8 or ASCII");
    else if (is_binary(text, length))
        diagnostic_error(at, "this is a binary file, not Fortran source");
    else
        return true;
    return false;
}

/* Zero bytes are left out, as gfortran leaves them out. */
LineReader lines_open(KnownFile **files, const char *path, const char *text, size_t length)
{
    char *copy = pool_allocate(length + 1), *end = copy;
    if (lines_are_text(path, text, length))
        for (size_t i = 0; i < length; i++)
            if (text[i])
                *end++ = text[i];
    char line_end = strchr(copy, '\n') ? '\n' : '\r';
    return (LineReader){files, file_named(files, path), 0, copy, end, line_end};
}

static void remember(SourceFile *file, const Line *line)
{
    if (line->number - COUNT(file->lines) > LONGEST_GAP)
        return;
    while (COUNT(file->lines) < line->number)
        arrput(file->lines, NULL);
    file->lines[line->number - 1] = line->text;
}

/* The path that follows a marker's opening quote. */
static const char *marker_path(const char *text)
{
    char *path = NULL;
    for (; *text && *text != '"'; text++) {
        text += text[0] == '\\' && text[1];
        arrput(path, *text);
    }
    arrput(path, '\0');
    return path;
}

/* # NUMBER "PATH", or #line NUMBER "PATH" */
static bool obey_marker(LineReader *reader, const char *text)
{
    text += strspn(text, "# \t");
    if (strncmp(text, "line ", strlen("line ")) == 0)
        text += strlen("line ");
    char *rest = NULL;
    long number = strtol(text, &rest, 10);
    if (rest == text || number < 0 || number > INT_MAX / 2)
        return false;
    reader->number = number > 0 ? (int)number - 1 : 0;
    const char *quote = strchr(rest, '"');
    if (quote)
        reader->file = file_named(reader->files, marker_path(quote + 1));
    return true;
}

static Line cut_line(LineReader *reader)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *start = reader->next;
    char *end = memchr(start, reader->line_end, reader->end - start);
    end = end ? end : reader->end;
    reader->next = end + 1;
    while (end > start && (end[-1] == '\r' || end[-1] == '\x1A')) /* DOS's line and file ends */
        end--;
    *end = '\0';
    if (strncmp(start, byte_order_mark, strlen(byte_order_mark)) == 0)
        start += strlen(byte_order_mark);
    return (Line){start, (int)(end - start), reader->file, ++reader->number};
}

bool lines_next(LineReader *reader, Line *line)
{
    while (reader->next < reader->end) {
        *line = cut_line(reader);
        bool is_for_cpp = line->text[0] == '#';
        if (is_for_cpp && obey_marker(reader, line->text))
            continue;
        remember(reader->file, line);
        if (!is_for_cpp)
            return true;
        diagnostic_warning((Position){line->file, line->number, 1},
                           "preprocessor line is ignored; use -cpp to run the preprocessor");
    }
    return false;
}

static bool read_inclusion(const char *path, Inclusion *inclusion)
{
    struct stat status;
    FILE *in = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!in)
        return false;
    char *text = pool_allocate(status.st_size + 1);
    inclusion->length = fread(text, 1, status.st_size, in);
    inclusion->text = text;
    inclusion->path = path;
    fclose(in);
    return true;
}

static const char *path_beside(const char *file, const char *name)
{
    const char *slash = strrchr(file, '/');
    return pool_format("%.*s%s", slash ? (int)(slash + 1 - file) : 0, file, name);
}

static const char **candidate_paths(const Source *source, const char *written, const char *includer)
{
    const char **paths = NULL;
    if (written[0] != '/') {
        arrput(paths, path_beside(source->path, written));
        FOR_EACH (directory, source->include_directories)
            arrput(paths, pool_format("%s/%s", directory, written));
        arrput(paths, path_beside(includer, written));
    }
    arrput(paths, written);
    return paths;
}

bool lines_find_inclusion(Source *source, const char *written, const char *includer,
                          Inclusion *found)
{
    FOR_EACH (known, source->inclusions)
        if (strcmp(known.written, written) == 0) {
            *found = known;
            return true;
        }
    found->written = written;
    const char **paths = candidate_paths(source, written, includer);
    FOR_EACH (path, paths)
        if (read_inclusion(path, found)) {
            arrput(source->inclusions, *found);
            return true;
        }
    return false;
}
