/* Prints executable statements and constructs. */
#include "emit/printer.h"
#include "ir/directive.h"
#include "ir/walk.h"
#include "support/back_end.h"

static void print_stmt(Printer *printer, const Stmt *stmt);

void print_stmts(Printer *printer, Stmt *const *stmts)
{
    FOR_INDEX (i, stmts)
        print_stmt(printer, stmts[i]);
}

static void print_body(Printer *printer, Stmt *const *body)
{
    writer_end(printer->writer);
    printer->writer->level++;
    print_stmts(printer, body);
    printer->writer->level--;
}

/* Construct names */

/* The construct that an EXIT or CYCLE must name; null where it is the innermost loop. */
static const Stmt *named_target(const Printer *printer, const Stmt *jump)
{
    bool is_innermost_loop = true;
    for (int i = COUNT(printer->constructs) - 1; i >= 0 && jump->construct; i--) {
        const Stmt *construct = printer->constructs[i];
        if (construct->construct == jump->construct)
            return is_innermost_loop && stmt_is_loop(construct) ? NULL : construct;
        is_innermost_loop &= !stmt_is_loop(construct);
    }
    return NULL;
}

static void print_leave(Printer *printer, const Stmt *jump)
{
    writer_put(printer->writer, jump->kind == STMT_EXIT ? "exit" : "cycle");
    const Stmt *target = named_target(printer, jump);
    if (!target)
        return;
    Symbol *name = print_made_name(printer, target, stmt_is_loop(target) ? "loop" : "region");
    writer_put(printer->writer, " ");
    print_name(printer, name);
}

static const Symbol *construct_name(Printer *printer, const void *construct)
{
    return hmget(printer->made_names, construct);
}

static void open_construct(Printer *printer, const Stmt *construct)
{
    const Symbol *name = construct_name(printer, construct);
    if (name) {
        print_name(printer, name);
        writer_put(printer->writer, ": ");
    }
    arrput(printer->constructs, construct);
}

static void close_construct(Printer *printer, const char *end)
{
    const Stmt *construct = arrpop(printer->constructs);
    const Symbol *name = construct_name(printer, construct);
    writer_put(printer->writer, end);
    if (name) {
        writer_put(printer->writer, " ");
        print_name(printer, name);
    }
}

/* Simple statements */

static void print_assignment(Printer *printer, const Stmt *stmt, const char *sign)
{
    print_expr(printer, stmt->target);
    writer_put(printer->writer, sign);
    print_expr(printer, stmt->value);
}

static void print_keyword(Printer *printer, const char *keyword, const Expr *value)
{
    writer_put(printer->writer, keyword);
    if (value) {
        writer_put(printer->writer, " ");
        print_expr(printer, value);
    }
}

static void print_list(Printer *printer, const char *before, Expr *const *items)
{
    writer_open(printer->writer, before);
    print_exprs(printer, items);
    writer_close(printer->writer, ")");
}

static void print_specifier(Printer *printer, const Expr *specifier)
{
    writer_put(printer->writer, specifier->keyword);
    writer_put(printer->writer, "=");
    print_expr(printer, specifier);
}

static void print_io(Printer *printer, const Stmt *stmt)
{
    Writer *writer = printer->writer;
    writer_put(writer, stmt->name);
    writer_open(writer, " (");
    bool is_positional = true;
    FOR_INDEX (i, stmt->specifiers) {
        const Expr *specifier = stmt->specifiers[i];
        is_positional &= i < 2 && name_is(specifier->keyword, i == 0 ? "unit" : "fmt");
        if (i > 0)
            writer_comma(writer);
        (is_positional ? print_expr : print_specifier)(printer, specifier);
    }
    writer_close(writer, ")");
    if (stmt->items)
        writer_gap(writer, 0);
    print_exprs(printer, stmt->items);
}

static void print_allocation(Printer *printer, const char *opening, const Stmt *stmt)
{
    writer_open(printer->writer, opening);
    print_exprs(printer, stmt->items);
    FOR_EACH (specifier, stmt->specifiers) {
        writer_comma(printer->writer);
        print_specifier(printer, specifier);
    }
    writer_close(printer->writer, ")");
}

static void print_jump(Printer *printer, const Stmt *stmt)
{
    if (stmt->kind == STMT_GOTO) {
        print_keyword(printer, "go to", stmt->items[0]);
    } else if (stmt->kind == STMT_COMPUTED_GOTO) {
        print_list(printer, "go to (", stmt->items);
        print_keyword(printer, ",", stmt->value);
    } else if (stmt->kind == STMT_ASSIGNED_GOTO) {
        print_keyword(printer, "go to", stmt->value);
        if (stmt->items)
            print_list(printer, ", (", stmt->items);
    } else {
        print_parenthesized(printer, "if ", stmt->value);
        writer_gap(printer->writer, 0);
        print_exprs(printer, stmt->items);
    }
}

/* FORMAT may be continued after any comma that is not in a literal. A line end in a literal, which
 * only -fbackslash can put there, becomes a slash. */
void print_format(Printer *printer, const Stmt *format)
{
    Writer *writer = printer->writer;
    writer_locate(writer, format->at);
    writer->label = format->label;
    writer_put(writer, "format ");
    bool in_string = false;
    long count = 0, hollerith_left = 0;
    for (const char *c = format->name; *c; c++) {
        bool in_literal = in_string || hollerith_left > 0;
        if (*c == ' ' && !in_literal)
            writer_gap(writer, 0);
        else if (*c == '\n' && in_string)
            writer_put(writer, "'/'");
        else
            writer_put_characters(writer, c, 1);
        if (hollerith_left > 0)
            hollerith_left--;
        else if (*c == '\'')
            in_string = !in_string;
        else if (*c == 'h' && !in_string)
            hollerith_left = count;
        count = !in_literal && *c >= '0' && *c <= '9' ? count % INT32_MAX * 10 + *c - '0' : 0;
    }
    writer_end(writer);
}

/* Constructs */

/* Whether the body can follow on the line of its IF, WHERE or FORALL. */
static bool fits_one_line(Printer *printer, const Stmt *stmt)
{
    if (COUNT(stmt->body) != 1 || stmt->otherwise || stmt->construct)
        return false;
    const Stmt *only = stmt->body[0];
    if (printer->writer->has_markers && only->at.line != stmt->at.line)
        return false;
    switch (only->kind) {
    case STMT_ASSIGN:
        return true;
    case STMT_CALL:
    case STMT_EXIT:
    case STMT_CYCLE:
    case STMT_GOTO:
    case STMT_RETURN:
    case STMT_STOP:
    case STMT_IO:
    case STMT_ALLOCATE:
    case STMT_DEALLOCATE:
        return stmt->kind == STMT_IF;
    default:
        return false;
    }
}

static void print_governed(Printer *printer, const Stmt *stmt)
{
    writer_gap(printer->writer, 0);
    print_stmt(printer, stmt->body[0]);
}

/* IF and WHERE */
static void print_branches(Printer *printer, const Stmt *stmt)
{
    Writer *writer = printer->writer;
    bool is_if = stmt->kind == STMT_IF;
    const char *word = is_if ? "if " : "where ";
    if (fits_one_line(printer, stmt)) {
        print_parenthesized(printer, word, stmt->condition);
        print_governed(printer, stmt);
        return;
    }
    open_construct(printer, stmt);
    for (;;) {
        print_parenthesized(printer, word, stmt->condition);
        writer_put(writer, is_if ? " then" : "");
        print_body(printer, stmt->body);
        const Stmt *next = COUNT(stmt->otherwise) == 1 ? stmt->otherwise[0] : NULL;
        if (!next || next->kind != stmt->kind || next->construct)
            break;
        stmt = next;
        writer_locate(writer, stmt->at);
        writer_put(writer, "else ");
    }
    if (stmt->otherwise) {
        writer_put(writer, is_if ? "else" : "else where");
        print_body(printer, stmt->otherwise);
    }
    close_construct(printer, is_if ? "end if" : "end where");
}

static void print_select(Printer *printer, const Stmt *stmt)
{
    open_construct(printer, stmt);
    print_parenthesized(printer, "select case ", stmt->value);
    writer_end(printer->writer);
    print_stmts(printer, stmt->body);
    close_construct(printer, "end select");
}

static void print_case(Printer *printer, const Stmt *stmt)
{
    if (stmt->items)
        print_list(printer, "case (", stmt->items);
    else
        writer_put(printer->writer, "case default");
    print_body(printer, stmt->body);
}

static void print_loop(Printer *printer, const Stmt *stmt)
{
    open_construct(printer, stmt);
    print_keyword(printer, "do", stmt->target);
    if (stmt->kind == STMT_DO) {
        print_keyword(printer, " =", stmt->first);
        writer_comma(printer->writer);
        print_expr(printer, stmt->last);
        if (stmt->step)
            print_keyword(printer, ",", stmt->step);
    } else if (stmt->condition) {
        print_parenthesized(printer, " while ", stmt->condition);
    }
    print_body(printer, stmt->body);
    close_construct(printer, "end do");
}

static void print_indices(Printer *printer, const Stmt *stmt)
{
    Writer *writer = printer->writer;
    writer_open(writer, stmt->kind == STMT_FORALL ? "forall (" : "do concurrent (");
    FOR_EACH (index, stmt->items) {
        if (index != stmt->items[0])
            writer_comma(writer);
        for (int i = IMPLIED_VARIABLE; i <= IMPLIED_STEP && index->operands[i]; i++) {
            writer_put(writer, i == IMPLIED_VARIABLE ? "" : i == IMPLIED_FIRST ? " = " : ":");
            print_expr(printer, index->operands[i]);
        }
    }
    if (stmt->condition) {
        writer_comma(writer);
        print_expr(printer, stmt->condition);
    }
    writer_close(writer, ")");
}

/* FORALL and DO CONCURRENT */
static void print_indexed(Printer *printer, const Stmt *stmt)
{
    if (stmt->kind == STMT_FORALL && fits_one_line(printer, stmt)) {
        print_indices(printer, stmt);
        print_governed(printer, stmt);
        return;
    }
    open_construct(printer, stmt);
    print_indices(printer, stmt);
    print_body(printer, stmt->body);
    close_construct(printer, stmt->kind == STMT_FORALL ? "end forall" : "end do");
}

static void print_advised_loop(Printer *printer, const Stmt *loop)
{
    FOR_EACH (index, loop->items)
        names_bind(printer->names, index->operands[IMPLIED_VARIABLE]->symbol);
    if (loop->advice && printer->directives)
        print_advice(printer, loop->advice, false);
    if (loop->is_simd || loop->is_scalar)
        print_lanes(printer, loop);
    (loop->items ? print_indexed : print_loop)(printer, loop);
    names_unbind(printer->names, COUNT(loop->items));
}

static void print_block(Printer *printer, const Stmt *stmt)
{
    open_construct(printer, stmt);
    writer_line(printer->writer, "block");
    names_enter(printer->names, stmt->scope);
    printer->writer->level++;
    print_specification(printer);
    if (HPFC_FLANG) /* flang 19 would take a leading a(i) = x for a statement function */
        writer_line(printer->writer, "continue");
    print_stmts(printer, stmt->body);
    printer->writer->level--;
    print_leave_scope(printer);
    close_construct(printer, "end block");
}

static void print_associate(Printer *printer, const Stmt *stmt)
{
    open_construct(printer, stmt);
    writer_open(printer->writer, "associate (");
    FOR_INDEX (i, stmt->items) {
        if (i > 0)
            writer_comma(printer->writer);
        names_enter(printer->names, stmt->scope);
        print_name(printer, stmt->scope->symbols[i]);
        names_leave(printer->names);
        print_keyword(printer, " =>", stmt->items[i]);
    }
    writer_close(printer->writer, ")");
    names_enter(printer->names, stmt->scope);
    print_body(printer, stmt->body);
    names_leave(printer->names);
    close_construct(printer, "end associate");
}

static void print_on(Printer *printer, const Stmt *stmt)
{
    bool has_home = stmt->advice && stmt->advice->home;
    if (printer->directives && has_home)
        print_advice(printer, stmt->advice, true);
    else if (printer->directives)
        writer_begin_directive(printer->writer, "task_region");
    writer_end(printer->writer);
    print_stmts(printer, stmt->body);
    if (printer->directives)
        writer_begin_directive(printer->writer, has_home ? "end on" : "end task_region");
}

static void print_entry(Printer *printer, const Stmt *stmt)
{
    const Heading *headings = printer->names->scope->headings;
    FOR_EACH (heading, headings)
        if (heading.code == stmt->scope)
            print_heading(printer, heading);
}

static void print_stmt(Printer *printer, const Stmt *stmt)
{
    Writer *writer = printer->writer;
    writer_locate(writer, stmt->at);
    switch (stmt->kind) {
    case STMT_ASSIGN:
        print_assignment(printer, stmt, " = ");
        break;
    case STMT_POINTER_ASSIGN:
        print_assignment(printer, stmt, " => ");
        break;
    case STMT_CALL:
        print_keyword(printer, "call", stmt->value);
        break;
    case STMT_IF:
    case STMT_WHERE:
        print_branches(printer, stmt);
        break;
    case STMT_SELECT:
        print_select(printer, stmt);
        break;
    case STMT_CASE:
        print_case(printer, stmt);
        break;
    case STMT_DO:
    case STMT_WHILE:
    case STMT_CONCURRENT:
    case STMT_FORALL:
        print_advised_loop(printer, stmt);
        break;
    case STMT_BLOCK:
        print_block(printer, stmt);
        break;
    case STMT_ASSOCIATE:
        print_associate(printer, stmt);
        break;
    case STMT_EXIT:
    case STMT_CYCLE:
        print_leave(printer, stmt);
        break;
    case STMT_LABEL:
        writer->label = stmt->label;
        writer_put(writer, "continue");
        break;
    case STMT_GOTO:
    case STMT_COMPUTED_GOTO:
    case STMT_ASSIGNED_GOTO:
    case STMT_ARITHMETIC_IF:
        print_jump(printer, stmt);
        break;
    case STMT_ASSIGN_LABEL:
        print_keyword(printer, "assign", stmt->value);
        print_keyword(printer, " to", stmt->target);
        break;
    case STMT_RETURN:
        print_keyword(printer, "return", stmt->value);
        break;
    case STMT_STOP:
        print_keyword(printer, stmt->name, stmt->value);
        break;
    case STMT_IO:
        print_io(printer, stmt);
        break;
    case STMT_ALLOCATE:
        print_allocation(printer, "allocate (", stmt);
        break;
    case STMT_DEALLOCATE:
        print_allocation(printer, "deallocate (", stmt);
        break;
    case STMT_NULLIFY:
        print_list(printer, "nullify (", stmt->items);
        break;
    case STMT_ENTRY:
        print_entry(printer, stmt);
        break;
    case STMT_REMAP:
        if (printer->directives)
            print_remap(printer, stmt);
        break;
    case STMT_ON:
        print_on(printer, stmt);
        break;
    case STMT_COMMENT:
        writer_comment(writer, stmt->name);
        break;
    case STMT_FORMAT:
    case STMT_CONTINUE:
    case STMT_DECLARATION:
        break; /* not among the statements of a valid tree */
    }
    writer_end(writer);
}
