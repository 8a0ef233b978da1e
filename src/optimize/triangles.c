/* A product whose rows start or end with the column, or the other way round. A strip of the outer
 * loop is a rectangle, which runs in blocks, and ragged edges, which run as they are written. */
#include "ir/build.h"
#include "ir/walk.h"
#include "optimize/product.h"

/* A wider strip has more in its edges, and a narrower one copies the factors more often. */
enum { STRIP = 8 * BLOCK_COLUMNS };

static Expr *extreme(const Optimizer *optimizer, const char *name, const Expr *one,
                     const Expr *other)
{
    return build_extreme(optimizer->program, name, EXPRS(copy_expr(one), copy_expr(other)));
}

/* Replaces a bound of the inner loop by its greatest or least value in the strip, which the
 * statements in `before` find. */
static void fix_bound(const Optimizer *optimizer, const Stmt *strip, Expr **bound, const char *name,
                      Stmt ***before)
{
    Expr *common = build_symbol(build_variable(optimizer->kernel, "common", (*bound)->type));
    arrput(*before, build_assign(strip->at, copy_expr(common),
                                 copy_substituting(*bound, strip->target->symbol, strip->first)));
    arrput(*before,
           jam_around(strip, STMTS(build_assign(strip->at, copy_expr(common),
                                                extreme(optimizer, name, common, *bound)))));
    *bound = common;
}

static Stmt *loop_over(Stmt *root, const Stmt *like)
{
    Stmt **stmts = walk_flat_stmts(STMTS(root));
    int s = 0;
    while (stmts[s]->kind != STMT_DO || stmts[s]->target->symbol != like->target->symbol)
        s++;
    return stmts[s];
}

/* A copy of the nest for the strip. */
static Stmt *nest_for(const Nest *nest, const Stmt *strip)
{
    Stmt *copy = copy_stmt(nest->root);
    Stmt *outer = loop_over(copy, strip);
    outer->first = copy_expr(strip->first);
    outer->last = copy_expr(strip->last);
    return copy;
}

Stmt **triangles_of_product(const Optimizer *optimizer, const Nest *nest, Product product,
                            bool rows_move)
{
    Stmt *strip = jam_around(rows_move ? product.columns : product.rows, NULL);
    Stmt *inner = jam_around(rows_move ? product.rows : product.columns, NULL);
    Stmt *strips = jam_tiles(optimizer, strip, STRIP);
    Stmt **edges = NULL;
    if (expr_mentions(inner->first, strip->target->symbol)) {
        fix_bound(optimizer, strip, &inner->first, "max", &strips->body);
        arrput(edges, nest_for(nest, strip));
        Stmt *loop = loop_over(arrlast(edges), inner);
        loop->last = extreme(optimizer, "min", loop->last,
                             build_subtract(copy_expr(inner->first), build_integer(1)));
    }
    if (expr_mentions(inner->last, strip->target->symbol)) {
        fix_bound(optimizer, strip, &inner->last, "min", &strips->body);
        arrput(edges, nest_for(nest, strip));
        loop_over(arrlast(edges), inner)->first = extreme(
            optimizer, "max", inner->first, build_add(copy_expr(inner->last), build_integer(1)));
    }
    product.rows = rows_move ? inner : strip;
    product.columns = rows_move ? strip : inner;
    Stmt **rectangle = product_of_rectangle(optimizer, nest, &product);
    APPEND_ALL(strips->body, rectangle);
    APPEND_ALL(strips->body, edges);
    return rectangle ? STMTS(strips) : NULL;
}
