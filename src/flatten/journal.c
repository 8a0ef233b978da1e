/* The last resort for a FORALL whose values fit in no array: its loops note each store in a
 * journal, which is played back afterwards. */
#include "flatten/steps.h"
#include "normalize/array/element.h"
#include "normalize/array/prepare.h"

static void note_assignment(Rewriter *rewriter, Expr *journal, const Stmt *assignment)
{
    Expr *target = prepare_variable(rewriter, assignment->target);
    Expr *value = flatten_value(rewriter, assignment->value);
    Axis *axes = axes_over(rewriter, target, false);
    Expr *place = element_of(rewriter, target, axes, NULL);
    Expr *converted = say_temporary(rewriter, "value", target->type, 0);
    rewriter->failed |= form_has_parts(target->type) ||
                        form_has_deferred_length(converted->symbol) || prepare_makes_pieces(target);
    rewriter_open(rewriter);
    say_assign(rewriter, converted, element_of(rewriter, value, axes, NULL));
    say_call(rewriter, "note_store",
             EXPRS(journal, place, converted, runtime_bytes(rewriter->program, converted)));
    say_loops(rewriter, axes);
}

/* Nothing changes while they run, so the loops are those of a DO CONCURRENT. */
static void note_stores(Rewriter *rewriter, Expr *journal, const Stmt *stmt)
{
    if (stmt->kind == STMT_ASSIGN) {
        note_assignment(rewriter, journal, stmt);
        return;
    }
    rewriter->failed |= stmt->kind != STMT_FORALL || COUNT(stmt->body) != 1;
    if (rewriter->failed)
        return;
    Stmt *loops = copy_stmt(stmt);
    loops->kind = STMT_CONCURRENT;
    rewriter_open(rewriter);
    note_stores(rewriter, journal, stmt->body[0]);
    loops->body = rewriter_close(rewriter);
    rewriter_emit(rewriter, loops);
}

/* Without a mask, each statement can have a FORALL of its own. */
static void split(Rewriter *rewriter, Stmt *forall)
{
    FOR_EACH (range, forall->items)
        for (int i = IMPLIED_FIRST; i < IMPLIED_ITEMS; i++)
            if (range->operands[i])
                range->operands[i] = rewriter_save(rewriter, "bound", range->operands[i]);
    FOR_EACH (stmt, forall->body) {
        Stmt *single = pool_copy(forall, sizeof *forall);
        single->body = STMTS(stmt);
        rewriter_emit(rewriter, single);
    }
}

void flatten_with_journal(Rewriter *rewriter, Stmt *forall)
{
    if (COUNT(forall->body) > 1 && !forall->condition) {
        split(rewriter, forall);
        return;
    }
    Expr *journal = say_array(rewriter, "journal", type_integer(1), EXPRS(build_integer(0)), NULL);
    note_stores(rewriter, journal, forall);
    say_call(rewriter, "play_back", EXPRS(journal));
}
