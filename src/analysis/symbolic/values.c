/* Symbolic execution of integer assignments. A value names the present values of variables, so it
 * is forgotten when one of those changes. */
#include "analysis/symbolic/values.h"

#include "analysis/effects.h"
#include "ir/constant.h"
#include "ir/walk.h"

/* The oldest are forgotten, which keeps the cost of a statement bounded. */
enum { MOST_KNOWN = 48 };

bool values_can_track(const Symbol *variable)
{
    unsigned elusive = ATTR_POINTER | ATTR_TARGET | ATTR_VOLATILE | ATTR_EQUIVALENCED |
                       ATTR_OPTIONAL | ATTR_ALLOCATABLE | ATTR_ASSOCIATED | ATTR_CONSTRUCT_INDEX;
    return variable->kind == SYMBOL_VARIABLE && variable->type.base == TYPE_INTEGER &&
           variable->type.kind >= 4 && !variable->dimensions && !(variable->attributes & elusive);
}

bool values_is_exposed(const Unit *unit, const Symbol *variable)
{
    return variable->owner && (effects_outlives(unit, variable) || unit->contained ||
                               (variable->attributes & ATTR_TARGET));
}

static bool calls_unknown(const Expr *expr)
{
    return expr->kind == EXPR_CALL &&
           (effects_of_call(expr)->acts || effects_of_call(expr)->is_opaque);
}

Changes values_changes(const Unit *unit, Stmt **stmts)
{
    return (Changes){unit, effects_written(stmts), stmts_have(stmts, calls_unknown)};
}

bool values_is_changed(const Changes *changes, const Symbol *variable)
{
    return effects_touch(changes->written, variable) ||
           (changes->calls_unknown && values_is_exposed(changes->unit, variable));
}

static bool names_changed(const Expr *expr, const void *changes)
{
    return expr->kind == EXPR_SYMBOL && expr_variable(expr) &&
           values_is_changed(changes, expr->symbol);
}

bool values_is_steady(const Changes *changes, Polynomial polynomial)
{
    for (int i = 0; polynomial && i < COUNT(polynomial->terms); i++)
        FOR_EACH (atom, polynomial->terms[i].factors)
            if (atom->expr ? expr_any(atom->expr, names_changed, changes)
                           : !values_is_steady(changes, atom->operand))
                return false;
    return polynomial != NULL;
}

Polynomial values_of(const Values *values, const Symbol *variable)
{
    FOR_INDEX (i, values->known)
        if (values->known[i].variable == variable)
            return values->known[i].value;
    return NULL;
}

static Polynomial look_up(const Atom *atom, const void *values)
{
    bool is_variable = atom->expr && atom->expr->kind == EXPR_SYMBOL;
    Polynomial value = is_variable ? values_of(values, atom->expr->symbol) : NULL;
    return value ? value : atom->alone;
}

/* A periodic neighbour wraps around at just one end of its range. */
static Polynomial read_remainder(const Expr *call, const void *context)
{
    const Values *values = context;
    const Range *ranges = values->ranges;
    Polynomial dividend = ranges ? values_read(values, call->operands[0]) : NULL;
    Polynomial period = dividend ? values_read(values, call->operands[1]) : NULL;
    if (!ranges_prove(ranges, polynomial_offset(period, -1)) ||
        (!name_is(call->name, "modulo") && !ranges_prove(ranges, dividend)))
        return NULL;
    for (int turns = 0; turns < 2; turns++) {
        Polynomial rest = polynomial_subtract(dividend, polynomial_scale(period, turns, 1));
        Polynomial next = polynomial_offset(rest, 1);
        if (ranges_prove(ranges, rest) && ranges_order(ranges, rest, period))
            return polynomial_choice(polynomial_subtract(rest, period), polynomial_constant(0),
                                     rest);
        if (ranges_prove(ranges, next) && ranges_order(ranges, next, period))
            return polynomial_choice(next, polynomial_offset(period, -1), rest);
    }
    return NULL;
}

Polynomial values_read(const Values *values, const Expr *expr)
{
    Polynomial value = ranges_simplify(
        values->ranges,
        polynomial_map(polynomial_read_with(&(Reading){read_remainder, values}, expr), look_up,
                       values));
    return polynomial_is_whole(value) ? value : NULL;
}

void values_note(Values *values, const Symbol *variable, Polynomial value)
{
    if (!value && !values_of(values, variable))
        return;
    Known *known = NULL;
    for (int i = COUNT(values->known) == MOST_KNOWN; i < COUNT(values->known); i++)
        if (values->known[i].variable != variable)
            arrput(known, values->known[i]);
    if (value)
        arrput(known, ((Known){variable, value}));
    values->known = known;
}

static bool survives(const Changes *changes, Known known)
{
    return !values_is_changed(changes, known.variable) && values_is_steady(changes, known.value);
}

Values values_despite(const Values *values, const Changes *changes)
{
    Values left = *values;
    bool all_survive = true;
    FOR_INDEX (i, values->known)
        all_survive = all_survive && survives(changes, values->known[i]);
    if (all_survive)
        return left;
    Known *kept = NULL;
    FOR_INDEX (i, values->known)
        if (survives(changes, values->known[i]))
            arrput(kept, values->known[i]);
    left.known = kept;
    return left;
}

static Values despite_stmt(const Values *values, Stmt *stmt)
{
    if (!values->known)
        return *values;
    Changes changes = values_changes(values->unit, VECTOR(Stmt *, stmt));
    return values_despite(values, &changes);
}

static bool is_effect(const Expr *expr)
{
    return expr->kind == EXPR_IMPLIED_DO ||
           (expr->kind == EXPR_CALL && !effects_expr_is_local(expr));
}

Values values_during(const Values *values, Stmt *stmt)
{
    Expr *own[] = {stmt->target, stmt->value, stmt->condition, stmt->first, stmt->last, stmt->step};
    bool is_plain = stmt->kind == STMT_ASSIGN || stmt->kind == STMT_IF || stmt->kind == STMT_DO;
    for (int i = 0; i < LENGTH_OF(own); i++)
        is_plain = is_plain && !expr_has(own[i], is_effect);
    return is_plain ? *values : despite_stmt(values, stmt);
}

static Values inside_do(const Values *before, Stmt *loop)
{
    Iteration iteration = recurrences_of(before, loop);
    Values values = values_despite(before, &iteration.changes);
    values.at_labels = values.known;
    int64_t step = 1;
    if (values_can_track(loop->target->symbol) &&
        (!loop->step || constant_integer(loop->step, &step))) {
        Polynomial ends[] = {values_read(before, loop->first), values_read(before, loop->last)};
        for (int i = 0; i < LENGTH_OF(ends); i++)
            ends[i] = values_is_steady(&iteration.changes, ends[i]) ? ends[i] : NULL;
        values.ranges =
            NEW(Range, before->ranges, loop->target->symbol, ends[step < 0], ends[step >= 0]);
    }
    for (int i = 1; i < COUNT(iteration.recurrences); i++) {
        Recurrence recurrence = iteration.recurrences[i];
        values_note(&values, recurrence.variable,
                    polynomial_substitute(recurrence.at_start, iteration.counter,
                                          recurrences_counter(&iteration)));
    }
    return values;
}

Values values_inside(const Values *values, Stmt *stmt)
{
    Values before = values_during(values, stmt);
    if (stmt->kind == STMT_DO)
        return inside_do(&before, stmt);
    if (stmt->kind == STMT_WHILE)
        before.at_labels = before.known;
    return before;
}

static void step_assignment(Values *values, Stmt *stmt)
{
    Symbol *variable = stmt->target->kind == EXPR_SYMBOL ? stmt->target->symbol : NULL;
    Polynomial value =
        variable && values_can_track(variable) ? values_read(values, stmt->value) : NULL;
    *values = despite_stmt(values, stmt);
    if (value && values_is_steady(&(Changes){.written = VECTOR(Symbol *, variable)}, value))
        values_note(values, variable, value);
}

static void step_do(Values *values, Stmt *loop)
{
    Iteration iteration = recurrences_of(values, loop);
    *values = values_despite(values, &iteration.changes);
    FOR_EACH (recurrence, iteration.recurrences)
        values_note(values, recurrence.variable, recurrence.at_end);
}

static bool only_assigns(Stmt **stmts)
{
    FOR_EACH (stmt, stmts)
        if (stmt->kind != STMT_ASSIGN)
            return false;
    return true;
}

static void step_if(Values *values, Stmt *stmt)
{
    Values yes = *values;
    Values no = *values;
    FOR_EACH (inner, stmt->body)
        values_step(&yes, inner);
    FOR_EACH (inner, stmt->otherwise)
        values_step(&no, inner);
    bool is_choice = only_assigns(stmt->body) && only_assigns(stmt->otherwise);
    Known *joined = NULL;
    FOR_INDEX (i, yes.known) {
        Known known = yes.known[i];
        Polynomial other = values_of(&no, known.variable);
        if (!polynomial_equal(known.value, other)) {
            known.value =
                is_choice ? values_choice(values, stmt->condition, known.value, other) : NULL;
            Changes changes =
                known.value ? values_changes(values->unit, VECTOR(Stmt *, stmt)) : (Changes){0};
            known.value = values_is_steady(&changes, known.value) ? known.value : NULL;
        }
        if (known.value)
            arrput(joined, known);
    }
    values->known = joined;
}

static bool find_entrance(Stmt *stmt, void *found)
{
    *(bool *)found |= stmt->kind == STMT_LABEL || stmt->kind == STMT_ENTRY;
    return !stmt_is_loop(stmt);
}

static void step_other(Values *values, Stmt *stmt)
{
    bool is_entered = false;
    walk_stmts(VECTOR(Stmt *, stmt), find_entrance, &is_entered);
    *values = despite_stmt(values, stmt);
    if (is_entered)
        values->known = values->at_labels;
}

void values_step(Values *values, Stmt *stmt)
{
    *values = values_during(values, stmt);
    if (stmt->kind == STMT_ASSIGN)
        step_assignment(values, stmt);
    else if (stmt->kind == STMT_DO)
        step_do(values, stmt);
    else if (stmt->kind == STMT_IF && !stmt->construct)
        step_if(values, stmt);
    else
        step_other(values, stmt);
}
