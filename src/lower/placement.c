/* Spells mappings as the lists of numbers that include/hpfc/array.h describes. */
#include "lower/placement.h"

#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "mapping/layout.h"
#include "mapping/out_of_core.h"

bool placement_template_lasts(const Symbol *template)
{
    return template->mapping->later != NULL;
}

static Expr *formats_of(Program *program, const Symbol *array, const Mapping *mapping)
{
    static const char *const names[] = {[FORMAT_WHOLE] = "whole",
                                        [FORMAT_BLOCK] = "block",
                                        [FORMAT_CYCLIC] = "cyclic",
                                        [FORMAT_GEN_BLOCK] = "gen_block",
                                        [FORMAT_INDIRECT] = "block"};
    Expr **numbers = NULL;
    FOR_INDEX (d, array->dimensions) {
        Format format = {FORMAT_WHOLE, NULL};
        if (mapping && mapping->formats)
            format = mapping->formats[d];
        else if (!mapping) /* an allocatable dummy that takes its actual's layout */
            format.kind = layout_format_of(array->layout->dimensions[d].spread);
        arrput(numbers, runtime_constant(program, names[format.kind]));
        if (format.kind == FORMAT_GEN_BLOCK)
            arrput(numbers, intrinsic_call(program, "size", EXPRS(copy_expr(format.argument))));
        if (format.kind == FORMAT_INDIRECT) /* blocks that grow to fit, and are never cut anew */
            format.argument = build_integer(1);
        arrput(numbers, format.argument ? copy_expr(format.argument) : build_integer(0));
    }
    return build_index_array(numbers);
}

static Expr *extent_of(const Expr *first, const Expr *last, const Expr *stride)
{
    Expr *span = build_subtract(copy_expr(last), copy_expr(first));
    if (!stride)
        return build_add(span, build_integer(1));
    return build_binary(OP_DIVIDE, build_add(span, copy_expr(stride)), copy_expr(stride));
}

Expr *placement_onto(const Expr *onto)
{
    if (!onto)
        return build_index_array(EXPRS(build_integer(0)));
    bool is_section = onto->kind == EXPR_SUBSCRIPT;
    const Symbol *processors = is_section ? onto->operands[0]->symbol : onto->symbol;
    Expr **numbers = EXPRS(build_integer(COUNT(processors->dimensions)));
    FOR_INDEX (d, processors->dimensions) {
        Bounds bounds = processors->dimensions[d];
        const Expr *subscript =
            is_section ? onto->operands[d + 1] : build_triplet(NULL, NULL, NULL);
        bool is_triplet = subscript->kind == EXPR_TRIPLET;
        const Expr *first = is_triplet ? subscript->operands[0] : subscript;
        const Expr *last = is_triplet ? subscript->operands[1] : subscript;
        const Expr *stride = is_triplet ? subscript->operands[2] : NULL;
        first = first ? first : bounds.lower;
        APPEND_ALL(numbers,
                   EXPRS(extent_of(bounds.lower, bounds.upper, NULL),
                         build_subtract(copy_expr(first), copy_expr(bounds.lower)),
                         extent_of(first, last ? last : bounds.upper, stride),
                         stride ? copy_expr(stride) : build_integer(1), build_integer(is_triplet)));
    }
    return build_index_array(numbers);
}

static Expr *subscripts_of(Program *program, Symbol *array, const Mapping *mapping)
{
    Expr **numbers = NULL;
    FOR_EACH (subscript, mapping->subscripts) {
        Expr *stride = subscript.stride ? copy_expr(subscript.stride)
                                        : build_integer(subscript.kind == ALIGN_FOLLOW);
        Expr *offset = subscript.offset ? copy_expr(subscript.offset) : build_integer(0);
        Expr *follows =
            subscript.kind == ALIGN_FOLLOW
                ? build_integer(subscript.dimension + 1)
                : runtime_constant(program, subscript.kind == ALIGN_FIXED ? "fixed" : "replicated");
        if (subscript.kind == ALIGN_FOLLOW && subscript.from_lower_bound)
            offset = build_subtract(
                offset, build_multiply(copy_expr(stride), build_inquiry(program, "lbound", array,
                                                                        subscript.dimension)));
        APPEND_ALL(numbers, EXPRS(follows, stride, offset));
    }
    return build_index_array(numbers);
}

static Stmt **create(Program *program, Unit *unit, Position at, Symbol *array, const Bounds *bounds,
                     const Expr *handle);

static Stmt **map(Program *program, Unit *unit, Position at, Symbol *array, const Mapping *mapping,
                  const Expr *handle)
{
    Symbol *target = mapping ? mapping->target : NULL;
    if (!target || !target->layout) {
        Stmt **stmts =
            STMTS(runtime_call(program, at, "distribute",
                               EXPRS(copy_expr(handle), formats_of(program, array, mapping),
                                     placement_onto(mapping ? mapping->onto : NULL))));
        if (mapping && layout_indirect_dimension(mapping) >= 0)
            arrput(stmts, placement_follow_map(program, at, mapping, copy_expr(handle)));
        return stmts;
    }
    /* A template that never moves is made for the occasion, so its bounds may be known late. */
    bool is_passing = target->kind == SYMBOL_TEMPLATE && !placement_template_lasts(target);
    Expr *frame =
        is_passing ? build_symbol(build_variable(unit, target->name, runtime_pointer_type(program)))
                   : runtime_handle(program, target);
    Stmt **stmts = is_passing ? create(program, unit, at, target, target->dimensions, frame) : NULL;
    arrput(stmts, runtime_call(program, at, "align",
                               EXPRS(copy_expr(handle), copy_expr(frame),
                                     build_integer(COUNT(mapping->subscripts)),
                                     subscripts_of(program, array, mapping))));
    if (is_passing)
        arrput(stmts, runtime_call(program, at, "free", EXPRS(frame)));
    return stmts;
}

/* The arguments of hpfc_new. */
static Expr **shape_of(Program *program, Symbol *array, const Bounds *bounds)
{
    const Halo *halo = layout_halo(array->layout);
    Expr **ends = NULL;
    Expr **widths = NULL;
    FOR_INDEX (d, array->dimensions) {
        APPEND_ALL(ends, EXPRS(bounds[d].lower ? copy_expr(bounds[d].lower) : build_integer(1),
                               copy_expr(bounds[d].upper)));
        APPEND_ALL(widths, EXPRS(build_integer(halo->below[d]), build_integer(halo->above[d])));
    }
    Expr *bytes = array->kind == SYMBOL_TEMPLATE
                      ? build_integer_of_kind(-1, INDEX_KIND)
                      : runtime_element_bytes(program, build_symbol(array));
    return EXPRS(runtime_text(program, array->name), build_integer(COUNT(array->dimensions)),
                 build_index_array(ends), build_index_array(widths), bytes);
}

static Stmt **create(Program *program, Unit *unit, Position at, Symbol *array, const Bounds *bounds,
                     const Expr *handle)
{
    const Halo *halo = layout_halo(array->layout);
    Expr **arguments = shape_of(program, array, bounds);
    Stmt **stmts = STMTS(
        build_assign(at, copy_expr(handle),
                     runtime_function(program, "new", runtime_pointer_type(program), arguments)));
    if (out_of_core_exempts(program, array))
        arrput(stmts, runtime_call(program, at, "keep_in_core", EXPRS(copy_expr(handle))));
    if (array->mapping && array->mapping->is_cut_apart)
        arrput(stmts, runtime_call(program, at, "cut_apart", EXPRS(copy_expr(handle))));
    if (halo->first)
        arrput(stmts, runtime_call(program, at, "favour",
                                   EXPRS(copy_expr(handle), copy_expr(halo->first))));
    APPEND_ALL(stmts, map(program, unit, at, array, array->mapping, handle));
    return stmts;
}

Stmt **placement_create(Program *program, Unit *unit, Position at, Symbol *array,
                        const Bounds *bounds)
{
    return create(program, unit, at, array, bounds, runtime_handle(program, array));
}

Expr *placement_lacks_room(Program *program, Symbol *array, const Bounds *bounds)
{
    enum { RANK = 1, BOUNDS = 2, ELEMENT_BYTES = 4 };
    Expr **shape = shape_of(program, array, bounds);
    return runtime_function(program, "lacks_room", type_logical(),
                            EXPRS(shape[RANK], shape[BOUNDS], shape[ELEMENT_BYTES]));
}

Stmt **placement_map(Program *program, Unit *unit, Position at, Symbol *array,
                     const Mapping *mapping)
{
    return map(program, unit, at, array, mapping, runtime_handle(program, array));
}

Stmt *placement_bind_slice(Program *program, Position at, Symbol *slice, Symbol *leader)
{
    Expr **arguments = shape_of(program, slice, slice->dimensions);
    arrins(arguments, 1, build_symbol(slice->layout->actual));
    arrput(arguments, formats_of(program, slice, slice->mapping));
    arrput(arguments, leader ? runtime_handle(program, leader) : runtime_null(program));
    return build_assign(
        at, runtime_handle(program, slice),
        runtime_function(program, "slice", runtime_pointer_type(program), arguments));
}
