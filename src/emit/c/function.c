/* A procedure as a function: its heading, its declarations, and what it does on the way out. */
#include <string.h>

#include "emit/c/printer.h"

/* The windows of a kernel do not overlap. Old programs let their own dummies do so. */
static bool is_restricted(const Unit *unit, const Symbol *dummy)
{
    return (unit->self->attributes & dummy->attributes & ATTR_GENERATED) && unit->host &&
           c_decays(dummy) && dummy->dimensions &&
           !(dummy->attributes & (ATTR_TARGET | ATTR_VOLATILE));
}

static Code add_parameter(Printer *printer, Code **parameters, Code type, const char *wish)
{
    Code name = c_local_name(printer, wish);
    arrput(printer->function->locals, name);
    arrput(*parameters, c_declarator(type, name));
    return name;
}

static void add_length(Printer *printer, Code **parameters, const Symbol *string)
{
    c_home(printer, string)->length =
        add_parameter(printer, parameters, "int64_t", pool_format("%s_length", string->name));
}

static void add_dummy(Printer *printer, Code **parameters, const Symbol *dummy)
{
    Code type = c_dummy_type(printer, dummy);
    bool is_restrict = is_restricted(printer->function->unit, dummy);
    Code name = add_parameter(printer, parameters,
                              is_restrict ? pool_format("%srestrict", type) : type, dummy->name);
    bool is_direct = form_is_by_value(dummy) || dummy->kind == SYMBOL_PROCEDURE;
    if (form_is_by_value(dummy) && c_decays(dummy))
        name = pool_format("(&%s)", name);
    c_set_home(printer, dummy, (Home){name, .is_indirect = !is_direct});
}

static bool is_received(const Symbol *result)
{
    return result && form_is_received(result->type, COUNT(result->dimensions));
}

static Code heading_of(Printer *printer, const Unit *unit)
{
    const Signature *signature = c_signature(printer, unit);
    Code *parameters = NULL;
    if (is_received(unit->result))
        add_dummy(printer, &parameters, unit->result);
    if (is_received(unit->result) && c_decays(unit->result))
        add_length(printer, &parameters, unit->result);
    FOR_EACH (dummy, unit->dummies)
        if (dummy)
            add_dummy(printer, &parameters, dummy);
    FOR_EACH (dummy, unit->dummies)
        if (dummy && c_has_hidden_length(dummy, c_is_bind_c(unit->self)))
            add_length(printer, &parameters, dummy);
    return pool_format("%s%s(%s)", signature->is_static ? "static " : "",
                       c_declarator(signature->result, signature->name),
                       parameters ? c_join(parameters, ", ") : "void");
}

static Code main_heading(Printer *printer)
{
    Code *parameters = NULL;
    Code count = add_parameter(printer, &parameters, "int", "argc");
    Code words = add_parameter(printer, &parameters, "char **", "argv");
    c_line(printer, "hpfc_begin_program(%s, %s);", count, words);
    return pool_format("int main(%s)", c_join(parameters, ", "));
}

static bool is_freed_on_return(const Symbol *symbol)
{
    unsigned attributes = symbol->attributes;
    bool is_adopted = form_is_described(symbol) && !(attributes & ATTR_ALLOCATABLE);
    if (symbol->kind != SYMBOL_VARIABLE || symbol->owner->kind == UNIT_PROGRAM || is_adopted ||
        form_is_saved(symbol) || (attributes & (ATTR_DUMMY | ATTR_RESULT | ATTR_POINTER)))
        return false;
    return (attributes & ATTR_ALLOCATABLE) || form_is_automatic(symbol) ||
           form_has_parts(symbol->type);
}

static void print_return(Printer *printer, Code alternate)
{
    const Unit *unit = printer->function->unit;
    if (unit->result && !is_received(unit->result))
        c_line(printer, "return %s;", c_bare(c_object(printer, build_symbol(unit->result))));
    else if (unit->kind == UNIT_PROGRAM || CONTAINS(unit->dummies, NULL))
        c_line(printer, "return %s;", alternate);
    else
        c_line(printer, "return;");
}

static Code alternate_of(Printer *printer)
{
    return c_helper(printer, "alternate", "int32_t", "0");
}

void c_return(Printer *printer, const Expr *alternate)
{
    Function *function = printer->function;
    if (!function->has_cleanup) {
        print_return(printer, alternate ? c_settled(printer, alternate) : "0");
        return;
    }
    if (alternate)
        c_store(printer, alternate_of(printer), c_settled(printer, alternate));
    c_line(printer, "goto Done;");
    function->returns_early = true;
}

static void print_body(Printer *printer, const Unit *unit)
{
    Function *function = printer->function;
    Code restore = c_open_frame(printer);
    function->has_cleanup = restore != NULL;
    FOR_EACH (symbol, unit->symbols)
        function->has_cleanup |= is_freed_on_return(symbol);
    c_note_targets(printer, unit->body);
    Stmt **body = NULL;
    APPEND_ALL(body, unit->body);
    if (body && arrlast(body)->kind == STMT_RETURN && !arrlast(body)->value)
        (void)arrpop(body);
    c_stmts(printer, body);

    if (function->returns_early)
        c_line(printer, "Done:;");
    FOR_EACH (symbol, unit->symbols)
        if (is_freed_on_return(symbol) && hmget(function->homes, symbol))
            c_deallocate(printer, build_symbol(symbol));
    if (restore)
        c_line(printer, "%s", restore);
    bool has_alternates = CONTAINS(unit->dummies, NULL);
    if (has_alternates || unit->kind == UNIT_PROGRAM ||
        (unit->result && !is_received(unit->result)))
        print_return(printer,
                     has_alternates && function->has_cleanup ? alternate_of(printer) : "0");
}

static void add_function(Printer *printer, Function *function, Code heading)
{
    Code **lines = &printer->functions;
    arrput(*lines, "");
    c_add_lines(lines, 0, heading);
    arrput(*lines, "{");
    APPEND_ALL(*lines, function->declarations);
    Code *unread = NULL;
    FOR_EACH (name, function->locals)
        if (!hmget(function->read, name))
            arrput(unread, pool_format("(void)%s;", name));
    if (unread)
        c_add_lines(lines, 1, c_join(unread, " "));
    APPEND_ALL(*lines, function->macros);
    if (function->declarations || unread || function->macros)
        arrput(*lines, "");
    APPEND_ALL(*lines, function->lines);
    FOR_EACH (name, function->macro_names)
        arrput(*lines, pool_format("#undef %s", name));
    arrput(*lines, "}");
}

void c_function(Printer *printer, const Unit *unit)
{
    Function function = {.unit = unit, .level = 1, .at = unit->at};
    printer->function = &function;
    Code heading = unit->kind == UNIT_PROGRAM ? main_heading(printer) : heading_of(printer, unit);
    print_body(printer, unit);
    add_function(printer, &function, heading);
    printer->function = NULL;
}
