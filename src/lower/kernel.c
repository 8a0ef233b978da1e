/* A kernel runs the iterations of a nest that lie in a box. Its windows are explicit-shape dummies,
 * which the back end knows to be contiguous and apart, and so vectorizes; and the runtime can call
 * it for several boxes without the nest being printed twice. */
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/outline.h"
#include "lower/runtime.h"

/* The variables of one axis. On a cyclic axis the ends are positions in `indices`. */
typedef struct {
    Symbol *lower, *upper;
    Symbol *indices, *position;
} Side;

typedef struct {
    Program *program;
    const Partition *partition;
    Outline outline;
    Side *sides;
    Symbol **keys;
} Kernel;

static Symbol *vector_dummy(Kernel *kernel, const char *name, Symbol *actual, Expr *length)
{
    Symbol *dummy = outline_dummy(&kernel->outline, name, actual->type, build_symbol(actual));
    dummy->dimensions = VECTOR(Bounds, {build_integer(1), length});
    return dummy;
}

static Symbol *input_dummy(Kernel *kernel, const char *name, Symbol *actual)
{
    Symbol *dummy = vector_dummy(kernel, name, actual, build_star());
    dummy->attributes |= ATTR_IN;
    return dummy;
}

/* Windows */

static Expr *view_bound(Symbol *views, int window, const char *end, int dimension)
{
    Symbol *component = runtime_component(views->type, end, type_integer(INDEX_KIND), 1);
    return build_subscript(build_component(build_element(views, window + 1), component),
                           EXPRS(build_integer(dimension + 1)));
}

Bounds kernel_view_bounds(Symbol *views, int window, int dimension)
{
    return (Bounds){view_bound(views, window, "lower", dimension),
                    view_bound(views, window, "upper", dimension)};
}

Expr *kernel_view_base(Program *program, Symbol *views, int window)
{
    return build_component(
        build_element(views, window + 1),
        runtime_component(views->type, "base", runtime_pointer_type(program), 0));
}

const char *kernel_indices_name(const Axis *axis)
{
    return pool_format("%s_indices", axis->loops[0]->stmt->target->symbol->name);
}

void kernel_spell_out_bounds(const Program *program, Expr *reference, Symbol *array)
{
    if (reference->kind == EXPR_SYMBOL) {
        Name keyword = reference->keyword;
        *reference = *build_full_section(build_symbol(array));
        reference->keyword = keyword;
    }
    FOR_INDEX (d, array->dimensions) {
        Expr *subscript = reference->operands[d + 1];
        for (int end = 0; end < 2 && subscript->kind == EXPR_TRIPLET; end++)
            if (!subscript->operands[end])
                subscript->operands[end] =
                    build_inquiry(program, end ? "ubound" : "lbound", array, d);
    }
}

static void add_window(Kernel *kernel, int number, Symbol *views, Symbol *part)
{
    const Window *window = kernel->partition->windows[number];
    Symbol *array = window->array;
    Symbol *dummy = outline_dummy(&kernel->outline, array->name, array->type, build_symbol(part));
    bool is_first = true;
    for (int w = 0; w < number; w++)
        is_first &= kernel->partition->windows[w]->array != array;
    if (is_first) /* it keeps the user's name */
        dummy->attributes &= array->attributes | ~(unsigned)ATTR_GENERATED;
    FOR_INDEX (d, array->dimensions)
        arrput(dummy->dimensions, kernel_view_bounds(views, number, d));
    FOR_EACH (access, window->accesses) {
        kernel_spell_out_bounds(kernel->program, access->reference, array);
        access->reference->operands[0]->symbol = dummy;
        FOR_INDEX (d, array->dimensions)
            if (window->follows[d])
                access->reference->operands[d + 1] = build_symbol(
                    kernel->sides[window->follows[d] - kernel->partition->axes].position);
    }
}

/* What is left of a mapped array is questions about its shape, which the caller asks once. */
static bool pass_inquiry(Expr **slot, void *context)
{
    Kernel *kernel = context;
    Expr *call = *slot;
    if (!intrinsic_is_inquiry(call) || call->rank > 0 || !call->operands ||
        !expr_mentions_mapped(call->operands[0]))
        return true;
    Use *uses = usage_of_expr(call);
    FOR_EACH (use, uses)
        if (use.flags != USE_SHAPE &&
            CONTAINS(kernel->partition->nest->scope.written, use.variable))
            return true;
    const Symbol *array = expr_variable(call->operands[0]);
    const char *name = pool_format("%s_%s", array ? array->name : "array", call->name);
    *slot = build_symbol(outline_value(&kernel->outline, name, call));
    return false;
}

/* A task is far from the procedure, and sees none of its constants and structures. */
static bool pass_value(Expr **slot, void *context)
{
    Kernel *kernel = context;
    Expr *expr = *slot;
    int64_t value = 0;
    if ((expr->kind == EXPR_SYMBOL && expr_variable(expr)) ||
        !partition_passes_value(kernel->partition, expr))
        return true;
    if (constant_integer(expr, &value))
        *slot = build_integer_of_kind(value, expr->type.kind);
    else
        *slot = build_symbol(
            outline_value(&kernel->outline, expr->symbol ? expr->symbol->name : expr->name, expr));
    return false;
}

/* Loops */

static Symbol *add_local(Kernel *kernel, const Loop *loop, const char *suffix, int kind)
{
    const char *name = pool_format("%s_%s", loop->stmt->target->symbol->name, suffix);
    return build_variable(kernel->outline.unit, name, type_integer(kind));
}

static Stmt **add_sides(Kernel *kernel, Symbol *box, Symbol **indices)
{
    Stmt **stmts = NULL;
    int cyclic = 0;
    FOR_INDEX (a, kernel->partition->axes) {
        const Axis *axis = &kernel->partition->axes[a];
        Side side = {0};
        if (axis->loops) {
            const Loop *loop = axis->loops[0];
            int kind = axis->kind == AXIS_CYCLIC ? INDEX_KIND : 4;
            FOR_EACH (other, axis->loops)
                kind = other->stmt->target->type.kind > kind ? INDEX_KIND : kind;
            side.lower = add_local(kernel, loop, "lower", kind);
            side.upper = add_local(kernel, loop, "upper", kind);
            Position at = kernel->outline.unit->at;
            arrput(stmts,
                   build_assign(at, build_symbol(side.lower), build_element(box, 2 * a + 1)));
            arrput(stmts,
                   build_assign(at, build_symbol(side.upper), build_element(box, 2 * a + 2)));
        }
        if (axis->loops && axis->kind == AXIS_CYCLIC) {
            side.position = add_local(kernel, axis->loops[0], "local", INDEX_KIND);
            side.indices = input_dummy(kernel, indices[cyclic]->name, indices[cyclic]);
            cyclic++;
        }
        arrput(kernel->sides, side);
    }
    return stmts;
}

static void clamp_to_interval(Kernel *kernel, const Loop *loop, const Side *side, Stmt ***out)
{
    Program *program = kernel->program;
    Stmt *stmt = loop->stmt;
    Expr *lower = build_symbol(side->lower);
    Expr *upper = build_symbol(side->upper);
    if (loop->step == 1 || loop->step == -1) {
        Expr **low = loop->step > 0 ? &stmt->first : &stmt->last;
        Expr **high = loop->step > 0 ? &stmt->last : &stmt->first;
        *low = build_extreme(program, "max", EXPRS(*low, lower));
        *high = build_extreme(program, "min", EXPRS(*high, upper));
        return;
    }
    const char *name = pool_format("%s_loop", stmt->target->symbol->name);
    Symbol *range = build_vector(kernel->outline.unit, name, type_integer(INDEX_KIND), 3);
    arrput(*out,
           build_assign(stmt->at, build_symbol(range),
                        build_index_array(EXPRS(stmt->first, stmt->last, copy_expr(stmt->step)))));
    arrput(*out, runtime_call(program, stmt->at, "clip",
                              EXPRS(build_symbol(range), build_index(program, lower),
                                    build_index(program, upper))));
    stmt->first = build_converted(program, build_element(range, 1), stmt->target->type.kind);
    stmt->last = build_converted(program, build_element(range, 2), stmt->target->type.kind);
}

/* `rising` if the loop counts up, and otherwise `falling`. */
static Expr *by_direction(const Kernel *kernel, const Loop *loop, Expr *rising, Expr *falling)
{
    if (loop->step != 0)
        return loop->step > 0 ? rising : falling;
    Expr *is_rising = build_binary(OP_GT, copy_expr(loop->stmt->step), build_integer(0));
    return intrinsic_call(kernel->program, "merge", EXPRS(rising, falling, is_rising));
}

static Expr *position_of(const Kernel *kernel, const Side *side, Expr *index)
{
    return runtime_function(kernel->program, "position", type_integer(INDEX_KIND),
                            EXPRS(build_symbol(side->indices), build_symbol(side->upper), index));
}

/* Where the axis lists every index, a loop with a longer step passes over some. */
static void skip_between_steps(Kernel *kernel, const Loop *loop, Stmt ***out)
{
    Stmt *stmt = loop->stmt;
    int kind = stmt->target->type.kind;
    Symbol *first = add_local(kernel, loop, "first", kind);
    Symbol *step = add_local(kernel, loop, "step", kind);
    arrput(*out, build_assign(stmt->at, build_symbol(first), copy_expr(stmt->first)));
    arrput(*out, build_assign(stmt->at, build_symbol(step), copy_expr(stmt->step)));
    Expr *advance = build_subtract(copy_expr(stmt->target), build_symbol(first));
    Expr *rest = intrinsic_call(kernel->program, "mod", EXPRS(advance, build_symbol(step)));
    stmt->body =
        STMTS(build_if(stmt->at, build_binary(OP_EQ, rest, build_integer(0)), stmt->body, NULL));
}

/* The loop runs over the positions of this rank's indices, and looks each index up. */
static void run_over_positions(Kernel *kernel, const Loop *loop, const Axis *axis, const Side *side,
                               Stmt ***out)
{
    Stmt *stmt = loop->stmt;
    Expr *low = build_symbol(side->lower);
    Expr *high = build_symbol(side->upper);
    if (!partition_axis_is_tight(axis)) {
        if (loop->step != 1 && loop->step != -1)
            skip_between_steps(kernel, loop, out);
        Expr *first = build_index(kernel->program, stmt->first);
        Expr *last = build_index(kernel->program, stmt->last);
        Expr *least = by_direction(kernel, loop, copy_expr(first), copy_expr(last));
        Expr *greatest = by_direction(kernel, loop, last, first);
        low = build_add(position_of(kernel, side, build_subtract(least, build_integer(1))),
                        build_integer(1));
        low = build_extreme(kernel->program, "max", EXPRS(low, build_symbol(side->lower)));
        high = position_of(kernel, side, greatest);
    }
    Expr *index = build_subscript(build_symbol(side->indices), EXPRS(build_symbol(side->position)));
    arrins(stmt->body, 0, build_assign(stmt->at, stmt->target, index));
    stmt->target = build_symbol(side->position);
    stmt->first = by_direction(kernel, loop, copy_expr(low), copy_expr(high));
    stmt->last = by_direction(kernel, loop, high, low);
    stmt->step =
        loop->step > 0 ? NULL : by_direction(kernel, loop, build_integer(1), build_integer(-1));
}

/* Elections */

/* The place of a site in serial order, after a 1 that says that it was passed. */
static Expr **key_of(const Program *program, const Partition *partition, const Election *election,
                     const Point *site)
{
    bool has_rivals = partition_sites_differ(partition, election->sites);
    Expr **key = has_rivals ? EXPRS(build_integer(site->order)) : NULL;
    for (const Loop *loop = partition_site_loop(partition, election->sites, site); loop;
         loop = loop->parent) {
        Expr *index = copy_expr(loop->stmt->target);
        Expr *direction = build_integer(loop->step > 0 ? 1 : -1);
        if (loop->step == 0)
            direction = intrinsic_call(program, "sign",
                                       EXPRS(build_integer_of_kind(1, loop->stmt->step->type.kind),
                                             copy_expr(loop->stmt->step)));
        arrins(key, 0, build_multiply(direction, index));
        if (has_rivals)
            arrins(key, 0, build_integer(loop->order));
    }
    if (election->best && election->search.keeps_first)
        FOR_INDEX (i, key)
            key[i] = build_multiply(build_integer(-1), key[i]);
    arrins(key, 0, build_integer(1));
    return key;
}

int kernel_key_length(const Program *program, const Partition *partition, const Election *election)
{
    int length = 0;
    FOR_EACH (site, election->sites) {
        Expr **key = key_of(program, partition, election, site);
        length = COUNT(key) > length ? COUNT(key) : length;
    }
    return length;
}

static void note_sites(Stmt *stmt, Stmt ***out, void *context)
{
    const Kernel *kernel = context;
    const Partition *partition = kernel->partition;
    FOR_INDEX (e, partition->elections)
        FOR_EACH (site, partition->elections[e].sites) {
            if (site->stmt != stmt)
                continue;
            Expr **key = key_of(kernel->program, partition, &partition->elections[e], site);
            while (COUNT(key) < kernel->keys[e]->dimensions[0].upper->value)
                arrput(key, build_integer(0));
            arrput(*out,
                   build_assign(stmt->at, build_symbol(kernel->keys[e]), build_index_array(key)));
        }
    arrput(*out, stmt);
}

static void restrict_loop(Stmt *stmt, Stmt ***out, void *context)
{
    Kernel *kernel = context;
    FOR_INDEX (a, kernel->partition->axes) {
        const Axis *axis = &kernel->partition->axes[a];
        FOR_EACH (loop, axis->loops) {
            if (loop->stmt == stmt && axis->kind == AXIS_CYCLIC)
                run_over_positions(kernel, loop, axis, &kernel->sides[a], out);
            else if (loop->stmt == stmt)
                clamp_to_interval(kernel, loop, &kernel->sides[a], out);
        }
    }
    arrput(*out, stmt);
}

Stmt *kernel_outline(Lowering *lowering, const Partition *partition, KernelArguments *arguments)
{
    Stmt *root = partition->nest->root;
    Kernel kernel = {lowering->program, partition,
                     .outline = outline_begin(lowering->program,
                                              arguments->host ? arguments->host : lowering->unit,
                                              pool_format("nest_%d", root->at.line), root->at)};
    Symbol *box = input_dummy(&kernel, "box", arguments->box);
    Symbol *views = input_dummy(&kernel, "views", arguments->views);
    Stmt **body = add_sides(&kernel, box, arguments->indices);
    FOR_INDEX (w, partition->windows)
        add_window(&kernel, w, views, arguments->parts[w]);
    FOR_EACH (key, arguments->keys)
        arrput(kernel.keys,
               vector_dummy(&kernel, key->name, key, copy_expr(key->dimensions[0].upper)));
    Stmt **nest =
        walk_rewrite(walk_rewrite(STMTS(root), note_sites, &kernel), restrict_loop, &kernel);
    if (partition->schedule)
        nest = inspector_add_passes(&kernel.outline, partition, &arguments->schedule, nest);
    APPEND_ALL(body, nest);
    walk_all_exprs(body, pass_inquiry, &kernel);
    if (arguments->host)
        walk_all_exprs(body, pass_value, &kernel);
    Stmt *call =
        outline_end(&kernel.outline, body, partition->locals, partition->nest->scope.written);
    FOR_EACH (side, kernel.sides)
        arrput(arguments->lower_sides, side.lower);
    return call;
}
