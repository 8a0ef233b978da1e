/* Compares each store of a nest with every other access, subscript by subscript. Two accesses are
 * harmless if they are disjoint, or meet only at a known distance along each loop that they share.
 * Whatever is less clear costs a temporary. */
#include "normalize/array/dependence.h"

#include <stdlib.h>

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/walk.h"
#include "normalize/array/axis.h"
#include "normalize/array/index.h"

typedef struct {
    Expr *designator; /* null where nothing is known about what is touched, or when */
    Stmt **loops;
    bool is_store;
    const Stmt *stmt;
} Access;

typedef struct {
    Symbol *const *variables;
    Access *accesses;
} Collector;

static bool is_pointer_component(const Expr *expr)
{
    return expr->kind == EXPR_COMPONENT && (expr->symbol->attributes & ATTR_POINTER);
}

static bool may_be_pointed_at(Symbol *const *variables)
{
    FOR_INDEX (i, variables)
        if ((variables[i]->attributes & (ATTR_TARGET | ATTR_POINTER)) ||
            variables[i]->type.base == TYPE_DERIVED)
            return true;
    return false;
}

/* Whether it reaches the variables other than by its own designators. */
static bool hides_access(const Expr *expr, Symbol *const *variables)
{
    if (is_pointer_component(expr))
        return may_be_pointed_at(variables);
    if (expr->kind != EXPR_CALL)
        return false;
    if (expr->symbol->kind == SYMBOL_STATEMENT_FUNCTION)
        return dependence_reads(expr->symbol->initial, variables);
    const Effects *effects = effects_of_call(expr);
    FOR_INDEX (i, variables)
        if (effects->is_opaque || effects_touch(effects->reads, variables[i]))
            return true;
    return false;
}

static void collect(Collector *collector, Stmt **stmts, Stmt **loops)
{
    FOR_EACH (stmt, stmts) {
        Use *uses = usage_of_stmt(stmt);
        FOR_EACH (use, uses) {
            if (use.flags == USE_SHAPE || !effects_touch(collector->variables, use.variable))
                continue;
            Access access = {.designator = stmt->kind == STMT_DO ? NULL : use.designator,
                             .loops = loops,
                             .stmt = stmt,
                             .is_store = use.flags & USE_MAY_WRITE &&
                                         CONTAINS(collector->variables, use.variable)};
            arrput(collector->accesses, access);
        }
        Expr **exprs = walk_flat_own_exprs(stmt);
        FOR_EACH (expr, exprs)
            if (hides_access(expr, collector->variables))
                arrput(collector->accesses, (Access){0});

        Stmt **inner = NULL;
        APPEND_ALL(inner, loops);
        if (stmt->kind == STMT_DO)
            arrput(inner, stmt);
        collect(collector, stmt->body, inner);
        collect(collector, stmt->otherwise, inner);
    }
}

static Access *accesses_of(Stmt **stmts, Symbol *const *variables)
{
    Collector collector = {.variables = variables};
    collect(&collector, stmts, NULL);
    return collector.accesses;
}

bool dependence_touches(Stmt **stmts, Symbol *const *variables)
{
    return accesses_of(stmts, variables);
}

bool dependence_reads(Expr *expr, Symbol *const *variables)
{
    return expr && dependence_touches(STMTS(build_if(NOWHERE, expr, NULL, NULL)), variables);
}

/* What the subscripts say about the iterations in which a store and another access meet. */
typedef struct {
    Access store, other;
    bool is_disjoint;
    /* For each of the store's loops: its index at the store, less that at the other access. */
    bool *is_known;
    int64_t *distances;
} Meeting;

static Expr *subscript_extreme(Rewriter *rewriter, Stmt **loops, Expr *subscript, bool is_greatest)
{
    if (subscript->kind == EXPR_TRIPLET)
        subscript = subscript->operands[2] ? NULL : subscript->operands[is_greatest];
    if (!subscript || subscript->rank > 0)
        return NULL;
    return loops_extreme(rewriter, loops, subscript, is_greatest);
}

static bool lies_below(Rewriter *rewriter, Expr *low, Stmt **low_loops, Expr *high,
                       Stmt **high_loops)
{
    Expr *top = subscript_extreme(rewriter, low_loops, low, true);
    Expr *bottom = subscript_extreme(rewriter, high_loops, high, false);
    return top && bottom && index_at_least(bottom, index_offset(top, 1));
}

static void compare_along(Rewriter *rewriter, Meeting *meeting, int depth, Expr *stored,
                          Expr *other)
{
    const Stmt *loop = meeting->store.loops[depth];
    int64_t stride = 0, other_stride = 0, gap = 0;
    Expr *offset = NULL, *other_offset = NULL;
    if (!index_split(stored, loop->target->symbol, &stride, &offset) ||
        !index_split(other, loop->target->symbol, &other_stride, &other_offset) || stride == 0 ||
        stride != other_stride || rewriter_varies(rewriter, offset) ||
        !index_difference(other_offset, offset, &gap))
        return;
    int64_t step = rewriter_varies(rewriter, loop->first) ? 0 : loop_step(loop);
    meeting->is_disjoint |= gap % stride != 0 || (step != 0 && gap / stride % step != 0);
    meeting->is_known[depth] = true;
    meeting->distances[depth] = gap / stride;
}

static void compare_subscripts(Rewriter *rewriter, Meeting *meeting, Expr *stored, Expr *other)
{
    Stmt **loops = meeting->store.loops, **other_loops = meeting->other.loops;
    meeting->is_disjoint |= expr_levels_differ(stored, other) ||
                            lies_below(rewriter, stored, loops, other, other_loops) ||
                            lies_below(rewriter, other, other_loops, stored, loops);
    if (other->kind != EXPR_TRIPLET && other->rank == 0)
        FOR_INDEX (depth, loops)
            compare_along(rewriter, meeting, depth, stored, other);
}

/* The nodes of a designator, from its variable outwards. */
static Expr **parts_of(Expr *designator)
{
    Expr **parts = designator->kind == EXPR_SYMBOL ? NULL : parts_of(designator->operands[0]);
    arrput(parts, designator);
    return parts;
}

static Meeting meeting_of(Rewriter *rewriter, Access store, Access other)
{
    size_t depth = (size_t)COUNT(store.loops);
    Meeting meeting = {store, other, false, pool_allocate(depth * sizeof(bool)),
                       pool_allocate(depth * sizeof(int64_t))};
    Expr **stored = parts_of(store.designator), **others = parts_of(other.designator);
    for (int i = 1; i < COUNT(stored) && i < COUNT(others) && stored[i]->kind == others[i]->kind;
         i++) {
        if (stored[i]->kind == EXPR_COMPONENT && stored[i]->symbol != others[i]->symbol) {
            /* Ranks exchange whole elements, so there two components are as good as one. */
            meeting.is_disjoint |= !stored[0]->symbol->layout;
            break;
        }
        for (int k = 1; stored[i]->kind == EXPR_SUBSCRIPT && k < COUNT(stored[i]->operands); k++)
            compare_subscripts(rewriter, &meeting, stored[i]->operands[k], others[i]->operands[k]);
    }
    return meeting;
}

static bool runs_in(const Access *access, const Stmt *loop)
{
    FOR_EACH (other, access->loops)
        if (other->target->symbol == loop->target->symbol)
            return true;
    return false;
}

/* Records in `directions` which way each of the store's loops must run, if they may be chosen. An
 * access outside one of those loops comes before it. */
static bool is_harmless(Rewriter *rewriter, Access store, Access other, int *directions)
{
    if (!store.designator || !other.designator)
        return false;
    Symbol *variable = expr_variable(store.designator), *second = expr_variable(other.designator);
    if (variable != second)
        return !effects_may_share_storage(variable, second);
    /* As in a(p) = a(p) + b. No element may be stored twice; gfortran then adds twice, too. */
    if (store.stmt == other.stmt && expr_equal(store.designator, other.designator))
        return true;
    Meeting meeting = meeting_of(rewriter, store, other);
    for (int depth = 0; !meeting.is_disjoint && depth < COUNT(store.loops); depth++) {
        const Stmt *loop = store.loops[depth];
        int64_t distance = meeting.distances[depth];
        if (!runs_in(&other, loop) || (meeting.is_known[depth] && distance == 0))
            continue;
        int direction = distance > 0 ? 1 : -1;
        bool may_run_so = loop_step(loop) * direction > 0 || llabs(loop_step(loop)) == 1;
        if (!meeting.is_known[depth] || !directions || directions[depth] == -direction ||
            !may_run_so)
            return false;
        directions[depth] = direction;
    }
    return true;
}

static void reverse(Stmt *loop)
{
    Expr *first = loop->first;
    loop->first = loop->last;
    loop->last = first;
    loop->step = loop_step(loop) > 0 ? build_integer(-1) : NULL;
}

bool dependence_resolve(Rewriter *rewriter, Stmt **nests, Symbol *const *variables)
{
    Access *accesses = accesses_of(nests, variables);
    Access *stores = NULL;
    FOR_EACH (access, accesses)
        if (access.is_store)
            arrput(stores, access);
    /* With several stores, the order of the statements and of the pieces would matter too. */
    Stmt **loops = COUNT(stores) == 1 ? stores[0].loops : NULL;
    int *directions = loops ? pool_allocate((size_t)COUNT(loops) * sizeof(int)) : NULL;
    FOR_EACH (store, stores)
        FOR_EACH (other, accesses)
            if (other.designator != store.designator || !other.is_store)
                if (!is_harmless(rewriter, store, other, directions))
                    return false;
    FOR_INDEX (depth, loops)
        if (directions[depth] * loop_step(loops[depth]) < 0)
            reverse(loops[depth]);
    return true;
}
