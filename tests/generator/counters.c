/* Draws what old codes do with vectors: running indices, packed triangles and tables of pairs. */
#include "generator.h"

enum { MARGIN = 8 };

typedef struct {
    Procedure *procedure;
    const char *target, *source; /* vectors */
    const char *count, *mark;    /* a running index, and a variable that follows it */
    const char *subscripts;      /* a pattern */
} Walk;

static const Array *add_vector(Procedure *procedure, const char *stem, int length)
{
    procedure->is_static = draw_chance(60);
    Array *vector = array_new_vector(procedure, stem, length);
    procedure->is_static = false;
    if (draw_chance(8))
        mappings_map(procedure, vector, false);
    array_fill(procedure, vector);
    return vector;
}

static void show_vector(Procedure *procedure, const Array *vector)
{
    PART
        array_show(procedure, vector);
}

/* The count rises by at most 2 in an inner iteration, and by 2 n + 2 more in an outer one. So with
 * two inner loops it stays below 6 n n + 2 n. */
static void step_inside(const Walk *walk)
{
    say(walk->procedure,
        "{||||||||if (i > 2) |if (i /= j) |if (p == 1) |if (@c) }%s = %s + {1|1|1|1|1|2|p}",
        walk->count, walk->count);
}

static void step_outside(const Walk *walk)
{
    const char *count = walk->count, *mark = walk->mark;
    say(walk->procedure,
        "{%s = %s|%s = %s + 2|%s = %s + n - j|%s = %s + j|%s = (j - 1) * n|%s = (j - 1) * n|"
        "%s = %s + j|%s = %s + n|if (j == 2) t1 = 3|t2 = j}",
        mark, count, count, count, count, count, count, count, count, mark, mark, mark, mark, mark);
}

static const char *draw_element(const Walk *walk, const char *vector)
{
    return pool_format("%s(%s)", vector, expression_expand(walk->procedure, walk->subscripts));
}

static void draw_statement(const Walk *walk)
{
    Procedure *procedure = walk->procedure;
    const char *read = draw_element(walk, draw_chance(85) ? walk->source : walk->target);
    const char *stored = draw_element(walk, walk->target);
    const char *guard = draw_chance(15) ? "if (@c) " : "";
    if (draw_chance(70))
        say(procedure, "%s%s = mod(%s + {1|i|j|@t|%s|%s}, top)", guard, stored, read, stored,
            walk->count);
    else if (draw_chance(50))
        say(procedure, "%s{total = total +|t1 =} %s", guard, read);
    else
        say(procedure, "%s%s = %s", guard,
            expression_element(procedure, DRAW_FROM(procedure->arrays), 0), read);
}

static void draw_inner_loop(const Walk *walk)
{
    Procedure *procedure = walk->procedure;
    if (draw_chance(70))
        loops_open_between(procedure, "i", "{1|1|1|1|2|j|j + 1}", "{n|n|n|j|j|j - 1|n - j}");
    else
        loops_open(procedure, 0);
    int count = draw_between(1, 2), stepped = draw_between(0, count);
    for (int i = 0; i <= count; i++)
        PART (i == stepped ? step_inside : draw_statement)
            (walk);
    loops_close(procedure);
}

/* Subscripts stay within 1 to the count's limit plus n + 2. */
static const char *draw_subscripts(const Walk *walk)
{
    switch (draw_between(0, 4)) {
    case 0:
        return "{i + (j - 1) * n|i + (j - 1) * n|i + j * n|j + (i - 1) * n|i + 1 + (j - 1) * n|"
               "n + 1 - i + (j - 1) * n|mod(i, n) + 1 + (j - 1) * n|i}";
    case 1:
        return "{j * (j - 1) / 2 + i|j * (j - 1) / 2 + i|j * (j - 1) / 2 + i|j * (j + 1) / 2|"
               "i * (i - 1) / 2 + j}";
    case 2:
        return pool_format("%s + i{|||| + 1| + n}", walk->mark);
    default:
        return pool_format("%s + {1|1|1|1|1|2|n + 1}", walk->count);
    }
}

void counters_nest(Procedure *procedure)
{
    int n = procedure->n, length = 7 * n * n + 4 * n + MARGIN;
    const Array *target = add_vector(procedure, "u", length);
    const Array *source = add_vector(procedure, "v", length);
    Walk walk = {.procedure = procedure, .target = target->name, .source = source->name};
    walk.count = procedure_integer(procedure, "count");
    walk.mark = procedure_integer(procedure, "mark");
    walk.subscripts = draw_subscripts(&walk);
    Loop steps = loops_begin_steps(procedure, DRAW_AMONG(1, 2, 9));
    say(procedure, "%s = {0|0|p|step / 3}\n%s = {0|0|p}", walk.count, walk.mark);
    loops_open(procedure, 1);
    for (int count = DRAW_AMONG(1, 1, 2); count > 0; count--) {
        if (draw_chance(30))
            PART
                step_outside(&walk);
        PART
            draw_inner_loop(&walk);
    }
    loops_close_all(procedure);
    if (draw_chance(40))
        say(procedure, "place = place + {%s|%s|i + j}", walk.count, walk.mark);
    loops_end(procedure, steps);
    show_vector(procedure, target);
}

/* Tables over pairs of pairs */

static void open_pair(Procedure *procedure, const char *outer, const char *inner, const char *last)
{
    loops_open_between(procedure, outer, "1", last);
    if (draw_chance(80))
        loops_open_between(procedure, inner, "1",
                           pool_format("%s%s", outer, draw_chance(10) ? " - 1" : ""));
    else
        loops_open_between(procedure, inner, outer, "n");
}

static void close_pair(Procedure *procedure)
{
    loops_close(procedure);
    loops_close(procedure);
}

static const char *draw_entry(const Array *table, const char *inner, const char *outer)
{
    bool is_turned = draw_chance(25);
    return pool_format("%s(%s + (%s - 1) * pairs)", table->name, is_turned ? outer : inner,
                       is_turned ? inner : outer);
}

/* Unpacks a column of one table into a square, and packs some of that into the other table. */
static void transform(Procedure *procedure, const Array *from, const Array *to)
{
    say(procedure, "kl = 0");
    open_pair(procedure, "k", "l", "n");
    say(procedure, "kl = kl + 1");
    PART {
        say(procedure, "ij = 0");
        open_pair(procedure, "j", "i", "{n|n|n|k}");
        const char *entry = draw_entry(from, "ij", "kl");
        say(procedure, "ij = ij + 1\nsquare(i, j) = %s\n{square(j, i) = %s|square(j, i) = %s|}",
            entry, entry, entry);
        close_pair(procedure);
    }
    say(procedure, "ij = 0");
    loops_open_between(procedure, "j", "1", "{n|n|k}");
    say(procedure, "copy = j\n{||if (j == k) copy = l}");
    loops_open_between(procedure, "i", "1", "copy");
    say(procedure, "ij = ij + 1\nt1 = 0");
    loops_open_between(procedure, "m", "1", "{n|n|j}");
    say(procedure, "t1 = t1 + square({m, j|i, m|m, l}) * {m|i|k + l}");
    loops_close(procedure);
    say(procedure, "%s = mod(t1, top)", draw_entry(to, "ij", "kl"));
    loops_close_all(procedure);
}

static void transpose(Procedure *procedure, const Array *table)
{
    const char *lower = pool_format("%s(i + (j - 1) * pairs)", table->name);
    const char *upper = pool_format("%s(j + (i - 1) * pairs)", table->name);
    say(procedure,
        "do j = {1|2}, pairs\ndo i = {1, j - 1|1, j|j + 1, pairs|1, pairs|2, j}\n"
        "t1 = %s\n%s = %s\n%s = t1\nend do\nend do",
        lower, lower, upper, upper);
}

void counters_pairs(Procedure *procedure)
{
    int pairs = procedure->n * (procedure->n + 1) / 2;
    declare(procedure, "integer :: ij, kl, pairs");
    declare(procedure, "%s :: square(%s)", procedure_type(procedure->is_real),
            draw_chance(50) ? "n, n" : pool_format("%d, %d", procedure->n + 2, procedure->n));
    say(procedure, "call open_@T()");
    const Array *tables[2];
    for (int i = 0; i < LENGTH_OF(tables); i++)
        tables[i] = add_vector(procedure, "table", (pairs + procedure->n) * (pairs + 1));
    say(procedure, "pairs = n * (n + 1) / 2\nsquare = 1");
    for (int i = 0; i < LENGTH_OF(tables); i++) {
        PART
            transform(procedure, tables[i], tables[1 - i]);
        if (draw_chance(40))
            PART
                transpose(procedure, tables[1 - i]);
    }
    say(procedure, "{|place = ij + kl|total = sum(square)}");
    for (int i = 0; i < LENGTH_OF(tables); i++)
        show_vector(procedure, tables[i]);
}
