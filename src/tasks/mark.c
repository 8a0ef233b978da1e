/* An ON block is meant as a task if it stands in a TASK_REGION, or names processors. Where its home
 * follows a loop's index, it is more likely advice on how to share that loop. */
#include "tasks/tasks.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "mapping/select.h"
#include "tasks/needs.h"
#include "tasks/output.h"

typedef struct {
    Translation *translation;
    Unit **units;
    CommonBlocks *commons;
    Unit *unit;
    bool is_in_region;
    Symbol **indices; /* of the loops around */
} Place;

static bool is_task(Stmt *stmt)
{
    return stmt->is_task;
}

bool tasks_lie_in(Stmt *stmt)
{
    return stmts_any(STMTS(stmt), is_task);
}

/* A block of a few scalar operations takes less time than handing it to a subset. */
static bool has_work(Stmt **stmts)
{
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL || expr->kind == EXPR_INTRINSIC)
            return true;
    Stmt **all = walk_flat_stmts(stmts);
    FOR_EACH (stmt, all)
        if (stmt_is_loop(stmt) || stmt->kind == STMT_FORALL || stmt->kind == STMT_LABEL ||
            (stmt->target && stmt->target->rank > 0))
            return true;
    return false;
}

static bool is_meant_as_task(const Place *place, const Stmt *on)
{
    const Expr *home = on->advice->home;
    const Expr *named = home->kind == EXPR_SUBSCRIPT ? home->operands[0] : home;
    if (named->kind != EXPR_SYMBOL)
        return false;
    bool names_processors = named->symbol->kind == SYMBOL_PROCESSORS;
    bool follows_loop = false;
    FOR_EACH (index, place->indices)
        follows_loop |= expr_mentions(home, index);
    if (place->is_in_region)
        return names_processors || !follows_loop;
    return names_processors && !follows_loop && has_work(on->body);
}

static bool is_mapped_elsewhere(const Place *place, Symbol *member)
{
    bool are_alike = false;
    Symbol **twins = select_common_twins(place->commons, member, &are_alike);
    FOR_EACH (twin, twins)
        if (twin->mapping || (twin->attributes & ATTR_OUT_OF_CORE))
            return true;
    return !are_alike;
}

/* A layout that is chosen for such an array would spread it over all ranks. */
static void keep_unmapped(const Place *place, Stmt **stmts, const Unit *callee)
{
    Stmt **all = walk_flat_stmts(stmts);
    FOR_EACH (stmt, all) {
        Use *uses = usage_of_stmt(stmt);
        FOR_EACH (use, uses) {
            Symbol *array = use.variable;
            if (array->dimensions && !array->mapping && !array->replicated_because &&
                !(array->attributes & (ATTR_DUMMY | ATTR_DYNAMIC | ATTR_OUT_OF_CORE)) &&
                (!callee || effects_outlives(callee, array)) &&
                !(array->common && is_mapped_elsewhere(place, array)))
                array->replicated_because = "a task uses it, and no directive maps it";
        }
    }
}

/* The task and the output that ends the block, or null if there can be none. */
static Stmt **make_task(const Place *place, Stmt *on)
{
    int end = output_start(on->body);
    Stmt **work = stmts_slice(on->body, 0, end);
    const char *objection = needs_all_ranks(place->unit, work ? work : on->body);
    if (objection) {
        needs_record_objection(place->translation, on, objection);
        return NULL;
    }
    keep_unmapped(place, work, NULL);
    Unit **callees = needs_callees(work);
    FOR_EACH (callee, callees)
        keep_unmapped(place, callee->body, callee);
    Stmt **stmts = STMTS(build_if(on->at, build_logical(true), work, NULL));
    stmts[0]->advice = on->advice;
    stmts[0]->last_line = on->last_line;
    stmts[0]->is_task = place->translation->program->has_tasks = true;
    APPEND_ALL(stmts, stmts_slice(on->body, end, COUNT(on->body)));
    return stmts;
}

static Stmt **mark_stmts(Place place, Stmt **stmts);

static void mark_within(Place place, Stmt *stmt)
{
    if (stmt->kind == STMT_CONCURRENT ||
        (!place.is_in_region && stmt->advice && stmt->advice->independent))
        return;
    place.is_in_region |= stmt->kind == STMT_ON && !(stmt->advice && stmt->advice->home);
    if (stmt->kind == STMT_DO) {
        Symbol **outer = place.indices;
        place.indices = VECTOR(Symbol *, stmt->target->symbol);
        APPEND_ALL(place.indices, outer);
    }
    stmt->body = mark_stmts(place, stmt->body);
    stmt->otherwise = mark_stmts(place, stmt->otherwise);
}

static Stmt **mark_stmts(Place place, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        bool has_home = stmt->kind == STMT_ON && stmt->advice && stmt->advice->home;
        Stmt **task = has_home && is_meant_as_task(&place, stmt) ? make_task(&place, stmt) : NULL;
        if (!task)
            mark_within(place, stmt);
        APPEND_ALL(out, task ? task : STMTS(stmt));
    }
    output_put_off(out);
    return out;
}

void tasks_mark(Translation *translation)
{
    Place place = {.translation = translation, .units = walk_units(translation->program)};
    FOR_EACH (unit, place.units) {
        if (!stmts_hold(unit->body, STMT_ON) || unit->extrinsic != EXTRINSIC_HPF || unit->is_pure ||
            unit->is_elemental)
            continue;
        effects_analyze(place.units);
        place.commons = place.commons ? place.commons : select_common_blocks(place.units);
        place.unit = unit;
        unit->body = mark_stmts(place, unit->body);
    }
    effects_forget(place.units);
}
