/* An explicit shape says how far a dummy reaches. For an assumed size, its subscripts do. */
#include "normalize/reach.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "partition/covers.h"
#include "poly/poly.h"

typedef struct {
    const Expr *call;
    bool is_known;
} Substitution;

static bool is_arithmetic(const Expr *expr)
{
    return (expr->kind >= EXPR_UNARY && expr->kind <= EXPR_PAREN) ||
           (expr->kind == EXPR_INTRINSIC && intrinsic_class(expr) == INTRINSIC_ELEMENTAL);
}

/* The caller's name for a scalar in COMMON, if both blocks hold only like scalars up to there. */
static Symbol *in_callers_block(const Expr *call, const Symbol *scalar)
{
    Symbol **theirs = scalar->common->members;
    FOR_EACH (operand, call->operands) {
        const Symbol *variable = expr_variable(operand);
        Common **commons = variable ? variable->owner->commons : NULL;
        FOR_EACH (block, commons)
            for (int m = 0; block->name == scalar->common->name && m < COUNT(block->members); m++) {
                Symbol *ours = block->members[m];
                if (ours->dimensions || theirs[m]->dimensions ||
                    ours->type.base >= TYPE_CHARACTER || !types_agree(ours->type, theirs[m]->type))
                    return NULL;
                if (theirs[m] == scalar)
                    return ours;
            }
    }
    return NULL;
}

/* Puts a bound of the callee into the caller's terms. */
static bool substitute(Expr **slot, void *context)
{
    Substitution *substitution = context;
    const Expr *call = substitution->call;
    int64_t value = 0;
    if (constant_integer(*slot, &value)) {
        *slot = build_integer_of_kind(value, (*slot)->type.kind);
        return false;
    }
    if ((*slot)->kind != EXPR_SYMBOL) {
        substitution->is_known &= is_arithmetic(*slot);
        return true;
    }
    Symbol *shared = (*slot)->symbol->common ? in_callers_block(call, (*slot)->symbol) : NULL;
    if (shared) {
        *slot = build_symbol(shared);
        return false;
    }
    int position = POSITION_OF(call->symbol->definition->dummies, (*slot)->symbol);
    const Expr *actual =
        position >= 0 && position < COUNT(call->operands) ? call->operands[position] : NULL;
    if (actual && actual->rank == 0 && actual->type.base == TYPE_INTEGER && !actual->keyword &&
        actual->type.kind == (*slot)->type.kind && effects_expr_is_local(actual))
        *slot = copy_expr(actual);
    else
        substitution->is_known = false;
    return false;
}

/* The greatest value of an access's last subscript. */
static Expr *upper_of_access(const Reaches *reaches, Poly *poly, const Nest *nest,
                             const Access *access)
{
    const Subscript *last = &access->subscripts[COUNT(access->array->dimensions) - 1];
    if (!nest_subscript_is_bounded(last))
        return NULL;
    Footprint footprint = poly_footprint(poly, access->point->loop, last, 1, NULL);
    Expr **uppers = NULL;
    FOR_EACH (bound, footprint.intervals[0].upper)
        if (bound.divisor == 1)
            arrput(uppers, affine_expr(&bound.value, nest->scope.parameters));
    return footprint.is_known && uppers ? build_extreme(reaches->program, "min", uppers) : NULL;
}

/* Likewise for a vector that is only passed on. */
static Expr *upper_of_call(Reaches *reaches, const Nest *nest, const Use *use)
{
    const Symbol *next = usage_taker(use);
    Expr *first = use->designator->kind == EXPR_SYMBOL ? use->variable->dimensions[0].lower
                                                       : use->designator->operands[1];
    if (COUNT(use->variable->dimensions) > 1 || first->rank > 0 || !next ||
        COUNT(next->dimensions) != 1 || !types_agree(next->type, use->variable->type) ||
        first->kind == EXPR_TRIPLET)
        return NULL;
    Expr *span = reach_span(reaches, use->call, next, 0);
    Expr *upper = span ? build_add(copy_expr(first), span) : NULL;
    return upper && affine_is_invariant(&nest->scope, upper) ? upper : NULL;
}

static const Use *call_taking(const Access *access)
{
    FOR_INDEX (u, access->point->uses) {
        const Use *use = &access->point->uses[u];
        if (use->designator == access->reference && use->call && use->call->kind == EXPR_CALL &&
            (use->designator->rank > 0 || usage_starts_sequence(use)))
            return use;
    }
    return NULL;
}

static Expr *upper_in_use(Reaches *reaches, const Symbol *dummy)
{
    Unit *unit = dummy->owner;
    if (unit->contained || unit->entries || (dummy->attributes & ATTR_TARGET))
        return NULL;
    const Nest *nest = nest_of(reaches->program, covers_body_of(unit, NULL));
    Poly *poly = poly_new(nest);
    Expr **uppers = NULL;
    bool is_known = nest->is_complete;
    FOR_EACH (access, nest->accesses) {
        if (access->array != dummy || !is_known)
            continue;
        const Use *passed = call_taking(access);
        Expr *upper = passed ? upper_of_call(reaches, nest, passed)
                             : upper_of_access(reaches, poly, nest, access);
        is_known = upper;
        if (upper)
            exprs_add_once(&uppers, upper);
    }
    poly_free(poly);
    return is_known && uppers ? build_extreme(reaches->program, "max", uppers) : NULL;
}

const Expr *reach_upper(Reaches *reaches, const Symbol *dummy, int dimension)
{
    const Expr *upper = dummy->dimensions[dimension].upper;
    if (!upper || !(upper->kind == EXPR_STAR || constant_is(upper, 1)))
        return upper; /* 1 is the old spelling of `*` */
    if (dimension + 1 < COUNT(dummy->dimensions))
        return NULL;
    if (hmgeti(reaches->uppers, dummy) < 0) {
        hmput(reaches->uppers, dummy, NULL); /* for a recursion */
        Expr *found = upper_in_use(reaches, dummy);
        hmput(reaches->uppers, dummy, found);
    }
    return hmget(reaches->uppers, dummy);
}

Expr *reach_span(Reaches *reaches, const Expr *call, const Symbol *dummy, int dimension)
{
    const Expr *upper = call->symbol->definition ? reach_upper(reaches, dummy, dimension) : NULL;
    if (!upper)
        return NULL;
    Expr *span = build_subtract(copy_expr(upper), copy_expr(dummy->dimensions[dimension].lower));
    Substitution substitution = {call, true};
    walk_expr(&span, substitute, &substitution);
    return substitution.is_known ? span : NULL;
}
