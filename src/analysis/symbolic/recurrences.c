/* Solves a loop's recurrences. One iteration is run on stand-ins for the values at its start. A
 * variable that then exceeds its stand-in by a polynomial in the count of iterations is an
 * induction variable, and that polynomial is summed. One that is such a polynomial itself wraps
 * around to the next iteration. Each that is solved may solve others. */
#include "analysis/symbolic/values.h"

#include "analysis/labels.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

enum { MOST_RECURRENCES = 32 };

typedef struct {
    Symbol *variable, *stand_in;
    Polynomial on_entry, after_iteration;
    bool is_solved;
} Unknown;

typedef struct {
    Iteration *iteration;
    const Range *outside, *inside;
    Changes unsolved; /* those of the loop, and the stand-ins */
} Solver;

static Symbol *stand_in_for(const Symbol *variable)
{
    return NEW(Symbol, .kind = SYMBOL_VARIABLE, .name = variable->name, .type = variable->type);
}

/* The sum over the iterations before number `count`, which is the counter or the trip count. A
 * test for the first or the last iteration makes that one's term an exception. */
static Polynomial sum_before(const Solver *solver, Polynomial term, Polynomial count)
{
    const Iteration *iteration = solver->iteration;
    const Atom **atoms = polynomial_atoms(term);
    FOR_EACH (atom, atoms) {
        if (atom->kind != ATOM_IS_ZERO || !polynomial_mentions(atom->operand, iteration->counter))
            continue;
        Polynomial odd = polynomial_root(atom->operand, iteration->counter);
        Polynomial usual = polynomial_replace(term, atom, polynomial_constant(0));
        Polynomial sum = sum_before(solver, usual, count);
        bool is_last = polynomial_equal(odd, solver->inside->upper);
        if (!is_last && !polynomial_is(odd, 0))
            return NULL;
        if (is_last && count != iteration->trips)
            return sum;
        Polynomial excess =
            polynomial_substitute(polynomial_subtract(term, usual), iteration->counter, odd);
        return polynomial_choice(count, sum, polynomial_add(sum, excess));
    }
    return polynomial_sum(term, iteration->counter, count);
}

/* The value once `count` iterations are done. */
static Polynomial value_after(const Solver *solver, const Unknown *unknown, const Range *ranges,
                              Polynomial count)
{
    Polynomial next = unknown->after_iteration;
    Polynomial growth = polynomial_subtract(next, polynomial_variable(unknown->stand_in));
    if (values_is_steady(&solver->unsolved, growth))
        return ranges_simplify(
            ranges, polynomial_add(unknown->on_entry, sum_before(solver, growth, count)));
    Polynomial last = polynomial_offset(count, -1);
    Polynomial left = polynomial_substitute(next, solver->iteration->counter, last);
    if (!ranges_prove(ranges, last))
        left = polynomial_choice(count, unknown->on_entry, left);
    return ranges_simplify(ranges, left);
}

static bool solve(Solver *solver, Unknown *unknowns, Unknown *unknown)
{
    Polynomial next = unknown->after_iteration;
    Polynomial growth = polynomial_subtract(next, polynomial_variable(unknown->stand_in));
    if (!values_is_steady(&solver->unsolved, next) && !values_is_steady(&solver->unsolved, growth))
        return false;
    Iteration *iteration = solver->iteration;
    Recurrence recurrence = {
        unknown->variable,
        value_after(solver, unknown, solver->inside, polynomial_variable(iteration->counter)),
        value_after(solver, unknown, solver->outside, iteration->trips)};
    arrput(iteration->recurrences, recurrence);
    unknown->is_solved = true;
    FOR_INDEX (i, unknowns)
        if (polynomial_mentions(unknowns[i].after_iteration, unknown->stand_in))
            unknowns[i].after_iteration = ranges_simplify(
                solver->inside, polynomial_substitute(unknowns[i].after_iteration,
                                                      unknown->stand_in, recurrence.at_start));
    return true;
}

/* The number of iterations, or less than 0 for none. */
static Polynomial span_of(const Iteration *iteration, Polynomial last)
{
    Polynomial reach =
        polynomial_offset(polynomial_subtract(last, iteration->first), iteration->step);
    Polynomial span = polynomial_scale(reach, 1, iteration->step);
    if (!reach || polynomial_is_whole(span))
        return span;
    int64_t constant = 0;
    if (polynomial_is_constant(reach, &constant))
        return polynomial_constant(constant / iteration->step);
    return NULL;
}

/* Fortran's own formula, for a step that does not divide the range. */
static Polynomial rounded_span(const Stmt *loop, int64_t step)
{
    if (!polynomial_read(loop->first) || !polynomial_read(loop->last))
        return NULL;
    Expr *reach = build_add(build_subtract(copy_expr(loop->last), copy_expr(loop->first)),
                            build_integer(step));
    return polynomial_read(build_binary(OP_DIVIDE, reach, build_integer(step)));
}

/* Returns the span, if the loop is one that this analysis can follow. */
static Polynomial read_control(const Values *values, Stmt *loop, Iteration *iteration)
{
    if (!values_can_track(loop->target->symbol) ||
        (loop->step && !constant_integer(loop->step, &iteration->step)) || iteration->step == 0 ||
        labels_leave(loop->body))
        return NULL;
    iteration->first = values_read(values, loop->first);
    Polynomial span = span_of(iteration, values_read(values, loop->last));
    span = span ? span : rounded_span(loop, iteration->step);
    iteration->trips = polynomial_positive_part(span);
    bool is_steady = values_is_steady(&iteration->changes, iteration->first) &&
                     values_is_steady(&iteration->changes, span);
    return is_steady && iteration->trips ? span : NULL;
}

static Polynomial index_after(const Iteration *iteration, Polynomial count)
{
    return polynomial_add(iteration->first, polynomial_scale(count, iteration->step, 1));
}

static bool add_assigned(Stmt *stmt, void *context)
{
    Symbol ***assigned = context;
    Symbol *target = stmt->kind == STMT_ASSIGN ? stmt->target->symbol : NULL;
    if (target && values_can_track(target) && COUNT(*assigned) < MOST_RECURRENCES)
        ADD_ONCE(*assigned, target);
    return true;
}

/* The variables that the loop assigns to, and whose values on entry are known. */
static Unknown *unknowns_of(const Values *before, Stmt *loop, const Changes *changes)
{
    Symbol **assigned = NULL;
    walk_stmts(loop->body, add_assigned, &assigned);
    Unknown *unknowns = NULL;
    FOR_EACH (variable, assigned) {
        Polynomial on_entry = values_of(before, variable);
        if (values_is_steady(changes, on_entry))
            arrput(unknowns, ((Unknown){variable, stand_in_for(variable), .on_entry = on_entry}));
    }
    return unknowns;
}

static void run_iteration(Solver *solver, const Values *before, Stmt *loop, Unknown *unknowns)
{
    const Iteration *iteration = solver->iteration;
    Values values = values_despite(before, &iteration->changes);
    values.ranges = solver->inside;
    values_note(&values, loop->target->symbol, iteration->recurrences[0].at_start);
    values.at_labels = values.known;
    APPEND_ALL(solver->unsolved.written, iteration->changes.written);
    FOR_EACH (unknown, unknowns) {
        values_note(&values, unknown.variable, polynomial_variable(unknown.stand_in));
        arrput(solver->unsolved.written, unknown.stand_in);
    }
    FOR_EACH (stmt, loop->body)
        values_step(&values, stmt);
    FOR_INDEX (i, unknowns)
        unknowns[i].after_iteration = values_of(&values, unknowns[i].variable);
}

Iteration recurrences_of(const Values *values, Stmt *loop)
{
    Symbol *index = loop->target->symbol;
    Iteration iteration = {values_changes(values->unit, STMTS(loop)), stand_in_for(index),
                           .step = 1};
    Polynomial span = read_control(values, loop, &iteration);
    if (!span)
        return iteration;
    iteration.span = span;
    Unknown *unknowns = unknowns_of(values, loop, &iteration.changes);
    if (unknowns)
        iteration.trips = ranges_simplify(values->ranges, iteration.trips);
    arrput(iteration.recurrences,
           ((Recurrence){index, index_after(&iteration, polynomial_variable(iteration.counter)),
                         index_after(&iteration, iteration.trips)}));
    if (!unknowns)
        return iteration;
    Solver solver = {&iteration,
                     values->ranges,
                     NEW(Range, values->ranges, iteration.counter, polynomial_constant(0),
                         polynomial_offset(span, -1)),
                     {values->unit, .calls_unknown = iteration.changes.calls_unknown}};
    run_iteration(&solver, values, loop, unknowns);
    for (bool has_solved = true; has_solved;) {
        has_solved = false;
        FOR_INDEX (i, unknowns)
            has_solved |= !unknowns[i].is_solved && solve(&solver, unknowns, &unknowns[i]);
    }
    return iteration;
}

Polynomial recurrences_counter(const Iteration *iteration)
{
    if (iteration->step != 1 && iteration->step != -1)
        return NULL;
    Polynomial index = polynomial_variable(iteration->recurrences[0].variable);
    return polynomial_scale(polynomial_subtract(index, iteration->first), iteration->step, 1);
}
