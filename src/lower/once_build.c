/* Small pieces of generated code that the parts of lower_once have in common. */
#include "lower/once_parts.h"

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"

static Expr *rank_against_0(Once *once, Operator relation)
{
    Expr *rank = runtime_function(once->program, "rank", type_integer(4), NULL);
    return build_binary(relation, rank, build_integer(0));
}

Stmt *once_on_rank_0(Once *once, Stmt **body, Stmt **others)
{
    return build_if(once->at, rank_against_0(once, OP_EQ), body, others);
}

Stmt *once_on_other_ranks(Once *once, Stmt **body)
{
    return build_if(once->at, rank_against_0(once, OP_NE), body, NULL);
}

void once_when(Once *once, Expr *condition, Stmt **body, Stmt ***out)
{
    if (body)
        arrput(*out, build_if(once->at, condition, body, NULL));
}

static bool same_type(Type left, Type right)
{
    return types_agree(left, right) && left.derived == right.derived &&
           expr_equal(left.length, right.length);
}

Symbol *once_scratch(Once *once, const char *name, Type type)
{
    FOR_EACH (variable, once->scratch)
        if (name_is(variable->name, name) && same_type(variable->type, type))
            return variable;
    arrput(once->scratch, build_variable(once->scope, name, type));
    return arrlast(once->scratch);
}

Symbol *once_temporary(Once *once, const Expr *value)
{
    Type type = value->type;
    int64_t length = 0;
    bool is_deferred = type.base == TYPE_CHARACTER && !constant_integer(type.length, &length);
    if (type.base == TYPE_CHARACTER)
        type.length = is_deferred ? build_triplet(NULL, NULL, NULL) : build_integer(length);
    if (is_deferred || value->rank > 0)
        return build_allocatable(once->scope, "outcome", type, value->rank);
    return build_variable(once->scope, "outcome", type);
}

void once_evaluate(Once *once, Expr **slot, Stmt ***out)
{
    Expr *value = *slot;
    Symbol *temporary = once_temporary(once, value);
    *slot = build_symbol(temporary);
    (*slot)->keyword = value->keyword;
    value->keyword = NULL;
    arrput(*out, build_assign(once->at, build_symbol(temporary), value));
}

Expr *once_bound(Once *once, const char *which, const Expr *array, int dimension)
{
    return intrinsic_call(
        once->program, which,
        EXPRS(copy_expr(array), build_integer(dimension + 1), build_integer(INDEX_KIND)));
}

Stmt *once_loop(Once *once, const Expr *implied, Stmt **body)
{
    Expr **control = implied->operands;
    return build_do(once->at, control[IMPLIED_VARIABLE]->symbol, copy_expr(control[IMPLIED_FIRST]),
                    copy_expr(control[IMPLIED_LAST]), copy_expr(control[IMPLIED_STEP]), body);
}

Expr *once_with_own_index(Once *once, const Expr *implied)
{
    const Symbol *index = implied->operands[IMPLIED_VARIABLE]->symbol;
    Symbol *own = once_scratch(once, pool_format("each_%.50s", index->name), index->type);
    Expr *copy = copy_substituting(implied, index, build_symbol(own));
    for (int i = IMPLIED_FIRST; i < IMPLIED_ITEMS; i++)
        copy->operands[i] = copy_expr(implied->operands[i]);
    return copy;
}
