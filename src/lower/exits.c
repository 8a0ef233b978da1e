/* A jump that is a statement of its own gets the cleanup before it. Any other (ERR=, an alternate
 * return, an arithmetic IF) goes to a new label, where the cleanup runs and the jump is resumed. */
#include "lower/exits.h"

#include "analysis/flow.h"
#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    Unit *unit;
    Stmt **stmts, **inside; /* the latter with all that they hold */
    Stmt **cleanup;
    Stmt **detours;
} Exits;

static bool leaves(const Exits *exits, const Stmt *jump)
{
    if (jump->kind == STMT_GOTO)
        return !stmts_hold_label(exits->stmts, jump->items[0]->value);
    if (jump->kind != STMT_EXIT && jump->kind != STMT_CYCLE)
        return jump->kind == STMT_RETURN;
    FOR_EACH (stmt, exits->inside)
        if (stmt->body && stmt->construct == jump->construct)
            return false;
    return true;
}

static Stmt *label_at(Position at, int label)
{
    return NEW(Stmt, .kind = STMT_LABEL, .at = at, .label = label);
}

static void guard_exit(Stmt *stmt, Stmt ***out, void *context)
{
    Exits *exits = context;
    if (leaves(exits, stmt))
        APPEND_ALL(*out, copy_stmts(exits->cleanup));
    arrput(*out, stmt);
    Expr **labels = stmt->kind == STMT_GOTO ? NULL : flow_jump_labels(stmt);
    FOR_EACH (label, labels) {
        if (stmts_hold_label(exits->stmts, label->value))
            continue;
        int detour = build_fresh_label(exits->unit);
        arrput(exits->detours, label_at(stmt->at, detour));
        APPEND_ALL(exits->detours, copy_stmts(exits->cleanup));
        arrput(exits->detours, build_go_to(stmt->at, label->value));
        label->value = detour;
    }
}

Stmt **exits_with_cleanup(Unit *unit, Stmt **stmts, Stmt **cleanup)
{
    if (!cleanup)
        return stmts;
    Exits exits = {unit, stmts, walk_flat_stmts(stmts), cleanup, NULL};
    stmts = walk_rewrite(stmts, guard_exit, &exits);
    if (!stmts || arrlast(stmts)->kind != STMT_RETURN)
        APPEND_ALL(stmts, cleanup);
    if (exits.detours) {
        Position at = exits.detours[0]->at;
        int done = build_fresh_label(unit);
        arrput(stmts, build_go_to(at, done));
        APPEND_ALL(stmts, exits.detours);
        arrput(stmts, label_at(at, done));
    }
    return stmts;
}
