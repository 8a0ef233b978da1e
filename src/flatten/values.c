/* Walks an expression from the top, and replaces each part that C cannot compute in place by a
 * variable that is set before the statement. */
#include "analysis/effects.h"
#include "flatten/steps.h"

bool flatten_is_designator(const Expr *expr)
{
    return expr->kind >= EXPR_SYMBOL && expr->kind <= EXPR_COMPONENT;
}

bool flatten_has_vector_subscript(const Expr *designator)
{
    for (int i = 1; i < COUNT(designator->operands); i++)
        if (designator->operands[i] && designator->operands[i]->rank > 0)
            return true;
    return flatten_is_designator(designator) && designator->operands &&
           flatten_has_vector_subscript(designator->operands[0]);
}

static bool has_effects(const Expr *expr)
{
    return expr && expr->rank == 0 && !flatten_is_designator(expr) &&
           expr_has(expr, expr_is_call) && !effects_expr_is_local(expr);
}

/* C evaluates arguments in any order, and gfortran from the left. */
static Expr *in_order(Rewriter *rewriter, Expr *list)
{
    Expr *node = rewriter_node(list);
    int count = 0;
    FOR_EACH (operand, list->operands)
        count += has_effects(operand);
    for (int i = 0; count > 1; i++)
        if (has_effects(list->operands[i])) {
            node->operands[i] = rewriter_save(rewriter, "argument", list->operands[i]);
            node->operands[i]->keyword = list->operands[i]->keyword;
            count--;
        }
    return node;
}

static Expr *with_operands(Rewriter *rewriter, Expr *expr)
{
    bool is_list = expr->kind == EXPR_ARRAY ||
                   (expr->kind == EXPR_INTRINSIC &&
                    name_among(intrinsic_generic_name(expr), "max min cmplx dcmplx complex"));
    Expr *node = is_list ? in_order(rewriter, expr) : rewriter_node(expr);
    FOR_INDEX (i, node->operands)
        node->operands[i] = flatten_value(rewriter, node->operands[i]);
    return node;
}

/* A subscript that the printer may repeat must have no effects. */
static Expr *flat_subscript(Rewriter *rewriter, Expr *subscript, bool is_repeated)
{
    if (subscript && subscript->kind == EXPR_TRIPLET) {
        Expr *triplet = rewriter_node(subscript);
        FOR_INDEX (i, triplet->operands)
            triplet->operands[i] = flat_subscript(rewriter, triplet->operands[i], is_repeated);
        return triplet;
    }
    if (is_repeated && expr_has(subscript, expr_is_call))
        return rewriter_save(rewriter, "subscript", subscript);
    return flatten_scalar(rewriter, subscript);
}

static Expr *flat_designator(Rewriter *rewriter, Expr *designator, bool is_repeated)
{
    if (!flatten_is_designator(designator))
        return flatten_value(rewriter, designator);
    if (designator->kind == EXPR_SYMBOL)
        return designator;
    is_repeated |= designator->type.base >= TYPE_CHARACTER || designator->rank > 0;
    Expr *node = rewriter_node(designator);
    node->operands[0] = flat_designator(rewriter, node->operands[0], is_repeated);
    for (int i = 1; i < COUNT(node->operands); i++)
        node->operands[i] = flat_subscript(rewriter, node->operands[i], is_repeated);
    return node;
}

/* Calls */

static bool is_list_of_numbers(const Expr *expr)
{
    if (expr->kind != EXPR_ARRAY ||
        (expr->type.base >= TYPE_CHARACTER && !form_is_address(expr->type)))
        return false;
    FOR_EACH (item, expr->operands)
        if (item->rank > 0 || item->kind == EXPR_IMPLIED_DO)
            return false;
    return true;
}

static Expr *flat_argument(Rewriter *rewriter, Expr *argument, bool is_for_runtime)
{
    if (is_list_of_numbers(argument))
        return with_operands(rewriter, argument);
    Expr *value = flatten_value(rewriter, argument);
    bool is_computed = !flatten_is_designator(value) && value->kind != EXPR_STRING;
    if (value->type.base == TYPE_CHARACTER && is_computed && !is_for_runtime)
        return rewriter_save(rewriter, "text", value);
    return value;
}

Expr *flatten_arguments(Rewriter *rewriter, Expr *call)
{
    Expr *node = in_order(rewriter, call);
    bool is_for_runtime = call->kind == EXPR_INTRINSIC || form_is_built_in(call->symbol);
    FOR_INDEX (i, node->operands) {
        Expr *argument = node->operands[i];
        if (!argument || expr_is_intrinsic(argument, "null"))
            continue;
        node->operands[i] = rewriter_node(flat_argument(rewriter, argument, is_for_runtime));
        node->operands[i]->keyword = argument->keyword;
    }
    return node;
}

static const Symbol *result_of(const Expr *call)
{
    const Unit *callee = form_callee(call->symbol);
    return callee ? callee->result : NULL;
}

/* A string that the caller provides, of the length that the caller declares or is given. */
static void make_room(Rewriter *rewriter, Symbol *function, Expr *variable)
{
    say_allocate(rewriter, variable, NULL,
                 form_has_assumed_length(function)
                     ? INTRINSIC(rewriter, "len", build_symbol(function))
                     : function->type.length);
}

Expr *flatten_receive(Rewriter *rewriter, Expr *call)
{
    const Symbol *result = result_of(call);
    bool is_allocated = result && form_allocates_result(result);
    Type type = call->type;
    if (is_allocated && type.base == TYPE_CHARACTER)
        type.length = NULL;
    Symbol *variable = rewriter_variable(rewriter, "result", type, call->rank);
    if (result && (result->attributes & ATTR_POINTER))
        variable->attributes = ATTR_GENERATED | ATTR_POINTER;
    else if (is_allocated)
        variable->attributes |= ATTR_ALLOCATABLE | ATTR_TEMPORARY;
    else if (form_has_deferred_length(variable))
        make_room(rewriter, call->symbol, build_symbol(variable));
    say_point(rewriter, build_symbol(variable), call);
    arrlast(rewriter->frame->before)->name = name_of(RECEIVES);
    if (variable->attributes & ATTR_TEMPORARY)
        arrput(rewriter->frame->after, build_deallocate(rewriter->at, variable));
    return build_symbol(variable);
}

/* Whether an argument may be a copy, which is stored back when the statement ends. */
static bool may_store_back(const Expr *call)
{
    FOR_INDEX (i, call->operands) {
        const Expr *argument = call->operands[i];
        const Symbol *dummy = form_dummy(call, i);
        bool is_only_read = dummy && (dummy->attributes & (ATTR_IN | ATTR_OUT)) == ATTR_IN;
        if (argument && argument->rank > 0 && !is_only_read && !form_is_contiguous(argument))
            return true;
    }
    return false;
}

static Expr *flat_call(Rewriter *rewriter, Expr *call)
{
    Expr *flat = flatten_arguments(rewriter, call);
    if (form_is_built_in(call->symbol))
        return flat;
    const Symbol *result = result_of(call);
    if (form_is_received(call->type, 0) || form_has_parts(call->type) ||
        (result && form_is_held(result)) || may_store_back(flat))
        return flatten_receive(rewriter, flat);
    return flat;
}

/* Intrinsics */

static bool is_about_whole_array(const Expr *inquiry)
{
    const Expr *dim = intrinsic_argument(inquiry, "dim");
    return shape_is_whole(inquiry->operands[0]) && (!dim || constant_is_known(dim));
}

static Expr *flat_inquiry(Rewriter *rewriter, Expr *call)
{
    int64_t value = 0;
    if (constant_integer(call, &value))
        return build_integer_of_kind(value, call->type.kind);
    if (expr_is_intrinsic(call, "huge tiny epsilon new_line"))
        return call;
    if (expr_is_intrinsic(call, "size lbound ubound") && !is_about_whole_array(call))
        return flatten_scalar(rewriter, flatten_transformation(rewriter, call));
    return with_operands(rewriter, call);
}

static Expr *flat_intrinsic(Rewriter *rewriter, Expr *call)
{
    int64_t value = 0;
    IntrinsicClass class = intrinsic_class(call);
    if (class == INTRINSIC_INQUIRY)
        return flat_inquiry(rewriter, call);
    if (form_is_inline(call) || expr_is_intrinsic(call, "trim repeat null"))
        return with_operands(rewriter, call);
    if (class != INTRINSIC_TRANSFORMATIONAL)
        return flatten_system_call(rewriter, call);
    if (constant_integer(call, &value))
        return build_integer_of_kind(value, call->type.kind);
    return flatten_scalar(rewriter, flatten_transformation(rewriter, call));
}

static Expr *flat_scalar(Rewriter *rewriter, Expr *expr)
{
    if (flatten_is_designator(expr))
        return flat_designator(rewriter, expr, false);
    switch (expr->kind) {
    case EXPR_CALL:
        return flat_call(rewriter, expr);
    case EXPR_INTRINSIC:
        return flat_intrinsic(rewriter, expr);
    case EXPR_STRUCTURE:
        if (expr->type.derived->owner != rewriter->program->runtime)
            return flatten_structure(rewriter, expr);
        /* fall through */
    default:
        return expr->operands ? with_operands(rewriter, expr) : expr;
    }
}

Expr *flatten_scalar(Rewriter *rewriter, Expr *expr)
{
    if (!expr || rewriter->failed)
        return expr;
    Expr *flat = flat_scalar(rewriter, expr);
    if (flat->keyword != expr->keyword) {
        flat = rewriter_node(flat);
        flat->keyword = expr->keyword;
    }
    return flat;
}

Expr *flatten_value(Rewriter *rewriter, Expr *expr)
{
    if (!expr || expr->rank == 0 || expr_is_intrinsic(expr, "null"))
        return flatten_scalar(rewriter, expr);
    if (flatten_is_designator(expr) && !flatten_has_vector_subscript(expr))
        return flat_designator(rewriter, expr, true);
    const Symbol *result = expr->kind == EXPR_CALL ? result_of(expr) : NULL;
    if (result && result->dimensions && (result->attributes & ATTR_POINTER))
        return flatten_receive(rewriter, flatten_arguments(rewriter, expr));
    return rewriter_save(rewriter, "values", expr);
}
