/* A loop that no distributed array follows is given a home of its own: an array over its range,
 * which is never touched and so takes no memory. A loop of uneven work is marked for equal cuts. */
#include <math.h>

#include "analysis/effects.h"
#include "auto/model.h"
#include "auto/probe.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/walk.h"

/* A loop's outcomes over all the ways in which its procedure is called. */
typedef struct {
    const Phase *phase;
    bool is_shared, is_by_range, is_other;
} Votes;

typedef struct {
    Model *model;
    Unit *unit;
    struct {
        const Stmt *key;
        Votes value;
    } * votes;
    struct {
        const Phase *key;
        unsigned value;
    } * seen;
    struct {
        const Root *key;
        double value;
    } * even_work;
} Adviser;

static bool is_even_kernel(const Phase *loop)
{
    return loop->outcome.way == WAY_WITH_DATA && !loop->is_uneven &&
           !phases_is_shared(loop->parent);
}

/* The work of the even loops over a root. */
static double even_work(Adviser *adviser, const Root *root)
{
    if (hmgeti(adviser->even_work, root) < 0) {
        double work = 0;
        FOR_EACH (loop, root->users)
            work += is_even_kernel(loop) ? loop->runs * loop->work : 0;
        hmput(adviser->even_work, root, work);
    }
    return hmget(adviser->even_work, root);
}

/* Cuts that suit one loop make the others uneven, so it must do most of the work on each of its
 * homes. */
static bool dominates_its_data(Adviser *adviser, const Phase *loop)
{
    FOR_EACH (touch, loop->touches)
        if (cost_home_dimension(&touch) >= 0 &&
            even_work(adviser, touch.root) >= loop->runs * loop->work)
            return false;
    return true;
}

/* Nothing that a kernel calls may need other ranks. */
static void count_votes(Adviser *adviser, const Phase *phase, bool is_in_kernel)
{
    unsigned seen = hmget(adviser->seen, phase);
    if (seen & 1U << is_in_kernel)
        return;
    hmput(adviser->seen, phase, seen | 1U << is_in_kernel);
    Way way = is_in_kernel ? WAY_AROUND : phase->outcome.way;
    if (phase->original) {
        Votes votes = hmget(adviser->votes, phase->original);
        votes.phase = phase;
        votes.is_shared |= way >= WAY_WITH_DATA;
        *(way == WAY_BY_RANGE ? &votes.is_by_range : &votes.is_other) = true;
        hmput(adviser->votes, phase->original, votes);
        if (way >= WAY_WITH_DATA && phase->is_uneven && !phase->shrinks &&
            dominates_its_data(adviser, phase))
            build_own_advice(phase->original)->wants_equal_work = true;
    }
    FOR_EACH (part, phase->parts)
        count_votes(adviser, part.phase, is_in_kernel || way != WAY_AROUND);
}

static Stmt **with_home(Adviser *adviser, Stmt *loop)
{
    const Program *program = adviser->model->translation->program;
    Symbol *range = build_allocatable(
        adviser->unit, pool_format("%s_range", loop->target->symbol->name), type_integer(1), 1);
    range->mapping =
        NEW(Mapping, .is_inferred = true, .formats = VECTOR(Format, {.kind = FORMAT_BLOCK}));
    build_own_advice(loop)->home =
        build_subscript(build_symbol(range), EXPRS(copy_expr(loop->target)));
    Bounds bounds = loop->step ? build_hull(program, loop->first, loop->last)
                               : (Bounds){copy_expr(loop->first), copy_expr(loop->last)};
    /* Tables of the same extent, whose other loops are even, are to keep their blocks. */
    range->mapping->is_cut_apart = loop->advice->weight && loop->advice->wants_equal_work;
    return STMTS(build_allocate(loop->at, range, &bounds), loop, build_deallocate(loop->at, range));
}

static bool can_run_serially(const Phase *phase)
{
    FOR_EACH (touch, phase->touches)
        if (roots_is_spread(touch.root))
            return false;
    Stmt **stmts = walk_flat_stmts(phase->original->body);
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_BLOCK || stmt->kind == STMT_ASSOCIATE)
            return false;
    return !phase->original->step;
}

static bool has_plain_bounds(const Stmt *loop)
{
    return effects_expr_is_local(loop->first) && effects_expr_is_local(loop->last) &&
           loop->first->type.base == TYPE_INTEGER && loop->last->type.base == TYPE_INTEGER;
}

/* The sizes were guesses, so a range that turns out short runs as it was written. */
static Stmt **by_range(Adviser *adviser, Stmt *loop, const Phase *phase)
{
    double least_trips = adviser->model->costs.least_shared * phase->trips / phase->work;
    if (least_trips < 2 || !can_run_serially(phase))
        return with_home(adviser, loop);
    Stmt **serial = clone_stmts(adviser->unit, STMTS(loop));
    Expr *span = build_subtract(copy_expr(loop->last), copy_expr(loop->first));
    Expr *is_long = build_binary(OP_GE, span, build_integer((int64_t)least_trips));
    return STMTS(build_if(loop->at, is_long, with_home(adviser, loop), serial));
}

static void advise(Stmt *loop, Stmt ***out, void *context)
{
    Adviser *adviser = context;
    Translation *translation = adviser->model->translation;
    Votes votes = hmget(adviser->votes, loop);
    const Advice *probing = votes.is_shared ? votes.phase->probing : NULL;
    Expr **probed = probing ? probing->probed : NULL;

    Stmt **serial = probed ? clone_stmts(adviser->unit, STMTS(loop)) : NULL;
    Expr *passed =
        probed ? probe_build(translation->program, adviser->unit, loop, probed, out) : NULL;
    bool needs_home = votes.is_by_range && !votes.is_other &&
                      !(loop->advice && loop->advice->home) && has_plain_bounds(loop);
    Stmt **shared = needs_home ? by_range(adviser, loop, votes.phase) : STMTS(loop);
    if (!probed) {
        APPEND_ALL(*out, shared);
        return;
    }
    build_own_advice(loop)->probed = probed;
    loop->advice->probed_globals = probing->probed_globals;
    serial[0]->is_last_resort = true;
    arrput(*out, build_if(loop->at, passed, shared, serial));
    const char *names = NULL;
    FOR_EACH (array, probed)
        names = pool_list(names, array->symbol->name);
    record_decision(
        &translation->record, DECISION_PARTITION, loop->at,
        "every rank runs the whole loop unless a test at run time finds these private: %s", names);
}

void advise_loops(Model *model)
{
    Adviser adviser = {.model = model};
    count_votes(&adviser, model->main, false);
    for (int s = 0; s < hmlen(model->sketches); s++) {
        adviser.unit = model->sketches[s].value->unit;
        adviser.unit->body = walk_rewrite(adviser.unit->body, advise, &adviser);
    }
}
