/* The inquiry intrinsics whose answers are not constants of the compiler's. Integers have 64 bits.
 */
#include <inttypes.h>

#include "emit/c/printer.h"
#include "ir/intrinsic.h"

static Code of_bounds(Printer *printer, const char *function, const Expr *array, int dimension)
{
    Code lower = c_bound(printer, array, dimension, false);
    return c_call_text(function, CODES(lower, c_bound(printer, array, dimension, true)));
}

static Code size_of(Printer *printer, const Expr *array)
{
    const Symbol *whole = form_whole(array);
    if (!whole && array->rank > 0)
        return c_call_text("hpfc_count", CODES(c_descriptor(printer, array)));
    Code *extents = NULL;
    for (int d = 0; d < array->rank; d++)
        arrput(extents, of_bounds(printer, "hpfc_extent", array, d));
    return pool_format(array->rank > 1 ? "(%s)" : "%s", extents ? c_join(extents, " * ") : "1");
}

static Code about_shape(Printer *printer, const Expr *call)
{
    int64_t dimension = 0;
    const Expr *array = call->operands[0];
    if (!constant_integer(intrinsic_argument(call, "dim"), &dimension))
        return size_of(printer, array);
    const char *function = name_is(call->name, "lbound") ? "hpfc_lower" : "hpfc_upper";
    return of_bounds(printer, name_is(call->name, "size") ? "hpfc_extent" : function, array,
                     (int)dimension - 1);
}

static Code about_model(const Expr *call)
{
    static const char *const prefixes[] = {
        ['f'] = "FLT", ['\0'] = "DBL", ['l'] = "LDBL", ['q'] = "HPFC_QUAD"};
    if (call->type.base == TYPE_INTEGER)
        return call->type.kind == 16 ? "(hpfc_int128)((hpfc_uint128)-1 >> 1)"
                                     : pool_format("INT%d_MAX", 8 * call->type.kind);
    const char *limit = name_is(call->name, "tiny") ? "MIN" : "EPSILON";
    return pool_format("%s_%s", prefixes[(int)c_math_suffix(call->type)[0]],
                       name_is(call->name, "huge") ? "MAX" : limit);
}

static Code is_set(Code pointer)
{
    return pool_format("(%s != NULL)", pointer);
}

static Code is_present(Printer *printer, const Expr *dummy)
{
    if (!(dummy->symbol->attributes & ATTR_DUMMY)) /* it has adopted one */
        return is_set(c_held_address(printer, dummy));
    const Home *home = c_home(printer, dummy->symbol);
    return is_set(dummy->symbol->kind == SYMBOL_PROCEDURE ? c_object(printer, dummy) : home->name);
}

static Code is_associated(Printer *printer, const Expr *pointer, const Expr *target)
{
    Code address = c_held_address(printer, pointer);
    if (!target)
        return is_set(address);
    if (pointer->rank > 0)
        return c_call_text("hpfc_is_associated",
                           CODES(c_descriptor(printer, pointer), c_descriptor(printer, target)));
    return pool_format("(%s && %s == %s)", is_set(address), address,
                       c_address(printer, target, false));
}

Code c_inquiry(Printer *printer, const Expr *call)
{
    Name name = call->name;
    const Expr *subject = call->operands[0];
    int64_t value = 0;
    if (name_among(name, "huge tiny epsilon"))
        return about_model(call);
    if (constant_integer(call, &value))
        return pool_format(value < 0 ? "(%" PRId64 ")" : "%" PRId64, value);
    if (name_among(name, "size lbound ubound"))
        return about_shape(printer, call);
    if (name_among(name, "allocated associated"))
        return is_associated(printer, subject,
                             COUNT(call->operands) > 1 ? call->operands[1] : NULL);
    if (name_is(name, "present"))
        return is_present(printer, subject);
    if (name_is(name, "is_contiguous"))
        return c_call_text("hpfc_is_contiguous", CODES(c_descriptor(printer, subject)));
    if (name_is(name, "len"))
        return c_length(printer, subject);
    if (name_is(name, "new_line"))
        return "HPFC_TEXT(\"\\n\")";
    if (name_among(name, "storage_size sizeof"))
        return pool_format("(%s * (int64_t)%s)",
                           name_is(name, "sizeof") ? size_of(printer, subject) : "8",
                           c_element_bytes(printer, subject));
    if (name_is(name, "loc"))
        return pool_format("(intptr_t)%s", c_location(printer, subject));
    flatten_refuse(printer->function->at, pool_format("the intrinsic '%s' here", name));
    return "0";
}
