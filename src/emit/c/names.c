/* Chooses identifiers. A name stays as it is unless C, its headers or another symbol has it. Those
 * that end in an underscore are kept for what the linker knows by gfortran's rules. */
#include <string.h>

#include "analysis/foreign.h"
#include "emit/c/printer.h"

static const char keywords[] =
    "auto break case char const continue default do double else enum extern float for goto if "
    "inline int long register restrict return short signed sizeof static struct switch typedef "
    "union unsigned void volatile while asm typeof bool true false complex imaginary linux unix "
    "i386 main offsetof math_errhandling fpclassify isfinite isinf isnan isnormal signbit "
    "isgreater isgreaterequal isless islessequal islessgreater isunordered issignaling iszero "
    "issubnormal iscanonical iseqsig";

/* What generated code may call, with or without the suffix of a type. */
static const char functions[] =
    "fabs trunc round floor ceil rint logb sqrt exp log log10 sin cos tan asin acos atan sinh cosh "
    "tanh asinh acosh atanh erf erfc tgamma lgamma fmod copysign nextafter remainder atan2 hypot "
    "pow scalbn conj csqrt cexp clog csin ccos ctan casin cacos catan csinh ccosh ctanh casinh "
    "cacosh catanh cabs creal cimag cpow";

static bool is_reserved(Name name)
{
    size_t length = strlen(name);
    bool has_suffix = strchr("flq", name[length - 1]) && length > 1;
    return name[length - 1] == '_' || (length > 2 && strcmp(name + length - 2, "_t") == 0) ||
           name_among(name, keywords) || name_among(name, functions) ||
           (has_suffix && name_among(name_of(pool_string(name, length - 1)), functions));
}

static bool has(Entry *names, Name name)
{
    return names && hmgeti(names, name) >= 0;
}

/* An entry's value counts the names that were made from it. */
static Code choose(Entry **taken, Entry *others, const char *wish)
{
    Name base = name_of(wish), name = base;
    intptr_t suffix = has(*taken, base) ? (intptr_t)hmget(*taken, base) : 0;
    while (is_reserved(name) || has(*taken, name) || has(others, name))
        name = name_of(pool_format("%s_%d", base, (int)++suffix));
    hmput(*taken, name, NULL);
    hmput(*taken, base, (void *)suffix); // NOLINT(performance-no-int-to-ptr)
    return name;
}

Code c_new_name(Entry **taken, const char *wish)
{
    return choose(taken, NULL, wish);
}

Code c_local_name(Printer *printer, const char *wish)
{
    bool is_ours = strncmp(wish, "hpfc_", strlen("hpfc_")) == 0;
    return choose(&printer->function->taken, printer->taken,
                  is_ours ? pool_format("user_%s", wish) : wish);
}

Code c_global_name(Printer *printer, const char *wish)
{
    return choose(&printer->taken, printer->function ? printer->function->taken : NULL, wish);
}

Code c_linked_name(Printer *printer, const char *label, Code *suffix)
{
    *suffix = "";
    if (label[0] != '_' && label[strlen(label) - 1] == '_')
        return label;
    /* The C compiler may have its own idea of a name such as "exit". */
    *suffix = pool_format(" __asm__(%s)", c_string(label, (int64_t)strlen(label)));
    return c_global_name(printer, pool_format("c_%s", label + strspn(label, "_")));
}

Code c_exported_label(const Printer *printer, const Symbol *symbol)
{
    if (symbol->attributes & ATTR_BIND_C) {
        Code label = symbol->binding ? symbol->binding : symbol->name;
        return label[0] ? label : NULL;
    }
    const Unit *module = symbol->owner;
    if (!module || module->kind != UNIT_MODULE || (symbol->attributes & ATTR_EXTERNAL))
        return NULL;
    Name label = foreign_module_label(module, symbol);
    return module->is_imported || CONTAINS(printer->crossings, label) ? label : NULL;
}

Code c_helper(Printer *printer, const char *wish, Code type, Code initial)
{
    Name key = name_of(c_declarator(type, wish));
    Code name = hmget(printer->function->helpers, key);
    if (name)
        return name;
    name = c_local_name(printer, wish);
    hmput(printer->function->helpers, key, (void *)name);
    c_declare_local(printer, name, pool_format("%s = %s", c_declarator(type, name), initial));
    return name;
}
