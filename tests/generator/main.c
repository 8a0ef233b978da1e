/* generate FIRST COUNT: prints a Fortran program that runs the cases with the numbers from FIRST
 * on. A case is a subroutine that depends on its number alone, so it can be printed again by
 * itself. */
#include <stdio.h>
#include <stdlib.h>

#include "generator.h"
#include "support/name.h"

typedef enum { MAPPINGS, IRREGULAR, NESTS, TIME_LOOPS, RECURRENCES, PRODUCTS } Family;

static void fill(Procedure *procedure, const Array *array)
{
    const char *part = procedure_used_part(procedure, array);
    say(procedure, "call fill(%s, %d)", part, draw_between(0, 96));
}

/* Takes more of the last dimension into use. */
static void extend(Procedure *procedure, Array *array)
{
    int last = array->rank - 1;
    Array more = *array;
    more.bounds[last].least = array->bounds[last].greatest + 1;
    more.bounds[last].greatest = array->bounds[last].greatest =
        draw_between(array->bounds[last].greatest, array->declared[last].greatest);
    fill(procedure, &more);
}

static Array *new_array(Procedure *procedure, int rank, const Array *model)
{
    Array *array =
        NEW(Array, .name = pool_format("%c", 'a' + COUNT(procedure->arrays)), .rank = rank);
    for (int d = 0; d < rank; d++) {
        array->bounds[d].least = DRAW_AMONG(-1, -1, 0, 0, 1);
        array->bounds[d].greatest = procedure->n + DRAW_AMONG(0, 1, 2, 2, 2);
        if (draw_chance(procedure->wildness))
            array->bounds[d].greatest += procedure->n;
        array->declared[d] = array->bounds[d];
        if (procedure->has_spare_room && draw_chance(80))
            array->declared[d].greatest = procedure->n * DRAW_AMONG(3, 3, 4) + 2;
        if (model) {
            array->bounds[d] = model->bounds[d];
            array->declared[d] = model->declared[d];
        }
    }
    const char *type = procedure_type(procedure->is_real);
    const char *bounds = procedure_bounds(procedure, rank, array->declared);
    if (procedure->arrays && draw_chance(10)) {
        declare(procedure, "%s, allocatable :: %s(%.*s)", type, array->name, 3 * rank - 2,
                ":, :, :");
        say(procedure, "allocate (%s(%s))", array->name, bounds);
        array->is_allocatable = true;
    } else {
        declare(procedure, "%s :: %s(%s)", type, array->name, bounds);
    }
    fill(procedure, array);
    return array;
}

/* The first array has the highest rank. Each other lies like it, in any way, or on every rank. */
static void add_arrays(Procedure *procedure, Family family, int rank)
{
    int alike = family <= IRREGULAR ? 20 : 75 - procedure->wildness;
    bool has_directives = family == MAPPINGS || draw_chance(90);
    if (has_directives && draw_chance(family == MAPPINGS ? 70 : 20))
        mappings_add_template(procedure, draw_chance(60) ? rank : draw_between(1, HIGHEST_RANK));
    for (int i = 0, count = draw_between(3, 4); i < count; i++) {
        const Array *model = i > 0 && draw_chance(alike) ? procedure->arrays[0] : NULL;
        bool is_full = i < 2 || model || family == PRODUCTS;
        Array *array = new_array(procedure, is_full ? rank : draw_between(1, rank), model);
        if (model && has_directives)
            mappings_map_alike(procedure, array, model);
        else if (has_directives && (i == 0 || draw_chance(family == NESTS ? 50 : 85)))
            mappings_map(procedure, array, family <= IRREGULAR || draw_chance(10));
        arrput(procedure->arrays, array);
    }
}

static void draw_mapping_work(Procedure *procedure, int depth)
{
    for (int count = draw_between(1, depth ? 2 : 4); count > 0; count--) {
        if (draw_chance(40))
            mappings_remap(procedure);
        if (depth < 2 && draw_chance(20)) {
            bool is_loop = depth == 0 && draw_chance(60);
            say(procedure, "%s",
                is_loop ? "do step = 1, 3" : draw_text("if (@c) then|if (step == 2) then"));
            draw_mapping_work(procedure, depth + 1);
            say(procedure, "end %s", is_loop ? "do" : "if");
        } else if (draw_chance(25)) {
            sections_call(procedure);
        } else {
            sections_statement(procedure);
        }
    }
}

static void draw_work(Procedure *procedure, Family family)
{
    static void (*const kinds[])(Procedure *) = {[IRREGULAR] = irregular_time_loop,
                                                 [NESTS] = loops_nest,
                                                 [TIME_LOOPS] = kernels_time_loop,
                                                 [RECURRENCES] = kernels_sweeps,
                                                 [PRODUCTS] = kernels_product};
    if (family == MAPPINGS)
        draw_mapping_work(procedure, 0);
    else
        for (int count = family == NESTS ? 3 : 1 + (family == RECURRENCES); count > 0; count--)
            kinds[family](procedure);
}

/* Only large arrays are cut anew to fit the part in use, have their messages overlap with work, or
 * make several tiles of a product or chunks of a pipeline. */
static int draw_size(Family family, int rank, bool has_spare_room)
{
    static const int small[] = {40, 18, 9}, middling[] = {9000, 90, 18}, large[] = {70000, 270, 36};
    int n = draw_between(2, small[rank - 1]) * (family == TIME_LOOPS ? 2 : 1);
    if (has_spare_room || (family == IRREGULAR && rank == 1 && draw_chance(15)))
        return n + middling[rank - 1];
    if (family == IRREGULAR || draw_chance(family == RECURRENCES ? 40 : 90))
        return n;
    return n + (family == PRODUCTS ? middling : large)[rank - 1];
}

/* Returns the statement that calls the case. */
static const char *print_case(long number)
{
    draw_seed((uint64_t)number);
    Family family = (Family)DRAW_AMONG(MAPPINGS, MAPPINGS, NESTS, NESTS, NESTS, NESTS, TIME_LOOPS,
                                       TIME_LOOPS, TIME_LOOPS, RECURRENCES, RECURRENCES,
                                       RECURRENCES, PRODUCTS, IRREGULAR, IRREGULAR, IRREGULAR);
    int rank =
        family == PRODUCTS || draw_chance(family == RECURRENCES ? 70 : 50) ? 2 : DRAW_AMONG(1, 3);
    bool is_real = draw_chance(family == RECURRENCES ? 80 : 50);
    bool has_spare_room = draw_chance(12);
    int n = draw_size(family, rank, has_spare_room);
    Procedure *procedure = procedure_new(pool_format("case%ld", number), is_real, n);
    if (family >= RECURRENCES && draw_chance(60)) /* or few would be worth optimizing */
        procedure->wildness = 0;
    procedure->has_spare_room = has_spare_room;
    add_arrays(procedure, family, rank);
    draw_work(procedure, family);
    if (has_spare_room && draw_chance(50)) {
        extend(procedure, DRAW_FROM(procedure->arrays));
        draw_work(procedure, family);
    }
    FOR_EACH (array, procedure->arrays)
        if (array->placement != ORDINARY || draw_chance(70)) /* the rest may be private */
            say(procedure, "call show('%s %s', %s)", procedure->name, array->name,
                procedure_used_part(procedure, array));
    procedure_print(procedure, "");
    return pool_format("call %s(%d, %d)", procedure->name, procedure->n, procedure->p);
}

int main(int argc, char **argv)
{
    procedure_omits_directives = argc == 4 && name_is(argv[3], "bare");
    bool is_valid = argc == 3 || procedure_omits_directives;
    long first = is_valid ? strtol(argv[1], NULL, 10) : -1;
    long count = is_valid ? strtol(argv[2], NULL, 10) : 0;
    if (first < 0 || count < 1) {
        fputs("usage: generate FIRST COUNT [bare]\n", stderr);
        return EXIT_FAILURE;
    }
    support_print();
    puts("\nmodule cases\nuse support\nimplicit none\ncontains");
    const char **calls = NULL;
    for (long number = first; number < first + count; number++)
        arrput(calls, print_case(number));
    puts("end module\n\nprogram generated\n  use cases");
    FOR_EACH (call, calls)
        printf("  %s\n", call);
    puts("end program");
    return EXIT_SUCCESS;
}
