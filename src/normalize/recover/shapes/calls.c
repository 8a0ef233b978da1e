/* Finds the procedures whose calls are all in view, so that their dummies may be changed. */
#include "normalize/recover/shapes/shapes.h"

#include "analysis/foreign.h"
#include "ir/walk.h"

typedef struct {
    struct {
        const Unit *key;
        Call *value; /* one without an expression stands for a use as an argument */
    } * found;
    Unit *caller;
} Search;

static bool note_call(Expr **slot, void *context)
{
    Search *search = context;
    Expr *expr = *slot;
    const Unit *callee = expr->symbol ? expr->symbol->definition : NULL;
    if (callee) {
        Call *known = hmget(search->found, callee);
        arrput(known, ((Call){search->caller, expr->kind == EXPR_CALL ? expr : NULL}));
        hmput(search->found, callee, known);
    }
    return true;
}

static bool are_plain(const Call *calls, const Unit *callee)
{
    FOR_INDEX (c, calls)
        if (!calls[c].expr || COUNT(calls[c].expr->operands) != COUNT(callee->dummies))
            return false;
    return calls != NULL;
}

Calls *calls_of(const Translation *translation, Unit **units)
{
    Search search = {0};
    FOR_EACH (unit, units) {
        search.caller = unit;
        walk_all_exprs(unit->body, note_call, &search);
        FOR_EACH (symbol, unit->symbols)
            walk_declaration(symbol, note_call, &search);
    }
    Calls *all = NULL;
    ForeignNames *foreign = foreign_names_of(translation->options.crossings);
    FOR_EACH (unit, units) {
        const Unit *key = unit;
        Call *calls = hmget(search.found, key);
        if (are_plain(calls, unit) && !unit->entries && !unit->contained &&
            unit->extrinsic == EXTRINSIC_HPF && !foreign_callbacks(foreign, unit))
            arrput(all, ((Calls){unit, calls}));
    }
    return all;
}
