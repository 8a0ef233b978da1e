/* A procedure uses `grids(l)%u` through a mapped array `grids_u` of its own, which later passes
 * treat like any other. */
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "mapping/components/parts.h"
#include "mapping/layout.h"

static Alias *alias_for(Binder *binder, Holder *holder, const Expr *reference);

/* An alignment with another component is with that of the same structure. Kin that have no
 * directive of their own take what is known of the first one's. */
static void give_mapping(Binder *binder, Alias *alias)
{
    const Mapping *own = alias->holder->declared.mapping;
    Mapping *mapping =
        pool_copy(own ? own : survey_first_kin(alias->holder)->mapping, sizeof *mapping);
    Symbol *target = mapping->target;
    Holder *held = target ? survey_holder(binder->components, target) : NULL;
    bool is_sibling =
        held && own && (target->kind == SYMBOL_COMPONENT) == (alias->path->kind == EXPR_COMPONENT);
    alias->array->mapping = mapping;
    if (is_sibling) {
        Expr sibling = *alias->path;
        sibling.symbol = target;
        alias->target = alias_for(binder, held, &sibling);
        mapping->target = alias->target->array;
    } else if (target && (held || !own || target->kind == SYMBOL_COMPONENT)) {
        int rank = COUNT(alias->array->dimensions);
        *mapping = (Mapping){.at = mapping->at, .formats = layout_in_blocks(rank, rank - 1)};
    } else if (!own) {
        mapping->onto = NULL;
    }
}

static Alias *alias_for(Binder *binder, Holder *holder, const Expr *reference)
{
    Expr *path = reference->operands
                     ? build_component(copy_expr(reference->operands[0]), holder->symbol)
                     : build_symbol(holder->symbol);
    FOR_EACH (known, binder->aliases)
        if (expr_equal(known->path, path))
            return known;
    const Symbol *declared = &holder->declared;
    const char *name = path->operands
                           ? pool_format("%s_%s", expr_variable(path)->name, declared->name)
                           : pool_format("%s_target", declared->name);
    Symbol *array =
        build_allocatable(binder->unit, name, declared->type, COUNT(declared->dimensions));
    array->at = declared->at;
    array->shadows = declared->shadows;
    array->attributes |= ATTR_HANDLE | (declared->attributes & ATTR_OUT_OF_CORE);
    for (int d = 0; holder_has_fixed_shape(holder) && d < COUNT(array->dimensions); d++) {
        array->attributes &= ~(unsigned)ATTR_ALLOCATABLE;
        array->dimensions[d] = (Bounds){copy_expr(declared->dimensions[d].lower),
                                        copy_expr(declared->dimensions[d].upper)};
    }
    Alias *alias = NEW(Alias, holder, path, array, NULL);
    arrput(binder->aliases, alias);
    give_mapping(binder, alias);
    return alias;
}

static bool use_alias(Expr **slot, void *context)
{
    Binder *binder = context;
    Expr *expr = *slot;
    Holder *holder = survey_holder_of(binder->components, expr);
    if (holder) {
        *slot = build_symbol(alias_for(binder, holder, expr)->array);
        (*slot)->at = expr->at;
        (*slot)->keyword = expr->keyword;
    }
    for (int m = 0; expr->kind == EXPR_STRUCTURE && m < COUNT(expr->operands); m++)
        if (expr->type.derived->members[m]->attributes & ATTR_HANDLE)
            expr->operands[m] = runtime_null(binder->program);
    return !holder;
}

Alias *aliases_named(const Binder *binder, const Expr *expr)
{
    for (int a = 0; expr && expr->kind == EXPR_SYMBOL && (expr->symbol->attributes & ATTR_HANDLE) &&
                    a < COUNT(binder->aliases);
         a++)
        if (binder->aliases[a]->array == expr->symbol)
            return binder->aliases[a];
    return NULL;
}

Expr *aliases_handle(const Binder *binder, const Expr *array)
{
    return array && array->kind == EXPR_SYMBOL ? runtime_handle(binder->program, array->symbol)
                                               : runtime_null(binder->program);
}

static bool ask_handles(Expr **slot, void *context)
{
    const Binder *binder = context;
    Expr *call = *slot;
    if (!expr_is_intrinsic(call, "associated") || !aliases_named(binder, call->operands[0]))
        return true;
    *slot = call->operands[1]
                ? runtime_are_same(binder->program, aliases_handle(binder, call->operands[0]),
                                   aliases_handle(binder, call->operands[1]))
                : intrinsic_call(binder->program, "allocated", EXPRS(call->operands[0]));
    return false;
}

/* Only an allocatable takes another shape from an assignment. */
static bool keep_shape(Stmt *stmt, void *binder)
{
    const Alias *alias = stmt->kind == STMT_ASSIGN ? aliases_named(binder, stmt->target) : NULL;
    if (alias && (alias->holder->declared.attributes & ATTR_POINTER))
        stmt->target = build_full_section(stmt->target);
    return true;
}

void aliases_introduce(Components *components, Unit *unit)
{
    Binder binder = {components, components->program, unit, NULL};
    walk_all_exprs(unit->body, use_alias, &binder);
    if (!binder.aliases)
        return;
    walk_all_exprs(unit->body, ask_handles, &binder);
    walk_stmts(unit->body, keep_shape, &binder);
    unit->body = bindings_add(&binder, unit->body);
}
