/* Chooses the bounds and the mapping of temporary arrays. */
#include "normalize/array/temporary.h"

#include "analysis/usage.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "mapping/layout.h"
#include "normalize/array/element.h"
#include "normalize/array/index.h"

/* Up to this size, an array that is not mapped and has constant bounds needs no ALLOCATE. */
enum { SMALL_ELEMENTS = 4096 };

/* `loops` has one for each dimension of the temporary, and each is followed at most once. */
static AlignSubscript align_subscript(Rewriter *rewriter, Expr *subscript, Stmt **loops,
                                      bool *is_followed)
{
    if (!rewriter_is_simple(subscript))
        return (AlignSubscript){.kind = ALIGN_REPLICATE};
    if (!rewriter_varies(rewriter, subscript))
        return (AlignSubscript){.kind = ALIGN_FIXED, .offset = copy_expr(subscript)};
    FOR_INDEX (d, loops) {
        int64_t stride = 0;
        Expr *offset = NULL;
        if (is_followed[d] || !index_split(subscript, loops[d]->target->symbol, &stride, &offset) ||
            stride == 0 || rewriter_varies(rewriter, offset))
            continue;
        is_followed[d] = true;
        return (AlignSubscript){.kind = ALIGN_FOLLOW,
                                .dimension = d,
                                .stride = build_integer(stride),
                                .offset = copy_expr(offset)};
    }
    return (AlignSubscript){.kind = ALIGN_REPLICATE};
}

/* The alignment that distributes the most dimensions, or null if none distributes any. */
static Mapping *best_alignment(Rewriter *rewriter, Expr *home, Stmt **loops)
{
    Mapping *best = NULL;
    int most = 0;
    Use *uses = home ? usage_of_expr(home) : NULL;
    FOR_EACH (use, uses) {
        Expr *element = expr_reference(use.designator);
        if (!use.variable->layout || element->kind != EXPR_SUBSCRIPT || element->rank > 0)
            continue;
        Mapping *mapping = NEW(Mapping, .at = rewriter->at, .target = use.variable);
        bool is_followed[MAX_RANK] = {0};
        int distributed = 0;
        FOR_INDEX (d, use.variable->dimensions) {
            AlignSubscript subscript =
                align_subscript(rewriter, element->operands[d + 1], loops, is_followed);
            distributed += subscript.kind == ALIGN_FOLLOW &&
                           use.variable->layout->dimensions[d].spread != SPREAD_NONE;
            arrput(mapping->subscripts, subscript);
        }
        if (distributed > most) {
            most = distributed;
            best = mapping;
        }
    }
    return best;
}

static bool is_small(const Bounds *bounds)
{
    int64_t size = 1;
    FOR_INDEX (d, bounds) {
        int64_t lower = 0, upper = 0;
        if (!constant_integer(bounds[d].lower, &lower) ||
            !constant_integer(bounds[d].upper, &upper) || upper - lower >= SMALL_ELEMENTS / size)
            return false;
        size *= upper >= lower ? upper - lower + 1 : 1;
    }
    return true;
}

static Expr *bound_of(Rewriter *rewriter, Stmt *loop, Stmt *const *outer, bool is_upper)
{
    Stmt **loops = NULL;
    APPEND_ALL(loops, outer);
    ADD_ONCE(loops, loop);
    Expr *bound = loops_extreme(rewriter, loops, loop->target, is_upper);
    if (bound)
        return bound;
    /* Inside a FORALL's loops the axes' bounds may vary, as the array is allocated there too. */
    rewriter->failed |= outer || loop_step(loop) == 0;
    return (loop_step(loop) > 0) == is_upper ? loop->last : loop->first;
}

/* Gives the array a dimension for each loop, and returns the element of the current iteration. */
static Expr *allocate(Rewriter *rewriter, Symbol *array, Stmt **loops, Stmt *const *outer)
{
    Bounds *bounds = NULL;
    Expr **subscripts = NULL;
    FOR_EACH (loop, loops) {
        arrput(bounds, ((Bounds){bound_of(rewriter, loop, outer, false),
                                 bound_of(rewriter, loop, outer, true)}));
        arrput(subscripts, loop->target);
    }
    if (!array->layout && is_small(bounds)) {
        array->attributes &= ~(unsigned)ATTR_ALLOCATABLE;
        array->dimensions = bounds;
    } else {
        rewriter_emit(rewriter, build_allocate(rewriter->at, array, bounds));
        arrins(rewriter->frame->after, 0, build_deallocate(rewriter->at, array));
    }
    arrput(rewriter->temporaries, array);
    return build_subscript(build_symbol(array), subscripts);
}

static Stmt **dimension_loops(const Axis *axes, Stmt *const *outer)
{
    Stmt **loops = NULL;
    FOR_INDEX (d, axes)
        arrput(loops, axes[d].loop);
    for (int i = COUNT(outer) - 1; i >= 0; i--)
        arrput(loops, outer[i]);
    return loops;
}

Expr *temporary_element(Rewriter *rewriter, const char *name, Type type, const Axis *axes,
                        Stmt *const *outer, Expr *home)
{
    Stmt **loops = dimension_loops(axes, outer);
    Symbol *variable = rewriter_variable(rewriter, name, type, COUNT(loops));
    if (!loops)
        return build_symbol(variable);
    bool may_map = !rewriter->failed && !rewriter->frame->is_inside;
    Mapping *mapping = may_map ? best_alignment(rewriter, home, loops) : NULL;
    if (mapping)
        layout_give(variable, mapping);
    return allocate(rewriter, variable, loops, outer);
}

Expr *temporary_section(Expr *element, const Axis *axes)
{
    Expr *section = rewriter_node(element);
    section->rank = COUNT(axes);
    FOR_INDEX (d, axes) {
        const Stmt *loop = axes[d].loop;
        section->operands[d + 1] = build_triplet(loop->first, loop->last, loop->step);
    }
    return section;
}

Symbol *temporary_in_blocks(Rewriter *rewriter, Type type, int rank, int dimension)
{
    Symbol *array = rewriter_variable(rewriter, "copy", type, rank);
    Mapping *mapping =
        NEW(Mapping, .at = rewriter->at, .formats = layout_in_blocks(rank, dimension));
    if (!rewriter->failed && !rewriter->frame->is_inside)
        layout_give(array, mapping);
    return array;
}

Expr *temporary_element_in_blocks(Rewriter *rewriter, Type type, const Axis *axes, int dimension)
{
    Symbol *array = temporary_in_blocks(rewriter, type, COUNT(axes), dimension);
    return allocate(rewriter, array, dimension_loops(axes, NULL), NULL);
}

Expr *temporary_element_beside(Rewriter *rewriter, Type type, const Axis *axes, Expr *like)
{
    Expr *home = element_of(rewriter, like, axes, NULL);
    if (!best_alignment(rewriter, home, dimension_loops(axes, NULL)))
        return temporary_element_in_blocks(rewriter, type, axes, COUNT(axes) - 1);
    return temporary_element(rewriter, "copy", type, axes, NULL, home);
}

Expr *temporary_fill(Rewriter *rewriter, Expr *element, const Axis *axes, Expr *value)
{
    piece_assign(rewriter, axes, element, value);
    return temporary_section(element, axes);
}

Expr *temporary_copy(Rewriter *rewriter, Expr *value)
{
    Axis *axes = axes_over(rewriter, value, true);
    Expr *home = element_of(rewriter, value, axes, NULL);
    Expr *element = temporary_element(rewriter, "copy", value->type, axes, NULL, home);
    return temporary_fill(rewriter, element, axes, value);
}

Expr *temporary_copy_whole_along(Rewriter *rewriter, Expr *value, int dimension)
{
    int last = value->rank - 1;
    Axis *axes = axes_over(rewriter, value, true);
    Expr *element = temporary_element_in_blocks(rewriter, value->type, axes,
                                                dimension == last ? last - 1 : last);
    return temporary_fill(rewriter, element, axes, value);
}

Expr *temporary_whole(const Rewriter *rewriter, Expr *expr)
{
    if (expr->kind != EXPR_SUBSCRIPT || !CONTAINS(rewriter->temporaries, expr_variable(expr)))
        return expr;
    for (int i = 1; i < COUNT(expr->operands); i++)
        if (expr->operands[i]->kind != EXPR_TRIPLET || expr->operands[i]->operands[2])
            return expr;
    return expr->operands[0];
}
