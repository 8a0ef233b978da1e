/* Matches the jumps in some statements with the labels and constructs in them. */
#include "analysis/labels.h"

#include "analysis/flow.h"
#include "ir/walk.h"

static bool count_mention(Expr **slot, void *context)
{
    Mentions **mentions = context;
    if ((*slot)->kind == EXPR_LABEL) {
        int count = hmget(*mentions, (*slot)->value);
        hmput(*mentions, (*slot)->value, count + 1);
    }
    return true;
}

Mentions *labels_count(Stmt **stmts)
{
    Mentions *mentions = NULL;
    walk_all_exprs(stmts, count_mention, &mentions);
    return mentions;
}

bool labels_enter(Stmt **stmts, Mentions *all)
{
    Mentions *inside = labels_count(stmts);
    Stmt **flat = walk_flat_stmts(stmts);
    FOR_EACH (stmt, flat) {
        int64_t label = stmt->label;
        if (stmt->kind == STMT_ENTRY ||
            (stmt->kind == STMT_LABEL && hmget(inside, label) != hmget(all, label)))
            return true;
    }
    return false;
}

static bool leaves_construct(Stmt **stmts, int **open)
{
    FOR_EACH (stmt, stmts) {
        bool leaves = stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE;
        FOR_EACH (construct, *open)
            leaves &= construct != stmt->construct;
        arrput(*open, stmt->construct);
        if (leaves || leaves_construct(stmt->body, open) || leaves_construct(stmt->otherwise, open))
            return true;
        (void)arrpop(*open);
    }
    return false;
}

bool labels_leave(Stmt **stmts)
{
    Stmt **flat = walk_flat_stmts(stmts);
    Mentions *placed = NULL;
    FOR_EACH (stmt, flat)
        if (stmt->kind == STMT_LABEL)
            hmput(placed, (int64_t){stmt->label}, 1);
    FOR_EACH (stmt, flat) {
        Expr **labels = stmt->kind == STMT_ASSIGN ? NULL : flow_jump_labels(stmt);
        FOR_EACH (label, labels)
            if (!hmget(placed, label->value))
                return true;
        if (stmt->kind == STMT_ASSIGNED_GOTO)
            return true;
    }
    return leaves_construct(stmts, &(int *){NULL});
}
