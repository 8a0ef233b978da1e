/* A stencil that reads one time level of an array and writes another looks like a recurrence, as
 * nothing says that the two subscripts differ. A test at run time does. */
#include "normalize/levels.h"

#include "analysis/effects.h"
#include "analysis/labels.h"
#include "analysis/nest.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/directive.h"
#include "ir/walk.h"

enum { MOST_LEVELS = 4, MOST_ACCESSES = 400 };

typedef struct {
    const Program *program;
    Unit *unit;
    int tests;
} Pass;

static Expr *subscript_of(const Access *access, int dimension)
{
    const Expr *reference = access->reference;
    return reference->kind == EXPR_SUBSCRIPT ? reference->operands[dimension + 1] : NULL;
}

static bool may_be_level(const Access *access, int dimension)
{
    const Expr *subscript = subscript_of(access, dimension);
    return subscript && subscript->rank == 0 && subscript->type.base == TYPE_INTEGER &&
           nest_subscript_is_fixed(&access->subscripts[dimension]) &&
           !affine_is_constant(&access->subscripts[dimension].lower) &&
           !expr_has(subscript, expr_is_subscripted);
}

/* The one dimension in which the two may be at different levels, if they are also shifted against
 * each other; or -1. */
static int level_dimension(const Access *write, const Access *other)
{
    int found = -1;
    int shifted = 0;
    FOR_INDEX (d, write->array->dimensions) {
        int64_t distance = 0;
        if (expr_equal(subscript_of(write, d), subscript_of(other, d)))
            continue;
        if (!nest_subscript_is_fixed(&write->subscripts[d]) &&
            !nest_subscript_is_fixed(&other->subscripts[d]))
            shifted++;
        else if (found >= 0 || !may_be_level(write, d) || !may_be_level(other, d) ||
                 affine_distance(&write->subscripts[d].lower, &other->subscripts[d].lower,
                                 &distance))
            return -1;
        else
            found = d;
    }
    return shifted > 0 ? found : -1;
}

static Expr **levels_of(const Nest *nest)
{
    Expr **levels = NULL;
    FOR_EACH (write, nest->accesses)
        for (int a = 0; write->writes && a < COUNT(nest->accesses); a++) {
            const Access *other = nest->accesses[a];
            int d = other->array == write->array ? level_dimension(write, other) : -1;
            if (d > 0) {
                exprs_add_once(&levels, subscript_of(write, d));
                exprs_add_once(&levels, subscript_of(other, d));
            }
        }
    return levels;
}

static void mark(const Nest *nest, Expr **levels, int test)
{
    FOR_EACH (access, nest->accesses)
        FOR_INDEX (d, access->array->dimensions)
            FOR_INDEX (l, levels)
                if (expr_equal(subscript_of(access, d), levels[l]))
                    subscript_of(access, d)->level = (TimeLevel){test, l};
}

static Expr *all_differ(Expr **levels)
{
    Expr *condition = NULL;
    FOR_INDEX (l, levels)
        for (int earlier = 0; earlier < l; earlier++)
            condition = build_and(
                condition, build_binary(OP_NE, copy_expr(levels[earlier]), copy_expr(levels[l])));
    return condition;
}

/* Whether some array of several dimensions is stored into, and mentioned again. */
static bool is_candidate(Stmt *root)
{
    if (root->kind != STMT_DO && (root->kind != STMT_ASSIGN || root->target->rank == 0))
        return false;
    Stmt **stmts = walk_flat_stmts(STMTS(root));
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SUBSCRIPT &&
            COUNT(stmt->target->operands) > 2 &&
            expr_mentions(stmt->value, expr_variable(stmt->target)))
            return effects_allow_versions(root);
    return false;
}

/* The statement under its test, or null. */
static Stmt *tested(Pass *pass, Stmt *stmt)
{
    if (!is_candidate(stmt))
        return NULL;
    const Nest *nest = nest_of(pass->program, stmt);
    Expr **levels = COUNT(nest->accesses) <= MOST_ACCESSES ? levels_of(nest) : NULL;
    FOR_EACH (level, levels)
        FOR_EACH (variable, nest->scope.written)
            if (expr_mentions(level, variable)) /* the test would come too early */
                return NULL;
    if (!levels || COUNT(levels) > MOST_LEVELS ||
        labels_enter(STMTS(stmt), labels_count(pass->unit->body)))
        return NULL;
    Stmt *test =
        build_if(stmt->at, all_differ(levels), STMTS(stmt), clone_stmts(pass->unit, STMTS(stmt)));
    mark(nest, levels, ++pass->tests);
    return test;
}

static void add_tests(Pass *pass, Stmt **stmts)
{
    FOR_INDEX (i, stmts) {
        Stmt *stmt = stmts[i];
        if (stmt->is_last_resort || stmt->kind == STMT_FORALL || stmt->kind == STMT_WHERE ||
            stmt->kind == STMT_CONCURRENT || (stmt->advice && stmt->advice->matrix))
            continue;
        Stmt *test = tested(pass, stmt);
        if (test) {
            stmts[i] = test;
        } else {
            add_tests(pass, stmt->body);
            add_tests(pass, stmt->otherwise);
        }
    }
}

void normalize_levels(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    Pass pass = {.program = translation->program};
    effects_analyze(units);
    FOR_EACH (unit, units) {
        pass.unit = unit;
        add_tests(&pass, unit->body);
    }
    effects_forget(units);
}
