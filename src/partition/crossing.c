/* A loop may be serial only because one iteration stores the row that all of them read, as for
 * i = k in Floyd and Warshall's algorithm. Those before it, that one, and those after it are then
 * three parallel loops. */
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/walk.h"
#include "partition/steps.h"

/* The index at which `write` stores what `other` always touches. */
static Expr *crossing_of(const Trial *trial, const Access *write, const Access *other)
{
    const Nest *nest = trial->nest;
    FOR_INDEX (d, write->array->dimensions) {
        if (nest_subscript_loop(write, d) != nest->loops[0] ||
            nest_subscript_stride(write, d) != 1 ||
            !nest_subscript_is_fixed(&other->subscripts[d]) ||
            !(poly_depends(trial->poly, write, other, 0) ||
              poly_depends(trial->poly, other, write, 0)))
            continue;
        Affine index = affine_add(other->subscripts[d].lower, -1,
                                  affine_without_loops(write->subscripts[d].lower));
        return affine_expr(&index, nest->scope.parameters);
    }
    return NULL;
}

static Expr *find_crossing(const Trial *trial)
{
    FOR_EACH (write, trial->nest->accesses)
        FOR_EACH (read, trial->nest->accesses) {
            bool may_cross = write->writes && !read->writes && write->array == read->array;
            Expr *index = may_cross ? crossing_of(trial, write, read) : NULL;
            if (index)
                return index;
        }
    return NULL;
}

static bool can_be_copied(const Trial *trial)
{
    const Nest *nest = trial->nest;
    const Stmt *root = nest->root;
    FOR_EACH (point, nest->points)
        if (point->stmt->scope || point->stmt->kind == STMT_LABEL)
            return false;
    return root->kind == STMT_DO && !nest->objection && !nest->has_jumps && !root->step &&
           nest->loops[0]->is_exact && affine_is_invariant(&nest->scope, root->first) &&
           affine_is_invariant(&nest->scope, root->last) &&
           !flow_needed_after(trial->planner->flow, root, root->target->symbol, NULL, NULL);
}

/* Null leaves that end where it is. */
static Stmt *range_of(const Trial *trial, Expr *first, Expr *last, Symbol **read_later)
{
    const Program *program = trial->planner->translation->program;
    Stmt *root = trial->nest->root;
    Stmt *part = clone_stmts(trial->planner->unit, STMTS(root))[0];
    part->first = first ? build_extreme(program, "max", EXPRS(part->first, first)) : part->first;
    part->last = last ? build_extreme(program, "min", EXPRS(part->last, last)) : part->last;
    Stmt **copies = walk_flat_stmts(STMTS(part));
    Stmt **originals = walk_flat_stmts(STMTS(root));
    FOR_INDEX (i, copies)
        if (copies[i]->kind == STMT_DO)
            flow_add_part(trial->planner->flow, copies[i], originals[i], read_later);
    return part;
}

Stmt **crossing_parts(const Trial *trial)
{
    Expr *index = can_be_copied(trial) ? find_crossing(trial) : NULL;
    if (!index)
        return NULL;
    Symbol **carried = NULL;
    FOR_EACH (variable, trial->nest->scope.written)
        if (variable->dimensions || flow_needed_at_start(trial->flow, variable))
            arrput(carried, variable);
    Expr *before = build_subtract(copy_expr(index), build_integer(1));
    Expr *after = build_add(copy_expr(index), build_integer(1));
    return STMTS(range_of(trial, NULL, before, carried),
                 range_of(trial, copy_expr(index), index, carried),
                 range_of(trial, after, NULL, NULL));
}
