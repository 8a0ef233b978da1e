/* Notes where each integer and each array gets its value or its bounds, and how names are used. */
#include "explain/sizes/facts.h"

#include "analysis/usage.h"
#include "ir/constant.h"
#include "ir/walk.h"

enum { USUAL_START = 1, USUAL_EXPONENT = 10, MOST_SWEEPS = 8 };

Sizes *sizes_new(int ranks, const json_t *given, json_t *assumed, int largest_guess)
{
    return NEW(Sizes, .ranks = ranks, .given = given, .assumed = assumed,
               .largest_guess = largest_guess);
}

/* The same for all versions of a procedure, and for all declarations of a COMMON block. */
static char *key_of(const Symbol *variable)
{
    int rank = COUNT(variable->dimensions);
    if (variable->common)
        return pool_format("/%s/%s:%d", variable->common->name, variable->name, rank);
    if (!variable->owner ||
        (variable->attributes & (ATTR_GENERATED | ATTR_DUMMY)) == ATTR_GENERATED)
        return pool_format("%p", (const void *)variable); /* its name may be another's too */
    Position at = unit_procedure(variable->owner)->at;
    return pool_format("%p:%d:%s:%d", (const void *)at.file, at.line, variable->name, rank);
}

typedef struct {
    Sizes *sizes;
    bool is_late; /* only generated variables are new */
} Lesson;

static void define(const Lesson *lesson, const Symbol *variable, Definition definition)
{
    if ((lesson->is_late && !(variable->attributes & ATTR_GENERATED)) ||
        (!variable->dimensions && variable->type.base != TYPE_INTEGER))
        return;
    definition.value = copy_expr(definition.value);
    definition.last = copy_expr(definition.last);
    char *key = key_of(variable);
    Definition **known = shget(lesson->sizes->definitions, key);
    arrput(known, pool_copy(&definition, sizeof definition));
    shput(lesson->sizes->definitions, key, known);
}

static bool is_index_at(Sizes *sizes, const Symbol *variable, Position at)
{
    Definition **all = shget(sizes->definitions, key_of(variable));
    return all && arrlast(all)->last && arrlast(all)->last_line >= at.line;
}

static void note_sweep(Sizes *sizes, const Stmt *loop, int64_t declared)
{
    char *name = (char *)loop->last->symbol->name;
    int64_t limit = shget(sizes->limits, name);
    if (!limit || declared < limit)
        shput(sizes->limits, name, declared);
    Definition *sweeps = hmget(sizes->sweeps, declared);
    if (COUNT(sweeps) < MOST_SWEEPS && !(sweeps && expr_equal(arrlast(sweeps).last, loop->last)))
        arrput(sweeps, ((Definition){loop->at, .last = copy_expr(loop->last)}));
    hmput(sizes->sweeps, declared, sweeps);
}

/* Looks for the dimensions of constant size that a loop runs along, up to a name. */
static void learn_sweeps(Sizes *sizes, Stmt *loop)
{
    if (loop->last->kind != EXPR_SYMBOL || is_index_at(sizes, loop->last->symbol, loop->at))
        return;
    Expr **exprs = walk_flat_exprs(loop->body);
    FOR_EACH (expr, exprs) {
        const Symbol *array = expr->kind == EXPR_SUBSCRIPT ? expr->operands[0]->symbol : NULL;
        for (int d = 0; array && d < COUNT(array->dimensions); d++) {
            int64_t upper = 0;
            if (expr_equal(expr->operands[d + 1], loop->target) &&
                constant_integer(array->dimensions[d].upper, &upper) && upper > 1)
                note_sweep(sizes, loop, upper);
        }
    }
}

static void learn_use(Sizes *sizes, const Expr *expr, int64_t usual)
{
    int64_t known = expr->kind == EXPR_SYMBOL ? shget(sizes->usual, expr->symbol->name) : 0;
    if (expr->kind == EXPR_SYMBOL && known != USUAL_EXPONENT &&
        (known < usual || usual == USUAL_EXPONENT))
        shput(sizes->usual, (char *)expr->symbol->name, usual);
}

static void learn_uses(Sizes *sizes, Stmt *stmt)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_BINARY && expr->op == OP_POWER)
            learn_use(sizes, expr->operands[1], USUAL_EXPONENT);
    if (stmt->kind != STMT_DO || stmt->step)
        return;
    learn_use(sizes, stmt->first, USUAL_START);
    learn_use(sizes, stmt->last, USUAL_SIZE);
}

static void learn_arguments(const Lesson *lesson, Stmt *stmt)
{
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (call, exprs)
        FOR_INDEX (i, call->operands) {
            const Symbol *dummy = call->operands[i] ? usage_dummy(call, i) : NULL;
            if (dummy && dummy->owner != (expr_variable(call->operands[i])
                                              ? expr_variable(call->operands[i])->owner
                                              : NULL))
                define(lesson, dummy,
                       (Definition){stmt->at, .value = call->operands[i], .is_argument = true});
        }
}

static bool learn_stmt(Stmt *stmt, void *context)
{
    const Lesson *lesson = context;
    learn_arguments(lesson, stmt);
    learn_uses(lesson->sizes, stmt);
    if (stmt->kind == STMT_DO) {
        if (lesson->is_late && stmt->step && stmt->step->kind != EXPR_INTEGER)
            return true; /* over panels, whose figures are those of all together */
        define(lesson, stmt->target->symbol,
               (Definition){stmt->at, stmt->last_line, stmt->first, .last = stmt->last});
        learn_sweeps(lesson->sizes, stmt);
        return true;
    }
    Use *uses = usage_of_stmt(stmt);
    FOR_EACH (use, uses) {
        Definition definition = {.at = stmt->at};
        bool is_allocated = stmt->kind == STMT_ALLOCATE && CONTAINS(stmt->items, use.designator);
        if (is_allocated)
            definition.value = use.designator;
        else if (!(use.flags & USE_MAY_WRITE) || use.designator->kind != EXPR_SYMBOL ||
                 use.variable->dimensions)
            continue;
        else if (use.designator == stmt->target && !expr_mentions(stmt->value, use.variable))
            definition.value = stmt->value;
        define(lesson, use.variable, definition);
    }
    return true;
}

void sizes_learn(Sizes *sizes, Unit *unit)
{
    walk_stmts(unit->body, learn_stmt, &(Lesson){sizes, false});
}

Definition *sizes_definition(Sizes *sizes, const Symbol *variable, Position at)
{
    Unit *unit = variable->owner ? unit_procedure(variable->owner) : NULL;
    if (unit && (variable->attributes & ATTR_GENERATED) &&
        hmget(sizes->symbol_counts, unit) != COUNT(unit->symbols)) {
        hmput(sizes->symbol_counts, unit, COUNT(unit->symbols));
        walk_stmts(unit->body, learn_stmt, &(Lesson){sizes, true});
    }
    Definition **all = shget(sizes->definitions, key_of(variable));
    Definition *latest = NULL, *first = NULL;
    FOR_EACH (definition, all) {
        if (!first || (definition->is_argument && !first->is_argument))
            first = definition;
        if (!definition->is_argument && definition->at.file == at.file &&
            definition->at.line <= at.line && (!latest || definition->at.line >= latest->at.line) &&
            (!definition->last_line || definition->last_line >= at.line))
            latest = definition;
    }
    return latest ? latest : first;
}
