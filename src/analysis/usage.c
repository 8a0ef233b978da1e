/* Classifies each designator in a statement by what the statement does with it. */
#include "analysis/usage.h"

#include "analysis/effects.h"
#include "ir/constant.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

enum { UPDATE = USE_READ | USE_MAY_WRITE, DEFINE = USE_MAY_WRITE | USE_OVERWRITE };

static void add_uses(Use **uses, Expr *expr, unsigned flags, Expr *call);

static void add_all(Use **uses, Expr **exprs, int first, unsigned flags)
{
    for (int i = first; i < COUNT(exprs); i++)
        add_uses(uses, exprs[i], flags, NULL);
}

Symbol *usage_dummy(const Expr *call, int operand)
{
    if (call->kind != EXPR_CALL)
        return NULL;
    const Symbol *procedure = call->symbol;
    const Unit *callee = procedure->definition ? procedure->definition : procedure->interface;
    return callee && operand < COUNT(callee->dummies) ? callee->dummies[operand] : NULL;
}

Symbol *usage_taker(const Use *use)
{
    return use->call ? usage_dummy(use->call, POSITION_OF(use->call->operands, use->designator))
                     : NULL;
}

bool usage_writes(const Use *uses, const Symbol *variable)
{
    FOR_INDEX (u, uses)
        if (uses[u].variable == variable && (uses[u].flags & USE_MAY_WRITE))
            return true;
    return false;
}

bool usage_starts_sequence(const Use *use)
{
    const Expr *call = use->call;
    if (!call || call->kind != EXPR_CALL || call->symbol->kind != SYMBOL_PROCEDURE ||
        use->designator->kind != EXPR_SUBSCRIPT || use->designator->rank > 0 ||
        use->designator->operands[0]->kind != EXPR_SYMBOL)
        return false;
    const Symbol *dummy = usage_taker(use);
    if (dummy)
        return dummy->dimensions != NULL;
    return effects_call_is_foreign(call) || effects_of_call(call)->is_opaque;
}

/* An assignment to such a scalar changes what inquiries say of it. */
static bool has_shape_in_value(const Symbol *variable)
{
    return variable && !variable->dimensions &&
           ((variable->attributes & ATTR_ALLOCATABLE) ||
            type_holds(variable->type, ATTR_ALLOCATABLE));
}

/* A dummy of a fixed length may be shorter than its string. */
static bool takes_all_of_scalar(const Symbol *dummy, const Expr *actual)
{
    const Expr *length = dummy->type.length;
    return !dummy->dimensions &&
           (!length || length->kind == EXPR_STAR || length->kind == EXPR_TRIPLET ||
            constant_integers_agree(length, actual->type.length));
}

static unsigned flags_of_argument(const Expr *call, int operand)
{
    const Expr *actual = call->operands[operand];
    if (call->kind == EXPR_INTRINSIC && operand == 0 && intrinsic_class(call) == INTRINSIC_INQUIRY)
        return has_shape_in_value(expr_variable(actual)) ? USE_READ : USE_SHAPE;
    const Symbol *dummy = usage_dummy(call, operand);
    if (dummy && (dummy->attributes & (ATTR_IN | ATTR_OUT)) == ATTR_OUT && actual &&
        actual->rank == 0 && takes_all_of_scalar(dummy, actual))
        return DEFINE;
    return effects_call_defines(call, operand) ? UPDATE : USE_READ;
}

static void add_uses(Use **uses, Expr *expr, unsigned flags, Expr *call)
{
    if (!expr)
        return;
    Symbol *variable = expr_variable(expr);
    if (variable) {
        for (Expr *part = expr; part->kind != EXPR_SYMBOL; part = part->operands[0])
            add_all(uses, part->operands, 1, USE_READ);
        arrput(*uses, ((Use){expr, variable, flags, call}));
    } else if (expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_NAMELIST) {
        FOR_EACH (member, expr->symbol->members)
            arrput(*uses, ((Use){expr, member, flags | USE_READ, NULL}));
    } else if (expr->kind == EXPR_CALL || expr->kind == EXPR_INTRINSIC) {
        FOR_INDEX (i, expr->operands)
            add_uses(uses, expr->operands[i], flags_of_argument(expr, i), expr);
        if (expr->kind == EXPR_CALL && expr->symbol->kind == SYMBOL_STATEMENT_FUNCTION)
            add_uses(uses, expr->symbol->initial, USE_READ, NULL);
    } else if (expr->kind == EXPR_IMPLIED_DO) {
        for (int i = IMPLIED_FIRST; i < IMPLIED_ITEMS; i++)
            add_uses(uses, expr->operands[i], USE_READ, NULL);
        add_uses(uses, expr->operands[IMPLIED_VARIABLE], DEFINE, NULL);
        add_all(uses, expr->operands, IMPLIED_ITEMS, flags);
    } else {
        if (expr->kind == EXPR_ARRAY)
            add_uses(uses, expr->type.length, USE_READ, NULL);
        add_all(uses, expr->operands, 0, USE_READ);
    }
}

static bool defines_specifier(const Stmt *stmt, const Expr *specifier)
{
    Name keyword = specifier->keyword;
    if (name_is(stmt->name, "inquire"))
        return !name_among(keyword, "unit file");
    if (name_is(keyword, "unit"))
        return name_is(stmt->name, "write") && specifier->type.base == TYPE_CHARACTER;
    if (name_is(keyword, "nml"))
        return name_is(stmt->name, "read");
    return name_among(keyword, "iostat iomsg size newunit stat errmsg");
}

static unsigned flags_of_items(const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_IO:
        return name_is(stmt->name, "read") ? UPDATE : USE_READ;
    case STMT_ALLOCATE:
    case STMT_DEALLOCATE:
    case STMT_NULLIFY:
    case STMT_ASSOCIATE: /* whatever the body does to the name, it does to the selector */
        return UPDATE;
    default:
        return USE_READ;
    }
}

Use *usage_of_stmt(Stmt *stmt)
{
    Use *uses = NULL;
    FOR_EACH (specifier, stmt->specifiers)
        add_uses(&uses, specifier, defines_specifier(stmt, specifier) ? UPDATE : USE_READ, NULL);
    add_all(&uses, stmt->items, 0, flags_of_items(stmt));
    Expr *reads[] = {stmt->condition, stmt->first, stmt->last, stmt->step};
    for (int i = 0; i < LENGTH_OF(reads); i++)
        add_uses(&uses, reads[i], USE_READ, NULL);
    add_uses(&uses, stmt->value, stmt->kind == STMT_POINTER_ASSIGN ? UPDATE : USE_READ, NULL);
    add_uses(&uses, stmt->target, stmt->kind == STMT_REMAP ? UPDATE : DEFINE, NULL);
    return uses;
}

Use *usage_of_expr(Expr *expr)
{
    Use *uses = NULL;
    add_uses(&uses, expr, USE_READ, NULL);
    return uses;
}

static bool add_specification(Expr **slot, void *uses)
{
    add_uses(uses, *slot, USE_READ, NULL);
    return false;
}

Use *usage_of_declaration(Symbol *variable)
{
    Use *uses = NULL;
    walk_declaration(variable, add_specification, &uses);
    walk_mapping(variable->mapping, add_specification, &uses);
    return uses;
}

Use *usage_of_specifications(const Stmt *stmt)
{
    Use *uses = NULL;
    walk_mapping(stmt->mapping, add_specification, &uses);
    if (stmt->kind == STMT_BLOCK)
        FOR_EACH (symbol, stmt->scope->symbols)
            APPEND_ALL(uses, usage_of_declaration(symbol));
    if (stmt->kind == STMT_ALLOCATE)
        FOR_EACH (item, stmt->items)
            walk_mapping(expr_variable(item)->mapping, add_specification, &uses);
    return uses;
}
