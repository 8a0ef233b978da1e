/* Decides what a call means: a specific procedure, one of a generic's, a statement function, a
 * structure constructor, an intrinsic, or an external procedure that nothing declares. */

#include "front/capacity.h"
#include "ir/intrinsic_table.h"
#include "sema/declare.h"
#include "sema/expr.h"

static void become_call(Expr *call, Symbol *procedure, Expr **slots)
{
    const Unit *interface = procedure->interface;
    arguments_install(call, slots);
    *call = (Expr){.kind = EXPR_CALL,
                   .at = call->at,
                   .keyword = call->keyword,
                   .symbol = procedure,
                   .operands = slots,
                   .type = type_of_value(procedure->type)};
    if (!interface)
        return;
    if (interface->result)
        call->rank = COUNT(interface->result->dimensions);
    for (int i = 0; arguments_are_elemental(interface) && i < COUNT(slots); i++)
        if (slots[i] && slots[i]->rank > call->rank)
            call->rank = slots[i]->rank;
    /* Those of IEEE_ARITHMETIC stand for generics of every kind. */
    if (procedure->owner->scope->is_builtin && call->type.base == TYPE_REAL && slots && slots[0])
        call->type = slots[0]->type;
}

static bool try_specifics(Scope *scope, const Binding *binding, Expr *call, bool is_subroutine,
                          MatchMode mode)
{
    FOR_EACH (generic, binding->generics)
        FOR_EACH (specific, generic->members) {
            Expr **slots = NULL;
            if (unit_prepare_call(specific) && !specific->interface->result == is_subroutine &&
                arguments_match(scope, call, specific->interface, mode, &slots)) {
                become_call(call, specific, slots);
                return true;
            }
        }
    return false;
}

bool call_try_generic(Scope *scope, Name name, Expr *call, bool is_subroutine)
{
    for (const Binding *binding = scope_lookup(scope, name); binding && binding->generics;
         binding = scope_lookup(binding->scope->host, name))
        if (try_specifics(scope, binding, call, is_subroutine, MATCH_EXACT) ||
            try_specifics(scope, binding, call, is_subroutine, MATCH_ELEMENTAL))
            return true;
    return false;
}

static bool is_predefined(Name name, bool is_subroutine)
{
    const Intrinsic *intrinsic = intrinsic_find(name, is_subroutine);
    return intrinsic && !intrinsic->module;
}

static bool resolve_generic(Scope *scope, const Binding *binding, Expr *call, bool is_subroutine)
{
    if (call_try_generic(scope, call->name, call, is_subroutine))
        return arguments_conform(scope, call);
    if (binding->symbol && binding->symbol->kind == SYMBOL_TYPE && !is_subroutine)
        return constructor_resolve_structure(scope, call, binding->symbol);
    bool extends_intrinsic = binding->symbol && (binding->symbol->attributes & ATTR_INTRINSIC);
    if (extends_intrinsic ? intrinsic_find(call->name, is_subroutine) != NULL
                          : is_predefined(call->name, is_subroutine))
        return intrinsic_call_resolve(scope, call, is_subroutine);
    return sema_error(scope, call->at, "no specific %s of the generic '%s' takes these arguments",
                      is_subroutine ? "subroutine" : "function", call->name);
}

static bool report_misuse(Scope *scope, const Expr *call, bool is_subroutine)
{
    return sema_error(scope, call->at, "'%s' is not a %s", call->name,
                      is_subroutine ? "subroutine" : "function");
}

static bool resolve_explicit(Scope *scope, Symbol *procedure, Expr *call, bool is_subroutine)
{
    Expr **slots = NULL;
    if (!unit_prepare_call(procedure))
        return sema_error(scope, call->at, "'%s' cannot be called in this declaration", call->name);
    if (!procedure->interface->result != is_subroutine)
        return report_misuse(scope, call, is_subroutine);
    if (!arguments_match(scope, call, procedure->interface, MATCH_REPORTING, &slots))
        return false;
    become_call(call, procedure, slots);
    return (is_subroutine || call->type.base != TYPE_NONE) && arguments_conform(scope, call);
}

static bool resolve_implicit(Scope *scope, Binding *binding, Expr *call, bool is_subroutine)
{
    if (is_subroutine ? !entity_complete(binding) : !entity_require_type(binding, call->at))
        return false;
    if (is_subroutine && binding->symbol->type.base != TYPE_NONE)
        return report_misuse(scope, call, is_subroutine);
    FOR_EACH (argument, call->operands)
        if (arguments_keyword(argument))
            return sema_error(scope, argument->at,
                              "a keyword argument needs an explicit interface for '%s'",
                              call->name);
    become_call(call, binding->symbol, call->operands);
    /* A copy, as a real subscript is later wrapped in INT, in place. */
    arrput(scope->sema->implicit_calls, pool_copy(call, sizeof *call));
    return true;
}

static bool resolve_statement_function(Scope *scope, Symbol *function, Expr *call)
{
    if (COUNT(call->operands) != COUNT(function->members))
        return sema_error(scope, call->at, "the number of arguments is %d, but '%s' takes %d",
                          COUNT(call->operands), call->name, COUNT(function->members));
    FOR_INDEX (i, call->operands) {
        const Expr *argument = call->operands[i];
        const Symbol *dummy = function->members[i];
        if (!check_has_value(scope, argument))
            return false;
        if (argument->rank > 0 || argument->keyword || argument->type.base != dummy->type.base)
            return sema_error(scope, argument->at, "argument '%s' of '%s' must be a scalar %s",
                              dummy->name, call->name, type_spelling(dummy->type));
    }
    become_call(call, function, call->operands);
    return true;
}

static const char missing_ieee_procedures[] =
    "ieee_get_rounding_mode ieee_set_rounding_mode ieee_support_rounding ieee_get_underflow_mode "
    "ieee_set_underflow_mode ieee_support_underflow_control ieee_get_status ieee_set_status "
    "ieee_selected_real_kind ieee_support_io ieee_support_subnormal";

/* A name that has only a type is the intrinsic, if there is one. */
static bool make_procedure(Scope *scope, Binding *binding, const Expr *call, bool is_subroutine)
{
    bool is_intrinsic =
        !(binding->symbol->attributes & ATTR_DUMMY) && is_predefined(call->name, is_subroutine);
    if (binding->is_used)
        return report_misuse(scope, call, is_subroutine);
    if (name_among(call->name, missing_ieee_procedures) && scope_lookup(scope, name_of("ieee_all")))
        return sema_error(scope, call->at, "'%s' of the IEEE modules is not supported", call->name);
    return declare_procedure(scope, binding, is_intrinsic ? ATTR_INTRINSIC : ATTR_EXTERNAL,
                             call->at);
}

static bool resolve_bound(Scope *scope, Binding *binding, Expr *call, bool is_subroutine)
{
    Symbol *symbol = binding->symbol;
    if (binding->generics)
        return resolve_generic(scope, binding, call, is_subroutine);
    if (symbol->kind == SYMBOL_VARIABLE && !make_procedure(scope, binding, call, is_subroutine))
        return false;
    if (symbol->kind == SYMBOL_TYPE && !is_subroutine)
        return constructor_resolve_structure(scope, call, symbol);
    if (symbol->kind == SYMBOL_STATEMENT_FUNCTION && !is_subroutine)
        return resolve_statement_function(scope, symbol, call);
    if (symbol->kind != SYMBOL_PROCEDURE)
        return report_misuse(scope, call, is_subroutine);
    if (symbol->interface)
        return resolve_explicit(scope, symbol, call, is_subroutine);
    if (!(symbol->attributes & ATTR_INTRINSIC))
        return resolve_implicit(scope, binding, call, is_subroutine);
    call->name = symbol->name;
    return intrinsic_find(call->name, is_subroutine)
               ? intrinsic_call_resolve(scope, call, is_subroutine)
               : report_misuse(scope, call, is_subroutine);
}

static bool check_can_be_passed(Scope *scope, const Expr *argument)
{
    SymbolKind kind = argument->kind == EXPR_SYMBOL ? argument->symbol->kind : SYMBOL_VARIABLE;
    if (kind != SYMBOL_STATEMENT_FUNCTION && kind != SYMBOL_TYPE && kind != SYMBOL_NAMELIST)
        return true;
    return sema_error(scope, argument->at,
                      "'%s' is neither data nor a procedure that can be passed",
                      argument->symbol->name);
}

static bool resolve_arguments(Scope *scope, const Expr *call)
{
    bool is_valid = true;
    if (COUNT(call->operands) > MOST_ARGUMENTS)
        return sema_error(scope, call->at, "more arguments than the limit of %d", MOST_ARGUMENTS);
    FOR_EACH (argument, call->operands) {
        if (argument->kind == EXPR_TRIPLET)
            return !scope_may_have_lost_names(scope) &&
                   sema_error(scope, call->at, "'%s' is not declared as an array", call->name);
        is_valid &= expr_resolve_argument(scope, argument) && check_can_be_passed(scope, argument);
    }
    return is_valid;
}

bool call_resolve(Scope *scope, Expr *expr, bool is_subroutine)
{
    if (expr->kind == EXPR_APPLY && expr->operands[0]->kind == EXPR_NAME) {
        expr->name = expr->operands[0]->name;
        expr->at = expr->operands[0]->at;
        arrdel(expr->operands, 0);
    } else if (expr->kind != EXPR_NAME) {
        return sema_error(scope, expr->at, "type-bound procedures are not supported");
    }
    Binding *binding = scope_lookup(scope, expr->name);
    if ((binding && !reference_check_binding(scope, binding, expr->at)) ||
        !resolve_arguments(scope, expr))
        return false;
    if (!binding && is_predefined(expr->name, is_subroutine))
        return intrinsic_call_resolve(scope, expr, is_subroutine);
    if (!binding)
        binding = scope_imply(scope, expr->name, expr->at);
    return binding && resolve_bound(scope, binding, expr, is_subroutine);
}
