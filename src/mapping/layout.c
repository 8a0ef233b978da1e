/* Derives layouts from directives, and follows them into sections and dummies. */
#include "mapping/layout.h"

#include <string.h>

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/walk.h"

FormatKind layout_format_of(Spread spread)
{
    static const FormatKind kinds[] = {[SPREAD_NONE] = FORMAT_WHOLE,
                                       [SPREAD_BLOCK] = FORMAT_BLOCK,
                                       [SPREAD_CYCLIC] = FORMAT_CYCLIC};
    return kinds[spread];
}

Layout *layout_new(void)
{
    return NEW(Layout, .halo = NEW(Halo, 0));
}

DimensionLayout layout_along(const Symbol *array, int dimension)
{
    return array->layout ? array->layout->dimensions[dimension] : (DimensionLayout){0};
}

bool layout_is_spread(const Symbol *array, int dimension)
{
    return layout_along(array, dimension).spread != SPREAD_NONE;
}

Format *layout_in_blocks(int rank, int dimension)
{
    Format *formats = NULL;
    for (int d = 0; d < rank; d++)
        arrput(formats, (Format){.kind = d == dimension ? FORMAT_BLOCK : FORMAT_WHOLE});
    return formats;
}

Halo *layout_halo(const Layout *layout)
{
    Halo *halo = layout->halo;
    while (halo->merged_into)
        halo = halo->merged_into;
    return halo;
}

void layout_share_halo(const Layout *first, const Layout *second)
{
    Halo *from = layout_halo(first);
    Halo *into = layout_halo(second);
    if (from == into)
        return;
    for (int d = 0; d < MAX_RANK; d++) {
        into->below[d] = from->below[d] > into->below[d] ? from->below[d] : into->below[d];
        into->above[d] = from->above[d] > into->above[d] ? from->above[d] : into->above[d];
    }
    into->first = into->first ? into->first : from->first;
    from->merged_into = into;
}

static void widen(DimensionLayout *dimension, DimensionLayout by)
{
    if (dimension->spread == SPREAD_NONE)
        dimension->axis = by.axis;
    if (by.spread > dimension->spread)
        dimension->spread = by.spread;
    dimension->is_indirect |= by.is_indirect;
}

static bool may_be_mapped(const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL && expr->symbol->dimensions &&
           expr->symbol->kind == SYMBOL_VARIABLE;
}

static bool can_be_map(const Expr *map)
{
    const Symbol *array = expr_variable(map);
    if (array && map->kind == EXPR_SUBSCRIPT && map->operands[0]->kind == EXPR_SYMBOL &&
        COUNT(map->operands) == 2 && map->operands[1]->kind == EXPR_TRIPLET &&
        !map->operands[1]->operands[2])
        return true;
    return map->kind == EXPR_SYMBOL || !expr_has(map, may_be_mapped);
}

int layout_indirect_dimension(const Mapping *mapping)
{
    int dimension = -1;
    int distributed = 0;
    FOR_INDEX (d, mapping->formats) {
        Format format = mapping->formats[d];
        distributed += format.kind != FORMAT_WHOLE;
        if (format.kind == FORMAT_INDIRECT && can_be_map(format.argument))
            dimension = d;
    }
    return distributed == 1 ? dimension : -1;
}

static Layout *layout_of(Symbol *symbol);

/* Makes a layout general enough for one more mapping. False if that maps nothing. */
static bool admit(Layout *layout, const Mapping *mapping)
{
    int axis = 0;
    FOR_INDEX (d, mapping->formats) {
        FormatKind kind = mapping->formats[d].kind;
        if (kind != FORMAT_WHOLE)
            widen(&layout->dimensions[d],
                  (DimensionLayout){kind == FORMAT_CYCLIC ? SPREAD_CYCLIC : SPREAD_BLOCK, axis++,
                                    d == layout_indirect_dimension(mapping)});
    }
    const Layout *target = mapping->target ? layout_of(mapping->target) : NULL;
    if (!target)
        return axis > 0;
    FOR_INDEX (t, mapping->subscripts)
        if (mapping->subscripts[t].kind == ALIGN_FOLLOW)
            widen(&layout->dimensions[mapping->subscripts[t].dimension], target->dimensions[t]);
    return true;
}

static bool is_mapped_later(const Mapping *mapping)
{
    bool is_mapped = false;
    if (mapping)
        FOR_EACH (later, mapping->later)
            is_mapped |= admit(&(Layout){0}, later);
    return is_mapped;
}

static void add_shadows(Symbol *array)
{
    FOR_INDEX (d, array->shadows) {
        constant_integer(array->shadows[d].lower, &array->layout->halo->below[d]);
        constant_integer(array->shadows[d].upper, &array->layout->halo->above[d]);
    }
}

/* The layout is in place before it is derived, since realignments may form a cycle. */
static bool derive(Symbol *array)
{
    array->layout = layout_new();
    add_shadows(array);
    bool is_mapped = admit(array->layout, array->mapping);
    return is_mapped_later(array->mapping) || is_mapped;
}

static Layout *layout_of(Symbol *symbol)
{
    bool depends_on_call = symbol->attributes & (ATTR_DUMMY | ATTR_RESULT);
    if (!symbol->layout && symbol->mapping && !depends_on_call && !derive(symbol))
        symbol->layout = NULL;
    return symbol->layout;
}

void layout_give(Symbol *array, Mapping *mapping)
{
    array->mapping = mapping;
    derive(array);
}

void layout_give_all(Unit *unit)
{
    FOR_EACH (symbol, unit->symbols)
        if (symbol->dimensions)
            layout_of(symbol);
}

bool layout_is_prescribed(const Symbol *dummy)
{
    const Mapping *mapping = dummy->mapping;
    return mapping && (mapping->target || mapping->formats) &&
           (mapping->style == MAPPING_PRESCRIPTIVE || (dummy->attributes & ATTR_ALLOCATABLE)) &&
           !(dummy->attributes & ATTR_INHERIT);
}

void layout_give_dummy(Symbol *dummy, const Layout *actual)
{
    if (layout_is_prescribed(dummy) && derive(dummy))
        return;
    dummy->layout = layout_new();
    add_shadows(dummy);
    for (int d = 0; d < MAX_RANK; d++)
        dummy->layout->on_entry[d] = dummy->layout->dimensions[d] = actual->dimensions[d];
    if (dummy->mapping && dummy->mapping->style == MAPPING_PRESCRIPTIVE)
        dummy->mapping->style = MAPPING_TRANSCRIPTIVE;
}

const Mapping **layout_mappings_in(const Symbol *array, MappingSet set)
{
    const Mapping **mappings = NULL;
    bool has_all = set & MAPPINGS_ANY;
    if (has_all || (set & MAPPINGS_DECLARED))
        arrput(mappings, array->mapping);
    FOR_EACH (later, array->mapping->later)
        if (has_all || (set & later->alone))
            arrput(mappings, later);
    return mappings;
}

bool layout_may_be_realigned(const Symbol *array)
{
    FOR_EACH (later, array->mapping->later)
        if (later->target)
            return true;
    return false;
}

/* Where (BLOCK, *) meets (*, BLOCK), the two dimensions must not pass for one axis. */
static void separate_axes(Layout *layout)
{
    unsigned taken = 0;
    for (int d = 0; d < MAX_RANK; d++) {
        DimensionLayout *dimension = &layout->dimensions[d];
        if (dimension->spread == SPREAD_NONE)
            continue;
        while (taken & 1U << dimension->axis)
            dimension->axis = (dimension->axis + 1) % MAX_RANK;
        taken |= 1U << dimension->axis;
    }
}

static void assume(const Reaching *reaching, Symbol *array, Symbol ***begun);

/* An array stays with the root that it was declared to have, though a target in between is
 * realigned. */
static void admit_declared(Layout *layout, const Reaching *reaching, const Symbol *array,
                           Symbol ***begun)
{
    Mapping mapping = *array->mapping;
    Symbol *target = mapping.target;
    Symbol stand_in = {.layout = layout_new()};
    if ((array->attributes & ATTR_DUMMY) && !layout_is_prescribed(array)) {
        for (int d = 0; d < MAX_RANK; d++)
            widen(&layout->dimensions[d], array->layout->on_entry[d]);
        return;
    }
    if (target && target->layout && target->mapping && layout_may_be_realigned(target) &&
        !(array->attributes & ATTR_ALLOCATABLE)) {
        admit_declared(stand_in.layout, reaching, target, begun);
        mapping.target = &stand_in;
    }
    assume(reaching, mapping.target, begun);
    admit(layout, &mapping);
}

/* Targets come first. `begun` ends the cycles that realignments may form. */
static void assume(const Reaching *reaching, Symbol *array, Symbol ***begun)
{
    MappingSet set = 0;
    FOR_EACH (known, reaching)
        set |= known.array == array ? known.mappings : 0;
    if (!set || !array->layout || !array->mapping || CONTAINS(*begun, array))
        return;
    arrput(*begun, array);
    Layout layout = {0};
    const Mapping **mappings = layout_mappings_in(array, set);
    FOR_EACH (mapping, mappings) {
        assume(reaching, mapping->target, begun);
        if (mapping == array->mapping)
            admit_declared(&layout, reaching, array, begun);
        else
            admit(&layout, mapping);
    }
    separate_axes(&layout);
    memcpy(array->layout->dimensions, layout.dimensions, sizeof layout.dimensions);
}

void layout_assume(const Reaching *reaching)
{
    Symbol **begun = NULL;
    FOR_EACH (known, reaching)
        assume(reaching, known.array, &begun);
}

Layout *layout_of_section(const Expr *expr)
{
    if (expr && expr->kind == EXPR_SYMBOL)
        return expr->symbol->layout;
    if (!expr || expr->kind != EXPR_SUBSCRIPT || expr->rank == 0 ||
        expr->operands[0]->kind != EXPR_SYMBOL || !expr->operands[0]->symbol->layout)
        return NULL;
    const Layout *whole = expr->operands[0]->symbol->layout;
    Layout *section = layout_new();
    bool keeps_dimensions = true;
    for (int d = 0, kept = 0; d < COUNT(expr->operands) - 1; d++) {
        const Expr *subscript = expr->operands[d + 1];
        if (subscript->kind == EXPR_TRIPLET) {
            keeps_dimensions &= kept == d;
            section->dimensions[kept++] = whole->dimensions[d];
        } else if (subscript->rank > 0) {
            return NULL;
        }
    }
    if (keeps_dimensions)
        section->halo = whole->halo;
    return section;
}

const char *layout_text(const Layout *layout, int rank)
{
    static const char *const words[] = {"*", "BLOCK", "CYCLIC"};
    const char *text = "";
    for (int d = 0; d < rank; d++)
        text = pool_list(text, layout->dimensions[d].is_indirect
                                   ? "INDIRECT"
                                   : words[layout->dimensions[d].spread]);
    return pool_format("(%s)", text);
}

bool layout_call_is_mapped(const Expr *call)
{
    const Unit *callee = call->kind == EXPR_CALL ? call->symbol->definition : NULL;
    return callee && callee->result && callee->result->mapping;
}

Symbol *layout_result_temporary(Unit *unit, const Expr *call)
{
    Symbol *result = build_allocatable(unit, pool_format("%s_result", call->symbol->name),
                                       call->type, call->rank);
    const Unit *callee = call->symbol->definition;
    const Mapping *mapping = callee->result->mapping;
    result->layout = layout_new();
    int dummy = mapping->target ? POSITION_OF(callee->dummies, mapping->target) : -1;
    if (dummy < 0) {
        admit(result->layout, mapping);
        return result;
    }
    Symbol *target = pool_copy(mapping->target, sizeof(Symbol));
    target->mapping = target->mapping ? pool_copy(target->mapping, sizeof(Mapping)) : NULL;
    const Layout *actual = layout_of_section(call->operands[dummy]);
    layout_give_dummy(target, actual ? actual : layout_new());
    admit(result->layout, &(Mapping){.target = target, .subscripts = mapping->subscripts});
    return result;
}

Spacing layout_spacing(const Symbol *array, int dimension)
{
    const Mapping *mapping = array->mapping;
    if (!mapping || !mapping->target)
        return (Spacing){array, 1};
    FOR_INDEX (t, mapping->subscripts) {
        AlignSubscript subscript = mapping->subscripts[t];
        int64_t stride = 0;
        if (subscript.kind != ALIGN_FOLLOW || subscript.dimension != dimension ||
            !constant_integer(subscript.stride, &stride))
            continue;
        Spacing spacing = layout_spacing(mapping->target, t);
        spacing.cells *= stride;
        return spacing;
    }
    return (Spacing){0};
}
