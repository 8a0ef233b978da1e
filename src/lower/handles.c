/* The last step for mapped arrays: all that is left of them is their handles. */
#include "ir/build.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/placement.h"
#include "lower/runtime.h"
#include "lower/spmd.h"
#include "mapping/layout.h"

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
    Bounds bounds = array->dimensions[dimension];
    Expr *lower = copy_expr(bounds.lower);
    if (name_is(question, "lbound"))
        return lower;
    bool is_given = bounds.upper && bounds.upper->kind != EXPR_STAR;
    if (is_given && name_is(question, "ubound"))
        return copy_expr(bounds.upper);
    if (is_given) {
        Expr *extent = build_add(build_subtract(copy_expr(bounds.upper), lower), build_integer(1));
        return build_extreme(inquirer->program, "max", EXPRS(extent, build_integer(0)));
    }
    Expr *size = ask(inquirer, "size", array->layout->actual, build_integer(dimension + 1));
    return name_is(question, "size") ? size
                                     : build_add(size, build_subtract(lower, build_integer(1)));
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

static Expr *answer(const Inquirer *inquirer, const Expr *call, Symbol *array)
{
    Program *program = inquirer->program;
    int kind = call->type.kind;
    const char *question = name_is(call->name, "shape") ? "size" : call->name;
    Expr *dimension = name_is(call->name, "shape") ? NULL : intrinsic_argument(call, "dim");
    if (dimension)
        return build_converted(program, of_dimension(inquirer, question, array, dimension), kind);
    Expr **parts = NULL;
    Expr *product = build_integer(1);
    FOR_INDEX (d, array->dimensions) {
        arrput(parts, build_converted(program,
                                      of_dimension(inquirer, question, array, build_integer(d + 1)),
                                      kind));
        product = build_multiply(product, arrlast(parts));
    }
    return call->rank == 0 ? product : build_array(call->type, parts);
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
    return true;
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
    else if (!name_among(call->name, "lbound ubound size shape"))
        walk_expr(&call->operands[0], replace_by_specimen, context);
    else if (expr_variable(operand) && expr_variable(operand)->layout)
        diagnostic_error(call->at, "%s of a section of a distributed array is not supported here",
                         call->name);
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
