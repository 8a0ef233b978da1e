/* Walks an expression from the top, and replaces each part that cannot wait for the statement's own
 * loops by a variable that is computed before them. Within a FORALL or an implied DO, a part that
 * does not depend on the indices is computed before those loops too. */
#include "normalize/array/hoist.h"

#include "analysis/effects.h"
#include "analysis/guards.h"
#include "analysis/usage.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "mapping/layout.h"
#include "normalize/array/inquiry.h"
#include "normalize/array/matmul.h"
#include "normalize/array/piece.h"
#include "normalize/array/prepare.h"
#include "normalize/array/reduce.h"
#include "normalize/array/reorder.h"
#include "normalize/array/shape.h"
#include "normalize/array/store.h"
#include "normalize/array/temporary.h"
#include "normalize/library/mapped.h"

bool hoist_is_concerned(const Expr *expr)
{
    return expr_is_mapped(expr) || layout_call_is_mapped(expr);
}

static Expr *with_keyword(Expr *expr, Name keyword)
{
    if (expr->keyword == keyword)
        return expr;
    Expr *node = rewriter_node(expr);
    node->keyword = keyword;
    return node;
}

Expr *hoist_operands(Rewriter *rewriter, Expr *expr)
{
    Expr *node = rewriter_node(expr);
    FOR_INDEX (i, node->operands)
        node->operands[i] = hoist_expr(rewriter, node->operands[i]);
    return node;
}

static bool has_mapped_operand(const Expr *call)
{
    FOR_EACH (operand, call->operands)
        if (shape_is_mapped(operand))
            return true;
    return false;
}

static bool is_array_or_section(const Expr *expr)
{
    if (expr->kind != EXPR_SUBSCRIPT)
        return expr->kind == EXPR_SYMBOL;
    for (int i = 1; i < COUNT(expr->operands); i++)
        if (expr->operands[i]->kind != EXPR_TRIPLET && expr->operands[i]->rank > 0)
            return false;
    return expr->operands[0]->kind == EXPR_SYMBOL;
}

static Expr *as_argument(Rewriter *rewriter, Expr *hoisted)
{
    if (!hoisted || hoisted->kind == EXPR_IMPLIED_DO)
        return hoisted;
    Expr *value = hoisted;
    if (shape_is_mapped(value) && !is_array_or_section(value))
        value = temporary_copy(rewriter, prepare_expr(rewriter, value));
    return with_keyword(temporary_whole(rewriter, value), hoisted->keyword);
}

static Expr *with_arguments(Rewriter *rewriter, Expr *call)
{
    FOR_INDEX (i, call->operands) {
        Expr *operand = call->operands[i];
        bool is_call = call->kind == EXPR_CALL || call->kind == EXPR_INTRINSIC;
        if (!is_call || !expr_variable(operand) || is_array_or_section(operand) ||
            !effects_call_defines(call, i))
            call->operands[i] = as_argument(rewriter, operand);
    }
    return call;
}

/* Computes the call for each value that DIM may have, and chooses at run time. */
static Expr *choose_dimension(Rewriter *rewriter, Expr *call)
{
    int slot = POSITION_OF(call->operands, intrinsic_argument(call, "dim"));
    Expr *dim = rewriter_stable(rewriter, call->operands[slot]);
    rewriter->failed |= expr_may_be_absent(dim);
    Symbol *result = temporary_in_blocks(rewriter, call->type, call->rank, call->rank - 1);
    Stmt **choice = NULL;
    for (int d = expr_is_intrinsic(call, "spread") ? call->rank : call->operands[0]->rank; d >= 1;
         d--) {
        Expr *version = rewriter_node(call);
        version->operands[slot] = build_integer(d);
        rewriter_open(rewriter);
        store_assignment(rewriter, build_symbol(result), version);
        Stmt **body = rewriter_close(rewriter);
        Expr *is_chosen = build_binary(OP_EQ, dim, build_integer(d));
        choice = choice ? STMTS(build_if(rewriter->at, is_chosen, body, choice)) : body;
    }
    rewriter_emit_all(rewriter, choice);
    arrins(rewriter->frame->after, 0, build_deallocate(rewriter->at, result));
    return build_symbol(result);
}

static Expr *hoist_intrinsic(Rewriter *rewriter, Expr *expr)
{
    Expr *call = hoist_operands(rewriter, expr);
    if (!has_mapped_operand(call))
        return call;
    if (reorder_handles(rewriter, call))
        return reorder_call(rewriter, call);
    if (mapped_library_handles(rewriter, call))
        return mapped_library_call(rewriter, call);
    if (expr_is_intrinsic(call, "matmul"))
        return matmul_call(rewriter, call, NULL);
    bool reduces = reduce_handles(rewriter, call);
    if (!reduces && !expr_is_intrinsic(call, "cshift eoshift spread"))
        return with_arguments(rewriter, call);
    if (shape_dimension(call, 0) == SHAPE_RUN_TIME)
        return choose_dimension(rewriter, call);
    return reduce_call(rewriter, call);
}

static Expr *hoist_call(Rewriter *rewriter, Expr *expr, bool leaves_loops)
{
    Expr *call = with_arguments(rewriter, hoist_operands(rewriter, expr));
    if (!layout_call_is_mapped(expr))
        return leaves_loops && has_mapped_operand(call) ? rewriter_save(rewriter, "result", call)
                                                        : call;
    Symbol *result = layout_result_temporary(rewriter->unit, expr);
    if (rewriter->frame->is_inside)
        arrput(rewriter->varying, result);
    rewriter_emit(rewriter, build_assign(rewriter->at, build_symbol(result), call));
    arrins(rewriter->frame->after, 0, build_deallocate(rewriter->at, result));
    return build_symbol(result);
}

/* A zero divisor may be just what leaves the loops without trips, or their mask false. */
static bool is_guarded_division(const Expr *expr, const void *context)
{
    const Rewriter *rewriter = context;
    Use *uses = guards_is_risky_division(expr) ? usage_of_expr(expr->operands[1]) : NULL;
    FOR_EACH (use, uses)
        FOR_EACH (control, rewriter->controls)
            if (expr_mentions(control, use.variable))
                return true;
    return false;
}

static Expr *hoist_whole(Rewriter *rewriter, Expr *expr)
{
    Frame *frame = rewriter->frame;

    while (rewriter->frame->is_inside && !rewriter_varies(rewriter, expr) &&
           !expr_any(expr, is_guarded_division, rewriter))
        rewriter->frame = rewriter->frame->parent;
    Expr *result = expr->kind == EXPR_CALL ? hoist_call(rewriter, expr, rewriter->frame != frame)
                                           : hoist_intrinsic(rewriter, expr);
    rewriter->frame = frame;
    return result;
}

/* An item that needs statements of its own in each iteration gets a loop that runs them, and
 * becomes an element of the table which that loop fills. `loops` are the implied DOs around it. */
static Expr *hoist_item(Rewriter *rewriter, Expr *item, Stmt **loops)
{
    rewriter_open(rewriter);
    rewriter->frame->is_inside = true;
    Expr *value = as_argument(rewriter, hoist_expr(rewriter, item));
    bool needs_table = rewriter->frame->before;
    if (needs_table && value->rank > 0)
        value = prepare_expr(rewriter, value);
    Frame inside = rewriter_leave(rewriter);
    if (!needs_table)
        return value;

    Axis *axes = value->rank > 0 ? axes_over(rewriter, value, true) : NULL;
    Symbol **computed = effects_written(inside.before); /* too late to size the table by */
    FOR_EACH (axis, axes)
        FOR_EACH (variable, computed)
            rewriter->failed |= expr_mentions(axis.loop->first, variable) ||
                                expr_mentions(axis.loop->last, variable);
    Expr *entry = temporary_element(rewriter, "table", value->type, axes, loops, NULL);
    Stmt *store = build_assign(rewriter->at, entry, value);
    rewriter->failed |= !effects_expr_is_local(value);
    APPEND_ALL(inside.before, piece_nests(rewriter, axes, STMTS(store)));
    APPEND_ALL(inside.before, inside.after);
    rewriter_emit_all(rewriter, loops_around(loops, inside.before));
    return temporary_section(entry, axes);
}

static bool has_side_effects(const Expr *expr)
{
    if (expr->kind != EXPR_CALL)
        return false;
    const Effects *effects = effects_of_call(expr);
    FOR_INDEX (i, expr->operands)
        if (expr_variable(expr->operands[i]) && effects_call_defines(expr, i))
            return true;
    return effects->acts || effects->is_opaque || effects->writes;
}

static Expr *hoist_implied_do(Rewriter *rewriter, Expr *implied_do, Stmt **outer)
{
    Expr *node = rewriter_node(implied_do);
    Expr **parts = node->operands;
    for (int i = IMPLIED_FIRST; i < IMPLIED_ITEMS; i++) {
        arrput(rewriter->controls, parts[i]);
        Expr *bound = hoist_expr(rewriter, parts[i]);
        rewriter->failed |=
            outer && rewriter_varies(rewriter, parts[i]) && !expr_equal(bound, parts[i]);
        parts[i] = bound;
    }
    Expr *variable = parts[IMPLIED_VARIABLE];
    Checkpoint checkpoint = rewriter_checkpoint(rewriter);
    Symbol *index = rewriter_own_index(rewriter, variable->symbol->name, variable->type);
    Stmt **loops = NULL;
    APPEND_ALL(loops, outer);
    arrput(loops, build_do(rewriter->at, index, parts[IMPLIED_FIRST], parts[IMPLIED_LAST],
                           parts[IMPLIED_STEP], NULL));
    for (int i = IMPLIED_ITEMS; i < COUNT(parts); i++) {
        Expr *item = copy_substituting(parts[i], variable->symbol, build_symbol(index));
        item = item->kind == EXPR_IMPLIED_DO ? hoist_implied_do(rewriter, item, loops)
                                             : hoist_item(rewriter, item, loops);
        parts[i] = copy_substituting(item, index, variable);
    }
    bool is_index_unused = COUNT(rewriter->unit->symbols) == checkpoint.symbols + 1;
    if (is_index_unused && !rewriter->failed)
        rewriter_undo(rewriter, checkpoint);
    return node;
}

static Expr *hoist_constructor(Rewriter *rewriter, Expr *constructor)
{
    Expr *node = hoist_operands(rewriter, constructor);
    FOR_INDEX (i, node->operands) {
        Expr *item = node->operands[i];
        if (item->kind != EXPR_IMPLIED_DO && item->rank > 1 && shape_is_mapped(item) &&
            !rewriter->frame->is_inside)
            node->operands[i] = reorder_flatten(rewriter, item);
    }
    return node;
}

/* A temporary's bounds must not pass to an allocatable component. */
static Expr *hoist_structure(Rewriter *rewriter, Expr *structure)
{
    Expr *node = with_arguments(rewriter, hoist_operands(rewriter, structure));
    FOR_INDEX (m, node->operands) {
        Expr *value = node->operands[m];
        if (value && value->rank > 0 && shape_is_whole(value) &&
            !shape_is_whole(structure->operands[m]))
            node->operands[m] =
                with_keyword(build_paren(with_keyword(value, NULL)), value->keyword);
    }
    return node;
}

static Expr *hoist_node(Rewriter *rewriter, Expr *expr)
{
    Form form = shape_form(expr);
    bool is_whole = form == FORM_SCALAR || form == FORM_OPAQUE;
    switch (expr->kind) {
    case EXPR_IMPLIED_DO:
        /* Side effects tie each item to its trip. */
        return expr_has(expr, hoist_is_concerned) && !expr_has(expr, has_side_effects)
                   ? hoist_implied_do(rewriter, expr, NULL)
                   : expr;
    case EXPR_ARRAY:
        return hoist_constructor(rewriter, expr);
    case EXPR_STRUCTURE:
        return hoist_structure(rewriter, expr);
    case EXPR_INTRINSIC:
        if (intrinsic_class(expr) == INTRINSIC_INQUIRY)
            return expr_has(expr, hoist_is_concerned) ? inquiry_reduce(rewriter, expr) : expr;
        is_whole &= intrinsic_class(expr) != INTRINSIC_ELEMENTAL;
        /* fall through */
    case EXPR_CALL:
        if (is_whole)
            return hoist_whole(rewriter, expr);
        /* fall through */
    default:
        return hoist_operands(rewriter, expr);
    }
}

Expr *hoist_expr(Rewriter *rewriter, Expr *expr)
{
    if (!expr || rewriter->failed)
        return expr;
    return with_keyword(hoist_node(rewriter, expr), expr->keyword);
}

Expr *hoist_argument(Rewriter *rewriter, Expr *expr)
{
    return as_argument(rewriter, hoist_expr(rewriter, expr));
}
