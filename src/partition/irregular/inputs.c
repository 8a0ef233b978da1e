/* What an inspection takes from outside its nest. A schedule holds for as long as these stay. */
#include "analysis/effects.h"
#include "analysis/guards.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "partition/irregular/steps.h"

/* An integer or a logical that is safe to evaluate before the nest. */
static bool add_parameter(Inspection *inspection, Expr *expr)
{
    const Trial *trial = inspection->trial;
    bool asks_status =
        expr_is_intrinsic(expr, "present allocated") && expr->operands[0]->kind == EXPR_SYMBOL;
    if (expr->rank > 0 || expr_has(expr, expr_is_subscripted) ||
        !(asks_status || affine_is_invariant(&trial->nest->scope, expr)))
        return false;
    if (expr->type.base == TYPE_LOGICAL)
        expr = intrinsic_call(trial->planner->translation->program, "merge",
                              EXPRS(build_integer(1), build_integer(0), copy_expr(expr)));
    if (expr->type.base == TYPE_INTEGER)
        exprs_add_once(&inspection->schedule->parameters, copy_plain(expr));
    return expr->type.base == TYPE_INTEGER;
}

/* Of `levels(l)%columns(k)`, with `l` fixed, the vector `levels(l)%columns`. */
static Expr *steady_part(const Nest *nest, Expr *designator)
{
    Expr *steady = designator;
    for (Expr *part = designator; part->kind != EXPR_SYMBOL; part = part->operands[0]) {
        bool varies = part->kind != EXPR_COMPONENT && part == steady;
        for (int i = 1; i < COUNT(part->operands); i++)
            varies |= part->operands[i] && !affine_is_invariant(&nest->scope, part->operands[i]);
        if (varies)
            steady = part->operands[0];
    }
    return steady;
}

static void add_watch(Inspection *inspection, Expr *designator)
{
    Schedule *schedule = inspection->schedule;
    Expr *part = steady_part(inspection->trial->nest, designator);
    const Symbol *symbol = part->symbol;
    Expr **guards = NULL;
    if (symbol_has_assumed_size(symbol) || !privates_is_flat(symbol) ||
        (part->rank > 0 && !symbol->dimensions) ||
        !guards_find(inspection->trial->planner->translation->program, part, &guards))
        schedule->is_distrusted = true;
    else
        exprs_add_once(&schedule->watched, copy_plain(part));
    FOR_INDEX (d, symbol->dimensions) { /* the same bytes may be seen in another shape */
        Expr *bounds[] = {symbol->dimensions[d].lower, symbol->dimensions[d].upper};
        for (int end = 0; end < 2 && part->kind == EXPR_SYMBOL && !guards; end++)
            if (!bounds[end] ||
                (bounds[end]->kind != EXPR_STAR && bounds[end]->kind != EXPR_INTEGER))
                add_parameter(inspection,
                              build_inquiry(inspection->trial->planner->translation->program,
                                            end ? "ubound" : "lbound", part->symbol, d));
    }
}

static void add_variable(Inspection *inspection, Expr *designator)
{
    Symbol *variable = expr_variable(designator);
    bool is_written = CONTAINS(inspection->trial->nest->scope.written, variable);
    if (variable->layout)
        ADD_ONCE(inspection->schedule->index_arrays, variable);
    else if (is_written
                 ? variable->dimensions && !CONTAINS(inspection->partition->scratch, variable)
                 : !add_parameter(inspection, designator))
        add_watch(inspection, designator);
    for (Expr *part = designator; part->kind != EXPR_SYMBOL; part = part->operands[0])
        for (int i = 1; i < COUNT(part->operands); i++)
            inputs_add(inspection, part->operands[i]);
}

void inputs_add(Inspection *inspection, Expr *expr)
{
    Schedule *schedule = inspection->schedule;
    if (!expr || constant_is_known(expr))
        return;
    if (expr_variable(expr)) {
        add_variable(inspection, expr);
    } else if (intrinsic_is_inquiry(expr)) {
        schedule->is_distrusted |= expr->type.base != TYPE_REAL && !add_parameter(inspection, expr);
    } else {
        schedule->is_distrusted |= expr->kind == EXPR_CALL && effects_of_call(expr)->reads;
        FOR_EACH (operand, expr->operands)
            inputs_add(inspection, operand);
    }
}
