/* The order of work in mapping/components/, and the declarations that change. */
#include "mapping/components.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "mapping/components/parts.h"

/* No alias is bound yet where declarations are evaluated, so they ask the handle itself. */
static bool ask_in_declaration(Expr **slot, void *context)
{
    Components *components = context;
    Program *program = components->program;
    Expr *call = *slot;
    if (call->kind != EXPR_INTRINSIC || !call->operands ||
        !survey_holder_of(components, call->operands[0]))
        return true;
    int64_t value = 0;
    if (constant_integer(call, &value)) {
        *slot = build_integer_of_kind(value, call->type.kind);
        return false;
    }
    Expr *handle = call->operands[0];
    Expr *dimension = intrinsic_argument(call, "dim");
    handle->rank = 0;
    handle->type = runtime_pointer_type(program);
    Expr *answer = runtime_function(
        program, call->name, type_integer(INDEX_KIND),
        EXPRS(handle, build_converted(program, dimension ? dimension : build_integer(0), 4)));
    *slot = build_converted(program, answer, call->type.kind);
    return false;
}

/* An initial value would make a local pointer a saved one. */
static void retype(Program *program, Holder *holder)
{
    Symbol *symbol = holder->symbol;
    Unit *procedure = unit_procedure(symbol->owner);
    bool is_local = symbol->kind == SYMBOL_VARIABLE && !(symbol->attributes & ATTR_SAVE) &&
                    unit_is_procedure(procedure);
    if (holder->declared.attributes & ATTR_POINTER)
        holder->declared.initial = NULL;
    symbol->type = runtime_pointer_type(program);
    symbol->dimensions = symbol->shadows = NULL;
    symbol->mapping = NULL;
    symbol->attributes = (symbol->attributes & (ATTR_PRIVATE | ATTR_SAVE)) | ATTR_HANDLE;
    symbol->initial = is_local ? NULL : runtime_null(program);
    if (is_local && symbol->owner == procedure)
        arrins(procedure->body, 0,
               build_assign(procedure->at, build_symbol(symbol), runtime_null(program)));
}

/* An array of structures with handles has a different value on each rank. */
static void keep_structures_whole(Components *components, Symbol **symbols)
{
    FOR_EACH (symbol, symbols)
        if (symbol->dimensions && survey_holders_in(components, symbol->type, false))
            symbol->replicated_because = "its elements have mapped components";
}

void components_to_handles(Translation *translation)
{
    Components components = {translation, translation->program, NULL, NULL};
    Unit **units = walk_units(translation->program);
    survey_holders(&components, units);
    if (!components.holders)
        return;
    FOR_EACH (unit, units) {
        Symbol **symbols = walk_symbols(unit);
        keep_structures_whole(&components, symbols);
        FOR_EACH (symbol, symbols)
            walk_declaration(symbol, ask_in_declaration, &components);
    }
    FOR_EACH (holder, components.holders)
        retype(translation->program, holder);
    FOR_EACH (unit, units) {
        lifetimes_follow(&components, unit);
        aliases_introduce(&components, unit);
    }
    effects_forget(units);
    effects_analyze(units);
}
