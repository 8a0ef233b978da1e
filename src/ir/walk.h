/* Walks, copies and questions that apply to any valid tree. */
#ifndef HPFC_IR_WALK_H
#define HPFC_IR_WALK_H

#include "ir/tree.h"

/* Visitors see parents first, and return whether to go on into the children. An expression's
 * visitor may replace it through `slot`; the walk continues in the replacement. */
typedef bool ExprVisitor(Expr **slot, void *context);
typedef bool StmtVisitor(Stmt *stmt, void *context);

void walk_expr(Expr **slot, ExprVisitor *visit, void *context);
void walk_stmts(Stmt **stmts, StmtVisitor *visit, void *context);

/* The statement's own expressions: not those of its body, its advice or its mapping. */
void walk_own_exprs(Stmt *stmt, ExprVisitor *visit, void *context);

/* The own expressions of these statements and of all within them. */
void walk_all_exprs(Stmt **stmts, ExprVisitor *visit, void *context);

/* The expressions in a symbol's declaration: its length, bounds and initial value. */
void walk_declaration(Symbol *symbol, ExprVisitor *visit, void *context);

/* The symbols of a unit and of the constructs in its body. */
Symbol **walk_symbols(Unit *unit);

/* Rebuilds a list, innermost statements first. `rewrite` appends what stands for `stmt`. */
typedef void StmtRewriter(Stmt *stmt, Stmt ***out, void *context);
Stmt **walk_rewrite(Stmt **stmts, StmtRewriter *rewrite, void *context);

/* What the walks above would visit, as vectors. */
Stmt **walk_flat_stmts(Stmt **stmts);
Expr **walk_flat_exprs(Stmt **stmts);
Expr **walk_flat_own_exprs(Stmt *stmt);

/* A new vector of the statements from `first` to before `end`. */
Stmt **stmts_slice(Stmt **stmts, int first, int end);

/* Every unit that is not imported, and those that they contain, hosts first. */
Unit **walk_units(const Program *program);

/* Whether `test` holds for the expression or for one within it. False for null. */
bool expr_any(const Expr *expr, bool (*test)(const Expr *, const void *), const void *context);
bool expr_mentions(const Expr *expr, const Symbol *symbol);

/* Whether it mentions an array that is stored in parts, be it only to ask for its shape. */
bool expr_mentions_mapped(const Expr *expr);
bool stmts_mention_mapped(Stmt **stmts);

/* Whether an argument, which may be null, is an OPTIONAL dummy. */
bool expr_may_be_absent(const Expr *argument);

bool stmt_is_loop(const Stmt *stmt);
bool stmts_hold_do(Stmt **stmts);

bool expr_equal(const Expr *left, const Expr *right);

/* The variable that a designator is part of, or null for any other expression. */
Symbol *expr_variable(const Expr *expr);

/* A statement's specifier with this keyword, or null. */
Expr *stmt_specifier(const Stmt *stmt, const char *keyword);

/* The procedure or program that a scope lies in. */
Unit *unit_procedure(Unit *scope);

/* Deep copies that keep their symbols. Null gives null. */
Expr *copy_expr(const Expr *expr);
Expr **copy_exprs(Expr *const *exprs);
Stmt *copy_stmt(const Stmt *stmt);
Stmt **copy_stmts(Stmt *const *stmts);

/* A copy that shares its body, and whose own expressions may be replaced. */
Stmt *copy_heading(const Stmt *original);

/* A copy with a copy of `value` in place of each mention of `symbol`. */
Expr *copy_substituting(const Expr *expr, const Symbol *symbol, const Expr *value);

#endif
