/* Output takes rank 0 and the values that it prints, so it waits for the tasks before it, and would
 * hold up those after it. It therefore leaves the end of its ON block, and lets later tasks pass.
 * All output keeps its order, as tasks have none. */
#include "tasks/output.h"

#include "analysis/effects.h"
#include "analysis/flow.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/walk.h"

static bool is_plain_output(Stmt *stmt)
{
    if (stmt->kind != STMT_IO || !name_is(stmt->name, "write") || stmt_specifier(stmt, "nml") ||
        flow_jump_labels(stmt) || effects_written(STMTS(stmt)))
        return false;
    return !stmt_has(stmt, effects_calls_or_reaches_out);
}

int output_start(Stmt **stmts)
{
    int start = COUNT(stmts);
    while (start > 0 && is_plain_output(stmts[start - 1]))
        start--;
    return start;
}

static bool may_pass(Stmt *output, Symbol **written)
{
    if (!is_plain_output(output))
        return false;
    Use *uses = usage_of_stmt(output);
    FOR_EACH (use, uses)
        if (effects_touch(written, use.variable))
            return false;
    return true;
}

void output_put_off(Stmt **stmts)
{
    FOR_INDEX (s, stmts) {
        Stmt *task = stmts[s];
        Symbol **written = task->is_task ? effects_written(task->body) : NULL;
        int place = s;
        while (task->is_task && place > 0 && may_pass(stmts[place - 1], written))
            place--;
        if (place == 0 || !stmts[place - 1]->is_task)
            continue;
        for (int later = s; later > place; later--)
            stmts[later] = stmts[later - 1];
        stmts[place] = task;
    }
}
