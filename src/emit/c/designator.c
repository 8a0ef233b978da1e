/* Variables and their scalar parts. An array of several dimensions, or one with a descriptor, gets
 * a macro of its own name, so that its elements read as they do in Fortran. */
#include <string.h>

#include "emit/c/printer.h"

Code c_address_of(Code object)
{
    Code bare = c_bare(object);
    return bare[0] == '*' ? bare + 1 : pool_format("&%s", object);
}

static Code pointed_at(Code pointer)
{
    return pool_format("(*%s)", pointer);
}

static Code member_of(Code structure, Code member)
{
    Code bare = c_bare(structure);
    if (bare[0] == '*' && !strpbrk(bare, "( "))
        return pool_format("%s->%s", bare + 1, member);
    return pool_format("%s.%s", structure, member);
}

Code c_object(Printer *printer, const Expr *whole)
{
    if (whole->kind == EXPR_COMPONENT) {
        const Expr *structure = whole->operands[0];
        return member_of(c_expr(printer, structure),
                         c_member(printer, structure->type, whole->symbol));
    }
    const Home *home = c_home(printer, whole->symbol);
    return home->is_indirect && !c_decays(whole->symbol) ? pointed_at(home->name) : home->name;
}

Code c_held_address(Printer *printer, const Expr *whole)
{
    Code object = c_object(printer, whole);
    if (form_is_described(whole->symbol))
        return member_of(object, "base");
    return whole->type.base == TYPE_CHARACTER ? member_of(object, "at") : object;
}

Code c_field(Printer *printer, const Expr *whole, const char *field)
{
    return member_of(c_object(printer, whole), field);
}

static Expr *folded(Expr *expr, int kind)
{
    int64_t value = 0;
    return constant_integer(expr, &value) ? build_integer_of_kind(value, kind) : expr;
}

Code c_bound(Printer *printer, const Expr *whole, int dimension, bool is_upper)
{
    if (form_is_described(whole->symbol))
        return c_field(printer, whole,
                       pool_format("dim[%d].%s", dimension, is_upper ? "upper" : "lower"));
    Bounds bounds = whole->symbol->dimensions[dimension];
    bool has_upper = is_upper && bounds.upper->kind != EXPR_STAR;
    return c_index(printer, folded(has_upper ? bounds.upper : bounds.lower, 4));
}

Code c_element_bytes(Printer *printer, const Expr *designator)
{
    return designator->type.base == TYPE_CHARACTER
               ? c_length(printer, designator)
               : pool_format("sizeof(%s)", c_type(printer, designator->type));
}

static Expr *as_integer(Printer *printer, Expr *subscript)
{
    Type index = type_integer(INDEX_KIND);
    if (subscript->type.base == TYPE_INTEGER)
        return subscript;
    return c_verbatim(c_converted(printer, subscript, index), index);
}

/* A sum of strides, for which gcc needs fewer registers than for Horner's form. The first subscript
 * comes last, or gcc would not see which elements of a column are neighbours. */
static Expr *position_in_place(Printer *printer, const Symbol *array, Expr *const *subscripts)
{
    Expr *row = NULL, *column = NULL, *stride = build_integer(1);
    FOR_INDEX (d, array->dimensions) {
        Expr *lower = folded(array->dimensions[d].lower, 4);
        Expr *steps = build_subtract(as_integer(printer, subscripts[d]), lower);
        if (d == 0)
            row = steps;
        else
            column = build_add(column ? column : build_integer(0), build_multiply(stride, steps));
        Expr *upper = folded(array->dimensions[d].upper, INDEX_KIND);
        stride = build_multiply(stride, build_add(build_subtract(upper, lower), build_integer(1)));
    }
    return column ? build_binary(OP_ADD, column, build_paren(row)) : row;
}

static Expr *described_position(Printer *printer, const Expr *whole, Expr *const *subscripts)
{
    Expr *position = NULL;
    FOR_INDEX (d, whole->symbol->dimensions) {
        Expr *term = as_integer(printer, subscripts[d]);
        Code stride = c_field(printer, whole, pool_format("dim[%d].stride", d));
        if (d > 0 || !(whole->symbol->attributes & ATTR_ALLOCATABLE))
            term = build_multiply(term, c_verbatim(stride, type_integer(INDEX_KIND)));
        position = position ? build_add(position, term) : term;
    }
    return position;
}

Code c_position(Printer *printer, const Expr *element)
{
    const Expr *whole = element->operands[0];
    Expr *const *subscripts = element->operands + 1;
    return c_index(printer, form_is_described(whole->symbol)
                                ? described_position(printer, whole, subscripts)
                                : position_in_place(printer, whole->symbol, subscripts));
}

/* Whether its elements may be parts of larger ones. hpfc_adopt sees to the other types. */
static bool is_spaced(const Symbol *array)
{
    BaseType base = array->type.base;
    if (base == TYPE_CHARACTER || (array->attributes & ATTR_POINTER))
        return true;
    return !(array->attributes & ATTR_ALLOCATABLE) &&
           (base == TYPE_COMPLEX || base == TYPE_DERIVED);
}

static Code described_element(Printer *printer, const Expr *element, const char *macro)
{
    const Expr *whole = element->operands[0];
    return c_call_text(macro, CODES(c_type(printer, whole->type), c_object(printer, whole),
                                    c_position(printer, element)));
}

static Code spelt_element(Printer *printer, const Expr *element)
{
    const Expr *whole = element->operands[0];
    if (!form_is_described(whole->symbol))
        return pool_format("%s[%s]", c_object(printer, whole), c_position(printer, element));
    return is_spaced(whole->symbol) ? pointed_at(described_element(printer, element, "HPFC_SPACED"))
                                    : described_element(printer, element, "HPFC_ELEMENT");
}

static void define_macro(Printer *printer, Expr *array)
{
    Expr **subscripts = NULL;
    Code *parameters = NULL;
    for (int d = 1; d <= array->rank; d++) {
        arrput(parameters, pool_format("I%d", d));
        arrput(subscripts, c_verbatim(pool_format("(I%d)", d), type_integer(4)));
    }
    Home *home = c_home(printer, array->symbol);
    Code element = spelt_element(printer, build_subscript(array, subscripts));
    c_define_macro(printer, home->name, parameters, element);
    home->has_macro = true;
}

static Code element_of(Printer *printer, const Expr *element)
{
    Expr *whole = element->operands[0];
    if (whole->kind != EXPR_SYMBOL || (whole->rank == 1 && !form_is_described(whole->symbol)))
        return spelt_element(printer, element);
    if (!c_home(printer, whole->symbol)->has_macro)
        define_macro(printer, whole);
    Code *subscripts = NULL;
    for (int i = 1; i < COUNT(element->operands); i++)
        arrput(subscripts, c_index(printer, as_integer(printer, element->operands[i])));
    return c_call_text(c_home(printer, whole->symbol)->name, subscripts);
}

Code c_element_address(Printer *printer, const Expr *element)
{
    const Expr *whole = element->operands[0];
    if (element->type.base != TYPE_CHARACTER)
        return c_address_of(element_of(printer, element));
    if (form_is_described(whole->symbol))
        return described_element(printer, element, "HPFC_SPACED");
    return pool_format("(%s + (%s) * %s)", c_object(printer, whole), c_position(printer, element),
                       c_length(printer, whole));
}

Code c_lvalue(Printer *printer, const Expr *designator)
{
    if (designator->kind == EXPR_SUBSCRIPT)
        return element_of(printer, designator);
    Code object = c_object(printer, designator);
    if (!form_is_held(designator->symbol))
        return object;
    if (designator->kind == EXPR_COMPONENT && designator->type.base == TYPE_DERIVED)
        object = pool_format("(%s)%s", c_pointer_to(c_type(printer, designator->type)), object);
    return pointed_at(object);
}
