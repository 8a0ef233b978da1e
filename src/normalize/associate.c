/* A construct goes if all of its names can; otherwise it stays as it is. */
#include "normalize/associate.h"

#include "ir/build.h"
#include "ir/constant.h"
#include "ir/directive.h"
#include "ir/walk.h"

typedef struct {
    Symbol **names;
    Expr **meanings;
} Renaming;

/* Whether the designator names the same place, with the same bounds, whenever it is evaluated. */
static bool is_fixed(const Expr *designator)
{
    for (int i = 1; i < COUNT(designator->operands); i++)
        if (!constant_is_known(designator->operands[i]))
            return false;
    if (designator->symbol && (designator->symbol->attributes & ATTR_POINTER))
        return false;
    if (designator->kind == EXPR_SYMBOL)
        return true;
    return (designator->kind == EXPR_SUBSCRIPT || designator->operands[0]->rank == 0) &&
           is_fixed(designator->operands[0]);
}

static bool can_go(const Expr *selector)
{
    if (selector->type.base == TYPE_CHARACTER)
        return false;
    return expr_variable(selector) ? is_fixed(selector)
                                   : selector->rank == 0 && selector->type.base != TYPE_DERIVED;
}

static bool rename_use(Expr **slot, void *context)
{
    const Renaming *renaming = context;
    int position =
        (*slot)->kind == EXPR_SYMBOL ? POSITION_OF(renaming->names, (*slot)->symbol) : -1;
    if (position >= 0)
        *slot = copy_substituting(*slot, (*slot)->symbol, renaming->meanings[position]);
    return position < 0;
}

static bool has_declarations(Stmt *stmt)
{
    return stmt->kind == STMT_BLOCK || stmt->kind == STMT_ASSOCIATE || stmt->kind == STMT_REMAP;
}

static bool rename_in_advice(Stmt *stmt, void *renaming)
{
    if (stmt->advice)
        walk_expr(&stmt->advice->home, rename_use, renaming);
    return true;
}

static void dissolve(Stmt *stmt, Stmt ***out, void *unit)
{
    bool stays =
        stmt->kind != STMT_ASSOCIATE || stmt->construct || stmts_any(stmt->body, has_declarations);
    FOR_EACH (selector, stmt->items)
        stays = stays || !can_go(selector);
    if (stays) {
        arrput(*out, stmt);
        return;
    }
    Renaming renaming = {.names = stmt->scope->symbols};
    FOR_INDEX (i, stmt->items) {
        Expr *meaning = stmt->items[i];
        meaning->keyword = NULL;
        if (!expr_variable(meaning)) {
            Symbol *value = build_variable(unit, renaming.names[i]->name, meaning->type);
            arrput(*out, build_assign(stmt->at, build_symbol(value), meaning));
            meaning = build_symbol(value);
        }
        arrput(renaming.meanings, meaning);
    }
    walk_all_exprs(stmt->body, rename_use, &renaming);
    walk_stmts(stmt->body, rename_in_advice, &renaming);
    APPEND_ALL(*out, stmt->body);
}

void normalize_associates(Translation *translation)
{
    Unit **units = walk_units(translation->program);
    FOR_EACH (unit, units)
        unit->body = walk_rewrite(unit->body, dissolve, unit);
}
