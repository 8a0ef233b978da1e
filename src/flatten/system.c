/* STOP, and the intrinsics that gfortran's library carries out, as calls of the subroutines in
 * runtime/c/intrinsics.F90. Those take integers, reals and logicals of kind 4, but for the cases
 * here, so other arguments are converted on the way in and out. */
#include "flatten/steps.h"
#include "ir/intrinsic_table.h"

typedef struct {
    Rewriter *rewriter;
    Expr **arguments;
    Stmt **afterwards;
    Unit *interface;
} Call;

static Call begin_call(Rewriter *rewriter)
{
    return (Call){rewriter, .interface = NEW(Unit, .kind = UNIT_SUBROUTINE, .is_interface = true)};
}

static Expr *convert(Call *call, Expr *argument, Type type, bool is_defined)
{
    Rewriter *rewriter = call->rewriter;
    if (expr_may_be_absent(argument))
        flatten_refuse(argument->at, "an optional argument of this kind to this intrinsic");
    Expr *copy = say_temporary(rewriter, "converted", type, argument->rank);
    say_assign(rewriter, copy, argument);
    if (is_defined)
        arrput(call->afterwards, build_assign(rewriter->at, argument, copy));
    return copy;
}

static void add_argument(Call *call, Expr *argument, Type type, bool is_defined)
{
    bool fits = !argument || type.base == TYPE_CHARACTER || types_agree(argument->type, type);
    arrput(call->arguments, fits ? argument : convert(call, argument, type, is_defined));
    arrput(call->interface->dummies, NEW(Symbol, .type = type, .attributes = ATTR_DUMMY));
}

static void end_call(Call *call, const char *name)
{
    Symbol *procedure =
        NEW(Symbol, .kind = SYMBOL_PROCEDURE, .name = name_of(pool_format("hpfc_call_%s", name)),
            .attributes = ATTR_GENERATED | ATTR_EXTERNAL, .interface = call->interface,
            .owner = call->rewriter->unit);
    rewriter_emit(call->rewriter,
                  build_call_statement(call->rewriter->at, build_call(procedure, call->arguments)));
    rewriter_emit_all(call->rewriter, call->afterwards);
}

static Type plain_type(BaseType base)
{
    return (Type){.base = base, .kind = base == TYPE_CHARACTER ? 1 : 4};
}

void flatten_stop(Rewriter *rewriter, Stmt *stmt)
{
    Call call = begin_call(rewriter);
    bool pauses = name_is(stmt->name, "pause");
    bool has_text = stmt->value && stmt->value->type.base == TYPE_CHARACTER;
    if (!pauses)
        add_argument(&call, build_logical(name_is(stmt->name, "error stop")),
                     plain_type(TYPE_LOGICAL), false);
    add_argument(&call, has_text ? NULL : stmt->value, plain_type(TYPE_INTEGER), false);
    add_argument(&call, has_text ? stmt->value : NULL, plain_type(TYPE_CHARACTER), false);
    end_call(&call, pauses ? "pause" : "stop");
}

/* The kind on which the result depends, or 0. A clock ticks as its narrowest argument allows. */
static int deciding_kind(const Expr *call)
{
    if (expr_is_intrinsic(call, "random_number"))
        return call->operands[0]->type.kind;
    int kind = 8;
    FOR_EACH (argument, call->operands)
        if (argument && argument->type.kind < kind)
            kind = 4;
    return expr_is_intrinsic(call, "system_clock cpu_time") ? kind : 0;
}

static Type type_of_dummy(const Expr *call, const IntrinsicDummy *dummy)
{
    Type type = plain_type((BaseType)__builtin_ctz(dummy->types));
    if (deciding_kind(call))
        type.kind = deciding_kind(call);
    else if (intrinsic_class(call) == INTRINSIC_ELEMENTAL && type.base == TYPE_REAL)
        type.kind = 8;
    return type;
}

static void draw_element(Rewriter *rewriter, Expr *element, void *unused)
{
    (void)unused;
    flatten_system_call(rewriter, INTRINSIC(rewriter, "random_number", element));
}

/* Gives the variable that receives a function's value. */
static Expr *add_result(Call *call, const Expr *function)
{
    enum { LENGTH_OF_DATE = 24 };
    Type type = function->type;
    if (type.base == TYPE_CHARACTER)
        type.length = build_integer(LENGTH_OF_DATE);
    Expr *result = say_temporary(call->rewriter, function->name, type, 0);
    bool is_wide = intrinsic_class(function) == INTRINSIC_ELEMENTAL ||
                   expr_is_intrinsic(function, "time8 mclock8");
    if (type.base != TYPE_CHARACTER)
        type.kind = is_wide ? 8 : 4;
    add_argument(call, result, type, true);
    return result;
}

Expr *flatten_system_call(Rewriter *rewriter, Expr *intrinsic)
{
    if (expr_is_intrinsic(intrinsic, "random_number") && intrinsic->operands[0]->rank > 0) {
        say_for_each(rewriter, intrinsic->operands[0], draw_element, NULL);
        return NULL;
    }
    if (intrinsic_class(intrinsic) == INTRINSIC_ELEMENTAL && intrinsic->type.kind > 8)
        flatten_refuse(intrinsic->at, pool_format("'%s' of this kind", intrinsic->name));
    Call call = begin_call(rewriter);
    FOR_INDEX (i, intrinsic->operands) {
        const IntrinsicDummy *dummy = intrinsic_dummy(intrinsic_of(intrinsic), i);
        add_argument(&call, intrinsic->operands[i], type_of_dummy(intrinsic, dummy),
                     dummy->is_defined);
    }
    Expr *result = intrinsic->type.base == TYPE_NONE ? NULL : add_result(&call, intrinsic);
    Name name = intrinsic_generic_name(intrinsic);
    int kind = deciding_kind(intrinsic);
    end_call(&call, kind ? pool_format("%s_%d", name, kind) : name);
    return result;
}
