/* The state of parsing one statement, and the actions that the grammar calls to build its tree. */
#ifndef HPFC_FRONT_PARSER_H
#define HPFC_FRONT_PARSER_H

#include "front/classify.h"

/* What the grammar knows of a phrase besides its value. */
typedef struct {
    int offset; /* of its first character */
    int height; /* of the tallest expression in it */
} Extent;

/* A statement is one of: a Stmt, declarations, a heading, or a directive's advice. */
typedef struct {
    Position at;
    Role role;
    Construct construct;
    int label;
    bool is_broken;
    Name name;    /* the construct's, before its first statement or after a later one */
    int do_label; /* DO 10 */
    Stmt *stmt;
    Declaration **declarations;
    Unit *unit;
    Advice *advice;
    Name *independent_indices; /* INDEPENDENT (i, j) */
} Parsed;

typedef struct {
    Statement *statement;
    Classification classification;
    void *scanner;
    int next_mark, next_literal;
    int token_offset;
    Parsed parsed;
} Parser;

/* grammar/scanner.l: runs the grammar over the classified statement. */
void parser_run(Parser *parser);

Position parser_position(const Parser *parser, Extent extent);

/* expressions.c */

Expr *parser_node(ExprKind kind, Position at, Expr **operands);
Expr *parser_name(Position at, Name name);
Expr *parser_operation(Position at, Operator op, Expr *left, Expr *right); /* unary: no left */
Expr *parser_defined_operation(Position at, Name name, Expr *left, Expr *right);
Expr *parser_apply(Expr *base, Expr **arguments);
Expr *parser_triplet(Position at, Expr *first, Expr *last, Expr *stride);
Expr *parser_implied_do(Position at, const Stmt *control, Expr **items);
Expr *parser_constructor(Parser *parser, Position at, const Expr *type, Expr **items);
Expr *parser_keyword(Name keyword, Expr *argument);
Expr *parser_label(Parser *parser, Expr *integer);

/* Tokens. Each is at the scanner's current token. */
Name parser_scan_name(Parser *parser, const char *text);
Name parser_scan_generic(const char *text);
Expr *parser_scan_constant(Parser *parser, ExprKind kind, const char *text);
Expr *parser_scan_literal(Parser *parser, ExprKind kind, const char *kind_prefix);
Expr *parser_scan_boz(Parser *parser, char base);

/* declarations.c: these work on the statement's last declaration. */

Declaration *parser_declare(Parser *parser, DeclarationKind kind);
Declaration *parser_declaration(Parser *parser);
TypeSyntax parser_type(Parser *parser, const Keyword *keyword, Expr **parameters, Expr *starred);
TypeSyntax parser_type_named(Parser *parser, const Expr *name);
void parser_intent(Parser *parser, Position at, Name intent);
void parser_bind(Parser *parser, Position at, Expr **arguments);
void parser_implicit(Parser *parser, TypeSyntax type, Expr **ranges);
void parser_use_nature(Parser *parser, Position at, Name nature);
void parser_procedure_interface(Parser *parser, Expr **arguments, Position at);
void parser_entity(Parser *parser, Entity entity);
void parser_initialized_entity(Parser *parser, Entity entity, Expr **values);
Unit *parser_unit(Parser *parser);
void parser_heading(Parser *parser, UnitKind kind, Name name);
void parser_prefix(Parser *parser, const Keyword *prefix);
void parser_extrinsic(Parser *parser, Expr **arguments);

/* statements.c */

Stmt *parser_stmt(const Parser *parser, StmtKind kind);
Stmt *parser_valued(const Parser *parser, StmtKind kind, Expr *value);
Stmt *parser_conditional(const Parser *parser, StmtKind kind, Expr *condition, Stmt *governed);
Stmt *parser_jump(const Parser *parser, StmtKind kind, Expr **labels, Expr *value);
Stmt *parser_assignment(const Parser *parser, StmtKind kind, Expr *target, Expr *value);
Stmt *parser_concurrent(Parser *parser, StmtKind kind, Expr **header, Stmt *governed);
Stmt *parser_allocation(Parser *parser, StmtKind kind, const Expr *type, Expr **arguments);
Stmt *parser_io(Parser *parser, const Keyword *keyword, Expr **specifiers, Expr **items);
Stmt *parser_short_io(Parser *parser, const Keyword *keyword, Expr *first, Expr **items);
void parser_clause(Parser *parser, Position at, Name name, Expr **arguments);
void parser_independent_indices(Parser *parser, Expr **indices);
void parser_matrix_row(Parser *parser, Expr **entries);

#endif
