/* Assignments, and the statements that allocate and point. */
#include "emit/c/printer.h"
#include "ir/intrinsic.h"
#include "normalize/array/shape.h"

static void with_parts(Printer *printer, const char *function, const Expr *target, Code source)
{
    c_line(printer, "%s(%s, %s, %s, %s);", function, c_address(printer, target, true), source,
           c_element_bytes(printer, target), c_parts(printer, target->type));
}

void c_assign(Printer *printer, const Expr *target, const Expr *value)
{
    if (target->type.base == TYPE_CHARACTER)
        c_assign_string(printer, target, value);
    else if (form_has_parts(target->type))
        with_parts(printer, "hpfc_copy_parts", target, c_address(printer, value, false));
    else if (!expr_equal(target, value))
        c_store(printer, c_lvalue(printer, target), c_converted(printer, value, target->type));
}

static void receive(Printer *printer, const Expr *variable, const Expr *call)
{
    const Symbol *symbol = variable->symbol;
    if (symbol->attributes & ATTR_TEMPORARY)
        c_deallocate(printer, variable);
    Code text = c_call(printer, call, variable);
    if (form_is_received(call->type, call->rank))
        c_line(printer, "%s;", text);
    else if (form_has_parts(call->type) && !form_is_held(symbol))
        with_parts(printer, "hpfc_move_parts", variable,
                   pool_format("(%s[]){%s}", c_type(printer, call->type), text));
    else
        c_store(printer, c_object(printer, variable), text);
}

static void point_at_array(Printer *printer, const Expr *pointer, const Expr *target)
{
    bool has_bounds = pointer->kind == EXPR_SUBSCRIPT;
    Code own = c_descriptor(printer, has_bounds ? pointer->operands[0] : pointer);
    Code *bounds = has_bounds ? c_given_bounds(printer, pointer) : NULL;
    if (COUNT(bounds) > pointer->rank)
        c_line(printer, "hpfc_adopt_as(%s, %s, %d, %s);", own, c_descriptor(printer, target),
               pointer->rank, c_index_list(bounds));
    else
        c_line(printer, "hpfc_adopt(%s, %s, %s);", own, c_descriptor(printer, target),
               bounds ? c_index_list(bounds) : "NULL");
}

void c_point(Printer *printer, const Expr *pointer, const Expr *target)
{
    if (target->kind == EXPR_CALL)
        receive(printer, pointer, target);
    else if (expr_is_intrinsic(target, "null"))
        c_store(printer, c_held_address(printer, pointer), "NULL");
    else if (pointer->rank > 0)
        point_at_array(printer, pointer, target);
    else
        c_store(printer, c_object(printer, pointer),
                pointer->type.base == TYPE_CHARACTER ? c_text(printer, target)
                                                     : c_address(printer, target, true));
}

static Code count_of_automatic(Printer *printer, const Expr *variable)
{
    if (variable->rank == 0)
        return "1";
    return c_index(printer, intrinsic_call(printer->program, "size", EXPRS((Expr *)variable)));
}

static Code bytes_to_allocate(Printer *printer, const Stmt *stmt, const Expr *object)
{
    const Symbol *symbol = object->symbol;
    const Expr *length = stmt_specifier(stmt, "length");
    if (symbol->type.base != TYPE_CHARACTER || form_has_assumed_length(symbol))
        return c_element_bytes(printer, object);
    if (!length && form_has_deferred_length(symbol))
        return "0";
    return c_index(printer, length ? length : symbol->type.length);
}

void c_allocate(Printer *printer, const Stmt *stmt)
{
    const Expr *item = stmt->items[0];
    const Expr *object = item->kind == EXPR_SUBSCRIPT ? item->operands[0] : item;
    const Symbol *symbol = object->symbol;
    /* A jump may have passed over the DEALLOCATE of what the program did not allocate itself. */
    bool is_ours = (symbol->attributes & ATTR_GENERATED) && (symbol->attributes & ATTR_ALLOCATABLE);
    if (is_ours || form_is_automatic(symbol))
        c_deallocate(printer, object);
    Code holder = c_object(printer, object), bytes = bytes_to_allocate(printer, stmt, object);
    Code may_fail = stmt_specifier(stmt, "stat") ? "true" : "false";
    if (form_is_described(symbol))
        c_line(printer, "hpfc_allocate_array(%s, %s, %d, %s, %s);", c_address_of(holder), bytes,
               object->rank, c_index_list(c_given_bounds(printer, item)), may_fail);
    else if (form_is_held(symbol) && symbol->type.base == TYPE_CHARACTER)
        c_line(printer, "hpfc_allocate_text(%s, %s, %s);", c_address_of(holder), bytes, may_fail);
    else
        c_store(printer, holder,
                c_call_text("hpfc_allocate",
                            CODES(count_of_automatic(printer, object), bytes, may_fail)));
}

void c_deallocate(Printer *printer, const Expr *object)
{
    const Symbol *symbol = object->symbol;
    Code parts = c_parts(printer, object->type), holder = c_address_of(c_object(printer, object));
    bool has_parts = form_has_parts(object->type);
    Code count =
        has_parts && !form_is_described(symbol) ? count_of_automatic(printer, object) : "0";
    Code bytes = has_parts ? c_element_bytes(printer, object) : "0";
    if (form_is_described(symbol))
        c_line(printer, "hpfc_deallocate_array(%s, %s);", holder, parts);
    else if (form_is_held(symbol) || form_is_automatic(symbol))
        c_line(printer, "hpfc_deallocate(%s, %s, %s, %s);", holder, count, bytes, parts);
    else
        c_line(printer, "hpfc_free_parts(%s, %s, %s, %s);", c_address(printer, object, true), count,
               bytes, parts);
}

void c_move_allocation(Printer *printer, const Expr *from, const Expr *to)
{
    c_deallocate(printer, to);
    c_store(printer, c_object(printer, to), c_object(printer, from));
    c_store(printer, c_held_address(printer, from), "NULL");
}
