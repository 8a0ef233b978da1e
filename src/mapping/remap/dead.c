/* Looks ahead from each remapping. If nothing depends on the new layout, the remapping is dead; if
 * nothing reads an array's values, they need not move. Any mention counts as depending on a layout,
 * since inquiries and local procedures see it. */
#include "mapping/remap/parts.h"

#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    Survey *survey;
    Routine *routine;
    Symbol *array;
    const Stmt *remap;
} Question;

static bool follows(const Question *question, Symbol *symbol)
{
    Symbol **lineage = survey_lineage(question->survey, symbol);
    return CONTAINS(lineage, question->array);
}

static bool callee_reaches(const Question *question, const Expr *expr)
{
    Routine **callees = survey_callees(question->survey, expr);
    FOR_EACH (callee, callees)
        if (CONTAINS(callee->within, question->array))
            return true;
    return false;
}

static bool outlives(const Routine *routine, const Symbol *symbol)
{
    enum { RETURNED = ATTR_DUMMY | ATTR_ALLOCATABLE };
    return routine->unit->kind != UNIT_PROGRAM &&
           (!survey_is_local(routine, symbol) || (symbol->attributes & ATTR_RESULT) ||
            (symbol->attributes & RETURNED) == RETURNED);
}

/* Layouts */

static bool has_followers(const Question *question)
{
    FOR_EACH (routine, question->survey->routines)
        FOR_EACH (symbol, routine->named)
            if (symbol != question->array && follows(question, symbol))
                return true;
    return false;
}

/* REDISTRIBUTE takes the followers along, and REALIGN leaves them where they are. */
static FlowVerdict judge_remap(const Question *question, const Stmt *remap)
{
    if (follows(question, remap->mapping->target))
        return FLOW_FOUND;
    bool is_same_kind = !remap->mapping->target == !question->remap->mapping->target;
    return remap->target->symbol == question->array && (is_same_kind || !has_followers(question))
               ? FLOW_ENDS
               : FLOW_GOES_ON;
}

static FlowVerdict judge_layout(Stmt *stmt, void *context)
{
    const Question *question = context;
    if (!stmt) {
        FOR_EACH (symbol, question->routine->within)
            if (follows(question, symbol) && outlives(question->routine, symbol))
                return FLOW_FOUND;
        return FLOW_ENDS;
    }
    if (stmt->kind == STMT_REMAP)
        return judge_remap(question, stmt);
    Expr **exprs = survey_exprs(stmt);
    FOR_EACH (expr, exprs) {
        bool is_freed = stmt->kind == STMT_DEALLOCATE && CONTAINS(stmt->items, expr);
        if ((expr->kind == EXPR_SYMBOL && !is_freed && follows(question, expr->symbol)) ||
            callee_reaches(question, expr))
            return FLOW_FOUND;
    }
    return FLOW_GOES_ON;
}

static Stmt **remaps_of(const Routine *routine)
{
    Stmt **remaps = NULL;
    Stmt **stmts = routine->flow ? walk_flat_stmts(routine->unit->body) : NULL;
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_REMAP && stmt->target->symbol->mapping)
            arrput(remaps, stmt);
    return remaps;
}

void dead_remove_remaps(Survey *survey, Routine *routine)
{
    Stmt **dead = NULL;
    Stmt **remaps = remaps_of(routine);
    FOR_EACH (remap, remaps) {
        Question question = {survey, routine, remap->target->symbol, remap};
        if (!flow_search(routine->flow, remap, judge_layout, &question))
            arrput(dead, remap);
    }
    survey_remove(survey, routine, dead, "nothing uses the new layout");
}

/* Values */

static int count_references(const Question *question, Expr **exprs)
{
    int count = 0;
    FOR_EACH (expr, exprs)
        count += expr_is_symbol(expr, question->array) || callee_reaches(question, expr);
    return count;
}

/* Whether a subscript is `:`, or the index of one of the loops, which runs over all of `bounds`.
 * That loop is then taken out. */
static bool spans(const Expr *subscript, Bounds bounds, Stmt ***loops)
{
    if (subscript->kind == EXPR_TRIPLET)
        return !subscript->operands[0] && !subscript->operands[1] && !subscript->operands[2];
    FOR_INDEX (i, *loops) {
        const Stmt *loop = (*loops)[i];
        if (expr_equal(subscript, loop->target) && !loop->step &&
            constant_integers_agree(loop->first, bounds.lower) &&
            constant_integers_agree(loop->last, bounds.upper)) {
            arrdel(*loops, i);
            return true;
        }
    }
    return false;
}

/* An assignment to all of the array, perhaps in a perfect nest of loops. */
static bool assigns_all(const Symbol *array, Stmt *stmt)
{
    Stmt **loops = NULL;
    for (; stmt->kind == STMT_DO && COUNT(stmt->body) == 1; stmt = stmt->body[0])
        arrput(loops, stmt);
    if (stmt->kind != STMT_ASSIGN || expr_variable(stmt->target) != array)
        return false;
    const Expr *target = stmt->target;
    if (target->kind == EXPR_SYMBOL)
        return !loops;
    if (target->kind != EXPR_SUBSCRIPT || target->operands[0]->kind != EXPR_SYMBOL)
        return false;
    FOR_INDEX (d, array->dimensions)
        if (!spans(target->operands[d + 1], array->dimensions[d], &loops))
            return false;
    return COUNT(loops) == 0;
}

static FlowVerdict judge_values(Stmt *stmt, void *context)
{
    const Question *question = context;
    const Symbol *array = question->array;
    if (!stmt)
        return outlives(question->routine, array) ? FLOW_FOUND : FLOW_ENDS;
    bool is_masked = stmt_is_masked(stmt);
    bool may_overwrite = assigns_all(array, stmt);
    Expr **exprs =
        is_masked || may_overwrite ? walk_flat_exprs(VECTOR(Stmt *, stmt)) : survey_exprs(stmt);
    int references = stmt->kind == STMT_REMAP ? 0 : count_references(question, exprs);
    if (references == 0)
        return FLOW_GOES_ON;
    if (references > 1 || stmt->kind != STMT_DEALLOCATE)
        return references == 1 && may_overwrite ? FLOW_ENDS : FLOW_FOUND;
    FOR_EACH (item, stmt->items)
        if (expr_is_symbol(item, array))
            return FLOW_ENDS;
    return FLOW_FOUND;
}

/* A dummy's values are its caller's. */
static bool may_discard(const Question *question, Symbol *symbol)
{
    const Stmt *remap = question->remap;
    return symbol->kind == SYMBOL_VARIABLE && !(symbol->attributes & ATTR_DUMMY) &&
           (remap->mapping->target ? symbol == question->array : follows(question, symbol));
}

void dead_list_discards(Survey *survey, Routine *routine)
{
    Stmt **remaps = remaps_of(routine);
    FOR_EACH (remap, remaps)
        FOR_EACH (symbol, routine->named)
            if (may_discard(&(Question){survey, routine, remap->target->symbol, remap}, symbol) &&
                !flow_search(routine->flow, remap, judge_values,
                             &(Question){survey, routine, symbol, remap}))
                arrput(remap->mapping->discards, symbol);
}
