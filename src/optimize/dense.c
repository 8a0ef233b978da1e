/* Perfect nests whose loops may run in any order. */
#include "ir/build.h"
#include "optimize/steps.h"
#include "poly/poly.h"

static bool is_perfect(const Nest *nest)
{
    FOR_INDEX (l, nest->loops)
        if (nest->loops[l]->depth != l ||
            (l + 1 < COUNT(nest->loops) && COUNT(nest->loops[l]->stmt->body) != 1))
            return false;
    return COUNT(nest->loops) > 1;
}

/* The signs that a loop's index changes by along any dependence. */
static unsigned signs_along(Poly *poly, const Nest *nest, const Loop *loop)
{
    unsigned signs = 0;
    FOR_EACH (source, nest->accesses)
        FOR_EACH (sink, nest->accesses)
            if (source->writes || sink->writes)
                signs |= poly_distance_signs(poly, source, sink, loop, loop);
    return signs;
}

/* Whether the loops may run in any order, and this one carries no dependence at all. */
static bool may_run_innermost(const Nest *nest, const Loop *innermost)
{
    Poly *poly = poly_new(nest);
    bool may = true;
    FOR_EACH (loop, nest->loops) {
        unsigned backward = loop->step > 0 ? SIGN_NEGATIVE : SIGN_POSITIVE;
        may &= !(signs_along(poly, nest, loop) &
                 (loop == innermost ? ~(unsigned)SIGN_ZERO : backward));
    }
    poly_free(poly);
    return may;
}

static bool moves_with(const Access *access, int dimension, const Loop *loop)
{
    const Subscript *subscript = &access->subscripts[dimension];
    return subscript->kind != SUBSCRIPT_AFFINE || subscript->lower.loops[loop->depth] != 0;
}

bool dense_jumps(const Access *access, const Loop *loop)
{
    for (int d = 1; d < COUNT(access->array->dimensions); d++)
        if (moves_with(access, d, loop))
            return true;
    return false;
}

static int strided_count(const Nest *nest, const Loop *loop)
{
    int count = 0;
    FOR_EACH (access, nest->accesses)
        count += dense_jumps(access, loop);
    return count;
}

static const Loop *best_innermost(const Nest *nest)
{
    const Loop *best = arrlast(nest->loops);
    FOR_EACH (loop, nest->loops) {
        bool is_used = false;
        FOR_EACH (access, nest->accesses)
            is_used |= nest_subscript_loop(access, 0) == loop;
        if (is_used && !nest_loop_is_short(loop) &&
            strided_count(nest, loop) < strided_count(nest, best))
            best = loop;
    }
    return best;
}

static Stmt **interchange(const Optimizer *optimizer, const Nest *nest, const Loop *innermost)
{
    Stmt **stmts = STMTS(jam_around(innermost->stmt, arrlast(nest->loops)->stmt->body));
    for (int l = COUNT(nest->loops) - 1; l >= 0; l--)
        if (nest->loops[l] != innermost)
            stmts = STMTS(jam_around(nest->loops[l]->stmt, stmts));
    record_decision(&optimizer->translation->record, DECISION_REORDER, nest->root->at,
                    "%s runs innermost", innermost->stmt->target->symbol->name);
    return stmts;
}

Stmt **dense_reorder(const Optimizer *optimizer, const Nest *nest)
{
    if (!is_perfect(nest) || !optimize_is_plain(optimizer, nest, COUNT(nest->loops)))
        return NULL;
    const Loop *innermost = best_innermost(nest);
    if (innermost == arrlast(nest->loops) || !may_run_innermost(nest, innermost))
        return NULL;
    return interchange(optimizer, nest, innermost);
}
