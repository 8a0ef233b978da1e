/* Rewrites each statement as simpler ones and what is left of it, until all are flat. */
#include "flatten/steps.h"
#include "normalize/array/construct.h"
#include "normalize/array/element.h"
#include "normalize/array/optional.h"
#include "normalize/array/store.h"

/* What a statement turns into may stand within loops on its indices, so each round has its own. */
typedef struct Round {
    Program *program;
    Unit *unit;
    Symbol **indices;
    struct Round *next;
} Round;

static Stmt **flatten_list(Round *round, Stmt **stmts);

static bool flatten_slot(Expr **slot, void *rewriter)
{
    *slot = flatten_value(rewriter, *slot);
    return false;
}

static Stmt *scalar_assignment(Rewriter *rewriter, Stmt *stmt)
{
    walk_own_exprs(stmt, flatten_slot, rewriter);
    const Symbol *whole = form_whole(stmt->target);
    if (whole && (whole->attributes & ATTR_ALLOCATABLE) && !form_has_deferred_length(whole)) {
        rewriter_open(rewriter);
        say_allocate(rewriter, stmt->target, NULL, NULL);
        say_if(rewriter, build_unary(OP_NOT, INTRINSIC(rewriter, "allocated", stmt->target)));
    }
    return stmt;
}

/* C_F_POINTER gets its shape as a list. */
static Expr *with_listed_shape(Rewriter *rewriter, Expr *call)
{
    Expr *shape = COUNT(call->operands) > 2 ? call->operands[2] : NULL, **extents = NULL;
    if (!shape || (shape->kind == EXPR_ARRAY && COUNT(shape->operands) == call->operands[1]->rank))
        return call;
    shape = flatten_value(rewriter, shape);
    for (int d = 0; d < call->operands[1]->rank; d++)
        arrput(extents, element_at(rewriter, shape, build_integer(d)));
    call = rewriter_node(call);
    call->operands[2] = build_array(shape->type, extents);
    return call;
}

static Stmt *call_statement(Rewriter *rewriter, Stmt *stmt)
{
    Expr *call = stmt->value;
    if (shape_form(call) == FORM_ELEMENTAL) {
        store_statement(rewriter, (Control){0}, stmt);
        return NULL;
    }
    if (call->kind == EXPR_INTRINSIC && intrinsic_class(call) >= INTRINSIC_RANDOM) {
        flatten_system_call(rewriter, call);
        return NULL;
    }
    if (call->kind == EXPR_CALL && form_is_built_in(call->symbol) &&
        name_is(call->symbol->name, "c_f_pointer"))
        call = with_listed_shape(rewriter, call);
    stmt->value = flatten_arguments(rewriter, call);
    return stmt;
}

/* DO; the condition's statements; IF (.NOT. condition) EXIT; the body; END DO */
static Stmt *while_loop(Rewriter *rewriter, Stmt *loop)
{
    Expr *condition = loop->condition;
    if (!condition)
        return loop;
    Checkpoint checkpoint = rewriter_checkpoint(rewriter);
    rewriter_open(rewriter);
    Stmt *test = build_if(loop->at, condition, STMTS(NEW(Stmt, .kind = STMT_EXIT)), NULL);
    optional_split(rewriter, test);
    loop->condition = flatten_scalar(rewriter, test->condition);
    if (!rewriter_close(rewriter))
        return loop;
    rewriter_undo(rewriter, checkpoint);
    loop->condition = condition;
    build_test_within(loop, NULL);
    return loop;
}

static bool is_plain_local(const Symbol *variable, const Unit *unit)
{
    bool is_by_reference =
        (variable->attributes & ATTR_DUMMY) && !(variable->attributes & ATTR_VALUE);
    return variable->owner == unit && !is_by_reference && !variable->common &&
           !(variable->attributes & (ATTR_EQUIVALENCED | ATTR_POINTER | ATTR_ALLOCATABLE));
}

/* OpenMP's clauses take only the names of variables. */
static void localize_lanes(Rewriter *rewriter, Stmt *loop)
{
    bool has_clauses = true; /* C has none for .EQV. */
    FOR_EACH (lane, loop->lanes)
        has_clauses &= !name_is(lane->keyword, ".eqv.");
    if (!has_clauses || !is_plain_local(loop->target->symbol, rewriter->unit))
        loop->is_simd = loop->is_scalar = false;
    loop->lanes = loop->is_simd ? copy_exprs(loop->lanes) : NULL;
    FOR_EACH (lane, loop->lanes) {
        Symbol *variable = lane->symbol;
        if (is_plain_local(variable, rewriter->unit))
            continue;
        Expr *local = rewriter_save(rewriter, variable->name, build_symbol(variable));
        walk_rename(loop->body, variable, local->symbol);
        arrput(rewriter->frame->after, build_assign(loop->at, build_symbol(variable), local));
        lane->symbol = local->symbol;
    }
}

static void masked_statement(Rewriter *rewriter, Stmt *stmt)
{
    Checkpoint checkpoint = rewriter_checkpoint(rewriter);
    rewriter_open(rewriter);
    construct_masked(rewriter, stmt);
    Stmt **loops = rewriter_close(rewriter);
    if (rewriter->failed && stmt->kind == STMT_FORALL) {
        rewriter_undo(rewriter, checkpoint);
        flatten_with_journal(rewriter, stmt);
    } else {
        rewriter_emit_all(rewriter, loops);
    }
}

/* Emits what has to come before the statement, and returns what is left of it, if anything. */
static Stmt *rewrite(Rewriter *rewriter, Stmt *stmt)
{
    if (stmt->kind == STMT_WHILE)
        return while_loop(rewriter, stmt);
    if (optional_split(rewriter, stmt) || flatten_jump(rewriter, stmt))
        return NULL;
    switch (stmt->kind) {
    case STMT_ASSIGN:
        if (stmt->target->rank == 0)
            return scalar_assignment(rewriter, stmt);
        flatten_array_assignment(rewriter, stmt->target, stmt->value);
        return NULL;
    case STMT_POINTER_ASSIGN:
        if (name_is(stmt->name, RECEIVES))
            return stmt;
        break;
    case STMT_CALL:
        return call_statement(rewriter, stmt);
    case STMT_WHERE:
    case STMT_FORALL:
        masked_statement(rewriter, stmt);
        return NULL;
    case STMT_CONCURRENT:
        rewriter_emit(rewriter, construct_concurrent(rewriter, stmt));
        return NULL;
    case STMT_IO:
        flatten_io(rewriter, stmt);
        return NULL;
    case STMT_STOP:
        flatten_stop(rewriter, stmt);
        return NULL;
    case STMT_NULLIFY:
        FOR_EACH (pointer, stmt->items)
            say_point(rewriter, pointer, intrinsic_call(rewriter->program, "null", NULL));
        return NULL;
    case STMT_ALLOCATE:
    case STMT_DEALLOCATE:
        if (say_is_unchecked(stmt))
            break;
        flatten_allocation(rewriter, stmt);
        return NULL;
    case STMT_DO:
        localize_lanes(rewriter, stmt);
        break;
    default:
        break;
    }
    walk_own_exprs(stmt, flatten_slot, rewriter);
    return stmt;
}

static void flatten_bodies(Round *round, Stmt *stmt)
{
    int symbols = COUNT(round->unit->symbols);
    stmt->body = flatten_list(round, stmt->body);
    stmt->otherwise = flatten_list(round, stmt->otherwise);
    if (COUNT(round->unit->symbols) > symbols) /* the lanes would share those temporaries */
        stmt->is_simd = false;
}

static void flatten_stmt(Round *round, Stmt *stmt, bool copies_shifts, Stmt ***out)
{
    Rewriter rewriter = {.program = round->program,
                         .unit = round->unit,
                         .indices = &round->indices,
                         .at = stmt->at,
                         .takes_all = true,
                         .copies_shifts = copies_shifts};
    Checkpoint checkpoint = rewriter_checkpoint(&rewriter);
    rewriter_open(&rewriter);
    Stmt *rest = rewrite(&rewriter, copy_heading(stmt));
    Frame frame = rewriter_leave(&rewriter);
    if (rewriter.failed) {
        rewriter_undo(&rewriter, checkpoint);
        if (rewriter.has_many_pieces && !copies_shifts)
            flatten_stmt(round, stmt, true, out);
        else
            flatten_refuse(stmt->at, "this form of array statement");
        return;
    }
    if (!round->next)
        round->next = NEW(Round, .program = round->program, .unit = round->unit);
    APPEND_ALL(*out, flatten_list(round->next, copy_stmts(frame.before)));
    if (rest) {
        flatten_bodies(round, rest);
        arrput(*out, rest);
    }
    APPEND_ALL(*out, flatten_list(round->next, copy_stmts(frame.after)));
}

static Stmt **flatten_list(Round *round, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts)
        flatten_stmt(round, stmt, false, &out);
    return out;
}

Stmt **flatten_stmts(Program *program, Unit *unit, Stmt **stmts)
{
    return flatten_list(NEW(Round, .program = program, .unit = unit), copy_stmts(stmts));
}
