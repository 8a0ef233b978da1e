/* Small operations on strings and on vectors of strings. */
#include "driver/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool bytes_equal(Bytes left, Bytes right)
{
    return left.length == right.length &&
           (left.length == 0 || memcmp(left.data, right.data, left.length) == 0);
}

void bytes_print(Bytes bytes, FILE *out)
{
    if (bytes.length > 0)
        fwrite(bytes.data, 1, bytes.length, out);
}

const char *text_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool text_starts_with_any(const char *text, const char *prefixes)
{
    while (*prefixes) {
        size_t length = strcspn(prefixes, " ");
        if (strncmp(text, prefixes, length) == 0)
            return true;
        prefixes += length + strspn(prefixes + length, " ");
    }
    return false;
}

int text_to_count(const char *text)
{
    if (!*text || text[strspn(text, "0123456789")])
        return -1;
    long value = strtol(text, NULL, 10);
    return value <= INT_MAX ? (int)value : -1;
}

const char **text_split(const char *text, const char *separators)
{
    const char **pieces = NULL;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        arrput(pieces, pool_string(text, length));
        text += length;
    }
    return pieces;
}

Bytes *text_lines(Bytes text)
{
    Bytes *lines = NULL;
    for (size_t start = 0; text.data && start <= text.length;) {
        const char *line = text.data + start;
        const char *newline = memchr(line, '\n', text.length - start);
        size_t length = newline ? (size_t)(newline - line) : text.length - start;
        arrput(lines, ((Bytes){pool_string(line, length), length}));
        start += length + 1;
    }
    return lines;
}

bool words_contain(const char **words, const char *word)
{
    FOR_EACH (other, words)
        if (strcmp(other, word) == 0)
            return true;
    return false;
}

static void print_quoted(const char *word, FILE *out)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789+,-./:=@_";
    if (*word && !word[strspn(word, plain)]) {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (const char *c = word; *c; c++) {
        if (*c == '\'')
            fputs("'\\'", out);
        fputc(*c, out);
    }
    fputc('\'', out);
}

const char *words_quote(const char **words)
{
    Buffer buffer;
    FILE *out = buffer_open(&buffer);
    FOR_INDEX (i, words) {
        fputs(i > 0 ? " " : "", out);
        print_quoted(words[i], out);
    }
    return buffer_close(&buffer).data;
}

FILE *buffer_open(Buffer *buffer)
{
    buffer->stream = open_memstream(&buffer->data, &buffer->length);
    if (!buffer->stream)
        pool_run_out();
    return buffer->stream;
}

Bytes buffer_close(Buffer *buffer)
{
    if (ferror(buffer->stream) || fclose(buffer->stream) != 0 || !buffer->data)
        pool_run_out();
    Bytes bytes = {pool_string(buffer->data, buffer->length), buffer->length};
    free(buffer->data);
    return bytes;
}
