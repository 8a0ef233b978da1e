/* The text of one generated subroutine. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "generator.h"

enum { LONGEST_TEXT = 4000, NEAR_N = 5 };

Procedure *procedure_new(const char *name, bool is_real, int n)
{
    Procedure *procedure = NEW(Procedure, .name = name, .is_real = is_real, .n = n, .calls = 1);
    procedure->p = draw_between(1, 2);
    procedure->wildness = DRAW_AMONG(0, 0, 3, 8, 15, 20, 30);
    PART
        procedure->jumpiness = DRAW_AMONG(0, 0, 0, 20, 70);
    return procedure;
}

Procedure *procedure_new_callee(Procedure *caller, int n)
{
    const char *name = procedure_fresh_name(caller, pool_format("%s_", caller->name));
    Procedure *callee = procedure_new(name, caller->is_real, n);
    callee->names = caller->names;
    callee->calls = caller->calls;
    callee->is_external = caller->is_external;
    callee->is_silent = caller->is_silent;
    callee->scalars = caller->scalars;
    callee->inherits_scalars = draw_chance(50) && caller->scalars;
    return callee;
}

const char *procedure_type(bool is_real)
{
    return is_real ? "real(8)" : "integer";
}

const char *procedure_fresh_name(Procedure *procedure, const char *stem)
{
    return pool_format("%s%d", stem, ++procedure->names);
}

const char *procedure_integer(Procedure *procedure, const char *stem)
{
    const char *name = procedure_fresh_name(procedure, stem);
    declare(procedure, "integer :: %s", name);
    return name;
}

const char *procedure_offset(int offset)
{
    return offset ? pool_format(" %c %d", offset < 0 ? '-' : '+', abs(offset)) : "";
}

const char *procedure_number(const Procedure *procedure, int value)
{
    int percentile = draw_between(0, 99);
    if (procedure->is_static)
        return pool_format("%d", value);
    if (abs(value - procedure->n) < NEAR_N && percentile < 90)
        return pool_format("n%s", procedure_offset(value - procedure->n));
    if (percentile < procedure->wildness)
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

int range_length(Range range)
{
    return range.greatest - range.least + 1;
}

__attribute__((format(printf, 1, 0))) static const char *formatted(const char *format,
                                                                   va_list arguments)
{
    char line[LONGEST_TEXT];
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

static void add_statement(Procedure *procedure, const char *line)
{
    bool is_else = starts_with(line, "else") || starts_with(line, "case ");
    procedure->indent -= is_else || starts_with(line, "end ");
    arrput(procedure->statements, pool_format("%*s%s", 2 * procedure->indent, "", line));
    procedure->indent += is_else || starts_with(line, "select ") ||
                         (starts_with(line, "do ") && !isdigit(line[strlen("do ")])) ||
                         strstr(line, ": do ") || strstr(line, ") then");
}

void say(Procedure *procedure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = expression_expand(procedure, formatted(format, arguments));
    va_end(arguments);
    const char **lines = text_split(text, "\n");
    FOR_EACH (line, lines)
        add_statement(procedure, line);
}

static void show_scalars(Procedure *procedure)
{
    const char **others = WORDS("t1", "t2", "i", "j", "k", "l", "copy");
    const char *list = "total, best, place, flag";
    if (draw_chance(35)) /* which keeps nests from being put off */
        FOR_EACH (name, others)
            if (draw_chance(50))
                list = procedure_list(list, name);
    say(procedure, "print *, %s", list);
}

static void add_indented(const char ***lines, const char **more)
{
    FOR_EACH (line, more)
        arrput(*lines, pool_format("  %s", line));
}

static const char **specifications_of(const Procedure *procedure)
{
    const char *type = procedure_type(procedure->is_real), **lines = NULL;
    if (procedure->is_external && !procedure->host)
        arrput(lines, "use cases");
    if (procedure->module)
        arrput(lines, pool_format("use %s", procedure->module));
    APPEND_ALL(lines,
               WORDS("integer, intent(in) :: n, p", pool_format("%s, parameter :: top = 97", type),
                     pool_format("%s :: t1, t2, total, best", type),
                     "integer :: i, j, k, l, m, copy, place, step, old, new", "logical :: flag"));
    if (procedure->scalars)
        arrput(lines, procedure->scalars);
    APPEND_ALL(lines, procedure->common);
    APPEND_ALL(lines, procedure->declarations);
    return lines;
}

void procedure_finish(Procedure *procedure, const char *dummies)
{
    if (!procedure->is_silent)
        PART
            show_scalars(procedure);
    const char **lines = WORDS("", pool_format("subroutine %s(n, p%s)", procedure->name, dummies));
    add_indented(&lines, specifications_of(procedure));
    if (!procedure->inherits_scalars)
        add_indented(&lines, WORDS("t1 = 1; t2 = 2"));
    add_indented(&lines, WORDS("total = 3; best = 40; flag = .false.; old = 1; new = 2",
                               "i = 0; j = 0; k = 0; l = 0; m = 0; copy = 0; place = 0; step = 0"));
    add_indented(&lines, procedure->statements);
    if (procedure->contained)
        arrput(lines, "contains");
    add_indented(&lines, procedure->contained);
    arrput(lines, "end subroutine");
    if (procedure->host)
        APPEND_ALL(procedure->host->contained, lines);
    else
        FOR_EACH (line, lines)
            program_add(procedure->is_external ? EXTERNAL_PROCEDURES : MODULE_PROCEDURES, line);
}
