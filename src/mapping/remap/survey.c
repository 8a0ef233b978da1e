/* Finds what may move, and which procedures can tell. */
#include "mapping/remap/parts.h"

#include "analysis/effects.h"
#include "analysis/foreign.h"
#include "ir/walk.h"

static void add_target(Symbol ***lineage, const Mapping *mapping)
{
    if (mapping->target && mapping->target->mapping)
        ADD_ONCE(*lineage, mapping->target);
}

Symbol **survey_lineage(Survey *survey, Symbol *symbol)
{
    if (!symbol || !symbol->mapping)
        return NULL;
    if (hmgeti(survey->lineages, symbol) < 0) {
        Symbol **lineage = VECTOR(Symbol *, symbol);
        bool is_mobile = false;
        FOR_EACH (member, lineage) {
            is_mobile |= member->mapping->later != NULL;
            add_target(&lineage, member->mapping);
            FOR_EACH (later, member->mapping->later)
                add_target(&lineage, later);
        }
        hmput(survey->lineages, symbol, is_mobile ? lineage : NULL);
    }
    return hmget(survey->lineages, symbol);
}

static Expr **declared_exprs(const Unit *scope)
{
    Expr **exprs = NULL;
    FOR_EACH (symbol, scope->symbols)
        if (symbol->kind == SYMBOL_VARIABLE)
            APPEND_ALL(exprs, walk_flat_declaration(symbol));
    return exprs;
}

Expr **survey_exprs(Stmt *stmt)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    if (stmt->kind == STMT_BLOCK)
        APPEND_ALL(exprs, declared_exprs(stmt->scope));
    return exprs;
}

static Expr **exprs_of(Unit *unit)
{
    Expr **exprs = declared_exprs(unit);
    Stmt **stmts = walk_flat_stmts(unit->body);
    FOR_EACH (stmt, stmts)
        APPEND_ALL(exprs, survey_exprs(stmt));
    return exprs;
}

static Routine *routine_of(Survey *survey, const Symbol *procedure)
{
    return procedure->definition ? hmget(survey->routine_of, unit_procedure(procedure->definition))
                                 : NULL;
}

Routine **survey_callees(Survey *survey, const Expr *expr)
{
    if (expr->kind != EXPR_CALL)
        return NULL;
    Routine *callee = routine_of(survey, expr->symbol);
    if (callee)
        return VECTOR(Routine *, callee);
    return effects_of_call(expr)->acts ? survey->callbacks : NULL;
}

bool survey_is_local(const Routine *routine, const Symbol *symbol)
{
    return symbol->owner == routine->unit && !(symbol->attributes & ATTR_SAVE);
}

static void name_lineage(Survey *survey, Routine *routine, Symbol *symbol)
{
    Symbol **lineage = survey_lineage(survey, symbol);
    FOR_EACH (member, lineage)
        if (survey_lineage(survey, member))
            ADD_ONCE(routine->named, member);
}

/* Returns the routine's calls. */
static Expr **read_routine(Survey *survey, Routine *routine)
{
    FOR_EACH (symbol, routine->unit->symbols)
        name_lineage(survey, routine, symbol);
    Expr **calls = NULL;
    Expr **exprs = exprs_of(routine->unit);
    FOR_EACH (expr, exprs) {
        Routine *passed = expr->kind == EXPR_SYMBOL ? routine_of(survey, expr->symbol) : NULL;
        if (passed)
            ADD_ONCE(survey->callbacks, passed);
        if (expr->kind == EXPR_SYMBOL)
            name_lineage(survey, routine, expr->symbol);
        if (expr->kind == EXPR_CALL)
            arrput(calls, expr);
    }
    APPEND_ALL(routine->within, routine->named);
    return calls;
}

static bool learn_from_callees(Survey *survey, Routine *routine, Expr **calls)
{
    int known = COUNT(routine->within);
    FOR_EACH (call, calls) {
        Routine **callees = survey_callees(survey, call);
        FOR_EACH (callee, callees)
            FOR_EACH (symbol, callee->within)
                if (!survey_is_local(callee, symbol))
                    ADD_ONCE(routine->within, symbol);
    }
    return COUNT(routine->within) > known;
}

static bool remaps_anything(Unit **units)
{
    FOR_EACH (unit, units) {
        Stmt **stmts = walk_flat_stmts(unit->body);
        FOR_EACH (stmt, stmts)
            if (stmt->kind == STMT_REMAP && stmt->target->symbol->mapping)
                return true;
    }
    return false;
}

Survey survey_program(Translation *translation, Unit **units)
{
    Survey survey = {.record = &translation->record};
    if (!remaps_anything(units))
        return survey;
    ForeignNames *foreign = foreign_names_of(translation->options.crossings);
    FOR_EACH (unit, units) {
        Routine *routine = NEW(Routine, .unit = unit);
        arrput(survey.routines, routine);
        hmput(survey.routine_of, unit, routine);
        if (foreign_callbacks(foreign, unit))
            arrput(survey.callbacks, routine);
    }
    Expr ***calls = NULL;
    FOR_EACH (routine, survey.routines)
        arrput(calls, read_routine(&survey, routine));
    for (bool grew = true; grew;) {
        grew = false;
        for (int r = COUNT(calls) - 1; r >= 0; r--)
            grew |= learn_from_callees(&survey, survey.routines[r], calls[r]);
    }
    FOR_EACH (routine, survey.routines)
        if (routine->within)
            routine->flow = flow_of_unit(routine->unit);
    return survey;
}

static void keep_unless_listed(Stmt *stmt, Stmt ***out, void *remaps)
{
    if (stmt->kind != STMT_REMAP || !CONTAINS((Stmt **)remaps, stmt))
        arrput(*out, stmt);
}

void survey_remove(Survey *survey, Routine *routine, Stmt **remaps, const char *reason)
{
    if (!remaps)
        return;
    FOR_EACH (remap, remaps)
        record_decision(survey->record, DECISION_LAYOUT, remap->at, "%s is not remapped: %s",
                        remap->target->symbol->name, reason);
    routine->unit->body = walk_rewrite(routine->unit->body, keep_unless_listed, remaps);
    routine->flow = flow_of_unit(routine->unit);
}
