/* Goes through a procedure's nests from the outside in. */
#include "normalize/recover/packed/packed.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "normalize/recover.h"
#include "normalize/recover/common.h"

typedef struct {
    Translation *translation;
    Unit *unit;
    Flow *flow;
} Packer;

static void advise(Stmt *loop, const Survey *survey, const Packing *packing)
{
    Expr **filled = scratch_arrays(survey);
    Expr **stripes = stripes_find(survey, packing);
    if (!filled && !stripes)
        return;
    Advice *advice = build_own_advice(loop);
    advice->filled = filled;
    advice->stripes = stripes;
}

/* Whether its iterations store into different elements, so that it may be the one to be shared. */
static bool sweeps(const Survey *survey)
{
    FOR_EACH (reference, survey->references)
        FOR_EACH (subscript, reference.subscripts)
            if (reference.writes && polynomial_mentions(subscript, survey->range->index))
                return true;
    return false;
}

static bool collapse(Packer *packer, const Pair *pair)
{
    Packing packing;
    if (!collapse_number(pair, &packing) || !collapse_helps(pair, &packing))
        return false;
    record_decision(&packer->translation->record, DECISION_REORDER, pair->outer.loop->at,
                    "%s and %s run as one loop over a packed index", pair->outer.range->index->name,
                    pair->inner.range->index->name);
    advise(pair->outer.loop, &pair->inner, &packing);
    collapse_pair(pair, &packing);
    return true;
}

static Stmt **prepare_list(Packer *packer, Values values, Stmt **stmts, bool is_in_sweep);

/* Returns what stands for the statement. */
static Stmt **prepare(Packer *packer, const Values *values, Stmt *stmt, bool is_in_sweep)
{
    Survey survey;
    Pair pair;
    if (stmt->kind == STMT_DO &&
        pairs_survey(&survey, packer->translation->program, packer->unit, values, stmt)) {
        if (!is_in_sweep && pairs_find(&pair, &survey, values, packer->flow)) {
            Stmt **split =
                packer->translation->options.no_auto ? NULL : swaps_split(&pair, packer->flow);
            if (split || collapse(packer, &pair))
                return split ? split : STMTS(stmt);
        }
        advise(stmt, &survey, NULL);
        is_in_sweep |= sweeps(&survey);
    }
    Values inside = values_inside(values, stmt);
    stmt->body = prepare_list(packer, inside, stmt->body, is_in_sweep);
    stmt->otherwise = prepare_list(packer, inside, stmt->otherwise, is_in_sweep);
    return STMTS(stmt);
}

static bool find_nest(Stmt *stmt, void *found)
{
    *(bool *)found |= stmt->kind == STMT_DO && !stmt->is_last_resort && stmts_hold_do(stmt->body);
    return !*(bool *)found && !stmt->is_last_resort && stmt->kind != STMT_CONCURRENT;
}

static bool holds_nest(Stmt **stmts)
{
    bool found = false;
    walk_stmts(stmts, find_nest, &found);
    return found;
}

static Stmt **prepare_list(Packer *packer, Values values, Stmt **stmts, bool is_in_sweep)
{
    int end = COUNT(stmts);
    while (end > 0 && !holds_nest(STMTS(stmts[end - 1])))
        end--;
    Stmt **out = NULL;
    FOR_INDEX (i, stmts) {
        Values before = values;
        if (i + 1 < end)
            values_step(&values, stmts[i]);
        bool matters = i < end && holds_nest(STMTS(stmts[i]));
        APPEND_ALL(out,
                   matters ? prepare(packer, &before, stmts[i], is_in_sweep) : STMTS(stmts[i]));
    }
    return out;
}

void recover_packed(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    effects_analyze(units);
    FOR_EACH (unit, units) {
        if (!holds_nest(unit->body) || !recover_can_follow(unit))
            continue;
        Packer packer = {translation, unit, flow_of_unit(unit)};
        unit->body = prepare_list(&packer, (Values){.unit = unit}, unit->body, false);
    }
    effects_forget(units);
}
