/* Types and statement functions are defined by way of earlier ones, so a few lines can stand for
 * an enormous tree, which passes would walk. Each gets its size when it is defined, and is refused
 * if that is too large. */
#include "front/capacity.h"
#include "ir/walk.h"
#include "sema/declare.h"

static Growth *growth_of(const Symbol *definition)
{
    return &scope_binding(definition->owner->scope, definition->name)->growth;
}

bool growth_check_type(Scope *scope, const Symbol *derived)
{
    int64_t size = 0;
    int depth = 0;
    FOR_EACH (component, derived->members) {
        bool is_held = component->type.derived && !(component->attributes & ATTR_POINTER);
        Growth inner = is_held ? *growth_of(component->type.derived) : (Growth){0};
        size += 1 + inner.size;
        depth = inner.depth > depth ? inner.depth : depth;
    }
    if (depth == DEEPEST_TYPES)
        return sema_error(scope, derived->at, "types are nested deeper than the limit of %d",
                          DEEPEST_TYPES);
    if (size > MOST_COMPONENTS_IN_TYPE)
        return sema_error(scope, derived->at,
                          "with those of its parts, '%s' has more components than the limit of %d",
                          derived->name, MOST_COMPONENTS_IN_TYPE);
    *growth_of(derived) = (Growth){size, depth + 1};
    return true;
}

static bool count_term(Expr **slot, void *size)
{
    const Expr *term = *slot;
    bool is_use = term->kind == EXPR_CALL && term->symbol->kind == SYMBOL_STATEMENT_FUNCTION;
    *(int64_t *)size += 1 + (is_use ? growth_of(term->symbol)->size : 0);
    return true;
}

bool growth_check_statement_function(Scope *scope, const Symbol *function, Expr *body)
{
    int64_t size = 0;
    walk_expr(&body, count_term, &size);
    if (size > LARGEST_STATEMENT_FUNCTION)
        return sema_error(
            scope, body->at,
            "with the functions that it uses, '%s' has more terms than the limit of %d",
            function->name, LARGEST_STATEMENT_FUNCTION);
    growth_of(function)->size = size;
    return true;
}
