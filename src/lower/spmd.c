/* The order of work within a procedure, and among procedures. */
#include "lower/spmd.h"

#include "analysis/effects.h"
#include "explain/hooks.h"
#include "extrinsic/extrinsic.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/slices.h"
#include "mapping/remap.h"
#include "normalize/array_syntax.h"
#include "normalize/jumps.h"
#include "optimize/copies.h"
#include "tasks/tasks.h"

static bool involves_mapping(const Expr *expr)
{
    return expr_is_mapped(expr) || (expr->kind == EXPR_CALL &&
                                    (effects_of_call(expr)->maps || layout_call_is_mapped(expr)));
}

static void lower_body(Translation *translation, Versions *versions, Unit *unit)
{
    normalize_error_exits(unit);
    remap_report(&translation->record, unit);
    tasks_lower(translation, unit);
    normalize_array_syntax(translation, unit);
    copies_set_apart(translation, unit);
    Lowering lowering = {translation, translation->program, versions, unit,
                         .plans = partition_unit(translation, unit)};
    lowering.flow = flow_of_unit(unit);
    unit->body = replicated_lower(&lowering, announce_uses(&lowering, unit->body));
    FOR_EACH (variable, lowering.zeroed)
        arrins(unit->body, 0, build_assign(unit->at, build_symbol(variable), build_integer(0)));
}

static void lower_procedure(Translation *translation, Versions *versions, Unit *unit)
{
    bool maps = unit->effects->maps || stmts_have(unit->body, involves_mapping);
    if (unit->is_gate)
        extrinsic_record(&translation->record, unit);
    if (!maps || unit->is_gate || unit->extrinsic != EXTRINSIC_HPF)
        return;
    unit->is_pure = false;
    slices_lower(translation, versions, unit, lower_body);
}

static void report_if_serial(Translation *translation)
{
    FOR_EACH (decision, translation->record.decisions)
        if (decision.kind == DECISION_PARTITION || decision.kind == DECISION_FALLBACK)
            return;
    const Unit *main = program_main(translation->program);
    if (main)
        record_decision(&translation->record, DECISION_FALLBACK, main->at,
                        "nothing is parallelized: no loop runs over a distributed array");
}

void lower_procedures(Translation *translation)
{
    Versions *versions = versions_begin(translation);
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        explain_layouts(&translation->record, unit);
    Translation unreported = *translation; /* for code that never runs */
    unreported.record = (Record){0};
    bool is_reached = true;
    for (Unit *unit = versions_next(versions, &is_reached); unit;
         unit = versions_next(versions, &is_reached)) {
        if (is_reached)
            explain_reached(&translation->record, unit);
        lower_procedure(is_reached ? translation : &unreported, versions, unit);
        versions_follow_calls(versions, unit);
    }
    versions_end(versions);
    report_if_serial(translation);
}
