/* A loop over the rows, around loops that run along a row, jumps through memory. If its iterations
 * are independent, a strip of them runs innermost instead, around each series of statements. The
 * scalars that pass from one series to another get an element of a table for each row. */
#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "optimize/steps.h"

/* Fewer rows than the least would not fill the vectors, and lie close together anyway. */
enum { STRIP = 1024, FEWEST_ROWS = 8 };

typedef struct {
    const Stmt **opened; /* the loops that the rows move into */
    Stmt *strip;
    Symbol **tabled;
} Sinking;

static bool has_common_bounds(const Nest *nest, const Loop *loop)
{
    Expr **bounds = walk_flat_own_exprs(loop->stmt);
    FOR_EACH (expr, bounds) {
        bool is_common = expr->kind != EXPR_SYMBOL || expr == loop->stmt->target ||
                         !CONTAINS(nest->scope.written, expr->symbol);
        for (const Loop *around = loop->parent; around->parent; around = around->parent)
            is_common |= expr->symbol == around->stmt->target->symbol;
        if (!is_common)
            return false;
    }
    return true;
}

/* Finds the long innermost loops that would jump less, and those around them. False if there are
 * none, or if the rows do not all run them alike. */
static bool find_opened(const Nest *nest, Sinking *sinking)
{
    int gain = 0;
    FOR_EACH (access, nest->accesses) {
        const Loop *loop = access->point->loop;
        while (loop && loop->parent && nest_loop_is_short(loop))
            loop = loop->parent;
        if (!loop || !loop->parent)
            continue;
        gain += dense_jumps(access, loop) - dense_jumps(access, nest->loops[0]);
        if (!dense_jumps(access, loop) || nest_subscript_loop(access, 0) != nest->loops[0])
            continue;
        for (; loop->parent; loop = loop->parent) {
            if (!CONTAINS(loop->parent->stmt->body, loop->stmt) || !has_common_bounds(nest, loop))
                return false;
            ADD_ONCE(sinking->opened, loop->stmt);
        }
    }
    return gain > 0 && sinking->opened;
}

static void add_series(Sinking *sinking, Stmt **series, Stmt ***out)
{
    if (!series)
        return;
    Flow *flow = flow_of_stmts(series);
    Expr **exprs = walk_flat_exprs(series);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_SYMBOL && !expr->symbol->dimensions &&
            flow_needed_at_start(flow, expr->symbol))
            ADD_ONCE(sinking->tabled, expr->symbol);
    arrput(*out, jam_around(sinking->strip, series));
}

static Stmt **sunk_into(Sinking *sinking, Stmt **stmts)
{
    Stmt **out = NULL;
    Stmt **series = NULL;
    FOR_EACH (stmt, stmts) {
        if (!CONTAINS(sinking->opened, stmt)) {
            arrput(series, copy_stmt(stmt));
            continue;
        }
        add_series(sinking, series, &out);
        series = NULL;
        arrput(out, jam_around(stmt, sunk_into(sinking, stmt->body)));
    }
    add_series(sinking, series, &out);
    return out;
}

Stmt **sink_rows(const Optimizer *optimizer, const Nest *nest)
{
    const Loop *rows = nest->loops[0];
    Sinking sinking = {0};
    if (!jam_can_tile(rows) || !optimize_is_plain_loop(nest, rows, false) ||
        !optimize_has_plain_statements(optimizer, nest, 1) || !find_opened(nest, &sinking) ||
        !lanes_are_independent(nest))
        return NULL;
    sinking.strip = jam_around(nest->root, NULL);
    Stmt *strips = jam_tiles(optimizer, sinking.strip, STRIP);
    strips->body = sunk_into(&sinking, nest->root->body);
    FOR_EACH (variable, sinking.tabled) {
        if (!CONTAINS(nest->scope.written, variable) || optimize_is_index(nest, variable) ||
            !optimize_is_private(optimizer, nest, variable, 1))
            continue;
        Symbol *table = jam_table(optimizer, pool_format("%s_table", variable->name),
                                  variable->type, VECTOR(int64_t, STRIP));
        strips->body =
            jam_replaced(strips->body, variable,
                         build_subscript(build_symbol(table), EXPRS(jam_place(sinking.strip))));
    }
    record_decision(&optimizer->translation->record, DECISION_REORDER, nest->root->at,
                    "%s runs innermost", nest->root->target->symbol->name);
    return STMTS(build_if(nest->root->at, jam_has_iterations(rows, FEWEST_ROWS), STMTS(strips),
                          STMTS(nest->root)));
}
