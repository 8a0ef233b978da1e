/* Small changes to the tree that several of the recovering passes make. */
#include "normalize/recover/common.h"

#include "analysis/effects.h"
#include "analysis/flow.h"
#include "analysis/labels.h"
#include "ir/build.h"
#include "ir/walk.h"

/* Each round frees the assignments that only those of the last one read. */
enum { MOST_ROUNDS = 8 };

bool recover_can_follow(const Unit *unit)
{
    Mentions *mentions = labels_count(unit->body);
    Stmt **flat = mentions ? walk_flat_stmts(unit->body) : NULL;
    FOR_EACH (stmt, flat)
        if (stmt->kind == STMT_ASSIGNED_GOTO ||
            (stmt_is_loop(stmt) && labels_enter(stmt->body, mentions)))
            return false;
    return unit->extrinsic == EXTRINSIC_HPF;
}

Stmt *recover_assignment(const Program *program, Position at, Symbol *variable, Polynomial value)
{
    int kind = variable->type.kind;
    return build_assign(at, build_symbol(variable),
                        build_converted(program, polynomial_wide_expr(program, value, kind), kind));
}

void recover_set_subscript(const Program *program, Expr *reference, int dimension, Polynomial value)
{
    reference->operands[dimension + 1] =
        polynomial_wide_expr(program, value, program->kinds.integer);
}

typedef struct {
    Symbol **variables;
    Flow *flow;
    bool has_removed;
} Sweep;

static bool is_dead(Sweep *sweep, const Stmt *stmt)
{
    if (stmt->kind == STMT_IF)
        return COUNT(stmt->body) + COUNT(stmt->otherwise) == 0 &&
               effects_expr_is_local(stmt->condition);
    return stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SYMBOL &&
           CONTAINS(sweep->variables, stmt->target->symbol) && polynomial_read(stmt->value) &&
           !flow_needed_after(sweep->flow, stmt, stmt->target->symbol, NULL, NULL);
}

static void keep_if_needed(Stmt *stmt, Stmt ***out, void *context)
{
    Sweep *sweep = context;
    if (is_dead(sweep, stmt))
        sweep->has_removed = true;
    else
        arrput(*out, stmt);
}

/* They would cost little, but each makes a last value seem needed, or a perfect nest imperfect. */
void recover_remove_dead(Unit *unit, Symbol **variables)
{
    Sweep sweep = {variables, .has_removed = variables != NULL};
    for (int round = 0; round < MOST_ROUNDS && sweep.has_removed; round++) {
        sweep.flow = flow_of_unit(unit);
        sweep.has_removed = false;
        unit->body = walk_rewrite(unit->body, keep_if_needed, &sweep);
    }
}
