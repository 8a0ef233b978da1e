/* A statement's loops are first built to store as they go. If that would let an iteration see what
 * another has stored, the values go to a temporary, and a second nest copies them. */
#include "normalize/array/store.h"

#include "analysis/effects.h"
#include "ir/walk.h"
#include "mapping/layout.h"
#include "normalize/array/dependence.h"
#include "normalize/array/element.h"
#include "normalize/array/hoist.h"
#include "normalize/array/matmul.h"
#include "normalize/array/prepare.h"
#include "normalize/array/shape.h"
#include "normalize/array/temporary.h"

Control store_within(Control control, Level level)
{
    Level *levels = NULL;
    APPEND_ALL(levels, control.levels);
    arrput(levels, level);
    return (Control){levels, control.masks};
}

Control store_masked(Control control, Expr *mask)
{
    Expr **masks = NULL;
    APPEND_ALL(masks, control.masks);
    arrput(masks, mask);
    return (Control){control.levels, masks};
}

/* In a FORALL, a statement on scalars already is what runs for each iteration. */
static bool is_on_arrays(const Stmt *stmt)
{
    return stmt->kind == STMT_WHERE ||
           shape_form(stmt->kind == STMT_CALL ? stmt->value : stmt->target) != FORM_SCALAR;
}

static Stmt **prepare_stmts(Rewriter *rewriter, Stmt **stmts)
{
    Stmt **prepared = NULL;
    FOR_EACH (stmt, stmts) {
        rewriter->failed |= stmt->kind != STMT_ASSIGN && stmt->kind != STMT_WHERE &&
                            (stmt->kind != STMT_CALL || shape_form(stmt->value) == FORM_OPAQUE);
        if (rewriter->failed)
            return stmts;
        Stmt *copy = NEW(Stmt, .kind = stmt->kind, .at = stmt->at);
        copy->condition = prepare_expr(rewriter, hoist_expr(rewriter, stmt->condition));
        copy->target = hoist_expr(rewriter, stmt->target);
        copy->value = stmt->kind == STMT_CALL ? hoist_operands(rewriter, stmt->value)
                                              : hoist_expr(rewriter, stmt->value);
        if (is_on_arrays(stmt)) {
            copy->target = prepare_expr(rewriter, copy->target);
            copy->value = prepare_expr(rewriter, copy->value);
        }
        copy->body = prepare_stmts(rewriter, stmt->body);
        copy->otherwise = prepare_stmts(rewriter, stmt->otherwise);
        arrput(prepared, copy);
    }
    return prepared;
}

Stmt **store_prepare(Rewriter *rewriter, Control *control, Stmt **stmts)
{
    if (!control->levels)
        return prepare_stmts(rewriter, stmts);
    rewriter_open(rewriter);
    rewriter->frame->is_inside = true;
    Stmt **prepared = prepare_stmts(rewriter, stmts);
    Level level = {.prelude = rewriter_leave(rewriter)};
    if (level.prelude.before)
        *control = store_within(*control, level);
    return prepared;
}

static Stmt **controlled_nests(Rewriter *rewriter, Control control, const Axis *axes, Stmt **body)
{
    for (int i = COUNT(control.masks) - 1; i >= 0; i--)
        body = STMTS(build_if(rewriter->at, control.masks[i], body, NULL));
    body = piece_nests(rewriter, axes, body);
    for (int i = COUNT(control.levels) - 1; i >= 0; i--) {
        Level level = control.levels[i];
        Stmt **inside = copy_stmts(level.prelude.before);
        APPEND_ALL(inside,
                   level.mask ? STMTS(build_if(rewriter->at, level.mask, body, NULL)) : body);
        APPEND_ALL(inside, level.prelude.after);
        body = loops_around(level.loops, inside);
        /* Each statement of a FORALL has its own copy of the loops, under its own line. */
        Stmt *loop = body[0];
        for (int depth = 0; depth < COUNT(level.loops); depth++, loop = loop->body[0])
            loop->at = rewriter->at;
    }
    return copy_stmts(body);
}

static void emit_ordered(Rewriter *rewriter, Stmt **nests)
{
    loops_order(nests);
    rewriter_emit_all(rewriter, nests);
}

/* The expression whose subscripts the loops follow. */
static Expr *leader_of(const Stmt *stmt)
{
    if (stmt->kind == STMT_WHERE)
        return stmt->body ? leader_of(stmt->body[0]) : stmt->condition;
    return stmt->target ? stmt->target : stmt->value;
}

bool store_directly(Rewriter *rewriter, Control control, Stmt **prepared, Symbol **written)
{
    if (rewriter->failed)
        return false;
    Checkpoint checkpoint = rewriter_checkpoint(rewriter);
    Axis *axes = axes_over(rewriter, leader_of(prepared[0]), false);
    if (prepared[0]->kind == STMT_ASSIGN)
        axes_conform(axes, prepared[0]->value);
    Stmt **nests = controlled_nests(rewriter, control, axes, prepared);
    if (rewriter->failed || !dependence_resolve(rewriter, nests, written)) {
        checkpoint.failed = rewriter->failed;
        rewriter_undo(rewriter, checkpoint);
        return false;
    }
    emit_ordered(rewriter, nests);
    return true;
}

Expr *store_save(Rewriter *rewriter, Control control, Expr *value, Expr *home)
{
    Stmt **outer = NULL;
    FOR_EACH (level, control.levels)
        APPEND_ALL(outer, level.loops);
    Axis *axes = axes_over(rewriter, home, false);
    Expr *place = element_of(rewriter, expr_mentions_mapped(home) ? home : value, axes, NULL);
    Expr *element = temporary_element(rewriter, "saved", value->type, axes, outer, place);
    Stmt *save = build_assign(rewriter->at, element, value);
    emit_ordered(rewriter, controlled_nests(rewriter, control, axes, STMTS(save)));
    return temporary_section(element, axes);
}

/* The statement with temporaries in place of the values that it reads. */
static Stmt *with_saved_values(Rewriter *rewriter, Control control, Stmt *stmt)
{
    if (stmt->kind == STMT_ASSIGN) {
        Expr *value = rewriter_node(stmt->value);
        /* A string is padded or cut on its way in. */
        value = value->type.base == TYPE_CHARACTER ? build_paren(value) : value;
        if (value->type.base == TYPE_CHARACTER && !value->type.length)
            value->type = stmt->target->type;
        return build_assign(stmt->at, stmt->target,
                            store_save(rewriter, control, value, stmt->target));
    }
    Expr *call = rewriter_node(stmt->value);
    FOR_INDEX (i, call->operands)
        if (call->operands[i] && !effects_call_defines(call, i))
            call->operands[i] = store_save(rewriter, control, call->operands[i], call->operands[0]);
    return build_call_statement(stmt->at, call);
}

/* The designator, or one of its triplets, with temporaries for the subscripts that the statement
 * may change. */
static Expr *with_saved_subscripts(Rewriter *rewriter, Control control, Expr *part,
                                   Symbol **written)
{
    Expr *node = rewriter_node(part);
    FOR_INDEX (i, node->operands) {
        Expr *operand = node->operands[i];
        if (!operand)
            continue;
        if (operand->kind == EXPR_TRIPLET || (i == 0 && part->kind != EXPR_TRIPLET))
            node->operands[i] = with_saved_subscripts(rewriter, control, operand, written);
        else if (dependence_reads(operand, written))
            node->operands[i] = store_save(rewriter, control, operand, operand);
    }
    return node;
}

/* `inner` is `control` with the statement's prelude, which the copying does without. */
static void store_prepared(Rewriter *rewriter, Control control, Control inner, Stmt *stmt)
{
    Symbol **written = effects_written(STMTS(stmt));
    if (store_directly(rewriter, inner, STMTS(stmt), written) || rewriter->failed)
        return;
    /* C has no other way. A pointer component seems to overlap anything, but once all that an
     * assignment reads is saved, nothing is left to ask. */
    bool saves_all = rewriter->takes_all && stmt->kind == STMT_ASSIGN;
    bool is_saved = saves_all && stmt->value->rank == 0 && !inner.levels;
    Stmt **copying = STMTS(is_saved ? copy_stmt(stmt) : with_saved_values(rewriter, inner, stmt));
    if (saves_all)
        copying[0]->target =
            with_saved_subscripts(rewriter, (Control){inner.levels, NULL}, stmt->target, written);
    if (COUNT(inner.levels) > COUNT(control.levels))
        rewriter->failed |=
            dependence_touches(copying, effects_written(arrlast(inner.levels).prelude.before));
    rewriter->failed |= !store_directly(rewriter, control, copying, saves_all ? NULL : written);
}

void store_statement(Rewriter *rewriter, Control control, Stmt *stmt)
{
    rewriter_open(rewriter);
    Control inner = control;
    Stmt **prepared = store_prepare(rewriter, &inner, STMTS(stmt));
    if (!rewriter->failed)
        store_prepared(rewriter, control, inner, prepared[0]);
    rewriter_emit_all(rewriter, rewriter_close(rewriter));
}

static bool is_allocatable(const Expr *target)
{
    return shape_is_whole(target) && (target->symbol->attributes & ATTR_ALLOCATABLE);
}

/* Whether the value is sure to have the shape that the target has now. */
static bool has_shape_of(const Expr *value, const Expr *target)
{
    Form form = shape_form(value);
    if (form == FORM_SHIFT)
        return has_shape_of(value->operands[0], target);
    for (int i = 0; form == FORM_ELEMENTAL && i < COUNT(value->operands); i++)
        if (has_shape_of(value->operands[i], target))
            return true;
    return expr_equal(value, target);
}

/* Allocation on assignment. The bounds start at 1 unless they are those of a whole array. */
static void allocate_for(Rewriter *rewriter, Expr *target, Expr *value, bool keeps_bounds)
{
    Position at = rewriter->at;
    Expr **bounds = NULL;
    Expr *differs = NULL;
    for (int d = 0; d < target->rank; d++) {
        Span span = shape_span(rewriter, value, d);
        arrput(bounds, keeps_bounds ? build_triplet(span.first, span.last, NULL)
                                    : build_triplet(build_integer(1), span.extent, NULL));
        Expr *size = INTRINSIC(rewriter, "size", target, build_integer(d + 1));
        Expr *unequal = build_binary(OP_NE, size, shape_size(rewriter, value, d));
        differs = build_or(differs, unequal);
    }
    Stmt *deallocate = NEW(Stmt, .kind = STMT_DEALLOCATE, .at = at, .items = EXPRS(target));
    Stmt *allocate =
        NEW(Stmt, .kind = STMT_ALLOCATE, .at = at, .items = EXPRS(build_subscript(target, bounds)));
    Expr *is_allocated = INTRINSIC(rewriter, "allocated", target);
    Stmt *discard = build_if(at, differs, STMTS(deallocate), NULL);
    rewriter_emit(rewriter, build_if(at, is_allocated, STMTS(discard), NULL));
    rewriter_emit(rewriter, build_if(at, build_unary(OP_NOT, is_allocated), STMTS(allocate), NULL));
}

/* Gives an allocatable target the shape of the prepared value, and returns that value. */
static Expr *fit_target(Rewriter *rewriter, Expr *target, Expr *value, bool keeps_bounds)
{
    if (!is_allocatable(target) || value->rank == 0 || has_shape_of(value, target))
        return value;
    const Expr *length = target->symbol->type.length;
    rewriter->failed |= length && length->kind == EXPR_TRIPLET;
    if (expr_mentions(value, expr_variable(target)) ||
        dependence_reads(value, VECTOR(Symbol *, expr_variable(target))))
        value = temporary_whole(rewriter, temporary_copy(rewriter, value));
    allocate_for(rewriter, target, value, keeps_bounds);
    return value;
}

/* A product can be summed in its target, which spares a temporary of that size. */
static bool takes_product(Expr *target, Expr *value)
{
    return expr_is_intrinsic(value, "matmul") && expr_has(value, hoist_is_concerned) &&
           layout_of_section(target) && !is_allocatable(target) &&
           types_agree(target->type, value->type) &&
           !dependence_reads(value, VECTOR(Symbol *, expr_variable(target)));
}

void store_assignment(Rewriter *rewriter, Expr *target, Expr *value)
{
    bool keeps_bounds = shape_is_whole(value);
    target = hoist_expr(rewriter, target);
    if (takes_product(target, value)) {
        target = prepare_variable(rewriter, target);
        matmul_call(rewriter, hoist_operands(rewriter, value), target);
        return;
    }
    value = hoist_expr(rewriter, value);
    if (expr_variable(target)->layout && !shape_is_mapped(target) && shape_is_mapped(value)) {
        /* The target is an array within one element, which is stored all at once. */
        value = prepare_expr(rewriter, value);
        Axis *axes = axes_over(rewriter, value, true);
        Expr *element = temporary_element(rewriter, "whole", value->type, axes, NULL, NULL);
        value = temporary_fill(rewriter, element, axes, value);
    }
    if (!shape_is_mapped(target) && !shape_is_mapped(value) && !rewriter->takes_all) {
        /* A temporary's bounds must not pass to an allocatable target. */
        bool has_new_bounds = !keeps_bounds && shape_is_whole(value);
        rewriter_emit(rewriter, build_assign(rewriter->at, target,
                                             has_new_bounds ? build_paren(value) : value));
        return;
    }
    target = prepare_variable(rewriter, target);
    value = fit_target(rewriter, target, prepare_expr(rewriter, value), keeps_bounds);
    store_prepared(rewriter, (Control){0}, (Control){0}, build_assign(rewriter->at, target, value));
}
