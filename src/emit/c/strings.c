/* Strings. A variable or a literal is an address and a length; what is computed is a hpfc_text. */
#include <inttypes.h>
#include <string.h>

#include "emit/c/printer.h"

/* The runtime's C_NULL_CHAR, which has no value in the tree. */
static bool is_terminator(const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL && form_is_built_in(expr->symbol) && !expr->symbol->initial &&
           name_is(expr->symbol->name, "c_null_char");
}

/* The literal that it is or names, or null. */
static const Expr *literal_of(const Expr *string)
{
    if (string->kind == EXPR_STRING || string->kind == EXPR_HOLLERITH)
        return string;
    if (is_terminator(string))
        return NEW(Expr, .kind = EXPR_STRING, .text = "", .value = 1);
    if (string->kind != EXPR_SYMBOL || string->symbol->kind != SYMBOL_CONSTANT ||
        !form_is_initialized(string->symbol))
        return NULL;
    const Expr *value = string->symbol->initial;
    int64_t length = value->value;
    constant_integer(string->symbol->type.length, &length);
    length = length > 0 ? length : 0;
    char *text = memset(pool_allocate((size_t)length + 1), ' ', (size_t)length);
    memcpy(text, value->text, (size_t)(length < value->value ? length : value->value));
    return NEW(Expr, .kind = EXPR_STRING, .text = text, .value = length);
}

static bool is_computed(const Expr *string)
{
    return !literal_of(string) && (string->kind < EXPR_SYMBOL || string->kind > EXPR_COMPONENT);
}

Code c_chars(Printer *printer, const Expr *string)
{
    const Expr *literal = literal_of(string);
    if (string->kind == EXPR_BINARY && is_terminator(string->operands[1]))
        literal = literal_of(string->operands[0]);
    if (literal)
        return c_string(literal->text, literal->value);
    if (is_computed(string))
        return pool_format("%s.at", c_text(printer, string));
    if (string->kind == EXPR_SUBSCRIPT)
        return c_element_address(printer, string);
    if (string->kind != EXPR_SUBSTRING)
        return form_is_held(string->symbol) ? c_held_address(printer, string)
                                            : c_object(printer, string);
    Code whole = c_chars(printer, string->operands[0]);
    if (!string->operands[1])
        return whole;
    Code skipped = c_index(printer, build_subtract(string->operands[1], build_integer(1)));
    return strcmp(skipped, "0") == 0 ? whole : pool_format("(&%s[%s])", whole, skipped);
}

static Code substring_length(Printer *printer, const Expr *substring)
{
    Expr *first = substring->operands[1], *last = substring->operands[2];
    int64_t from = 1, to = 0;
    if (first && expr_equal(first, last))
        return "1";
    if ((!first || constant_integer(first, &from)) && constant_integer(last, &to))
        return pool_format("%" PRId64, to >= from ? to - from + 1 : 0);
    return c_call_text("hpfc_extent", CODES(first ? c_index(printer, first) : "1",
                                            last ? c_index(printer, last)
                                                 : c_length(printer, substring->operands[0])));
}

Code c_length(Printer *printer, const Expr *string)
{
    int64_t length = 0;
    if (literal_of(string))
        return pool_format("%" PRId64, literal_of(string)->value);
    if (is_computed(string))
        return pool_format("%s.length", c_text(printer, string));
    if (string->kind == EXPR_SUBSTRING)
        return substring_length(printer, string);
    if (string->kind == EXPR_SUBSCRIPT)
        return c_length(printer, string->operands[0]);
    const Symbol *symbol = string->symbol;
    if (constant_integer(symbol->type.length, &length))
        return pool_format("%" PRId64, length > 0 ? length : 0);
    if (form_is_described(symbol) || form_is_held(symbol))
        return c_field(printer, string, form_is_held(symbol) ? "length" : "element_bytes");
    if (!form_has_assumed_length(symbol))
        return c_term(printer, symbol->type.length);
    return c_home(printer, symbol)->length;
}

Code c_text(Printer *printer, const Expr *string)
{
    if (string->type.kind > 1 && !expr_variable(string))
        flatten_refuse(printer->function->at, "a string of wide characters");
    if (literal_of(string))
        return pool_format("HPFC_TEXT(%s)", c_chars(printer, string));
    if (!is_computed(string))
        return c_call_text("hpfc_text_at",
                           CODES(c_chars(printer, string), c_length(printer, string)));
    if (string->kind == EXPR_PAREN)
        return c_text(printer, string->operands[0]);
    if (string->kind != EXPR_BINARY)
        return c_expr(printer, string);
    printer->function->needs_release = true;
    return c_call_text("hpfc_concat", CODES(c_text(printer, string->operands[0]),
                                            c_text(printer, string->operands[1])));
}

static bool is_one_character(Printer *printer, const Expr *string)
{
    return !is_computed(string) && strcmp(c_length(printer, string), "1") == 0;
}

Code c_compare_strings(Printer *printer, const Expr *left, const Expr *right, const char *relation)
{
    bool tests_equality = strchr("=!", relation[0]);
    if (tests_equality && is_one_character(printer, left) && is_one_character(printer, right))
        return pool_format("*%s %s *%s", c_chars(printer, left), relation, c_chars(printer, right));
    Code order = c_call_text("hpfc_compare", CODES(c_text(printer, left), c_text(printer, right)));
    return pool_format("%s %s 0", order, relation);
}

void c_assign_string(Printer *printer, const Expr *target, const Expr *value)
{
    const Expr *array = target->kind == EXPR_SUBSCRIPT ? target->operands[0] : target;
    const Symbol *symbol = form_whole(array);
    bool is_deferred =
        symbol && form_has_deferred_length(symbol) && (symbol->attributes & ATTR_ALLOCATABLE);
    Code text = c_text(printer, value);
    if (is_deferred && array == target)
        c_line(printer, "hpfc_renew_text(%s, %s);", c_address_of(c_object(printer, target)), text);
    else if (is_deferred && (symbol->attributes & ATTR_TEMPORARY))
        c_line(printer, "hpfc_store_text(%s, %s, %s);", c_descriptor(printer, array),
               c_position(printer, target), text);
    else if (is_one_character(printer, target) && is_one_character(printer, value))
        c_line(printer, "*%s = *%s;", c_chars(printer, target), c_chars(printer, value));
    else
        c_line(printer, "hpfc_set_text(%s, %s);", c_text(printer, target), text);
}
