/* Which arguments are lent, and how far a callee can reach into the others. */
#include "analysis/effects.h"
#include "analysis/usage.h"
#include "carve/carve.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "mapping/versions.h"
#include "normalize/reach.h"

bool carve_has_assumed_size(const Symbol *array)
{
    const Expr *last = arrlast(array->dimensions).upper;
    bool may_say_one = (array->attributes & ATTR_DUMMY) || array->common;
    return last && (last->kind == EXPR_STAR || (may_say_one && constant_is(last, 1)));
}

bool carve_has_fixed_size(Symbol *array)
{
    return constant_size(build_symbol(array), &(int64_t){0});
}

static bool must_be_unique(Stmt *stmt)
{
    const Symbol *home = stmt->advice ? expr_variable(stmt->advice->home) : NULL;
    return stmt->scope || stmt->kind == STMT_REMAP || stmt->kind == STMT_ASSIGN_LABEL ||
           (home && home->carving);
}

bool carve_can_copy(const Unit *unit)
{
    return !stmts_any(unit->body, must_be_unique);
}

bool carve_is_for_slice(const Symbol *array)
{
    return array->carving->formats && !carve_has_assumed_size(array);
}

bool carve_is_run(const Expr *call, int operand)
{
    Expr *actual = call->operands[operand];
    Symbol *array = expr_variable(actual);
    if (call->kind != EXPR_CALL || !array || !array->dimensions)
        return false;
    if (actual->rank == 0)
        return usage_starts_sequence(&(Use){actual, array, USE_READ, (Expr *)call});
    const Symbol *dummy = usage_dummy(call, operand);
    if (dummy && !(dummy->dimensions && dummy->dimensions[0].upper))
        return false;
    if (actual->kind == EXPR_SYMBOL)
        return true;
    const Expr *only = COUNT(actual->operands) == 2 ? actual->operands[1] : NULL;
    return actual->kind == EXPR_SUBSCRIPT && actual->operands[0]->kind == EXPR_SYMBOL &&
           (actual->value || (only && only->kind == EXPR_TRIPLET && !only->operands[2]));
}

Expr *carve_argument_size(const Program *program, const Expr *call, int operand)
{
    const Symbol *dummy = call->symbol->definition ? usage_dummy(call, operand) : NULL;
    int64_t given = 0;
    int64_t taken = 0;
    if (!dummy || !dummy->dimensions || carve_has_assumed_size(dummy) ||
        !constant_type_bytes(call->operands[operand]->type, &given) ||
        !constant_type_bytes(dummy->type, &taken) || given == 0)
        return NULL;
    Expr *size = build_integer((taken + given - 1) / given);
    FOR_INDEX (d, dummy->dimensions) {
        Expr *span = reach_span(&(Reaches){.program = program}, call, dummy, d);
        if (!span)
            return NULL;
        size = build_multiply(size, build_add(span, build_integer(1)));
    }
    return size;
}

/* A slice goes by its handle where that loses nothing. */
static bool can_lend(const Expr *call, int operand)
{
    const Expr *actual = call->operands[operand];
    const Symbol *array = expr_variable(actual);
    const Symbol *dummy = array && array->is_carved ? usage_dummy(call, operand) : NULL;
    if (!dummy || !dummy->carving || actual->keyword || !carve_is_run(call, operand))
        return false;
    return !carve_is_for_slice(array) || !versions_can_map(call, operand) ||
           (actual->kind == EXPR_SYMBOL && dummy->carving->leads_to_slice);
}

/* Other calls go to the procedure as written, and the caller announces what they can reach. */
static bool is_worth_a_version(const Expr *call)
{
    FOR_INDEX (i, call->operands) {
        const Symbol *dummy = can_lend(call, i) ? usage_dummy(call, i) : NULL;
        if (dummy && (dummy->carving->leads_to_slice || carve_has_assumed_size(dummy) ||
                      effects_of_call(call)->maps))
            return true;
    }
    return false;
}

bool carve_is_lent(const Expr *call, int operand)
{
    return can_lend(call, operand) && is_worth_a_version(call);
}

bool carve_calls_out(Stmt *stmt)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL &&
            (effects_of_call(expr)->maps || effects_of_call(expr)->is_opaque ||
             is_worth_a_version(expr)))
            return true;
    return false;
}

void carve_merge_dummies(const Program *program, Symbol *first, const Symbol *second)
{
    Expr **upper = &arrlast(first->dimensions).upper;
    Expr *other = copy_expr(arrlast(second->dimensions).upper);
    if (carve_has_assumed_size(second))
        *upper = other;
    else if (!carve_has_assumed_size(first) && !expr_equal(*upper, other))
        *upper = build_extreme(program, "max", EXPRS(*upper, other));
    if (!first->carving->formats && second->carving->formats)
        first->carving = second->carving;
}
