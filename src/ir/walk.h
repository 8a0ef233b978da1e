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

/* The expressions of a directive, which may be null. */
void walk_mapping(Mapping *mapping, ExprVisitor *visit, void *context);
void walk_advice(Advice *advice, ExprVisitor *visit, void *context);

/* Makes the statements and their advice name `to` in place of `from`. */
void walk_rename(Stmt **stmts, const Symbol *from, Symbol *to);

/* The symbols of a unit and of the constructs in its body. */
Symbol **walk_symbols(Unit *unit);

/* Rebuilds a list, innermost statements first. `rewrite` appends what stands for `stmt`. */
typedef void StmtRewriter(Stmt *stmt, Stmt ***out, void *context);
Stmt **walk_rewrite(Stmt **stmts, StmtRewriter *rewrite, void *context);

/* What the walks above would visit, as vectors. */
Stmt **walk_flat_stmts(Stmt **stmts);
Expr **walk_flat_exprs(Stmt **stmts);
Expr **walk_flat_own_exprs(Stmt *stmt);
Expr **walk_flat_expr(Expr *expr);
Expr **walk_flat_declaration(Symbol *symbol);

/* Every unit that is not imported, and those that they contain, hosts first. */
Unit **walk_units(const Program *program);
Unit **walk_units_from(Unit **outermost);

/* query.c */

/* The same base and kind, whatever the length or the derived type. */
bool types_agree(Type left, Type right);

/* Whether its last bound is `*`. */
bool symbol_has_assumed_size(const Symbol *symbol);

/* Whether it may be absent, disassociated or not allocated, where a condition guards its uses. */
bool symbol_may_lack_storage(const Symbol *symbol);

/* Whether a component has one of the attributes, at any depth but not behind a pointer or an
 * allocatable. */
bool type_holds(Type type, unsigned attributes);

/* These ask about one node. A mapped array is one that is stored in parts. */
typedef bool ExprTest(const Expr *expr);
ExprTest expr_is_mapped, expr_is_call, expr_is_subscripted;
bool expr_is_symbol(const Expr *expr, const Symbol *symbol);

/* Whether it calls one of the blank-separated intrinsics, by that very name. */
bool expr_is_intrinsic(const Expr *expr, const char *names);

/* Whether an argument, which may be null, is a procedure; and whether an OPTIONAL dummy. */
bool expr_is_procedure(const Expr *expr);
bool expr_may_be_absent(const Expr *argument);

/* The variable that a designator is part of, or null for any other expression. */
Symbol *expr_variable(const Expr *expr);

/* That variable with its own subscripts, if any, and without components or a substring. */
Expr *expr_reference(Expr *designator);

/* Equality is that of the trees, whatever their positions and keywords. */
bool expr_equal(const Expr *left, const Expr *right);

/* Whether a test around both subscripts has shown that they differ. */
bool expr_levels_differ(const Expr *left, const Expr *right);
void exprs_add_once(Expr ***exprs, Expr *expr);

/* Whether `test` holds for the expression or for one within it. These are false for null. */
bool expr_has(const Expr *expr, ExprTest *test);
bool expr_any(const Expr *expr, bool (*test)(const Expr *, const void *), const void *context);
bool expr_includes(const Expr *expr, const Expr *part);
bool expr_includes_node(const Expr *expr, const Expr *node);
bool expr_mentions(const Expr *expr, const Symbol *symbol);
bool expr_mentions_mapped(const Expr *expr);

/* Likewise for a statement's own expressions; and for those of statements and all within them. */
bool stmt_has(Stmt *stmt, ExprTest *test);
bool stmts_have(Stmt **stmts, ExprTest *test);

/* Whether there is such a statement among these or within them. */
bool stmts_any(Stmt **stmts, bool (*test)(Stmt *));
bool stmts_hold(Stmt **stmts, StmtKind kind);
bool stmts_hold_label(Stmt **stmts, int64_t label);

/* DO, DO WHILE or DO CONCURRENT; and WHERE or FORALL. */
bool stmt_is_loop(const Stmt *stmt);
bool stmt_is_masked(const Stmt *stmt);

/* A statement's specifier with this keyword, or null. */
Expr *stmt_specifier(const Stmt *stmt, const char *keyword);

/* A subroutine or a function. */
bool unit_is_procedure(const Unit *unit);

/* The procedure or program that a scope lies in. */
Unit *unit_procedure(Unit *scope);

/* Null if there is none. */
Unit *program_main(const Program *program);

/* copy.c */

/* Deep copies that keep their symbols. Null gives null. Copies of a statement share its advice. */
Expr *copy_expr(const Expr *expr);
Expr **copy_exprs(Expr *const *exprs);
Stmt *copy_stmt(const Stmt *stmt);
Stmt **copy_stmts(Stmt *const *stmts);
Advice *copy_advice(const Advice *advice);

/* It shares its `later` mappings and its `discards`. */
Mapping *copy_mapping(const Mapping *mapping);

/* Without the keyword that it has as a specifier or an argument. */
Expr *copy_plain(const Expr *expr);

/* None for a whole variable. */
Expr **copy_subscripts(const Expr *designator);

/* A copy with a copy of `value` in place of each mention of `symbol`. */
Expr *copy_substituting(const Expr *expr, const Symbol *symbol, const Expr *value);

typedef struct {
    Expr **from, **to;
} Replacements;

/* With these as its context, puts a copy of each `to` in place of what equals its `from`. */
ExprVisitor replace_equal;

/* A copy that shares its body, and whose own expressions may be replaced. */
Stmt *copy_heading(const Stmt *original);

Stmt *copy_without_body(const Stmt *stmt);

/* A new vector of the statements from `first` to before `end`. */
Stmt **stmts_slice(Stmt **stmts, int first, int end);

#endif
