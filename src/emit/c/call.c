/* Calls of the user's procedures. Each argument has the type that the call itself implies. Where
 * the callee's are others, as old programs allow themselves, pointers are cast, or else the callee.
 */
#include <string.h>

#include "emit/c/printer.h"

typedef struct {
    Printer *printer;
    const Expr *call;
    bool is_bind_c, is_foreign;
    Signature use;
    Code *arguments, *lengths;
} Call;

static void add(Call *call, Code type, Code argument)
{
    arrput(call->use.parameters, type);
    arrput(call->arguments, argument);
}

static const Signature *signature_of(Printer *printer, const Symbol *procedure, Signature use)
{
    const Unit *unit = c_unit_of(printer, procedure);
    return unit ? c_signature(printer, unit) : c_foreign_signature(printer, procedure, use);
}

static bool is_dummy(const Symbol *procedure)
{
    return procedure->attributes & ATTR_DUMMY;
}

Code c_procedure_value(Printer *printer, const Expr *procedure)
{
    if (is_dummy(procedure->symbol))
        return c_object(printer, procedure);
    return pool_format(
        "(hpfc_procedure)%s",
        signature_of(printer, procedure->symbol, (Signature){.result = "void"})->name);
}

static bool may_change(const Symbol *dummy)
{
    return !dummy || (dummy->attributes & (ATTR_IN | ATTR_OUT)) != ATTR_IN;
}

/* gfortran's code expects a span of one element. */
static Code described_argument(Call *call, const Expr *actual, const Symbol *dummy)
{
    Code descriptor = c_descriptor(call->printer, actual);
    bool has_shape_only = !(dummy->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE));
    bool must_pack = call->is_foreign || (dummy->attributes & ATTR_CONTIGUOUS);
    if (!has_shape_only || !must_pack || form_is_contiguous(actual))
        return descriptor;
    call->printer->function->needs_release = true;
    return c_call_text("hpfc_packed_array",
                       CODES(descriptor, may_change(dummy) ? "true" : "false"));
}

/* A pointer of INTENT(IN) may be given its target. */
static Code held_argument(Printer *printer, const Expr *actual, const Symbol *dummy)
{
    const Symbol *whole = form_whole(actual);
    if (whole && form_is_held(whole))
        return pool_format(actual->kind == EXPR_COMPONENT ? "(void *)%s" : "%s",
                           c_address_of(c_object(printer, actual)));
    return pool_format("(%s[]){%s}", c_stored_type(printer, dummy),
                       actual->type.base == TYPE_CHARACTER ? c_text(printer, actual)
                                                           : c_address(printer, actual, true));
}

static Code value_argument(Printer *printer, const Expr *actual, Type type)
{
    return type.base == TYPE_CHARACTER ? pool_format("*%s", c_chars(printer, actual))
                                       : c_converted(printer, actual, type);
}

static void add_by_dummy(Call *call, const Expr *actual, const Symbol *dummy)
{
    Printer *printer = call->printer;
    Code type = c_dummy_type(printer, dummy);
    bool is_indirect = dummy->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE);
    if (!actual || (expr_is_intrinsic(actual, "null") && !is_indirect))
        add(call, type, "NULL");
    else if (expr_is_intrinsic(actual, "null"))
        add(call, type, pool_format("&(%s){0}", c_stored_type(printer, dummy)));
    else if (form_is_described(dummy))
        add(call, type, described_argument(call, actual, dummy));
    else if (is_indirect)
        add(call, type, held_argument(printer, actual, dummy));
    else
        add(call, type, value_argument(printer, actual, dummy->type));
}

static void add_by_actual(Call *call, const Expr *actual, const Symbol *dummy)
{
    Printer *printer = call->printer;
    if (expr_is_procedure(actual))
        add(call, "hpfc_procedure", c_procedure_value(printer, actual));
    else if (name_is(actual->keyword, "%val"))
        add(call, c_type(printer, actual->type), value_argument(printer, actual, actual->type));
    else if (name_is(actual->keyword, "%loc"))
        add(call, "void **", pool_format("&(void *){%s}", c_location(printer, actual)));
    else
        add(call, c_pointer_to(c_type(printer, actual->type)),
            c_address(printer, actual, may_change(dummy)));
}

static Code hidden_length(Printer *printer, const Expr *actual)
{
    if (!actual || expr_is_intrinsic(actual, "null") ||
        (actual->type.base != TYPE_CHARACTER && actual->kind != EXPR_HOLLERITH))
        return "0";
    bool is_unknown = expr_is_procedure(actual) && !(actual->symbol->attributes & ATTR_DUMMY) &&
                      !constant_is_known(actual->type.length);
    return is_unknown ? "0" : c_length(printer, actual);
}

static void add_argument(Call *call, const Expr *actual, const Symbol *dummy)
{
    if (!actual && !dummy)
        return;
    if (dummy &&
        (!actual || expr_is_intrinsic(actual, "null") || form_is_described(dummy) ||
         (dummy->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE)) || form_is_by_value(dummy)))
        add_by_dummy(call, actual, dummy);
    else
        add_by_actual(call, actual, dummy);
    bool is_bare = actual && actual->keyword && actual->keyword[0] == '%';
    if (dummy ? c_has_hidden_length(dummy, call->is_bind_c)
              : actual->type.base == TYPE_CHARACTER && !is_bare)
        arrput(call->lengths, hidden_length(call->printer, actual));
}

static void add_result(Call *call, const Expr *receiver)
{
    Printer *printer = call->printer;
    const Expr *expr = call->call;
    const Unit *callee = form_callee(expr->symbol);
    const Symbol *result = callee ? callee->result : NULL;
    call->use.result = c_type(printer, expr->type);
    if (callee && CONTAINS(callee->dummies, NULL))
        call->use.result = "int32_t";
    if (result && form_is_held(result))
        call->use.result = c_pointer_to(call->use.result);
    if (!form_is_received(expr->type, expr->rank))
        return;
    call->use.result = "void";
    bool is_allocated = result && form_allocates_result(result);
    if (is_allocated) {
        add(call, c_pointer_to(c_stored_type(printer, receiver->symbol)),
            c_address_of(c_object(printer, receiver)));
    } else {
        add(call, "char *", c_chars(printer, receiver));
        add(call, "int64_t", c_length(printer, receiver));
    }
}

static bool is_pointer(Code type)
{
    return type[strlen(type) - 1] == '*';
}

/* Casts the arguments to the callee's types, if that is all it takes. */
static bool adapt(Call *call, const Signature *callee)
{
    Code *given = call->use.parameters, *wanted = callee->parameters;
    if (COUNT(given) != COUNT(wanted) || strcmp(call->use.result, callee->result) != 0)
        return false;
    FOR_INDEX (i, given)
        if (strcmp(given[i], wanted[i]) != 0 && !(is_pointer(given[i]) && is_pointer(wanted[i])))
            return false;
    FOR_INDEX (i, given)
        if (strcmp(given[i], wanted[i]) != 0)
            call->arguments[i] = pool_format("(void *)%s", call->arguments[i]);
    return true;
}

Code c_call(Printer *printer, const Expr *expr, const Expr *receiver)
{
    Symbol *procedure = expr->symbol;
    if (form_is_built_in(procedure))
        return c_built_in_call(printer, expr);
    Call call = {printer, expr, c_is_bind_c(procedure),
                 .is_foreign = !is_dummy(procedure) && !c_unit_of(printer, procedure)};
    if (call.is_foreign)
        c_check_foreign_call(expr);
    add_result(&call, receiver);
    FOR_INDEX (i, expr->operands)
        if (!expr->operands[i] || expr->operands[i]->kind != EXPR_LABEL)
            add_argument(&call, expr->operands[i], form_dummy(expr, i));
    const Unit *interface = procedure->interface;
    for (int i = COUNT(expr->operands); interface && i < COUNT(interface->dummies); i++)
        add_argument(&call, NULL, interface->dummies[i]);
    FOR_EACH (length, call.lengths)
        add(&call, "int64_t", length);

    const Signature *callee =
        is_dummy(procedure) ? NULL : signature_of(printer, procedure, call.use);
    if (callee && adapt(&call, callee))
        return c_call_text(callee->name, call.arguments);
    Code value = c_procedure_value(printer, build_symbol(procedure));
    Code parameters = call.use.parameters ? c_join(call.use.parameters, ", ") : "void";
    return c_call_text(pool_format("((%s(%s))%s)", c_declarator(call.use.result, "(*)"), parameters,
                                   callee ? c_call_text("hpfc_untyped", CODES(value)) : value),
                       call.arguments);
}
