/* A transposition in place stores into a(i, j) and a(j, i), which lie on different ranks. With its
 * temporary made an array, it falls into three nests, each of which stores into just one. */
#include "normalize/recover/packed/packed.h"

#include "ir/build.h"
#include "ir/walk.h"

static bool is_at(const Reference *reference, const Symbol *row, const Symbol *column)
{
    return COUNT(reference->subscripts) == 2 &&
           polynomial_equal(reference->subscripts[0], polynomial_variable(row)) &&
           polynomial_equal(reference->subscripts[1], polynomial_variable(column));
}

/* t = x; x = y; y = t */
static bool is_swap(Stmt **body)
{
    FOR_EACH (stmt, body)
        if (stmt->kind != STMT_ASSIGN)
            return false;
    return COUNT(body) == 3 && body[0]->target->kind == EXPR_SYMBOL && body[0]->target->rank == 0 &&
           body[0]->target->type.base < TYPE_CHARACTER &&
           types_agree(body[0]->target->type, body[0]->value->type) &&
           expr_equal(body[0]->value, body[1]->target) &&
           expr_equal(body[1]->value, body[2]->target) &&
           expr_equal(body[2]->value, body[0]->target);
}

/* Whether each element and its mirror image meet in just one iteration. */
static bool is_transposition(const Pair *pair)
{
    const Reference *references = pair->inner.references;
    const Range *range = pair->inner.range;
    const Symbol *indices[] = {range->index, range->outer->index};
    if (!is_swap(pair->inner.loop->body) || COUNT(references) != 4 ||
        references[0].array != references[1].array)
        return false;
    Polynomial excess =
        polynomial_subtract(polynomial_variable(indices[0]), polynomial_variable(indices[1]));
    for (int row = 0; row < 2; row++)
        if (is_at(&references[0], indices[row], indices[!row]) &&
            is_at(&references[1], indices[!row], indices[row]))
            return ranges_prove(range, excess) || ranges_prove(range, polynomial_negate(excess));
    return false;
}

static Expr *end_expr(const Pair *pair, const Symbol *index, bool is_upper)
{
    const Program *program = pair->outer.program;
    Polynomial *ends = (is_upper ? ranges_greatest : ranges_least)(
        pair->inner.range, pair->outer.range->outer, polynomial_variable(index));
    Expr **operands = NULL;
    FOR_EACH (end, ends) {
        if (!polynomial_is_whole(end))
            return NULL;
        arrput(operands, polynomial_expr(program, end, index->type.kind));
    }
    return operands ? build_extreme(program, is_upper ? "max" : "min", operands) : NULL;
}

/* The pair's loops around one statement. */
static Stmt *nest_around(const Pair *pair, Stmt *stmt)
{
    const Survey *loops[] = {&pair->inner, &pair->outer};
    for (int i = 0; i < LENGTH_OF(loops); i++) {
        Symbol *index = loops[i]->loop->target->symbol;
        const Range *range = loops[i]->range;
        stmt = build_do(loops[i]->loop->at, index,
                        polynomial_expr(loops[i]->program, range->lower, index->type.kind),
                        polynomial_expr(loops[i]->program, range->upper, index->type.kind), NULL,
                        STMTS(stmt));
    }
    return stmt;
}

static Expr *element_of(Symbol *array, Symbol *const *indices, int row)
{
    return build_subscript(build_symbol(array),
                           EXPRS(build_symbol(indices[row]), build_symbol(indices[!row])));
}

Stmt **swaps_split(const Pair *pair, Flow *flow)
{
    Stmt **body = pair->inner.loop->body;
    if (!is_transposition(pair) ||
        flow_needed_after(flow, pair->outer.loop, body[0]->target->symbol, NULL, NULL))
        return NULL;
    Symbol *indices[] = {pair->inner.loop->target->symbol, pair->outer.loop->target->symbol};
    Bounds bounds[LENGTH_OF(indices)];
    for (int d = 0; d < LENGTH_OF(indices); d++) {
        bounds[d] = (Bounds){end_expr(pair, indices[d], false), end_expr(pair, indices[d], true)};
        if (!bounds[d].lower || !bounds[d].upper)
            return NULL;
    }
    Symbol *array = pair->inner.references[0].array;
    Symbol *kept = build_allocatable(pair->outer.unit, body[0]->target->symbol->name,
                                     body[0]->target->type, LENGTH_OF(indices));
    Position at = pair->outer.loop->at;
    Stmt *moves[] = {
        build_assign(body[0]->at, element_of(kept, indices, 0), element_of(array, indices, 0)),
        build_assign(body[1]->at, element_of(array, indices, 0), element_of(array, indices, 1)),
        build_assign(body[2]->at, element_of(array, indices, 1), element_of(kept, indices, 0))};
    return STMTS(build_allocate(at, kept, bounds), nest_around(pair, moves[0]),
                 nest_around(pair, moves[1]), nest_around(pair, moves[2]),
                 build_deallocate(at, kept));
}
