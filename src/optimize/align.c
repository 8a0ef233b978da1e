/* A loop that starts anywhere in a column, as in a factorization, has half of its vectors cross a
 * cache line. So it first runs up to an aligned element. The runtime starts windows at such. */
#include "analysis/reduction.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "optimize/steps.h"

/* A longer body is not bound by its loads and stores. */
enum { MOST_STATEMENTS = 4 };

static bool is_free_variable(const Expr *expr, const void *context)
{
    const Optimizer *optimizer = context;
    return expr->kind == EXPR_SYMBOL && expr_variable(expr) &&
           !CONTAINS(optimizer->sides, expr->symbol);
}

/* The first store, if all accesses run along their columns or stand still. */
static const Access *leading_store(const Nest *nest)
{
    const Access *store = NULL;
    FOR_EACH (access, nest->accesses) {
        FOR_INDEX (d, access->array->dimensions)
            if (!nest_subscript_is_fixed(&access->subscripts[d]) &&
                (d > 0 || !nest_subscript_loop(access, 0) || nest_subscript_stride(access, 0) != 1))
                return NULL;
        if (!store && access->writes && nest_subscript_loop(access, 0))
            store = access;
    }
    return store;
}

static bool has_reductions(const Nest *nest)
{
    FOR_EACH (variable, nest->scope.written)
        if (!variable->dimensions && reduction_of(nest, variable))
            return true;
    return false;
}

Expr *align_distance(const Optimizer *optimizer, const Symbol *array, Expr *row)
{
    int kind = row->type.kind;
    int lanes = VECTOR_BYTES / array->type.kind;
    Expr *past = build_subtract(copy_expr(array->dimensions[0].lower), build_paren(row));
    return intrinsic_call(optimizer->program, "iand",
                          EXPRS(build_converted(optimizer->program, past, kind),
                                build_integer_of_kind(lanes - 1, kind)));
}

Stmt **align_by_peeling(const Optimizer *optimizer, const Nest *nest)
{
    Stmt *loop = nest->root;
    if (nest->loops[0]->step != 1 || nest_loop_is_short(nest->loops[0]) ||
        COUNT(nest->points) > 1 + MOST_STATEMENTS ||
        !expr_any(loop->first, is_free_variable, optimizer) ||
        !optimize_is_plain(optimizer, nest, 1) || has_reductions(nest))
        return NULL;
    const Access *store = leading_store(nest);
    if (!store || store->array->owner != optimizer->kernel || !store->array->dimensions[0].lower ||
        store->array->type.base > TYPE_REAL || store->array->type.kind < 4 ||
        store->array->type.kind > 8 || !lanes_are_independent(nest))
        return NULL;
    Program *program = optimizer->program;
    int kind = loop->target->type.kind;
    Expr *first =
        copy_substituting(store->reference->operands[1], loop->target->symbol, loop->first);
    Expr *count = build_converted(program, align_distance(optimizer, store->array, first), kind);
    Symbol *aligned =
        build_variable(optimizer->kernel, pool_format("%s_aligned", loop->target->symbol->name),
                       loop->target->type);
    Expr *start = /* an empty loop may start at HUGE */
        build_extreme(
            program, "min",
            EXPRS(copy_expr(loop->first), build_add(copy_expr(loop->last), build_integer(1))));
    Stmt *find = build_assign(loop->at, build_symbol(aligned), build_add(start, count));
    Stmt *peeled = copy_stmt(loop);
    peeled->last =
        build_extreme(program, "min",
                      EXPRS(peeled->last, build_subtract(build_symbol(aligned), build_integer(1))));
    peeled->is_scalar = true;
    loop->first = build_symbol(aligned);
    lanes_declare(nest);
    return STMTS(find, peeled, loop);
}
