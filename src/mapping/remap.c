/* The order of the work in remap/, and the use of its results. */
#include "mapping/remap.h"

#include "explain/hooks.h"
#include "ir/walk.h"
#include "mapping/remap/parts.h"

void remap_analyze(Translation *translation, Unit **units)
{
    Survey survey = survey_program(translation, units);
    Symbol **mobile = NULL;
    FOR_EACH (routine, survey.routines) {
        dead_remove_remaps(&survey, routine);
        FOR_EACH (symbol, routine->named)
            ADD_ONCE(mobile, symbol);
    }
    FOR_EACH (array, mobile)
        reaching_follow(&survey, array);
    FOR_EACH (routine, survey.routines)
        dead_list_discards(&survey, routine);
}

void remap_assume(const Stmt *stmt)
{
    layout_assume(stmt->reaching);
}

static bool goes_along(const Symbol *array, const Stmt *remap)
{
    const Symbol *moved = remap->target->symbol;
    while (array != moved && !remap->mapping->target && array->mapping && array->mapping->target)
        array = array->mapping->target;
    return array == moved;
}

static bool report_remap(Stmt *stmt, void *record)
{
    if (stmt->kind != STMT_REMAP)
        return true;
    remap_assume(stmt);
    FOR_EACH (reaching, stmt->reaching) {
        const Symbol *array = reaching.array;
        if (!array->layout || array->kind != SYMBOL_VARIABLE || !goes_along(array, stmt))
            continue;
        struct json_t *details = record_decision(
            record, DECISION_LAYOUT, stmt->at, "%s is remapped to %s%s", array->name,
            layout_text(array->layout, COUNT(array->dimensions)),
            CONTAINS(stmt->mapping->discards, array) ? ", without its values, which are never read"
                                                     : "");
        explain_remap(record, details, array, stmt);
    }
    return true;
}

void remap_report(Record *record, Unit *unit)
{
    walk_stmts(unit->body, report_remap, record);
}
