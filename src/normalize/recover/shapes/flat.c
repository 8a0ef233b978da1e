/* Loops whose index is itself the linear subscript. DO k = i, n*m, n becomes a loop over m columns.
 * DO k = 1, n*m over an array with the stride n becomes a loop over m columns around one over n
 * rows, in which k is worked out from the two. */
#include "normalize/recover/shapes/shapes.h"

#include "analysis/labels.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "normalize/recover/common.h"

typedef struct {
    Region *region;
    struct {
        const Stmt *key;
        Stmt **value;
    } * replacements;
} Splitter;

static Symbol *part_of(const Region *region, const Symbol *index, int number)
{
    return NEW(Symbol, .kind = SYMBOL_VARIABLE,
               .name = name_of(pool_format("%s%d", index->name, number)), .at = index->at,
               .owner = region->procedure->unit, .type = index->type);
}

/* Whether a loop whose count is no known multiple of a stride is likely to run over all columns. */
static bool seems_whole(const Region *region, const Reference *reference, const Range *range,
                        const Polynomial *strides)
{
    FOR_EACH (row, region->procedure->rows)
        if (polynomial_equal(row, range->upper))
            return false;
    Polynomial index = polynomial_variable(range->index);
    return polynomial_equal(reference->subscripts[0], index) && !polynomial_atoms(range->lower) &&
           polynomial_atoms(range->upper) &&
           polynomial_atoms(polynomial_subtract(range->upper, strides[0]));
}

/* The extents of the dimensions that `trips` elements fill, if they are more than one. */
static Polynomial *extents_filled(Region *region, Polynomial trips, const Polynomial *strides,
                                  bool is_whole)
{
    Polynomial *extents = NULL;
    Polynomial below = polynomial_constant(1);
    FOR_INDEX (s, strides) {
        Polynomial rest = polynomial_exact_quotient(trips, strides[s]);
        if (rest ? polynomial_is(rest, 1) : !is_whole)
            break;
        is_whole &= !rest;
        arrput(extents, guard_quotient(region, strides[s], below));
        below = strides[s];
    }
    if (extents)
        arrput(extents, guard_quotient(region, trips, below));
    return extents;
}

/* Loops of these extents, innermost first, in which the index goes from `first` by `stride`. */
static Stmt **nest_of_parts(const Region *region, Stmt *loop, Polynomial first, Polynomial stride,
                            Polynomial *extents)
{
    const Program *program = region->program;
    Symbol *index = loop->target->symbol;
    Polynomial value = first;
    Stmt *setting = build_assign(loop->at, NULL, NULL);
    Stmt **nest = STMTS(setting);
    FOR_INDEX (d, extents) {
        Symbol *part = part_of(region, index, d + 1);
        nest = STMTS(build_do(loop->at, part, build_integer(1),
                              polynomial_expr(program, extents[d], index->type.kind), NULL, nest));
        value = polynomial_add(
            value, polynomial_multiply(stride, polynomial_offset(polynomial_variable(part), -1)));
        stride = polynomial_multiply(stride, extents[d]);
    }
    *setting = *recover_assignment(program, loop->at, index, value);
    arrput(nest, recover_assignment(program, loop->at, index, polynomial_add(first, stride)));
    return nest;
}

static void consider(Splitter *splitter, const Reference *reference, const Polynomial *strides)
{
    Region *region = splitter->region;
    const Enclosure *around = reference->enclosure;
    while (around && around->construct->kind != STMT_DO)
        around = around->outer;
    Stmt *loop = around ? around->construct : NULL;
    const Range *range = around ? around->ranges : NULL;
    if (!range || range->index != loop->target->symbol || loop->step ||
        hmgeti(splitter->replacements, loop) >= 0 ||
        !polynomial_is(references_slope(reference, 0, range->index), 1) || labels_leave(loop->body))
        return;
    Polynomial trips = polynomial_offset(polynomial_subtract(range->upper, range->lower), 1);
    Polynomial *extents =
        values_is_steady(&region->changes, trips)
            ? extents_filled(region, trips, strides, seems_whole(region, reference, range, strides))
            : NULL;
    FOR_EACH (extent, extents)
        if (!guard_require(region, extent))
            return;
    if (extents)
        hmput(splitter->replacements, loop,
              nest_of_parts(region, loop, range->lower, polynomial_constant(1), extents));
}

static void replace(Stmt *stmt, Stmt ***out, void *context)
{
    Splitter *splitter = context;
    Stmt **nest = hmget(splitter->replacements, stmt);
    if (nest) { /* only now, since loops in the body may have been replaced too */
        Stmt *innermost = nest[0];
        while (innermost->body[0]->kind == STMT_DO)
            innermost = innermost->body[0];
        APPEND_ALL(innermost->body, stmt->body);
    }
    APPEND_ALL(*out, nest ? nest : STMTS(stmt));
}

static bool replace_all(Splitter *splitter)
{
    if (hmlen(splitter->replacements) == 0)
        return false;
    splitter->region->stmts = walk_rewrite(splitter->region->stmts, replace, splitter);
    return true;
}

bool flat_split_loops(Region *region, Strides *strides)
{
    Splitter splitter = {.region = region};
    FOR_EACH (reference, region->references) {
        const Symbol *array = reference.array;
        if (hmget(strides, array))
            consider(&splitter, &reference, hmget(strides, array));
    }
    return replace_all(&splitter);
}

/* The count is the quotient of a long division, if the remainder is less than the step. */
static void count_steps(Splitter *splitter, const Enclosure *enclosure)
{
    Region *region = splitter->region;
    Stmt *loop = enclosure->construct;
    const Values *before = &enclosure->before;
    if (loop->kind != STMT_DO || !loop->step || !values_can_track(loop->target->symbol) ||
        hmgeti(splitter->replacements, loop) >= 0 || labels_leave(loop->body))
        return;
    Changes changes = values_changes(before->unit, STMTS(loop));
    Polynomial first = values_read(before, loop->first);
    Polynomial step = values_read(before, loop->step);
    Polynomial reach =
        polynomial_add(polynomial_subtract(values_read(before, loop->last), first), step);
    Polynomial *parts = polynomial_trend(step) > 0 && values_is_steady(&changes, first)
                            ? strides_divide(VECTOR(Polynomial, step), before->ranges, reach)
                            : NULL;
    if (!parts || !polynomial_atoms(parts[1]) || !values_is_steady(&changes, parts[1]) ||
        !guard_require(region, polynomial_offset(step, -1)) ||
        !guard_require_everywhere(region, before->ranges, parts[0]) ||
        !guard_require_everywhere(region, before->ranges, parts[1]) ||
        !guard_require_everywhere(region, before->ranges,
                                  polynomial_subtract(step, polynomial_offset(parts[0], 1))))
        return;
    hmput(splitter->replacements, loop,
          nest_of_parts(region, loop, first, step, VECTOR(Polynomial, parts[1])));
}

bool flat_count_steps(Region *region)
{
    Splitter splitter = {.region = region};
    FOR_EACH (reference, region->references)
        for (const Enclosure *around = reference.enclosure; around; around = around->outer)
            count_steps(&splitter, around);
    return replace_all(&splitter);
}
