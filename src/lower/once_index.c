/* An implied DO on rank 0 changes its variable there alone. That costs a message only if the
 * program can tell, and it cannot if it reads the variable only within loops over it. */
#include "lower/once_parts.h"

#include "ir/walk.h"

typedef struct {
    SymbolSet *found;
    Symbol **enclosing; /* the variables of the loops around the place being scanned */
} Scan;

static bool scan_expr(Expr **slot, void *context)
{
    Scan *scan = context;
    Expr *expr = *slot;
    if (expr->kind == EXPR_SYMBOL && !CONTAINS(scan->enclosing, expr->symbol))
        hmput(scan->found, expr->symbol, true);
    if (expr->kind != EXPR_IMPLIED_DO)
        return true;
    for (int i = IMPLIED_FIRST; i < IMPLIED_ITEMS; i++)
        walk_expr(&expr->operands[i], scan_expr, scan);
    arrput(scan->enclosing, expr->operands[IMPLIED_VARIABLE]->symbol);
    for (int i = IMPLIED_ITEMS; i < COUNT(expr->operands); i++)
        walk_expr(&expr->operands[i], scan_expr, scan);
    (void)arrpop(scan->enclosing);
    return false;
}

static void scan_declarations(Scan *scan, const Unit *scope)
{
    FOR_EACH (symbol, scope->symbols)
        walk_declaration(symbol, scan_expr, scan);
}

static bool scan_stmt(Stmt *stmt, void *context)
{
    Scan *scan = context;
    Stmt reads = *stmt;
    if (stmt->target && stmt->target->kind == EXPR_SYMBOL)
        reads.target = NULL;
    walk_own_exprs(&reads, scan_expr, scan);
    if (stmt->kind == STMT_BLOCK)
        scan_declarations(scan, stmt->scope);
    if (stmt->kind != STMT_DO)
        return true;
    arrput(scan->enclosing, expr_variable(stmt->target));
    walk_stmts(stmt->body, scan_stmt, scan);
    (void)arrpop(scan->enclosing);
    return false;
}

SymbolSet *once_find_read_outside_loops(const Program *program)
{
    Scan scan = {0};
    Unit **units = walk_units(program);
    FOR_EACH (unit, units) {
        scan_declarations(&scan, unit);
        walk_stmts(unit->body, scan_stmt, &scan);
    }
    return scan.found;
}

bool once_index_matters(Once *once, const Expr *implied)
{
    enum {
        HAS_OTHER_NAMES = ATTR_DUMMY | ATTR_RESULT | ATTR_TARGET | ATTR_POINTER | ATTR_BIND_C |
                          ATTR_EQUIVALENCED | ATTR_IN_NAMELIST | ATTR_ASSOCIATED
    };
    const Symbol *index = implied->operands[IMPLIED_VARIABLE]->symbol;
    return index->common || (index->attributes & HAS_OTHER_NAMES) ||
           hmgeti(once->read_outside_loops, index) >= 0;
}
