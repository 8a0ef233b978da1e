/* A variable that passes from one iteration to the next, and has a closed form, is set from that
 * form at the top of the body and after the loop. That makes it private. The subscripts of such a
 * nest then get the forms themselves, which mostly leaves the assignments dead. */
#include "normalize/recover/loops/steps.h"

#include "analysis/effects.h"
#include "analysis/flow.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/directive.h"
#include "ir/walk.h"

static Stmt *assignment_of(Recovery *recovery, Position at, Symbol *variable, Polynomial value)
{
    ADD_ONCE(recovery->rewritten, variable);
    return recover_assignment(recovery->program, at, variable, value);
}

/* The integers that keep the loop's iterations in order. One that is read only to be stepped is a
 * reduction, and a loop that does I/O has its order anyway. */
static Symbol **carried_variables(Stmt *loop)
{
    Symbol **assigned = NULL;
    Symbol **read = NULL;
    Stmt **flat = walk_flat_stmts(loop->body);
    FOR_EACH (stmt, flat) {
        Symbol *target = stmt->kind == STMT_ASSIGN ? stmt->target->symbol : NULL;
        if (stmt->kind == STMT_IO)
            return NULL;
        if (target && values_can_track(target))
            ADD_ONCE(assigned, target);
    }
    for (int i = 0; assigned && i < COUNT(flat); i++) {
        Use *uses = usage_of_stmt(flat[i]);
        FOR_EACH (use, uses)
            if ((use.flags & USE_READ) && CONTAINS(assigned, use.variable) &&
                !(flat[i]->kind == STMT_ASSIGN && flat[i]->target->symbol == use.variable))
                ADD_ONCE(read, use.variable);
    }
    Symbol **carried = NULL;
    Flow *flow = read ? flow_of_stmts(loop->body) : NULL;
    FOR_EACH (variable, read)
        if (flow_needed_at_start(flow, variable))
            arrput(carried, variable);
    return carried;
}

/* The loop's recurrences, with a copy in no unit for each carried variable of unknown value. */
static Iteration solve_with_copies(const Values *values, Stmt *loop, Symbol **carried,
                                   Known **copies)
{
    Values before = values_during(values, loop);
    Changes changes = values_changes(values->unit, STMTS(loop));
    FOR_EACH (variable, carried)
        if (!values_is_steady(&changes, values_of(&before, variable))) {
            Symbol *copy = NEW(Symbol, .kind = SYMBOL_VARIABLE, .type = variable->type,
                               .name = name_of(pool_format("%s_start", variable->name)));
            arrput(*copies, ((Known){copy, polynomial_variable(variable)}));
            values_note(&before, variable, polynomial_variable(copy));
        }
    return recurrences_of(&before, loop);
}

/* Declares and sets those of the copies that the recurrences or the loop's limit need, and puts
 * them in. */
static void make_copies(Recovery *recovery, Position at, Known *copies, Recurrence *recurrences,
                        Polynomial *limit, Stmt ***out)
{
    Polynomial **forms = VECTOR(Polynomial *, limit);
    FOR_INDEX (i, recurrences) {
        arrput(forms, &recurrences[i].at_start);
        arrput(forms, &recurrences[i].at_end);
    }
    FOR_EACH (copy, copies) {
        Symbol *declared = NULL;
        FOR_EACH (form, forms) {
            if (!polynomial_mentions(*form, copy.variable))
                continue;
            if (!declared)
                declared = build_variable(recovery->unit, copy.variable->name, copy.variable->type);
            *form = polynomial_substitute(*form, copy.variable, polynomial_variable(declared));
        }
        if (declared)
            arrput(*out, assignment_of(recovery, at, declared, copy.value));
    }
}

/* A loop with a longer step runs over a new index, in which the closed forms have no division. */
static Polynomial count_by_ones(Recovery *recovery, Stmt *loop, const Iteration *iteration)
{
    const Symbol *index = loop->target->symbol;
    Symbol *trip = build_variable(recovery->unit, pool_format("%s_trip", index->name), index->type);
    loop->target = build_symbol(trip);
    loop->first = build_integer(1);
    loop->last = polynomial_expr(recovery->program, iteration->span, index->type.kind);
    loop->step = NULL;
    return polynomial_offset(polynomial_variable(trip), -1);
}

/* A test in each iteration would slow an innermost loop. */
static bool has_test(Polynomial polynomial, const Symbol *counter)
{
    const Atom **atoms = polynomial_atoms(polynomial);
    FOR_EACH (atom, atoms)
        if (atom->kind == ATOM_IS_ZERO && polynomial_mentions(atom->operand, counter))
            return true;
    return false;
}

/* Returns whether the loop has changed. What must stand around it goes to `before` and `after`. */
static bool close_recurrences(Recovery *recovery, const Values *values, Stmt *loop, Stmt ***before,
                              Stmt ***after)
{
    Symbol **carried = carried_variables(loop);
    Known *copies = NULL;
    Iteration iteration =
        carried ? solve_with_copies(values, loop, carried, &copies) : (Iteration){0};
    Recurrence *closed = NULL;
    FOR_EACH (recurrence, iteration.recurrences)
        if (polynomial_is_whole(recurrence.at_start) && CONTAINS(carried, recurrence.variable) &&
            (stmts_hold(loop->body, STMT_DO) || !has_test(recurrence.at_start, iteration.counter)))
            arrput(closed, recurrence);
    if (!closed || (loop->advice && loop->advice->home))
        return false;
    bool has_unit_step = recurrences_counter(&iteration) != NULL;
    if (!has_unit_step)
        arrins(closed, 0, iteration.recurrences[0]);
    make_copies(recovery, loop->at, copies, closed,
                has_unit_step ? &iteration.first : &iteration.span, before);
    Polynomial counter =
        has_unit_step ? recurrences_counter(&iteration) : count_by_ones(recovery, loop, &iteration);
    for (int i = COUNT(closed) - 1; i >= 0; i--) {
        Polynomial value = polynomial_substitute(closed[i].at_start, iteration.counter, counter);
        if (polynomial_is_whole(value))
            arrins(loop->body, 0, assignment_of(recovery, loop->at, closed[i].variable, value));
        if (polynomial_is_whole(closed[i].at_end))
            arrput(*after, assignment_of(recovery, loop->at, closed[i].variable, closed[i].at_end));
    }
    return true;
}

typedef struct {
    Recovery *recovery;
    Values values;
} Place;

static bool is_rewritten(const Expr *expr, const void *context)
{
    const Place *place = context;
    return expr->kind == EXPR_SYMBOL && CONTAINS(place->recovery->rewritten, expr->symbol) &&
           values_of(&place->values, expr->symbol);
}

static bool substitute_subscripts(Expr **slot, void *context)
{
    const Place *place = context;
    Expr **operands = (*slot)->operands;
    for (int i = 1; (*slot)->kind == EXPR_SUBSCRIPT && i < COUNT(operands); i++) {
        Polynomial value = expr_any(operands[i], is_rewritten, place)
                               ? values_read(&place->values, operands[i])
                               : NULL;
        if (value)
            recover_set_subscript(place->recovery->program, *slot, i - 1, value);
    }
    return true;
}

/* The MAX that makes a loop run at least once is often idle within the loops around it. */
static void simplify_last(const Values *values, Stmt *loop)
{
    const Expr *last = loop->last;
    if (last->kind != EXPR_INTRINSIC || COUNT(last->operands) != 2 ||
        !expr_equal(last->operands[0], loop->first))
        return;
    if (polynomial_equal(values_read(values, last), values_read(values, last->operands[1])))
        loop->last = last->operands[1];
}

static Stmt **rewrite_list(Recovery *recovery, Values values, Stmt **stmts,
                           bool is_in_changed_loop);

static void rewrite_stmt(Recovery *recovery, const Values *values, Stmt *stmt,
                         bool is_in_changed_loop)
{
    if ((!stmts_hold(STMTS(stmt), STMT_DO) && !is_in_changed_loop) ||
        stmt->kind == STMT_CONCURRENT || stmt_is_masked(stmt))
        return;
    if (is_in_changed_loop && stmt->kind != STMT_DO)
        walk_own_exprs(stmt, substitute_subscripts,
                       &(Place){recovery, values_during(values, stmt)});
    if (!stmt->body && !stmt->otherwise)
        return;
    Values inside = values_inside(values, stmt);
    stmt->body = rewrite_list(recovery, inside, stmt->body, is_in_changed_loop);
    stmt->otherwise = rewrite_list(recovery, inside, stmt->otherwise, is_in_changed_loop);
}

static Stmt **rewrite_list(Recovery *recovery, Values values, Stmt **stmts, bool is_in_changed_loop)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        Stmt **group = NULL;
        Stmt **after = NULL;
        bool is_changed = false;
        if (stmt->kind == STMT_DO) {
            simplify_last(&values, stmt);
            is_changed = close_recurrences(recovery, &values, stmt, &group, &after);
        }
        arrput(group, stmt);
        APPEND_ALL(group, after);
        FOR_EACH (member, group) {
            rewrite_stmt(recovery, &values, member, is_in_changed_loop || is_changed);
            values_step(&values, member);
            arrput(out, member);
        }
    }
    return out;
}

static bool may_gain(Stmt *stmt)
{
    return stmt->kind == STMT_DO && (stmt->last->kind == EXPR_INTRINSIC || carried_variables(stmt));
}

void induction_substitute(Recovery *recovery)
{
    Unit *unit = recovery->unit;
    if (stmts_any(unit->body, may_gain))
        unit->body = rewrite_list(recovery, (Values){.unit = unit}, unit->body, false);
}
