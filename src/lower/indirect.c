/* Hands the map of an INDIRECT distribution to the runtime, which makes a table of it. */
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/placement.h"
#include "lower/runtime.h"
#include "mapping/layout.h"

/* The number of the first processor, and how many there are; 0 for one on each rank. */
static Expr **processors_of(const Program *program, const Mapping *mapping)
{
    const Symbol *arrangement =
        mapping->onto && mapping->onto->kind == EXPR_SYMBOL ? mapping->onto->symbol : NULL;
    Expr *first = build_integer(1);
    Expr *count = build_integer(0);
    if (arrangement) {
        Bounds bounds = arrangement->dimensions[0];
        first = copy_expr(bounds.lower);
        count =
            build_add(build_subtract(copy_expr(bounds.upper), copy_expr(first)), build_integer(1));
    }
    return EXPRS(build_index(program, first), build_index(program, count));
}

Stmt *placement_follow_map(Program *program, Position at, const Mapping *mapping, Expr *handle)
{
    int dimension = layout_indirect_dimension(mapping);
    const Expr *map = mapping->formats[dimension].argument;
    Expr **arguments = EXPRS(handle, build_integer(dimension + 1));
    APPEND_ALL(arguments, processors_of(program, mapping));
    if (!expr_mentions_mapped(map)) {
        Expr *size = intrinsic_call(program, "size", EXPRS(copy_expr(map)));
        APPEND_ALL(arguments,
                   EXPRS(build_index_array(EXPRS(copy_expr(map))), build_index(program, size)));
        return runtime_call(program, at, "indirect_by_values", arguments);
    }
    Symbol *array = expr_variable(map);
    const Expr *first = map->kind == EXPR_SUBSCRIPT ? map->operands[1]->operands[0] : NULL;
    Expr *start = first ? copy_expr(first) : build_inquiry(program, "lbound", array, 0);
    APPEND_ALL(arguments, EXPRS(runtime_handle(program, array), build_index(program, start)));
    return runtime_call(program, at, "indirect", arguments);
}
