/* The order of the steps. */
#include "analysis/effects.h"
#include "flatten/steps.h"

void flatten_refuse(Position at, const char *feature)
{
    diagnostic_error(at, "%s is not supported with --lang=c", feature);
}

void flatten_program(Program *program)
{
    flatten_procedures(program);
    Unit **units = walk_units(program);
    /* From here on, a temporary is one of ours, which takes new bounds with each value. */
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols)
            symbol->attributes &= ~(unsigned)ATTR_TEMPORARY;
    effects_forget(units);
    effects_analyze(units);
    FOR_EACH (unit, units)
        if (unit->kind != UNIT_MODULE && unit->kind != UNIT_BLOCK_DATA)
            flatten_scopes(program, unit);
    FOR_EACH (unit, units)
        unit->body = flatten_stmts(program, unit, unit->body);
    flatten_initial_values(program);
}
