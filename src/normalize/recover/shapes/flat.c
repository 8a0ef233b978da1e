/* DO k = 1, n*m over an array with the stride n becomes a loop over m columns around one over n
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

/* The extents of the dimensions that `trips` elements fill, if they are more than one. */
static Polynomial *extents_filled(Polynomial trips, const Polynomial *strides)
{
    Polynomial *extents = NULL;
    Polynomial below = polynomial_constant(1);
    FOR_INDEX (s, strides) {
        Polynomial extent = polynomial_exact_quotient(strides[s], below);
        Polynomial rest = polynomial_exact_quotient(trips, strides[s]);
        if (!extent || !rest || polynomial_is(rest, 1))
            break;
        arrput(extents, extent);
        below = strides[s];
    }
    if (extents)
        arrput(extents, polynomial_exact_quotient(trips, below));
    return extents;
}

static Stmt **split_loop(Splitter *splitter, Stmt *loop, Polynomial first, Polynomial *extents)
{
    const Program *program = splitter->region->program;
    Symbol *index = loop->target->symbol;
    Polynomial value = first;
    Polynomial stride = polynomial_constant(1);
    Stmt **nest = NULL;
    Stmt *innermost = NULL;
    FOR_INDEX (d, extents) {
        Symbol *part =
            NEW(Symbol, .kind = SYMBOL_VARIABLE,
                .name = name_of(pool_format("%s%d", index->name, d + 1)), .at = index->at,
                .owner = splitter->region->procedure->unit, .type = index->type);
        nest = STMTS(build_do(loop->at, part, build_integer(1),
                              polynomial_expr(program, extents[d], index->type.kind), NULL, nest));
        innermost = innermost ? innermost : nest[0];
        value = polynomial_add(
            value, polynomial_multiply(stride, polynomial_offset(polynomial_variable(part), -1)));
        stride = polynomial_multiply(stride, extents[d]);
    }
    innermost->body = STMTS(recover_assignment(program, loop->at, index, value));
    APPEND_ALL(innermost->body, loop->body);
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
        values_is_steady(&region->changes, trips) ? extents_filled(trips, strides) : NULL;
    FOR_EACH (extent, extents)
        if (!guard_require(region, extent))
            return;
    if (extents)
        hmput(splitter->replacements, loop, split_loop(splitter, loop, range->lower, extents));
}

static void replace(Stmt *stmt, Stmt ***out, void *context)
{
    Splitter *splitter = context;
    Stmt **nest = hmget(splitter->replacements, stmt);
    APPEND_ALL(*out, nest ? nest : STMTS(stmt));
}

bool flat_split_loops(Region *region, Strides *strides)
{
    Splitter splitter = {.region = region};
    FOR_EACH (reference, region->references) {
        const Symbol *array = reference.array;
        if (hmget(strides, array))
            consider(&splitter, &reference, hmget(strides, array));
    }
    if (hmlen(splitter.replacements) == 0)
        return false;
    region->stmts = walk_rewrite(region->stmts, replace, &splitter);
    return true;
}
