/* Prints a partition's axes, windows and footprints as the calls from which the runtime plans. */
#include <stdlib.h>
#include <string.h>

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"
#include "partition/effort.h"

typedef struct {
    Lowering *lowering;
    Program *program;
    const Partition *partition;
    Position at;
    Symbol *site;
    Expr **values; /* of the footprints' parameters: the nest's, then the sides of the box */
    Expr **key;    /* those of the nest's that the description depends on */
    const Window *swapping; /* the window being described, if it swaps rows */
} Description;

Expr *describe_operation(Program *program, ReduceOperation operation)
{
    static const char *const names[] = {
        [REDUCE_SUM] = "sum", [REDUCE_PRODUCT] = "product", [REDUCE_MAX] = "max",
        [REDUCE_MIN] = "min", [REDUCE_AND] = "and",         [REDUCE_OR] = "or",
        [REDUCE_XOR] = "xor", [REDUCE_EQV] = "eqv",
    };
    return runtime_constant(program, names[operation]);
}

static void add_to_key(Description *description, const Expr *value)
{
    if (!constant_is_known(value))
        exprs_add_once(&description->key, copy_expr(value));
}

static Expr *value_of(Description *description, const Affine *affine)
{
    Expr **parameters = description->partition->nest->scope.parameters;
    FOR_INDEX (i, parameters)
        if (affine_parameter(affine, i) != 0)
            add_to_key(description, parameters[i]);
    return affine_expr(affine, description->values);
}

static Expr *modulo(const Description *description, Expr *value, int64_t divisor)
{
    return intrinsic_call(description->program, "modulo",
                          EXPRS(value, build_integer_of_kind(divisor, value->type.kind)));
}

static Expr *bound_value(Description *description, Bound bound, bool is_upper)
{
    if (!is_upper)
        bound.value.constant += bound.divisor - 1;
    return build_floor_quotient(description->program, value_of(description, &bound.value),
                                bound.divisor);
}

/* Null where that end is open. */
static Expr *interval_end(Description *description, Interval interval, bool is_upper)
{
    Bound *bounds = is_upper ? interval.upper : interval.lower;
    Expr **values = NULL;
    FOR_EACH (bound, bounds)
        arrput(values, bound_value(description, bound, is_upper));
    return values ? build_extreme(description->program, is_upper ? "min" : "max", values) : NULL;
}

/* Beyond every index of the kind that is in use, yet safe to compute with. */
static Expr *open_end(int kind, bool is_upper)
{
    int64_t far = kind > 4 ? INT64_C(1) << 50 : INT32_MAX - 1;
    return build_integer(is_upper ? far : -far);
}

static Stmt *call(const Description *description, const char *name, Expr **arguments)
{
    arrins(arguments, 0, build_symbol(description->site));
    return runtime_call(description->program, description->at, name, arguments);
}

/* Axes and windows */

static Expr *range_end(Description *description, const Axis *axis, bool is_upper)
{
    Expr **ends = NULL;
    FOR_INDEX (i, axis->ranges) {
        Expr *end = interval_end(description, axis->ranges[i], is_upper);
        if (!end)
            return open_end(axis->loops[i]->stmt->target->type.kind, is_upper);
        arrput(ends, end);
    }
    return ends ? build_extreme(description->program, is_upper ? "max" : "min", ends)
                : build_integer(0);
}

static Stmt *describe_axis(Description *description, const Axis *axis, int home)
{
    static const char *const kinds[] = {[AXIS_BLOCK] = "axis_block",
                                        [AXIS_CYCLIC] = "axis_cyclic",
                                        [AXIS_FIXED] = "axis_fixed",
                                        [AXIS_CHUNK] = "axis_chunk"};
    Expr *first = range_end(description, axis, false);
    int64_t step = 1;
    if (axis->kind == AXIS_CYCLIC && partition_axis_is_tight(axis))
        step = llabs(axis->loops[0]->step);
    if (step > 1 && axis->loops[0]->step < 0) {
        Expr *span =
            build_subtract(value_of(description, &axis->loops[0]->start), copy_expr(first));
        first = build_add(first, modulo(description, span, step));
    }
    Expr **numbers = EXPRS(runtime_constant(description->program, kinds[axis->kind]),
                           build_integer(axis->dimension + 1), build_integer(axis->stride),
                           value_of(description, &axis->offset), first,
                           range_end(description, axis, true), build_integer(step),
                           build_integer(axis->reach_below), build_integer(axis->reach_above),
                           build_integer(axis->direction), build_integer(axis->encloses_all));
    return call(description, "axis", EXPRS(build_integer(home), build_index_array(numbers)));
}

static void describe_window(Description *description, int number, int array, Stmt ***out)
{
    static const char *const modes[] = {[WINDOW_ANYWHERE] = "anywhere",
                                        [WINDOW_SNAPSHOT] = "snapshot",
                                        [WINDOW_FLOWS] = "flows",
                                        [WINDOW_REDUCES] = "reduces"};
    Program *program = description->program;
    const Window *window = description->partition->windows[number];
    bool reduces = window->mode == WINDOW_REDUCES;
    arrput(
        *out,
        call(description, "window",
             EXPRS(build_integer(array), runtime_constant(program, modes[window->mode]),
                   reduces ? runtime_type_code(program, window->array->type) : build_integer(0),
                   reduces ? describe_operation(program, window->operation) : build_integer(0))));
    FOR_INDEX (d, window->array->dimensions) {
        if (!window->follows[d])
            continue;
        const Access *access = window->accesses[0];
        Affine offset = affine_without_loops(access->subscripts[d].lower);
        arrput(*out,
               call(description, "follow",
                    EXPRS(build_integer(number + 1), build_integer(d + 1),
                          build_integer(window->follows[d] - description->partition->axes + 1),
                          build_integer_of_kind(nest_subscript_stride(access, d), INDEX_KIND),
                          build_index(description->program, value_of(description, &offset)))));
    }
}

static void describe_paces(Description *description, int number, Stmt ***out)
{
    const Window *window = description->partition->windows[number];
    FOR_INDEX (d, window->array->dimensions) {
        const Pace *pace = &window->paces[d];
        if (!pace->axis)
            continue;
        Expr *offset = value_of(description, &pace->offset);
        arrput(*out,
               call(description, "pace",
                    EXPRS(build_integer(number + 1), build_integer(d + 1),
                          build_integer(pace->axis - description->partition->axes + 1),
                          build_integer_of_kind(pace->stride, INDEX_KIND),
                          build_index(description->program,
                                      build_add(copy_expr(offset), build_integer(pace->least))),
                          build_index(description->program,
                                      build_add(offset, build_integer(pace->greatest))))));
    }
}

/* Footprints */

/* A monotone subscript at one value of its index. */
static Expr *monotone_at(Description *description, const Expr *expr, const Symbol *index,
                         const Expr *value)
{
    if (!expr_mentions(expr, index)) {
        add_to_key(description, expr);
        return build_index(description->program, copy_expr(expr));
    }
    if (expr->kind == EXPR_SYMBOL)
        return build_index(description->program, copy_expr(value));
    Expr *first = monotone_at(description, expr->operands[0], index, value);
    if (expr->kind == EXPR_UNARY)
        return build_unary(expr->op, first);
    if (expr->kind == EXPR_PAREN || name_is(expr->name, "int"))
        return first;
    Expr *second = monotone_at(description, expr->operands[1], index, value);
    if (expr->kind == EXPR_BINARY)
        return build_binary(expr->op, first, second);
    return build_extreme(description->program, intrinsic_generic_name(expr), EXPRS(first, second));
}

static void add_interval(Description *description, const Region *region, int dimension,
                         Expr ***bounds, Expr **condition)
{
    Interval interval = region->footprint.intervals[dimension];
    const Subscript *subscript = &region->subscripts[dimension];
    Expr *ends[] = {interval_end(description, interval, false),
                    interval_end(description, interval, true)};
    bool is_monotone = subscript->kind == SUBSCRIPT_MONOTONE;
    if (is_monotone && ends[0] && ends[1]) {
        const Symbol *index = subscript->loop->stmt->target->symbol;
        for (int end = 0; end < 2; end++) {
            Expr **values = EXPRS(monotone_at(description, subscript->ends[end], index, ends[0]),
                                  monotone_at(description, subscript->ends[end], index, ends[1]));
            arrput(*bounds, build_extreme(description->program, end ? "max" : "min", values));
        }
        *condition = build_and(*condition, build_binary(OP_LE, ends[0], ends[1]));
        return;
    }
    for (int end = 0; end < 2; end++)
        arrput(*bounds, ends[end] && !is_monotone ? ends[end] : open_end(INDEX_KIND, end));
}

/* value >= 0, with the negative terms moved to the right. */
static Expr *is_not_negative(Description *description, const Affine *value)
{
    Affine sides[2] = {{.constant = value->constant > 0 ? value->constant : 0},
                       {.constant = value->constant < 0 ? -value->constant : 0}};
    FOR_EACH (coefficient, value->parameters) {
        arrput(sides[0].parameters, coefficient > 0 ? coefficient : 0);
        arrput(sides[1].parameters, coefficient < 0 ? -coefficient : 0);
    }
    return build_binary(OP_GE, value_of(description, &sides[0]), value_of(description, &sides[1]));
}

static Expr **bounds_of(Description *description, const Region *region, int rank, Expr **condition)
{
    FOR_INDEX (i, region->footprint.conditions)
        *condition =
            build_and(*condition, is_not_negative(description, &region->footprint.conditions[i]));
    Expr **bounds = NULL;
    for (int end = 0; end < 2 && description->swapping; end++) {
        Expr *row = affine_expr(&region->subscripts[0].lower, description->values);
        arrput(bounds, swaps_end(description->program, description->swapping, row, end));
        add_to_key(description, arrlast(bounds));
    }
    for (int d = description->swapping ? 1 : 0; d < rank; d++)
        add_interval(description, region, d, &bounds, condition);
    return bounds;
}

static void describe_region(Description *description, int window, int rank, const Region *region,
                            Stmt ***out)
{
    Expr *condition = NULL;
    Expr **bounds = bounds_of(description, region, rank, &condition);
    Stmt **calls = NULL;
    for (int writes = 0; writes < 2; writes++)
        if (writes ? region->writes : region->reads)
            arrput(calls,
                   call(description, writes ? "writes" : "reads",
                        EXPRS(build_integer(window + 1), build_index_array(copy_exprs(bounds)))));
    if (condition && *out && expr_equal(arrlast(*out)->condition, condition))
        APPEND_ALL(arrlast(*out)->body, calls);
    else
        APPEND_ALL(*out,
                   condition ? STMTS(build_if(description->at, condition, calls, NULL)) : calls);
}

static Stmt *describe_boxes(Description *description, Symbol *box)
{
    Stmt **body = NULL;
    FOR_INDEX (w, description->partition->windows) {
        const Window *window = description->partition->windows[w];
        description->swapping = swaps_rows(description->partition, window) ? window : NULL;
        FOR_INDEX (r, window->regions)
            if (!window->regions[r].footprint.is_empty)
                describe_region(description, w, COUNT(window->array->dimensions),
                                &window->regions[r], &body);
    }
    Expr *has_box = runtime_function(description->program, "describe", type_logical(),
                                     EXPRS(build_symbol(description->site), build_symbol(box)));
    return build_while(description->at, has_box, body);
}

/* Ranks must plan alike even for an access that a condition skips, and whose subscript has no
 * value. */
static bool note_undefined(Expr **slot, void *context)
{
    Lowering *lowering = context;
    Symbol *variable = (*slot)->kind == EXPR_SYMBOL ? expr_variable(*slot) : NULL;
    enum { DEFINED_ELSEWHERE = ATTR_DUMMY | ATTR_SAVE | ATTR_EQUIVALENCED | ATTR_GENERATED };
    if (variable && variable->owner == lowering->unit && !variable->dimensions &&
        !variable->common && variable->type.base == TYPE_INTEGER &&
        !(variable->attributes & DEFINED_ELSEWHERE) &&
        flow_needed_at_start(lowering->flow, variable))
        ADD_ONCE(lowering->zeroed, variable);
    return true;
}

void describe_define_key(Lowering *lowering, Expr *key)
{
    walk_expr(&key, note_undefined, lowering);
}

/* The nest itself may never read an element that its description does, as in `IF (k > 0) a(i) =
 * b(map(k))`. Any other element will then do, provided that it is the same on every rank. */
static bool keep_in_bounds(Expr **slot, void *context)
{
    const Description *description = context;
    const Stmt *root = description->partition->nest->root;
    Expr *element = *slot;
    const Symbol *array = element->kind == EXPR_SUBSCRIPT ? element->operands[0]->symbol : NULL;
    if (!array || (array->attributes & ATTR_GENERATED) || expr_includes(root->first, element) ||
        expr_includes(root->last, element))
        return true;
    FOR_INDEX (d, array->dimensions) {
        Expr **subscript = &element->operands[d + 1];
        const Expr *declared = array->dimensions[d].upper;
        if (constant_is_known(*subscript))
            continue;
        for (int end = 0; end < (declared && declared->kind == EXPR_STAR ? 1 : 2); end++) {
            Expr *bound =
                intrinsic_call(description->program, end ? "ubound" : "lbound",
                               EXPRS(copy_expr(element->operands[0]), build_integer(d + 1)));
            *subscript =
                build_extreme(description->program, end ? "min" : "max", EXPRS(*subscript, bound));
        }
    }
    return true;
}

Expr **describe_box(Lowering *lowering, const Nest *nest, const Region *region, int rank,
                    Expr **condition)
{
    Description description = {lowering, lowering->program, &(Partition){.nest = nest},
                               .values = nest->scope.parameters};
    Stmt box = {.items = bounds_of(&description, region, rank, condition)};
    box.condition = *condition;
    walk_own_exprs(&box, note_undefined, lowering);
    walk_own_exprs(&box, keep_in_bounds, &description);
    FOR_INDEX (end, box.items)
        if (expr_equal(box.items[end], open_end(INDEX_KIND, end % 2)))
            box.items[end] = NULL;
    return box.items;
}

Stmt *describe_nest(Lowering *lowering, const Partition *partition, Symbol *site, Symbol **arrays,
                    Expr **handles)
{
    Program *program = lowering->program;
    Position at = partition->nest->root->at;
    Description description = {lowering, program, partition,
                               at,       site,    copy_exprs(partition->nest->scope.parameters),
                               NULL,     NULL};
    Symbol *box =
        launch_helper(lowering, "box", type_integer(INDEX_KIND), 2 * COUNT(partition->axes) + 2);
    for (int side = 0; side < 2 * COUNT(partition->axes); side++)
        arrput(description.values, build_element(box, side + 1));
    Stmt **body = NULL;
    FOR_INDEX (a, partition->axes)
        arrput(body, describe_axis(&description, &partition->axes[a],
                                   POSITION_OF(arrays, partition->home->array) + 1));
    FOR_INDEX (w, partition->windows)
        describe_window(&description, w, POSITION_OF(arrays, partition->windows[w]->array) + 1,
                        &body);
    FOR_INDEX (w, partition->windows)
        describe_paces(&description, w, &body);
    int effort = effort_of(partition);
    if (effort > 1)
        arrput(body, call(&description, "effort", EXPRS(build_integer(effort))));
    arrput(body, describe_boxes(&description, box));
    Expr *key = build_index_array(description.key);
    describe_define_key(lowering, key);
    Expr *list = build_array(runtime_pointer_type(program), handles);
    Expr *is_new = runtime_function(program, "nest", type_logical(),
                                    EXPRS(build_symbol(site), runtime_place(program, at), list,
                                          build_integer(COUNT(handles)), key,
                                          build_integer(COUNT(description.key))));
    Stmt *planning = build_if(at, is_new, body, NULL);
    walk_all_exprs(STMTS(planning), keep_in_bounds, &description);
    return planning;
}
