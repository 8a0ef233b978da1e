/* Draws loop nests of any shape, and the statements within them. */
#include "generator.h"

enum { DEEPEST = 4, LARGEST_N_FOR_SECTIONS = 40, MOST_ITERATIONS = 150000, WORK_LENGTH = 3 };

static const char *draw_store(Procedure *procedure)
{
    Array *array = DRAW_FROM(procedure->arrays);
    for (int i = 0; i < 2 && array->rank < COUNT(procedure->loops); i++)
        array = DRAW_FROM(procedure->arrays);
    array->is_target = true;
    return expression_element(procedure, array, draw_chance(15));
}

static void assign(Procedure *procedure)
{
    const char *element = draw_store(procedure);
    const Array *home = DRAW_FROM(procedure->arrays);
    if (draw_chance(procedure->wildness / 2) && home->placement != ORDINARY)
        PART
            say(procedure, "!hpf$ on home(%s)", expression_element(procedure, home, 1));
    if (draw_chance(procedure->wildness))
        say(procedure, "{call nudge_@T(%s, @v)|call nudge_@T(%s, @v)|%s = next_@T()}", element,
            element, element);
    else
        say(procedure, "%s%s = @v", draw_chance(15) ? "if (@c) " : "", element);
}

static void accumulate_element(Procedure *procedure)
{
    const char *element = draw_store(procedure);
    if (draw_chance(70))
        say(procedure, "%s = %s + mod(int(@v), 3)", element, element);
    else
        say(procedure, "%s = %s(%s, @v)", element, draw_text("max|min"), element);
}

static void set_temporary(Procedure *procedure)
{
    const char *name = draw_text("t1|t2");
    bool is_certain = draw_chance(80);
    say(procedure, "%s%s = @v", is_certain ? "" : "if (@c) ", name);
    if (is_certain)
        arrput(procedure->temporaries, name);
}

static void copy_subscript(Procedure *procedure)
{
    if (procedure->copies)
        return;
    int dimension = arrlast(procedure->loops).dimension;
    Index index = expression_subscript(procedure, (Range){0, procedure->n + 1}, dimension, 1);
    say(procedure, "copy = %s", index.text);
    arrput(procedure->copies, ((Index){"copy", index.range}));
}

static void reduce(Procedure *procedure)
{
    say(procedure, "%s",
        draw_text("total = total + @v|total = @v + total|if (@c) total = total - @v|"
                  "best = max(best, @v)|flag = flag .neqv. @c|place = ieor(place, int(@e))"));
}

static void search(Procedure *procedure)
{
    const char *value = expression_expand(procedure, draw_text("@e|@v"));
    say(procedure, "if (%s %s best) then", value, draw_text(">|>=|<|<="));
    say(procedure, "best = %s", value);
    say(procedure, "place = %s + 100 * %s", procedure->loops[0].index.text,
        arrlast(procedure->loops).index.text);
    say(procedure, "end if");
}

static void leave(Procedure *procedure)
{
    Loop loop = DRAW_FROM(procedure->loops);
    say(procedure, "if (@c) %s", draw_chance(67) ? loop.cycle : loop.exit);
}

static void draw_block(Procedure *procedure, int most);

static void skip(Procedure *procedure)
{
    int label = ++procedure->names;
    say(procedure, "if (@c) go to %d", label);
    draw_block(procedure, 2);
    say(procedure, "%d continue", label);
}

static void select_case(Procedure *procedure)
{
    say(procedure, "select case (modulo(int(@t), 4))");
    say(procedure, "case (0)");
    draw_block(procedure, 1);
    say(procedure, "case (%s)", draw_text("1:2|1, 3"));
    draw_block(procedure, 1);
    say(procedure, "end select");
}

/* A dimension that no open loop stands for, the highest of the arrays' first. */
static int free_dimension(const Procedure *procedure)
{
    unsigned taken = 0;
    FOR_EACH (loop, procedure->loops)
        taken |= 1U << loop.dimension;
    int dimension = procedure->arrays[0]->rank - 1;
    while (dimension >= 0 && (taken & (1U << dimension)))
        dimension--;
    if (dimension >= 0)
        return dimension;
    return taken & (1U << HIGHEST_RANK) ? HIGHEST_RANK + 1 : HIGHEST_RANK;
}

static bool has_room_for_loop(const Procedure *procedure)
{
    double iterations = (double)procedure->calls * procedure->n;
    FOR_INDEX (i, procedure->loops)
        iterations *= procedure->n;
    return COUNT(procedure->loops) < DEEPEST && iterations < MOST_ITERATIONS &&
           COUNT(procedure->loops) < procedure->arrays[0]->rank + 2;
}

static void branch(Procedure *procedure)
{
    say(procedure, "if (@c) then");
    draw_block(procedure, 1);
    if (draw_chance(50)) {
        say(procedure, "else");
        draw_block(procedure, 1);
    }
    say(procedure, "end if");
}

static void inner_loop(Procedure *procedure)
{
    if (!has_room_for_loop(procedure))
        return;
    loops_open(procedure, free_dimension(procedure));
    draw_block(procedure, 3);
    loops_close(procedure);
}

/* A subscript that is counted up as the loop goes, and not computed from its index. */
static void inner_count(Procedure *procedure)
{
    if (!has_room_for_loop(procedure) || procedure->copies)
        return;
    say(procedure, "copy = 0");
    loops_open(procedure, free_dimension(procedure));
    say(procedure, "%scopy = copy + 1", draw_chance(20) ? "if (@c) " : "");
    arrput(procedure->copies, ((Index){"copy", {0, procedure->n}}));
    assign(procedure);
    procedure->copies = NULL;
    loops_close(procedure);
}

static void array_statement(Procedure *procedure)
{
    if (has_room_for_loop(procedure) && procedure->n < LARGEST_N_FOR_SECTIONS && draw_chance(50))
        (draw_chance(70) ? sections_statement : intrinsics_statement)(procedure);
}

static void inner_sum(Procedure *procedure)
{
    if (!has_room_for_loop(procedure))
        return;
    say(procedure, "t2 = 0");
    loops_open(procedure, free_dimension(procedure));
    say(procedure, "t2 = t2 + mod(int(@e), 5)");
    loops_close(procedure);
    arrput(procedure->temporaries, "t2");
}

static void fill_work_array(Procedure *procedure)
{
    const char *name = procedure_fresh_name(procedure, "work");
    declare(procedure, "%s :: %s(%d)", procedure_type(procedure->is_real), name, WORK_LENGTH);
    arrins(procedure->statements, 0, pool_format("%s = 0", name));
    if (draw_chance(50))
        say(procedure, "%s = @v", name);
    for (int i = 1; i < WORK_LENGTH; i++)
        say(procedure, "%s(%d) = @v", name, i);
    arrput(procedure->temporaries, pool_format("%s(%d)", name, draw_between(1, WORK_LENGTH)));
}

static void draw_statement(Procedure *procedure)
{
    static void (*const kinds[])(Procedure *) = {
        set_temporary, set_temporary,   copy_subscript,     reduce,         reduce,
        search,        fill_work_array, accumulate_element, branch,         inner_sum,
        skip,          select_case,     inner_count,        array_statement};
    if (draw_chance(procedure->wildness / 2 + 2))
        leave(procedure);
    else if (draw_chance(COUNT(procedure->loops) < procedure->arrays[0]->rank ? 70 : 4))
        inner_loop(procedure);
    else if (draw_chance(35))
        assign(procedure);
    else
        kinds[draw_between(0, LENGTH_OF(kinds) - 1)](procedure);
}

/* What a block has set is not relied on after it. */
static void draw_block(Procedure *procedure, int most)
{
    Index *copies = procedure->copies;
    const char **temporaries = procedure->temporaries;
    procedure->temporaries = NULL;
    APPEND_ALL(procedure->temporaries, temporaries);
    bool is_innermost = COUNT(procedure->loops) >= procedure->arrays[0]->rank;
    for (int count = draw_between(1, is_innermost || most == 1 ? most : 2); count > 0; count--)
        PART
            draw_statement(procedure);
    if (is_innermost && COUNT(procedure->temporaries) > COUNT(temporaries))
        PART
            assign(procedure);
    procedure->copies = copies;
    procedure->temporaries = temporaries;
}

void nests_any(Procedure *procedure)
{
    int rank = procedure->arrays[0]->rank;
    if (draw_chance(40))
        loops_open_all(procedure, rank, -1);
    else
        loops_open(procedure, draw_chance(70) ? rank - 1 : draw_between(0, HIGHEST_RANK));
    draw_block(procedure, 3);
    loops_close_all(procedure);
}
