/* Codes for vector machines go through a whole matrix as `a(i, 1)`, with `i` far past the end of
 * the column. That looks just like a loop over the first column, and only storage order gets it
 * right. */
#include "normalize/overrun.h"

#include "analysis/effects.h"
#include "analysis/labels.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "poly/poly.h"

typedef struct {
    const Program *program;
    Unit *unit;
    AffineScope procedure;
} Pass;

/* Whether the next subscript of an old-style array is a constant. */
static bool may_run_on(const Expr *reference, int dimension)
{
    const Symbol *array = reference->kind == EXPR_SUBSCRIPT ? reference->operands[0]->symbol : NULL;
    return array && reference->operands[0]->kind == EXPR_SYMBOL && reference->rank == 0 &&
           !array->mapping && dimension + 1 < COUNT(array->dimensions) &&
           array->dimensions[dimension].upper &&
           !constant_is_known(reference->operands[dimension + 1]) &&
           constant_is_known(reference->operands[dimension + 2]);
}

/* Whether a loop goes through arrays itself, holds a suspect, and can be copied. */
static bool is_candidate(Stmt *loop)
{
    bool sweeps = false;
    bool has_suspect = false;
    Expr **exprs = loop->kind == STMT_DO ? walk_flat_exprs(loop->body) : NULL;
    FOR_EACH (expr, exprs) {
        sweeps |= expr->kind == EXPR_SUBSCRIPT && expr_mentions(expr, loop->target->symbol);
        FOR_INDEX (d, expr->operands)
            has_suspect |= may_run_on(expr, d);
    }
    return sweeps && has_suspect && effects_allow_versions(loop);
}

/* The test that a subscript stays within its dimension; null if it does, or there is no telling. */
static Expr *test_for(const Pass *pass, const Nest *nest, Poly *poly, const Access *access, int d)
{
    const Subscript *subscript = &access->subscripts[d];
    if (subscript->kind != SUBSCRIPT_AFFINE || affine_innermost(&subscript->lower) < 0)
        return NULL;
    Footprint footprint = poly_footprint(poly, access->point->loop, subscript, 1, NULL);
    Expr *bound = access->array->dimensions[d].upper;
    bound = affine_is_invariant(&pass->procedure, bound)
                ? copy_expr(bound)
                : build_inquiry(pass->program, "ubound", access->array, d);
    Expr **uppers = NULL;
    FOR_EACH (upper, footprint.intervals[0].upper) {
        Expr *value = affine_expr(&upper.value, nest->scope.parameters);
        Affine slack = {0};
        if (upper.divisor != 1 || expr_has(value, expr_is_subscripted))
            continue;
        if (affine_of(&(AffineScope){0}, build_subtract(copy_expr(bound), copy_expr(value)),
                      &slack) &&
            affine_is_constant(&slack) && (slack.constant >= 0 || access->point->is_conditional))
            return NULL;
        arrput(uppers, value);
    }
    if (!footprint.is_known || !uppers)
        return NULL;
    return build_binary(OP_LE, build_extreme(pass->program, "min", uppers), bound);
}

static Expr *test_of_loop(const Pass *pass, Stmt *loop)
{
    const Nest *nest = nest_of(pass->program, loop);
    Poly *poly = poly_new(nest);
    Expr **tests = NULL;
    FOR_EACH (access, nest->accesses)
        FOR_INDEX (d, access->array->dimensions) {
            Expr *test =
                may_run_on(access->reference, d) ? test_for(pass, nest, poly, access, d) : NULL;
            if (test)
                exprs_add_once(&tests, test);
        }
    poly_free(poly);
    Expr *all = NULL;
    FOR_EACH (test, tests)
        all = build_and(all, test);
    return all;
}

static void add_tests(const Pass *pass, Stmt **stmts)
{
    FOR_INDEX (i, stmts) {
        Stmt *stmt = stmts[i];
        if (stmt->is_last_resort)
            continue;
        if (!is_candidate(stmt)) {
            add_tests(pass, stmt->body);
            add_tests(pass, stmt->otherwise);
            continue;
        }
        Expr *test = test_of_loop(pass, stmt);
        if (!test || labels_enter(STMTS(stmt), labels_count(pass->unit->body)))
            continue;
        Stmt **as_written = clone_stmts(pass->unit, STMTS(stmt));
        as_written[0]->is_last_resort = true;
        stmts[i] = build_if(stmt->at, test, STMTS(stmt), as_written);
    }
}

void normalize_overruns(Translation *translation)
{
    if (translation->options.no_auto)
        return;
    Unit **units = walk_units(translation->program);
    effects_analyze(units);
    FOR_EACH (unit, units) {
        Pass pass = {translation->program, unit, {.written = effects_written(unit->body)}};
        if (unit->host) /* it may have changed the bounds of its own arrays before this call */
            APPEND_ALL(pass.procedure.written, effects_written(unit->host->body));
        add_tests(&pass, unit->body);
    }
    effects_forget(units);
}
