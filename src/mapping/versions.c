/* Procedures are translated in place as calls reach them, so a copy of each that may need more
 * versions is put aside first. */
#include "mapping/versions.h"

#include "analysis/effects.h"
#include "analysis/foreign.h"
#include "analysis/usage.h"
#include "carve/carve.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "mapping/remap.h"

typedef struct {
    Name layouts;
    Unit *unit;
} Version;

typedef struct {
    Unit *unit;
    Unit *pristine;
    Version *versions;
    bool is_queued;
} Procedure;

struct Versions {
    Translation *translation;
    struct {
        const Unit *key;
        Procedure *value;
    } * procedures; /* in the order in which they were met */
    ForeignNames *foreign;
    Unit **queue;
    int done, unreached;
    bool maps_anything, has_main_program;
};

static bool may_need_versions(const Unit *unit)
{
    FOR_EACH (dummy, unit->dummies)
        if (dummy && dummy->dimensions && (!dummy->replicated_because || dummy->carving))
            return true;
    return unit->result && unit->result->mapping;
}

static Unit **with_contained(Unit *unit)
{
    return walk_units_from(VECTOR(Unit *, unit));
}

static void adopt(Versions *versions, Unit **units)
{
    FOR_EACH (unit, units) {
        Procedure *procedure = NEW(Procedure, .unit = unit);
        if (versions->maps_anything && may_need_versions(unit))
            procedure->pristine = clone_unit(unit);
        hmput(versions->procedures, unit, procedure);
    }
}

static void enqueue(Versions *versions, Unit *unit)
{
    Procedure *procedure = hmget(versions->procedures, unit);
    if (procedure && !procedure->is_queued) {
        procedure->is_queued = true;
        arrput(versions->queue, unit);
    }
}

Versions *versions_begin(Translation *translation)
{
    Versions *versions = NEW(Versions, .translation = translation,
                             .foreign = foreign_names_of(translation->options.crossings));
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols)
            versions->maps_anything |= symbol->mapping || symbol->is_carved;
    FOR_EACH (unit, units)
        if (versions->maps_anything && may_need_versions(unit))
            versions_share_saved(translation->program, unit);
    units = walk_units(translation->program);
    effects_analyze(units);
    remap_analyze(translation, units);
    adopt(versions, units);
    FOR_EACH (unit, units) {
        layout_give_all(unit);
        if (unit->kind == UNIT_PROGRAM)
            enqueue(versions, unit);
    }
    versions->has_main_program = versions->queue != NULL;
    return versions;
}

static bool may_be_called_from_outside(Versions *versions, const Unit *unit)
{
    return (unit->self->attributes & ATTR_BIND_C) || foreign_callbacks(versions->foreign, unit) ||
           (!unit->host && !versions->has_main_program);
}

static bool is_replaced(Versions *versions, const Unit *unit)
{
    const Procedure *procedure = hmget(versions->procedures, unit);
    return procedure &&
           (is_replaced(versions, unit->host) || (procedure->versions && !procedure->is_queued &&
                                                  !may_be_called_from_outside(versions, unit)));
}

Unit *versions_next(Versions *versions, bool *is_reached)
{
    while (versions->done == COUNT(versions->queue) &&
           versions->unreached < hmlen(versions->procedures)) {
        Unit *unit = versions->procedures[versions->unreached++].value->unit;
        if (!is_replaced(versions, unit))
            enqueue(versions, unit);
    }
    *is_reached = versions->unreached == 0;
    return versions->done < COUNT(versions->queue) ? versions->queue[versions->done++] : NULL;
}

static bool follow_call(Expr **slot, void *versions)
{
    const Symbol *symbol = (*slot)->symbol;
    if (symbol && symbol->kind == SYMBOL_PROCEDURE && symbol->definition) {
        Unit *callee = unit_procedure(symbol->definition);
        enqueue(versions, callee);
        if (!hmget(((Versions *)versions)->procedures, callee)) /* a kernel */
            walk_all_exprs(callee->body, follow_call, versions);
    }
    return true;
}

void versions_follow_calls(Versions *versions, Unit *unit)
{
    walk_all_exprs(unit->body, follow_call, versions);
    Symbol **symbols = walk_symbols(unit);
    FOR_EACH (symbol, symbols)
        walk_declaration(symbol, follow_call, versions);
}

static bool have_same_type(Type left, Type right)
{
    int64_t lengths[2] = {0};
    if (left.base == TYPE_CHARACTER && !(constant_integer(left.length, &lengths[0]) &&
                                         constant_integer(right.length, &lengths[1])))
        return false;
    return types_agree(left, right) && lengths[0] == lengths[1];
}

bool versions_can_map(const Expr *call, int operand)
{
    const Unit *callee = call->symbol->definition;
    const Symbol *dummy = usage_dummy(call, operand);
    const Expr *actual = call->operands[operand];
    return callee && callee->kind != UNIT_ENTRY && dummy && dummy->kind == SYMBOL_VARIABLE &&
           !dummy->replicated_because && actual->rank > 0 &&
           COUNT(dummy->dimensions) == actual->rank && have_same_type(dummy->type, actual->type) &&
           !actual->keyword;
}

/* The first operand that is the very same array as this one, with a dummy of the same shape. */
static int first_alias(const Expr *call, Layout **layouts, int operand)
{
    const Symbol *dummy = usage_dummy(call, operand);
    if (call->symbol->definition->is_gate && layout_is_prescribed(dummy))
        return operand; /* local code relies on the layout of each */
    for (int i = 0; i < operand; i++) {
        bool is_same = layouts[i] && expr_equal(call->operands[i], call->operands[operand]);
        const Symbol *other = usage_dummy(call, i);
        int rank = COUNT(dummy->dimensions);
        bool is_lent = layouts[operand]->is_lent;
        is_same = is_same && layouts[i]->is_lent == is_lent && COUNT(other->dimensions) == rank &&
                  have_same_type(dummy->type, other->type);
        for (int d = 0; is_same && d < rank; d++)
            is_same = expr_equal(dummy->dimensions[d].lower, other->dimensions[d].lower) &&
                      (expr_equal(dummy->dimensions[d].upper, other->dimensions[d].upper) ||
                       (is_lent && d == rank - 1));
        if (is_same)
            return i;
    }
    return operand;
}

static Name key_of(const Expr *call, Layout **layouts, bool maps_result)
{
    const char *key = maps_result ? "result" : "";
    FOR_INDEX (i, layouts) {
        key = pool_format("%s;", key);
        if (!layouts[i])
            continue;
        const Symbol *dummy = usage_dummy(call, i);
        key = pool_format("%s%d%s", key, first_alias(call, layouts, i),
                          layouts[i]->is_lent ? "&" : "");
        bool is_own = layout_is_prescribed(dummy) && !dummy->mapping->target;
        for (int d = 0; !is_own && d < COUNT(dummy->dimensions); d++)
            key =
                pool_format("%s,%d%d@%d", key, layouts[i]->dimensions[d].spread,
                            layouts[i]->dimensions[d].is_indirect, layouts[i]->dimensions[d].axis);
    }
    return name_of(key);
}

/* Old codes pass one array as two dummies. The version then knows it by one name. */
static void merge_dummies(Unit *unit, Symbol *second, Symbol *first)
{
    Unit **units = with_contained(unit);
    first->attributes &= ~(unsigned)(ATTR_IN | ATTR_OUT);
    FOR_EACH (inner, units)
        walk_rename(inner->body, second, first);
}

static void give_layouts(Program *program, Unit *unit, const Expr *call, Layout **layouts,
                         bool maps_result)
{
    FOR_INDEX (i, layouts)
        if (layouts[i] && layouts[i]->is_lent) {
            unit->dummies[i]->is_carved = true;
            carve_merge_dummies(program, unit->dummies[first_alias(call, layouts, i)],
                                unit->dummies[i]);
        }
    /* An alignment's target needs its layout first, and chains are no longer than the list. */
    for (int round = 0; round <= COUNT(layouts); round++)
        FOR_INDEX (i, layouts) {
            Symbol *dummy = unit->dummies[i];
            if (!layouts[i] || dummy->layout || dummy->is_carved)
                continue;
            int target = dummy->mapping ? POSITION_OF(unit->dummies, dummy->mapping->target) : -1;
            if (target < 0 || target >= COUNT(layouts) || !layouts[target] ||
                unit->dummies[target]->layout || round == COUNT(layouts))
                layout_give_dummy(dummy, layouts[i]);
        }
    FOR_INDEX (i, layouts)
        if (layouts[i] && first_alias(call, layouts, i) != i)
            merge_dummies(unit, unit->dummies[i], unit->dummies[first_alias(call, layouts, i)]);
    if (maps_result)
        layout_give(unit->result, unit->result->mapping);
}

void versions_name(Program *program, Unit *unit, const char *role, int number)
{
    const Symbol *original = unit->self;
    const char *suffix = number > 1 ? pool_format("_%d", number) : "";
    unit->name =
        name_of(pool_format("%s%.40s_%s%s", unit->host ? "" : "hpfc_", unit->name, role, suffix));
    int position = POSITION_OF(unit->symbols, original);
    if (position >= 0) /* an external procedure that calls itself */
        unit->symbols[position] = pool_copy(original, sizeof *original);
    unit->self = NEW(Symbol, .kind = SYMBOL_PROCEDURE, .name = unit->name, .at = unit->at,
                     .owner = unit->host ? unit->host : unit, .type = original->type,
                     .attributes = ATTR_GENERATED, .interface = unit, .definition = unit);
    if (unit->host) {
        arrput(unit->host->symbols, unit->self);
        arrput(unit->host->contained, unit);
    } else {
        arrput(program->units, unit);
    }
}

static Unit *new_version(Versions *versions, Procedure *procedure, const Expr *call,
                         Layout **layouts, bool maps_result)
{
    Unit *unit = clone_unit(procedure->pristine);
    versions_name(versions->translation->program, unit, "mapped", COUNT(procedure->versions) + 1);
    give_layouts(versions->translation->program, unit, call, layouts, maps_result);
    Unit **units = with_contained(unit);
    FOR_EACH (inner, units)
        inner->is_pure = false;
    hmput(versions->procedures, unit, NEW(Procedure, .unit = unit));
    Unit **inner_units = walk_units_from(unit->contained);
    adopt(versions, inner_units);
    FOR_EACH (inner, units)
        layout_give_all(inner);
    effects_analyze(units);
    unit->effects->maps = true;
    enqueue(versions, unit);
    return unit;
}

Symbol *versions_external_symbol(Unit *caller, Unit *version, const Symbol *original)
{
    FOR_EACH (symbol, caller->symbols)
        if (symbol->definition == version)
            return symbol;
    Symbol *symbol = build_declared(caller, SYMBOL_PROCEDURE, version->name);
    symbol->attributes |= ATTR_EXTERNAL;
    symbol->type = original->type;
    symbol->definition = version;
    symbol->interface = original->interface ? version : NULL;
    return symbol;
}

static Unit *find_version(const Procedure *procedure, Name key)
{
    FOR_EACH (version, procedure->versions)
        if (version.layouts == key)
            return version.unit;
    return NULL;
}

bool versions_has_room(Versions *versions, const Expr *call, Layout **layouts)
{
    const Procedure *procedure = hmget(versions->procedures, call->symbol->definition);
    return !procedure || COUNT(procedure->versions) < MOST_VERSIONS || procedure->unit->is_gate ||
           layout_call_is_mapped(call) || find_version(procedure, key_of(call, layouts, false));
}

void versions_specialize(Versions *versions, Unit *caller, Expr *call, Layout **layouts,
                         bool maps_result)
{
    Procedure *procedure = hmget(versions->procedures, call->symbol->definition);
    Name key = key_of(call, layouts, maps_result);
    Unit *unit = find_version(procedure, key);
    if (!unit) {
        unit = new_version(versions, procedure, call, layouts, maps_result);
        arrput(procedure->versions, ((Version){key, unit}));
    }
    FOR_INDEX (i, layouts)
        if (layouts[i] && !layouts[i]->is_lent)
            layout_share_halo(unit->dummies[i]->layout, layouts[i]);
    bool is_recursion = unit == caller || unit == caller->host;
    call->symbol = unit->host || is_recursion
                       ? unit->self
                       : versions_external_symbol(caller, unit, call->symbol);
}

static Unit **without_replaced(Versions *versions, Unit **units)
{
    Unit **kept = NULL;
    FOR_EACH (unit, units)
        if (!is_replaced(versions, unit))
            arrput(kept, unit);
    return kept;
}

/* The name of an external procedure stays declared: it costs nothing where nothing calls it. */
static Symbol **without_their_names(Versions *versions, Symbol **symbols)
{
    Symbol **kept = NULL;
    FOR_EACH (symbol, symbols) {
        const Unit *code = symbol->definition;
        bool is_gone = code && code->host && code->self == symbol && is_replaced(versions, code);
        if (symbol->kind == SYMBOL_GENERIC) {
            symbol->members = without_their_names(versions, symbol->members);
            is_gone = !symbol->members;
        }
        if (!is_gone)
            arrput(kept, symbol);
    }
    return kept;
}

void versions_end(Versions *versions)
{
    Program *program = versions->translation->program;
    program->units = without_replaced(versions, program->units);
    Unit **units = walk_units(program);
    FOR_EACH (unit, units) {
        unit->contained = without_replaced(versions, unit->contained);
        unit->symbols = without_their_names(versions, unit->symbols);
    }
}
