/* An array that is stored in parts has no address and no storage order, so whatever depends on
 * those keeps it whole. */
#include "mapping/select.h"

#include "analysis/effects.h"
#include "analysis/foreign.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "mapping/initial.h"
#include "mapping/layout.h"

static bool is_flat(Type type, bool may_have_defaults)
{
    if (type.base == TYPE_DERIVED)
        FOR_EACH (component, type.derived->members)
            if ((component->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_HANDLE)) ||
                (component->initial && !may_have_defaults) ||
                !is_flat(component->type, may_have_defaults))
                return false;
    return type.base != TYPE_CHARACTER || constant_is_known(type.length);
}

bool select_is_plain_data(Type type)
{
    return is_flat(type, false);
}

static const char *objection_to_declaration(const Symbol *array)
{
    static const struct {
        unsigned attributes;
        const char *reason;
    } objections[] = {
        {ATTR_EQUIVALENCED, "it is in an EQUIVALENCE"},
        {ATTR_POINTER | ATTR_TARGET, "it is a pointer or a target"},
        {ATTR_IN_NAMELIST, "it is in a NAMELIST"},
        {ATTR_SEQUENCE, "it is declared SEQUENCE"},
        {ATTR_BIND_C | ATTR_VOLATILE | ATTR_VALUE, "it is BIND(C), VOLATILE or VALUE"},
    };
    for (int i = 0; i < LENGTH_OF(objections); i++)
        if (array->attributes & objections[i].attributes)
            return objections[i].reason;
    const Unit *owner = array->owner;
    if (array->kind == SYMBOL_COMPONENT)
        return "it is a component";
    if (!is_flat(array->type, initial_can_give_defaults(array)))
        return "its elements have a varying length, pointers or default values";
    if ((array->attributes & ATTR_OPTIONAL) && (array->attributes & ATTR_ALLOCATABLE))
        return "it is both OPTIONAL and ALLOCATABLE";
    if (owner->kind == UNIT_CONSTRUCT)
        return "it is declared in a BLOCK";
    if (owner->entries || owner->is_elemental)
        return "its procedure has an ENTRY or is elemental";
    return owner->extrinsic == EXTRINSIC_HPF ? NULL : "its procedure is extrinsic";
}

static bool keep_whole(Symbol *array, const char *reason)
{
    if (!reason || array->replicated_because)
        return false;
    array->replicated_because = reason;
    return true;
}

static const char *objection_to_argument(const Use *use, int line)
{
    const Expr *call = use->call;
    if (usage_starts_sequence(use))
        return pool_format("an element of it stands for an array on line %d", line);
    if (expr_is_intrinsic(call, "move_alloc loc sizeof is_contiguous"))
        return pool_format("it is given to %s on line %d", call->name, line);
    if (call->kind == EXPR_CALL && name_is(call->symbol->name, "c_sizeof"))
        return pool_format("it is given to c_sizeof on line %d", line);
    const Symbol *dummy = usage_taker(use);
    if (dummy && (dummy->attributes & ATTR_ALLOCATABLE) && use->designator->rank > 0 &&
        (dummy->replicated_because || !call->symbol->definition))
        return pool_format("%s, called on line %d, allocates it whole", call->symbol->name, line);
    return NULL;
}

const char *select_objection_to_use(const Stmt *stmt, const Use *use)
{
    if (stmt->kind == STMT_ASSOCIATE && use->call && (use->flags & USE_MAY_WRITE))
        return pool_format("a selector on line %d may change it", stmt->at.line);
    if (use->call)
        return objection_to_argument(use, stmt->at.line);
    if (stmt->kind == STMT_ASSOCIATE && CONTAINS(stmt->items, use->designator))
        return pool_format("it is given another name on line %d", stmt->at.line);
    if (stmt->kind == STMT_ALLOCATE && CONTAINS(stmt->items, use->designator) &&
        (stmt_specifier(stmt, "source") || stmt_specifier(stmt, "mold")))
        return pool_format("it is allocated with SOURCE or MOLD on line %d", stmt->at.line);
    return NULL;
}

static bool object_to_uses(Stmt *stmt, void *changed)
{
    if (stmt->is_last_resort)
        return false;
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses)
        if (use.variable->dimensions &&
            keep_whole(use.variable, select_objection_to_use(stmt, &use)) &&
            (use.variable->attributes & ATTR_ALLOCATABLE))
            *(bool *)changed = true;
    return true;
}

/* A procedure that reads a distributed array needs all ranks, and so is no longer PURE. */
static void object_to_reads(const Expr *procedure, const char *where)
{
    FOR_EACH (variable, effects_of_call(procedure)->reads)
        if (variable->dimensions)
            keep_whole(variable, pool_format("%s reads it, %s", procedure->symbol->name, where));
}

static bool object_to_calls(Expr **slot, void *where)
{
    if ((*slot)->kind == EXPR_CALL)
        object_to_reads(*slot, where);
    return true;
}

static bool object_to_specification(Expr **slot, void *unused)
{
    (void)unused;
    Use *uses = usage_of_expr(*slot);
    FOR_EACH (use, uses)
        if (use.variable->dimensions && use.flags != USE_SHAPE)
            keep_whole(use.variable, "a declaration depends on its values");
    walk_expr(slot, object_to_calls, "in a declaration");
    return false;
}

/* The vectors of GEN_BLOCK and INDIRECT may themselves be distributed. */
static bool object_to_directive(Expr **slot, void *unused)
{
    return (*slot)->rank > 0 || object_to_specification(slot, unused);
}

static bool object_to_remapping(Stmt *stmt, void *unused)
{
    walk_mapping(stmt->mapping, object_to_directive, unused);
    return true;
}

static bool object_within_expr(Expr **slot, void *unused)
{
    Expr *expr = *slot;
    if (expr->kind == EXPR_ARRAY)
        walk_expr(&expr->type.length, object_to_specification, unused);
    if (expr_is_procedure(expr) && expr->symbol->definition && expr->symbol->definition->is_pure)
        object_to_reads(expr, "as a PURE argument");
    return true;
}

/* They would miss what goes into a gathered copy. */
static bool calls_read_its_stores(Stmt *where)
{
    Symbol **written = effects_written(STMTS(where));
    Expr **exprs = walk_flat_exprs(STMTS(where));
    FOR_EACH (expr, exprs)
        FOR_EACH (array, written)
            if (expr->kind == EXPR_CALL && effects_touch(effects_of_call(expr)->reads, array))
                return COUNT(walk_flat_stmts(STMTS(where))) > 2;
    return false;
}

static bool object_to_inner_calls(Stmt *stmt, void *unused)
{
    (void)unused;
    if (!stmt_is_masked(stmt) && stmt->kind != STMT_CONCURRENT &&
        !(stmt->kind == STMT_IO && name_is(stmt->name, "read")))
        return true;
    if (stmt->kind == STMT_WHERE && !calls_read_its_stores(stmt))
        return false;
    walk_all_exprs(STMTS(stmt), object_to_calls,
                   (void *)pool_format("within the statement on line %d", stmt->at.line));
    return false;
}

static bool map_if_remapped(Stmt *stmt, void *unused)
{
    (void)unused;
    Symbol *array = stmt->kind == STMT_REMAP ? stmt->target->symbol : NULL;
    if (array && !array->mapping)
        array->mapping = NEW(Mapping, .at = array->at, .style = MAPPING_TRANSCRIPTIVE);
    return true;
}

static bool note_remapping(Stmt *stmt, void *unused)
{
    (void)unused;
    Mapping *declared = stmt->kind == STMT_REMAP ? stmt->target->symbol->mapping : NULL;
    if (declared) {
        MappingSet previous = declared->later ? arrlast(declared->later)->alone : MAPPINGS_DECLARED;
        stmt->mapping->alone = previous == MAPPINGS_ANY ? previous : previous << 1;
        arrput(declared->later, stmt->mapping);
    }
    return true;
}

static void object_to_foreign_names(ForeignNames *foreign, const Unit *unit)
{
    FOR_EACH (block, unit->commons)
        if (foreign_names_block(foreign, block))
            FOR_EACH (member, block->members)
                keep_whole(member, "foreign code names its COMMON block");
    FOR_EACH (symbol, unit->symbols)
        if (unit->kind == UNIT_MODULE && symbol->kind == SYMBOL_VARIABLE &&
            foreign_names_symbol(foreign, symbol, unit))
            keep_whole(symbol, "foreign code names it");
}

static Symbol **arrays_of(Unit *unit)
{
    Symbol **symbols = walk_symbols(unit);
    Symbol **arrays = NULL;
    FOR_EACH (symbol, symbols) {
        if (symbol->kind == SYMBOL_TYPE)
            APPEND_ALL(symbols, symbol->members);
        if (symbol->dimensions &&
            (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_COMPONENT))
            arrput(arrays, symbol);
    }
    return arrays;
}

static void settle_initial_values(const Program *program, Unit *unit)
{
    initial_assign_values(program, unit);
    initial_assign_defaults(program, unit);
    Symbol **arrays = arrays_of(unit);
    FOR_EACH (array, arrays)
        if (array->initial || (array->attributes & ATTR_IN_DATA))
            keep_whole(array, "it has an initial value");
}

static void drop_directives(Translation *translation, Symbol *array)
{
    if (!array->mapping)
        return;
    if (array->replicated_because && array->owner->extrinsic == EXTRINSIC_HPF)
        record_decision(&translation->record, DECISION_FALLBACK, array->mapping->at,
                        "every rank holds all of %s: %s", array->name, array->replicated_because);
    FOR_EACH (format, array->mapping->formats)
        if (format.kind == FORMAT_INDIRECT && layout_indirect_dimension(array->mapping) < 0)
            record_decision(&translation->record, DECISION_FALLBACK, array->mapping->at,
                            "%s is distributed by BLOCK: INDIRECT needs a plain vector, and no "
                            "other distributed dimension",
                            array->name);
    if (array->replicated_because)
        array->mapping = NULL;
}

void select_whole_arrays(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    ForeignNames *foreign = foreign_names_of(translation->options.crossings);
    effects_analyze(units);
    FOR_EACH (unit, units) {
        walk_stmts(unit->body, map_if_remapped, NULL);
        object_to_foreign_names(foreign, unit);
        walk_all_exprs(unit->body, object_within_expr, NULL);
        walk_stmts(unit->body, object_to_inner_calls, NULL);
        Symbol **arrays = arrays_of(unit);
        FOR_EACH (array, arrays)
            keep_whole(array, objection_to_declaration(array));
        Symbol **symbols = walk_symbols(unit);
        FOR_EACH (symbol, symbols) {
            if (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_TEMPLATE ||
                symbol->kind == SYMBOL_PROCESSORS)
                walk_declaration(symbol, object_to_specification, NULL);
            walk_mapping(symbol->mapping, object_to_directive, NULL);
        }
        walk_stmts(unit->body, object_to_remapping, NULL);
    }
    effects_forget(units);
    FOR_EACH (unit, units)
        initial_split_allocations(translation->program, unit);
    /* An allocatable dummy that stays whole keeps its actual arguments whole, and so on up. */
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH (unit, units)
            walk_stmts(unit->body, object_to_uses, &changed);
    }
}

void select_mapped_arrays(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        settle_initial_values(translation->program, unit);
    select_common_members(translation, units);
    FOR_EACH (unit, units) {
        walk_stmts(unit->body, note_remapping, NULL);
        Symbol **arrays = arrays_of(unit);
        FOR_EACH (array, arrays)
            drop_directives(translation, array);
    }
}
