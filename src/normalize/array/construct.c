/* In WHERE and FORALL each statement is complete before the next begins, and a mask is fixed before
 * the first. Where every iteration keeps to its own elements, one nest with IFs means the same.
 * Otherwise each statement gets its own loops, and a mask that they may change is saved. */
#include "normalize/array/construct.h"

#include "analysis/effects.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "normalize/array/axis.h"
#include "normalize/array/dependence.h"
#include "normalize/array/hoist.h"
#include "normalize/array/store.h"

static void rewrite_stmts(Rewriter *rewriter, Control control, Stmt **stmts);

static int count_stores(Stmt **stmts)
{
    int count = 0;
    Stmt **all = walk_flat_stmts(stmts);
    FOR_EACH (stmt, all)
        count += stmt->kind != STMT_WHERE;
    return count;
}

static bool are_on_scalars(Stmt **stmts)
{
    FOR_EACH (stmt, stmts)
        if (stmt->kind != STMT_ASSIGN || stmt->target->rank > 0)
            return false;
    return true;
}

static bool try_one_nest(Rewriter *rewriter, Control control, Stmt **stmts, Symbol **written)
{
    if (COUNT(stmts) > 1 && !are_on_scalars(stmts))
        return false;
    Checkpoint checkpoint = rewriter_checkpoint(rewriter);
    rewriter_open(rewriter);
    Control inner = control;
    Stmt **prepared = store_prepare(rewriter, &inner, stmts);
    /* What was hoisted from a later statement must not need what an earlier one stores. */
    Stmt **hoisted = NULL;
    APPEND_ALL(hoisted, rewriter->frame->before);
    if (COUNT(inner.levels) > COUNT(control.levels))
        APPEND_ALL(hoisted, arrlast(inner.levels).prelude.before);
    bool is_done = (count_stores(stmts) == 1 || !dependence_touches(hoisted, written)) &&
                   store_directly(rewriter, inner, prepared, written);
    Stmt **nests = rewriter_close(rewriter);
    if (is_done)
        rewriter_emit_all(rewriter, nests);
    else
        rewriter_undo(rewriter, checkpoint);
    return is_done;
}

static Expr *first_target(Stmt **stmts)
{
    Stmt **all = walk_flat_stmts(stmts);
    FOR_EACH (stmt, all)
        if (stmt->kind == STMT_ASSIGN)
            return stmt->target;
    return NULL;
}

static void rewrite_where(Rewriter *rewriter, Control control, Stmt *stmt)
{
    Symbol **written = effects_written(STMTS(stmt));
    if (try_one_nest(rewriter, control, STMTS(stmt), written))
        return;
    Control inner = control;
    Stmt *heading = NEW(Stmt, .kind = STMT_WHERE, .condition = stmt->condition);
    Expr *mask = store_prepare(rewriter, &inner, STMTS(heading))[0]->condition;
    if (rewriter->failed)
        return;
    if (COUNT(inner.levels) > COUNT(control.levels) || dependence_reads(mask, written))
        mask = store_save(rewriter, inner, mask, mask);
    rewrite_stmts(rewriter, store_masked(control, mask), stmt->body);
    rewrite_stmts(rewriter, store_masked(control, build_unary(OP_NOT, mask)), stmt->otherwise);
}

/* A bound of an outermost construct is fixed now. An inner one's stays in its loop. */
static Expr *bound_of(Rewriter *rewriter, Expr *bound, bool is_nested, Symbol **written)
{
    if (is_nested && rewriter_varies(rewriter, bound)) {
        rewriter_open(rewriter);
        rewriter->frame->is_inside = true;
        bound = hoist_expr(rewriter, bound);
        rewriter->failed |= rewriter_close(rewriter) || dependence_reads(bound, written);
        return bound;
    }
    bound = hoist_expr(rewriter, bound);
    return dependence_reads(bound, written) ? rewriter_save(rewriter, "bound", bound)
                                            : rewriter_stable(rewriter, bound);
}

/* Gives the construct, which must be a copy, ordinary variables for its indices, and returns their
 * loops. The first index is innermost. */
static Stmt **loops_of(Rewriter *rewriter, Stmt *stmt, bool is_nested, Symbol **written)
{
    Stmt **loops = NULL;
    FOR_EACH (range, stmt->items) {
        Symbol *old = range->operands[IMPLIED_VARIABLE]->symbol;
        /* The body of a DO CONCURRENT is made of other statements. */
        Symbol *index = stmt->kind == STMT_FORALL
                            ? rewriter_index(rewriter, old->name, old->type)
                            : rewriter_own_index(rewriter, old->name, old->type);
        walk_rename(STMTS(stmt), old, index);
        Expr **parts = range->operands;
        for (int i = IMPLIED_FIRST; i < IMPLIED_ITEMS; i++)
            parts[i] = bound_of(rewriter, parts[i], is_nested, written);
        arrins(loops, 0,
               build_do(rewriter->at, index, parts[IMPLIED_FIRST], parts[IMPLIED_LAST],
                        parts[IMPLIED_STEP], NULL));
    }
    return loops;
}

static void rewrite_forall(Rewriter *rewriter, Control control, Stmt *original)
{
    Stmt *stmt = copy_stmt(original);
    Symbol **written = effects_written(stmt->body);
    Level level = {.loops = loops_of(rewriter, stmt, control.levels, written)};
    APPEND_ALL(rewriter->controls, original->items);
    arrput(rewriter->controls, original->condition);
    rewriter_open(rewriter);
    rewriter->frame->is_inside = true;
    Expr *mask = hoist_expr(rewriter, stmt->condition);
    Level masked = {level.loops, rewriter_leave(rewriter), mask};
    if (!stmt->body || try_one_nest(rewriter, store_within(control, masked), stmt->body, written))
        return;
    if (masked.prelude.before || dependence_reads(mask, written)) {
        Expr *target = first_target(stmt->body);
        bool target_is_home = target && target->rank == 0 && expr_mentions_mapped(target);
        masked.mask = NULL;
        mask = store_save(rewriter, store_within(control, masked), mask,
                          target_is_home ? target : mask);
    }
    level.mask = mask;
    rewrite_stmts(rewriter, store_within(control, level), stmt->body);
}

static void rewrite_stmts(Rewriter *rewriter, Control control, Stmt **stmts)
{
    FOR_EACH (stmt, stmts) {
        rewriter->at = stmt->at;
        rewriter_open(rewriter);
        if (stmt->kind == STMT_WHERE)
            rewrite_where(rewriter, control, stmt);
        else if (stmt->kind == STMT_FORALL)
            rewrite_forall(rewriter, control, stmt);
        else
            store_statement(rewriter, control, stmt);
        rewriter_emit_all(rewriter, rewriter_close(rewriter));
    }
}

void construct_masked(Rewriter *rewriter, Stmt *stmt)
{
    rewrite_stmts(rewriter, (Control){0}, STMTS(stmt));
}

Stmt *construct_concurrent(Rewriter *rewriter, Stmt *original)
{
    Stmt *stmt = copy_stmt(original);
    Stmt **loops = loops_of(rewriter, stmt, false, effects_written(stmt->body));
    FOR_EACH (loop, loops) {
        loop->advice = stmt->advice;
        build_own_advice(loop)->independent = true;
    }
    /* The IF keeps the body's own loops out of the ordering. */
    Stmt *selection = build_if(stmt->at, stmt->condition, stmt->body, NULL);
    Stmt **nest = loops_around(loops, STMTS(selection));
    loops_order(nest);
    Stmt *innermost = nest[0];
    while (innermost->body[0] != selection)
        innermost = innermost->body[0];
    innermost->construct = stmt->construct; /* for CYCLE */
    if (!stmt->condition)
        innermost->body = stmt->body;
    return nest[0];
}
