/* Old codes keep their temporaries in COMMON. If no procedure ever reads there what another call
 * left, the variable ties no iterations together, and the ranks need not agree on it. */
#include "partition/workspace.h"

#include "analysis/effects.h"
#include "analysis/flow.h"
#include "analysis/foreign.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "partition/covers.h"

/* The symbols that stand for one variable. */
typedef struct {
    Symbol **symbols;
    bool carries_values;
} Place;

typedef struct {
    Translation *translation;
    ForeignNames *foreign;
    struct {
        const Symbol *key;
        Place *value;
    } * places;
    struct {
        Name key;
        const Common *value;
    } * blocks; /* the first declaration of each */
} Survey;

static bool is_plain(const Symbol *variable)
{
    enum { PLAIN = ATTR_SAVE | ATTR_PRIVATE | ATTR_IN_DATA };
    return variable->kind == SYMBOL_VARIABLE && !(variable->attributes & ~(unsigned)PLAIN) &&
           !variable->mapping && variable->type.base < TYPE_CHARACTER;
}

static void add_symbol(Survey *survey, Symbol *symbol, Place *place)
{
    place = place ? place : NEW(Place, 0);
    arrput(place->symbols, symbol);
    place->carries_values |= !is_plain(symbol);
    hmput(survey->places, symbol, place);
}

bool workspace_members_are_alike(Symbol *left, Symbol *right)
{
    int64_t sizes[] = {1, 1};
    return types_agree(left->type, right->type) && left->type.base < TYPE_CHARACTER &&
           !((left->attributes | right->attributes) & (ATTR_EQUIVALENCED | ATTR_POINTER)) &&
           (!left->dimensions || constant_size(build_symbol(left), &sizes[0])) &&
           (!right->dimensions || constant_size(build_symbol(right), &sizes[1])) &&
           sizes[0] == sizes[1];
}

/* Only a block that is declared alike everywhere is taken apart. */
static void add_block(Survey *survey, const Common *block)
{
    if (hmgeti(survey->blocks, block->name) < 0)
        hmput(survey->blocks, block->name, block);
    const Common *first = hmget(survey->blocks, block->name);
    bool is_regular = COUNT(block->members) == COUNT(first->members) && !block->binding &&
                      !foreign_names_block(survey->foreign, block);
    FOR_INDEX (m, block->members)
        is_regular =
            is_regular && workspace_members_are_alike(block->members[m], first->members[m]);
    for (int m = 0; m < COUNT(block->members) && (is_regular || block == first); m++)
        add_symbol(survey, block->members[m], hmget(survey->places, first->members[m]));
    if (!is_regular)
        FOR_EACH (member, first->members)
            hmget(survey->places, member)->carries_values = true;
}

static void add_places(Survey *survey, const Unit *unit)
{
    FOR_EACH (block, unit->commons)
        add_block(survey, block);
    FOR_EACH (symbol, unit->symbols)
        if (unit->kind == UNIT_MODULE && !symbol->common && is_plain(symbol) &&
            !foreign_names_symbol(survey->foreign, symbol, unit))
            add_symbol(survey, symbol, NULL);
}

static void give_up(Survey *survey, const Symbol *variable)
{
    Place *place = hmget(survey->places, variable);
    if (place)
        place->carries_values = true;
}

static bool give_up_mentioned(Expr **slot, void *survey)
{
    if ((*slot)->kind == EXPR_SYMBOL)
        give_up(survey, (*slot)->symbol);
    return true;
}

static void give_up_in_mapping(Survey *survey, Mapping *mapping)
{
    if (!mapping)
        return;
    walk_mapping(mapping, give_up_mentioned, survey);
    FOR_EACH (later, mapping->later)
        give_up_in_mapping(survey, later);
}

static bool calls_writer(Stmt *stmt, const Symbol *variable)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL && (effects_of_call(expr)->is_opaque ||
                                        effects_touch(effects_of_call(expr)->writes, variable)))
            return true;
    return false;
}

static bool reads_only_its_own(Program *program, Unit *unit, Flow *flow, Symbol *variable)
{
    if (unit->entries)
        return false;
    Stmt **stmts = walk_flat_stmts(unit->body);
    FOR_EACH (stmt, stmts)
        if (calls_writer(stmt, variable) &&
            flow_needed_from(flow, stmt, variable, covers_in_loop, program))
            return false;
    return !flow_needed_from(flow, unit->body[0], variable, covers_in_loop, program) ||
           (variable->dimensions && covers_in_unit(program, unit, variable));
}

/* The variables still in question that a unit's own statements use in one of these ways. */
static Symbol **candidates_used(Survey *survey, Unit *unit, unsigned flags)
{
    Symbol **variables = NULL;
    Stmt **stmts = walk_flat_stmts(unit->body);
    FOR_EACH (stmt, stmts) {
        Use *uses = usage_of_stmt(stmt);
        FOR_EACH (use, uses) {
            const Place *place = hmget(survey->places, use.variable);
            if (place && !place->carries_values && (use.flags & flags))
                ADD_ONCE(variables, use.variable);
        }
    }
    return variables;
}

/* Most variables are ruled out at little cost, by a procedure that only reads them. */
static void rule_out_inputs(Survey *survey, Unit *unit)
{
    Symbol **symbols = walk_symbols(unit);
    FOR_EACH (symbol, symbols) {
        walk_declaration(symbol, give_up_mentioned, survey);
        give_up_in_mapping(survey, symbol->mapping);
    }
    Symbol **read = candidates_used(survey, unit, USE_READ);
    Symbol **written = candidates_used(survey, unit, USE_MAY_WRITE);
    FOR_EACH (variable, read)
        if (!CONTAINS(written, variable))
            give_up(survey, variable);
}

static void rule_out_by_flow(Survey *survey, Unit *unit)
{
    Symbol **read = candidates_used(survey, unit, USE_READ);
    Flow *flow = read ? flow_of_unit(unit) : NULL;
    FOR_EACH (variable, read) {
        variable->attributes |= ATTR_WORKSPACE; /* so that only this unit's reads count */
        if (!reads_only_its_own(survey->translation->program, unit, flow, variable))
            give_up(survey, variable);
        variable->attributes &= ~(unsigned)ATTR_WORKSPACE;
    }
}

static bool has_directives(Unit **units)
{
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols)
            if (symbol->mapping)
                return true;
    return false;
}

void workspace_mark(Translation *translation)
{
    Survey survey = {translation, .foreign = foreign_names_of(translation->options.crossings)};
    Unit **units = walk_units(translation->program);
    if (translation->options.no_auto && !has_directives(units))
        return;
    effects_analyze(units);
    FOR_EACH (unit, units)
        add_places(&survey, unit);
    FOR_EACH (unit, units)
        rule_out_inputs(&survey, unit);
    FOR_EACH (unit, units)
        rule_out_by_flow(&survey, unit);
    effects_forget(units);
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols)
            if (hmget(survey.places, symbol) && !hmget(survey.places, symbol)->carries_values)
                symbol->attributes |= ATTR_WORKSPACE;
}
