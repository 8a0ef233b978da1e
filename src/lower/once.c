/* Starts and ends the job, and hands each statement that touches the outside world to the part of
 * this pass that knows it (once_parts.h). */
#include "lower/once.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "lower/once_parts.h"
#include "lower/runtime.h"

static Stmt **lower_stmts(Once *once, Stmt **stmts);

static Stmt *finish(Once *once)
{
    return runtime_call(once->program, once->at, "finish", NULL);
}

/* Only rank 0 gets past hpfc_finish, to print the code and exit with it. */
static void lower_ending(Once *once, Stmt *stmt, Expr **code, Stmt ***out)
{
    once_localize(once, code, out);
    arrput(*out, finish(once));
    arrput(*out, stmt);
}

/* Whether the generator may take a seed from the system, which differs between ranks. */
static bool may_reseed(const Expr *call)
{
    if (!expr_is_intrinsic(call, "random_seed"))
        return expr_is_intrinsic(call, "random_init");
    FOR_EACH (operand, call->operands) {
        const Symbol *variable = expr_variable(operand);
        if (operand && !(variable && (variable->attributes & ATTR_OPTIONAL)))
            return false;
    }
    return true;
}

static void lower_call(Once *once, Stmt *stmt, Stmt ***out)
{
    Expr *call = stmt->value;
    if (expr_is_intrinsic(call, "exit")) {
        lower_ending(once, stmt, &call->operands[0], out);
    } else if (once_is_outside_call(call)) {
        once_lower_call(once, call, NULL, out);
    } else if (expr_is_intrinsic(call, "random_number") && once_uses_mapped(call)) {
        once_localize(once, &call->operands[0], out);
        once_fill_randomly(once, call->operands[0], out);
    } else {
        once_hoist_from(once, stmt, out);
        arrput(*out, stmt);
        if (may_reseed(call))
            once_share_generator(once, out);
    }
}

/* What is hoisted out of the condition must run in each iteration. */
static void lower_while(Once *once, Stmt *loop)
{
    Stmt **before = NULL;
    once_hoist(once, &loop->condition, &before);
    loop->body = lower_stmts(once, loop->body);
    if (before)
        build_test_within(loop, before);
}

static Stmt **lower_scope(Once *once, Unit *scope, Stmt **body)
{
    Unit *outer_scope = once->scope;
    Symbol **outer_scratch = once->scratch;
    once->scope = scope;
    once->scratch = NULL;
    body = lower_stmts(once, body);
    once->scope = outer_scope;
    once->scratch = outer_scratch;
    return body;
}

/* Any statement that stays as it is, once calls have moved out of it. */
static void lower_other(Once *once, Stmt *stmt, Stmt ***out)
{
    if (stmt->kind == STMT_WHILE) {
        lower_while(once, stmt);
    } else if (stmt->kind == STMT_WHERE) {
        Stmt **masked = walk_flat_stmts(STMTS(stmt));
        FOR_EACH (part, masked)
            once_hoist_from(once, part, out);
    } else if (stmt->kind == STMT_BLOCK) {
        stmt->body = lower_scope(once, stmt->scope, stmt->body);
    } else {
        once_hoist_from(once, stmt, out);
        stmt->body = lower_stmts(once, stmt->body);
        stmt->otherwise = lower_stmts(once, stmt->otherwise);
    }
    arrput(*out, stmt);
}

/* A PURE procedure sees the flags of its own rank. */
static void lower_exceptions(Once *once, Stmt *call, Stmt ***out)
{
    if (!unit_procedure(once->scope)->is_pure)
        arrput(*out, runtime_call(once->program, once->at, "share_exceptions", NULL));
    lower_other(once, call, out);
}

static void lower_stmt(Once *once, Stmt *stmt, Stmt ***out)
{
    once->at = stmt->at;
    bool leaves_program =
        stmt->kind == STMT_RETURN && unit_procedure(once->scope)->kind == UNIT_PROGRAM;
    if (stmt->kind == STMT_IO)
        once_lower_io(once, stmt, out);
    else if (once_is_extrinsic_call(once, stmt))
        once_lower_extrinsic(once, stmt, out);
    else if (stmt->kind == STMT_CALL && effects_uses_exceptions(stmt->value))
        lower_exceptions(once, stmt, out);
    else if (stmt->kind == STMT_CALL)
        lower_call(once, stmt, out);
    else if (stmt->kind == STMT_STOP && name_is(stmt->name, "pause"))
        arrput(*out, once_on_rank_0(once, STMTS(stmt), NULL));
    else if (stmt->kind == STMT_STOP || leaves_program)
        lower_ending(once, stmt, &stmt->value, out);
    else
        lower_other(once, stmt, out);
}

static Stmt **lower_stmts(Once *once, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts)
        lower_stmt(once, stmt, &out);
    return out;
}

static bool draws_random_numbers(Unit **units)
{
    FOR_EACH (unit, units) {
        Expr **exprs = walk_flat_exprs(unit->body);
        FOR_EACH (expr, exprs)
            if (expr_is_intrinsic(expr, "random_number") || expr_is_intrinsic(expr, "random_seed"))
                return true;
    }
    return false;
}

static void frame_program(Once *once, Unit *main, int ranks)
{
    once->scope = main;
    once->scratch = NULL;
    once->at = main->at;
    Stmt **body = STMTS(runtime_call(once->program, main->at, "init", EXPRS(build_integer(ranks))));
    if (draws_random_numbers(walk_units(once->program)))
        once_share_generator(once, &body);
    APPEND_ALL(body, main->body);
    once->at = main->end;
    if (arrlast(body)->kind != STMT_STOP)
        arrput(body, finish(once));
    main->body = body;
}

/* A pure procedure touches nothing outside but by ERROR STOP, which ends the job from any rank. */
static bool is_replicated(const Unit *unit)
{
    return !unit->is_pure && unit->extrinsic == EXTRINSIC_HPF &&
           (!unit->host || is_replicated(unit->host));
}

void lower_once(Translation *translation)
{
    Program *program = translation->program;
    Once once = {.program = program,
                 .record = &translation->record,
                 .read_outside_loops = once_find_read_outside_loops(program)};
    once_survey_foreign(&once, translation->options.crossings);
    Unit **units = walk_units(program);
    FOR_EACH (unit, units)
        once.extrinsics_draw |=
            unit->extrinsic != EXTRINSIC_HPF && draws_random_numbers(VECTOR(Unit *, unit));
    FOR_EACH (unit, units) {
        if (!is_replicated(unit))
            continue;
        unit->body = lower_scope(&once, unit, unit->body);
        if (unit->kind == UNIT_PROGRAM)
            frame_program(&once, unit, translation->options.ranks);
    }
}
