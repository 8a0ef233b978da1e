/* A statement is gathered whole and then cut into lines, each at the gap that lies least deep in
 * its expressions. Tokens are never cut, so a long string makes a long line. */
#include "emit/writer.h"

#include <inttypes.h>
#include <string.h>

enum {
    WIDTH = 100,
    INDENT = 2,
    DEEPEST_INDENT = 40,
    CONTINUATION_INDENT = 4,
    PARENTHESIS_COST = 16, /* above any precedence */
};

void writer_put_characters(Writer *writer, const char *text, size_t length)
{
    if (length > 0)
        memcpy(arraddnptr(writer->text, length), text, length);
}

void writer_put(Writer *writer, const char *text)
{
    writer_put_characters(writer, text, strlen(text));
}

void writer_put_integer(Writer *writer, int64_t value)
{
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    writer_put(writer, digits);
}

void writer_open(Writer *writer, const char *text)
{
    writer_put(writer, text);
    writer->depth++;
}

void writer_close(Writer *writer, const char *text)
{
    writer_put(writer, text);
    writer->depth--;
}

void writer_gap(Writer *writer, int precedence)
{
    Gap gap = {COUNT(writer->text), writer->depth * PARENTHESIS_COST + precedence};
    arrput(writer->gaps, gap);
    arrput(writer->text, ' ');
}

void writer_comma(Writer *writer)
{
    writer_put(writer, ",");
    writer_gap(writer, 0);
}

void writer_locate(Writer *writer, Position at)
{
    if (at.file && at.line > 0)
        writer->at = at;
}

void writer_begin_directive(Writer *writer, const char *text)
{
    writer->sentinel = "!hpf$";
    writer_put(writer, text);
}

static bool is_control(char character)
{
    return (unsigned char)character < ' ';
}

static void write_marker(Writer *writer)
{
    Position at = writer->at;
    if (!writer->has_markers || !at.file ||
        (at.file == writer->assumed.file && at.line == writer->assumed.line))
        return;
    fprintf(writer->out, "# %d \"", at.line);
    for (const char *c = at.file->path; *c; c++) {
        if (*c == '"' || (*c == '\\' && !writer->markers_for_flang))
            fputc(writer->markers_for_flang ? '"' : '\\', writer->out);
        fputc(is_control(*c) ? '?' : *c, writer->out);
    }
    fputs("\"\n", writer->out);
    writer->assumed = at;
}

static void write_line_end(Writer *writer, const char *ending)
{
    fputs(ending, writer->out);
    writer->assumed.line++;
}

static int indentation(const Writer *writer)
{
    return writer->level * INDENT < DEEPEST_INDENT ? writer->level * INDENT : DEEPEST_INDENT;
}

/* Returns the columns that it took. */
static int write_margin(Writer *writer, bool continues)
{
    int columns = 0;
    if (writer->sentinel)
        columns = fprintf(writer->out, "%s ", writer->sentinel);
    else if (writer->label && !continues)
        columns = fprintf(writer->out, "%d ", writer->label);
    int wanted = indentation(writer) + (continues ? CONTINUATION_INDENT : 0);
    return columns + fprintf(writer->out, "%*s", wanted > columns ? wanted - columns : 0, "");
}

/* The gap, from `first` on, that ends a line which starts at `start`; or -1 if none need do so. */
static int choose_gap(const Writer *writer, int first, int start, int room)
{
    if (COUNT(writer->text) - start <= room || first == COUNT(writer->gaps))
        return -1;
    int best = first;
    for (int i = first; i < COUNT(writer->gaps) && writer->gaps[i].offset - start <= room - 2;
         i++) {
        bool is_too_early = writer->gaps[best].offset - start < room / 3;
        if (is_too_early || writer->gaps[i].cost <= writer->gaps[best].cost)
            best = i;
    }
    return best;
}

static void write_statement(Writer *writer)
{
    int start = 0, gap = -1;
    do {
        if (start == 0 || !writer->markers_for_flang)
            write_marker(writer);
        int room = WIDTH - write_margin(writer, start > 0);
        gap = choose_gap(writer, gap + 1, start, room);
        int end = gap < 0 ? COUNT(writer->text) : writer->gaps[gap].offset;
        fwrite(writer->text + start, 1, end - start, writer->out);
        write_line_end(writer, gap < 0 ? "\n" : " &\n");
        start = end + 1;
    } while (gap >= 0);
}

void writer_end(Writer *writer)
{
    if (writer->out && COUNT(writer->text) > 0)
        write_statement(writer);
    TRUNCATE(writer->text, 0);
    TRUNCATE(writer->gaps, 0);
    writer->label = 0;
    writer->sentinel = NULL;
}

void writer_line(Writer *writer, const char *text)
{
    writer_put(writer, text);
    writer_end(writer);
}

void writer_comment(Writer *writer, const char *text)
{
    if (!writer->out)
        return;
    fprintf(writer->out, "%*s! ", indentation(writer), "");
    for (; *text; text++)
        fputc(is_control(*text) ? ' ' : *text, writer->out);
    write_line_end(writer, "\n");
}

void writer_blank_line(Writer *writer)
{
    if (writer->out)
        write_line_end(writer, "\n");
}
