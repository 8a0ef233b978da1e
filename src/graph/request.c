/* Reads the values of --unimodular, --graph, --values and --region. */
#include "graph/request.h"

#include <stdlib.h>
#include <string.h>

#include "ir/walk.h"
#include "poly/exact.h"

/* Products of two such numbers still fit. */
static const int64_t LARGEST_NUMBER = INT32_MAX;

static bool read_number(const char **text, int64_t *number)
{
    char *end = NULL;
    *number = strtoll(*text, &end, 10);
    bool is_number = end != *text && *number >= -LARGEST_NUMBER && *number <= LARGEST_NUMBER;
    *text = end;
    return is_number;
}

static bool skip(const char **text, char character)
{
    bool is_next = **text == character;
    *text += is_next;
    return is_next;
}

static bool is_file(const SourceFile *file, const char *name)
{
    const char *tail = file ? strchr(file->path, '\0') : NULL;
    if (!file || !name || (size_t)(tail - file->path) < strlen(name))
        return file && !name;
    tail -= strlen(name);
    return strcmp(tail, name) == 0 && (tail == file->path || tail[-1] == '/');
}

static ChosenLoop *loops_at(const Program *program, const char *file, int64_t line)
{
    ChosenLoop *found = NULL;
    Unit **units = walk_units(program);
    FOR_EACH (unit, units) {
        Stmt **stmts = walk_flat_stmts(unit->body);
        FOR_EACH (stmt, stmts)
            if ((stmt->kind == STMT_DO || stmt->kind == STMT_WHILE) && stmt->at.line == line &&
                is_file(stmt->at.file, file)) {
                arrput(found, ((ChosenLoop){unit, stmt}));
                break;
            }
    }
    return found;
}

ChosenLoop request_loop(const Program *program, const char *place, const char *option)
{
    const char *colon = strrchr(place, ':'), *rest = colon ? colon + 1 : place;
    int64_t line = 0;
    if (!read_number(&rest, &line) || *rest) {
        diagnostic_error(NOWHERE, "%s needs LINE or FILE:LINE, not '%s'", option, place);
        return (ChosenLoop){0};
    }
    const char *file = colon ? pool_string(place, (size_t)(colon - place)) : NULL;
    ChosenLoop *found = loops_at(program, file, line);
    if (!found)
        diagnostic_error(NOWHERE, "%s: no DO loop starts at %s%s", option, file ? "" : "line ",
                         place);
    else if (COUNT(found) > 1)
        diagnostic_error(NOWHERE, "%s: '%s' and '%s' both have a loop at '%s'; give FILE:LINE",
                         option, found[0].unit->name, found[1].unit->name, place);
    return COUNT(found) == 1 ? found[0] : (ChosenLoop){0};
}

static Matrix read_matrix(const char *text)
{
    Matrix matrix = NULL;
    do {
        arrput(matrix, NULL);
        do {
            arrput(arrlast(matrix), 0);
            if (!read_number(&text, &arrlast(arrlast(matrix))))
                return NULL;
        } while (skip(&text, ','));
    } while (skip(&text, '/'));
    return *text ? NULL : matrix;
}

Reordering request_reordering(const char *text)
{
    const char *colon = strrchr(text, ':');
    Matrix matrix = colon ? read_matrix(colon + 1) : NULL;
    if (!matrix) {
        diagnostic_error(NOWHERE,
                         "--unimodular needs [FILE:]LINE:MATRIX, as in 12:1,1/0,1, not '%s'", text);
        return (Reordering){0};
    }
    return (Reordering){pool_string(text, (size_t)(colon - text)), matrix};
}

static bool read_range(const char **text, bool has_ranges, NamedRange *range)
{
    const char *equals = strchr(*text, '=');
    if (!equals || equals == *text)
        return false;
    range->name = poly_parameter_name(pool_string(*text, (size_t)(equals - *text)));
    *text = equals + 1;
    if (!read_number(text, &range->low))
        return false;
    range->high = range->low;
    if (has_ranges && skip(text, ':') && !read_number(text, &range->high))
        return false;
    return range->low <= range->high && (**text == '\0' || skip(text, ','));
}

void request_ranges(const char *text, bool has_ranges, const char *option, NamedRange **ranges)
{
    const char *rest = text;
    do {
        NamedRange range;
        if (!read_range(&rest, has_ranges, &range)) {
            diagnostic_error(NOWHERE, "%s needs a list such as %s, not '%s'", option,
                             has_ranges ? "i=1:10,j=4" : "n=10,m=4", text);
            return;
        }
        arrput(*ranges, range);
    } while (*rest);
}
