/* Builds the loops that run a band in a new order. The body stays as it is: assignments at its top
 * give the old DO variables their values. */
#include "graph/band.h"
#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    const Program *program;
    int parameter_count; /* of the nest */
    Expr **values;       /* of the nest's parameters, and then of the new indices */
} Terms;

static Expr *value_of(const Terms *terms, const Affine *affine)
{
    Affine flat = {.constant = affine->constant};
    FOR_INDEX (i, terms->values) {
        int depth = i - terms->parameter_count;
        arrput(flat.parameters,
               affine_parameter(affine, i) + (depth >= 0 ? affine->loops[depth] : 0));
    }
    return affine_expr(&flat, terms->values);
}

static Expr *interval_end(const Terms *terms, const Bound *bounds, bool is_upper)
{
    Expr **values = NULL;
    FOR_INDEX (i, bounds) {
        Affine value = bounds[i].value;
        value.constant += is_upper ? 0 : bounds[i].divisor - 1;
        arrput(values,
               build_floor_quotient(terms->program, value_of(terms, &value), bounds[i].divisor));
    }
    return build_extreme(terms->program, is_upper ? "min" : "max", values);
}

/* The old indices in terms of the new ones. */
static Affine *old_indices(const Band *band, Matrix matrix)
{
    Matrix inverse = matrix_inverse(matrix);
    Affine *counters = NULL;
    FOR_EACH (row, inverse) {
        arrput(counters, (Affine){0});
        FOR_INDEX (depth, row)
            arrlast(counters).loops[depth] = row[depth];
    }
    return poly_band_indices(band->nest, counters);
}

/* An old DO variable serves again where it equals the new index. */
static Symbol *new_index(const Band *band, Unit *unit, const Affine *indices, int depth)
{
    Affine itself = {0};
    itself.loops[depth] = 1;
    FOR_INDEX (old, indices)
        if (affine_equal(&indices[old], &itself))
            return band_index(band, old);
    return build_variable(unit, pool_format("u%d", depth + 1), type_integer(INDEX_KIND));
}

static Stmt **guarded(const Terms *terms, Position at, const Affine *conditions, Stmt **stmts)
{
    FOR_INDEX (i, conditions) {
        Expr *holds = build_binary(OP_GE, value_of(terms, &conditions[i]), build_integer(0));
        stmts = STMTS(build_if(at, holds, stmts, NULL));
    }
    return stmts;
}

/* The old loops without their body leave the DO variables as they always did. An inner one that
 * never starts leaves the value from before. Putting that back also shows that no rank needs to
 * know what the new loops left. */
static Stmt **with_final_values(const Band *band, Unit *unit, Stmt **stmts)
{
    Stmt **loops = NULL;
    for (int depth = band->depth - 1; depth >= 0; depth--) {
        const Stmt *old = band->nest->loops[depth]->stmt;
        Symbol *index = band_index(band, depth);
        bool is_needed = flow_needed_after(band->flow, band->nest->root, index, NULL, NULL);
        if (is_needed && depth > 0) {
            Symbol *before =
                build_variable(unit, pool_format("%s_before", index->name), index->type);
            arrins(stmts, 0, build_assign(old->at, build_symbol(before), build_symbol(index)));
            arrput(stmts, build_assign(old->at, build_symbol(index), build_symbol(before)));
        }
        if (is_needed || loops)
            loops = STMTS(build_do(old->at, index, copy_expr(old->first), copy_expr(old->last),
                                   copy_expr(old->step), loops));
    }
    APPEND_ALL(stmts, loops);
    return stmts;
}

static Stmt **new_loops(const Band *band, Unit *unit, const Affine *indices, const Scan *scan)
{
    const Nest *nest = band->nest;
    Terms terms = {band->translation->program, COUNT(nest->scope.parameters), NULL};
    FOR_EACH (parameter, nest->scope.parameters)
        arrput(terms.values, build_index(terms.program, copy_expr(parameter)));
    Symbol **variables = NULL;
    FOR_INDEX (depth, indices) {
        arrput(variables, new_index(band, unit, indices, depth));
        arrput(terms.values, build_index(terms.program, build_symbol(variables[depth])));
    }
    const Stmt *innermost = nest->loops[band->depth - 1]->stmt;
    Stmt **body = NULL;
    FOR_INDEX (depth, indices)
        if (!CONTAINS(variables, band_index(band, depth)))
            arrput(body, build_assign(innermost->at, build_symbol(band_index(band, depth)),
                                      value_of(&terms, &indices[depth])));
    APPEND_ALL(body, innermost->body);
    for (int depth = COUNT(variables) - 1; depth >= 0; depth--) {
        Interval interval = scan->intervals[depth];
        body = STMTS(build_do(nest->loops[depth]->stmt->at, variables[depth],
                              interval_end(&terms, interval.lower, false),
                              interval_end(&terms, interval.upper, true), NULL, body));
        body[0]->construct = nest->loops[depth]->stmt->construct;
    }
    return guarded(&terms, nest->root->at, scan->conditions, body);
}

Stmt **band_reorder(Band *band, Unit *unit, Matrix matrix)
{
    Affine *indices = old_indices(band, matrix);
    Scan scan = poly_band_scan(band->poly, indices);
    if (!scan.is_known)
        return NULL;
    if (scan.is_empty)
        return STMTS(band->nest->root);
    return with_final_values(band, unit, new_loops(band, unit, indices, &scan));
}
