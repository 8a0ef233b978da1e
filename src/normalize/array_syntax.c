/* Goes through a procedure's statements, and puts in front of each the loops that its array
 * expressions need. The work is done in array/, in this order: hoist.c takes out what needs whole
 * arrays, prepare.c fixes the scalars, piece.c and element.c build the loops, and store.c decides
 * with dependence.c whether they need a temporary. */
#include "normalize/array_syntax.h"

#include "ir/directive.h"
#include "ir/walk.h"
#include "mapping/remap.h"
#include "normalize/array/construct.h"
#include "normalize/array/hoist.h"
#include "normalize/array/optional.h"
#include "normalize/array/shape.h"
#include "normalize/array/store.h"

typedef struct {
    Translation *translation;
    Unit *unit;
    Symbol **indices;
} Pass;

static Stmt **normalize_stmts(Pass *pass, Stmt **stmts);

static bool is_rewritten_whole(const Stmt *stmt)
{
    return stmt_is_masked(stmt) || stmt->kind == STMT_CONCURRENT;
}

static bool is_concerned(Stmt *stmt)
{
    return is_rewritten_whole(stmt) ? stmts_have(STMTS(stmt), hoist_is_concerned)
                                    : stmt_has(stmt, hoist_is_concerned);
}

/* The value outlives the temporaries, which a statement that branches would never deallocate. */
static bool hoist_scalar(Expr **slot, void *context)
{
    Rewriter *rewriter = context;
    rewriter_open(rewriter);
    Expr *value = hoist_expr(rewriter, *slot);
    if (rewriter->frame->after && !rewriter_is_simple(value))
        value = rewriter_save(rewriter, "scalar", value);
    rewriter_emit_all(rewriter, rewriter_close(rewriter));
    *slot = copy_expr(value);
    return false;
}

static bool hoist_item(Expr **slot, void *rewriter)
{
    *slot = copy_expr(hoist_argument(rewriter, *slot));
    return false;
}

static bool hoist_within(Expr **slot, void *rewriter)
{
    *slot = copy_expr(hoist_expr(rewriter, *slot));
    return false;
}

static bool is_label(const Expr *expr)
{
    return expr->kind == EXPR_LABEL && !name_is(expr->keyword, "fmt");
}

/* ERR= and alternate returns jump past the DEALLOCATEs, and may come here again. */
static void release_leftovers(Rewriter *rewriter, Stmt *stmt)
{
    bool may_jump = expr_has(stmt->value, is_label);
    FOR_EACH (specifier, stmt->specifiers)
        may_jump |= is_label(specifier);
    for (int i = 0; may_jump && i < COUNT(rewriter->frame->after); i++) {
        Stmt *deallocate = rewriter->frame->after[i];
        arrins(rewriter->frame->before, 0,
               build_if_so(rewriter->program, stmt->at, "allocated", deallocate->items[0],
                           STMTS(deallocate)));
    }
}

static void hoist_from_condition(Rewriter *rewriter, Stmt *loop)
{
    rewriter_open(rewriter);
    hoist_scalar(&loop->condition, rewriter);
    Stmt **before = copy_stmts(rewriter_close(rewriter));
    if (before)
        build_test_within(loop, before);
}

static void hoist_from_io(Rewriter *rewriter, Stmt *stmt)
{
    FOR_INDEX (i, stmt->specifiers)
        hoist_within(&stmt->specifiers[i], rewriter);
    /* An input item may depend on those before it. */
    for (int i = 0; !name_is(stmt->name, "read") && i < COUNT(stmt->items); i++)
        hoist_item(&stmt->items[i], rewriter);
}

/* Emits what has to come before the statement, and returns what is left of it, if anything. */
static Stmt *rewrite(Rewriter *rewriter, Stmt *original)
{
    Stmt *stmt = copy_heading(original);
    switch (stmt->kind) {
    case STMT_ASSIGN:
        store_assignment(rewriter, stmt->target, stmt->value);
        return NULL;
    case STMT_WHERE:
    case STMT_FORALL:
        construct_masked(rewriter, stmt);
        return NULL;
    case STMT_CONCURRENT:
        return construct_concurrent(rewriter, stmt);
    case STMT_CALL:
        if (shape_form(stmt->value) == FORM_ELEMENTAL) {
            store_statement(rewriter, (Control){0}, stmt);
            return NULL;
        }
        /* fall through */
    case STMT_ALLOCATE:
        walk_own_exprs(stmt, hoist_within, rewriter);
        return stmt;
    case STMT_IO:
        hoist_from_io(rewriter, stmt);
        return stmt;
    case STMT_ASSOCIATE:
        FOR_INDEX (i, stmt->items)
            if (stmt->items[i]->rank == 0 && !expr_variable(stmt->items[i]))
                hoist_scalar(&stmt->items[i], rewriter);
        return stmt;
    case STMT_WHILE:
        hoist_from_condition(rewriter, stmt);
        return stmt;
    case STMT_IF:
    case STMT_SELECT:
    case STMT_DO:
    case STMT_COMPUTED_GOTO:
    case STMT_ARITHMETIC_IF:
    case STMT_RETURN:
    case STMT_STOP:
        walk_own_exprs(stmt, hoist_scalar, rewriter);
        return stmt;
    default:
        return stmt;
    }
}

/* Appends what stands for the statement. False if it has to stay as it is. */
static bool try_rewrite(Pass *pass, Rewriter *rewriter, Stmt *stmt, Stmt ***out)
{
    Checkpoint checkpoint = rewriter_checkpoint(rewriter);
    rewriter_open(rewriter);
    Stmt *rest = rewrite(rewriter, stmt);
    if (rest)
        release_leftovers(rewriter, rest);
    Frame frame = rewriter_leave(rewriter);
    if (rewriter->failed) {
        rewriter_undo(rewriter, checkpoint);
        return false;
    }
    APPEND_ALL(*out, copy_stmts(frame.before));
    if (stmt->kind == STMT_CONCURRENT)
        APPEND_ALL(*out, normalize_stmts(pass, STMTS(rest)));
    else if (rest)
        arrput(*out, rest);
    APPEND_ALL(*out, copy_stmts(frame.after));
    return true;
}

/* Whether the cases for an optional dummy have taken the statement's place. */
static bool split_cases(Pass *pass, Rewriter *rewriter, Stmt *stmt, Stmt ***out)
{
    if (stmt->kind == STMT_CONCURRENT || stmt->kind == STMT_ASSOCIATE)
        return false;
    rewriter_open(rewriter);
    bool is_replaced = optional_split(rewriter, stmt);
    Stmt **cases = rewriter_close(rewriter);
    FOR_EACH (each, cases)
        each->reaching = stmt->reaching;
    APPEND_ALL(*out, normalize_stmts(pass, cases));
    return is_replaced;
}

/* An assignment that stays as it is works on gathered copies, and would reallocate only those. */
static bool assign_through_whole(Pass *pass, Rewriter *rewriter, Stmt *stmt, Stmt ***out)
{
    if (stmt->kind != STMT_ASSIGN || !expr_is_mapped(stmt->target) || stmt->value->rank == 0 ||
        !(stmt->target->symbol->attributes & ATTR_ALLOCATABLE) || stmt->value->kind == EXPR_SYMBOL)
        return false;
    rewriter_open(rewriter);
    Stmt *store = copy_heading(stmt);
    store->value = rewriter_save(rewriter, "whole", stmt->value);
    Frame frame = rewriter_leave(rewriter);
    APPEND_ALL(*out, frame.before);
    APPEND_ALL(*out, normalize_stmts(pass, STMTS(store)));
    APPEND_ALL(*out, frame.after);
    return true;
}

static void normalize_stmt(Pass *pass, Stmt *stmt, Stmt ***out)
{
    Rewriter rewriter = {.program = pass->translation->program,
                         .unit = pass->unit,
                         .indices = &pass->indices,
                         .at = stmt->at,
                         .keeps_order = pass->translation->options.strict_fp};
    if (is_concerned(stmt)) {
        if (split_cases(pass, &rewriter, stmt, out) || try_rewrite(pass, &rewriter, stmt, out))
            return;
        rewriter.copies_shifts = true;
        rewriter.at = stmt->at;
        if ((rewriter.has_many_pieces && try_rewrite(pass, &rewriter, stmt, out)) ||
            assign_through_whole(pass, &rewriter, stmt, out))
            return;
    }
    arrput(*out, stmt);
}

/* The ordinary arrays made for a loop's body are private to each iteration. */
static void declare_new(Pass *pass, Stmt *loop, int first_symbol)
{
    Symbol **symbols = pass->unit->symbols;
    for (int i = first_symbol; i < COUNT(symbols); i++)
        if (symbols[i]->dimensions && !symbols[i]->layout) {
            loop->advice = loop->advice ? loop->advice : NEW(Advice, .at = loop->at);
            arrput(loop->advice->fresh, build_symbol(symbols[i]));
        }
}

static Stmt **normalize_stmts(Pass *pass, Stmt **stmts)
{
    Stmt **out = NULL;
    FOR_EACH (stmt, stmts) {
        int first_symbol = COUNT(pass->unit->symbols);
        if (stmt->is_last_resort) {
            arrput(out, stmt);
            continue;
        }
        if (stmt->kind == STMT_WHILE && optional_is_passed_in(stmt->condition) &&
            is_concerned(stmt)) {
            build_test_within(stmt, NULL);
            stmt->body[0]->reaching = stmt->reaching;
        }
        if (!is_rewritten_whole(stmt)) {
            stmt->body = normalize_stmts(pass, stmt->body);
            stmt->otherwise = normalize_stmts(pass, stmt->otherwise);
        }
        if (stmt->kind == STMT_DO)
            declare_new(pass, stmt, first_symbol);
        int first = COUNT(out);
        remap_assume(stmt);
        normalize_stmt(pass, stmt, &out);
        for (int i = first; i < COUNT(out); i++)
            out[i]->reaching = stmt->reaching;
    }
    return out;
}

void normalize_array_syntax(Translation *translation, Unit *procedure)
{
    Pass pass = {.translation = translation, .unit = procedure};
    procedure->body = normalize_stmts(&pass, procedure->body);
}
