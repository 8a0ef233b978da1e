/* Builds gates, and sends the calls of global code through them. A gate is contained in its
 * caller, and shared by the calls there whose arguments have the same ranks. */
#include "extrinsic/extrinsic.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "mapping/layout.h"

typedef struct {
    Translation *translation;
    Unit *host;
    struct {
        Name key;
        Unit *value;
    } * gates;
    Stmt **loops; /* around the statement at hand */
} Gating;

static bool is_array(const Symbol *dummy)
{
    return dummy && dummy->kind == SYMBOL_VARIABLE && dummy->dimensions;
}

static bool has_assumed_shape(const Symbol *dummy)
{
    return is_array(dummy) && !dummy->dimensions[0].upper;
}

static void assume_shape(Symbol *dummy, int rank)
{
    dummy->dimensions = NULL;
    for (int d = 0; d < rank; d++)
        arrput(dummy->dimensions, ((Bounds){build_integer(1), NULL}));
}

static bool has_directives(const Unit *unit)
{
    FOR_EACH (dummy, unit->dummies)
        if (dummy && dummy->mapping)
            return true;
    return false;
}

/* The unit that says how global code sees the procedure. */
static const Unit *model_of(const Symbol *procedure)
{
    const Unit *interface = procedure->interface, *code = procedure->definition;
    if (!interface)
        return code;
    return code && has_directives(code) && !has_directives(interface) ? code : interface;
}

/* Building */

static bool is_part_of_heading(const Unit *unit, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_PROCEDURE)
        return CONTAINS(unit->dummies, symbol) || symbol == unit->result || symbol->common;
    return symbol->kind != SYMBOL_GENERIC && symbol->kind != SYMBOL_NAMELIST &&
           symbol->kind != SYMBOL_STATEMENT_FUNCTION;
}

/* A global procedure with the model's heading, and no body. It has the name of the extrinsic one,
 * for messages: printers make names unique. */
static Unit *new_procedure(Gating *gating, const Unit *model, const char *name)
{
    Unit *unit = clone_unit(model);
    Symbol **symbols = NULL;
    FOR_EACH (symbol, unit->symbols)
        if (is_part_of_heading(unit, symbol)) {
            symbol->replicated_because = NULL;
            arrput(symbols, symbol);
        }
    Symbol *self = build_declared(gating->host, SYMBOL_PROCEDURE, name);
    *unit = (Unit){.kind = model->kind,
                   .name = self->name,
                   .at = model->at,
                   .end = model->end,
                   .host = gating->host,
                   .self = self,
                   .symbols = symbols,
                   .dummies = unit->dummies,
                   .result = unit->result,
                   .commons = unit->commons};
    self->interface = self->definition = unit;
    if (unit->result) {
        self->type = unit->result->type;
        unit->result->name = name_of("value");
        unit->result->attributes |= ATTR_GENERATED;
        unit->result->mapping = NULL;
    }
    arrput(gating->host->contained, unit);
    return unit;
}

static void forward_to(Unit *unit, Symbol *callee)
{
    Expr **arguments = NULL;
    FOR_EACH (dummy, unit->dummies)
        arrput(arguments, build_symbol(dummy));
    Expr *call = build_call(callee, arguments);
    call->at = unit->at;
    if (unit->result)
        call->rank = COUNT(unit->result->dimensions);
    unit->body = STMTS(unit->result ? build_assign(unit->at, build_symbol(unit->result), call)
                                    : build_call_statement(unit->at, call));
}

static bool is_distributed_whole(const Mapping *mapping)
{
    FOR_EACH (format, mapping->formats)
        if (format.kind != FORMAT_WHOLE)
            return false;
    return mapping->formats;
}

/* The rank of an argument whose shape is known, or else 0. */
static int shaped_rank(const Expr *actual)
{
    return !actual || (actual->kind == EXPR_SYMBOL && symbol_has_assumed_size(actual->symbol))
               ? 0
               : actual->rank;
}

/* A dummy that no directive maps describes what the procedure gets, not the global array. */
static void adapt_dummy(Symbol *dummy, Extrinsic kind, int actual_rank)
{
    if (kind == EXTRINSIC_SERIAL)
        dummy->mapping = NULL;
    if (dummy->mapping && is_distributed_whole(dummy->mapping)) {
        dummy->mapping = NULL;
        dummy->replicated_because = "no dimension of its dummy is distributed";
    } else if (dummy->attributes & ATTR_ALLOCATABLE) {
        dummy->mapping = NULL;
        dummy->replicated_because = "its dummy is allocatable";
    } else if (dummy->mapping) {
        if (dummy->mapping->style == MAPPING_DESCRIPTIVE)
            dummy->mapping->style = MAPPING_PRESCRIPTIVE;
    } else if (!has_assumed_shape(dummy)) {
        if (actual_rank > 0)
            assume_shape(dummy, actual_rank);
        if (kind == EXTRINSIC_LOCAL)
            dummy->replicated_because = "its dummy has an explicit shape and no directive";
    }
    if (!(dummy->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE)))
        dummy->attributes &= ~(unsigned)ATTR_TARGET;
    if (kind == EXTRINSIC_SERIAL)
        dummy->attributes &= ~(unsigned)ATTR_SEQUENCE;
    if (kind == EXTRINSIC_F77_LOCAL && has_assumed_shape(dummy))
        dummy->attributes |= ATTR_CONTIGUOUS;
}

/* Only a whole, contiguous array is spread out for a prescriptive dummy. A procedure with no
 * directives in front of the gate makes one of any ordinary argument. */
static Unit *add_porch(Gating *gating, Unit *gate, Name name)
{
    bool is_needed = false;
    FOR_EACH (dummy, gate->dummies)
        is_needed |= layout_is_prescribed(dummy);
    if (!is_needed || gating->translation->options.serial)
        return gate;
    Unit *porch = new_procedure(gating, gate, name);
    FOR_INDEX (i, porch->dummies) {
        Symbol *dummy = porch->dummies[i];
        if (dummy->mapping && has_assumed_shape(dummy))
            dummy->attributes |= ATTR_CONTIGUOUS;
        dummy->mapping = NULL;
        dummy->replicated_because = gate->dummies[i]->replicated_because;
    }
    forward_to(porch, gate->self);
    return porch;
}

/* The caller's lower bounds come in further dummies, one for each array. */
static void take_lower_bounds(Program *program, Unit *unit)
{
    for (int i = 0, count = COUNT(unit->dummies); i < count; i++) {
        const Symbol *array = unit->dummies[i];
        if (!is_array(array))
            continue;
        int rank = COUNT(array->dimensions);
        Symbol *lower = build_vector(unit, pool_format("%s_lower", array->name),
                                     type_integer(INDEX_KIND), rank);
        lower->attributes |= ATTR_DUMMY | ATTR_IN;
        arrput(unit->dummies, lower);
        Expr **arguments = EXPRS(build_integer(i + 1), build_integer(rank), build_symbol(lower));
        arrins(unit->body, 0, runtime_call(program, unit->at, "lend_lower", arguments));
    }
}

static void pass_lower_bounds(const Program *program, Expr *call, const Unit *gate)
{
    for (int i = 0, count = COUNT(call->operands); i < count; i++) {
        if (!is_array(gate->dummies[i]))
            continue;
        const Expr *actual = call->operands[i];
        bool has_bounds =
            actual && actual->kind == EXPR_SYMBOL && !(actual->symbol->attributes & ATTR_OPTIONAL);
        Expr **bounds = NULL;
        FOR_INDEX (d, gate->dummies[i]->dimensions)
            arrput(bounds, has_bounds && d < actual->rank
                               ? build_inquiry(program, "lbound", actual->symbol, d)
                               : build_integer(1));
        arrput(call->operands, build_index_array(bounds));
    }
}

static const char *objection_to(const Unit *model, Extrinsic kind)
{
    if (model->kind == UNIT_ENTRY)
        return "is an ENTRY";
    if (CONTAINS(model->dummies, NULL))
        return "has an alternate return";
    if (model->result && (model->result->attributes & ATTR_POINTER))
        return "returns a pointer";
    if (model->result && model->result->dimensions && kind != EXTRINSIC_SERIAL)
        return "is local and returns an array";
    return NULL;
}

static Unit *gate_for(Gating *gating, Symbol *procedure, Expr **actuals, bool takes_bounds)
{
    const Unit *model = model_of(procedure);
    const char *key = pool_format("%p%p%d", (void *)gating->host, (void *)procedure, takes_bounds);
    FOR_EACH (actual, actuals)
        key = pool_format("%s%d", key, shaped_rank(actual));
    Unit *gate = hmget(gating->gates, name_of(key));
    if (gate)
        return gate;
    gate = new_procedure(gating, model, procedure->name);
    gate->is_gate = true;
    FOR_INDEX (i, gate->dummies)
        if (is_array(gate->dummies[i]))
            adapt_dummy(gate->dummies[i], extrinsic_kind(procedure),
                        i < COUNT(actuals) ? shaped_rank(actuals[i]) : 0);
    forward_to(gate, procedure);
    arrins(gate->body, 0,
           build_comment(gate->at,
                         pool_format("From global code into the extrinsic %s.", procedure->name)));
    gate = add_porch(gating, gate, procedure->name);
    if (takes_bounds)
        take_lower_bounds(gating->translation->program, gate);
    hmput(gating->gates, name_of(key), gate);
    return gate;
}

/* Calls */

static bool may_be_mapped(const Expr *expr)
{
    const Symbol *array = expr->kind == EXPR_SYMBOL && expr->rank > 0 ? expr->symbol : NULL;
    return array &&
           (array->mapping || array->common || (array->attributes & (ATTR_DUMMY | ATTR_DYNAMIC)));
}

/* Whether an argument is a column or the like, or a section that moves with the index. */
static bool takes_slice(const Expr *call, const Symbol *index)
{
    FOR_EACH (operand, call->operands)
        if (operand && operand->kind == EXPR_SUBSCRIPT && operand->rank > 0 &&
            (operand->rank < operand->operands[0]->rank || expr_mentions(operand, index)))
            return true;
    return false;
}

/* A pure call that is the work of one iteration runs wherever that iteration does. One that
 * involves no mapping is the same on every rank. */
static bool is_ordinary_call(const Gating *gating, const Expr *call)
{
    const Unit *model = model_of(call->symbol);
    if (!model->is_pure && !model->only_claims_purity)
        return false;
    FOR_EACH (loop, gating->loops)
        if (loop->kind != STMT_DO || (loop->advice && loop->advice->independent) ||
            takes_slice(call, loop->target->symbol))
            return true;
    FOR_EACH (operand, call->operands)
        if (operand && operand->rank > 0 && expr_has(operand, may_be_mapped))
            return false;
    Unit *code = call->symbol->definition;
    return !has_directives(model) && !(code && extrinsic_asks(code));
}

static bool needs_gate(const Gating *gating, const Expr *expr)
{
    const Symbol *procedure = expr->symbol;
    if ((expr->kind != EXPR_CALL && expr->kind != EXPR_SYMBOL) ||
        procedure->kind != SYMBOL_PROCEDURE || extrinsic_kind(procedure) == EXTRINSIC_HPF ||
        model_of(procedure)->is_elemental)
        return false;
    if (gating->translation->options.serial && extrinsic_kind(procedure) == EXTRINSIC_SERIAL)
        return false;
    return expr->kind == EXPR_CALL ? !is_ordinary_call(gating, expr)
                                   : !model_of(procedure)->is_pure;
}

static bool redirect(Expr **slot, void *context)
{
    Gating *gating = context;
    Expr *expr = *slot;
    if (!needs_gate(gating, expr))
        return true;
    Symbol *procedure = expr->symbol;
    const char *objection = objection_to(model_of(procedure), extrinsic_kind(procedure));
    if (objection) {
        diagnostic_error(expr->at, "an extrinsic procedure that %s, as '%s' does, is not supported",
                         objection, procedure->name);
        return false;
    }
    FOR_INDEX (i, expr->operands) /* a procedure argument is called by extrinsic code */
        if (expr->operands[i] && expr->operands[i]->kind != EXPR_SYMBOL)
            walk_expr(&expr->operands[i], redirect, gating);
    bool takes_bounds = expr->kind == EXPR_CALL && procedure->definition &&
                        extrinsic_asks_bounds(procedure->definition);
    Unit *gate = gate_for(gating, procedure, expr->operands, takes_bounds);
    expr->symbol = gate->self;
    if (takes_bounds)
        pass_lower_bounds(gating->translation->program, expr, gate);
    return false;
}

static void redirect_all(Gating *gating, Stmt **stmts)
{
    FOR_EACH (stmt, stmts) {
        int depth = COUNT(gating->loops);
        if (stmt->kind == STMT_FORALL || stmt->kind == STMT_CONCURRENT)
            arrput(gating->loops, stmt);
        walk_own_exprs(stmt, redirect, gating);
        if (stmt->kind == STMT_DO)
            arrput(gating->loops, stmt);
        redirect_all(gating, stmt->body);
        redirect_all(gating, stmt->otherwise);
        TRUNCATE(gating->loops, depth);
    }
}

/* An interface body shows global code the global arrays. The back end must see instead whether the
 * code takes a descriptor or an address. */
static void match_code(Symbol *procedure)
{
    const Unit *interface = procedure->interface, *code = procedure->definition;
    FOR_INDEX (i, interface->dummies) {
        Symbol *dummy = interface->dummies[i];
        if (!is_array(dummy) || (dummy->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE)))
            continue;
        bool takes_descriptor =
            code && i < COUNT(code->dummies)
                ? has_assumed_shape(code->dummies[i])
                : has_assumed_shape(dummy) && interface->extrinsic != EXTRINSIC_F77_LOCAL;
        if (takes_descriptor == has_assumed_shape(dummy))
            continue;
        assume_shape(dummy, COUNT(dummy->dimensions));
        if (takes_descriptor)
            continue;
        FOR_INDEX (d, dummy->dimensions)
            dummy->dimensions[d].upper =
                d + 1 < COUNT(dummy->dimensions) ? build_integer(1) : build_star();
        dummy->attributes &= ~(unsigned)ATTR_CONTIGUOUS;
    }
}

void extrinsic_add_gates(Translation *translation)
{
    Gating gating = {.translation = translation};
    Unit **units = walk_units(translation->program);
    bool is_whole_program = program_main(translation->program);
    FOR_EACH (unit, units) {
        if (!is_whole_program || unit->extrinsic != EXTRINSIC_HPF || unit->is_pure)
            continue;
        gating.host = unit->host && unit->host->kind != UNIT_MODULE ? unit->host : unit;
        redirect_all(&gating, unit->body);
    }
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols)
            if (symbol->interface && symbol->interface->is_interface &&
                symbol->interface->extrinsic != EXTRINSIC_HPF)
                match_code(symbol);
}
