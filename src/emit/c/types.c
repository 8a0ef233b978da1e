/* Fortran's types as C's, and the definitions of structures. */
#include <float.h>
#include <inttypes.h>
#include <string.h>

#include "emit/c/printer.h"

typedef struct {
    Code type;
    Code *members;
} Structure;

static bool is_quad(Type type)
{
    return type.kind == 16 && LDBL_MANT_DIG != 113;
}

const char *c_math_suffix(Type type)
{
    if (type.kind <= 8)
        return type.kind == 4 ? "f" : "";
    return is_quad(type) ? "q" : "l";
}

Code c_kind_suffix(Type type)
{
    static const char letters[] = {
        [TYPE_INTEGER] = 'i', [TYPE_REAL] = 'r', [TYPE_COMPLEX] = 'c', [TYPE_LOGICAL] = 'i'};
    return type.base == TYPE_CHARACTER ? "text"
                                       : pool_format("%c%d", letters[type.base], type.kind);
}

Code c_pointer_to(Code type)
{
    return c_declarator(type, "*");
}

Code c_declarator(Code type, Code name)
{
    return pool_format(type[strlen(type) - 1] == '*' ? "%s%s" : "%s %s", type, name);
}

/* Types with SEQUENCE or BIND(C) are the same wherever they are declared alike. */
static const void *identity_of(const Symbol *type)
{
    if (!(type->attributes & (ATTR_SEQUENCE | ATTR_BIND_C)))
        return type;
    Code *words = CODES(type->name);
    FOR_EACH (member, type->members)
        arrput(words, pool_format("%s:%d:%d:%" PRId64, member->name, member->type.base,
                                  member->type.kind, c_bytes_of(member)));
    return name_of(c_join(words, " "));
}

static const Structure *structure_of(Printer *printer, const Symbol *type)
{
    Structure *structure = hmget(printer->structures, identity_of(type));
    if (structure)
        return structure;
    structure = NEW(Structure, pool_format("struct %s", c_global_name(printer, type->name)), NULL);
    hmput(printer->structures, identity_of(type), structure);
    Entry *taken = NULL;
    FOR_EACH (member, type->members)
        arrput(structure->members, c_new_name(&taken, member->name));
    Code *lines = CODES(pool_format("%s {", structure->type));
    FOR_INDEX (i, type->members) {
        const Symbol *member = type->members[i];
        Code name = structure->members[i];
        /* What it points at may contain this type, and so cannot be defined yet. */
        bool is_link = form_is_held(member) && member->type.base == TYPE_DERIVED;
        arrput(lines,
               pool_format("    %s;", is_link ? c_declarator("void *", name)
                                              : c_object_declaration(printer, member, name)));
    }
    APPEND_ALL(lines, type->members ? CODES("};", "") : CODES("    char nothing[0];", "};", ""));
    APPEND_ALL(printer->types, lines);
    return structure;
}

static Code real_type(Type type)
{
    if (type.kind <= 8)
        return type.kind == 4 ? "float" : "double";
    return is_quad(type) ? "hpfc_quad" : "long double";
}

Code c_type(Printer *printer, Type type)
{
    switch (type.base) {
    case TYPE_INTEGER:
    case TYPE_LOGICAL:
        return type.kind == 16 ? "hpfc_int128" : pool_format("int%d_t", 8 * type.kind);
    case TYPE_REAL:
        return real_type(type);
    case TYPE_COMPLEX:
        return is_quad(type) ? "hpfc_complex_quad" : pool_format("%s complex", real_type(type));
    case TYPE_CHARACTER:
        return "char";
    case TYPE_DERIVED:
        if (form_is_address(type))
            return "void *";
        return type.derived->owner == printer->program->runtime
                   ? type.derived->name
                   : structure_of(printer, type.derived)->type;
    default:
        return "void";
    }
}

Code c_member(Printer *printer, Type structure, const Symbol *component)
{
    const Symbol *type = structure.derived;
    if (type->owner == printer->program->runtime)
        return component->name;
    int position = 0;
    while (type->members[position]->name != component->name)
        position++;
    return structure_of(printer, type)->members[position];
}

bool c_decays(const Symbol *symbol)
{
    return symbol->kind != SYMBOL_PROCEDURE && !form_is_described(symbol) &&
           !form_is_held(symbol) && (symbol->dimensions || symbol->type.base == TYPE_CHARACTER);
}

Code c_stored_type(Printer *printer, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_PROCEDURE)
        return "hpfc_procedure";
    if (symbol->type.base == TYPE_CHARACTER && symbol->type.kind > 1)
        flatten_refuse(symbol->at, "a string of wide characters");
    if (form_is_described(symbol))
        return "hpfc_descriptor";
    if (!form_is_held(symbol))
        return c_type(printer, symbol->type);
    return symbol->type.base == TYPE_CHARACTER ? "hpfc_text"
                                               : c_pointer_to(c_type(printer, symbol->type));
}

int64_t c_count_in_place(const Symbol *symbol)
{
    int64_t size = 1, length = 1;
    if (!c_decays(symbol))
        return 1;
    constant_size(build_symbol((Symbol *)symbol), &size);
    constant_integer(symbol->type.length, &length);
    return length > 0 ? size * length : 0;
}

Code c_object_declaration(Printer *printer, const Symbol *symbol, Code name)
{
    int64_t count = c_count_in_place(symbol);
    if (count == 0 && symbol->kind != SYMBOL_COMPONENT)
        count = 1;
    return c_declarator(c_stored_type(printer, symbol),
                        c_decays(symbol) ? pool_format("%s[%" PRId64 "]", name, count) : name);
}

static const char *hold_of(const Symbol *component)
{
    if (!(component->attributes & ATTR_ALLOCATABLE))
        return "HPFC_IN_PLACE";
    if (component->dimensions)
        return "HPFC_HELD_ARRAY";
    return component->type.base == TYPE_CHARACTER ? "HPFC_HELD_TEXT" : "HPFC_HELD";
}

Code c_parts(Printer *printer, Type type)
{
    if (!form_has_parts(type))
        return "NULL";
    Code name = hmget(printer->parts, type.derived);
    if (name)
        return name;
    name = c_global_name(printer, pool_format("%s_parts", type.derived->name));
    hmput(printer->parts, type.derived, (void *)name);
    Code *lines = CODES(pool_format("static const hpfc_part %s[] = {", name));
    FOR_EACH (member, type.derived->members) {
        if ((member->attributes & ATTR_POINTER) ||
            !((member->attributes & ATTR_ALLOCATABLE) || form_has_parts(member->type)))
            continue;
        c_add_lines(&lines, 1,
                    pool_format("{%s, offsetof(%s, %s), %" PRId64 ", sizeof(%s), %s},",
                                hold_of(member), c_type(printer, type),
                                c_member(printer, type, member), c_count_in_place(member),
                                c_type(printer, member->type), c_parts(printer, member->type)));
    }
    APPEND_ALL(lines, CODES("    {HPFC_NO_MORE, 0, 0, 0, NULL},", "};", ""));
    APPEND_ALL(printer->types, lines);
    return name;
}
