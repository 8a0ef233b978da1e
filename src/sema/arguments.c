/* Matches actual arguments with dummies, by position and keyword and then by type and rank. */
#include "ir/build.h"
#include "ir/walk.h"
#include "sema/declare.h"
#include "sema/expr.h"

Name arguments_keyword(const Expr *argument)
{
    return argument->keyword && argument->keyword[0] != '%' ? argument->keyword : NULL;
}

bool arguments_are_elemental(const Unit *interface)
{
    return (interface->kind == UNIT_ENTRY ? interface->host : interface)->is_elemental;
}

bool arguments_arrange(Scope *scope, const Expr *call, const Name *keywords, bool reports,
                       Expr ***slots)
{
    FOR_INDEX (i, keywords)
        arrput(*slots, NULL);
    bool has_keywords = false;
    FOR_INDEX (i, call->operands) {
        Expr *argument = call->operands[i];
        Name keyword = arguments_keyword(argument);
        int slot = keyword ? POSITION_OF(keywords, keyword) : i;
        if (!keyword && has_keywords)
            return reports && sema_error(scope, argument->at, "this argument needs a keyword too");
        if (slot < 0)
            return reports && sema_error(scope, argument->at, "'%s' has no argument named '%s'",
                                         call->name, keyword);
        if (slot >= COUNT(keywords))
            return reports &&
                   sema_error(scope, argument->at, "too many arguments for '%s'", call->name);
        if ((*slots)[slot])
            return reports && sema_error(scope, argument->at, "'%s' is given twice", keyword);
        (*slots)[slot] = argument;
        has_keywords |= keyword != NULL;
    }
    return true;
}

void arguments_install(Expr *call, Expr **slots)
{
    FOR_EACH (argument, slots)
        if (argument && arguments_keyword(argument))
            argument->keyword = NULL;
    call->operands = slots;
}

bool arguments_conform(Scope *scope, const Expr *call)
{
    if (call->kind == EXPR_CALL && !arguments_are_elemental(call->symbol->interface))
        return true;
    const Expr *array = NULL;
    FOR_EACH (argument, call->operands) {
        if (!argument || argument->rank == 0)
            continue;
        if (!check_has_value(scope, argument) ||
            (array && !check_conformable(scope, argument->at, array, argument)))
            return false;
        array = argument;
    }
    return true;
}

/* An element, or an array of any rank, can stand for an explicit-shape or assumed-size array. */
static bool can_associate_in_sequence(const Expr *argument, const Symbol *dummy)
{
    return dummy->dimensions && dummy->dimensions[0].upper &&
           (argument->rank > 0 || argument->kind == EXPR_SUBSCRIPT ||
            argument->type.base == TYPE_CHARACTER);
}

static bool rank_fits(const Expr *argument, const Symbol *dummy, const Unit *interface,
                      MatchMode mode)
{
    if (argument->rank == COUNT(dummy->dimensions) || argument->type.base == TYPE_NONE)
        return true;
    if (mode != MATCH_EXACT && arguments_are_elemental(interface))
        return true;
    return mode == MATCH_REPORTING && can_associate_in_sequence(argument, dummy);
}

static bool fits_generically(const Expr *argument, Symbol *dummy, const Unit *interface,
                             MatchMode mode)
{
    if (expr_is_procedure(argument) != (dummy->kind == SYMBOL_PROCEDURE))
        return false;
    const Symbol *actual = reference_last_symbol(argument);
    if ((dummy->attributes & ATTR_ALLOCATABLE) && actual &&
        !(actual->attributes & ATTR_ALLOCATABLE))
        return false;
    if ((dummy->attributes & ATTR_POINTER) && actual &&
        (actual->attributes & (ATTR_ALLOCATABLE | ATTR_TARGET)) == ATTR_ALLOCATABLE)
        return false;
    unit_prepare_call(dummy);
    if (argument->type.base != TYPE_NONE && !type_equal(argument->type, dummy->type))
        return false;
    return expr_is_procedure(argument) || rank_fits(argument, dummy, interface, mode);
}

/* Real HPF programs pass constants to INTENT(INOUT) dummies that their external procedures only
 * read. The back end refuses that, so it is given a variable. */
static void pass_copy_of_constant(Scope *scope, Expr *argument, const Symbol *dummy)
{
    const Symbol *constant = argument->symbol;
    diagnostic_warning(argument->at,
                       "'%s' is a constant, but '%s' is INTENT(INOUT); a copy is passed",
                       constant->name, dummy->name);
    Symbol *copy = build_variable(unit_procedure(scope->unit), constant->name, argument->type);
    copy->attributes |= ATTR_SAVE;
    copy->initial = copy_expr(argument);
    copy->initial->keyword = NULL;
    argument->symbol = copy;
}

static bool check_intent(Scope *scope, Expr *argument, const Symbol *dummy)
{
    if ((dummy->attributes & (ATTR_OUT | ATTR_POINTER)) != ATTR_OUT ||
        argument->kind == EXPR_CALL || argument->kind == EXPR_INTRINSIC)
        return true;
    if (argument->kind == EXPR_SYMBOL && argument->symbol->kind == SYMBOL_CONSTANT &&
        argument->rank == 0 && (dummy->attributes & ATTR_IN) && dummy->owner->is_interface)
        pass_copy_of_constant(scope, argument, dummy);
    return check_definable(scope, argument);
}

static bool check_argument(Scope *scope, Expr *argument, const Symbol *dummy, const Unit *interface)
{
    /* A dummy may turn out to be a procedure only when it is called. */
    if (expr_is_procedure(argument) || dummy->kind != SYMBOL_VARIABLE ||
        dummy->type.base == TYPE_NONE || dummy->owner->scope->is_builtin)
        return true;
    if (argument->type.base != TYPE_NONE && !type_equal(argument->type, dummy->type))
        return sema_error(scope, argument->at, "argument '%s' of '%s' must be %s, not %s",
                          dummy->name, interface->name, type_spelling(dummy->type),
                          type_spelling(argument->type));
    if (!rank_fits(argument, dummy, interface, MATCH_REPORTING))
        return sema_error(scope, argument->at, "argument '%s' of '%s' must have rank %d, not %d",
                          dummy->name, interface->name, COUNT(dummy->dimensions), argument->rank);
    return check_intent(scope, argument, dummy);
}

static bool match_one(Scope *scope, const Expr *call, Expr *argument, Symbol *dummy,
                      const Unit *interface, MatchMode mode)
{
    bool reports = mode == MATCH_REPORTING;
    if (!argument && dummy && (dummy->attributes & ATTR_OPTIONAL))
        return true;
    if (!argument)
        return reports && sema_error(scope, call->at, "argument '%s' of '%s' is missing",
                                     dummy ? dummy->name : "*", call->name);
    if (!dummy || argument->kind == EXPR_LABEL)
        return (!dummy && argument->kind == EXPR_LABEL) ||
               (reports &&
                sema_error(scope, argument->at, "a label must go with an alternate return of '%s'",
                           call->name));
    return reports ? check_argument(scope, argument, dummy, interface)
                   : fits_generically(argument, dummy, interface, mode);
}

bool arguments_match(Scope *scope, const Expr *call, const Unit *interface, MatchMode mode,
                     Expr ***slots)
{
    Name *keywords = NULL;
    FOR_EACH (dummy, interface->dummies)
        arrput(keywords, dummy ? dummy->name : NULL);
    if (!arguments_arrange(scope, call, keywords, mode == MATCH_REPORTING, slots))
        return false;
    bool is_valid = true;
    FOR_INDEX (i, interface->dummies)
        is_valid &= match_one(scope, call, (*slots)[i], interface->dummies[i], interface, mode);
    return is_valid;
}
