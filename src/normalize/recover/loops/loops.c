/* The order in which a procedure's loops are recovered. */
#include "normalize/recover.h"

#include "analysis/effects.h"
#include "ir/walk.h"
#include "normalize/jumps.h"
#include "normalize/recover/loops/steps.h"

static void recover(Translation *translation, bool keeps_statements)
{
    Unit **units = walk_units(translation->program);
    effects_analyze(units);
    Extremes *extremes = extremes_find(units);
    FOR_EACH (unit, units) {
        if (!recover_can_follow(unit))
            continue;
        Recovery recovery = {.program = translation->program, .unit = unit, .extremes = extremes};
        branches_simplify(&recovery);
        goto_loops_recover(&recovery);
        if (keeps_statements)
            continue;
        normalize_skips(unit);
        induction_substitute(&recovery);
        recover_remove_dead(unit, recovery.rewritten);
    }
    if (!keeps_statements)
        constants_protect(units);
    effects_forget(units);
}

void recover_loops(Translation *translation)
{
    recover(translation, false);
}

void recover_goto_loops(Translation *translation)
{
    recover(translation, true);
}
