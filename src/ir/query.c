/* Questions about types, expressions, statements and units that need no analysis. */
#include <string.h>

#include "ir/walk.h"

bool types_agree(Type left, Type right)
{
    return left.base == right.base && left.kind == right.kind;
}

bool type_holds(Type type, unsigned attributes)
{
    Symbol **components = type.base == TYPE_DERIVED ? type.derived->members : NULL;
    FOR_EACH (component, components) {
        bool is_in_place = !(component->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE));
        if ((component->attributes & attributes) ||
            (is_in_place && type_holds(component->type, attributes)))
            return true;
    }
    return false;
}

bool symbol_has_assumed_size(const Symbol *symbol)
{
    const Expr *last = symbol->dimensions ? arrlast(symbol->dimensions).upper : NULL;
    return last && last->kind == EXPR_STAR;
}

bool symbol_may_lack_storage(const Symbol *symbol)
{
    return symbol->attributes & (ATTR_OPTIONAL | ATTR_POINTER | ATTR_ALLOCATABLE);
}

/* One expression */

bool expr_is_symbol(const Expr *expr, const Symbol *symbol)
{
    return expr->kind == EXPR_SYMBOL && expr->symbol == symbol;
}

bool expr_is_mapped(const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL && expr->symbol->layout;
}

bool expr_is_procedure(const Expr *expr)
{
    return expr && expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_PROCEDURE;
}

bool expr_is_call(const Expr *expr)
{
    return expr->kind == EXPR_CALL;
}

bool expr_is_subscripted(const Expr *expr)
{
    return expr->kind == EXPR_SUBSCRIPT;
}

bool expr_is_intrinsic(const Expr *expr, const char *names)
{
    return expr->kind == EXPR_INTRINSIC && name_among(expr->name, names);
}

Symbol *expr_variable(const Expr *expr)
{
    while (expr && (expr->kind == EXPR_SUBSCRIPT || expr->kind == EXPR_SUBSTRING ||
                    expr->kind == EXPR_COMPONENT))
        expr = expr->operands[0];
    bool is_variable = expr && expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_VARIABLE;
    return is_variable ? expr->symbol : NULL;
}

bool expr_may_be_absent(const Expr *argument)
{
    return argument && argument->kind == EXPR_SYMBOL &&
           (argument->symbol->attributes & ATTR_OPTIONAL);
}

Expr *expr_reference(Expr *designator)
{
    while (designator->kind != EXPR_SYMBOL &&
           !(designator->kind == EXPR_SUBSCRIPT && designator->operands[0]->kind == EXPR_SYMBOL))
        designator = designator->operands[0];
    return designator;
}

static bool same_text(const Expr *left, const Expr *right)
{
    switch (left->kind) {
    case EXPR_STRING:
    case EXPR_HOLLERITH:
        return memcmp(left->text, right->text, (size_t)left->value) == 0;
    case EXPR_REAL:
    case EXPR_BOZ:
        return strcmp(left->text, right->text) == 0;
    default:
        return left->kind != EXPR_INTRINSIC || left->name == right->name;
    }
}

bool expr_levels_differ(const Expr *left, const Expr *right)
{
    return left->level.test == right->level.test && left->level.number != right->level.number;
}

bool expr_equal(const Expr *left, const Expr *right)
{
    if (!left || !right)
        return left == right;
    if (left->kind != right->kind || left->op != right->op || left->symbol != right->symbol ||
        left->value != right->value || left->type.base != right->type.base ||
        left->type.kind != right->type.kind || COUNT(left->operands) != COUNT(right->operands) ||
        !same_text(left, right))
        return false;
    FOR_INDEX (i, left->operands)
        if (!expr_equal(left->operands[i], right->operands[i]))
            return false;
    return true;
}

static bool exprs_contain(Expr *const *exprs, const Expr *expr)
{
    FOR_INDEX (i, exprs)
        if (expr_equal(exprs[i], expr))
            return true;
    return false;
}

void exprs_add_once(Expr ***exprs, Expr *expr)
{
    if (!exprs_contain(*exprs, expr))
        arrput(*exprs, expr);
}

/* An expression and all within it */

bool expr_any(const Expr *expr, bool (*test)(const Expr *, const void *), const void *context)
{
    if (!expr)
        return false;
    if (test(expr, context))
        return true;
    FOR_EACH (operand, expr->operands)
        if (expr_any(operand, test, context))
            return true;
    return false;
}

static bool passes(const Expr *expr, const void *test)
{
    return (*(ExprTest *const *)test)(expr);
}

bool expr_has(const Expr *expr, ExprTest *test)
{
    return expr_any(expr, passes, &test);
}

static bool is_mention(const Expr *expr, const void *symbol)
{
    return expr_is_symbol(expr, symbol);
}

bool expr_mentions(const Expr *expr, const Symbol *symbol)
{
    return expr_any(expr, is_mention, symbol);
}

bool expr_mentions_mapped(const Expr *expr)
{
    return expr_has(expr, expr_is_mapped);
}

static bool is_equal(const Expr *expr, const void *model)
{
    return expr_equal(expr, model);
}

bool expr_includes(const Expr *expr, const Expr *part)
{
    return expr_any(expr, is_equal, part);
}

static bool is_node(const Expr *expr, const void *node)
{
    return expr == node;
}

bool expr_includes_node(const Expr *expr, const Expr *node)
{
    return expr_any(expr, is_node, node);
}

/* Statements */

bool stmt_is_loop(const Stmt *stmt)
{
    return stmt->kind == STMT_DO || stmt->kind == STMT_WHILE || stmt->kind == STMT_CONCURRENT;
}

Expr *stmt_specifier(const Stmt *stmt, const char *keyword)
{
    FOR_EACH (specifier, stmt->specifiers)
        if (name_is(specifier->keyword, keyword))
            return specifier;
    return NULL;
}

bool stmt_is_masked(const Stmt *stmt)
{
    return stmt->kind == STMT_WHERE || stmt->kind == STMT_FORALL;
}

typedef struct {
    ExprTest *test;
    bool is_found;
} Quest;

static bool seek(Expr **slot, void *context)
{
    Quest *quest = context;
    quest->is_found = quest->is_found || quest->test(*slot);
    return !quest->is_found;
}

bool stmt_has(Stmt *stmt, ExprTest *test)
{
    Quest quest = {test, false};
    walk_own_exprs(stmt, seek, &quest);
    return quest.is_found;
}

bool stmts_have(Stmt **stmts, ExprTest *test)
{
    FOR_EACH (stmt, stmts)
        if (stmt_has(stmt, test) || stmts_have(stmt->body, test) ||
            stmts_have(stmt->otherwise, test))
            return true;
    return false;
}

bool stmts_any(Stmt **stmts, bool (*test)(Stmt *))
{
    FOR_EACH (stmt, stmts)
        if (test(stmt) || stmts_any(stmt->body, test) || stmts_any(stmt->otherwise, test))
            return true;
    return false;
}

bool stmts_hold(Stmt **stmts, StmtKind kind)
{
    FOR_EACH (stmt, stmts)
        if (stmt->kind == kind || stmts_hold(stmt->body, kind) || stmts_hold(stmt->otherwise, kind))
            return true;
    return false;
}

bool stmts_hold_label(Stmt **stmts, int64_t label)
{
    FOR_EACH (stmt, stmts)
        if ((stmt->kind == STMT_LABEL && stmt->label == label) ||
            stmts_hold_label(stmt->body, label) || stmts_hold_label(stmt->otherwise, label))
            return true;
    return false;
}

/* Units */

Unit *unit_procedure(Unit *scope)
{
    while (scope->kind == UNIT_CONSTRUCT || scope->kind == UNIT_ENTRY)
        scope = scope->host;
    return scope;
}

Unit *program_main(const Program *program)
{
    FOR_EACH (unit, program->units)
        if (unit->kind == UNIT_PROGRAM)
            return unit;
    return NULL;
}

bool unit_is_procedure(const Unit *unit)
{
    return unit->kind == UNIT_SUBROUTINE || unit->kind == UNIT_FUNCTION;
}
