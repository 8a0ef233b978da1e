/* Generates the calls of hpfc_share that give the other ranks the values of rank 0. */
#include "lower/once_parts.h"

#include "carve/carve.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"

bool once_is_flat(Type type, bool allow_addresses)
{
    if (type.base != TYPE_DERIVED)
        return true;
    if (name_among(type.derived->name, "c_ptr c_funptr"))
        return allow_addresses;
    FOR_EACH (component, type.derived->members)
        if ((component->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE)) ||
            !once_is_flat(component->type, allow_addresses))
            return false;
    return true;
}

bool once_is_unbounded(const Symbol *variable)
{
    return ((variable->attributes & ATTR_DUMMY) || variable->common) && variable->dimensions &&
           carve_has_assumed_size(variable);
}

/* An argument with a vector subscript would be a copy, so the subscripts' range stands in. */
static Expr *definable_copy(Once *once, const Expr *designator)
{
    Expr *copy = copy_plain(designator);
    for (Expr *part = copy; part->kind != EXPR_SYMBOL; part = part->operands[0])
        for (int i = 1; part->kind == EXPR_SUBSCRIPT && i < COUNT(part->operands); i++) {
            Expr *vector = part->operands[i];
            if (vector->kind != EXPR_TRIPLET && vector->rank > 0)
                part->operands[i] = build_triplet(
                    intrinsic_call(once->program, "minval", EXPRS(vector)),
                    intrinsic_call(once->program, "maxval", EXPRS(copy_expr(vector))), NULL);
        }
    return copy;
}

static Stmt *share_call(Once *once, const Expr *designator)
{
    Expr *variable = definable_copy(once, designator);
    return runtime_call(once->program, once->at, "share",
                        EXPRS(variable, runtime_bytes(once->program, variable)));
}

void once_share(Once *once, const Expr *designator, Stmt ***out)
{
    APPEND_ALL(*out, build_if_there(once->program, once->at, definable_copy(once, designator),
                                    STMTS(share_call(once, designator))));
}

/* Every element of `array`, or those up to `highest` along its last dimension. */
static Expr *whole_section(Once *once, const Expr *array, Symbol *highest)
{
    Expr **triplets = NULL;
    for (int d = 0; d < array->rank; d++) {
        Expr *last = highest && d == array->rank - 1 ? build_symbol(highest)
                                                     : once_bound(once, "ubound", array, d);
        arrput(triplets, build_triplet(once_bound(once, "lbound", array, d), last, NULL));
    }
    return build_subscript(copy_expr(array), triplets);
}

static void share_along(Once *once, Expr *object, Symbol **path, Symbol *highest, Stmt ***out);

/* Visits the elements one by one, since the rest of the path may lead through pointers. */
static Stmt **share_elements(Once *once, Expr *object, Symbol **path, Symbol *highest)
{
    Expr *element = object->rank ? whole_section(once, object, highest) : copy_expr(object);
    Stmt **loops = NULL;
    for (int d = 1; d <= object->rank; d++) {
        Symbol *index = build_variable(once->scope, "each", type_integer(INDEX_KIND));
        Expr **range = element->operands[d]->operands;
        arrput(loops, build_do(once->at, index, range[0], range[1], NULL, NULL));
        element->operands[d] = build_symbol(index);
    }
    element->rank = 0;
    Stmt **body = NULL;
    Symbol *component = arrpop(path);
    share_along(once, build_component(element, component), path, NULL, &body);
    FOR_EACH (loop, loops) {
        loop->body = body;
        body = STMTS(loop);
    }
    return body;
}

/* `path` holds the components that are still to be selected from `object`, the next one last. */
static void share_along(Once *once, Expr *object, Symbol **path, Symbol *highest, Stmt ***out)
{
    Stmt **body = NULL;
    if (COUNT(path) > 0 && !once_is_flat(object->type, false))
        body = share_elements(once, object, path, highest);
    else
        body = STMTS(share_call(once, highest ? whole_section(once, object, highest) : object));
    APPEND_ALL(*out, build_if_there(once->program, once->at, object, body));
}

void once_share_widely(Once *once, const Expr *designator, Symbol *highest, Stmt ***out)
{
    Symbol **path = NULL;
    for (const Expr *part = designator; part->kind != EXPR_SYMBOL; part = part->operands[0])
        if (part->kind == EXPR_COMPONENT)
            arrput(path, part->symbol);
    share_along(once, build_symbol(expr_variable(designator)), path, highest, out);
}

void once_send(Once *once, Stmt **shares, Stmt ***out)
{
    if (!shares)
        return;
    APPEND_ALL(*out, shares);
    arrput(*out, runtime_call(once->program, once->at, "share_end", NULL));
}

static Stmt *random_seed(Once *once, Expr **arguments)
{
    return build_call_statement(once->at, intrinsic_call(once->program, "random_seed", arguments));
}

void once_share_generator(Once *once, Stmt ***out)
{
    Type integer = type_integer(once->program->kinds.integer);
    Symbol *size = once_scratch(once, "seed_size", integer);
    Symbol *seed = build_allocatable(once->scope, "seed", integer, 1);
    Bounds bounds = {build_integer(1), build_symbol(size)};
    arrput(*out, build_comment(once->at, "All ranks draw the random numbers of rank 0."));
    arrput(*out, random_seed(once, EXPRS(build_symbol(size))));
    arrput(*out, build_allocate(once->at, seed, &bounds));
    arrput(*out, random_seed(once, EXPRS(NULL, NULL, build_symbol(seed))));
    once_send(once, STMTS(share_call(once, build_symbol(seed))), out);
    arrput(*out, random_seed(once, EXPRS(NULL, build_symbol(seed))));
    arrput(*out, build_deallocate(once->at, seed));
}
