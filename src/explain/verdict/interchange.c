/* Finds the inner loops of a perfect nest that its outermost loop may change places with. */
#include "explain/verdict/judge.h"

static bool may_reverse(const Judge *judge, Twin *sources, Twin *sinks, int depth)
{
    FOR_EACH (source, sources)
        FOR_EACH (sink, sinks)
            if (nest_depth(source.own->point->loop) <= depth ||
                nest_depth(sink.own->point->loop) <= depth ||
                poly_swap_reverses(judge->poly, source.own, sink.own, 0, depth))
                return true;
    return false;
}

static bool is_private_to(const Judge *judge, Symbol *variable, const Loop *inner)
{
    if (!variable->dimensions)
        return !flow_needed_across(judge->flow, inner->stmt, variable);
    FOR_EACH (access, judge->nest->accesses)
        if (access->array == variable && access->reads &&
            !poly_is_covered(judge->poly, access, inner->depth + 1))
            return false;
    return CONTAINS(judge->verdict.privates, variable);
}

static bool may_swap(const Judge *judge, const Loop *inner)
{
    FOR_EACH (variable, judge->nest->scope.written) {
        if (scalars_is_index(judge->nest, variable) || reduction_of(judge->nest, variable) ||
            is_private_to(judge, variable, inner))
            continue;
        Touches touches = arrays_touches(judge, variable);
        if (!variable->dimensions ||
            (int64_t)COUNT(touches.writes) * (COUNT(touches.writes) + COUNT(touches.reads)) >
                MOST_PAIRS ||
            may_reverse(judge, touches.writes, touches.reads, inner->depth) ||
            may_reverse(judge, touches.reads, touches.writes, inner->depth) ||
            may_reverse(judge, touches.writes, touches.writes, inner->depth))
            return false;
    }
    return true;
}

const Stmt *interchange_sole_loop(const Stmt *loop)
{
    FOR_INDEX (i, loop->body)
        if (loop->body[i]->kind != (i == 0 ? STMT_DO : STMT_LABEL))
            return NULL;
    return loop->body ? loop->body[0] : NULL;
}

void interchange_find(Judge *judge)
{
    Loop **loops = judge->nest->loops;
    for (int depth = 1; depth < COUNT(loops) && !judge->nest->objection; depth++) {
        const Loop *outer = loops[depth - 1], *inner = loops[depth];
        const Stmt *sole = outer->stmt->kind == STMT_DO ? interchange_sole_loop(outer->stmt) : NULL;
        if (!sole || sole != inner->stmt || !inner->is_exact || inner->is_left_early ||
            outer->is_left_early)
            return;
        if (may_swap(judge, inner))
            arrput(judge->verdict.swaps, inner->stmt);
    }
}
