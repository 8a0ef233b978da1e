/* Draws the bounds of loops, and writes them as DO loops or with jumps. */
#include <string.h>

#include "generator.h"
#include "support/name.h"

typedef struct {
    const char *first, *last;
    const char *stride; /* positive */
    bool falls, may_be_empty;
} Heading;

/* Makes one end depend on an outer index, which lies in 1 to n as this one does. */
static void make_triangular(Procedure *procedure, const char **ends, Range *range)
{
    const char *outer = DRAW_FROM(procedure->loops).index.text;
    *range = (Range){1, procedure->n};
    if (draw_chance(25)) {
        ends[0] = pool_format("max(1, %s - 2)", outer);
        ends[1] = pool_format("min(n, %s + p)", outer);
    } else if (draw_chance(50)) {
        ends[0] = pool_format("%s%s", outer, procedure_offset(draw_between(0, 1)));
    } else {
        ends[1] = pool_format("%s%s", outer, procedure_offset(draw_between(-1, 0)));
    }
}

/* Moves one end inward, by an amount that is not affine. */
static void make_irregular(Procedure *procedure, const char **ends, Range range)
{
    const char *amount =
        expression_expand(procedure, draw_text("modulo(int(@e), 3)|modulo(int(@t), 2)"));
    if (procedure->loops && draw_chance(50))
        amount = pool_format("mod(%s + step, 2)", arrlast(procedure->loops).index.text);
    if (draw_chance(60))
        ends[0] = pool_format("%d + %s", range.least, amount);
    else
        ends[1] = pool_format("%s - %s", ends[1], amount);
}

static Range draw_range(const Procedure *procedure)
{
    Range range = {1, procedure->n};
    if (draw_chance(procedure->wildness)) { /* perhaps empty */
        range.least = draw_between(1, procedure->n);
        range.greatest = draw_between(range.least > 2 ? range.least - 2 : 1, procedure->n);
    } else if (procedure->n > 2) {
        range.least += draw_chance(40);
        range.greatest -= draw_chance(40);
    }
    return range;
}

static const char *do_control(const char *index, Heading heading)
{
    const char *range = pool_format("%s = %s, %s", index, heading.first, heading.last);
    if (!heading.falls && strcmp(heading.stride, "1") == 0)
        return range;
    return pool_format("%s, %s%s", range, heading.falls ? "-" : "", heading.stride);
}

static void begin_named(Procedure *procedure, Loop *loop, Heading heading)
{
    const char *name = procedure_fresh_name(procedure, "loop");
    say(procedure, "%s: do %s", name, do_control(loop->index.text, heading));
    loop->cycle = pool_format("cycle %s", name);
    loop->exit = pool_format("exit %s", name);
    loop->last_lines = pool_format("end do %s", name);
}

static void begin_with_jumps(Procedure *procedure, Loop *loop, Heading heading)
{
    const char *index = loop->index.text, *last = heading.last;
    int top = ++procedure->names, next = ++procedure->names, after = ++procedure->names;
    char sign = heading.falls ? '-' : '+', within = heading.falls ? '>' : '<';
    const char *step = pool_format("%s = %s %c %s", index, index, sign, heading.stride);
    const char *goes_on = pool_format("%s %c= %s", index, within, last), *end = NULL;
    int form = draw_between(0, heading.may_be_empty ? 3 : 5);
    if (form > 0)
        say(procedure, "%s = %s", index, heading.first);
    if (form == 0) {
        say(procedure, "do %d %s", top, do_control(index, heading));
        end = pool_format("%d continue", top);
    } else if (form == 1) {
        say(procedure, "do while (%s)", goes_on);
        end = pool_format("%s\nend do", step);
    } else if (form == 2) {
        say(procedure, "%d if (%s %c %s) go to %d", top, last, within, index, after);
        end = pool_format("%s\ngo to %d", step, top);
    } else if (form == 3) {
        int test = ++procedure->names;
        say(procedure, "go to %d\n%d continue", test, top);
        end = pool_format("%s\n%d if (%s) go to %d", step, test, goes_on, top);
    } else if (form == 4) {
        say(procedure, "%d continue", top);
        end = pool_format("%s\nif (%s) go to %d", step, goes_on, top);
    } else {
        int out = ++procedure->names;
        say(procedure, "%d continue", top);
        end = pool_format("%s\nif (%s - (%s)) %d, %d, %d\n%d continue", step, index, last,
                          heading.falls ? out : top, top, heading.falls ? top : out, out);
    }
    loop->cycle = pool_format("go to %d", next);
    loop->exit = pool_format("go to %d", after);
    loop->last_lines = end;
    loop->next = next;
    loop->after = after;
}

static Loop begin(Procedure *procedure, Index index, int dimension, Heading heading)
{
    Loop loop = {.index = index, .dimension = dimension};
    if (draw_chance(procedure->jumpiness))
        PART
            begin_with_jumps(procedure, &loop, heading);
    if (!loop.last_lines)
        begin_named(procedure, &loop, heading);
    return loop;
}

static Heading draw_heading(Procedure *procedure, Range *range)
{
    *range = draw_range(procedure);
    const char *ends[2];
    ends[0] = procedure_number(procedure, range->least);
    ends[1] = procedure_number(procedure, range->greatest);
    Heading heading = {.stride = "1", .may_be_empty = true};
    if (procedure->loops && draw_chance(procedure->wildness * 3 / 2))
        make_triangular(procedure, ends, range);
    else if (draw_chance(procedure->wildness))
        make_irregular(procedure, ends, *range);
    else
        heading.may_be_empty = range->least > range->greatest;
    heading.falls = draw_chance(procedure->wildness + 10);
    if (draw_chance(procedure->wildness * 3 / 2))
        heading.stride = draw_text("2|2|3|p");
    heading.first = ends[heading.falls];
    heading.last = ends[!heading.falls];
    return heading;
}

void loops_open(Procedure *procedure, int dimension)
{
    Index index = {pool_format("%c", "ijklm"[dimension]), {1, procedure->n}};
    Heading heading = {.first = "1", .last = "n", .stride = "1"};
    PART
        heading = draw_heading(procedure, &index.range);
    Loop loop = begin(procedure, index, dimension, heading);
    arrput(procedure->loops, loop);
}

void loops_open_between(Procedure *procedure, const char *index, const char *first,
                        const char *last)
{
    Heading heading = {.stride = "1", .may_be_empty = true};
    heading.first = expression_expand(procedure, first);
    heading.last = expression_expand(procedure, last);
    Loop loop = begin(procedure, (Index){index, {1, procedure->n}}, *index - 'i', heading);
    arrput(procedure->loops, loop);
}

Loop loops_begin_steps(Procedure *procedure, int steps)
{
    Heading heading = {.first = "1", .last = pool_format("%d", steps), .stride = "1"};
    return begin(procedure, (Index){"step", {1, steps}}, -1, heading);
}

static void place_label_if_used(Procedure *procedure, int label)
{
    const char *jump = pool_format("go to %d", label);
    bool is_used = false;
    FOR_EACH (line, procedure->statements)
        is_used |= name_is(strstr(line, "go to"), jump);
    if (is_used)
        say(procedure, "%d continue", label);
}

void loops_end(Procedure *procedure, Loop loop)
{
    place_label_if_used(procedure, loop.next);
    say(procedure, "%s", loop.last_lines);
    place_label_if_used(procedure, loop.after);
}

void loops_close(Procedure *procedure)
{
    loops_end(procedure, arrpop(procedure->loops));
    if (COUNT(procedure->loops) == 0)
        procedure->loops = NULL;
}

void loops_open_all(Procedure *procedure, int rank, int skipped)
{
    int first = draw_chance(procedure->wildness + 10) ? draw_between(0, rank - 1) : 0;
    for (int d = rank - 1; d >= 0; d--)
        if ((first + d) % rank != skipped)
            loops_open(procedure, (first + d) % rank);
}

void loops_close_all(Procedure *procedure)
{
    while (COUNT(procedure->loops) > 0)
        loops_close(procedure);
    procedure->copies = NULL;
    procedure->temporaries = NULL;
    FOR_EACH (array, procedure->arrays)
        array->is_target = false;
}
