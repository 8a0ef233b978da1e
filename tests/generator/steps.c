/* Draws time loops, and what each step does besides its sweeps. */
#include <string.h>

#include "generator.h"

enum { LARGE_N = 36 };

/* The subscripts of a face. The others are the loops' indices or, with no loops, all in use. */
static const char *face(Procedure *procedure, const Array *array, int dimension, int subscript)
{
    const char **subscripts = NULL;
    for (int d = 0; d < array->rank; d++)
        if (d == dimension)
            arrput(subscripts, procedure_number(procedure, subscript));
        else if (procedure->loops)
            arrput(subscripts, expression_subscript(procedure, array->bounds[d], d, 0).text);
        else
            arrput(subscripts, procedure_bounds(procedure, 1, &array->bounds[d]));
    return array_reference(array, subscripts);
}

/* Gives both ends of a dimension the values from the far side, or from next to them. */
static void update_boundaries(Procedure *procedure)
{
    const Array *array = expression_field(procedure, NULL);
    int dimension = draw_between(0, array->rank - 1);
    Range ends = array->bounds[dimension];
    if (range_length(ends) < 2)
        return;
    bool is_periodic = draw_chance(60);
    if (array->origin || draw_chance(65))
        loops_open_all(procedure, array->rank, dimension);
    for (int is_upper = 0; is_upper < 2; is_upper++)
        PART {
            const char *target =
                face(procedure, array, dimension, is_upper ? ends.greatest : ends.least);
            int source = is_upper == is_periodic ? ends.least + 1 : ends.greatest - 1;
            say(procedure, "%s = %s", target, face(procedure, array, dimension, source));
        }
    loops_close_all(procedure);
}

static void copy_field(Procedure *procedure)
{
    const Array *target = expression_field(procedure, NULL);
    const Array *source = expression_field(procedure, target);
    if (draw_chance(50) && !target->origin && !source->origin &&
        memcmp(target->bounds, source->bounds, sizeof target->bounds) == 0) {
        const char *left = array_used_part(procedure, target);
        say(procedure, "%s = %s", left, array_used_part(procedure, source));
        return;
    }
    loops_open_all(procedure, target->rank, -1);
    const char *left = expression_element(procedure, target, 0);
    say(procedure, "%s = %s", left, expression_element(procedure, source, 0));
    loops_close_all(procedure);
}

static void test_residual(Procedure *procedure, const Loop *steps)
{
    const Array *field = expression_field(procedure, NULL);
    bool is_occasional = draw_chance(40);
    if (is_occasional)
        say(procedure, "if (mod(step, {2|3}) == 0) then");
    say(procedure, "t1 = 0");
    loops_open_all(procedure, field->rank, -1);
    const char *change = pool_format("abs(%s - @e)", expression_element(procedure, field, 0));
    say(procedure, "t1 = {t1 + mod(%s, top)|max(t1, %s)}", change, change);
    loops_close_all(procedure);
    if (draw_chance(50) && !procedure->is_silent)
        say(procedure, "print *, step, t1");
    say(procedure, "if ({mod(int(t1), 5) == 0|t1 < 0|step > @d}) %s",
        draw_chance(15) ? "return" : steps->exit);
    if (is_occasional)
        say(procedure, "end if");
}

static void touch_element(Procedure *procedure)
{
    const char *element = expression_element(procedure, DRAW_FROM(procedure->arrays), 0);
    if (draw_chance(30) && !procedure->is_silent)
        say(procedure, "{|if (step == 2) }print *, %s", element);
    else
        say(procedure, "{%s = @v|%s = step|total = total + %s}", element, element, element);
}

static void swap_levels(Procedure *procedure)
{
    if (procedure->has_levels)
        say(procedure, "{old = new\nnew = 3 - old|m = old\nold = new\nnew = m|"
                       "old = mod(step, 2) + 1\nnew = mod(step + 1, 2) + 1}");
}

static void draw_step_part(Procedure *procedure, const Loop *steps)
{
    static Work *const common[] = {kernels_stencil, kernels_stencil, kernels_stencil,
                                   update_boundaries, copy_field};
    static Work *const rare[] = {touch_element,  touch_element,      sections_statement,
                                 overlays_call,  sections_forall,    intrinsics_statement,
                                 mappings_remap, kernels_recurrence, calls_on_vectors,
                                 nests_any,      transfers_any};
    if (draw_chance(10))
        test_residual(procedure, steps);
    else if (draw_chance(25))
        rare[draw_between(0, LENGTH_OF(rare) - 1)](procedure);
    else if (draw_chance(procedure->arrays[0]->origin ? 60 : 15))
        calls_delegate(procedure, common[draw_between(0, LENGTH_OF(common) - 1)]);
    else
        common[draw_between(0, LENGTH_OF(common) - 1)](procedure);
}

void steps_time_loop(Procedure *procedure)
{
    int count = 2;
    PART
        count = procedure->n > LARGE_N ? DRAW_AMONG(3, 6) : DRAW_AMONG(2, 3, 5, 12, 20);
    procedure->wildness /= 3;
    procedure->calls *= count;
    Loop steps = loops_begin_steps(procedure, count);
    for (int parts = draw_between(2, 5); parts > 0; parts--)
        PART
            draw_step_part(procedure, &steps);
    PART
        swap_levels(procedure);
    loops_end(procedure, steps);
    procedure->calls /= count;
}

void steps_sweeps(Procedure *procedure)
{
    Loop steps = loops_begin_steps(procedure, DRAW_AMONG(1, 2, 4));
    PART
        kernels_recurrence(procedure);
    if (draw_chance(40))
        PART {
            say(procedure, "if (step {> 0|== 2}) then");
            draw_step_part(procedure, &steps);
            say(procedure, "end if");
        }
    loops_end(procedure, steps);
}
