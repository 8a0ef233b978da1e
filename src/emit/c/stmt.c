/* Statements, but for loops and those about storage. */
#include <inttypes.h>

#include "emit/c/printer.h"

static Code mark_of(Printer *printer)
{
    printer->function->needs_release = false;
    return c_helper(printer, "mark", "const int64_t", "hpfc_mark()");
}

Code c_settled(Printer *printer, const Expr *expr)
{
    Code value = c_expr(printer, expr);
    /* Compilers take two pairs of parentheses around == for a mistake. */
    value = c_bare(c_bare(value));
    if (!printer->function->needs_release)
        return value;
    return c_call_text("hpfc_released", CODES(mark_of(printer), value));
}

void c_block(Printer *printer, Stmt *const *stmts)
{
    printer->function->level++;
    c_stmts(printer, stmts);
    printer->function->level--;
}

static void print_if(Printer *printer, const Stmt *stmt)
{
    c_open_construct(printer, stmt);
    c_line(printer, "if (%s) {", c_settled(printer, stmt->condition));
    c_block(printer, stmt->body);
    while (COUNT(stmt->otherwise) == 1 && stmt->otherwise[0]->kind == STMT_IF &&
           !stmt->otherwise[0]->construct) {
        stmt = stmt->otherwise[0];
        c_line(printer, "} else if (%s) {", c_settled(printer, stmt->condition));
        c_block(printer, stmt->body);
    }
    if (stmt->otherwise) {
        c_line(printer, "} else {");
        c_block(printer, stmt->otherwise);
    }
    c_line(printer, "}");
    c_close_construct(printer);
}

static void print_switch(Printer *printer, const Stmt *stmt)
{
    c_open_construct(printer, stmt);
    c_line(printer, "switch (%s) {", c_settled(printer, stmt->value));
    FOR_EACH (choice, stmt->body) {
        int64_t value = 0;
        FOR_EACH (item, choice->items)
            if (constant_integer(item, &value))
                c_line(printer, "case %" PRId64 ":", value);
        if (!choice->items)
            c_line(printer, "default:");
        c_block(printer, choice->body);
        if (!choice->body || arrlast(choice->body)->kind != STMT_GOTO)
            c_line(printer, "    break;");
    }
    c_line(printer, "}");
    c_close_construct(printer);
}

static void print_call(Printer *printer, const Expr *call)
{
    if (call->kind == EXPR_CALL)
        c_line(printer, "%s;", c_call(printer, call, NULL));
    else if (name_is(call->name, "move_alloc"))
        c_move_allocation(printer, call->operands[0], call->operands[1]);
    else /* MVBITS */
        c_store(printer, c_lvalue(printer, call->operands[3]), c_intrinsic(printer, call));
}

static const void *key_of(int64_t label)
{
    return name_of(pool_format("%" PRId64, label));
}

void c_note_targets(Printer *printer, Stmt **body)
{
    Stmt **stmts = walk_flat_stmts(body);
    FOR_EACH (stmt, stmts)
        if (stmt->kind == STMT_GOTO)
            hmput(printer->function->targets, key_of(stmt->items[0]->value), stmt);
}

static void print_stmt(Printer *printer, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_ASSIGN:
        c_assign(printer, stmt->target, stmt->value);
        break;
    case STMT_POINTER_ASSIGN:
        c_point(printer, stmt->target, stmt->value);
        break;
    case STMT_CALL:
        print_call(printer, stmt->value);
        break;
    case STMT_IF:
        print_if(printer, stmt);
        break;
    case STMT_SELECT:
        print_switch(printer, stmt);
        break;
    case STMT_DO:
    case STMT_WHILE:
        c_loop(printer, stmt);
        break;
    case STMT_EXIT:
    case STMT_CYCLE:
        c_leave(printer, stmt);
        break;
    case STMT_LABEL:
        if (hmget(printer->function->targets, key_of(stmt->label)))
            c_line(printer, "L%d:;", stmt->label);
        break;
    case STMT_GOTO:
        c_line(printer, "goto L%" PRId64 ";", stmt->items[0]->value);
        break;
    case STMT_RETURN:
        c_return(printer, stmt->value);
        break;
    case STMT_ALLOCATE:
        c_allocate(printer, stmt);
        break;
    case STMT_DEALLOCATE:
        c_deallocate(printer, stmt->items[0]);
        break;
    case STMT_COMMENT:
        c_comment(printer, stmt->name);
        break;
    default: /* a BLOCK, or what is left of a directive */
        c_open_construct(printer, stmt);
        c_stmts(printer, stmt->body);
        c_close_construct(printer);
    }
}

void c_stmts(Printer *printer, Stmt *const *stmts)
{
    FOR_INDEX (i, stmts) {
        if (stmts[i]->at.file)
            printer->function->at = stmts[i]->at;
        print_stmt(printer, stmts[i]);
        if (printer->function->needs_release)
            c_line(printer, "hpfc_release(%s);", mark_of(printer));
    }
}
