/* Makes loops over array dimensions, and answers questions about their ranges. */
#include "normalize/array/axis.h"

#include "ir/constant.h"
#include "ir/walk.h"
#include "normalize/array/index.h"
#include "normalize/array/shape.h"

static Axis axis_over(Rewriter *rewriter, Span span, int dimension, bool is_dense)
{
    static const char *const names[MAX_RANK] = {"i1", "i2", "i3", "i4", "i5", "i6", "i7"};
    Symbol *index = rewriter_index(rewriter, names[dimension], type_integer(INDEX_KIND));
    int64_t stride = 0;
    bool is_constant = constant_integer(span.stride, &stride);
    if (stride != 1 && (is_dense || (is_constant && stride != -1))) {
        span = shape_from_one(span.extent);
        stride = 1;
    }
    Stmt *loop = build_do(rewriter->at, index, span.first, span.last,
                          stride == 1 ? NULL : span.stride, NULL);
    Expr *advance = index_subtract(loop->target, span.first);
    Expr *position =
        stride == 0 ? build_binary(OP_DIVIDE, advance, span.stride) : index_scale(advance, stride);
    return (Axis){loop, position, span.extent};
}

Axis *axes_over(Rewriter *rewriter, Expr *array, bool are_dense)
{
    int rank = array->rank;
    if (shape_form(array) == FORM_ELEMENTAL)
        FOR_EACH (operand, array->operands)
            rank = operand && operand->rank > rank ? operand->rank : rank;
    Axis *axes = NULL;
    for (int d = 0; d < rank; d++)
        arrput(axes, axis_over(rewriter, shape_span(rewriter, array, d), d, are_dense));
    return axes;
}

void axes_conform(Axis *axes, const Expr *value)
{
    FOR_INDEX (d, axes) {
        Stmt *loop = axes[d].loop;
        int64_t extent = 0;
        if (value->rank == COUNT(axes) && !loop->step && constant_extent(value, d, &extent)) {
            loop->last = index_add(loop->first, build_integer(extent - 1));
            axes[d].extent = build_integer(extent);
        }
    }
    if (value->rank > 0 && shape_form(value) == FORM_ELEMENTAL)
        FOR_EACH (operand, value->operands)
            if (operand)
                axes_conform(axes, operand);
}

Axis *axes_of_extents(Rewriter *rewriter, Expr **extents)
{
    Axis *axes = NULL;
    FOR_INDEX (d, extents)
        arrput(axes, axis_over(rewriter, shape_from_one(extents[d]), d, true));
    return axes;
}

Axis axis_along(Rewriter *rewriter, Expr *array, int dimension, int named_as)
{
    return axis_over(rewriter, shape_span(rewriter, array, dimension), named_as, false);
}

Axis *axes_without(const Axis *axes, int dimension)
{
    Axis *others = NULL;
    FOR_INDEX (d, axes)
        if (d != dimension)
            arrput(others, axes[d]);
    return others;
}

int64_t loop_step(const Stmt *loop)
{
    int64_t step = 1;
    return !loop->step || constant_integer(loop->step, &step) ? step : 0;
}

Stmt **loops_around(Stmt *const *loops, Stmt **body)
{
    for (int i = COUNT(loops) - 1; i >= 0; i--) {
        Stmt *loop = pool_copy(loops[i], sizeof(Stmt));
        loop->body = body;
        body = STMTS(loop);
    }
    return body;
}

static Expr *index_extreme(Rewriter *rewriter, const Stmt *loop, bool is_greatest)
{
    int64_t step = loop_step(loop);
    if (step == 0)
        return build_extreme(rewriter->program, is_greatest ? "max" : "min",
                             EXPRS(loop->first, loop->last));
    return (step > 0) == is_greatest ? loop->last : loop->first;
}

Expr *loops_extreme(Rewriter *rewriter, Stmt *const *loops, Expr *expr, bool is_greatest)
{
    for (int i = COUNT(loops) - 1; i >= 0; i--) {
        int64_t coefficient = 0;
        if (!index_split(expr, loops[i]->target->symbol, &coefficient, &expr))
            return NULL;
        Expr *index = index_extreme(rewriter, loops[i], (coefficient > 0) == is_greatest);
        expr = index_add(index_scale(index, coefficient), expr);
    }
    return rewriter_varies(rewriter, expr) ? NULL : expr;
}

static Expr *first_stored(Stmt **body)
{
    Stmt **all = walk_flat_stmts(body);
    FOR_EACH (stmt, all)
        if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SUBSCRIPT)
            return stmt->target;
    return NULL;
}

/* The first dimension of `element` that the loop runs along. */
static int dimension_of(const Stmt *loop, const Expr *element)
{
    int operand = 1;
    while (operand < COUNT(element->operands) &&
           !expr_mentions(element->operands[operand], loop->target->symbol))
        operand++;
    return operand - 1;
}

static bool should_interchange(const Stmt *outer, const Expr *element)
{
    if (COUNT(outer->body) != 1 || outer->body[0]->kind != STMT_DO)
        return false;
    const Stmt *inner = outer->body[0];
    Expr **bounds = EXPRS(inner->first, inner->last, inner->step);
    FOR_EACH (bound, bounds)
        if (expr_mentions(bound, outer->target->symbol))
            return false;
    return dimension_of(outer, element) < dimension_of(inner, element);
}

/* Moves the loop inwards past those that are better outside it. */
static void sink(Stmt *outer, const Expr *element)
{
    while (should_interchange(outer, element)) {
        Stmt *inner = outer->body[0];
        Stmt saved = *outer;
        *outer = *inner;
        outer->body = saved.body;
        saved.body = inner->body;
        *inner = saved;
        outer = inner;
    }
}

void loops_order(Stmt **nest)
{
    FOR_EACH (loop, nest) {
        Expr *element = loop->kind == STMT_DO ? first_stored(loop->body) : NULL;
        if (!element)
            continue;
        if (COUNT(loop->body) == 1)
            loops_order(loop->body);
        sink(loop, element);
    }
}
