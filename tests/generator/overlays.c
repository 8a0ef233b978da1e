/* Draws callees that lay their caller's COMMON block out in another way. A block starts as zeros,
 * so all of it may be read. */
#include "generator.h"

enum { ARRAYS = 3, WIDEST_FRAME = 4, LARGEST_GAP = 5 };

static int power(int base, int exponent)
{
    return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

/* The greatest n with which the arrays fit. */
static int fitting_size(int elements, int rank)
{
    int n = 0;
    while (ARRAYS * (power(n + 1 + WIDEST_FRAME, rank) + LARGEST_GAP) <= elements)
        n++;
    return n;
}

/* The arrays are the block's members, or are equivalenced with parts of its only member. */
static void lay_out(Procedure *callee, const Procedure *caller, int rank)
{
    const char *type = procedure_type(callee->is_real), *members = NULL;
    bool by_equivalence = draw_chance(40);
    for (int used = 0; COUNT(callee->arrays) < ARRAYS;) {
        const Array *model = draw_chance(70) && callee->arrays ? callee->arrays[0] : NULL;
        Array *array = storage_draw_shape(callee, rank, model);
        declare(callee, "%s :: %s(%s)", type, array->name,
                procedure_bounds(callee, rank, array->declared));
        used += draw_between(0, LARGEST_GAP);
        if (by_equivalence)
            declare(callee, "equivalence (%s, space(%d))", array->name, used + 1);
        used += array_size(array);
        members = procedure_list(members, array->name);
        arrput(callee->arrays, array);
    }
    if (by_equivalence)
        declare(callee, "%s :: space(%d)", type, caller->block_size);
    declare(callee, "common /%s/ %s", caller->block, by_equivalence ? "space" : members);
}

void overlays_call(Procedure *procedure)
{
    static Work *const kinds[] = {kernels_stencil, kernels_stencil, steps_time_loop, nests_any};
    int rank = DRAW_AMONG(1, 2, 2, 3), n = fitting_size(procedure->block_size, rank);
    if (n < 2)
        return;
    Procedure *callee = procedure_new_callee(procedure, n);
    int wildness = callee->wildness;
    callee->wildness = 0; /* which keeps the arrays within their frames */
    callee->is_static = true;
    lay_out(callee, procedure, rank);
    callee->is_static = false;
    callee->wildness = wildness / 2;
    kinds[draw_between(0, LENGTH_OF(kinds) - 1)](callee);
    FOR_EACH (array, callee->arrays)
        array_reduce(callee, array);
    procedure_finish(callee, "");
    say(procedure, "call %s(%d, %d)", callee->name, n, callee->p);
}
