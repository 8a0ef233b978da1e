/* Decides where a variable or a named constant lives, and declares it there: outside all functions,
 * in the current one, or in the frame of a host. */
#include "emit/c/printer.h"

/* As in gfortran, a larger local is static unless its procedure is recursive. */
enum { MOST_BYTES_ON_STACK = 65536 };

void c_set_home(Printer *printer, const Symbol *symbol, Home home)
{
    if (home.is_indirect)
        hmput(printer->function->pointers, name_of(home.name), printer);
    hmput(printer->function->homes, symbol, pool_copy(&home, sizeof home));
}

static bool is_scalar_in_place(const Symbol *symbol)
{
    return !symbol->dimensions && !form_is_held(symbol) &&
           (symbol->type.base < TYPE_CHARACTER || form_is_address(symbol->type));
}

/* Whether a variable of the current function is there before it is called, and afterwards. */
static bool is_static(const Symbol *variable)
{
    const Unit *unit = variable->owner;
    if (form_is_saved(variable))
        return true;
    if (form_is_automatic(variable) || (variable->attributes & ATTR_RESULT))
        return false;
    if (unit->kind == UNIT_PROGRAM)
        return !is_scalar_in_place(variable);
    return !unit->is_recursive && c_bytes_of(variable) > MOST_BYTES_ON_STACK;
}

/* What an integer comes from may be no expression in C. */
static bool fold_integer(Expr **slot, void *unused)
{
    (void)unused;
    int64_t value = 0;
    if ((*slot)->kind == EXPR_SYMBOL || !constant_integer(*slot, &value))
        return true;
    *slot = build_integer_of_kind(value, (*slot)->type.kind);
    return false;
}

/* " = value", or nothing where a static variable starts as zero. */
static Code initializer_of(Printer *printer, const Symbol *symbol)
{
    if (!form_is_initialized(symbol) || (symbol->attributes & ATTR_POINTER) ||
        form_is_address(symbol->type))
        return "";
    if (!symbol->dimensions) {
        Expr *value = copy_expr(symbol->initial);
        walk_expr(&value, fold_integer, NULL);
        return pool_format(" = %s", c_bare(c_converted(printer, value, symbol->type)));
    }
    Code *values = NULL;
    FOR_EACH (value, symbol->initial->operands)
        arrput(values, c_converted(printer, value, symbol->type));
    return pool_format(" = {%s}", c_join(values, ", "));
}

static Home *global_home(Printer *printer, const Symbol *symbol)
{
    Home *home = hmget(printer->homes, symbol);
    if (home)
        return home;
    const Unit *owner = symbol->owner;
    Code label = symbol->kind == SYMBOL_CONSTANT ? NULL : c_exported_label(printer, symbol);
    Code wish = pool_format("%s_%s", owner->name ? owner->name : "main", symbol->name);
    Code suffix = "", prefix = "static ";
    home = NEW(Home, .name = label ? c_linked_name(printer, label, &suffix)
                                   : c_global_name(printer, wish));
    hmput(printer->homes, symbol, home);
    Code value = initializer_of(printer, symbol);
    if (label)
        prefix = owner->is_imported ? "extern " : "";
    if (label && !owner->is_imported && !value[0])
        value = " HPFC_COMMON";
    c_add_lines(&printer->globals, 0,
                pool_format("%s%s%s%s;", prefix, c_object_declaration(printer, symbol, home->name),
                            suffix, value));
    return home;
}

static Code local_declaration(Printer *printer, const Symbol *symbol, Code name)
{
    if (form_is_automatic(symbol))
        return pool_format("%s%s = NULL", c_pointer_to(c_stored_type(printer, symbol)), name);
    Code declaration = c_object_declaration(printer, symbol, name);
    if (symbol->kind == SYMBOL_CONSTANT)
        return pool_format("const %s%s", declaration, initializer_of(printer, symbol));
    if (is_static(symbol))
        return pool_format("static %s%s", declaration, initializer_of(printer, symbol));
    if (c_decays(symbol) && !form_has_parts(symbol->type))
        return declaration;
    bool is_pointer = form_is_held(symbol) && symbol->type.base != TYPE_CHARACTER;
    return pool_format("%s = %s", declaration,
                       is_scalar_in_place(symbol) || is_pointer ? "0" : "{0}");
}

/* Frames */

static HostFrame *frame_of(Printer *printer, const Unit *host)
{
    HostFrame *frame = hmget(printer->frames, host);
    if (!frame) {
        Code wish = pool_format("%s_frame", host->name ? host->name : "main");
        frame = NEW(HostFrame, .name = c_global_name(printer, wish));
        hmput(printer->frames, host, frame);
    }
    return frame;
}

static Code member_of(HostFrame *frame, const Symbol *symbol, bool is_length)
{
    Code *names = hmget(frame->members, symbol);
    if (!names) {
        names = CODES(c_new_name(&frame->taken, symbol->name),
                      c_new_name(&frame->taken, pool_format("%s_length", symbol->name)));
        hmput(frame->members, symbol, names);
        arrput(frame->symbols, symbol);
    }
    return names[is_length];
}

static bool passes_length(const Symbol *symbol)
{
    return form_has_assumed_length(symbol) && c_decays(symbol);
}

/* A frame is made before automatic variables are allocated, so it points at their pointers. */
static Home captured_home(Printer *printer, const Symbol *symbol, Code name)
{
    HostFrame *frame = frame_of(printer, symbol->owner);
    Code type = c_pointer_to(c_stored_type(printer, symbol));
    c_declare_local(printer, name,
                    pool_format("%sconst %s = %s%s->%s", type, name,
                                form_is_automatic(symbol) ? "*" : "", frame->name,
                                member_of(frame, symbol, false)));
    Code length = pool_format("%s->%s", frame->name, member_of(frame, symbol, true));
    return (Home){name, true, .length = passes_length(symbol) ? length : NULL};
}

Code c_open_frame(Printer *printer)
{
    HostFrame *frame = hmget(printer->frames, printer->function->unit);
    if (!frame)
        return NULL;
    Code *lines = CODES(pool_format("static struct %s {", frame->name)), *values = NULL;
    FOR_EACH (symbol, frame->symbols) {
        const Home *home = c_home(printer, symbol);
        bool is_automatic = form_is_automatic(symbol);
        Code type = c_pointer_to(c_stored_type(printer, symbol));
        arrput(lines, pool_format("    %s%s%s;", type, is_automatic ? "*" : "",
                                  member_of(frame, symbol, false)));
        bool is_address = !is_automatic && (home->is_indirect || c_decays(symbol));
        arrput(values, is_address ? home->name : c_address_of(home->name));
        if (passes_length(symbol)) {
            arrput(lines, pool_format("    int64_t %s;", member_of(frame, symbol, true)));
            arrput(values, home->length);
        }
    }
    APPEND_ALL(lines, CODES(pool_format("} *%s;", frame->name), ""));
    APPEND_ALL(printer->types, lines);
    Code own = c_local_name(printer, "frame");
    c_declare_local(printer, own,
                    pool_format("struct %s %s = {%s}", frame->name, own, c_join(values, ", ")));
    Code outer =
        c_helper(printer, "outer_frame", pool_format("struct %s *", frame->name), frame->name);
    c_line(printer, "%s = &%s;", frame->name, own);
    return pool_format("%s = %s;", frame->name, outer);
}

static bool is_global(const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_CONSTANT)
        return symbol->dimensions || !form_is_initialized(symbol);
    UnitKind kind = symbol->owner->kind;
    return (symbol->attributes & ATTR_IN_DATA) || kind == UNIT_MODULE || kind == UNIT_BLOCK_DATA;
}

static Home new_home(Printer *printer, const Symbol *symbol)
{
    bool is_overlaid = c_is_global_overlay(printer, symbol);
    if (!is_overlaid && is_global(symbol))
        return *global_home(printer, symbol);
    Code name = c_local_name(printer, symbol->name);
    if (!is_overlaid && symbol->kind != SYMBOL_CONSTANT && symbol->owner != printer->function->unit)
        return captured_home(printer, symbol, name);
    if (c_declare_overlaid(printer, symbol, name))
        return (Home){name, .is_indirect = true};
    c_declare_local(printer, name, local_declaration(printer, symbol, name));
    return (Home){.name = name};
}

Home *c_home(Printer *printer, const Symbol *symbol)
{
    if (!hmget(printer->function->homes, symbol))
        c_set_home(printer, symbol, new_home(printer, symbol));
    return hmget(printer->function->homes, symbol);
}
