/* Draws calls, and their callees. The dummies of a call never overlap, except in calls_on_vectors.
 */
#include "generator.h"

typedef struct {
    Procedure *caller, *callee;
    const char *dummies, *actuals;
} Call;

static Call call_begin(Procedure *caller)
{
    return (Call){caller, procedure_new_callee(caller, caller->n), "", ""};
}

static void call_end(Call *call)
{
    Procedure *callee = call->callee;
    procedure_finish(callee, call->dummies);
    say(call->caller, "call %s(%s, %d%s)", callee->name, procedure_number(call->caller, callee->n),
        callee->p, call->actuals);
}

/* The loops of the callee stay within its first dummy. */
static Array *add_dummy(Call *call, const char *actual, const Array *shape)
{
    Procedure *callee = call->callee;
    Array *dummy = NEW(Array, .name = procedure_fresh_name(callee, "x"), .rank = shape->rank);
    for (int d = 0; d < shape->rank; d++) {
        dummy->declared[d] = shape->declared[d];
        dummy->bounds[d] = shape->bounds[d];
        if (!callee->arrays && dummy->bounds[d].greatest < callee->n)
            callee->n = dummy->bounds[d].greatest;
    }
    call->actuals = procedure_list(call->actuals, actual);
    call->dummies = procedure_list(call->dummies, dummy->name);
    return dummy;
}

static void declare_dummy(Procedure *callee, Array *dummy, const char *shape)
{
    declare(callee, "%s :: %s(%s)", procedure_type(callee->is_real), dummy->name, shape);
}

/* Some of the arrays, each once. */
static Array **draw_actuals(Array **arrays, int most)
{
    Array **actuals = NULL;
    int first = arrays ? draw_between(0, COUNT(arrays) - 1) : 0;
    for (int i = 0; i < most && i < COUNT(arrays); i++)
        arrput(actuals, arrays[(first + i) % COUNT(arrays)]);
    return actuals;
}

static void draw_callee_work(Procedure *callee)
{
    static Work *const kinds[] = {nests_any,       nests_any,       sections_statement,
                                  kernels_stencil, steps_time_loop, kernels_recurrence};
    PART
        kinds[draw_between(0, LENGTH_OF(kinds) - 1)](callee);
}

/* Sections */

static void pass_section(Call *call, const Array *actual)
{
    Procedure *callee = call->callee;
    Shape shape = {0};
    const char *section = sections_draw(call->caller, actual, &shape, 1), *assumed = NULL;
    Array model = {.rank = shape.rank};
    for (int d = 0; d < shape.rank; d++) {
        int least = shape.extents[d] > 2 ? draw_between(0, 1) : 1;
        model.declared[d] = model.bounds[d] = (Range){least, least + shape.extents[d] - 1};
        assumed = procedure_list(assumed, pool_format("%d:", least));
    }
    Array *dummy = add_dummy(call, section, &model);
    dummy->is_scattered = draw_chance(70) && !callee->is_external;
    declare_dummy(callee, dummy,
                  dummy->is_scattered ? assumed
                                      : procedure_bounds(callee, dummy->rank, dummy->bounds));
    if (draw_chance(35))
        mappings_map(callee, dummy, draw_chance(30));
    else if (draw_chance(30))
        declare(callee, "!hpf$ inherit %s", dummy->name);
    arrput(callee->arrays, dummy);
}

void calls_with_sections(Procedure *procedure)
{
    Array **actuals = draw_actuals(sections_arrays(procedure), 2);
    if (!actuals)
        return;
    Call call = call_begin(procedure);
    FOR_EACH (actual, actuals)
        pass_section(&call, actual);
    PART
        mappings_remap(call.callee);
    draw_callee_work(call.callee);
    call_end(&call);
}

/* Storage from an element on */

static Array **contiguous_arrays(const Procedure *procedure, int least_rank)
{
    Array **arrays = NULL;
    FOR_EACH (array, procedure->arrays)
        if (!array->is_scattered && array->rank >= least_rank)
            arrput(arrays, array);
    return arrays;
}

static Call call_begin_old(Procedure *caller)
{
    Call call = call_begin(caller);
    call.callee->is_external |= draw_chance(50);
    return call;
}

/* The dummy has that shape, perhaps with an assumed size, or is a vector that is addressed so. */
static void pass_storage(Call *call, const char *actual, const Array *shape, bool is_linear)
{
    Procedure *callee = call->callee;
    Array *dummy = add_dummy(call, actual, shape);
    int last = dummy->rank - 1;
    if (is_linear && last > 0) {
        declare_dummy(callee, dummy, "*");
        array_linearize(callee, dummy, "0", "n");
        dummy->has_open_end = true;
    } else if (shape->has_open_end || draw_chance(30)) {
        const char *assumed = pool_format("%d:*", dummy->declared[last].least);
        declare_dummy(callee, dummy,
                      procedure_list(procedure_bounds(callee, last, dummy->declared), assumed));
        dummy->has_open_end = true;
    } else {
        declare_dummy(callee, dummy, procedure_bounds(callee, dummy->rank, dummy->declared));
        if (draw_chance(10))
            PART
                declare(callee, "!hpf$ distribute %s(%s)", dummy->name,
                        mappings_draw_blocks(dummy->rank));
    }
    arrput(callee->arrays, dummy);
}

/* As in LAPACK: an inner element, and the columns' length. */
static void pass_corner(Call *call, const Array *actual, bool is_linear)
{
    Array corner = {.rank = actual->rank, .has_open_end = true};
    const char **subscripts = NULL;
    for (int d = 0; d < actual->rank; d++) {
        Range used = actual->bounds[d];
        int first = used.least + (draw_chance(40) ? 0 : draw_between(0, range_length(used) / 2));
        first = first > used.greatest ? used.greatest : first;
        arrput(subscripts, procedure_number(call->caller, first));
        corner.bounds[d] = (Range){1, used.greatest - first + 1};
        corner.declared[d] = (Range){1, range_length(actual->declared[d])};
    }
    pass_storage(call, array_reference(actual, subscripts), &corner, is_linear);
}

void calls_with_corners(Procedure *procedure)
{
    Array **actuals = draw_actuals(contiguous_arrays(procedure, 1), 3);
    if (!actuals)
        return;
    Call call = call_begin_old(procedure);
    bool is_linear = draw_chance(25);
    FOR_EACH (actual, actuals)
        pass_corner(&call, actual, is_linear);
    draw_callee_work(call.callee);
    call_end(&call);
}

static void pass_plane(Call *call, const Array *actual)
{
    Array plane = *actual;
    plane.rank--;
    plane.has_open_end = false;
    const char **subscripts = NULL;
    for (int d = 0; d < plane.rank; d++)
        arrput(subscripts, pool_format("%d", actual->declared[d].least));
    int dimension = call->caller->loops[0].dimension;
    arrput(subscripts, expression_subscript(call->caller, actual->bounds[plane.rank], dimension,
                                            draw_chance(20))
                           .text);
    pass_storage(call, array_reference(actual, subscripts), &plane, false);
}

/* Gives the callee a vector, as an argument or in COMMON, and has it store into that first. It may
 * then read what an earlier call has left there. */
static const Array *lend_work_vector(Call *call)
{
    Procedure *caller = call->caller, *callee = call->callee;
    caller->is_static = true;
    Array *work = array_new_vector(caller, "scratch", caller->n + 1);
    caller->is_static = false;
    arrins(caller->statements, 0, pool_format("%s = 1", work->name));
    if (draw_chance(60)) {
        pass_storage(call, work->name, work, false);
    } else {
        declare_dummy(callee, work, pool_format("%d", caller->n + 1));
        declare(caller, "common /of_%s/ %s", callee->name, work->name);
        declare(callee, "common /of_%s/ %s", callee->name, work->name);
        arrput(callee->arrays, work);
    }
    Array *own = arrpop(callee->arrays);
    loops_open_between(callee, "i", "{1|1|1|2|p}", "{n|n|n|n - 1|n / p}");
    say(callee, "{||||if (@c) }%s(i) = @v", own->name);
    loops_close_all(callee);
    arrput(callee->arrays, own);
    return work;
}

void calls_on_columns(Procedure *procedure)
{
    Array **actuals = draw_actuals(contiguous_arrays(procedure, 2), draw_between(1, 3));
    if (!actuals)
        return;
    Call call = call_begin_old(procedure);
    Procedure *callee = call.callee;
    callee->is_silent = true;
    callee->calls *= procedure->n;
    loops_open(procedure, actuals[0]->rank - 1);
    FOR_EACH (actual, actuals)
        pass_plane(&call, actual);
    const Array *work = NULL;
    if (draw_chance(70))
        PART
            work = lend_work_vector(&call);
    draw_callee_work(callee);
    PART
        say(callee, "%s = modulo(total + @e, top)", array_first_element(callee->arrays[0]));
    call_end(&call);
    loops_close_all(procedure);
    if (work && draw_chance(40))
        say(procedure, "total = total + sum(%s)", work->name);
}

/* Fields as vectors. The result may be one of the operands. */
void calls_on_vectors(Procedure *procedure)
{
    Array **all = contiguous_arrays(procedure, procedure->arrays[0]->rank), **whole = NULL;
    FOR_EACH (array, all)
        if (array_is_all_in_use(array))
            arrput(whole, array);
    if (COUNT(whole) < 2)
        return;
    Array **pair = draw_actuals(whole, 2);
    int count =
        array_size(pair[0]) < array_size(pair[1]) ? array_size(pair[0]) : array_size(pair[1]);
    const char *x = array_first_element(pair[0]), *y = array_first_element(pair[1]);
    if (draw_chance(50))
        say(procedure, "call copy_@T(%d, %s, %s)", count, x, y);
    else
        say(procedure, "call combine_@T(%d, %s, %s, %s)", count, x, y, y);
}

/* All of the arrays */

/* Lets the callee name them, through its host, a module or COMMON. */
static bool share_everything(Call *call)
{
    Procedure *caller = call->caller, *callee = call->callee;
    if (draw_chance(20) && !caller->host) {
        callee->host = caller;
    } else if (draw_chance(60) && (caller->module || caller->common)) {
        callee->module = caller->module;
        callee->common = caller->common;
    } else {
        return false;
    }
    callee->p = caller->p;
    callee->has_levels = caller->has_levels;
    callee->arrays = caller->arrays;
    callee->templates = caller->templates;
    return true;
}

static bool pass_everything(Call *call)
{
    Procedure *caller = call->caller;
    if (COUNT(contiguous_arrays(caller, 1)) < COUNT(caller->arrays))
        return false;
    bool is_linear = draw_chance(25);
    FOR_EACH (array, caller->arrays) {
        bool by_name = !array->origin && !array->before && draw_chance(80);
        pass_storage(call, by_name ? array->name : array_first_element(array), array, is_linear);
    }
    return true;
}

void calls_delegate(Procedure *procedure, Work *work)
{
    bool is_done = false;
    PART {
        Call call = call_begin_old(procedure);
        call.callee->wildness = procedure->wildness;
        call.callee->is_silent |= draw_chance(60);
        is_done = share_everything(&call) || pass_everything(&call);
        if (is_done) {
            work(call.callee);
            call_end(&call);
        }
    }
    if (!is_done)
        work(procedure);
}
