/* A back end keeps the order of a floating-point sum, and so runs it at the latency of an addition.
 * OpenMP's SIMD directive lifts that for one loop, and needs no threads or library. */
#include <stdlib.h>

#include "analysis/effects.h"
#include "analysis/reduction.h"
#include "ir/build.h"
#include "optimize/steps.h"
#include "poly/poly.h"

static const char *clause_of(const Nest *nest, Symbol *variable)
{
    static const char *const numeric[] = {
        [REDUCE_SUM] = "+",    [REDUCE_PRODUCT] = "*", [REDUCE_MAX] = "max",  [REDUCE_MIN] = "min",
        [REDUCE_AND] = "iand", [REDUCE_OR] = "ior",    [REDUCE_XOR] = "ieor", [REDUCE_EQV] = NULL};
    static const char *const logical[] = {[REDUCE_AND] = ".and.",
                                          [REDUCE_OR] = ".or.",
                                          [REDUCE_XOR] = ".neqv.",
                                          [REDUCE_EQV] = ".eqv."};
    if (!flow_needed_at_start(flow_of_stmts(nest->root->body), variable))
        return NULL;
    return (variable->type.base == TYPE_LOGICAL ? logical : numeric)[reduction_of(nest, variable)];
}

void lanes_declare(const Nest *nest)
{
    Stmt *loop = nest->root;
    loop->is_simd = true;
    Symbol **written = effects_written(loop->body);
    FOR_EACH (variable, written)
        if (!variable->dimensions) {
            arrput(loop->lanes, build_symbol(variable));
            arrlast(loop->lanes)->keyword = clause_of(nest, variable);
        }
}

bool lanes_are_independent(const Nest *nest)
{
    Poly *poly = poly_new(nest);
    bool carries = false;
    FOR_EACH (source, nest->accesses)
        FOR_EACH (sink, nest->accesses)
            carries = carries || optimize_carries(poly, source, sink, nest->loops[0]);
    poly_free(poly);
    return !carries;
}

Stmt **lanes_reduce(const Optimizer *optimizer, const Nest *nest)
{
    bool rounds = false;
    FOR_EACH (variable, nest->scope.written)
        rounds |= !variable->dimensions && variable->type.base == TYPE_REAL &&
                  variable->type.kind <= 8 && optimize_may_reassociate(optimizer, nest, variable);
    if (!rounds || !optimize_is_plain(optimizer, nest, 1) || nest_loop_is_short(nest->loops[0]) ||
        !lanes_are_independent(nest))
        return NULL;
    lanes_declare(nest);
    record_decision(&optimizer->translation->record, DECISION_REORDER, nest->root->at,
                    "its reductions accumulate in vector lanes");
    return STMTS(nest->root);
}

/* Each vector of a loop that stores every other element, as in red-black order, takes more shuffles
 * than it saves operations. */
Stmt **lanes_refuse(const Optimizer *optimizer, const Nest *nest)
{
    (void)optimizer;
    bool skips = false;
    FOR_EACH (access, nest->accesses)
        skips |= access->writes && nest_subscript_loop(access, 0) &&
                 access->array->type.base == TYPE_REAL && access->array->type.kind == 8 &&
                 llabs(nest_subscript_stride(access, 0) * nest->loops[0]->step) == 2;
    if (!skips || COUNT(nest->root->body) > 1 || optimize_has_costly_terms(nest->root))
        return NULL;
    nest->root->is_scalar = true;
    return STMTS(nest->root);
}
