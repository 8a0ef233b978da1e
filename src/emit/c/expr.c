/* Scalar expressions. C evaluates as the parentheses say, and converts mixed operands as Fortran
 * does, so operators mostly stay as they are. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "emit/c/printer.h"
#include "ir/intrinsic.h"

typedef enum {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_RELATION,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN,
    LEVEL_TERM
} Level;

static const struct {
    const char *spelling;
    Level level;
} operators[] = {
    [OP_ADD] = {"+", LEVEL_SUM},          [OP_SUBTRACT] = {"-", LEVEL_SUM},
    [OP_MULTIPLY] = {"*", LEVEL_PRODUCT}, [OP_DIVIDE] = {"/", LEVEL_PRODUCT},
    [OP_POWER] = {NULL, LEVEL_TERM},      [OP_CONCAT] = {NULL, LEVEL_TERM},
    [OP_EQ] = {"==", LEVEL_RELATION},     [OP_NE] = {"!=", LEVEL_RELATION},
    [OP_LT] = {"<", LEVEL_RELATION},      [OP_LE] = {"<=", LEVEL_RELATION},
    [OP_GT] = {">", LEVEL_RELATION},      [OP_GE] = {">=", LEVEL_RELATION},
    [OP_NOT] = {"!", LEVEL_SIGN},         [OP_AND] = {"&&", LEVEL_AND},
    [OP_OR] = {"||", LEVEL_OR},           [OP_EQV] = {"==", LEVEL_RELATION},
    [OP_NEQV] = {"!=", LEVEL_RELATION},
};

Expr *c_verbatim(Code code, Type type)
{
    return NEW(Expr, .kind = EXPR_NAME, .text = code, .type = type);
}

static Level level_of(const Expr *expr)
{
    if (expr->kind == EXPR_BINARY)
        return operators[expr->op].level;
    bool has_sign = expr->kind == EXPR_UNARY || (expr->kind == EXPR_INTEGER && expr->value < 0) ||
                    (expr->kind == EXPR_REAL && strchr("+-", expr->text[0]));
    return has_sign ? LEVEL_SIGN : LEVEL_TERM;
}

static Code operand(Printer *printer, const Expr *expr, Level least)
{
    Code code = c_expr(printer, expr);
    return level_of(expr) < least ? pool_format("(%s)", code) : code;
}

Code c_term(Printer *printer, const Expr *expr)
{
    return operand(printer, expr, LEVEL_TERM);
}

static Code cast(Printer *printer, Type type, Code term)
{
    return pool_format("(%s)%s", c_type(printer, type), term);
}

/* Constants */

static Code integer_literal(Printer *printer, const Expr *expr)
{
    if (expr->value == INT64_MIN || (expr->value == INT32_MIN && expr->type.kind <= 4))
        return expr->value == INT64_MIN ? "INT64_MIN" : "INT32_MIN";
    Code digits = pool_format("%" PRId64 "%s", expr->value, expr->type.kind == 8 ? "L" : "");
    return expr->type.kind > 8 ? cast(printer, expr->type, digits) : digits;
}

static Code real_literal(const Expr *expr)
{
    char *digits = pool_string(expr->text, strlen(expr->text));
    char *exponent = strpbrk(digits, "dDqQeE");
    if (exponent)
        *exponent = strcmp(exponent + 1, "0") == 0 ? '\0' : 'e';
    const char *suffix = c_math_suffix(expr->type);
    return pool_format("%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0",
                       suffix[0] == 'l' ? "L" : suffix);
}

static uint64_t boz_value(const Expr *boz)
{
    const char *text = boz->text;
    int letter = strchr("'\"", text[0]) ? text[strlen(text) - 1] : text[0];
    int base = strchr("bB", letter) ? 2 : 16;
    return strtoull(strpbrk(text, "'\"") + 1, NULL, strchr("oO", letter) ? 8 : base);
}

/* The value that has these bytes. */
static Code reinterpreted(Printer *printer, Type type, Code source_member, Code source)
{
    return pool_format("((union { %s; %s; }){%s}).value", source_member,
                       c_declarator(c_type(printer, type), "value"), source);
}

static Code hollerith_as(Printer *printer, const Expr *text, Type type)
{
    int64_t bytes = 0;
    constant_type_bytes(type, &bytes);
    char *padded = memset(pool_allocate((size_t)bytes + 1), ' ', (size_t)bytes);
    memcpy(padded, text->text, (size_t)(text->value < bytes ? text->value : bytes));
    return reinterpreted(printer, type, pool_format("char text[%" PRId64 "]", bytes),
                         c_string(padded, bytes));
}

Code c_converted(Printer *printer, const Expr *expr, Type type)
{
    BaseType from = expr->type.base;
    if (expr->kind == EXPR_HOLLERITH || expr->kind == EXPR_STRING)
        return hollerith_as(printer, expr, type);
    if (from == TYPE_CHARACTER) {
        flatten_refuse(expr->at, "a string as a number");
        return "0";
    }
    if (expr->kind == EXPR_BOZ && type.base == TYPE_REAL)
        return reinterpreted(printer, type, type.kind == 4 ? "uint32_t bits" : "uint64_t bits",
                             c_expr(printer, expr));
    if (type.base == TYPE_LOGICAL && from == TYPE_INTEGER)
        return pool_format("(%s != 0)", c_term(printer, expr));
    /* C converts all the same, but would warn where a constant changes. */
    bool narrows = (type.base == TYPE_INTEGER && from != TYPE_INTEGER) ||
                   (type.base == TYPE_REAL && from == TYPE_COMPLEX) ||
                   (type.base == TYPE_REAL && type.kind == 4 && from == TYPE_INTEGER &&
                    (expr->kind != EXPR_INTEGER || llabs(expr->value) > 1 << 24));
    return narrows ? cast(printer, type, c_term(printer, expr)) : c_expr(printer, expr);
}

Code c_index(Printer *printer, const Expr *expr)
{
    if (expr->kind == EXPR_INTEGER && expr->value != INT64_MIN)
        return pool_format("%" PRId64, expr->value);
    if (intrinsic_is_inquiry(expr))
        return c_bare(c_inquiry(printer, expr));
    return c_bare(c_converted(printer, expr, type_integer(INDEX_KIND)));
}

/* Operators */

static bool varies(const Expr *expr)
{
    return expr_is_call(expr) ||
           (expr->kind == EXPR_SYMBOL && expr->symbol->kind != SYMBOL_CONSTANT);
}

/* As gfortran: the power of constants is rounded once, and others come from multiplying. */
static Code power(Printer *printer, const Expr *expr)
{
    Type type = expr->type, exponent = expr->operands[1]->type;
    Code *operands = CODES(c_expr(printer, expr->operands[0]), c_expr(printer, expr->operands[1]));
    const char *suffix = c_math_suffix(type);
    if (exponent.base != TYPE_INTEGER || (type.base == TYPE_REAL && !expr_has(expr, varies)))
        return c_call_text(pool_format("%spow%s", type.base == TYPE_COMPLEX ? "c" : "", suffix),
                           operands);
    if (type.base == TYPE_REAL && exponent.kind <= 4 && suffix[0] != 'q')
        return c_call_text(pool_format("__builtin_powi%s", suffix), operands);
    return c_call_text(pool_format("hpfc_power_%s", c_kind_suffix(type)), operands);
}

static bool is_typeless(const Expr *expr)
{
    return expr->kind == EXPR_HOLLERITH || expr->kind == EXPR_BOZ || expr->kind == EXPR_STRING;
}

/* Compilers like to see parentheses around && within ||, and around what is compared. */
static Code side_of(Printer *printer, const Expr *binary, int side)
{
    const Expr *own = binary->operands[side], *other = binary->operands[1 - side];
    Level level = operators[binary->op].level;
    if (is_typeless(own))
        return c_converted(printer, own,
                           is_typeless(other) ? type_integer(INDEX_KIND) : other->type);
    if (binary->op >= OP_EQV)
        return c_term(printer, own);
    if (level == LEVEL_OR && level_of(own) == LEVEL_AND)
        return c_term(printer, own);
    return operand(printer, own, level + side);
}

static Code binary(Printer *printer, const Expr *expr)
{
    const Expr *left = expr->operands[0], *right = expr->operands[1];
    const char *spelling = operators[expr->op].spelling;
    if (expr->op == OP_POWER)
        return power(printer, expr);
    if (expr->op == OP_CONCAT)
        return c_text(printer, expr);
    /* Compilers warn where a whole number is compared with itself. */
    if (operators[expr->op].level == LEVEL_RELATION && !expr_has(left, expr_is_call) &&
        expr_equal(left, right) &&
        (left->type.base == TYPE_INTEGER || left->type.base == TYPE_LOGICAL))
        return strchr("=<>", spelling[0]) && spelling[1] ? "true" : "false";
    bool has_number = (left->type.base && left->type.base != TYPE_CHARACTER) ||
                      (right->type.base && right->type.base != TYPE_CHARACTER);
    if (!has_number && left->kind != EXPR_BOZ)
        return c_compare_strings(printer, left, right, spelling);
    return pool_format("%s %s %s", side_of(printer, expr, 0), spelling, side_of(printer, expr, 1));
}

static Code pair(Printer *printer, const Expr *expr)
{
    Type part = {TYPE_REAL, .kind = expr->type.kind};
    Code *parts = NULL;
    FOR_EACH (number, expr->operands) {
        bool fits = number->type.base == TYPE_REAL && number->type.kind == part.kind;
        arrput(parts,
               fits ? c_expr(printer, number) : cast(printer, part, c_term(printer, number)));
    }
    return c_call_text("HPFC_PAIR", parts);
}

static Code designator(Printer *printer, const Expr *expr)
{
    if (expr->type.base == TYPE_CHARACTER)
        return c_text(printer, expr);
    Code constant = expr->kind == EXPR_SYMBOL ? c_built_in_constant(expr->symbol) : NULL;
    return constant ? constant : c_lvalue(printer, expr);
}

Code c_expr(Printer *printer, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_INTEGER:
        return integer_literal(printer, expr);
    case EXPR_REAL:
        return real_literal(expr);
    case EXPR_COMPLEX:
        return pair(printer, expr);
    case EXPR_LOGICAL:
        return expr->value ? "true" : "false";
    case EXPR_STRING:
    case EXPR_HOLLERITH:
        return c_text(printer, expr);
    case EXPR_BOZ:
        return pool_format("0x%" PRIx64, boz_value(expr));
    case EXPR_UNARY:
        return pool_format("%s%s", operators[expr->op].spelling,
                           c_term(printer, expr->operands[0]));
    case EXPR_BINARY:
        return binary(printer, expr);
    case EXPR_PAREN:
        return pool_format("(%s)", c_bare(c_expr(printer, expr->operands[0])));
    case EXPR_CALL:
        return c_call(printer, expr, NULL);
    case EXPR_INTRINSIC:
        return c_intrinsic(printer, expr);
    case EXPR_NAME:
        return expr->text;
    default:
        return designator(printer, expr);
    }
}
