/* Finds the code that each rank runs on its own. Later passes leave such code as it is written. */
#include "analysis/usage.h"
#include "extrinsic/extrinsic.h"
#include "ir/clone.h"
#include "ir/walk.h"
#include "mapping/versions.h"

typedef struct {
    Program *program;
    struct {
        const Unit *key;
        Unit *value; /* its extrinsic copy, once that is needed */
    } * global;      /* what the main program reaches through global code */
    Unit **pending;
} Regions;

Extrinsic extrinsic_kind(const Symbol *procedure)
{
    if (procedure->interface && procedure->interface->extrinsic != EXTRINSIC_HPF)
        return procedure->interface->extrinsic;
    return procedure->definition ? unit_procedure(procedure->definition)->extrinsic : EXTRINSIC_HPF;
}

static Unit *code_of(const Expr *expr)
{
    const Symbol *symbol = expr ? expr->symbol : NULL;
    bool has_code = symbol && symbol->kind == SYMBOL_PROCEDURE && symbol->definition;
    return has_code ? unit_procedure(symbol->definition) : NULL;
}

static void mark(Regions *regions, Unit *unit, Extrinsic kind)
{
    if (unit->extrinsic != EXTRINSIC_HPF)
        return;
    unit->extrinsic = kind;
    arrput(regions->pending, unit);
    FOR_EACH (inner, unit->contained)
        mark(regions, inner, kind);
}

/* An interface speaks for code that has no prefix, as that of FORTRAN 77 cannot. */
static void mark_declared(Regions *regions, Unit **units)
{
    FOR_EACH (unit, units) {
        if (unit->host && unit->extrinsic == EXTRINSIC_HPF)
            unit->extrinsic = unit->host->extrinsic;
        if (unit->extrinsic != EXTRINSIC_HPF)
            arrput(regions->pending, unit);
    }
    FOR_EACH (unit, units) {
        FOR_EACH (symbol, unit->symbols)
            if (symbol->definition && extrinsic_kind(symbol) != EXTRINSIC_HPF)
                mark(regions, unit_procedure(symbol->definition), extrinsic_kind(symbol));
    }
}

/* The interfaces in an extrinsic module are of its kind, unless they say otherwise. */
static void mark_interfaces(const Unit *module)
{
    FOR_EACH (symbol, module->symbols)
        if (symbol->interface && symbol->interface->host == module &&
            symbol->interface->extrinsic == EXTRINSIC_HPF)
            symbol->interface->extrinsic = module->extrinsic;
}

static void find_global(Regions *regions, Unit *main)
{
    hmput(regions->global, main, NULL);
    for (int i = 0; i < hmlen(regions->global); i++) {
        Expr **exprs = walk_flat_exprs(regions->global[i].key->body);
        FOR_EACH (expr, exprs) {
            Unit *code = code_of(expr);
            if (code && code->extrinsic == EXTRINSIC_HPF && hmgeti(regions->global, code) < 0)
                hmput(regions->global, code, NULL);
        }
    }
}

static Unit *copy_of(Regions *regions, Unit *code)
{
    Unit *copy = hmget(regions->global, code);
    if (copy)
        return copy;
    versions_share_saved(regions->program, code);
    copy = clone_unit(code);
    versions_name(regions->program, copy, "local", 1);
    hmput(regions->global, code, copy);
    mark(regions, copy, EXTRINSIC_LOCAL);
    return copy;
}

/* A pure procedure with no directives is the same in both worlds. */
static bool is_neutral(const Unit *code)
{
    FOR_EACH (symbol, code->symbols)
        if (symbol->mapping)
            return false;
    return code->is_pure;
}

/* Makes the procedure that an expression of `user` names, if any, extrinsic. */
static void claim(Regions *regions, Unit *user, Expr *expr)
{
    Unit *code = code_of(expr);
    if (!code || code->extrinsic != EXTRINSIC_HPF || is_neutral(code))
        return;
    if (hmgeti(regions->global, code) < 0) {
        mark(regions, code, EXTRINSIC_LOCAL);
    } else if (code->entries) {
        diagnostic_error(expr->at,
                         "'%s' has an ENTRY and is called by both global and extrinsic code, "
                         "which is not supported",
                         code->name);
    } else {
        Unit *copy = copy_of(regions, code);
        expr->symbol = copy->host || copy == user || copy == user->host
                           ? copy->self
                           : versions_external_symbol(user, copy, expr->symbol);
    }
}

static void claim_arguments(Regions *regions, Unit *unit)
{
    Expr **exprs = walk_flat_exprs(unit->body);
    FOR_EACH (call, exprs)
        if (call->kind == EXPR_CALL && extrinsic_kind(call->symbol) != EXTRINSIC_HPF)
            FOR_EACH (operand, call->operands)
                if (operand && operand->kind == EXPR_SYMBOL)
                    claim(regions, unit, operand);
}

static bool keep_named_whole(Stmt *stmt, void *unused)
{
    (void)unused;
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses)
        if (use.variable->dimensions && !use.variable->replicated_because)
            use.variable->replicated_because = "an extrinsic procedure names it";
    return true;
}

static void confine(Regions *regions, Unit *unit)
{
    Expr **exprs = walk_flat_exprs(unit->body);
    FOR_EACH (expr, exprs) {
        if (expr->kind == EXPR_CALL && code_of(expr) && extrinsic_asks(code_of(expr)))
            diagnostic_error(
                expr->at, "'%s' asks about its global arguments, so only global code may call it",
                expr->symbol->name);
        claim(regions, unit, expr);
    }
    walk_stmts(unit->body, keep_named_whole, NULL);
}

void extrinsic_mark_regions(Translation *translation)
{
    Regions regions = {.program = translation->program};
    Unit **units = walk_units(regions.program);
    FOR_EACH (unit, units)
        if (unit->kind == UNIT_MODULE)
            mark_interfaces(unit);
    mark_declared(&regions, units);
    Unit *main = program_main(regions.program);
    if (!main)
        return;
    find_global(&regions, main);
    FOR_EACH (unit, units)
        if (unit->extrinsic == EXTRINSIC_HPF)
            claim_arguments(&regions, unit);
    FOR_EACH (unit, regions.pending)
        confine(&regions, unit);
}
