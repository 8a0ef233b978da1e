/* The attributes that one entity cannot have together. */
#include "ir/constant.h"
#include "sema/declare.h"

static const struct {
    unsigned attribute;
    const char *spelling;
    unsigned excluded; /* among those that follow */
} rules[] = {
    {ATTR_VALUE, "VALUE", ATTR_ALLOCATABLE | ATTR_POINTER | ATTR_OUT | ATTR_VOLATILE},
    {ATTR_ALLOCATABLE, "ALLOCATABLE", ATTR_POINTER | ATTR_BIND_C},
    {ATTR_POINTER, "POINTER", ATTR_TARGET | ATTR_BIND_C},
    {ATTR_SAVE, "SAVE", ATTR_DUMMY | ATTR_RESULT},
    {ATTR_TARGET, "TARGET", 0},
    {ATTR_VOLATILE, "VOLATILE", 0},
    {ATTR_BIND_C, "BIND(C)", 0},
    {ATTR_OUT, "INTENT(OUT)", 0},
    {ATTR_DUMMY, "a dummy argument", 0},
    {ATTR_RESULT, "a result", 0},
};

/* What the symbol is, and cannot be beside the attribute of this rule; or null. */
static const char *rival_of(const Symbol *symbol, int rule)
{
    unsigned attribute = rules[rule].attribute;
    const Expr *length = symbol->type.length;
    if (symbol->kind == SYMBOL_CONSTANT)
        return "a constant";
    if (attribute == ATTR_ALLOCATABLE && symbol->common)
        return "in a COMMON block";
    if (attribute == ATTR_VALUE && symbol->dimensions)
        return "an array";
    if (attribute == ATTR_VALUE && length && !constant_is_known(length))
        return "of a length that varies";
    for (int other = rule + 1; other < LENGTH_OF(rules); other++)
        if (symbol->attributes & rules[rule].excluded & rules[other].attribute)
            return rules[other].spelling;
    return NULL;
}

bool attributes_agree(Scope *scope, const Symbol *symbol)
{
    for (int rule = 0; rule < LENGTH_OF(rules); rule++) {
        const char *rival =
            symbol->attributes & rules[rule].attribute ? rival_of(symbol, rule) : NULL;
        if (rival)
            return sema_error(scope, symbol->at, "'%s' cannot be both %s and %s", symbol->name,
                              rules[rule].spelling, rival);
    }
    return true;
}
