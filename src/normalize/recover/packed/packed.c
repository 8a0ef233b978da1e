/* Goes through a procedure's nests from the outside in. */
#include "normalize/recover/packed/packed.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "normalize/recover.h"
#include "normalize/recover/common.h"

typedef struct {
    Translation *translation;
    Unit *unit;
    Flow *flow;
} Packer;

/* Returns the loop, or an IF that runs a copy of it without advice where the advice would be wrong.
 */
static Stmt *advise(const Survey *outermost, const Survey *survey, const Packing *packing)
{
    Stmt *loop = outermost->loop;
    Scratch scratch = scratch_find(survey, outermost);
    Expr **stripes = stripes_find(survey, packing);
    Expr *holds = NULL;
    FOR_EACH (margin, scratch.margins) {
        Expr *test = build_binary(OP_GE, polynomial_expr(survey->program, margin, INDEX_KIND),
                                  build_integer(0));
        holds = build_and(holds, test);
    }
    Stmt **as_written = holds ? clone_stmts(survey->unit, STMTS(loop)) : NULL;
    if (scratch.arrays || stripes) {
        build_own_advice(loop)->filled = scratch.arrays;
        loop->advice->stripes = stripes;
    }
    if (!holds)
        return loop;
    as_written[0]->is_last_resort = true;
    return build_if(loop->at, holds, STMTS(loop), as_written);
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

/* Returns what stands for the pair, or null if it stays. */
static Stmt **collapse(Packer *packer, const Pair *pair)
{
    Packing packing;
    if (!collapse_number(pair, &packing) || !collapse_helps(pair, &packing))
        return NULL;
    record_decision(&packer->translation->record, DECISION_REORDER, pair->outer.loop->at,
                    "%s and %s run as one loop over a packed index", pair->outer.range->index->name,
                    pair->inner.range->index->name);
    Stmt *advised = advise(&pair->outer, &pair->inner, &packing);
    collapse_pair(pair, &packing);
    return STMTS(advised);
}

static Stmt **prepare_list(Packer *packer, Values values, Stmt **stmts, bool is_in_sweep);

/* Returns what stands for the statement. */
static Stmt **prepare(Packer *packer, const Values *values, Stmt *stmt, bool is_in_sweep)
{
    Survey survey;
    Pair pair;
    Stmt *advised = stmt;
    if (stmt->kind == STMT_DO &&
        pairs_survey(&survey, packer->translation->program, packer->unit, values, stmt)) {
        if (!is_in_sweep && pairs_find(&pair, &survey, values, packer->flow)) {
            Stmt **split =
                packer->translation->options.no_auto ? NULL : swaps_split(&pair, packer->flow);
            Stmt **changed = split ? split : collapse(packer, &pair);
            if (changed)
                return changed;
        }
        advised = advise(&survey, &survey, NULL);
        is_in_sweep |= sweeps(&survey);
    }
    Values inside = values_inside(values, stmt);
    stmt->body = prepare_list(packer, inside, stmt->body, is_in_sweep);
    stmt->otherwise = prepare_list(packer, inside, stmt->otherwise, is_in_sweep);
    return STMTS(advised);
}

static bool find_nest(Stmt *stmt, void *found)
{
    *(bool *)found |=
        stmt->kind == STMT_DO && !stmt->is_last_resort && stmts_hold(stmt->body, STMT_DO);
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
