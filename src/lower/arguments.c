/* Mapped arrays as actual arguments: the callee gets a handle, and no data moves here. */
#include "analysis/usage.h"
#include "carve/carve.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/lowering.h"
#include "lower/runtime.h"

static Expr *temporary_handle(Lowering *lowering, const Symbol *array, const char *maker,
                              Expr **arguments, Wrapping *wrapping)
{
    Program *program = lowering->program;
    Type pointer = runtime_pointer_type(program);
    Symbol *handle =
        build_variable(lowering->unit, pool_format("%s_%s", array->name, maker), pointer);
    arrput(wrapping->before, build_assign(wrapping->at, build_symbol(handle),
                                          runtime_function(program, maker, pointer, arguments)));
    arrput(wrapping->after,
           runtime_call(program, wrapping->at, "free", EXPRS(build_symbol(handle))));
    return build_symbol(handle);
}

Expr *arguments_wrap(Lowering *lowering, Symbol *array, Wrapping *wrapping)
{
    Expr **bounds = NULL;
    FOR_INDEX (d, array->dimensions) {
        arrput(bounds, build_inquiry(lowering->program, "lbound", array, d));
        arrput(bounds, build_inquiry(lowering->program, "ubound", array, d));
    }
    Expr *whole = build_symbol(array);
    Expr *handle =
        temporary_handle(lowering, array, "wrap",
                         EXPRS(whole, build_integer(whole->rank), build_index_array(bounds),
                               runtime_element_bytes(lowering->program, whole)),
                         wrapping);
    if (array->attributes & ATTR_ALLOCATABLE) { /* a nest may name it without reaching it */
        Expr *exists = intrinsic_call(lowering->program, "allocated", EXPRS(build_symbol(array)));
        Stmt *none = build_assign(wrapping->at, copy_expr(handle), runtime_null(lowering->program));
        arrlast(wrapping->before) =
            build_if(wrapping->at, exists, STMTS(arrlast(wrapping->before)), STMTS(none));
    }
    return handle;
}

Expr *arguments_handle(Lowering *lowering, const Expr *section, Wrapping *wrapping)
{
    Program *program = lowering->program;
    Symbol *array = expr_variable(section);
    if (section->kind == EXPR_SYMBOL)
        return runtime_handle(program, array);
    Expr **subscripts = NULL;
    FOR_INDEX (d, array->dimensions) {
        Expr *subscript = section->operands[d + 1];
        if (subscript->kind != EXPR_TRIPLET) {
            APPEND_ALL(subscripts, EXPRS(subscript, build_integer(0), build_integer(0)));
            continue;
        }
        Expr **parts = subscript->operands;
        arrput(subscripts, parts[0] ? parts[0] : build_inquiry(program, "lbound", array, d));
        arrput(subscripts, parts[1] ? parts[1] : build_inquiry(program, "ubound", array, d));
        arrput(subscripts, parts[2] ? parts[2] : build_integer(1));
    }
    return temporary_handle(lowering, array, "section",
                            EXPRS(runtime_handle(program, array), build_index_array(subscripts)),
                            wrapping);
}

/* An ordinary array is spread out for a procedure whose directives ask for that. */
static bool is_spread_for_call(const Expr *call, int operand)
{
    const Expr *actual = call->operands[operand];
    const Symbol *dummy = usage_dummy(call, operand);
    return actual->kind == EXPR_SYMBOL && expr_variable(actual) &&
           partition_can_wrap(actual->symbol) && !(actual->symbol->attributes & ATTR_OPTIONAL) &&
           layout_is_prescribed(dummy) &&
           !(dummy->attributes & (ATTR_ALLOCATABLE | ATTR_OPTIONAL)) &&
           !call->symbol->definition->is_pure;
}

static Layout **layouts_passed(const Expr *call, Symbol **gathered, bool may_spread)
{
    Layout **layouts = NULL;
    FOR_INDEX (i, call->operands) {
        const Expr *actual = call->operands[i];
        Layout *layout = NULL;
        if (carve_is_lent(call, i)) {
            layout = NEW(Layout, .is_lent = true);
        } else if (actual && versions_can_map(call, i) &&
                   !CONTAINS(gathered, expr_variable(actual))) {
            layout = layout_of_section(actual);
            if (!layout && may_spread && is_spread_for_call(call, i))
                layout = layout_new();
        }
        arrput(layouts, layout);
    }
    return layouts;
}

bool arguments_can_bind(Lowering *lowering, const Expr *call)
{
    return versions_has_room(lowering->versions, call, layouts_passed(call, NULL, true));
}

void arguments_bind(Lowering *lowering, Expr *call, Symbol **gathered, bool maps_result,
                    Wrapping *wrapping)
{
    Layout **layouts = layouts_passed(call, gathered, arguments_can_bind(lowering, call));
    bool maps_any = maps_result;
    FOR_EACH (layout, layouts)
        maps_any |= layout != NULL;
    if (!maps_any)
        return;
    versions_specialize(lowering->versions, lowering->unit, call, layouts, maps_result);
    Expr **actuals = copy_exprs(call->operands);
    FOR_INDEX (i, layouts) {
        if (!layouts[i] || layouts[i]->is_lent)
            continue;
        int first = 0;
        while (!layouts[first] || layouts[first]->is_lent ||
               !expr_equal(actuals[first], actuals[i]))
            first++;
        Symbol *array = expr_variable(actuals[i]);
        if (first < i)
            call->operands[i] = copy_expr(call->operands[first]);
        else if (array->layout)
            call->operands[i] = arguments_handle(lowering, call->operands[i], wrapping);
        else
            call->operands[i] = arguments_wrap(lowering, array, wrapping);
    }
}
