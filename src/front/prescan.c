/* The two source forms: columns, labels, comments, continuation, directive sentinels and INCLUDE.
 * Nothing after this file needs to know how a statement was laid out. */
#include "front/prescan.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "front/capacity.h"
#include "front/lines.h"

enum { SENTINEL_LENGTH = 5, LABEL_COLUMNS = 5, MARGIN_COLUMNS = 6 };

typedef struct {
    Source *source;
    StatementSink *sink;
    void *context;
    KnownFile *files;
    const char **open_paths; /* the source, and the files being included */
    int include_count;
    Statement statement;
    Position label_at; /* of the statement's label, if it has one */
    bool is_open;      /* fixed form: a line may continue it; free form: the next line does */
} Prescanner;

static void scan_file(Prescanner *scanner, const char *path, const char *text, size_t length);

static Position position_in(const Line *line, int offset)
{
    return (Position){line->file, line->number, offset + 1};
}

static int skip_blanks(const Line *line, int offset)
{
    return offset + (int)strspn(line->text + offset, " \t\f");
}

static bool is_open_path(const Prescanner *scanner, const char *path)
{
    FOR_EACH (open, scanner->open_paths)
        if (strcmp(open, path) == 0)
            return true;
    return false;
}

static void include(Prescanner *scanner, const char *written, Position at)
{
    Inclusion found;
    if (scanner->include_count > MOST_INCLUDES)
        return;
    if (++scanner->include_count > MOST_INCLUDES) {
        diagnostic_error(at, "more INCLUDE lines than the limit of %d", MOST_INCLUDES);
    } else if (!lines_find_inclusion(scanner->source, written, at.file->path, &found)) {
        diagnostic_error(at, "cannot find the included file '%s'", written);
    } else if (is_open_path(scanner, found.path)) {
        diagnostic_error(at, "recursive INCLUDE: '%s' includes itself", written);
    } else if (COUNT(scanner->open_paths) > DEEPEST_INCLUDE) {
        diagnostic_error(at, "INCLUDE is nested deeper than the limit of %d", DEEPEST_INCLUDE);
        scanner->include_count = MOST_INCLUDES + 1;
    } else {
        scan_file(scanner, found.path, found.text, found.length);
    }
}

static void end_statement(Prescanner *scanner)
{
    Statement *statement = &scanner->statement;
    const char *included = NULL;
    Position included_at = NOWHERE;
    bool has_label = scanner->label_at.file != NULL;
    if (has_label && statement->label == 0)
        statement_error(statement, scanner->label_at, "a label cannot be zero");
    if (COUNT(statement->text) > 0) {
        statement_finish(statement);
        if (statement->is_directive || strcmp(statement->text, "include'") != 0) {
            scanner->sink(statement, scanner->context);
        } else if (!statement->is_broken) {
            const char *literal = statement->literals[0];
            included = literal ? pool_string(literal, arrlenu(literal)) : "";
            included_at = statement->origins[strlen("include")].at;
        }
    } else if (has_label) {
        statement_error(statement, scanner->label_at, "label %d has no statement",
                        statement->label);
    }
    statement_clear(statement);
    scanner->label_at = NOWHERE;
    scanner->is_open = false;
    if (included)
        include(scanner, included, included_at);
}

static void add_label_digit(Prescanner *scanner, const Line *line, int offset)
{
    if (!scanner->label_at.file)
        scanner->label_at = position_in(line, offset);
    statement_add_label_digit(&scanner->statement, line->text[offset], position_in(line, offset));
}

/* Whether the `&` at `offset` is the last thing on its line. */
static bool is_continuation_mark(const Statement *statement, const Line *line, int offset)
{
    int next = skip_blanks(line, offset + 1);
    return next == line->length || (line->text[next] == '!' && !statement_in_literal(statement));
}

/* Adds part of a line to the statement. Returns whether it ends with a free-form `&`. */
static bool scan_code(Prescanner *scanner, const Line *line, int first, int end)
{
    Statement *statement = &scanner->statement;
    bool is_free_form = !statement->dialect->is_fixed_form;
    for (int offset = first; offset < end; offset++) {
        char character = line->text[offset];
        if (character == '&' && is_free_form && is_continuation_mark(statement, line, offset))
            return true;
        if (character == '!' && !statement_in_literal(statement))
            break;
        if (character == ';' && !statement_in_literal(statement)) {
            bool is_directive = statement->is_directive;
            end_statement(scanner);
            statement->is_directive = is_directive;
        } else if (statement->length == 0 && isdigit((unsigned char)character)) {
            add_label_digit(scanner, line, offset);
        } else {
            statement_add(statement, character, position_in(line, offset));
        }
    }
    return false;
}

static bool has_sentinel(const Line *line, int offset)
{
    return strncasecmp(line->text + offset + 1, "hpf$", SENTINEL_LENGTH - 1) == 0;
}

/* OpenMP's habit puts the dollar first, and the directive would be lost as a comment. */
static void warn_of_false_sentinel(const Line *line)
{
    int start = skip_blanks(line, 0);
    if (strncasecmp(line->text + start, "!$hpf ", SENTINEL_LENGTH + 1) == 0)
        diagnostic_warning(position_in(line, start),
                           "this is a comment; a directive starts with !HPF$");
}

/* Free form */

static void scan_free_line(Prescanner *scanner, const Line *line)
{
    Statement *statement = &scanner->statement;
    int start = skip_blanks(line, 0);
    bool is_directive = line->text[start] == '!' && has_sentinel(line, start);
    if (start == line->length || (line->text[start] == '!' && !is_directive))
        return;
    if (scanner->is_open && is_directive && !statement->is_directive) {
        diagnostic_warning(position_in(line, start), "a directive inside a statement is ignored");
        return;
    }
    if (scanner->is_open && !is_directive && statement->is_directive) {
        statement_error(statement, position_in(line, start),
                        "the continuation of a directive must start with !HPF$");
        end_statement(scanner);
    }
    if (is_directive)
        start = skip_blanks(line, start + SENTINEL_LENGTH);
    if (scanner->is_open && line->text[start] == '&')
        start++;
    else if (!statement_in_literal(statement))
        statement->saw_blank = true;
    statement->is_directive = is_directive;
    scanner->is_open = scan_code(scanner, line, start, line->length);
    if (!scanner->is_open)
        end_statement(scanner);
}

/* Fixed form */

/* What a line's first six columns hold. */
typedef struct {
    bool is_directive, continues;
    int label_start, label_end;
    int code; /* the offset of column 7 */
} Margin;

static Margin directive_margin(const Prescanner *scanner, const Line *line, int sentinel)
{
    Margin margin = {.is_directive = true, .code = sentinel + SENTINEL_LENGTH};
    char mark = line->text[margin.code];
    bool follows_directive = scanner->is_open && scanner->statement.is_directive;
    if (mark && (follows_directive || !isalpha((unsigned char)mark))) {
        margin.continues = !strchr(" \t0", mark);
        margin.code++;
    }
    return margin;
}

/* A tab ends the label, and a digit after it marks a continuation. */
static Margin statement_margin(const Line *line, int label_start)
{
    const char *text = line->text;
    int end = label_start;
    while (end < line->length && end < LABEL_COLUMNS && text[end] != '\t' && text[end] != '!')
        end++;
    Margin margin = {.label_start = label_start, .label_end = end, .code = end};
    if (text[end] == '\t') {
        margin.continues = text[end + 1] >= '1' && text[end + 1] <= '9';
        margin.code = end + 1 + margin.continues;
    } else if (end == LABEL_COLUMNS && end < line->length) {
        margin.continues = text[end] != ' ' && text[end] != '0';
        margin.code = MARGIN_COLUMNS;
    }
    return margin;
}

/* False for a comment line. */
static bool read_margin(const Prescanner *scanner, const Line *line, Margin *margin)
{
    char first = (char)tolower((unsigned char)line->text[0]);
    int start = skip_blanks(line, 0);
    bool in_column_six = start == LABEL_COLUMNS && !memchr(line->text, '\t', start);
    if (first == 'c' || first == '*' || (line->text[start] == '!' && !in_column_six)) {
        if (!has_sentinel(line, start))
            return false;
        *margin = directive_margin(scanner, line, start);
        return true;
    }
    *margin = statement_margin(line, first == 'd');
    return first != 'd' || scanner->source->dialect.d_lines;
}

static void scan_label(Prescanner *scanner, const Line *line, Margin margin)
{
    for (int offset = margin.label_start; offset < margin.label_end; offset++) {
        unsigned char character = line->text[offset];
        if (isdigit(character) && !margin.continues)
            add_label_digit(scanner, line, offset);
        else if (!isspace(character))
            statement_error(&scanner->statement, position_in(line, offset),
                            "in fixed form, columns 1 to 5 hold only the label of a first line");
    }
}

static void scan_fixed_line(Prescanner *scanner, const Line *line)
{
    Statement *statement = &scanner->statement;
    Margin margin;
    if (!read_margin(scanner, line, &margin))
        return;
    int columns = statement->dialect->line_length;
    int padded_end = columns ? margin.code + columns - MARGIN_COLUMNS : line->length;
    int end = padded_end < line->length ? padded_end : line->length;
    int start = skip_blanks(line, margin.label_start);
    if (start >= end || (start >= margin.code && line->text[start] == '!'))
        return;
    if (!margin.continues) {
        end_statement(scanner);
    } else if (!scanner->is_open || margin.is_directive != statement->is_directive) {
        end_statement(scanner);
        statement_error(statement, position_in(line, margin.code - 1),
                        "this continuation line has nothing to continue%s",
                        !margin.is_directive && start < margin.label_end
                            ? "; free form needs the suffix .f90, or -ffree-form"
                            : "");
    }
    statement->is_directive = margin.is_directive;
    scan_label(scanner, line, margin);
    scan_code(scanner, line, margin.code, end);
    for (int offset = end; offset < padded_end && statement_in_literal(statement); offset++)
        statement_add(statement, ' ', position_in(line, end));
    statement->saw_blank |= end < padded_end;
    scanner->is_open = true;
}

static void scan_file(Prescanner *scanner, const char *path, const char *text, size_t length)
{
    bool is_fixed_form = scanner->source->dialect.is_fixed_form;
    arrput(scanner->open_paths, path);
    LineReader reader = lines_open(&scanner->files, path, text, length);
    Line line = {0};
    while (lines_next(&reader, &line)) {
        warn_of_false_sentinel(&line);
        (is_fixed_form ? scan_fixed_line : scan_free_line)(scanner, &line);
    }
    if (scanner->is_open && !is_fixed_form)
        statement_error(&scanner->statement, position_in(&line, line.length),
                        "the file ends in the middle of a continued statement");
    end_statement(scanner);
    (void)arrpop(scanner->open_paths);
}

void prescan(Source *source, StatementSink *sink, void *context)
{
    Prescanner scanner = {
        .source = source, .sink = sink, .context = context, .statement.dialect = &source->dialect};
    scan_file(&scanner, source->path, source->text, source->length);
}
