/* Closed forms, recovered indices and reductions are stored even by a loop that never runs. If the
 * variable is a dummy, its caller may have passed a constant for that case, which lies in memory
 * that cannot be written. */
#include "normalize/recover/loops/steps.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    Unit *unit;
    struct {
        const Symbol *key;
        bool value;
    } * stored; /* scalar dummies */
} Protector;

static bool is_stored_into(Protector *protector, const Expr *expr, int operand)
{
    const Symbol *dummy = expr->kind == EXPR_CALL ? usage_dummy(expr, operand) : NULL;
    return dummy && expr->operands[operand] && hmget(protector->stored, dummy);
}

static void add_stored(Protector *protector, const Symbol *variable)
{
    if ((variable->attributes & (ATTR_DUMMY | ATTR_VALUE)) == ATTR_DUMMY && !variable->dimensions &&
        variable->type.base < TYPE_CHARACTER)
        hmput(protector->stored, variable, true);
}

static bool add_assigned(Stmt *stmt, void *protector)
{
    if ((stmt->kind == STMT_ASSIGN || stmt->kind == STMT_DO) && stmt->target->kind == EXPR_SYMBOL)
        add_stored(protector, stmt->target->symbol);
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

static void copy_constants(Protector *protector, Expr **exprs, Position at, Stmt ***out)
{
    FOR_EACH (call, exprs)
        FOR_INDEX (i, call->operands) {
            Expr *actual = call->operands[i];
            if (!is_stored_into(protector, call, i) || actual->rank > 0 ||
                actual->type.base >= TYPE_CHARACTER || expr_has(actual, varies))
                continue;
            Symbol *copy = build_variable(protector->unit, "constant", actual->type);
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
            copy_constants(protector, walk_flat_exprs(STMTS(stmt)), stmt->at, &out);
        } else {
            stmt->body = with_copies(protector, stmt->body);
            stmt->otherwise = with_copies(protector, stmt->otherwise);
            copy_constants(protector, walk_flat_own_exprs(stmt), stmt->at, &out);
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
