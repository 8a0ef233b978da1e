/* The text of one generated subroutine. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "generator.h"

enum { LONGEST_LINE = 2000, LINE_WIDTH = 120, NEAR_N = 4 };

bool procedure_omits_directives;

Procedure *procedure_new(const char *name, bool is_real, int n)
{
    Procedure *procedure = NEW(Procedure, .name = name, .is_real = is_real, .n = n);
    procedure->p = draw_between(1, 2);
    procedure->wildness = DRAW_AMONG(0, 3, 8, 15, 20, 30);
    return procedure;
}

const char *procedure_type(bool is_real)
{
    return is_real ? "real(8)" : "integer";
}

const char *procedure_fresh_name(Procedure *procedure, const char *stem)
{
    return pool_format("%s%d", stem, ++procedure->names);
}

const char *procedure_offset(int offset)
{
    return offset ? pool_format(" %c %d", offset < 0 ? '-' : '+', abs(offset)) : "";
}

const char *procedure_number(const Procedure *procedure, int value)
{
    if (abs(value - procedure->n) < NEAR_N && draw_chance(85))
        return pool_format("n%s", procedure_offset(value - procedure->n));
    if (draw_chance(procedure->wildness))
        return pool_format("p%s", procedure_offset(value - procedure->p));
    return pool_format("%d", value);
}

const char *procedure_list(const char *list, const char *item)
{
    return list ? pool_format("%s, %s", list, item) : item;
}

const char *procedure_bounds(const Procedure *procedure, int rank, const Range *bounds)
{
    const char *list = NULL;
    for (int d = 0; d < rank; d++)
        list = procedure_list(list, pool_format("%d:%s", bounds[d].least,
                                                procedure_number(procedure, bounds[d].greatest)));
    return list;
}

const char *procedure_used_part(const Procedure *procedure, const Array *array)
{
    if (memcmp(array->bounds, array->declared, sizeof array->bounds) == 0)
        return array->name;
    return pool_format("%s(%s)", array->name,
                       procedure_bounds(procedure, array->rank, array->bounds));
}

int range_length(Range range)
{
    return range.greatest - range.least + 1;
}

__attribute__((format(printf, 1, 0))) static const char *formatted(const char *format,
                                                                   va_list arguments)
{
    char line[LONGEST_LINE];
    vsnprintf(line, sizeof line, format, arguments);
    return pool_string(line, strlen(line));
}

void declare(Procedure *procedure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    arrput(procedure->declarations, formatted(format, arguments));
    va_end(arguments);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

void say(Procedure *procedure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = expression_expand(procedure, formatted(format, arguments));
    va_end(arguments);
    bool is_else = starts_with(line, "else") || starts_with(line, "case ");
    procedure->indent -= is_else || starts_with(line, "end ");
    arrput(procedure->statements, pool_format("%*s%s", 2 * procedure->indent, "", line));
    procedure->indent += is_else || starts_with(line, "select ") || starts_with(line, "do ") ||
                         strstr(line, ": do ") || strstr(line, ") then");
}

static void print_lines(const char **lines)
{
    FOR_EACH (line, lines) {
        if (procedure_omits_directives && strstr(line, "!hpf$"))
            continue;
        const char *rest = line;
        for (; strlen(rest) > LINE_WIDTH; rest += LINE_WIDTH)
            printf("  %s%.*s&\n", rest == line ? "" : "&", LINE_WIDTH, rest);
        printf("  %s%s\n", rest == line ? "" : "&", rest);
    }
}

void procedure_print(Procedure *procedure, const char *dummies)
{
    const char *type = procedure_type(procedure->is_real);
    printf("\nsubroutine %s(n, p%s)\n"
           "  integer, intent(in) :: n, p\n"
           "  %s, parameter :: top = 97\n"
           "  %s :: t1, t2, total, best\n"
           "  integer :: i, j, k, l, m, copy, place, step\n"
           "  logical :: flag\n",
           procedure->name, dummies, type, type);
    print_lines(procedure->declarations);
    puts("  t1 = 1; t2 = 2; total = 3; best = 40; flag = .false.\n"
         "  i = 0; j = 0; k = 0; l = 0; m = 0; copy = 0; place = 0; step = 0");
    print_lines(procedure->statements);
    static const char *const results[] = {"total", "best", "place", "flag"};
    static const char *const others[] = {"t1", "t2", "i", "j", "k", "l", "copy"};
    printf("  print *, '%s'", procedure->name);
    for (int i = 0; i < LENGTH_OF(results); i++)
        printf(", %s", results[i]);
    bool shows_others = draw_chance(35); /* which keeps nests from being put off */
    for (int i = 0; shows_others && i < LENGTH_OF(others); i++)
        if (draw_chance(50))
            printf(", %s", others[i]);
    puts("\nend subroutine");
}
