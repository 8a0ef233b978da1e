/* Draws ON blocks for two groups of processors, each with two arrays of its own. */
#include "generator.h"

enum { GROUP_ARRAYS = 2 };

static void add_array(Procedure *procedure, int rank, const char *group)
{
    const Array *model = procedure->arrays && draw_chance(60) ? procedure->arrays[0] : NULL;
    Array *array = storage_draw_shape(procedure, rank, model);
    declare(procedure, "%s :: %s(%s)", procedure_type(procedure->is_real), array->name,
            procedure_bounds(procedure, rank, array->declared));
    const char *formats = NULL;
    for (int d = 0, spread = draw_between(0, rank - 1); d < rank; d++)
        formats = procedure_list(formats, d == spread ? draw_text("block|block|cyclic") : "*");
    if (draw_chance(90))
        PART
            declare(procedure, "!hpf$ distribute %s(%s) onto %s", array->name, formats, group);
    array_fill(procedure, array);
    arrput(procedure->arrays, array);
}

/* A few blocks reach for the other group's arrays, and so must run in order. */
static void draw_task(Procedure *procedure, const char **groups)
{
    static Work *const kinds[] = {nests_any, kernels_stencil, kernels_recurrence,
                                  sections_statement, calls_with_sections};
    Array **all = procedure->arrays;
    int group = draw_between(0, 1);
    if (draw_chance(90))
        procedure->arrays =
            VECTOR(Array *, all[GROUP_ARRAYS * group], all[GROUP_ARRAYS * group + 1]);
    procedure->is_silent = draw_chance(90);
    say(procedure, "!hpf$ on {(%s)|home(%s)} begin", groups[group], procedure->arrays[0]->name);
    for (int count = draw_between(1, 2); count > 0; count--)
        PART
            kinds[draw_between(0, LENGTH_OF(kinds) - 1)](procedure);
    say(procedure, "!hpf$ end on");
    procedure->is_silent = false;
    procedure->arrays = all;
}

void tasks_region(Procedure *procedure, int rank)
{
    const char **groups = draw_chance(70) ? WORDS("team(1:2)", "team(3:4)")
                                          : WORDS("team(1:3)", draw_text("team(2:4)|team(4:4)"));
    declare(procedure, "!hpf$ processors team(4)");
    say(procedure, "call open_@T()");
    for (int i = 0; i < 2 * GROUP_ARRAYS; i++)
        add_array(procedure, rank, groups[i / GROUP_ARRAYS]);
    say(procedure, "!hpf$ task_region\ndo step = 1, 3");
    for (int count = draw_between(2, 4); count > 0; count--)
        PART {
            if (draw_chance(75))
                draw_task(procedure, groups);
            else
                sections_statement(procedure);
        }
    say(procedure, "end do\n!hpf$ end task_region");
}
