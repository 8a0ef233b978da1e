/* First makes a shallow copy of every unit and symbol within the procedure, then points the copies
 * at one another. */
#include "ir/clone.h"

#include "ir/build.h"
#include "ir/directive.h"
#include "ir/walk.h"

typedef struct {
    struct {
        const void *key;
        void *value;
    } * copies;
    Unit **units;
    Symbol **symbols;
    const Symbol *self;
} Cloner;

static void *image(Cloner *cloner, const void *original)
{
    ptrdiff_t index = original ? hmgeti(cloner->copies, original) : -1;
    return index >= 0 ? cloner->copies[index].value : (void *)original;
}

static void *add_copy(Cloner *cloner, const void *original, size_t bytes)
{
    void *copy = pool_copy(original, bytes);
    hmput(cloner->copies, original, copy);
    return copy;
}

static void copy_unit(Cloner *cloner, const Unit *unit);

static void copy_scopes(Cloner *cloner, Stmt **body)
{
    Stmt **stmts = walk_flat_stmts(body);
    FOR_EACH (stmt, stmts)
        if (stmt->scope)
            copy_unit(cloner, stmt->scope);
}

static void copy_symbol(Cloner *cloner, const Symbol *symbol)
{
    if (!symbol || symbol == cloner->self || image(cloner, symbol) != symbol)
        return;
    arrput(cloner->symbols, add_copy(cloner, symbol, sizeof *symbol));
    if (symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_STATEMENT_FUNCTION)
        FOR_EACH (member, symbol->members)
            copy_symbol(cloner, member);
    const Unit *interface = symbol->interface;
    if (interface && interface->is_interface && image(cloner, interface->host) != interface->host)
        copy_unit(cloner, interface);
}

static void copy_unit(Cloner *cloner, const Unit *unit)
{
    if (image(cloner, unit) != unit)
        return;
    arrput(cloner->units, add_copy(cloner, unit, sizeof *unit));
    FOR_EACH (common, unit->commons)
        add_copy(cloner, common, sizeof *common);
    FOR_EACH (symbol, unit->symbols)
        copy_symbol(cloner, symbol);
    FOR_EACH (inner, unit->contained)
        copy_unit(cloner, inner);
    copy_scopes(cloner, unit->body);
}

#define IMAGES(cloner, vector) ((__typeof__(vector))images(cloner, (void **)(vector)))

static void **images(Cloner *cloner, void **originals)
{
    void **copies = NULL;
    FOR_EACH (original, originals)
        arrput(copies, image(cloner, original));
    return copies;
}

static Expr *expr_image(Cloner *cloner, const Expr *expr);

static Type type_image(Cloner *cloner, Type type)
{
    type.length = expr_image(cloner, type.length);
    type.derived = image(cloner, type.derived);
    return type;
}

static bool redirect_expr(Expr **slot, void *cloner)
{
    (*slot)->symbol = image(cloner, (*slot)->symbol);
    (*slot)->type = type_image(cloner, (*slot)->type);
    return true;
}

static Expr *expr_image(Cloner *cloner, const Expr *expr)
{
    Expr *copy = copy_expr(expr);
    walk_expr(&copy, redirect_expr, cloner);
    return copy;
}

static Expr **expr_images(Cloner *cloner, Expr **exprs)
{
    Expr **copies = NULL;
    FOR_EACH (expr, exprs)
        arrput(copies, expr_image(cloner, expr));
    return copies;
}

static Bounds *bounds_images(Cloner *cloner, Bounds *dimensions)
{
    Bounds *copies = NULL;
    FOR_EACH (bounds, dimensions)
        arrput(copies,
               ((Bounds){expr_image(cloner, bounds.lower), expr_image(cloner, bounds.upper)}));
    return copies;
}

static Mapping *mapping_image(Cloner *cloner, const Mapping *mapping)
{
    if (!mapping)
        return NULL;
    Mapping *copy = copy_mapping(mapping);
    walk_mapping(copy, redirect_expr, cloner);
    copy->target = image(cloner, mapping->target);
    copy->discards = IMAGES(cloner, mapping->discards);
    copy->later = NULL;
    FOR_EACH (later, mapping->later)
        arrput(copy->later, mapping_image(cloner, later));
    return copy;
}

static void redirect_symbol(Cloner *cloner, Symbol *symbol)
{
    symbol->owner = image(cloner, symbol->owner);
    symbol->type = type_image(cloner, symbol->type);
    symbol->dimensions = bounds_images(cloner, symbol->dimensions);
    symbol->shadows = bounds_images(cloner, symbol->shadows);
    symbol->initial = expr_image(cloner, symbol->initial);
    symbol->members = IMAGES(cloner, symbol->members);
    symbol->common = image(cloner, symbol->common);
    symbol->mapping = mapping_image(cloner, symbol->mapping);
    symbol->layout = NULL;
    const Unit *original = cloner->self ? cloner->self->definition : NULL;
    if (symbol->interface != original)
        symbol->interface = image(cloner, symbol->interface);
    if (symbol->definition != original)
        symbol->definition = image(cloner, symbol->definition);
}

static bool redirect_stmt(Stmt *stmt, void *cloner)
{
    walk_own_exprs(stmt, redirect_expr, cloner);
    stmt->scope = image(cloner, stmt->scope);
    stmt->mapping = mapping_image(cloner, stmt->mapping);
    Reaching *originals = stmt->reaching;
    stmt->reaching = NULL;
    FOR_EACH (reaching, originals)
        arrput(stmt->reaching, ((Reaching){image(cloner, reaching.array), reaching.mappings}));
    stmt->advice = copy_advice(stmt->advice);
    walk_advice(stmt->advice, redirect_expr, cloner);
    return true;
}

static void redirect_unit(Cloner *cloner, Unit *unit)
{
    unit->host = image(cloner, unit->host);
    unit->self = image(cloner, unit->self);
    unit->result = image(cloner, unit->result);
    unit->symbols = IMAGES(cloner, unit->symbols);
    unit->dummies = IMAGES(cloner, unit->dummies);
    unit->contained = IMAGES(cloner, unit->contained);
    unit->entries = IMAGES(cloner, unit->entries);
    unit->commons = IMAGES(cloner, unit->commons);
    FOR_EACH (common, unit->commons)
        common->members = IMAGES(cloner, common->members);
    Expr ***equivalences = NULL;
    FOR_EACH (set, unit->equivalences)
        arrput(equivalences, expr_images(cloner, set));
    unit->equivalences = equivalences;
    DataSet *data = NULL;
    FOR_EACH (set, unit->data)
        arrput(data,
               ((DataSet){expr_images(cloner, set.objects), expr_images(cloner, set.values)}));
    unit->data = data;
    unit->formats = copy_stmts(unit->formats);
    unit->body = copy_stmts(unit->body);
    walk_stmts(unit->body, redirect_stmt, cloner);
    unit->effects = NULL;
}

static void redirect_copies(Cloner *cloner)
{
    FOR_EACH (symbol, cloner->symbols)
        redirect_symbol(cloner, symbol);
    FOR_EACH (copy, cloner->units)
        redirect_unit(cloner, copy);
}

Unit *clone_unit(const Unit *unit)
{
    Cloner cloner = {.self = unit->self};
    copy_unit(&cloner, unit);
    redirect_copies(&cloner);
    return image(&cloner, unit);
}

/* Whether all that it declares, there and further in, begins anew with each entry. */
static bool keeps_nothing(Stmt *block)
{
    Stmt **stmts = walk_flat_stmts(STMTS(block));
    FOR_EACH (stmt, stmts) {
        Symbol **symbols = stmt->scope ? stmt->scope->symbols : NULL;
        FOR_EACH (symbol, symbols)
            if (symbol->layout || (symbol->attributes & ATTR_SAVE))
                return false;
    }
    return true;
}

/* One copy of a BLOCK may go into a kernel, and take its variables along. */
static bool renew_block(Stmt *block, void *self)
{
    if (block->kind != STMT_BLOCK || !block->scope->symbols || !keeps_nothing(block))
        return true;
    Cloner cloner = {.self = self};
    copy_scopes(&cloner, STMTS(block));
    redirect_copies(&cloner);
    walk_stmts(STMTS(block), redirect_stmt, &cloner);
    return false;
}

Stmt **clone_stmts(Unit *unit, Stmt **stmts)
{
    Stmt **copies = copy_stmts(stmts);
    walk_stmts(copies, renew_block, unit->self);
    Stmt **all = walk_flat_stmts(copies);
    Expr **exprs = walk_flat_exprs(copies);
    FOR_EACH (stmt, all) {
        if (stmt->kind != STMT_LABEL)
            continue;
        int fresh = build_fresh_label(unit);
        FOR_EACH (expr, exprs)
            if (expr->kind == EXPR_LABEL && expr->value == stmt->label)
                expr->value = fresh;
        stmt->label = fresh;
    }
    return copies;
}
