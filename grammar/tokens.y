/* One Fortran statement or HPF directive, in LALR(1) with no conflicts. The classifier has found
 * the keywords, and src/front/blocks.c assembles the statements, so neither is done here. Whether
 * f(x) is an array or a function is left to sema.
 *
 * The build joins this file and the other .y files, in the order that src/CMakeLists.txt gives. */

%require "3.6"
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.location.type {Extent}
%define parse.error custom
%locations
%expect 0
%param {void *scanner}
%parse-param {Parser *parser}

%code requires {
#include "front/parser.h"
}

%code {
#include "front/capacity.h"

int yylex(YYSTYPE *value, Extent *extent, void *scanner);
static void yyerror(const Extent *extent, void *scanner, Parser *parser, const char *message);

#define YYLLOC_DEFAULT(whole, parts, count)                                                        \
    do {                                                                                           \
        (whole) = (Extent){.offset = YYRHSLOC(parts, (count) > 0).offset};                         \
        for (int part = 1; part <= (count); part++)                                                \
            if (YYRHSLOC(parts, part).height > (whole).height)                                     \
                (whole).height = YYRHSLOC(parts, part).height;                                     \
    } while (0)

/* A deep stack must lie where the collector sees what it holds. */
#define YYMALLOC pool_allocate
#define YYFREE(block) ((void)(block))

#define AT(extent) parser_position(parser, extent)
#define PARSED (&parser->parsed)
#define DECLARATION parser_declaration(parser)
#define DIRECTIVE (&DECLARATION->directive)
#define HEADING (parser_unit(parser)->heading)
#define LIST(...) VECTOR(Expr *, __VA_ARGS__)
#define APPENDED(list, element) (arrput(list, element), list)
#define TALLER(whole, node) ((whole).height++, node)
#define OPERATION(whole, where, op, left, right)                                                   \
    TALLER(whole, parser_operation(AT(where), op, left, right))
#define REFUSE(where, feature)                                                                     \
    do {                                                                                           \
        statement_error(parser->statement, AT(where), "%s is not supported", feature);             \
        YYABORT;                                                                                   \
    } while (0)
}

%union {
    const Keyword *keyword;
    Name name;
    Operator op;
    Expr *expr;
    Expr **exprs;
    Stmt *stmt;
    Entity entity;
    TypeSyntax type;
}

%token YYEOF 0 "the end of the statement"
%token <name> NAME "a name" GENERIC "a generic" DEFINED "an operator"
%token <expr> INTEGER "an integer" CONSTANT "a constant" STRING "a string"
%token <op> COMPARISON EQUIVALENT
%token NOT AND OR POWER CONCAT DOTS FORMAT_TEXT "a format in parentheses"
%token ARROW "'=>'" COLONS "'::'" ARRAY_OPEN "'(/'" ARRAY_CLOSE "'/)'"

%token <keyword> INTRINSIC_TYPE ATTRIBUTE PREFIX IO SHORT_IO STOP LEAVE RELEASE
%token PROGRAM MODULE BLOCK_DATA SUBROUTINE FUNCTION ENTRY RESULT EXTRINSIC CONTAINS END
%token INTERFACE ABSTRACT_INTERFACE MODULE_PROCEDURE PROCEDURE TYPE ENUM ENUMERATOR
%token BIND DIMENSION INTENT PARAMETER PUBLIC COMMON DATA EQUIVALENCE NAMELIST FORMAT
%token IMPLICIT IMPLICIT_NONE IMPORT USE ONLY
%token IF THEN ELSE ELSE_IF DO WHILE CONCURRENT SELECT CASE CASE_DEFAULT WHERE ELSE_WHERE FORALL
%token BLOCK ASSOCIATE ALLOCATE ASSIGN TO CALL CONTINUE GO_TO RETURN

%token <keyword> DISTRIBUTE ALIGN MAPPING_ATTRIBUTE SEQUENCE
%token PROCESSORS TEMPLATE SHADOW VIEW OF RANGE MAPPING_DIMENSION WITH ONTO
%token INDEPENDENT UNIMODULAR ON BEGIN TASK_REGION

%type <name> optional_name generic_name block_name
%type <op> sign
%type <expr> expr sum signed_term term signed_factor factor operand primary designator variable
%type <expr> optional_expr argument subscript star item implied_do label length condition format
%type <expr> data_value data_constant data_object selector allocation case_value
%type <exprs> parenthesized optional_parenthesized list arguments items optional_items
%type <exprs> pair_start implied_items labels data_values data_objects selectors allocations
%type <exprs> case_values
%type <stmt> action assignment where forall opening loop_control bounds branch
%type <entity> named shaped sized entity
%type <type> type starred_type

%left DEFINED
%left EQUIVALENT
%left OR
%left AND
%precedence NOT
%nonassoc COMPARISON
%left CONCAT

%%
