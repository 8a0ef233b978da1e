/* Checks the rules of ir/tree.h that later passes and the printers rely on, so that a fault is
 * reported with the name of the pass that made it. */
#include "ir/dump.h"
#include "ir/walk.h"

typedef struct {
    int key;
    bool value;
} Label;

typedef struct {
    const char *pass;
    Position at;
    int round;       /* marks the nodes that it has seen, and the symbols of the open scopes */
    Label *labels;   /* of the current procedure */
    int *constructs; /* the numbers of those that are open */
    bool is_valid;
} Verifier;

static void verify_stmts(Verifier *verifier, Stmt **stmts, const Stmt *parent);

static bool require(Verifier *verifier, bool holds, const char *rule, Name subject)
{
    if (!holds && verifier->is_valid)
        diagnostic_error(verifier->at, "internal error after the pass '%s': %s%s%s", verifier->pass,
                         rule, subject ? ": " : "", subject ? subject : "");
    verifier->is_valid &= holds;
    return holds;
}

static void require_unshared(Verifier *verifier, int *verified)
{
    require(verifier, *verified != verifier->round, "a node is used twice", NULL);
    *verified = verifier->round;
}

/* Expressions */

static bool has_operands(const Expr *expr, int count)
{
    for (int i = 0; i < count; i++)
        if (i >= COUNT(expr->operands) || !expr->operands[i])
            return false;
    return true;
}

static bool is_well_formed(const Expr *expr)
{
    int count = COUNT(expr->operands);
    switch (expr->kind) {
    case EXPR_REAL:
    case EXPR_STRING:
    case EXPR_HOLLERITH:
    case EXPR_BOZ:
        return expr->text != NULL;
    case EXPR_SYMBOL:
    case EXPR_CALL:
        return expr->symbol != NULL;
    case EXPR_COMPONENT:
        return expr->symbol && has_operands(expr, 1);
    case EXPR_SUBSCRIPT:
        return count > 1 && has_operands(expr, count);
    case EXPR_SUBSTRING:
        return count == 3 && has_operands(expr, 1);
    case EXPR_TRIPLET:
        return count == 3;
    case EXPR_UNARY:
    case EXPR_PAREN:
        return count == 1 && has_operands(expr, 1) && expr->op != OP_DEFINED;
    case EXPR_BINARY:
    case EXPR_COMPLEX:
        return count == 2 && has_operands(expr, 2) && expr->op != OP_DEFINED;
    case EXPR_INTRINSIC:
        return expr->name != NULL;
    case EXPR_IMPLIED_DO:
        return count >= IMPLIED_ITEMS && has_operands(expr, IMPLIED_STEP) &&
               expr->operands[IMPLIED_VARIABLE]->kind == EXPR_SYMBOL;
    case EXPR_NAME:
    case EXPR_APPLY:
        return false;
    default:
        return true;
    }
}

static bool is_visible(Verifier *verifier, const Symbol *symbol)
{
    return symbol->verified == verifier->round || symbol->kind == SYMBOL_PROCEDURE ||
           (symbol->attributes & ATTR_CONSTRUCT_INDEX) ||
           (symbol->owner && symbol->owner->kind == UNIT_MODULE);
}

static bool verify_expr(Expr **slot, void *context)
{
    Verifier *verifier = context;
    Expr *expr = *slot;
    require_unshared(verifier, &expr->verified);
    if (!require(verifier, is_well_formed(expr), "an expression is malformed", expr->name))
        return false;
    if (expr->kind == EXPR_SYMBOL)
        require(verifier, is_visible(verifier, expr->symbol), "a symbol is out of its scope",
                expr->symbol->name);
    if (expr->kind == EXPR_SUBSCRIPT && expr->operands[0]->kind == EXPR_SYMBOL) {
        const Symbol *array = expr->operands[0]->symbol;
        require(verifier, COUNT(expr->operands) - 1 == COUNT(array->dimensions),
                "subscripts do not match the rank", array->name);
    }
    if (expr->kind == EXPR_LABEL)
        require(verifier, hmgeti(verifier->labels, (int){(int)expr->value}) >= 0,
                "a label is missing", NULL);
    return true;
}

/* Statements */

static bool is_complete(const Stmt *stmt, const Stmt *parent)
{
    if ((stmt->kind == STMT_CASE) != (parent && parent->kind == STMT_SELECT))
        return false;
    switch (stmt->kind) {
    case STMT_ASSIGN:
    case STMT_POINTER_ASSIGN:
    case STMT_ASSIGN_LABEL:
        return stmt->target && stmt->value;
    case STMT_CALL:
        return stmt->value &&
               (stmt->value->kind == EXPR_CALL || stmt->value->kind == EXPR_INTRINSIC);
    case STMT_IF:
    case STMT_WHERE:
        return stmt->condition != NULL;
    case STMT_DO:
        return stmt->target && stmt->first && stmt->last;
    case STMT_BLOCK:
    case STMT_ASSOCIATE:
    case STMT_ENTRY:
        return stmt->scope != NULL;
    case STMT_STOP:
    case STMT_IO:
    case STMT_COMMENT:
        return stmt->name != NULL;
    case STMT_FORMAT:
    case STMT_CONTINUE:
    case STMT_DECLARATION:
        return false;
    default:
        return true;
    }
}

static bool is_open(const Verifier *verifier, int construct)
{
    FOR_EACH (open, verifier->constructs)
        if (open == construct)
            return true;
    return false;
}

static void mark_scope(const Unit *scope, int round)
{
    FOR_EACH (symbol, scope->symbols)
        symbol->verified = round;
}

static void verify_stmt(Verifier *verifier, Stmt *stmt, const Stmt *parent)
{
    if (stmt->at.file)
        verifier->at = stmt->at;
    require_unshared(verifier, &stmt->verified);
    if (!require(verifier, is_complete(stmt, parent), "a statement is malformed", stmt->name))
        return;
    if (stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE)
        require(verifier, is_open(verifier, stmt->construct), "a jump has no construct", NULL);
    walk_own_exprs(stmt, verify_expr, verifier);
    bool has_scope = stmt->kind == STMT_BLOCK || stmt->kind == STMT_ASSOCIATE;
    if (has_scope)
        mark_scope(stmt->scope, verifier->round);
    arrput(verifier->constructs, stmt->construct);
    verify_stmts(verifier, stmt->body, stmt);
    verify_stmts(verifier, stmt->otherwise, stmt);
    (void)arrpop(verifier->constructs);
    if (has_scope)
        mark_scope(stmt->scope, 0);
}

static void verify_stmts(Verifier *verifier, Stmt **stmts, const Stmt *parent)
{
    FOR_EACH (stmt, stmts)
        verify_stmt(verifier, stmt, parent);
}

static bool enter_label(Stmt *stmt, void *context)
{
    Verifier *verifier = context;
    if (stmt->kind == STMT_LABEL || stmt->kind == STMT_FORMAT) {
        require(verifier, hmgeti(verifier->labels, stmt->label) < 0, "a label is defined twice",
                NULL);
        hmput(verifier->labels, stmt->label, true);
    }
    return true;
}

static void verify_unit(Verifier *verifier, const Unit *unit)
{
    verifier->at = unit->at;
    verifier->labels = NULL;
    mark_scope(unit, verifier->round);
    FOR_EACH (dummy, unit->dummies)
        if (dummy)
            require(verifier, is_visible(verifier, dummy), "a dummy is not listed", dummy->name);
    walk_stmts(unit->formats, enter_label, verifier);
    walk_stmts(unit->body, enter_label, verifier);
    verify_stmts(verifier, unit->body, NULL);
    FOR_EACH (contained, unit->contained)
        verify_unit(verifier, contained);
    mark_scope(unit, 0);
}

bool verify_program(const Program *program, const char *pass)
{
    static int rounds;
    Verifier verifier = {.pass = pass, .round = ++rounds, .is_valid = true};
    FOR_EACH (unit, program->units)
        if (!unit->is_imported)
            verify_unit(&verifier, unit);
    return verifier.is_valid;
}
