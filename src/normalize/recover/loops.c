/* The order in which a procedure's loops are recovered. */
#include "normalize/recover.h"

#include "analysis/effects.h"
#include "ir/walk.h"
#include "normalize/jumps.h"
#include "normalize/recover/steps.h"

bool recover_can_follow(const Unit *unit)
{
    Mentions *mentions = labels_count(unit->body);
    Stmt **flat = mentions ? walk_flat_stmts(unit->body) : NULL;
    FOR_EACH (stmt, flat)
        if (stmt->kind == STMT_ASSIGNED_GOTO ||
            (stmt_is_loop(stmt) && labels_enter(stmt->body, mentions)))
            return false;
    return unit->extrinsic == EXTRINSIC_HPF;
}

void recover_loops(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    effects_analyze(units);
    FOR_EACH (unit, units) {
        if (!recover_can_follow(unit))
            continue;
        Recovery recovery = {.program = translation->program, .unit = unit};
        branches_simplify(&recovery);
        goto_loops_recover(&recovery);
        normalize_skips(unit);
        induction_substitute(&recovery);
        dead_remove_assignments(&recovery);
    }
    effects_forget(units);
}
