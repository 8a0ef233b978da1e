/* Finds matrix products, in whatever order their loops are written, and whether they accumulate in
 * the result or in a scalar. Each element takes in its terms in their order. */
#include "optimize/product.h"

#include "analysis/effects.h"
#include "ir/build.h"
#include "ir/intrinsic.h"
#include "ir/walk.h"

/* A scalar's sums are kept for a tile of so many columns, over which the copying of the left factor
 * is spread. */
enum { MOST_TEMPORARIES = 4, TILE_COLUMNS = 32 * BLOCK_COLUMNS };

static bool is_chain_of_long_loops(const Nest *nest)
{
    FOR_INDEX (l, nest->loops) {
        const Loop *loop = nest->loops[l];
        if (!jam_can_tile(loop) || loop->depth != l || loop->is_conditional)
            return false;
    }
    return COUNT(nest->loops) == 3;
}

static bool is_scalar_assignment(const Stmt *stmt)
{
    return stmt->kind == STMT_ASSIGN && stmt->target->kind == EXPR_SYMBOL;
}

/* Finds the assignments to temporaries. False if any other statement comes before the update, but
 * for one that starts a scalar's sum. */
static bool find_definitions(const Nest *nest, const Stmt *update, Stmt ***definitions)
{
    const Symbol *sum = expr_variable(update->target);
    Symbol **temporaries = NULL;
    for (int p = 0; nest->points[p]->stmt != update; p++) {
        Stmt *stmt = nest->points[p]->stmt;
        if (stmt->kind == STMT_DO)
            continue;
        if (!is_scalar_assignment(stmt) || CONTAINS(temporaries, stmt->target->symbol))
            return false;
        if (stmt->target->symbol == sum && nest->points[p]->loop != arrlast(nest->loops))
            continue;
        if (stmt->target->symbol == sum || expr_mentions(stmt->value, sum) ||
            expr_mentions(stmt->value, stmt->target->symbol) ||
            stmt->value->type.base > TYPE_REAL || stmt->target->type.base > TYPE_REAL)
            return false;
        arrput(*definitions, stmt);
        arrput(temporaries, stmt->target->symbol);
    }
    return COUNT(*definitions) <= MOST_TEMPORARIES;
}

static Expr *defined_value(const Program *program, const Stmt *definition)
{
    Type type = definition->target->type;
    Expr *value = build_paren(copy_expr(definition->value));
    if (type.base == value->type.base && type.kind == value->type.kind)
        return value;
    return intrinsic_call(program, type.base == TYPE_REAL ? "real" : "int",
                          EXPRS(value, build_integer(type.kind)));
}

/* A copy of the statement, without its body, that has the temporaries' values in their place. Null
 * if it still reads a scalar that the nest changes, other than `sum`. */
static Stmt *expanded(const Optimizer *optimizer, const Nest *nest, const Stmt *stmt,
                      Stmt **definitions, const Symbol *sum)
{
    Stmt **copy = STMTS(jam_around(stmt, NULL));
    for (int d = COUNT(definitions) - 1; d >= 0; d--)
        copy = jam_replaced(copy, definitions[d]->target->symbol,
                            defined_value(optimizer->program, definitions[d]));
    Expr **exprs = walk_flat_exprs(copy);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_SYMBOL && !expr->symbol->dimensions && expr->symbol != sum &&
            CONTAINS(nest->scope.written, expr->symbol) && !optimize_is_index(nest, expr->symbol))
            return NULL;
    return copy[0];
}

/* The access that stores the result, if no other element of its array is mentioned. */
static const Access *only_result(const Nest *nest)
{
    const Access *result = NULL;
    FOR_EACH (access, nest->accesses)
        result = access->writes ? access : result;
    FOR_EACH (access, nest->accesses)
        if (result && (access->writes || access->array == result->array) &&
            !expr_equal(access->reference, result->reference))
            return NULL;
    return result;
}

/* Finds the two loops that the result moves with, each in a dimension of its own. */
static bool find_loops(const Nest *nest, const Access *result, Product *product)
{
    const Loop **used = NULL;
    FOR_INDEX (d, result->array->dimensions) {
        const Loop *loop = nest_subscript_loop(result, d);
        if (loop ? CONTAINS(used, loop) : !nest_subscript_is_fixed(&result->subscripts[d]))
            return false;
        if (loop)
            arrput(used, loop);
    }
    if (COUNT(used) != 2 || nest_subscript_loop(result, 0) != used[0])
        return false;
    product->rows = used[0]->stmt;
    product->columns = used[1]->stmt;
    FOR_EACH (loop, nest->loops)
        if (!CONTAINS(used, loop))
            product->terms = loop->stmt;
    return true;
}

/* The statements of the two outer loops, with `instead` for the innermost loop, and with or without
 * those that follow it. */
static Stmt **outer_statements(const Nest *nest, Stmt *instead, bool with_rest)
{
    Stmt **outer = nest->root->body;
    Stmt **middle = nest->loops[1]->stmt->body;
    int place = POSITION_OF(middle, nest->loops[2]->stmt);
    Stmt **stmts = stmts_slice(outer, 0, COUNT(outer) - 1);
    APPEND_ALL(stmts, stmts_slice(middle, 0, place));
    arrput(stmts, instead);
    if (with_rest)
        APPEND_ALL(stmts, stmts_slice(middle, place + 1, COUNT(middle)));
    return copy_stmts(stmts);
}

/* Whether what follows the innermost loop needs nothing of it but the sum. */
static bool keeps_only_sum(const Nest *nest, const Symbol *sum)
{
    Stmt *terms = nest->loops[2]->stmt;
    Symbol **written = effects_written(terms->body);
    Expr **others = walk_flat_exprs(outer_statements(nest, build_comment(terms->at, ""), true));
    FOR_EACH (expr, others)
        if (expr->kind == EXPR_SYMBOL && expr->symbol != sum && CONTAINS(written, expr->symbol))
            return false;
    return true;
}

/* Gives the scalar an element of a table for each row and column of a tile. The sums then start,
 * grow and are used in three nests, of which the second is a product. */
static Stmt **through_table(const Optimizer *optimizer, const Nest *nest, Product product)
{
    Expr *sum = product.result;
    Position at = nest->root->at;
    int tile_rows = TILE_ROW_BYTES / sum->type.kind;
    Stmt *rows = jam_around(product.rows, NULL);
    Stmt *columns = jam_around(product.columns, NULL);
    Stmt *row_tiles = jam_tiles(optimizer, rows, tile_rows);
    Stmt *column_tiles = jam_tiles(optimizer, columns, TILE_COLUMNS);
    Symbol *table = jam_table(optimizer, pool_format("%s_table", sum->symbol->name), sum->type,
                              VECTOR(int64_t, tile_rows, TILE_COLUMNS));
    Expr *entry = build_subscript(build_symbol(table), EXPRS(jam_place(rows), jam_place(columns)));
    Stmt **sums = blocks_of_product(
        optimizer, &(Product){rows, columns, product.terms, entry,
                              copy_substituting(product.value, sum->symbol, entry)});
    if (!sums)
        return NULL;
    Stmt **start = outer_statements(nest, build_assign(at, entry, sum), false);
    Stmt **use = outer_statements(nest, build_assign(at, sum, entry), true);
    row_tiles->body = STMTS(jam_around(columns, STMTS(jam_around(rows, start))), sums[0],
                            jam_around(columns, STMTS(jam_around(rows, use))));
    column_tiles->body = STMTS(row_tiles);
    return STMTS(column_tiles);
}

Stmt **product_of_rectangle(const Optimizer *optimizer, const Nest *nest, const Product *product)
{
    return product->result->kind == EXPR_SYMBOL ? through_table(optimizer, nest, *product)
                                                : blocks_of_product(optimizer, product);
}

static bool ends_with_next_loop(const Nest *nest, int depth)
{
    return arrlast(nest->loops[depth]->stmt->body) == nest->loops[depth + 1]->stmt;
}

/* Whether the statements allow the loops to run in any order that keeps the terms in theirs. */
static bool has_plain_statements(const Optimizer *optimizer, const Nest *nest, const Stmt *update,
                                 const Product *product)
{
    Type type = update->target->type;
    if (type.base > TYPE_REAL || (type.kind != 4 && type.kind != 8) ||
        !ends_with_next_loop(nest, 0))
        return false;
    if (!is_scalar_assignment(update))
        return update->target->kind == EXPR_SUBSCRIPT && ends_with_next_loop(nest, 1) &&
               optimize_has_plain_statements(optimizer, nest, 3);
    return product->terms == nest->loops[2]->stmt && keeps_only_sum(nest, update->target->symbol) &&
           optimize_has_plain_statements(optimizer, nest, 2) &&
           optimize_is_private(optimizer, nest, update->target->symbol, 2);
}

static bool bounds_mention(const Stmt *loop, const Symbol *variable)
{
    return expr_mentions(loop->first, variable) || expr_mentions(loop->last, variable);
}

/* Frees the bounds of temporaries. False if any is changed by the nest, other than that of the rows
 * by the column or that of the columns by the row. */
static bool expand_bounds(const Optimizer *optimizer, const Nest *nest, Stmt **definitions,
                          Product *product)
{
    const Stmt **loops[] = {&product->rows, &product->columns, &product->terms};
    const Stmt *outer = nest->loops[nest->root == product->terms]->stmt;
    for (int l = 0; l < LENGTH_OF(loops); l++) {
        bool may_move = *loops[l] != outer && loops[l] != &product->terms;
        *loops[l] = expanded(optimizer, nest, *loops[l], definitions, NULL);
        if (!*loops[l])
            return false;
        FOR_EACH (variable, nest->scope.written)
            if (bounds_mention(*loops[l], variable) &&
                !(may_move && variable == outer->target->symbol))
                return false;
    }
    return true;
}

Stmt **product_block(const Optimizer *optimizer, const Nest *nest)
{
    if (!is_chain_of_long_loops(nest) || !nest->loops[2]->stmt->body)
        return NULL;
    const Stmt *update = arrlast(nest->loops[2]->stmt->body);
    const Access *result = only_result(nest);
    Stmt **definitions = NULL;
    Product product = {0};
    if (update->kind != STMT_ASSIGN || !result || !find_loops(nest, result, &product) ||
        !has_plain_statements(optimizer, nest, update, &product) ||
        !find_definitions(nest, update, &definitions) ||
        !expand_bounds(optimizer, nest, definitions, &product))
        return NULL;
    update = expanded(optimizer, nest, update, definitions, expr_variable(update->target));
    if (!update)
        return NULL;
    product.result = update->target;
    product.value = update->value;
    const Symbol *row = product.rows->target->symbol;
    const Symbol *column = product.columns->target->symbol;
    bool rows_move = bounds_mention(product.rows, column);
    Stmt **stmts = rows_move || bounds_mention(product.columns, row)
                       ? triangles_of_product(optimizer, nest, product, rows_move)
                       : product_of_rectangle(optimizer, nest, &product);
    if (stmts)
        record_decision(&optimizer->translation->record, DECISION_REORDER, nest->root->at,
                        "%s and %s run in tiles, and blocks of %s by %s stay in registers",
                        product.terms->target->symbol->name, row->name, row->name, column->name);
    return stmts;
}
