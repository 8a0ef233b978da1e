/* Runs a product in tiles for the cache, and in blocks for the registers. Its factors are first
 * copied to tables, in the order in which the blocks read them. So their layout does not matter,
 * and the innermost loop needs few addresses. */
#include "ir/build.h"
#include "ir/walk.h"
#include "optimize/product.h"

enum { MOST_FACTORS = 4 };

/* A part of the term that all columns share, or that all rows do. */
typedef struct {
    Expr *value;
    bool is_left;
    Symbol *table;
} Factor;

typedef struct {
    const Optimizer *optimizer;
    const Product *product;
    Stmt *rows, *terms; /* narrowed to a tile */
    int block_rows;
    Expr *value; /* the product's, as it is to be computed */
    Factor *factors;
    bool has_unshared; /* an element that only one iteration reads */
} Blocking;

static bool moves_with(const Expr *expr, const Stmt *loop)
{
    return expr_mentions(expr, loop->target->symbol);
}

static bool is_equal(const Expr *expr, const void *other)
{
    return expr_equal(expr, other);
}

static bool is_real(const Expr *expr, Operator op)
{
    return expr->kind == EXPR_BINARY && expr->op == op && expr->type.base == TYPE_REAL;
}

/* s + a*b as s - (-a)*b, which rounds alike. GCC orders the operands of each addition as it
 * pleases, and then fails to pack those that differ into a vector. */
static Expr *without_addition(Expr *value, const Expr *result)
{
    for (int side = 0; side < 2 && is_real(value, OP_ADD); side++) {
        Expr *term = value->operands[!side];
        if (!expr_equal(value->operands[side], result) || !is_real(term, OP_MULTIPLY))
            continue;
        Expr **first = &term;
        while (is_real(*first, OP_MULTIPLY))
            first = &(*first)->operands[0];
        if ((*first)->type.base == TYPE_REAL) {
            *first = build_paren(build_unary(OP_SUBTRACT, *first));
            return build_binary(OP_SUBTRACT, value->operands[side], term);
        }
    }
    return value;
}

static bool find_factor(Expr **slot, void *context)
{
    Blocking *blocking = context;
    const Product *product = blocking->product;
    Expr *expr = *slot;
    bool is_left = moves_with(expr, product->rows);
    if (!moves_with(expr, product->terms))
        return false;
    if (expr->type.base > TYPE_REAL || (is_left && moves_with(expr, product->columns)) ||
        expr_any(expr, is_equal, product->result)) {
        blocking->has_unshared |= expr->kind == EXPR_SUBSCRIPT || expr->rank > 0;
        return true;
    }
    FOR_EACH (factor, blocking->factors)
        if (expr_equal(factor.value, expr))
            return false;
    arrput(blocking->factors, ((Factor){.value = expr, .is_left = is_left}));
    return false;
}

static Symbol *new_table(const Blocking *blocking, const Factor *factor)
{
    int64_t blocks = TILE_ROW_BYTES / BLOCK_ROW_BYTES;
    return factor->is_left ? jam_table(blocking->optimizer, "left_table", factor->value->type,
                                       VECTOR(int64_t, blocking->block_rows, TILE_TERMS, blocks))
                           : jam_table(blocking->optimizer, "right_table", factor->value->type,
                                       VECTOR(int64_t, TILE_TERMS, BLOCK_COLUMNS));
}

/* A place within a block, counted from 0. */
typedef struct {
    int row, column;
} Cell;

static Expr *entry_of(const Blocking *blocking, const Factor *factor, Cell cell)
{
    Expr *term = jam_place(blocking->terms);
    Expr *block = build_binary(OP_DIVIDE, build_paren(jam_place(blocking->rows)),
                               build_integer(blocking->block_rows));
    return build_subscript(build_symbol(factor->table),
                           factor->is_left ? EXPRS(build_integer(cell.row), term, block)
                                           : EXPRS(term, build_integer(cell.column)));
}

static Expr *moved_to(const Blocking *blocking, const Expr *expr, Cell cell)
{
    const Expr *row = blocking->rows->target;
    const Expr *column = blocking->product->columns->target;
    expr = copy_substituting(expr, row->symbol, build_add(copy_expr(row), build_integer(cell.row)));
    return copy_substituting(expr, column->symbol,
                             build_add(copy_expr(column), build_integer(cell.column)));
}

/* Fills the left tables for one block of rows, or the right ones, with one term. */
static Stmt **table_entries(const Blocking *blocking, bool is_left)
{
    int count = is_left ? blocking->block_rows : BLOCK_COLUMNS;
    Stmt **stmts = NULL;
    FOR_EACH (factor, blocking->factors)
        for (int c = 0; factor.is_left == is_left && c < count; c++) {
            Cell cell = is_left ? (Cell){.row = c} : (Cell){.column = c};
            arrput(stmts, build_assign(blocking->rows->at, entry_of(blocking, &factor, cell),
                                       moved_to(blocking, factor.value, cell)));
        }
    return stmts;
}

static bool is_transposed(const Expr *expr, const void *rows)
{
    return expr->kind == EXPR_SUBSCRIPT && moves_with(expr, rows) &&
           !moves_with(expr->operands[1], rows);
}

static Stmt *in_groups(const Blocking *blocking, Stmt **body)
{
    return jam_in_groups(blocking->optimizer, jam_around(blocking->rows, NULL),
                         blocking->block_rows, body)[0];
}

/* Reads along the factors' columns. */
static Stmt *fill_left_tables(const Blocking *blocking)
{
    Stmt **entries = table_entries(blocking, true);
    bool by_rows = false;
    FOR_EACH (factor, blocking->factors)
        by_rows |= expr_any(factor.value, is_transposed, blocking->rows);
    Stmt *inner = by_rows ? jam_around(blocking->terms, entries) : in_groups(blocking, entries);
    inner->is_scalar = true;
    return by_rows ? in_groups(blocking, STMTS(inner)) : jam_around(blocking->terms, STMTS(inner));
}

static Stmt *update_of(const Blocking *blocking, Expr *sum, Cell cell, bool from_tables)
{
    Replacements replacements = {EXPRS(moved_to(blocking, blocking->product->result, cell)),
                                 EXPRS(sum)};
    for (int f = 0; from_tables && f < COUNT(blocking->factors); f++) {
        arrput(replacements.from, moved_to(blocking, blocking->factors[f].value, cell));
        arrput(replacements.to, entry_of(blocking, &blocking->factors[f], cell));
    }
    Expr *value = moved_to(blocking, blocking->value, cell);
    walk_expr(&value, replace_equal, &replacements);
    return build_assign(blocking->rows->at, copy_expr(sum), value);
}

/* The loop over the terms accumulates in scalars, which the back end packs into vectors, provided
 * that it does not vectorize the loop itself. */
static Stmt **block_of(const Blocking *blocking, int rows, int columns)
{
    const Expr *result = blocking->product->result;
    Position at = blocking->rows->at;
    Stmt *loop = jam_around(blocking->terms, NULL);
    Stmt **loads = NULL;
    Stmt **stores = NULL;
    for (int c = 0; c < rows * columns; c++) {
        Cell cell = {c % rows, c / rows};
        Expr *sum = build_symbol(build_variable(blocking->optimizer->kernel, "sum", result->type));
        arrput(loads, build_assign(at, copy_expr(sum), moved_to(blocking, result, cell)));
        arrput(loop->body, update_of(blocking, sum, cell, rows > 1 && columns > 1));
        arrput(stores, build_assign(at, moved_to(blocking, result, cell), sum));
    }
    loop->is_scalar = true;
    arrput(loads, loop);
    APPEND_ALL(loads, stores);
    return loads;
}

static Stmt **rows_of(const Blocking *blocking, int columns)
{
    return jam_in_groups(blocking->optimizer,
                         jam_around(blocking->rows, block_of(blocking, 1, columns)),
                         blocking->block_rows, block_of(blocking, blocking->block_rows, columns));
}

static Stmt **tile_of(const Blocking *blocking)
{
    const Stmt *columns = blocking->product->columns;
    Stmt **group = STMTS(jam_around(blocking->terms, table_entries(blocking, false)));
    APPEND_ALL(group, rows_of(blocking, BLOCK_COLUMNS));
    Expr *has_group =
        jam_has_iterations(&(Loop){.stmt = (Stmt *)columns, .step = 1}, BLOCK_COLUMNS);
    Stmt **stmts = STMTS(build_if(columns->at, has_group, STMTS(fill_left_tables(blocking)), NULL));
    APPEND_ALL(stmts, jam_in_groups(blocking->optimizer, jam_around(columns, rows_of(blocking, 1)),
                                    BLOCK_COLUMNS, group));
    return stmts;
}

Stmt **blocks_of_product(const Optimizer *optimizer, const Product *product)
{
    int element_bytes = product->result->type.kind;
    Blocking blocking = {optimizer, product, jam_around(product->rows, NULL),
                         jam_around(product->terms, NULL),
                         .block_rows = BLOCK_ROW_BYTES / element_bytes};
    blocking.value = without_addition(copy_expr(product->value), product->result);
    walk_expr(&blocking.value, find_factor, &blocking);
    int left_count = 0;
    FOR_EACH (factor, blocking.factors)
        left_count += factor.is_left;
    if (blocking.has_unshared || left_count == 0 || left_count == COUNT(blocking.factors) ||
        COUNT(blocking.factors) > MOST_FACTORS)
        return NULL;
    FOR_INDEX (f, blocking.factors)
        blocking.factors[f].table = new_table(&blocking, &blocking.factors[f]);
    Stmt *term_tiles = jam_tiles(optimizer, blocking.terms, TILE_TERMS);
    Stmt *row_tiles = jam_tiles(optimizer, blocking.rows, TILE_ROW_BYTES / element_bytes);
    row_tiles->body = tile_of(&blocking);
    term_tiles->body = STMTS(row_tiles);
    return STMTS(term_tiles);
}
