/* Puts text together, and lays it out in lines. */
#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "emit/c/printer.h"

enum { WIDTH = 100, INDENT = 4, DEEPEST_LEVEL = 12, PARENTHESIS_COST = 4 };

static void append(char **text, const char *more)
{
    size_t length = strlen(more);
    if (length > 0)
        memcpy(arraddnptr(*text, length), more, length);
}

Code c_join(Code const *parts, const char *separator)
{
    char *text = NULL;
    FOR_INDEX (i, parts) {
        append(&text, i > 0 ? separator : "");
        append(&text, parts[i]);
    }
    arrput(text, '\0');
    return text;
}

Code c_call_text(Code function, Code const *arguments)
{
    Code *bare = NULL;
    FOR_INDEX (i, arguments)
        arrput(bare, strchr(arguments[i], '{') ? arguments[i] : c_bare(arguments[i]));
    return pool_format("%s(%s)", function, c_join(bare, ", "));
}

Code c_string(const char *text, int64_t length)
{
    char *literal = NULL;
    arrput(literal, '"');
    for (int64_t i = 0; i < length; i++) {
        unsigned char character = (unsigned char)text[i];
        bool may_be_trigraph = character == '?' && i > 0 && text[i - 1] == '?';
        if (character == '"' || character == '\\' || may_be_trigraph)
            arrput(literal, '\\');
        if (character < ' ' || character > '~')
            append(&literal, pool_format("\\%03o", character));
        else
            arrput(literal, text[i]);
    }
    arrput(literal, '"');
    arrput(literal, '\0');
    return literal;
}

/* The last character of the token at `c`, where a string is one token. */
static const char *skip_string(const char *c)
{
    if (*c != '"')
        return c;
    for (c++; *c != '"'; c++)
        c += *c == '\\';
    return c;
}

static int nesting_of(char character)
{
    return (strchr("([{", character) != NULL) - (strchr(")]}", character) != NULL);
}

Code c_bare(Code code)
{
    if (code[0] != '(')
        return code;
    const char *c = code;
    for (int depth = 1; depth > 0;) {
        c = skip_string(c + 1);
        depth += nesting_of(*c);
    }
    return c[1] ? code : pool_string(code + 1, (size_t)(c - code - 1));
}

/* The blank at which to end a line: one that lies least deep, best after a comma. Null for none. */
static const char *line_end(const char *text, int room)
{
    const char *best = NULL;
    int depth = 0, least = INT32_MAX;
    for (const char *c = text; *c; c++) {
        if (c - text > room && best)
            return best;
        c = skip_string(c);
        depth += nesting_of(*c);
        if (*c != ' ' || c == text || !strchr(",;+-*/|&?:=<>", c[-1]))
            continue;
        int cost = depth * PARENTHESIS_COST + (strchr(",;|&", c[-1]) ? 0 : 1 + (c[-1] == '*'));
        if (cost <= least || best - text < room / 3) {
            best = c;
            least = cost;
        }
    }
    return NULL;
}

void c_add_lines(Code **lines, int level, Code text)
{
    int margin = INDENT * (level < DEEPEST_LEVEL ? level : DEEPEST_LEVEL);
    for (int extra = 0;; extra = 2 * INDENT) {
        const char *end = line_end(text, WIDTH - margin - extra);
        int length = (int)(end ? end - text : (ptrdiff_t)strlen(text));
        arrput(*lines, pool_format("%*s%.*s", margin + extra, "", length, text));
        if (!end)
            return;
        text = end + 1;
    }
}

static bool is_in_name(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$';
}

/* Notes the names in the text, but for members. What is never read gets a cast to void. */
static void note_reads(Function *function, Code text)
{
    for (const char *c = text; *c; c++) {
        c = skip_string(c);
        const char *start = c;
        while (is_in_name(*c) && is_in_name(c[1]))
            c++;
        bool is_member = start > text && strchr(".>", start[-1]);
        if (is_in_name(*start) && !is_member)
            hmput(function->read, name_of(pool_string(start, (size_t)(c - start + 1))), function);
    }
}

void c_plain_line(Printer *printer, Code text)
{
    Function *function = printer->function;
    Position at = function->at;
    if (printer->line_markers && at.file && at.line > 0)
        arrput(function->lines,
               pool_format("#line %d %s", at.line,
                           c_string(at.file->path, (int64_t)strlen(at.file->path))));
    c_add_lines(&function->lines, function->level, text);
}

void c_line(Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = pool_vformat(format, arguments);
    va_end(arguments);
    note_reads(printer->function, text);
    c_plain_line(printer, text);
}

void c_store(Printer *printer, Code target, Code value)
{
    const char *rest = target;
    while (is_in_name(*rest))
        rest++;
    Name first = name_of(pool_string(target, (size_t)(rest - target)));
    note_reads(printer->function, hmget(printer->function->pointers, first) ? target : rest);
    note_reads(printer->function, value);
    c_plain_line(printer, pool_format("%s = %s;", c_bare(target), c_bare(value)));
}

void c_comment(Printer *printer, const char *text)
{
    char *safe = NULL;
    for (const char *c = text; *c; c++) {
        arrput(safe, (unsigned char)*c < ' ' ? ' ' : *c);
        if ((c[0] == '*' && c[1] == '/') || (c[0] == '/' && c[1] == '*'))
            arrput(safe, ' ');
    }
    arrput(safe, '\0');
    Function *function = printer->function;
    arrput(function->lines, pool_format("%*s/* %s */", INDENT * function->level, "", safe));
}

void c_declare_local(Printer *printer, Code name, Code declaration)
{
    Function *function = printer->function;
    const char *value = strchr(declaration, '=');
    note_reads(function, value ? value : "");
    arrput(function->locals, name_of(name));
    c_add_lines(&function->declarations, 1, pool_format("%s;", declaration));
}

void c_define_macro(Printer *printer, Code name, Code const *parameters, Code text)
{
    Function *function = printer->function;
    note_reads(function, text + (strncmp(text, name, strlen(name)) == 0 ? strlen(name) : 0));
    Code *lines = NULL;
    c_add_lines(&lines, 0, pool_format("#define %s %s", c_call_text(name, parameters), text));
    arrput(function->macros, c_join(lines, " \\\n"));
    arrput(function->macro_names, name);
}
