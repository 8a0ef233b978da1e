/* Holders are the components and pointers that directives map, and all that `=>` or MOVE_ALLOC
 * links with those. Such kin are mapped together, or not at all. */
#include "analysis/effects.h"
#include "ir/walk.h"
#include "mapping/components/parts.h"

Holder *survey_first_kin(Holder *holder)
{
    while (holder->kin)
        holder = holder->kin;
    return holder;
}

static bool may_hold(const Symbol *symbol)
{
    return symbol && symbol->dimensions &&
           (symbol->kind == SYMBOL_COMPONENT ||
            (symbol->kind == SYMBOL_VARIABLE && (symbol->attributes & ATTR_POINTER)));
}

static Symbol *named_array(const Expr *expr)
{
    bool is_name = expr && (expr->kind == EXPR_SYMBOL || expr->kind == EXPR_COMPONENT);
    return is_name && expr->rank > 0 ? expr->symbol : NULL;
}

Holder *survey_holder(Components *components, const Symbol *symbol)
{
    return symbol ? hmget(components->by_symbol, symbol) : NULL;
}

Holder *survey_holder_of(Components *components, const Expr *expr)
{
    return survey_holder(components, named_array(expr));
}

Holder **survey_holders_in(Components *components, Type type, bool only_owners)
{
    Holder **holders = NULL;
    for (int m = 0; type.base == TYPE_DERIVED && m < COUNT(type.derived->members); m++) {
        const Symbol *member = type.derived->members[m];
        Holder *holder = survey_holder(components, member);
        bool is_pointer = (holder ? &holder->declared : member)->attributes & ATTR_POINTER;
        if (holder && !(is_pointer && only_owners))
            arrput(holders, holder);
        else if (!holder && !is_pointer && member->type.derived != type.derived)
            APPEND_ALL(holders, survey_holders_in(components, member->type, only_owners));
    }
    return holders;
}

static Holder *holder_for(Components *components, Symbol *symbol)
{
    const Symbol *key = symbol;
    if (hmgeti(components->by_symbol, key) < 0) {
        Holder *holder = NEW(Holder, symbol, *symbol, .mapping = symbol->mapping);
        arrput(components->holders, holder);
        hmput(components->by_symbol, key, holder);
    }
    return hmget(components->by_symbol, key);
}

static void add_mapped(Components *components, Symbol **symbols)
{
    FOR_EACH (symbol, symbols) {
        if (symbol->kind == SYMBOL_TYPE)
            add_mapped(components, symbol->members);
        else if (may_hold(symbol) && symbol->mapping)
            holder_for(components, symbol);
    }
}

static bool link_kin(Stmt *stmt, void *components)
{
    bool moves = stmt->kind == STMT_CALL && name_is(stmt->value->name, "move_alloc");
    if (stmt->kind != STMT_POINTER_ASSIGN && !moves)
        return true;
    Symbol *left = named_array(moves ? stmt->value->operands[0] : stmt->target);
    Symbol *right = named_array(moves ? stmt->value->operands[1] : stmt->value);
    if (!may_hold(left) || !may_hold(right))
        return true;
    Holder *first = survey_first_kin(holder_for(components, left));
    Holder *other = survey_first_kin(holder_for(components, right));
    if (first != other) {
        other->kin = first;
        first->mapping = first->mapping ? first->mapping : other->mapping;
    }
    return true;
}

static void keep_holders(Components *components, bool (*stays)(Holder *))
{
    Holder **all = components->holders;
    components->holders = NULL;
    components->by_symbol = NULL;
    FOR_EACH (holder, all)
        if (stays(holder)) {
            const Symbol *key = holder->symbol;
            arrput(components->holders, holder);
            hmput(components->by_symbol, key, holder);
        }
}

static bool is_mapped(Holder *holder)
{
    return survey_first_kin(holder)->mapping;
}

static bool has_no_problem(Holder *holder)
{
    holder->symbol->replicated_because = survey_first_kin(holder)->problem;
    return !holder->symbol->replicated_because;
}

void survey_holders(Components *components, Unit **units)
{
    FOR_EACH (unit, units)
        add_mapped(components, walk_symbols(unit));
    if (!components->holders)
        return;
    FOR_EACH (unit, units)
        walk_stmts(unit->body, link_kin, components);
    keep_holders(components, is_mapped);
    effects_analyze(units);
    FOR_EACH (unit, units)
        objections_to_holders(components, unit);
    keep_holders(components, has_no_problem);
}
