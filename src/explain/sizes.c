/* Follows each variable back to the definition that precedes its use in the text. That is a guess
 * where control is not straight, and nothing but the figures of a report depends on it. */
#include "explain/sizes.h"

#include <stdlib.h>

#include "analysis/usage.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

enum { USUAL_SIZE = 1000, LARGEST_VALUE = 1 << 30, LONGEST_CHAIN = 64, MOST_SWEEPS = 8 };

typedef struct {
    Position at;
    int last_line;     /* of a DO, which defines its index up to there */
    Expr *value;       /* null for input and the like; of an array, its allocation or its actual */
    Expr *last;        /* of a DO */
    bool is_argument;  /* `value` is an actual argument */
    bool is_evaluated; /* and then: */
    bool is_known;
    int64_t result;
} Definition;

struct Sizes {
    int ranks, chain, largest_guess;
    const json_t *given;
    json_t *assumed;
    struct {
        char *key;
        Definition **value;
    } * definitions;
    struct {
        char *key;
        int64_t value;
    } * limits; /* by name: the largest value that keeps a loop up to it within its arrays */
    struct {
        int64_t key;
        Definition *value;
    } * sweeps; /* by a constant upper bound: the first loops that run along it */
    struct {
        Unit *key;
        int value;
    } * symbol_counts; /* when the generated variables of a unit were last looked for */
};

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

/* Learning */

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

/* The last one before the place within its procedure; or else the first argument, or the first. */
static Definition *definition_of(Sizes *sizes, const Symbol *variable, Position at)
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

/* Evaluating */

static int64_t moderate(int64_t value)
{
    return llabs(value) <= LARGEST_VALUE ? value : value / llabs(value) * LARGEST_VALUE;
}

static int64_t assume(Sizes *sizes, const char *name)
{
    const json_t *given = json_object_get(sizes->given, name);
    if (given)
        return moderate(json_integer_value(given));
    int64_t limit = shget(sizes->limits, name);
    int64_t guess = limit ? moderate(limit) : USUAL_SIZE;
    guess = sizes->largest_guess && guess > sizes->largest_guess ? sizes->largest_guess : guess;
    json_object_set_new(sizes->assumed, name, json_integer(guess));
    return guess;
}

/* An element of an array is not followed, so the variable that it defines gives its name. */
static bool is_followed(const Expr *value)
{
    return value && value->type.base == TYPE_INTEGER && value->kind != EXPR_SUBSCRIPT &&
           value->kind != EXPR_COMPONENT && value->kind != EXPR_CALL;
}

static bool evaluate(Sizes *sizes, Definition *definition)
{
    if (definition->is_evaluated || !is_followed(definition->value) ||
        sizes->chain == LONGEST_CHAIN)
        return definition->is_known;
    definition->is_evaluated = true;
    Position before = {definition->at.file, definition->at.line, 0};
    int64_t first = 0, last = 0;
    sizes->chain++;
    definition->is_known =
        sizes_value(sizes, definition->value, before, &first) &&
        sizes_value(sizes, definition->last ? definition->last : definition->value, before, &last);
    sizes->chain--;
    definition->result = (first + last) / 2;
    return definition->is_known;
}

static bool value_of_variable(Sizes *sizes, const Symbol *variable, Position at, int64_t *value)
{
    bool is_given = json_object_get(sizes->given, variable->name);
    Definition *definition = is_given ? NULL : definition_of(sizes, variable, at);
    if (definition && evaluate(sizes, definition))
        *value = definition->result;
    else if (variable->attributes & ATTR_GENERATED)
        return false;
    else if (is_given || definition || !constant_integer(variable->initial, value))
        *value = assume(sizes, variable->name);
    return true;
}

static bool value_of_operation(Operator op, int64_t left, int64_t right, int64_t *value)
{
    if (op == OP_POWER) {
        for (*value = 1; right > 0 && right < LONGEST_CHAIN; right--)
            *value = moderate(*value * left);
        return true;
    }
    int64_t results[] = {left + right, left - right, left * right, right ? left / right : 0};
    *value = op <= OP_DIVIDE ? moderate(results[op]) : 0;
    return op <= OP_DIVIDE;
}

/* Operands that have no value do not count. */
static bool value_of_extreme(Sizes *sizes, const Expr *call, bool is_max, Position at,
                             int64_t *value)
{
    bool is_known = false;
    FOR_EACH (operand, call->operands) {
        int64_t next = 0;
        if (operand && sizes_value(sizes, operand, at, &next) &&
            (!is_known || (next > *value) == is_max)) {
            *value = next;
            is_known = true;
        }
    }
    return is_known;
}

static int64_t value_of_inquiry(Sizes *sizes, const Expr *call, Name name, Position at)
{
    const Symbol *array = call->operands[0]->symbol;
    int64_t dimension = sizes_value_or(sizes, call->operands[1], at, 0), size = 1;
    FOR_INDEX (d, array->dimensions) {
        if (dimension && dimension != d + 1)
            continue;
        Range bounds = sizes_bounds(sizes, array, d, at);
        if (!name_is(name, "size"))
            return name_is(name, "lbound") ? bounds.first : bounds.last;
        size = moderate(size * range_length(bounds));
    }
    return size;
}

static bool value_of_intrinsic(Sizes *sizes, const Expr *call, Position at, int64_t *value)
{
    Name name = intrinsic_generic_name(call);
    if (name_among(name, "min max"))
        return value_of_extreme(sizes, call, name_is(name, "max"), at, value);
    if (name_among(name, "size lbound ubound") && call->operands[0]->kind == EXPR_SYMBOL) {
        *value = value_of_inquiry(sizes, call, name, at);
    } else if (name_is(name, "number_of_processors")) {
        *value = sizes->ranks;
    } else if (name_among(name, "int abs mod modulo") &&
               sizes_value(sizes, call->operands[0], at, value)) {
        int64_t divisor = name[0] == 'm' ? sizes_value_or(sizes, call->operands[1], at, 0) : 0;
        *value = name_is(name, "abs") ? llabs(*value) : *value;
        *value = divisor ? *value % divisor : *value;
    } else {
        return false;
    }
    return true;
}

bool sizes_value(Sizes *sizes, const Expr *expr, Position at, int64_t *value)
{
    int64_t left = 0, right = 0;
    if (constant_integer(expr, value)) {
        *value = moderate(*value);
        return true;
    }
    if (!expr || expr->type.base != TYPE_INTEGER)
        return false;
    switch (expr->kind) {
    case EXPR_SYMBOL:
        return value_of_variable(sizes, expr->symbol, at, value);
    case EXPR_PAREN:
        return sizes_value(sizes, expr->operands[0], at, value);
    case EXPR_UNARY:
    case EXPR_BINARY:
        return (expr->kind == EXPR_UNARY || sizes_value(sizes, expr->operands[0], at, &left)) &&
               sizes_value(sizes, arrlast(expr->operands), at, &right) &&
               value_of_operation(expr->op, left, right, value);
    case EXPR_INTRINSIC:
        return value_of_intrinsic(sizes, expr, at, value);
    case EXPR_COMPONENT:
        *value = assume(sizes, expr->symbol->name);
        return true;
    default:
        return false;
    }
}

int64_t sizes_value_or(Sizes *sizes, const Expr *expr, Position at, int64_t otherwise)
{
    int64_t value = 0;
    return sizes_value(sizes, expr, at, &value) ? value : otherwise;
}

int64_t sizes_last_used(Sizes *sizes, int64_t declared)
{
    Definition *sweeps = hmget(sizes->sweeps, declared);
    int64_t last = sweeps ? 0 : declared;
    FOR_EACH (sweep, sweeps) {
        int64_t end = sizes_value_or(sizes, sweep.last, sweep.at, declared);
        last = end > last ? end : last;
    }
    return last;
}

const Symbol *sizes_actual(Sizes *sizes, const Symbol *dummy)
{
    const Definition *definition = definition_of(sizes, dummy, NOWHERE);
    const Expr *actual = definition && definition->is_argument ? definition->value : NULL;
    return actual && actual->kind == EXPR_SYMBOL && actual->rank == COUNT(dummy->dimensions)
               ? actual->symbol
               : NULL;
}

static Bounds allocated_bounds(const Definition *definition, int dimension)
{
    if (!definition || definition->is_argument || definition->value->kind != EXPR_SUBSCRIPT)
        return (Bounds){0};
    Expr *bounds = definition->value->operands[dimension + 1];
    return bounds->kind == EXPR_TRIPLET ? (Bounds){bounds->operands[0], bounds->operands[1]}
                                        : (Bounds){NULL, bounds};
}

Range sizes_bounds(Sizes *sizes, const Symbol *array, int dimension, Position at)
{
    Bounds bounds = array->dimensions[dimension];
    Position where = array->at;
    if (!bounds.lower) {
        const Definition *definition = definition_of(sizes, array, at);
        bounds = allocated_bounds(definition, dimension);
        where = definition ? definition->at : at;
    }
    if (sizes->chain == LONGEST_CHAIN)
        return (Range){1, USUAL_SIZE};
    sizes->chain++;
    Range range = {.first = sizes_value_or(sizes, bounds.lower, where, 1)};
    if (!sizes_value(sizes, bounds.upper, where, &range.last)) {
        const Symbol *actual = sizes_actual(sizes, array);
        int64_t extent =
            actual ? range_length(sizes_bounds(sizes, actual, dimension, NOWHERE))
                   : assume(sizes, pool_format("size(%s,%d)", array->name, dimension + 1));
        range.last = range.first + extent - 1;
    }
    sizes->chain--;
    return range;
}
