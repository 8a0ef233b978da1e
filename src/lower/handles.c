/* The last step for mapped arrays: all that is left of them is their handles. */
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/placement.h"
#include "lower/runtime.h"
#include "lower/spmd.h"
#include "mapping/layout.h"
#include "normalize/array/index.h"

typedef struct {
    Program *program;
    Unit *unit;
    bool is_declaration; /* so only the arguments exist yet */
} Inquirer;

static Expr *ask(const Inquirer *inquirer, const char *question, Symbol *handle, Expr *dimension)
{
    Expr *pointer = build_symbol(handle);
    pointer->type = runtime_pointer_type(inquirer->program);
    pointer->rank = 0;
    if (handle->layout)
        pointer = runtime_handle(inquirer->program, handle);
    return runtime_function(inquirer->program, question, type_integer(INDEX_KIND),
                            EXPRS(pointer, build_converted(inquirer->program, dimension, 4)));
}

/* LBOUND, UBOUND or SIZE of one dimension, from its declaration. */
static Expr *from_declaration(const Inquirer *inquirer, const char *question, const Symbol *array,
                              int dimension)
{
    Program *program = inquirer->program;
    Bounds bounds = array->dimensions[dimension];
    Expr *lower = copy_expr(bounds.lower), *one = build_integer(1);
    bool is_lower = name_is(question, "lbound"),
         is_star = bounds.upper && bounds.upper->kind == EXPR_STAR;
    if (is_lower && (is_star || constant_is(lower, 1)))
        return lower;
    Expr *size =
        bounds.upper && !is_star
            ? build_extreme(
                  program, "max",
                  EXPRS(build_add(build_subtract(copy_expr(bounds.upper), copy_expr(lower)), one),
                        build_integer(0)))
            : ask(inquirer, "size", array->layout->actual, build_integer(dimension + 1));
    if (name_is(question, "size") || constant_is(lower, 1))
        return size;
    Expr *is_filled = build_binary(OP_GT, copy_expr(size), build_integer(0)); /* else it is 1:0 */
    Expr *first = intrinsic_call(
        program, "merge", EXPRS(lower, build_integer_of_kind(1, lower->type.kind), is_filled));
    return is_lower ? first : build_add(size, build_subtract(first, build_integer(1)));
}

static Expr *of_dimension(const Inquirer *inquirer, const char *question, Symbol *array,
                          Expr *dimension)
{
    int64_t number = 0;
    bool has_no_handle = array->kind == SYMBOL_TEMPLATE ||
                         (inquirer->is_declaration && array->owner == inquirer->unit);
    if (has_no_handle && !(array->attributes & ATTR_ALLOCATABLE) &&
        constant_integer(dimension, &number))
        return from_declaration(inquirer, question, array, (int)number - 1);
    return ask(inquirer, question, array, dimension);
}

/* From the answer for each dimension. */
static Expr *from_parts(Program *program, const Expr *call, Expr **parts)
{
    Expr *dim = name_is(call->name, "shape") ? NULL : intrinsic_argument(call, "dim");
    Expr *product = build_integer(1), *chosen = NULL;
    FOR_INDEX (d, parts) {
        parts[d] = build_converted(program, parts[d], call->type.kind);
        product = build_multiply(product, parts[d]);
        chosen =
            chosen && dim
                ? intrinsic_call(program, "merge",
                                 EXPRS(parts[d], chosen,
                                       build_binary(OP_EQ, copy_expr(dim), build_integer(d + 1))))
                : parts[d];
    }
    if (dim)
        return chosen;
    return call->rank == 0 ? product : build_array(call->type, parts);
}

static Expr *answer(const Inquirer *inquirer, const Expr *call, Symbol *array)
{
    Program *program = inquirer->program;
    int kind = call->type.kind;
    const char *question = name_is(call->name, "shape") ? "size" : call->name;
    Expr *dimension = name_is(call->name, "shape") ? NULL : intrinsic_argument(call, "dim");
    if (dimension)
        return build_converted(program, of_dimension(inquirer, question, array, dimension), kind);
    Expr **parts = NULL;
    FOR_INDEX (d, array->dimensions)
        arrput(parts, of_dimension(inquirer, question, array, build_integer(d + 1)));
    return from_parts(program, call, parts);
}

static Expr *extent_of_subscript(Program *program, Symbol *array, int dimension, Expr *subscript)
{
    if (subscript && subscript->kind != EXPR_TRIPLET)
        return intrinsic_call(program, "size", EXPRS(subscript));
    Expr *const *given = subscript ? subscript->operands : (Expr *[3]){0};
    Expr *trips =
        index_trips(given[0] ? given[0] : build_inquiry(program, "lbound", array, dimension),
                    given[1] ? given[1] : build_inquiry(program, "ubound", array, dimension),
                    given[2] ? given[2] : build_integer(1));
    return build_extreme(program, "max", EXPRS(copy_expr(trips), build_integer(0)));
}

/* In terms of the whole array's bounds. */
static Expr *answer_for_section(Program *program, const Expr *call, const Expr *reference)
{
    Symbol *array = expr_variable(reference);
    Expr **parts = NULL;
    FOR_INDEX (d, array->dimensions) {
        Expr *subscript = reference->operands ? reference->operands[d + 1] : NULL;
        if (!subscript || subscript->kind == EXPR_TRIPLET || subscript->rank > 0)
            arrput(parts, name_is(call->name, "lbound")
                              ? build_integer(1)
                              : extent_of_subscript(program, array, d, subscript));
    }
    return from_parts(program, call, parts);
}

/* An array of the same type and bounds, for any other question: its contents do not matter. */
static bool replace_by_specimen(Expr **slot, void *context)
{
    const Inquirer *inquirer = context;
    Expr *expr = *slot;
    const Expr *base = expr->kind == EXPR_SUBSCRIPT ? expr->operands[0] : expr;
    if (expr_is_mapped(base))
        *slot = build_symbol(build_variable(
            inquirer->unit, pool_format("%s_specimen", base->symbol->name), base->symbol->type));
    return !runtime_is_handle(expr);
}

static bool lower_inquiry(Expr **slot, void *context)
{
    const Inquirer *inquirer = context;
    Expr *call = *slot;
    if (!intrinsic_is_inquiry(call) || !call->operands || !expr_mentions_mapped(call->operands[0]))
        return true;
    int64_t value = 0;
    Expr *operand = call->operands[0];
    bool is_whole = operand->kind == EXPR_SYMBOL;
    if (constant_integer(call, &value))
        *slot = build_integer_of_kind(value, call->type.kind);
    else if (is_whole && name_among(call->name, "allocated present"))
        *slot =
            runtime_is_set(inquirer->program, runtime_handle(inquirer->program, operand->symbol));
    else if (is_whole && name_among(call->name, "lbound ubound size shape"))
        *slot = answer(inquirer, call, operand->symbol);
    else if (name_among(call->name, "lbound ubound size shape") && expr_variable(operand) &&
             expr_variable(operand)->layout && expr_reference(operand)->rank > 0)
        *slot = answer_for_section(inquirer->program, call, expr_reference(operand));
    else if (!name_among(call->name, "lbound ubound size shape") || expr_variable(operand))
        walk_expr(&call->operands[0], replace_by_specimen, context);
    if (*slot == call)
        return true;
    (*slot)->keyword = call->keyword;
    walk_expr(slot, lower_inquiry, context);
    return false;
}

static bool unwrap_handle(Expr **slot, void *unused)
{
    (void)unused;
    if (runtime_is_handle(*slot))
        *slot = build_symbol((*slot)->operands[0]->symbol);
    Expr *expr = *slot;
    if (expr->kind == EXPR_CALL && expr->symbol->definition && expr->symbol->definition->result &&
        expr->symbol->definition->result->layout) {
        expr->type = expr->symbol->type = expr->symbol->definition->result->type;
        expr->rank = 0;
        expr->symbol->dimensions = NULL;
    }
    return true;
}

static void retype(Program *program, Symbol *array)
{
    unsigned kept = ATTR_RESULT | ATTR_SAVE | ATTR_GENERATED;
    if (!array->layout->actual)
        kept |= ATTR_DUMMY;
    array->kind = SYMBOL_VARIABLE;
    array->type = runtime_pointer_type(program);
    array->dimensions = array->shadows = NULL;
    array->attributes = (array->attributes & kept) | (array->initial ? ATTR_SAVE : 0);
    if (array->attributes & ATTR_RESULT)
        array->owner->self->type = array->type;
}

static void visit_unit(Unit *unit, ExprVisitor *visit, Inquirer *inquirer)
{
    inquirer->unit = unit;
    inquirer->is_declaration = false;
    walk_all_exprs(unit->body, visit, inquirer);
    inquirer->is_declaration = true;
    Symbol **symbols = walk_symbols(unit);
    FOR_EACH (symbol, symbols)
        if (!symbol->layout)
            walk_declaration(symbol, visit, inquirer);
}

void lower_handles(Translation *translation)
{
    Program *program = translation->program;
    Unit **units = walk_units(program);
    Inquirer inquirer = {.program = program};
    FOR_EACH (unit, units)
        visit_unit(unit, lower_inquiry, &inquirer);
    Symbol **arrays = NULL;
    FOR_EACH (unit, units)
        FOR_EACH (symbol, unit->symbols)
            if (symbol->layout &&
                (symbol->kind != SYMBOL_TEMPLATE || placement_template_lasts(symbol)))
                arrput(arrays, symbol);
    FOR_EACH (array, arrays)
        retype(program, array);
    FOR_EACH (unit, units)
        visit_unit(unit, unwrap_handle, &inquirer);
    FOR_EACH (array, arrays)
        array->layout = NULL;
}
