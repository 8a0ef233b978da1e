/* The attributes that one entity cannot have together. */
#include "ir/constant.h"
#include "sema/declare.h"

static const struct {
    const char *spelling;
    unsigned attribute;
    unsigned excluded; /* among those that follow */
} rules[] = {
    {"VALUE", ATTR_VALUE, ATTR_ALLOCATABLE | ATTR_POINTER | ATTR_OUT | ATTR_VOLATILE},
    {"ALLOCATABLE", ATTR_ALLOCATABLE, ATTR_POINTER | ATTR_BIND_C},
    {"POINTER", ATTR_POINTER, ATTR_TARGET | ATTR_BIND_C},
    {"SAVE", ATTR_SAVE, ATTR_DUMMY | ATTR_RESULT},
    {"TARGET", ATTR_TARGET, 0},
    {"VOLATILE", ATTR_VOLATILE, 0},
    {"BIND(C)", ATTR_BIND_C, 0},
    {"INTENT(OUT)", ATTR_OUT, 0},
    {"a dummy argument", ATTR_DUMMY, 0},
    {"a result", ATTR_RESULT, 0},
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
