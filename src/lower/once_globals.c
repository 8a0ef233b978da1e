/* What foreign code can reach by name: COMMON blocks, module variables and procedures.
 *
 * A caller need not declare the blocks that its foreign callee changes, so one generated subroutine
 * declares them all, and shares them after each foreign call. */
#include "lower/once_parts.h"

#include "analysis/foreign.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Once *once;
    ForeignNames *foreign;
    Unit *sharer;
    struct {
        Name key;
        const Common *value;
    } * blocks; /* the largest declaration of each */
} Globals;

static void share_global(Globals *globals, Symbol *variable)
{
    Once *once = globals->once;
    if (!(once->is_entangled && once_may_be_address(variable->type)))
        once_share(once, build_symbol(variable), &globals->sharer->body);
}

/* The bytes of a block's members, or -1 if they do not tell its size. */
static int64_t block_bytes(const Common *block)
{
    int64_t total = 0;
    FOR_EACH (member, block->members) {
        int64_t bytes = 0;
        if ((member->attributes & (ATTR_EQUIVALENCED | ATTR_POINTER)) ||
            !constant_bytes(member, &bytes))
            return -1;
        total += bytes;
    }
    return total;
}

static void survey_block(Globals *globals, const Common *block)
{
    if (!foreign_names_block(globals->foreign, block))
        return;
    const Common *largest = hmget(globals->blocks, block->name);
    if (block_bytes(block) < 0)
        once_entangle(globals->once, block->at,
                      pool_format("it names COMMON /%s/, whose size is not plain", block->name));
    else if (!largest || block_bytes(block) > block_bytes(largest))
        hmput(globals->blocks, block->name, block);
}

const Common *once_redeclare_block(Unit *unit, const Common *block)
{
    Common *copy = NEW(Common, .name = block->name, .at = block->at, .binding = block->binding);
    arrput(unit->commons, copy);
    FOR_EACH (member, block->members) {
        Type type = member->type;
        int64_t length = 0, size = 0;
        if (constant_integer(type.length, &length))
            type.length = build_integer(length);
        Symbol *variable = build_variable(unit, member->name, type);
        if (member->dimensions && constant_size(build_symbol(member), &size))
            arrput(variable->dimensions, ((Bounds){build_integer(1), build_integer(size)}));
        variable->common = copy;
        arrput(copy->members, variable);
    }
    return copy;
}

static void survey_callbacks(Globals *globals, const Unit *unit)
{
    Symbol **callbacks = foreign_callbacks(globals->foreign, unit);
    FOR_EACH (procedure, callbacks)
        if (unit->extrinsic == EXTRINSIC_HPF && !once_can_run_alone(procedure))
            once_entangle(globals->once, unit->at, pool_format("it calls '%s'", procedure->name));
}

static void survey_module(Globals *globals, const Unit *module, Symbol ***variables)
{
    FOR_EACH (symbol, module->symbols) {
        if (symbol->kind != SYMBOL_VARIABLE ||
            !foreign_names_symbol(globals->foreign, symbol, module))
            continue;
        if (once_is_flat(symbol->type, true))
            arrput(*variables, symbol);
        else
            once_entangle(globals->once, symbol->at,
                          pool_format("it names '%s', which holds pointers", symbol->name));
    }
}

void once_survey_globals(Once *once, Name *crossings)
{
    Unit *sharer = NEW(Unit, .kind = UNIT_SUBROUTINE, .name = name_of("hpfc_share_globals"));
    Globals globals = {.once = once, .foreign = foreign_names_of(crossings), .sharer = sharer};
    Symbol **variables = NULL;
    Unit **units = walk_units(once->program);
    FOR_EACH (unit, units) {
        survey_callbacks(&globals, unit);
        FOR_EACH (block, unit->commons)
            survey_block(&globals, block);
        if (unit->kind == UNIT_MODULE)
            survey_module(&globals, unit, &variables);
    }
    FOR_EACH (variable, variables)
        share_global(&globals, variable);
    for (int i = 0; i < hmlen(globals.blocks); i++) {
        const Common *block = once_redeclare_block(sharer, globals.blocks[i].value);
        FOR_EACH (member, block->members)
            share_global(&globals, member);
    }
    if (!sharer->body)
        return;
    sharer->self = NEW(Symbol, .kind = SYMBOL_PROCEDURE, .name = sharer->name, .owner = sharer,
                       .attributes = ATTR_EXTERNAL | ATTR_GENERATED, .definition = sharer);
    arrput(once->program->units, sharer);
    once->global_sharer = sharer;
}

void once_share_globals(Once *once, Stmt ***out)
{
    if (once->global_sharer)
        arrput(*out, build_call_statement(once->at, build_call(once->global_sharer->self, NULL)));
}
