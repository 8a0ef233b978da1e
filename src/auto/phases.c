/* Builds the phases by going through the program as it would run, into each call. */
#include <math.h>
#include <string.h>

#include "analysis/effects.h"
#include "auto/model.h"
#include "ir/build.h"
#include "ir/walk.h"

/* Iterations where nothing tells: of time loops, of others, and of sums over a range. */
enum { OUTER_TRIPS = 100, INNER_TRIPS = 16, RANGE_TRIPS = 100000 };

/* Further ways of calling a procedure are taken for the last of these. */
enum { MOST_PHASES_OF_PROCEDURE = 16 };

typedef struct {
    Model *model;
    Sketch *sketch;
    Phase *procedure, *phase;
    double chance; /* that the statement runs in an iteration of `phase` */
    Position at;
} Walk;

static void walk_body(Walk walk, Stmt **stmts);

/* Loops around calls multiply without end, and the costs multiply these figures once more. */
static double capped(double estimate)
{
    return fmin(estimate, 1e100);
}

static void add_toll(Walk walk, Root *root, double time)
{
    arrput(walk.phase->tolls, ((Toll){root, walk.chance * time, walk.at}));
}

static void add_part(Walk walk, Phase *part)
{
    arrput(walk.phase->parts, ((Part){part, walk.chance}));
    walk.phase->work += walk.chance * part->work;
}

static void finish(Model *model, Phase *phase)
{
    phase->work = capped(phase->trips * (phase->work + phase->own_work));
    arrput(model->phases, phase);
}

/* The phase itself, if it is a loop. */
static Phase *loop_around(Phase *phase)
{
    return !phase || phase->loop ? phase : phase->outer;
}

/* Calls */

static Phase *phase_of_procedure(Model *model, Phase *parent, Unit *unit, View *dummies)
{
    Sketch *sketch = sketch_of(model, unit);
    if (sketch->is_open)
        return NULL;
    FOR_EACH (known, sketch->phases)
        if (!dummies || !memcmp(known->dummies, dummies, (size_t)COUNT(dummies) * sizeof(View)))
            return known;
    if (COUNT(sketch->phases) == MOST_PHASES_OF_PROCEDURE)
        return arrlast(sketch->phases);
    Phase *phase = NEW(Phase, .unit = unit, .at = unit->at, .parent = parent,
                       .outer = loop_around(parent), .dummies = dummies, .trips = 1);
    arrput(sketch->phases, phase);
    sketch->is_open = true;
    walk_body((Walk){model, sketch, phase, phase, .chance = 1}, sketch->body);
    sketch->is_open = false;
    finish(model, phase);
    return phase;
}

static void pass_scalars(Model *model, const Expr *call)
{
    FOR_INDEX (i, call->operands) {
        Symbol *dummy = usage_dummy(call, i);
        if (dummy && dummy->kind == SYMBOL_VARIABLE)
            guess_set(model, build_symbol(dummy), guess_of(model, call->operands[i]));
    }
}

static void return_scalars(Model *model, const Expr *call)
{
    FOR_INDEX (i, call->operands) {
        Symbol *dummy = usage_dummy(call, i);
        if (call->operands[i] && dummy && dummy->kind == SYMBOL_VARIABLE &&
            effects_call_defines(call, i))
            guess_set(model, call->operands[i], guess_of(model, build_symbol(dummy)));
    }
}

static void walk_call(Walk walk, const Expr *call)
{
    Unit *callee = call->symbol->definition;
    View *dummies = NULL;
    FOR_INDEX (i, callee->dummies) {
        Symbol *array = i < COUNT(call->operands) ? expr_variable(call->operands[i]) : NULL;
        const Root *whole = array ? roots_view(walk.model, walk.procedure, array).root : NULL;
        View view = whole ? roots_passed(walk.model, walk.procedure, call, i) : (View){0};
        if (whole && !view.root && callee->dummies[i] && callee->dummies[i]->dimensions)
            roots_limit(walk.model, callee->dummies[i], whole);
        arrput(dummies, view);
    }
    Phase *phase = phase_of_procedure(walk.model, walk.phase, callee, dummies);
    if (phase)
        add_part(walk, phase);
    return_scalars(walk.model, call);
}

static bool is_followed_call(const Expr *expr)
{
    return expr->kind == EXPR_CALL && expr->symbol->definition &&
           expr->symbol->definition->kind != UNIT_ENTRY;
}

/* Statements that every rank runs */

static bool is_passed_in_place(Walk walk, const Use *use)
{
    const Expr *call = use->call;
    if (!is_followed_call(call))
        return name_is(call->name, "random_number");
    int operand = POSITION_OF(call->operands, use->designator);
    if (roots_is_lent(walk.model, walk.procedure, call, operand))
        return true;
    return roots_passed(walk.model, walk.procedure, call, operand).root &&
           !roots_is_prescribed(usage_dummy(call, operand));
}

static void note_allocation(Walk walk, Root *root, const Expr *item)
{
    Bounds bounds[MAX_RANK] = {0};
    for (int d = 0; item->kind == EXPR_SUBSCRIPT && d < item->rank; d++)
        bounds[d] =
            (Bounds){item->operands[d + 1]->operands[0], item->operands[d + 1]->operands[1]};
    roots_measure(walk.model, root, bounds);
    add_toll(walk, root, walk.model->costs.latency);
}

static void note_use(Walk walk, const Stmt *stmt, const Use *use)
{
    Root *root = roots_view(walk.model, walk.procedure, use->variable).root;
    if (!root)
        return;
    if (!(use->variable->attributes & ATTR_DUMMY))
        ADD_ONCE(walk.procedure->globals, root);
    if (use->flags == USE_SHAPE || stmt->kind == STMT_DEALLOCATE)
        return;
    if (stmt->kind == STMT_ALLOCATE && CONTAINS(stmt->items, use->designator)) {
        note_allocation(walk, root, use->designator);
    } else if (use->designator->rank == 0 && stmt->kind != STMT_IO) {
        add_toll(walk, root, use->flags & USE_READ ? walk.model->costs.get : walk.model->costs.put);
    } else if (stmt->kind == STMT_IO || (use->call && is_passed_in_place(walk, use))) {
        add_toll(walk, root, walk.model->costs.put);
    } else {
        add_toll(walk, root,
                 walk.model->costs.latency + walk.model->costs.gather * roots_size(root));
        if (use->call && use->call->kind == EXPR_CALL && use->variable->common && !root->is_slice)
            roots_keep_whole(walk.model, root);
    }
}

static void walk_own(Walk walk, Stmt *stmt)
{
    Model *model = walk.model;
    walk.at = stmt->at;
    walk.phase->own_work += walk.chance * guess_work(stmt);
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (is_followed_call(expr))
            pass_scalars(model, expr);
    Guess assigned = guess_of(model, stmt->kind == STMT_ASSIGN ? stmt->value : NULL);
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        note_use(walk, stmt, &use);
        if (use.variable->common && !use.variable->carving && usage_starts_sequence(&use))
            roots_keep_whole(model, roots_view(model, walk.procedure, use.variable).root);
        if (use.flags & USE_MAY_WRITE)
            guess_set(model, use.designator, guess_of(model, NULL));
    }
    /* A counter's last value says nothing of its final one. */
    if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SYMBOL &&
        !(walk.phase->loop && expr_mentions(stmt->value, stmt->target->symbol)))
        guess_set(model, stmt->target, assigned);
    FOR_EACH (expr, exprs)
        if (is_followed_call(expr))
            walk_call(walk, expr);
}

/* Loops */

static double guess_trips(Walk walk, Verdict *verdict, Guess count)
{
    double extent = touches_extent(walk.model, walk.procedure, verdict->nest, count);
    if (!isnan(count.value))
        return guess_is_sure(count) ? count.value : fmin(count.value, extent);
    if (!isnan(extent))
        return fmax(count.varies ? extent / 2 : extent, 1);
    sketch_judge(walk.model, walk.sketch, verdict);
    if (verdict->sharing == SHARING_PARALLEL && !verdict->nest->accesses && !count.varies)
        return RANGE_TRIPS;
    return loop_around(walk.phase) ? INNER_TRIPS : OUTER_TRIPS;
}

/* A band, whose width is bounded, does not count. */
static bool has_uneven_work(const Nest *nest)
{
    if (nest->root->advice && nest->root->advice->weight)
        return true;
    FOR_EACH (loop, nest->loops) {
        bool is_uneven = loop->lower && loop->upper;
        FOR_EACH (upper, loop->upper)
            FOR_EACH (lower, loop->lower)
                is_uneven &= upper.loops[0] != lower.loops[0];
        if (is_uneven)
            return true;
    }
    return false;
}

/* An index is taken at the middle of its range. */
static void guess_index(Model *model, const Stmt *loop, double trips)
{
    double first = guess_of(model, loop->first).value;
    double last = guess_of(model, loop->last).value;
    double middle = isnan(first + last) ? trips / 2 : (first + last) / 2;
    guess_set(model, loop->target, (Guess){ceil(middle), .varies = true});
}

static void walk_loop(Walk walk, Stmt *loop)
{
    Model *model = walk.model;
    Stmt **parts = sketch_parts(model, walk.sketch, loop);
    if (parts) {
        walk_body(walk, parts);
        return;
    }
    Verdict *verdict = sketch_verdict(model, walk.sketch, loop);
    Guess count = guess_count(model, loop->first, loop->last, loop->step);

    Phase *phase = NEW(Phase, .unit = walk.procedure->unit, .at = loop->at, .loop = loop,
                       .original = hmget(walk.sketch->originals, loop), .parent = walk.phase,
                       .outer = loop_around(walk.phase), .trips = guess_trips(walk, verdict, count),
                       .shrinks = count.varies, .is_uneven = has_uneven_work(verdict->nest));
    hmput(model->trips, loop, phase->trips);
    Walk inside = {model, walk.sketch, walk.procedure, phase, .chance = 1};
    walk_own(loop->kind == STMT_DO ? walk : inside, loop);
    if (loop->kind == STMT_DO)
        guess_index(model, loop, phase->trips);
    walk_body(inside, loop->body);
    finish(model, phase);
    if (phase->work > model->costs.least_judged)
        sketch_judge(model, walk.sketch, verdict);
    phase->sharing = verdict->sharing;
    phase->probing = verdict->probing;
    phase->is_tied = verdict->nest->objection;
    touches_collect(model, walk.procedure, phase, verdict);
    FOR_EACH (touch, phase->touches)
        if (!touch.root->users || arrlast(touch.root->users) != phase)
            arrput(touch.root->users, phase);
    add_part(walk, phase);
}

static void walk_body(Walk walk, Stmt **stmts)
{
    FOR_EACH (stmt, stmts) {
        if (stmt->is_last_resort)
            continue;
        if (stmt->kind == STMT_DO || stmt->kind == STMT_WHILE) {
            walk_loop(walk, stmt);
            continue;
        }
        walk_own(walk, stmt);
        double chance = stmt->kind == STMT_IF ? guess_chance(stmt) : 1;
        if (stmt->kind == STMT_SELECT)
            chance = 1.0 / (COUNT(stmt->body) + !stmt->body);
        Walk branch = walk;
        branch.chance = walk.chance * chance;
        walk_body(branch, stmt->body);
        branch.chance = walk.chance * (stmt->kind == STMT_IF ? 1 - chance : 1);
        walk_body(branch, stmt->otherwise);
    }
}

bool phases_is_shared(const Phase *phase)
{
    while (phase && phase->outcome.way < WAY_WITH_DATA)
        phase = phase->outer;
    return phase;
}

void phases_build(Model *model, Unit *program)
{
    model->main = phase_of_procedure(model, NULL, program, NULL);
    model->main->runs = 1;
    for (int p = COUNT(model->phases) - 1; p >= 0; p--) {
        const Phase *phase = model->phases[p];
        FOR_EACH (part, phase->parts)
            part.phase->runs += capped(phase->runs * phase->trips * part.count);
    }
}
