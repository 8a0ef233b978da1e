/* Spells globals as the back end does for the linker, and looks them up. */
#include "analysis/foreign.h"

#include "support/back_end.h"

struct ForeignNames {
    struct {
        Name key;
        bool value;
    } * crossings;
};

ForeignNames *foreign_names_of(Name *crossings)
{
    ForeignNames *names = NEW(ForeignNames, 0);
    FOR_EACH (name, crossings)
        hmput(names->crossings, name, true);
    return names;
}

static bool crosses(ForeignNames *names, const char *linker_name)
{
    return hmgeti(names->crossings, name_of(linker_name)) >= 0;
}

static bool external_crosses(ForeignNames *names, Name name, const char *binding)
{
    return crosses(names, binding ? binding : name) || crosses(names, pool_format("%s_", name));
}

bool foreign_names_block(ForeignNames *names, const Common *block)
{
    return external_crosses(names, *block->name ? block->name : "__BLNK_", block->binding);
}

Name foreign_module_label(const Unit *module, const Symbol *symbol)
{
    if (!HPFC_FLANG)
        return name_of(pool_format("__%s_MOD_%s", module->name, symbol->name));
    char sort = symbol->kind == SYMBOL_PROCEDURE ? 'P' : 'E';
    return name_of(pool_format("_QM%s%c%s", module->name, sort, symbol->name));
}

bool foreign_names_symbol(ForeignNames *names, const Symbol *symbol, const Unit *module)
{
    if (!module || (symbol->attributes & ATTR_BIND_C))
        return external_crosses(names, symbol->name, symbol->binding);
    return crosses(names, foreign_module_label(module, symbol));
}

Symbol **foreign_callbacks(ForeignNames *names, const Unit *unit)
{
    const Unit *module = unit->host && unit->host->kind == UNIT_MODULE ? unit->host : NULL;
    if ((unit->kind != UNIT_SUBROUTINE && unit->kind != UNIT_FUNCTION) || unit->host != module)
        return NULL;
    Symbol **procedures = VECTOR(Symbol *, unit->self);
    FOR_EACH (entry, unit->entries)
        arrput(procedures, entry->self);
    Symbol **callbacks = NULL;
    FOR_EACH (procedure, procedures)
        if (foreign_names_symbol(names, procedure, module))
            arrput(callbacks, procedure);
    return callbacks;
}
