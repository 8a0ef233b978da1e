/* Shares what a READ has stored through its list.
 *
 * Afterwards all ranks go through the list again, sharing each item. That finds the same elements
 * only if the subscripts and bounds still have the values that they had: so for `n, (a(i), i=1,n)`,
 * but not for `(k, a(k), i=1,n)`, nor after a failure that may have left `n` undefined. Where it
 * does not, the whole array is shared. */
#include "lower/once_parts.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/runtime.h"

/* One item of the list, with all that is nested in it. */
typedef struct {
    Expr **targets;   /* the designators that it stores into */
    Expr **controls;  /* their subscripts, and the bounds of its implied DOs */
    Symbol **stored;  /* the variables of the targets */
    Symbol **indices; /* the variables of its implied DOs */
    Symbol **inputs;  /* what the controls read, other than the indices of loops around them */
} Item;

static void add_control(Item *item, Expr *control, Symbol **enclosing)
{
    if (!control)
        return;
    arrput(item->controls, control);
    Use *uses = usage_of_expr(control);
    FOR_EACH (use, uses)
        if (use.flags != USE_SHAPE && !CONTAINS(enclosing, use.variable))
            ADD_ONCE(item->inputs, use.variable);
    Expr **parts = walk_flat_expr(control);
    FOR_EACH (part, parts)
        if (part->kind == EXPR_CALL)
            APPEND_ALL(item->inputs, effects_of_call(part)->reads);
}

static void survey(Item *item, Expr *expr, Symbol ***enclosing)
{
    if (expr->kind != EXPR_IMPLIED_DO) {
        arrput(item->targets, expr);
        ADD_ONCE(item->stored, expr_variable(expr));
        for (Expr *part = expr; part->kind != EXPR_SYMBOL; part = part->operands[0])
            for (int i = 1; i < COUNT(part->operands); i++)
                add_control(item, part->operands[i], *enclosing);
        return;
    }
    for (int i = IMPLIED_FIRST; i < IMPLIED_ITEMS; i++)
        add_control(item, expr->operands[i], *enclosing);
    arrput(*enclosing, expr->operands[IMPLIED_VARIABLE]->symbol);
    for (int i = IMPLIED_ITEMS; i < COUNT(expr->operands); i++)
        survey(item, expr->operands[i], enclosing);
    arrput(item->indices, arrpop(*enclosing));
}

static Item item_of(Expr *expr)
{
    Item item = {0};
    Symbol **enclosing = NULL;
    survey(&item, expr, &enclosing);
    return item;
}

static Item *items_of(const Stmt *read)
{
    Item *items = NULL;
    FOR_EACH (expr, read->items)
        arrput(items, item_of(expr));
    return items;
}

/* Whether the items from `first` on store into one of the `inputs`, or any has it as an index. */
static bool changes_any(const Item *items, int first, Symbol **inputs)
{
    FOR_EACH (input, inputs)
        FOR_INDEX (i, items)
            if (effects_touch(items[i].indices, input) ||
                (i >= first && effects_touch(items[i].stored, input)))
                return true;
    return false;
}

static bool has_side_effects(const Item *item)
{
    FOR_EACH (control, item->controls)
        if (!effects_expr_is_local(control))
            return true;
    return false;
}

void once_check_input(const Stmt *read)
{
    Item *items = items_of(read);
    FOR_EACH (item, items)
        if (has_side_effects(&item) && changes_any(items, 0, item.inputs)) {
            diagnostic_error(read->at, "a function with side effects in an input item that depends "
                                       "on what the statement reads is not supported");
            return;
        }
}

static bool can_repeat(const Item *items, int which)
{
    const Item *item = &items[which];
    FOR_EACH (control, item->controls)
        if (once_uses_mapped(control))
            return false;
    return !has_side_effects(item) && !changes_any(items, which, item->inputs);
}

static void share_exactly(Once *once, const Expr *expr, Stmt ***out)
{
    if (expr->kind != EXPR_IMPLIED_DO) {
        if (!expr_variable(expr)->layout)
            once_share(once, expr, out);
        return;
    }
    Expr *loop = once_with_own_index(once, expr);
    Stmt **body = NULL;
    for (int i = IMPLIED_ITEMS; i < COUNT(loop->operands); i++)
        share_exactly(once, loop->operands[i], &body);
    if (body)
        arrput(*out, once_loop(once, loop, body));
}

typedef struct {
    Item *items;
    const Expr *status;
    Stmt **before;
} Input;

/* gfortran goes on through the list after a failure, with subscripts that may mean nothing. */
static void note_reach(Once *once, const Input *input, Expr **subscript, Symbol *highest)
{
    Program *program = once->program;
    Expr *expr = *subscript;
    if (!expr)
        return;
    if (expr->kind == EXPR_TRIPLET) {
        note_reach(once, input, &expr->operands[0], highest);
        note_reach(once, input, &expr->operands[1], highest);
    } else if (expr->rank > 0) {
        diagnostic_error(once->at, "this READ into an assumed-size array through a vector "
                                   "subscript is not supported");
    } else {
        Expr *status = input->status ? copy_expr(input->status) : build_integer(0);
        Expr **arguments =
            EXPRS(build_index(program, expr), build_symbol(highest), build_index(program, status));
        *subscript = runtime_function(program, "reach", type_integer(INDEX_KIND), arguments);
    }
}

static bool stores_into_any(const Item *items, Symbol **inputs)
{
    FOR_EACH (input, inputs)
        FOR_INDEX (i, items)
            if (effects_touch(items[i].stored, input))
                return true;
    return false;
}

/* An array of unknown size is shared as far as the READ reached. */
static void share_reached(Once *once, Input *input, Expr *target, Stmt ***out)
{
    Symbol *highest = build_variable(once->scope, "highest", type_integer(INDEX_KIND));
    Expr *array = build_symbol(expr_variable(target));
    Expr *none =
        build_subtract(once_bound(once, "lbound", array, array->rank - 1), build_integer(1));
    arrput(input->before, build_assign(once->at, build_symbol(highest), none));
    note_reach(once, input, &arrlast(expr_reference(target)->operands), highest);
    once_share(once, build_symbol(highest), out);
    once_share_widely(once, target, highest, out);
}

static Stmt **share_coarsely(Once *once, Input *input, const Item *item)
{
    Stmt **shares = NULL;
    FOR_EACH (target, item->targets) {
        const Symbol *variable = expr_variable(target);
        if (variable->layout)
            continue;
        if (once_is_unbounded(variable) && expr_is_subscripted(expr_reference(target)))
            share_reached(once, input, target, &shares);
        else
            once_share_widely(once, target, NULL, &shares);
    }
    return shares;
}

void once_share_input(Once *once, Stmt *read, const Expr *status, Stmt ***before, Stmt ***shares)
{
    Input input = {.items = items_of(read), .status = status};
    FOR_INDEX (i, input.items) {
        const Item *item = &input.items[i];
        if (!can_repeat(input.items, i)) {
            APPEND_ALL(*shares, share_coarsely(once, &input, item));
            continue;
        }
        Stmt **exact = NULL;
        share_exactly(once, read->items[i], &exact);
        bool may_stray = item->indices || stores_into_any(input.items, item->inputs);
        if (exact && status && may_stray) {
            Expr *succeeded = build_binary(OP_EQ, copy_expr(status), build_integer(0));
            exact = STMTS(build_if(once->at, succeeded, exact, share_coarsely(once, &input, item)));
        }
        APPEND_ALL(*shares, exact);
    }
    APPEND_ALL(*before, input.before);
}
