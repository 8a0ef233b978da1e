/* Builds the syntax of executable statements, and of the directives that advise on them. */
#include "front/parser.h"

Stmt *parser_stmt(const Parser *parser, StmtKind kind)
{
    return NEW(Stmt, .kind = kind, .at = parser->parsed.at);
}

Stmt *parser_valued(const Parser *parser, StmtKind kind, Expr *value)
{
    return parser_assignment(parser, kind, NULL, value);
}

Stmt *parser_assignment(const Parser *parser, StmtKind kind, Expr *target, Expr *value)
{
    return NEW(Stmt, .kind = kind, .at = parser->parsed.at, .target = target, .value = value);
}

Stmt *parser_conditional(const Parser *parser, StmtKind kind, Expr *condition, Stmt *governed)
{
    return NEW(Stmt, .kind = kind, .at = parser->parsed.at, .condition = condition,
               .body = governed ? VECTOR(Stmt *, governed) : NULL);
}

Stmt *parser_jump(const Parser *parser, StmtKind kind, Expr **labels, Expr *value)
{
    return NEW(Stmt, .kind = kind, .at = parser->parsed.at, .items = labels, .value = value);
}

/* The header is a list of `index = first:last:step`, and perhaps a mask. */
Stmt *parser_concurrent(Parser *parser, StmtKind kind, Expr **header, Stmt *governed)
{
    Stmt *stmt = parser_conditional(parser, kind, NULL, governed);
    FOR_EACH (part, header) {
        bool is_triplet = part->kind == EXPR_TRIPLET;
        if (is_triplet && part->keyword && part->operands[0] && part->operands[1]) {
            arrins(part->operands, 0, parser_name(part->at, part->keyword));
            arrput(stmt->items, parser_node(EXPR_IMPLIED_DO, part->at, part->operands));
        } else if (!is_triplet && !part->keyword && stmt->items && part == arrlast(header)) {
            stmt->condition = part;
        } else {
            statement_error(parser->statement, part->at, "expected 'index = first:last'");
        }
    }
    return stmt;
}

Stmt *parser_allocation(Parser *parser, StmtKind kind, const Expr *type, Expr **arguments)
{
    Stmt *stmt = parser_stmt(parser, kind);
    if (type)
        stmt->declaration = NEW(Declaration, .kind = DECLARE_ENTITIES, .at = type->at,
                                .type = parser_type_named(parser, type));
    FOR_EACH (argument, arguments) {
        Expr ***list = argument->keyword ? &stmt->specifiers : &stmt->items;
        arrput(*list, argument);
    }
    return stmt;
}

/* Input and output */

static Expr *io_specifier(Parser *parser, Expr *specifier, int position, bool transfers)
{
    if (!specifier->keyword && position > (transfers ? 1 : 0))
        statement_error(parser->statement, specifier->at, "this specifier needs a keyword");
    if (!specifier->keyword)
        specifier->keyword = name_of(position == 0 ? "unit" : "fmt");
    bool is_label = name_among(specifier->keyword, "err end eor") ||
                    (name_is(specifier->keyword, "fmt") && specifier->kind == EXPR_INTEGER);
    return is_label ? parser_label(parser, specifier) : specifier;
}

Stmt *parser_io(Parser *parser, const Keyword *keyword, Expr **specifiers, Expr **items)
{
    Stmt *stmt = parser_stmt(parser, STMT_IO);
    const char *word = keyword->word;
    stmt->name = name_of(name_is(word, "print")      ? "write"
                         : name_is(word, "end file") ? "endfile"
                                                     : word);
    bool transfers = name_among(stmt->name, "read write");
    FOR_INDEX (i, specifiers)
        arrput(stmt->specifiers, io_specifier(parser, specifiers[i], i, transfers));
    if (items && !transfers && !name_is(stmt->name, "inquire"))
        statement_error(parser->statement, items[0]->at, "%s takes no list of items",
                        keyword_capitals(word));
    stmt->items = items;
    return stmt;
}

/* PRINT format, READ format, and REWIND unit with its like. */
Stmt *parser_short_io(Parser *parser, const Keyword *keyword, Expr *first, Expr **items)
{
    Expr **specifiers = VECTOR(Expr *, first);
    if (name_among(keyword->word, "read print"))
        arrins(specifiers, 0, parser_node(EXPR_STAR, parser->parsed.at, NULL));
    else if (name_among(keyword->word, "write open close inquire wait"))
        statement_error(parser->statement, first->at, "expected '(' after %s",
                        keyword_capitals(keyword->word));
    return parser_io(parser, keyword, specifiers, items);
}

/* INDEPENDENT, ON and UNIMODULAR */

void parser_clause(Parser *parser, Position at, Name name, Expr **arguments)
{
    Advice *advice = parser->parsed.advice;
    if (name_is(name, "resident")) {
        advice->resident = true;
    } else if (name_is(name, "new") && arguments) {
        APPEND_ALL(advice->fresh, arguments);
    } else if (name_is(name, "reduction") && arguments) {
        FOR_EACH (argument, arguments) { /* REDUCTION(MAX: x) names its operator too */
            bool has_operator = argument->kind == EXPR_TRIPLET && argument->operands[1];
            arrput(advice->reductions, has_operator ? argument->operands[1] : argument);
        }
    } else if (name_among(name, "on onhome on_home") && COUNT(arguments) == 1) {
        advice->home = arguments[0];
    } else {
        statement_error(parser->statement, at,
                        "invalid clause '%s'; expected NEW(...), REDUCTION(...), ON HOME(...) or "
                        "RESIDENT",
                        keyword_capitals(name));
    }
}

void parser_independent_indices(Parser *parser, Expr **indices)
{
    FOR_EACH (index, indices) {
        if (index->kind != EXPR_NAME)
            statement_error(parser->statement, index->at, "expected the index of a loop");
        arrput(parser->parsed.independent_indices, index->name);
    }
}

void parser_matrix_row(Parser *parser, Expr **entries)
{
    int64_t *row = NULL;
    FOR_EACH (entry, entries) {
        bool is_signed = entry->kind == EXPR_UNARY && entry->op <= OP_SUBTRACT;
        const Expr *literal = is_signed ? entry->operands[0] : entry;
        if (literal->kind != EXPR_INTEGER)
            statement_error(parser->statement, entry->at, "expected an integer literal");
        arrput(row, is_signed && entry->op == OP_SUBTRACT ? -literal->value : literal->value);
    }
    if (!parser->parsed.advice)
        parser->parsed.advice = NEW(Advice, .at = parser->parsed.at);
    arrput(parser->parsed.advice->matrix, row);
}
