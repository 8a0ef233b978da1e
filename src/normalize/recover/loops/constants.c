/* A counter is set from its closed form even after a loop that never ran. If it is a dummy, its
 * caller may have passed a constant for that case, which lies in memory that cannot be written. */
#include "normalize/recover/loops/steps.h"

#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Unit *unit;
    Counters *counters;
} Caller;

static void copy_constants(Stmt *stmt, Stmt ***out, void *context)
{
    Caller *caller = context;
    Expr *call = stmt->kind == STMT_CALL && stmt->value->kind == EXPR_CALL ? stmt->value : NULL;
    for (int i = 0; call && i < COUNT(call->operands); i++) {
        const Symbol *dummy = usage_dummy(call, i);
        Expr *actual = call->operands[i];
        int64_t value = 0;
        if (!dummy || hmgeti(caller->counters, dummy) < 0 || !constant_integer(actual, &value))
            continue;
        Symbol *copy = build_variable(caller->unit, dummy->name, actual->type);
        arrput(*out, build_assign(stmt->at, build_symbol(copy), actual));
        call->operands[i] = build_symbol(copy);
    }
    arrput(*out, stmt);
}

void constants_protect(Unit *unit, Counters *counters)
{
    unit->body = walk_rewrite(unit->body, copy_constants, &(Caller){unit, counters});
}
