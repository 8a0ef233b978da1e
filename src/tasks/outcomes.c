/* Ordinary variables are the same on every rank, and a task changes them on some. The others get
 * the value only when a statement of theirs is about to touch it. Until then they need not wait. */
#include "tasks/parts.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "lower/runtime.h"

static bool is_variable(const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_VARIABLE;
}

static Expr *if_constant(Expr *part)
{
    for (int s = 1; part && s < COUNT(part->operands); s++)
        if (expr_has(part->operands[s], is_variable))
            return NULL;
    return part;
}

Outcome outcomes_find(Tasks *tasks, const Touch *result)
{
    Expr *part = if_constant(result->part);
    FOR_EACH (outcome, tasks->outcomes)
        if (outcome.variable == result->variable &&
            (part && outcome.part ? expr_equal(part, outcome.part) : part == outcome.part))
            return outcome;
    Symbol *holder = build_variable(tasks->unit, pool_format("%s_holder", result->variable->name),
                                    type_integer(4));
    arrput(tasks->outcomes, ((Outcome){result->variable, copy_expr(part), holder}));
    return arrlast(tasks->outcomes);
}

static void add_own_touches(Stmt *stmt, Touch **touches)
{
    Use *uses = usage_of_stmt(stmt);
    Use *specified = usage_of_specifications(stmt);
    APPEND_ALL(uses, specified);
    FOR_EACH (use, uses) {
        bool is_part = use.designator->kind == EXPR_SUBSCRIPT &&
                       use.designator->operands[0]->kind == EXPR_SYMBOL &&
                       !usage_starts_sequence(&use) && stmt->kind != STMT_ALLOCATE;
        if (use.flags != USE_SHAPE)
            arrput(*touches, ((Touch){use.variable, is_part ? use.designator : NULL, false}));
    }
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs) {
        const Effects *effects = expr->kind == EXPR_CALL ? effects_of_call(expr) : &(Effects){0};
        FOR_EACH (variable, effects->reads)
            arrput(*touches, (Touch){.variable = variable});
        FOR_EACH (variable, effects->writes)
            arrput(*touches, (Touch){.variable = variable});
        if (effects->acts || effects->is_opaque) /* foreign code may know of any variable */
            arrput(*touches, (Touch){0});
    }
    if (stmt->kind == STMT_RETURN || stmt_specifier(stmt, "nml"))
        arrput(*touches, (Touch){0});
}

Touch *outcomes_touched_by(Stmt *stmt, bool with_body)
{
    Touch *touches = NULL;
    Stmt **all = with_body ? walk_flat_stmts(STMTS(stmt)) : STMTS(stmt);
    FOR_EACH (inner, all)
        add_own_touches(inner, &touches);
    return touches;
}

/* The constant subscripts that a scalar or a triplet without a stride lies between. */
static bool constant_range(const Expr *subscript, int64_t *lower, int64_t *upper)
{
    bool is_triplet = subscript->kind == EXPR_TRIPLET;
    const Expr *first = is_triplet ? subscript->operands[0] : subscript;
    const Expr *last = is_triplet ? subscript->operands[1] : subscript;
    *lower = INT64_MIN;
    *upper = INT64_MAX;
    return !(is_triplet ? subscript->operands[2] != NULL : subscript->rank > 0) &&
           (!first || constant_integer(first, lower)) && (!last || constant_integer(last, upper));
}

static bool overlaps(const Outcome *outcome, const Touch *touch)
{
    if (touch->variable != outcome->variable)
        return !touch->variable || effects_may_share_storage(touch->variable, outcome->variable);
    for (int s = 1; outcome->part && touch->part && s < COUNT(touch->part->operands); s++) {
        int64_t lower[2], upper[2];
        if (constant_range(outcome->part->operands[s], &lower[0], &upper[0]) &&
            constant_range(touch->part->operands[s], &lower[1], &upper[1]) &&
            (upper[0] < lower[1] || upper[1] < lower[0]))
            return false;
    }
    return true;
}

Stmt *outcomes_broadcast(const Tasks *tasks, Position at, Expr *subset, const Expr *designator)
{
    Program *program = tasks->program;
    Expr *value = copy_plain(designator);
    Expr *root = runtime_function(program, "task_leader", type_integer(4), EXPRS(subset));
    Stmt *stmt = runtime_call(program, at, "broadcast_from",
                              EXPRS(root, value, runtime_bytes(program, value)));
    return build_if_there(program, at, build_symbol(expr_variable(designator)), STMTS(stmt))[0];
}

static Stmt *share(const Tasks *tasks, Position at, const Outcome *outcome, bool is_for_task)
{
    Symbol *holder = outcome->holder;
    Expr *is_due = build_binary(OP_NE, build_symbol(holder), build_integer(0));
    if (is_for_task) {
        Expr *subset = runtime_function(tasks->program, "task_subset", type_integer(4), NULL);
        is_due = build_binary(OP_AND, is_due, build_binary(OP_NE, build_symbol(holder), subset));
    }
    Expr *value = outcome->part ? outcome->part : build_symbol(outcome->variable);
    return build_if(at, is_due,
                    STMTS(outcomes_broadcast(tasks, at, build_symbol(holder), value),
                          build_assign(at, build_symbol(holder), build_integer(0))),
                    NULL);
}

Stmt **outcomes_share(const Tasks *tasks, Position at, const Touch *touches, bool is_for_task)
{
    Stmt **stmts = NULL;
    FOR_EACH (outcome, tasks->outcomes) {
        bool is_touched = false;
        FOR_INDEX (t, touches)
            is_touched = is_touched || overlaps(&outcome, &touches[t]);
        if (is_touched)
            arrput(stmts, share(tasks, at, &outcome, is_for_task));
    }
    return stmts;
}
