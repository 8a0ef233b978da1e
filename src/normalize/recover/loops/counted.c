/* A DO WHILE counts if its only way out is a test, at its top or bottom, of a variable that it
 * steps once. The step cuts the body in two. The DO variable takes the values that one part sees,
 * and the other part adds the difference. */
#include "normalize/recover/loops/steps.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/walk.h"

/* How far ahead of a loop its first value is looked for. */
enum { MOST_SKIPPED = 16 };

typedef struct {
    Recovery *recovery;
    Stmt *loop;
    Expr *goes_on;     /* the condition for another iteration */
    Stmt **on_leaving; /* what the test does when that fails */
    Stmt **body;       /* without the test */
    int test;          /* where in `body` it stood */
    Symbol *counter;
    int64_t step;
    Stmt **parts[2]; /* before and after the step */
    bool tests_stepped, tests_at_top;
    Polynomial limit; /* the furthest value that passes the test */
    int margin;       /* what that lacks of the value that it is tested against */
} Counting;

static bool is_own(const Stmt *stmt, StmtKind kind, const Stmt *loop)
{
    return stmt->kind == kind && stmt->construct == loop->construct;
}

/* Whether it is an IF that runs some plain statements and then leaves the loop. */
static bool is_exit_test(Stmt *stmt, Stmt *loop)
{
    if (stmt->kind != STMT_IF || COUNT(stmt->otherwise) > 0 || COUNT(stmt->body) == 0)
        return false;
    Stmt *last = arrlast(stmt->body);
    FOR_EACH (inner, stmt->body)
        if (inner != last && inner->kind != STMT_ASSIGN && inner->kind != STMT_CALL)
            return false;
    FOR_EACH (inner, loop->body)
        if (inner->kind == STMT_LABEL && inner->label == branches_target(last))
            return false;
    return is_own(last, STMT_EXIT, loop) || last->kind == STMT_RETURN || last->kind == STMT_GOTO ||
           last->kind == STMT_STOP;
}

/* Takes the test at `position` out of the body, or the loop's own condition if it has one. */
static void take_test(Counting *counting, int position)
{
    Stmt *loop = counting->loop;
    counting->goes_on = loop->condition;
    counting->body = stmts_slice(loop->body, 0, COUNT(loop->body));
    if (loop->condition)
        return;
    Stmt *test = loop->body[position];
    counting->goes_on = branches_negate(test->condition);
    counting->on_leaving = stmts_slice(
        test->body, 0, COUNT(test->body) - is_own(arrlast(test->body), STMT_EXIT, loop));
    counting->test = position;
    arrdel(counting->body, position);
}

static bool find_step(Counting *counting)
{
    Stmt **body = counting->body;
    FOR_INDEX (i, body) {
        const Expr *target = body[i]->kind == STMT_ASSIGN ? body[i]->target : NULL;
        if (!target || target->kind != EXPR_SYMBOL || !values_can_track(target->symbol) ||
            !expr_mentions(counting->goes_on, target->symbol) ||
            !polynomial_is_constant(
                polynomial_subtract(polynomial_read(body[i]->value), polynomial_read(target)),
                &counting->step))
            continue;
        counting->counter = target->symbol;
        counting->parts[0] = stmts_slice(body, 0, i);
        counting->parts[1] = stmts_slice(body, i + 1, COUNT(body));
        counting->tests_stepped = counting->test > i;
        int ahead = counting->test - counting->tests_stepped;
        counting->tests_at_top = ahead == 0;
        return counting->step != 0 && (ahead == 0 || ahead == COUNT(body) - 1);
    }
    return false;
}

static bool may_stop(const Counting *counting, const Changes *changes)
{
    Stmt **flat = walk_flat_stmts(counting->body);
    FOR_EACH (stmt, flat)
        if (effects_stmt_acts(stmt))
            return true;
    return changes->calls_unknown;
}

static bool find_limit(Counting *counting, const Changes *changes)
{
    const Expr *test = counting->goes_on;
    while (test->kind == EXPR_PAREN)
        test = test->operands[0];
    if (test->kind != EXPR_BINARY || test->op < OP_NE || test->op > OP_GE ||
        test->operands[0]->type.kind > counting->counter->type.kind ||
        test->operands[1]->type.kind > counting->counter->type.kind)
        return false;
    Polynomial excess =
        polynomial_subtract(polynomial_read(test->operands[0]), polynomial_read(test->operands[1]));
    Polynomial root = polynomial_root(excess, counting->counter);
    int direction = counting->step > 0 ? 1 : -1;
    bool rises = polynomial_is(polynomial_difference(excess, counting->counter), direction);
    bool is_inclusive = test->op == OP_LE || test->op == OP_GE;
    counting->margin = is_inclusive ? 0 : direction;
    counting->limit = polynomial_offset(root, -counting->margin);
    /* A counter that starts past the value that ends the loop leaves it no end but a STOP. */
    bool ends = test->op == OP_NE ? !may_stop(counting, changes) : rises == (test->op <= OP_LE);
    return ends && values_is_steady(changes, counting->limit);
}

/* Whether each iteration runs all of a part. A CYCLE skips nothing if the part ends the iteration.
 */
static bool is_closed(const Counting *counting, Stmt **part, bool may_cycle)
{
    Stmt **flat = walk_flat_stmts(part);
    FOR_EACH (stmt, flat)
        if (stmt->kind == STMT_RETURN || is_own(stmt, STMT_EXIT, counting->loop))
            return false;
    Stmt loop = {STMT_WHILE, .construct = counting->loop->construct, .body = part};
    return !labels_leave(may_cycle ? STMTS(&loop) : part);
}

/* Whether the part sees the counter in a way that another expression cannot stand in for. */
static bool needs_variable(const Counting *counting, Stmt **part)
{
    const Symbol *counter = counting->counter;
    Expr **exprs = walk_flat_exprs(part);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL && values_is_exposed(counting->recovery->unit, counter))
            return true;
    return part && (counter->attributes & ATTR_IN_NAMELIST);
}

static bool shift_counter(Expr **slot, void *context)
{
    const Expr *shifted = context;
    *slot = copy_substituting(*slot, shifted->operands[0]->symbol, shifted);
    return false;
}

static bool mentions_counter(const Counting *counting, Stmt **part)
{
    Expr **exprs = walk_flat_exprs(part);
    FOR_EACH (expr, exprs)
        if (expr->symbol == counting->counter)
            return true;
    return needs_variable(counting, part);
}

/* The counter's value ahead of the loop, for which an assignment is taken out of `before`. */
static Polynomial take_start(const Counting *counting, Stmt ***before)
{
    int count = COUNT(*before);
    for (int i = count - 1;
         i >= 0 && i >= count - MOST_SKIPPED && (*before)[i]->kind == STMT_ASSIGN; i--) {
        Stmt *stmt = (*before)[i];
        if (!mentions_counter(counting, STMTS(stmt)))
            continue;
        Changes later =
            values_changes(counting->recovery->unit, stmts_slice(*before, i + 1, count));
        Polynomial start = polynomial_read(stmt->value);
        if (stmt->target->symbol != counting->counter || !values_is_steady(&later, start))
            break;
        arrdel(*before, i);
        return start;
    }
    return polynomial_variable(counting->counter);
}

static Expr *bound_expr(const Counting *counting, Polynomial bound)
{
    return polynomial_expr(counting->recovery->program, bound, counting->counter->type.kind);
}

/* The same trips as up to `last`, with no overflow where there are none. */
static Expr *last_without_overflow(const Counting *counting, Polynomial first, Polynomial last,
                                   int64_t margin)
{
    Expr **ends = EXPRS(bound_expr(counting, polynomial_offset(last, margin)),
                        bound_expr(counting, polynomial_offset(first, margin - counting->step)));
    return build_subtract(
        build_extreme(counting->recovery->program, counting->step > 0 ? "max" : "min", ends),
        build_integer(margin));
}

/* Gives the DO its bounds, and returns what the counter then lacks of its final value. */
static int64_t set_bounds(Counting *counting, bool is_stepped, Stmt ***before)
{
    Stmt *loop = counting->loop;
    int64_t step = counting->step;
    int64_t lead = (counting->tests_stepped - is_stepped - !counting->tests_at_top) * step;
    Polynomial first = polynomial_offset(take_start(counting, before), is_stepped * step);
    Polynomial last = polynomial_offset(counting->limit, -lead);
    loop->first = bound_expr(counting, first);
    int64_t margin = lead + counting->margin;
    loop->last =
        margin * step > 0 && extremes_reach(counting->recovery->extremes, counting->goes_on)
            ? last_without_overflow(counting, first, last, margin)
            : bound_expr(counting, last);
    loop->step = step == 1 ? NULL : build_integer(step);
    if (!counting->tests_at_top &&
        !ranges_prove(NULL, polynomial_scale(polynomial_subtract(last, first), step, 1)))
        loop->last = build_extreme(counting->recovery->program, step > 0 ? "max" : "min",
                                   EXPRS(copy_expr(loop->first), loop->last));
    return lead;
}

static Stmt **make_do(Counting *counting, bool is_stepped, Stmt ***before)
{
    Stmt *loop = counting->loop;
    Symbol *counter = counting->counter;
    Expr *shift = build_integer(is_stepped ? -counting->step : counting->step);
    walk_all_exprs(counting->parts[!is_stepped], shift_counter,
                   build_add(build_symbol(counter), shift));
    int64_t lack = set_bounds(counting, is_stepped, before);
    loop->kind = STMT_DO;
    loop->target = build_symbol(counter);
    loop->condition = NULL;
    loop->body = counting->parts[0];
    APPEND_ALL(loop->body, counting->parts[1]);
    Stmt **after = NULL;
    if (lack != 0) {
        arrput(after, build_assign(loop->at, build_symbol(counter),
                                   build_add(build_symbol(counter), build_integer(lack))));
        ADD_ONCE(counting->recovery->rewritten, counter);
    }
    APPEND_ALL(after, counting->on_leaving);
    return after;
}

static bool counts(Counting *counting)
{
    if (!find_step(counting))
        return false;
    Stmt **work = stmts_slice(counting->parts[0], 0, COUNT(counting->parts[0]));
    APPEND_ALL(work, counting->parts[1]);
    Changes changes = values_changes(counting->recovery->unit, work);
    return !values_is_changed(&changes, counting->counter) && find_limit(counting, &changes) &&
           is_closed(counting, counting->parts[0], false) &&
           is_closed(counting, counting->parts[1], counting->tests_at_top) &&
           !(needs_variable(counting, counting->parts[0]) &&
             needs_variable(counting, counting->parts[1]));
}

Stmt **counted_convert(Recovery *recovery, Stmt *loop, Stmt ***before)
{
    int count = COUNT(loop->body);
    for (int i = 0; i < (loop->condition ? 1 : count); i++) {
        Counting counting = {.recovery = recovery, .loop = loop};
        if (!loop->condition && ((i > 1 && i < count - 2) || !is_exit_test(loop->body[i], loop)))
            continue;
        take_test(&counting, i);
        if (counts(&counting))
            return make_do(
                &counting,
                needs_variable(&counting, counting.parts[1]) ||
                    (counting.parts[1] && !mentions_counter(&counting, counting.parts[0])),
                before);
    }
    return NULL;
}
