/* FORTRAN 77 passes a column by its first element, which ties the array to its storage order. But
 * if the callee stays within the column, or the plane, then `a(1, j)` means the same as
 * `a(1:n, j)`. Where only the run can tell, both forms are kept, under a test. */
#include "normalize/sequence.h"

#include "analysis/affine.h"
#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/walk.h"
#include "normalize/reach.h"

typedef struct {
    Reaches reaches;
    Unit *unit;
    AffineScope procedure;
} Pass;

/* A section that stands for an element, provided that none of the slacks is negative. */
typedef struct {
    Expr *element, *section;
    Expr **slacks;
} Offer;

/* The bound that the array has now, which its declaration may no longer give. */
static Expr *bound_of(const Pass *pass, Symbol *array, int dimension, bool is_upper)
{
    Bounds bounds = array->dimensions[dimension];
    const Expr *bound = is_upper ? bounds.upper : bounds.lower;
    if (bound && bound->kind == EXPR_STAR)
        return NULL;
    return bound && affine_is_invariant(&pass->procedure, bound)
               ? copy_expr(bound)
               : build_inquiry(pass->reaches.program, is_upper ? "ubound" : "lbound", array,
                               dimension);
}

/* Asks for `low <= high`. False if that plainly does not hold. */
static bool require(Offer *offer, const Expr *low, const Expr *high)
{
    if (!low || !high)
        return false;
    AffineScope now = {0};
    Affine slack = {0};
    Expr *difference = build_subtract(copy_expr(high), copy_expr(low));
    if (!affine_of(&now, difference, &slack))
        return false;
    if (!affine_is_constant(&slack))
        arrput(offer->slacks, affine_expr(&slack, now.parameters));
    return !affine_is_constant(&slack) || slack.constant >= 0;
}

/* All dimensions of the dummy but its last must be whole ones of the array. */
static Offer offer_for(Pass *pass, const Use *use, const Symbol *dummy)
{
    Offer offer = {.element = use->designator};
    Expr **subscripts = copy_subscripts(use->designator);
    FOR_INDEX (d, dummy->dimensions) {
        Expr *span = reach_span(&pass->reaches, use->call, dummy, d);
        Expr *last = span ? build_add(copy_expr(subscripts[d]), span) : NULL;
        const Expr *upper = bound_of(pass, use->variable, d, true);
        if (!require(&offer, last, upper) ||
            (d < COUNT(dummy->dimensions) - 1 &&
             !(require(&offer, upper, last) &&
               require(&offer, subscripts[d], bound_of(pass, use->variable, d, false)))))
            return (Offer){0};
        subscripts[d] = build_triplet(subscripts[d], last, NULL);
    }
    offer.section = build_subscript(build_symbol(use->variable), subscripts);
    offer.section->at = use->designator->at;
    offer.section->value = 1;
    return offer;
}

/* Two arguments from one array may overlap at an offset, which only addresses get right. */
static bool may_overlap_another(const Use *use, const Symbol *dummy)
{
    FOR_EACH (operand, use->call->operands)
        if (operand != use->designator && expr_variable(operand) == use->variable &&
            (COUNT(dummy->dimensions) > 1 || operand->kind != EXPR_SUBSCRIPT || operand->rank > 0 ||
             !expr_equal(operand->operands[1], use->designator->operands[1])))
            return true;
    return false;
}

static Offer *offers_in(Pass *pass, Stmt *stmt)
{
    Offer *offers = NULL;
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        if (!usage_starts_sequence(&use) || !use.call->symbol->definition)
            continue;
        const Symbol *dummy = usage_taker(&use);
        Type type = use.variable->type;
        bool is_alike = dummy && types_agree(dummy->type, type) && type.base < TYPE_CHARACTER &&
                        !use.designator->keyword &&
                        COUNT(dummy->dimensions) <= COUNT(use.variable->dimensions) &&
                        !may_overlap_another(&use, dummy);
        Offer offer = is_alike ? offer_for(pass, &use, dummy) : (Offer){0};
        /* A slice of a vector is worth no second form. */
        if (offer.section && !(offer.slacks && COUNT(use.variable->dimensions) == 1))
            arrput(offers, offer);
    }
    return offers;
}

static bool accept_sure_offers(Stmt *stmt, void *pass)
{
    Offer *offers = offers_in(pass, stmt);
    FOR_EACH (offer, offers)
        if (!offer.slacks)
            *offer.element = *offer.section;
    return true;
}

/* Tests */

static void add_test(Expr ***tests, Expr *slack)
{
    exprs_add_once(tests, build_binary(OP_GE, slack, build_integer(0)));
}

/* A slack that is linear in the index is least at one end of the loop. */
static bool hoist_slack(const Stmt *stmt, AffineScope *scope, Expr *slack, Expr ***tests)
{
    if (stmt->kind != STMT_DO || affine_is_invariant(scope, slack)) {
        add_test(tests, slack);
        return true;
    }
    const Symbol *index = stmt->target->symbol;
    scope->bindings = VECTOR(Binding, {index, .value.loops = {1}});
    if (!affine_of(scope, slack, &(Affine){0}) || !affine_is_invariant(scope, stmt->first) ||
        !affine_is_invariant(scope, stmt->last) || stmt->last->type.base != TYPE_INTEGER)
        return false;
    add_test(tests, copy_substituting(slack, index, build_paren(stmt->first)));
    add_test(tests, copy_substituting(slack, index, build_paren(stmt->last)));
    return true;
}

/* A loop that picks the columns might be shared, and so is tested as a whole. */
static Offer *offers_to_test(Pass *pass, Stmt *stmt)
{
    Offer *offers = NULL;
    bool picks_columns = stmt->kind == STMT_CALL || stmt->kind == STMT_ASSIGN;
    Stmt **stmts = picks_columns || stmt->kind == STMT_DO ? walk_flat_stmts(STMTS(stmt)) : NULL;
    FOR_EACH (inner, stmts) {
        if (inner->scope || inner->kind == STMT_REMAP || inner->kind == STMT_ALLOCATE ||
            inner->kind == STMT_DEALLOCATE || inner->kind == STMT_ASSIGN_LABEL)
            return NULL;
        APPEND_ALL(offers, offers_in(pass, inner));
    }
    FOR_EACH (offer, offers)
        picks_columns = picks_columns || expr_mentions(offer.element, stmt->target->symbol);
    return picks_columns ? offers : NULL;
}

static Stmt *under_test(Pass *pass, Stmt *stmt)
{
    Offer *offers = offers_to_test(pass, stmt);
    AffineScope scope = {.written = offers ? effects_written(STMTS(stmt)) : NULL};
    Expr **tests = NULL;
    FOR_EACH (offer, offers)
        FOR_EACH (slack, offer.slacks)
            if (!hoist_slack(stmt, &scope, slack, &tests))
                return NULL;
    if (!tests)
        return NULL;
    Stmt **as_written = clone_stmts(pass->unit, STMTS(stmt));
    as_written[0]->is_last_resort = true;
    FOR_EACH (offer, offers)
        *offer.element = *offer.section;
    Expr *condition = NULL;
    FOR_EACH (test, tests)
        condition = build_and(condition, test);
    return build_if(stmt->at, condition, STMTS(stmt), as_written);
}

static void add_tests(Pass *pass, Stmt **stmts)
{
    FOR_INDEX (i, stmts) {
        Stmt *stmt = stmts[i];
        Stmt *tested = under_test(pass, stmt);
        if (tested) {
            stmts[i] = tested;
        } else if (!stmt_is_masked(stmt)) {
            add_tests(pass, stmt->body);
            add_tests(pass, stmt->otherwise);
        }
    }
}

void normalize_sequences(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    effects_analyze(units);
    Pass pass = {.reaches.program = translation->program};
    FOR_EACH (unit, units) {
        pass.unit = unit;
        pass.procedure = (AffineScope){.written = effects_written(unit->body)};
        if (unit->host) /* it may have changed the bounds of its own arrays before this call */
            APPEND_ALL(pass.procedure.written, effects_written(unit->host->body));
        walk_stmts(unit->body, accept_sure_offers, &pass);
        add_tests(&pass, unit->body);
    }
    effects_forget(units);
}

static void drop_test(Stmt *stmt, Stmt ***out, void *unused)
{
    (void)unused;
    bool is_needless = stmt->otherwise && stmt->otherwise[0]->is_last_resort &&
                       COUNT(stmt->body) == 1 && COUNT(stmt->otherwise) == 1 &&
                       stmt->otherwise[0]->kind == STMT_CALL;
    arrput(*out, is_needless ? stmt->otherwise[0] : stmt);
}

void normalize_needless_tests(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        unit->body = walk_rewrite(unit->body, drop_test, NULL);
}
