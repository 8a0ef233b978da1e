/* Many programs end by reducing their results and printing them. If nothing after the last
 * reduction needs the other ranks, its result goes to rank 0 alone, in the messages by which they
 * would have signed off anyway. */
#include "lower/epilogue.h"

#include "analysis/labels.h"
#include "ir/walk.h"
#include "lower/runtime.h"

/* What rank 0 can still call when it is alone. */
static const char solitary_calls[] =
    "hpfc_reduce_end hpfc_rank hpfc_processors hpfc_share hpfc_share_end hpfc_reach hpfc_discard "
    "hpfc_calls_out hpfc_mute hpfc_unmute hpfc_runtime_error hpfc_free hpfc_settle hpfc_finish "
    "c_associated";

typedef struct {
    const Program *program;
    Unit **seen;
} Search;

static bool runs_alone(Search *search, Stmt **stmts);

static bool call_runs_alone(Search *search, const Symbol *procedure)
{
    if (procedure->owner == search->program->runtime)
        return name_among(procedure->name, solitary_calls);
    Unit *callee = procedure->definition;
    if (!callee || callee->kind == UNIT_ENTRY || callee->extrinsic != EXTRINSIC_HPF ||
        (procedure->attributes & ATTR_DUMMY))
        return false;
    if (CONTAINS(search->seen, callee))
        return true;
    arrput(search->seen, callee);
    return runs_alone(search, callee->body);
}

static bool runs_alone(Search *search, Stmt **stmts)
{
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL && !call_runs_alone(search, expr->symbol))
            return false;
    return true;
}

/* Whether a jump in `tail` may land in `head`. */
static bool may_jump_back(Stmt **head, Stmt **tail)
{
    Mentions *mentions = labels_count(tail);
    Stmt **before = walk_flat_stmts(head);
    FOR_EACH (stmt, before)
        if (stmt->kind == STMT_LABEL && hmget(mentions, (int64_t){stmt->label}))
            return true;
    return stmts_hold(tail, STMT_ASSIGNED_GOTO);
}

void lower_epilogue(Translation *translation)
{
    Program *program = translation->program;
    Unit *main = program_main(program);
    int last = main ? COUNT(main->body) - 1 : -1;
    while (last >= 0 && !runtime_is_call(program, main->body[last], "reduce_all"))
        last--;
    if (last < 0)
        return;
    Stmt **head = stmts_slice(main->body, 0, last);
    Stmt **tail = stmts_slice(main->body, last + 1, COUNT(main->body));
    if (runs_alone(&(Search){program, NULL}, tail) && !may_jump_back(head, tail))
        main->body[last] = runtime_call(program, main->body[last]->at, "reduce_last", NULL);
}
