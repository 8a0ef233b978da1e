/* Follows control through a nest, with the set of iterations that reach each statement. */
#include "poly/exact/instances.h"

#include "analysis/effects.h"
#include "emit/fortran.h"
#include "ir/build.h"
#include "ir/walk.h"

typedef struct {
    const Stmt *loop;
    int span, order;
    bool descends;
} Level;

/* The iterations that jump forward to a label. */
typedef struct {
    int64_t label;
    int depth;
    isl_set *set;
} Jump;

typedef struct {
    Terms terms;
    ExactNest *nest;
    Instances *instances;
    isl_set *reached;
    Level *levels;
    Jump *jumps;
    int order;
    const char *trouble;
} Walker;

static void give_up(Walker *walker, const Stmt *stmt, const char *what)
{
    if (!walker->trouble)
        walker->trouble = pool_format("%s on line %d", what, stmt->at.line);
}

/* Without `written`, forgets all but the indices. */
static void forget(Walker *walker, Symbol **written)
{
    for (int i = COUNT(walker->terms.known) - 1; i >= 0; i--) {
        Known known = walker->terms.known[i];
        if (written ? effects_touch(written, known.variable) : !known.is_index) {
            isl_pw_aff_free(known.value);
            arrdel(walker->terms.known, i);
        }
    }
}

static void forget_written(Walker *walker, Stmt *stmt)
{
    Symbol **written = effects_written(STMTS(stmt));
    if (written)
        forget(walker, written);
}

/* References */

static const Expr *declared_bound(const Walker *walker, Symbol *array, int dimension, int side)
{
    Bounds bounds = array->dimensions[dimension];
    if (bounds.upper && bounds.upper->kind != EXPR_STAR)
        return side ? bounds.upper : bounds.lower;
    return build_inquiry(walker->nest->program, side ? "ubound" : "lbound", array, dimension);
}

/* { the designator includes this subscript in the dimension } */
static __isl_give isl_set *subscripts(Walker *walker, const Expr *designator, int dimension)
{
    Terms *terms = &walker->terms;
    int position = COUNT(walker->nest->spans) + dimension;
    const Expr *subscript =
        designator->kind == EXPR_SUBSCRIPT ? designator->operands[dimension + 1] : NULL;
    if (subscript && subscript->kind != EXPR_TRIPLET)
        return isl_pw_aff_eq_set(terms_dimension(terms, position), terms_value(terms, subscript));
    const Expr *parts[3] = {0};
    for (int i = 0; i < LENGTH_OF(parts); i++) {
        parts[i] = subscript ? subscript->operands[i] : NULL;
        if (!parts[i] && i < 2)
            parts[i] = declared_bound(walker, expr_variable(designator), dimension, i);
    }
    return terms_progression(terms, position, parts[0], parts[1], parts[2], &(bool){0});
}

/* { indices -> [order of loop 0, ±index 0, order of loop 1, ..., order of the reference, 0...] } */
static __isl_give isl_map *time_of(Walker *walker, __isl_take isl_space *indices)
{
    unsigned length = 2 * (unsigned)walker->nest->depth + 1;
    isl_map *time =
        isl_map_universe(isl_space_add_dims(isl_space_from_domain(indices), isl_dim_out, length));
    unsigned next = 0;
    FOR_EACH (level, walker->levels) {
        time = isl_map_fix_si(time, isl_dim_out, next++, level.order);
        time = (level.descends ? isl_map_oppose : isl_map_equate)(time, isl_dim_in, level.span,
                                                                  isl_dim_out, (int)next++);
    }
    time = isl_map_fix_si(time, isl_dim_out, next++, walker->order++);
    while (next < length)
        time = isl_map_fix_si(time, isl_dim_out, next++, 0);
    return time;
}

static void add_instances(Walker *walker, Reference *reference)
{
    const Expr *designator = reference->designator;
    const Expr *base = designator->kind == EXPR_SUBSCRIPT ? designator->operands[0] : designator;
    int spans = COUNT(walker->nest->spans), rank = COUNT(expr_variable(designator)->dimensions);
    isl_set *set = base->kind == EXPR_SYMBOL ? isl_set_copy(walker->reached) : NULL;
    for (int d = 0; d < rank && set; d++)
        set = isl_set_intersect(set, subscripts(walker, designator, d));
    if (!set)
        give_up(
            walker, reference->stmt,
            pool_format(base->kind == EXPR_SYMBOL ? "%s is not affine" : "%s is part of a variable",
                        emit_fortran_expr(designator)));
    Instances instances = {.has_index = pool_allocate((size_t)spans * sizeof(bool))};
    FOR_EACH (level, walker->levels)
        instances.has_index[level.span] = true;
    for (int span = 0; span < spans; span++)
        if (!instances.has_index[span])
            set = isl_set_fix_si(set, isl_dim_set, (unsigned)span, 0);
    set = isl_set_project_out(set, isl_dim_set, (unsigned)(spans + rank),
                              (unsigned)(MAX_RANK - rank));
    isl_map *touches = isl_map_move_dims(isl_map_from_range(isl_set_coalesce(set)), isl_dim_in, 0,
                                         isl_dim_out, 0, (unsigned)spans);
    isl_id *id = isl_id_alloc(isl_local_space_get_ctx(walker->terms.space),
                              pool_format("R%d", COUNT(walker->instances)), reference);
    instances.touches = isl_map_set_tuple_id(touches, isl_dim_in, id);
    instances.time = time_of(walker, isl_space_domain(isl_map_get_space(instances.touches)));
    arrput(walker->instances, instances);
}

static void add_references(Walker *walker, Stmt *stmt)
{
    Reference *references = walker->nest->references;
    while (COUNT(walker->instances) < COUNT(references) &&
           references[COUNT(walker->instances)].stmt == stmt)
        add_instances(walker, &references[COUNT(walker->instances)]);
    Expr **exprs = walk_flat_own_exprs(stmt);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL)
            give_up(walker, stmt, pool_format("it calls %s", expr->symbol->name));
}

/* Control */

static void walk(Walker *walker, Stmt **stmts);

static void walk_loop(Walker *walker, Stmt *loop)
{
    Level level = {.loop = loop, .order = walker->order++};
    const Symbol *index = loop->target->symbol;
    isl_set *range = NULL;
    FOR_INDEX (span, walker->nest->spans)
        if (walker->nest->spans[span].index == index->name && index->type.base == TYPE_INTEGER) {
            level.span = span;
            range = terms_progression(&walker->terms, span, loop->first, loop->last, loop->step,
                                      &level.descends);
        }
    if (!range) {
        give_up(walker, loop, "the bounds of the loop are not affine");
        return;
    }
    isl_set *outside = walker->reached;
    walker->reached = isl_set_intersect(isl_set_copy(outside), range);
    forget_written(walker, loop);
    arrput(walker->terms.known,
           ((Known){index, terms_dimension(&walker->terms, level.span), true}));
    arrput(walker->levels, level);
    walk(walker, loop->body);
    (void)arrpop(walker->levels);
    FOR_EACH (jump, walker->jumps)
        if (jump.depth > COUNT(walker->levels))
            give_up(walker, loop, "a jump goes backward, or leaves the loop");
    forget_written(walker, loop);
    isl_set_free(walker->reached);
    walker->reached = outside;
}

static void walk_if(Walker *walker, Stmt *stmt)
{
    isl_set *holds = terms_condition(&walker->terms, stmt->condition);
    isl_set *others = isl_set_copy(walker->reached);
    if (holds) {
        others = isl_set_subtract(others, isl_set_copy(holds));
        walker->reached = isl_set_intersect(walker->reached, holds);
    } else {
        arrput(walker->nest->data_tests, stmt);
    }
    walk(walker, stmt->body);
    forget_written(walker, stmt);
    isl_set *after_body = walker->reached;
    walker->reached = others;
    walk(walker, stmt->otherwise);
    forget_written(walker, stmt);
    walker->reached = isl_set_coalesce(isl_set_union(walker->reached, after_body));
}

static void walk_assignment(Walker *walker, Stmt *stmt)
{
    bool is_plain = stmt->target->kind == EXPR_SYMBOL && stmt->target->rank == 0 &&
                    stmt->target->type.base == TYPE_INTEGER;
    isl_pw_aff *value = is_plain ? terms_value(&walker->terms, stmt->value) : NULL;
    forget_written(walker, stmt);
    if (value)
        arrput(walker->terms.known, ((Known){stmt->target->symbol, value, false}));
}

static void stop_here(Walker *walker)
{
    isl_space *space = isl_set_get_space(walker->reached);
    isl_set_free(walker->reached);
    walker->reached = isl_set_empty(space);
}

static void walk_label(Walker *walker, const Stmt *stmt)
{
    for (int i = COUNT(walker->jumps) - 1; i >= 0; i--) {
        Jump jump = walker->jumps[i];
        if (jump.label != stmt->label || jump.depth != COUNT(walker->levels))
            continue;
        walker->reached = isl_set_coalesce(isl_set_union(walker->reached, jump.set));
        arrdel(walker->jumps, i);
    }
    forget(walker, NULL);
}

static void walk_stmt(Walker *walker, Stmt *stmt)
{
    add_references(walker, stmt);
    if (stmt->kind == STMT_DO) {
        walk_loop(walker, stmt);
    } else if (stmt->kind == STMT_IF) {
        walk_if(walker, stmt);
    } else if (stmt->kind == STMT_ASSIGN) {
        walk_assignment(walker, stmt);
    } else if (stmt->kind == STMT_LABEL) {
        walk_label(walker, stmt);
    } else if (stmt->kind == STMT_GOTO) {
        arrput(walker->jumps, ((Jump){stmt->items[0]->value, COUNT(walker->levels),
                                      isl_set_copy(walker->reached)}));
        stop_here(walker);
    } else if (stmt->kind == STMT_CYCLE && walker->levels &&
               stmt->construct == arrlast(walker->levels).loop->construct) {
        stop_here(walker);
    } else if (stmt->kind == STMT_BLOCK) {
        walk(walker, stmt->body);
    } else if (stmt->kind != STMT_COMMENT) {
        give_up(walker, stmt, "there is more than assignments, IFs and counted loops");
    }
}

static void walk(Walker *walker, Stmt **stmts)
{
    FOR_EACH (stmt, stmts)
        if (!walker->trouble)
            walk_stmt(walker, stmt);
}

const char *instances_read(isl_ctx *ctx, ExactNest *nest, Instances **instances)
{
    isl_space *space = isl_space_set_alloc(ctx, 0, (unsigned)(COUNT(nest->spans) + MAX_RANK));
    Walker walker = {.nest = nest, .terms.nest = nest};
    walker.terms.space = isl_local_space_from_space(isl_space_copy(space));
    walker.reached = isl_set_universe(space);
    walk(&walker, STMTS(nest->root));
    forget(&walker, NULL);
    FOR_EACH (jump, walker.jumps)
        isl_set_free(jump.set);
    isl_set_free(walker.reached);
    isl_local_space_free(walker.terms.space);
    *instances = walker.instances;
    return walker.trouble;
}
