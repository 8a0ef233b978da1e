/* Calls of the runtime and of the intrinsic modules. How the runtime takes each argument is read
 * from its prototypes, which the build copies from include/hpfc/. */
#include <ctype.h>
#include <string.h>

#include "emit/c/printer.h"
#include "ir/intrinsic.h"

static const char *const prototypes[] = {
#include "emit/c/prototypes.inc"
};

/* Templates as in intrinsic.c. The components of IEEE's types hold gfortran's numbers. */
static const struct {
    const char *names, *template;
} templates[] = {
    {"ieee_is_nan", "__builtin_isnan($1)"},
    {"ieee_is_finite", "__builtin_isfinite($1)"},
    {"ieee_is_negative", "(copysign$F(1, $1) < 0 && !__builtin_isnan($1))"},
    {"ieee_is_normal", "(__builtin_isnormal($1) || $1 == 0)"},
    {"ieee_unordered", "__builtin_isunordered($1, $2)"},
    {"ieee_logb", "logb$F($1)"},
    {"ieee_rint", "rint$F($1)"},
    {"ieee_copy_sign", "copysign$F($1, $2)"},
    {"ieee_next_after", "nextafter$F($1, $2)"},
    {"ieee_rem", "remainder$F($1, $2)"},
    {"ieee_scalb", "scalbn$F($1, $2)"},
    {"ieee_value", "hpfc_ieee_value_$K($2.hidden)"},
    {"ieee_get_flag", "$2 = hpfc_ieee_flag($1.hidden)"},
    {"ieee_set_flag", "hpfc_ieee_set_flag($1.hidden, $2)"},
    {"ieee_get_halting_mode", "$2 = hpfc_ieee_halts($1.hidden)"},
    {"ieee_set_halting_mode", "hpfc_ieee_set_halts($1.hidden, $2)"},
    {"ieee_support_flag ieee_support_halting ieee_support_datatype ieee_support_denormal "
     "ieee_support_divide ieee_support_inf ieee_support_nan ieee_support_sqrt "
     "ieee_support_standard",
     "true"},
};

Code c_built_in_constant(const Symbol *constant)
{
    if (constant->kind != SYMBOL_CONSTANT)
        return NULL;
    if (form_is_address(constant->type) && !constant->dimensions)
        return "NULL";
    if (!form_is_built_in(constant) || constant->initial)
        return NULL;
    char *name = pool_string(constant->name, strlen(constant->name));
    for (char *c = name; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    return name;
}

static const char *prototype_of(Name function)
{
    size_t length = strlen(function);
    for (int i = 0; i < LENGTH_OF(prototypes); i++) {
        const char *start = strchr(prototypes[i], '(') - length;
        if (start > prototypes[i] && strchr(" *", start[-1]) &&
            strncmp(start, function, length) == 0)
            return prototypes[i];
    }
    return NULL;
}

static Code structure_of(Printer *printer, const Expr *structure)
{
    Code *fields = NULL;
    FOR_EACH (field, structure->operands) {
        Code value =
            name_is(field->keyword, "place") ? c_chars(printer, field) : c_expr(printer, field);
        arrput(fields, pool_format(".%s = %s", field->keyword, c_bare(value)));
    }
    return pool_format("&(%s){%s}", c_type(printer, structure->type), c_join(fields, ", "));
}

/* A handle goes by value, unless the parameter takes any variable or a pointer to a handle. */
static Code runtime_argument(Printer *printer, const Expr *argument, const char *parameter)
{
    const char *star = strchr(parameter, '*');
    bool takes_any = strstr(parameter, "void *"), takes_pointer = star && strchr(star + 1, '*');
    if (argument->kind == EXPR_STRUCTURE)
        return structure_of(printer, argument);
    if (!star)
        return strstr(parameter, "int64_t") ? c_index(printer, argument)
                                            : c_expr(printer, argument);
    if (strstr(parameter, "hpfc_descriptor"))
        return c_descriptor(printer, argument);
    if (form_is_address(argument->type) && argument->rank == 0 && !takes_any && !takes_pointer)
        return c_expr(printer, argument);
    Code address = c_address(printer, argument, !strstr(parameter, "const "));
    bool fits = takes_any || strstr(parameter, c_type(printer, argument->type));
    return fits ? address : pool_format("(void *)%s", address);
}

static Code runtime_call_of(Printer *printer, const Expr *call, const char *prototype)
{
    Code *arguments = NULL;
    const char *rest = strchr(prototype, '(');
    FOR_EACH (argument, call->operands) {
        size_t length = *rest == ')' ? 0 : strcspn(rest + 1, ",)");
        arrput(arguments, argument
                              ? runtime_argument(printer, argument, pool_string(rest + 1, length))
                              : "NULL");
        rest += length + (length > 0);
    }
    Code text = c_call_text(call->symbol->name, arguments);
    return strncmp(prototype, "const ", strlen("const ")) == 0 ? pool_format("(void *)%s", text)
                                                               : text;
}

static Code point_at_address(Printer *printer, const Expr *call)
{
    const Expr *pointer = call->operands[1];
    Code address = c_expr(printer, call->operands[0]), object = c_object(printer, pointer);
    if (pointer->rank == 0 && pointer->type.base == TYPE_CHARACTER)
        return pool_format("%s = hpfc_text_at(%s, %s)", object, address,
                           c_length(printer, pointer));
    if (pointer->rank == 0)
        return pool_format("%s = %s", object, address);
    Code *bounds = NULL;
    FOR_EACH (extent, call->operands[2]->operands)
        APPEND_ALL(bounds, CODES("1", c_index(printer, extent)));
    return c_call_text("hpfc_describe_array",
                       CODES(c_address_of(object), address, c_element_bytes(printer, pointer),
                             pool_format("%d", pointer->rank), c_index_list(bounds)));
}

static Code c_binding_call(Printer *printer, const Expr *call)
{
    Name name = call->symbol->name;
    const Expr *first = call->operands[0];
    if (name_among(name, "c_loc c_funloc"))
        return pool_format("(void *)%s", c_location(printer, first));
    if (name_is(name, "c_f_pointer"))
        return point_at_address(printer, call);
    if (name_is(name, "c_sizeof"))
        return c_inquiry(printer, intrinsic_call(printer->program, "sizeof", EXPRS((Expr *)first)));
    if (name_is(name, "c_associated"))
        return c_expand(printer,
                        COUNT(call->operands) > 1 && call->operands[1] ? "($1 && $1 == $2)"
                                                                       : "($1 != NULL)",
                        call, call->type);
    if (name_is(name, "ieee_class"))
        return pool_format("(%s){%s}", c_type(printer, call->type),
                           c_expand(printer, "hpfc_ieee_class_$K($1)", call, first->type));
    return NULL;
}

Code c_built_in_call(Printer *printer, const Expr *call)
{
    Name name = call->symbol->name;
    const char *prototype = prototype_of(name);
    if (prototype)
        return runtime_call_of(printer, call, prototype);
    for (int i = 0; i < LENGTH_OF(templates); i++)
        if (name_among(name, templates[i].names))
            return c_expand(printer, templates[i].template, call,
                            call->operands && call->operands[0] ? call->operands[0]->type
                                                                : call->type);
    Code code = call->operands ? c_binding_call(printer, call) : NULL;
    if (!code)
        flatten_refuse(printer->function->at, pool_format("'%s'", name));
    return code ? code : "0";
}
