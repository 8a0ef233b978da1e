/* Values as arguments: their addresses, and descriptors of arrays and sections. */
#include "emit/c/printer.h"
#include "normalize/array/shape.h"

Code c_index_list(Code const *numbers)
{
    return pool_format("(int64_t[]){%s}", c_join(numbers, ", "));
}

Code *c_given_bounds(Printer *printer, const Expr *subscripted)
{
    Code *bounds = NULL;
    for (int i = 1; i < COUNT(subscripted->operands); i++)
        for (int side = 0; side < 2; side++)
            if (subscripted->operands[i]->operands[side])
                arrput(bounds, c_index(printer, subscripted->operands[i]->operands[side]));
    return bounds;
}

/* C has no empty arrays. */
static Code list_of(Printer *printer, const Expr *list)
{
    Code *items = NULL;
    FOR_EACH (item, list->operands)
        arrput(items, list->type.base == TYPE_INTEGER && item->type.base == TYPE_INTEGER &&
                              list->type.kind == INDEX_KIND
                          ? c_index(printer, item)
                          : c_bare(c_converted(printer, item, list->type)));
    return pool_format("(%s[]){%s}", c_type(printer, list->type),
                       items ? c_join(items, ", ") : "0");
}

static bool has_address(const Expr *value)
{
    if (value->kind == EXPR_SYMBOL && value->symbol->kind == SYMBOL_CONSTANT)
        return value->symbol->initial && !form_is_initialized(value->symbol);
    return value->kind >= EXPR_SYMBOL && value->kind <= EXPR_COMPONENT;
}

static Code scalar_address(Printer *printer, const Expr *value)
{
    if (value->type.base == TYPE_CHARACTER || value->kind == EXPR_HOLLERITH)
        return c_chars(printer, value);
    if (has_address(value))
        return c_address_of(c_lvalue(printer, value));
    Type type = value->kind == EXPR_BOZ ? type_integer(INDEX_KIND) : value->type;
    return pool_format(type.base == TYPE_DERIVED ? "(%s[]){%s}" : "&(%s){%s}",
                       c_type(printer, type), c_bare(c_expr(printer, value)));
}

static Expr *first_element(Printer *printer, const Expr *section)
{
    Expr *whole = section->operands[0], **subscripts = NULL;
    for (int d = 0; d < whole->rank; d++) {
        Expr *subscript = section->operands[d + 1];
        if (subscript->kind == EXPR_TRIPLET)
            subscript = subscript->operands[0];
        if (!subscript && !form_is_described(whole->symbol))
            subscript = whole->symbol->dimensions[d].lower;
        arrput(subscripts,
               subscript ? subscript
                         : c_verbatim(c_bound(printer, whole, d, false), type_integer(INDEX_KIND)));
    }
    return build_subscript(whole, subscripts);
}

Code c_address(Printer *printer, const Expr *value, bool may_change)
{
    if (value->rank == 0)
        return scalar_address(printer, value);
    if (value->kind == EXPR_ARRAY)
        return list_of(printer, value);
    if (!form_is_contiguous(value)) {
        printer->function->needs_release = true;
        return c_call_text("hpfc_packed",
                           CODES(c_descriptor(printer, value), may_change ? "true" : "false"));
    }
    if (!form_whole(value))
        return c_element_address(printer, first_element(printer, value));
    return form_is_described(value->symbol) ? c_held_address(printer, value)
                                            : c_object(printer, value);
}

static Code describe_whole(Printer *printer, const Expr *value)
{
    Code *arguments = CODES(c_address(printer, value, false), c_element_bytes(printer, value),
                            pool_format("%d", value->rank));
    if (value->kind == EXPR_ARRAY) {
        arguments[0] = pool_format("(%s)", arguments[0]);
        APPEND_ALL(arguments, CODES("1", pool_format("%d", COUNT(value->operands))));
    } else if (value->rank == 0) {
        arrput(arguments, "0");
    }
    for (int d = 0; value->kind != EXPR_ARRAY && d < value->rank; d++)
        APPEND_ALL(arguments,
                   CODES(c_bound(printer, value, d, false), c_bound(printer, value, d, true)));
    return c_call_text("HPFC_ARRAY", arguments);
}

static Code describe_section(Printer *printer, const Expr *section)
{
    const Expr *whole = section->operands[0];
    Code *arguments = CODES(c_descriptor(printer, whole));
    for (int d = 0; d < whole->rank; d++) {
        const Expr *subscript = section->operands[d + 1];
        if (subscript->kind != EXPR_TRIPLET) {
            APPEND_ALL(arguments, CODES(c_index(printer, subscript), "0", "0"));
            continue;
        }
        Expr **parts = subscript->operands;
        for (int side = 0; side < 2; side++)
            arrput(arguments,
                   parts[side] ? c_index(printer, parts[side]) : c_bound(printer, whole, d, side));
        arrput(arguments, parts[2] ? c_index(printer, parts[2]) : "1");
    }
    return c_call_text("HPFC_SECTION", arguments);
}

/* How far into an element of `array` the part lies. */
static Code *offsets_within(Printer *printer, const Expr *part, const Expr *array)
{
    if (part == array)
        return NULL;
    const Expr *parent = part->operands[0];
    Code *terms = offsets_within(printer, parent, array);
    if (part->kind == EXPR_COMPONENT)
        arrput(terms, pool_format("offsetof(%s, %s)", c_type(printer, parent->type),
                                  c_member(printer, parent->type, part->symbol)));
    else if (part->kind == EXPR_SUBSCRIPT)
        arrput(terms,
               pool_format("(%s) * %s", c_position(printer, part), c_element_bytes(printer, part)));
    else
        arrput(terms,
               part->operands[1] ? pool_format("%s - 1", c_term(printer, part->operands[1])) : "0");
    return terms;
}

Code c_descriptor(Printer *printer, const Expr *value)
{
    const Symbol *whole = form_whole(value);
    if (whole && form_is_described(whole))
        return c_address_of(c_object(printer, value));
    if (whole || value->rank == 0 || value->kind == EXPR_ARRAY)
        return describe_whole(printer, value);
    const Expr *array = shape_ranked_part((Expr *)value);
    if (array == value)
        return describe_section(printer, value);
    return c_call_text("HPFC_FIELD", CODES(c_descriptor(printer, array),
                                           c_join(offsets_within(printer, value, array), " + "),
                                           c_element_bytes(printer, value)));
}

Code c_location(Printer *printer, const Expr *subject)
{
    if (subject->kind == EXPR_SYMBOL && subject->symbol->kind == SYMBOL_PROCEDURE)
        return c_procedure_value(printer, subject);
    if (subject->rank > 0 && !form_is_contiguous(subject))
        return pool_format("(%s)->base", c_descriptor(printer, subject));
    return c_address(printer, subject, false);
}
