/* Elemental intrinsics, from a table of templates. In a template, $1 and so on are the arguments
 * and @1 a string's hpfc_text; an absent one is 0. $N is the name, $T the type in which it is
 * computed, and $F and $K are that type's suffixes in libm and in hpfc/c/numbers.h. */
#include <assert.h>
#include <string.h>

#include "emit/c/printer.h"
#include "ir/intrinsic.h"
#include "normalize/array/rewriter.h"

typedef struct {
    const char *names;
    const char *types; /* of the first argument: integer, real, z for complex, logical, character */
    const char *template;
} Row;

#define TRIGONOMETRY "sqrt exp log sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"

static const Row rows[] = {
    {"abs", "r", "fabs$F($1)"},
    {"abs", "z", "cabs$F($1)"},
    {"aimag", "z", "cimag$F($1)"},
    {"conjg", "z", "conj$F($1)"},
    {"aint", "r", "trunc$F($1)"},
    {"anint nint", "r", "round$F($1)"},
    {"ceiling", "r", "ceil$F($1)"},
    {"floor log10 erf erfc " TRIGONOMETRY, "r", "$N$F($1)"},
    {TRIGONOMETRY, "z", "c$N$F($1)"},
    {"gamma", "r", "tgamma$F($1)"},
    {"log_gamma", "r", "lgamma$F($1)"},
    {"atan2 hypot", "r", "$N$F($1, $2)"},
    {"scale", "r", "scalbn$F($1, $2)"},
    {"sign", "r", "copysign$F($1, $2)"},
    {"mod", "r", "fmod$F($1, $2)"},
    {"mod", "i", "($1 % $2)"},
    {"dprod", "r", "((double)$1 * $2)"},
    {"isnan", "r", "__builtin_isnan($1)"},
    {"merge", "irzld", "($3 ? $1 : $2)"},
    {"merge", "c", "($3 ? @1 : @2)"},

    {"abs leadz trailz popcnt poppar maskl maskr", "i", "hpfc_$N_$K($1)"},
    {"exponent fraction spacing rrspacing cotan", "r", "hpfc_$N_$K($1)"},
    {"dim modulo sign nearest set_exponent btest ibclr ibset ishft shifta shiftl shiftr bge bgt "
     "ble "
     "blt",
     "ir", "hpfc_$N_$K($1, $2)"},
    {"ibits ishftc dshiftl dshiftr merge_bits", "i", "hpfc_$N_$K($1, $2, $3)"},
    {"mvbits", "i", "hpfc_$N_$K($1, $2, $3, $4, $5)"},
    {"iand and", "il", "($1 & $2)"},
    {"ior or", "il", "($1 | $2)"},
    {"ieor xor", "il", "($1 ^ $2)"},
    {"not", "i", "(~$1)"},
    {"is_iostat_end", "i", "($1 == -1)"},
    {"is_iostat_eor", "i", "($1 == -2)"},

    {"achar char", "i", "hpfc_char($1)"},
    {"adjustl adjustr trim", "c", "hpfc_$N(@1)"},
    {"repeat", "c", "hpfc_repeat(@1, $2)"},
    {"index scan verify", "c", "hpfc_$N(@1, @2, $3)"},
    {"len_trim", "c", "hpfc_trim(@1).length"},
    {"lge", "c", "(hpfc_compare(@1, @2) >= 0)"},
    {"lgt", "c", "(hpfc_compare(@1, @2) > 0)"},
    {"lle", "c", "(hpfc_compare(@1, @2) <= 0)"},
    {"llt", "c", "(hpfc_compare(@1, @2) < 0)"},
};

static Code argument_of(Printer *printer, const Expr *call, int position, Type type, bool is_alone)
{
    const Expr *argument = position < COUNT(call->operands) ? call->operands[position] : NULL;
    if (!argument)
        return "0";
    if (argument->type.base == TYPE_NONE)
        return c_converted(printer, argument, type);
    return is_alone ? c_bare(c_expr(printer, argument)) : c_term(printer, argument);
}

static Code placeholder(Printer *printer, const char *mark, const Expr *call, Type type)
{
    assert(call->operands);
    if (mark[0] == '@')
        return c_text(printer, call->operands[mark[1] - '1']);
    switch (mark[1]) {
    case 'N':
        return call->kind == EXPR_CALL ? call->symbol->name : intrinsic_generic_name(call);
    case 'T':
        return c_type(printer, type);
    case 'F':
        return c_math_suffix(type);
    case 'K':
        return c_kind_suffix(type);
    default: {
        bool is_alone = (mark[-1] == '(' || mark[-2] == ',') && strchr(",)", mark[2]);
        return argument_of(printer, call, mark[1] - '1', type, is_alone);
    }
    }
}

Code c_expand(Printer *printer, const char *template, const Expr *call, Type type)
{
    Code *parts = NULL;
    const char *rest = pool_format("  %s", template) + 2; /* a placeholder looks behind it */
    for (const char *mark = NULL; (mark = strpbrk(rest, "$@")); rest = mark + 2)
        APPEND_ALL(parts, CODES(pool_string(rest, (size_t)(mark - rest)),
                                placeholder(printer, mark, call, type)));
    arrput(parts, rest);
    return c_join(parts, "");
}

static Code as_type(Printer *printer, Code term, Type from, Type to)
{
    bool needs_cast = !types_agree(from, to) && to.base != TYPE_NONE && to.base < TYPE_LOGICAL;
    return needs_cast ? pool_format("(%s)%s", c_type(printer, to), term) : term;
}

static Code conversion(Printer *printer, const Expr *value, Type type)
{
    if (value->type.base == TYPE_NONE)
        return c_converted(printer, value, type);
    return as_type(printer, c_term(printer, value), value->type, type);
}

static Code complex_of(Printer *printer, const Expr *call)
{
    Type part = {TYPE_REAL, .kind = call->type.kind};
    if (!call->operands[1])
        return conversion(printer, call->operands[0], call->type);
    return c_call_text("HPFC_PAIR", CODES(conversion(printer, call->operands[0], part),
                                          conversion(printer, call->operands[1], part)));
}

static Code extreme(Printer *printer, const Expr *call, Type type)
{
    Code function =
        pool_format("hpfc_%s_%s", strstr(call->name, "max") ? "max" : "min", c_kind_suffix(type));
    Code result = c_expr(printer, call->operands[0]);
    for (int i = 1; i < COUNT(call->operands); i++)
        if (call->operands[i])
            result = c_call_text(function, CODES(result, c_expr(printer, call->operands[i])));
    printer->function->needs_release |= type.base == TYPE_CHARACTER;
    return result;
}

/* That of the arguments where they decide together, and otherwise of the first that has a type. */
static Type working_type(const Expr *call, Name name)
{
    if (name_among(name, "max min dim mod modulo iand ior ieor and or xor maskl maskr"))
        return call->type;
    FOR_EACH (argument, call->operands)
        if (argument && argument->type.base != TYPE_NONE)
            return argument->type;
    return call->type;
}

/* Supplies what has a default, and gives the generic name. */
static Name complete(Expr *call)
{
    Name name = intrinsic_generic_name(call);
    if (name_is(name, "ishftc") && !call->operands[2])
        call->operands[2] = build_integer(8 * call->type.kind);
    if (name_is(name, "atan") && call->operands[1])
        return call->name = name_of("atan2");
    return name;
}

static const Row *row_of(Name name, Type type)
{
    static const char letters[] = "-irzlcd"; /* in the order of BaseType */
    for (const Row *row = rows; row < rows + LENGTH_OF(rows); row++)
        if (name_among(name, row->names) && strchr(row->types, letters[type.base]))
            return row;
    return NULL;
}

Code c_intrinsic(Printer *printer, const Expr *original)
{
    if (intrinsic_class(original) == INTRINSIC_INQUIRY)
        return as_type(printer, c_inquiry(printer, original),
                       original->type.base == TYPE_INTEGER ? type_integer(INDEX_KIND)
                                                           : original->type,
                       original->type);
    Expr *call = rewriter_node(original);
    Name name = complete(call);
    Type type = working_type(call, name);
    assert(call->operands);
    if (name_among(name, "int int2 short int8 long real dble logical"))
        return conversion(printer, call->operands[0], call->type);
    if (name_among(name, "cmplx dcmplx complex"))
        return complex_of(printer, call);
    if (name_among(name, "max min amax0 amin0 max1 min1"))
        return as_type(printer, extreme(printer, call, type), type, call->type);
    if (name_among(name, "ichar iachar"))
        return pool_format("(%s)(unsigned char)*%s", c_type(printer, call->type),
                           c_chars(printer, call->operands[0]));
    const Row *row = row_of(name, type);
    if (!row) {
        flatten_refuse(printer->function->at, pool_format("the intrinsic '%s' here", call->name));
        return "0";
    }
    printer->function->needs_release |= name_among(name, "adjustl adjustr repeat");
    Code code = c_expand(printer, row->template, call, type);
    return type.base == TYPE_COMPLEX ? code : as_type(printer, code, type, call->type);
}
