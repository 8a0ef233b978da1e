/* Draws gathers, scatters and sparse loops through index arrays that change now and then. */
#include "generator.h"

/* Index vectors have the bounds 1 to n + 1. `rows` ascends, and all hold values from 1 to n + 1. */
typedef struct {
    Procedure *procedure;
    Array *vectors[2], *rows;
} Mesh;

static Array *add_vector(Procedure *procedure, const char *stem)
{
    Range bounds = {1, procedure->n + 1};
    Array *vector = NEW(Array, .name = procedure_fresh_name(procedure, stem), .rank = 1,
                        .declared = {bounds}, .bounds = {bounds});
    declare(procedure, "integer :: %s(n + 1)", vector->name);
    if (draw_chance(75))
        mappings_map(procedure, vector, false);
    return vector;
}

static void set_vector(Procedure *procedure, const Array *vector)
{
    const char *value = draw_text("mod(m, 89) * (m + step)|@d * m + step|n - m|m / @d");
    say(procedure, "forall (m = 1:n + 1) %s(m) = 1 + modulo(%s, n)", vector->name, value);
}

static const char *through_vector(const Mesh *mesh, const char *index)
{
    return pool_format("%s(%s)", mesh->vectors[draw_between(0, 1)]->name, index);
}

static bool is_in_row(const Procedure *procedure)
{
    return *arrlast(procedure->loops).index.text == 'l';
}

/* From 1 to n. */
static const char *draw_index(const Mesh *mesh)
{
    Procedure *procedure = mesh->procedure;
    const char *index =
        (draw_chance(70) ? arrlast(procedure->loops) : DRAW_FROM(procedure->loops)).index.text;
    if (procedure->copies && draw_chance(60))
        return DRAW_FROM(procedure->copies).text;
    if (is_in_row(procedure) && draw_chance(50))
        return "l";
    if (draw_chance(15))
        return pool_format("modulo(%s%s, n) + 1", index, draw_text("| - 2| + step| * 3"));
    index = through_vector(mesh, index);
    return draw_chance(20) ? through_vector(mesh, index) : index;
}

static const char *draw_element(const Mesh *mesh, const Array *array)
{
    int irregular = draw_between(0, array->rank - 1);
    const char **subscripts = NULL;
    for (int d = 0; d < array->rank; d++) {
        const char *subscript =
            d == irregular || draw_chance(15)
                ? draw_index(mesh)
                : expression_subscript(mesh->procedure, array->bounds[d], d, 0).text;
        arrput(subscripts, subscript);
    }
    return array_reference(array, subscripts);
}

/* Mostly of another array than the target. */
static const char *draw_gather(const Mesh *mesh, const Array *target)
{
    const Array *source = target;
    for (int attempt = 0; attempt < 4 && source == target; attempt++)
        source = DRAW_FROM(mesh->procedure->arrays);
    return draw_element(mesh, source);
}

typedef enum { GATHERS, SCATTERS, ADDS, RAISES, UPDATES, SUMS, KINDS } Kind;

static void draw_statement(const Mesh *mesh, const Array *target, Kind kind)
{
    Procedure *procedure = mesh->procedure;
    const char *value = draw_gather(mesh, target);
    const char *element =
        kind == GATHERS ? expression_element(procedure, target, 0) : draw_element(mesh, target);
    const char *guard = "";
    if (draw_chance(25))
        guard = pool_format("if (%s > 40) ", draw_chance(50) ? draw_gather(mesh, target) : "@t");
    if (kind == GATHERS || kind == SCATTERS)
        say(procedure, "%s%s = mod(%s + %s, top)", guard, element, value,
            procedure->loops[0].index.text);
    else if (kind == ADDS)
        say(procedure, "%s%s = %s + %s", guard, element, element, value);
    else if (kind == RAISES)
        say(procedure, "%s%s = max(%s, %s)", guard, element, element, value);
    else if (kind == UPDATES)
        say(procedure, "%s%s = mod(2 * %s + %s, top)", guard, element, element, value);
    else
        say(procedure, "%stotal = total + %s", guard, value);
}

static void open_row(const Mesh *mesh)
{
    Procedure *procedure = mesh->procedure;
    const char *row = arrlast(procedure->loops).index.text;
    const char *next =
        draw_chance(25) ? pool_format("min(%s + 2, n + 1)", row) : pool_format("%s + 1", row);
    loops_open_between(procedure, "l", pool_format("%s(%s)", mesh->rows->name, row),
                       pool_format("%s(%s) - 1", mesh->rows->name, next));
    arrlast(procedure->loops).dimension = draw_between(0, 1);
}

static void draw_nest(const Mesh *mesh)
{
    Procedure *procedure = mesh->procedure;
    Array *target = DRAW_FROM(procedure->arrays);
    Kind kind = (Kind)draw_between(0, KINDS - 1);
    target->is_target = true;
    loops_open_all(procedure, draw_chance(60) ? target->rank : 1, -1);
    if (draw_chance(35))
        open_row(mesh);
    if (draw_chance(10))
        say(procedure, "if (@c) {%s|%s|%s}", arrlast(procedure->loops).cycle,
            arrlast(procedure->loops).cycle, arrlast(procedure->loops).exit);
    if (draw_chance(40)) {
        say(procedure, "copy = %s", draw_index(mesh));
        arrput(procedure->copies, ((Index){"copy", {1, procedure->n}}));
    }
    for (int count = draw_between(1, 2); count > 0; count--)
        PART
            draw_statement(mesh, target, draw_chance(85) ? kind : SUMS);
    loops_close_all(procedure);
    if (kind == ADDS)
        array_reduce(procedure, target);
}

static void draw_change(const Mesh *mesh)
{
    Procedure *procedure = mesh->procedure;
    const Array *vector = mesh->vectors[draw_between(0, 1)];
    say(procedure, "if (step == %d) then", draw_between(2, 3));
    int form = draw_between(0, 3);
    if (form == 0)
        set_vector(procedure, vector);
    else if (form == 1)
        say(procedure, "%s(%d) = n", vector->name, draw_between(1, procedure->n));
    else if (form == 2)
        mappings_remap(procedure);
    else
        sections_statement(procedure);
    say(procedure, "end if");
}

void irregular_time_loop(Procedure *procedure)
{
    Mesh mesh = {procedure, {NULL}, add_vector(procedure, "rows")};
    say(procedure, "forall (m = 1:n + 1) %s(m) = %s", mesh.rows->name,
        draw_text("m - mod(m - 1, 3)|1 + (m - 1) / 2|min(2 * m - 1, n + 1)"));
    for (int v = 0; v < LENGTH_OF(mesh.vectors); v++) {
        mesh.vectors[v] = add_vector(procedure, "link");
        set_vector(procedure, mesh.vectors[v]);
    }
    say(procedure, "do step = 1, 3");
    for (int count = draw_between(2, 3); count > 0; count--) {
        PART
            draw_nest(&mesh);
        if (draw_chance(40))
            PART
                draw_change(&mesh);
    }
    say(procedure, "end do");
}
