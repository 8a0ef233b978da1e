/* A counter is stored into even after a loop that never ran. If it is a dummy, its
 * caller may have passed a constant for that case, which lies in memory that cannot be written. */
#include "normalize/recover/loops/steps.h"

#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Unit *unit;
    struct {
        const Symbol *key;
        bool value;
    } * counters;
} Protector;

static bool takes_counter(Protector *protector, const Expr *expr, int operand)
{
    const Symbol *dummy = expr->kind == EXPR_CALL ? usage_dummy(expr, operand) : NULL;
    return dummy && expr->operands[operand] && hmget(protector->counters, dummy);
}

static void add_counter(Protector *protector, const Symbol *variable)
{
    if ((variable->attributes & ATTR_DUMMY) && !(variable->attributes & ATTR_VALUE))
        hmput(protector->counters, variable, true);
}

static bool add_passed_on(Expr **slot, void *protector)
{
    Expr **operands = (*slot)->operands;
    FOR_INDEX (i, operands)
        if (takes_counter(protector, *slot, i) && operands[i]->kind == EXPR_SYMBOL)
            add_counter(protector, operands[i]->symbol);
    return true;
}

static void copy_constants(Stmt *stmt, Stmt ***out, void *context)
{
    Protector *protector = context;
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (call, exprs)
        FOR_INDEX (i, call->operands) {
            Expr *actual = call->operands[i];
            int64_t value = 0;
            if (!takes_counter(protector, call, i) || !constant_integer(actual, &value))
                continue;
            Symbol *copy = build_variable(protector->unit, "counter", actual->type);
            arrput(*out, build_assign(stmt->at, build_symbol(copy), actual));
            call->operands[i] = build_symbol(copy);
        }
    arrput(*out, stmt);
}

void constants_protect(Unit **units, Symbol **counters)
{
    Protector protector = {0};
    FOR_EACH (counter, counters)
        add_counter(&protector, counter);
    if (hmlen(protector.counters) == 0)
        return;
    for (ptrdiff_t known = 0; known < hmlen(protector.counters);) {
        known = hmlen(protector.counters);
        FOR_EACH (unit, units)
            walk_all_exprs(unit->body, add_passed_on, &protector);
    }
    FOR_EACH (unit, units) {
        protector.unit = unit;
        unit->body = walk_rewrite(unit->body, copy_constants, &protector);
    }
}
