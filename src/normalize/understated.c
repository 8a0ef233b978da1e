/* Old codes write x(2) for x(*), x(n) for n elements at a stride, and keep an x(100) long after the
 * caller's array has grown. A serial program never notices, but we move only what is declared. To
 * take a size as assumed costs at most speed, so a sign of one of these habits is enough. */
#include "normalize/understated.h"

#include "analysis/effects.h"
#include "analysis/usage.h"
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

typedef struct {
    bool is_given_more;  /* a caller passes a whole array that is larger */
    bool follows_loop;   /* whose end may lie past the constant bound */
    bool is_spread_out;  /* its elements are counted, and then taken at a stride */
    bool needs_its_size; /* so it cannot be assumed */
    Symbol **takers;     /* the dummies that it is passed on to */
} Signs;

typedef struct {
    struct {
        Symbol *key;
        Signs *value;
    } * dummies;
} Survey;

/* Null for all but a dummy of explicit shape. */
static Signs *signs_of(Survey *survey, Symbol *array)
{
    if (!array || !(array->attributes & ATTR_DUMMY) || !array->dimensions ||
        !arrlast(array->dimensions).upper || symbol_has_assumed_size(array))
        return NULL;
    if (hmgeti(survey->dummies, array) < 0)
        hmput(survey->dummies, array, NEW(Signs, .needs_its_size = array->type.derived));
    return hmget(survey->dummies, array);
}

static bool is_product(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->op == OP_MULTIPLY;
}

/* Such as MOD or an index array, which may bring a subscript back into bounds. */
static bool is_beyond_arithmetic(const Expr *expr)
{
    if (expr->kind == EXPR_BINARY)
        return expr->op > OP_MULTIPLY;
    return expr->operands && expr->kind != EXPR_PAREN && expr->kind != EXPR_UNARY &&
           !expr_is_intrinsic(expr, "int");
}

static bool multiplies(Unit *unit, const Expr *left, const Expr *right)
{
    Expr **exprs = walk_flat_exprs(unit->body);
    FOR_EACH (expr, exprs)
        if (is_product(expr) && expr_includes(expr, left) && expr_includes(expr, right))
            return true;
    return false;
}

static void note_loop(Signs *signs, const Symbol *array, const Expr *subscript, const Stmt *loop)
{
    const Expr *bound = arrlast(array->dimensions).upper;
    int64_t size = 0;
    int64_t last = 0;
    if (constant_integer(bound, &size))
        signs->follows_loop |= !constant_integer(loop->last, &last) || last > size;
    if (expr_equal(loop->last, bound))
        signs->is_spread_out |= constant_is_known(loop->first) && expr_has(subscript, is_product);
    else if (loop->step && !constant_is_known(loop->step) && !signs->is_spread_out)
        signs->is_spread_out = multiplies(array->owner, bound, loop->step);
}

static bool asks_for_size(const Use *use)
{
    const Expr *reference = expr_reference(use->designator);
    if (reference->kind == EXPR_SUBSCRIPT) {
        const Expr *last = arrlast(reference->operands);
        return last->kind == EXPR_TRIPLET && !last->operands[1];
    }
    const Symbol *taker = usage_taker(use);
    return !use->call || use->call->kind != EXPR_CALL ||
           (taker && !(taker->dimensions && taker->dimensions[0].upper));
}

static void note_argument(Survey *survey, const Use *use, Symbol *taker)
{
    Signs *given = signs_of(survey, use->variable);
    if (given && taker->dimensions)
        arrput(given->takers, taker);
    Signs *taken = signs_of(survey, taker);
    int64_t actual = 0;
    int64_t declared = 0;
    if (taken && use->designator->kind == EXPR_SYMBOL &&
        constant_size(build_symbol(taker), &declared))
        taken->is_given_more |= !constant_size(use->designator, &actual) || actual > declared;
}

/* `loops` are those around the use, with no condition between. */
static void note_use(Survey *survey, const Use *use, Stmt **loops)
{
    Symbol *taker = usage_taker(use);
    if (taker)
        note_argument(survey, use, taker);
    Signs *signs = signs_of(survey, use->variable);
    if (!signs)
        return;
    signs->needs_its_size |= asks_for_size(use);
    const Expr *reference = expr_reference(use->designator);
    const Expr *subscript = reference->operands ? arrlast(reference->operands) : NULL;
    FOR_EACH (loop, loops)
        if (expr_mentions(subscript, loop->target->symbol) &&
            !expr_has(subscript, is_beyond_arithmetic))
            note_loop(signs, use->variable, subscript, loop);
}

static void survey_stmts(Survey *survey, Stmt **stmts, Stmt **loops)
{
    FOR_EACH (stmt, stmts) {
        Use *uses = usage_of_stmt(stmt);
        FOR_EACH (use, uses)
            note_use(survey, &use, loops);
        Stmt **inner = NULL;
        if (stmt->kind == STMT_DO) {
            APPEND_ALL(inner, loops);
            arrput(inner, stmt);
        }
        survey_stmts(survey, stmt->body, inner);
        survey_stmts(survey, stmt->otherwise, NULL);
    }
}

static void survey_unit(Survey *survey, Unit *unit)
{
    survey_stmts(survey, unit->body, NULL);
    Symbol **symbols = walk_symbols(unit);
    FOR_EACH (symbol, symbols) {
        Use *uses = usage_of_declaration(symbol);
        if (symbol->mapping)
            arrput(uses, ((Use){build_symbol(symbol), symbol, USE_SHAPE, NULL}));
        FOR_EACH (use, uses)
            note_use(survey, &use, NULL);
    }
}

static bool shows_signs(const Symbol *dummy, const Signs *signs)
{
    const Expr *bound = dummy->dimensions[0].upper;
    bool is_token =
        COUNT(dummy->dimensions) == 1 && (constant_is(bound, 1) || constant_is(bound, 2));
    bool may_go_on = signs->follows_loop;
    FOR_EACH (taker, signs->takers)
        may_go_on |= !constant_size(build_symbol(taker), &(int64_t){0});
    return signs->is_spread_out || (may_go_on && (is_token || signs->is_given_more));
}

/* Returns whether anything changed. */
static bool draw_conclusions(Survey *survey, Symbol *dummy, const Signs *signs)
{
    bool has_changed = false;
    FOR_EACH (taker, signs->takers) {
        Signs *next = signs_of(survey, taker);
        if (next && signs->is_given_more && !next->is_given_more &&
            constant_integers_agree(arrlast(dummy->dimensions).upper,
                                    arrlast(taker->dimensions).upper))
            has_changed = next->is_given_more = true;
    }
    if (signs->needs_its_size || symbol_has_assumed_size(dummy) || !shows_signs(dummy, signs))
        return has_changed;
    arrlast(dummy->dimensions).upper = build_star();
    return true;
}

void normalize_understated_dummies(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    effects_analyze(units);
    Survey survey = {0};
    FOR_EACH (unit, units)
        survey_unit(&survey, unit);
    effects_forget(units);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < hmlen(survey.dummies); i++)
            has_changed |=
                draw_conclusions(&survey, survey.dummies[i].key, survey.dummies[i].value);
    }
}
