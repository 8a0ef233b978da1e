/* Time loops end in copies such as `old = now; now = new`, often within a nest that does more. */
#include "optimize/copies.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "optimize/steps.h"

static const Access *access_at(const Nest *nest, const Expr *reference)
{
    FOR_EACH (access, nest->accesses)
        if (access->reference == reference && access->array->layout && reference->rank == 0)
            return access;
    return NULL;
}

/* Whether each loop of a perfect nest moves one subscript by 1, and the same one on both sides. */
static bool is_copy(const Nest *nest, const Stmt *stmt)
{
    const Access *to = stmt->kind == STMT_ASSIGN ? access_at(nest, stmt->target) : NULL;
    const Access *from = to ? access_at(nest, stmt->value) : NULL;
    if (!from || from->array == to->array || !types_agree(from->array->type, to->array->type) ||
        to->array->type.base >= TYPE_CHARACTER ||
        COUNT(to->array->dimensions) != COUNT(nest->loops) ||
        COUNT(from->array->dimensions) != COUNT(nest->loops))
        return false;
    const Loop **seen = NULL;
    FOR_INDEX (d, to->array->dimensions) {
        const Loop *loop = nest_subscript_loop(to, d);
        if (!loop || loop != nest_subscript_loop(from, d) || CONTAINS(seen, loop) ||
            nest_subscript_stride(to, d) != 1 || nest_subscript_stride(from, d) != 1)
            return false;
        arrput(seen, loop);
    }
    return true;
}

const Window *copies_target(const Partition *partition)
{
    const Nest *nest = partition->nest;
    if (COUNT(partition->windows) != 2 || COUNT(nest->points) != COUNT(nest->loops) + 1 ||
        !is_copy(nest, arrlast(nest->points)->stmt))
        return NULL;
    return partition->windows[partition->windows[1]->is_written];
}

/* The statements within a perfect nest, if they are several assignments. */
static Stmt **assignments_within(const Stmt *loop)
{
    while (COUNT(loop->body) == 1 && loop->body[0]->kind == STMT_DO)
        loop = loop->body[0];
    FOR_EACH (stmt, loop->body)
        if (stmt->kind != STMT_ASSIGN)
            return NULL;
    return COUNT(loop->body) > 1 ? loop->body : NULL;
}

static bool can_run_twice(const Nest *nest)
{
    FOR_EACH (loop, nest->loops)
        if (!optimize_is_plain_loop(nest, loop, false) || loop->stmt->construct)
            return false;
    return !nest->objection && !nest->homes && !optimize_has_calls(nest);
}

/* Whether the copy may wait for all of the nest. That is not worth it if the other
 * statements have the source in a register. */
static bool can_wait(const Nest *nest, const Stmt *copy)
{
    const Access *to = access_at(nest, copy->target);
    const Access *from = access_at(nest, copy->value);
    FOR_EACH (variable, nest->scope.written) /* such as a subscript, whose assignment would stay */
        if (!variable->dimensions && !optimize_is_index(nest, variable) &&
            (expr_mentions(copy->target, variable) || expr_mentions(copy->value, variable)))
            return false;
    FOR_EACH (other, nest->accesses) {
        if (other->array == to->array ? !expr_equal(other->reference, to->reference)
                                      : effects_may_share_storage(other->array, to->array))
            return false;
        if (effects_may_share_storage(other->array, from->array) &&
            (other->writes || !is_copy(nest, other->point->stmt)))
            return false;
    }
    return true;
}

/* Takes the last statement out of a perfect nest, and returns it within a copy of the loops. */
static Stmt *split_last(Stmt *loop)
{
    Stmt **body = loop->body;
    loop->body = NULL;
    Stmt *copy = copy_stmt(loop);
    loop->body = body;
    copy->body = STMTS(body[0]->kind == STMT_DO ? split_last(body[0]) : arrpop(loop->body));
    return copy;
}

static Stmt *split_copy(const Program *program, Stmt *loop)
{
    Stmt **body = assignments_within(loop);
    if (!body || !expr_variable(arrlast(body)->value) || !stmts_have(STMTS(loop), expr_is_mapped))
        return NULL;
    const Nest *nest = nest_of(program, loop);
    if (!can_run_twice(nest) || !is_copy(nest, arrlast(body)) || !can_wait(nest, arrlast(body)))
        return NULL;
    return split_last(loop);
}

static Stmt **set_apart(const Program *program, Stmt **stmts, bool repeats)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        arrput(out, stmt);
        int after = COUNT(out);
        for (Stmt *copy = NULL;
             repeats && stmt->kind == STMT_DO && (copy = split_copy(program, stmt));)
            arrins(out, after, copy);
        /* Within a perfect nest, the parts would only make it imperfect. */
        if (stmt->kind == STMT_IF || (stmt_is_loop(stmt) && !assignments_within(stmt))) {
            stmt->body = set_apart(program, stmt->body, repeats || stmt_is_loop(stmt));
            stmt->otherwise = set_apart(program, stmt->otherwise, repeats);
        }
    }
    return out;
}

void copies_set_apart(const Translation *translation, Unit *unit)
{
    if (!translation->options.keeps_loops)
        unit->body = set_apart(translation->program, unit->body, unit->kind != UNIT_PROGRAM);
}
