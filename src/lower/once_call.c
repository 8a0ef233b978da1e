/* Calls that touch the outside world: clocks, the command line, the system and foreign code.
 *
 * Rank 0 makes such a call, and shares its result and the arguments that it may have changed. That
 * takes statements, so a call within an expression first moves out of it. */
#include "lower/once_parts.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"

bool once_is_outside_call(const Expr *expr)
{
    if (expr->kind == EXPR_INTRINSIC)
        return intrinsic_class(expr) == INTRINSIC_ENVIRONMENT;
    return once_is_foreign(expr) && once_can_wrap(expr);
}

static bool is_statement_function(const Expr *expr)
{
    return expr->kind == EXPR_CALL && expr->symbol->kind == SYMBOL_STATEMENT_FUNCTION;
}

static bool must_move(const Expr *expr)
{
    return once_is_outside_call(expr) ||
           (is_statement_function(expr) && expr_has(expr->symbol->initial, must_move));
}

void once_localize(Once *once, Expr **slot, Stmt ***out)
{
    once_hoist(once, slot, out);
    Expr *expr = *slot;
    if (!expr || effects_expr_is_local(expr))
        return;
    if (!expr_variable(expr) && expr->kind != EXPR_TRIPLET) {
        once_evaluate(once, slot, out);
        return;
    }
    FOR_INDEX (i, expr->operands)
        once_localize(once, &expr->operands[i], out);
}

static bool reads_any(Expr *expr, Symbol **variables)
{
    Use *uses = usage_of_expr(expr);
    FOR_EACH (use, uses)
        if (effects_touch(variables, use.variable))
            return true;
    return false;
}

/* Evaluates the subscripts that the call may change, so that afterwards they name the same place.
 */
static void pin_subscripts(Once *once, Expr *part, Symbol **changed, Stmt ***out)
{
    if (part->kind == EXPR_SYMBOL)
        return;
    bool is_triplet = part->kind == EXPR_TRIPLET;
    if (!is_triplet)
        pin_subscripts(once, part->operands[0], changed, out);
    for (int i = is_triplet ? 0 : 1; i < COUNT(part->operands); i++) {
        Expr **slot = &part->operands[i];
        if (*slot && (*slot)->kind == EXPR_TRIPLET)
            pin_subscripts(once, *slot, changed, out);
        else if (reads_any(*slot, changed))
            once_evaluate(once, slot, out);
    }
}

/* Where every rank has made the call, all still take what they can from rank 0, as it may be a
 * time. */
static bool can_share_between_runs(const Expr *designator)
{
    return !once_may_be_address(designator->type) &&
           !(designator->kind == EXPR_SYMBOL && once_is_unbounded(designator->symbol));
}

static Stmt **share_arguments(Once *once, Expr *call, bool is_everywhere, Stmt ***before)
{
    Expr **changed = NULL;
    Symbol **variables = NULL;
    FOR_INDEX (i, call->operands) {
        Expr *designator = once_changed_by(call, i);
        if (!designator || (is_everywhere && !can_share_between_runs(designator)))
            continue;
        arrput(changed, designator);
        arrput(variables, expr_variable(designator));
    }
    Stmt **shares = NULL;
    FOR_EACH (designator, changed) {
        pin_subscripts(once, designator, variables, before);
        once_share(once, designator, &shares);
    }
    return shares;
}

/* A string of deferred length gets its length first. */
static void share_result(Once *once, const Expr *result, Stmt ***out)
{
    Program *program = once->program;
    if (result->type.base == TYPE_CHARACTER && result->type.length->kind == EXPR_TRIPLET) {
        Expr *length = build_symbol(once_scratch(once, "length", type_integer(INDEX_KIND)));
        Expr *measure = intrinsic_call(program, "len", EXPRS(copy_expr(result)));
        Expr *blanks =
            intrinsic_call(program, "repeat", EXPRS(build_string(" "), copy_expr(length)));
        Stmt *allot = build_assign(once->at, copy_expr(result), blanks);
        arrput(*out, once_on_rank_0(once, STMTS(build_assign(once->at, length, measure)), NULL));
        once_share(once, length, out);
        arrput(*out, once_on_other_ranks(once, STMTS(allot)));
    }
    once_share(once, result, out);
}

void once_lower_call(Once *once, Expr *call, Expr *result, Stmt ***out)
{
    bool is_foreign = call->kind == EXPR_CALL;
    bool is_everywhere = is_foreign && once->is_entangled;
    FOR_INDEX (i, call->operands)
        once_localize(once, &call->operands[i], out);
    Stmt **shares = share_arguments(once, call, is_everywhere, out);
    if (result && (!is_everywhere || can_share_between_runs(result)))
        share_result(once, result, &shares);
    if (is_foreign)
        once_share_globals(once, &shares);

    if (!is_foreign) /* a clock should count the work that came before it */
        arrput(*out, runtime_call(once->program, once->at, "settle", NULL));
    call->keyword = NULL;
    Stmt *stmt =
        result ? build_assign(once->at, result, call) : build_call_statement(once->at, call);
    if (is_everywhere) {
        arrput(*out, runtime_call(once->program, once->at, "mute", NULL));
        arrput(*out, stmt);
        arrput(*out, runtime_call(once->program, once->at, "unmute", NULL));
    } else {
        Expr *is_caller = runtime_function(once->program, "calls_out", type_logical(), NULL);
        once_when(once, is_caller, STMTS(stmt), out);
    }
    once_send(once, shares, out);
    if (is_foreign && !is_everywhere)
        record_decision(once->record, DECISION_ONCE, once->at,
                        "'%s' is foreign code: it runs on rank 0, which shares its results",
                        call->symbol->name);
}

static void expand_statement_function(Once *once, Expr *call, Expr *result, Stmt ***out)
{
    Expr *body = copy_expr(call->symbol->initial);
    FOR_INDEX (i, call->operands) {
        once_hoist(once, &call->operands[i], out);
        Symbol *dummy = call->symbol->members[i];
        Symbol *argument = build_variable(once->scope, dummy->name, dummy->type);
        arrput(*out, build_assign(once->at, build_symbol(argument), call->operands[i]));
        body = copy_substituting(body, dummy, build_symbol(argument));
    }
    once_hoist(once, &body, out);
    arrput(*out, build_assign(once->at, result, body));
}

static void assign_moved(Once *once, Expr *call, Expr *result, Stmt ***out)
{
    if (is_statement_function(call))
        expand_statement_function(once, call, result, out);
    else
        once_lower_call(once, call, result, out);
}

/* Whether the implied DOs, outermost first, span a box that is known before they start. */
static bool is_rectangular(Expr **loops)
{
    FOR_EACH (loop, loops)
        for (int i = IMPLIED_FIRST; i < IMPLIED_ITEMS; i++) {
            if (!effects_expr_is_local(loop->operands[i]) || once_uses_mapped(loop->operands[i]))
                return false;
            FOR_EACH (other, loops)
                if (expr_mentions(loop->operands[i], other->operands[IMPLIED_VARIABLE]->symbol))
                    return false;
        }
    return COUNT(loops) <= MAX_RANK;
}

static Bounds span_of(Once *once, const Expr *loop)
{
    const Expr *first = loop->operands[IMPLIED_FIRST], *last = loop->operands[IMPLIED_LAST];
    return loop->operands[IMPLIED_STEP] ? build_hull(once->program, first, last)
                                        : (Bounds){copy_expr(first), copy_expr(last)};
}

/* Makes the calls of all iterations beforehand, and returns the element that has this one's. */
static Expr *tabulate(Once *once, Expr *call, Symbol *table, Expr **loops, Stmt ***out)
{
    Bounds *bounds = NULL;
    Expr **subscripts = NULL;
    table->attributes |= ATTR_ALLOCATABLE;
    FOR_EACH (loop, loops) {
        arrput(table->dimensions, (Bounds){0});
        arrput(bounds, span_of(once, loop));
        arrput(subscripts, copy_expr(loop->operands[IMPLIED_VARIABLE]));
    }
    Expr *element = build_subscript(build_symbol(table), subscripts);
    Expr *allocated = intrinsic_call(once->program, "allocated", EXPRS(build_symbol(table)));
    once_when(once, allocated, STMTS(build_deallocate(once->at, table)), out);
    arrput(*out, build_allocate(once->at, table, bounds));

    Expr *result = element;
    FOR_EACH (loop, loops) {
        Expr *own = once_with_own_index(once, loop);
        const Symbol *index = loop->operands[IMPLIED_VARIABLE]->symbol;
        call = copy_substituting(call, index, own->operands[IMPLIED_VARIABLE]);
        result = copy_substituting(result, index, own->operands[IMPLIED_VARIABLE]);
        arrput(*out, once_loop(once, own, NULL));
        out = &arrlast(*out)->body;
    }
    assign_moved(once, call, result, out);
    return element;
}

static Expr *move_call(Once *once, Expr *call, Expr **loops, Stmt ***out)
{
    Symbol *temporary = once_temporary(once, call);
    if (COUNT(loops) == 0) {
        assign_moved(once, call, build_symbol(temporary), out);
        return build_symbol(temporary);
    }
    if (is_rectangular(loops) && !(temporary->attributes & ATTR_ALLOCATABLE))
        return tabulate(once, call, temporary, loops, out);
    diagnostic_error(once->at,
                     "a call of '%s' in an implied DO with varying bounds, or with a result of "
                     "varying length, is not supported; use a DO loop",
                     call->kind == EXPR_CALL ? call->symbol->name : call->name);
    return call;
}

static void hoist_within(Once *once, Expr **slot, Expr **loops, Stmt ***out)
{
    Expr *expr = *slot;
    if (!expr)
        return;
    if (must_move(expr)) {
        Name keyword = expr->keyword;
        *slot = move_call(once, expr, loops, out);
        (*slot)->keyword = keyword;
        return;
    }
    FOR_INDEX (i, expr->operands) {
        if (expr->kind == EXPR_IMPLIED_DO && i == IMPLIED_ITEMS) {
            Expr **outer = loops;
            loops = NULL;
            APPEND_ALL(loops, outer);
            arrput(loops, expr);
        }
        hoist_within(once, &expr->operands[i], loops, out);
    }
}

void once_hoist(Once *once, Expr **slot, Stmt ***out)
{
    hoist_within(once, slot, NULL, out);
}

typedef struct {
    Once *once;
    Stmt ***out;
} Hoisting;

static bool hoist_whole(Expr **slot, void *context)
{
    Hoisting *hoisting = context;
    once_hoist(hoisting->once, slot, hoisting->out);
    return false;
}

void once_hoist_from(Once *once, Stmt *stmt, Stmt ***out)
{
    walk_own_exprs(stmt, hoist_whole, &(Hoisting){once, out});
}
