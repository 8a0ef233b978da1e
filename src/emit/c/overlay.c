/* COMMON blocks and equivalenced variables lie in areas of bytes, laid out as gfortran does. A
 * function has a pointer into the area for each such variable that it uses. */
#include <inttypes.h>
#include <string.h>

#include "emit/c/printer.h"
#include "hpfc/c/storage.h"

typedef struct {
    const Common *common; /* or else it belongs to */
    const Unit *unit;
    int64_t bytes;
    bool is_saved;
    bool is_mixed; /* some of its bytes have several types */
    Name view;     /* the types of a COMMON block, as the first unit has them */
    Code name;
} Area;

typedef struct {
    Area *area;
    int64_t offset;
} Place;

static int64_t round_up(int64_t bytes, int64_t multiple)
{
    return (bytes + multiple - 1) / multiple * multiple;
}

static int64_t alignment_of(const Symbol *symbol)
{
    Type type = symbol->type;
    if (form_is_described(symbol) || form_is_held(symbol) || form_is_address(type))
        return sizeof(void *);
    int64_t alignment = type.kind == 10 ? 16 : type.kind;
    Symbol **members = type.base == TYPE_DERIVED ? type.derived->members : NULL;
    FOR_EACH (member, members)
        alignment = alignment_of(member) > alignment ? alignment_of(member) : alignment;
    return alignment > 0 ? alignment : 1;
}

static int64_t bytes_of_element(const Symbol *symbol)
{
    int64_t bytes = 0;
    if (form_is_address(symbol->type))
        return sizeof(void *);
    if (constant_type_bytes(symbol->type, &bytes) || symbol->type.base != TYPE_DERIVED)
        return bytes;
    FOR_EACH (member, symbol->type.derived->members)
        bytes = round_up(bytes, alignment_of(member)) + c_bytes_of(member);
    return round_up(bytes, alignment_of(symbol));
}

int64_t c_bytes_of(const Symbol *symbol)
{
    if (form_is_described(symbol))
        return sizeof(hpfc_descriptor);
    if (form_is_held(symbol))
        return symbol->type.base == TYPE_CHARACTER ? sizeof(hpfc_text) : sizeof(void *);
    int64_t size = 0;
    return constant_size(build_symbol((Symbol *)symbol), &size) ? size * bytes_of_element(symbol)
                                                                : 0;
}

/* Of an object of EQUIVALENCE, within its variable. */
static int64_t offset_of(const Expr *object)
{
    int64_t position = 0, first = 1;
    if (object->kind == EXPR_SYMBOL)
        return 0;
    if (object->kind == EXPR_SUBSTRING) {
        constant_integer(object->operands[1], &first);
        return offset_of(object->operands[0]) + first - 1;
    }
    const Expr *array = object->operands[0];
    for (int d = COUNT(object->operands) - 2; d >= 0; d--) {
        int64_t subscript = 0, lower = 0, extent = 0;
        constant_integer(object->operands[d + 1], &subscript);
        constant_integer(array->symbol->dimensions[d].lower, &lower);
        constant_extent(array, d, &extent);
        position = position * extent + subscript - lower;
    }
    return position * bytes_of_element(array->symbol);
}

static void settle(Printer *printer, const Symbol *variable, Area *area, int64_t offset)
{
    hmput(printer->places, variable, NEW(Place, area, offset));
    int64_t end = offset + c_bytes_of(variable);
    area->bytes = end > area->bytes ? end : area->bytes;
    area->is_saved |= form_is_saved(variable);
}

static void lay_out_common(Printer *printer, const Common *common)
{
    Area *area = hmget(printer->commons, common->name);
    if (!area) {
        area = NEW(Area, .common = common);
        hmput(printer->commons, common->name, area);
    }
    int64_t offset = 0;
    Code *view = NULL;
    FOR_EACH (member, common->members) {
        offset = round_up(offset, alignment_of(member));
        settle(printer, member, area, offset);
        Code type = pool_format("%d:%d", member->type.base, member->type.kind);
        if (!view || strcmp(arrlast(view), type) != 0)
            APPEND_ALL(view, CODES(pool_format("%" PRId64, offset), type));
        offset += c_bytes_of(member);
    }
    Name spelling = name_of(c_join(view, " "));
    area->is_mixed |= area->view && area->view != spelling;
    area->view = spelling;
}

/* Places all that shares storage with the variable, directly or not, and adds it to `group`. */
static void spread_from(Printer *printer, const Unit *unit, const Symbol *variable,
                        const Symbol ***group)
{
    const Place *place = hmget(printer->places, variable);
    FOR_EACH (set, unit->equivalences)
        FOR_EACH (anchor, set) {
            if (expr_variable(anchor) != variable)
                continue;
            FOR_EACH (object, set) {
                const Symbol *other = expr_variable(object);
                place->area->is_mixed |= !types_agree(other->type, variable->type);
                if (hmget(printer->places, other))
                    continue;
                settle(printer, other, place->area,
                       place->offset + offset_of(anchor) - offset_of(object));
                arrput(*group, other);
                spread_from(printer, unit, other, group);
            }
        }
}

/* Moves the group up until it starts within its area, and its widest member is aligned. */
static void shift_group(Printer *printer, const Symbol **group)
{
    int64_t least = 0;
    const Symbol *widest = group[0];
    FOR_EACH (variable, group) {
        const Place *place = hmget(printer->places, variable);
        least = place->offset < least ? place->offset : least;
        widest = alignment_of(variable) > alignment_of(widest) ? variable : widest;
    }
    int64_t offset = ((const Place *)hmget(printer->places, widest))->offset;
    int64_t shift = round_up(offset - least, alignment_of(widest)) - offset;
    FOR_EACH (variable, group) {
        const Place *place = hmget(printer->places, variable);
        settle(printer, variable, place->area, place->offset + shift);
    }
}

void c_lay_out(Printer *printer, const Unit *unit)
{
    const Symbol **group = NULL;
    FOR_EACH (common, unit->commons)
        lay_out_common(printer, common);
    FOR_EACH (common, unit->commons)
        FOR_EACH (member, common->members)
            if (member->attributes & ATTR_EQUIVALENCED)
                spread_from(printer, unit, member, &group);
    FOR_EACH (set, unit->equivalences) {
        const Symbol *first = expr_variable(set[0]);
        if (hmget(printer->places, first))
            continue;
        settle(printer, first, NEW(Area, .unit = unit, .is_saved = !unit->is_recursive), 0);
        group = VECTOR(const Symbol *, first);
        spread_from(printer, unit, first, &group);
        shift_group(printer, group);
    }
}

static void declare_common(Printer *printer, Area *area)
{
    const Common *common = area->common;
    Code label = common->name[0] ? pool_format("%s_", common->name) : "__BLNK__", suffix = NULL;
    area->name = c_linked_name(printer, common->binding ? common->binding : label, &suffix);
    arrput(printer->globals, pool_format("char %s[%" PRId64 "]%s HPFC_COMMON;", area->name,
                                         area->bytes > 0 ? area->bytes : 1, suffix));
}

static void declare_area(Printer *printer, Area *area)
{
    Code wish = pool_format("%s_overlay", area->unit->name ? area->unit->name : "unnamed");
    area->name = area->is_saved ? c_global_name(printer, wish) : c_local_name(printer, "overlay");
    Code declaration = pool_format("_Alignas(16) char %s[%" PRId64 "]", area->name,
                                   area->bytes > 0 ? area->bytes : 1);
    if (area->is_saved)
        arrput(printer->globals, pool_format("static %s;", declaration));
    else
        c_declare_local(printer, area->name, declaration);
}

static Code overlaid_type(Printer *printer, Code type)
{
    Name key = name_of(type);
    Code name = hmget(printer->structures, key);
    if (name)
        return name;
    char *wish = pool_format("any_%s_type", type);
    for (char *c = wish; (c = strpbrk(c, " *"));)
        *c = '_';
    name = c_global_name(printer, wish);
    hmput(printer->structures, key, (void *)name);
    APPEND_ALL(printer->types,
               CODES(pool_format("typedef %s HPFC_OVERLAID;", c_declarator(type, name)), ""));
    return name;
}

bool c_is_global_overlay(Printer *printer, const Symbol *variable)
{
    const Place *place = hmget(printer->places, variable);
    return place && place->area->is_saved;
}

bool c_declare_overlaid(Printer *printer, const Symbol *variable, Code name)
{
    const Place *place = hmget(printer->places, variable);
    if (!place)
        return false;
    Area *area = place->area;
    if (!area->name)
        (area->common ? declare_common : declare_area)(printer, area);
    Code type = c_stored_type(printer, variable);
    if (area->is_mixed && variable->type.base < TYPE_CHARACTER && !form_is_described(variable))
        type = overlaid_type(printer, type);
    c_declare_local(printer, name,
                    pool_format("%sconst %s = HPFC_AT(%s, %" PRId64 ")", c_pointer_to(type), name,
                                area->name, place->offset));
    return true;
}
