/* Removes the assignments that rewriting has left without a reader. They would cost little, but
 * each makes a variable's last value seem needed, or makes a perfect nest imperfect. */
#include "normalize/recover/steps.h"

#include "analysis/flow.h"
#include "ir/walk.h"

/* Each round frees the assignments that only those of the last one read. */
enum { MOST_ROUNDS = 8 };

typedef struct {
    const Recovery *recovery;
    Flow *flow;
    bool has_removed;
} Sweep;

static void keep_if_needed(Stmt *stmt, Stmt ***out, void *context)
{
    Sweep *sweep = context;
    if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SYMBOL &&
        CONTAINS(sweep->recovery->rewritten, stmt->target->symbol) &&
        polynomial_read(stmt->value) &&
        !flow_needed_after(sweep->flow, stmt, stmt->target->symbol, NULL, NULL))
        sweep->has_removed = true;
    else
        arrput(*out, stmt);
}

void dead_remove_assignments(Recovery *recovery)
{
    Unit *unit = recovery->unit;
    Sweep sweep = {recovery, .has_removed = recovery->rewritten != NULL};
    for (int round = 0; round < MOST_ROUNDS && sweep.has_removed; round++) {
        sweep.flow = flow_of_unit(unit);
        sweep.has_removed = false;
        unit->body = walk_rewrite(unit->body, keep_if_needed, &sweep);
    }
}
