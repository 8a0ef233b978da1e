/* A routine that touches only an edge of an array, or all of it in one loop, does not show its
 * strides. It takes them from the routines that it shares the array with. */
#include "normalize/recover/shapes/shapes.h"

#include "analysis/usage.h"
#include "ir/walk.h"

/* Each round carries strides through one more call. */
enum { MOST_ROUNDS = 6 };

/* From the names of one procedure to those of another, perhaps through a call between them. */
typedef struct {
    const Unit *to;
    const Expr *call;
    bool is_to_callee;
} Passage;

static Symbol *common_counterpart(const Unit *unit, const Symbol *member)
{
    int position = POSITION_OF(member->common->members, member);
    FOR_EACH (block, unit->commons)
        if (block->name == member->common->name && position < COUNT(block->members))
            return block->members[position];
    return NULL;
}

static Polynomial scalar_integer(const Symbol *variable)
{
    return variable && values_can_track(variable) ? polynomial_variable(variable) : NULL;
}

static Polynomial translate_atom(const Atom *atom, const void *context)
{
    const Passage *passage = context;
    if (!atom->expr)
        return atom->alone;
    for (int i = 0; passage->call && i < COUNT(passage->call->operands); i++) {
        const Symbol *dummy = usage_dummy(passage->call, i);
        if (passage->is_to_callee && expr_equal(passage->call->operands[i], atom->expr))
            return scalar_integer(dummy);
        if (!passage->is_to_callee && dummy && atom->expr->symbol == dummy)
            return polynomial_read(passage->call->operands[i]);
    }
    const Symbol *variable = atom->expr->kind == EXPR_SYMBOL ? atom->expr->symbol : NULL;
    if (variable && variable->owner->kind == UNIT_MODULE && !(variable->attributes & ATTR_PRIVATE))
        return scalar_integer(variable);
    return variable && variable->common ? scalar_integer(common_counterpart(passage->to, variable))
                                        : NULL;
}

/* An array of several dimensions declares them. */
static Polynomial *strides_of(Strides *strides, const Symbol *array)
{
    Polynomial *declared = NULL;
    Polynomial stride = polynomial_constant(1);
    for (int d = 0; d + 1 < COUNT(array->dimensions); d++) {
        Polynomial span = polynomial_subtract(polynomial_read(array->dimensions[d].upper),
                                              polynomial_read(array->dimensions[d].lower));
        stride = polynomial_multiply(stride, polynomial_offset(span, 1));
        arrput(declared, stride);
    }
    return declared ? declared : hmget(strides, array);
}

/* A constant extent is most likely known to a callee by the dummy that is given that value. */
static Polynomial translate_stride(const Polynomial *known, int number, const Polynomial *done,
                                   const Passage *passage)
{
    Polynomial one = polynomial_constant(1);
    Polynomial extent = polynomial_exact_quotient(known[number], number ? known[number - 1] : one);
    for (int i = 0; passage->is_to_callee && i < COUNT(passage->call->operands); i++) {
        Polynomial dummy = scalar_integer(usage_dummy(passage->call, i));
        if (dummy && polynomial_equal(polynomial_read(passage->call->operands[i]), extent) &&
            !(number && polynomial_mentions(done[number - 1], usage_dummy(passage->call, i)) &&
              !polynomial_atoms(extent)))
            return polynomial_multiply(dummy, number ? done[number - 1] : one);
    }
    return polynomial_map(known[number], translate_atom, passage);
}

static bool pass_on(Strides **strides, const Symbol *from, const Symbol *to, Passage passage)
{
    if (!from || !to || !strides_may_have(to) || hmget(*strides, to) ||
        from->type.base != to->type.base)
        return false;
    Polynomial *known = strides_of(*strides, from);
    Polynomial *translated = NULL;
    FOR_INDEX (s, known) {
        int64_t constant = 0;
        arrput(translated, translate_stride(known, s, translated, &passage));
        if (!polynomial_is_whole(arrlast(translated)) ||
            (polynomial_is_constant(arrlast(translated), &constant) && constant <= 1))
            return false;
    }
    if (translated)
        hmput(*strides, to, translated);
    return translated != NULL;
}

static bool pass_through_calls(Strides **strides, const Unit *unit, Expr **calls)
{
    bool has_passed = false;
    FOR_EACH (call, calls)
        FOR_INDEX (i, call->operands) {
            const Expr *actual = call->operands[i];
            const Symbol *array = actual && actual->kind == EXPR_SYMBOL ? actual->symbol : NULL;
            const Symbol *dummy = usage_dummy(call, i);
            has_passed |= pass_on(strides, dummy, array, (Passage){unit, call, false});
            has_passed |=
                pass_on(strides, array, dummy, (Passage){call->symbol->definition, call, true});
        }
    return has_passed;
}

/* For each name of a block, the first declaration in which a member has strides. */
typedef struct {
    Name key;
    const Common *value;
} Models;

static bool pass_through_commons(Strides **strides, const Unit *unit, Models **models)
{
    bool has_passed = false;
    FOR_EACH (block, unit->commons) {
        const Common *model = hmget(*models, block->name);
        FOR_INDEX (m, block->members) {
            const Symbol *member = block->members[m];
            if (model && m < COUNT(model->members))
                has_passed |= pass_on(strides, model->members[m], member, (Passage){.to = unit});
            if (!hmget(*models, block->name) && hmget(*strides, member)) {
                hmput(*models, block->name, block);
                has_passed = true;
            }
        }
    }
    return has_passed;
}

void hints_spread(Unit **units, Strides **strides)
{
    Expr ***calls = NULL;
    FOR_EACH (unit, units) {
        Expr **exprs = walk_flat_exprs(unit->body);
        arrput(calls, NULL);
        FOR_EACH (expr, exprs)
            if (expr->kind == EXPR_CALL && expr->symbol->definition)
                arrput(arrlast(calls), expr);
    }
    Models *models = NULL;
    bool has_passed = true;
    for (int round = 0; round < MOST_ROUNDS && has_passed; round++) {
        has_passed = false;
        FOR_INDEX (u, units) {
            has_passed |= pass_through_calls(strides, units[u], calls[u]);
            has_passed |= pass_through_commons(strides, units[u], &models);
        }
    }
}
