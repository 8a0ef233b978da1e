/* Goes through the program once, and notes how each array is passed and used. */
#include "analysis/usage.h"
#include "carve/parts.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "normalize/reach.h"

typedef struct {
    Census *census;
    Unit *unit;
    bool is_in_loop, is_last_resort;
} Place;

Habits *census_of(Census *census, Symbol *array)
{
    Habits *habits = hmget(census->habits, array);
    if (!habits) {
        habits = NEW(Habits, .symbol = array);
        hmput(census->habits, array, habits);
    }
    return habits;
}

static bool is_plain_procedure(const Unit *unit)
{
    return !unit->entries && !unit->is_elemental && !unit->is_gate &&
           unit->extrinsic == EXTRINSIC_HPF && unit->kind != UNIT_CONSTRUCT && !unit->is_imported;
}

bool census_allows(Census *census, Symbol *array)
{
    enum {
        UNTRACKED = ATTR_POINTER | ATTR_TARGET | ATTR_IN_NAMELIST | ATTR_BIND_C | ATTR_VOLATILE |
                    ATTR_VALUE | ATTR_OPTIONAL | ATTR_RESULT | ATTR_ASSOCIATED | ATTR_DYNAMIC |
                    ATTR_OUT_OF_CORE
    };
    bool is_dummy = array->attributes & ATTR_DUMMY;
    return array->kind == SYMBOL_VARIABLE && array->dimensions &&
           array->type.base < TYPE_CHARACTER && !(array->attributes & UNTRACKED) &&
           (is_dummy ? array->dimensions[0].upper != NULL : !array->mapping) &&
           is_plain_procedure(array->owner) && !array->replicated_because &&
           !census_of(census, array)->is_elusive;
}

static bool is_product(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->op >= OP_MULTIPLY &&
           !constant_is_known(expr->operands[0]) &&
           (expr->op == OP_POWER || !constant_is_known(expr->operands[1]));
}

static bool is_mentioned(const Expr *expr, const void *other)
{
    return expr->kind == EXPR_SYMBOL && expr_variable(expr) && expr_mentions(other, expr->symbol);
}

/* A vector that is only as long as a side of a matrix is too small to be worth distributing. */
static bool is_side_of_matrix(const Symbol *vector)
{
    const Expr *length = vector->dimensions[0].upper;
    if (COUNT(vector->dimensions) > 1 || expr_has(length, is_product))
        return false;
    FOR_EACH (other, vector->owner->dummies) {
        int sides = 0;
        bool is_shared = false;
        for (int d = 0; other && d < COUNT(other->dimensions); d++) {
            sides += !constant_extent(build_symbol(other), d, &(int64_t){0});
            is_shared |= expr_any(other->dimensions[d].upper, is_mentioned, length);
        }
        if (sides > 1 && is_shared)
            return true;
    }
    return false;
}

/* A slice is bound on entry to a procedure, and is taken to overlap no other of its variables. */
bool census_allows_slice(Census *census, Symbol *array)
{
    return census_of(census, array)->is_swept && !carve_has_assumed_size(array) &&
           !(array->attributes & (ATTR_ALLOCATABLE | ATTR_EQUIVALENCED)) &&
           !is_side_of_matrix(array) && carve_can_copy(array->owner);
}

/* Shapes */

static bool bounds_a_loop(Stmt *stmt, void *context)
{
    const Expr **bound = context;
    if (stmt->kind == STMT_DO && *bound && expr_equal(stmt->last, *bound))
        *bound = NULL;
    return *bound;
}

/* `a(n, n)` is as large as the problem, and so seldom as the argument; `a(lda, n)` is not. */
static bool is_problem_size(const Symbol *dummy, int dimension)
{
    const Expr *bound = dummy->dimensions[dimension].upper;
    if (expr_equal(bound, arrlast(dummy->dimensions).upper))
        return true;
    walk_stmts(dummy->owner->body, bounds_a_loop, &bound);
    return !bound;
}

static bool is_reshaping(const Program *program, const Expr *call, Symbol *array,
                         const Symbol *dummy)
{
    if (COUNT(array->dimensions) != COUNT(dummy->dimensions) ||
        !types_agree(array->type, dummy->type))
        return true;
    for (int d = 0; d + 1 < COUNT(array->dimensions); d++) {
        int64_t extent = 0;
        int64_t span = 0;
        if (!constant_extent(build_symbol(array), d, &extent))
            continue;
        Expr *given = reach_span(&(Reaches){.program = program}, call, dummy, d);
        if (constant_integer(given, &span) ? span + 1 != extent : is_problem_size(dummy, d))
            return true;
    }
    return false;
}

/* A routine that only clears or copies a vector is often given a whole COMMON block, by its first
 * member. */
static bool may_run_past_member(const Program *program, const Use *use, const Symbol *dummy)
{
    const Common *block = use->variable->common;
    if (!block || use->variable == arrlast(block->members) || COUNT(dummy->dimensions) > 1)
        return false;
    int stores = 0;
    Stmt **stmts = walk_flat_stmts(dummy->owner->body);
    FOR_EACH (stmt, stmts)
        stores += stmt->kind == STMT_CALL ? 2 : stmt->kind == STMT_ASSIGN && stmt->target->operands;
    int64_t span = 0;
    int64_t size = 0;
    return stores == 1 &&
           !(constant_integer(reach_span(&(Reaches){.program = program}, use->call, dummy, 0),
                              &span) &&
             constant_size(use->designator, &size) && span < size);
}

/* Uses */

static void note_passing(Place place, const Use *use, Symbol *dummy)
{
    Habits *habits = census_of(place.census, use->variable);
    Habits *taker = census_of(place.census, dummy);
    arrput(habits->passings, ((Passing){use->designator, dummy}));
    bool is_part = use->designator->kind != EXPR_SYMBOL;
    /* A column or plane that is passed as a section needs no storage order of its array. */
    if (place.is_last_resort || (is_part && use->designator->rank > 0 &&
                                 (COUNT(use->variable->dimensions) > 1 || !use->designator->value)))
        return;
    arrput(taker->givers, use->variable);
    /* A view of a linearized array is made to be a slice. */
    bool is_view = (dummy->attributes & ATTR_GENERATED) &&
                   COUNT(dummy->dimensions) > COUNT(use->variable->dimensions);
    habits->is_cut |=
        is_part || is_view || may_run_past_member(place.census->translation->program, use, dummy);
    habits->is_reshaped |= !is_part && is_reshaping(place.census->translation->program, use->call,
                                                    use->variable, dummy);
}

/* Whether the array's memory may get another name, or come and go, unseen. */
static bool escapes(const Stmt *stmt, const Use *use)
{
    const Expr *call = use->call;
    const Symbol *dummy = usage_taker(use);
    if (stmt->kind == STMT_ASSOCIATE || (call && name_among(call->name, "move_alloc loc")))
        return true;
    if (!(use->variable->attributes & ATTR_ALLOCATABLE))
        return false;
    if (stmt->kind == STMT_ASSIGN && use->designator == stmt->target)
        return stmt->target->kind == EXPR_SYMBOL && stmt->value->rank > 0;
    return (dummy && (dummy->attributes & ATTR_ALLOCATABLE)) || stmt_specifier(stmt, "source") ||
           stmt_specifier(stmt, "mold");
}

static void note_use(Place place, const Stmt *stmt, const Use *use)
{
    Habits *habits = census_of(place.census, use->variable);
    const Expr *call = use->call && use->call->kind == EXPR_CALL ? use->call : NULL;
    int operand = call ? POSITION_OF(call->operands, use->designator) : -1;
    habits->is_elusive |= escapes(stmt, use) || !is_plain_procedure(place.unit);
    bool is_run = call && carve_is_run(call, operand);
    Symbol *dummy = is_run && call->symbol->definition ? usage_dummy(call, operand) : NULL;
    if (dummy && dummy->dimensions)
        note_passing(place, use, dummy);
    if (use->flags != USE_SHAPE && stmt->kind != STMT_IO &&
        (!is_run || use->designator->kind == EXPR_SUBSCRIPT) && !usage_starts_sequence(use))
        habits->is_swept |= place.is_in_loop || (use->designator->rank > 0 && !is_run);
}

/* Declarations are evaluated before anything can be announced. */
static void note_specifications(Census *census, Use *uses)
{
    FOR_EACH (use, uses)
        if (use.variable->dimensions && use.flags != USE_SHAPE)
            census_of(census, use.variable)->is_elusive = true;
}

static void note_stmts(Place place, Stmt **stmts)
{
    FOR_EACH (stmt, stmts) {
        Place inner = place;
        inner.is_last_resort |= stmt->is_last_resort;
        Use *uses = usage_of_stmt(stmt);
        FOR_EACH (use, uses)
            if (use.variable->dimensions)
                note_use(inner, stmt, &use);
        note_specifications(place.census, usage_of_specifications(stmt));
        inner.is_in_loop |= stmt_is_loop(stmt);
        note_stmts(inner, stmt->body);
        note_stmts(inner, stmt->otherwise);
    }
}

/* What a dummy does, the arrays that it stands for do too. */
static void hand_back(Census *census)
{
    Habits **pending = NULL;
    for (int h = 0; h < hmlen(census->habits); h++)
        arrput(pending, census->habits[h].value);
    FOR_EACH (taker, pending)
        FOR_EACH (array, taker->givers) {
            Habits *giver = census_of(census, array);
            if (giver->is_cut >= taker->is_cut && giver->is_reshaped >= taker->is_reshaped)
                continue;
            giver->is_cut |= taker->is_cut;
            giver->is_reshaped |= taker->is_reshaped;
            arrput(pending, giver);
        }
}

void census_take(Census *census)
{
    FOR_EACH (unit, census->units) {
        note_stmts((Place){.census = census, .unit = unit}, unit->body);
        FOR_EACH (symbol, unit->symbols)
            if (symbol->kind == SYMBOL_VARIABLE)
                note_specifications(census, usage_of_declaration(symbol));
    }
    hand_back(census);
}
