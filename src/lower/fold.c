/* Old codes clear, copy and add whole fields by routines that see them as vectors. Blocks of such a
 * vector are not the blocks of the field, so each call would move it all. A routine that only goes
 * through its vectors element by element gets a second form,
 *
 *     DO i = 1, n                 DO i5 = 1, shape(5)  ...  DO i1 = 1, shape(1)
 *         y(i) = y(i) + x(i)          y(i1, i2, i3, i4, i5) = y(i1, i2, i3, i4, i5) + x(i1, ...)
 *
 * which keeps the order of the iterations, and takes its shape from the slice that holds the field.
 */
#include "analysis/effects.h"
#include "analysis/labels.h"
#include "hpfc/slice.h"
#include "ir/build.h"
#include "ir/clone.h"
#include "ir/constant.h"
#include "ir/walk.h"
#include "lower/runtime.h"
#include "lower/slices.h"

typedef struct {
    Program *program;
    Unit *unit;
    Symbol **vectors, **folded;
    const Expr *length;
    Symbol *shape, *indices[HPFC_FOLDED_RANK];
    const Symbol *index; /* of the loop that is being folded */
} Folder;

static bool is_whole_pass(const Folder *folder, Stmt *loop)
{
    return loop->kind == STMT_DO && loop->target->type.base == TYPE_INTEGER && !loop->advice &&
           !loop->construct && constant_is(loop->first, 1) &&
           expr_equal(loop->last, folder->length) && constant_is_unit_step(loop->step) &&
           !labels_leave(loop->body);
}

static bool fold_reference(Expr **slot, void *context)
{
    const Folder *folder = context;
    const Expr *expr = *slot;
    int number =
        expr->kind == EXPR_SUBSCRIPT ? POSITION_OF(folder->vectors, expr->operands[0]->symbol) : -1;
    if (number < 0 || expr->operands[1]->kind != EXPR_SYMBOL ||
        expr->operands[1]->symbol != folder->index)
        return true;
    Expr **subscripts = NULL;
    for (int d = 0; d < HPFC_FOLDED_RANK; d++)
        arrput(subscripts, build_symbol(folder->indices[d]));
    *slot = build_subscript(build_symbol(folder->folded[number]), subscripts);
    (*slot)->at = expr->at;
    return false;
}

static bool stmts_mention(Stmt **stmts, Symbol **symbols)
{
    Expr **exprs = walk_flat_exprs(stmts);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_SYMBOL && CONTAINS(symbols, expr->symbol))
            return true;
    return false;
}

static Expr *flat_index(const Folder *folder)
{
    Expr *before = build_integer(0);
    for (int d = HPFC_FOLDED_RANK - 1; d >= 0; d--) {
        if (d < HPFC_FOLDED_RANK - 1)
            before = build_multiply(before, build_element(folder->shape, d + 1));
        before =
            build_add(before, build_subtract(build_symbol(folder->indices[d]), build_integer(1)));
    }
    return build_add(before, build_integer(1));
}

static void fold_loop(Stmt *loop, Stmt ***out, void *context)
{
    Folder *folder = context;
    if (!is_whole_pass(folder, loop) || !stmts_mention(loop->body, folder->vectors)) {
        arrput(*out, loop);
        return;
    }
    Symbol *index = loop->target->symbol;
    folder->index = index;
    Stmt **body = loop->body;
    walk_all_exprs(body, fold_reference, folder);
    if (stmts_mention(body, VECTOR(Symbol *, index)))
        arrins(body, 0, build_assign(loop->at, build_symbol(index), flat_index(folder)));
    for (int d = 0; d < HPFC_FOLDED_RANK; d++)
        body = STMTS(build_do(loop->at, folder->indices[d], build_integer(1),
                              build_element(folder->shape, d + 1), NULL, body));
    APPEND_ALL(*out, body);
    arrput(*out,
           build_assign(loop->at, build_symbol(index), build_add(loop->last, build_integer(1))));
}

/* Calls and inner loops are left out, as they may go on from an element, or be passes themselves.
 */
static bool may_fold(const Folder *folder)
{
    Stmt **body = folder->unit->body;
    FOR_EACH (vector, folder->vectors)
        if (COUNT(vector->dimensions) > 1 || !constant_is(vector->dimensions[0].lower, 1) ||
            !expr_equal(vector->dimensions[0].upper, folder->length))
            return false;
    Stmt **stmts = walk_flat_stmts(body);
    FOR_EACH (stmt, stmts) {
        Stmt **within = is_whole_pass(folder, stmt) ? walk_flat_stmts(stmt->body) : NULL;
        FOR_EACH (inner, within)
            if (stmt_is_loop(inner))
                return false;
    }
    Expr **exprs = walk_flat_exprs(body);
    FOR_EACH (expr, exprs)
        if (expr->kind == EXPR_CALL ||
            (expr_is_mapped(expr) && !CONTAINS(folder->vectors, expr->symbol)))
            return false;
    return affine_is_invariant(&(AffineScope){.written = effects_written(body)}, folder->length);
}

static Symbol *folded_for(const Folder *folder, const Symbol *vector)
{
    Bounds *bounds = NULL;
    for (int d = 0; d < HPFC_FOLDED_RANK; d++)
        arrput(bounds, ((Bounds){build_integer(1), build_element(folder->shape, d + 1)}));
    return slices_declare(folder->unit, pool_format("%s_folded", vector->name),
                          vector->layout->actual, bounds,
                          layout_in_blocks(HPFC_FOLDED_RANK, HPFC_FOLDED_BLOCKS - 1));
}

static Stmt **search_for_shape(const Folder *folder)
{
    Program *program = folder->program;
    Position at = folder->unit->at;
    Stmt **stmts = STMTS(build_assign(at, build_element(folder->shape, 1), build_integer(0)));
    FOR_EACH (vector, folder->vectors) {
        Expr *home = build_symbol(vector->layout->actual);
        arrput(stmts, runtime_call(program, at, "fold",
                                   EXPRS(home, runtime_element_bytes(program, home),
                                         build_index(program, copy_expr(folder->length)),
                                         build_symbol(folder->shape))));
    }
    return stmts;
}

Folding fold_vectors(Program *program, Unit *unit, Symbol **slices)
{
    Folder folder = {program, unit, slices, .length = slices[0]->dimensions[0].upper};
    if (!may_fold(&folder))
        return (Folding){0};
    int symbol_count = COUNT(unit->symbols);
    folder.shape = build_vector(unit, "folded_shape", type_integer(INDEX_KIND), HPFC_FOLDED_RANK);
    for (int d = 0; d < HPFC_FOLDED_RANK; d++)
        folder.indices[d] =
            build_variable(unit, pool_format("i%d", d + 1), type_integer(INDEX_KIND));
    FOR_EACH (vector, slices)
        arrput(folder.folded, folded_for(&folder, vector));
    Stmt **body = walk_rewrite(clone_stmts(unit, unit->body), fold_loop, &folder);
    if (stmts_mention(body, slices)) {
        TRUNCATE(unit->symbols, symbol_count);
        return (Folding){0};
    }
    Expr *is_found = build_binary(OP_GT, build_element(folder.shape, 1), build_integer(0));
    return (Folding){search_for_shape(&folder), is_found, folder.folded, body};
}
