/* The ranks that pass a task by must be able to catch up: by receiving the values of variables that
 * its procedure can name, and by nothing else. So a task may not act on the world, jump out, or
 * change the shape or the mapping of anything that outlives it. */
#include "tasks/needs.h"

#include <string.h>

#include "analysis/effects.h"
#include "analysis/labels.h"
#include "analysis/usage.h"
#include "ir/walk.h"
#include "lower/once_parts.h"
#include "mapping/select.h"
#include "normalize/array/shape.h"

typedef struct {
    Translation *translation;
    Unit *unit;
    Unit **scopes;    /* of the constructs and procedures that begin and end within the task */
    Symbol **scratch; /* arrays that the task allocates first and deallocates last */
    Symbol **written;
    CommonBlocks *commons;
    Needs needs;
} Survey;

void needs_record_objection(Translation *translation, const Stmt *block, const char *objection)
{
    record_decision(&translation->record, DECISION_COLLECTIVE, block->at,
                    "all ranks run this ON block, in order with the others: %s", objection);
}

Unit **needs_callees(Stmt **stmts)
{
    Unit **callees = NULL;
    for (int next = -1; next < COUNT(callees); next++) {
        Expr **exprs = walk_flat_exprs(next < 0 ? stmts : callees[next]->body);
        FOR_EACH (expr, exprs)
            if (expr->kind == EXPR_CALL && expr->symbol->definition)
                ADD_ONCE(callees, unit_procedure(expr->symbol->definition));
    }
    return callees;
}

static const char *objection_to_calls(Stmt **stmts)
{
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs) {
        if (expr->kind == EXPR_INTRINSIC && effects_reaches_out(expr))
            return pool_format("it calls %s", expr->name);
        const Effects *effects = expr->kind == EXPR_CALL ? effects_of_call(expr) : NULL;
        if (effects && (effects->acts || effects->is_opaque))
            return pool_format("%s may do I/O, stop, or have effects that cannot be followed",
                               expr->symbol->name);
    }
    return NULL;
}

static bool asks_about_mappings(Stmt **stmts)
{
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_INTRINSIC && strncmp(expr->name, "hpf_", strlen("hpf_")) == 0)
            return true;
    return false;
}

const char *needs_all_ranks(Unit *unit, Stmt **stmts)
{
    Stmt **all = walk_flat_stmts(stmts);
    bool jumps = labels_leave(stmts);
    FOR_EACH (stmt, all) {
        if (effects_stmt_acts(stmt))
            return stmt->kind == STMT_STOP ? "it may stop the program" : "it does I/O";
        jumps = jumps || stmt->kind == STMT_RETURN ||
                (stmt->kind == STMT_LABEL && labels_enter(stmts, labels_count(unit->body)));
    }
    if (jumps || unit->entries)
        return "control may enter or leave it other than at its ends";
    bool sees_layouts = asks_about_mappings(stmts);
    Unit **callees = needs_callees(stmts);
    FOR_EACH (callee, callees)
        sees_layouts |= callee->extrinsic != EXTRINSIC_HPF || asks_about_mappings(callee->body);
    return sees_layouts ? "it asks about mappings, or calls an extrinsic procedure"
                        : objection_to_calls(stmts);
}

bool needs_is_steady(Expr *expr, Symbol **written)
{
    Use *uses = usage_of_expr(expr);
    FOR_EACH (use, uses)
        if (use.flags != USE_SHAPE &&
            (use.variable->layout || effects_touch(written, use.variable)))
            return false;
    return !expr_has(expr, expr_is_call);
}

static void object(Survey *survey, const char *format, const Symbol *variable)
{
    if (!survey->needs.objection)
        survey->needs.objection = pool_format(format, variable->name);
}

/* A module cannot use one that comes after it. */
static bool is_visible(const Survey *survey, const Symbol *variable)
{
    const Unit *outermost = survey->unit;
    for (const Unit *scope = survey->unit; scope; scope = scope->host) {
        if (scope == variable->owner)
            return true;
        outermost = scope;
    }
    Unit **units = survey->translation->program->units;
    return variable->owner->kind == UNIT_MODULE &&
           (outermost->kind != UNIT_MODULE ||
            POSITION_OF(units, variable->owner) < POSITION_OF(units, outermost));
}

/* The procedure's own name for a member of a COMMON block, if it has one. */
static Symbol *own_twin(Survey *survey, Symbol *variable)
{
    if (!variable->common || is_visible(survey, variable))
        return variable;
    if (!survey->commons)
        survey->commons = select_common_blocks(walk_units(survey->translation->program));
    bool are_alike = false;
    Symbol **twins = select_common_twins(survey->commons, variable, &are_alike);
    FOR_EACH (twin, twins)
        if (are_alike && is_visible(survey, twin))
            return twin;
    return variable;
}

static bool is_private(const Survey *survey, const Symbol *variable)
{
    bool is_workspace = (variable->attributes & ATTR_WORKSPACE) && !variable->layout;
    return variable->kind != SYMBOL_VARIABLE || is_workspace ||
           (variable->attributes & ATTR_CONSTRUCT_INDEX) || CONTAINS(survey->scratch, variable) ||
           (CONTAINS(survey->scopes, variable->owner) && !variable->common &&
            !(variable->attributes & (ATTR_SAVE | ATTR_EQUIVALENCED)));
}

static bool holds_handle(const Symbol *variable)
{
    return (variable->attributes & ATTR_HANDLE) || type_holds(variable->type, ATTR_HANDLE);
}

static void check_touch(Survey *survey, const Touch *touch)
{
    const Symbol *variable = touch->variable;
    const Expr *length = variable->type.length;
    bool is_plain = once_is_flat(variable->type, false) &&
                    !(variable->attributes & (ATTR_POINTER | ATTR_ASSOCIATED)) &&
                    !(length && length->kind == EXPR_TRIPLET);
    if (variable->is_carved || variable->carving || holds_handle(variable))
        object(survey, "the parts of %s have layouts of their own", variable);
    if ((touch->writes || variable->layout) && !is_visible(survey, variable))
        object(survey, "it uses %s, which is kept between calls where other ranks cannot follow",
               variable);
    if (touch->writes && !variable->layout &&
        (!is_plain || (once_is_unbounded(variable) && !touch->part)))
        object(survey, "it changes %s, which is not a plain variable of known size", variable);
}

static void add_touch(Survey *survey, Symbol *variable, Expr *part, bool writes)
{
    if (is_private(survey, variable))
        return;
    variable = own_twin(survey, variable);
    FOR_INDEX (t, survey->needs.touches) {
        Touch *touch = &survey->needs.touches[t];
        if (touch->variable != variable)
            continue;
        touch->writes |= writes;
        touch->part = part && touch->part && expr_equal(part, touch->part) ? part : NULL;
        return;
    }
    arrput(survey->needs.touches, ((Touch){variable, part, writes}));
}

static bool has_steady_subscripts(const Survey *survey, Expr *designator)
{
    if (designator->kind != EXPR_SUBSCRIPT || designator->operands[0]->kind != EXPR_SYMBOL)
        return false;
    for (int s = 1; s < COUNT(designator->operands); s++) {
        Expr *subscript = designator->operands[s];
        if ((subscript->kind != EXPR_TRIPLET && subscript->rank > 0) ||
            !needs_is_steady(subscript, survey->written))
            return false;
    }
    return true;
}

/* Finds an operand that gives the value its shape, and that can be measured before the task. */
static bool find_fit(Survey *survey, Expr *value, Fit *fit)
{
    Form form = shape_form(value);
    if (form == FORM_TRANSPOSE || form == FORM_SHIFT) {
        fit->is_transposed ^= form == FORM_TRANSPOSE;
        return find_fit(survey, value->operands[0], fit);
    }
    for (int i = 0; form == FORM_ELEMENTAL && i < COUNT(value->operands); i++) {
        Fit found = *fit;
        if (value->operands[i] && find_fit(survey, value->operands[i], &found)) {
            *fit = found;
            return true;
        }
    }
    Use *uses = form == FORM_DESIGNATOR ? usage_of_expr(value) : NULL;
    FOR_EACH (use, uses)
        if (!is_visible(survey, use.variable) || is_private(survey, use.variable) ||
            (use.variable->attributes & (ATTR_OPTIONAL | ATTR_POINTER)))
            return false;
    fit->like = copy_expr(value);
    return uses && (value->kind == EXPR_SYMBOL || has_steady_subscripts(survey, value));
}

static bool may_reallocate(const Stmt *stmt, const Use *use)
{
    const Expr *call = use->call;
    if (!(use->flags & USE_MAY_WRITE))
        return false;
    if (stmt->kind == STMT_ALLOCATE || stmt->kind == STMT_DEALLOCATE)
        return CONTAINS(stmt->items, use->designator);
    if (!call || call->kind == EXPR_INTRINSIC)
        return call && name_is(call->name, "move_alloc");
    const Symbol *dummy = usage_taker(use);
    return dummy && (dummy->attributes & ATTR_ALLOCATABLE);
}

static void check_shape(Survey *survey, const Stmt *stmt, const Use *use)
{
    Symbol *variable = use->variable;
    if (is_private(survey, variable))
        return;
    if (may_reallocate(stmt, use))
        object(survey, "it may allocate or deallocate %s", variable);
    if (stmt->kind != STMT_ASSIGN || use->designator != stmt->target || stmt->value->rank == 0 ||
        stmt->target->kind != EXPR_SYMBOL || !(variable->attributes & ATTR_ALLOCATABLE))
        return;
    Fit fit = {.target = variable};
    if (!find_fit(survey, stmt->value, &fit))
        object(survey, "an assignment may give %s another shape", variable);
    else if (fit.is_transposed || !expr_equal(fit.like, stmt->target))
        arrput(survey->needs.fits, fit);
}

/* `callee` is null for the task's own statements. */
static void survey_stmt(Survey *survey, Stmt *stmt, const Unit *callee)
{
    const Symbol *remapped = stmt->kind == STMT_REMAP ? stmt->target->symbol : NULL;
    if (remapped && (!callee || effects_outlives(callee, remapped)))
        object(survey, "it remaps %s", remapped);
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        Symbol *variable = use.variable;
        bool is_workspace = variable->attributes & ATTR_WORKSPACE;
        if (use.flags == USE_SHAPE ||
            (callee && !is_workspace && !effects_outlives(callee, variable)))
            continue;
        check_shape(survey, stmt, &use);
        bool is_part = !callee && has_steady_subscripts(survey, use.designator) &&
                       !usage_starts_sequence(&use);
        /* A callee may have been lowered already, so its summary knows better. */
        bool writes = callee ? is_workspace || effects_touch(survey->written, variable)
                             : use.flags & USE_MAY_WRITE;
        add_touch(survey, variable, is_part ? use.designator : NULL, writes);
    }
    Use *specified = callee ? NULL : usage_of_specifications(stmt);
    FOR_EACH (use, specified)
        if (!use.variable->layout)
            add_touch(survey, use.variable, NULL, false);
}

/* The variables of a contained procedure's host do not outlive a task that calls the host. */
static void survey_calls(Survey *survey, Stmt **stmts)
{
    Unit **callees = needs_callees(stmts);
    FOR_EACH (callee, callees)
        if (callee != survey->unit && callee != survey->unit->host)
            arrput(survey->scopes, callee);
    FOR_EACH (callee, callees) {
        Stmt **all = walk_flat_stmts(callee->body);
        FOR_EACH (stmt, all)
            survey_stmt(survey, stmt, callee);
    }
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs) {
        const Effects *effects = expr->kind == EXPR_CALL ? effects_of_call(expr) : &(Effects){0};
        FOR_EACH (variable, effects->reads)
            add_touch(survey, variable, NULL, false);
        FOR_EACH (variable, effects->writes)
            add_touch(survey, variable, NULL, true);
    }
}

static Symbol **scratch_arrays(Stmt **stmts)
{
    Symbol **allocated = NULL;
    Symbol **scratch = NULL;
    FOR_EACH (stmt, stmts) {
        if (stmt->kind == STMT_LABEL)
            return NULL;
        for (int i = 0; stmt->kind == STMT_ALLOCATE && !stmt->specifiers && i < COUNT(stmt->items);
             i++)
            arrput(allocated, expr_variable(stmt->items[i]));
    }
    for (int s = COUNT(stmts) - 1; s >= 0 && stmts[s]->kind == STMT_DEALLOCATE; s--)
        FOR_EACH (item, stmts[s]->items)
            if (item->kind == EXPR_SYMBOL && CONTAINS(allocated, item->symbol))
                arrput(scratch, item->symbol);
    return scratch;
}

Needs needs_of(Translation *translation, Unit *unit, Stmt *task)
{
    Survey survey = {translation, unit, .scratch = scratch_arrays(task->body),
                     .written = effects_written(task->body),
                     .needs.objection = needs_all_ranks(unit, task->body)};
    Stmt **all = walk_flat_stmts(task->body);
    FOR_EACH (stmt, all)
        if (stmt->scope)
            arrput(survey.scopes, stmt->scope);
    FOR_EACH (stmt, all)
        survey_stmt(&survey, stmt, NULL);
    survey_calls(&survey, task->body);
    FOR_EACH (touch, survey.needs.touches)
        check_touch(&survey, &touch);
    return survey.needs;
}
