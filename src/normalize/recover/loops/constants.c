/* Closed forms, recovered indices and reductions are stored even by a loop that never runs. If the
 * variable is a dummy, its caller may have passed a constant for that case, which lies in memory
 * that cannot be written, or a variable that it also passed to be read. */
#include "normalize/recover/loops/steps.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Unit *unit;
    struct {
        const Symbol *key;
        bool value;
    } * stored; /* dummies */
} Protector;

static bool is_stored_into(Protector *protector, const Expr *expr, int operand)
{
    if (expr->kind != EXPR_CALL || !expr->operands[operand])
        return false;
    const Symbol *dummy = usage_dummy(expr, operand);
    if (expr->symbol->attributes & ATTR_DUMMY) /* any procedure may stand behind it */
        return hmlen(protector->stored) > 0 && expr->operands[operand]->type.base != TYPE_NONE &&
               !(dummy && (dummy->attributes & (ATTR_IN | ATTR_VALUE)));
    return dummy && hmget(protector->stored, dummy);
}

static void add_stored(Protector *protector, const Symbol *variable)
{
    if ((variable->attributes & (ATTR_DUMMY | ATTR_VALUE)) == ATTR_DUMMY &&
        variable->type.base < TYPE_CHARACTER)
        hmput(protector->stored, variable, true);
}

static bool add_assigned(Stmt *stmt, void *protector)
{
    if (stmt->kind == STMT_ASSIGN || stmt->kind == STMT_DO)
        add_stored(protector, expr_variable(stmt->target));
    return true;
}

static bool varies(const Expr *expr)
{
    return expr_variable(expr) || effects_calls_or_reaches_out(expr);
}

static bool add_passed_on(Expr **slot, void *protector)
{
    Expr **operands = (*slot)->operands;
    FOR_INDEX (i, operands)
        if (is_stored_into(protector, *slot, i) && operands[i]->kind == EXPR_SYMBOL)
            add_stored(protector, operands[i]->symbol);
    return true;
}

static void mark_twins(const Expr *call, int operand)
{
    Symbol *dummy = usage_dummy(call, operand);
    FOR_INDEX (other, call->operands) {
        Symbol *twin = usage_dummy(call, other);
        if (dummy && twin && other != operand && !dummy->dimensions && !twin->dimensions &&
            expr_variable(call->operands[operand]) &&
            expr_equal(call->operands[operand], call->operands[other]))
            dummy->may_overlap = twin->may_overlap = true;
    }
}

static bool is_constant_number(const Expr *actual)
{
    return actual->type.base < TYPE_CHARACTER && !expr_is_procedure(actual) &&
           (constant_is_known(actual) || !expr_has(actual, varies));
}

static void protect_arguments(Protector *protector, Expr **exprs, Position at, Stmt ***out)
{
    FOR_EACH (call, exprs)
        FOR_INDEX (i, call->operands) {
            Expr *actual = call->operands[i];
            if (!is_stored_into(protector, call, i))
                continue;
            mark_twins(call, i);
            const Symbol *dummy = usage_dummy(call, i);
            bool starts_sequence = actual->kind == EXPR_SUBSCRIPT && actual->rank == 0 &&
                                   (!dummy || dummy->dimensions);
            if (starts_sequence || !is_constant_number(actual))
                continue;
            Symbol *copy =
                actual->rank > 0
                    ? build_allocatable(protector->unit, "constant", actual->type, actual->rank)
                    : build_variable(protector->unit, "constant", actual->type);
            arrput(*out, build_assign(at, build_symbol(copy), actual));
            call->operands[i] = build_symbol(copy);
        }
}

/* A WHERE can hold no scalar assignment, so the copies for all of it come first. */
static Stmt **with_copies(Protector *protector, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        if (stmt_is_masked(stmt)) {
            protect_arguments(protector, walk_flat_exprs(STMTS(stmt)), stmt->at, &out);
        } else {
            stmt->body = with_copies(protector, stmt->body);
            stmt->otherwise = with_copies(protector, stmt->otherwise);
            protect_arguments(protector, walk_flat_own_exprs(stmt), stmt->at, &out);
        }
        arrput(out, stmt);
    }
    return out;
}

void constants_protect(Unit **units)
{
    Protector protector = {0};
    FOR_EACH (unit, units)
        walk_stmts(unit->body, add_assigned, &protector);
    for (ptrdiff_t known = 0; known < hmlen(protector.stored);) {
        known = hmlen(protector.stored);
        FOR_EACH (unit, units)
            walk_all_exprs(unit->body, add_passed_on, &protector);
    }
    FOR_EACH (unit, units) {
        protector.unit = unit;
        unit->body = with_copies(&protector, unit->body);
    }
}
